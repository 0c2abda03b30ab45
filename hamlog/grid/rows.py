"""Tabs of rows: the one shape that every sheet has, whatever its file was."""

import csv
import io
from collections.abc import Iterable

from msgspec import Struct

from hamlog.messages import Message, message
from hamlog.model.game import PassedOver
from hamlog.model.problems import NoRecord, Unreadable

MAX_BYTES = 16 * 1024 * 1024
MAX_ROWS = 200_000
MAX_COLUMNS = 256
ZIP_MAGIC = b"PK\x03\x04"
# The keyword of a workbook of standings, which is no record of games.
SEASON_MARK = "hamlog season"
OWN_REPORT = message("files.report")
NO_GAME = message("files.no-game")
BINARY = NoRecord("files.binary")
HIDDEN = message("workbook.hidden")
TOO_LARGE = message("workbook.too-large")
TOO_MANY_ROWS = message("workbook.too-many-rows", limit=MAX_ROWS)
TOO_MANY_COLUMNS = message("workbook.too-many-columns", limit=MAX_COLUMNS)


class Row(Struct, frozen=True, gc=False):
    """A row with something in it. `line` counts from 1, so a gap between lines is an empty row."""

    line: int
    texts: list[str]
    # The line breaks inside its cells, each of which takes a line of a CSV file.
    breaks: int = 0
    # The spaces before a line of plain text.
    indent: int = 0


class Tab(Struct, frozen=True):
    """A workbook's tab, or a whole text file. Plain text has no separator, and one cell a row."""

    name: str | None
    rows: list[Row]
    separator: str | None
    # Why the tab as a whole is not read: it is hidden, or the program's own.
    unread: Message | None = None
    # Each merged range as (first line, first column, lines, columns). Only its first cell has text.
    merged: list[tuple[int, int, int, int]] = []
    # What the file holds beside its cells, such as a text box, or a covered cell's leftover.
    passed_over: list[PassedOver] = []


def whole(chunks: Iterable[bytes]) -> bytes:
    """A sheet's file is read all at once. Raises Unreadable as soon as it passes the limit."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_BYTES:
            raise Unreadable(TOO_LARGE)
    return bytes(data)


def shown(texts: list[str], separator: str | None) -> str:
    """A row as a line of its file."""
    if separator is None or (len(texts) == 1 and separator not in texts[0] and '"' not in texts[0]):
        return "".join(texts)
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(texts)
    return line.getvalue().removesuffix("\r\n")


def cells_of(texts: list[str], separator: str | None) -> list[str]:
    """A row's cells. A line of text has only one, unless it is of a Markdown table."""
    return texts if separator else "".join(texts).split("|")
