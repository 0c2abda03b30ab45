"""The tabs of an .xlsx or .ods workbook, streamed from its XML.

The workbook libraries build their strings, styles or grid before a caller can look at their size, and
cannot tell an uncalculated formula from an empty cell in one pass. Here each limit is checked as it nears.
"""

import datetime
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable
from xml.parsers import expat

from hamlog.formats.grid.rows import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_LARGE,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    Row,
    Tab,
)
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import clean

_MAX_UNPACKED = 256 * 1024 * 1024
_MAX_DEPTH = 64
_MAX_TABS = 10_000
_CHUNK = 1024 * 1024
_DAMAGED = "The workbook is damaged. Open it in a spreadsheet program, and save it again."
_ESCAPE = re.compile("_x(00[0-7][0-9A-Fa-f])_")
_REFERENCE = re.compile("([A-Z]{1,4})[0-9]*")
_DAYS_FROM_1900_TO_1904 = 1462

Attributes = dict[str, str]


def workbook_tabs(data: bytes) -> list[Tab]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A member never gives more bytes than it declares, so this bounds what is unpacked.
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
                raise Unreadable("The workbook unpacks to more than the limit of 256 MiB.")
            names = archive.namelist()
            if "xl/workbook.xml" in names:
                return _Xlsx(archive).read()
            if "content.xml" in names:
                return _Ods(archive).read()
    except Unreadable:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        LookupError,
        ValueError,
        OSError,
        EOFError,
        RuntimeError,
    ):
        raise Unreadable(_DAMAGED) from None
    raise Unreadable("This zip file is no .xlsx or .ods workbook. Export it as .xlsx or .csv.")


class _Workbook:
    """What both formats share: streaming a member's XML, and filling tabs within the limits."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.tabs: list[Tab] = []
        self.texts: list[str] = []
        # The character data since the last reset, gathered only inside the elements that hold values.
        self.characters: list[str] | None = None
        self._bytes = 0
        self._rows = 0
        self._unpacked = 0

    def parse(self, member: str, start: Callable[[str, Attributes], None], end: Callable[[str], None]) -> None:
        depth, progress = 0, False

        def opened(name: str, attributes: Attributes) -> None:
            nonlocal depth, progress
            depth, progress = depth + 1, True
            if depth > _MAX_DEPTH:
                raise Unreadable(_DAMAGED)
            start(name.rpartition(":")[2], attributes)

        def closed(name: str) -> None:
            nonlocal depth
            depth -= 1
            end(name.rpartition(":")[2])

        def characters(text: str) -> None:
            nonlocal progress
            progress = True
            if self.characters is not None:
                self.characters.append(text)
                self.spend(len(text) // 2)

        def refuse(*_: object) -> None:
            raise Unreadable(_DAMAGED)

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        # No spreadsheet declares entities, and they are how a small file grows without bound.
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = characters, refuse
        with self.archive.open(member) as stream:
            while chunk := stream.read(_CHUNK):
                progress = False
                parser.Parse(chunk, False)
                self._unpacked += len(chunk)
                if (len(chunk) == _CHUNK and not progress) or self._unpacked > _MAX_UNPACKED:
                    raise Unreadable(TOO_LARGE)
            parser.Parse(b"", True)

    def spend(self, size: int) -> None:
        """A workbook may hold about as much as the largest text sheet. Text is paid for as read and as placed."""
        self._bytes += size
        if self._bytes > 2 * MAX_BYTES:
            raise Unreadable(TOO_LARGE)

    def add_tab(self, name: str) -> None:
        if len(self.tabs) == _MAX_TABS:
            raise Unreadable(f"The workbook has more tabs than the limit of {_MAX_TABS:,}.")
        self.tabs.append(Tab(name, [], ","))

    def put(self, text: str, line: int, column: int, repeats: int = 1) -> None:
        if column + repeats > MAX_COLUMNS:
            raise Unreadable(f'{TOO_MANY_COLUMNS} See tab "{self.tabs[-1].name}".', line)
        if column < len(self.texts):
            raise Unreadable(_DAMAGED)
        self.texts += [""] * (column - len(self.texts)) + [text] * repeats

    def end_row(self, line: int, repeats: int = 1) -> None:
        texts, self.texts = self.texts, []
        if texts:
            self._rows += repeats
            if max(line + repeats - 1, self._rows) > MAX_ROWS:
                raise Unreadable(f'{TOO_MANY_ROWS} See tab "{self.tabs[-1].name}".', line)
            self.spend(repeats * (2 * len(texts) + sum(map(len, texts))))
            self.tabs[-1].rows.extend(Row(line + offset, texts) for offset in range(repeats))


def _number(text: str) -> str:
    number = round(float(text), 9)
    return str(int(number)) if number.is_integer() and abs(number) < 1e15 else text


class _Xlsx(_Workbook):
    def read(self) -> list[Tab]:
        self._strings: list[str] = []
        self._from_1904 = False
        self._phonetic = False
        sheets: list[Attributes] = []
        links: list[Attributes] = []

        def listed(tag: str, attributes: Attributes) -> None:
            if tag in ("sheet", "Relationship"):
                self.spend(1000)
                (sheets if tag == "sheet" else links).append(attributes)
            elif tag == "workbookPr":
                self._from_1904 = attributes.get("date1904") in ("1", "true")

        for member in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
            self.parse(member, listed, lambda _: None)
        members = {link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:] for link in links}
        for link in links:
            if link["Type"].endswith("/sharedStrings"):
                self.parse(members[link["Id"]], self._start, self._end)
        for sheet in sheets:
            self.add_tab(sheet["name"])
            self._read_tab(members[next(value for key, value in sheet.items() if key.endswith(":id"))])
        return self.tabs

    def _read_tab(self, member: str) -> None:
        self._line, self._column = 0, -1
        self._zeros: list[tuple[list[str], int, str]] = []
        self._calculated = False
        self.parse(member, self._start, self._end)
        # Some writers store 0 for each formula that they cannot calculate.
        if not self._calculated:
            for texts, column, formula in self._zeros:
                texts[column] = formula

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("c", "si"):
            self._type = attributes.get("t", "n")
            self._value: list[str] = []
            self._formula: list[str] | None = None
            if tag == "c":
                reference = _REFERENCE.fullmatch(attributes.get("r", ""))
                self._column = _column_index(reference[1]) if reference else self._column + 1
        elif tag in ("v", "t") and not self._phonetic:
            self.characters = getattr(self, "_value", None)
        elif tag == "f":
            self.characters = self._formula = []
        elif tag == "row":
            self._line, self._column = max(self._line + 1, int(attributes.get("r", 0))), -1
        elif tag == "rPh":
            self._phonetic = True

    def _end(self, tag: str) -> None:
        self.characters = None
        if tag == "c":
            self._end_cell("".join(self._value))
        elif tag == "row":
            self.end_row(self._line)
        elif tag == "si":
            self.spend(16)
            self._strings.append(_unescaped("".join(self._value)))
        elif tag == "rPh":
            self._phonetic = False

    def _end_cell(self, value: str) -> None:
        if self._formula is not None:
            formula = f"={''.join(self._formula) or 'formula'}"
            if value == "0":
                self._zeros.append((self.texts, self._column, formula))
            elif value:
                self._calculated = True
            elif self._type != "str":
                self._type, value = "str", formula
        if not value:
            return
        match self._type:
            case "s":
                text = self._strings[int(value)]
            case "b":
                text = "TRUE" if value == "1" else "FALSE"
            case "n":
                # A date is a count of days, which the reader of dates knows. No score is that large.
                shift = _DAYS_FROM_1900_TO_1904 * (self._from_1904 and 28_000 < float(value) < 69_000)
                text = _number(str(float(value) + shift))
            case _:
                text = _unescaped(value)
        if text:
            self.put(text, self._line, self._column)


def _unescaped(text: str) -> str:
    return clean(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))


def _column_index(letters: str) -> int:
    index = 0
    for letter in letters:
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1


class _Ods(_Workbook):
    def read(self) -> list[Tab]:
        self._line, self._column, self._repeats = 1, 0, 1
        self._cell: Attributes = {}
        self._value: list[str] = []
        self._in_comment = False
        self.parse("content.xml", self._start, self._end)
        return self.tabs

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            self._cell, self._value = attributes, []
        elif tag == "p" and not self._in_comment:
            self.characters = self._value
            self._value.append("\n")
        elif tag in ("s", "tab", "line-break") and self.characters is not None:
            self.spend(16)
            self.characters.append(" " * min(int(attributes.get("text:c", 1)), 64))
        elif tag == "table-row":
            self._column, self._repeats = 0, max(1, int(attributes.get("table:number-rows-repeated", 1)))
        elif tag == "table":
            self.add_tab(attributes.get("table:name", ""))
            self._line = 1
        elif tag == "annotation":
            self._in_comment = True

    def _end(self, tag: str) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            repeats = max(1, int(self._cell.get("table:number-columns-repeated", 1)))
            if text := self._text():
                self.put(text, self._line, self._column, repeats)
            self._column += repeats
        elif tag == "p":
            self.spend(2)
            self.characters = None
        elif tag == "table-row":
            self.end_row(self._line, self._repeats)
            self._line += self._repeats
        elif tag == "annotation":
            self._in_comment = False

    def _text(self) -> str:
        cell = self._cell
        if "office:date-value" in cell:
            return datetime.date.fromisoformat(cell["office:date-value"][:10]).isoformat()
        if "office:boolean-value" in cell:
            return cell["office:boolean-value"].upper()
        if "office:value" in cell:
            return _number(cell["office:value"])
        if "table:formula" in cell and not self._value:
            return "=" + cell["table:formula"].partition("=")[2]
        return clean("".join(self._value) or cell.get("office:string-value", ""))
