"""A line that was typed in place of its crosses, by a repair or by the user: the reverse of a transcript's texts."""

import re
from collections.abc import Sequence

from hamlog.messages import message
from hamlog.model.events import Rules
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import Cell
from hamlog.notation.headings import read_rules
from hamlog.notation.moves import read_moves
from hamlog.notation.names import Seating
from hamlog.photo.crosses import count_crosses
from hamlog.photo.transcript import EMPTY, NOTHING, CrossedRow, row_of

# Two figures, perhaps with words before each, and perhaps after a name.
_COUNTS = re.compile(r"(?:.*:)?[^0-9?]*([0-9]{1,2}|\?)[^0-9?]+([0-9]{1,2}|\?)\s*")


def typed_turn(text: str, names: Sequence[str]) -> CrossedRow:
    """Raises Unreadable."""
    if text.endswith(f": {NOTHING}"):
        return CrossedRow(EMPTY)
    moves = read_moves(Cell(text), Seating(names), names[0], names_first=False)
    if (row := row_of((action for action, _ in moves), names)) is None:
        raise Unreadable(message("photo.type-turn"))
    return row


def typed_counts(text: str, seat: int) -> CrossedRow:
    """Raises Unreadable."""
    if not (counts := _COUNTS.fullmatch(text)):
        raise Unreadable(message("photo.type-counts"))
    return CrossedRow(tuple(count_crosses(None if count == NOTHING else int(count)) for count in counts.groups()), seat)


def typed_rules(text: str) -> Rules:
    """Raises Unreadable."""
    return Rules(**read_rules(Cell(text.rpartition(":")[2].strip())))
