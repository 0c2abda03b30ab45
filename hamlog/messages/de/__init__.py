"""The German catalog, a module for each subject, and the little grammar that it needs."""

import datetime

DIGITS = str.maketrans(",.", ".,")


def plural(count: float) -> int:
    return int(abs(count) != 1)


def possessive(name: str) -> str:
    return f"{name}’" if name.lower().endswith(("s", "ß", "x", "z", "ce")) else f"{name}s"


def date(day: datetime.date) -> str:
    return f"{day.day:02}.{day.month:02}.{day.year}"
