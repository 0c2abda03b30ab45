"""Small screens in front of the table: help, a question, and the game picker."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import ClassVar

from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from hamlog.engine.verdict import validate
from hamlog.messages import Message, message
from hamlog.messages.phrases import color
from hamlog.messages.speaking import words
from hamlog.model.cards import CARDS, UNKNOWN, VALUE
from hamlog.model.events import has_moves
from hamlog.model.game import Game
from hamlog.story.scenes import outcome
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT, ALARM, FAINT

_AHEAD = 10


def _frame(title: Message, hint: Message) -> VerticalScroll:
    frame = VerticalScroll(classes="dialog")
    frame.border_title, frame.border_subtitle = drawing.plain(title), drawing.plain(hint)
    return frame


def _legend_line(colors: list[Text]) -> Text:
    line = Text("").join(colors)
    line.rstrip()
    return line


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,enter,q", "dismiss")]

    def __init__(self, keys: Iterable[tuple[Message | str, Message | str]]) -> None:
        super().__init__()
        self._keys = list(keys)

    def compose(self) -> ComposeResult:
        keys = Table.grid(Column(justify="right", min_width=10, style=f"bold {ACCENT}"), Column(), padding=(0, 2))
        for key, meaning in self._keys:
            keys.add_row(Text(drawing.key_name(drawing.plain(key).plain)), drawing.plain(meaning))
        colors = [
            Text.assemble(
                drawing.chip(card), f" {words(color(card)) + ('' if card == UNKNOWN else f' ({VALUE[card]})'):16}"
            )
            for card in CARDS
        ]
        with _frame(message("screen.keys"), message("screen.help-hint")):
            yield Static(keys)
            yield Static(Text("\n").join([Text(), *map(_legend_line, (colors[::2], colors[1::2]))]))


class Form(ModalScreen[None]):
    """Asks for some texts. `accept` acts on them, or returns what is wrong with them."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]
    AUTO_FOCUS = "Input"

    def __init__(self, title: Message, fields: Mapping[Message, str], accept: Callable[..., Message | None]) -> None:
        super().__init__()
        self._heading = title
        self._fields = fields
        self._accept = accept

    def compose(self) -> ComposeResult:
        with _frame(self._heading, message("screen.question-hint")):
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
        games.border_title, games.border_subtitle = words("screen.choose-game"), words("screen.picker-hint")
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
    if problem := verdict.problem:
        what = message(f"problems.{problem.code}")
        said = message("common.at-line", line=problem.line, what=what) if problem.line else what
        result = drawing.plain(said, ALARM)
    elif verdict.state and verdict.finished:
        result = drawing.plain(outcome(verdict.state), FAINT)
    else:
        result = drawing.plain(message("screen.unfinished"), FAINT)
    parts = (start.date, start.title, ", ".join(start.players)) if start else ()
    about = "  ".join(words("common.verbatim", text=part) for part in parts if part)
    mark = words("screen.with-moves")
    mark = mark if has_moves(game.events) else " " * len(mark)
    return Text.assemble((f"{game.number:>5} ", FAINT), (f"{mark} ", ACCENT), drawing.plain(about), "  ", result)
