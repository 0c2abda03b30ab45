"""The page that a club's scorekeeper sends round after each evening."""

import datetime
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from functools import partial
from hashlib import blake2b
from itertools import groupby
from math import ceil

from msgspec import Struct

from hamlog.club.public import public
from hamlog.engine.verdict import Verdict, trace
from hamlog.messages import Language, Message, message
from hamlog.model.game import Game
from hamlog.model.strings import name_key
from hamlog.pages import bgstats
from hamlog.pages.charts import Chart, Series, chart
from hamlog.pages.rendering import render
from hamlog.pages.replay import packed
from hamlog.pages.telling import MOST_RIVALS, RECORD_NAMES, form_of, span
from hamlog.season.outcomes import Outcome, lost_plays, outcome_of
from hamlog.season.public import Played, Uncounted
from hamlog.season.report import Report
from hamlog.season.standings import Showing, Standing, Versus, standings
from hamlog.story.paints import PLAYER_PAINT

# Beyond this, a page is too large to send by mail.
MOST_REPLAYS = 2000
_OPEN_GAMES = _UNDATED_TOGETHER = 20
_PAINTS = len(PLAYER_PAINT)
_LINES_ON_PAPER = 5
_COURSE_POINTS = 30


class Profile(Struct, frozen=True):
    row: Standing
    ranked: bool
    anchor: str
    # The class of the player's color. Only the first few have one.
    paint: str
    best: int
    recent: list[Showing]
    # The ratings so far.
    course: Chart


class Evening(Struct, frozen=True):
    date: datetime.date | None
    games: list[int]
    is_open: bool


def with_replay(game: Game, language: Language, *, notes: bool = False) -> tuple[Verdict, list[Outcome]]:
    """A game's verdict, and what a season keeps of it for its page."""
    steps, verdict = trace(game)
    outcome = outcome_of(game, verdict)
    if outcome.moves:
        shown = public(game, notes=notes)
        is_unchanged = verdict.valid and shown.events[1:] == list(game.events[1:])
        outcome.replay = packed(shown, language, steps if is_unchanged else ())
    return verdict, [*lost_plays(game), outcome]


def page(report: Report, language: Language) -> str:
    players = list(_players(report))
    table, charted = players[: len(report.table)], players[:MOST_RIVALS]
    replays = _replays(report)
    series, ticks = _ratings(report, charted)
    return render(
        "season.html",
        language,
        report=report,
        span=span(report),
        players=players,
        anchors={player.row.name: player.anchor for player in players},
        table=table,
        rivals=table[:MOST_RIVALS],
        charted=charted,
        chart=chart(series, ticks, badges=min(_PAINTS, len(table))),
        paper_charts=list(_on_paper(series[: len(table)], ticks, table)),
        heat=_heat,
        record_names=RECORD_NAMES,
        evenings=list(_evenings(report)),
        when=partial(_when, report),
        former=[name for name, career in report.careers.items() if career.has_left],
        has_guests=any(game.guests for game in report.games),
        links=list(bgstats.links(report.games)),
        replays=replays,
        packed={name: b64encode(replay).decode() for replay, name in replays.items()},
        replays_cut=any(game.replay and game.replay not in replays for game in report.games),
    )


def _replays(report: Report) -> dict[bytes, str]:
    """Each replay with its name in a link. The name follows from the moves, so it holds on next week's page too."""
    every: list[Played | Uncounted] = [*reversed(report.games), *report.left_out]
    games = {game.replay: game for game in every if game.replay}
    counted = {game.replay for game in report.games}
    names, taken = {}, Counter[str]()
    # Of two games with the same moves, the one that counts and came first keeps the plain name.
    oldest_first = list(games.items())[MOST_REPLAYS - 1 :: -1]
    for replay, game in sorted(oldest_first, key=lambda pair: pair[0] not in counted):
        name = _digest(game.moves.hex())
        taken[name] += 1
        names[replay] = name if taken[name] == 1 else _digest(f"{name}{taken[name]}")
    return names


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()


def _players(report: Report) -> Iterator[Profile]:
    """The players in the table, then those with too few games for it."""
    unranked = [row for row in standings(report.careers, rank_by=report.rank_by) if row.games < report.min_games]
    for index, row in enumerate([*report.table, *unranked]):
        career, ranked = report.careers[row.name], index < len(report.table)
        ratings = [0, *(showing.rating for showing in career.showings)]
        ratings = ratings[:: -(1 + len(ratings) // _COURSE_POINTS)][::-1]
        course = chart([ratings], ratings, badges=0)
        best = max(showing.score for showing in career.showings)
        paint, anchor = f"p{index}" if ranked and index < _PAINTS else "", f"player-{_digest(name_key(row.name))}"
        yield Profile(row, ranked, anchor, paint, best, form_of(career), course)


def _ratings(report: Report, players: list[Profile]) -> tuple[list[Series], list[object]]:
    """A series for each player, and what to call its moments."""
    moments, series = report.moments(), list[Series]()
    for player in players:
        ratings = [None, *map(report.careers[player.row.name].rating_after, moments)]
        # Everyone sets out from 0, just before their first game.
        ratings[ratings.count(None) - 1] = 0
        series.append(ratings)
    return series, ["", *(_tick(report, index) for index in moments)]


def _on_paper(series: list[Series], ticks: list[object], table: list[Profile]) -> Iterator[tuple[Chart, list[Profile]]]:
    """Nobody can pick out a line on paper, so more lines than colors are spread over several charts."""
    if len(series) > _PAINTS:
        size = ceil(len(series) / ceil(len(series) / _LINES_ON_PAPER))
        for first in range(0, len(series), size):
            yield chart(series[first : first + size], ticks, size, scale=series), table[first : first + size]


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
    """The latest first, and the games without a date last, a few at a time. Only so many are unfolded."""
    games, shown = report.games, 0
    order = sorted(range(len(games)), key=lambda index: games[index].date or datetime.date.min)
    for date, group in groupby(reversed(order), key=lambda index: games[index].date):
        indexes = list(group)
        size = len(indexes) if date else _UNDATED_TOGETHER
        for first in range(0, len(indexes), size):
            yield Evening(date, some := indexes[first : first + size], shown < _OPEN_GAMES)
            shown += len(some)


def _when(report: Report, index: int) -> Message:
    day = report.games[index].date
    return message("season.game-on", number=index + 1, day=day) if day else _game(index)


def _game(index: int) -> Message:
    return message("story.game", number=index + 1)
