"""Who sees what: a dealt hand is seen by its owner alone, and a gift by its giver alone."""

from collections.abc import Sequence
from functools import reduce
from typing import cast

from msgspec.structs import replace

from hamlog.engine.rules import advance, gift_size, set_up
from hamlog.model.cards import unknown
from hamlog.model.events import Event, Score, Start
from hamlog.model.state import Gave, State
from hamlog.model.words import listed

# No player can have this name.
ONLOOKER = ""


def gift_given(before: State, after: State) -> Gave | None:
    """The gift that changed hands between two neighboring states."""
    moved = after.movements[len(before.movements) :]
    return moved[0] if moved and isinstance(moved[0], Gave) else None


def as_seen_by(name: str, events: Sequence[Event], states: Sequence[State]) -> list[Event]:
    """The standing events, less the cards that this player did not see."""
    names = states[0].names
    if name != ONLOOKER and name not in names:
        raise ValueError(f"{name} is not in this game: {listed(names)} are.")
    seen: list[Event] = []
    for number, event in enumerate(events):
        if isinstance(event, Start) and event.hands:
            hands = tuple(
                hand if player == name else unknown(len(hand)) for player, hand in zip(names, event.hands, strict=True)
            )
            event = replace(event, hands=hands)
        elif isinstance(event, Score) and event.gift:
            before = states[number - 1]
            gave = gift_given(before, states[number])
            if gave and names[gave.seat] != name:
                # An illegal gift that stood at the table keeps its size, which anyone could see.
                top = before.players[before.seat].top
                usual = top and len(gave.cards) == gift_size(top, before.players[gave.seat])
                event = replace(event, gift=None if usual else unknown(len(gave.cards)))
        seen.append(event)
    return seen


def view_of(name: str, events: Sequence[Event], states: Sequence[State]) -> State:
    """The last state, as far as this player can know it."""
    start, *later = as_seen_by(name, events, states)
    return reduce(advance, later, set_up(cast("Start", start)))
