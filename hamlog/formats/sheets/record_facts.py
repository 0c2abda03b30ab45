"""The facts of a table's header and of its rows."""

from collections.abc import Iterator

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip
from hamlog.formats.sheets.classify import classify, is_mark, says_yes
from hamlog.formats.sheets.facts import (
    Dated,
    Fact,
    Figure,
    Moves,
    Opening,
    Remark,
    Said,
    Winners,
    doubt,
    fault,
    passed,
    role,
)
from hamlog.formats.sheets.layout.actions import DETAILS
from hamlog.formats.sheets.layout.blocks import Plan, Record, Role
from hamlog.formats.sheets.layout.seats import listed_numbers
from hamlog.formats.sheets.line_facts import sum_facts
from hamlog.messages import message
from hamlog.messages.phrases import hint
from hamlog.model.words import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash, number_in
from hamlog.notation.dates import date_within
from hamlog.notation.moves import begins_with_verb
from hamlog.notation.names import bare_name, split_names
from hamlog.notation.sums import read_sum, read_sums

_USED = role("label")
_DATE_PARTS = ("day", "month", "year")
_FIELDS = (*labels.FIGURES, "rank", "winner")
# Columns whose cells go into a game. Those of all others are passed over.
_READ = (*_FIELDS, *DETAILS, "player", "date", "time", "winners", "turns", "second-turns", "action", "result", "scores")
# How each action's columns read as the move notation.
_PHRASES = {
    "take": {"row": "{}", "took": "({})", "refill": "+ {}"},
    "block": {"count": "{}", "color": "{}"},
    "score": {"giver": "from {}", "gift": "({})"},
    "foul": {"color": "{}"},
}


def plan_facts(plan: Plan) -> Iterator[Fact]:
    first = plan.header[0].filled()[0] if plan.header else plan.heads[0]
    names = tuple(one.player.text for one in plan.roles if one.player and one.kind == "turns")
    yield Opening(replace(first, text=""), "table", names, _header_lines(plan), of_totals=plan.of_totals)
    yield from (Said(cell, "used", _USED) for strip in plan.header for cell in strip.filled())
    yield from map(doubt, plan.doubts)
    if plan.fault and plan.shape == "moves":
        yield fault(plan.fault, first)


def _header_lines(plan: Plan) -> tuple[int, ...]:
    return plan.turned or tuple(strip.line for strip in plan.header)


def record_facts(record: Record) -> Iterator[Fact]:
    plan, strip = record.plan, record.strip
    if record.opens:
        yield _opening(record)
    yield from _margins(record, strip)
    if record.kind == "figures" and plan.shape == "long" and not record.fault:
        yield from _left_out(plan, strip)
    if record.fault or (plan.fault and record.opens and plan.shape != "moves"):
        yield fault(record.fault or plan.fault or _USED, strip.filled()[0])
        yield from (Said(cell, "used", _USED) for cell in strip.filled())
    elif record.kind == "actions":
        yield from _action_row(plan, strip)
    elif record.kind == "turns":
        yield from _turns(record)
    elif record.kind == "winners":
        yield from (Winners(strip.cell(i)) for i, one in enumerate(plan.roles) if one.player and strip.text(i))
    elif record.kind in ("figures", *_FIELDS):
        yield from _figures(record)
    else:
        read = (i for i, one in enumerate(plan.roles) if one.kind in _READ and one.kind != "date" and strip.text(i))
        yield from (passed(strip.cell(index), record.kind) for index in read)
    yield from map(doubt, record.doubts)


def _opening(record: Record) -> Opening:
    plan, strip = record.plan, record.strip
    cell = Cell("", strip.filled()[0].line, -1)
    if record.kind in ("turns", "actions"):
        names = tuple(one.player.text for one in plan.roles if one.player and one.kind == "turns")
        return Opening(cell, "game", names, _header_lines(plan))
    owners = (one.player or (one.named_in is not None and strip.cell(one.named_in)) for one in plan.roles)
    names = tuple(dict.fromkeys(owner.text for owner in owners if owner and owner.text))
    return Opening(cell, "figures", names, _header_lines(plan), plan.games <= 1, plan.games > 1, plan.of_totals)


def _margins(record: Record, strip: Strip) -> Iterator[Fact]:
    """The row's date, its label and its remarks."""
    is_read = record.kind in ("figures", "turns", "actions", "winners", *_FIELDS)
    parts = {one.kind: strip.text(index) for index, one in enumerate(record.plan.roles) if one.kind in _DATE_PARTS}
    if is_read and parts and all(parts.values()):
        day, month, year = (parts[part] for part in _DATE_PARTS)
        yield Dated(
            Cell(f"{day}.{month}.{year}" if month.isdigit() else f"{day} {month} {year}", strip.line, -1), "row"
        )
    for index, one in enumerate(record.plan.roles):
        if not strip.text(index) or (one.kind in _READ and one.kind not in ("date", "time")):
            continue
        cell = strip.cell(index)
        sense = classify(cell.text)
        if one.kind in _DATE_PARTS or (
            one.kind == "date"
            and (words.fold(cell.text) in labels.DITTO or not any(map(str.isalnum, cell.text)))
            and cell.text != "?"
        ):
            yield Said(cell, "used", _USED)
        elif one.kind == "date" and (sense.label or record.kind in ("total", "summary")) and sense.kind != "date":
            yield Said(cell, "used", _USED) if is_read else passed(cell, record.kind)
        elif one.kind == "date" or (one.kind == "time" and is_read):
            yield Dated(cell, "row" if one.kind == "date" else "time")
        elif one.kind == "remark" and record.kind == "actions" and _is_note(record.plan, strip):
            yield Remark(cell)
        elif one.kind == "game" and is_read:
            span = None if sense.kind in ("number", "label") else date_within(cell.text)
            if span or (sense.kind == "date" and not cell.text.isdigit()):
                yield Dated(cell.part(*span) if span else cell, "row")
            yield Said(cell, "used", _USED) if sense.label in _FIELDS else passed(cell, "game")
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
        if one.kind in (*_FIELDS, "turns"):
            player = one.player or strip.cell(one.named_in or 0)
            field = record.kind if record.kind != "figures" else "score" if one.kind == "turns" else one.kind
            if record.scores is not None and index in record.scores:
                yield Said(cell, "used", _USED)
                yield Figure(replace(cell, column=-1), field, player, record.scores[index], worked_out=True)
            elif one.player or (player.text and (classify(player.text).kind != "absent" or classify(cell.text).number)):
                named.add(one.named_in)
                yield from _figure(plan, field, player, cell)
            elif (
                classify(cell.text).number in (None, 0) and classify(cell.text).kind != "near"
            ) or field not in labels.FIGURES:
                yield from [passed(cell, "absent")] * bool(cell.text)
            else:
                yield fault(message("sheets.no-player", text=shortened(cell.text)), cell)
        elif not cell.text:
            continue
        elif one.kind == "player":
            yield Said(cell, "used", _USED)
        elif one.kind == "winners":
            yield from _winners(one, strip, cell)
        elif one.kind == "second-turns":
            yield fault(message("sheets.no-player", text=shortened(cell.text)), cell)
        elif one.kind == "result":
            yield Said(cell, "used", _USED)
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
    yield Said(scores, "used", _USED)
    if len(players) != len(numbers):
        yield fault(message("sheets.lists-differ", names=len(players), scores=len(numbers)), scores)
        return
    for name, cell in zip(players, numbers, strict=True):
        yield from _figure(plan, "score", replace(names, text=name.strip("'")), cell)


def _figure(plan: Plan, field: str, player: Cell, cell: Cell) -> Iterator[Fact]:
    """One cell of a table, as one player's figure."""
    sense, name = classify(cell.text), shortened(bare_name(player.text))
    if field == "winner":
        if not is_mark(cell.text) and cell.text != "☐" and words.fold(cell.text) not in labels.TIE:
            yield fault(message("sheets.no-mark", text=shortened(cell.text), name=name), cell)
        yield Figure(cell, field, player, 1 if says_yes(cell.text) else None)
    elif field == "rank":
        yield Figure(cell, field, player, sense.number)
    elif sense.kind in ("number", "history"):
        yield Figure(cell, field, player, sense.number)
        if sense.remarked or sense.kind == "history":
            yield doubt(message("sheets.remarked", name=name, text=shortened(cell.text), number=sense.number), cell)
    elif sense.kind in ("empty", "absent") and field == "score" and plan.shape == "seats":
        yield fault(message("sheets.no-score", name=name), cell if cell.text else player)
    elif sense.kind in ("empty", "absent"):
        # A stroke among the counts is "none", but among the scores someone who sat out.
        yield Figure(cell, field, player, 0 if is_dash(cell.text) and field != "score" else None)
    elif sense.kind == "formula":
        if field == "blockade" or (field == "score" and _has_counts(plan)):
            yield Figure(cell, field, player, None)
            yield Said(cell, "doubt", message("sheets.unchecked-formulas").at(cell.line))
        else:
            yield fault(message("sheets.uncalculated", formula=shortened(cell.text)), cell)
    elif sense.kind == "sum" and field == "score":
        yield Said(cell, "used", _USED)
        yield from (Figure(part, kind, player, value) for kind, (value, part) in (read_sum(cell) or {}).items())
    elif (
        sense.kind == "name"
        and field == "score"
        and cell.text.isalpha()
        and len(cell.text) > 3
        and _may_sit_out(plan, cell)
    ):
        yield Figure(cell, field, player, None)
        yield doubt(message("sheets.word-for-score", name=name, text=shortened(cell.text)), cell)
    else:
        yield fault(message("notation.no-number", name=name, text=shortened(cell.text)), cell)


def _may_sit_out(plan: Plan, cell: Cell) -> bool:
    return plan.shape == "wide" and words.fold(cell.text) not in words.NUMBERS


def _has_counts(plan: Plan) -> bool:
    return plan.counted or any(one.kind == "pile" for one in plan.roles)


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
                yield passed(cell, one.kind if one.kind not in _READ else "game")
            elif classify(cell.text).kind == "move" and not record.plan.heads[index].text and index > 1:
                yield fault(message("sheets.move-under-nobody", text=shortened(cell.text)), cell)


def _is_note(plan: Plan, strip: Strip) -> bool:
    action = next(index for index, one in enumerate(plan.roles) if one.kind == "action")
    return words.HEADINGS.get(words.fold(strip.text(action))) == "note"


def _action_row(plan: Plan, strip: Strip) -> Iterator[Fact]:
    """One row of a move table: an action in several cells, whole moves, one player's figures, or a note."""
    read = [
        (one.kind, strip.cell(index)) for index, one in enumerate(plan.roles) if strip.text(index) and one.kind in _READ
    ]
    yield from (Said(cell, "used", _USED) for _, cell in read)
    acts = [cell for kind, cell in read if kind == "action"]
    details = {kind: cell for kind, cell in read if kind in (*DETAILS, *labels.FIGURES) and not is_dash(cell.text)}
    player = next((cell for kind, cell in read if kind == "player"), None)
    action = acts[0] if acts else Cell("", strip.line, -1)
    key = words.fold(action.text)
    claim, verb = words.HEADINGS.get(key), words.VERBS.get(key)
    is_claim = claim in ("result", "tally", "winner") and (not verb or details.keys() == {"score"})
    wanted = labels.FIGURES if is_claim else tuple(_PHRASES[verb]) if verb else ()
    if claim == "note":
        return
    if stray := next((kind for kind in details if kind not in wanted), None):
        if verb or is_claim or begins_with_verb(action.text):
            said = message(
                "sheets.no-such-detail",
                action=shortened(action.text),
                column=plan.heads[details[stray].column].text if strip.places is None else stray,
                text=shortened(details[stray].text),
            )
        else:
            said = message(
                "sheets.no-action", text=shortened(action.text), hint=hint(action.text, words.spellings(words.VERBS))
            )
        yield fault(said, action)
    elif is_claim and player is None:
        yield fault(message("sheets.no-player", text=shortened(action.text)), action)
    elif is_claim and player:
        for index, one in enumerate(plan.roles):
            if one.kind in details or (one.kind == "winner" and claim == "result"):
                yield from _figure(plan, one.kind, player, strip.cell(index))
        if claim == "winner":
            yield Figure(player, "winner", player, 1)
    elif verb and details:
        parts = (_PHRASES[verb][kind].format(_detail(kind, details[kind].text)) for kind in wanted if kind in details)
        yield Moves(Cell(" ".join([action.text, *parts]), action.line, -1), player, plan.columns)
        yield from (Moves(cell, player) for cell in acts[1:])
    elif verb and len(acts) == 1 and plan.columns.keys() & set(DETAILS):
        yield Moves(action, player, plan.columns)
    else:
        yield from (Moves(cell, player) for cell in acts or [action] if not is_dash(cell.text))


def _detail(kind: str, text: str) -> object:
    number = number_in(text) if kind in ("row", "count") else None
    return text if number is None else number
