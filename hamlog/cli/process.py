"""hamlog as a process: its standard streams, the signals that end it, and a status for every way out."""

import codecs
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from hamlog.cli import output
from hamlog.cli.output import UNUSABLE, PipeClosed
from hamlog.messages import Message, message
from hamlog.messages.system import system_error

# As a shell reports a death by signal: 128 and its number.
_BY_SIGNAL = 128
_INTERRUPTED, _PIPE_CLOSED = 130, 141
# For a closed stream. Input and output face the wrong way, so that using them is an error like any other.
_STAND_INS = {"stdin": (os.O_WRONLY, "r"), "stdout": (os.O_RDONLY, "w"), "stderr": (os.O_WRONLY, "w")}
_PLAINER_MARKS = str.maketrans({"„": '"', "“": '"', "’": "'", "×": "x", "−": "-", "–": "-", "…": "..."})
_gentler_ways: list[Callable[[], bool]] = []


def open_streams() -> None:
    """Any name prints on any console, and no file of the user's gets the number of a closed stream."""
    for name, (flags, mode) in _STAND_INS.items():
        if getattr(sys, name) is None:
            number = os.open(os.devnull, flags)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, mode, encoding="utf-8", closefd=False))
    codecs.register_error("hamlog", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hamlog")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """For what the console cannot show: a plainer mark, or else an escape."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PLAINER_MARKS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP act like Ctrl-C, so that half-written files are removed and the terminal is restored."""
    ending = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Under nohup, SIGHUP is ignored and stays so.
    handled = [number for number in ending if signal.getsignal(number) == signal.SIG_DFL]
    received: list[int] = []
    ours = os.getpid()

    def unwind(number: int, _frame: object) -> None:
        if os.getpid() != ours:
            # A forked worker has nothing to clean up.
            os._exit(_BY_SIGNAL + number)
        if not received:
            received.append(number)
            # A reader that has stopped reading must not hold up the way out.
            output.discard(sys.stdout)
            if not any(leave() for leave in _gentler_ways):
                raise KeyboardInterrupt

    for number in handled:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            sys.exit(_BY_SIGNAL + received[0])


@contextmanager
def leaving_by(leave: Callable[[], bool]) -> Iterator[None]:
    """Meanwhile such a signal first calls `leave`, which says whether it will see to the end."""
    _gentler_ways.append(leave)
    try:
        yield
    finally:
        _gentler_ways.remove(leave)


@contextmanager
def guarded() -> Iterator[None]:
    """Around one run of a command. However it fails, it says what it had done to the disk."""
    output.unsaid.clear()
    output.warned.clear()
    try:
        try:
            yield
        finally:
            output.progress.clear()
            output.flush()
    except SystemExit as leaving:
        if leaving.code in (UNUSABLE, _INTERRUPTED):
            _last_words()
        raise
    except (KeyboardInterrupt, PipeClosed) as error:
        _last_words()
        sys.exit(_PIPE_CLOSED if isinstance(error, PipeClosed) else _INTERRUPTED)
    except (OSError, MemoryError) as error:
        _last_words(_cause(error))
        sys.exit(UNUSABLE)


def _cause(error: OSError | MemoryError) -> Message:
    if isinstance(error, MemoryError):
        return message("output.no-memory")
    if isinstance(error, output.OutputFailed):
        return output.cannot_write(output.STDOUT, error)
    why = system_error(error)
    return message("output.failed-on", path=str(error.filename), why=why) if error.filename else why


def _last_words(cause: Message | None = None) -> None:
    with suppress(PipeClosed, OSError):
        if cause:
            output.complain(cause)
    for what in output.unsaid:
        with suppress(PipeClosed, OSError):
            output.tell(what)
