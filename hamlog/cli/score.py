"""`score`."""

from typing import TYPE_CHECKING

import typer
from msgspec import structs

from hamlog.cli import pictures
from hamlog.cli.judging import scored_games
from hamlog.cli.options import AsJson, Jobs, Paths, PlayOn
from hamlog.cli.output import VALID, emit, paint, say, status_of
from hamlog.formats.settings import NO_SETTINGS, Settings

if TYPE_CHECKING:
    pass


def score(
    paths: Paths, as_json: AsJson = False, play_on: PlayOn = False, jobs: Jobs = None, settings: Settings = NO_SETTINGS
) -> None:
    """Show each game's piles, hands, blockades, scores and winners.

    Example: hamlog score game.jsonl
    """
    status = VALID
    for index, (number, report) in enumerate(scored_games(paths, settings, jobs, play_on=play_on)):
        status = max(status, status_of(report.problem))
        if report.problem:
            continue
        if as_json:
            fields = {"file": report.file, "game": number, "finished": report.finished, "basis": report.basis}
            emit(fields | {"players": [structs.asdict(line) for line in report.scores], "winners": report.winners})
            continue
        if index:
            say()
        say(paint(f"{report.place}: game {number}{'' if report.finished else ', unfinished'}", bold=True))
        for line in pictures.score_table(report.scores, report.winners):
            say(line)
    raise typer.Exit(status)
