"""What a file cannot say about itself: given by flags, from Python, or in a club's hamlog.toml."""

import datetime
import os
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from hamlog.engine.verdict import validate
from hamlog.messages import Message, message
from hamlog.messages.phrases import hint
from hamlog.model.events import Event, Name, Rules
from hamlog.model.game import Game
from hamlog.model.problems import Unreadable
from hamlog.model.strings import name_key

DateOrder = Literal["dmy", "mdy", "ymd"]
RankBy = Literal["rating", "wins", "win_rate", "average", "total"]

# In place of a season's name: every game.
ALL_SEASONS = "all"
FILE_NAME = "hamlog.toml"
_MAX_BYTES = 1024 * 1024
_LONGEST_LINE = 200
# TOML wants quotes around a key with anything but ASCII letters, digits, "-" and "_".
_BARE_KEY = re.compile(r"""\s*([^\s"'=#\[][^"=#]*?)\s*=\s*(\S.*?)\s*""")
_PLAIN_KEY = re.compile(r"[A-Za-z0-9_-]+")


class _ClubFile(Struct, frozen=True, kw_only=True):
    players: tuple[Name, ...] = ()
    ignore: tuple[str, ...] = ()
    accept: tuple[str, ...] = ()
    dates: DateOrder | None = None
    aliases: Mapping[str, Name] = {}
    # For sheets that state none. A log always has its own.
    rules: Rules | None = None
    # The club, for its standings.
    title: str | None = None
    guests: tuple[Name, ...] = ()
    min_games: Annotated[int, Meta(ge=0)] | None = None
    rank_by: RankBy | None = None
    # The first and the last day of each.
    seasons: Mapping[str, tuple[datetime.date, datetime.date]] = {}


class Settings(_ClubFile, frozen=True, kw_only=True):
    encoding: str | None = None
    # Keep the role of each column, row and odd cell, which only `validate --explain` needs.
    explain: bool = False
    # Keep a picture of each line of a photo, which only a web page needs.
    strips: bool = False
    # A picture that may show the back of this one's tick sheet.
    back: str | None = None
    # The hamlog.toml that applied, and whether `players` are the club's members from there, in no order of play.
    file: str | None = None
    players_are_members: bool = False

    def lists(self, name: str) -> bool:
        """Whether `players` has this name, whatever its case and its decoration. Guests need not be in it."""
        listed = self.players + self.guests
        return bool(self.players) and _key(self.person(name)) in [_key(self.person(one)) for one in listed]

    def ignores(self, label: str) -> bool:
        return bool(self.ignore and label) and _key(label) in map(_key, self.ignore)

    def accepts_file(self, file: str) -> bool:
        """Whether the likely reading of all that is doubtful in it stands."""
        return bool({name_key(file), name_key(Path(file).name)} & set(map(name_key, self.accept)))

    def person(self, name: str) -> str:
        """Whom a name stands for."""
        aliases = {name_key(alias): person for alias, person in self.aliases.items()}
        # An alias may lead to another, and a circle of them must end.
        for _ in aliases:
            if (key := name_key(name.strip())) not in aliases:
                break
            name = aliases[key]
        return name


NO_SETTINGS = Settings()


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    from hamlog.notation.vocabulary import fold

    return fold(text) or name_key(text)


def settings_for(file: str, given: Settings) -> Settings:
    """What is given, over the nearest hamlog.toml in or above the file's folder. Raises Unreadable."""
    if (path := settings_file(file)) is None:
        return given
    club = _read(path)
    flags = {field: value for field in club.__struct_fields__ if (value := getattr(given, field)) not in (None, (), {})}
    fields = asdict(club) | flags | {"aliases": {**club.aliases, **given.aliases}}
    return replace(given, **fields, players_are_members=not given.players, file=_shown(path))


def settings_file(file: str) -> str | None:
    # Not pathlib, which would cost a folder of small logs a tenth of its time.
    below, folder = "", os.path.dirname(os.path.abspath(file))  # noqa: PTH100, PTH120
    while folder != below:
        if os.path.isfile(path := f"{folder}{os.sep}{FILE_NAME}"):  # noqa: PTH113
            return path
        below, folder = folder, os.path.dirname(folder)  # noqa: PTH120
    return None


def is_unusable(path: str) -> bool:
    """Whether this hamlog.toml keeps the files below it from being read."""
    try:
        _read(path)
    except Unreadable:
        return True
    return False


def _shown(path: str) -> str:
    file = Path(path)
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def _read(path: str) -> _ClubFile:
    try:
        with Path(path).open("rb") as file:
            found = _parsed(file.read(_MAX_BYTES + 1))
    except OSError as error:
        found = message("settings.cannot-open", why=error.strerror or str(error))
    if isinstance(found, Message):
        raise Unreadable(message("settings.bad-file", file=_shown(path), why=found))
    return found


@lru_cache(maxsize=8)
def _parsed(data: bytes) -> _ClubFile | Message:
    import tomllib

    from hamlog.formats.encodings import decode

    if len(data) > _MAX_BYTES:
        return message("settings.too-large")
    text = ""
    try:
        fields = tomllib.loads(text := decode(data, None)[0].removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        return _no_toml(text, error)
    for table, inner in fields.items():
        # A line that is added at the end of the file lands in its last table.
        if isinstance(inner, dict) and (misplaced := [key for key in inner if key in _ClubFile.__struct_fields__]):
            return message("settings.misplaced", key=misplaced[0], table=table)
    rules = fields.get("rules")
    for keys, owner in ((fields, _ClubFile), (rules if isinstance(rules, dict) else {}, Rules)):
        known = owner.__struct_fields__
        if unknown := [key for key in keys if key not in known]:
            return message("settings.unknown-key", key=unknown[0], known=known, hint=hint(unknown[0], known))
    for key, value in fields.items():
        try:
            msgspec.convert({key: value}, _ClubFile)
        except msgspec.ValidationError:
            return message("settings.bad-value", key=key, example=_EXAMPLES[key])
    club = msgspec.convert(fields, _ClubFile)
    for name, (first, last) in club.seasons.items():
        if name == ALL_SEASONS or last < first:
            return message("settings.season-all" if name == ALL_SEASONS else "settings.season-backwards", name=name)
    return club


def _no_toml(text: str, error: Exception) -> Message:
    """The parser's own words are English, and for programmers."""
    lines, place = text.rstrip().split("\n"), re.search(r"at line (\d+)", str(error))
    number = min(int(place[1]), len(lines)) if place else len(lines)
    setting = _BARE_KEY.fullmatch(lines[number - 1][:_LONGEST_LINE])
    if setting and not _PLAIN_KEY.fullmatch(setting[1]):
        return message("settings.quote-key", number=number, line=f'"{setting[1]}" = {setting[2]}')
    return message("settings.no-toml", number=number)


_EXAMPLES = {
    "players": 'players = ["Anna", "Ben"]',
    "ignore": 'ignore = ["Kasse"]',
    "accept": 'accept = ["Gestern"]',
    "dates": 'dates = "dmy" ("mdy", "ymd")',
    "aliases": '[aliases] Dora = "Dorothea"',
    "rules": "[rules] finish_turn = true",
    "title": 'title = "Hamsterfreunde"',
    "guests": 'guests = ["Gast"]',
    "min_games": "min_games = 3",
    "rank_by": 'rank_by = "wins" ("rating", "win_rate", "average", "total")',
    "seasons": '[seasons] "2026" = [2026-01-01, 2026-12-31]',
}


def aliased(game: Game, settings: Settings) -> Game:
    """The game under its players' proper names. A broken one keeps the words that its problem and fixes quote."""
    if not settings.aliases or game.start is None:
        return game
    names = {name: settings.person(name) for name in game.start.players}
    if all(name == person for name, person in names.items()) or not validate(game).valid:
        return game
    if len(set(map(name_key, names.values()))) < len(names):
        return game.warned_of(*game.cautions, message("settings.same-person").at(game.line(0)))
    return replace(game, events=[_renamed(event, names) for event in game.events])


def _renamed(event: Event, names: Mapping[str, str]) -> Event:
    changed: dict[str, Any] = {}
    for field, value in asdict(event).items():
        if value and field in ("player", "giver"):
            changed[field] = names.get(value, value)
        elif value and field in ("players", "winners"):
            changed[field] = tuple(names.get(name, name) for name in value)
        elif field in ("scores", "counts"):
            changed[field] = {names.get(name, name): figure for name, figure in value.items()}
    return replace(event, **changed)
