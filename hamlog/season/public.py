"""The games of a season as they may be sent round. These values have no field for a file, a tab or a line's text."""

import datetime
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from hamlog.club.public import of_a_player
from hamlog.messages import Message, message
from hamlog.model.game import Medium
from hamlog.model.state import PlayerScore
from hamlog.model.strings import name_key
from hamlog.season.outcomes import LeftOut, Outcome


class Played(Struct, frozen=True, gc=False):
    date: datetime.date | None
    time: datetime.time | None
    title: str | None
    medium: Medium
    scores: tuple[PlayerScore, ...]
    winners: tuple[str, ...]
    guests: tuple[str, ...]
    moves: bytes
    replay: bytes | None
    is_corrected: bool

    @classmethod
    def of(cls, game: Outcome) -> "Played":
        return cls(*[getattr(game, field) for field in cls.__struct_fields__])

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([line.name for line in self.scores])

    def place_of(self, line: PlayerScore) -> int:
        """From 1. Equal scores share a place."""
        return 1 + sum([other.score > line.score for other in self.scores])


class Uncounted(Struct, frozen=True):
    date: datetime.date | None
    medium: Medium
    names: tuple[str, ...]
    reason: Message
    is_broken: bool
    moves: bytes
    replay: bytes | None


def uncounted(left_out: Iterable[LeftOut], players: Collection[str]) -> Iterator[Uncounted]:
    """A second record of a game is not among them, since that game counts."""
    keys = set(map(name_key, players))
    for one in left_out:
        game = one.game
        if one.why == "copy":
            continue
        seated = dict.fromkeys((*game.names, *game.written, *game.known))
        names = tuple(name for name in seated if game.winners or name in game.known or name_key(name) in keys)
        is_broken = one.why == "invalid"
        yield Uncounted(game.date, game.medium, names, _reason(one, names), is_broken, game.moves, game.replay)


def _reason(one: LeftOut, names: Collection[str]) -> Message:
    problem = one.game.problem
    if problem and one.why == "invalid":
        return of_a_player(problem, names) or one.game.fault or message("season.not-read")
    return message("season.because", why=message(f"season.is-{one.why}", original=message("season.another")))
