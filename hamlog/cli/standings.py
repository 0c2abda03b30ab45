"""`standings`."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from msgspec.structs import replace

from hamlog.cli import league
from hamlog.cli.command import described
from hamlog.cli.judging import Keep, scored_games
from hamlog.cli.options import AsCsv, AsJson, Ask, Force, Jobs, Paths, after_asking, refuse_both
from hamlog.cli.output import emit, fail, print_csv, say, write_file
from hamlog.cli.season_warnings import warn_of_counted, warn_of_days_between, warn_of_left_out
from hamlog.cli.settings import listed
from hamlog.club.settings import ALL_SEASONS, NO_SETTINGS, RankBy, Settings
from hamlog.engine.verdict import Verdict, validate
from hamlog.formats import known
from hamlog.formats.csv_export import as_csv as csv_lines
from hamlog.messages import Language, message
from hamlog.messages.speaking import spoken
from hamlog.model.game import Game
from hamlog.notation.dates import read_date
from hamlog.season.clubs import club_among, club_file_among
from hamlog.season.games import games_among
from hamlog.season.outcomes import Outcome, lost_plays, outcome_of
from hamlog.season.periods import EVER, Period, latest_season, seasons_of
from hamlog.season.report import Report, questions_of, report_of

_CSV_FIELDS = ("name", "games", "wins", "total", "average", "rating", "rank", "win_rate")


@described("standings.help-command")
def standings(
    paths: Paths,
    season: Annotated[str | None, typer.Option(metavar="NAME", help="standings.help-season")] = None,
    since: Annotated[str | None, typer.Option("--from", metavar="DATE", help="standings.help-from")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="standings.help-until")] = None,
    min_games: Annotated[int | None, typer.Option(metavar="N", min=0, help="standings.help-min-games")] = None,
    rank_by: Annotated[
        RankBy | None, typer.Option(metavar="NAME", case_sensitive=False, help="standings.help-rank-by")
    ] = None,
    guests: Annotated[list[str] | None, typer.Option(metavar="NAMES", help="standings.help-guests")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="standings.help-title")] = None,
    out: Annotated[str | None, typer.Option(metavar="FILE", help="standings.help-out")] = None,
    notes: Annotated[bool, typer.Option("--notes", help="standings.help-notes")] = False,
    force: Force = False,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
    ask: Ask = False,
    jobs: Jobs = None,
    settings: Settings = NO_SETTINGS,
) -> None:
    refuse_both(as_csv=as_csv, as_json=as_json)
    if out is not None and known.by_name(out) not in (known.PAGE, known.XLSX, known.CSV):
        fail(message("standings.no-such-ending", out=out))
    settings = replace(settings, title=title, guests=listed(guests or []), min_games=min_games, rank_by=rank_by)
    settings = after_asking(paths, settings, jobs) if ask else settings
    club = club_among(paths, settings)
    asked = _period(club, season, since, until)
    is_page = out is not None and known.by_name(out) is known.PAGE
    outcomes = _read(paths, settings, jobs, partial(_kept_for_a_page, spoken(), notes=notes) if is_page else _kept)
    if ask:
        _ask_about_the_season(paths, settings, outcomes)
        club = club_among(paths, settings)
    games = games_among(outcomes, club)
    period = asked or latest_season(club, games.counted)
    status = warn_of_left_out(games, period, club, paths)
    report = report_of(games, period, club)
    warn_of_counted(report, list(filter(period.has, games.counted)), club)
    if not asked and report.season:
        warn_of_days_between(club, games.counted)
    # The file comes first, or `| head` would leave last week's in place.
    if out is not None:
        _write(out, report, outcomes, force=force)
    _show(report, as_json=as_json, as_csv=as_csv)
    raise typer.Exit(status)


def _period(club: Settings, name: str | None, since: str | None, until: str | None) -> Period | None:
    """None if no days were asked for."""
    if name is None and since is None and until is None:
        return None
    seasons = {season.name: season for season in seasons_of(club)} | {ALL_SEASONS: EVER}
    if (season := seasons.get(ALL_SEASONS if name is None else name)) is None:
        fail(message("standings.no-such-season", name=name, known=tuple(seasons)))
    first, last = _day(since, club) or season.first, _day(until, club) or season.last
    return Period(max(first, season.first), min(last, season.last), season.name)


def _day(text: str | None, club: Settings) -> datetime.date | None:
    if text is None:
        return None
    return read_date(text, club.dates) or fail(message("standings.no-clear-date", text=text))


def _read(paths: list[str], settings: Settings, jobs: int | None, keep: Keep) -> list[Outcome]:
    judged = scored_games(paths, settings, jobs, keep=keep)
    return [one.numbered(number) for number, report in judged for one in report.outcomes]


def _kept(game: Game) -> tuple[Verdict, list[Outcome]]:
    verdict = validate(game)
    return verdict, [*lost_plays(game), outcome_of(game, verdict)]


def _kept_for_a_page(language: Language, game: Game, *, notes: bool) -> tuple[Verdict, list[Outcome]]:
    from hamlog.pages.season import with_replay

    return with_replay(game, language, notes=notes)


def _ask_about_the_season(paths: list[str], settings: Settings, outcomes: list[Outcome]) -> None:
    from hamlog.cli.asking import ask_each

    ask_each(lambda: questions_of(outcomes, club_among(paths, settings)), club_file_among(paths))


def _show(report: Report, *, as_json: bool, as_csv: bool) -> None:
    if as_json:
        for row in report.table:
            emit(msgspec.to_builtins(row))
    elif as_csv:
        print_csv(_csv_rows(report))
    else:
        for text in league.told(report):
            say(text)


def _csv_rows(report: Report) -> list[tuple[object, ...]]:
    return [_CSV_FIELDS, *(tuple(getattr(row, field) for field in _CSV_FIELDS) for row in report.table)]


def _write(out: str, report: Report, outcomes: list[Outcome], *, force: bool) -> None:
    if all(outcome.line is None for outcome in outcomes):
        # Or a mistyped folder would replace last week's page with an empty one.
        fail(message("standings.nothing-to-write", out=out))
    for source in {outcome.file for outcome in outcomes if outcome.number}:
        with suppress(OSError):
            if Path(source).samefile(out):
                fail(message("standings.out-has-games", out=out))
    write_file(out, _contents(known.by_name(out), report), force=force or known.is_season_page(out))


def _contents(format: known.Format | None, report: Report) -> Iterator[bytes]:
    if format is known.PAGE:
        from hamlog.pages.season import page

        yield page(report, spoken()).encode()
    elif format is known.XLSX:
        from hamlog.pages.workbook import workbook

        yield workbook(report, spoken())
    else:
        yield from csv_lines(_csv_rows(report), spoken())
