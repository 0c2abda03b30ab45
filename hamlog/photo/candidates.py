"""The ways to read each line by itself, before the rules have a say. A cost is minus the logarithm of a chance."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from hamlog.photo.crosses import ABOUT_AS_LIKELY, CLEAR, Crosses, Line, Marks, Odds, as_they_look
from hamlog.photo.geometry import ONES, TURN_LINES, seat_of
from hamlog.photo.transcript import EMPTY, CrossedRow, Halves

# The costs of what scorekeepers seldom do.
_SKIPPED_LINE, _NOTE, _MISSING_COUNT = 4.0, 4.0, 7.0
# And of a count without ones, and a score pile without tens.
_NO_ONES, _SMALL_PILE = 3.0, 2.5
_BEYOND_DOUBT = CLEAR + ABOUT_AS_LIKELY
_FIRST_LINES = [lines[0] for lines in TURN_LINES.values()]


class LineCandidate(NamedTuple):
    cost: float
    halves: Halves
    # It takes a clear box for what it is not. Such a reading never stands, but may cast doubt on another.
    overrules: bool


def candidates(marks: Marks, seats: int) -> dict[int, list[LineCandidate]]:
    """The ways to read each line, likeliest first. Their costs are measured against the likeliest."""
    turns = [line for line in sorted(marks) if seat_of(line) is None]
    end = _end_of_turns(marks, turns, seats)
    last_turn = max((line for line in turns if line <= end and all(marks[line].looks)), default=0)
    has_counts = any(max(odds.values()) > CLEAR for line in marks if line not in turns for odds in marks[line].odds)

    def oddness(line: int, halves: Halves) -> float:
        if marks[line].is_struck:
            return 0
        if line not in turns:
            return _oddness_of_counts(*halves) if has_counts else 0
        skips = line > last_turn + 1 if any(halves) else line < last_turn
        return _SKIPPED_LINE * skips

    found = {}
    for line in sorted(marks):
        ways = [one._replace(cost=one.cost + oddness(line, one.halves)) for one in _of_line(marks[line], line, seats)]
        if line in turns and line > end and any(marks[line].looks):
            ways.append(LineCandidate(_NOTE, EMPTY, overrules=False))
        ways.sort()
        found[line] = [one._replace(cost=one.cost - ways[0].cost) for one in ways]
    return found


def _end_of_turns(marks: Marks, turns: Sequence[int], seats: int) -> int:
    """Below this line, ink may be a note: it stands apart from the game, and hardly any of its lines is a turn."""
    end = 0
    for is_inked, run in groupby(turns, lambda line: any(marks[line].looks)):
        lines = list(run)
        whole_turns = sum(all(marks[line].looks) and CrossedRow(marks[line].looks).makes_sense(seats) for line in lines)
        if is_inked and (whole_turns > 1 or lines[0] in _FIRST_LINES):
            end = lines[-1]
    return end


def _oddness_of_counts(pile: Crosses, hand: Crosses) -> float:
    lacks = sum(_MISSING_COUNT if not count else _NO_ONES if count[-1] not in ONES else 0 for count in (pile, hand))
    return lacks + (_SMALL_PILE if pile and pile[0] in ONES else 0)


def _of_line(seen: Line, line: int, seats: int) -> Iterator[LineCandidate]:
    if seen.struck > -_BEYOND_DOUBT:
        yield LineCandidate(max(-seen.struck, 0), EMPTY, overrules=seen.struck <= -CLEAR)
    for first, second in product(*map(_of_half, seen.odds, CrossedRow(EMPTY, seat_of(line)).forms(seats))):
        overrules = first.overrules or second.overrules or seen.struck >= CLEAR
        yield LineCandidate(first.cost + second.cost + max(seen.struck, 0), first.halves + second.halves, overrules)


def _of_half(odds: Odds, forms: Sequence[Crosses]) -> list[LineCandidate]:
    seen, found = as_they_look(odds), []
    uncertain = {label for label, marked in odds.items() if abs(marked) < _BEYOND_DOUBT}
    for crosses in forms:
        if (changed := {*seen} ^ {*crosses}) <= uncertain:
            costs = [abs(odds[label]) for label in changed]
            found.append(LineCandidate(sum(sorted(costs)), (crosses,), max(costs, default=0) >= CLEAR))
    # Clear marks that mean nothing stand too, and are the line's problem.
    return [LineCandidate(0, (seen,), overrules=False)] if all(one.overrules for one in found) else found
