"""Edits of single lines: finding the one that makes a change, and making it in a copy of the file."""

import codecs
import re
from collections.abc import Iterable, Iterator

from hamlog.formats.encodings import decode, guessed, wide_encoding
from hamlog.formats.log import jsonl
from hamlog.formats.reading import is_log, peek
from hamlog.formats.source import ZIP_MAGIC
from hamlog.messages import verbatim
from hamlog.model.game import Game
from hamlog.repair.edits import Change, Edit

_BREAK = re.compile(r"\r\n?|\n")
# Latin-1 carries any byte through unchanged, so a log may mix UTF-8 and Windows-1252.
_ANY_BYTES = "iso8859-1"
_BYTE_ORDER_MARKS = ("\ufeff", codecs.BOM_UTF8.decode(_ANY_BYTES))


def edit_for(game: Game, change: Change, *, checked: bool = True) -> Edit | None:
    """None where it takes more than one line, or if `checked`, where the edited sheet would not be valid."""
    if game.layout:
        from hamlog.repair.rewriting import rewrite

        return rewrite(game, game.layout, change, checked=checked)
    if len(change.removed) > 1 or len(change.added) > 1:
        return None
    text = jsonl.encode(change.added).decode().rstrip("\n") or None
    return Edit(game.line(change.before), "delete" if not text else "replace" if change.removed else "insert", text)


def edited(file: str, chunks: Iterable[bytes], edits: list[tuple[Game, Edit]], encoding: str | None) -> Iterator[bytes]:
    """The file with the edits made. In text, every other line stays byte for byte; a workbook becomes .xlsx."""
    head, chunks = peek(iter(chunks))
    if head.startswith(ZIP_MAGIC):
        yield _edited_workbook(b"".join(chunks), edits)
        return
    if is_log(file, head, encoding):
        codec = _plain(encoding or wide_encoding(head) or _ANY_BYTES, head)
        newline = "\r" if b"\r" in head and b"\n" not in head else "\n"
        lines = _log_lines(codecs.iterdecode(chunks, codec, "surrogatepass"), newline)
    else:
        from hamlog.formats.grid.text import LINE

        data = b"".join(chunks)
        codec = _plain(decode(data, encoding)[1], head)
        lines = (found[0] for found in LINE.finditer(data.decode(codec)))
    for line in _edited_lines(lines, edits, as_bytes=codec == _ANY_BYTES and not encoding):
        yield line.encode(codec, "surrogatepass" if codec.startswith("utf") else "backslashreplace")


def _edited_lines(lines: Iterator[str], edits: list[tuple[Game, Edit]], *, as_bytes: bool) -> Iterator[str]:
    by_line = {edit.line: (game, edit) for game, edit in edits}
    newline = "\n"
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        ending = line[len(line.rstrip("\r\n")) :]
        newline = ending or newline
        if number not in by_line:
            yield line
            continue
        game, edit = by_line[number]
        mark = next((mark for mark in _BYTE_ORDER_MARKS if line.startswith(mark)), "")
        text = edit.text or ""
        if as_bytes:
            own = "cp1252" if verbatim(guessed("cp1252")) in game.warnings else "utf-8"
            text = text.encode(own, "backslashreplace").decode(_ANY_BYTES)
        if edit.kind == "insert":
            yield mark + text + newline + line.removeprefix(mark)
            continue
        yield mark + (text and text + ending)
        # A quoted cell may hold line breaks, and then its row is several lines.
        for _ in _BREAK.findall(game.text(number) or "") if game.layout else ():
            next(numbered, None)


def _plain(codec: str, head: bytes) -> str:
    """The variant that neither drops nor adds a byte-order mark."""
    name = codecs.lookup(codec).name
    return wide_encoding(head) or f"{name}-le" if name in ("utf-16", "utf-32") else name.removesuffix("-sig")


def _log_lines(texts: Iterable[str], newline: str) -> Iterator[str]:
    rest = ""
    for text in texts:
        *lines, rest = (rest + text).split(newline)
        yield from (line + newline for line in lines)
    yield rest


def _edited_workbook(data: bytes, edits: list[tuple[Game, Edit]]) -> bytes:
    """Values only, since moving rows would leave formulas pointing at the wrong ones."""
    from openpyxl import Workbook

    from hamlog.formats.converting import put_row, workbook_bytes
    from hamlog.formats.grid.workbook import workbook_tabs
    from hamlog.notation.dates import as_iso

    book = Workbook()
    book.remove(book.worksheets[0])
    for tab in workbook_tabs(data):
        own = [edit for game, edit in edits if game.sheet == tab.name]
        rows = [
            (float(row.line), row.texts)
            for row in tab.rows
            if not any(e.line == row.line and e.kind != "insert" for e in own)
        ]
        rows += [(edit.line - 0.5 * (edit.kind == "insert"), list(edit.cells)) for edit in own if edit.cells]
        sheet = book.create_sheet(re.sub(r"[\\*?:/\[\]]", "_", tab.name or "")[:31])
        for place, texts in rows:
            inserted = sum(edit.kind == "insert" and edit.line - 0.5 < place for edit in own)
            deleted = sum(edit.kind == "delete" and edit.line < place for edit in own)
            values = [int(text) if re.fullmatch("-?[1-9][0-9]{0,3}|0", text) else as_iso(text) for text in texts]
            put_row(sheet, int(place + 0.5) + inserted - deleted, values)
    return workbook_bytes(book)
