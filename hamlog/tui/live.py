"""What recording and playing share: a log that is appended to, and that others may append to as well."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from hamlog.engine.verdict import Step, trace
from hamlog.formats.log.appending import extend, last_game
from hamlog.messages import message
from hamlog.messages.system import system_error
from hamlog.model.events import Event
from hamlog.model.game import Game
from hamlog.model.problems import InvalidGame
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT, FAINT
from hamlog.tui.screen import TableScreen
from hamlog.tui.shelf import Watch


class _OvertakenError(Exception):
    """Another program wrote first, so the move was meant for a table that is no longer there."""


class LiveScreen(TableScreen):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file
        # With every card, whatever the point of view.
        self.steps: list[Step] = []
        self._watch = Watch(file)

    def on_mount(self) -> None:
        self.reload()
        self.set_interval(Watch.SECONDS, self._notice_others)

    @property
    def is_open(self) -> bool:
        """Whether the table shown is the one where the next action goes."""
        return bool(self.steps) and self.verdict.valid and not self.verdict.finished and self.position == self.last

    def words(self) -> Iterator[Text]:
        yield from super().words()
        if self.position < self.last:
            yield drawing.styled(message("screen.returns"), FAINT, key=Text(drawing.key_name("End"), f"bold {ACCENT}"))

    def reload(self) -> None:
        self._watch.changed()
        try:
            game = last_game(self.file)
        except (InvalidGame, OSError) as error:
            why = system_error(error) if isinstance(error, OSError) else error.problem.said.located()
            self.tell(message("screen.cannot-read", file=self.file, why=why), error=True)
            return
        if game:
            self.steps = trace(game)[0]
            self.load(game)

    def _notice_others(self) -> None:
        if self._watch.changed():
            known = self.game.events
            self.reload()
            if self.game.events != known:
                self.tell(message("screen.others-wrote"))

    def write(self, *events: Event, disputed: bool = False) -> bool:
        """Append to the game as it is shown, and show the result. Says why if that fails."""

        def unless_overtaken(game: Game | None) -> Sequence[Event]:
            if game and self.game.events and game.events != self.game.events:
                raise _OvertakenError
            return events

        try:
            for warning in extend(self.file, unless_overtaken, disputed=disputed)[1].cautions:
                self.tell(warning)
        except _OvertakenError:
            self.tell(message("screen.overtaken"), error=True)
        except InvalidGame as error:
            self.tell(message("screen.refused", why=error.problem.said), error=True)
        except OSError as error:
            self.tell(message("screen.not-written", file=self.file, why=system_error(error)), error=True)
        else:
            self.reload()
            return True
        self.reload()
        return False
