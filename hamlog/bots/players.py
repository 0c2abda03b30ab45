"""What a bot is, and the two simple ones."""

from random import Random
from typing import Protocol

from hamlog.engine.moves import legal_actions
from hamlog.engine.rules import blocked_colors, givers
from hamlog.model.cards import VALUE, Cards, Color
from hamlog.model.events import Action, Block, Hamster, Score
from hamlog.model.state import Player, State


class GiftView(State, frozen=True, kw_only=True):
    """What `give` sees: the table just before an opponent scores. It is not the giver's turn, so it is named here."""

    giver: Player


class Bot(Protocol):
    """A player. It may also have `give(view, count, rng)`, which returns the cards of a gift."""

    def act(self, view: State, rng: Random, /) -> Action:
        """One of `legal_actions(view)`. The view is the table as this bot's seat saw it."""


class Careless:
    """The `random` bot: any legal action, and any cards as a gift."""

    def act(self, view: State, rng: Random) -> Action:
        return rng.choice(legal_actions(view))

    def give(self, view: GiftView, count: int, rng: Random) -> Cards:
        return tuple(rng.sample(view.giver.cards, count))


class Greedy:
    """Scores if that brings a gift or the end is near; else lays the most cards; else takes the longest row."""

    def act(self, view: State, rng: Random) -> Action:
        player = view.players[view.seat]
        if player.top:
            owing = givers(view)
            if owing or not view.draw:
                return Score(player.name, view.players[owing[0]].name if owing else None)
        best: Color | None = None
        most, cards, blocked = 1, player.cards, None
        for color, value in VALUE.items():
            held = cards.count(color)
            if held >= value and held - held % value >= most:
                blocked = blocked_colors(view) if blocked is None else blocked
                if color not in blocked:
                    best, most = color, held - held % value
        if best:
            return Block(player.name, best, most)
        rows = view.rows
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
