"""The tables that a text draws with nothing but spaces, tabs or commas, as strips of cells among its other lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from hamlog.grid.rows import MAX_COLUMNS
from hamlog.grid.strips import Strip
from hamlog.model.cards import SEATS
from hamlog.notation.cells import DASHES, Cell
from hamlog.notation.labels import label_in
from hamlog.notation.roles import Role
from hamlog.notation.titles import is_plain_title
from hamlog.notation.tokens import split_comment
from hamlog.sheets.looks import FIGURES, Look, look

# A turn or a heading.
_NO_TABLE = re.compile(r": [^\W\d]")
_WIDE = re.compile(r"\s{2,}")
_SPACE = re.compile(r"\s+")
_MARKS = (re.compile(r" *[\t|] *"), _WIDE, re.compile(r" *; *"), re.compile(r" *, *"), _SPACE)
_RULE = re.compile(r"[-=_\s]{3,}")
_THREE_NUMBERS = re.compile(r"(?:(?:^|[\s,;])[-+]?(?:\d[\w?]?\d?|-)(?![^\s,;]).*?){3}")
_BEGINS_A_HEADER = re.compile(r"[^\W\d_]+|#(?=\s\s)")
# "Cem: 9, 18, 26" has the scores of three games. Only between commas is a dash a game that was sat out.
_SERIES = re.compile(
    r"(?P<name>[^\W\d][^\d:,;\t]{0,60}?)[:,;\s]+"
    r"(?P<scores>-?\d{1,3}(?:(?:\s*[,;/|]\s*|\s+)-?\d{1,3}){1,250}|(?:-?\d{1,3}|-)(?:[,;] ?(?:-?\d{1,3}|-)){1,250})"
)


def with_spaced_tables(strips: Sequence[Strip]) -> Iterator[Strip]:
    index = 0
    while index < len(strips):
        is_plain = _NO_TABLE.search(strips[index].texts[0], 0, 100)
        found = None if is_plain else _table_at(strips, index) or _series_at(strips, index)
        table, length = found or ([strips[index]], 1)
        yield from table
        index += length


def _lines_from(strips: Sequence[Strip], start: int) -> Iterator[Strip]:
    return takewhile(lambda strip: len(strip.texts) == 1, (strips[at] for at in range(start, len(strips))))


def _table_at(strips: Sequence[Strip], start: int) -> tuple[list[Strip], int] | None:
    """A line of words with rows of numbers below, and how many lines that takes."""
    first = strips[start]
    if len(first.texts) > 1 or ": " in first.texts[0] or not (word := _BEGINS_A_HEADER.match(first.texts[0])):
        return None
    below = next(
        (line for line in islice(_lines_from(strips, start + 1), 2) if not _RULE.fullmatch(line.texts[0])), None
    )
    if below is None or not (label_in(word[0]) or _THREE_NUMBERS.search(below.texts[0], 0, 400)):
        return None
    mark = next((mark for mark in _MARKS if mark.search(first.texts[0])), _SPACE)
    header = _Header(_split(first, mark), mark)
    if not 1 < len(header.cells) < MAX_COLUMNS or any(look(cell.text) in FIGURES for cell in header.cells):
        return None
    rows, length = list[Strip](), 0
    for count, line in enumerate(_lines_from(strips, start + 1), 2):
        if cells := header.row_of(line, first.indent):
            rows.append(Strip.of(cells, gap=line.gap))
            length = count
        elif not _RULE.fullmatch(line.texts[0]):
            break
    table = [Strip.of([Cell("", first.line, -1), *header.cells], gap=first.gap), *rows]
    has_corner = any(row.texts[0] for row in rows)
    return ([row if has_corner else row.only(range(1, len(table[0].texts))) for row in table], length) if rows else None


class _Header:
    def __init__(self, cells: list[Cell], mark: re.Pattern[str]) -> None:
        self.cells, self._mark = cells, mark
        self._is_tally = any(label_in(cell.text) is Role.PLAYER for cell in cells)

    def row_of(self, line: Strip, indent: int) -> list[Cell] | None:
        """A cell for each of the header's, after one for a label that stands to the left of them all."""
        cells, nothing = _split(line, self._mark), Cell("", line.line, -1)
        aligned = None
        if self._mark is _WIDE and len(cells) < len(self.cells):
            aligned = self._aligned(cells, line.indent - indent)
            cells = cells if aligned else _split(line, _SPACE)
        looks = [look(cell.text) for cell in cells if cell.text]
        scores = len(looks) - looks.count(Look.WORDS) - looks.count(Look.DATE) - looks.count(Look.MOVE)
        if not (scores > 0 if self._is_tally else scores >= min(SEATS) and scores > looks.count(Look.WORDS)):
            return None
        extra = len(cells) - len(self.cells)
        if aligned or extra == 0:
            return aligned or [nothing, *cells]
        if extra < 0:
            # Only a mark can show that the last cells are the empty ones.
            return None if self._mark in (_SPACE, _WIDE) else [nothing, *cells, *[nothing] * -extra]
        return self._with_label(line.cell(0), cells, extra)

    def _with_label(self, line: Cell, cells: list[Cell], extra: int) -> list[Cell] | None:
        """The first cells are the row's label, such as "Game 2". It has a column of its own, or stands to the left."""
        has_column = label_in(self.cells[0].text) is not None
        words = extra + 1 if has_column else extra
        label = cells[0] if words == 1 else line.part(0, cells[words].offset - line.offset)
        if words > 1 and not is_plain_title(label.text):
            return None
        return [Cell("", line.line, -1), label, *cells[words:]] if has_column else [label, *cells[words:]]

    def _aligned(self, cells: list[Cell], shift: int) -> list[Cell] | None:
        """Each cell under the label that it overlaps. None unless that is clear."""
        row = [Cell("", cells[0].line, -1)] * (1 + len(self.cells))
        edges = [(head.offset, head.offset + len(head.text)) for head in self.cells]
        for cell in cells:
            start, end = cell.offset + shift, cell.offset + shift + len(cell.text)
            under = [at for at, (left, right) in enumerate(edges, 1) if start < right and left < end]
            if not under and end <= self.cells[0].offset:
                under = [0]
            if len(under) != 1 or row[under[0]].text:
                return None
            row[under[0]] = cell
        return row


def _split(line: Strip, mark: re.Pattern[str]) -> list[Cell]:
    cell = line.cell(0) if line.texts[0][0] == "#" else split_comment(line.cell(0))[0]
    cuts = islice(mark.finditer(cell.text), MAX_COLUMNS)
    edges = [0, *(edge for found in cuts for edge in found.span()), len(cell.text)]
    return [cell.part(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _series_at(strips: Sequence[Strip], start: int) -> tuple[list[Strip], int] | None:
    """Lines with a name and equally many scores each, below a header that numbers the games."""
    rows: list[Strip] = []
    for line in _lines_from(strips, start):
        found = _SERIES.fullmatch(line.texts[0][:2000].translate(DASHES))
        if not found or (rows and line.gap) or label_in(found["name"]) or is_plain_title(found["name"].split()[0]):
            break
        scores = re.compile(r"-?\d+|-").finditer(found.string, found.start("scores"))
        cells = [line.cell(0).part(*span) for span in (found.span("name"), *(score.span() for score in scores))]
        if rows and len(cells) != len(rows[0].texts):
            break
        rows.append(Strip.of(cells))
    if len(rows) < min(SEATS):
        return None
    numbers = [Cell(str(game or ""), rows[0].line, -1) for game in range(len(rows[0].texts))]
    return [Strip.of(numbers, gap=strips[start].gap), *rows], len(rows)
