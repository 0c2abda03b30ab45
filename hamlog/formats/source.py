"""Where bytes come from: files, folders, standard input and gzip."""

import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from io import BufferedIOBase, BufferedReader
from pathlib import Path
from typing import cast

from hamlog.model.problems import Unreadable

STDIN = "-"
GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = b"PK\x03\x04"
BINARY = "This is a binary file, not a log or a scoresheet."

_FLAT_DOCUMENT = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s*<[?!][^>]*>)*\s*<\w+:document\s[^>]*opendocument")
_CHUNK = 256 * 1024
_READABLE = (".jsonl", ".ndjson", ".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
# In a folder these may well be scoresheets, so they get their advice instead of silence.
_TO_EXPORT = (".xls", ".numbers", ".rtf")

_AS_TABLE = "Export it as .xlsx or .csv."
_AS_TEXT = "Export it as plain text (.txt)."
_PHOTO = "This is a picture, and hamlog cannot read handwriting. Type it in, or export it as .txt or .csv."
_FOREIGN = {
    b"%PDF": "This is a PDF. Export it as .csv, .xlsx or .txt from the program that made it.",
    b"{\\rtf": f"This is rich text (.rtf). {_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"This is an old Office file (.xls), or one with a password. {_AS_TABLE}",
    b"\xff\xd8\xff": _PHOTO,
    b"\x89PNG": _PHOTO,
    b"GIF8": _PHOTO,
}
_FOREIGN_SUFFIXES = {
    ".numbers": f"This is an Apple Numbers file. {_AS_TABLE}",
    **dict.fromkeys((".docx", ".odt", ".pages"), f"This is a word processor's file. {_AS_TEXT}"),
    **dict.fromkeys((".heic", ".heif", ".webp", ".tif", ".tiff", ".bmp"), _PHOTO),
    ".pdf": _FOREIGN[b"%PDF"],
    ".jpg": _PHOTO,
    ".jpeg": _PHOTO,
    ".png": _PHOTO,
}


def files_in(paths: Iterable[str]) -> Iterator[str]:
    """The paths, with each folder replaced by the logs and sheets below it, in order of name."""
    for path in paths:
        found = list(_walk(path)) if path != STDIN and os.path.isdir(path) else []  # noqa: PTH112
        # A folder with nothing to read stays, and is reported like any other unreadable path.
        yield from found or [path]


def _walk(folder: str) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    for entry in entries:
        if entry.name.startswith((".", "~$", "__MACOSX")):
            continue
        if entry.name.lower().removesuffix(".gz").endswith(_READABLE + _TO_EXPORT):
            yield entry.path
        elif entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path)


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
        if advice := _FOREIGN_SUFFIXES.get(Path(path).suffix.lower()):
            Path(path).stat()
            raise Unreadable(advice)
        if path == STDIN and sys.stdin is None:
            raise Unreadable("Standard input is closed.")
        with nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb") as file:
            stream = cast("BufferedIOBase", file)
            if isinstance(file, BufferedReader) and file.peek(2).startswith(GZIP_MAGIC):
                import gzip

                stream = gzip.GzipFile(fileobj=file)
            while chunk := stream.read1(_CHUNK):
                yield chunk
    except (EOFError, zlib.error) as error:
        how = "cut short" if isinstance(error, EOFError) else "damaged"
        raise Unreadable(f"The gzip file is {how}, so the rest of it is lost.") from None
    except FileNotFoundError:
        raise Unreadable("There is no such file.") from None
    except IsADirectoryError:
        raise Unreadable("This is a folder, with no log or scoresheet to read in its place.") from None
    except OSError as error:
        raise Unreadable(f"The file cannot be read: {error.strerror or error}.") from None


def is_workbook(head: bytes) -> bool:
    """Whether a file that begins so is zipped, as .xlsx and .ods are, or a flat .fods."""
    return head.startswith(ZIP_MAGIC) or _FLAT_DOCUMENT.match(head[:4096]) is not None


def refuse_foreign(head: bytes) -> None:
    """Advise on the kinds of file that people keep scores in, but hamlog cannot read."""
    for magic, advice in _FOREIGN.items():
        if head.startswith(magic):
            raise Unreadable(advice)
