"""The deck, and the fixed numbers of the table."""

from collections.abc import Iterable
from typing import Final, Literal, get_args

Color = Literal["light_green", "dark_green", "light_blue", "dark_blue", "yellow", "orange", "red"]
Card = Literal[Color, "?"]
Cards = tuple[Card, ...]

UNKNOWN: Final[Literal["?"]] = "?"
COLORS: tuple[Color, ...] = get_args(Color)
CARDS: Cards = get_args(Card)

VALUE: dict[Color, int] = dict(zip(COLORS, (1, 1, 2, 2, 3, 3, 4), strict=True))
COPIES: dict[Color, int] = dict(zip(COLORS, (11, 11, 16, 16, 21, 21, 24), strict=True))
CODE: dict[Card, str] = dict(zip(CARDS, ("LG", "DG", "LB", "DB", "Y", "O", "R", "?"), strict=True))

DECK_SIZE: Final = sum(COPIES.values())
SEATS: Final = range(3, 6)
HAND_SIZE: Final = 2
ROWS: Final = 8
REFILL: Final = 3
ACTIONS_PER_TURN: Final = 2
ROWS_AT_END: Final = 3


def unknown(count: int) -> Cards:
    return (UNKNOWN,) * count


_PLACE = {card: place for place, card in enumerate(CARDS)}


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorted as a player fans them out: low values first, unknown cards last."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))
