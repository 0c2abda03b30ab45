"""The tabs of an OpenDocument spreadsheet: the content.xml of an .ods, or a whole .fods."""

import re
from typing import IO

from hamlog.grid.book import COMMENT, COVERED, NO_WORKBOOK, TEXT_BOX, Attributes, Book, date_text, days_of, time_text
from hamlog.grid.rows import HIDDEN, MAX_COLUMNS, MAX_ROWS, Tab
from hamlog.messages import message
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import clean

_CELLS = ("table-cell", "covered-table-cell")
_PARAGRAPHS = ("p", "h")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
# What a formula takes from another file is kept in a table with a name like 'file:///old.ods'#Season.
_CACHE = re.compile("'.*'#.*")
_DURATION = re.compile(r"P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_IN_A_DAY = (1, 24, 24 * 60, 24 * 60 * 60)


class Ods(Book):
    def __init__(self, *, keep_values: bool) -> None:
        super().__init__(keep_values=keep_values)
        self._hidden_styles: set[str] = set()
        self._style = ""
        self._in_tab = False
        self._value: list[str] = []
        # While inside a drawing or a comment: how deep it began, its text, and where text went before it.
        self._aside: tuple[int, list[str], list[str] | None] | None = None

    def read(self, content: IO[bytes]) -> list[Tab]:
        self.parse(content, self._start, self._end)
        return self.tabs

    def _start(self, tag: str, prefixed: Attributes) -> None:
        attributes = {name.rpartition(":")[2]: value for name, value in prefixed.items()}
        parent = self.path[-1] if self.path else ""
        if not self._in_tab:
            self._start_outside(tag, attributes, parent)
        elif tag in _PARAGRAPHS:
            self.spend(2)
            # A chart in a flat file brings its own table along.
            self.characters = None if "object" in self.path else self._aside[1] if self._aside else self._value
            self._add("\n")
        elif tag in _SPACES:
            self.spend(16)
            self._add(_SPACES[tag] * min(int(attributes.get("c", 1)), 64))
        elif self._aside:
            return
        elif tag in _CELLS:
            self._cell, self._value = attributes, []
        elif tag == "table-row":
            self._column, self._repeats = 0, _count(attributes, "number-rows-repeated")
            self._spans: list[tuple[int, int, int]] = []
        elif tag in ("frame", "annotation") or parent == "shapes" or (parent in _CELLS and tag != "list"):
            self._aside, self.characters = (len(self.path), [], self.characters), None

    def _start_outside(self, tag: str, attributes: Attributes, parent: str) -> None:
        if parent == "body" and tag != "spreadsheet":
            raise Unreadable(NO_WORKBOOK)
        if tag == "null-date" and "date-value" in attributes:
            self.first_day = days_of(attributes["date-value"])
        elif tag == "style":
            self._style = attributes.get("name", "")
        elif tag == "table-properties" and attributes.get("display") == "false":
            self.spend(100 + len(self._style))
            self._hidden_styles.add(self._style)
        elif tag == "table" and "object" not in self.path:
            name = attributes.get("name", "")
            if parent == "dde-link" or _CACHE.match(name[:1000]):
                self.begin_tab(name, message("workbook.cached"))
            else:
                self.begin_tab(name, HIDDEN if attributes.get("style-name") in self._hidden_styles else None)
            self._in_tab, self._line = True, 1

    def _add(self, text: str) -> None:
        if self.characters is not None:
            self.characters.append(text)

    def _end(self, tag: str) -> None:
        if tag in _PARAGRAPHS:
            self.characters = None
        elif self._aside:
            if len(self.path) == self._aside[0]:
                (_, text, self.characters), self._aside = self._aside, None
                line = None if "shapes" in self.path else self._line
                self.pass_over("".join(text), line, COMMENT if tag == "annotation" else TEXT_BOX)
        elif not self._in_tab:
            return
        elif tag in _CELLS:
            self._end_cell(covered=tag != "table-cell")
        elif tag == "table-row":
            self.end_row(self._line, self._repeats)
            for column, lines, columns in self._spans:
                for line in range(self._line, min(self._line + self._repeats, MAX_ROWS)):
                    self.merge(line, column, lines, columns)
            self._line += self._repeats
        elif tag == "table":
            self.end_tab()
            self._in_tab = False

    def _end_cell(self, *, covered: bool) -> None:
        cell, column = self._cell, self._column
        self._column += (repeats := _count(cell, "number-columns-repeated"))
        text = self._text()
        if covered:
            self.pass_over(text, self._line, COVERED)
            return
        if "formula" in cell:
            formula = "=" + cell["formula"].partition("=")[2]
            self.formula(formula, text, self._line, column)
            text = text if text or self._value else formula
        if text:
            self.put(text, self._line, column, repeats)
            lines, columns = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
            if lines * columns > 1 and column < MAX_COLUMNS:
                self._spans.append((column, lines, columns))

    def _text(self) -> str:
        cell, shown = self._cell, clean("".join(self._value))
        # A formula that failed has the value 0, and shows its error.
        if "formula" in cell and shown.startswith(("#", "Err:")) and shown.strip("#"):
            return shown
        if "date-value" in cell:
            return self.number(str(days_of(cell["date-value"]) - self.first_day), date_text)
        if duration := _DURATION.fullmatch(cell.get("time-value", "")):
            days = sum(float(count or 0) / unit for count, unit in zip(duration.groups(), _IN_A_DAY, strict=True))
            return self.number(str(days), time_text)
        if "boolean-value" in cell:
            return self.stored(cell["boolean-value"].upper(), cell["boolean-value"].lower() == "true")
        if cell.get("value") and cell.get("value-type") != "string":
            return self.number(cell["value"])
        return shown or clean(cell.get("string-value", ""))


def _count(attributes: Attributes, name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
