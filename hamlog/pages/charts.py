"""Where the lines and labels of a chart go. Labels' places are percentages from its top left, so it fits any width."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor

from msgspec import Struct

_MOST_TICKS = 5
# The height of the badge at a line's end.
_BADGE = 8.0

Series = Sequence[float | None]


class Curve(Struct, frozen=True):
    # In the chart's own units, which take the fewest digits.
    points: str
    end: float
    # Beside its end, but clear of the other badges. Only the leading lines have one.
    badge: float | None


class Chart(Struct, frozen=True):
    view_box: str
    lines: list[Curve]
    # The place and the value of each level line, and the place and the label of each tick.
    levels: list[tuple[float, int]]
    ticks: list[tuple[float, object]]


def chart(
    series: Sequence[Series], labels: Sequence[object], badges: int, scale: Sequence[Series] = (), levels: int = 6
) -> Chart:
    """Each series has a value for each label, or None where it has not begun. There is room for `scale` too."""
    values = [0, *(value for one in (*series, *scale) for value in one if value is not None)]
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if max(values) - min(values) <= step * levels)
    low, high = floor(min(values) / step) * step, ceil(max(values) / step) * step or step
    last = max(1, len(labels) - 1)

    def y(value: float) -> float:
        return round(100 * (high - value) / (high - low), 1)

    ends = [y(one[-1] or 0) for one in series]
    spread = dict(enumerate(_apart(ends[:badges])))
    return Chart(
        f"0 0 {last} {high - low}",
        [Curve(_points(one, high), ends[index], spread.get(index)) for index, one in enumerate(series)],
        [(y(level), level) for level in range(low, high + 1, step)],
        [(round(100 * at / last, 1), labels[at]) for at in range(len(labels) - 1, 0, -ceil(last / _MOST_TICKS))],
    )


def _points(series: Series, top: int) -> str:
    """A level stretch needs only its ends."""
    around = enumerate(zip([None, *series], series, [*series[1:], None], strict=False))
    corners = ((at, value) for at, (before, value, after) in around if not before == value == after)
    return " ".join([f"{at},{top - value:.4g}" for at, value in corners if value is not None])


def _apart(places: list[float]) -> list[float]:
    """Move the badges down until no two touch, then back up as far as the last one went over the edge."""
    order = sorted(range(len(places)), key=places.__getitem__)
    moved, limit = list(places), 0.0
    for index in order:
        moved[index] = max(moved[index], limit)
        limit = moved[index] + _BADGE
    limit = 100.0
    for index in reversed(order):
        moved[index] = round(min(moved[index], limit), 1)
        limit = moved[index] - _BADGE
    return moved
