"""What recording and playing share: a log that is appended to, and that others may append to as well."""

from collections.abc import Iterator

from rich.text import Text

from hamlog.engine.verdict import Step
from hamlog.formats.log.appending import Compose
from hamlog.formats.log.ending import LastGame
from hamlog.messages import Message, message
from hamlog.model.game import Game
from hamlog.model.problems import Refused
from hamlog.recording.corrections import GiverNeeded
from hamlog.recording.scorebook import Scorebook, bookmark
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT, FAINT
from hamlog.tui.screen import TableScreen
from hamlog.tui.shelf import Watch


class LiveScreen(TableScreen):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.book = Scorebook(file)
        # With every card, whatever the point of view.
        self.logged = LastGame.of(Game(()))
        self._watch = Watch(file)

    def on_mount(self) -> None:
        self.reload()
        self.set_interval(Watch.SECONDS, self._notice_others)

    @property
    def steps(self) -> list[Step]:
        return self.logged.steps

    @property
    def is_open(self) -> bool:
        """Whether the table shown is the one where the next action goes."""
        return self.logged.is_open and self.position == self.last

    def words(self) -> Iterator[Text]:
        yield from super().words()
        if self.position < self.last:
            yield drawing.styled(message("screen.returns"), FAINT, key=Text(drawing.key_name("End"), f"bold {ACCENT}"))

    def reload(self, position: int | None = None) -> None:
        self._watch.changed()
        try:
            self.logged = self.book.read().last
        except Refused as error:
            self.tell(error.said, error=True)
            return
        if self.logged.exists:
            self.load(self.logged.game, position)

    def is_busy(self) -> bool:
        """Whether keys are on their way that are meant for the table as it is shown."""
        return self.entry is not None and self.entry.is_under_way

    def _notice_others(self) -> None:
        if not self._watch.changed():
            return
        known, was_busy = self.logged.game.events, self.is_busy()
        # Whoever looks back stays there, or the next key would change another move.
        self.reload(self.position if self.position < self.last else None)
        if was_busy:
            self._stop_keys(message("recording.overtaken"))
        elif self.game.events != known:
            self.tell(message("screen.others-wrote"))

    def _stop_keys(self, why: Message) -> None:
        """The rest of an interrupted entry must not begin another."""
        if self.entry:
            self.entry.refuse(why)
            self.redraw()
        else:
            self.tell(message("entry.refused", why=why), error=True)

    def write(self, compose: Compose) -> Message | None:
        """Append to the game as it is shown, and show the result. Returns why not, if it was refused.

        Raises GiverNeeded, which is a question.
        """
        try:
            cautions = self.book.write(compose, bookmark(self.logged.game)).last.verdict.cautions
        except GiverNeeded:
            raise
        except Refused as error:
            self.reload(self.position if self.position < self.last else None)
            self.refused(error)
            return error.said
        for warning in cautions:
            self.tell(warning)
        self.reload()
        return None

    def refused(self, error: Refused) -> None:
        self._stop_keys(error.said)
