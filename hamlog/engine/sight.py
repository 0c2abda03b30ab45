"""Who sees what: a dealt hand is seen by its owner alone, and a gift by its giver alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from hamlog.engine.rules import advance, gift_size, set_up
from hamlog.model.cards import unknown
from hamlog.model.events import Event, Score, Start
from hamlog.model.state import Gave, State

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
        raise ValueError(f"{name} is not in this game. The players are {', '.join(names)}.")
    return [_seen(name, *step) for step in zip(events, [states[0], *states], states, strict=False)]


def _seen(name: str, event: Event, before: State, after: State) -> Event:
    if isinstance(event, Start) and event.hands:
        hands = zip(event.players, event.hands, strict=True)
        return replace(event, hands=tuple(hand if player == name else unknown(len(hand)) for player, hand in hands))
    if isinstance(event, Score) and event.gift and (gave := gift_given(before, after)):
        giver, top = before.players[gave.seat], before.players[before.seat].top
        if giver.name != name:
            # An illegal gift that stood at the table keeps its size, which anyone could see.
            usual = top and len(gave.cards) == gift_size(top, giver)
            return replace(event, gift=None if usual else unknown(len(gave.cards)))
    return event


class Sight:
    """One player's view of a game. It follows the game as that grows, and is built only from what the player saw."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._views: list[State] = []

    def view(self, events: Sequence[Event], states: Sequence[State]) -> State:
        """The last state, as far as this player can know it. The events must begin with those of the last call."""
        views = self._views
        for number in range(len(views), len(events)):
            event = _seen(self._name, events[number], states[max(0, number - 1)], states[number])
            views.append(set_up(event) if isinstance(event, Start) else advance(views[-1], event))
        return views[-1]
