"""Games into any format that hamlog writes. The file's name says which."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from hamlog.engine.verdict import standing
from hamlog.formats.grid.rows import MAX_BYTES, MAX_ROWS
from hamlog.formats.log import jsonl
from hamlog.formats.saving import STDOUT, save
from hamlog.formats.sheets.writer import Value, move_list, move_table
from hamlog.model.events import Event, Start, Undo

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

SUFFIXES = (".jsonl", ".jsonl.gz", ".txt", ".csv", ".tsv", ".xlsx")

_LONGEST_CELL = 32_767


class TooMuchForSheet(ValueError):
    """The sheet would pass a limit, and so could not be read again."""


def suffix_of(path: str) -> str | None:
    """Which of the written formats the name asks for."""
    return ".jsonl" if path == STDOUT else next((s for s in SUFFIXES if path.lower().endswith(s)), None)


def write_games(path: str, games: Iterable[Sequence[Event]], *, replace: bool) -> tuple[int, set[str]]:
    """Write each game's events. Returns how many games there were, and what the format could not hold."""
    suffix, lost, counter = suffix_of(path), set[str](), itertools.count()
    games = (events for events, _ in zip(games, counter, strict=False))
    kept = (_for_sheet(events, lost) for events in games)
    if suffix == ".txt":
        save(
            path,
            _within_limits(f"{line}\n" for events in kept for line in [*move_list(events), ""]),
            replace=replace,
        )
    elif suffix in (".csv", ".tsv"):
        # Excel takes a file for UTF-8 only if it begins with a byte-order mark.
        lines = _delimited(_rows(kept), "," if suffix == ".csv" else "\t")
        save(path, _within_limits(lines, first="\ufeff"), replace=replace)
    elif suffix == ".xlsx":
        save(path, _workbook(_rows(kept)), replace=replace)
    else:
        save(path, map(jsonl.encode, games), replace=replace)
    return next(counter), lost


def _for_sheet(events: Sequence[Event], lost: set[str]) -> list[Event]:
    kept: list[Event] = [event for index in standing(events) if not isinstance(event := events[index], Undo)]
    if len(kept) < len(events):
        lost.add("undone events")
    if any(event.at for event in kept):
        lost.add('the times of events ("at")')
    if isinstance(kept[0], Start) and kept[0].meta is not None:
        lost.add('"meta"')
    return kept


def _rows(games: Iterable[Sequence[Event]]) -> Iterator[list[Value]]:
    count = 0
    for events in games:
        rows = [*([[]] if count else []), *move_table(events)]
        count += len(rows)
        if count > MAX_ROWS:
            raise TooMuchForSheet(f"a sheet holds {MAX_ROWS:,} rows at most")
        yield from rows


def _delimited(rows: Iterable[list[Value]], separator: str) -> Iterator[str]:
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=separator, lineterminator="\n").writerow(row)
        yield line.getvalue()


def _within_limits(lines: Iterable[str], first: str = "") -> Iterator[bytes]:
    size = 0
    for count, line in enumerate(lines, 1):
        data = (first + line if count == 1 else line).encode()
        size += len(data)
        if count > MAX_ROWS or size > MAX_BYTES or len(line) > jsonl.MAX_LINE:
            raise TooMuchForSheet(f"a sheet holds {MAX_ROWS:,} rows, 16 MiB and 64 KiB a line at most")
        yield data


def _workbook(rows: Iterable[list[Value]]) -> Iterator[bytes]:
    from openpyxl import Workbook

    book = Workbook()
    tab = book.worksheets[0]
    tab.title = "Games"
    for line, row in enumerate(rows, 1):
        put_row(tab, line, row)
    for letter in "ADEH":
        tab.column_dimensions[letter].width = 16
    yield workbook_bytes(book)


def put_row(tab: "Worksheet", line: int, values: Iterable[Value]) -> None:
    """Text stays text, whatever it begins with."""
    for column, value in enumerate(values, 1):
        if value != "":
            put_cell(tab, line, column, value)


def put_cell(tab: "Worksheet", line: int, column: int, value: Value) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    if isinstance(value, int):
        tab.cell(line, column, value)
        return
    if len(value) > _LONGEST_CELL:
        raise TooMuchForSheet(f"a cell holds {_LONGEST_CELL:,} characters at most")
    # In a workbook, _x000D_ is an escape, and _x005F_ the escape for its underscore.
    text = ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", value.replace("_x00", "_x005F_x00"))
    tab.cell(line, column, text).data_type = "s"


def workbook_bytes(book: "Workbook") -> bytes:
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
