"""Which text encoding a file has. A guess is always said."""

import codecs
from collections import Counter
from collections.abc import Iterable, Iterator

from hamlog.messages import Message, message
from hamlog.model.problems import Unreadable

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}

# NUL is allowed nowhere in JSON, so a damaged character spoils its line instead of changing a name.
codecs.register_error("hamlog.nul", lambda error: ("\0", getattr(error, "end", 0)))


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by its byte-order mark, or by the zeros that Latin letters have in it."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    sample = head[:400]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) * 0.4 and min(even, odd) < len(sample) * 0.02:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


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
    known = encoding or wide_encoding(data) or ("utf-8" if data.startswith(codecs.BOM_UTF8) else None)
    try:
        return data.decode(known or "utf-8"), known or "utf-8", None
    except UnicodeError as error:
        if known:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise Unreadable(message("files.line-not-in-encoding", encoding=known), line) from None
    candidates = ["mac_roman", "cp1252"] if b"\n" not in data and b"\r" in data else [*_LEGACY]
    guess = max(candidates, key=lambda candidate: _likeness(data.decode(candidate, "replace")))
    return data.decode(guess), guess, guessed(guess)


def guessed(encoding: str) -> Message:
    return message("files.guessed-encoding", encoding=_LEGACY[encoding])


def _likeness(text: str) -> int:
    """How much the characters beyond ASCII look like those of an English or German sheet."""
    if "\ufffd" in text:
        return -1
    return sum(
        count * (3 if char in "äöüßéÄÖÜ" else 2 if char.islower() or char in "–—•×’„“”…\xa0" else char.isalpha())
        for char, count in Counter(text).items()
        if not char.isascii()
    )
