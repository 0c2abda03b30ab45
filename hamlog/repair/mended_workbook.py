"""The mended copy of a workbook. It has values alone, since moved rows would leave formulas pointing at wrong ones."""

import re
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from hamlog.formats.converting import put_cell, workbook_bytes
from hamlog.grid.book import Stored
from hamlog.grid.rows import Tab
from hamlog.grid.workbook import workbook_tabs
from hamlog.model.game import Game
from hamlog.repair.edits import Edit, in_order, lines_kept, lines_written

# openpyxl makes an object for each cell that a merged one covers.
_LARGEST_MERGE = 10_000
_WHOLE_NUMBER = re.compile("-?[1-9][0-9]{0,8}|0")


def edited_workbook(data: bytes, edits: list[tuple[Game, Edit]]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for tab in workbook_tabs(data, keep_values=True):
        own = in_order(edit for game, edit in edits if game.sheet == tab.name)
        sheet = book.create_sheet(re.sub(r"[\\*?:/\[\]]", "_", tab.name or "")[:31])
        _fill(sheet, tab, own)
        _merge(sheet, tab, [edit for edit in own if edit.kind != "replace"])
        sheet.sheet_state = "hidden" if tab.unread else "visible"
    book.active = next((place for place, sheet in enumerate(book.worksheets) if sheet.sheet_state == "visible"), 0)
    return workbook_bytes(book)


def _fill(sheet: Worksheet, tab: Tab, edits: Sequence[Edit]) -> None:
    rows = {row.line: row.texts for row in tab.rows}
    for line, texts in lines_kept(rows, edits).items():
        for column, text in enumerate(texts):
            _put(sheet, line, column, text)
    # An edit has only texts. A cell that it leaves alone, or moves here from another edited row, keeps its value.
    moved = {(column, text): text for edit in edits for column, text in enumerate(rows.get(edit.line, ()))}
    for line, edit in lines_written(edits).items():
        stayed = {(column, text): text for column, text in enumerate(rows.get(edit.line, ()))}
        for column, text in enumerate(edit.cells or ()):
            new = int(text) if _WHOLE_NUMBER.fullmatch(text) else text
            _put(sheet, line, column, stayed.get((column, text)) or moved.get((column, text)) or new)


def _put(sheet: Worksheet, line: int, column: int, content: str | int) -> None:
    if isinstance(content, Stored):
        sheet.cell(line, column + 1, content.value).number_format = content.number_format
    else:
        put_cell(sheet, line, column + 1, content)


def _merge(sheet: Worksheet, tab: Tab, shifts: Sequence[Edit]) -> None:
    for line, column, lines, columns in tab.merged:
        # A range with a row added or dropped inside it would cover the wrong cells.
        kept = list(lines_kept(dict.fromkeys(range(line, line + lines)), shifts))
        if len(kept) == lines == kept[-1] - kept[0] + 1 and lines * columns <= _LARGEST_MERGE:
            sheet.merge_cells(None, kept[0], column + 1, kept[-1], column + columns)
