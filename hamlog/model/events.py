"""The events of log format 1. The JSON Schema is generated from these classes and their descriptions."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct, structs

from hamlog.model.cards import Cards, Color

FORMAT: Final = 1
MAX_NAME: Final = 64

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Actor = Annotated[Name, Meta(description="Who acts, spelled exactly as in the start event.")]
Time = Annotated[datetime.datetime, Meta(tz=True)]


class _Strict(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """An unknown field is an error, so that a typo never passes as an unknown card."""


class Rules(_Strict, frozen=True):
    """The house rules: the four points that published descriptions of the game leave open."""

    finish_turn: Annotated[
        bool | None, Meta(description="Whoever leaves three rows with a first action still takes a second.")
    ] = False
    lay_all_sets: Annotated[
        bool | None, Meta(description="A block lays every complete set of that color in the hand.")
    ] = False
    own_color_blocks: Annotated[bool | None, Meta(description="Your own top color is blocked for you.")] = False
    tie_pays_scorer: Annotated[
        bool | None, Meta(description="A scorer who is tied for the most cards still collects.")
    ] = True

    def __post_init__(self) -> None:
        # In a log, null is the same as leaving the rule out.
        for rule in self.__struct_fields__:
            if getattr(self, rule) is None:
                structs.force_setattr(self, rule, getattr(Rules(), rule))

    def unusual(self) -> dict[str, bool]:
        """The rules that differ from their defaults."""
        usual = structs.asdict(Rules())
        return {rule: setting for rule, setting in structs.asdict(self).items() if setting != usual[rule]}


class _Event(_Strict, frozen=True, kw_only=True, tag=str.lower):
    at: Annotated[Time | None, Meta(description="When it happened: an RFC 3339 time with its offset.")] = None


class Start(_Event, frozen=True):
    """Begins a game."""

    format: Annotated[Literal[1], Meta(description="The version of the log format.")]
    players: Annotated[tuple[Name, ...], Meta(description="Three to five names, in the order of play.")]
    hands: Annotated[tuple[Cards, ...] | None, Meta(description="Two cards for each player, by seat.")] = None
    rows: Annotated[Cards | None, Meta(description="The eight cards that start rows 1 to 8.")] = None
    rules: Annotated[Rules | None, Meta(description="House rules that differ from the defaults.")] = None
    title: Annotated[str | None, Meta(description="What to call the game.")] = None
    date: Annotated[datetime.date | None, Meta(description="The day it was played.")] = None
    meta: Annotated[dict[str, Any] | None, Meta(description="Any JSON object, kept as it is.")] = None


class Hamster(_Event, frozen=True):
    """Take a whole row into the hand, then add a card each to that row and the next two."""

    player: Actor
    row: Annotated[int, Meta(description="The row, from 1 to 8.")]
    refill: Annotated[Cards | None, Meta(description="The cards drawn, in order.")] = None
    took: Annotated[Cards | None, Meta(description="The whole row, in any order.")] = None


class Block(_Event, frozen=True):
    """Lay one or more sets of one color on your own blockade."""

    player: Actor
    color: Annotated[Color, Meta(description="The color laid.")]
    count: Annotated[int, Meta(description="How many cards, not sets.")]


class Score(_Event, frozen=True):
    """Turn your blockade onto your score pile, and collect the gift."""

    player: Actor
    giver: Annotated[Name | None, Meta(description="Who pays the gift; needed where opponents tie.")] = None
    gift: Annotated[Cards | None, Meta(description="The cards given.")] = None


class Foul(_Event, frozen=True):
    """A player was caught laying a blocked color, takes it back, and loses the rest of the turn."""

    player: Actor
    color: Annotated[Color, Meta(description="The blocked color.")]


class Count(_Strict, frozen=True):
    """One player's cards, counted."""

    pile: Annotated[int, Meta(description="Cards on the score pile.")]
    hand: Annotated[int, Meta(description="Cards in hand.")]
    blockade: Annotated[int | None, Meta(description="Cards on the blockade.")] = None

    @property
    def score(self) -> int:
        return self.pile - self.hand


class Tally(_Event, frozen=True):
    """The cards as counted at the end: a claim to check, or the whole record of a game."""

    counts: Annotated[dict[Name, Count], Meta(description="Each player's counts, by name.")]


class Result(_Event, frozen=True):
    """The scores as written down: a claim to check, or the whole record of a game."""

    scores: Annotated[dict[Name, int], Meta(description="Each player's score, by name.")]
    winners: Annotated[tuple[Name, ...] | None, Meta(description="Who won, in any order.")] = None


class Undo(_Event, frozen=True):
    """Cancels the latest event still standing, other than a start, a note or an undo."""


class Note(_Event, frozen=True):
    """A remark. It changes nothing."""

    text: Annotated[str, Meta(description="The remark.")]


def seat_numbers(seats: int) -> tuple[str, ...]:
    """What players are called whose names nobody gave."""
    return tuple(str(seat) for seat in range(1, seats + 1))


Action = Hamster | Block | Score | Foul
Event = Start | Hamster | Block | Score | Foul | Tally | Result | Undo | Note


def has_moves(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Action) for event in events)


def timeless(events: Iterable[Event]) -> list[Event]:
    return [structs.replace(event, at=None) for event in events]


def renamed(event: Event, names: Mapping[str, str]) -> Event:
    changed: dict[str, Any] = {}
    for field, value in structs.asdict(event).items():
        if value and field in ("player", "giver"):
            changed[field] = names.get(value, value)
        elif value and field in ("players", "winners"):
            changed[field] = tuple(names.get(name, name) for name in value)
        elif field in ("scores", "counts"):
            changed[field] = {names.get(name, name): figure for name, figure in value.items()}
    return structs.replace(event, **changed)
