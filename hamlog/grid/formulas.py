"""Telling a formula that comes to 0 from one that was stored as 0 by a program that cannot calculate."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_TERM = re.compile(r"([-+=])\+?(?:([0-9]{1,9})|([A-Z]{1,3}[0-9]{1,7})|SUM\(([A-Z0-9]{2,10}):([A-Z0-9]{2,10})\))")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,15}")
# Without these, =[.B2]-[.$C$2] in an .ods reads like =B2-C2.
_DECORATION = re.compile(r"(?<=[\[:])\.|[\[\]$ ]")
_MOST_CELLS = 64


class Zero(Struct, frozen=True, gc=False):
    """A formula whose stored value is 0."""

    line: int
    column: int
    formula: str


def position(reference: str) -> tuple[int, int] | None:
    """B7 as line 7 and column 1."""
    found = _REFERENCE.fullmatch(reference)
    return (int(found[2]), column_index(found[1])) if found else None


def column_index(letters: str) -> int:
    index = 0
    for letter in letters:
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1


def never_calculated(zeros: list[Zero], rows: Mapping[int, list[str]], *, doubted: bool) -> list[Zero]:
    """Plain sums are worked out. One that is not 0 shows what the writer does, and so casts doubt on the rest."""
    unknown = {(zero.line, zero.column) for zero in zeros}
    sums = [_worked_out(zero.formula, rows, unknown) for zero in zeros]
    doubted = doubted or any(sums)
    return [zero for zero, value in zip(zeros, sums, strict=True) if doubted and value != 0]


def _worked_out(formula: str, rows: Mapping[int, list[str]], unknown: set[tuple[int, int]]) -> int | None:
    """None for more than sums and differences of whole numbers, and where there is nothing to add up."""
    formula = _DECORATION.sub("", formula[:200].upper())
    if _TERM.sub("", formula):
        return None
    values = []
    for sign, number, cell, first, last in _TERM.findall(formula):
        for text in [number] if number else _texts(cell or first, cell or last, rows, unknown):
            if not _WHOLE_NUMBER.fullmatch(text):
                return None
            values.append(-int(text) if sign == "-" else int(text))
    return sum(values) if values else None


def _texts(first: str, last: str, rows: Mapping[int, list[str]], unknown: set[tuple[int, int]]) -> Iterator[str]:
    """The filled cells of a range, with "?" for what cannot be known."""
    (top, left), (bottom, right) = position(first) or (0, 0), position(last) or (-1, 0)
    if not (0 < top <= bottom and 0 < (bottom - top + 1) * (right - left + 1) <= _MOST_CELLS):
        yield "?"
        return
    for line in range(top, bottom + 1):
        for column, text in enumerate(rows.get(line, [])[left : right + 1], left):
            if text:
                yield "?" if (line, column) in unknown else text
