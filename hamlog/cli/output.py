"""Standard output and standard error: color where it is welcome, and no way for users' text to do harm."""

import errno
import io
import json
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

import typer

from hamlog.messages import Message, message
from hamlog.messages.speaking import words
from hamlog.messages.system import system_error
from hamlog.model.problems import Problem
from hamlog.model.words import harmless

VALID, BROKEN, UNUSABLE = 0, 1, 2
_INTERRUPTED, _PIPE_CLOSED = 130, 141
_PATIENCE = 0.5
_BAR = 30
_unsaid: list[Message] = []
_STYLE = re.compile("\x1b\\[[0-9;]*m")


class Painted(str):
    """Text that is harmless already, and may carry color codes."""

    __slots__ = ()


# A message is worded in the user's language. Any other text is shown as it is.
Part = Message | str


class _PipeClosed(BaseException):
    """Typer would turn a BrokenPipeError into status 1, which here means a broken game."""


def paint(
    text: Part, fg: str | None = None, bg: str | None = None, *, bold: bool = False, dim: bool = False
) -> Painted:
    """Colors are names, or #rrggbb."""
    return Painted(typer.style(_harmless(text), _color(fg), _color(bg), bold=bold or None, dim=dim or None))


def _color(color: str | None) -> str | int | None:
    if color is None or not color.startswith("#"):
        return color
    # The nearest of the 256 colors, which every terminal has.
    red, green, blue = (max(0, round((level - 55) / 40)) for level in bytes.fromhex(color[1:]))
    return 16 + 36 * red + 6 * green + blue


def line(*parts: Part) -> Painted:
    return Painted("".join(part if isinstance(part, Painted) else _harmless(part) for part in parts))


def _harmless(part: Part) -> str:
    return harmless(part if isinstance(part, str) else words(part))


def say(*parts: Part) -> None:
    _write(sys.stdout, line(*parts))


def tell(*parts: Part) -> None:
    """Like `say`, on standard error."""
    try:
        _flush()
    finally:
        _write(sys.stderr, line(*parts))


def did(what: Message) -> None:
    """Note a change to the disk that only standard output will speak of. If the command then fails, it is told."""
    _unsaid.append(what)


def warn(where: str, what: Part) -> None:
    """A message that has a spot is given with its line."""
    label = paint(message("output.warning"), "yellow", bold=True)
    tell(f"{where}: ", label, ": ", what.located() if isinstance(what, Message) else what)


def fail(what: Part) -> NoReturn:
    tell("hamlog: ", paint(message("output.error"), "red", bold=True), ": ", what)
    raise typer.Exit(UNUSABLE)


def emit(fields: object) -> None:
    """One JSON object a line, in ASCII, so that it survives any console."""
    _write(sys.stdout, json.dumps(fields))


def status_of(problem: Problem | None) -> int:
    return VALID if problem is None else UNUSABLE if problem.of_reading else BROKEN


def _write(stream: TextIO, text: str) -> None:
    progress.clear()
    try:
        if "\x1b" not in text:
            stream.write(text + "\n")
        elif stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
            typer.echo(text, stream)
        else:
            stream.write(_STYLE.sub("", text) + "\n")
    except OSError as error:
        _raise_for(error)


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        _raise_for(error)


def _raise_for(error: OSError) -> NoReturn:
    # Windows reports a closed pipe as an invalid argument.
    raise _PipeClosed if error.errno in (errno.EPIPE, errno.EINVAL) else error


@contextmanager
def writing(path: str) -> Iterator[None]:
    """Turn a failure to write `path` into a message."""
    try:
        yield
    except BrokenPipeError:
        raise _PipeClosed from None
    except FileExistsError:
        fail(message("output.exists", path=path))
    except OSError as error:
        fail(message("output.cannot-write", path=path, why=system_error(error)))


@contextmanager
def guarded() -> Iterator[None]:
    """Around the whole program: any name prints on any console, and every way out has its status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            yield
        finally:
            progress.clear()
            _flush()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except (_PipeClosed, OSError, MemoryError) as error:
        # Or Python would complain on its way out about what is still in the buffer.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        for what in _unsaid:
            tell(what)
        if isinstance(error, _PipeClosed):
            sys.exit(_PIPE_CLOSED)
        with suppress(OSError):
            print(f"hamlog: error: {harmless(str(error)) or 'out of memory'}", file=sys.stderr)
        sys.exit(UNUSABLE)


class _Progress:
    """A bar on a terminal's last line, for work that turns out to be long. Any other output clears it."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._shown = False

    def __call__(self, share: float | None) -> None:
        seconds = time.monotonic() - self._began
        if seconds > _PATIENCE and sys.stderr.isatty():
            bar = words("output.working") if share is None else f"[{'#' * round(share * _BAR):-<{_BAR}}] {share:4.0%}"
            sys.stderr.write(f"\r{bar} {seconds:.0f} s")
            sys.stderr.flush()
            self._shown = True

    def clear(self) -> None:
        if self._shown:
            self._shown = False
            sys.stderr.write(f"\r{' ' * (_BAR + 16)}\r")
            sys.stderr.flush()


progress = _Progress()
