"""The simple bots. Each looks only at its own hand and at what lies open on the table."""

from random import Random

from hamlog.engine.moves import legal_actions
from hamlog.engine.rules import blocked_colors, givers
from hamlog.model.cards import COLORS, VALUE, Cards, Color
from hamlog.model.events import Action, Block, Hamster, Score
from hamlog.model.state import State

BOTS = ("greedy", "random", "search")
HUMAN = "human"


def random_action(state: State, rng: Random) -> Action:
    return rng.choice(legal_actions(state))


def greedy_action(state: State) -> Action:
    """Score if that brings a gift or the end is near; else lay the most cards; else take the longest row."""
    player = state.players[state.seat]
    if player.top:
        owing = givers(state)
        if owing or not state.draw:
            return Score(player.name, state.players[owing[0]].name if owing else None)
    best: Color | None = None
    most, cards, blocked = 0, player.cards, blocked_colors(state)
    for color, value in VALUE.items():
        held = cards.count(color)
        if held >= value and held - held % value >= most and color not in blocked:
            best, most = color, held - held % value
    if best:
        return Block(player.name, best, most)
    rows = state.rows
    return Hamster(player.name, rows.index(max(rows, key=len)) + 1)


def greedy_gift(hand: Cards, count: int) -> Cards:
    """The cards that are furthest from making a set."""
    held = {color: hand.count(color) for color in reversed(COLORS) if color in hand}
    gift = []
    for _ in range(count):
        color = max(held, key=lambda color: -held[color] % VALUE[color] if held[color] else -1)
        held[color] -= 1
        gift.append(color)
    return tuple(gift)
