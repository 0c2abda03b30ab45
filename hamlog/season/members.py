"""Knowing a player by any spelling of their name."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from hamlog.club.settings import Settings, is_guest
from hamlog.model.strings import name_key
from hamlog.season.copies import GameRecord, Scores
from hamlog.season.outcomes import Outcome


class Members:
    def __init__(self, club: Settings) -> None:
        self._person = cache(lambda written: club.person(written.strip()))
        self.key = cache(lambda written: name_key(self._person(written)))
        self._guests = set(map(self.key, club.guests))
        self._spellings: dict[str, str] = {}

    def is_guest(self, written: str) -> bool:
        return is_guest(self.key(written), self._guests)

    def scores(self, written: Mapping[str, int]) -> Scores:
        return tuple(sorted([(self.key(name), score) for name, score in written.items()]))

    def record(self, outcome: Outcome) -> GameRecord:
        lines = sorted(outcome.scores, key=lambda line: self.key(line.name))
        piles = tuple([line.pile for line in lines if line.pile is not None])
        return GameRecord(outcome, self.scores(outcome.result), piles)

    def named(self, game: Outcome) -> Outcome:
        """Under the first spelling of each name."""
        names = {name: self._spelled(name) for name in game.names}
        return replace(
            game,
            scores=tuple([replace(line, name=names[line.name]) for line in game.scores]),
            winners=tuple([names[name] for name in game.winners]),
            guests=tuple(filter(self.is_guest, game.names)),
        )

    def _spelled(self, written: str) -> str:
        # Two guests at one table keep the names that tell them apart.
        if self.is_guest(written):
            return written
        return self._spellings.setdefault(self.key(written), self._person(written))
