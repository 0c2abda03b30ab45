"""Beside the table: the move list and the charts."""

from collections.abc import Container, Sequence

from rich.text import Text
from textual.widget import Widget
from textual.widgets import OptionList

from hamlog.analysis.chart import plot
from hamlog.analysis.story import Scene
from hamlog.model.cards import PLAYER_PAINT
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT, FAINT

_NAME_WIDTH = 6


class MoveList(OptionList, can_focus=False):
    """One line a step, grouped by turn. A line's index is its step."""

    def list_moves(
        self, scenes: Sequence[Scene], later: Sequence[tuple[int, str]], *, branch: int | None, costly: Container[int]
    ) -> None:
        width = min(_NAME_WIDTH, max((len(name) for scene in scenes[:1] for name in scene.step.state.names), default=0))
        lines = []
        for scene in scenes:
            number = scene.step.number
            if scene.actor is None:
                line = drawing.plain(f"   {scene.brief}", FAINT)
            elif scene.opens_turn:
                who = drawing.name(scene.step.state.names[scene.actor], scene.actor, width)
                line = Text.assemble((f"{scene.turn:>2} ", FAINT), who, " ", scene.brief)
            else:
                line = Text(" " * (width + 4) + scene.brief)
            if branch is not None and number > branch:
                line = Text.assemble("~", line[1:]) if line.plain.startswith(" ") else line
                line.stylize("italic #cdb4ff", width + 4)
            lines.append(line.append("?", "bold #ff7b72") if number in costly else line)
        for index, (number, text) in enumerate(later):
            lines.append(
                drawing.plain(
                    f"{'✗' if not index else ' '}{number or '':>2} {text[:200]}", FAINT if index else "bold #ff7b72"
                )
            )
        self.set_options(lines)

    def follow(self, step: int) -> None:
        """Always in the middle, so that the list too looks the same however the step was reached."""
        self.highlighted = step
        self.call_after_refresh(self._center)
        self._center()

    def _center(self) -> None:
        self.scroll_to(y=max(0, (self.highlighted or 0) - self.size.height // 2), animate=False, immediate=True)

    def on_resize(self) -> None:
        self._center()


class Chart(Widget):
    """A line for each player over the steps, with a mark at the current one."""

    def __init__(self, title: str, *, percent: bool = False) -> None:
        super().__init__(id=title.lower())
        self.border_title = title
        self._percent = percent
        self._series: Sequence[Sequence[float]] = ()
        self._step = 0

    def set_series(self, series: Sequence[Sequence[float]]) -> None:
        self._series = series
        self.display = bool(series)
        self.refresh()

    def mark(self, step: int) -> None:
        self._step = step
        self.refresh()

    def render(self) -> Text:
        width, height = self.size.width - 4, self.size.height
        if not self._series or width < 2 or height < 1:
            return Text()
        low, high = (0.0, 100.0) if self._percent else (min(map(min, self._series)), max(0, *map(max, self._series)))
        last = max(1, len(self._series[0]) - 1)
        now = round(min(self._step, last) / last * (width - 1))
        lines = []
        for index, row in enumerate(plot(self._series, low, high, width, height)):
            line = Text.assemble(
                (f"{high:3.0f} " if index == 0 else f"{low:3.0f} " if index == height - 1 else "    ", FAINT)
            )
            for column, (dots, owner) in enumerate(row):
                if owner is not None:
                    line.append(dots, PLAYER_PAINT[owner])
                else:
                    line.append("│" if column == now else " ", ACCENT)
            lines.append(line)
        return Text("\n", no_wrap=True).join(lines)
