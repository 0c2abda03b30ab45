"""What `standings` says on standard error of the games that count, and of those that do not."""

import shlex
from collections.abc import Sequence
from itertools import groupby

from hamlog.cli import pictures
from hamlog.cli.output import VALID, status_of, warn
from hamlog.club.questions import command_to_ask
from hamlog.club.settings import Settings
from hamlog.messages import message
from hamlog.model.problems import Problem
from hamlog.season.games import Games
from hamlog.season.names import lookalikes
from hamlog.season.near_copies import question_about
from hamlog.season.outcomes import LeftOut, Outcome
from hamlog.season.periods import Period, seasons_of
from hamlog.season.report import Report


def warn_of_left_out(games: Games, period: Period, club: Settings, paths: Sequence[str]) -> int:
    """Returns the exit status. A problem is told whatever its date, since the date may be the slip."""
    status = VALID
    # The reader of an export has warned of its plays that are no games.
    for one in (one for one in games.left_out if one.game.number):
        if problem := _problem_of(one, club, paths):
            status = max(status, status_of(problem))
            pictures.tell_problem(one.game.file, one.game.sheet, problem)
    for one in period.part_of(games, seasons_of(club)).left_out:
        if one.game.number and one.why not in ("asked", "in-no-season", "void"):
            warn(one.game.place, message("standings.left-out", number=one.game.number, why=one.told))
    return status


def _problem_of(one: LeftOut, club: Settings, paths: Sequence[str]) -> Problem | None:
    if one.why != "asked" or one.original is None:
        return one.game.problem if one.why == "invalid" else None
    question = question_about(one.original, one.game)
    said = message("standings.earlier-counts", asks=question.asks, command=command_to_ask(paths, club, "standings"))
    return Problem.of("doubtful", said.at(one.game.line), question=question)


def warn_of_counted(report: Report, games: Sequence[Outcome], club: Settings) -> None:
    """`games` are those of the report, with their places."""
    with_bots = sorted((game for game in games if game.has_bots), key=lambda game: game.file)
    for _, (first, *others) in groupby(with_bots, lambda game: game.file):
        warn(first.place, message("standings.bots", count=1 + len(others)))
    for name, other in lookalikes(report.careers, club):
        first = games[report.careers[name].showings[0].game]
        alias = f"{name}={other}" if (name + other).isalnum() else shlex.quote(f"{name}={other}")
        warn(first.place, message("standings.lookalikes", name=name, other=other, alias=alias))


def warn_of_days_between(club: Settings, games: Sequence[Outcome]) -> None:
    """Or a club that forgot to add the new season would send round the old one."""
    seasons = seasons_of(club)
    if between := [game for game in games if game.date and not any(season.has(game) for season in seasons)]:
        warn(between[-1].place, message("standings.in-no-season", count=len(between), day=between[-1].date))
