"""The mended copy of a file: its bytes, with the edits made."""

import codecs
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hamlog.formats import known
from hamlog.formats.encodings import decode, guessed, wide_encoding
from hamlog.formats.reading import peek
from hamlog.model.game import Game
from hamlog.repair.edits import Edit
from hamlog.repair.styling import is_open, styled_like

# Latin-1 carries any byte through unchanged, so a log may mix UTF-8 and Windows-1252.
_ANY_BYTES = "iso8859-1"
_BYTE_ORDER_MARKS = ("\ufeff", codecs.BOM_UTF8.decode(_ANY_BYTES))


def edited(file: str, chunks: Iterable[bytes], edits: list[tuple[Game, Edit]], encoding: str | None) -> Iterator[bytes]:
    """The file with the edits made. In text, every other line stays byte for byte; a workbook becomes .xlsx."""
    head, chunks = peek(iter(chunks))
    format = known.recognised(file, head, encoding)
    if format.mend == "cells":
        from hamlog.repair.mended_workbook import edited_workbook

        yield edited_workbook(b"".join(chunks), edits)
        return
    if format is known.LOG:
        codec = _plain(encoding or wide_encoding(head) or _ANY_BYTES, head)
        newline = "\r" if b"\r" in head and b"\n" not in head else "\n"
        lines = _log_lines(codecs.iterdecode(chunks, codec, "surrogatepass"), newline)
    else:
        from hamlog.grid.text import LINE

        data = b"".join(chunks)
        codec = _plain(decode(data, encoding)[1], head)
        lines = (found[0] for found in LINE.finditer(data.decode(codec)))
    for line in _edited_lines(lines, edits, as_bytes=codec == _ANY_BYTES and not encoding):
        yield line.encode(codec, "surrogatepass" if codec.startswith("utf") else "backslashreplace")


def _edited_lines(lines: Iterator[str], edits: list[tuple[Game, Edit]], *, as_bytes: bool) -> Iterator[str]:
    by_line = defaultdict(list)
    for game, edit in edits:
        by_line[edit.line].append((game, edit))
    newline = "\n"
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        newline = _ending(line) or newline
        if number not in by_line:
            yield line
            continue
        mark = next((mark for mark in _BYTE_ORDER_MARKS if line.startswith(mark)), "")
        line, layout = line.removeprefix(mark), by_line[number][0][0].layout
        # A quoted cell may hold line breaks, and then its row is several lines.
        while layout and layout.separator and is_open(line, layout.separator) and (more := next(numbered, None)):
            line += more[1]
        above, typed, ending = "", line.removesuffix(_ending(line)), _ending(line)
        for game, edit in by_line[number]:
            text = _text(game, edit, typed, as_bytes=as_bytes)
            if edit.kind == "insert":
                above += text + newline
            else:
                line = "" if edit.kind == "delete" else text + ending
        yield mark + above + line


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def _text(game: Game, edit: Edit, typed: str, *, as_bytes: bool) -> str:
    """The new line, in the style of the `typed` one that it replaces or goes above."""
    if game.layout and edit.cells is not None:
        return styled_like(typed, edit.cells, game.layout.separator)
    text = typed[: len(typed) - len(typed.lstrip(" \t"))] + (edit.text or "")
    encoding = "cp1252" if guessed("cp1252") in game.cautions else "utf-8"
    return text.encode(encoding, "backslashreplace").decode(_ANY_BYTES) if as_bytes else text


def _plain(codec: str, head: bytes) -> str:
    """The codec for this encoding that neither drops nor adds a byte-order mark."""
    name = codecs.lookup(codec).name
    return wide_encoding(head) or f"{name}-le" if name in ("utf-16", "utf-32") else name.removesuffix("-sig")


def _log_lines(texts: Iterable[str], newline: str) -> Iterator[str]:
    rest = ""
    for text in texts:
        *lines, rest = (rest + text).split(newline)
        yield from (line + newline for line in lines)
    yield rest
