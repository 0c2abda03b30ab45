"""Where bytes come from: files, standard input and gzip."""

import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from io import BufferedIOBase, BufferedReader
from itertools import count
from pathlib import Path
from typing import cast

from hamlog.formats.disk import Stamp, stamp_of
from hamlog.grid.rows import ZIP_MAGIC
from hamlog.messages import message
from hamlog.messages.system import system_error
from hamlog.model.problems import Unreadable

STDIN = "-"
GZIP_MAGIC = b"\x1f\x8b"
EMPTY_FOLDER = message("files.folder")

_FLAT_DOCUMENT = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s*<[?!][^>]*>)*\s*<\w+:document\s[^>]*opendocument")
_CHUNK = 256 * 1024
_KEPT_IN_MEMORY = 16 * 1024 * 1024


def unpacked_size(path: str) -> int | None:
    """About how many bytes there are to read, if that can be known beforehand."""
    try:
        if path == STDIN or not Path(path).is_file():
            return None
        size = Path(path).stat().st_size
        if not path.lower().endswith(".gz") or size < 4:
            return size
        with Path(path).open("rb") as file:
            # A gzip file ends with its last member's size, modulo 4 GiB.
            file.seek(-4, os.SEEK_END)
            return max(size, int.from_bytes(file.read(), "little"))
    except OSError:
        return None


def chunks(path: str) -> Iterator[bytes]:
    """The file's bytes, unzipped if need be. Damage raises Unreadable, after all that came before it."""
    try:
        if path == STDIN and sys.stdin is None:
            raise Unreadable(message("files.stdin-closed"))
        with nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb") as file:
            stream = cast("BufferedIOBase", file)
            if isinstance(file, BufferedReader) and file.peek(2).startswith(GZIP_MAGIC):
                import gzip

                stream = gzip.GzipFile(fileobj=file)
            while chunk := stream.read1(_CHUNK):
                yield chunk
    except (EOFError, zlib.error) as error:
        raise Unreadable(message("files.gzip-cut" if isinstance(error, EOFError) else "files.gzip-damaged")) from None
    except FileNotFoundError:
        raise Unreadable(message("files.missing")) from None
    except IsADirectoryError:
        raise Unreadable(EMPTY_FOLDER) from None
    except OSError as error:
        raise Unreadable(message("files.cannot-read", why=system_error(error))) from None


class Snapshot:
    """A file's bytes as they are now, to be read again and again. Raises Unreadable."""

    def __init__(self, path: str) -> None:
        from tempfile import SpooledTemporaryFile

        self._path, self._stamp = path, _stamp(path)
        self._kept = SpooledTemporaryFile(_KEPT_IN_MEMORY)  # noqa: SIM115
        for chunk in chunks(path):
            self._kept.write(chunk)

    def __iter__(self) -> Iterator[bytes]:
        # Several readers may be under way at once.
        for position in count(0, _CHUNK):
            self._kept.seek(position)
            if not (chunk := self._kept.read(_CHUNK)):
                return
            yield chunk

    def is_outdated(self) -> bool:
        return _stamp(self._path) != self._stamp

    def close(self) -> None:
        self._kept.close()


def _stamp(path: str) -> Stamp | None:
    """What changes when a file is saved. A pipe has none."""
    with suppress(OSError):
        if path != STDIN and Path(path).is_file():
            return stamp_of(path)
    return None


def is_workbook(head: bytes) -> bool:
    """Whether a file that begins so is zipped, as .xlsx and .ods are, or a flat .fods."""
    return head.startswith(ZIP_MAGIC) or _FLAT_DOCUMENT.match(head[:4096]) is not None
