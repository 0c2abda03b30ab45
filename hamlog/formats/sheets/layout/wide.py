"""Tables with a column for each player: score pads and round grids. This module tells what the rows are."""

import re
from collections.abc import Sequence

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import FIGURE, PLAYED, classify, is_mark
from hamlog.formats.sheets.layout.blocks import Plan, Reading, Record
from hamlog.formats.sheets.layout.columns import Column, among, columns_of, is_loose, is_other_game, titles_column
from hamlog.formats.sheets.layout.players import give_roles
from hamlog.formats.sheets.layout.totals import check_totals
from hamlog.messages import Message, message
from hamlog.messages.phrases import hint
from hamlog.model.cards import SEATS
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.dates import names_a_time
from hamlog.notation.verbs import count_verbs

_ROW_KINDS = (
    *labels.FIGURES,
    "total",
    "winner",
    "rank",
    "summary",
    "remark",
    "money",
    "margin",
    "bonus",
    "seat",
    "color",
)
# Rows that say how the players did, as against rows that say nothing of one game.
_OF_A_GAME = ("figures", "turns", *labels.FIGURES)


def wide(header: list[Strip], heads: list[Cell], body: list[Strip], settings: Settings) -> Reading | None:
    if not header:
        return None
    plan = Plan("wide", header, heads, [])
    columns = columns_of(heads, [strip for strip in body if not is_loose(strip)])
    margins, titles = [column.index for column in columns if _may_label_rows(column)], titles_column(columns)
    rows = [s if is_loose(s) else Record(plan, s, _kind(s, margins, titles, settings)) for s in body]
    records = [row for row in rows if isinstance(row, Record)]
    played = [record.strip for record in records if record.kind in _OF_A_GAME]
    if not give_roles(plan, columns_of(heads, played or [r.strip for r in records if r.kind == "total"]), settings):
        return None
    under = [index for index, role in enumerate(plan.roles) if role.player and role.kind in ("score", "pile", "turns")]
    margins = [index for index in margins if not plan.roles[index].player]
    _place(rows, under, margins)
    check_totals(plan, records, margins)
    rows = _with_half_turns(rows, under, margins)
    plan.games = sum(record.opens for record in records)
    plan.counted = any(record.kind == "pile" for record in records)
    named = [_label(record.strip, margins) for record in records if record.kind == "figures"]
    if len(named) in SEATS and all(map(_may_be_name, named)) and not (settings.players or titles):
        plan.doubts.append(message("sheets.maybe-turned", names=tuple(named)).at(heads[0].line))
    return Reading(plan, rows, 2.2 if len(under) >= min(SEATS) else 1.2)


def _may_label_rows(column: Column) -> bool:
    if column.label in ("winner", "remark", "color", "seat", "giver") and column.index:
        return False
    return bool(column.label or not column.head.text or (column.filled and column.share(*FIGURE, "move") < 1 / 3))


def _may_be_name(text: str) -> bool:
    return text.isalpha() and classify(text).kind == "name" and not names_a_time(text) and not labels.is_title(text)


def _label(strip: Strip, margins: Sequence[int]) -> str:
    return " ".join(text for index in margins if (text := strip.text(index)))


def _kind(strip: Strip, margins: Sequence[int], titles: Column | None, settings: Settings) -> str:
    texts = [text for index in margins if (text := strip.text(index))]
    if settings.ignore and any(among(text, settings.ignore) for text in texts):
        return "ignored"
    for text in texts:
        if (sense := classify(text)).kind in ("number", "date") or (text == "-" and len(texts) > 1):
            continue
        within = labels.labels_within(text)
        # "Week 3" and "Place 2" name games.
        if sense.label in _ROW_KINDS and (sense.label in labels.FIGURES or not any(map(str.isdigit, text))):
            return sense.label or ""
        if not sense.label and len(texts) == 1 and (kind := next(iter(within & {"total", "summary"}), None)):
            return kind
        if words.fold(text) in labels.NO_GAMES:
            return "no-game"
        if words.fold(text) in labels.STATISTICS and len(texts) == 1:
            return "summary"
    if titles and is_other_game(strip.text(titles.index), titles):
        return "other-game"
    senses = [classify(text) for index, text in enumerate(strip.texts) if text and index not in margins]
    if any(map(labels.is_title, texts)) and not any(sense.kind in PLAYED for sense in senses):
        return "title"
    moves = sum(sense.kind == "move" or (sense.verb and sense.kind == "label") for sense in senses)
    return "turns" if moves and moves >= sum(sense.kind == "number" for sense in senses) else "figures"


def _place(rows: Sequence[Record | Strip], under: Sequence[int], margins: Sequence[int]) -> None:
    """Say of each row which of a game's figures it holds, and whether a game begins with it."""
    block: dict[str, Record] = {}
    # Totals and places above the first game are those of all games.
    round_, begun, summed_up = "", False, False
    has_games = any(isinstance(row, Record) and row.kind == "figures" for row in rows)
    counts = {row.kind for row in rows if isinstance(row, Record)} & {"pile", "hand"}
    for row in rows:
        if not isinstance(row, Record):
            block = {} if "score" in block or "figures" in block else block
            continue
        label, texts = _label(row.strip, margins), [text for index in under if (text := row.strip.text(index))]
        if row.kind == "figures" and "turns" in block and not any(classify(text).kind == "number" for text in texts):
            row.kind = "turns"
        if row.kind == "total" and block.keys() >= {"score", "hand"} and "pile" not in block:
            # As in "Punkte, Handkarten, Gesamt", where the points are those of the pile.
            block["pile"] = block.pop("score")
            block["pile"].kind = "pile"
        if row.kind == "figures" and len(counts) == 1 and texts and _may_be_name(label):
            # Where one of the two counts is missing, this row may be it.
            row.kind, row.fault = ({"pile", "hand"} - counts).pop(), _unknown_row(row, label)
        row.kind = _figure(row, label, texts, block, begun=begun or has_games)
        if row.kind in ("rank", "winner") and has_games and (not begun or summed_up):
            row.kind = "summary"
        summed_up = row.kind in ("total", "summary")
        if row.kind == "turns":
            starts_over = re.findall(r"\d+", label)[-1:] == ["1"] and round_ != label
            row.opens, round_ = starts_over or bool(block.keys() - {"turns"}), label
        elif row.kind in _OF_A_GAME:
            closed = "figures" in block or block.keys() >= {"score", "pile"}
            row.opens = not block or row.kind in block or row.kind == "figures" or closed
        elif row.kind not in ("winner", "rank"):
            continue
        block = {} if row.opens else block
        block[row.kind], begun = row, True


def _figure(row: Record, label: str, texts: list[str], block: dict[str, Record], *, begun: bool) -> str:
    kind, open_ = row.kind, bool(block.keys() & {"turns", "pile"}) and "score" not in block
    if kind == "winner" and any(classify(text).kind == "number" and not is_mark(text) for text in texts):
        return "summary"
    if kind == "winner" and not all(map(is_mark, texts)):
        return "winners"
    if kind in ("figures", "score", "total") and not texts:
        return "unplayed"
    if kind == "total" and (open_ or not begun):
        return "score"
    if kind == "score" and "figures" in block and not any(map(str.isdigit, label)):
        return "total"
    if kind == "figures" and open_ and ("turns" in block or not label):
        return "score"
    if kind == "bonus" and not open_:
        return "figures"
    if kind == "bonus" or (
        kind == "figures" and open_ and classify(label).kind in ("name", "text") and label.isalpha()
    ):
        row.fault = _unknown_row(row, label)
        return "remark"
    if kind == "figures" and all(classify(text).kind == "rank" for text in texts):
        return "rank"
    if kind == "figures" and all(classify(t).number == 0 or classify(t).kind in ("formula", "absent") for t in texts):
        is_lost = any(classify(text).kind == "formula" for text in texts)
        row.doubts += (message("sheets.only-zeros").at(row.strip.line),) * (not is_lost)
        return kind if is_lost else "unplayed"
    return kind


def _unknown_row(row: Record, label: str) -> Message:
    guess = hint(label, words.spellings(labels.LABELS, but="remark"))
    return message("sheets.unknown-row", label=shortened(label), hint=guess).at(row.strip.line)


def _with_half_turns(rows: list[Record | Strip], under: Sequence[int], margins: Sequence[int]) -> list[Record | Strip]:
    """A round may take two rows, the first with everyone's first action."""
    kept: list[Record | Strip] = []
    for row in rows:
        first = kept[-1] if kept else None
        if (
            isinstance(row, Record)
            and isinstance(first, Record)
            and row.kind == first.kind == "turns"
            and not first.second
        ):
            label = _label(first.strip, margins)
            halves = all(count_verbs(first.strip.text(index)) == 1 for index in under)
            if label and halves and _label(row.strip, margins) in ("", label):
                first.second = row.strip
                continue
        kept.append(row)
    return kept
