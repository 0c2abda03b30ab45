"""The season's records. Each is held by everyone who reached its figure, the earliest first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

from hamlog.season.public import Played
from hamlog.season.standings import Career

Kind = Literal["best-score", "widest-win", "longest-streak"]


class Feat(Struct, frozen=True, gc=False):
    """`game` counts from 0 in the order of play. For a streak it is the last one."""

    figure: int
    name: str
    game: int


def records(games: Sequence[Played], careers: dict[str, Career]) -> dict[Kind, list[Feat]]:
    found: dict[Kind, list[Feat]] = {
        "best-score": _best(Feat(s.score, name, s.game) for name, career in careers.items() for s in career.showings),
        "widest-win": _best(_margins(games)),
        "longest-streak": _best(feat for name, career in careers.items() for feat in _streaks(name, career)),
    }
    return {kind: feats for kind, feats in found.items() if feats}


def _best(feats: Iterable[Feat]) -> list[Feat]:
    feats = list(feats)
    most = max((feat.figure for feat in feats), default=0)
    return sorted((feat for feat in feats if feat.figure == most), key=lambda feat: feat.game)


def _margins(games: Sequence[Played]) -> Iterator[Feat]:
    for index, game in enumerate(games):
        if len(game.winners) == 1 and game.winners[0] not in game.guests:
            *_, second, first = sorted([line.score for line in game.scores])
            yield Feat(first - second, game.winners[0], index)


def _streaks(name: str, career: Career) -> Iterator[Feat]:
    """Wins in a row, of the games that the player was in."""
    for won, run in groupby(career.showings, key=lambda showing: showing.won):
        if won:
            showings = list(run)
            yield Feat(len(showings), name, showings[-1].game)
