"""Adding events to a log: read, check and append under one lock, and on disk before it returns."""

import datetime
import errno
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from hamlog.engine.moves import step
from hamlog.engine.verdict import Step, Verdict, standing
from hamlog.formats import disk
from hamlog.formats.log import jsonl
from hamlog.formats.log.ending import Ending, LastGame, read_ending, refusal, refuse_non_log
from hamlog.messages import message
from hamlog.messages.system import system_error
from hamlog.model.events import Action, Event, Start, Undo
from hamlog.model.game import MAX_EVENTS, TOO_MANY_EVENTS, Game
from hamlog.model.problems import IllegalEvent, InvalidGame, Problem, Unreadable

Compose = Callable[[LastGame], Sequence[Event]]
# The problems of a game whose moves are legal, but whose count or result disagrees with them.
DISPUTES = ("wrong-tally", "wrong-result")


def append(path: str | os.PathLike[str], *events: Event) -> Verdict:
    """Check the events against the log's last game, then write all of them or none.

    A start event begins the next game, and creates the file if need be. Events without a time get the
    current one. Raises InvalidGame for an illegal event or a file that is no plain log, and OSError.
    """
    return extend(os.fspath(path), lambda _: events).last.verdict


def extend(path: str, compose: Compose, *, disputed: bool = False, earlier: Ending | None = None) -> Ending:
    """Append what `compose` makes of the last game, which no other writer can change meanwhile.

    If `disputed`, a tally or a result is stored even where it disagrees with the moves.
    """
    if earlier is None:
        # Or a lock file would be left beside something that is no log.
        refuse_non_log(path)
    with disk.locked(path):
        ending = read_ending(path, earlier)
        now = datetime.datetime.now().astimezone().replace(microsecond=0)
        events = [_well_formed(event if event.at else replace(event, at=now)) for event in compose(ending.last)]
        last = _checked(ending, events, disputed=disputed)
        if aside := _write(Path(path), ending, jsonl.encode(events)):
            warning = message("log.set-aside", line=ending.line, file=str(aside))
            verdict = replace(last.verdict, cautions=(*last.verdict.cautions, warning))
            last = replace(last, verdict=verdict)
        return Ending(disk.stamp_of(path), last, ending.line + len(events))


def _well_formed(event: Event) -> Event:
    """Constructors check nothing, so read the event back as any later reader will."""
    try:
        return jsonl.decode(jsonl.encode([event]).rstrip(b"\n"))
    except Unreadable as error:
        raise refusal(error.said) from None
    except (TypeError, UnicodeError) as error:
        raise refusal(message("log.cannot-encode", why=str(error))) from None


def _checked(ending: Ending, events: list[Event], *, disputed: bool) -> LastGame:
    """The last game as it will be with these events."""
    if undos := next((count for count, event in enumerate(events) if isinstance(event, Start)), 0):
        # A game that is written anew has its old moves undone in the same append.
        if not all(isinstance(event, Undo) for event in events[:undos]):
            raise refusal(message("log.one-game-at-a-time"))
        _checked(ending, events[:undos], disputed=disputed)
        ending, events = replace(ending, line=ending.line + undos), events[undos:]
    longer = _longer(ending, events)
    last = _one_step_on(ending.last, events, longer) or LastGame.of(longer)
    if (problem := last.verdict.problem) is None or (disputed and problem.code in DISPUTES):
        return last
    # An undo may leave a game still broken: it can take several to get back to the slip.
    if all(isinstance(event, Undo) for event in events) and standing(longer.events)[-1] < len(ending.last.game.events):
        return last
    is_new = (problem.line or 0) >= ending.line
    raise InvalidGame(Problem.of(problem.code, problem.said.at(None)) if is_new else problem)


def _longer(ending: Ending, events: list[Event]) -> Game:
    game = ending.last.game
    if any(isinstance(event, Start) for event in events[1:]):
        raise refusal(message("log.one-game-at-a-time"))
    if events and isinstance(events[0], Start):
        game = Game((), file=game.file)
    elif not ending.last.exists:
        raise refusal(message("log.not-begun" if ending.stamp else "log.not-there"))
    elif not events:
        raise refusal(message("log.nothing-to-add"))
    elif game.problem:
        raise InvalidGame(game.problem)
    if len(game.events) + len(events) > MAX_EVENTS:
        raise refusal(TOO_MANY_EVENTS)
    source = {line: jsonl.encode([event]).rstrip() for line, event in enumerate(events, ending.line)}
    return replace(game, events=[*game.events, *events], lines=[*game.lines, *source], source={**game.source, **source})


def _one_step_on(last: LastGame, events: list[Event], longer: Game) -> LastGame | None:
    """Most appends are one legal action, for which the game need not be played through again."""
    if last.is_open and len(events) == 1 and isinstance(action := events[0], Action):
        with suppress(IllegalEvent, Unreadable):
            state = step(last.steps[-1].state, action)
            steps = [*last.steps, Step(len(last.steps), longer.lines[-1], action, state)]
            return LastGame(longer, steps, Verdict(state, None, longer.cautions))
    return None


def _write(file: Path, ending: Ending, data: bytes) -> Path | None:
    """Returns the file to which a torn last line was moved."""
    if ending.stamp and not file.stat().st_mode & 0o222:
        raise disk.refusal(errno.EACCES, message("files.read-only"), file)
    if not (ending.torn and ending.stamp):
        _write_durably(file, b"\n" * ending.is_unended + data, exists=ending.stamp is not None)
        return None
    aside = file.with_name(f"{file.name}.torn")
    _write_durably(aside, ending.torn + b"\n", exists=aside.exists())
    try:
        os.truncate(file, ending.stamp.size - len(ending.torn))
        _write_durably(file, data, exists=True)
    except OSError as error:
        said = message("log.failed-after", why=system_error(error), line=ending.line, file=str(aside))
        raise disk.refusal(error.errno, said, file) from None
    return aside


def _write_durably(file: Path, data: bytes, *, exists: bool) -> None:
    """Append, and leave the file as it was if that fails."""
    real = disk.real_path(file)
    try:
        stream = real.open("ab" if exists else "xb", buffering=0)
    except FileExistsError:
        # Commands that write a whole file take no lock, so that they leave no lock file behind.
        raise disk.refusal(errno.EBUSY, message("files.made-meanwhile"), file) from None
    with stream:
        size = stream.tell()
        try:
            while data:
                data = data[stream.write(data) :]
            disk.sync(stream.fileno())
        except BaseException:
            stream.truncate(size)
            if not exists:
                stream.close()
                real.unlink()
            raise
    if not exists:
        disk.sync_folder(file)
