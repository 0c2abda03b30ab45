"""All that the season's page and workbook show, worked out once."""

import datetime
from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from hamlog.season.games import LeftOut, Outcome, Season
from hamlog.season.records import Feat, Kind, records
from hamlog.season.standings import Career, Standing, careers_in, standings

# More points than a chart has room for.
_MOST_MOMENTS = 120
_EVENINGS_FOR_A_CHART = 4


class Change(Struct, frozen=True):
    """What the last evening did to a player. `places` is positive upwards, and None for one new to the table."""

    places: int | None
    rating: float


class Report(Struct, frozen=True):
    """`games` are in the order of play, and whatever names a game does so by its index there."""

    games: Sequence[Outcome]
    left_out: Sequence[LeftOut]
    careers: dict[str, Career]
    table: list[Standing]
    min_games: int
    records: dict[Kind, list[Feat]]
    evenings: list[datetime.date]
    # Empty until the season has a second evening.
    changes: dict[str, Change]

    @property
    def unranked(self) -> list[str]:
        return [name for name, career in self.careers.items() if len(career.showings) < self.min_games]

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


def report_of(season: Season, min_games: int) -> Report:
    games = season.games()
    careers = careers_in(games)
    table = standings(careers, min_games)
    evenings = sorted({game.date for game in games if game.date})
    before = next((index for index, game in enumerate(games) if evenings and game.date == evenings[-1]), 0)
    changes = _changes(table, careers, before, min_games) if before else {}
    return Report(games, season.left_out, careers, table, min_games, records(games, careers), evenings, changes)


def _changes(table: list[Standing], careers: dict[str, Career], games: int, min_games: int) -> dict[str, Change]:
    """Against the table as it stood after so many games."""
    then = {name: Career([s for s in career.showings if s.game < games]) for name, career in careers.items()}
    ranks = {row.name: row.rank for row in standings(then, min_games)}
    return {
        row.name: Change(
            ranks[row.name] - row.rank if row.name in ranks else None,
            careers[row.name].showings[-1].rating - (careers[row.name].rating_after(games - 1) or 0),
        )
        for row in table
    }
