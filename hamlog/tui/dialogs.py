"""Small screens in front of the table: help, a question, and the game picker."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from hamlog.engine.verdict import validate
from hamlog.model.cards import CARDS, UNKNOWN, VALUE
from hamlog.model.game import Game
from hamlog.model.words import color_name
from hamlog.story.scenes import outcome
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT, ALARM, FAINT

_AHEAD = 10


def _frame(title: str, hint: str) -> VerticalScroll:
    frame = VerticalScroll(classes="dialog")
    frame.border_title, frame.border_subtitle = title, hint
    return frame


def _legend_line(colors: list[Text]) -> Text:
    line = Text("").join(colors)
    line.rstrip()
    return line


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,enter,q", "dismiss")]

    def __init__(self, keys: Iterable[tuple[str, str]]) -> None:
        super().__init__()
        self._keys = list(keys)

    def compose(self) -> ComposeResult:
        lines = [Text.assemble((f"{key:>10}  ", f"bold {ACCENT}"), meaning) for key, meaning in self._keys]
        colors = [
            Text.assemble(
                drawing.chip(card), f" {color_name(card) + ('' if card == UNKNOWN else f' ({VALUE[card]})'):16}"
            )
            for card in CARDS
        ]
        with _frame("Keys, and the colors with their values", "Esc closes"):
            yield Static(Text("\n").join([*lines, Text(), *map(_legend_line, (colors[::2], colors[1::2]))]))


class Question(ModalScreen[None]):
    """Asks for some texts. `accept` acts on them, or returns what is wrong with them."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]
    AUTO_FOCUS = "Input"

    def __init__(self, title: str, fields: dict[str, str], accept: Callable[..., str | None]) -> None:
        super().__init__()
        self._heading = title
        self._fields = fields
        self._accept = accept

    def compose(self) -> ComposeResult:
        with _frame(self._heading, "Enter goes on, Esc cancels"):
            for label, default in self._fields.items():
                yield Static(drawing.plain(label))
                yield Input(default)
            yield Static(id="error")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        inputs = list(self.query(Input))
        if event.input is not inputs[-1]:
            self.focus_next(Input)
        elif (error := self._accept(*(field.value for field in inputs))) is None:
            self.dismiss()
        else:
            self.query_one("#error", Static).update(drawing.plain(error))
            inputs[0].focus()


class Picker(ModalScreen[Game]):
    """The games of an archive, read only as far as the list is scrolled."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss"), Binding("q", "app.quit")]

    def __init__(self, games: Iterator[Game]) -> None:
        super().__init__()
        self._unread = games
        self._games: list[Game] = []

    def compose(self) -> ComposeResult:
        games = OptionList(classes="dialog")
        games.border_title, games.border_subtitle = "Choose a game", "Enter opens, Esc cancels"
        yield games

    def on_mount(self) -> None:
        games = self.query_one(OptionList)
        self._read_more()
        games.highlighted = 0
        self.watch(games, "scroll_y", self._scrolled, init=False)

    def _scrolled(self, top: float) -> None:
        if top + 2 * self.size.height >= len(self._games):
            self._read_more()

    def _read_more(self) -> None:
        page = list(islice(self._unread, self.app.size.height + _AHEAD))
        self._games += page
        self.query_one(OptionList).add_options(map(_label, page))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.dismiss(self._games[event.option_index])


def _label(game: Game) -> Text:
    verdict, start = validate(game), game.start
    if verdict.problem:
        result = drawing.plain(f"{verdict.problem.code} at line {verdict.problem.line}", ALARM)
    else:
        result = drawing.plain(outcome(verdict.state) if verdict.state and verdict.finished else "unfinished", FAINT)
    about = (
        "  ".join(str(part) for part in (start.date, start.title, ", ".join(start.players)) if part) if start else ""
    )
    return Text.assemble((f"{game.number:>5}  ", FAINT), drawing.plain(about), "  ", result)
