"""A sheet in a picture as a flat page under an even light, with every box where the geometry has it."""

from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from hamlog.messages import message
from hamlog.model.problems import Unreadable
from hamlog.photo import geometry
from hamlog.photo.finding import Points, Pose, check_view, shrunk
from hamlog.photo.geometry import Area, Side
from hamlog.photo.imprint import Imprint, decoded
from hamlog.photo.loading import Gray

# How much light each pixel gives back, against the bare paper around it.
Shades = NDArray[Any]

# Pixels to a millimetre. At this scale every box begins at a whole pixel.
SCALE = 5
# Of the picture that a page is sampled from: its pixels for each of the page's, and its blur in the page's pixels.
_FINE_ENOUGH, _SOFTENING = 1.3, 0.45
# Millimetres between the points at which the page's bends are worked out.
_MESH = 2
# The page has a rim, so that a box at the sheet's edge can be looked for on all sides.
_PAGE = Area(-4, -4, 204, 274)
# In millimetres. Wider than any ink, and narrower than a shadow.
_WIDEST_INK = 7
# Each round matches tiles of the printed grid: their size, and how far they may be off, in millimetres.
_ROUNDS = ((16, 1.8), (10, 0.8))
_GOOD_MATCH = 0.35
# How much a tile changes from pixel to pixel. Bands alone would match anywhere along them.
_FULL_OF_BOXES = 0.016
_QR_SCALE, _QR_MARGIN = 10, 2
_QR_CODES = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
# In millimetres, and against the part with the most.
_PART_OF_A_CODE, _NO_CONTRAST = 4, 0.2
# How wide a blur to undo, in millimetres, and how strongly.
_SHARPENINGS = ((0.4, 1.5), (0.4, 0), (0.5, 3), (0.3, 4), (0.6, 6), (0.4, 8), (0.8, 2))
# Of the markers' true contrast.
_SHARP_ENOUGH = 0.62


class Page(NamedTuple):
    side: Side
    imprint: Imprint
    # As the camera saw it, and under an even light.
    pixels: Gray
    shades: Shades


def pixels_of(area: Area) -> tuple[slice, slice]:
    """The rows and columns of pixels that an area takes on a page."""
    left, top = round((area.left - _PAGE.left) * SCALE), round((area.top - _PAGE.top) * SCALE)
    return slice(top, top + round(area.height * SCALE)), slice(left, left + round(area.width * SCALE))


def page_in(pixels: Gray, pose: Pose) -> Page:
    """Raises Unreadable."""
    check_view(pose, pixels)
    imprint = _imprint(pixels, pose)
    # Sampled straight from a much finer picture, a thin line would come and go.
    fineness = pose.resolution() / SCALE
    times = max(1, round(fineness / _FINE_ENOUGH))
    small = cv2.GaussianBlur(shrunk(pixels, times), (3, 3), _SOFTENING * fineness / times)
    mesh = _mesh(_PAGE)

    def flattened() -> tuple[Gray, Shades]:
        flat = _sampled(small, (pose.in_picture(mesh) + 0.5) / times - 0.5, SCALE)
        return flat, flat / light_on(flat)

    flat, shades = flattened()
    if _sharpness(shades, pose.side) < _SHARP_ENOUGH:
        raise Unreadable(message("photo.blurred"))
    if imprint is None:
        raise Unreadable(message("photo.code-covered" if _is_covered(shades) else "photo.no-code"))
    for tile, reach in _ROUNDS:
        mesh += _drift(shades, _grid(pose.side, len(imprint.seats)), tile, reach)
        flat, shades = flattened()
    return Page(pose.side, imprint, flat, shades)


def _mesh(area: Area) -> Points:
    """The centers of the squares that tile the area."""
    across, down = (np.arange(_MESH / 2, length, _MESH) for length in (area.width, area.height))
    return np.stack(np.meshgrid(across + area.left, down + area.top), axis=-1, dtype=np.float32)


def _sampled(pixels: NDArray[Any], mesh_in_picture: Points, scale: int) -> NDArray[Any]:
    places = cv2.resize(mesh_in_picture, None, fx=_MESH * scale, fy=_MESH * scale)
    return cv2.remap(pixels, places, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def light_on(flat: NDArray[Any]) -> Shades:
    """How bright bare paper would be. A closing wipes out print and ink, and leaves a shadow's edge where it is."""
    brush = np.ones((_WIDEST_INK * SCALE,) * 2, np.uint8)
    return np.maximum(cv2.morphologyEx(cv2.blur(flat, (3, 3)), cv2.MORPH_CLOSE, brush), 1, dtype=np.float32)


def _imprint(pixels: Gray, pose: Pose) -> Imprint | None:
    left, top, width, height = geometry.QR_CODE
    around = Area(left - _QR_MARGIN, top - _QR_MARGIN, width + 2 * _QR_MARGIN, height + 2 * _QR_MARGIN)
    code = _sampled(pixels, pose.in_picture(_mesh(around)), _QR_SCALE)
    shades = cv2.GaussianBlur(code, (0, 0), 1) / np.maximum(cv2.dilate(code, np.ones((41, 41))), 1, dtype=np.float32)
    for blur, strength in _SHARPENINGS:
        sharp = shades + strength * (shades - cv2.GaussianBlur(shades, (0, 0), blur * _QR_SCALE))
        image = np.pad(np.clip(sharp * 255, 0, 255).astype(np.uint8), _QR_SCALE, constant_values=255)
        for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.FixedThreshold):
            if found := zxingcpp.read_barcode(image, _QR_CODES, binarizer=binarizer):
                return decoded(found.bytes)
    return None


def _is_covered(shades: Shades) -> bool:
    """Every part of a code has both black and white. A clip or a thumb has not."""
    code, size = shades[pixels_of(geometry.QR_CODE)], _PART_OF_A_CODE * SCALE
    contrasts = code.reshape(-1, size, len(code) // size, size).std(axis=(1, 3))
    return bool(contrasts.min() <= _NO_CONTRAST * contrasts.max())


def _sharpness(shades: Shades, side: Side) -> float:
    """How far a marker's white cells stand out from its black ones; that shrinks as they run into each other."""
    contrasts, cells = [], geometry.MARKER_BITS + 2
    for marker in geometry.markers():
        if marker.side == side:
            seen = shades[pixels_of(marker.area)]
            centers = ((np.arange(1, cells - 1) + 0.5) * len(seen) / cells).astype(int)
            inside, white = seen[np.ix_(centers, centers)], np.array(marker.white)
            contrasts.append((inside[white].mean() - inside[~white].mean()) / max(1 - seen.min(), 0.1))
    return float(np.median(contrasts))


@cache
def _grid(side: Side, seats: int) -> Shades:
    """The bands and the boxes' outlines, as a page shows them."""
    grid = np.ones((round(_PAGE.height * SCALE), round(_PAGE.width * SCALE)), np.float32)
    half_dark = (1 - geometry.OUTLINE_GRAY) / 2
    for line in geometry.lines(side, seats):
        grid[pixels_of(geometry.line_area(line))] = geometry.BAND_GRAY if geometry.is_banded(line) else 1
        for box in geometry.boxes(line):
            rows, columns = pixels_of(box.area)
            # An outline is one pixel wide, and lies half on either side of the box's edge.
            grid[rows.start - 1 : rows.stop + 1, columns.start - 1 : columns.stop + 1] -= half_dark
            grid[rows, columns] = 1 - half_dark
            grid[rows.start + 1 : rows.stop - 1, columns.start + 1 : columns.stop - 1] = 1
    return cv2.GaussianBlur(grid, (0, 0), 0.7)


def _drift(shades: Shades, grid: Shades, tile: int, reach: float) -> Points:
    """For each point of the mesh, how far the printed grid is from where it should be, in millimetres."""
    size, slack = tile * SCALE, round(reach * SCALE)
    # Ink is darker than the grid, and would outweigh it.
    shades = np.maximum(shades, np.float32(geometry.OUTLINE_GRAY + 0.2))
    tops, lefts = (range(slack, length - size - slack, size) for length in grid.shape)
    places, shifts = [], []
    for top in tops:
        for left in lefts:
            wanted = grid[top : top + size, left : left + size]
            if np.abs(np.diff(wanted)).mean() > _FULL_OF_BOXES:
                around = shades[top - slack : top + size + slack, left - slack : left + size + slack]
                if (peak := _peak(cv2.matchTemplate(around, wanted, cv2.TM_CCOEFF_NORMED))) is not None:
                    places.append((left + size / 2, top + size / 2))
                    shifts.append((peak - slack) / SCALE)
    return _spread(np.array(places) / SCALE, np.array(shifts), tile)


def _peak(match: NDArray[Any]) -> Points | None:
    """Where a match is best, to a fraction of a pixel; None if it is poor everywhere."""
    _, best, _, (x, y) = cv2.minMaxLoc(match)
    if best < _GOOD_MATCH or not (0 < x < len(match) - 1 and 0 < y < len(match) - 1):
        return None
    before, after = np.array([match[y, x - 1], match[y - 1, x]]), np.array([match[y, x + 1], match[y + 1, x]])
    return np.asarray((x, y) + (after - before) / (2 * (2 * best - before - after) + 1e-6))


def _spread(places: Points, shifts: Points, tile: int) -> Points:
    """Shifts at some places as shifts of the whole mesh. Each point follows the places that are nearest."""
    sums = np.zeros((*_mesh(_PAGE).shape[:2], 3))
    for (x, y), shift in zip(places, shifts, strict=True):
        sums[int(y / _MESH), int(x / _MESH)] += (*shift, 1)
    near, far = (cv2.GaussianBlur(sums, (0, 0), share * tile / _MESH) for share in (0.4, 1.5))
    sums = near + 0.02 * far
    return np.asarray(sums[..., :2] / (sums[..., 2:] + 1e-6))
