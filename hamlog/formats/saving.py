"""Writing a whole file, so that it is either all there or as it was."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

STDOUT = "-"


@contextmanager
def saving(path: str, *, replace: bool) -> Iterator[BinaryIO]:
    """A stream whose bytes appear at `path` only if the block succeeds. "-" is standard output."""
    if path == STDOUT:
        yield sys.stdout.buffer
        return
    target = Path(path)
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder", path)
    if target.exists() and not target.is_file():
        # A device or a pipe must be written to, never replaced.
        with target.open("wb") as stream:
            yield stream
        return
    if target.exists() and target.stat().st_size and not replace:
        raise FileExistsError(errno.EEXIST, "it exists already", path)
    target = target.resolve()
    draft = target.with_name(f".{target.name[:80]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def save(path: str, data: Iterable[bytes], *, replace: bool) -> None:
    """Write the bytes, gzipped if the name ends in .gz."""
    with saving(path, replace=replace) as stream:
        if not path.lower().endswith(".gz"):
            stream.writelines(data)
            return
        import gzip

        # With no name and no time in the header, the same games give the same bytes.
        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) as zipped:
            for chunk in data:
                zipped.write(chunk)
