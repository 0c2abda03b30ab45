"""Pass 3: from blocks to facts. Whatever no fact accounts for is named in a warning, so nothing is lost in silence."""

from collections.abc import Iterable, Iterator

from hamlog.formats.grid.markup import is_markup
from hamlog.formats.grid.rows import Tab, shown
from hamlog.formats.grid.strips import Strip
from hamlog.formats.sheets.explain import roles_of
from hamlog.formats.sheets.facts import TAB, Caption, Dated, Fact, Figure, Said, doubt, passed
from hamlog.formats.sheets.layout.blocks import Block, Line, Plan, Record
from hamlog.formats.sheets.line_facts import line_facts
from hamlog.formats.sheets.record_facts import plan_facts, record_facts
from hamlog.messages import message
from hamlog.model.strings import shortened
from hamlog.notation.cells import Cell
from hamlog.notation.dates import date_within, read_moment


def extract(tab: Tab, blocks: Iterable[Block], merged: set[tuple[int, int]], *, explain: bool) -> Iterator[Fact]:
    """`merged` are the cells that have their number from a neighbor."""
    if tab.name:
        name = Cell(tab.name.replace("_", "-"), tab.rows[0].line if tab.rows else 1, -1)
        yield Caption(name, TAB)
        if span := (0, len(name.text)) if read_moment(name.text) else date_within(name.text):
            yield Dated(name.part(*span), "title")
    unseen = {row.line for row in tab.rows}
    for block in blocks:
        strips = _strips(block)
        if isinstance(block, Line):
            facts = list(line_facts(block))
        else:
            facts = list(plan_facts(block) if isinstance(block, Plan) else record_facts(block))
        yield from facts
        if not (isinstance(block, Line) and facts):
            yield from _unused(strips, facts)
        for strip in strips:
            unseen.difference_update([cell.line for cell in strip.places] if strip.places else (strip.line,))
        for fact in facts if merged else ():
            if isinstance(fact, Figure) and (fact.cell.line, fact.cell.column) in merged:
                yield doubt(message("sheets.merged", name=shortened(fact.player.text), text=fact.cell.text), fact.cell)
        if explain:
            yield from roles_of(block, facts, tab.separator)
    for row in tab.rows if unseen else ():
        if row.line in unseen:
            cell = Cell(shown(row.texts, tab.separator), row.line, -1)
            yield passed(cell, "markup") if is_markup(cell.text) or tab.separator is None else _lost(cell)


def _strips(block: Block) -> list[Strip]:
    if isinstance(block, Plan):
        return block.header
    return [block.strip, block.second] if isinstance(block, Record) and block.second else [block.strip]


def _unused(strips: list[Strip], facts: list[Fact]) -> Iterator[Said]:
    used = {(fact.cell.line, fact.cell.column, fact.cell.offset) for fact in facts}
    for strip in strips:
        yield from (_lost(cell) for cell in strip.filled() if (cell.line, cell.column, cell.offset) not in used)


def _lost(cell: Cell) -> Said:
    return doubt(message("sheets.unused", text=shortened(cell.text)), cell)
