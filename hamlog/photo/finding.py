"""Finding the tick sheets in a picture, by their markers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from hamlog.messages import message
from hamlog.model.problems import Unreadable
from hamlog.photo import geometry
from hamlog.photo.geometry import Area, Side
from hamlog.photo.loading import Gray

# Pairs of x and y, in an array of any shape.
Points = NDArray[Any]

# The work is spread over processes, and threads would not survive their fork.
cv2.setNumThreads(1)

_SHEET = Area(0, 0, geometry.WIDTH, geometry.HEIGHT)
# A small copy is quick to search, above all if the boxes are too small to be tried as markers. A sheet that is far
# away needs a larger one. Each has its longer edge in pixels, and the shortest outline of a marker against that.
_SEARCHES = ((1500, 0.045), (1900, 0.025), (3000, 0.02), (1000, 0.03))
# Fewer markers may be there by chance; with fewer than enough, too much of the sheet would be guessed at.
_FEWEST_MARKERS, _ENOUGH_MARKERS, _PLENTY_OF_MARKERS = 4, 8, 14
# In millimetres: how far a fold may move a marker, and how far around it that is felt.
_LARGEST_BEND, _REACH_OF_A_BEND = 7.0, 60.0
# In pixels to a millimetre.
_SMALLEST = 2.7
# If sheets fill less of a picture, there is room for one that the first search is too coarse for.
_WELL_FILLED = 1 / 3


@dataclass(eq=False)
class _Sighting:
    marker: geometry.Marker
    corners: Points


class Pose(NamedTuple):
    """Where the sheet lies in the picture."""

    side: Side
    # From millimetres of a flat sheet to pixels.
    perspective: Points
    # The markers' centers, and for each the weight with which it bends the sheet around it.
    anchors: Points
    bends: Points

    @property
    def is_in_sight(self) -> bool:
        """False of a sheet that only peeks out from under another, or into the picture."""
        return len(self.anchors) >= _PLENTY_OF_MARKERS

    def in_picture(self, points: Points) -> Points:
        bent = points + _influence(points, self.anchors) @ self.bends
        return _transformed(bent, self.perspective)

    def area(self) -> float:
        """In pixels."""
        return cv2.contourArea(self.in_picture(corners(_SHEET)))

    def resolution(self) -> float:
        """In pixels to a millimetre, on average."""
        return float(np.sqrt(self.area() / (_SHEET.width * _SHEET.height)))


def corners(area: Area) -> Points:
    """Clockwise from the top left."""
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return np.asarray(unit * (area.width, area.height) + (area.left, area.top), np.float32)


def find_sheets(pixels: Gray) -> list[Pose]:
    """In the order of reading: from left to right, and then down."""
    best: list[Pose] = []
    for tries, poses in enumerate(_searches(pixels), 1):
        best = max(best, poses, key=lambda found: sum(len(pose.anchors) for pose in found))
        is_filled = sum(pose.area() for pose in best) > _WELL_FILLED * pixels.size
        if best and all(pose.is_in_sight for pose in best) and (is_filled or tries > 1):
            break
    return sorted(best, key=lambda pose: _place(pose, best[0]))


def _place(pose: Pose, first: Pose) -> tuple[int, float]:
    """The row in which a sheet lies, and how far to the right, as someone would see it who reads the first."""
    x, y = _transformed(pose.anchors, np.linalg.inv(first.perspective) @ pose.perspective).mean(axis=0)
    return int(y // geometry.HEIGHT), x


def check_view(pose: Pose, pixels: Gray) -> None:
    """Raises Unreadable unless the picture shows enough of the sheet."""
    if pose.resolution() < _SMALLEST:
        raise Unreadable(message("photo.too-small"))
    if _is_cut_off(pose, pixels):
        raise Unreadable(message("photo.cut-off"))
    if len(pose.anchors) < _ENOUGH_MARKERS:
        raise Unreadable(message("photo.blurred"))


def _is_cut_off(pose: Pose, pixels: Gray) -> bool:
    """Whether the picture lacks the code or a box. A missing marker does no harm."""
    ends = [geometry.boxes(line)[end].area for line in geometry.lines(pose.side, None) for end in (0, -1)]
    outline = pose.in_picture(np.concatenate([corners(area) for area in (geometry.QR_CODE, *ends)]))
    return bool((outline < 0).any() or (outline > pixels.shape[::-1]).any())


def shrunk(pixels: Gray, times: int) -> Gray:
    """The picture, smaller by a whole factor, which is several times as quick as any other."""
    return np.asarray(cv2.resize(pixels, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA))


def _searches(pixels: Gray) -> Iterator[list[Pose]]:
    for edge, smallest in _SEARCHES:
        times = max(1, round(max(pixels.shape) / edge))
        if min(pixels.shape) / times > geometry.WIDTH:
            found, numbers, _ = _detector(smallest).detectMarkers(shrunk(pixels, times))
            pairs = zip(found, map(int, numbers.ravel()), strict=True) if len(found) else ()
            markers = geometry.markers()
            yield _poses([_Sighting(markers[number], (seen[0] + 0.5) * times - 0.5) for seen, number in pairs])


@cache
def _detector(smallest: float) -> cv2.aruco.ArucoDetector:
    patterns = [cv2.aruco.Dictionary.getByteListFromBits(np.array(one.white, np.uint8)) for one in geometry.markers()]
    options = cv2.aruco.DetectorParameters()
    options.adaptiveThreshWinSizeMin = options.adaptiveThreshWinSizeMax = 15
    options.minMarkerPerimeterRate, options.maxMarkerPerimeterRate = smallest, 0.3
    options.perspectiveRemoveIgnoredMarginPerCell = 0.25
    return cv2.aruco.ArucoDetector(cv2.aruco.Dictionary(np.concatenate(patterns), geometry.MARKER_BITS, 1), options)


def _poses(sightings: list[_Sighting]) -> list[Pose]:
    """One sheet after the other, each from the markers that those before it have left."""
    sheets: list[list[_Sighting]] = []
    while len(sheet := _of_one_sheet(sightings)) >= _FEWEST_MARKERS:
        sightings = [one for one in sightings if one not in sheet]
        if all(_are_two_sheets(sheet, other) for other in sheets):
            sheets.append(sheet)
    return list(filter(None, map(_pose, sheets)))


def _are_two_sheets(some: list[_Sighting], others: list[_Sighting]) -> bool:
    """A curled corner does not agree with the rest of its sheet either, but repeats none of its markers."""
    repeated = {one.marker for one in some} & {one.marker for one in others}
    return bool(repeated) or some[0].marker.side != others[0].marker.side


def _of_one_sheet(sightings: list[_Sighting]) -> list[_Sighting]:
    """The most markers that agree on where a sheet lies. A crossed box can pass for one."""
    if len(sightings) < _FEWEST_MARKERS:
        return []
    side = Counter(one.marker.side for one in sightings).most_common(1)[0][0]
    sightings = [one for one in sightings if one.marker.side == side]
    seen, printed = _point_pairs(sightings)
    back, fits = cv2.findHomography(seen, printed, cv2.RANSAC, _LARGEST_BEND, maxIters=20_000, confidence=0.9999)
    if back is None:
        return []
    # A box is half as large as a marker, so its corners cannot all be in the right places.
    sizes = [cv2.contourArea(_transformed(one.corners, back)) / geometry.MARKER_SIZE**2 for one in sightings]
    fitting = zip(sightings, fits.reshape(-1, 4), sizes, strict=True)
    return list({one.marker: one for one, fit, size in fitting if fit.all() and 0.6 < size < 1.5}.values())


def _point_pairs(sightings: list[_Sighting]) -> tuple[Points, Points]:
    seen = np.concatenate([one.corners for one in sightings])
    return seen, np.concatenate([corners(one.marker.area) for one in sightings])


def _pose(sightings: list[_Sighting]) -> Pose | None:
    seen, printed = _point_pairs(sightings)
    perspective = cv2.findHomography(printed, seen)[0]
    if perspective is None:
        return None
    anchors = printed.reshape(-1, 4, 2).mean(axis=1)
    errors = _transformed(seen, np.linalg.inv(perspective)).reshape(-1, 4, 2).mean(axis=1) - anchors
    return Pose(sightings[0].marker.side, perspective, anchors, np.linalg.solve(_influence(anchors, anchors), errors))


def _influence(points: Points, anchors: Points) -> Points:
    """How much a marker moves each point.

    It falls off sharply, since paper bends at a fold and runs straight between.
    """
    x, y = points[..., 0, None], points[..., 1, None]
    return np.asarray(np.exp(-np.hypot(x - anchors[:, 0], y - anchors[:, 1]) / _REACH_OF_A_BEND))


def _transformed(points: Points, matrix: Points) -> Points:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float32), matrix).reshape(points.shape)
