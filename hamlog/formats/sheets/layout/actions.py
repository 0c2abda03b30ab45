"""Tables with a row for each action, or for each turn."""

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import classify
from hamlog.formats.sheets.layout.blocks import DETAILS, Plan, Reading, Record, Role
from hamlog.formats.sheets.layout.columns import Column, columns_of, is_loose, passed_role, shared_roles
from hamlog.messages.phrases import closest
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell


def actions(header: list[Strip], heads: list[Cell], body: list[Strip], settings: Settings) -> Reading | None:
    if not any(labels.label_in(head.text) == "action" for head in heads) and not any(
        classify(text).kind == "move" for strip in body[:20] for text in strip.texts
    ):
        return None
    columns = columns_of(heads, [strip for strip in body if not is_loose(strip)])
    roles = shared_roles(columns, settings)
    free = [column for column in columns if column.index not in roles]
    acts = [column for column in free if column.label == "action" and not column.holds_figures]
    acts = [c for c in acts if not c.filled or _share_of_moves(c) >= 0.2 or len(c.texts) < min(5, len(heads))]
    enough = 0.5 if header else 0.7
    moving = [
        column for column in free if _share_of_moves(column) >= enough and column.label not in (*DETAILS, "player")
    ]
    names = next((column for column in free if column.label == "player"), None)
    if not acts:
        names = names or next((c for c in free if not c.label and c.holds_names and c not in moving), None)
        # With each name once, and a column for each round, it is a round grid turned round.
        are_rounds = any(c.label == "round" for c in moving) and names and len(set(names.texts)) == len(names.texts)
        if not moving or len(moving) > 2 or are_rounds:
            return None
    if names is None:
        return None
    plan = Plan("moves", header, heads, [])
    acts += [column for column in moving if column not in acts and column.label != "remark"]
    roles |= {column.index: Role("action", named_in=names.index) for column in acts} | {names.index: Role("player")}
    for column in free:
        kind = "score" if column.label == "total" else column.label
        if column.index in roles:
            continue
        if kind in (*DETAILS, *labels.FIGURES, "winner", "game") and not any(r.kind == kind for r in roles.values()):
            roles[column.index] = Role(kind, named_in=names.index)
        elif kind in (*DETAILS, *labels.FIGURES):
            plan.fault = column.doubt("sheets.column-twice")
        elif kind is None and column.filled:
            _doubt(plan, column)
    plan.roles = [roles.get(column.index) or passed_role(column) for column in columns]
    plan.columns = {role.kind: index for index, role in reversed(list(enumerate(plan.roles)))}
    return Reading(plan, _rows(plan, body, acts[0].index), 4)


def _share_of_moves(column: Column) -> float:
    texts = [text for text in column.texts[:100] if text]
    known = (classify(text).verb or words.fold(text) in words.HEADINGS for text in texts)
    is_verbs = column.label == "action" or column.kinds["move"] > column.kinds["name"]
    return is_verbs * sum(known) / (len(texts) or 1)


def _doubt(plan: Plan, column: Column) -> None:
    """What may be part of a move is never passed over."""
    meant = closest(column.head.text, words.spellings(labels.LABELS, but="remark"))
    if meant and labels.label_in(meant) in (*DETAILS, *labels.FIGURES):
        plan.fault = column.doubt("sheets.misspelled-column", meant=meant)
    else:
        plan.doubts.append(column.doubt("sheets.unknown-column" if column.head.text else "sheets.headless-column"))


def _rows(plan: Plan, body: list[Strip], action: int) -> list[Record | Strip]:
    keys = {index: "" for index, role in enumerate(plan.roles) if role.kind in ("game", "date")}
    keys = {index: "" for index in keys if labels.label_in(plan.heads[index].text) in ("game", "date")}
    rows: list[Record | Strip] = []
    for strip in body:
        key = words.fold(strip.text(action))
        if not (key in words.VERBS or key in words.HEADINGS) and is_loose(strip):
            rows.append(strip)
            continue
        changed = {index: text for index in keys if (text := strip.text(index)) and text != keys[index]}
        rows.append(Record(plan, strip, "actions", opens=any(keys[index] for index in changed)))
        keys |= changed
    return rows
