"""The text of a hamlog.toml as settings, or else what is wrong with it."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

import msgspec

from hamlog.club.corrections import Correction
from hamlog.club.settings import ALL_SEASONS, ClubFile
from hamlog.club.tables import Seat, Table
from hamlog.messages import Message, message
from hamlog.messages.phrases import hint
from hamlog.model.events import Rules

_LONGEST_LINE = 200
# TOML wants quotes around a key with anything but ASCII letters, digits, "-" and "_".
_BARE_KEY = re.compile(r"""\s*([^\s"'=#\[][^"=#]*?)\s*=\s*(\S.*?)\s*""")
_PLAIN_KEY = re.compile(r"[A-Za-z0-9_-]+")
_EXAMPLES = {
    "players": 'players = ["Anna", "Ben"]',
    "names": 'names = ["Flocke"]',
    "ignore": 'ignore = ["Kasse"]',
    "accept": 'accept = ["Gestern"]',
    "dates": 'dates = "dmy" ("mdy", "ymd")',
    "aliases": '[aliases] Dora = "Dorothea"',
    "rules": "[rules] finish_turn = true",
    "tables": '[[tables]] header = ["Who", "VP"] seats = [{ name = "Who", score = "VP" }]',
    "title": 'title = "Hamsterfreunde"',
    "guests": 'guests = ["Gast"]',
    "former": 'former = ["Gero"]',
    "corrections": "[[corrections]] date = 2026-12-17 was = { Anna = 19, ... } now = { Anna = 29, ... }",
    "min_games": "min_games = 3",
    "rank_by": 'rank_by = "wins" ("rating", "win_rate", "average", "total")',
    "seasons": '[seasons] "2026" = [2026-01-01, 2026-12-31]',
}


def parsed(text: str) -> ClubFile | Message:
    try:
        fields = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        return _no_toml(text, error)
    for fault in _wrong_keys(fields):
        return fault
    for key, value in fields.items():
        try:
            msgspec.convert({key: value}, ClubFile)
        except msgspec.ValidationError:
            return message("settings.bad-value", key=key, example=_EXAMPLES[key])
    club = msgspec.convert(fields, ClubFile)
    return next(_wrong_values(club), club)


def _no_toml(text: str, error: Exception) -> Message:
    """The parser's own words are English, and for programmers."""
    lines, place = text.rstrip().split("\n"), re.search(r"at line (\d+)", str(error))
    number = min(int(place[1]), len(lines)) if place else len(lines)
    setting = _BARE_KEY.fullmatch(lines[number - 1][:_LONGEST_LINE])
    if setting and not _PLAIN_KEY.fullmatch(setting[1]):
        return message("settings.quote-key", number=number, line=f'"{setting[1]}" = {setting[2]}')
    return message("settings.no-toml", number=number)


def _wrong_keys(fields: dict[str, Any]) -> Iterator[Message]:
    for table, value in fields.items():
        # A line that is added at the end of the file lands in its last table.
        for key in (key for inner in _tables_in(value) for key in inner if key in ClubFile.__struct_fields__):
            yield message("settings.misplaced", key=key, table=table if isinstance(value, dict) else f"[{table}]")
    tables = _tables_in(fields.get("tables"))
    seats = [seat for table in tables for seat in _tables_in(table.get("seats"))]
    for owner, found in (
        (ClubFile, [fields]),
        (Rules, _tables_in(fields.get("rules"))),
        (Table, tables),
        (Seat, seats),
        (Correction, _tables_in(fields.get("corrections"))),
    ):
        known = owner.__struct_fields__
        for key in (key for keys in found for key in keys if key not in known):
            yield message("settings.unknown-key", key=key, known=known, hint=hint(key, known))


def _tables_in(value: object) -> list[dict[str, Any]]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, dict)]


def _wrong_values(club: ClubFile) -> Iterator[Message]:
    for name, (first, last) in club.seasons.items():
        if name == ALL_SEASONS or last < first:
            yield message("settings.season-all" if name == ALL_SEASONS else "settings.season-backwards", name=name)
    for number, table in enumerate(club.tables, 1):
        if not all(seat.is_whole for seat in table.seats):
            yield message("settings.half-a-seat", number=number)
        for place in (place for place in table.places() if table.index(place) is None):
            yield message("settings.no-such-column", number=number, column=str(place))
