"""A season added up: games, wins, points, a rating and a rank for each player."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.settings import RankBy, Settings
from hamlog.model.strings import name_key
from hamlog.season.public import Played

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
    # What the game added to the rating, which begins at 0.
    gain: float


class Career(Struct, frozen=True):
    showings: list[Showing] = []
    versus: dict[str, Versus] = {}
    # Whoever has left the club is rated like anyone else, but not ranked.
    has_left: bool = False

    def rating_after(self, game: int) -> float | None:
        """None before the player's first game."""
        played = bisect_right(self.showings, game, key=lambda showing: showing.game)
        return self.showings[played - 1].rating if played else None


def careers_in(games: Sequence[Played], club: Settings) -> dict[str, Career]:
    """Every player's way through the games, which come in the order of play. A guest is new each time, and has none."""
    from openskill.models import BradleyTerryFull

    # Plackett-Luce, the library's default, rates a third place like a shared win.
    model = BradleyTerryFull()
    members = dict.fromkeys(name for game in games for name in game.names if name not in game.guests)
    former = {name_key(club.person(name)) for name in club.former}
    careers = {name: Career(has_left=name_key(name) in former) for name in members}
    skills = {name: model.rating() for name in members}
    for index, game in enumerate(games):
        teams = [[skills.get(name) or model.rating()] for name in game.names]
        before = [skill.ordinal() for (skill,) in teams]
        rated = model.rate(teams, scores=[float(line.score) for line in game.scores])
        for line, old, (skill,) in zip(game.scores, before, rated, strict=True):
            if line.name in careers:
                skills[line.name], won, new = skill, line.name in game.winners, skill.ordinal()
                careers[line.name].showings.append(Showing(index, line.score, game.place_of(line), won, new, new - old))
        for line, other in permutations([line for line in game.scores if line.name in careers], 2):
            versus = careers[line.name].versus.setdefault(other.name, Versus())
            versus.ahead += line.score > other.score
            versus.behind += line.score < other.score
            versus.level += line.score == other.score
    return careers


def standings(careers: dict[str, Career], min_games: int = 1, rank_by: RankBy = "rating") -> list[Standing]:
    """The best first, and equal figures share a rank. Those with too few games are opponents only."""
    ranked = [name for name, one in careers.items() if len(one.showings) >= max(1, min_games) and not one.has_left]
    table = [_unranked(name, careers[name]) for name in ranked]
    table.sort(key=lambda row: (-getattr(row, rank_by), -row.rating, name_key(row.name)))
    ladder = [-getattr(row, rank_by) for row in table]
    return [replace(row, rank=1 + bisect_left(ladder, -getattr(row, rank_by))) for row in table]


def _unranked(name: str, career: Career) -> Standing:
    games = len(career.showings)
    rating = round(sum(showing.gain for showing in career.showings), _RATING_DIGITS)
    wins = sum(showing.won for showing in career.showings)
    total = sum(showing.score for showing in career.showings)
    average, win_rate = round(total / games, _DIGITS), round(wins / games, _DIGITS)
    return Standing(name, games, wins, total, average, rating, 0, win_rate, career.versus)
