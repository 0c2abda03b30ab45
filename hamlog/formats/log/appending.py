"""Adding events to a log: read, check and append under one lock, and on disk before it returns."""

import codecs
import datetime
import errno
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from hamlog.engine.verdict import Step, Verdict, standing, trace
from hamlog.formats import disk, known
from hamlog.formats.encodings import wide_encoding
from hamlog.formats.log import jsonl, reader
from hamlog.formats.source import GZIP_MAGIC, STDIN
from hamlog.messages import Message, message
from hamlog.messages.system import system_error
from hamlog.model.events import Event, Start, Undo
from hamlog.model.game import MAX_EVENTS, TOO_MANY_EVENTS, Game
from hamlog.model.problems import InvalidGame, Problem, Unreadable

_CHUNK = 256 * 1024
_FIRST_BYTES = b'{"type":"start"'

Compose = Callable[[Game | None], Sequence[Event]]


def append(path: str | os.PathLike[str], *events: Event) -> Verdict:
    """Check the events against the log's last game, then write all of them or none.

    A start event begins the next game, and creates the file if need be. Events without a time get the
    current one. Raises InvalidGame for an illegal event or a file that is no plain log, and OSError.
    """
    return extend(os.fspath(path), lambda _: events)[1]


def extend(path: str, compose: Compose, *, disputed: bool = False) -> tuple[list[Step], Verdict]:
    """Append what `compose` makes of the last game, which no other writer can change meanwhile.

    If `disputed`, a tally or a result is stored even where it disagrees with the moves.
    """
    file = Path(path)
    _refuse_non_log(path)
    with disk.locked(file):
        exists = file.exists()
        size, tail, torn = _ending(file) if exists else (0, b"", b"")
        game, lines = _last_game(path, size - len(torn))
        now = datetime.datetime.now().astimezone().replace(microsecond=0)
        events = [_well_formed(event if event.at else replace(event, at=now)) for event in compose(game)]
        unended = bool(tail and not torn)
        steps, verdict = _check(game, events, lines + unended + 1, exists=exists, disputed=disputed)
        if exists and not file.stat().st_mode & 0o222:
            raise disk.refusal(errno.EACCES, message("files.read-only"), path)
        data = b"\n" * unended + jsonl.encode(events)
        if not torn:
            _write_durably(file, data, exists=exists)
            return steps, verdict
        aside = file.with_name(f"{file.name}.torn")
        _write_durably(aside, torn + b"\n", exists=aside.exists())
        try:
            os.truncate(file, size - len(torn))
            _write_durably(file, data, exists=True)
        except OSError as error:
            said = message("log.failed-after", why=system_error(error), line=lines + 1, file=str(aside))
            raise disk.refusal(error.errno, said, path) from None
    warning = message("log.set-aside", line=lines + 1, file=str(aside))
    return steps, Verdict.of(verdict.state, verdict.problem, (*verdict.cautions, warning))


def last_game(path: str) -> Game | None:
    """The game that an append would go on with, if the file has one."""
    _refuse_non_log(path)
    size, _, torn = _ending(Path(path)) if Path(path).exists() else (0, b"", b"")
    return _last_game(path, size - len(torn))[0]


def _refuse_non_log(path: str) -> None:
    if path == STDIN or known.is_gzip(path) or not known.to_write(path).append:
        if path != STDIN and disk.real_path(path).exists():
            raise _needs_converting(path)
        raise _refusal(message("log.no-name-for-a-log", file=path, better=_plain_name(path)))
    if disk.real_path(path).exists() and not Path(path).is_file():
        raise disk.refusal(errno.EINVAL, message("files.not-regular"), path)


def _needs_converting(path: str | Path) -> InvalidGame:
    return _refusal(message("log.not-plain", file=str(path), better=_plain_name(str(path))))


def _plain_name(path: str) -> str:
    """A name for the same games as a plain log, which no file has yet."""
    file = Path("game" if path == STDIN else path.removesuffix(".gz") or "game")
    names = (file.parent / f"{file.stem}{f'-{number}' * (number > 1)}.jsonl" for number in range(1, 1000))
    return str(next((name for name in names if not os.path.lexists(name)), "game.jsonl"))


def _ending(file: Path) -> tuple[int, bytes, bytes]:
    """The file's size, what follows its last newline, and that again if it is a torn line."""
    if not (size := file.stat().st_size):
        return 0, b"", b""
    with file.open("rb") as stream:
        head = stream.read(known.HEAD)
        if head.startswith(GZIP_MAGIC) or wide_encoding(head) or (b"\r" in head and b"\n" not in head):
            raise _needs_converting(file)
        format = known.recognised(file.name, head)
        if head.strip() and format is not known.LOG:
            raise _needs_converting(file) if format.read == "sheet" else _refusal(message("log.no-log"))
        stream.seek(max(0, size - _CHUNK))
        tail = stream.read(min(size, _CHUNK)).rpartition(b"\n")[2]
    bare = tail.removeprefix(codecs.BOM_UTF8).strip()
    torn = tail if bare and jsonl.is_cut_short(bare) else b""
    if len(torn) == size and not (_FIRST_BYTES.startswith(bare.rstrip(b"\0")) or reader.START.search(bare)):
        raise _refusal(message("log.no-log"))
    return size, tail, torn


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
        raise _refusal(message("log.no-log"))
    return games[-1] if games else None, lines


def _well_formed(event: Event) -> Event:
    """Constructors check nothing, so read the event back as any later reader will."""
    try:
        return jsonl.decode(jsonl.encode([event]).rstrip(b"\n"))
    except Unreadable as error:
        raise _refusal(error.said) from None
    except (TypeError, UnicodeError) as error:
        raise _refusal(message("log.cannot-encode", why=str(error))) from None


def _check(
    game: Game | None, events: list[Event], line: int, *, exists: bool, disputed: bool
) -> tuple[list[Step], Verdict]:
    if any(isinstance(event, Start) for event in events[1:]):
        raise _refusal(message("log.one-game-at-a-time"))
    if events and isinstance(events[0], Start):
        game = Game(())
    elif game is None:
        raise _refusal(message("log.not-begun" if exists else "log.not-there"))
    elif not events:
        raise _refusal(message("log.nothing-to-add"))
    elif game.problem:
        raise InvalidGame(game.problem)
    if len(game.events) + len(events) > MAX_EVENTS:
        raise _refusal(TOO_MANY_EVENTS)
    longer = replace(game, events=[*game.events, *events], lines=[*game.lines, *range(line, line + len(events))])
    steps, verdict = trace(longer)
    if (problem := verdict.problem) is None or (disputed and problem.code in ("wrong-tally", "wrong-result")):
        return steps, verdict
    # An undo may leave a game still broken: it can take several to get back to the slip.
    if all(isinstance(event, Undo) for event in events) and standing(longer.events)[-1] < len(game.events):
        return steps, verdict
    is_new = (problem.line or 0) >= line
    raise InvalidGame(Problem.of(problem.code, problem.said.at(None)) if is_new else problem)


def _write_durably(file: Path, data: bytes, *, exists: bool) -> None:
    """Append, and leave the file as it was if that fails."""
    real = disk.real_path(file)
    try:
        stream = real.open("ab" if exists else "xb", buffering=0)
    except FileExistsError:
        # Commands that write a whole file take no lock, so that they leave no lock file behind.
        raise disk.refusal(errno.EBUSY, message("files.made-meanwhile"), file) from None
    with stream:
        size = stream.tell()
        try:
            while data:
                data = data[stream.write(data) :]
            disk.sync(stream.fileno())
        except BaseException:
            stream.truncate(size)
            if not exists:
                stream.close()
                real.unlink()
            raise
    if not exists:
        disk.sync_folder(file)


def _refusal(said: Message) -> InvalidGame:
    return InvalidGame(Problem.of("unreadable", said))
