"""Any file to its games, by the reader that its format calls for."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.settings import NO_SETTINGS, DateOrder, Settings, aliased
from hamlog.formats import known
from hamlog.formats.club_file import settings_for
from hamlog.formats.encodings import as_utf8, wide_encoding
from hamlog.formats.log import reader as log
from hamlog.formats.source import STDIN, chunks
from hamlog.grid.rows import NO_GAME, ZIP_MAGIC
from hamlog.messages import Message, message
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Unreadable

Batch = Iterable[Game]


class _Aliased(Struct, frozen=True):
    """A batch whose players get their proper names wherever it comes to be decoded."""

    batch: Batch
    settings: Settings

    def __iter__(self) -> Iterator[Game]:
        return (aliased(game, self.settings) for game in self.batch)


def read(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    players: Iterable[str] = (),
    ignore: Iterable[str] = (),
    accept: Iterable[str] = (),
    dates: DateOrder | None = None,
    aliases: Mapping[str, str] | None = None,
    back: str | os.PathLike[str] | None = None,
) -> Iterator[Game]:
    """The games of a log, a scoresheet, a photo, an export or a folder, one at a time; "-" is standard input.

    The keywords say what a sheet cannot, like the flags of the same names, and win over a hamlog.toml.
    `back` is the picture of a tick sheet's back, for a game that goes on there.
    Bad input never raises: it gives a game whose verdict says what is wrong.
    """
    if dates is not None and dates not in get_args(DateOrder):
        raise ValueError(f"dates is one of {get_args(DateOrder)}, not {dates!r}")
    if any(isinstance(texts, str) for texts in (players, ignore, accept)):
        raise TypeError("players, ignore and accept are lists of texts")
    settings = Settings(
        encoding=encoding,
        players=tuple(players),
        ignore=tuple(ignore),
        accept=tuple(accept),
        dates=dates,
        aliases=dict(aliases or {}),
        back=None if back is None else os.fspath(back),
    )
    if not os.path.isdir(file := os.fspath(path)) or known.by_name(file):  # noqa: PTH112
        return read_with(file, settings)
    return games_in([file], settings)


def games_in(paths: Iterable[str], settings: Settings, **options: Any) -> Iterator[Game]:
    """Those of several files and folders, each numbered within its file. The options are those of `each_game`."""
    from hamlog.formats.archives import each_game

    found = each_game(paths, lambda game: game, settings=settings, jobs=1, **options)
    return (replace(game, number=number) for number, game in found)


def series(path: str, settings: Settings, **options: Any) -> Iterator[Game]:
    """For whatever shows one game at a time. A folder's games are counted on from file to file."""
    # Unlike Path.is_dir, this does not raise on a name that is too long.
    if path == STDIN or not os.path.isdir(path):  # noqa: PTH112
        return without_torn_line(read_with(path, settings))
    return numbered([games_in([path], settings, forgive_torn_line=True, **options)])


def read_with(file: str, settings: Settings) -> Iterator[Game]:
    return numbered(batches(file, chunks(file), settings))


def numbered(found: Iterable[Batch]) -> Iterator[Game]:
    for number, game in enumerate(chain.from_iterable(found), 1):
        yield replace(game, number=number)


def without_torn_line(games: Iterable[Game]) -> Iterator[Game]:
    """For all but `validate`, a torn last line is a warning. If it began a game, the game before gets that.

    The games are one file's. Where the torn line is all there is, it stays a problem.
    """
    held = None
    for game in games:
        if game.problem and game.problem.code == "torn-line":
            if game.events:
                game = game.before_torn_line()
            elif held:
                game, held = held.warned_of(*held.cautions, *game.before_torn_line().cautions), None
        if held:
            yield held
        held = game
    if held:
        yield held


def batches(
    file: str, data: Iterable[bytes], settings: Settings = NO_SETTINGS, *, by_folder: dict[str, Settings] | None = None
) -> Iterator[Batch]:
    """The file's games in order, not yet numbered, in batches that can go to another process.

    `by_folder` keeps what each folder's hamlog.toml made of these settings, for a caller with many files.
    """
    by_folder, folder = {} if by_folder is None else by_folder, os.path.dirname(file)  # noqa: PTH120
    try:
        by_folder[folder] = by_folder.get(folder) or settings_for(file, settings)
        settings = replace(by_folder[folder], back=settings.back)
        for batch in batches_as_written(file, data, settings):
            yield _Aliased(batch, settings) if settings.aliases else batch
    except Unreadable as error:
        yield [unreadable(file, error.said)]
    except MemoryError:
        yield [unreadable(file, message("files.out-of-memory"))]


def size_of(batch: Batch) -> int:
    """How many bytes of a log it has yet to decode."""
    batch = batch.batch if isinstance(batch, _Aliased) else batch
    return len(batch.data) if isinstance(batch, log.Stretch) else 0


def unreadable(file: str, why: Message) -> Game:
    return Game((), file=file, problem=Problem.of("unreadable", why))


def batches_as_written(file: str, data: Iterable[bytes], settings: Settings) -> Iterator[Batch]:
    """With no hamlog.toml and no aliases. Raises Unreadable."""
    # Apple's programs may save a document as a folder.
    if (named := known.by_name(file)) and isinstance(named.read, Message) and os.path.isdir(file):  # noqa: PTH112
        raise Unreadable(named.read)
    head, data = peek(iter(data))
    match known.recognised(file, head, settings.encoding).read:
        case "log":
            yield from _log_batches(file, head, data, settings.encoding)
        # Without a name, only what it holds tells a zipped folder from a workbook.
        case "zip" | "sheet" if named in (known.ZIP, None) and head.startswith(ZIP_MAGIC):
            from hamlog.formats.zips import read_zip

            yield from ([game] for game in read_zip(file, data, settings, _member_games))
        case "zip" | "sheet":
            from hamlog.formats.scoresheets import read_sheet

            yield from ([game] for game in read_sheet(file, data, settings))
        case "json" | "xml" as kind:
            from hamlog.formats.exchange.reader import read_export

            yield from ([game] for game in read_export(file, kind, data, settings))
        case "photo":
            from hamlog.photo.extra import require_libraries

            require_libraries()
            from hamlog.photo.reader import read_photos

            following = chunks(settings.back) if settings.back else None
            yield from ([game] for game in read_photos(file, data, following, settings))
        case advice:
            raise Unreadable(advice)


def _member_games(file: str, data: Iterable[bytes], settings: Settings) -> Iterator[Game]:
    try:
        yield from (aliased(game, settings) for batch in batches_as_written(file, data, settings) for game in batch)
    except Unreadable as error:
        yield unreadable(file, error.said)


def _log_batches(file: str, head: bytes, data: Iterable[bytes], encoding: str | None) -> Iterator[Batch]:
    if wide := encoding or wide_encoding(head):
        data = as_utf8(data, wide)
    if b"\r" in head and b"\n" not in head:
        data = (chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") for chunk in data)
    found = log.batches(file, data)
    first = next((batch for batch in found if any(True for _ in batch)), None)
    if first is None:
        raise Unreadable(NO_GAME)
    yield first
    yield from found


def peek(data: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = b""
    try:
        while len(head) < known.HEAD and (chunk := next(data, None)) is not None:
            head += chunk
    except Unreadable as error:
        if not head:
            raise
        data = _raising(error)
    return head[: known.HEAD], chain([head], data)


def _raising(error: Unreadable) -> Iterator[bytes]:
    yield b""
    raise error
