"""What a file cannot say about itself: given by flags, from Python, or in a club's hamlog.toml."""

import datetime
from collections.abc import Container, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from hamlog.club.corrections import Correction
from hamlog.club.tables import Table
from hamlog.engine.verdict import validate
from hamlog.messages import message
from hamlog.model.events import Name, Rules, renamed
from hamlog.model.game import Game
from hamlog.model.strings import name_key

DateOrder = Literal["dmy", "mdy", "ymd"]
RankBy = Literal["rating", "wins", "win_rate", "average", "total"]

# In place of a season's name: every game.
ALL_SEASONS = "all"
FILE_NAME = "hamlog.toml"


class ClubFile(Struct, frozen=True, kw_only=True):
    # With `players`, no other name is known. `names` only adds to the common ones.
    players: tuple[Name, ...] = ()
    names: tuple[Name, ...] = ()
    ignore: tuple[str, ...] = ()
    accept: tuple[str, ...] = ()
    dates: DateOrder | None = None
    aliases: Mapping[str, Name] = {}
    # For sheets that state none. A log always has its own.
    rules: Rules | None = None
    tables: tuple[Table, ...] = ()
    # The club, for its standings.
    title: str | None = None
    guests: tuple[Name, ...] = ()
    former: tuple[Name, ...] = ()
    corrections: tuple[Correction, ...] = ()
    min_games: Annotated[int, Meta(ge=0)] | None = None
    rank_by: RankBy | None = None
    # The first and the last day of each.
    seasons: Mapping[str, tuple[datetime.date, datetime.date]] = {}


class Settings(ClubFile, frozen=True, kw_only=True):
    encoding: str | None = None
    # Keep the role of each column, row and odd cell, which only `validate --explain` needs.
    explain: bool = False
    # `accept` names the file that is being read, so the likely reading of all that is doubtful in it stands.
    accepts_all: bool = False
    # Keep a picture of each line of a photo, which only a web page needs.
    strips: bool = False
    # A picture that may show the back of this one's tick sheet.
    back: str | None = None
    # The zip file that is being read, which is what a command must name.
    archive: str | None = None
    # The hamlog.toml that applied, and whether `players` are the club's members from there, in no order of play.
    file: str | None = None
    players_are_members: bool = False

    def over(self, club: ClubFile, file: str) -> "Settings":
        """These settings, with those of a hamlog.toml wherever they say nothing."""
        flags = {key: value for key in club.__struct_fields__ if (value := getattr(self, key)) not in (None, (), {})}
        fields = asdict(club) | flags | {"aliases": {**club.aliases, **self.aliases}}
        return replace(self, **fields, players_are_members=not self.players, file=file)

    def with_club(self, club: ClubFile) -> "Settings":
        """With what a second hamlog.toml adds: its lists join these, and its values fill the gaps."""
        lists = {key: (*value, *getattr(self, key)) for key, value in asdict(club).items() if isinstance(value, tuple)}
        return replace(
            self.over(club, self.file or FILE_NAME),
            **lists,
            players_are_members=self.players_are_members or not self.players,
        )

    def ignores(self, label: str) -> bool:
        return bool(self.ignore and label) and _key(label) in map(_key, self.ignore)

    def accepts(self, text: str) -> bool:
        return name_key(text) in _name_keys(self.accept)

    def accepts_file(self, file: str) -> bool:
        """Whether the likely reading of all that is doubtful in it stands."""
        return self.accepts(file) or self.accepts(Path(file).name)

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


@lru_cache(maxsize=16)
def _name_keys(texts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(name_key, texts))


def is_guest(key: str, guests: Container[str]) -> bool:
    """By the keys of their names. Two at one table may be numbered."""
    return key in guests or key.rstrip("0123456789 ") in guests


def aliased(game: Game, settings: Settings) -> Game:
    """The game under its players' proper names. A broken one keeps the words that its problem and fixes quote."""
    if not settings.aliases or game.start is None:
        return game
    names = {name: settings.person(name) for name in game.start.players}
    if all(name == person for name, person in names.items()) or not validate(game).valid:
        return game
    if len(set(map(name_key, names.values()))) < len(names):
        return game.warned_of(*game.cautions, message("settings.same-person").at(game.line(0)))
    return replace(game, events=[renamed(event, names) for event in game.events])
