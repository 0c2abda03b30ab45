"""The arguments and options that several commands share, and what they stand for."""

import sys
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from hamlog.cli.output import fail, warn
from hamlog.formats.reading import read_with, without_torn_line
from hamlog.formats.settings import Settings
from hamlog.model.events import Rules, Start
from hamlog.model.game import Game
from hamlog.model.problems import Unreadable
from hamlog.model.words import counted, listed

File = Annotated[str, typer.Argument(metavar="FILE", help="A log or a scoresheet; - is standard input.")]
Log = Annotated[str, typer.Argument(metavar="FILE", help="A log, such as game.jsonl.")]
Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Logs, scoresheets or folders; - is standard input.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
GameNumber = Annotated[int | None, typer.Option("--game", metavar="N", min=1, help="Which game of the file, from 1.")]
PlayOn = Annotated[
    bool, typer.Option("--play-on", help="Let an illegal move stand that nobody noticed, with a warning.")
]
Jobs = Annotated[int | None, typer.Option(metavar="N", min=1, help="Processes to use. By default, all cores.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]
Players = Annotated[str | None, typer.Option(metavar="NAMES", help="3 to 5 names in the order of play: Anna,Ben,Cem.")]
HouseRules = Annotated[
    str | None, typer.Option("--rules", metavar="RULES", help="House rules: finish_turn=yes,tie_pays_scorer=no.")
]
Rows = Annotated[str | None, typer.Option(metavar="CARDS", help='The eight opening cards: "DG LB O R R R DG LG".')]
Append = Annotated[bool, typer.Option("--append", help="Begin the next game at the end of an existing log.")]


def whole_games(file: str, settings: Settings) -> Iterator[Game]:
    return without_torn_line(read_with(file, settings))


def one_game(file: str, number: int | None, settings: Settings) -> Game:
    games = whole_games(file, settings)
    (last,) = deque(islice(games, min(number or 1, sys.maxsize)), maxlen=1)
    if last.number < (number or 1) and (last.events or last.number > 1):
        fail(f"{file} has only {counted(last.number, 'game')}, so there is no game {number}.")
    if number is None and next(games, None):
        warn(file, "this is the first of several games. Choose another with --game.")
    return last


def seated(name: str | None, game: Game) -> str | None:
    """The player meant by a name on the command line."""
    if name is None or game.start is None or name in game.start.players:
        return name
    from hamlog.notation.names import Seating

    fits = Seating(game.start.players).fitting(name)
    if len(fits) != 1:
        fail(f'"{name}" is not one of the players: {listed(game.start.players)}.')
    return fits[0]


def house_rules(text: str | None) -> Rules:
    if text is None:
        return Rules()
    from hamlog.notation.cells import Cell
    from hamlog.notation.headings import read_rules

    try:
        return Rules(**read_rules(Cell(text)))
    except Unreadable as error:
        fail(error.message)


def start_of(players: str, rules: str | None = None, rows: str | None = None) -> Start:
    from hamlog.formats.sheets.typed import typed_start

    try:
        return typed_start(players, rules or "", rows or "")
    except Unreadable as error:
        fail(error.message)
