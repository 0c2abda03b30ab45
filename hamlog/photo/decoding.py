"""The rules as an error-correcting code: of all that the marks may be, the likeliest that is a legal game.

The search takes the lines one by one through the engine's step, and always goes on with the cheapest reading so far.
So the first whole game is the likeliest, and those that come soon after it are its rivals.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hamlog.engine.rules import advance, set_up
from hamlog.engine.verdict import validate
from hamlog.model.events import Action, Score, Start
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State
from hamlog.photo.assemble import game_of
from hamlog.photo.candidates import LineCandidate, candidates
from hamlog.photo.crosses import ABOUT_AS_LIKELY, Marks, action_of, count_of
from hamlog.photo.geometry import seat_of
from hamlog.photo.transcript import CrossedRow, Halves, Transcript

# All costs are minus the logarithm of a chance. This one is of a game that stops before its end.
_UNFINISHED = 3.0
# Where a legal reading costs more, a scorekeeper's slip explains the marks as well, or better.
_AS_LIKELY_AS_A_SLIP, _TOO_UNLIKELY = 4.5, 16.0
# Of readings that end in a problem, one that gets a line further may cost so much more.
_WORTH_OF_A_LINE = 0.3
# Work is counted in lines tried, so that results repeat.
_BUDGET, _WHOLE_GAME = 40_000, 100
_MOST_READINGS = 6


class Decoding(NamedTuple):
    likeliest: Transcript
    # Other legal games that are about as likely.
    rivals: Sequence[Transcript] = ()
    # The line that is most at odds with its marks, if the game is legal only at a high price.
    strained: int | None = None


class _Reading(Struct, frozen=True, gc=False):
    """One way to read the sheet's lines so far."""

    start: Start
    state: State
    chosen: tuple[LineCandidate, ...] = ()
    turns: int = 0
    cost: float = 0

    @property
    def overrules(self) -> bool:
        return any(candidate.overrules for candidate in self.chosen)

    @property
    def promise(self) -> float:
        return _WORTH_OF_A_LINE * len(self.chosen) - self.cost


def decode(marks: Marks, blanks: Sequence[Transcript]) -> Decoding:
    """`blanks` have no rows yet. There are several where the sheet leaves the number of players open."""
    search = _LineSearch(marks, blanks)
    legal = search.legal_games()
    best = next((one for one in legal if not one.overrules), None)
    if best is None or best.cost > _TOO_UNLIKELY:
        return Decoding(search.transcript(search.furthest))
    rivals = [search.transcript(one) for one in legal if one is not best and one.cost < best.cost + ABOUT_AS_LIKELY]
    costs = {line: candidate.cost for line, candidate in zip(search.lines, best.chosen, strict=True)}
    is_strained = sum(costs.values()) > _AS_LIKELY_AS_A_SLIP or search.ran_out
    return Decoding(search.transcript(best), rivals, max(costs, key=costs.__getitem__) if is_strained else None)


class _LineSearch:
    def __init__(self, marks: Marks, blanks: Sequence[Transcript]) -> None:
        self.lines = sorted(marks)
        self._marks, self._blank = marks, blanks[0]
        self._candidates = candidates(marks, max(len(blank.start.players) for blank in blanks))
        self._work, self._numbers = 0, count()
        # By cost: a reading, and which candidate of its next line is to be tried.
        self._queue: list[tuple[float, int, _Reading, int]] = []
        roots = [_Reading(blank.start, set_up(blank.start)) for blank in blanks]
        for root in roots:
            self._push(root, 0)
        # It stands where no game is legal, and so leads to the scorekeeper's slip.
        self.furthest = roots[0]

    @property
    def ran_out(self) -> bool:
        return self._work >= _BUDGET

    def legal_games(self) -> list[_Reading]:
        """The legal readings that differ from each other, likeliest first."""
        legal: dict[object, _Reading] = {}
        limit = _TOO_UNLIKELY + ABOUT_AS_LIKELY
        while self._queue and self._queue[0][0] < limit and len(legal) < _MOST_READINGS and not self.ran_out:
            _, _, reading, number = heappop(self._queue)
            if len(reading.chosen) < len(self.lines):
                self._try(reading, number)
            elif (essence := self._essence(reading)) is not None:
                legal.setdefault(essence, reading)
                if not reading.overrules:
                    limit = min(limit, reading.cost + ABOUT_AS_LIKELY)
        return list(legal.values())

    def transcript(self, reading: _Reading) -> Transcript:
        """Beyond where the reading ends, each line is what it most looks like."""
        rest = self.lines[len(reading.chosen) :]
        likeliest = (next(one for one in self._candidates[line] if not one.overrules) for line in rest)
        chosen = zip(self.lines, (one.halves for one in (*reading.chosen, *likeliest)), strict=True)
        rows = {
            line: CrossedRow(halves, seat_of(line), self._marks[line].odds) for line, halves in chosen if any(halves)
        }
        return replace(self._blank, start=reading.start, rows=rows)

    def _push(self, reading: _Reading, number: int) -> None:
        if len(reading.chosen) == len(self.lines):
            if reading.turns and not reading.state.finished:
                reading = replace(reading, cost=reading.cost + _UNFINISHED)
            heappush(self._queue, (reading.cost, next(self._numbers), reading, number))
        elif number < len(ways := self._candidates[self.lines[len(reading.chosen)]]):
            heappush(self._queue, (reading.cost + ways[number].cost, next(self._numbers), reading, number))

    def _try(self, reading: _Reading, number: int) -> None:
        self._work += 1
        line = self.lines[len(reading.chosen)]
        candidate, seat = self._candidates[line][number], seat_of(line)
        halves = candidate.halves
        after = _after_turn(reading, halves) if seat is None else _after_counts(reading, halves, seat)
        # Counts that agree with the moves make one game, however else they may be read.
        is_settled = after is not None and seat is not None and reading.turns and not candidate.overrules
        if not is_settled:
            self._push(reading, number + 1)
        if after is not None:
            after = replace(after, chosen=(*reading.chosen, candidate), cost=reading.cost + candidate.cost)
            if after.promise > self.furthest.promise and not after.overrules:
                self.furthest = after
            self._push(after, 0)

    def _essence(self, reading: _Reading) -> object | None:
        """What tells this game from others; None if it is not legal. Only here are unknown cards checked exactly."""
        self._work += _WHOLE_GAME
        game = game_of(self.transcript(reading))
        if not (verdict := validate(game)).valid:
            return None
        # To name a giver who needs no naming changes nothing, and the movements show who gave.
        actions = [event for event in game.events if isinstance(event, Action)]
        without_givers = tuple(Score(one.player) if isinstance(one, Score) else one for one in actions)
        return without_givers, reading.state.movements, verdict.scores


def _after_turn(reading: _Reading, halves: Halves) -> _Reading | None:
    if not any(halves):
        return reading
    names, state = reading.start.players, reading.state
    if not CrossedRow(halves).makes_sense(len(names)):
        return None
    try:
        for crosses in filter(None, halves):
            state = advance(state, action_of(crosses, names[reading.turns % len(names)], names))
    except IllegalEvent:
        return None
    return replace(reading, state=state, turns=reading.turns + 1)


def _after_counts(reading: _Reading, halves: Halves, seat: int) -> _Reading | None:
    """This only spares the engine the counts that cannot be right. It judges the others with the whole game."""
    players = reading.state.players
    if not any(halves) or (seat < len(players) and not reading.turns):
        return reading
    if seat >= len(players) or not reading.state.finished:
        return None
    pairs = zip(halves, (players[seat].pile, players[seat].hand), strict=True)
    return reading if all(count_of(crosses) in (None, cards) for crosses, cards in pairs) else None
