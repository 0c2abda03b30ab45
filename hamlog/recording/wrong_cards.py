"""Which of the named cards may be wrong, if a game's last action is true although no deal explains it."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from hamlog.engine.verdict import validate
from hamlog.model.cards import COLORS, UNKNOWN, VALUE, Cards, Color
from hamlog.model.events import Event, Hamster, Score, Start
from hamlog.model.game import Game


def with_one_card_changed(wanted: list[Event], doubtful: list[int]) -> list[list[Event]]:
    """The valid games. The color that the action lays comes first, then a mixed-up shade, then a recent slip."""
    laid = getattr(wanted[-1], "color", None)
    found = [
        ((new == laid, VALUE[new] == VALUE[old], step), events)
        for step in doubtful
        for old, new, event in _other_cards(wanted[step])
        if _is_valid(events := _with(wanted, step, event))
    ]
    return [events for _, events in sorted(found, key=lambda pair: pair[0], reverse=True)]


def _other_cards(event: Event) -> Iterator[tuple[Color, Color, Event]]:
    field = "rows" if isinstance(event, Start) else "refill"
    cards: Cards = getattr(event, field, None) or ()
    for place, old in enumerate(cards):
        for new in COLORS:
            if old != UNKNOWN and old != new:
                yield old, new, replace(event, **{field: (*cards[:place], new, *cards[place + 1 :])})


def steps_to_forget(wanted: list[Event], doubtful: list[int]) -> list[int]:
    """Without the cards of these steps, the game is valid. Empty where the cards are not at fault."""
    # Forgetting the start's cards begins the game anew, so that is the last resort.
    for first in (1, 0):
        steps = range(first, len(wanted) - 1)
        if _is_valid(forgetting(wanted, steps)):
            return [step for step in doubtful if step >= first] or _needed(wanted, list(steps))
    return []


def forgetting(events: list[Event], steps: Container[int]) -> list[Event]:
    return [_without_cards(event) if step in steps else event for step, event in enumerate(events)]


def doubtful_steps(wanted: list[Event]) -> list[int]:
    """Those of which any one could have the wrong card."""
    named = [step for step, event in enumerate(wanted[:-1]) if _without_cards(event) != event]
    return [step for step in named if _is_valid(forgetting(wanted, [step]))]


def _needed(wanted: list[Event], steps: list[int]) -> list[int]:
    """Where several cards are wrong: each step gets its cards back, if the game stays valid with them."""
    for step in list(steps):
        if _is_valid(forgetting(wanted, fewer := [other for other in steps if other != step])):
            steps = fewer
    return steps


def _with(events: list[Event], step: int, event: Event) -> list[Event]:
    return [*events[:step], event, *events[step + 1 :]]


def _without_cards(event: Event) -> Event:
    match event:
        case Start():
            return replace(event, hands=None, rows=None)
        case Hamster():
            return replace(event, refill=None, took=None)
        case Score():
            return replace(event, gift=None)
    return event


def _is_valid(events: list[Event]) -> bool:
    return validate(Game(events)).valid
