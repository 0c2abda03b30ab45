"""All that the season's page and workbook show, worked out once."""

import datetime
from collections.abc import Iterator, Sequence
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.settings import RankBy, Settings
from hamlog.messages import Message, message
from hamlog.model.problems import Question
from hamlog.season.games import Games, games_among
from hamlog.season.names import questions_about
from hamlog.season.outcomes import Outcome
from hamlog.season.periods import Period, seasons_of
from hamlog.season.public import Played, Uncounted, uncounted
from hamlog.season.records import Feat, Kind, records
from hamlog.season.standings import Career, Standing, careers_in, standings

# More points than a chart has room for.
_MOST_MOMENTS = 120
_EVENINGS_FOR_A_CHART = 4


class Shift(Struct, frozen=True):
    """What the last evening did to a player. `places` is positive upwards, and None for one new to the table."""

    places: int | None
    rating: float


class Report(Struct, frozen=True):
    """`games` are in the order of play, and whatever names a game does so by its index there."""

    games: Sequence[Played]
    left_out: Sequence[Uncounted]
    careers: dict[str, Career]
    table: list[Standing]
    min_games: int
    rank_by: RankBy
    records: dict[Kind, list[Feat]]
    evenings: list[datetime.date]
    # Empty until the season has a second evening.
    changes: dict[str, Shift]
    title: str | None
    season: str | None
    # Each earlier season's name with its winners, the latest first.
    champions: list[tuple[str, list[str]]]

    @property
    def heading(self) -> Message:
        parts = self.title or message("season.title"), self.season
        return message("story.title", parts=tuple(filter(None, parts)))

    @property
    def ranked_by(self) -> Message:
        return message(f"season.ranked-by-{self.rank_by}")

    @property
    def unranked(self) -> list[str]:
        return [
            name
            for name, career in self.careers.items()
            if len(career.showings) < self.min_games and not career.has_left
        ]

    @property
    def charts_evenings(self) -> bool:
        return len(self.evenings) >= _EVENINGS_FOR_A_CHART

    def moments(self) -> list[int]:
        """The games after which the ratings are charted: each evening's last, or all while evenings are few."""
        moments = list(range(len(self.games)))
        if self.charts_evenings:
            moments = list({game.date: index for index, game in enumerate(self.games) if game.date}.values())
            moments[-1] = len(self.games) - 1
        return moments[:: -ceil(len(moments) / _MOST_MOMENTS) or 1][::-1]


def report_of(every: Games, period: Period, club: Settings) -> Report:
    part, min_games, rank_by = period.part_of(every, seasons_of(club)), club.min_games or 1, club.rank_by or "rating"
    games = list(map(Played.of, part.counted))
    careers, players = careers_in(games, club), {name for game in every.counted for name in game.names}
    table = standings(careers, min_games, rank_by)
    evenings = sorted({game.date for game in games if game.date})
    last = {index for index, game in enumerate(games) if evenings and game.date == evenings[-1]}
    earlier = {
        name: replace(career, showings=[one for one in career.showings if one.game not in last])
        for name, career in careers.items()
    }
    before = standings(earlier, min_games, rank_by)
    return Report(
        games=games,
        left_out=sorted(uncounted(part.left_out, players), key=lambda one: one.date or datetime.date.min, reverse=True),
        careers=careers,
        table=table,
        min_games=min_games,
        rank_by=rank_by,
        records=records(games, careers),
        evenings=evenings,
        changes=_changes(table, before, careers, last) if 0 < len(last) < len(games) else {},
        title=club.title,
        season=period.name,
        champions=list(_champions(every.counted, period, club)),
    )


def questions_of(outcomes: Sequence[Outcome], club: Settings) -> Iterator[tuple[str, Question]]:
    """All that only a whole season can raise, each with its place. Raises Unreadable."""
    games = games_among(outcomes, club)
    yield from games.questions()
    careers = careers_in(list(map(Played.of, games.counted)), club)
    for name, question in questions_about(careers, len(games.counted), club):
        yield games.counted[careers[name].showings[0].game].place, question


def _changes(
    table: list[Standing], before: list[Standing], careers: dict[str, Career], last: set[int]
) -> dict[str, Shift]:
    """`before` is the table without what the `last` games added."""
    ranks = {row.name: row.rank for row in before}
    return {
        row.name: Shift(
            ranks[row.name] - row.rank if row.name in ranks else None,
            sum(showing.gain for showing in careers[row.name].showings if showing.game in last),
        )
        for row in table
    }


def _champions(games: Sequence[Outcome], period: Period, club: Settings) -> Iterator[tuple[str, list[str]]]:
    """The winners of each season that was over before the period's latest game."""
    latest = max((game.date for game in games if game.date and period.has(game)), default=period.first)
    for season in seasons_of(club):
        if season.name and season.last < latest:
            careers = careers_in([Played.of(game) for game in games if season.has(game)], club)
            table = standings(careers, club.min_games or 1, club.rank_by or "rating")
            if names := [row.name for row in table if row.rank == 1]:
                yield season.name, names
