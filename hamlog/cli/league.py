"""The standings as a terminal shows them."""

import shutil
from collections.abc import Iterator

from hamlog.cli import pictures
from hamlog.cli.output import Part, paint, width
from hamlog.messages import message
from hamlog.model.strings import harmless
from hamlog.season.report import Report
from hamlog.season.standings import Standing

_HEADS = (
    *("output.player", "standings.games", "standings.wins", "standings.win-rate"),
    *("standings.total", "standings.average", "standings.rating"),
)
_LONGEST_HEAD = 8


def told(report: Report) -> Iterator[Part]:
    if report.title or report.season:
        yield paint(report.heading, bold=True)
    if not report.games:
        yield message("season.no-games")
    if table := report.table:
        digits = len(str(table[-1].rank))
        names = [f"{row.rank:>{digits}}  {row.name}" for row in table]
        heads = [message(kind) for kind in _HEADS]
        heads[0] = message("common.spaced", parts=(" " * (digits + 1), heads[0]))
        yield report.ranked_by
        yield from pictures.table([heads, *([name, *_figures(row)] for name, row in zip(names, table, strict=True))])
    if report.unranked:
        yield message("season.unranked", games=report.min_games, names=report.unranked)
    if len(table) > 1:
        yield ""
        yield from _head_to_head(table, names)


def _figures(row: Standing) -> tuple[object, ...]:
    average, rating = (message("standings.tenths", figure=figure) for figure in (row.average, row.rating))
    return row.games, row.wins, message("season.percent", percent=100 * row.win_rate), row.total, average, rating


def _head_to_head(table: list[Standing], names: list[str]) -> Iterator[Part]:
    """Among as many of the best as the terminal is wide enough for."""
    room = shutil.get_terminal_size().columns
    lines: list[Part] = []
    for count in range(2, len(table) + 1):
        rivals = table[:count]
        heads = [harmless(row.name)[:_LONGEST_HEAD] for row in rivals]
        if len(set(heads)) < count:
            heads = [f"{row.rank}." for row in rivals]
        rows = [[name, *(_met(row, other) for other in rivals)] for name, row in zip(names, rivals, strict=False)]
        columns = zip(["", *heads], *rows, strict=True)
        if lines and sum(2 + max(map(width, column)) for column in columns) >= room:
            break
        lines = list(pictures.table([["", *heads], *rows]))
    yield message("standings.head-to-head")
    yield from lines
    if len(lines) <= len(table):
        yield paint(message("standings.more-rivals", count=len(lines) - 1), dim=True)


def _met(row: Standing, other: Standing) -> str:
    met = row.versus.get(other.name)
    return f"{met.ahead}-{met.behind}-{met.level}" if met else "."
