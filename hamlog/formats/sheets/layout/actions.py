"""Tables with a row for each action, or for each turn."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip
from hamlog.formats.sheets.classify import Look, classify
from hamlog.formats.sheets.layout.blocks import Plan, Reading, Record, Shape, Use
from hamlog.formats.sheets.layout.fields import misspelled
from hamlog.formats.sheets.layout.table import Column, Table
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.roles import DETAILS, FIGURES, Role

_OF_AN_ACTION = (*DETAILS, *FIGURES)
_READ = (*_OF_AN_ACTION, Role.WINNER, Role.REMARK)


def actions(table: Table) -> Reading | None:
    called = [column for column in table.free if _is_called_action(column)]
    moving = [column for column in table.free if column not in called and _holds_moves(column)]
    names = [column for column in table.free if column.label is Role.PLAYER]
    if not called:
        names += [c for c in table.free if not c.label and c.holds_names and _share_of_moves(c) < 0.5]
    if not names or not (called or 0 < len(moving) <= 2):
        return None
    # With each name once, and a column for each round, it is a round grid turned round.
    if not called and moving[0].label is Role.ROUND and len(set(names[0].texts)) == len(names[0].texts):
        return None
    plan = _plan(table, names[0], called + moving)
    return Reading(plan, list(_rows(table, (called or moving)[0].index, plan.columns.get(Role.REMARK))))


def _is_called_action(column: Column) -> bool:
    has_moves = len(column.texts) < 5 or _share_of_moves(column) >= 0.2
    return column.label is Role.ACTION and has_moves and not column.holds_figures


def _holds_moves(column: Column) -> bool:
    is_free = column.label not in (*DETAILS, Role.PLAYER, Role.REMARK)
    return is_free and column.looks[Look.MOVE] > column.looks[Look.NAME] and _share_of_moves(column) >= 0.5


def _share_of_moves(column: Column) -> float:
    texts = column.sample
    return sum(classify(text).verb or words.fold(text) in words.HEADINGS for text in texts) / (len(texts) or 1)


def _plan(table: Table, names: Column, acts: Sequence[Column]) -> Plan:
    """The use of each column. One that may hold part of a move is never passed over in silence."""
    uses = {column.index: Use(Role.ACTION, named_in=names.index) for column in acts} | {names.index: Use(Role.PLAYER)}
    faults, warnings = [], []
    for column in (column for column in table.free if column.index not in uses):
        role = Role.SCORE if column.label is Role.TOTAL else column.label
        if role and role in _READ and all(use.role is not role for use in uses.values()):
            uses[column.index] = Use(role, named_in=names.index)
        elif role in _OF_AN_ACTION:
            faults.append(column.said("sheets.column-twice"))
        elif role is None and column.filled:
            faults += filter(None, [misspelled(column, _OF_AN_ACTION)])
            warnings.append(column.said("sheets.unknown-column" if column.head.text else "sheets.headless-column"))
    plan = replace(table.plan(Shape.ACTIONS, uses), columns={use.role: index for index, use in reversed(uses.items())})
    return replace(plan, fault=faults[0]) if faults else replace(plan, warnings=warnings)


def _rows(table: Table, action: int, remark: int | None) -> Iterator[Record | Strip]:
    """The table's rows as records. A game ends where its number or its date changes."""
    keys = {index: "" for index, head in enumerate(table.heads) if labels.label_in(head.text) in (Role.GAME, Role.DATE)}
    for row in table.rows:
        strip = row if isinstance(row, Strip) else row.strip
        key = words.fold(strip.text(action))
        is_own = key in words.VERBS or key in words.HEADINGS or (remark is not None and _is_remark(strip, remark))
        if not is_own if isinstance(row, Strip) else row.role in (Role.LABEL, Role.NOTE):
            yield row
            continue
        changed = {index: text for index in keys if (text := strip.text(index)) and text != keys[index]}
        yield Record(strip, Role.ACTION, opens=any(keys[index] for index in changed))
        keys |= changed


def _is_remark(strip: Strip, column: int) -> bool:
    """Whether the row has nothing but a remark, as it does once its move is struck out."""
    text = strip.text(column)
    return [text] == list(filter(None, strip.texts)) and classify(text).look is not Look.MOVE
