"""Which mark parts a text's cells: the one under which its rows make tables."""

from hamlog.club.people import People
from hamlog.club.settings import Settings
from hamlog.grid import text
from hamlog.grid.rows import TOO_MANY_COLUMNS, Row, Tab
from hamlog.grid.strips import strips_of
from hamlog.model.problems import Unreadable
from hamlog.sheets.blocks import TableBlock
from hamlog.sheets.cutting import cut
from hamlog.sheets.posts import first_post

# So many lines show what a text's separator is.
_SAMPLE = 150


def text_tab(content: str, settings: Settings, *, is_table: bool, is_markup: bool) -> Tab:
    """The file's name may say that it `is_table`, or that it `is_markup`, which draws its own."""
    lines, separator = text.lines_of(content)
    sample = lines[:_SAMPLE]
    if separator or is_markup or first_post(text.text_tab(sample, None)) is not None:
        return text.text_tab(lines, separator)
    marks = text.separators_in(sample)
    found = {mark: _rows_in_tables(sample, mark, settings, is_table=is_table) for mark in marks}
    best = max(marks, key=found.__getitem__, default=None)
    filled = [line.strip(" \r\n") for line in sample if any(map(str.isalnum, line))]
    if best and (found[best] > 0 if is_table else 2 * found[best] >= len(filled)):
        return text.text_tab(lines, best)
    # With no table in it, only quotes and padding show that a spreadsheet has saved it.
    is_saved = (
        is_table
        and marks
        and any(line[0] == '"' or line.endswith(marks[0]) or f'{marks[0]}"' in line for line in filled)
    )
    return text.text_tab(lines, marks[0] if is_saved else None)


def _rows_in_tables(lines: list[str], mark: str, settings: Settings, *, is_table: bool) -> int:
    rows: list[Row] = []
    try:
        rows.extend(text.rows_of(lines, mark))
    except Unreadable as error:
        if is_table and error.said.at(None) == TOO_MANY_COLUMNS:
            raise
    if first_post(Tab(None, rows, mark)) is not None:
        return len(lines)
    blocks = [part for part in cut(strips_of(rows), People(settings), settings.tables) if isinstance(part, TableBlock)]
    return sum(len(block.above) + len(block.rows) for block in blocks)
