"""What .xlsx and .ods share: streaming their XML, filling tabs within the limits, and numbers and dates as text.

The workbook libraries build their strings, styles or grid before a caller can look at their size, and
cannot tell an uncalculated formula from an empty cell in one pass. Here each limit is checked as it nears.
"""

import datetime
from bisect import bisect_left
from collections.abc import Callable
from typing import IO
from xml.parsers import expat

from hamlog.grid.formulas import Zero, never_calculated
from hamlog.grid.rows import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_LARGE,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    Row,
    Tab,
)
from hamlog.messages import Message, message
from hamlog.model.game import PassedOver
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import clean

MAX_UNPACKED = 256 * 1024 * 1024
DAMAGED = message("workbook.damaged")
NO_WORKBOOK = message("workbook.no-workbook")
TEXT_BOX = message("workbook.text-box")
COMMENT = message("workbook.comment")
COVERED = message("workbook.covered")
# Spreadsheets count days from here.
DAY_ZERO = datetime.datetime(1899, 12, 30)

_MAX_DEPTH = 64
_MAX_TABS = 10_000
_CHUNK = 1024 * 1024
_DAY = 24 * 60 * 60
# A smaller count of days is a score in a cell that once held a date.
_FIRST_DATE, _LAST_DATE = 1000, 2_900_000
_LIKELY_DATES = (28_000, 69_000)

Attributes = dict[str, str]
Shown = Callable[[float], str | None]


class Stored(str):
    """The text of a cell that holds a number, a date or a truth value, with what a copy needs to store the same."""

    value: float | bool
    number_format: str


class Book:
    """A workbook as it is being read, one tab after the other."""

    def __init__(self, *, keep_values: bool) -> None:
        self._keep_values = keep_values
        self.tabs: list[Tab] = []
        # The elements around the current one, without their prefixes.
        self.path: list[str] = []
        # Where character data goes. It is gathered only inside the elements that hold values.
        self.characters: list[str] | None = None
        # The program that wrote the file asks for its formulas to be calculated.
        self.wants_calculation = False
        # The day that the workbook counts from, in days after DAY_ZERO.
        self.first_day = 0.0
        self._spent = self._row_count = self._unpacked = 0

    def parse(self, stream: IO[bytes], start: Callable[[str, Attributes], None], end: Callable[[str], None]) -> None:
        path, progress = self.path, False

        def opened(name: str, attributes: Attributes) -> None:
            nonlocal progress
            progress = True
            if len(path) == _MAX_DEPTH:
                raise Unreadable(DAMAGED)
            start(tag := name.rpartition(":")[2], attributes)
            path.append(tag)

        def characters(text: str) -> None:
            nonlocal progress
            progress = True
            if self.characters is not None:
                self.characters.append(text)
                self.spend(len(text) // 2)

        def refuse(*_: object) -> None:
            raise Unreadable(DAMAGED)

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, lambda _: end(path.pop())
        # No spreadsheet declares entities, and they are how a small file grows without bound.
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = characters, refuse
        with stream:
            while chunk := stream.read(_CHUNK):
                progress = False
                parser.Parse(chunk, False)
                self._unpacked += len(chunk)
                if (len(chunk) == _CHUNK and not progress) or self._unpacked > MAX_UNPACKED:
                    raise Unreadable(TOO_LARGE)
            parser.Parse(b"", True)

    def spend(self, size: int) -> None:
        """A workbook may hold about as much as the largest text sheet. Text is paid for as read and as placed."""
        self._spent += size
        if self._spent > 2 * MAX_BYTES:
            raise Unreadable(TOO_LARGE)

    def begin_tab(self, name: str, unread: Message | None) -> None:
        if len(self.tabs) == _MAX_TABS:
            raise Unreadable(message("workbook.too-many-tabs", limit=_MAX_TABS))
        self._name, self._unread = name, unread
        self._rows: list[Row] = []
        self._texts: list[str] = []
        self._merged: list[tuple[int, int, int, int]] = []
        self._passed_over: list[PassedOver] = []
        self._zeros: list[Zero] = []
        self._calculated = 0

    def put(self, text: str, line: int, column: int, repeats: int = 1) -> None:
        if column + repeats > MAX_COLUMNS:
            self._beyond(TOO_MANY_COLUMNS, line)
        elif column < len(self._texts):
            raise Unreadable(DAMAGED)
        else:
            self._texts += [""] * (column - len(self._texts)) + [text] * repeats

    def number(self, stored: str, shown: Shown | None = None) -> str:
        """A stored number as text. `shown` is for a cell that is formatted as a date or a time."""
        days = float(stored)
        # A date that has lost its format would be misread by the reader of sheets, which knows only the usual count.
        if self.first_day and not shown and _LIKELY_DATES[0] < days < _LIKELY_DATES[1]:
            shown = date_text
        since_day_zero = days + self.first_day * (days >= _FIRST_DATE)
        if text := shown and shown(since_day_zero):
            return self.stored(text, since_day_zero, format_of(text))
        return self.stored(_number_text(stored), days)

    def stored(self, text: str, value: float | bool, number_format: str = "General") -> str:
        if not self._keep_values:
            return text
        cell = Stored(text)
        cell.value, cell.number_format = value, number_format
        return cell

    def formula(self, formula: str, value: str, line: int, column: int) -> None:
        """Take note of a formula's stored value, since some writers store 0 for what they cannot calculate."""
        if value == "0":
            self.spend(32)
            self._zeros.append(Zero(line, column, formula))
        elif value:
            self._calculated += 1

    def end_row(self, line: int, repeats: int = 1) -> None:
        texts, self._texts = self._texts, []
        if texts and max(line - 1, self._row_count) + repeats > MAX_ROWS:
            self._beyond(TOO_MANY_ROWS, line)
        elif texts:
            self._row_count += repeats
            self.spend(repeats * (2 * len(texts) + sum(map(len, texts))))
            self._rows.extend(Row(line + offset, texts.copy()) for offset in range(repeats))

    def merge(self, line: int, column: int, lines: int, columns: int) -> None:
        if lines > 0 and columns > 0 and lines * columns > 1:
            self.spend(32)
            self._merged.append((line, column, lines, columns))

    def pass_over(self, text: str, line: int | None, why: Message) -> None:
        if text := clean(text):
            self.spend(32 + len(text))
            self._passed_over.append(PassedOver(line, text, why))

    def end_tab(self) -> None:
        by_line = {row.line: row.texts for row in self._rows}
        doubted = not self._calculated or (self.wants_calculation and len(self._zeros) > self._calculated)
        for zero in never_calculated(self._zeros, by_line, doubted=doubted):
            if zero.column < len(texts := by_line.get(zero.line, [])):
                texts[zero.column] = zero.formula
        merged = self._uncover(list(by_line)) if self._merged and self._rows else []
        rows = [row for row in self._rows if any(row.texts)]
        self.tabs.append(Tab(self._name, rows, ",", self._unread, merged, self._passed_over))

    def _uncover(self, filled: list[int]) -> list[tuple[int, int, int, int]]:
        """Empty the cells that a merged one covers. Gives the ranges, cut to the part of the tab that is in use."""
        width, ranges = max(len(row.texts) for row in self._rows), []
        for line, column, lines, columns in self._merged:
            lines, columns = min(lines, filled[-1] + 1 - line), min(columns, width - column)
            if lines < 1 or columns < 1 or lines * columns == 1:
                continue
            self.spend(8 * lines * columns)
            ranges.append((line, column, lines, columns))
            for row in self._rows[bisect_left(filled, line) : bisect_left(filled, line + lines)]:
                for index in range(column + (row.line == line), min(column + columns, len(row.texts))):
                    self.pass_over(row.texts[index], row.line, COVERED)
                    row.texts[index] = ""
        return ranges

    def _beyond(self, limit: Message, line: int) -> None:
        """A tab that is not read anyway is no reason to refuse the others."""
        if self._unread is None:
            raise Unreadable(message("workbook.see-tab", what=limit, tab=self._name), line)


def _number_text(text: str) -> str:
    number = round(float(text), 9)
    return str(int(number)) if number.is_integer() and abs(number) < 1e15 else text


def date_text(days: float) -> str | None:
    """A count of days as an ISO date, with its time of day if it has one. None if it cannot be meant as a date."""
    if 0 < days < 1:
        return time_text(days)
    if not _FIRST_DATE <= days < _LAST_DATE:
        return None
    return (DAY_ZERO + datetime.timedelta(seconds=round(days * _DAY))).isoformat(" ").removesuffix(" 00:00:00")


def time_text(days: float) -> str | None:
    """The time of day alone. None for a small whole number, which is a score in a cell that once held a time."""
    if not 0 <= days < _LAST_DATE or (days.is_integer() and 0 < days < _FIRST_DATE):
        return None
    return (DAY_ZERO + datetime.timedelta(seconds=round(days * _DAY))).time().isoformat()


def days_of(date: str) -> float:
    """An ISO date, perhaps with a time, as a count of days."""
    moment = datetime.datetime.fromisoformat(date[:19].removesuffix("Z")).replace(tzinfo=None)
    return (moment - DAY_ZERO) / datetime.timedelta(1)


def format_of(text: str) -> str:
    """The number format that shows a date, a time or both as this text does."""
    return " ".join(form for mark, form in (("-", "yyyy-mm-dd"), (":", "hh:mm:ss")) if mark in text)
