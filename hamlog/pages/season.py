"""The page that a club's scorekeeper sends round after each evening."""

import datetime
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from msgspec import Struct

from hamlog.messages import Language, Message, message
from hamlog.pages import bgstats
from hamlog.pages.charts import Chart, chart
from hamlog.pages.rendering import render
from hamlog.pages.telling import MOST_RIVALS, RECORD_NAMES, Places, form_of, reason, span
from hamlog.season.games import Outcome
from hamlog.season.report import Report
from hamlog.season.standings import Showing, Standing, Versus, standings

# Beyond this, a page is too large to send by mail.
MOST_REPLAYS = 2000
_OPEN_GAMES = 100
_PAINTS = 8
_COURSE_POINTS = 30


class Player(Struct, frozen=True):
    row: Standing
    ranked: bool
    # The class of the player's color. Only the first few have one.
    paint: str
    best: int
    recent: list[Showing]
    # The ratings so far, as the points of a small chart.
    course: str


class Evening(Struct, frozen=True):
    date: datetime.date | None
    games: list[int]
    is_open: bool


def page(report: Report, language: Language) -> str:
    players = list(_players(report))
    table = players[: len(report.table)]
    rivals = table[:MOST_RIVALS]
    counted, others = _replays(report.games), _replays(left_out.game for left_out in report.left_out)
    # The oldest is the first, so that a link to it still holds on next week's page.
    replays = list(dict.fromkeys([*counted[-MOST_REPLAYS:], *others]))[:MOST_REPLAYS]
    places = Places(report)
    return render(
        "season.html",
        language,
        report=report,
        span=span(report),
        players=players,
        table=table,
        rivals=rivals,
        chart=_ratings(report, [player.row.name for player in rivals]),
        heat=_heat,
        record_names=RECORD_NAMES,
        evenings=list(_evenings(report)),
        when=partial(_when, report),
        place=places.place,
        reason=partial(reason, places),
        links=list(bgstats.links(report.games)),
        replays={replay: number for number, replay in enumerate(replays, 1)},
        replays_cut=len(counted) > MOST_REPLAYS,
    )


def _replays(games: Iterable[Outcome]) -> list[bytes]:
    return [game.replay for game in games if game.replay]


def _players(report: Report) -> Iterator[Player]:
    """Those in the table, then those with too few games for it."""
    unranked = [row for row in standings(report.careers) if row.games < report.min_games]
    for index, row in enumerate([*report.table, *unranked]):
        career, ranked = report.careers[row.name], index < len(report.table)
        ratings = [0, *(showing.rating for showing in career.showings)]
        ratings = ratings[:: -(1 + len(ratings) // _COURSE_POINTS)][::-1]
        course = chart([ratings], ratings, badges=0).lines[0].points
        best = max(showing.score for showing in career.showings)
        yield Player(row, ranked, f"p{index}" if ranked and index < _PAINTS else "", best, form_of(career), course)


def _ratings(report: Report, names: list[str]) -> Chart:
    moments = report.moments()
    series = []
    for name in names:
        ratings = [None, *map(report.careers[name].rating_after, moments)]
        # Everyone sets out from 0, just before their first game.
        ratings[ratings.count(None) - 1] = 0
        series.append(ratings)
    return chart(series, ["", *(_tick(report, index) for index in moments)], badges=_PAINTS)


def _tick(report: Report, index: int) -> Message:
    day = report.games[index].date
    if day is None or not report.charts_evenings:
        return _game(index)
    within_a_year = report.evenings[-1] - report.evenings[0] < datetime.timedelta(365)
    return message("season.day-of-year" if within_a_year else "season.month", day=day)


def _heat(versus: Versus) -> int:
    """From 0 for always behind to 6 for always ahead. A lead counts for less where the games are few."""
    return 3 + round(3.4 * (versus.ahead - versus.behind) / (versus.ahead + versus.behind + versus.level + 1))


def _evenings(report: Report) -> Iterator[Evening]:
    """The latest first, and the games without a date last. Only so many are unfolded."""
    games, shown = report.games, 0
    order = sorted(range(len(games)), key=lambda index: games[index].date or datetime.date.min)
    for date, group in groupby(reversed(order), key=lambda index: games[index].date):
        yield Evening(date, indexes := list(group), shown < _OPEN_GAMES)
        shown += len(indexes)


def _when(report: Report, index: int) -> Message:
    day = report.games[index].date
    return message("season.game-on", number=index + 1, day=day) if day else _game(index)


def _game(index: int) -> Message:
    return message("season.game-number", number=index + 1)
