"""Strips of cells: a row of a tab, a row that a line of text spells out, or a column of a table turned round."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct

from hamlog.grid.rows import Row
from hamlog.notation.cells import Cell


class Strip(Struct, frozen=True, gc=False):
    texts: list[str]
    line: int
    # An empty row comes before it.
    gap: bool = False
    # Where the cells stand, unless they are simply the columns of `line`.
    places: list[Cell] | None = None
    indent: int = 0

    @classmethod
    def of(cls, cells: list[Cell], *, gap: bool = False) -> "Strip":
        return cls([cell.text for cell in cells], cells[0].line, gap, cells)

    def text(self, index: int) -> str:
        return self.texts[index] if index < len(self.texts) else ""

    def cell(self, index: int) -> Cell:
        if self.places is None:
            return Cell(self.text(index), self.line, index)
        return self.places[index] if index < len(self.places) else Cell(self.text(index), self.line, -1)

    def filled(self) -> list[Cell]:
        return [self.cell(index) for index, text in enumerate(self.texts) if text]

    def only(self, columns: Iterable[int]) -> "Strip":
        return Strip.of([self.cell(index) for index in columns], gap=self.gap)


def strips_of(rows: Sequence[Row]) -> list[Strip]:
    """Where an empty row follows every row, as some programs save them, it takes two to make a gap."""
    empty = [row.line - above.line - above.breaks - 1 for above, row in pairwise(rows)]
    # A title may stand right above the header.
    usual = min(empty[2:] if len(empty) > 5 else empty) if len(empty) > 2 else 0
    return [
        Strip(row.texts, row.line, gap > usual, None, row.indent) for row, gap in zip(rows, [0, *empty], strict=False)
    ]
