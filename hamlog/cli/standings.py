"""`standings`."""

import datetime
import sys
from typing import Annotated

import typer
from msgspec import structs

from hamlog.cli import pictures
from hamlog.cli.judging import scored_games
from hamlog.cli.options import AsJson, Jobs, Paths
from hamlog.cli.output import VALID, emit, fail, say, status_of, warn, writing
from hamlog.formats.settings import NO_SETTINGS, Settings
from hamlog.model.words import harmless


def standings(
    paths: Paths,
    since: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="Only games on this day or later.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Only games on this day or earlier.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    as_json: AsJson = False,
    jobs: Jobs = None,
    settings: Settings = NO_SETTINGS,
) -> None:
    """Add up a season: games, wins, total, average and a rating.

    Example: hamlog standings season/ --from 2026-09-01 --alias Jürgi=Jürgen
    """
    from hamlog.season.standings import Season, Standing

    if as_csv and as_json:
        fail("give either --csv or --json.")
    first, last = _day(since) or datetime.date.min, _day(until) or datetime.date.max
    season, status = Season(settings.aliases), VALID
    for number, report in scored_games(paths, settings, jobs, outcomes=True):
        status = max(status, status_of(report.problem))
        why: str | None = None
        if report.problem or report.outcome is None:
            why = "it is not valid"
        elif not report.finished:
            why = "it is unfinished"
        elif report.outcome.date is None and (since or until):
            why = "it has no date"
        elif first <= (report.outcome.date or first) <= last:
            why = season.add(report.outcome, report.file, report.place)
        if why:
            warn(report.place, f"game {number} is left out, as {why}.")
    rows = [
        structs.replace(row, average=round(row.average, 6), rating=round(row.rating, 3)) for row in season.standings()
    ]
    if as_json:
        for row in rows:
            emit(structs.asdict(row))
    elif as_csv:
        _print_csv([Standing.__struct_fields__, *map(structs.astuple, rows)])
    elif rows:
        figures = [(r.name, r.games, r.wins, r.total, f"{r.average:.1f}", f"{r.rating:.1f}") for r in rows]
        for line in pictures.table([("player", *Standing.__struct_fields__[1:]), *figures]):
            say(line)
    else:
        say("There is no finished game to count.")
    raise typer.Exit(status)


def _day(text: str | None) -> datetime.date | None:
    if text is None:
        return None
    from hamlog.notation.dates import UnclearDate, read_date

    try:
        day = read_date(text, day_first=None)
    except UnclearDate:
        day = None
    return day or fail(f'"{text}" is no clear date. Write it as 2026-12-20.')


def _print_csv(rows: list[tuple[object, ...]]) -> None:
    import csv

    with writing("the table"):
        table = csv.writer(sys.stdout, lineterminator="\n")
        for name, *figures in rows:
            text = harmless(str(name))
            # A spreadsheet takes the apostrophe to mean that text follows, and no formula.
            table.writerow([f"'{text}" if text.lstrip()[:1] in "=+-@" else text, *figures])
