"""A shortcut for moves in the form that hamlog writes, which make up most of any long sheet."""

import re
from collections import UserDict
from collections.abc import Mapping
from functools import cached_property, lru_cache

from hamlog.messages import Spot
from hamlog.model.cards import UNKNOWN, Cards
from hamlog.model.events import Action, Block, Hamster, Score
from hamlog.notation.cells import Cell
from hamlog.notation.moves import Written, read_moves
from hamlog.notation.names import Seating
from hamlog.notation.vocabulary import CARD_WORDS

_CODES = {code.upper(): card for code, card in CARD_WORDS.items() if len(code) <= 2} | {"?": UNKNOWN}
_CARDS = r"([A-Z? ]{1,200})"
_ACTION = re.compile(
    rf"(?:take|hamstern) ([1-8])(?: \({_CARDS}\))?(?: \+ {_CARDS})?|(?:block|blockieren) ([0-9]{{1,2}}) ([A-Z]{{1,2}})"
    rf"|(?:score|punkten)(?: (?:from|von) (\w+))?(?: \({_CARDS}\))?"
)


def read_turn(cell: Cell, seating: Seating, player: str | None, *, names_first: bool) -> list[Written]:
    """The same as `read_moves`."""
    name, colon, text = cell.text.rpartition(": ")
    actor = name if name in seating.names and name.isalpha() else None if colon or names_first else player
    actions = [plain_action(phrase, actor, seating) for phrase in text.split("; ")] if actor is not None else [None]
    if None in actions:
        return read_moves(cell, seating, player, names_first=names_first)
    return [(action, _Spots(cell, seating, player, index)) for index, action in enumerate(actions) if action]


def plain_action(phrase: str, player: str, seating: Seating) -> Action | None:
    if (found := _ACTION.fullmatch(phrase)) is None:
        return None
    row, took, refill, count, color, giver, gift = found.groups()
    try:
        if row:
            return Hamster(player, int(row), _cards(refill), _cards(took))
        if count:
            return Block(player, _CODES[color], int(count))  # type: ignore[arg-type]
        return Score(player, giver, _cards(gift)) if giver is None or giver in seating.names else None
    except KeyError:
        return None


@lru_cache(maxsize=8192)
def _cards(codes: str | None) -> Cards | None:
    return tuple([_CODES[code] for code in codes.split(" ")]) if codes else None


class _Spots(UserDict[tuple[str, str], Spot]):
    """Where an action's parts stand. Only a problem or a repair asks, so they are found then."""

    def __init__(self, cell: Cell, seating: Seating, player: str | None, index: int) -> None:
        self._cell, self._seating, self._player, self._index = cell, seating, player, index

    @cached_property
    def data(self) -> Mapping[tuple[str, str], Spot]:  # type: ignore[override]
        return read_moves(self._cell, self._seating, self._player, names_first=": " in self._cell.text)[self._index][1]
