"""Why one action is worse than another: what happens far more often, or far less, in the playouts that follow it.

Each playout is watched, and the facts of its next few turns are counted. A reason is the fact whose counts differ by
the most points between the two lines of play. It quotes both counts, so it says nothing that was not measured.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hamlog.bots.search import Trial
from hamlog.bots.table import Playout
from hamlog.messages import Message, message
from hamlog.messages.phrases import color
from hamlog.model.cards import ACTIONS_PER_TURN, VALUE, Color
from hamlog.model.events import Action, Block, Hamster, Score

Kind = Literal["exposed", "lets-lay", "misses-set", "gifts", "laid", "taken", "stranded", "left-in-hand"]

# With a color, these happen in a playout or do not. Without one they are numbers of cards, like all other facts.
_HAPPENINGS = frozenset(("exposed", "lets-lay", "misses-set"))
# Roughly what each one costs the player in points of lead: for each card.
_COST: dict[Kind, float] = {
    "exposed": 1.0,
    "lets-lay": 0.5,
    "misses-set": -1.0,
    "gifts": -1.0,
    "laid": -0.5,
    "taken": -0.5,
    "stranded": 1.0,
    "left-in-hand": 1.0,
}
# To stand out, a fact differs by half of the playouts or by a whole card, and accounts for a good part of the loss.
_OFTEN, _CARDS, _OF_THE_LOSS = 0.5, 1.0, 0.4


class Fact(NamedTuple):
    kind: Kind
    opponent: str | None = None
    color: Color | None = None


class _Watcher:
    """Notes what the opponents do to a player before their next turn, and what the player does up to its end."""

    def __init__(self, seat: int) -> None:
        self.facts: Counter[Fact] = Counter()
        self._seat = seat
        # Turns begun since the action in question: 0 while the player's own goes on and the opponents answer.
        self._turns = -1

    def __call__(self, table: Playout, action: Action) -> None:
        own = table.seat == self._seat
        self._turns += self._turns < 0 or (own and table.actions_left == ACTIONS_PER_TURN)
        if own and self._turns <= 1:
            self._note_own(table, action)
        elif not own and not self._turns:
            if isinstance(action, Block):
                self._happens(Fact("lets-lay", action.player, action.color), action.count)
            elif isinstance(action, Score) and action.giver == table.names[self._seat]:
                self._happens(Fact("exposed", action.player, table.tops[table.seat]), _gift(table, action))

    def _happens(self, fact: Fact, cards: int) -> None:
        self.facts[fact] = 1
        self.facts[Fact(fact.kind)] += cards

    def _note_own(self, table: Playout, action: Action) -> None:
        if isinstance(action, Hamster):
            self.facts[Fact("taken")] += table.lengths[action.row - 1]
        elif isinstance(action, Block):
            self.facts[Fact("laid")] += action.count
            self._happens(Fact("misses-set", color=action.color), action.count)
        elif isinstance(action, Score):
            self.facts[Fact("gifts")] += _gift(table, action)


def _gift(table: Playout, score: Score) -> int:
    top = table.tops[table.seat]
    return min(VALUE[top], table.sizes[table.names.index(score.giver)]) if top and score.giver else 0


def facts_after(first: Action, some_trials: Sequence[Trial]) -> dict[Fact, float]:
    """The mean of each fact. Those of the game's end are there only if every playout reached it."""
    seat, totals, ends = some_trials[0].table.seat, Counter[Fact](), []
    for trial in some_trials:
        ends.append(trial.play_out(first, watcher := _Watcher(seat)))
        totals.update(watcher.facts)
    if not any(end.actions_left for end in ends):
        totals[Fact("stranded")] = sum(end.blockades[seat] for end in ends)
        totals[Fact("left-in-hand")] = sum(end.sizes[seat] for end in ends)
    return {fact: total / len(some_trials) for fact, total in totals.items()}


def reason_against(played: Action, best: Action, some_trials: Sequence[Trial], loss: float) -> Message | None:
    here, there = facts_after(played, some_trials), facts_after(best, some_trials)
    cost, fact = max(_costs(here, there), key=lambda found: found[0], default=(0.0, None))
    if fact is None or cost < _OF_THE_LOSS * loss:
        return None
    scale = 100 if fact.kind in _HAPPENINGS else 1
    return message(
        f"reasons.{fact.kind}",
        player=played.player,
        opponent=fact.opponent,
        color=fact.color and color(fact.color),
        here=scale * here.get(fact, 0.0),
        there=scale * there.get(fact, 0.0),
    )


def _costs(here: dict[Fact, float], there: dict[Fact, float]) -> Iterator[tuple[float, Fact]]:
    """The facts that differ plainly, each with what that costs."""
    ended = Fact("stranded") in here and Fact("stranded") in there
    more = {fact: here.get(fact, 0.0) - there.get(fact, 0.0) for fact in here | there}
    for fact, difference in more.items():
        cost = _COST[fact.kind]
        if fact.kind in _HAPPENINGS:
            # A block of yellow that is missed for one of orange costs nothing, so only the balance of cards counts.
            if fact.color and abs(difference) >= _OFTEN:
                yield min(cost * difference * VALUE[fact.color], cost * more[Fact(fact.kind)]), fact
        elif abs(difference) >= _CARDS and (ended or fact.kind not in ("stranded", "left-in-hand")):
            yield cost * difference, fact
