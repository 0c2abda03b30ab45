"""Adding events to a log: read, check and append under one lock, and on disk before it returns."""

import codecs
import datetime
import errno
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from hamlog.engine.verdict import Step, Verdict, standing, trace
from hamlog.formats.encodings import wide_encoding
from hamlog.formats.log import jsonl
from hamlog.formats.reading import batches, is_log
from hamlog.formats.source import GZIP_MAGIC, STDIN
from hamlog.messages import verbatim
from hamlog.model.events import Event, Start, Undo
from hamlog.model.game import MAX_EVENTS, TOO_MANY_EVENTS, Game
from hamlog.model.problems import InvalidGame, Problem, Unreadable

_LOCK_SECONDS = 60
_CHUNK = 256 * 1024
_NO_LOGS = (".gz", ".txt", ".csv", ".tsv", ".xlsx", ".ods", ".html")
_ADVICE = "Events can only be added to a plain UTF-8 log. Make one with: hamlog convert {} game.jsonl"

Compose = Callable[[Game | None], Sequence[Event]]


def append(path: str | os.PathLike[str], *events: Event) -> Verdict:
    """Check the events against the log's last game, then write all of them or none.

    A start event begins the next game, and creates the file if need be. Events without a time get the
    current one. Raises InvalidGame for an illegal event or a file that is no plain log, and OSError.
    """
    return extend(os.fspath(path), lambda _: events)[1]


def extend(path: str, compose: Compose) -> tuple[list[Step], Verdict]:
    """Append what `compose` makes of the last game, which no other writer can change meanwhile."""
    file = Path(path)
    _refuse_non_log(path)
    with _locked(file):
        size, tail, torn = _ending(file)
        game, lines = _last_game(path, size - len(torn))
        now = datetime.datetime.now().astimezone().replace(microsecond=0)
        events = [_well_formed(event if event.at else replace(event, at=now)) for event in compose(game)]
        unended = bool(tail and not torn)
        steps, verdict = _check(game, events, lines + unended + 1, exists=file.exists())
        if file.exists() and not file.stat().st_mode & 0o222:
            raise PermissionError(errno.EACCES, "it is read-only", path)
        if torn:
            aside = file.with_name(f"{file.name}.torn")
            _write_durably(aside, torn + b"\n")
            os.truncate(file, size - len(torn))
            warning = f"line {lines + 1} was torn, so it has been set aside in {aside}."
            verdict = Verdict.of(verdict.state, verdict.problem, (*verdict.cautions, verbatim(warning)))
        _write_durably(file, b"\n" * unended + jsonl.encode(events))
    return steps, verdict


def last_game(path: str) -> Game | None:
    """The game that an append would go on with, if the file has one."""
    _refuse_non_log(path)
    size, _, torn = _ending(Path(path))
    return _last_game(path, size - len(torn))[0]


def _refuse_non_log(path: str) -> None:
    if path == STDIN or path.lower().endswith(_NO_LOGS):
        raise _refusal(_ADVICE.format(path))
    if Path(path).exists() and not Path(path).is_file():
        raise OSError(errno.EINVAL, "it is not a regular file", path)


@contextmanager
def _locked(file: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    # By the real path, so that writers who reach the log through a link share the lock.
    real = file.resolve()
    if not real.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "there is no such folder", str(file))
    try:
        with FileLock(real.with_name(f".{real.name}.lock")).acquire(_LOCK_SECONDS, poll_interval=0.01):
            yield
    except Timeout:
        raise OSError(errno.EBUSY, "another program has kept it locked for a minute", str(file)) from None


def _ending(file: Path) -> tuple[int, bytes, bytes]:
    """The file's size, what follows its last newline, and that again if it is a torn line."""
    size = file.stat().st_size if file.exists() else 0
    if not size:
        return 0, b"", b""
    with file.open("rb") as stream:
        head = stream.read(4096)
        if head.startswith(GZIP_MAGIC) or wide_encoding(head) or (head.strip() and not is_log(file.name, head)):
            raise _refusal(_ADVICE.format(file))
        if b"\r" in head and b"\n" not in head:
            raise _refusal(_ADVICE.format(file))
        stream.seek(max(0, size - _CHUNK))
        tail = stream.read(min(size, _CHUNK)).rpartition(b"\n")[2]
    bare = tail.removeprefix(codecs.BOM_UTF8).strip()
    return size, tail, tail if bare and jsonl.is_cut_short(bare) else b""


def _last_game(path: str, size: int) -> tuple[Game | None, int]:
    """The last game in the first `size` bytes, and how many lines end there. Earlier games are not decoded."""
    if not size:
        return None, 0
    lines, blank = 0, True

    def chunks() -> Iterator[bytes]:
        nonlocal lines, blank
        utf8 = codecs.getincrementaldecoder("utf-8")()
        with Path(path).open("rb") as stream:
            while chunk := stream.read(min(_CHUNK, size - stream.tell())):
                try:
                    text = utf8.decode(chunk)
                except UnicodeDecodeError:
                    raise _refusal(_ADVICE.format(path)) from None
                lines, blank = lines + chunk.count(b"\n"), blank and not text.strip("\ufeff \t\r\n")
                yield chunk

    games = [game for batch in deque(batches(path, chunks()), maxlen=2) for game in batch]
    return None if blank else games[-1], lines


def _well_formed(event: Event) -> Event:
    """Constructors check nothing, so read the event back as any later reader will."""
    try:
        return jsonl.decode(jsonl.encode([event]).rstrip(b"\n"))
    except Unreadable as error:
        raise _refusal(error.message) from None
    except (TypeError, UnicodeError) as error:
        raise _refusal(f"The event cannot be written as JSON: {error}.") from None


def _check(game: Game | None, events: list[Event], line: int, *, exists: bool) -> tuple[list[Step], Verdict]:
    if any(isinstance(event, Start) for event in events[1:]):
        raise _refusal("Add one game at a time: a start event must come first.")
    if events and isinstance(events[0], Start):
        game = Game(())
    elif game is None:
        raise _refusal(f"There is no {'game in this file' if exists else 'such file'}. Begin one with: hamlog new")
    elif not events:
        raise _refusal("There is nothing to add.")
    elif game.problem:
        raise InvalidGame(game.problem)
    if len(game.events) + len(events) > MAX_EVENTS:
        raise _refusal(TOO_MANY_EVENTS)
    longer = replace(game, events=[*game.events, *events], lines=[*game.lines, *range(line, line + len(events))])
    steps, verdict = trace(longer)
    # An undo may leave a game still broken: it can take several to get back to the slip.
    only_undos = all(isinstance(event, Undo) for event in events)
    if verdict.problem and not (only_undos and standing(longer.events)[-1] < len(game.events)):
        is_new = (verdict.problem.line or 0) >= line
        raise InvalidGame(replace(verdict.problem, line=None) if is_new else verdict.problem)
    return steps, verdict


def _write_durably(file: Path, data: bytes) -> None:
    """Append, and leave the file as it was if that fails."""
    created = not file.exists()
    with file.open("ab", buffering=0) as stream:
        size = stream.tell()
        try:
            while data:
                data = data[stream.write(data) :]
            os.fsync(stream.fileno())
        except BaseException:
            stream.truncate(size)
            if created:
                stream.close()
                file.unlink()
            raise
    if created:
        # A new file lasts only once its folder does. Windows cannot open a folder, and has no need to.
        with suppress(OSError):
            folder = os.open(file.resolve().parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _refusal(message: str) -> InvalidGame:
    return InvalidGame(Problem("unreadable", message))
