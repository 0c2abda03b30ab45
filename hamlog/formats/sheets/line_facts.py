"""The facts of one line of text."""

from collections.abc import Iterator

from hamlog.formats.sheets.facts import (
    LEAD,
    PLAIN,
    Caption,
    Dated,
    Fact,
    Figure,
    Moves,
    Opening,
    Remark,
    Said,
    SetUp,
    Winners,
    doubt,
    fault,
    passed,
    role,
)
from hamlog.formats.sheets.layout.blocks import Line
from hamlog.messages import message
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.dates import is_time
from hamlog.notation.headings import Heading, heading_in
from hamlog.notation.sums import Sum


def line_facts(line: Line) -> Iterator[Fact]:
    cell = line.cell
    if line.stamp:
        yield Dated(line.stamp, "time" if is_time(line.stamp.text) else "stamp")
    if line.kind == "moves":
        yield Moves(cell)
    elif line.kind == "heading" and line.heading:
        yield from _heading(line, line.heading)
    elif line.kind == "heading":
        yield Said(cell, "used", role("player"))
    elif line.kind == "scores":
        yield from _scores(line)
    elif line.kind == "fault" and line.said:
        yield fault(line.said, cell)
        return
    elif line.kind in ("talk", "rule"):
        yield passed(line.strip.filled()[0] if line.stamp else cell, "talk" if line.stamp else line.kind)
    elif line.kind != "note":
        yield from _title(line)
    if line.comment is not None:
        yield Remark(Cell(line.comment, cell.line, -1))
    if line.said:
        yield fault(line.said, cell) if line.kind == "heading" else doubt(line.said, cell)


def _title(line: Line) -> Iterator[Fact]:
    cell = line.cell
    if line.kind == "game":
        yield Opening(cell, "game")
    if line.kind != "remark" and line.lead:
        yield Caption(line.lead, len(cell.text) - len(cell.text.lstrip("#")) or PLAIN)
    if line.heading and line.heading.kind == "total":
        yield Opening(cell, "claim", of_totals=True)
    if line.date:
        yield Dated(line.date, "above" if line.looks_back else "title")
    if not (line.date and line.lead and not words.fold(line.lead.text)):
        yield passed(cell, line.kind)


def _heading(line: Line, heading: Heading) -> Iterator[Fact]:
    value = heading.value
    if heading.kind == "date" and value.text:
        yield Dated(value, "above" if line.looks_back else "heading")
    elif heading.kind == "note" and value.text:
        yield Remark(value)
    elif heading.kind == "winner" and value.text:
        yield from (Winners(cell.part(0, len(cell.text.rstrip(".!")))) for cell in heading.values)
    elif heading.kind in ("result", "total", "tally"):
        # The scores follow on lines of their own, if at all.
        yield Opening(line.cell, "claim", of_totals=heading.kind == "total")
        if line.date:
            yield Dated(line.date, "title")
        if value.text and not line.date:
            yield Said(value, "doubt", message("sheets.no-scores-here", text=shortened(value.text)).at(value.line))
        yield passed(line.cell, "title")
    elif heading.kind == "players" or value.text:
        yield SetUp(line.cell, heading)
    else:
        yield passed(line.cell, "unfilled")


def _scores(line: Line) -> Iterator[Fact]:
    lead = heading_in([line.lead]) if line.lead and line.lead.text else None
    if lead and lead.kind == "game":
        yield Opening(line.cell, "game")
    if line.opens:
        kind = line.heading.kind if line.heading else None
        yield Opening(line.cell, "claim" if kind else "figures", line.opens, of_totals=kind == "total")

    if line.lead:
        yield Caption(line.lead, LEAD)
        yield passed(line.lead, "title")
    if line.date:
        yield Dated(line.date, "title")
    for one in line.sums:
        yield from sum_facts(one)
    for aside in line.asides:
        yield passed(aside, "remark")
        if any(map(str.isdigit, line.cell.text[aside.offset - line.cell.offset :])):
            yield doubt(message("sheets.aside", text=shortened(aside.text)), aside)


def sum_facts(one: Sum) -> Iterator[Fact]:
    name = one.name
    if one.fault:
        yield fault(one.fault, name)
    elif not one.figures:
        first, _, rest = name.text.replace(":", " ").partition(" ")
        is_mark = rest.strip() in ("-", "–", "—", "/")
        if is_mark or words.fold(rest) in labels.ABSENT or words.fold(name.text.split()[-1]) in labels.ABSENT:
            yield passed(name, "absent")
        else:
            yield fault(message("sheets.no-score", name=shortened(name.text if rest else first)), name)
    for field, (value, cell) in one.figures.items():
        yield Figure(cell, field, name, value)
    if one.figures and one.rank:
        yield Figure(name, "rank", name, one.rank)
    if one.figures and one.winner:
        yield Figure(Cell("", name.line, -1), "winner", name, 1)
    if one.dashed:
        yield doubt(message("sheets.dash-as-minus", name=shortened(name.text)), name)
    if one.remark:
        yield passed(one.remark, "remark")
        if any(map(str.isdigit, one.remark.text)):
            yield doubt(message("sheets.aside", text=shortened(one.remark.text)), one.remark)
