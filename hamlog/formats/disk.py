"""What several jobs need of the disk: a lock, bytes that last, and whether a file has changed."""

import errno
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from hamlog.messages import Message, message

_LOCK_SECONDS = 60


class Stamp(Struct, frozen=True):
    """While this stays the same, so does the file."""

    size: int
    changed: int


def stamp_of(path: str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except FileNotFoundError:
        return None
    return Stamp(status.st_size, status.st_mtime_ns)


def refusal(code: int | None, said: Message, path: str | Path) -> OSError:
    """The usual error for that code, with a cause that can be worded in any language."""
    error = OSError(code, str(said), str(path))
    error.said = said  # type: ignore[attr-defined]
    return error


def real_path(path: str | Path) -> Path:
    """Where the file is or would be. A loop of links is an OSError, in every version of Python."""
    with suppress(FileNotFoundError):
        Path(path).stat()
    return Path(os.path.realpath(path))


def in_a_folder(path: str | Path) -> Path:
    """Where the file is or would be, if its folder is there."""
    if not (real := real_path(path)).parent.is_dir():
        raise refusal(errno.ENOENT, message("files.no-such-folder"), path)
    return real


@contextmanager
def locked(path: str | Path) -> Iterator[None]:
    # In a browser, each worker has its files to itself.
    if sys.platform == "emscripten":
        yield
        return
    from filelock import FileLock, Timeout

    # On some network shares filelock falls back to a plain lock file, which is nothing that a player can act on.
    warnings.filterwarnings("ignore", "flock not supported")
    # By the real path, so that writers who reach the log through a link share the lock.
    real = in_a_folder(path)
    name = real.with_name(f".{real.name}.lock")
    try:
        try:
            held = FileLock(name).acquire(_LOCK_SECONDS, poll_interval=0.01)
        except OSError as error:
            # Other shares refuse a lock in words that filelock does not know. Its own file may be left, hence another.
            if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOLCK):
                raise
            from filelock import SoftFileLock

            held = SoftFileLock(f"{name}ed").acquire(_LOCK_SECONDS, poll_interval=0.01)
    except Timeout:
        raise refusal(errno.EBUSY, message("files.locked"), path) from None
    with held:
        yield


def sync(descriptor: int) -> None:
    """Return once the bytes are on the disk itself. On macOS, fsync leaves them in the drive's cache."""
    if sys.platform != "win32":
        import fcntl

        # Some file systems, such as network shares, do not have the command.
        with suppress(AttributeError, OSError):
            fcntl.fcntl(descriptor, getattr(fcntl, "F_FULLFSYNC"))  # noqa: B009
            return
    os.fsync(descriptor)


def sync_folder(file: Path) -> None:
    """A new name lasts only once its folder does. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        folder = os.open(real_path(file).parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)
