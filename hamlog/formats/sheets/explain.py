"""The layout in words, for `validate --explain`."""

from collections.abc import Iterator, Sequence

from hamlog.formats.grid.rows import shown
from hamlog.formats.grid.strips import Strip
from hamlog.formats.sheets.facts import Fact, Figure, Said, role
from hamlog.formats.sheets.layout.blocks import Block, Line, Plan, Role
from hamlog.messages import Message, message
from hamlog.model.strings import shortened
from hamlog.notation.cells import Cell


def roles_of(block: Block, facts: Sequence[Fact], separator: str | None) -> Iterator[Said]:
    if isinstance(block, Plan):
        first = block.heads[0].line if block.heads else block.header[0].line
        what = role("turned" if block.turned else block.shape)
        for strip in block.header:
            yield _row(strip, what, separator)
        if not block.header:
            yield _below(first, what)
        for index, (head, one) in enumerate(zip(block.heads, block.roles, strict=False)):
            if head.text or one.kind != "remark":
                said = message("roles.column", column=index + 1, head=shortened(head.text), role=_column(one))
                yield _below(head.line, said)
        return
    yield _row(block.strip, role(_kind_of_line(block) if isinstance(block, Line) else block.kind), separator)
    yield from _odd_cells(facts, has_asides=isinstance(block, Line) and block.kind == "scores")


def _kind_of_line(line: Line) -> str:
    if line.kind == "heading" and line.heading:
        return f"heading-{line.heading.kind}"
    return "date" if line.date and line.kind == "title" else line.kind


def _odd_cells(facts: Sequence[Fact], *, has_asides: bool) -> Iterator[Said]:
    for fact in facts:
        if isinstance(fact, Figure) and fact.value is None and fact.cell.text and fact.field == "score":
            name = shortened(fact.player.text)
            yield _below(fact.cell.line, message("roles.sat-out", text=shortened(fact.cell.text), name=name))
        elif isinstance(fact, Said) and fact.kind in ("fault", "doubt"):
            yield _below(fact.said.line or fact.cell.line, message("roles.odd", what=fact.said))
        elif isinstance(fact, Said) and fact.kind == "passed" and has_asides:
            yield _below(fact.cell.line, message("roles.cell", text=shortened(fact.cell.text), role=fact.said))


def _column(one: Role) -> Message:
    if one.player:
        return message("roles.owned", role=role(one.kind), name=shortened(one.player.text))
    return role(one.kind)


def _row(strip: Strip, what: Message, separator: str | None) -> Said:
    text = shown(strip.texts, separator) if strip.places is None else " | ".join(strip.texts)
    line = strip.filled()[0].line
    return Said(Cell("", line, -1), "role", message("roles.sheet-row", row=text, role=what).at(line))


def _below(line: int, what: Message) -> Said:
    return Said(Cell("", line, -1), "role", what.at(line))
