"""A stretch of text that knows where it stands, and the numbers that people write in one."""

import re
import unicodedata

from msgspec import Struct

from hamlog.messages import Spot

DASHES = str.maketrans(dict.fromkeys("\u02d7\u2010\u2011\u2012\u2013\u2014\u2015\u207b\u2212\u2796\ufe63\uff0d", "-"))
# In place of a value.
STROKES = frozenset(("--", "---", "/", "./.", "-", *map(chr, DASHES)))
_INVISIBLE = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x1a") | dict.fromkeys("\xa0\u2007\u2009\u202f", " ")
)
# Spreadsheets write a whole number in many ways: 3,00 and +3 and '3, or (3), ▲3 and 3- for minus three.
_NUMBER = re.compile(
    r"'?([-+(▲△]?) ?([0-9]{1,9})(?:[.,]0*)?([-)]?)(?: ?(?:p|pts?|pkt|vps?|points?|punkte?)\.?)?(?: ?[*★🏆👑])?", re.I
)

_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?[eE]\+0?[0-3]")


class Cell(Struct, frozen=True, gc=False):
    """Text, and where it stands. Column -1 is for text that was put together from several cells."""

    text: str
    line: int = 1
    column: int = 0
    offset: int = 0

    def spot(self, start: int = 0, end: int | None = None) -> Spot:
        end = len(self.text) if end is None else end
        return Spot(self.line, self.column, self.offset + start, self.offset + end)

    def part(self, start: int, end: int | None = None) -> "Cell":
        text = self.text[start:end]
        return Cell(text.strip(), self.line, self.column, self.offset + start + len(text) - len(text.lstrip()))


def clean(text: str) -> str:
    """The text in one Unicode form, with plain spaces, and none at its ends."""
    return (text if text.isascii() else unicodedata.normalize("NFC", text.translate(_INVISIBLE))).strip(" \t\r\n\f\x1a")


def joined(cells: list[Cell]) -> Cell:
    """The filled cells of a row as one line of text."""
    filled = [cell for cell in cells if cell.text] or cells[:1]
    if len(filled) == 1:
        return filled[0]
    return Cell(", ".join(cell.text for cell in filled), filled[0].line, -1)


def number_in(text: str) -> int | None:
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    text = text if text.isascii() else unicodedata.normalize("NFKC", text).translate(DASHES)
    if (found := _NUMBER.fullmatch(re.sub("[*_`]", "", text) if text[:1] in "*_`" else text)) is None:
        number = float(text.replace(",", ".")) if _SCIENTIFIC.fullmatch(text) else 0.5
        return int(number) if number.is_integer() else None
    return -int(found[2]) if found[1] in ("-", "(", "▲", "△") or found[3] == "-" else int(found[2])


def is_uncalculated(text: str) -> bool:
    """Whether a cell has a formula whose value the file does not have."""
    return text.startswith("=") and number_in(text[1:].strip()) is None
