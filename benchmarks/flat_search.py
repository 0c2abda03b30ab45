"""An opponent for the `search` bot: flat Monte Carlo with greedy playouts through the engine.

It plays like any bot from a file: --bots search,benchmarks/flat_search.py:FlatSearch,greedy
"""

from math import ceil, log2

from msgspec.structs import replace

from hamlog import legal_actions
from hamlog.bots.dealer import completed
from hamlog.bots.players import Greedy
from hamlog.engine.deals import sample_deals
from hamlog.engine.rules import advance

PLAYOUTS, DEALS, ROUNDS, NEAR_THE_END = 1500, 24, 2, 12
HAND_CARD, BLOCKADE_CARD = 0.6, 1.3
GREEDY = Greedy()


def worlds(view, rng):
    deals = sample_deals(view, DEALS, rng)
    while True:
        for deal in deals:
            deck = list(deal.rest)
            rng.shuffle(deck)
            players = tuple(replace(player, cards=hand) for player, hand in zip(view.players, deal.hands, strict=True))
            yield replace(view, players=players, movements=()), deck


def play_out(state, deck, first):
    actions = ROUNDS * len(state.players) * 2 + state.actions_left - 1
    state = advance(state, completed(state, first, deck))
    while state.actions_left and (actions > 0 or state.draw < NEAR_THE_END):
        state = advance(state, completed(state, GREEDY.act(state, None), deck))
        actions -= 1
    return state


def lead(state, seat):
    if state.finished:
        points = [float(player.score) for player in state.players]
    else:
        points = [p.pile + BLOCKADE_CARD * p.blockade + HAND_CARD * len(p.cards) for p in state.players]
    own = points.pop(seat)
    return own - sum(points) / len(points)


class FlatSearch:
    def act(self, view, rng):
        totals, some_worlds = dict.fromkeys(legal_actions(view), 0.0), worlds(view, rng)
        rounds = ceil(log2(len(totals)))
        for _ in range(rounds):
            for _ in range(max(1, PLAYOUTS // (rounds * len(totals)))):
                state, deck = next(some_worlds)
                for action in totals:
                    totals[action] += lead(play_out(state, deck, action), view.seat)
            ranked = sorted(totals, key=totals.__getitem__, reverse=True)
            totals = {action: totals[action] for action in ranked[: ceil(len(ranked) / 2)]}
        return next(iter(totals))
