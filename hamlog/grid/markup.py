"""The tables that a text draws, with Markdown's pipes or with HTML, as strips of cells among its other lines."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import pairwise

from msgspec.structs import replace

from hamlog.grid.rows import MAX_COLUMNS, MAX_ROWS, TOO_MANY_COLUMNS, TOO_MANY_ROWS
from hamlog.grid.strips import Strip
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import Cell, clean

_BLOCKS = "h[1-6]|table|thead|tbody|tfoot|tr|t[dh]|caption|p|div|br|hr|[uo]l|li|dt|section|details|summary|title"
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*|!)([^<>]{0,2000})>")
_BLOCK = re.compile(_BLOCKS, re.IGNORECASE)
_OPENS_HTML = re.compile(rf"<(?:{_BLOCKS}|html|!doctype)[ >/]", re.IGNORECASE)
_SPAN = re.compile(r"(col|row)span=.?([0-9]{1,2})", re.IGNORECASE)
_PIPE = re.compile(r"(?<!\\)[|│┃║]")
_BORDER = re.compile(r"(?=.*[|+│┼╋╬┬┴])(?=.*[-=─━═])[-=:|+ \u2500-\u257f]+")


_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def with_tables(strips: Sequence[Strip]) -> list[Strip]:
    """Lines that hold nothing but markup are left out."""
    if any(strip.texts[0][0] == "<" and _OPENS_HTML.match(strip.texts[0]) for strip in strips):
        return list(_with_pipes(_Html().read(strips)))
    return list(_with_pipes(_with_comments(strips)))


def _with_comments(strips: Sequence[Strip]) -> list[Strip]:
    """Lines between "<!--" and "-->" become what a sheet's own comments are."""
    marked, first = list(strips), None
    for at, strip in enumerate(strips):
        text = strip.texts[0]
        if first is None and text.startswith("<!--"):
            first = at
        if first is not None and "-->" in text:
            # A line that goes on after the comment is read.
            stop = at if text.partition("-->")[2] else at + 1
            marked[first:stop] = (Strip([f"#: {one.texts[0]}"], one.line) for one in strips[first:stop])
            first = None
    return marked


def _with_pipes(strips: Sequence[Strip]) -> Iterator[Strip]:
    inside = gap = False
    for strip, following in zip(strips, [*strips[1:], None], strict=False):
        text = strip.texts[0]
        if len(strip.texts) > 1 or not (_PIPE.search(text) or text[:1] in "+┌┏╔├┣╠└┗╚"):
            inside = False
        elif _BORDER.fullmatch(text):
            gap |= strip.gap
            continue
        else:
            is_header = following is not None and not following.gap and _BORDER.fullmatch(following.texts[0])
            inside = bool(_PIPE.match(text) or is_header or (inside and not strip.gap))
        cells = _between_pipes(strip.cell(0)) if inside else strip.places
        if cells and any(cell.text for cell in cells):
            yield Strip.of(cells, gap=gap or strip.gap)
        elif not inside:
            yield Strip(strip.texts, strip.line, True) if gap else strip
        gap = inside and not (cells and any(cell.text for cell in cells))


def _between_pipes(line: Cell) -> list[Cell]:
    edges = [-1, *(found.start() for found in _PIPE.finditer(line.text)), len(line.text)]
    if len(edges) > MAX_COLUMNS + 3:
        raise Unreadable(TOO_MANY_COLUMNS, line.line)
    line = replace(line, text=_BREAK.sub(lambda found: ";".ljust(len(found[0])), line.text))
    cells = [line.part(left + 1, right) for left, right in pairwise(edges)]
    return cells[edges[1] == 0 : len(cells) - (edges[-2] == len(line.text) - 1)]


class _Html:
    """Only as much of HTML as says where a line, a row or a cell ends."""

    def __init__(self) -> None:
        self.strips: list[Strip] = []
        self.pieces: list[Cell] = []
        self.row: list[Cell] | None = None
        # For each column, how many more rows a cell from above covers.
        self.covered: dict[int, int] = {}
        self.in_cell, self.width, self.prefix = False, 1, ""
        self.gap = self.in_code = self.in_table = False

    def read(self, strips: Sequence[Strip]) -> list[Strip]:
        for strip in strips:
            line, at = strip.cell(0), 0
            self.gap |= strip.gap and not self.in_table
            for tag in _TAG.finditer(line.text):
                self._text(line, at, tag.start())
                self._tag(tag[2].lower(), tag[3], line.line, closes=bool(tag[1]))
                at = tag.end()
            self._text(line, at, len(line.text))
            if self.in_cell:
                self.pieces.append(Cell(" ", line.line))
            else:
                self._end_line()
        self._end_row(strips[-1].line)
        return self.strips

    def _text(self, line: Cell, start: int, end: int) -> None:
        if start < end and not self.in_code:
            self.pieces.append(Cell(line.text[start:end], line.line, 0, start))

    def _tag(self, name: str, attributes: str, line: int, *, closes: bool) -> None:
        if name in ("script", "style"):
            self.in_code = not closes
        elif self.in_code:
            return
        elif name in ("td", "th"):
            self._end_cell(line)
            if not closes:
                self._begin_cell(attributes, line)
        elif name in ("tr", "table"):
            self._end_row(line)
            self.in_table = name == "tr" or not closes
            self.gap |= name == "table"
        elif _BLOCK.fullmatch(name) and self.in_cell:
            self.pieces.append(Cell(" ", line))
        elif _BLOCK.fullmatch(name):
            self._end_line()
            self.gap |= name in ("ul", "ol", "hr")
            self.prefix = "#" * int(name[1]) + " " if name[-1].isdigit() and not closes else ""

    def _taken(self, line: int) -> Cell:
        """The text so far. It can be edited in place only if it stands in the file just so."""
        pieces, self.pieces = self.pieces, []
        text = clean(unescape("".join(piece.text for piece in pieces)))
        first = next((piece.part(0) for piece in pieces if piece.text.strip()), Cell("", line))
        return first if text and text == first.text else Cell(text, first.line, -1, first.offset)

    def _end_line(self) -> None:
        if (cell := self._taken(0)).text:
            self._add([Cell(self.prefix + cell.text, cell.line, -1) if self.prefix else cell])

    def _begin_cell(self, attributes: str, line: int) -> None:
        self._end_line()
        self.row = self.row or []
        while self.covered.get(len(self.row)):
            self.row.append(Cell("", line, -1))
        if len(self.row) >= MAX_COLUMNS:
            raise Unreadable(TOO_MANY_COLUMNS, line)
        spans = {way.lower(): int(count) for way, count in _SPAN.findall(attributes)}
        self.in_cell, self.width = True, spans.get("col", 1)
        self.covered[len(self.row)] = spans.get("row", 0)

    def _end_cell(self, line: int) -> None:
        if self.in_cell and self.row is not None:
            self.row += [self._taken(line), *[Cell("", line, -1)] * (self.width - 1)]
        self.in_cell = False

    def _end_row(self, line: int) -> None:
        self._end_cell(line)
        if self.row:
            self.covered = {column: rows - 1 for column, rows in self.covered.items() if rows > 1}
            if any(cell.text for cell in self.row):
                self._add(self.row)
        self.row = None
        self._end_line()

    def _add(self, cells: list[Cell]) -> None:
        if len(self.strips) == MAX_ROWS:
            raise Unreadable(TOO_MANY_ROWS, cells[0].line)
        self.strips.append(Strip.of(cells, gap=self.gap))
        self.gap = False
