"""Recognizing a table's header row, and with it the kind of table."""

import re
from typing import Literal

from msgspec import Struct

from hamlog.formats.grid.rows import Row
from hamlog.model.cards import SEATS
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import is_dash, is_uncalculated, number_in
from hamlog.notation.dates import is_date
from hamlog.notation.headings import heading_in
from hamlog.notation.moves import begins_with_verb, looks_like_move

LOOKAHEAD = 40
FIGURES = ("pile", "hand", "blockade", "score")

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_WORD = re.compile(r"[^\W\d_]+")
_ORDINAL = re.compile(r"[RGS#]? ?[0-9]{1,3}\.?", re.IGNORECASE)
_SUM = re.compile(r"\d+ ?[-–−/] ?\d+(?: ?= ?[-–−]?\d+)?|[-–−]?\d+ ?\(\d+ ?[-–−] ?\d+\)")
# Where a label has two known words, as in "score pile" or "game number", the earlier kind here wins.
_TELLING = ("summary", "remark", "date", "pile", "hand", "blockade", "winner", "score", "game", "player")


class Header(Struct, frozen=True):
    """`labels` has each known column's kind; `others` the columns with any other text at their head."""

    kind: Literal["moves", "tally", "across", "down", "summary"]
    labels: dict[int, str]
    others: dict[int, str]


def label_in(text: str) -> str | None:
    """What a column or a row holds, by its label: "Cards in hand", "Punkte-Stapel", "Game 3"."""
    if len(text) > 40 or '"' in text:
        return None
    if text in ("#", "+", "-", "=", "Σ", "∑", "Ø"):
        return {"#": "index", "+": "pile", "-": "hand", "Ø": "summary"}.get(text, "total")
    bare = _ASIDE.sub(" ", text)
    if kind := words.LABELS.get(words.fold(bare)):
        return kind
    keys = [key for key in map(words.fold, _WORD.findall(bare)) if key not in words.LABEL_FILLERS]
    kinds = {words.LABELS.get(key) for key in keys}
    if len(kinds) > 1:
        kinds -= {"index", "count"}
    if len(kinds) == 1:
        kind = kinds.pop()
        return None if kind == "player" and any(map(str.isdigit, bare)) else kind
    return None if None in kinds else next((kind for kind in _TELLING if kind in kinds), None)


def is_figure(text: str) -> bool:
    return number_in(text) is not None or is_dash(text) or is_uncalculated(text) or bool(_SUM.fullmatch(text))


def is_absent(text: str) -> bool:
    """Whether a player's cell says that they sat the game out."""
    return not text or is_dash(text) or words.fold(text) in words.ABSENT


def matters(text: str) -> bool:
    """Whether it could be a number or a move, which is never passed over in silence."""
    return is_figure(text) or looks_like_move(text)


def header_at(rows: list[Row], index: int) -> Header | None:
    """The header that this row is, judged also by the rows below it."""
    filled = {column: text for column, text in enumerate(rows[index].texts) if text}
    if len(filled) < 2 or any(
        ":" in text.rstrip(":") and text[0] != '"' and not is_date(text) for text in filled.values()
    ):
        return None
    labels = {column: kind for column, text in filled.items() if (kind := label_in(text))}
    others = {column: text for column, text in filled.items() if column not in labels}
    kinds, below = set(labels.values()), rows[index + 1 : index + LOOKAHEAD]
    if "action" in kinds and "player" in kinds:
        return Header("moves", labels, others)
    if _counts_rounds_across(filled, labels, below):
        return Header("down", labels, others)
    if any(map(matters, others.values())):
        return None
    if "player" in kinds and "summary" in kinds and not kinds & {"pile", "hand"}:
        return Header("summary", labels, others)
    if {"pile", "hand"} <= kinds or ("player" in kinds and kinds & {*FIGURES, "total"} and len(others) < min(SEATS)):
        return Header("tally", labels, others)
    return _players_across(labels, others, below)


def names_column(labels: dict[int, str], first: int) -> int:
    """Where the players go down: under the corner's label, or under the empty corner before the first head."""
    corner = labels.get(first)
    return first if corner == "player" or (corner == "round" and not first) else first - 1


def _counts_rounds_across(filled: dict[int, str], labels: dict[int, str], below: list[Row]) -> bool:
    """As in "Player, Game 1, Game 2" or "Name, 1, 2, 3", with a player in each row below."""
    names = names_column(labels, min(filled))
    heads = {column: text for column, text in filled.items() if column > names}
    numbered = [
        column
        for column, text in heads.items()
        if labels.get(column) in (None, "game", "round") and any(map(str.isdigit, text))
    ]
    if names < 0 or not numbered or any(column not in labels and column not in numbered for column in heads):
        return False
    if not all(column in labels or _ORDINAL.fullmatch(heads[column]) or is_date(heads[column]) for column in numbered):
        return False
    under = [_text(row, names) for row in below[: min(SEATS)]]
    return len(under) == min(SEATS) and all(text and not is_figure(text) and not label_in(text) for text in under)


def _players_across(labels: dict[int, str], names: dict[int, str], below: list[Row]) -> Header | None:
    if len(names) < min(SEATS) - bool(labels):
        return None
    data = []
    for row in below:
        cells = [cell for cell in row.cells() if cell.text]
        heading = heading_in(cells) if len(cells) == 1 or not label_in(cells[0].text) else None
        under = [text for column in names if any(map(str.isalnum, text := _text(row, column)))]
        is_header = len(cells) > 1 and all(label_in(cell.text) for cell in cells)
        if is_header or (heading and heading.kind == "players"):
            break
        if any(is_figure(text) or begins_with_verb(text) for text in under) and not heading:
            data.append(row)
        elif len(under) > 1 and not data:
            return None
    if not data:
        return None
    first = [text for column in names if (text := _text(data[0], column))]
    moves = sum(map(begins_with_verb, first))
    if not moves and sum(map(is_figure, first)) < 2:
        return None
    corner = min(names)
    under = [_text(row, corner) for row in data]
    counts_up = len(under) > 2 and [number_in(text) for text in under[:3]] == [1, 2, 3] and not labels
    in_corner = corner < min(labels, default=corner + 1)
    if in_corner and under[0] and (not begins_with_verb(under[0]) if moves else counts_up or not is_figure(under[0])):
        # Whatever stands in the corner, the column below it holds labels and no player's figures.
        labels, names = (
            labels | {corner: "game"},
            {column: name for column, name in names.items() if column != corner},
        )
    return Header("across", labels, names)


def _text(row: Row, column: int) -> str:
    return row.texts[column] if column < len(row.texts) else ""
