"""From the ink in each box to the odds that it is marked, judged against the scorekeeper's own marks around it.

Odds are logarithms.
"""

from collections import defaultdict
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hamlog.messages import message
from hamlog.model.problems import Unreadable
from hamlog.photo.crosses import Line, Marks
from hamlog.photo.geometry import ACROSS, BACK, DOWN, FIRST_COUNT_LINE, FRONT, TURN_LINES
from hamlog.photo.ink import Ink, PerBox

# One for each of the `signs_of_a_mark`, from benchmarks/fit_marks.py.
_WEIGHTS = (-11.4, 23.1, 8.1, -0.3, -6.2, -2.2)
# Against a usual mark's ink, spread and darkness. More or less than this says no more.
_HEAVY, _SMALLEST, _PALEST = 1.3, 0.3, 0.05
# A box is filled in if its ink is even, and if there is much of it.
_FILLED_EVENNESS, _PER_EVENNESS = 0.95, 22.0
_FILLED_INK, _PER_INK = 1.6, 4.0
# A scribble is uneven, but has more ink than any cross of the same hand.
_SCRIBBLED_INK, _PER_SCRIBBLE = 2.0, 23.0
# A line is struck through if what runs through it is nearly as dark as a mark. A crease is paler.
_STRUCK_DARKNESS, _PER_DARKNESS = 0.65, 18.0
# Where three marks in four are as even as this, the whole sheet is marked by filling.
_MARKED_BY_FILLING = 0.6
# Less ink is noise: in any picture, and against what most empty boxes of this one stay below.
_LEAST_INK, _ABOVE_NOISE = 0.018, 3
# Against a usual mark. A stray dot has less, and so has the tip of a cross in the next line.
_SOME_INK = 0.25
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


class Looks(NamedTuple):
    """Each box's ink, as a share of that of a usual mark in the lines around it."""

    amount: PerBox
    spread: PerBox
    darkness: PerBox
    through: PerBox
    # By how much it is less even than a box that is filled in. None if the whole sheet is marked by filling.
    unevenness: PerBox | None


def marks_of(ink: Ink) -> Marks:
    """Empty where nothing is crossed. Raises Unreadable."""
    if ink.is_hidden.sum() > _MOST_HIDDEN:
        raise Unreadable(message("photo.covered"))
    if (looks := looks_of(ink)) is None:
        return {}
    odds = _unless_hidden(ink, _unless_cancelled(looks, signs_of_a_mark(ink, looks) @ _WEIGHTS))
    return {
        line: Line(
            odds=tuple({ink.boxes[index].label: float(odds[index]) for index in half} for half in both),
            struck=_PER_DARKNESS * (median(looks.through[both[0] + both[1]].tolist()) - _STRUCK_DARKNESS),
            has_ink=tuple(bool(looks.amount[half].max() > _SOME_INK) for half in both),
        )
        for line, both in _halves(ink).items()
    }


def looks_of(ink: Ink) -> Looks | None:
    """None where nothing is crossed."""
    halves = _halves(ink)
    if not (samples := _surest_marks(ink.amount, halves)):
        return None
    evenness = float(np.percentile(ink.evenness[np.concatenate(list(samples.values()))], 25))
    unevenness = None
    if evenness <= _MARKED_BY_FILLING:
        unevenness = (evenness + _FILLED_EVENNESS) / 2 - ink.evenness
        # A box that is filled in is cancelled, and tells nothing of a usual mark.
        samples = _surest_marks(ink.amount * (unevenness > 0), halves) or samples
    # On a copy or behind a filter, even an empty box seems to have some ink.
    amount = ink.amount - np.median(ink.amount)
    usual_darkness = _usual(ink.darkness, ink, samples)
    return Looks(
        amount=np.maximum(amount / _usual(amount, ink, samples), 1e-3),
        spread=ink.spread / _usual(ink.spread, ink, samples),
        darkness=ink.darkness / usual_darkness,
        through=ink.through / usual_darkness,
        unevenness=unevenness,
    )


def signs_of_a_mark(ink: Ink, looks: Looks) -> NDArray[Any]:
    """A row for each box. What is no mark is small like a dot, pale like a smudge, or ran over from the next box."""
    amount = np.minimum(looks.amount, _HEAVY)
    spread, darkness = np.clip(looks.spread, _SMALLEST, 1), np.clip(looks.darkness, _PALEST, 1)
    signs = np.sqrt(amount), np.log(spread), np.log(darkness), ink.offset**2, _beside(ink, amount)
    return np.column_stack([np.ones(len(amount)), *signs])


def _halves(ink: Ink) -> _Halves:
    halves: _Halves = defaultdict(lambda: ([], []))
    for index, box in enumerate(ink.boxes):
        halves[box.line][box.half].append(index)
    return halves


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


def _usual(values: PerBox, ink: Ink, samples: _Samples) -> PerBox:
    """For each box, the value of a usual mark in the lines around it."""
    usual = {}
    for line in {box.line for box in ink.boxes}:
        nearest = sorted(samples, key=lambda other: abs(other - line))[:_NEAREST_LINES]
        usual[line] = median(values[index] for other in nearest for index in samples[other])
    return np.maximum([usual[box.line] for box in ink.boxes], 1e-3)


def _unless_cancelled(looks: Looks, odds: PerBox) -> PerBox:
    if looks.unevenness is None:
        return odds
    not_filled = _PER_EVENNESS * looks.unevenness + _PER_INK * np.log(_FILLED_INK / looks.amount)
    not_scribbled = _PER_SCRIBBLE * np.log(_SCRIBBLED_INK / looks.amount)
    return np.asarray(np.min([odds, not_filled, not_scribbled], axis=0))


def _unless_hidden(ink: Ink, odds: PerBox) -> PerBox:
    odds = np.where(_beside(ink, ink.is_hidden) > 0, np.clip(odds, *_BESIDE_HIDDEN), odds)
    return np.where(ink.is_hidden, _HIDDEN, odds)


def _beside(ink: Ink, values: PerBox) -> PerBox:
    """For each box, the sum over those to its left and right, above and below."""
    x, y = (np.array([box.area.center for box in ink.boxes], np.float32) / (ACROSS, DOWN)).T
    # The others add next to nothing.
    some = values > 0.1
    steps = np.abs(x[:, None] - x[some]) + np.abs(y[:, None] - y[some])
    return np.asarray((np.abs(steps - 1) < 0.35) @ values[some].astype(float))
