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
_WEIGHTS = (8.7, 5.8, 7.0, -24.4, -10.2)
# Odds count twice from here, so that an ordinary mark is clear, and stands even where it breaks a rule.
_LIKELY = 3.0
# The bounds of a box's ink, spread, evenness and leaning. More or less than this says no more.
_HEAVY, _SMALLEST, _MOST_EVEN, _FURTHEST = 1.3, 0.3, 0.5, 0.5
# A box is filled in or scribbled over if it has so many times a usual mark's ink, or less ink that is more even.
_CANCELLING_INK, _PER_INK, _PER_EVENNESS = 2.2, 16.0, 24.0
_FILLED_EVENNESS = 0.95
# A line is struck through if what runs through it is nearly as dark as a mark. A crease is paler.
_STRUCK_DARKNESS, _PER_DARKNESS = 0.65, 18.0
# Where three marks in four are as even as this, the whole sheet is marked by filling.
_MARKED_BY_FILLING = 0.6
# Less ink is noise: in any picture, and against what most empty boxes of this one stay below.
_LEAST_INK, _ABOVE_NOISE = 0.018, 3
# In percent of all boxes.
_SURELY_EMPTY = 80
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
    # Against its darkness.
    through: PerBox
    # By how much it is more even; and whether that cancels it, as it does unless the whole sheet is marked so.
    evenness: PerBox
    filling_cancels: bool


def marks_of(ink: Ink) -> Marks:
    """Empty where nothing is crossed. Raises Unreadable."""
    if ink.is_hidden.sum() > _MOST_HIDDEN:
        raise Unreadable(message("photo.covered"))
    if (looks := looks_of(ink)) is None:
        return {}
    odds = _unless_cancelled(looks, signs_of_a_mark(ink, looks) @ _WEIGHTS)
    odds = _unless_hidden(ink, odds + np.maximum(odds - _LIKELY, 0))
    return {
        line: Line(
            odds=tuple({ink.boxes[index].label: float(odds[index]) for index in half} for half in both),
            struck=_PER_DARKNESS * (median(looks.through[both[0] + both[1]].tolist()) - _STRUCK_DARKNESS),
            fullest=tuple(_fullest(ink, looks, half) for half in both),
        )
        for line, both in _halves(ink).items()
    }


def looks_of(ink: Ink) -> Looks | None:
    """None where nothing is crossed."""
    halves = _halves(ink)
    if not (samples := _surest_marks(ink.amount, halves)):
        return None
    evenness = float(np.percentile(ink.evenness[np.concatenate(list(samples.values()))], 25))
    if filling_cancels := evenness <= _MARKED_BY_FILLING:
        # A box that is filled in then tells nothing of a usual mark.
        samples = _surest_marks(ink.amount * (ink.evenness < (evenness + _FILLED_EVENNESS) / 2), halves) or samples
    # On a copy or behind a filter, even an empty box seems to have some ink.
    amount = ink.amount - np.percentile(ink.amount, _SURELY_EMPTY)
    return Looks(
        amount=np.maximum(amount / _usual(amount, ink, samples), 1e-3),
        spread=ink.spread / _usual(ink.spread, ink, samples),
        through=ink.through / _usual(ink.darkness, ink, samples),
        evenness=ink.evenness - _usual(ink.evenness, ink, samples),
        filling_cancels=filling_cancels,
    )


def signs_of_a_mark(ink: Ink, looks: Looks) -> NDArray[Any]:
    """A row for each box. What is no mark is small like a dot, even like a smudge, or ran over from the next box."""
    amount = np.minimum(looks.amount, _HEAVY)
    spread, evenness = np.clip(looks.spread, _SMALLEST, 1), np.clip(looks.evenness, 0, _MOST_EVEN)
    signs = np.log(amount), np.log(spread), evenness, _leaning(ink, amount)
    return np.column_stack([np.ones(len(amount)), *signs])


def _halves(ink: Ink) -> _Halves:
    halves: _Halves = defaultdict(lambda: ([], []))
    for index, box in enumerate(ink.boxes):
        halves[box.line][box.half].append(index)
    return halves


def _fullest(ink: Ink, looks: Looks, half: list[int]) -> str | None:
    index = half[looks.amount[half].argmax()]
    return ink.boxes[index].label if looks.amount[index] > _SOME_INK else None


def _surest_marks(amount: PerBox, halves: _Halves) -> _Samples:
    """The fullest box of either half of a line; but only where both have ink, as stray dots seldom come in pairs."""
    is_inked = amount > max(_LEAST_INK, _ABOVE_NOISE * float(np.percentile(amount, _SURELY_EMPTY)))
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
    if not looks.filling_cancels:
        return odds
    cancelled = _PER_INK * np.log(looks.amount / _CANCELLING_INK) + _PER_EVENNESS * looks.evenness
    return np.asarray(np.minimum(odds, -cancelled))


def _unless_hidden(ink: Ink, odds: PerBox) -> PerBox:
    is_beside = _neighbors(ink, ink.is_hidden)[0].any(axis=1)
    odds = np.where(is_beside, np.clip(odds, *_BESIDE_HIDDEN), odds)
    return np.where(ink.is_hidden, _HIDDEN, odds)


def _leaning(ink: Ink, amount: PerBox) -> PerBox:
    """How far each box's ink lies towards its neighbors, each weighed by its own ink."""
    # The others add next to nothing.
    is_inked = amount > 0.1
    is_neighbor, across, down = _neighbors(ink, is_inked)
    towards = across * ink.offset[:, :1] + down * ink.offset[:, 1:]
    return np.asarray((is_neighbor * np.clip(towards, 0, _FURTHEST)) @ amount[is_inked])


def _neighbors(ink: Ink, is_chosen: PerBox) -> tuple[NDArray[Any], ...]:
    """For each box and each chosen one: whether they are side by side or one above the other, and the steps to it."""
    x, y = np.divide([box.area.center for box in ink.boxes], (ACROSS, DOWN)).astype(np.float32).T
    across, down = x[is_chosen] - x[:, None], y[is_chosen] - y[:, None]
    return np.abs(np.abs(across) + np.abs(down) - 1) < 0.35, across, down
