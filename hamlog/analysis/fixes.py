"""Finding the slip in a broken game: try each guess through the engine, and keep those that mend it whole."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from hamlog.analysis.slips import Guess, guesses, plausibility
from hamlog.engine.deals import explained, explained_cheaply
from hamlog.engine.rules import advance, set_up
from hamlog.engine.verdict import standing, trace
from hamlog.formats.editing import edit_for
from hamlog.formats.sheets.writer import write_action
from hamlog.model.edits import Change, Edit
from hamlog.model.events import Action, Event, Result, Start, Tally
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State
from hamlog.model.words import listed

MOST_FIXES = 5
# Work is counted, not timed, so that results repeat. One unit is about one step of the engine.
BUDGET = 700_000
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


class _Search:
    def __init__(self, game: Game, order: Sequence[int], events: list[Event], states: list[State], budget: int) -> None:
        self.game = game
        self.order = order
        self.events = events
        self.states = states
        self.budget = budget
        self.work = 0

    def run(self, likeliest_first: list[Guess]) -> Repair:
        mending: list[tuple[Guess, State]] = []
        partial: list[tuple[Guess, int]] = []
        stopped = False
        for guess in likeliest_first:
            if stopped := self.work > self.budget:
                break
            states = self._fold(guess)
            reached = guess.at + len(states) - len(guess.added) + guess.removed
            if (
                reached == len(self.events)
                and len(states) >= len(guess.added)
                and self._explained(self._last(guess, states))
            ):
                end, replaced = self._last(guess, states), self.events[guess.at : guess.at + guess.removed]
                self.work += _WEIGHING
                mending.append((replace(guess, weight=guess.weight * plausibility(guess, replaced, end)), end))
            elif reached > len(self.states) and len(states) >= len(guess.added):
                partial.append((guess, reached))
        fixes = self._best(mending)
        furthest = None if fixes else self._furthest(partial)
        lines = {self.game.line(self.order[guess.at]) for guess, _ in mending if len(fixes) == MOST_FIXES}
        return Repair(fixes, furthest, stopped, tuple(sorted(lines - {fix.edit.line for fix in fixes})))

    def _last(self, guess: Guess, states: list[State]) -> State:
        return states[-1] if states else self.states[guess.at - 1]

    def _fold(self, guess: Guess) -> list[State]:
        """The states from the guess on, as far as the counts and the certain cards allow."""
        rest = [*guess.added, *self.events[guess.at + guess.removed :]]
        states = []
        try:
            if guess.at:
                state = self.states[guess.at - 1]
            else:
                states.append(state := set_up(cast("Start", rest.pop(0))))
            for event in rest:
                states.append(state := advance(state, event))
        except IllegalEvent:
            pass
        self.work += len(states) + _TRY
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

    def _edit(self, guess: Guess) -> Edit | None:
        self.work += _REREADING * len(self.events) * bool(self.game.layout)
        return edit_for(self.game, self._change(guess))

    def _best(self, mending: list[tuple[Guess, State]]) -> tuple[Fix, ...]:
        """The best fix of each suspect place first, and only then the second best of any."""
        places: dict[tuple[int, bool], list[tuple[Guess, State]]] = defaultdict(list)
        for guess, end in sorted(mending, key=lambda pair: -pair[0].weight):
            places[guess.at, not guess.removed].append((guess, end))
        ranked = sorted(
            (
                (rank > 0, -(guess.weight if rank else sum(other.weight for other, _ in found)), -guess.at, guess, end)
                for found in places.values()
                for rank, (guess, end) in enumerate(found)
            ),
            key=lambda entry: entry[:3],
        )
        fixes: dict[Edit, tuple[Fix, float]] = {}
        all_alike = len({end.scores for _, end in mending}) == 1
        for *_, guess, end in ranked:
            if len(fixes) == MOST_FIXES or self.work > 1.2 * self.budget:
                break
            if edit := self._edit(guess):
                fixes.setdefault(
                    edit,
                    (Fix(edit, self._change(guess), guess.slip, self._effect(end, all_alike=all_alike)), guess.weight),
                )
        best = max((weight for _, weight in fixes.values()), default=0)
        close = [fix for fix, weight in fixes.values() if weight >= _ABOUT_EQUAL * best]
        return tuple(replace(fix, tied=len(close) > 1 and fix in close) for fix, _ in fixes.values())

    def _effect(self, end: State, *, all_alike: bool) -> str | None:
        written = next((event for event in reversed(self.events) if isinstance(event, Result)), None)
        scores = written.scores if written else self._scores_as_written()
        if scores is None and all_alike and not end.finished:
            return None
        if scores is None:
            return f"the scores are then {listed(f'{line.name} {line.score}' for line in end.scores)}"
        changes = [
            f"{p.name}'s score from {scores[p.name]} to {p.score}"
            for p in end.scores
            if scores.get(p.name, p.score) != p.score
        ]
        best = max(scores.values(), default=0)
        winners = (written and written.winners) or [name for name, score in scores.items() if score == best]
        if end.finished and set(winners) != set(end.winners) and set(winners) <= set(end.names):
            changes.append(f"the winner to {listed(end.winners)}")
        return f"changes {listed(changes)}" if changes else None

    def _scores_as_written(self) -> dict[str, int] | None:
        tally = next((event for event in reversed(self.events) if isinstance(event, Tally)), None)
        return {name: count.score for name, count in tally.counts.items()} if tally else None

    def _furthest(self, partial: list[tuple[Guess, int]]) -> tuple[Edit, int] | None:
        """`partial` has how far each guess gets at most; the unknown cards may stop it sooner."""
        best, record = None, len(self.states)
        for guess, bound in sorted(partial, key=lambda pair: -pair[1]):
            if bound <= record or self.work > 1.2 * self.budget:
                break
            states = self._fold(guess)
            shift = len(states) - bound

            def fails(step: int, states: list[State] = states, shift: int = shift) -> bool:
                return step + shift >= 0 and not self._explained(states[step + shift])

            if not fails(record):
                reached = record + bisect_left(range(record, bound), True, key=fails)
                if reached < len(self.events) and (edit := edit_for(self.game, self._change(guess), checked=False)):
                    best, record = (edit, self.game.line(self.order[reached])), reached
        return best


def describe(edit: Edit) -> str:
    """An edit as one line of a report."""
    if edit.kind == "delete":
        return f"delete line {edit.line}"
    return f"{'insert before ' if edit.kind == 'insert' else ''}line {edit.line}: {edit.text}"


def summary(game: Game, fix: Fix) -> str:
    """For where there is little room, and a log's JSON would not fit."""
    actions = [event for event in fix.change.added if isinstance(event, Action)]
    if game.layout or not actions:
        return describe(fix.edit)
    return describe(replace(fix.edit, text=f"{actions[0].player}: {write_action(actions[0])}"))


def remarks(repair: Repair) -> list[str]:
    """What the reader of the fixes should know about them."""
    said = []
    if tied := [number for number, fix in enumerate(repair.fixes, 1) if fix.tied]:
        said.append(f"Fixes {listed(tied)} fit about equally well: the record cannot tell which is right.")
    if repair.other_lines:
        said.append(f"An edit of line {listed(repair.other_lines[:20], 'or')} would also do.")
    if not repair.fixes:
        said.append("No single edit that was tried makes the game valid.")
    if repair.furthest:
        edit, line = repair.furthest
        said.append(f"The edit that gets furthest, as far as line {line}, is {describe(edit)}")
    if repair.stopped_early:
        said.append("The search stopped early, at its limit of work, so the least likely edits were not tried.")
    return said
