"""Dates in their many spellings. One that reads two ways is never guessed."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from hamlog.notation.cells import DASHES
from hamlog.notation.vocabulary import fold

_MONTHS = (
    "january januar jänner|february februar|march märz mrz|april|may mai|june juni|july juli|august"
    "|september|october oktober|november|december dezember"
)
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag"
)
_FILLERS = ("st", "nd", "rd", "th", "of", "the", "den", "der", "am", "pm", "at", "um", "uhr", "on", "vom")
_TIME = re.compile(r"(?:T|\b)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?")
_PARTS = re.compile(r"[0-9]{1,8}|[^\W\d_]+")
_DAY_AND_MONTH = re.compile(r"(?<![\d/-])(\d{1,2})[/-](\d{1,2})[/-](?:\d{4}|\d\d)(?!\d)")
# Spreadsheets count days from here. These counts cover the years 1982 to 2091.
_SERIAL_ZERO = date(1899, 12, 30)
_SERIAL = re.compile(r"([3-6][0-9]{4})(?:[.,][0-9]+)?")


class UnclearDate(ValueError):
    """It is a date, but not which."""


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """What the file's other dates show about 03/04/2026, if they agree."""
    orders = set()
    for text in texts:
        if len(text) > 5 and (found := _DAY_AND_MONTH.search(text)):
            first, second = int(found[1]), int(found[2])
            if min(first, second) <= 12 < max(first, second) <= 31:
                orders.add(first > 12)
    return orders.pop() if len(orders) == 1 else None


def is_date(text: str) -> bool:
    try:
        return read_date(text, day_first=None) is not None
    except UnclearDate:
        return True


def read_date(text: str, *, day_first: bool | None) -> date | None:
    """None if the text is no date."""
    if len(text) > 60 or not any(map(str.isdigit, text)):
        return None
    if serial := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(int(serial[1]))
    bare = _TIME.sub(" ", text.translate(DASHES))
    numbers, months = [], []
    for part in _PARTS.findall(bare):
        if part.isascii() and part.isdigit():
            numbers.append(part)
        elif month := _month(fold(part)):
            months.append(month)
        elif fold(part) not in _FILLERS and not _is_weekday(fold(part)):
            return None
    if len(numbers) == 1 and len(numbers[0]) == 8 and not months:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    if len(numbers) + len(months) == 2 and (months or re.fullmatch(r"\D*\d\d?\.\d\d?\.\s*|\d\d?/\d\d?", bare)):
        raise UnclearDate(f'"{text}" is not a whole date, so the game has none. Write it as 2026-12-20.')
    if len(numbers) + len(months) != 3 or len(months) > 1:
        return None
    if len(numbers[0]) == 4:
        return _date(numbers[0], months[0] if months else int(numbers[1]), int(numbers[-1]))
    if months:
        return _date(numbers[1], months[0], int(numbers[0]))
    first, second = int(numbers[0]), int(numbers[1])
    european, american = _date(numbers[2], second, first), _date(numbers[2], first, second)
    if "." in bare.strip(". ") and not _DAY_AND_MONTH.search(bare):
        return european
    if european is None or american is None or european == american:
        return european or american
    if day_first is None:
        raise UnclearDate(
            f'The date "{text}" is ambiguous, so the game has none: write {european} for '
            f"{european.day} {european:%B}, or {american} for {american:%B} {american.day}."
        )
    return european if day_first else american


def _month(key: str) -> int | None:
    for number, names in enumerate(_MONTHS.split("|"), 1):
        if len(key) >= 3 and any(fold(name).startswith(key) for name in names.split()):
            return number
    return None


def _is_weekday(key: str) -> bool:
    return len(key) >= 2 and any(fold(name).startswith(key) for name in _WEEKDAYS.split())


def _date(year: str, month: int, day: int) -> date | None:
    try:
        return date(int(year) + 2000 * (len(year) == 2), month, day) if len(year) in (2, 4) else None
    except ValueError:
        return None


def as_iso(text: str) -> str:
    """A spreadsheet's count of days as a date that people can read. Other text stays as it is."""
    return str(read_date(text, day_first=None)) if _SERIAL.fullmatch(text) else text
