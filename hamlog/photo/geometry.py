"""Where everything stands on the tick sheet, in millimetres from its top left corner.

The blank draws this and the reader looks for it. Printed sheets must stay readable, so another layout is another
VERSION beside this one.
"""

from functools import cache
from typing import Final, Literal, NamedTuple

from hamlog.messages import Message, message
from hamlog.messages.phrases import color
from hamlog.model.cards import ACTIONS_PER_TURN, CODE, COLORS, ROWS, SEATS

VERSION: Final = 1

Side = Literal[1, 2]
FRONT: Final = 1
BACK: Final = 2
SIDES: tuple[Side, ...] = (FRONT, BACK)

# It fits both A4 and Letter, inside a margin of 7 mm.
WIDTH, HEIGHT = 196.0, 265.0
# From one box to the next, across and down; and a box itself.
ACROSS, DOWN = 4.4, 3.6
BOX_WIDTH, BOX_HEIGHT = 3.6, 2.8
OUTLINE = 0.2
# Grays, from 0 for black. They are light, so that a pencil stands out against them.
OUTLINE_GRAY, LABEL_GRAY, BAND_GRAY = 0.5, 0.53, 0.87

# The numbers that the sheet prints beside its lines.
RULES_LINE: Final = 0
TURN_LINES: dict[Side, range] = {FRONT: range(1, 61), BACK: range(61, 101)}
FIRST_COUNT_LINE: Final = 101

NUMBERS = tuple(str(number) for number in range(1, ROWS + 1))
COLOR_LABELS = tuple(CODE[color] for color in COLORS)
SCORE, FOUL = "score", "foul"
Groups = tuple[tuple[str, ...], ...]
ACTION_GROUPS: Groups = (NUMBERS, COLOR_LABELS, (SCORE, FOUL))
ONES = tuple(map(str, range(10)))
COUNT_GROUPS: dict[str, Groups] = {
    "pile": (tuple(map(str, range(10, 80, 10))), ONES),
    "hand": (tuple(map(str, range(10, 60, 10))), ONES),
}
FIELDS = tuple(COUNT_GROUPS)
_WORDED_LABELS = {CODE[card]: message("output.card", card=color(card)) for card in COLORS} | {
    SCORE: message("ticks.score-label"),
    FOUL: message("ticks.foul-label"),
}

_TOP_OF_TURNS, _TOP_OF_COUNTS = 26.4, 247.0
_LEFT_OF_HALVES = (25.2, 110.6)
_BETWEEN_ACTION_GROUPS, _BETWEEN_COUNT_GROUPS = 1.2, 2.4
# A line's number and name stand to the left of its boxes.
LINE_LEFT, LINE_RIGHT = 7.4, 188.6
# Where its first half ends.
MIDDLE = 103.2


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def center(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


# Away from the corners, where a thumb holds the paper, and from where it is folded in halves or thirds.
QR_CODE = Area(150.0, 0.0, 20.0, 20.0)

MARKER_SIZE = 6.6
MARKER_BITS = 4
_MARKER_COLUMNS = (0.0, MIDDLE, WIDTH - MARKER_SIZE)
_MARKER_ROWS = (0.0, 41.1, 84.3, 127.5, 163.5, 213.9, HEIGHT - MARKER_SIZE)
# The first of ArUco's 4 x 4 patterns, row by row, with 1 for white.
_PATTERNS = (
    "b532 0f9a 332d 9946 549e 79cd 9e2e c4f2 feda cf56 f991 11a7 0eb7 2a0f 24b1 263e 4665 6600 6c5e "
    "76af 868b b02b ccd5 dd82 fe47 9471 ace4 a554 2123 346f 4415 57b2 9ecf f0cb 08ae 0929 1875 04ff"
)


class Marker(NamedTuple):
    side: Side
    area: Area
    # Inside a black frame that is one cell wide.
    white: tuple[tuple[bool, ...], ...]


class Box(NamedTuple):
    # For its `data-box`.
    name: str
    line: int
    # From 0: the first action or the pile, and then the second action or the hand.
    half: int
    label: str
    area: Area


def count_line(seat: int) -> int:
    """The line that has a seat's counts. Seats count from 0."""
    return FIRST_COUNT_LINE + seat


def seat_of(line: int) -> int | None:
    """The seat whose counts a line has; None for a turn's line."""
    return line - FIRST_COUNT_LINE if line >= FIRST_COUNT_LINE else None


def printed(label: str) -> Message:
    """What the sheet shows for a label."""
    return _WORDED_LABELS.get(label) or message("common.verbatim", text=label)


def lines(side: Side, seats: int | None) -> list[int]:
    """Where the number of seats is left open, there are counts for a full table."""
    counted = range(seats or max(SEATS)) if side == FRONT else ()
    return [*TURN_LINES[side], *map(count_line, counted)]


def side_of(line: int) -> Side:
    return BACK if line in TURN_LINES[BACK] else FRONT


def line_area(line: int) -> Area:
    if (seat := seat_of(line)) is not None:
        top = _TOP_OF_COUNTS + DOWN * seat
    else:
        top = _TOP_OF_TURNS + DOWN * (line - TURN_LINES[side_of(line)].start)
    return Area(LINE_LEFT, top, LINE_RIGHT - LINE_LEFT, DOWN)


def is_banded(line: int) -> bool:
    return line % 2 == 0


@cache
def boxes(line: int) -> tuple[Box, ...]:
    """From left to right."""
    if (seat := seat_of(line)) is not None:
        gap = _BETWEEN_COUNT_GROUPS
        halves = [(f"{seat + 1}.{field}", groups) for field, groups in COUNT_GROUPS.items()]
    else:
        gap = _BETWEEN_ACTION_GROUPS
        halves = [(f"{line}.{action + 1}", ACTION_GROUPS) for action in range(ACTIONS_PER_TURN)]
    top, found = line_area(line).top + (DOWN - BOX_HEIGHT) / 2, []
    for half, (prefix, groups) in enumerate(halves):
        left = _LEFT_OF_HALVES[half] + (ACROSS - BOX_WIDTH) / 2
        for group in groups:
            for label in group:
                found.append(Box(f"{prefix}.{label}", line, half, label, Area(left, top, BOX_WIDTH, BOX_HEIGHT)))
                left += ACROSS
            left += gap
    return tuple(found)


@cache
def markers() -> tuple[Marker, ...]:
    """The markers of both sides, each with its own pattern. Those down the middle show how the paper is folded."""
    left, middle, right = _MARKER_COLUMNS
    places: list[tuple[Side, float, float]] = []
    for side in SIDES:
        # The key stands above the lines, and the instructions below those of the back.
        end = HEIGHT if side == FRONT else line_area(TURN_LINES[BACK][-1]).top
        places += [(side, x, y) for y in _MARKER_ROWS for x in (left, right)]
        places += [(side, middle, y) for y in _MARKER_ROWS[1:] if y < end]
    return tuple(
        Marker(side, Area(x, y, MARKER_SIZE, MARKER_SIZE), _cells(pattern))
        for (side, x, y), pattern in zip(places, _PATTERNS.split(), strict=True)
    )


def _cells(pattern: str) -> tuple[tuple[bool, ...], ...]:
    bits = [bit == "1" for bit in f"{int(pattern, 16):016b}"]
    return tuple(tuple(bits[first : first + MARKER_BITS]) for first in range(0, len(bits), MARKER_BITS))
