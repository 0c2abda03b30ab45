"""A simulated phone: a picture of a sheet of paper on a table, with what goes wrong in such pictures."""

from typing import NamedTuple

import cv2
import numpy as np
from paper import MM

# Light and shape are smooth, so they are computed for one pixel in so many.
_COARSE = 4
_LAMP = (0.45, 0.75, 1.0)
_SKIN = (120, 150, 205)


class Shot(NamedTuple):
    # Of the longer edge. 4000 makes 12 megapixels.
    pixels: int = 4000
    # Degrees: away from straight above, and around the camera's own axis.
    tilt: float = 10
    turn: float = 0
    # How much of the picture's width or height the paper takes; and how far it is off center, as a share.
    fill: float = 0.88
    shift: float = 0
    # Millimetres of paper.
    blur: float = 0.12
    shake: float = 0
    shadow: bool = False
    lamp: bool = False
    folded: bool = False
    thumb: bool = False
    # Something of so many millimetres lies among the boxes.
    coin: float = 0
    # A clipboard's clip reaches so many millimetres onto the paper.
    clip: float = 0
    # A scanner app's filter makes black whatever is darker than this share of its surroundings, and the rest white.
    threshold: float = 0
    quality: int = 88


def photo(paper, shot, rng):
    """As a JPEG file."""
    paper = _folded(paper, shot, rng) if shot.folded else paper
    paper = _under_a_thumb(paper, rng) if shot.thumb else paper
    paper = _under_a_coin(paper, shot.coin, rng) if shot.coin else paper
    paper = _under_a_clip(paper, shot.clip) if shot.clip else paper
    picture, scale = _projected(paper, shot, rng)
    picture = cv2.GaussianBlur(picture, (0, 0), max(0.4, shot.blur * scale))
    if shot.shake:
        picture = cv2.filter2D(picture, -1, _streak(shot.shake * scale, rng))
    picture = _lit(picture, shot, rng)
    grain = rng.normal(0, 6 if shot.lamp else 3, (256, 256, 3)).astype(np.int16)
    height, width = picture.shape[:2]
    picture = cv2.add(
        picture, np.tile(grain, (height // 256 + 1, width // 256 + 1, 1))[:height, :width], dtype=cv2.CV_8U
    )
    picture = _black_and_white(picture, shot.threshold, scale) if shot.threshold else picture
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, shot.quality])[1].tobytes()


def _folded(paper, shot, rng):
    """Twice, in quarters or in thirds, and smoothed out again. What stands off the table shifts in the picture."""
    height, width = paper.shape[:2]
    across, down = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    in_quarters = [(across, width / 2), (down, height / 2)]
    rise, light = np.zeros_like(across), np.ones_like(across)
    for axis, place in in_quarters if rng.random() < 0.5 else [(down, height / 3), (down, 2 * height / 3)]:
        distance = (
            axis - np.float32(place + rng.normal(0, 3 * MM)) + np.float32(rng.normal(0, 0.004)) * (across + down - axis)
        )
        ridge = np.float32(rng.choice([-1, 1]) * rng.uniform(2, 5) * MM)
        rise += ridge * np.exp(-np.abs(distance) / (35 * MM))
        crease = np.float32(rng.uniform(0.1, 0.3)) * np.exp(-np.square(distance / (0.35 * MM)))
        light *= 0.95 - crease + 0.05 * np.sign(distance * ridge) * np.exp(-np.abs(distance) / (35 * MM))
    direction, distance = rng.uniform(0, 2 * np.pi), 1.1 * height
    lean = np.float32(np.tan(np.radians(shot.tilt)) * np.array([np.cos(direction), np.sin(direction)]))
    maps = (
        across + rise * ((across - width / 2) / distance + lean[0]),
        down + rise * ((down - height / 2) / distance + lean[1]),
    )
    shaded = cv2.multiply(paper, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    return cv2.remap(shaded, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _under_a_thumb(paper, rng):
    side = rng.integers(0, 2, 2)
    inward = 1 - 2 * side
    center = side * paper.shape[1::-1] + inward * rng.uniform(2, 9, 2) * MM
    angle = np.degrees(np.arctan2(inward[1], inward[0])) + rng.normal(0, 20)
    return cv2.ellipse(paper.copy(), (center, (48 * MM, 22 * MM), angle), _SKIN, -1, cv2.LINE_AA)


def _under_a_coin(paper, size, rng):
    """Or under a glare, since it may have any shade."""
    center = rng.uniform(0.15, 0.9, 2) * paper.shape[1::-1]
    return cv2.ellipse(paper.copy(), (center, (size * MM, size * MM), 0), [rng.uniform(60, 255)] * 3, -1, cv2.LINE_AA)


def _under_a_clip(paper, depth):
    return cv2.rectangle(paper.copy(), (45 * MM, 0), (165 * MM, round(depth * MM)), (115, 115, 115), -1)


def _black_and_white(picture, threshold, scale):
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return np.uint8(gray > threshold * cv2.blur(gray, (round(6 * scale),) * 2)) * np.uint8(255)


def _projected(paper, shot, rng):
    """The picture, and its pixels to a millimetre of paper."""
    height, width = paper.shape[:2]
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
    direction = rng.uniform(0, 2 * np.pi)
    tilted = cv2.Rodrigues(np.radians(shot.tilt) * np.array([np.cos(direction), np.sin(direction), 0]))[0]
    turned = cv2.Rodrigues(np.array([0, 0, np.radians(shot.turn + rng.normal(0, 2))]))[0]
    x, y, depth = turned @ tilted[:, :2] @ (corners - corners.mean(axis=0)).T
    seen = np.c_[x, y] / (1.1 * height + depth)[:, None]
    seen -= seen.min(axis=0)
    size = np.array([3, 4] if seen[:, 0].max() < seen[:, 1].max() else [4, 3]) * round(shot.pixels) // 4
    seen *= shot.fill * (size / seen.max(axis=0)).min()
    seen += (size - seen.max(axis=0)) / 2 + size * shot.shift * np.array([np.cos(direction), np.sin(direction)])
    shrunk = np.sqrt(cv2.contourArea(np.float32(seen)) / (width * height))
    paper = cv2.GaussianBlur(paper, (0, 0), 0.35 / shrunk) if shrunk < 1 else paper
    wood = rng.uniform(40, 190) * rng.uniform(0.8, 1.2, (60, 4, 1)) * (0.6, 0.8, 1)
    table = cv2.resize(np.uint8(wood), size.tolist())
    matrix = cv2.getPerspectiveTransform(np.float32(corners), np.float32(seen))
    return cv2.warpPerspective(paper, matrix, size.tolist(), table, borderMode=cv2.BORDER_TRANSPARENT), shrunk * MM


def _streak(length, rng):
    reach, angle = int(length / 2) + 2, rng.uniform(0, np.pi)
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    for along in np.linspace(-length / 2, length / 2, 40):
        kernel[round(reach + along * np.sin(angle)), round(reach + along * np.cos(angle))] += 1 / 40
    return kernel


def _lit(picture, shot, rng):
    height, width = picture.shape[:2]
    x, y = np.meshgrid(np.linspace(-1, 1, width // _COARSE), np.linspace(-1, 1, height // _COARSE))
    spot = rng.uniform(-0.7, 0.7, 2)
    light = rng.uniform(0.8, 0.98) / (1 + (0.4 if shot.lamp else 0.08) * ((x - spot[0]) ** 2 + (y - spot[1]) ** 2))
    if shot.shadow:
        # Of the phone, and the arm that holds it.
        shadow, center = np.zeros(light.shape, np.float32), rng.uniform(0.2, 0.8, 2) * light.shape[::-1]
        cv2.ellipse(shadow, (center, (1.2 * len(light), 0.3 * len(light)), rng.uniform(0, 180)), 1, -1)
        light *= 1 - rng.uniform(0.35, 0.6) * cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.002, 0.015) * len(light))
    tinted = np.uint8(255 * light[..., None] * (_LAMP if shot.lamp else (1, 1, 1)))
    return cv2.multiply(picture, cv2.resize(tinted, (width, height)), scale=1 / 255)
