"""Finding the slip in a broken game: try each guess through the engine, and keep those that mend it whole."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from hamlog.engine.deals import explained, explained_cheaply
from hamlog.engine.rules import advance, set_up
from hamlog.engine.verdict import standing, trace
from hamlog.model.events import Event, Result, Start, Tally
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State
from hamlog.model.words import listed
from hamlog.repair.editing import edit_for
from hamlog.repair.edits import Change, Edit
from hamlog.repair.slips import Guess, guesses, plausibility

MOST_FIXES = 5
# Work is counted, not timed, so that results repeat. One unit is about one step of the engine.
BUDGET = 700_000
# For turning what was found into edits.
_RESERVE = 150_000
_TRY = 4
_CHEAP_CHECK = 20
_CHEAP_CHECK_OF_ALL_SETS = 500
_SOLVER = 6000
_REREADING = 30
_WEIGHING = 80
_ABOUT_EQUAL = 0.6


class Fix(Struct, frozen=True):
    """An edit that makes the whole game valid."""

    edit: Edit
    change: Change
    slip: str
    # What it does to the scores and the winner as they were written down, if anything.
    effect: str | None
    # It is one of several that are the likeliest.
    tied: bool = False

    @property
    def why(self) -> str:
        return f"{self.slip}; {self.effect}" if self.effect else self.slip


class Repair(Struct, frozen=True):
    """`furthest` is for when no fix is enough: the edit that gets furthest, and the line that it gets to."""

    fixes: tuple[Fix, ...] = ()
    furthest: tuple[Edit, int] | None = None
    stopped_early: bool = False
    # The other lines where one edit would do as well.
    other_lines: tuple[int, ...] = ()


def find_fixes(game: Game, budget: int = BUDGET) -> Repair | None:
    """None where there is nothing to search for: the game is valid, or could not be read."""
    steps, verdict = trace(game)
    if verdict.problem is None or verdict.problem.of_reading or game.problem:
        return None
    order = standing(game.events)
    events, lines = [game.events[index] for index in order], [game.line(index) for index in order]
    states = [step.state for step in steps]
    merged: dict[tuple[int, int, str], Guess] = {}
    for guess in guesses(events, lines, states, verdict.problem.code):
        key = (guess.at, guess.removed, repr(guess.added))
        if key not in merged or guess.weight > merged[key].weight:
            merged[key] = guess
    return _Search(game, order, events, states, budget).run(
        sorted(merged.values(), key=lambda guess: (-guess.weight, -guess.at))
    )


def mended(game: Game, change: Change) -> Game:
    """The game as it would be after the change. An inserted event shares the line that it goes before."""
    entries = []
    for index, event in enumerate(game.events):
        if index == change.before:
            entries += [(added, game.line(index)) for added in change.added]
        if index not in change.removed:
            entries.append((event, game.line(index)))
    return replace(game, events=[event for event, _ in entries], lines=[line for _, line in entries], layout=None)


class _Mending(Struct, frozen=True):
    """A guess that makes the game valid, with the state that it ends in."""

    guess: Guess
    end: State
    weight: float


class _Search:
    def __init__(self, game: Game, order: Sequence[int], events: list[Event], states: list[State], budget: int) -> None:
        self.game = game
        self.order = order
        self.events = events
        self.states = states
        self.budget = budget
        self.work = 0

    def run(self, likeliest_first: list[Guess]) -> Repair:
        mending: list[_Mending] = []
        partial: list[tuple[Guess, int]] = []
        for guess in likeliest_first:
            if self.work > self.budget:
                break
            states = self._fold(guess)
            # In steps of the game as it was written.
            reached = len(states) - len(guess.added) + guess.removed
            if len(states) < guess.at + len(guess.added):
                continue
            if reached == len(self.events) and self._explained(states[-1]):
                self.work += _WEIGHING
                replaced = self.events[guess.at : guess.at + guess.removed]
                mending.append(_Mending(guess, states[-1], guess.weight * plausibility(guess, replaced, states[-1])))
            elif reached > len(self.states):
                partial.append((guess, reached))
        stopped = self.work > self.budget
        self.budget += _RESERVE
        fixes = self._best(mending)
        lines = {self.game.line(self.order[one.guess.at]) for one in mending if len(fixes) == MOST_FIXES}
        other_lines = tuple(sorted(lines - {fix.edit.line for fix in fixes}))
        return Repair(fixes, None if fixes else self._furthest(partial), stopped, other_lines)

    def _fold(self, guess: Guess) -> list[State]:
        """The changed game's states, as far as the counts and the certain cards allow."""
        states = self.states[: guess.at]
        with suppress(IllegalEvent):
            for event in chain(guess.added, islice(self.events, guess.at + guess.removed, None)):
                states.append(advance(states[-1], event) if states else set_up(cast("Start", event)))
        self.work += len(states) - guess.at + _TRY + guess.at // 100
        return states

    def _explained(self, state: State) -> bool:
        self.work += _CHEAP_CHECK_OF_ALL_SETS if state.rules.lay_all_sets else _CHEAP_CHECK
        answer = explained_cheaply(state)
        if answer is None:
            self.work += _SOLVER
            return explained(state)
        return answer

    def _change(self, guess: Guess) -> Change:
        return Change(self.order[guess.at], tuple(self.order[guess.at : guess.at + guess.removed]), guess.added)

    def _best(self, mending: list[_Mending]) -> tuple[Fix, ...]:
        all_alike = len({one.end.scores for one in mending}) == 1
        fixes: dict[Edit, tuple[Fix, float]] = {}
        for one in _ranked(mending):
            if len(fixes) == MOST_FIXES or self.work > self.budget:
                break
            self.work += _REREADING * len(self.events) * bool(self.game.layout)
            if (edit := edit_for(self.game, change := self._change(one.guess))) and edit not in fixes:
                effect = _effect(self.events, one.end, all_alike=all_alike)
                fixes[edit] = Fix(edit, change, one.guess.slip, effect), one.weight
        best = max((weight for _, weight in fixes.values()), default=0)
        close = [fix for fix, weight in fixes.values() if weight >= _ABOUT_EQUAL * best]
        return tuple(replace(fix, tied=len(close) > 1 and fix in close) for fix, _ in fixes.values())

    def _furthest(self, partial: list[tuple[Guess, int]]) -> tuple[Edit, int] | None:
        """`partial` has how far each guess gets at most; the unknown cards may stop it sooner."""
        best, record = None, len(self.states)
        for guess, bound in sorted(partial, key=lambda pair: -pair[1]):
            if bound <= record or self.work > self.budget:
                break
            beyond = self._fold(guess)[record - bound :]
            if self._explained(beyond[0]):
                reached = record + bisect_left(beyond, True, key=lambda state: not self._explained(state))
                if reached < len(self.events) and (edit := edit_for(self.game, self._change(guess), checked=False)):
                    best, record = (edit, self.game.line(self.order[reached])), reached
        return best


def _ranked(mending: list[_Mending]) -> list[_Mending]:
    """The best fix of each suspect place first, and only then the second best of any."""
    places: dict[tuple[int, bool], list[_Mending]] = defaultdict(list)
    for one in sorted(mending, key=lambda one: -one.weight):
        places[one.guess.at, not one.guess.removed].append(one)
    suspects = sorted(places.values(), key=lambda found: (-sum(one.weight for one in found), -found[0].guess.at))
    others = sorted((one for found in suspects for one in found[1:]), key=lambda one: -one.weight)
    return [found[0] for found in suspects] + others


def _effect(events: list[Event], end: State, *, all_alike: bool) -> str | None:
    """How the mended game's outcome differs from the written one; with none written, what it is."""
    claim = next((event for event in reversed(events) if isinstance(event, Tally | Result)), None)
    if claim is None:
        outcome = listed(f"{line.name} {line.score}" for line in end.scores)
        return None if all_alike and not end.finished else f"the scores are then {outcome}"
    scores = claim.scores if isinstance(claim, Result) else {name: count.score for name, count in claim.counts.items()}
    changes = [
        f"{line.name}'s score from {scores[line.name]} to {line.score}"
        for line in end.scores
        if scores.get(line.name, line.score) != line.score
    ]
    best = max(scores.values(), default=0)
    winners = set(getattr(claim, "winners", None) or (name for name, score in scores.items() if score == best))
    if end.finished and winners != set(end.winners) and winners <= set(end.names):
        changes.append(f"the winner to {listed(end.winners)}")
    return f"changes {listed(changes)}" if changes else None
