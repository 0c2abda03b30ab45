"""The facts of a table's header and of its rows."""

from collections.abc import Iterator

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip
from hamlog.formats.sheets.action_facts import action_facts, is_note
from hamlog.formats.sheets.cell_facts import figure_facts
from hamlog.formats.sheets.classify import classify, is_mark, says_yes
from hamlog.formats.sheets.facts import (
    Dated,
    Fact,
    Figure,
    Moves,
    Opening,
    Remark,
    Winners,
    doubt,
    fault,
    passed,
    used,
)
from hamlog.formats.sheets.layout.blocks import FIELDS, READ, Plan, Record, Role
from hamlog.formats.sheets.layout.seats import listed_numbers
from hamlog.formats.sheets.line_facts import sum_facts
from hamlog.messages import message
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash
from hamlog.notation.dates import date_within
from hamlog.notation.names import split_names
from hamlog.notation.sums import read_sums

_DATE_PARTS = ("day", "month", "year")


def plan_facts(plan: Plan) -> Iterator[Fact]:
    first = plan.header[0].filled()[0] if plan.header else plan.heads[0]
    yield Opening(replace(first, text=""), "table", _movers(plan), _header_lines(plan), of_totals=plan.of_totals)
    yield from (used(cell) for strip in plan.header for cell in strip.filled())
    if plan.shape == "wide" and classify(plan.heads[0].text).kind == "date":
        yield Dated(plan.heads[0], "title")
    yield from map(doubt, plan.doubts)
    if plan.fault and plan.shape == "moves":
        yield fault(plan.fault, first)


def _movers(plan: Plan) -> tuple[str, ...]:
    return tuple(one.player.text for one in plan.roles if one.player and one.kind == "turns")


def _header_lines(plan: Plan) -> tuple[int, ...]:
    return plan.turned or tuple(strip.line for strip in plan.header)


def record_facts(record: Record) -> Iterator[Fact]:
    plan, strip = record.plan, record.strip
    if record.opens:
        yield _opening(record)
    yield from _margins(record, strip)
    if record.kind == "figures" and plan.shape == "long" and not record.fault:
        yield from _left_out(plan, strip)
    if spoiled := record.fault or (plan.fault if record.opens and plan.shape != "moves" else None):
        yield fault(spoiled, strip.filled()[0])
        yield from (used(cell) for cell in strip.filled())
    elif record.kind == "actions":
        yield from action_facts(plan, strip)
    elif record.kind == "turns":
        yield from _turns(record)
    elif record.kind == "winners":
        yield from (Winners(strip.cell(i)) for i, one in enumerate(plan.roles) if one.player and strip.text(i))
    elif record.kind in ("figures", *FIELDS):
        yield from _figures(record)
    else:
        read = (i for i, one in enumerate(plan.roles) if one.kind in READ and one.kind != "date" and strip.text(i))
        yield from (passed(strip.cell(index), record.kind) for index in read)
    yield from map(doubt, record.doubts)


def _opening(record: Record) -> Opening:
    plan, strip = record.plan, record.strip
    cell = Cell("", strip.filled()[0].line, -1)
    if record.kind in ("turns", "actions"):
        return Opening(cell, "game", _movers(plan), _header_lines(plan))
    owners = (one.player or (one.named_in is not None and strip.cell(one.named_in)) for one in plan.roles)
    names = tuple(dict.fromkeys(owner.text for owner in owners if owner and owner.text))
    return Opening(cell, "figures", names, _header_lines(plan), plan.games <= 1, plan.games > 1, plan.of_totals)


def _margins(record: Record, strip: Strip) -> Iterator[Fact]:
    """The row's date, its label and its remarks."""
    is_read = record.kind in ("figures", "turns", "actions", "winners", *FIELDS)
    parts = {one.kind: strip.text(index) for index, one in enumerate(record.plan.roles) if one.kind in _DATE_PARTS}
    if is_read and parts and all(parts.values()):
        day, month, year = (parts[part] for part in _DATE_PARTS)
        yield Dated(
            Cell(f"{day}.{month}.{year}" if month.isdigit() else f"{day} {month} {year}", strip.line, -1), "row"
        )
    for index, one in enumerate(record.plan.roles):
        if not strip.text(index) or (one.kind in READ and one.kind not in ("date", "time")):
            continue
        cell = strip.cell(index)
        sense = classify(cell.text)
        if one.kind in _DATE_PARTS or (
            one.kind == "date"
            and (words.fold(cell.text) in labels.DITTO or not any(map(str.isalnum, cell.text)))
            and cell.text != "?"
        ):
            yield used(cell)
        elif one.kind == "date" and (sense.label or record.kind in ("total", "summary")) and sense.kind != "date":
            yield used(cell) if is_read else passed(cell, record.kind)
        elif one.kind == "date" or (one.kind == "time" and is_read):
            yield Dated(cell, "row" if one.kind == "date" else "time")
        elif one.kind == "remark" and record.kind == "actions" and is_note(record.plan, strip):
            yield Remark(cell)
        elif one.kind == "game" and is_read:
            span = None if sense.kind in ("number", "label") else date_within(cell.text)
            if span or (sense.kind == "date" and not cell.text.isdigit()):
                yield Dated(cell.part(*span) if span else cell, "row")
            yield used(cell) if sense.label in FIELDS else passed(cell, "game")
        elif one.kind != "time":
            yield passed(cell, one.kind if is_read else record.kind)


def _left_out(plan: Plan, strip: Strip) -> Iterator[Fact]:
    figures = [(index, one.named_in or 0) for index, one in enumerate(plan.roles) if one.kind in labels.FIGURES]
    if all(classify(strip.text(index)).kind in ("empty", "absent") for index, _ in figures):
        name = strip.cell(figures[0][1])
        yield doubt(message("sheets.left-out", name=shortened(name.text)), name)


def _figures(record: Record) -> Iterator[Fact]:
    plan, strip = record.plan, record.strip
    named = set()
    for index, one in enumerate(plan.roles):
        cell = strip.cell(index)
        if one.kind in (*FIELDS, "turns"):
            player = one.player or strip.cell(one.named_in or 0)
            field = record.kind if record.kind != "figures" else "score" if one.kind == "turns" else one.kind
            if record.scores is not None and index in record.scores:
                yield used(cell)
                yield Figure(replace(cell, column=-1), field, player, record.scores[index], worked_out=True)
            elif one.player or (player.text and (classify(player.text).kind != "absent" or classify(cell.text).number)):
                named.add(one.named_in)
                yield from figure_facts(plan, field, player, cell)
            elif (
                classify(cell.text).number in (None, 0) and classify(cell.text).kind != "near"
            ) or field not in labels.FIGURES:
                yield from [passed(cell, "absent")] * bool(cell.text)
            else:
                yield fault(message("sheets.no-player", text=shortened(cell.text)), cell)
        elif not cell.text:
            continue
        elif one.kind == "player":
            yield used(cell)
        elif one.kind == "winners":
            yield from _winners(one, strip, cell)
        elif one.kind == "second-turns":
            yield fault(message("sheets.no-player", text=shortened(cell.text)), cell)
        elif one.kind == "result":
            yield used(cell)
            yield from (fact for part in read_sums(cell) if part.name.text for fact in sum_facts(part))
        elif one.kind == "scores":
            yield from _listed(strip.cell(one.named_in or 0), cell, plan)
    if (
        plan.shape == "seats"
        and not named
        and not any(strip.text(i) for i, r in enumerate(plan.roles) if r.kind in ("result", "scores"))
    ):
        yield doubt(message("sheets.row-without-scores").at(strip.line))


def _winners(one: Role, strip: Strip, cell: Cell) -> Iterator[Fact]:
    if one.named_in is not None and is_mark(cell.text) and not strip.text(one.named_in).isdigit():
        yield Figure(cell, "winner", strip.cell(one.named_in), 1 if says_yes(cell.text) else None)
    elif classify(cell.text).kind in ("absent", "formula") or cell.text == "?":
        yield passed(cell, "unfilled")
    else:
        yield Winners(cell)


def _listed(names: Cell, scores: Cell, plan: Plan) -> Iterator[Fact]:
    players, numbers = split_names(names.text.strip("[]")), listed_numbers(scores)
    yield used(scores)
    if len(players) != len(numbers):
        yield fault(message("sheets.lists-differ", names=len(players), scores=len(numbers)), scores)
        return
    for name, cell in zip(players, numbers, strict=True):
        yield from figure_facts(plan, "score", replace(names, text=name.strip("'")), cell)


def _turns(record: Record) -> Iterator[Fact]:
    roles, strips = record.plan.roles, [record.strip, *([record.second] if record.second else [])]
    for index, one in enumerate(roles):
        for strip in strips:
            if not strip.text(index):
                continue
            cell = strip.cell(index)
            if one.kind in ("turns", "second-turns", "score"):
                yield passed(cell, "unfilled") if is_dash(cell.text) else Moves(cell, one.player)
            elif one.kind == "winners":
                yield Winners(cell)
            elif strip is record.second:
                yield passed(cell, one.kind if one.kind not in READ else "game")
            elif classify(cell.text).kind == "move" and not record.plan.heads[index].text and index > 1:
                yield fault(message("sheets.move-under-nobody", text=shortened(cell.text)), cell)
