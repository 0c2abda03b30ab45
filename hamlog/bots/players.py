"""The simple bots. Each looks only at its own hand and at what lies open on the table."""

from random import Random

from hamlog.engine.moves import legal_actions
from hamlog.engine.rules import blocked_colors, givers
from hamlog.model.cards import VALUE, Cards, Color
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
    most, cards, blocked = 1, player.cards, None
    for color, value in VALUE.items():
        held = cards.count(color)
        if held >= value and held - held % value >= most:
            blocked = blocked_colors(state) if blocked is None else blocked
            if color not in blocked:
                best, most = color, held - held % value
    if best:
        return Block(player.name, best, most)
    rows = state.rows
    return Hamster(player.name, rows.index(max(rows, key=len)) + 1)


def greedy_gift(hand: Cards, count: int) -> Cards:
    """The cards that are furthest from making a set."""
    rest, gift = [*hand], []
    for _ in range(count):
        furthest, most_missing = rest[0], -1
        for card in rest:
            missing = -rest.count(card) % VALUE[card]  # type: ignore[index]  # A dealer knows every card.
            if missing > most_missing:
                furthest, most_missing = card, missing
        rest.remove(furthest)
        gift.append(furthest)
    return tuple(gift)
