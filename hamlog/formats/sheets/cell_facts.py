"""One cell of a table, as one player's figure."""

from collections.abc import Iterator

from hamlog.formats.sheets.classify import classify, is_mark, says_yes
from hamlog.formats.sheets.facts import (
    Fact,
    Figure,
    Said,
    doubt,
    fault,
    used,
)
from hamlog.formats.sheets.layout.blocks import Plan
from hamlog.messages import message
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash
from hamlog.notation.names import bare_name
from hamlog.notation.sums import read_sum


def figure_facts(plan: Plan, field: str, player: Cell, cell: Cell) -> Iterator[Fact]:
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
        yield used(cell)
        yield from (Figure(part, kind, player, value) for kind, (value, part) in (read_sum(cell) or {}).items())
    elif sense.kind == "name" and field == "score" and _may_sit_out(plan, cell):
        yield Figure(cell, field, player, None)
        yield doubt(message("sheets.word-for-score", name=name, text=shortened(cell.text)), cell)
    else:
        yield fault(message("notation.no-number", name=name, text=shortened(cell.text)), cell)


def _may_sit_out(plan: Plan, cell: Cell) -> bool:
    are_words = cell.text.replace(" ", "").isalpha() and len(cell.text) > 3
    return plan.shape == "wide" and are_words and words.fold(cell.text) not in words.NUMBERS


def _has_counts(plan: Plan) -> bool:
    return plan.counted or any(one.kind == "pile" for one in plan.roles)
