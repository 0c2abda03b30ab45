"""The English catalog, a module for each subject, and the little grammar that it needs."""

import datetime

DIGITS: dict[int, int] = {}


def plural(count: float) -> int:
    return int(abs(count) != 1)


def possessive(name: str) -> str:
    return f"{name}'s"


def date(day: datetime.date) -> str:
    return day.isoformat()
