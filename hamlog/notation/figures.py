"""One player's figures as people write them: "27", "31 - 4 = 27", "27 (31-4)", "pile 31, hand 4", "20+7"."""

import re
from collections.abc import Mapping

from hamlog.notation.cells import DASHES, Cell, number_in
from hamlog.notation.labels import FIGURE_WORDS, LABELS, is_absence
from hamlog.notation.roles import Role
from hamlog.notation.vocabulary import NO, YES, fold

# Each with the stretch of text that says it.
Figures = Mapping[Role, tuple[int, Cell]]

LABEL = rf"(?:{'|'.join(' '.join(FIGURE_WORDS.values()).split())})\b"

_COUNTS = r"(?P<pile>-?\d{1,9}) *(?:-|minus\b) *(?P<hand>\d{1,9})"
_SCORE = r"(?P<score>-? ?\d{1,9})"
_SUMS = tuple(
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (rf"{_COUNTS}(?: *= *{_SCORE})?(?: {LABEL}\.?)?", rf"{_SCORE}(?: {LABEL})? *\({_COUNTS}\)")
)
_ARITHMETIC = re.compile(r"(-?[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})+)(?: ?= ?(-?[0-9]{1,3}))?")
_IN_WORDS = re.compile(
    r"(?:minus|neg|negative)\.? ?([0-9]{1,9})(?: \w+)?,?|([0-9]{1,9}) (?:minus|miese)\w*", re.IGNORECASE
)
_NUMBER = r"(?P<number>-?[0-9]{1,9})"
_LABELLED = tuple(
    re.compile(rf"{pair}[,; ]*", re.IGNORECASE)
    for pair in (rf"(?P<label>{LABEL}|=)[:= ]*{_NUMBER}", rf"{_NUMBER} (?P<label>{LABEL})")
)
# Meant as a figure, whatever is wrong with it: 2l, O, 21?, 12 €, #DIV/0!, =B2-C2.
_MEANT = re.compile(r"\D*+\d.*|[\W_]{0,3}[a-zA-Z]|\?+|#[A-Z/0]+[!?]|=.*", re.DOTALL)


def read_figures(cell: Cell, field: Role = Role.SCORE) -> Figures | None:
    """None unless the whole text is understood. A figure that does not say what it is, is of this `field`."""
    if (number := number_in(cell.text)) is not None:
        return {field: (number, cell)}
    text = cell.text[:200].translate(DASHES)
    for found in filter(None, (pattern.fullmatch(text) for pattern in _SUMS)):
        written = {Role(role): cell.part(*found.span(role)) for role, figure in found.groupdict().items() if figure}
        return {role: (number_in(part.text) or 0, part) for role, part in written.items()}
    if "+" in text and (terms := _ARITHMETIC.fullmatch(text)):
        total = sum(map(int, re.findall(r"[-+]?[0-9]+", terms[1].replace(" ", ""))))
        return {field: (total, cell)} if int(terms[2] or total) == total else None
    if spelled := _IN_WORDS.fullmatch(text):
        return {field: (-int(spelled[1] or spelled[2]), cell)}
    return next(filter(None, (_labelled(cell, text, pattern) for pattern in _LABELLED)), None)


def _labelled(cell: Cell, text: str, pair: re.Pattern[str]) -> Figures | None:
    if pair.sub("", text):
        return None
    pairs = list(pair.finditer(text))
    figures = {
        LABELS.get(fold(found["label"]), Role.SCORE): (int(found["number"]), cell.part(*found.span("number")))
        for found in pairs
    }
    return figures if len(figures) == len(pairs) else None


def is_meant_as_figure(text: str) -> bool:
    return _MEANT.fullmatch(text) is not None


def winners_mark(text: str) -> int | None:
    """1 for a mark that a player has won, and 0 for none. Anything else may be the winner's name."""
    key = str(number_in(text)) if number_in(text) is not None else fold(text)
    if key in YES or text.strip("\ufe0f") in tuple("*★⭐✓✔☑✅🏆👑🥇"):
        return 1
    return 0 if key in NO or is_absence(text) else None
