"""The days that a table is of: one of the club's seasons, the days asked for, or all."""

import datetime
from collections.abc import Sequence

from msgspec import Struct

from hamlog.club.settings import Settings
from hamlog.season.games import Games
from hamlog.season.outcomes import LeftOut, Outcome


class Period(Struct, frozen=True):
    """From a first day to a last, both included."""

    first: datetime.date = datetime.date.min
    last: datetime.date = datetime.date.max
    # That of the club's season, if it is one.
    name: str | None = None

    def has(self, game: Outcome) -> bool:
        return self.first <= game.date <= self.last if game.date else self == EVER

    def part_of(self, games: Games, seasons: Sequence["Period"]) -> Games:
        """A game of another day is no part of it. One without a date or a season may be, so it is named as left out."""
        left_out = [one for one in games.left_out if not one.game.date or self.has(one.game)]
        for game in (game for game in games.counted if not self.has(game)):
            if game.date is None:
                left_out.append(LeftOut(game, "undated"))
            elif self.name and not any(season.has(game) for season in seasons):
                left_out.append(LeftOut(game, "in-no-season"))
        return Games(list(filter(self.has, games.counted)), left_out)


EVER = Period()


def seasons_of(club: Settings) -> list[Period]:
    """The club's seasons, the latest first."""
    seasons = (Period(first, last, name) for name, (first, last) in club.seasons.items())
    return sorted(seasons, key=lambda season: season.first, reverse=True)


def latest_season(club: Settings, games: Sequence[Outcome]) -> Period:
    """The season of the latest game that is in one. `games` are in the order of play."""
    seasons = seasons_of(club)
    return next((season for game in reversed(games) for season in seasons if season.has(game)), EVER)
