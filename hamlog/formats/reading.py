"""Any file to its games. The content tells a log from a sheet."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from hamlog.formats.encodings import as_utf8, wide_encoding
from hamlog.formats.log import reader as log
from hamlog.formats.settings import NO_SETTINGS, Settings
from hamlog.formats.source import BINARY, ZIP_MAGIC, chunks, refuse_foreign
from hamlog.messages import message
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Unreadable

Batch = Iterable[Game]

_HEAD = 4096
_EVENT_LINE = re.compile(rb"""(?:\A|[\r\n])(?:\xef\xbb\xbf)?[ \t]*\{\s*(?:["']|\Z)""")


def read(path: str | os.PathLike[str], *, encoding: str | None = None) -> Iterator[Game]:
    """The games of a log or scoresheet, one at a time; "-" is standard input.

    Bad input never raises: it gives a game whose verdict says what is wrong.
    """
    return read_with(os.fspath(path), Settings(encoding=encoding))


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
            torn = message("rules.torn", line=game.problem.line)
            if game.events:
                game = replace(game, problem=None, warnings=(*game.warnings, torn))
            elif held:
                game, held = replace(held, warnings=(*held.warnings, torn)), None
        if held:
            yield held
        held = game
    if held:
        yield held


def batches(file: str, data: Iterable[bytes], settings: Settings = NO_SETTINGS) -> Iterator[Batch]:
    """The file's games in order, not yet numbered, in batches that can go to another process."""
    encoding = settings.encoding
    try:
        head, data = peek(iter(data))
        refuse_foreign(head)
        if head.startswith(ZIP_MAGIC) or not is_log(file, head, encoding):
            if b"\0" in head and not (head.startswith(ZIP_MAGIC) or encoding or wide_encoding(head)):
                raise Unreadable(BINARY)
            from hamlog.formats.sheets.reader import read_sheet

            yield from ([game] for game in read_sheet(file, data, settings))
            return
        if wide := encoding or wide_encoding(head):
            data = as_utf8(data, wide)
        if b"\r" in head and b"\n" not in head:
            data = (chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") for chunk in data)
        found = log.batches(file, data)
        first = next((batch for batch in found if any(True for _ in batch)), None)
        if first is None:
            raise Unreadable("There is no game in this file.")
        yield first
        yield from found
    except Unreadable as error:
        yield [Game((), file=file, problem=Problem("unreadable", error.message, error.line))]
    except MemoryError:
        yield [Game((), file=file, problem=Problem("unreadable", "There is not enough memory for this file."))]


def is_log(file: str, head: bytes, encoding: str | None = None) -> bool:
    if wide := encoding or wide_encoding(head):
        head = head.decode(wide, "replace").encode(errors="replace")
    if _EVENT_LINE.search(head):
        return True
    return b"\0" not in head and file.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson", ".json"))


def peek(data: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = b""
    try:
        while len(head) < _HEAD and (chunk := next(data, None)) is not None:
            head += chunk
    except Unreadable as error:
        if not head:
            raise
        data = _raising(error)
    return head[:_HEAD], chain([head], data)


def _raising(error: Unreadable) -> Iterator[bytes]:
    yield b""
    raise error
