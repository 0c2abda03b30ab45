"""A log that one scorekeeper writes to, and that others may write to as well."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from msgspec.structs import replace

from hamlog.formats.log.appending import Compose, extend
from hamlog.formats.log.ending import Ending, LastGame, read_ending
from hamlog.messages import message
from hamlog.messages.system import system_error
from hamlog.model.events import Event, Note, timeless
from hamlog.model.game import Game
from hamlog.model.problems import InvalidGame, Refused


class Forbidden(Refused):
    """By the record so far, the rules do not allow it."""


class Overtaken(Refused):
    """Someone else wrote first, so the entry was meant for a table that is no longer there."""


class _ThereAlready(Exception):
    pass


def bookmark(game: Game) -> int:
    """How far a log has come: the line of its last event. A note does not count, since it changes no table."""
    backwards = zip(reversed(game.events), reversed(game.lines), strict=False)
    return next((line for event, line in backwards if not isinstance(event, Note)), 0)


class Scorebook:
    """It reads the file again only after someone else has changed it. Several threads may share one."""

    def __init__(self, file: str) -> None:
        self.file = file
        self._ending: Ending | None = None
        self._writing = Lock()

    def read(self) -> Ending:
        """Raises Refused."""
        try:
            self._ending = ending = read_ending(self.file, self._ending)
        except (InvalidGame, OSError) as error:
            why = system_error(error) if isinstance(error, OSError) else error.problem.said.located()
            raise Refused(message("recording.cannot-read", file=self.file, why=why)) from None
        return ending

    def write(self, compose: Compose, seen: int) -> Ending:
        """Append the entry that `compose` makes, if the log still ends at the bookmark that the scorekeeper has `seen`.

        If the log went on with this very entry, that is no fault: it was sent twice, or by two people. Raises Refused.
        """

        def once(last: LastGame) -> Sequence[Event]:
            if bookmark(last.game) != seen and not _is_there(compose, last, seen):
                raise Overtaken(message("recording.overtaken"))
            if bookmark(last.game) != seen or not (events := compose(last)):
                raise _ThereAlready
            return events

        try:
            with self._writing:
                self._ending = ending = extend(self.file, once, disputed=True, earlier=self._ending)
        except _ThereAlready:
            return self.read()
        except InvalidGame as error:
            raise (Refused if error.problem.of_reading else Forbidden)(error.problem.said) from None
        except OSError as error:
            raise Refused(message("recording.cannot-write", file=self.file, why=system_error(error))) from None
        return ending


def up_to(bookmark: int, game: Game) -> Game:
    count = sum(line <= bookmark for line in game.lines)
    return replace(game, events=game.events[:count], lines=game.lines[:count])


def _is_there(compose: Compose, last: LastGame, seen: int) -> bool:
    """Whether the log went on with this entry, or it would change nothing now."""
    earlier = up_to(seen, last.game)
    since = [event for event in last.game.events[len(earlier.events) :] if not isinstance(event, Note)]
    with suppress(Refused):
        if (entry := compose(LastGame.of(earlier))) and timeless(since[: len(entry)]) == timeless(entry):
            return True
    with suppress(Refused):
        return not compose(last)
    return False
