"""Judging every game of many files, for the commands that take several."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hamlog.cli import pictures
from hamlog.cli.output import progress, warn
from hamlog.club.settings import Settings
from hamlog.engine import verdict as engine
from hamlog.model.game import Game
from hamlog.model.strings import place
from hamlog.story.reports import GameReport, report_of

if TYPE_CHECKING:
    from hamlog.season.outcomes import Outcome

# Judges a game, and says what to keep of it besides its report. It runs in the workers.
Keep = Callable[[Game], tuple[engine.Verdict, list["Outcome"]]]


def scored_games(
    paths: list[str], settings: Settings, jobs: int | None, *, play_on: bool = False, keep: Keep | None = None
) -> Iterator[tuple[int, GameReport]]:
    """Each game with its scores. Warnings and problems are told on the way.

    A season, which has something to `keep`, tells problems once it knows which are mended.
    """
    from hamlog.formats.archives import each_game

    examine = partial(_scored, play_on=play_on, keep=keep)
    reports = each_game(
        paths,
        examine,
        settings=settings,
        jobs=jobs,
        on_progress=progress,
        on_left_out=warn,
        forgive_torn_line=True,
        for_a_season=keep is not None,
    )
    for number, report in reports:
        warn(place(report.file, report.sheet), *report.warnings)
        if not keep:
            pictures.tell_problem(report.file, report.sheet, report.problem)
        yield number, report


def _scored(game: Game, *, play_on: bool, keep: Keep | None) -> GameReport:
    if keep:
        verdict, outcomes = keep(game)
        return replace(report_of(game, verdict), outcomes=outcomes)
    verdict = engine.validate(game, play_on=play_on)
    report = replace(report_of(game, verdict), scores=verdict.scores, winners=verdict.winners)
    if start := game.start:
        report.date = start.date
        if start.meta and "seats" in start.meta:
            from hamlog.bots.roster import HUMAN, seats_in

            report.bots = tuple(None if seat == HUMAN else seat for seat in seats_in(game))
    return report
