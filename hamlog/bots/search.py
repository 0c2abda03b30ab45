"""The `search` bot: it judges each action by playing on, many times, with the hidden cards dealt afresh each time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from math import ceil, exp, log, log2, sqrt
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from hamlog.bots.dealer import laid_out
from hamlog.bots.judgment import Judgment, fitted, phase
from hamlog.bots.table import Playout, greedy
from hamlog.engine.deals import sample_deals
from hamlog.engine.moves import legal_actions
from hamlog.model.cards import ACTIONS_PER_TURN
from hamlog.model.events import Action
from hamlog.model.state import Deal, State

PLAYOUTS = 800
# Dealing the hands costs more than a playout, so each deal is used with many orders of the draw pile.
DEALS = 64
# A long playout is mostly luck, so it stops at the player's turn after next, unless the end is near by then.
_ROUNDS = 2
NEAR_THE_END = 1
# Nobody knows how the opponents play. Expecting only greedy ones is too easily punished by better players.
SHREWD_OPPONENTS = 0.25
# Opponents within about so many points of the best one also count as the one to beat.
_BLUR = 1.5

Style = Callable[[Playout], Action]
# How well a playout has ended for a seat.
Aim = Callable[[Playout, Sequence[float], int], float]


class Trial(Struct, frozen=True):
    """One guess at the hidden cards, and at how each seat will play."""

    table: Playout
    styles: Sequence[Style]
    judgment: Judgment

    def play_out(self, first: Action, watch: Callable[[Playout, Action], None] | None = None) -> Playout:
        """The table two rounds after this action. `watch` sees each action before it is played."""
        table, styles, action = self.table.copy(), self.styles, first
        seat, rounds = table.seat, _ROUNDS
        while True:
            if watch:
                watch(table, action)
            table.play(action)
            if not table.actions_left:
                return table
            if table.seat == seat and table.actions_left == ACTIONS_PER_TURN:
                rounds -= 1
                if rounds <= 0 and phase(table) > NEAR_THE_END:
                    return table
            action = styles[table.seat](table)

    def worth(self, first: Action, aim: Aim) -> float:
        end, seat = self.play_out(first), self.table.seat
        return aim(end, self.judgment.prospects(end, seat), seat)


def trials(view: State, deals: Sequence[Deal], rng: Random) -> Iterator[Trial]:
    """An endless run of trials, each of which fits all that the view has seen."""
    judgment, seats = fitted(), range(len(view.players))
    worlds = (laid_out(view, deal, rng) for deal in deals)
    for table in cycle(Playout.of(world.state, world.draw_pile) for world in worlds):
        styles = [judgment.choice if s == view.seat or rng.random() < SHREWD_OPPONENTS else greedy for s in seats]
        # Cutting the draw pile is as fair as shuffling it again, and much faster.
        cut = rng.randrange(table.draw or 1)
        yield Trial(replace(table, deck=table.deck[cut:] + table.deck[:cut]), styles, judgment)


def lead(_table: Playout, points: Sequence[float], seat: int) -> float:
    """The points ahead of the opponents' average."""
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)


def lead_over_the_best(table: Playout, points: Sequence[float], seat: int) -> float:
    """The points ahead of the best opponent. The further off the end, the more the others count too."""
    blur = _BLUR * sqrt(1 + 2 * table.takes_left() / len(points)) if table.actions_left else _BLUR
    return -blur * log(sum([exp((some - points[seat]) / blur) for other, some in enumerate(points) if other != seat]))


def best_of(actions: list[Action], some_trials: Iterator[Trial], playouts: int, aim: Aim) -> Action:
    """Successive halving: try all actions in the same trials, drop the worse half, and go on with the rest."""
    totals = dict.fromkeys(actions, 0.0)
    rounds = ceil(log2(len(actions)))
    for _ in range(rounds):
        for _ in range(max(1, playouts // (rounds * len(totals)))):
            trial = next(some_trials)
            for action in totals:
                totals[action] += trial.worth(action, aim)
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        totals = {action: totals[action] for action in ranked[: ceil(len(ranked) / 2)]}
    return next(iter(totals))


class SearchBot(Struct, frozen=True):
    """Its budget is a number of playouts and not a time, so that a seed repeats its play."""

    playouts: int = PLAYOUTS

    def act(self, view: State, rng: Random) -> Action:
        some_trials = trials(view, sample_deals(view, DEALS, rng), rng)
        return best_of(legal_actions(view), some_trials, self.playouts, lead_over_the_best)
