"""The ink in each box of a page. No font is needed: most boxes of a kind are empty, and show how an empty one looks."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from hamlog.photo import geometry
from hamlog.photo.geometry import ACROSS, BOX_HEIGHT, BOX_WIDTH, DOWN, Area, Box
from hamlog.photo.page import SCALE, Page, Shades, light_on, pixels_of

# A number for each box.
PerBox = NDArray[Any]
# The pixels of each box, with its share of the gaps around it.
Patches = NDArray[Any]

# In millimetres. No mark is as long and as straight as a crease.
_SHORTEST_CREASE, _WIDEST_CREASE, _WIDEST_GAP, _GRAIN = 24, 2.4, 10, 1.4
# At the edge of a shadow, the light is not quite evened out.
_DARKEST_SHADE = 0.05
# Each pixel's place in a patch, with the box's edges at -1 and 1.
_X = (np.arange(round(ACROSS * SCALE)) + 0.5 - ACROSS * SCALE / 2) / (BOX_WIDTH * SCALE / 2)
_Y = (np.arange(round(DOWN * SCALE))[:, None] + 0.5 - DOWN * SCALE / 2) / (BOX_HEIGHT * SCALE / 2)
_INSIDE = np.hypot(_X, _Y) < 0.9
_WEIGHTS = np.exp(-0.5 * (np.hypot(_X, _Y) / 0.9) ** 2)
# Shares of a box: any mark covers so much, and leaves so much bare.
_UNDER_A_STROKE, _BARE = 0.03, 0.4
# In millimetres. A box that is filled in has so much ink in one piece, and no cross has.
_BLOT_WIDTH, _BLOT_HEIGHT = 2.2, 1.8
# Against the darkest ink in a box; what is paler is no part of a stroke.
_PALE = 0.3
# With less of its print to be seen, something lies on a box.
_LEAST_PRINT = 0.3
# Against bare paper: how much light print takes at least, and leaves at least; and how bright paper can be.
_FAINTEST_PRINT, _DARKEST_PRINT, _BRIGHTEST = 0.08, 0.3, 1.04


class Ink(NamedTuple):
    boxes: Sequence[Box]
    # From 0 for none to 1 for a black box. Ink at the center counts most.
    amount: PerBox
    # Of the strokes, from 0 to 1; and of one that runs through the box from left to right, or of such a crease.
    darkness: PerBox
    through: PerBox
    # How far the strokes reach from their own center, and the x and y of that against the box's. 1 is half a box.
    spread: PerBox
    offset: PerBox
    # Its darkest blot against its strokes: near 0 for a cross, and near 1 for a box that is filled in.
    evenness: PerBox
    is_hidden: PerBox


def ink_on(page: Page) -> Ink:
    boxes = [box for line in geometry.lines(page.side, len(page.imprint.seats)) for box in geometry.boxes(line)]
    places = [pixels_of(_with_gaps(box.area)) for box in boxes]
    seen = _patches(page.shades, places)
    empty = _empty_looks(boxes, seen)
    unprinted = cv2.GaussianBlur(_without_print(page, places, empty), (0, 0), 0.8)
    ink = _patches(_without_creases(unprinted, places), places)
    # One sorting is much quicker than NumPy's percentiles.
    in_order = np.sort(ink.reshape(len(ink), -1))
    bare, darkest = (in_order[:, int(share * in_order.shape[1])] for share in (_BARE, 1 - _UNDER_A_STROKE))
    shade = np.clip(bare, 0, _DARKEST_SHADE)
    ink, darkness = ink - shade[:, None, None], darkest - shade
    # On black print no ink can be seen. What seems to be some is the print, where it came out thicker.
    on_paper = ink * empty
    spread, offset = _spread_and_offset(on_paper)
    return Ink(
        boxes,
        amount=(on_paper * _WEIGHTS).sum(axis=(1, 2)) / _WEIGHTS.sum(),
        darkness=darkness,
        through=_patches(unprinted, places).max(axis=1).min(axis=1) - shade,
        spread=spread,
        offset=offset,
        evenness=_darkest_blot(ink) / np.maximum(darkness, _FAINTEST_PRINT),
        is_hidden=_is_hidden(seen, empty),
    )


def _with_gaps(box: Area) -> Area:
    x, y = box.center
    return Area(x - ACROSS / 2, y - DOWN / 2, ACROSS, DOWN)


def _patches(shades: Shades, places: Sequence[tuple[slice, slice]]) -> Patches:
    return np.stack([shades[place] for place in places])


def _empty_looks(boxes: Sequence[Box], seen: Patches) -> Patches:
    """For each box, how it would look without ink."""
    alike = defaultdict(list)
    for index, box in enumerate(boxes):
        label = box.label if box.line < geometry.FIRST_COUNT_LINE else None
        alike[label, geometry.is_banded(box.line)].append(index)
    empty = np.empty_like(seen)
    for indexes in alike.values():
        patches = seen[indexes]
        lighter_half = np.argsort(patches[:, _INSIDE].sum(axis=1))[len(patches) // 2 :]
        empty[indexes] = np.median(patches[lighter_half], axis=0)
    return empty


def _without_print(page: Page, places: Sequence[tuple[slice, slice]], empty: Patches) -> Shades:
    """The ink on the page. With only that and bare paper left, the light can be evened out far better."""
    unprinted = light_on(page.pixels)
    for place, patch in zip(places, _patches(page.pixels, places) / np.maximum(empty, _DARKEST_PRINT), strict=True):
        # Where a box's print is thinner than the others', the paper would seem to shine.
        unprinted[place] = np.minimum(patch, unprinted[place] * _BRIGHTEST)
    return np.asarray(1 - unprinted / light_on(unprinted))


def _without_creases(ink: Shades, places: Sequence[tuple[slice, slice]]) -> Shades:
    """A fold leaves a thin dark line through a whole row or column of boxes."""
    in_gap = np.ones(ink.shape, bool)
    for place in places:
        in_gap[place] = False
    across = _creases(ink, in_gap)
    # OpenCV and NumPy are both slow on an array that is only viewed sideways.
    down = cv2.transpose(_creases(cv2.transpose(ink), in_gap.T.copy()))
    return np.asarray(ink - np.maximum(across, down))


def _creases(ink: Shades, in_gap: NDArray[np.bool_]) -> Shades:
    """The creases that run from left to right."""
    smooth = cv2.blur(ink, (_pixels(_GRAIN), 1))
    thin = cv2.morphologyEx(smooth, cv2.MORPH_TOPHAT, np.ones((_pixels(_WIDEST_CREASE), 1), np.uint8))
    # The gaps between the groups of boxes must not interrupt a line.
    bridged = np.where(in_gap, cv2.dilate(thin, np.ones((1, _pixels(_WIDEST_GAP)), np.uint8)), thin)
    return cv2.morphologyEx(bridged, cv2.MORPH_OPEN, np.ones((1, _pixels(_SHORTEST_CREASE)), np.uint8))


def _pixels(millimetres: float) -> int:
    """Millimetres as an odd number of pixels, so that a brush has a center."""
    return round(millimetres * SCALE) | 1


def _spread_and_offset(ink: Patches) -> tuple[PerBox, PerBox]:
    strokes = np.maximum(ink - _PALE * ink.max(axis=(1, 2), keepdims=True), 1e-9)
    strokes /= strokes.sum(axis=(1, 2), keepdims=True)
    x, y, squares = ((strokes * place).sum(axis=(1, 2)) for place in (_X, _Y, _X**2 + _Y**2))
    return np.sqrt(np.maximum(squares - x**2 - y**2, 1e-6)), np.column_stack([x, y])


def _darkest_blot(ink: Patches) -> PerBox:
    """A blot is as dark as its lightest pixel."""
    height, width = _pixels(_BLOT_HEIGHT), _pixels(_BLOT_WIDTH)
    # All patches in one picture, for speed. Only blots that lie within their patch count.
    blots = cv2.erode(np.vstack(list(ink)), np.ones((height, width), np.uint8), anchor=(0, 0)).reshape(ink.shape)
    return np.asarray(blots[:, : 1 - height, : 1 - width].max(axis=(1, 2)))


def _is_hidden(seen: Patches, empty: Patches) -> PerBox:
    """Under a thumb or a glare, a box looks as empty as can be; but its print is gone too."""
    printed = np.maximum(1 - empty - _FAINTEST_PRINT, 0)
    visible, expected = (((1 - patches) * printed).sum(axis=(1, 2)) for patches in (seen, empty))
    # A scan in pure black and white may drop all gray print, and the lighter marks with it.
    is_washed_out = (1 - empty).max(axis=(1, 2)) < _FAINTEST_PRINT / 2
    return np.asarray((visible < _LEAST_PRINT * expected) | is_washed_out)
