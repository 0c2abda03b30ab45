"""The search for the changes that make a broken game valid.

An attempt is the game with some guesses made. To extend an attempt is to try each guess at its first problem, and see
how far the engine then gets. A guess has a cost, which is minus the logarithm of its chance. The attempt to extend next
is the one whose guesses cost least and whose problem is nearest to the game's end.

Attempts wait in one queue for each number of slips, and the search takes from all queues in turn. With a single queue,
the many equally likely first guesses would keep it from ever trying a second.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush, nsmallest
from itertools import chain, count
from math import inf, log
from typing import cast

from msgspec import Struct, json
from msgspec.structs import replace

from hamlog.engine.deals import explained, explained_cheaply
from hamlog.engine.rules import advance, set_up
from hamlog.engine.verdict import standing
from hamlog.model.events import Action, Event, Note, Start
from hamlog.model.problems import Code, IllegalEvent, Unreadable
from hamlog.model.state import State
from hamlog.repair.attempts import Attempt, Candidate, Variant
from hamlog.repair.edits import Change
from hamlog.repair.guess import Guess
from hamlog.repair.plausibility import plausibility
from hamlog.repair.result_slips import LAST_RESORTS, Claim, gaps, is_closer
from hamlog.repair.slips import HOUSE_RULES, guesses

# Work is counted, not timed, so that results repeat. One unit is about one step of the engine.
BUDGET = 2_000_000
_BUDGET_OF_AN_ATTEMPT = 700_000
_BUDGET_OF_AN_EVENT = 25_000
_TRY = 4
_CHEAP_CHECK = 25
_CHEAP_CHECK_OF_ALL_SETS = 500
_SOLVER = 6000
_WEIGHING = 80

MOST_SLIPS = 8
_SLIPS_OF_A_SHORT_GAME = 3
# What it costs that there is one more slip at all.
_ANOTHER_SLIP = 1.6
# For each event from the problem to the game's end.
_EVENT_AHEAD = 0.16
# For a guess that leaves the problem as it was.
_NO_PROGRESS = 3.0
# A line with a typing slip is more likely than others to be wrong in what it seems to say.
_SUSPECT = 3.0
# What the next slip will cost at least, but for rare luck.
_NEXT_SLIP = 5.0
# A guess is not tried if it costs this much more than the best repair so far.
_OUT_OF_THE_RUNNING = 4.0
# A queue is favored for each slip that its attempts have dealt with, and less the more of them were extended.
_DEEPER = 4.0
_TRIED = 2.0
# How many attempts of each queue are extended at most, and how many once there is a repair to compare with.
_WIDTH = 300
_WIDTH_FOR_RIVALS = 8


class _Waiting(Struct, frozen=True, order=True, gc=False):
    """An attempt in its queue, not yet built. Its rank is `exact` once the slow check of unknown cards was made."""

    rank: float
    number: int
    parent: Attempt
    guess: Guess | None
    cost: float
    exact: bool = False

    def attempt(self) -> Attempt:
        return self.parent.after(self.guess, self.cost) if self.guess else self.parent


class Search:
    """`can_write` says whether changes to a variant can be made in its file, and leave the trusted lines alone."""

    def __init__(
        self,
        variants: Sequence[Variant],
        can_write: Callable[[int, Sequence[Change]], bool],
        budget: int,
        cancelled: Callable[[], bool],
    ) -> None:
        self.repairs: list[Candidate] = []
        # The attempts that were extended, for a question where none led to a repair.
        self.leads: list[Candidate] = []
        self.stopped_early = False
        self._variants = variants
        self._can_write = can_write
        # Where few lines are in doubt, a long search would only pile up unlikely guesses.
        doubtful = max((one.doubtful_events() for one in variants), default=0)
        self._budget = min(budget, _BUDGET_OF_AN_EVENT * (doubtful + 2))
        self._most_slips = _SLIPS_OF_A_SHORT_GAME + doubtful // 10
        self._cancelled = cancelled
        self._work = 0
        self._best, self._slips_of_best = inf, 0
        self._numbers = count()
        self._queues: dict[int, list[_Waiting]] = defaultdict(list)
        self._extended = Counter[int]()
        self._seen: set[bytes] = set()

    def run(self, most_slips: int = MOST_SLIPS) -> "Search":
        for number, variant in enumerate(self._variants):
            events = variant.game.events
            steps = [Change(i, "replace", events[i]) for i in standing(events) if not isinstance(events[i], Note)]
            self._admit(Attempt(number, steps, (), 0, variant.cost))
        while (slips := self._most_promising(min(most_slips, self._most_slips))) is not None:
            if self._work > self._budget or self._cancelled():
                self.stopped_early = True
                break
            self._take(heappop(self._queues[slips]), slips)
        for waiting in nsmallest(_WIDTH_FOR_RIVALS, self._queues[most_slips]):
            attempt = waiting.attempt()
            self.leads.append(Candidate(attempt.variant, attempt.changes, most_slips, -waiting.rank, None))
        return self

    @property
    def could_go_deeper(self) -> bool:
        """After a run for few slips, whether one for more might find something likelier."""
        return any(self._is_rival(queue[0]) for queue in self._queues.values() if queue)

    def _admit(self, attempt: Attempt) -> None:
        events = [step.event for step in attempt.steps]
        states, code = self._fold_exactly(events)
        if code is None:
            self._found(attempt, states)
        else:
            self._queue(attempt, None, attempt.cost, _ahead(events, len(states), states[-1] if states else None))

    def _queue(self, parent: Attempt, guess: Guess | None, cost: float, ahead: float) -> None:
        waiting = _Waiting(cost + ahead + (guess.oddness if guess else 0), next(self._numbers), parent, guess, cost)
        if self._is_rival(waiting):
            heappush(self._queues[parent.slips + bool(guess)], waiting)

    def _is_rival(self, waiting: _Waiting) -> bool:
        """Whether one more slip might make it about as likely as the best repair so far."""
        return (waiting.cost + waiting.rank) / 2 + _NEXT_SLIP < self._best + 1

    def _most_promising(self, most_slips: int) -> int | None:
        """The queue to take from."""
        promises = [
            (queue[0].rank - _DEEPER * slips + _TRIED * log(1 + self._extended[slips]), slips)
            for slips, queue in self._queues.items()
            if queue and slips < most_slips and self._extended[slips] < self._width(slips)
        ]
        return min(promises)[1] if promises else None

    def _width(self, slips: int) -> int:
        """The longer the best repair is, the likelier that a shorter one was missed."""
        return _WIDTH if self._best == inf else _WIDTH_FOR_RIVALS * max(1, self._slips_of_best - slips - 1) ** 2

    def _take(self, waiting: _Waiting, slips: int) -> None:
        self._work += _TRY
        if not self._is_rival(waiting):
            return
        attempt = waiting.attempt()
        events = [step.event for step in attempt.steps]
        self._work += _CHEAP_CHECK + len(events) // 5
        if (key := json.encode(events)) in self._seen or not self._can_write(attempt.variant, attempt.changes):
            return
        states, code = self._fold_exactly(events)
        rank = attempt.cost + _ahead(events, len(states), states[-1] if states else None)
        rank += waiting.guess.oddness if waiting.guess else 0
        if rank > waiting.rank + 0.01 and not waiting.exact:
            heappush(self._queues[slips], replace(waiting, rank=rank, exact=True))
        elif code:
            self._seen.add(key)
            self._extended[slips] += 1
            self.leads.append(Candidate(attempt.variant, attempt.changes, slips, -rank, None))
            self._extend(attempt, events, states, code)

    def _extend(self, attempt: Attempt, events: list[Event], states: list[State], code: Code) -> None:
        limit = min(self._budget, self._work + _BUDGET_OF_AN_ATTEMPT)
        stop = len(states)
        # Where the engine's step saw nothing wrong, it cannot tell either whether a guess has helped.
        unnoticed = self._fold(states, [events[stop]])[1] is None
        ahead_before = _ahead(events, stop, states[-1] if states else None)
        for guess, cost in self._guesses(attempt, events, states, code):
            if cost > self._best + _OUT_OF_THE_RUNNING:
                continue
            if self._work > limit:
                self.stopped_early = True
                return
            if (tried := self._try(guess, events, states, code, unnoticed=unnoticed)) is None:
                continue
            passed, reached, fault = tried
            if fault is None and self._explained(passed[-1]):
                self._found(attempt.after(guess, cost), passed)
            elif reached > stop and guess.slip not in LAST_RESORTS:
                self._queue(attempt, guess, cost, _ahead(events, reached, passed[-1]))
            elif guess.slip not in LAST_RESORTS and guess.slip not in HOUSE_RULES.values():
                # The problem may have two causes, which only both guesses together remove.
                ahead = _ahead(events, stop, passed[-1])
                stuck = fault == code and ahead >= ahead_before and guess.at + guess.removed <= stop
                self._queue(attempt, guess, cost, ahead + _NO_PROGRESS * stuck)

    def _try(
        self, guess: Guess, events: list[Event], states: list[State], code: Code, *, unnoticed: bool
    ) -> tuple[list[State], int, Code | None] | None:
        """Play on with the guess made. None if it cannot help.

        Otherwise gives the states, how many of `events` they get past, and the code of the next problem, if any.
        """
        stop, resume = len(states), guess.at + guess.removed
        passed, fault = self._fold(states[: guess.at], chain(guess.added, events[resume : stop + 1]))
        reached = resume + len(passed) - guess.at - len(guess.added)
        if not passed:
            return None
        if reached < max(resume, stop):
            if reached != stop or guess.removed != len(guess.added):
                return None
            # A changed event that now fails in another way may be right, and have run into a second slip.
            if fault == code and not is_closer(guess.added[stop - guess.at], events[stop], passed[-1]):
                return None
        if unnoticed and not self._explained(passed[-1]):
            return None
        if fault:
            return passed, reached, fault
        further, fault = self._fold(passed, events[reached:])
        return further, reached + len(further) - len(passed), fault

    def _guesses(
        self, attempt: Attempt, events: list[Event], states: list[State], code: Code
    ) -> Iterator[tuple[Guess, float]]:
        """The guesses that are allowed here, likeliest first, each with the cost of the attempt that it leads to."""
        variant, steps = self._variants[attempt.variant], attempt.steps
        lines = [variant.game.line(step.index) for step in steps]
        claim_changed = any(step.slips and isinstance(step.event, Claim) for step in steps)
        found = chain(guesses(events, lines, states, code), variant.more_guesses(events, lines, len(states)))
        for guess in sorted(found, key=lambda guess: (-guess.weight, -guess.at)):
            event, line = events[guess.at], lines[guess.at]
            # A set-up or a claim may stand on several lines, so for these only `can_write` can tell.
            if guess.removed and isinstance(event, Action) and line in variant.trusted:
                continue
            # What was guessed once is not guessed anew, nor struck out: the other guess is in the queue already.
            touched = attempt.slips and [step for step in steps[guess.at : guess.at + guess.removed] if step.slips]
            if touched and (not guess.added or any(one.kind == "insert" or guess.slip in one.slips for one in touched)):
                continue
            # A claim is changed for a slip of its own, never to make it fit other changes.
            if (guess.slip in LAST_RESORTS and attempt.slips) or (claim_changed and not isinstance(event, Claim)):
                continue
            cost = attempt.cost + _ANOTHER_SLIP - log(guess.weight)
            yield guess, cost - (_SUSPECT if guess.removed and line in variant.suspect else 0)

    def _found(self, attempt: Attempt, states: list[State]) -> None:
        self._work += _WEIGHING
        chance = plausibility([step.event for step in attempt.steps], states, attempt.cards_dropped) - attempt.cost
        found = Candidate(attempt.variant, attempt.changes, attempt.slips, chance, states[-1])
        if attempt.cost < self._best and not found.is_last_resort:
            if not self._can_write(found.variant, found.changes):
                return
            # A result that was changed to fit proves little, so the search goes on for moves that fit it as it is.
            doubtful = found.changes_claim_and_moves
            if (cost := attempt.cost + _NEXT_SLIP * doubtful) < self._best:
                self._best, self._slips_of_best = cost, attempt.slips + 2 * doubtful
        self.repairs.append(found)

    def _fold(self, before: list[State], events: Iterable[Event]) -> tuple[list[State], Code | None]:
        """Play the events on from the states `before`, without checking unknown cards. Also gives what stops them."""
        states, events, code = before.copy(), iter(events), None
        try:
            if not states:
                states.append(set_up(cast("Start", next(events))))
            state = states[-1]
            for event in events:
                states.append(state := advance(state, event))
        except IllegalEvent as fault:
            code = fault.code
        self._work += len(states) - len(before) + _TRY + len(before) // 100
        return states, code

    def _fold_exactly(self, events: list[Event]) -> tuple[list[State], Code | None]:
        states, code = self._fold([], events)
        # A tally shows no cards, but the start before it may.
        of_cards = states[:1] if states and states[-1].reported else states
        if of_cards and not self._explained(of_cards[-1]):
            first = bisect_left(of_cards, True, key=lambda state: not self._explained(state))
            return states[:first], "impossible-cards"
        return states, code

    def _explained(self, state: State) -> bool:
        self._work += _CHEAP_CHECK_OF_ALL_SETS if state.rules.lay_all_sets else _CHEAP_CHECK
        if (answer := explained_cheaply(state)) is not None:
            return answer
        self._work += _SOLVER
        try:
            return explained(state)
        except Unreadable:
            return False


def _ahead(events: Sequence[Event], stop: int, state: State | None) -> float:
    """The cost of not having got past the event at `stop`. A claim that is nearly met counts for less."""
    event = events[stop] if stop < len(events) else None
    off = gaps(event, state) if isinstance(event, Claim) and state and state.finished else []
    # One wrong figure may be a slip of its own, however large.
    return _EVENT_AHEAD * (len(events) - stop) + (
        sum(0.7 + 0.5 * log(gap) for gap in off) if off[1:] else 0.5 * len(off)
    )
