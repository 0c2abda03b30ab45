"""A file or a folder as one numbered series of games, for whatever shows one game at a time."""

import os
from collections.abc import Callable, Iterator

from hamlog.club.settings import Settings
from hamlog.formats.reading import numbered, read_with, without_torn_line
from hamlog.formats.source import STDIN
from hamlog.messages import Message
from hamlog.model.game import Game


def series(
    path: str, settings: Settings, on_left_out: Callable[[str, Message], None] = lambda _file, _why: None
) -> Iterator[Game]:
    """A folder's games are counted on from file to file, in the order in which `validate` has them."""
    # Unlike Path.is_dir, this does not raise on a name that is too long.
    if path == STDIN or not os.path.isdir(path):  # noqa: PTH112
        return without_torn_line(read_with(path, settings))
    from hamlog.formats.archives import each_game

    found = each_game(
        [path],
        lambda game: game,
        settings=settings,
        jobs=1,
        on_left_out=on_left_out,
        forgive_torn_line=True,
    )
    return numbered([game] for _, game in found)
