"""What a sheet says, one thing at a time, each with the cell that says it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from hamlog.messages import Message
from hamlog.notation.cells import Cell
from hamlog.notation.headings import Heading


class Opening(Struct, frozen=True, gc=False):
    """What follows may be another game's. That is decided where games end, by how sure a sign this is."""

    cell: Cell
    # "game" says so outright; "table" begins one of moves; "figures" are a row's or a list's; a "claim" has a heading.
    kind: Literal["game", "table", "figures", "claim"]
    names: tuple[str, ...] = ()
    # The lines that it cannot be read without.
    header: tuple[int, ...] = ()
    # No other game's figures stand in its table.
    alone: bool = True
    # It is one row of a table, whose totals are known already.
    in_table: bool = False
    of_totals: bool = False


class SetUp(Struct, frozen=True, gc=False):
    """The players, the title, the rules, the rows or a dealt hand."""

    cell: Cell
    heading: Heading


class Dated(Struct, frozen=True, gc=False):
    """`reach` says for which games: a "row"'s lasts to the end of its table, an "above" is for the game before."""

    cell: Cell
    reach: Literal["heading", "title", "stamp", "row", "above", "time"]


class Caption(Struct, frozen=True, gc=False):
    """A title. It may give the year, or say that what follows is another game. It holds until one of no lower rank."""

    cell: Cell
    level: int


# A tab's name ranks first, then Markdown's six levels, a plain title, and the words that lead up to a line's scores.
TAB, PLAIN, LEAD = 0, 7, 8


class Moves(Struct, frozen=True, gc=False):
    """Text in the move notation. `player` acts where it names nobody."""

    cell: Cell
    player: Cell | None = None
    # For one action that was put together from a move table's cells: the column of each field.
    columns: Mapping[str, int] | None = None


class Figure(Struct, frozen=True, gc=False):
    """A player's pile, hand, blockade, score or rank, or 1 for a winner's mark. None is an empty cell."""

    cell: Cell
    field: str
    player: Cell
    value: int | None
    # It takes other rows to work it out, as with running totals.
    worked_out: bool = False


class Winners(Struct, frozen=True, gc=False):
    """Names the winners."""

    cell: Cell


class Remark(Struct, frozen=True, gc=False):
    """A note for the log."""

    cell: Cell


class Said(Struct, frozen=True, gc=False):
    """What hamlog has to say of a cell. A "fault" spoils its game; "used" is for labels and the like."""

    cell: Cell
    kind: Literal["used", "passed", "doubt", "fault", "role"]
    said: Message


Fact = Opening | SetUp | Dated | Caption | Moves | Figure | Winners | Remark | Said


def role(kind: str, **arguments: object) -> Message:
    """What something was taken for, which is also why it may be passed over."""
    return Message(f"roles.{kind}", arguments)


_LABEL = role("label")


def used(cell: Cell) -> Said:
    return Said(cell, "used", _LABEL)


def passed(cell: Cell, why: str) -> Said:
    return Said(cell, "passed", role(why))


def doubt(said: Message, cell: Cell | None = None) -> Said:
    return Said(cell or Cell("", said.line or 1, -1), "doubt", said if said.spot or not cell else said.at(cell.line))


def fault(said: Message, cell: Cell) -> Said:
    return Said(cell, "fault", said if said.spot else said.at(cell.spot()))
