"""Pass 1: what one cell looks like, on its own."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from hamlog.model.events import MAX_NAME
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash, is_uncalculated, number_in
from hamlog.notation.dates import is_time, read_moment
from hamlog.notation.labels import ABSENT, label_in
from hamlog.notation.sums import read_sum
from hamlog.notation.verbs import begins_with_verb, looks_like_move

Kind = Literal[
    "empty",
    "number",
    "near",
    "sum",
    "history",
    "formula",
    "rank",
    "date",
    "time",
    "move",
    "absent",
    "label",
    "name",
    "text",
]

# What may stand for a count or a score, rightly or not.
FIGURE = frozenset(("number", "near", "sum", "formula"))
PLAYED = FIGURE | {"move"}
WORDY = frozenset(("label", "name", "text", "rank"))

_REMARKED = re.compile(r"(.{1,12}?) ?\(([^\d()]+|\d\d?(?:st|nd|rd|th|\.)|#\d)\)|~~[^~]+~~ ?(.{1,12})")
_RANK = re.compile(r"#([0-9]{1,2})|([0-9]{1,2})(?:st|nd|rd|th)(?: place)?|([0-9]{1,2})\. ?platz", re.IGNORECASE)
# A score as it grew, and so the last of these.
_HISTORY = re.compile(r"\[ ?(?:-?[0-9]{1,3}(?:\.0?)?[, ]+)+(-?[0-9]{1,3})(?:\.0?)?\]")
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
# 2l, 21?, ~21, l7, 2 1, 8.75, #DIV/0!
_NEAR = re.compile(
    r"(?:[~≈<>(]|ca\.? ?|about )?[-+−]? ?[0-9].{0,15}|-?[lIOo][0-9]{1,2}|-?[lIO]{2}|\?+|#[A-Z/0]+[!?]?", re.DOTALL
)
_BEFORE_ABSENT = re.compile(r"^(?:on|im|in|was|war|is|ist|hat) ", re.IGNORECASE)
_UNIT = re.compile(r"(?<=[0-9]) ?(?:vps?|pts?|points?|pkt|punkte?)\.?$|(?<=[0-9]) p\.?$", re.IGNORECASE)
# A program's key, which may well have a "b2" or an "f1" in it.
_ID = re.compile(r"(?!b\d?db|f\d?db)(?=.*\d)(?=.*[a-f])[0-9a-f]{4,}(?:-[0-9a-f]+)*")
_TICKS = frozenset("✓✔✅☑✗✘×*★⭐🏆🥇👑+")


class Sense(Struct, frozen=True, gc=False):
    kind: Kind
    number: int | None = None
    label: str | None = None
    # It begins as a move does, if only like a bare "score".
    verb: bool = False
    # Words come with the number, as in "21 (late)".
    remarked: bool = False


_EMPTY = Sense("empty")


def classify(text: str) -> Sense:
    if len(text) > 400:
        return Sense("move" if looks_like_move(text) else "text")
    return _classified(text) if text else _EMPTY


@lru_cache(maxsize=16_384)
def _classified(text: str) -> Sense:
    number = number_in(_UNIT.sub("", text.removeprefix("=").lstrip()))
    # No score is as large as a spreadsheet's count of days.
    if (number is None or number > 9999) and text[0] != '"' and read_moment(text):
        return Sense("date")
    if number is not None:
        return Sense("number", number)
    if history := _HISTORY.fullmatch(text):
        return Sense("history", int(history[1]))
    label, verb = label_in(text), begins_with_verb(text) and text[0] != "["
    if is_dash(text) or words.fold(_BEFORE_ABSENT.sub("", text)) in ABSENT:
        return Sense("absent", label=label)
    if label:
        return Sense("label", label=label, verb=verb)
    if is_uncalculated(text):
        return Sense("formula")
    if rank := _RANK.fullmatch(text):
        return Sense("rank", int(rank[rank.lastindex or 0]))
    if text in _MEDALS:
        return Sense("rank", _MEDALS[text])
    if is_time(text):
        return Sense("time")
    if _ID.fullmatch(text):
        return Sense("text")
    if looks_like_move(text) and (verb or text[0].isdigit() or len(text.split()) < 4):
        return Sense("move", verb=True)
    if (found := _REMARKED.fullmatch(text)) and (number := number_in(found[1] or found[3])) is not None:
        return Sense("number", number, remarked=not _RANK.fullmatch(found[2] or ""))
    if text.lstrip("-−(")[:1].isdigit() and read_sum(Cell(text)):
        return Sense("sum")
    if _NEAR.fullmatch(text) or (len(text) < 20 and not any(map(str.isalpha, text)) and any(map(str.isdigit, text))):
        return Sense("near")
    is_name = len(text) <= MAX_NAME and len(text.split()) <= 4 and not re.search(r"[:;=]\s*\S|^\[.*\]$| -?\d+\D", text)
    return Sense("name" if is_name or text[0] == '"' else "text", verb=verb)


def is_mark(text: str) -> bool:
    """Whether a winner's cell says yes or no, and names nobody."""
    key = words.fold(text)
    return not key or key in words.YES or key in words.NO or is_uncalculated(text) or number_in(text) in (0, 1)


def says_yes(text: str) -> bool:
    key = words.fold(text)
    return key in words.YES or number_in(text) == 1 or (not key and text[:1] in _TICKS)
