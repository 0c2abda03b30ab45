"""Judging every game of many files, for the commands that take several."""

import datetime
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from hamlog.cli import pictures
from hamlog.cli.output import progress, tell, warn
from hamlog.club.settings import Settings
from hamlog.engine import verdict as engine
from hamlog.engine.written import written_scores
from hamlog.messages import Message
from hamlog.model.game import Game, PassedOver
from hamlog.model.problems import Problem
from hamlog.model.state import Basis, PlayerScore

if TYPE_CHECKING:
    from hamlog.season.outcomes import Outcome

# Judges a game, and says what to keep of it besides its report. It runs in the workers.
Keep = Callable[[Game], tuple[engine.Verdict, list["Outcome"]]]


class Report(Struct):
    """The little that is needed of a game once it is judged, since that crosses between processes."""

    file: str
    sheet: str | None
    line: int | None
    problem: Problem | None
    warnings: tuple[Message, ...]
    finished: bool
    basis: Basis
    summary: tuple[Message | str, ...] = ()
    scores: tuple[PlayerScore, ...] = ()
    winners: tuple[str, ...] = ()
    outcomes: list["Outcome"] = []
    more_problems: tuple[Problem, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
    roles: tuple[Message, ...] = ()
    how_read: tuple[Message, ...] = ()
    date: datetime.date | None = None
    # Each player with their score: as computed if the game is valid, else as written, if it is.
    players: tuple[tuple[str, int | None], ...] = ()

    @property
    def place(self) -> str:
        return pictures.place(self.file, self.sheet, self.line)

    def tell_warnings(self) -> None:
        for warning in self.warnings:
            warn(pictures.place(self.file, self.sheet), warning)


def report_of(game: Game, verdict: engine.Verdict, *, in_full: bool = False) -> Report:
    """`in_full` adds how the game was read, which only `validate` tells."""
    line = game.line(0) if game.events else None
    report = Report(game.file, game.sheet, line, verdict.problem, verdict.cautions, verdict.finished, verdict.basis)
    if in_full:
        report.passed_over, report.roles, report.how_read = game.passed_over, game.roles, game.how_read
        # An earlier problem of the rules must not hide the first line that cannot be read.
        hidden = (game.problem,) if game.layout and game.problem and game.problem != verdict.problem else ()
        report.more_problems = hidden + game.more_problems
        if start := game.start:
            lines = written_scores(game).values() if verdict.problem else verdict.scores
            scores = {line.name: line.score for line in lines}
            report.date, report.players = start.date, tuple([(name, scores.get(name)) for name in start.players])
    return report


def scored_games(
    paths: list[str],
    settings: Settings,
    jobs: int | None,
    *,
    play_on: bool = False,
    keep: Keep | None = None,
    on_left_out: Callable[[str, Message], None] = warn,
) -> Iterator[tuple[int, Report]]:
    """Each game with its scores. Warnings and problems are told on the way.

    A season, which has something to `keep`, reads no file twice, and tells problems once it knows which are mended.
    """
    from hamlog.formats.archives import each_game

    examine = partial(_scored, play_on=play_on, keep=keep)
    reports = each_game(
        paths,
        examine,
        settings=settings,
        jobs=jobs,
        on_progress=progress,
        on_left_out=on_left_out,
        forgive_torn_line=True,
        each_file_once=keep is not None,
    )
    for number, report in reports:
        report.tell_warnings()
        for line in (
            pictures.problem_lines(report.file, report.sheet, report.problem) if report.problem and not keep else ()
        ):
            tell(line)
        yield number, report


def _scored(game: Game, *, play_on: bool, keep: Keep | None) -> Report:
    if keep:
        verdict, outcomes = keep(game)
        return replace(report_of(game, verdict), outcomes=outcomes)
    verdict = engine.validate(game, play_on=play_on)
    return replace(report_of(game, verdict), scores=verdict.scores, winners=verdict.winners)
