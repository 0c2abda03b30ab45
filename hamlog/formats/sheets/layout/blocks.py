"""What the layout finds: tables, each as its plan and then its records, and the lines between them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from hamlog.formats.grid.strips import Strip
from hamlog.messages import Message
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.headings import Heading
from hamlog.notation.sums import Sum

# A player in each row; a column for each player; a name and a score for each seat; an action in each row.
Shape = Literal["long", "wide", "seats", "moves", "standings"]

DETAILS = ("row", "took", "refill", "color", "count", "giver", "gift")
FIELDS = (*labels.FIGURES, "rank", "winner")
# Columns whose cells go into a game. Those of all others are passed over.
READ = (*FIELDS, *DETAILS, "player", "date", "time", "winners", "turns", "second-turns", "action", "result", "scores")


class Role(Struct, frozen=True):
    """What a column holds. Whose it is stands in its head, or in each row in the column `named_in`."""

    kind: str
    player: Cell | None = None
    named_in: int | None = None


class Plan(Struct):
    shape: Shape
    header: list[Strip]
    heads: list[Cell]
    roles: list[Role]
    doubts: list[Message] = []
    # Spoils every game of the table.
    fault: Message | None = None
    # The table is read column by column, so each of its games needs all of these lines.
    turned: tuple[int, ...] = ()
    games: int = 0
    # Its scores are called totals, so they may well be those of several games.
    of_totals: bool = False
    # It has rows of counts, from which a score that is missing follows.
    counted: bool = False
    # In a move table, the column of each field.
    columns: dict[str, int] = {}


class Record(Struct):
    """One row of a table. Its kind is "figures" or "turns", the one figure that it holds, or why it is passed over."""

    plan: Plan
    strip: Strip
    kind: str
    # A game begins with it.
    opens: bool = False
    doubts: tuple[Message, ...] = ()
    fault: Message | None = None
    # Scores that are worked out, by column, as from running totals. None is a player who sat out.
    scores: dict[int, int | None] | None = None
    # The row with the second actions of this round.
    second: Strip | None = None


class Reading(Struct):
    """One way to read a table. The higher its fit, the more of the table's labels and contents speak for it."""

    plan: Plan
    rows: list[Record | Strip]
    fit: float


LineKind = Literal["heading", "moves", "scores", "game", "note", "title", "remark", "talk", "round", "rule", "fault"]


class Line(Struct, gc=False):
    """A line of text, or a row that belongs to no table. `cell` is what it says, less any chat's stamp."""

    strip: Strip
    cell: Cell
    kind: LineKind
    heading: Heading | None = None
    sums: Sequence[Sum] = ()
    # Words around the scores.
    lead: Cell | None = None
    asides: tuple[Cell, ...] = ()
    comment: str | None = None
    date: Cell | None = None
    # The date is that of the scores above it.
    looks_back: bool = False
    stamp: Cell | None = None
    sender: Cell | None = None
    # A game's scores begin with it, and these are its players.
    opens: tuple[str, ...] = ()
    said: Message | None = None


Block = Plan | Record | Line
# Before the lines are read.
Piece = Plan | Record | Strip
