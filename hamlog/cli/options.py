"""The arguments and options that several commands share, and what they stand for."""

import sys
from collections import deque
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from hamlog.cli.output import fail, warn
from hamlog.club.settings import Settings
from hamlog.formats import known
from hamlog.formats.reading import series
from hamlog.messages import message
from hamlog.model.events import Rules, Start
from hamlog.model.game import Game

if TYPE_CHECKING:
    from hamlog.recording.set_up import SetUp

File = Annotated[str, typer.Argument(metavar="FILE", help="options.help-file")]
Back = Annotated[str | None, typer.Argument(metavar="[BACK]", help="photo.help-back")]
Log = Annotated[str, typer.Argument(metavar="FILE", help="options.help-log")]
Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="options.help-paths")]
AsJson = Annotated[bool, typer.Option("--json", help="options.help-json")]
AsCsv = Annotated[bool, typer.Option("--csv", help="options.help-csv")]
GameNumber = Annotated[int | None, typer.Option("--game", metavar="N", min=1, help="options.help-game")]
PlayOn = Annotated[bool, typer.Option("--play-on", help="options.help-play-on")]
Jobs = Annotated[int | None, typer.Option(metavar="N", min=1, help="options.help-jobs")]
Force = Annotated[bool, typer.Option("--force", help="options.help-force")]
Players = Annotated[str | None, typer.Option(metavar="NAMES", help="options.help-players")]
HouseRules = Annotated[str | None, typer.Option("--rules", metavar="RULES", help="options.help-rules")]
Rows = Annotated[str | None, typer.Option(metavar="CARDS", help="options.help-rows")]
Day = Annotated[str | None, typer.Option("--date", metavar="DATE", help="options.help-date")]
Ask = Annotated[bool, typer.Option("--ask", help="asking.help")]
Append = Annotated[bool, typer.Option("--append", help="options.help-append")]


def refuse_both(*, as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        fail(message("options.csv-or-json"))


def after_asking(paths: list[str], settings: Settings, jobs: int | None) -> Settings:
    from hamlog.cli.asking import ask

    return ask(paths, settings, jobs)


def with_back(settings: Settings, file: str, back: str | None) -> Settings:
    """A command for one file takes two where they are the pictures of a tick sheet's sides."""
    if back is not None and not known.are_photos(file, back):
        fail(message("photo.one-file", file=back))
    return replace(settings, back=back)


def one_game(file: str, number: int | None, settings: Settings) -> Game:
    games = series(file, settings, on_left_out=warn)
    (last,) = deque(islice(games, min(number or 1, sys.maxsize)), maxlen=1)
    if last.number < (number or 1) and (last.events or last.number > 1):
        fail(message("options.no-such-game", file=file, count=last.number, number=number))
    if number is None and next(games, None):
        warn(file, message("options.several-games"))
    warn_of_unused_back(last, settings)
    return last


def warn_of_unused_back(game: Game, settings: Settings) -> None:
    if settings.back and not game.back:
        warn(settings.back, message("photo.unused-back"))


def seated(name: str | None, game: Game) -> str | None:
    """The player meant by a name on the command line."""
    if name is None or game.start is None or name in game.start.players:
        return name
    from hamlog.notation.names import Seating

    fits = Seating(game.start.players).fitting(name)
    if len(fits) != 1:
        fail(message("options.not-seated", name=name, names=game.start.players))
    return fits[0]


def house_rules(text: str | None) -> Rules:
    if text is None:
        return Rules()
    from hamlog.notation.cells import Cell
    from hamlog.notation.headings import read_rules

    return Rules(**read_rules(Cell(text)))


def set_up_of(players: str | None, rules: str | None, rows: str | None, date: str | None) -> "SetUp":
    from hamlog.notation.dates import read_date
    from hamlog.recording.set_up import SetUp

    day = None if date is None else read_date(date) or fail(message("options.no-clear-date", text=date))
    return SetUp(players or "", rules or "", rows or "", day)


def start_of(players: str, rules: str | None = None, rows: str | None = None, date: str | None = None) -> Start:
    return set_up_of(players, rules, rows, date).start()
