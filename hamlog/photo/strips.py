"""Each line of a straightened page as a small picture. It is cut from the page alone, so it holds nothing else."""

from collections.abc import Iterable

import cv2
import numpy as np
from cv2.typing import MatLike

from hamlog.messages import message
from hamlog.photo import geometry
from hamlog.photo.geometry import Area, Box
from hamlog.photo.page import SCALE, Page, pixels_of
from hamlog.photo.remarks import Unclear, taken_for
from hamlog.photo.transcript import EMPTY, CrossedRow, PaperStrip, Transcript

# In millimetres: what is shown of the lines above and below, and a ring, which keeps clear of the box and its mark.
_BEYOND, _RING_WIDTH, _RING_HEIGHT = 1.2, 7.0, 5.4
# A count's boxes have no labels but those above the first player's.
_FIRST_COUNTS = geometry.line_area(geometry.FIRST_COUNT_LINE)
_LABELS_OF_COUNTS = _FIRST_COUNTS._replace(top=_FIRST_COUNTS.top - 2.2, height=2.0)
# In blue, green and red.
_RING_COLOR = (0, 110, 255)
_QUALITY = 80


def strips(pages: Iterable[Page], transcript: Transcript, unclear: Unclear) -> dict[int, PaperStrip]:
    by_side, found = {page.side: page for page in pages}, {}
    for line in sorted({*transcript.rows, *(box.line for box in unclear)}):
        row = transcript.rows.get(line, CrossedRow(EMPTY))
        forms = row.forms(len(transcript.start.players))
        senseless = [() if crosses in some else crosses for crosses, some in zip(row.halves, forms, strict=True)]
        ringed = [box for box in geometry.boxes(line) if box in unclear or box.label in senseless[box.half]]
        remark = message("photo.taken-for", boxes=boxes) if (boxes := taken_for(unclear, line)) else None
        halves = _halves(by_side[geometry.side_of(line)], line, ringed)
        found[line] = PaperStrip(halves, ringed, row.doubt.asks if row.doubt else remark)
    return found


def _halves(page: Page, line: int, ringed: Iterable[Box]) -> tuple[bytes, ...]:
    """One line of the page in two halves, so that a phone can show one below the other."""
    left, top, width, height = geometry.line_area(line)
    whole = Area(left, top - _BEYOND, width, height + 2 * _BEYOND)
    strip = _cut(page, whole)
    # Boxes side by side share one ring, as two would each run through the other's mark.
    inside = np.zeros(strip.shape[:2], np.uint8)
    for box in ringed:
        x, y = box.area.center
        center = (x - whole.left) * SCALE, (y - whole.top) * SCALE
        cv2.ellipse(inside, (center, (_RING_WIDTH * SCALE, _RING_HEIGHT * SCALE), 0), 1, cv2.FILLED)
    rings, _ = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(strip, rings, -1, _RING_COLOR, 2, cv2.LINE_AA)
    if geometry.seat_of(line) is not None:
        strip = np.vstack([_cut(page, _LABELS_OF_COUNTS), strip])
    halves = np.hsplit(strip, [round((geometry.MIDDLE - left) * SCALE)])
    return tuple(cv2.imencode(".jpg", half, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes() for half in halves)


def _cut(page: Page, area: Area) -> MatLike:
    """A piece of the page, as a color picture so that rings can be drawn on it."""
    return cv2.cvtColor(cv2.convertScaleAbs(page.shades[pixels_of(area)], alpha=255), cv2.COLOR_GRAY2BGR)
