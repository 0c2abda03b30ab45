"""The games of one file or folder, read no further than is needed."""

import datetime
import os
from collections import deque
from collections.abc import Iterator
from itertools import islice

from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.formats.disk import Stamp, stamp_of
from hamlog.formats.reading import batches, series, without_torn_line
from hamlog.formats.source import chunks
from hamlog.model.game import Game


class Watch:
    """Notices when a file changes."""

    # How often to look.
    SECONDS = 0.25

    def __init__(self, file: str) -> None:
        self._file = file
        self._seen = self._stamp()

    def _stamp(self) -> Stamp | None:
        try:
            return stamp_of(self._file)
        except OSError:
            return None

    def changed(self) -> bool:
        before, self._seen = self._seen, self._stamp()
        return before != self._seen


def _moment(game: Game) -> tuple[datetime.date, datetime.time]:
    return (game.start and game.start.date) or datetime.date.max, game.time or datetime.time.min


class Shelf:
    def __init__(self, file: str, settings: Settings = NO_SETTINGS) -> None:
        self.file = file
        self.watch = Watch(file)
        self._settings = settings

    def games(self) -> Iterator[Game]:
        return series(self.file, self._settings)

    def to_choose_from(self) -> Iterator[Game]:
        """A folder has no order of its own, so its games are all read, and go by date."""
        return iter(sorted(self.games(), key=_moment)) if os.path.isdir(self.file) else self.games()  # noqa: PTH112

    def game(self, number: int) -> Game | None:
        return next(islice(self.games(), number - 1, None), None)

    def last(self) -> Game:
        """The file's last game. It has no number, since the games before it are not decoded."""
        tail = deque(batches(self.file, chunks(self.file), self._settings), maxlen=2)
        return deque(without_torn_line(game for batch in tail for game in batch), maxlen=1)[0]
