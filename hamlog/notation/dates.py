"""Dates and times of day in their many spellings. A date that reads two ways is never guessed in silence."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hamlog.messages import Message, message
from hamlog.model.strings import shortened
from hamlog.notation.cells import DASHES, Cell
from hamlog.notation.tokens import QUOTED
from hamlog.notation.vocabulary import any_of, fold

# Only these spellings count, so that Frida is no Friday and Janne no January.
_MONTH_WORDS = (
    "january januar jänner jan jän|february februar feb febr|march märz mar mär mrz|april apr|may mai|june juni jun"
    "|july juli jul|august aug|september sep sept|october oktober oct okt|november nov|december dezember dec dez"
)
_MONTHS = {fold(word): month for month, some in enumerate(_MONTH_WORDS.split("|"), 1) for word in some.split()}
_FULL_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag"
)
_WEEK = _FULL_WEEKDAYS.split()
_WEEKDAYS = any_of(
    f"{_FULL_WEEKDAYS} mon tue tues wed thu thur thurs fri sat sun tu we th su "
    "sonnabend mo di mi do fr sa so die mit don fre sam son"
)
_DAYS_AGO = {"yesterday": 1, "last night": 1, "gestern": 1, "day before yesterday": 2, "vorgestern": 2}
_TOLD = "|".join([*_WEEK, *_DAYS_AGO])
# Short forms count only as a list's heading, and "So:" and "Mo:" are likelier something else.
_SHORT_TOLD = r"(?:mon|tue|wed|thu|fri|sat|sun|di|mi|do|fr|sa)(?=\.?:\s+\D)"
_DAY_OF_MONTH = r"(?:the|vom|am) \d\d?(?:st|nd|rd|th|\.)"
# Only in full, and with a year, since many of them begin like names.
_FOREIGN_MONTHS = (
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre "
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre "
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre "
    "januari februari maart april mei juni juli augustus september oktober november december"
)
_FOREIGN = {fold(name): index % 12 + 1 for index, name in enumerate(_FOREIGN_MONTHS.split())}
# These are names too, so "Jan 25" is a score.
_NAME_AND_SCORE = re.compile(r"(?:jan|april|may|mai|june|juni|juli|august)\.? \d\d?", re.IGNORECASE)
_FILLERS = any_of("st nd rd th of the de den der am at um uhr on vom 年 月 日")
PART_OF_DAY = (
    r"(?:[ap]\.? ?m|vorm|nachm|morgens|vormittags|mittags|nachmittags|abends|nachts"
    r"|in the (?:morning|afternoon|evening)|at night)\b\.?"
)
_TIME = re.compile(
    rf"(?:T|_|\b)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?({PART_OF_DAY}))?"
    r"(?: ?(?:Z|UTC|GMT|Uhr|[A-Z]{1,2}[SDE][TZ]\b)?(?:[+-]\d\d?(?::?\d\d)?)?)?",
    re.IGNORECASE,
)
_QUOTED = re.compile(QUOTED)
_PARTS = re.compile(r"[0-9]{1,8}|[^\W\d_]+")
_NUMERIC = re.compile(r"(?<![\d/.-])(\d{1,2})([/-])(\d{1,2})\2(\d{4}|\d\d)(?!\d)")
# Meant as a date, whatever is wrong with it: 2026/04/017, 2026.??.??, 31.02.2026, 13.-15.03.2026.
_SHAPE = (
    r"\d{4}[./-][\d?xX]{1,3}[./-][\d?xX]{1,3}|[\d?]{1,2}[./-] ?[\d?]{1,2}[./-] ?\d{4}"
    r"|\d\d?\. ?(?:[IVX]{1,4}|[-–/] ?\d\d?\.\d\d?)\. ?\d{4}|\d\d?\.\d\d?\.(?:\d\d)?|\d\d?[/-]\d\d?[/-]\d\d"
)
_ORDINAL, _WORD = r"\d\d?(?:st|nd|rd|th|\.)?", r"[^\W\d_]{3,10}\.?"
_WITHIN = re.compile(
    rf"(?<![\w.])(?=((?:{_SHAPE}|\d{{4}}年\d\d?月\d\d?日|\d\d?-{_WORD}-\d{{2,4}}"
    rf"|{_ORDINAL} ?(?:of |de )?{_WORD}(?:(?:,| de)? \d{{4}})?|{_WORD} {_ORDINAL}(?:,? \d{{4}})?)"
    rf"(?:,? ?(?:at |um )?{_TIME.pattern})?)(?![^\W_]))",
    re.IGNORECASE,
)
# A quick test, which most lists of scores fail.
_MAY_HAVE_DATE = re.compile(
    rf"\d[./-] ?[\d?x]|\d{{4}}|(?<![^\W\d])(?:{'|'.join(_MONTH_WORDS.replace('|', ' ').split())}|maerz)(?![^\W\d])",
    re.IGNORECASE,
)
_WORD_BEFORE = re.compile(r"\b([^\W\d_]+)\.?,? $")
_YEAR = re.compile(r"(?<![\d/-])20[1-4]\d(?![\d/-])")
# Spreadsheets count days from here. These counts cover the years 1982 to 2091.
_SERIAL_ZERO = date(1899, 12, 30)
_SERIAL = re.compile(r"[3-6][0-9]{4}(?:[.,][0-9]+)?")
# Programs count seconds from 1970, or thousandths.
_EPOCH = re.compile(r"1[4-9][0-9]{8}(?:[0-9]{3})?")
# Hamsterbacke came out in 2014. Of two readings, one from before 2020 is taken for the unlikely one.
_POSSIBLE_YEARS, _RECENT = range(2014, 2051), 2020
_A_SEASON = timedelta(days=92)


class Calendar(Struct, frozen=True):
    """What is known beyond one date: the order that the user gave, the one that the file shows, and the year."""

    given: str | None = None
    shown: str | None = None
    year: int | None = None


class Moment(Struct, frozen=True):
    day: date | None
    time: datetime.time | None = None
    doubt: Message | None = None


_NOTHING_KNOWN = Calendar()


def order_shown(texts: Iterable[str]) -> str | None:
    """The one order of day, month and year that all dates such as 03/04/26 allow, if there is one."""
    found = {match[0]: match for text in texts if len(text) > 5 and (match := _NUMERIC.search(text[:200]))}
    every = [some for match in found.values() if (some := _every_reading(match[1], match[3], match[4]))]
    if len(every) > 1 and set.intersection(*map(set, every)) == {"dmy", "ymd"}:
        # Read in the wrong order, the dates of a season are spread over decades.
        spans = {order: max(days := [one[order] for one in every]) - min(days) for order in ("dmy", "ymd")}
        if max(spans.values()) > 10 * min(spans.values()):
            return min(spans, key=spans.__getitem__)
    readings = [some for match in found.values() if (some := _readings(match[1], match[3], match[4], match[2]))]
    orders = set.intersection(*map(set, readings)) if readings else set()
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=1024)
def read_moment(text: str, calendar: Calendar = _NOTHING_KNOWN) -> Moment | None:
    """None if the text is no date at all."""
    # JavaScript names the time zone in brackets.
    text = text.partition(" (")[0] if "GMT" in text else text
    if len(text) > 60 or not any(map(str.isdigit, text)):
        return None
    if _SERIAL.fullmatch(text):
        days, share = divmod(float(text.replace(",", ".")), 1)
        exact = datetime.datetime.min + timedelta(seconds=min(round(share * 86_400), 86_399))
        return Moment(_SERIAL_ZERO + timedelta(days), exact.time() if share else None)
    if _EPOCH.fullmatch(text):
        instant = datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC)
        return Moment(instant.date(), instant.time())
    bare = without_time(text.translate(DASHES))
    found = _day(bare, calendar)
    if found is None and re.fullmatch(_SHAPE, bare):
        found = Moment(None, doubt=message("dates.not-understood", text=text))
    return found and Moment(found.day, read_time(text), found.doubt)


def read_date(text: str, order: str | None = None) -> date | None:
    """None unless the text is one clear date."""
    found = read_moment(text, Calendar(order))
    return found.day if found else None


def read_time(text: str) -> datetime.time | None:
    """The time of day in a text. Midnight is none, since programs write it for a date without a time."""
    if found := _TIME.search(text):
        hour = _hour(int(found[1]), found[4].lower()) if found[4] else int(found[1])
        with suppress(ValueError):
            time = datetime.time(hour, int(found[2]), int(found[3] or 0))
            return time if time != datetime.time.min else None
    return None


def _hour(hour: int, part_of_day: str) -> int:
    if part_of_day.startswith(("nachts", "at night")):
        is_late = hour % 12 >= 6
    elif part_of_day.startswith("mittags"):
        is_late = hour % 12 < 6
    else:
        is_late = part_of_day.startswith(("p", "nachm", "abends", "in the a", "in the e"))
    return hour % 12 + 12 * is_late


def without_time(text: str) -> str:
    return _TIME.sub(" ", text).strip(" ,")


def is_time(text: str) -> bool:
    return bool(_TIME.fullmatch(text))


def dates_within(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for found in _WITHIN.finditer(text[:400]):
        if (not spans or found.start() >= spans[-1][1]) and _is_surely_a_date(found[1]):
            spans.append(found.span(1))
    return spans


def _is_surely_a_date(text: str) -> bool:
    return not _NAME_AND_SCORE.fullmatch(text) and read_moment(text) is not None


def without_date(cell: Cell) -> tuple[Cell, Cell | None]:
    """The line with its date blanked out, and that date, if it has exactly one."""
    if not _MAY_HAVE_DATE.search(cell.text, 0, 400):
        return cell, None
    text = _QUOTED.sub(lambda found: "_" * len(found[0]), cell.text)
    spans = [(0, len(text))] if _is_surely_a_date(text) and "_" not in text else dates_within(text)
    if len({text[start:end] for start, end in spans}) != 1:
        return cell, None
    start, end = span = spans[0]
    if (word := _WORD_BEFORE.search(text, max(0, start - 14), start)) and fold(word[1]) in _WEEKDAYS:
        start = word.start()
    return replace(cell, text=cell.text[:start].ljust(end) + cell.text[end:]).part(0), cell.part(*span)


def year_within(text: str) -> int | None:
    years = _YEAR.findall(text[:400])
    return int(years[0]) if len(years) == 1 else None


def names_a_time(word: str) -> bool:
    """Whether it is a weekday or a month. Any of them may be a name too."""
    return fold(word) in _MONTHS or fold(word) in _WEEKDAYS


def day_told(text: str) -> str | None:
    """Such as "yesterday", "Monday" or "the 5th", if it stands before any number or in brackets of its own."""
    first = rf"^\D*?\b({_TOLD}|{_SHORT_TOLD}|{_DAY_OF_MONTH}(?=:))(?!\w)"
    found = re.search(rf"{first}|\((?:\w+ )?({_TOLD})\)", text[:400], re.IGNORECASE)
    return found and (found[1] or found[2])


def day_meant(word: str, sent: date) -> date | None:
    """The latest day that such a word stands for, in a message of this day."""
    key = word.lower()
    if key in _DAYS_AGO:
        return sent - timedelta(_DAYS_AGO[key])
    if re.fullmatch(_DAY_OF_MONTH, key):
        number, days = int(re.sub(r"\D", "", key)), (sent - timedelta(ago) for ago in range(62))
        return next((day for day in days if day.day == number), None)
    days_ago = [(sent.weekday() - index) % 7 for index, name in enumerate(_WEEK) if name.startswith(key)]
    return sent - timedelta(min(days_ago)) if days_ago else None


def with_year(text: str, calendar: Calendar, near: date, *, is_latest: bool) -> Moment | None:
    """A date without a year has that of `near`, unless the turn of a year lies just between the two.

    If `near` is the latest that it can be, as for the message that it stands in, it is never after that.
    """
    found = [read_moment(text, replace(calendar, year=near.year + step)) for step in (0, -1, 1)]
    days = [(moment.day, moment) for moment in found if moment and moment.day]
    if is_latest:
        return next((moment for day, moment in days if day <= near), None)
    return next((moment for day, moment in days if abs(day - near) <= _A_SEASON), found[0])


def _day(text: str, calendar: Calendar) -> Moment | None:
    numbers, months = [], []
    for part in _PARTS.findall(text):
        if part.isascii() and part.isdigit():
            numbers.append(part)
        elif month := _MONTHS.get(fold(part)):
            months.append(month)
        elif fold(part) in _FOREIGN and re.search(r"\d{4}", text):
            months.append(_FOREIGN[fold(part)])
        elif fold(part) not in _FILLERS and fold(part) not in _WEEKDAYS:
            return None
    if len(numbers) == 1 and len(numbers[0]) == 8 and not months:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    if len(numbers) + len(months) == 2 and (months or re.fullmatch(r"\D*\d\d?\.\d\d?\.\s*|\d\d?/\d\d?", text)):
        if calendar.year is None or len(numbers[0]) > 2:
            return Moment(None, doubt=message("dates.not-whole", text=text))
        numbers.append(str(calendar.year))
        text = f"{text.rstrip('. ')}{'/' if '/' in text else '.'}{calendar.year}"
    if len(numbers) + len(months) != 3 or len(months) > 1:
        return None
    if len(numbers[0]) == 4:
        day = _date(numbers[0], str(months[0]) if months else numbers[1], numbers[-1])
    elif months:
        day = _date(numbers[1], str(months[0]), numbers[0])
    else:
        return _in_digits(text, numbers, calendar)
    return Moment(day) if day else None


def _in_digits(text: str, numbers: list[str], calendar: Calendar) -> Moment | None:
    first, second, third = numbers
    if (found := re.search(r"\d([./-]) ?\d\d?\1 ?\d", text)) is None:
        return None
    mark = found[1]
    known = calendar.given or (calendar.shown if mark != "." else None)
    if known and (day := _every_reading(first, second, third).get(known)):
        return Moment(day)
    readings = _readings(first, second, third, mark)
    if mark == "." and "dmy" in readings:
        return Moment(readings["dmy"])
    days = sorted(set(readings.values()))
    if len(days) < 2:
        return Moment(days[0]) if days else None
    recent = [day for day in days if day.year >= _RECENT]
    if len(recent) == 1:
        return Moment(recent[0], doubt=message("dates.likelier", text=shortened(text), day=recent[0], other=days[0]))
    return Moment(None, doubt=message("dates.ambiguous", text=shortened(text), days=tuple(days)))


def _every_reading(first: str, second: str, third: str) -> dict[str, date]:
    days = {"dmy": _date(third, second, first), "mdy": _date(third, first, second), "ymd": _date(first, second, third)}
    return {order: day for order, day in days.items() if day}


def _readings(first: str, second: str, third: str, mark: str) -> dict[str, date]:
    """The dates that the numbers may mean.

    A year of two digits comes first only between dashes, or if the others are long ago. 31.04.26 is a slip.
    """
    days = _every_reading(first, second, third)
    days = {order: day for order, day in days.items() if day.year in _POSSIBLE_YEARS} or days
    is_wanted = mark == "-" or (mark == "/" and sum(day.year >= _RECENT for day in days.values()) == 1)
    if "ymd" in days and not (is_wanted and days["ymd"].year >= _RECENT and _date(third, second, first)):
        del days["ymd"]
    return days


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    try:
        return date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    except ValueError:
        return None
