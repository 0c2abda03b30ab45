"""Figures as CSV that a spreadsheet in the reader's language opens rightly."""

import csv
import io
from collections.abc import Iterable, Iterator

from hamlog.messages import Language
from hamlog.messages.wording import grammar
from hamlog.model.strings import harmless


def separator_in(language: Language) -> str:
    """Where the comma is the decimal mark, Excel parts cells at ";"."""
    return ";" if ".".translate(grammar(language).DIGITS) == "," else ","


def delimited(rows: Iterable[Iterable[object]], separator: str) -> Iterator[str]:
    writer = csv.writer(line := io.StringIO(), delimiter=separator, lineterminator="\n")
    for row in rows:
        line.truncate(line.seek(0))
        writer.writerow(row)
        yield line.getvalue()


def as_csv(rows: Iterable[Iterable[object]], language: Language) -> Iterator[bytes]:
    """A line of UTF-8 for each row. None is an empty cell, and text never becomes a formula."""
    point = ".".translate(grammar(language).DIGITS)
    cells = ([value if value is None or type(value) is int else _cell(value, point) for value in row] for row in rows)
    for count, line in enumerate(delimited(cells, separator_in(language))):
        # Excel takes a file for UTF-8 only by its first mark.
        yield line.encode("utf-8" if count or point == "." else "utf-8-sig")


def _cell(value: object, point: str) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).replace(".", point)
    if isinstance(value, str):
        text = harmless(value)
        # A spreadsheet takes the apostrophe to mean that text follows.
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return value
