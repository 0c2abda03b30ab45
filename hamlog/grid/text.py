"""A text file as rows: one cell a line, or split at a separator."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from hamlog.grid.rows import BINARY, MAX_COLUMNS, MAX_ROWS, TOO_MANY_COLUMNS, TOO_MANY_ROWS, Row, Tab
from hamlog.messages import message
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import clean

LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

_SEPARATORS = "\t;,|"
_EXCEL_HINT = re.compile(r'\ufeff?"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_END = "\0"


def lines_of(text: str) -> tuple[list[str], str | None]:
    """The lines, and the separator if the file names it as Excel does."""
    if "\0" in text:
        raise Unreadable(BINARY)
    lines = [found[0] for found in islice(LINE.finditer(text.removeprefix("\ufeff")), MAX_ROWS + 1)]
    if len(lines) > MAX_ROWS:
        raise Unreadable(TOO_MANY_ROWS, MAX_ROWS + 1)
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])) and hint[1] in _SEPARATORS:
        return ["\n", *lines[1:]], hint[1]
    return lines, None


def separators_in(lines: Sequence[str]) -> list[str]:
    """The commonest first."""
    whole = "".join(lines)
    return sorted((mark for mark in _SEPARATORS if mark in whole), key=whole.count, reverse=True)


def text_tab(lines: Sequence[str], separator: str | None) -> Tab:
    if separator:
        return Tab(None, list(rows_of(lines, separator)), separator)
    filled = ((number, text, line) for number, line in enumerate(lines, 1) if (text := clean(line)))
    return Tab(None, [Row(number, [text], 0, len(line) - len(line.lstrip(" "))) for number, text, line in filled], None)


def rows_of(lines: Sequence[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            if record and record[-1].endswith(_END):
                if record != [_END]:
                    raise Unreadable(message("sheets.open-quote"), line)
                return
            if len(record) > MAX_COLUMNS:
                if any(record[MAX_COLUMNS:]):
                    raise Unreadable(TOO_MANY_COLUMNS, line)
                del record[MAX_COLUMNS:]
            texts = [clean(text) if text else text for text in record]
            if any(texts):
                yield Row(line, texts, reader.line_num - line)
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable(message("sheets.long-cell"), line) from None
