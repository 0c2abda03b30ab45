"""A season added up: games, wins, points and a rating for each player."""

import datetime
from collections.abc import Iterable, Mapping
from hashlib import blake2b

from msgspec import Struct

from hamlog.engine.verdict import standing
from hamlog.model.events import Action, Block, Hamster
from hamlog.model.game import Game
from hamlog.model.state import PlayerScore
from hamlog.model.words import name_key


class Outcome(Struct, frozen=True, gc=False):
    """What standings need of a finished game."""

    date: datetime.date | None
    scores: tuple[PlayerScore, ...]
    # A digest of the moves; None for a game that has none.
    moves: bytes | None


class Standing(Struct):
    name: str
    games: int = 0
    wins: int = 0
    total: int = 0
    average: float = 0.0
    rating: float = 0.0


def outcome_of(game: Game, scores: tuple[PlayerScore, ...]) -> Outcome:
    events = (game.events[index] for index in standing(game.events))
    moves = [
        e.row if type(e) is Hamster else e.color if type(e) is Block else 0 for e in events if isinstance(e, Action)
    ]
    digest = blake2b(repr(moves).encode(), digest_size=12).digest() if moves else None
    return Outcome(game.start.date if game.start else None, scores, digest)


class Season:
    """Collects games, each once, and knows a player by any spelling of their name."""

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._aliases = {name_key(alias): name for alias, name in aliases.items()}
        self._games: list[Outcome] = []
        self._seen: dict[frozenset[tuple[str, int]], list[tuple[Outcome, str, str]]] = {}

    def name(self, written: str) -> str:
        name = written.strip()
        # An alias may lead to another, and a circle of them must end.
        for _ in self._aliases:
            name = self._aliases.get(name_key(name), name)
        return name

    def add(self, outcome: Outcome, file: str, label: str) -> str | None:
        """Count the game, or say why not."""
        key = frozenset((name_key(self.name(line.name)), line.score) for line in outcome.scores)
        if len({name for name, _ in key}) < len(outcome.scores):
            return "two of its players are the same person"
        alike = self._seen.setdefault(key, [])
        for earlier, earlier_file, earlier_label in alike:
            if _same_game(earlier, outcome, one_file=file == earlier_file):
                return f"it is the same game as {earlier_label}"
        alike.append((outcome, file, label))
        self._games.append(outcome)
        return None

    def standings(self) -> list[Standing]:
        """Best rating first. Games are rated by date; one without a date stays after the one before it."""
        from openskill.models import BradleyTerryFull

        # Plackett-Luce, the library's default, rates a third place like a shared win.
        model = BradleyTerryFull()
        table: dict[str, Standing] = {}
        skills = {}
        for game in _by_date(self._games):
            keys = []
            best = max(line.score for line in game.scores)
            for line in game.scores:
                keys.append(key := name_key(name := self.name(line.name)))
                if key not in table:
                    table[key], skills[key] = Standing(name), model.rating()
                table[key].games += 1
                table[key].wins += line.score == best
                table[key].total += line.score
            rated = model.rate([[skills[key]] for key in keys], scores=[float(line.score) for line in game.scores])
            skills |= {key: team[0] for key, team in zip(keys, rated, strict=True)}
        for key, row in table.items():
            row.average, row.rating = row.total / row.games, skills[key].ordinal()
        return sorted(table.values(), key=lambda row: -row.rating)


def _same_game(one: Outcome, other: Outcome, *, one_file: bool) -> bool:
    """For two games with the same players and scores: nothing else that both records give may differ."""
    if one.date and other.date and one.date != other.date:
        return False
    if one.moves and other.moves:
        return one.moves == other.moves
    piles = [sorted(line.pile for line in game.scores if line.pile is not None) for game in (one, other)]
    if all(piles):
        return piles[0] == piles[1]
    # Bare scores can repeat by chance, and within one file that is likelier than a copy.
    return not one_file or any(piles)


def _by_date(games: Iterable[Outcome]) -> list[Outcome]:
    dated, last = [], datetime.date.min
    for game in games:
        dated.append((last := game.date or last, game))
    return [game for _, game in sorted(dated, key=lambda pair: pair[0])]
