"""`score`."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

import typer
from msgspec import structs

from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.judging import scored_games
from hamlog.cli.options import AsCsv, AsJson, Jobs, Paths, PlayOn, refuse_both
from hamlog.cli.output import VALID, emit, paint, print_csv, say, status_of
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.messages import message
from hamlog.model.state import PlayerScore
from hamlog.story.reports import GameReport

_GAME_FIELDS = ("file", "game", "finished", "basis")


@described("standings.help-score")
def score(
    paths: Paths,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    play_on: PlayOn = False,
    jobs: Jobs = None,
    settings: Settings = NO_SETTINGS,
) -> None:
    refuse_both(as_csv=as_csv, as_json=as_json)
    statuses = {VALID}

    def valid_games() -> Iterator[tuple[int, GameReport]]:
        for number, report in scored_games(paths, settings, jobs, play_on=play_on):
            statuses.add(status_of(report.problem))
            if not report.problem:
                yield number, report

    if as_csv:
        print_csv(_rows(valid_games()))
    elif as_json:
        for number, report in valid_games():
            players = [structs.asdict(line) for line in report.scores]
            emit(_about(number, report) | {"players": players, "winners": report.winners})
    else:
        _tell(valid_games())
    raise typer.Exit(max(statuses))


def _about(number: int, report: GameReport) -> dict[str, object]:
    return dict(zip(_GAME_FIELDS, (report.file, number, report.finished, report.basis), strict=True))


def _rows(games: Iterable[tuple[int, GameReport]]) -> Iterator[tuple[object, ...]]:
    yield *_GAME_FIELDS, *PlayerScore.__struct_fields__, "winners", "seat", "date", "bot"
    for number, report in games:
        about, winners = _about(number, report).values(), ", ".join(report.winners)
        for seat, (line, bot) in enumerate(zip_longest(report.scores, report.bots), 1):
            yield *about, *structs.astuple(line), winners, seat, report.date, bot


def _tell(games: Iterable[tuple[int, GameReport]]) -> None:
    for index, (number, report) in enumerate(games):
        if index:
            say()
        kind = "standings.game" if report.finished else "standings.unfinished-game"
        say(paint(message(kind, place=report.place, number=number), bold=True))
        for line in pictures.score_table(report.scores, report.winners):
            say(line)
