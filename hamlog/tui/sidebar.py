"""Beside the table: the move list and the charts."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import groupby

from rich.text import Span, Text
from textual.widgets import OptionList

from hamlog.engine.sight import gift_given
from hamlog.messages import Message
from hamlog.messages.speaking import words
from hamlog.model.cards import in_order
from hamlog.model.events import Hamster, Score
from hamlog.story.chart import bars, plot
from hamlog.story.paints import PLAYER_PAINT
from hamlog.story.scenes import Scene
from hamlog.tui import drawing
from hamlog.tui.canvas import Canvas
from hamlog.tui.drawing import ACCENT, ALARM, FAINT

_NAME_WIDTH = 6
_AXIS = 4
_AHEAD = "#4a5a54"
# In fewer rows, the players' lines run into each other.
_ROWS_FOR_LINES = 9


class MoveList(OptionList, can_focus=False):
    """One line a step, grouped by turn. A line's index is its step."""

    def list_moves(
        self,
        scenes: Sequence[Scene],
        later: Sequence[tuple[int, Message]],
        *,
        branch: int | None,
        costly: Container[int],
    ) -> None:
        width = min(_NAME_WIDTH, max((len(name) for scene in scenes[:1] for name in scene.step.state.names), default=0))
        lines = []
        for scene in scenes:
            number = scene.step.number
            line = Text.assemble((f"{number:>3} ", FAINT))
            if scene.actor is not None:
                who = scene.step.state.names[scene.actor] if scene.opens_turn else ""
                line.append(drawing.name(who, scene.actor, width)).append(" ")
            is_aside = branch is not None and number > branch
            move = drawing.plain(scene.brief, FAINT if scene.actor is None else "italic #cdb4ff" if is_aside else "")
            line.append("~" * is_aside).append(move).append("?" * (number in costly), f"bold {ALARM}")
            lines.append(line.append(_what_moved(scene)))
        for index, (_, text) in enumerate(later):
            mark, style = ("", FAINT) if index else ("✗", f"bold {ALARM}")
            lines.append(drawing.plain(f"{mark:>3} {words(text)[:200]}", style))
        self.set_options(lines)
        self.call_after_refresh(self._center)

    def follow(self, step: int) -> None:
        """Highlight a step. It is kept in the middle, so that the list looks the same however the step was reached."""
        self.highlighted = step

    def scroll_to_highlight(self, top: bool = False) -> None:
        self._center()

    def _center(self) -> None:
        self.scroll_to(y=max(0, (self.highlighted or 0) - self.size.height // 2), animate=False, immediate=True)

    def on_resize(self) -> None:
        self._center()


def _what_moved(scene: Scene) -> Text:
    """What a take or a score brought. The new cards come last, so that a narrow list cuts them off and not the move."""
    event, after = scene.step.event, scene.step.state
    if isinstance(event, Hamster):
        counts = Counter(in_order(scene.gained)).items()
        taken = Text(" ").join(drawing.chip(card, drawing.code(card) + f"×{n}" * (n > 1)) for card, n in counts)
        new = f" + {' '.join(map(drawing.code, event.refill))}" if event.refill else ""
        return Text.assemble(" ", taken, (new, FAINT))
    if isinstance(event, Score) and (before := scene.before):
        points = Text(f" +{after.players[before.seat].pile - before.players[before.seat].pile}")
        gave = gift_given(before, after)
        return Text.assemble(points, " ←", drawing.name(after.names[gave.seat], gave.seat)) if gave else points
    return Text()


class ChartPanel(Canvas):
    """A line for each player over the steps, with a mark at the current one. In little room, a row for each."""

    def __init__(self, name: str, *, percent: bool = False) -> None:
        super().__init__(id=name.lower())
        self.border_title = words("pages.chances-briefly" if percent else "pages.scores")
        self._percent = percent
        self._series: Sequence[Sequence[float]] = ()
        self._names: Sequence[str] = ()
        self._step = 0
        self._plotted: tuple[tuple[int, int], list[Text]] | None = None

    def set_series(self, series: Sequence[Sequence[float]], names: Sequence[str] = ()) -> None:
        self._series, self._names, self._plotted = series, names, None
        # One more for the title.
        self.styles.min_height = len(series) + 1
        self.display = bool(series)

    def mark(self, step: int) -> None:
        self._step = step
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        if not self._series or width < _AXIS + 2 or height < 1:
            return []
        if height < _ROWS_FOR_LINES:
            return [self._row(seat, width) for seat in range(len(self._series))]
        if self._plotted is None or self._plotted[0] != (width, height):
            self._plotted = (width, height), self._plot(width - _AXIS, height)
        last = max(1, len(self._series[0]) - 1)
        now = _AXIS + round(min(self._step, last) / last * (width - _AXIS - 1))
        lines = []
        for line in self._plotted[1]:
            if line.plain[now] == " ":
                line = Text(
                    f"{line.plain[:now]}│{line.plain[now + 1 :]}", spans=[*line.spans, Span(now, now + 1, ACCENT)]
                )
            lines.append(line)
        return lines

    def _range(self) -> tuple[float, float]:
        return (0, 100) if self._percent else (min(map(min, self._series)), max(0, *map(max, self._series)))

    def _row(self, seat: int, width: int) -> Text:
        """The name, the bars, which are dim from the current step on, and the figure at that step."""
        values, room = self._series[seat], min(_NAME_WIDTH, width // 5)
        step = min(self._step, len(values) - 1)
        course = bars(values, *self._range(), width - room - _AXIS - 1)
        past = 1 + round(step / max(1, len(values) - 1) * (len(course) - 1))
        name = drawing.name(self._names[seat] if self._names else "", seat, room)
        figure = f"{values[step]:.0f}{'%' * self._percent}".rjust(_AXIS)
        return Text.assemble(name, " ", (course[:past], PLAYER_PAINT[seat]), (course[past:], _AHEAD), (figure, "bold"))

    def _plot(self, width: int, height: int) -> list[Text]:
        low, high = self._range()
        labels = {height - 1: f"{low:3.0f}", 0: f"{high:3.0f}"}
        lines = []
        for y, row in enumerate(plot(self._series, low, high, width, height)):
            runs = (
                ("".join(dots for dots, _ in run), "" if owner is None else PLAYER_PAINT[owner])
                for owner, run in groupby(row, key=lambda cell: cell[1])
            )
            lines.append(Text.assemble((labels.get(y, "").ljust(_AXIS), FAINT), *runs))
        return lines
