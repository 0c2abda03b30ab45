"""A text file as rows: split at its separator if it is a table, else one cell a line."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from hamlog.formats.grid.rows import MAX_COLUMNS, MAX_ROWS, TOO_MANY_COLUMNS, TOO_MANY_ROWS, Row, Tab
from hamlog.formats.sheets.headers import Header, header_at, is_figure
from hamlog.formats.source import BINARY
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import clean

LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

_SEPARATORS = "\t;,|"
_EXCEL_HINT = re.compile(r'\ufeff?"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_SAMPLE = 80
_END = "\0"


def text_tab(text: str, file: str) -> Tab:
    if "\0" in text:
        raise Unreadable(BINARY)
    lines = [found[0] for found in islice(LINE.finditer(text.removeprefix("\ufeff")), MAX_ROWS + 1)]
    if len(lines) > MAX_ROWS:
        raise Unreadable(TOO_MANY_ROWS, MAX_ROWS + 1)
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])) and hint[1] in _SEPARATORS:
        lines[0], separator = "\n", hint[1]
    else:
        separator = _separator(lines[:_SAMPLE], file)
    if separator:
        return Tab(None, list(_rows(lines, separator)), separator)
    return Tab(None, [Row(number, [text]) for number, line in enumerate(lines, 1) if (text := clean(line))], None)


def _separator(sample: list[str], file: str) -> str | None:
    """The one under which some row is a header. Counting marks would be misled by titles and remarks."""
    whole = "".join(sample)
    present = sorted((mark for mark in _SEPARATORS if mark in whole), key=whole.count, reverse=True)
    is_table = file.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    for separator in [*present, " "]:
        rows: list[Row] = []
        try:
            rows.extend(_rows(sample, separator))
        except Unreadable as error:
            if is_table and error.said.kind == TOO_MANY_COLUMNS.kind and [separator] == present[:1]:
                raise
        for index in range(len(rows) if separator != " " else min(len(rows), 6)):
            header = header_at(rows, index)
            if header and (separator != " " or _is_aligned(header, rows[index : index + 2])):
                return separator
    saved_by_spreadsheet = any(line.startswith('"') or line.rstrip("\r\n")[-1:] in present for line in sample)
    return present[0] if is_table and present and saved_by_spreadsheet else None


def _is_aligned(header: Header, rows: list[Row]) -> bool:
    """Spaces part the words of any text, so they count only where that gives a plain table of numbers."""
    if header.kind == "across":
        first = rows[-1].texts
        return (
            header.labels.get(0) in ("game", "round")
            and len(first) == len(rows[0].texts)
            and all(map(is_figure, first))
        )
    return header.kind == "tally" and not header.others


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            if record and record[-1].endswith(_END):
                if record != [_END]:
                    raise Unreadable("A quotation mark opens a cell here, and nothing closes it.", line)
                return
            if len(record) > MAX_COLUMNS:
                if any(record[MAX_COLUMNS:]):
                    raise Unreadable(TOO_MANY_COLUMNS, line)
                del record[MAX_COLUMNS:]
            texts = [clean(text) if text else text for text in record]
            if any(texts):
                yield Row(line, texts)
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable("A cell is longer than the limit of 64 KiB. Is a quotation mark left open?", line) from None
