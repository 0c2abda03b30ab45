"""From the ink in each box to the odds that it is marked, judged against the scorekeeper's own marks around it.

Odds are logarithms. The weights come from a logistic regression on simulated pictures.
"""

from collections import defaultdict
from statistics import median

import numpy as np

from hamlog.messages import message
from hamlog.model.problems import Unreadable
from hamlog.photo.crosses import Marks
from hamlog.photo.geometry import ACROSS, BACK, DOWN, FIRST_COUNT_LINE, FRONT, TURN_LINES
from hamlog.photo.ink import Ink, PerBox

# The odds of a box without ink, and what a usual mark's ink adds. More ink than `_HEAVY` times that says no more.
_NO_INK, _USUAL_INK, _HEAVY = -10.4, 23.3, 1.3
# Against a mark: it is small like a dot, pale like a smudge, or may have run over from the next box.
_SMALL, _PALE, _MARKED_NEIGHBOR = 9.6, 3.5, 2.1
# Against a usual mark's spread and darkness. Less says no more.
_SMALLEST, _PALEST = 0.3, 0.05
# A box is filled in if its ink is even, and if there is much of it.
_FILLED_EVENNESS, _PER_EVENNESS = 0.95, 22.0
_FILLED_INK, _PER_INK = 1.6, 4.0
# Where three marks in four are as even as this, the whole sheet is marked by filling.
_MARKED_BY_FILLING = 0.6
# Less ink is noise: in any picture, and against what most empty boxes of this one stay below.
_LEAST_INK, _ABOVE_NOISE = 0.025, 4
# The pen may change during a game, so only so many lines tell what is usual.
_NEAREST_LINES = 9
# Nothing is known of a hidden box but that most boxes are empty. Next to one, a thumb's edge may be ink or hide it.
_HIDDEN, _BESIDE_HIDDEN = -0.5, (-3.0, 1.0)
_MOST_HIDDEN = 80
# The crosses of a game begin in one of these lines. A little ink that is only elsewhere is stray.
_OPENING_LINES = {*TURN_LINES[FRONT][:3], *TURN_LINES[BACK][:3], FIRST_COUNT_LINE, FIRST_COUNT_LINE + 1}

# For each line, the places in `Ink.boxes` of either half's boxes.
_Halves = dict[int, tuple[list[int], list[int]]]
# For some lines, the places of boxes that are surely marked.
_Samples = dict[int, list[int]]


def marks_of(ink: Ink) -> Marks:
    """Empty where nothing is crossed. Raises Unreadable."""
    if ink.is_hidden.sum() > _MOST_HIDDEN:
        raise Unreadable(message("photo.covered"))
    halves: _Halves = defaultdict(lambda: ([], []))
    for index, box in enumerate(ink.boxes):
        halves[box.line][box.half].append(index)
    if not (samples := _surest_marks(ink.amount, halves)):
        return {}
    odds = _unless_hidden(ink, _odds(ink, halves, samples))
    return {
        line: tuple({ink.boxes[index].label: float(odds[index]) for index in half} for half in both)
        for line, both in halves.items()
    }


def _surest_marks(amount: PerBox, halves: _Halves) -> _Samples:
    """The fullest box of either half of a line; but only where both have ink, as stray dots seldom come in pairs."""
    is_inked = amount > max(_LEAST_INK, _ABOVE_NOISE * float(np.percentile(amount, 75)))
    fullest = {line: [half[amount[half].argmax()] for half in both] for line, both in halves.items()}
    samples = {line: pair for line, pair in fullest.items() if is_inked[pair].all()}
    if samples.keys() & _OPENING_LINES or len(samples) >= _NEAREST_LINES:
        return samples
    # A game may end with the first action on the back.
    first = TURN_LINES[BACK][0]
    return {first: fullest[first][:1]} if first in fullest and is_inked[fullest[first][0]] else {}


def _odds(ink: Ink, halves: _Halves, samples: _Samples) -> PerBox:
    evenness = float(np.percentile(ink.evenness[np.concatenate(list(samples.values()))], 25))
    if evenness > _MARKED_BY_FILLING:
        return _odds_of_ink(ink, samples)
    # A box that is filled in is cancelled, and tells nothing of a usual mark.
    less_even = (evenness + _FILLED_EVENNESS) / 2 - ink.evenness
    samples = _surest_marks(ink.amount * (less_even > 0), halves) or samples
    less_ink = np.log(_FILLED_INK / _against_usual(ink.amount, ink, samples))
    return np.asarray(np.minimum(_odds_of_ink(ink, samples), _PER_EVENNESS * less_even + _PER_INK * less_ink))


def _odds_of_ink(ink: Ink, samples: _Samples) -> PerBox:
    amount = np.minimum(_against_usual(ink.amount, ink, samples), _HEAVY)
    spread = np.clip(_against_usual(ink.spread, ink, samples), _SMALLEST, 1)
    darkness = np.clip(_against_usual(ink.darkness, ink, samples), _PALEST, 1)
    odds = _NO_INK + _USUAL_INK * np.sqrt(amount) + _SMALL * np.log(spread) + _PALE * np.log(darkness)
    return np.asarray(odds - _MARKED_NEIGHBOR * _beside(ink, amount))


def _unless_hidden(ink: Ink, odds: PerBox) -> PerBox:
    odds = np.where(_beside(ink, ink.is_hidden) > 0, np.clip(odds, *_BESIDE_HIDDEN), odds)
    return np.where(ink.is_hidden, _HIDDEN, odds)


def _against_usual(values: PerBox, ink: Ink, samples: _Samples) -> PerBox:
    """Each box's value, as a share of that of a usual mark in the lines around it."""
    usual = {}
    for line in {box.line for box in ink.boxes}:
        nearest = sorted(samples, key=lambda other: abs(other - line))[:_NEAREST_LINES]
        usual[line] = median(values[index] for other in nearest for index in samples[other])
    return np.asarray(np.maximum(values / [usual[box.line] for box in ink.boxes], 1e-3))


def _beside(ink: Ink, values: PerBox) -> PerBox:
    """For each box, the sum over those to its left and right, above and below."""
    x, y = (np.array([box.area.center for box in ink.boxes], np.float32) / (ACROSS, DOWN)).T
    # The others add next to nothing.
    some = values > 0.1
    steps = np.abs(x[:, None] - x[some]) + np.abs(y[:, None] - y[some])
    return np.asarray((np.abs(steps - 1) < 0.35) @ values[some].astype(float))
