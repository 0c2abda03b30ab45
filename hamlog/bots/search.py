"""Judging actions by playing on, many times, with the hidden cards dealt afresh each time."""

from collections.abc import Iterator, Sequence
from math import ceil, inf, log2
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from hamlog.bots.dealer import completed
from hamlog.bots.players import greedy_action
from hamlog.engine.deals import sample_deals
from hamlog.engine.moves import legal_actions
from hamlog.engine.rules import advance
from hamlog.model.cards import ACTIONS_PER_TURN, UNKNOWN, Card
from hamlog.model.events import Action
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import Deal, State

PLAYOUTS = 1500
# A long playout is mostly luck. Stopping early and valuing the cards wins far more games in the same time.
_ROUNDS = 2
_NEAR_THE_END = 12
# In mid-game a card in hand will probably be laid, and a blockade also brings a gift.
_HAND_CARD = 0.6
_BLOCKADE_CARD = 1.3
# Dealing the hands costs about as much as a playout, so each deal is used with many orders of the draw pile.
DEALS = 24


class World(Struct, frozen=True):
    """One way that things may stand, with no card unknown."""

    state: State
    deck: list[Card]


def worlds(view: State, deals: Sequence[Deal], rng: Random) -> Iterator[World]:
    """Endlessly many, each in keeping with the view."""
    while True:
        for deal in deals:
            deck = list(deal.rest)
            rng.shuffle(deck)
            rows = tuple(tuple(deck.pop() if card == UNKNOWN else card for card in row) for row in view.rows)
            players = tuple(replace(player, cards=hand) for player, hand in zip(view.players, deal.hands, strict=True))
            yield World(replace(view, players=players, rows=rows, movements=()), deck)


def play_out(world: World, first: Action, rounds: int | None = None) -> State:
    """How things stand if this action comes first and everyone is greedy from then on.

    With `rounds`, it stops that many rounds after this turn, unless the end is near by then.
    """
    state, deck = world.state, world.deck
    actions = inf if rounds is None else rounds * len(state.players) * ACTIONS_PER_TURN + state.actions_left - 1
    try:
        state = advance(state, completed(state, first, deck))
    except IllegalEvent:
        # The hand is partly unknown, and in this world it has more sets to lay than the action lays.
        state = advance(state, completed(state, greedy_action(state), deck))
    while state.actions_left and (actions > 0 or state.draw < _NEAR_THE_END):
        state = advance(state, completed(state, greedy_action(state), deck))
        actions -= 1
    return state


def lead(state: State, seat: int) -> float:
    """What an action is judged by: the points ahead of the opponents' average, estimated before the end."""
    if state.finished:
        points = [float(player.score) for player in state.players]
    else:
        points = [p.pile + _BLOCKADE_CARD * p.blockade + _HAND_CARD * len(p.cards) for p in state.players]
    own = points.pop(seat)
    return own - sum(points) / len(points)


def best_of(actions: list[Action], some_worlds: Iterator[World], playouts: int) -> Action:
    """Successive halving: try all actions in the same worlds, drop the worse half, and go on with the rest."""
    totals = dict.fromkeys(actions, 0.0)
    rounds = ceil(log2(len(actions)))
    for _ in range(rounds):
        for _ in range(max(1, playouts // (rounds * len(totals)))):
            world = next(some_worlds)
            for action in totals:
                totals[action] += lead(play_out(world, action, _ROUNDS), world.state.seat)
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        totals = {action: totals[action] for action in ranked[: ceil(len(ranked) / 2)]}
    return next(iter(totals))


def search_action(view: State, rng: Random, playouts: int = PLAYOUTS) -> Action:
    """`view` must be the state as the player in turn saw it."""
    return best_of(legal_actions(view), worlds(view, sample_deals(view, DEALS, rng), rng), playouts)
