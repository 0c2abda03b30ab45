"""A season added up: games, wins, points, a rating and a rank for each player."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import permutations

from msgspec import Struct

from hamlog.season.games import Outcome

_RATING_DIGITS = 3
_DIGITS = 6


class Versus(Struct, gc=False):
    """How often a player ended ahead of another, behind or level, in their games together."""

    ahead: int = 0
    behind: int = 0
    level: int = 0


class Standing(Struct):
    """A line of the table. Its fields are those of `standings --json`."""

    name: str
    games: int
    wins: int
    total: int
    average: float
    rating: float
    rank: int
    win_rate: float
    versus: dict[str, Versus]


class Showing(Struct, frozen=True, gc=False):
    """One player's part in one game. `game` counts from 0 in the order of play, and `rating` is that after it."""

    game: int
    score: int
    place: int
    won: bool
    rating: float


class Career(Struct, frozen=True):
    showings: list[Showing] = []
    versus: dict[str, Versus] = {}

    def rating_after(self, game: int) -> float | None:
        """None before the player's first game."""
        played = bisect_right(self.showings, game, key=lambda showing: showing.game)
        return self.showings[played - 1].rating if played else None


def careers_in(games: Sequence[Outcome]) -> dict[str, Career]:
    """Every player's way through the games, which come in the order of play."""
    from openskill.models import BradleyTerryFull

    # Plackett-Luce, the library's default, rates a third place like a shared win.
    model = BradleyTerryFull()
    careers = {name: Career() for name in dict.fromkeys(line.name for game in games for line in game.scores)}
    skills = {name: model.rating() for name in careers}
    for index, game in enumerate(games):
        teams = [[skills[line.name]] for line in game.scores]
        rated = model.rate(teams, scores=[float(line.score) for line in game.scores])
        for line, (skill,) in zip(game.scores, rated, strict=True):
            skills[line.name] = skill
            showing = Showing(index, line.score, game.place_of(line), line.name in game.winners, skill.ordinal())
            careers[line.name].showings.append(showing)
        for line, other in permutations(game.scores, 2):
            versus = careers[line.name].versus.setdefault(other.name, Versus())
            versus.ahead += line.score > other.score
            versus.behind += line.score < other.score
            versus.level += line.score == other.score
    return careers


def standings(careers: dict[str, Career], min_games: int = 1) -> list[Standing]:
    """Best rating first, and equal ratings share a rank. Those with too few games are opponents only."""
    ranked = sorted(
        ((name, career) for name, career in careers.items() if len(career.showings) >= max(1, min_games)),
        key=lambda pair: -pair[1].showings[-1].rating,
    )
    ladder = [-round(career.showings[-1].rating, _RATING_DIGITS) for _, career in ranked]
    table = []
    for name, career in ranked:
        games, rating = len(career.showings), round(career.showings[-1].rating, _RATING_DIGITS)
        wins = sum(showing.won for showing in career.showings)
        total = sum(showing.score for showing in career.showings)
        average, win_rate = round(total / games, _DIGITS), round(wins / games, _DIGITS)
        rank = 1 + bisect_left(ladder, -rating)
        table.append(Standing(name, games, wins, total, average, rating, rank, win_rate, career.versus))
    return table
