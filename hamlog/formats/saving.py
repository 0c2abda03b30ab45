"""Writing a whole file, so that it is either all there or as it was."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hamlog.formats.disk import locked, real_path, refusal, sync, sync_folder
from hamlog.formats.known import is_gzip
from hamlog.messages import message

STDOUT = "-"


@contextmanager
def saving(path: str, *, replace: bool) -> Iterator[BinaryIO]:
    """A stream whose bytes appear at `path` only if the block succeeds. "-" is standard output."""
    if path == STDOUT:
        yield sys.stdout.buffer
        return
    target = real_path(path)
    if target.is_dir():
        raise refusal(errno.EISDIR, message("files.is-a-folder"), path)
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe must be written to, never replaced.
        with Path(path).open("wb") as stream:
            yield stream
        return
    if not replace:
        _refuse_if_taken(target)
    draft = target.with_name(f".{target.name[:60]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            sync(stream.fileno())
        (_replace if replace else _move_if_free)(draft, target)
        sync_folder(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _refuse_if_taken(target: Path) -> None:
    """An empty file, as mktemp makes it, holds nothing to lose."""
    if target.exists() and target.stat().st_size:
        raise refusal(errno.EEXIST, message("system.eexist"), target)


def _move_if_free(draft: Path, target: Path) -> None:
    """Someone may have made the file since the first look. A link fails then, where a rename would replace it."""
    try:
        os.link(draft, target)
    except OSError:
        _refuse_if_taken(target)
        # The file is empty, or the file system has no links. The lock keeps `new` out between the look and the move.
        with locked(target):
            _refuse_if_taken(target)
            _replace(draft, target)


def _replace(draft: Path, target: Path) -> None:
    with suppress(FileNotFoundError):
        draft.chmod(target.stat().st_mode)
    try:
        draft.replace(target)
    except PermissionError as error:
        # The folder took the draft, so the file itself is in the way. On Windows, any open file is.
        raise refusal(error.errno, message("files.open-elsewhere"), target) from None


def save(path: str, data: Iterable[bytes], *, replace: bool) -> None:
    """Write the bytes, gzipped if the name ends in .gz."""
    with saving(path, replace=replace) as stream:
        if not is_gzip(path):
            stream.writelines(data)
            return
        import gzip

        # With no name and no time in the header, the same games give the same bytes.
        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) as zipped:
            for chunk in data:
                zipped.write(chunk)
