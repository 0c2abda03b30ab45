"""Finding the records that are one game.

Those with the same players, scores and moves are. Without moves, the evening, the piles and the game's number must
agree too, wherever both have them. Bare scores can repeat by chance, so in each file they stand for one game only.
A chat is the exception: what is sent twice there is one game.
"""

import datetime
import os
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from hamlog.season.outcomes import Outcome

# Each player, by the key of their name, with their score, in the order of the keys.
Scores = tuple[tuple[str, int], ...]


class GameRecord(Struct, frozen=True, eq=False, gc=False):
    outcome: Outcome
    scores: Scores
    # In the same order. Empty for bare scores.
    piles: tuple[int, ...] = ()

    @property
    def detail(self) -> int:
        """2 with moves, 1 with counted cards, and 0 for bare scores."""
        return 2 if self.outcome.moves else int(bool(self.piles))

    @property
    def place(self) -> tuple[list[str], int]:
        """A key that sorts by file, however it was named on the command line, and then within the file."""
        return _path(os.getcwd(), self.outcome.file), self.outcome.number  # noqa: PTH109


@lru_cache(maxsize=4096)
def _path(folder: str, file: str) -> list[str]:
    # Not pathlib, which keeps "..".
    return os.path.normpath(os.path.join(folder, file)).split(os.sep)  # noqa: PTH118, PTH206


class Copies(Struct, eq=False):
    """All records of one game, and what they say between them."""

    date: datetime.date | None
    records: list[GameRecord] = []
    moves: bytes = b""
    piles: tuple[int, ...] = ()
    marks: Mapping[str, str] = {}
    files_with_bare_scores: set[str] = set()

    def differs(self, moves: bytes, piles: tuple[int, ...], marks: Mapping[str, str]) -> bool:
        """Whether a game with these is surely another one."""
        pairs = [
            (self.moves, moves),
            (self.piles, piles),
            *((self.marks.get(key), mark) for key, mark in marks.items()),
        ]
        return any(own and other and own != other for own, other in pairs)

    def fits(self, record: GameRecord) -> bool:
        if not record.detail and record.outcome.file in self.files_with_bare_scores:
            return False
        return not self.differs(record.outcome.moves, record.piles, record.outcome.marks)

    def add(self, record: GameRecord) -> None:
        self.records.append(record)
        self.moves, self.piles = self.moves or record.outcome.moves, self.piles or record.piles
        self.marks = {**record.outcome.marks, **self.marks}
        if not record.detail and record.outcome.medium != "chat":
            self.files_with_bare_scores.add(record.outcome.file)


def merged(records: Iterable[GameRecord]) -> list[Copies]:
    """The same games in whatever order the records come. Those that say most go first, and the rest join them."""
    games, index = list[Copies](), _Index()
    for record in sorted(records, key=_vagueness):
        if (game := index.game_of(record)) is None:
            games.append(game := index.new_game(record))
        game.add(record)
        index.note_moves(record, game)
    return games


def _vagueness(record: GameRecord) -> tuple[object, ...]:
    date = record.outcome.date
    return date is None, record.outcome.is_after_midnight, -record.detail, date or datetime.date.min, record.place


class _Index:
    """The games, filed by their scores and their date. Each is also filed without a date, for undated records."""

    def __init__(self) -> None:
        self._games: dict[Hashable, list[Copies]] = {}
        self._by_moves: dict[tuple[Scores, bytes], Copies] = {}
        # A game that does not fit a record never will, so the next record like it goes on from there.
        self._passed: Counter[Hashable] = Counter()

    def new_game(self, record: GameRecord) -> Copies:
        game = Copies(record.outcome.date)
        for day in {None, day_of(game.date)}:
            self._games.setdefault((record.scores, day), []).append(game)
        return game

    def note_moves(self, record: GameRecord, game: Copies) -> None:
        if record.outcome.moves:
            self._by_moves[record.scores, record.outcome.moves] = game

    def game_of(self, record: GameRecord) -> Copies | None:
        outcome, day = record.outcome, day_of(record.outcome.date)
        if game := self._by_moves.get((record.scores, outcome.moves)):
            return game
        # After midnight, someone else may have written down the day before.
        for key in (day - 1, day) if day and outcome.is_after_midnight else (day,):
            games = self._games.get((record.scores, key), [])
            alike = record.scores, key, outcome.file, outcome.moves, record.piles, *outcome.marks.items()
            while (at := self._passed[alike]) < len(games):
                if games[at].fits(record):
                    return games[at]
                self._passed[alike] += 1
        return None


def day_of(date: datetime.date | None) -> int | None:
    return date.toordinal() if date else None
