"""Where the scores stand in a table: an entry of `[[tables]]` in hamlog.toml."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from hamlog.grid.rows import MAX_COLUMNS
from hamlog.model.events import Name
from hamlog.model.strings import name_key

# A column's label, or its number from 1.
Place = str | int


class Seat(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The column of a player's `name`, or else the `player`; and that of the `score`, or of `pile` and `hand`."""

    name: Place | None = None
    player: Name | None = None
    score: Place | None = None
    pile: Place | None = None
    hand: Place | None = None

    @property
    def is_whole(self) -> bool:
        has_counts = self.pile is not None and self.hand is not None
        has_figures = has_counts or (self.score is not None and self.pile is None and self.hand is None)
        return has_figures and (self.name is None) != (self.player is None)


class Table(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """With several seats each row is a game, and with one each row is a player. With none it holds no games."""

    header: tuple[str, ...]
    seats: tuple[Seat, ...]
    game: tuple[Place, ...] = ()
    date: Place | None = None
    winner: Place | None = None
    only: Mapping[str, str] = {}
    running: bool = False
    turned: bool = False

    def index(self, place: Place | None) -> int | None:
        """The column, from 0. None where there is no such column."""
        if isinstance(place, str):
            key, keys = header_key([place]), header_key(self.header)
            if key and key[0] in keys:
                return keys.index(key[0])
            # A key of `only` is always text.
            place = int(place) if place.isdecimal() and len(place) <= 3 else None
        return place - 1 if place is not None and 0 < place <= MAX_COLUMNS else None

    def places(self) -> list[Place]:
        """Every column that it names."""
        of_seats = (place for seat in self.seats for place in (seat.name, seat.score, seat.pile, seat.hand))
        return [place for place in (*of_seats, *self.game, self.date, self.winner, *self.only) if place is not None]


def header_key(cells: Sequence[str]) -> tuple[str, ...]:
    """Equal for headers that differ only in case, in spacing, and in empty cells at the end."""
    keys = ["".join(name_key(cell).split()) for cell in cells]
    while keys and not keys[-1]:
        keys.pop()
    return tuple(keys)


def place_of(index: int, header: Sequence[str]) -> Place:
    """How an entry names a column: by its label, unless that is missing or stands twice."""
    keys = header_key(header)
    is_unique = index < len(keys) and keys[index] != "" and keys.count(keys[index]) == 1
    return header[index] if is_unique else index + 1
