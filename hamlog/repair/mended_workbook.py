"""The mended copy of a workbook. It has values alone, since moved rows would leave formulas pointing at wrong ones."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from xlsxwriter import Workbook
from xlsxwriter.exceptions import OverlappingRange, XlsxInputError
from xlsxwriter.worksheet import Worksheet

from hamlog.formats.excel import put_cell, workbook_bytes
from hamlog.grid.book import Stored
from hamlog.grid.rows import Tab
from hamlog.grid.workbook import workbook_tabs
from hamlog.model.game import Game
from hamlog.repair.edits import Edit, in_order, lines_kept, lines_written

# XlsxWriter notes each cell that a merged one covers.
_LARGEST_MERGE = 10_000
_WHOLE_NUMBER = re.compile("-?[1-9][0-9]{0,8}|0")


def edited_workbook(data: bytes, edits: list[tuple[Game, Edit]]) -> bytes:
    return workbook_bytes(lambda book: _copy(book, workbook_tabs(data, keep_values=True), edits))


def _copy(book: Workbook, tabs: Sequence[Tab], edits: list[tuple[Game, Edit]]) -> None:
    style = cache(lambda number_format: book.add_format({"num_format": number_format}))
    shown = next((tab for tab in tabs if not tab.unread), None)
    for tab in tabs:
        own = in_order(edit for game, edit in edits if game.sheet == tab.name)
        sheet = _add_sheet(book, tab.name or "")
        _merge(sheet, tab, [edit for edit in own if edit.kind != "replace"])
        for line, cells in _lines(tab, own).items():
            for column, cell in enumerate(cells):
                if isinstance(cell, Stored):
                    sheet.write(line - 1, column, cell.value, style(cell.number_format))
                elif cell != "":
                    put_cell(sheet, line - 1, column, cell)
        if tab.unread:
            sheet.hide()
        elif tab is shown:
            sheet.activate()


def _add_sheet(book: Workbook, name: str) -> Worksheet:
    """LibreOffice allows names that Excel does not."""
    name = re.sub(r"[\\*?:/\[\]]", "_", name)[:31].strip("'")
    try:
        return book.add_worksheet(name)
    except XlsxInputError:
        return book.add_worksheet(f"{name[:12]} ({len(book.worksheets()) + 1})")


def _lines(tab: Tab, edits: Sequence[Edit]) -> dict[int, Sequence[str | int]]:
    rows = {row.line: row.texts for row in tab.rows}
    lines: dict[int, Sequence[str | int]] = {**lines_kept(rows, edits)}
    # An edit has only texts. A cell that it leaves alone, or moves here from another edited row, keeps its value.
    moved = {(column, text): text for edit in edits for column, text in enumerate(rows.get(edit.line, ()))}
    for line, edit in lines_written(edits).items():
        stayed = {(column, text): text for column, text in enumerate(rows.get(edit.line, ()))}
        lines[line] = [stayed.get(cell) or moved.get(cell) or _typed(cell[1]) for cell in enumerate(edit.cells or ())]
    return lines


def _typed(text: str) -> str | int:
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else text


def _merge(sheet: Worksheet, tab: Tab, shifts: Sequence[Edit]) -> None:
    for line, column, lines, columns in tab.merged:
        # A range with a row added or dropped inside it would cover the wrong cells.
        kept = list(lines_kept(dict.fromkeys(range(line, line + lines)), shifts))
        if len(kept) == lines == kept[-1] - kept[0] + 1 and 1 < lines * columns <= _LARGEST_MERGE:
            with suppress(OverlappingRange):
                sheet.merge_range(kept[0] - 1, column, kept[-1] - 1, column + columns - 1, None)
