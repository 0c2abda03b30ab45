"""The table at one moment. A state is never stored: it is the fold of a game's events."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct

from hamlog.model.cards import Cards, Color
from hamlog.model.events import Count, Rules

Basis = Literal["moves", "tally", "scores"]

_Who = TypeVar("_Who")


def winners_of(scores: Mapping[_Who, int]) -> tuple[_Who, ...]:
    """The highest score wins, and tied players share the win. In the order given."""
    best = max(scores.values(), default=None)
    return tuple([name for name, score in scores.items() if score == best])


class Took(Struct, frozen=True, gc=False):
    """Cards came into a hand, from the deal or from a row."""

    seat: int
    cards: Cards


class Laid(Struct, frozen=True, gc=False):
    """Cards left a hand for the blockade. With `all_sets`, no whole set of that color stayed behind."""

    seat: int
    color: Color
    count: int
    all_sets: bool


class Gave(Struct, frozen=True, gc=False):
    """Cards left a hand as a gift."""

    seat: int
    cards: Cards


Movement = Took | Laid | Gave


class Deal(Struct, frozen=True):
    """One way things may stand: the hands, and the cards for the draw pile and the rows' unknown places."""

    hands: tuple[Cards, ...]
    rest: Cards


class Player(Struct, frozen=True, gc=False):
    """One seat. `cards` is the hand, with "?" for each card that the events so far leave open."""

    name: str
    cards: Cards
    pile: int = 0
    blockade: int = 0
    top: Color | None = None

    @property
    def hand(self) -> int:
        return len(self.cards)

    @property
    def score(self) -> int:
        return Count(self.pile, len(self.cards)).score


class PlayerScore(Struct, frozen=True, gc=False):
    """One line of the score table. A count that the record does not give is None."""

    name: str
    pile: int | None
    hand: int | None
    blockade: int | None
    score: int


class State(Struct, frozen=True, gc=False):
    """Everything that the events so far say about the table. Seats and `rows` count from 0."""

    rules: Rules
    players: tuple[Player, ...]
    rows: tuple[Cards, ...]
    draw: int
    seat: int
    actions_left: int
    # What each hand gained and lost, from the deal on: all that the unknown-card check needs to know.
    movements: tuple[Movement, ...]
    # The whole record of a game that was kept only as a tally or as scores.
    reported: tuple[PlayerScore, ...] | None = None

    @property
    def finished(self) -> bool:
        return not self.actions_left

    @property
    def turn(self) -> str | None:
        """Who acts next; None at the end."""
        return self.players[self.seat].name if self.actions_left else None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([player.name for player in self.players])

    @property
    def basis(self) -> Basis:
        """What the scores rest on."""
        if self.reported is None:
            return "moves"
        return "scores" if self.reported[0].pile is None else "tally"

    @property
    def scores(self) -> tuple[PlayerScore, ...]:
        """The score table, in seat order."""
        return self.reported or tuple([PlayerScore(p.name, p.pile, p.hand, p.blockade, p.score) for p in self.players])

    @property
    def winners(self) -> tuple[str, ...]:
        """In seat order; empty until the game is finished."""
        return () if self.actions_left else winners_of({p.name: p.score for p in self.reported or self.players})
