"""Figures as CSV that a spreadsheet in the reader's language opens rightly."""

import csv
import io
from collections.abc import Iterable, Iterator

from hamlog.messages import Language
from hamlog.messages.wording import grammar
from hamlog.model.strings import harmless


def as_csv(rows: Iterable[Iterable[object]], language: Language) -> Iterator[bytes]:
    """A line of UTF-8 for each row. None is an empty cell, and text never becomes a formula."""
    point = ".".translate(grammar(language).DIGITS)
    # Where the comma is the decimal mark, Excel parts cells at ";". It takes a file for UTF-8 only by its first mark.
    separator, encoding = (",", "utf-8") if point == "." else (";", "utf-8-sig")
    writer = csv.writer(line := io.StringIO(), delimiter=separator, lineterminator="\n")
    for row in rows:
        line.truncate(line.seek(0))
        writer.writerow([value if value is None or type(value) is int else _cell(value, point) for value in row])
        yield line.getvalue().encode(encoding)
        encoding = "utf-8"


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
