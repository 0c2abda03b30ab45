"""Standard output and standard error: color where it is welcome, and no way for users' text to do harm."""

import errno
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NoReturn, TextIO

import typer

from hamlog.messages import Message, message
from hamlog.messages.speaking import spoken, words
from hamlog.messages.system import system_error
from hamlog.model.problems import Problem
from hamlog.model.strings import harmless

VALID, BROKEN, UNUSABLE = 0, 1, 2
STDOUT = "-"
_PATIENCE = 0.5
_BAR = 30
_RESET = "\x1b[0m"
_STYLE = re.compile("\x1b\\[[0-9;]*m")
# A command to run stays in one piece, so that it can be copied.
_WORD = re.compile(" *(?:hamlog [a-z]+ --ask .*|[^ ]+)")


class Painted(str):
    """Text that is harmless already, and may carry color codes."""

    __slots__ = ()


# A message is worded in the user's language. Any other text is shown as it is.
Part = Message | str


class PipeClosed(BaseException):
    """Typer would turn a BrokenPipeError into status 1, which here means a broken game."""


class OutputFailed(OSError):
    """Standard output is full, or closed."""


# What the command has done to the disk, in case it does not get to say so.
unsaid: list[Message] = []
# The latest warning.
warned: list[str] = []


def paint(
    text: Part, fg: str | None = None, bg: str | None = None, *, bold: bool = False, dim: bool = False
) -> Painted:
    """Colors are names, or #rrggbb."""
    return Painted(f"{_style(fg, bg, bold=bold, dim=dim)}{_harmless(text)}{_RESET}")


@cache
def _style(fg: str | None, bg: str | None, *, bold: bool, dim: bool) -> str:
    return typer.style("", _color(fg), _color(bg), bold=bold or None, dim=dim or None, reset=False)


def _color(color: str | None) -> str | int | None:
    if color is None or not color.startswith("#"):
        return color
    # The nearest of the 256 colors, which every terminal has.
    red, green, blue = (max(0, round((level - 55) / 40)) for level in bytes.fromhex(color[1:]))
    return 16 + 36 * red + 6 * green + blue


def line(*parts: Part) -> Painted:
    plain = [
        part if isinstance(part, Painted) or (type(part) is str and part.isprintable()) else _harmless(part)
        for part in parts
    ]
    return Painted("".join(plain))


def unpainted(text: str) -> str:
    return _STYLE.sub("", text)


def _harmless(part: Part) -> str:
    return harmless(part if isinstance(part, str) else words(part))


def say(*parts: Part) -> None:
    _write(sys.stdout, line(*parts))


def tell(*parts: Part, end: str = "\n") -> None:
    """Like `say`, on standard error."""
    try:
        flush()
    finally:
        _write(sys.stderr, line(*parts), end)


def width(text: str) -> int:
    """In a terminal's columns."""
    if (shown := harmless(text)).isascii():
        return len(shown)
    # Most replays start sooner without it.
    from rich.cells import cell_len

    return cell_len(shown)


def wrapped(text: Painted, indent: int = 0) -> list[Painted]:
    """Broken between words, where the terminal would break inside one. Further lines are indented like the first."""
    # Not by textwrap, which would count the codes of the colors as letters.
    hanging = " " * (indent or len(text) - len(text.lstrip(" ")))
    room, rows = shutil.get_terminal_size().columns, [""]
    for word in _WORD.findall(text):
        if rows[-1] and width(unpainted(rows[-1] + word)) > room:
            rows.append(hanging + word.lstrip(" "))
        else:
            rows[-1] += word
    return list(map(Painted, rows))


def say_wrapped(text: Painted, indent: int) -> None:
    """A pipe gets whole lines."""
    for row in wrapped(text, indent) if sys.stdout.isatty() else [text]:
        say(row)


def tell_wrapped(*parts: Part, indent: int = 0) -> None:
    for row in wrapped(line(*parts), indent):
        tell(row)


def tell_of_a_file(*parts: Part) -> None:
    """A problem or a warning. A pipe gets it in one line."""
    if sys.stderr.isatty():
        tell_wrapped(*parts, indent=3)
    else:
        tell(*parts)


def did(what: Message) -> None:
    """Note a change to the disk that only standard output will speak of. If the command then fails, it is told."""
    unsaid.append(what)


def warn(where: str, *warnings: Part) -> None:
    """A message that has a spot is given with its line."""
    for what in warnings:
        label = paint(message("output.warning"), "yellow", bold=True)
        text = line(f"{where}: ", label, ": ", what.located() if isinstance(what, Message) else what)
        # Each game below a heading has that heading's warning.
        if text not in warned:
            tell_of_a_file(text)
        warned[:] = [text]


def complain(what: Part) -> None:
    tell("hamlog: ", paint(message("output.error"), "red", bold=True), ": ", what)


def fail(what: Part) -> NoReturn:
    complain(what)
    raise typer.Exit(UNUSABLE)


def emit(fields: object) -> None:
    """One JSON object a line, in ASCII, so that it survives any console."""
    _write(sys.stdout, json.dumps(fields, default=str))


def status_of(problem: Problem | None) -> int:
    return VALID if problem is None else UNUSABLE if problem.of_reading else BROKEN


def _write(stream: TextIO, text: str, end: str = "\n") -> None:
    progress.clear()
    try:
        if "\x1b" not in text:
            stream.write(text + end)
        elif _wants_color(stream):
            typer.echo(text + end, stream, nl=False)
        else:
            stream.write(unpainted(text) + end)
        if not end:
            stream.flush()
    except OSError as error:
        _give_up(stream, error)


@lru_cache(maxsize=2)
def _wants_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        _give_up(sys.stdout, error)


def _give_up(stream: TextIO, error: OSError) -> None:
    """A warning that cannot be shown is no reason to stop. Results that cannot be shown are."""
    discard(stream)
    # Windows reports a closed pipe as an invalid argument.
    if error.errno in (errno.EPIPE, errno.EINVAL):
        raise PipeClosed from None
    if stream is sys.stdout:
        raise OutputFailed(*error.args) from None


def discard(stream: TextIO) -> None:
    """Whatever is written from now on goes nowhere. Or Python would complain on its way out about the buffer."""
    with suppress(OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def writing(path: str) -> Iterator[None]:
    """Turn a failure to write `path` into a message. "-" is standard output."""
    try:
        yield
        if path == STDOUT:
            flush()
    except OutputFailed:
        raise
    except FileExistsError:
        fail(message("output.exists", path=path))
    except OSError as error:
        if path == STDOUT or isinstance(error, BrokenPipeError):
            _give_up(sys.stdout, error)
        fail(cannot_write(path, error))


def write_file(out: str, data: Iterable[bytes], *, force: bool) -> None:
    # A replay starts sooner without it.
    from hamlog.formats.saving import save

    with writing(out):
        save(out, data, replace=force)
    tell(message("convert.wrote", out=out))


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    """The header is the first row."""
    from hamlog.formats.csv_export import as_csv

    with writing(STDOUT):
        for line in as_csv(rows, spoken()):
            progress.clear()
            sys.stdout.buffer.write(line)


def cannot_write(path: str, error: OSError) -> Message:
    what = message("output.standard-output") if path == STDOUT else path
    return message("output.cannot-write", path=what, why=system_error(error))


class _Progress:
    """A bar on a terminal's last line, for work that turns out to be long. Any other output clears it."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._shown = False

    def __call__(self, share: float | None) -> None:
        seconds = time.monotonic() - self._began
        if seconds > _PATIENCE and sys.stderr.isatty():
            bar = words("output.working") if share is None else f"[{'#' * round(share * _BAR):-<{_BAR}}] {share:4.0%}"
            self._show(f"\r{bar} {seconds:.0f} s")
            self._shown = True

    def clear(self) -> None:
        if self._shown:
            self._shown = False
            self._show(f"\r{' ' * (_BAR + 16)}\r")

    def _show(self, text: str) -> None:
        # The terminal may have hung up.
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()


progress = _Progress()
