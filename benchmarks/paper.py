"""A simulated scorekeeper: the tick sheet printed by Chromium, and a game crossed on it in somebody's hand.

It knows the sheet only as a browser shows it, and nothing of how hamlog reads one.
"""

import json
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from msgspec.structs import replace
from typer.testing import CliRunner

import hamlog
from hamlog import Block, Count, Foul, Hamster, Score, Tally
from hamlog.cli.app import app
from hamlog.model.cards import CODE

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
NAMES = ("Anna", "Ben", "Cem", "Dora", "Emil")
# Pixels to a millimetre of paper.
MM = 8
MARGIN = 7 * MM


class Sheet(NamedTuple):
    # From 0 for black to 255, as a printer without color makes it.
    gray: np.ndarray
    # Each box's center and size, in pixels.
    boxes: dict


class Pen(NamedTuple):
    # What it leaves of blue, green and red light.
    color: tuple
    width: float
    lightest_touch: float
    grain: float = 0


PENS = {
    "ballpoint": Pen((0.6, 0.27, 0.17), 0.36, 0.6),
    "red pen": Pen((0.25, 0.22, 0.8), 0.4, 0.65),
    "pencil": Pen((0.46, 0.45, 0.45), 0.45, 0.55, grain=0.25),
    "hard pencil": Pen((0.66, 0.65, 0.65), 0.35, 0.3, grain=0.25),
    "felt pen": Pen((0.14, 0.12, 0.1), 0.8, 0.9),
}
# Strokes through a box whose corners are at -1 and 1.
_ZIGZAG = [(x, y) for x in np.linspace(-0.95, 0.95, 8) for y in (-0.9, 0.9)]
_ALMOST_AROUND = np.linspace(0, 5.2, 12)
SHAPES = {
    "cross": [[(-0.95, -0.95), (0.95, 0.95)], [(0.95, -0.95), (-0.95, 0.95)]],
    "tick": [[(-0.8, -0.1), (-0.2, 0.8), (1.0, -1.2)]],
    "stroke": [[(-1.1, 1.1), (1.1, -1.1)]],
    "ring": [1.25 * np.c_[np.cos(_ALMOST_AROUND), np.sin(_ALMOST_AROUND)]],
    "filling": [_ZIGZAG, [(y, x) for x, y in _ZIGZAG]],
}


class Hand(NamedTuple):
    pen: str = "ballpoint"
    shape: str = "cross"
    # Against the box; and how far a mark is off its center, in millimetres.
    size: float = 1.0
    aim: float = 0.25
    cancelled: int = 2
    dots: int = 6
    # It cancels a box with a few quick strokes, and does not fill it.
    scribbles: bool = False
    # The share of its marks that land near the edge of their box.
    astray: float = 0
    # Pale blots, as from an eraser or from what shows through the paper.
    smudges: int = 0


@cache
def printed(*options, side=1):
    """That side of `hamlog blank --ticks`, with these options."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        path = Path(folder, "ticks.html")
        assert CliRunner().invoke(app, ["blank", str(path), "--ticks", *options]).exit_code == 0
        # Playwright wants a thread without an event loop.
        return thread.submit(_screenshot, path, side).result()


def _screenshot(path, side):
    from playwright.sync_api import sync_playwright

    zoom = MM * 25.4 / 96
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        page = browser.new_page(device_scale_factor=zoom, viewport={"width": 800, "height": 1100})
        page.emulate_media(media="print")
        page.goto(path.as_uri())
        section = page.locator(f'[data-side="{side}"]')
        # As one text, since Playwright takes seconds to hand over thousands of objects.
        measure = """side => JSON.stringify([side, ...side.querySelectorAll("[data-box]")]
            .map(box => [box.dataset.box, box.getBoundingClientRect()]))"""
        (_, whole), *found = json.loads(section.evaluate(measure))
        gray = cv2.imdecode(np.frombuffer(section.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    boxes = {}
    for name, box in found:
        size = np.array([box["width"], box["height"]]) * zoom
        boxes[name] = np.array([box["x"] - whole["x"], box["y"] - whole["y"]]) * zoom + size / 2 + MARGIN, size
    return Sheet(np.pad(gray, MARGIN, constant_values=255), boxes)


def game(seed, bots=("greedy",) * 3, **options):
    """What an onlooker would cross of a game between bots: the actions, a giver only on a tie, and the counts."""
    (played,) = hamlog.simulate(list(bots), seed=seed, detail="bare", **options)
    start, *actions, _ = played.events
    events, state = [start], hamlog.begin(start)
    for action in actions:
        if isinstance(action, Score) and sum(isinstance(one, Score) for one in hamlog.legal_actions(state)) == 1:
            action = replace(action, giver=None)
        events.append(action)
        state = hamlog.step(state, action)
    return [*events, Tally({one.name: Count(one.pile, one.hand) for one in state.scores})]


def crosses(events):
    """The labels to cross, by the name that an action's or a count's boxes share: {"12.2": ["2", "LB"]}."""
    names, crossed, turn, place, player = events[0].players, {}, 0, 0, None
    for event in events[1:]:
        if isinstance(event, Tally):
            for name, count in event.counts.items():
                for field in ("pile", "hand"):
                    cards = getattr(count, field)
                    labels = [str(cards - cards % 10)] * (cards >= 10) + [str(cards % 10)]
                    crossed[f"{names.index(name) + 1}.{field}"] = labels
        else:
            turn, place = (turn, place + 1) if event.player == player else (turn + 1, 1)
            crossed[f"{turn}.{place}"], player = _labels(event, names), event.player
    return crossed


def _labels(action, names):
    match action:
        case Hamster():
            return [str(action.row)]
        case Block():
            sets = action.count // hamlog.VALUE[action.color]
            return [str(sets)] * (sets > 1) + [CODE[action.color]]
        case Score():
            return [str(names.index(action.giver) + 1), "score"] if action.giver else ["score"]
        case Foul():
            return [CODE[action.color], "foul"]


def moved_down(crossed, first):
    """The same crosses, with that line left empty."""
    moved = {}
    for group, labels in crossed.items():
        line, half = group.split(".")
        moved[f"{int(line) + 1}.{half}" if half.isdigit() and int(line) >= first else group] = labels
    return moved


def _scribble(rng):
    """To and fro, or round and round."""
    turns = rng.integers(2, 5)
    along = np.linspace(0, 1, 12 * turns)
    swing = 2 * np.pi * turns * along
    path = np.c_[along - 0.5 + rng.uniform(0, 0.5) * np.cos(swing), 0.8 * np.sin(swing)]
    return [rng.uniform(0.7, 1.1) * path @ cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 1)[:, :2]]


def _handwriting(letters, rng):
    """A row of loops, some of them tall."""
    along = np.linspace(0, letters, 8 * letters, endpoint=False)
    heights = np.repeat(rng.choice([0.7, 0.7, 1.8], letters), 8)
    swing = 2 * np.pi * along
    return [np.c_[1.6 * along + 0.7 * np.sin(swing), heights * (np.cos(swing) - 1)]]


def filled_in(sheet, crossed, hand, rng, *, faint=(), struck=None, note=None):
    """The paper in color. `faint` has further boxes, each with how hard the pen was pressed there, from 0 to 1.

    `struck` is a line to strike through, and `note` one to write some words on.
    """
    pen, ink = PENS[hand.pen], np.zeros_like(sheet.gray)
    names = [
        name for group, labels in crossed.items() for label in labels if (name := f"{group}.{label}") in sheet.boxes
    ]

    def draw(strokes, center, size, touch):
        for stroke in strokes:
            corners = np.array(stroke) + rng.normal(0, 0.12, (len(stroke), 2))
            # No line of a hand is straight.
            path = np.repeat(corners, 2, axis=0)
            path = (path[1:] + path[:-1]) / 2 + rng.normal(0, 0.05, (len(path) - 1, 2))
            points = np.int32((center + path * size / 2) * 16)
            cv2.polylines(ink, [points], False, 255 * touch, max(1, round(pen.width * MM) - 1), cv2.LINE_AA, shift=4)

    for name, touch in [*((name, rng.uniform(pen.lightest_touch, 1)) for name in names), *dict(faint).items()]:
        center, size = sheet.boxes[name]
        if hand.astray and rng.random() < hand.astray:
            center = center + 0.4 * size * rng.permutation([0, rng.choice([-1, 1])])
        draw(
            SHAPES[hand.shape],
            center + rng.normal(0, hand.aim * MM, 2),
            size * hand.size * rng.uniform(0.8, 1.2),
            touch,
        )
    for name in rng.choice(names, hand.cancelled) if names and hand.shape != "filling" else ():
        group = name.rpartition(".")[0]
        wrong = rng.choice([other for other in sheet.boxes if other.startswith(f"{group}.") and other not in names])
        for strokes in (SHAPES[hand.shape], _scribble(rng) if hand.scribbles else SHAPES["filling"]):
            draw(strokes, *sheet.boxes[wrong], rng.uniform(0.8, 1))
    if struck:
        (left, size), (right, _) = sheet.boxes[f"{struck}.1.1"], sheet.boxes[f"{struck}.2.foul"]
        along = np.linspace(*(rng.uniform(-3, 3, 2) + np.array([0, 2 * (right - left)[0] / size[0]])), 8)
        draw([np.c_[along, rng.normal(0, 0.25, 8)]], left, size, rng.uniform(pen.lightest_touch, 1))
    if note:
        draw(_handwriting(rng.integers(5, 25), rng), *sheet.boxes[f"{note}.1.{rng.integers(1, 9)}"], 0.9)
    for _ in range(hand.dots):
        place = rng.uniform(MARGIN, np.array(ink.shape[::-1]) - MARGIN)
        draw([[(-1, -1), (1, 1)]], place, rng.uniform(-0.9, 0.9, 2) * MM, rng.uniform(pen.lightest_touch, 1))
    for _ in range(hand.smudges):
        center, size = sheet.boxes[rng.choice(list(sheet.boxes))]
        blot = (center + rng.normal(0, MM, 2), size * rng.uniform(0.7, 2, 2), rng.uniform(0, 180))
        ink = np.maximum(ink, cv2.ellipse(np.zeros_like(ink), blot, 255 * rng.uniform(0.05, 0.2), -1))
    if pen.grain:
        ink = cv2.multiply(ink, rng.integers(255 * (1 - 2 * pen.grain), 256, ink.shape, np.uint8), scale=1 / 235)
    toner = cv2.convertScaleAbs(sheet.gray, alpha=0.88, beta=25)
    return cv2.merge(
        [cv2.multiply(toner, 255 - cv2.convertScaleAbs(ink, alpha=1 - c), scale=1 / 255) for c in pen.color]
    )
