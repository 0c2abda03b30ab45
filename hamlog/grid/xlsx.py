"""The tabs of an .xlsx workbook: a zip file of XML parts that name each other."""

import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote
from zipfile import ZipFile

from hamlog.grid.book import (
    COMMENT,
    DAY_ZERO,
    NO_WORKBOOK,
    TEXT_BOX,
    Attributes,
    Book,
    Shown,
    date_text,
    days_of,
    format_of,
    time_text,
)
from hamlog.grid.formulas import column_index, position
from hamlog.grid.rows import HIDDEN, Tab
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import clean

ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")

_TRUE = ("1", "true")
_COLUMN = re.compile("([A-Z]{1,4})[0-9]*")
_DAYS_FROM_1900_TO_1904 = 1462
# The number formats that a file need not spell out, those of East Asian languages among them.
_BUILT_IN = {
    **dict.fromkeys((*range(14, 18), 22, *range(27, 32), 36, *range(50, 59)), "d"),
    **dict.fromkeys((*range(18, 22), *range(32, 36), *range(45, 48)), "h"),
}
# What a number format holds besides its placeholders: text, colors, locales, padding and fractions of a second.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^][]*\]|general|standard|am/pm|(?<=s)[.,]0+')


class Xlsx(Book):
    def __init__(self, archive: ZipFile, *, keep_values: bool) -> None:
        super().__init__(keep_values=keep_values)
        self._archive = archive
        self._parts = {_part_name(name): name for name in archive.namelist()}
        self._strings: list[str] = []
        # For each cell style, how it shows a number, if as a date or a time.
        self._styles: list[Shown | None] = []
        self._sheets: list[Attributes] = []
        self._value: list[str] = []
        self._inline: list[str] = []

    def read(self) -> list[Tab]:
        named = [part for kind, part in self._links("").values() if kind == "officeDocument"]
        main = next((part for part in (*named, "xl/workbook.xml", "workbook.xml") if part in self._parts), "")
        if main.endswith(".xml"):
            self._parse(main, self._list_sheet)
        if not self._sheets:
            raise Unreadable(NO_WORKBOOK)
        links = self._links(main)
        by_kind = dict(links.values())
        if (part := by_kind.get("sharedStrings", _part_name("sharedStrings.xml", main))) in self._parts:
            self._parse(part, self._start, self._end)
        if (part := by_kind.get("styles", _part_name("styles.xml", main))) in self._parts:
            self._read_styles(part)
        for sheet in self._sheets:
            self.begin_tab(_unescaped(sheet["name"]), None if sheet.get("state", "visible") == "visible" else HIDDEN)
            # A module of macros is listed as a tab, but links to no part.
            if link := next((value for key, value in sheet.items() if key.endswith(":id")), ""):
                self._read_tab(links[link][1])
            self.end_tab()
        return self.tabs

    def _parse(
        self, part: str, start: Callable[[str, Attributes], None], end: Callable[[str], None] = lambda _: None
    ) -> None:
        self.parse(self._archive.open(self._parts[part]), start, end)

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that this one refers to."""
        links = {}

        def listed(tag: str, link: Attributes) -> None:
            if tag == "Relationship" and (kind := link.get("Type", "").rpartition("/")[2]) != "hyperlink":
                self.spend(200)
                links[link["Id"]] = (kind, _part_name(link["Target"], part))

        if (listing := _part_name(f"_rels/{posixpath.basename(part)}.rels", part)) in self._parts:
            self._parse(listing, listed)
        return links

    def _list_sheet(self, tag: str, attributes: Attributes) -> None:
        if tag == "sheet" and self.path[-1:] == ["sheets"]:
            self.spend(1000)
            self._sheets.append(attributes)
        # The extension list has an element of the same name.
        elif tag == "workbookPr" and "extLst" not in self.path:
            self.first_day = _DAYS_FROM_1900_TO_1904 * (attributes.get("date1904") in _TRUE)
        elif tag == "calcPr":
            self.wants_calculation = attributes.get("fullCalcOnLoad") in _TRUE

    def _read_styles(self, part: str) -> None:
        formats = {str(number): _shown_by(code) for number, code in _BUILT_IN.items()}

        def listed(tag: str, attributes: Attributes) -> None:
            self.spend(8)
            if tag == "numFmt" and self.path[-1:] == ["numFmts"]:
                formats[attributes["numFmtId"]] = _shown_by(attributes.get("formatCode", ""))
            elif tag == "xf" and self.path[-1:] == ["cellXfs"]:
                self._styles.append(formats.get(attributes.get("numFmtId", "")))

        self._parse(part, listed)

    def _read_tab(self, part: str) -> None:
        self._line, self._column = 0, -1
        self._parse(part, self._start, self._end)
        for kind, other in self._links(part).values():
            if kind in ("drawing", "comments") and other in self._parts:
                self._read_remarks(other)

    def _read_remarks(self, part: str) -> None:
        """Text boxes and comments, which lie in parts of their own."""
        text: list[str] = []
        row: list[str] = []

        def start(tag: str, attributes: Attributes) -> None:
            self.characters = text if tag == "t" else row if tag == "row" and "from" in self.path else None
            if tag in ("p", "br"):
                self.spend(2)
                text.append("\n")
            elif tag == "comment" and (place := position(attributes.get("ref", ""))):
                row.append(str(place[0] - 1))

        def end(tag: str) -> None:
            self.characters = None
            if tag == "comment" or tag.endswith("Anchor"):
                line = int("".join(row)) + 1 if row else None
                self.pass_over(_unescaped("".join(text)), line, COMMENT if tag == "comment" else TEXT_BOX)
                text.clear()
                row.clear()

        self._parse(part, start, end)

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("c", "si"):
            self._cell, self._value, self._inline = attributes, [], []
            self._formula: list[str] | None = None
            if tag == "c":
                reference = _COLUMN.fullmatch(attributes.get("r", "").upper())
                self._column = column_index(reference[1]) if reference else self._column + 1
        elif tag == "v":
            self.characters = self._value
        elif tag == "t" and "rPh" not in self.path:
            self.characters = self._inline
        elif tag == "f":
            self.characters = self._formula = []
        elif tag == "row":
            self._line, self._column = max(self._line + 1, int(attributes.get("r", 0))), -1
        elif tag == "mergeCell":
            first, _, last = attributes.get("ref", "").upper().partition(":")
            if (top := position(first)) and (bottom := position(last)):
                self.merge(*top, bottom[0] - top[0] + 1, bottom[1] - top[1] + 1)

    def _end(self, tag: str) -> None:
        self.characters = None
        if tag == "c":
            text = self._text(kind := self._cell.get("t", "n"))
            if self._formula is not None:
                formula = f"={''.join(self._formula) or 'formula'}"
                self.formula(formula, text, self._line, self._column)
                # Only a formula that gives text can give nothing.
                text = text if text or kind == "str" else formula
            if text:
                self.put(text, self._line, self._column)
        elif tag == "row":
            self.end_row(self._line)
        elif tag == "si":
            self.spend(16)
            self._strings.append(_unescaped("".join(self._inline)))

    def _text(self, kind: str) -> str:
        # Some writers repeat an inline string as the cell's value.
        if self._inline and (kind == "inlineStr" or not self._value):
            return _unescaped("".join(self._inline))
        if not (value := "".join(self._value).strip()):
            return ""
        match kind:
            case "s":
                return self._strings[int(value)]
            case "b":
                return self.stored("TRUE" if value in _TRUE else "FALSE", value in _TRUE)
            case "d":
                text = value[:19].replace("T", " ").removesuffix("Z").removesuffix(" 00:00:00").strip()
                with suppress(ValueError):
                    # A time alone is a fraction of the day that spreadsheets count from.
                    days = days_of(text if "-" in text else f"{DAY_ZERO.date()} {text}")
                    return self.stored(text, days, format_of(text))
                return text
            case "n":
                style = int(self._cell.get("s") or 0)
                return self.number(value, self._styles[style] if 0 <= style < len(self._styles) else None)
        return _unescaped(value)


def _shown_by(number_format: str) -> Shown | None:
    letters = set(_LITERAL.sub("", number_format[:255].lower()).partition(";")[0])
    if letters & set("0#?@") or not letters & set("ymdhs"):
        return None
    return time_text if letters & set("hs") and not letters & set("yd") else date_text


def _part_name(name: str, beside: str = "") -> str:
    """One spelling for a part, since letter case does not count and some writers use backslashes."""
    path = posixpath.join("/", posixpath.dirname(beside), unquote(name).replace("\\", "/").lower())
    return posixpath.normpath(path).lstrip("/")


def _unescaped(text: str) -> str:
    if "_x" in text:
        # An escape is one UTF-16 unit, so an emoji takes two.
        units = ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        text = units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return clean(text)
