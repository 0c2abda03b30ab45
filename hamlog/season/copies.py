"""Finding a game that was written down twice, in constant time however many games look alike.

Two records are one game if their players and scores agree, and so do the date, the moves and the piles
wherever both have them. Bare scores can repeat by chance, so they never match others of their own
file, and in each file they stand for one game only.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from msgspec import Struct

_Game = TypeVar("_Game")


class Record(Struct, frozen=True, gc=False):
    """All that tells one game from another."""

    file: str
    scores: frozenset[tuple[str, int]]
    date: datetime.date | None
    moves: bytes | None
    # Empty for bare scores.
    piles: tuple[int, ...]


class _Original(Struct, Generic[_Game]):
    game: _Game
    file: str
    # Files come one after another, so only the latest that had a match by bare scores need be kept.
    matched_in: str | None = None


class Originals(Generic[_Game]):
    """Each game is filed under every key by which a copy may ask for it."""

    def __init__(self) -> None:
        self._filed: defaultdict[Hashable, list[_Original[_Game]]] = defaultdict(list)
        # For a key and a file, how many of the key's games are of no more use to that file.
        self._used: Counter[tuple[Hashable, str]] = Counter()

    def original_of(self, record: Record, game: _Game) -> _Game | None:
        """The earlier game of which this is a copy. With None, it is an original itself from now on."""
        earlier = self._by_cards(record) or self._by_bare_scores(record)
        original = earlier or _Original(game, record.file)
        # A copy may show cards that its original does not, and a further copy is then known by those.
        marks = _cards_shown(record) if earlier else [*_cards_shown(record), "counted" if record.piles else "bare"]
        for mark in marks:
            for date in (record.date, "any"):
                self._filed[record.scores, date, mark].append(original)
        return earlier.game if earlier else None

    def _by_cards(self, record: Record) -> _Original[_Game] | None:
        marks = [("tally", record.piles), record.moves or ("moves", record.piles)] if record.piles else []
        return next((self._filed[key][0] for mark in marks for key in self._keys(record, mark)), None)

    def _by_bare_scores(self, record: Record) -> _Original[_Game] | None:
        for mark in ("bare",) if record.piles else ("counted", "bare"):
            for key in self._keys(record, mark):
                filed, used = self._filed[key], self._used[key, record.file]
                while used < len(filed) and filed[used].matched_in == record.file:
                    used += 1
                self._used[key, record.file] = used
                if used < len(filed) and (record.piles or mark != "bare" or filed[used].file != record.file):
                    filed[used].matched_in = record.file
                    return filed[used]
        return None

    def _keys(self, record: Record, mark: Hashable) -> Iterator[Hashable]:
        keys = ((record.scores, date, mark) for date in ((record.date, None) if record.date else ("any",)))
        return (key for key in keys if key in self._filed)


def _cards_shown(record: Record) -> list[Hashable]:
    if record.moves:
        return [record.moves, ("moves", record.piles)]
    return [("tally", record.piles)] if record.piles else []
