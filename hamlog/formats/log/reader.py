"""A log, split into its games. Memory stays flat however large the archive is."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from msgspec import Struct

from hamlog.formats.encodings import guessed
from hamlog.formats.log import jsonl
from hamlog.messages import Message, message
from hamlog.model.events import Event, Start
from hamlog.model.game import MAX_EVENTS, MAX_LINE, TOO_MANY_EVENTS, Game
from hamlog.model.problems import Code, Problem, Unreadable

_STRETCH = 512 * 1024
KEPT_OF_A_LINE = 2000
# Inside a JSON string these quotes would be escaped, so a line with this begins a game, readable or not.
START = re.compile(rb'"type"[ \t]*:[ \t]*"start"')
# What gives away a damaged start line.
_BROKEN_START = re.compile(rb"""type["']?[ \t]*:[ \t]*["']?st|(?<!\\)["']players["'][ \t]*:""", re.IGNORECASE)


class Stretch(Struct, frozen=True):
    """Whole lines of a log, not yet decoded, and so cheap to hand to another process."""

    file: str
    first_line: int
    data: bytes
    # No game goes on in the next stretch.
    closed: bool
    # Why the file could not be read beyond this stretch.
    damage: Message | None = None

    def __iter__(self) -> Iterator[Game]:
        return _games([self])


def batches(file: str, chunks: Iterable[bytes]) -> Iterator[Iterable[Game]]:
    """The games in order, in batches that can each be read on their own."""
    stretches = _stretches(file, chunks)
    for stretch in stretches:
        if stretch.closed:
            yield stretch
        else:
            yield from _one_by_one(_games(_until_closed(chain([stretch], stretches))))


def _one_by_one(games: Iterable[Game]) -> Iterator[list[Game]]:
    """A torn start stays with the game before it, which may get a warning in its place."""
    batch: list[Game] = []
    for game in games:
        if batch and not (game.problem and game.problem.code == "torn-line"):
            yield batch
            batch = []
        batch.append(game)
    if batch:
        yield batch


def _until_closed(stretches: Iterable[Stretch]) -> Iterator[Stretch]:
    for stretch in stretches:
        yield stretch
        if stretch.closed:
            return


def _stretches(file: str, chunks: Iterable[bytes]) -> Iterator[Stretch]:
    data, line, damage = b"", 1, None
    try:
        for chunk in _without_endless_lines(chunks):
            data += chunk
            if len(data) >= _STRETCH:
                whole = data.rfind(b"\n") + 1
                starts = _starts(data, max(0, whole - MAX_LINE), whole)
                cut = starts[-1] if starts else whole
                yield Stretch(file, line, data[:cut], closed=bool(starts))
                line += data.count(b"\n", 0, cut)
                data = data[cut:]
    except Unreadable as error:
        data, damage = data[: data.rfind(b"\n") + 1], error.said
    yield Stretch(file, line, data, closed=True, damage=damage)


def _without_endless_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Drop the middle of any line that has passed the limit. Enough stays to be refused."""
    length = 0
    for chunk in chunks:
        if b"\n" in chunk:
            length = len(chunk) - chunk.rfind(b"\n") - 1
        elif length > 2 * MAX_LINE:
            continue
        else:
            length += len(chunk)
        yield chunk


def _starts(data: bytes, begin: int, end: int) -> list[int]:
    """Where the lines begin that are sure to begin a game."""
    offsets, position = [], begin
    while (found := data.find(b'"start"', position, end)) >= 0:
        line = data.rfind(b"\n", 0, found) + 1
        position = data.find(b"\n", found) + 1 or end
        if START.search(data, line, position):
            offsets.append(line)
    return offsets


def _games(stretches: Iterable[Stretch]) -> Iterator[Game]:
    reader = None
    for stretch in stretches:
        reader = reader or _LineReader(stretch.file)
        data, line = stretch.data, stretch.first_line
        for begin, end in pairwise([0, *_starts(data, 0, len(data)), len(data)]):
            part = data[begin:end]
            if not part or part.isspace():
                line += part.count(b"\n")
                continue
            lines = part.split(b"\n")
            first, line = line, line + len(lines) - 1
            while not lines[-1].strip():
                lines.pop()
            whole = end < len(data) or (stretch.closed and not stretch.damage)
            if whole and (events := jsonl.decode_game(part, lines)):
                yield from reader.finish()
                numbers = range(first, first + len(lines))
                yield Game(events, numbers, stretch.file, source=dict(zip(numbers, lines, strict=True)))
            else:
                yield from reader.read(part, first)
        if stretch.damage:
            reader.fail("unreadable", stretch.damage, line)
    if reader:
        yield from reader.finish()


class _LineReader:
    """The careful way, line by line, for games with anything unusual in them."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._reset()

    def _reset(self) -> None:
        self._events: list[Event] = []
        self._lines: list[int] = []
        self._source: dict[int, bytes] = {}
        self._problem: Problem | None = None
        self._warnings: tuple[Message, ...] = ()

    def finish(self) -> Iterator[Game]:
        if self._events or self._problem:
            game = Game(self._events, self._lines, self._file, problem=self._problem, source=self._source)
            yield game.warned_of(*self._warnings)
        self._reset()

    def fail(self, code: Code, said: Message, line: int) -> None:
        if self._problem is None:
            text = self._source[line].decode(errors="replace").strip() if line in self._source else None
            self._problem = Problem.of(code, said.at(line), text)

    def read(self, data: bytes, first_line: int) -> Iterator[Game]:
        # Deep inside a game that is already given up, only the next start is of interest.
        if self._problem and len(self._source) > MAX_EVENTS and b'"players"' not in data and b'"start"' not in data:
            return
        lines = data.split(b"\n")
        for number, line in enumerate(lines, first_line):
            line = line.removeprefix(codecs.BOM_UTF8).removesuffix(b"\r")
            if line.strip() or len(line) > MAX_LINE:
                yield from self._read_line(line, number, ended=number - first_line < len(lines) - 1)

    def _read_line(self, line: bytes, number: int, *, ended: bool) -> Iterator[Game]:
        if self._problem and not _BROKEN_START.search(line):
            # Kept only so that a viewer can show what follows the problem.
            if len(self._source) <= MAX_EVENTS:
                self._source[number] = line[:KEPT_OF_A_LINE]
            return
        try:
            event, utf8 = _decode(line)
        except Unreadable as error:
            if _BROKEN_START.search(line):
                yield from self.finish()
            self._source[number] = line[:KEPT_OF_A_LINE]
            if not ended and len(line) <= MAX_LINE and jsonl.is_cut_short(line):
                self.fail("torn-line", message("log.torn"), number)
            else:
                self.fail("unreadable", error.said, number)
            return
        if isinstance(event, Start):
            yield from self.finish()
        self._source[number] = utf8
        if utf8 != line:
            self._warnings = (guessed("cp1252"),)
        if not self._events and not isinstance(event, Start):
            self.fail("unreadable", message("log.no-start"), number)
        elif len(self._events) == MAX_EVENTS:
            self.fail("unreadable", TOO_MANY_EVENTS, number)
        elif not self._problem:
            self._events.append(event)
            self._lines.append(number)


def _decode(line: bytes) -> tuple[Event, bytes]:
    try:
        return jsonl.decode(line), line
    except UnicodeDecodeError:
        try:
            utf8 = line.decode("cp1252").encode()
        except UnicodeDecodeError:
            raise Unreadable(message("log.unknown-encoding")) from None
        return jsonl.decode(utf8), utf8
