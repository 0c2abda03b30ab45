"""Games into any format that hamlog writes. The file's name says which."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from hamlog.club.settings import NO_SETTINGS
from hamlog.engine.verdict import standing
from hamlog.formats import known
from hamlog.formats.club_file import settings_for
from hamlog.formats.csv_export import delimited, separator_in
from hamlog.formats.excel import TooMuchForSheet, put_cell, workbook_bytes
from hamlog.formats.log import jsonl
from hamlog.formats.saving import STDOUT, save
from hamlog.grid.rows import MAX_BYTES, MAX_ROWS
from hamlog.messages import Language, Message, message
from hamlog.model.events import Event, Rules, Start, Undo
from hamlog.model.game import MAX_LINE
from hamlog.model.problems import Unreadable
from hamlog.sheets.writer import Value, move_list, move_table

if TYPE_CHECKING:
    from xlsxwriter import Workbook

# JSON lets these stand as they are, and a terminal would obey them.
_STEERING = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

Events = Sequence[Event]


def can_hold_games(format: known.Format) -> bool:
    return format.write not in (None, "page")


def write_games(
    path: str, games: Iterable[Events], *, replace: bool, language: Language = "en"
) -> tuple[int, list[Message]]:
    """Write each game's events. Returns how many games there were, and what the format could not hold."""
    format, lost, counter = known.to_write(path), dict[Message, None](), itertools.count()
    data = encoded(path, format, (events for events, _ in zip(games, counter, strict=False)), language, lost)
    save(path, map(_fit_for_a_terminal, data) if path == STDOUT else data, replace=replace)
    return next(counter), sorted(lost, key=str)


def encoded(
    path: str, format: known.Format, games: Iterable[Events], language: Language, lost: dict[Message, None]
) -> Iterator[bytes]:
    kept = (_for_sheet(events, lost) for events in games)
    if format.write != "log" and _has_club_rules(path):
        kept = (_with_rules_stated(events) for events in kept)
    match format.write:
        case "log":
            return map(jsonl.encode, games)
        case "list":
            return _within_limits(f"{line}\n" for events in kept for line in [*move_list(events, language), ""])
        case "csv" | "tsv":
            lines = delimited(_rows(kept, language), separator_in(language) if format.write == "csv" else "\t")
            # Only this mark tells Excel of UTF-8.
            return _within_limits(lines, first="\ufeff")
        case "xlsx":
            return _workbook(_rows(kept, language), language)
    raise ValueError(f"hamlog writes no games as {format.endings[0]}")


def _fit_for_a_terminal(lines: bytes) -> bytes:
    """The same JSON, in other escapes."""
    return _STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", lines.decode()).encode()


def _for_sheet(events: Events, lost: dict[Message, None]) -> list[Event]:
    kept: list[Event] = [event for index in standing(events) if not isinstance(event := events[index], Undo)]
    if len(kept) < len(events):
        lost[message("convert.undone-events")] = None
    if any(event.at for event in kept):
        lost[message("convert.times")] = None
    if isinstance(start := kept[0], Start) and start.meta is not None and start.meta.keys() != {"time"}:
        lost[message("convert.meta")] = None
    return kept


def _has_club_rules(path: str) -> bool:
    """Whether a hamlog.toml gives house rules to any sheet there that states none."""
    try:
        return bool((settings_for(path, NO_SETTINGS).rules or Rules()).unusual())
    except Unreadable:
        # It may have some once it is mended.
        return True


def _with_rules_stated(events: list[Event]) -> list[Event]:
    start = events[0]
    return [structs.replace(start, rules=start.rules or Rules()), *events[1:]] if isinstance(start, Start) else events


def _rows(games: Iterable[Events], language: Language) -> Iterator[list[Value]]:
    count = 0
    for events in games:
        rows = [*([[]] if count else []), *move_table(events, language)]
        count += len(rows)
        if count > MAX_ROWS:
            raise TooMuchForSheet(message("convert.most-rows", rows=MAX_ROWS))
        yield from rows


def _within_limits(lines: Iterable[str], first: str = "") -> Iterator[bytes]:
    size = 0
    for count, line in enumerate(lines, 1):
        data = (first + line if count == 1 else line).encode()
        size += len(data)
        if count > MAX_ROWS or size > MAX_BYTES or len(line) > MAX_LINE:
            raise TooMuchForSheet(message("convert.most-text", rows=MAX_ROWS))
        yield data


def _workbook(rows: Iterable[list[Value]], language: Language) -> Iterator[bytes]:
    yield workbook_bytes(lambda book: _add_tab(book, rows, language), row_by_row=True)


def _add_tab(book: "Workbook", rows: Iterable[list[Value]], language: Language) -> None:
    tab = book.add_worksheet(message("convert.tab").worded(language))
    for columns in ("A:A", "D:E", "H:H"):
        tab.set_column(columns, 16)
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if value != "":
                put_cell(tab, row, column, value)
