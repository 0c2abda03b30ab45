"""The ways to read each line by itself, before the rules have a say. A cost is minus the logarithm of a chance."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from hamlog.photo.crosses import ABOUT_AS_LIKELY, CLEAR, Crosses, Marks, Odds, as_they_look
from hamlog.photo.geometry import ONES, seat_of
from hamlog.photo.transcript import EMPTY, Halves, Row

# The costs of what scorekeepers seldom do.
_SKIPPED_LINE, _MISSING_COUNT = 4.0, 7.0
# And of a count without ones, and a score pile without tens.
_NO_ONES, _SMALL_PILE = 3.0, 2.5


class Candidate(NamedTuple):
    cost: float
    halves: Halves
    # It takes a clear box for what it is not. Such a reading never stands, but may cast doubt on another.
    overrules: bool


def candidates(marks: Marks, seats: int) -> dict[int, list[Candidate]]:
    """The ways to read each line, likeliest first. Their costs are measured against the likeliest."""
    turns = [line for line in marks if seat_of(line) is None]
    last_turn = max((line for line in turns if all(map(as_they_look, marks[line]))), default=0)
    has_counts = any(max(odds.values()) > CLEAR for line in marks if line not in turns for odds in marks[line])

    def oddness(line: int, halves: Halves) -> float:
        if line not in turns:
            return _oddness_of_counts(*halves) if has_counts else 0
        skips = line > last_turn + 1 if any(halves) else line < last_turn
        return _SKIPPED_LINE * skips

    found = {}
    for line in sorted(marks):
        ways = sorted(one._replace(cost=one.cost + oddness(line, one.halves)) for one in _of_line(marks, line, seats))
        found[line] = [one._replace(cost=one.cost - ways[0].cost) for one in ways]
    return found


def _oddness_of_counts(pile: Crosses, hand: Crosses) -> float:
    lacks = sum(_MISSING_COUNT if not count else _NO_ONES if count[-1] not in ONES else 0 for count in (pile, hand))
    return lacks + (_SMALL_PILE if pile and pile[0] in ONES else 0)


def _of_line(marks: Marks, line: int, seats: int) -> Iterator[Candidate]:
    for first, second in product(*map(_of_half, marks[line], Row(EMPTY, seat_of(line)).forms(seats))):
        yield Candidate(first.cost + second.cost, first.halves + second.halves, first.overrules or second.overrules)


def _of_half(odds: Odds, forms: Sequence[Crosses]) -> list[Candidate]:
    seen, found = as_they_look(odds), []
    uncertain = {label for label, marked in odds.items() if abs(marked) < CLEAR + ABOUT_AS_LIKELY}
    for crosses in forms:
        if (changed := {*seen} ^ {*crosses}) <= uncertain:
            costs = [abs(odds[label]) for label in changed]
            found.append(Candidate(sum(sorted(costs)), (crosses,), max(costs, default=0) >= CLEAR))
    # Clear marks that mean nothing stand too, and are the line's problem.
    return [Candidate(0, (seen,), overrules=False)] if all(one.overrules for one in found) else found
