"""Each line of a straightened page as a small picture. It is cut from the page alone, so it holds nothing else."""

from collections.abc import Collection, Iterable

import cv2
import numpy as np
from cv2.typing import MatLike

from hamlog.photo import geometry
from hamlog.photo.geometry import Area, Box
from hamlog.photo.page import SCALE, Page, pixels_of

# In millimetres: what is shown of the lines above and below, and the radius of a ring.
_BEYOND, _RING = 0.8, 2.4
# A count's boxes have no labels but those above the first player's.
_FIRST_COUNTS = geometry.line_area(geometry.FIRST_COUNT_LINE)
_LABELS_OF_COUNTS = _FIRST_COUNTS._replace(top=_FIRST_COUNTS.top - 2.2, height=2.0)
# In blue, green and red.
_RING_COLOR = (0, 110, 255)
_QUALITY = 80


def strips(pages: Iterable[Page], lines: Iterable[int], ringed: Collection[Box]) -> dict[int, tuple[bytes, ...]]:
    by_side = {page.side: page for page in pages}
    return {
        line: _strip(by_side[geometry.side_of(line)], line, [box for box in ringed if box.line == line])
        for line in lines
        if line != geometry.RULES_LINE
    }


def _strip(page: Page, line: int, ringed: Iterable[Box]) -> tuple[bytes, ...]:
    """One line of the page in two halves, so that a phone can show one below the other."""
    left, top, width, height = geometry.line_area(line)
    whole = Area(left, top - _BEYOND, width, height + 2 * _BEYOND)
    strip = _cut(page, whole)
    for box in ringed:
        x, y = box.area.center
        center = round((x - whole.left) * SCALE), round((y - whole.top) * SCALE)
        cv2.circle(strip, center, round(_RING * SCALE), _RING_COLOR, 2, cv2.LINE_AA)
    if geometry.seat_of(line) is not None:
        strip = np.vstack([_cut(page, _LABELS_OF_COUNTS), strip])
    halves = np.hsplit(strip, [round((geometry.MIDDLE - left) * SCALE)])
    return tuple(cv2.imencode(".jpg", half, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes() for half in halves)


def _cut(page: Page, area: Area) -> MatLike:
    """A piece of the page, as a color picture so that rings can be drawn on it."""
    return cv2.cvtColor(cv2.convertScaleAbs(page.shades[pixels_of(area)], alpha=255), cv2.COLOR_GRAY2BGR)
