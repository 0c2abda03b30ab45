"""The tick sheet, drawn from the geometry that the reader of photos looks for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import segno

from hamlog.messages import message
from hamlog.model.cards import CODE, COLORS, SEATS
from hamlog.pages.rendering import render
from hamlog.photo import geometry
from hamlog.photo.geometry import Area, Box, Side
from hamlog.photo.imprint import Imprint

# Which boxes are crossed in each example of the key, and what that means.
_EXAMPLES = (
    (("3",), "ticks.key-take"),
    (("R",), "ticks.key-block"),
    (("2", "LB"), "ticks.key-sets"),
    (("score",), "ticks.key-score"),
    (("2", "score"), "ticks.key-giver"),
    (("R", "foul"), "ticks.key-foul"),
)


class _PrintedLine(NamedTuple):
    number: int
    # Counts from 0. None where the number of players is open.
    seat: int | None
    name: str
    area: Area
    is_banded: bool
    boxes: Sequence[Box]


def tick_sheet(imprint: Imprint) -> bytes:
    seats = len(imprint.seats)
    code = segno.make_qr(imprint.encoded(), error="m", mode="byte")
    return render(
        "ticks.html",
        imprint.language,
        g=geometry,
        sides={
            side: [_line(number, imprint.seats) for number in geometry.lines(side, seats)] for side in geometry.SIDES
        },
        markers=_markers,
        code=_squares(geometry.QR_CODE, [list(map(bool, row)) for row in code.matrix]),
        names=imprint.seats or ("",) * max(SEATS),
        is_named=any(imprint.seats),
        rules=[message(f"ticks.rule-{rule}") for rule in (imprint.rules.unusual() if imprint.rules else ())],
        labels={label: geometry.printed(label) for label in (*geometry.COLOR_LABELS, geometry.SCORE, geometry.FOUL)},
        color_of={CODE[card]: index for index, card in enumerate(COLORS)},
        examples=[(labels, message(kind)) for labels, kind in _EXAMPLES],
        gray=lambda level: "#" + f"{round(255 * level):02x}" * 3,
    ).encode()


def _line(number: int, seats: Sequence[str]) -> _PrintedLine:
    seat = geometry.seat_of(number)
    if seat is None and seats:
        seat = (number - 1) % len(seats)
    name = seats[seat] if seats and seat is not None else ""
    return _PrintedLine(
        number, seat, name, geometry.line_area(number), geometry.is_banded(number), geometry.boxes(number)
    )


def _markers(side: Side) -> Iterable[tuple[Area, str]]:
    frame = [True] * (geometry.MARKER_BITS + 2)
    for marker in geometry.markers():
        if marker.side == side:
            inside = ([True, *(not white for white in row), True] for row in marker.white)
            yield marker.area, _squares(marker.area, [frame, *inside, frame])


def _squares(area: Area, black: Sequence[Sequence[bool]]) -> str:
    """One SVG path, since separate squares would print with hairlines between them."""
    size = area.width / len(black)
    corners = ((x, y) for y, row in enumerate(black) for x, is_black in enumerate(row) if is_black)
    return "".join(
        f"M{area.left + x * size:.3f} {area.top + y * size:.3f}h{size:.3f}v{size:.3f}h-{size:.3f}z" for x, y in corners
    )
