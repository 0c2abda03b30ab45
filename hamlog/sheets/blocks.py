"""A table as it stands on a tab: its header, its rows, and the lines of text between them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from hamlog.grid.strips import Strip
from hamlog.notation.cells import number_in
from hamlog.notation.labels import label_in
from hamlog.notation.roles import Role


class TableBlock(Struct, dict=True):
    header: Strip
    # The rows of the sheet that the header is made of.
    above: list[Strip]
    rows: list[Strip] = []
    # The lines before each row, by that row's index. Those after the last row have the next index.
    lines: dict[int, list[Strip]] = {}
    # Which of the tab's columns it has, if another table stands beside it.
    columns: range | None = None
    # If it was turned round, which of its columns the header and each row were.
    origins: list[int] | None = None

    @cached_property
    def action(self) -> int | None:
        """The column of the actions, if it may be a move table."""
        return next((at for at, text in enumerate(self.header.texts) if label_in(text) is Role.ACTION), None)

    @property
    def width(self) -> int:
        return max(len(row.texts) for row in (self.header, *self.rows))

    def strips(self) -> Iterator[Strip]:
        """As they stand on the tab."""
        yield from self.above
        for index, row in enumerate(self.rows):
            yield from self.lines.get(index, ())
            yield row

    def turned(self) -> "TableBlock":
        """With its first column as the header. Places and numbers before the names are no part of that."""
        strips = [self.header, *self.rows]
        filled = [index for index in range(self.width) if any(strip.text(index) for strip in strips)]
        while len(filled) > 2 and label_in(self.header.text(filled[0])) in (Role.RANK, Role.INDEX):
            del filled[0]
        header, *rows = (Strip.of([strip.cell(index) for strip in strips]) for index in filled)
        between = [line for index in sorted(self.lines) if index for line in self.lines[index]]
        lines = {0: self.lines.get(0, []), len(rows): between}
        return TableBlock(header, [*self.above, *self.rows], rows, lines, self.columns, filled)

    def own_columns(self, row: int) -> tuple[int, ...] | None:
        """The tab's columns that a game in this row needs, unless it has its lines to itself."""
        first = self.columns.start if self.columns else 0
        if self.origins:
            return first + self.origins[0], first + self.origins[row + 1]
        return tuple(self.columns) if self.columns else None


def are_counting(texts: Sequence[str]) -> bool:
    """Whether numbers go up or down as those of games do, which may start again each evening."""
    numbers = [number for text in texts if (number := number_in(text.lstrip("#"))) is not None]
    steps = [later - earlier for earlier, later in pairwise(numbers) if later != 1 and earlier != 1]
    return all(abs(step) <= 1 for step in steps) or min(steps) >= 0 or max(steps) <= 0
