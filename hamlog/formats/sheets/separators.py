"""Which mark parts a text's cells. Counting marks would be misled by titles and remarks, so each one is tried."""

from hamlog.formats import known
from hamlog.formats.grid import text
from hamlog.formats.grid.rows import TOO_MANY_COLUMNS, Row, Tab
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.layout.blocks import Line, Plan, Record
from hamlog.formats.sheets.layout.cutting import lay_out
from hamlog.model.problems import Unreadable

# So many lines show what a text's separator is.
_SAMPLE = 150
_CLEAR = ("heading", "moves", "scores", "game", "note", "rule", "round")


def text_tab(content: str, file: str, settings: Settings) -> Tab:
    """Split at the separator that explains the most lines."""
    lines, separator = text.lines_of(content)
    sample = lines[:_SAMPLE]
    marks: list[str | None] = [*text.separators_in(sample)]
    is_table = known.by_name(file) in (known.CSV, known.TSV)
    marks = [] if known.by_name(file) in (known.MARKDOWN, known.PAGE) else marks
    best = -1.0
    for mark in () if separator or not marks else [*marks, None] if is_table else [None, *marks]:
        rows: list[Row] = []
        try:
            rows.extend(text.rows_of(sample, mark) if mark else text.text_tab(sample, None).rows)
        except Unreadable as error:
            if is_table and error.said.kind == TOO_MANY_COLUMNS.kind and mark == marks[0]:
                raise
        explained, unexplained = _explained(Tab(None, rows, mark), settings, is_table=is_table)
        if explained > best:
            best, separator = explained, mark
        if not unexplained and len(rows) >= sum(map(bool, map(str.strip, sample))):
            break
    return text.text_tab(lines, separator)


def _explained(tab: Tab, settings: Settings, *, is_table: bool) -> tuple[float, int]:
    """How many of the rows have a role in a game, and how many have none."""
    blocks = list(lay_out(tab, settings))
    if tab.separator and not is_table and not any(isinstance(block, Plan) for block in blocks):
        return 0, len(tab.rows)
    if any(isinstance(block, Line) and block.stamp for block in blocks) and not (tab.separator or is_table):
        return len(tab.rows), 0
    weights: dict[int, float] = {}
    for block in blocks:
        if isinstance(block, Plan):
            is_guess = not is_table and bool(block.turned) and not any(role.kind == "score" for role in block.roles)
            weights |= dict.fromkeys(block.turned or [strip.line for strip in block.header], 0.8 if is_guess else 1)
        elif isinstance(block, Line):
            weights[block.strip.line] = _weight_of_line(block, tab.separator, is_table=is_table)
        elif not block.plan.turned:
            weights[block.strip.line] = 1 if is_table else _weight_of_row(block)
    # A line that no block has is only markup, or the rest of a cell.
    others = sum(1 + row.breaks for row in tab.rows) - len(weights)
    return others + sum(weights.values()), sum(weight < 1 for weight in weights.values())


def _weight_of_row(record: Record) -> float:
    """In a text, commas make a table only below a header of short labels that every row keeps to."""
    if not record.plan.header:
        is_prose = record.plan.shape == "moves" or any(len(text.split()) > 4 for text in record.strip.texts[:2])
        return 0.5 if is_prose else 0.95
    heads = record.plan.header[0].texts
    return len(record.strip.texts) <= len(heads) + 1 and all(len(head.split()) <= 4 for head in heads)


def _weight_of_line(line: Line, separator: str | None, *, is_table: bool) -> float:
    """A line loses nothing by staying whole, unless a spreadsheet has quoted it, or padded it with separators."""
    if line.kind not in _CLEAR:
        return 0.5 if line.date and separator is None else 0
    first = line.strip.texts[0]
    is_saved = first.endswith((",", ";")) or first[:1] == first[-1:] == '"' or '"""' in first
    if (is_saved and is_table and separator is None) or 2 * sum(bool(one.fault) for one in line.sums) > len(line.sums):
        return 0.5
    is_split = separator is not None and sum(map(bool, line.strip.texts)) > 1
    is_spoiled = any(one.fault for one in line.sums)
    return 0.9 if is_spoiled or (is_split and (":" in first or line.kind != "heading")) else 1
