"""Which text encoding a file has. A guess is always said."""

import codecs
from collections.abc import Iterable, Iterator

from hamlog.messages import Message, message
from hamlog.model.problems import Unreadable
from hamlog.model.strings import LEGACY_ENCODINGS

# The mark of UTF-32 begins with that of UTF-16.
_MARKS = {"\ufeff".encode(name): name for name in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")}
# Left to choose among all encodings, chardet misreads a quarter of short Windows-1252 sheets.
_WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")

# NUL is allowed nowhere in JSON, so a damaged character spoils its line instead of changing a name.
codecs.register_error("hamlog.nul", lambda error: ("\0", getattr(error, "end", 0)))


def _encoding_of(data: bytes) -> str:
    """A byte-order mark is believed even in a damaged file, so that only the damaged line is refused."""
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return marked
    # chardet is slow to load, and most files are plain UTF-8.
    if b"\0" not in data and data.decode(errors="ignore").encode() == data:
        return "utf-8"
    import chardet

    found = chardet.detect(data, include_encodings=[*_WIDE, *LEGACY_ENCODINGS], compat_names=False, max_bytes=len(data))
    return found["encoding"] or "cp1252"


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if a file that begins so is in one of them. No other text has zeros in it."""
    return found if b"\0" in head and (found := _encoding_of(head)) in _WIDE else None


def as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("hamlog.nul")
    try:
        for chunk in chunks:
            yield decoder.decode(chunk).encode(errors="replace")
        yield decoder.decode(b"", final=True).encode(errors="replace")
    except UnicodeError:
        raise Unreadable(message("files.not-in-encoding", encoding=encoding)) from None


def decode(data: bytes, encoding: str | None) -> tuple[str, str, Message | None]:
    """The text, its encoding, and a warning if that was guessed. A byte-order mark stays in the text."""
    used = encoding or _encoding_of(data)
    try:
        return data.decode(used), used, guessed(used) if used in LEGACY_ENCODINGS and not encoding else None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Unreadable(message("files.line-not-in-encoding", encoding=used), line) from None


def guessed(encoding: str) -> Message:
    return message("files.guessed-encoding", encoding=LEGACY_ENCODINGS[encoding])
