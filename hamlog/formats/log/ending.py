"""The end of a log, which is all that an append needs to know of it."""

import codecs
import errno
import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from hamlog.engine.verdict import Step, Verdict, trace
from hamlog.formats import disk, known
from hamlog.formats.disk import Stamp, stamp_of
from hamlog.formats.encodings import wide_encoding
from hamlog.formats.log import jsonl, reader
from hamlog.formats.source import GZIP_MAGIC, STDIN
from hamlog.messages import Message, message
from hamlog.model.game import Game
from hamlog.model.problems import InvalidGame, Problem

_CHUNK = 256 * 1024
_FIRST_BYTES = b'{"type":"start"'


class LastGame(Struct, frozen=True):
    """The game that an append goes on with, and its good steps."""

    game: Game
    steps: list[Step]
    verdict: Verdict

    @classmethod
    def of(cls, game: Game) -> "LastGame":
        return cls(game, *trace(game))

    @property
    def exists(self) -> bool:
        """False for a log that has no game yet."""
        return bool(self.game.events or self.game.problem)

    @property
    def is_open(self) -> bool:
        """Whether it waits for an action."""
        return self.verdict.valid and not self.verdict.finished


class Ending(Struct, frozen=True):
    # None where there is no file.
    stamp: Stamp | None
    last: LastGame
    # The number of the line that an append begins.
    line: int = 1
    # A whole last event needs no newline, but the next one does.
    is_unended: bool = False
    # A last line that was cut short.
    torn: bytes = b""


def read_ending(path: str, earlier: Ending | None = None) -> Ending:
    """A file that is as it was `earlier` is not read again. Raises InvalidGame for no plain log, and OSError."""
    if earlier and earlier.stamp == stamp_of(path):
        return earlier
    refuse_non_log(path)
    stamp = stamp_of(path)
    if stamp is None or not stamp.size:
        return Ending(stamp, LastGame.of(Game((), file=path)))
    tail, torn = _tail(Path(path), stamp.size)
    game, lines = _last_game(path, stamp.size - len(torn))
    is_unended = bool(tail and not torn)
    return Ending(stamp, LastGame.of(game or Game((), file=path)), lines + is_unended + 1, is_unended, torn)


def refuse_non_log(path: str) -> None:
    if path == STDIN or known.is_gzip(path) or not known.to_write(path).append:
        if path != STDIN and disk.real_path(path).exists():
            raise _needs_converting(path)
        raise refusal(message("log.no-name-for-a-log", file=path, better=_plain_name(path)))
    if disk.real_path(path).exists() and not Path(path).is_file():
        raise disk.refusal(errno.EINVAL, message("files.not-regular"), path)


def _needs_converting(path: str | Path) -> InvalidGame:
    return refusal(message("log.not-plain", file=str(path), better=_plain_name(str(path))))


def _plain_name(path: str) -> str:
    """A name for the same games as a plain log, which no file has yet."""
    file = Path("game" if path == STDIN else path.removesuffix(".gz") or "game")
    names = (file.parent / f"{file.stem}{f'-{number}' * (number > 1)}.jsonl" for number in range(1, 1000))
    return str(next((name for name in names if not os.path.lexists(name)), "game.jsonl"))


def _tail(file: Path, size: int) -> tuple[bytes, bytes]:
    """What follows the file's last newline, and that again if it is a torn line."""
    with file.open("rb") as stream:
        head = stream.read(known.HEAD)
        if head.startswith(GZIP_MAGIC) or wide_encoding(head) or (b"\r" in head and b"\n" not in head):
            raise _needs_converting(file)
        format = known.recognised(file.name, head)
        if head.strip() and format is not known.LOG:
            raise _needs_converting(file) if format.read == "sheet" else refusal(message("log.no-log"))
        stream.seek(max(0, size - _CHUNK))
        tail = stream.read(min(size, _CHUNK)).rpartition(b"\n")[2]
    bare = tail.removeprefix(codecs.BOM_UTF8).strip()
    torn = tail if bare and jsonl.is_cut_short(bare) else b""
    if len(torn) == size and not (_FIRST_BYTES.startswith(bare.rstrip(b"\0")) or reader.START.search(bare)):
        raise refusal(message("log.no-log"))
    return tail, torn


def _last_game(path: str, size: int) -> tuple[Game | None, int]:
    """The last game in the first `size` bytes, and how many lines end there. Earlier games are not decoded."""
    if not size:
        return None, 0
    lines, blank, begun = 0, True, False

    def chunks() -> Iterator[bytes]:
        nonlocal lines, blank, begun
        utf8 = codecs.getincrementaldecoder("utf-8")()
        with Path(path).open("rb") as stream:
            while chunk := stream.read(min(_CHUNK, size - stream.tell())):
                try:
                    text = utf8.decode(chunk)
                except UnicodeDecodeError:
                    raise _needs_converting(path) from None
                lines, blank = lines + chunk.count(b"\n"), blank and not text.strip("\ufeff \t\r\n")
                begun = begun or reader.START.search(chunk) is not None
                yield chunk

    games = [game for batch in deque(reader.batches(path, chunks()), maxlen=2) for game in batch]
    if not (blank or begun):
        raise refusal(message("log.no-log"))
    return games[-1] if games else None, lines


def refusal(said: Message) -> InvalidGame:
    return InvalidGame(Problem.of("unreadable", said))
