"""What a cell looks like, before anything is known of its column."""

import re
from enum import Enum, auto
from functools import lru_cache

from hamlog.model.cards import DECK_SIZE
from hamlog.notation.cells import Cell, is_uncalculated
from hamlog.notation.dates import is_time, read_moment
from hamlog.notation.figures import is_meant_as_figure, read_figures
from hamlog.notation.labels import is_absence
from hamlog.notation.tokens import QUOTED
from hamlog.notation.verbs import looks_like_move

# "25, 17, 9" or "25/17/9": the scores of a whole game in one cell.
SEVERAL_SCORES = re.compile(r"-?\d\d?(?:(?:, | ?[/;|] ?| )-?\d\d?){2,4}")
_DECIMAL = re.compile(r"[-+€$£ ]*\d[\d.,]*(?: ?[€$£%])?")
# "Score 1" heads the first seat's column.
_NUMBERED_LABEL = re.compile(r"[^\W\d]+ ?[1-9]")
_LONGEST_TYPO = 3


class Look(Enum):
    NOTHING = auto()
    # A whole number that a game could give, or a sum for one.
    SCORE = auto()
    NUMBER = auto()
    TYPO = auto()
    DATE = auto()
    MOVE = auto()
    WORDS = auto()


FIGURES = frozenset((Look.SCORE, Look.NUMBER))
PLAYED = FIGURES | {Look.MOVE}


@lru_cache(maxsize=8192)
def look(text: str) -> Look:
    if is_absence(text):
        return Look.NOTHING
    if re.fullmatch(QUOTED, text):
        return Look.WORDS
    figures = None if _NUMBERED_LABEL.fullmatch(text) else read_figures(Cell(text))
    if figures and all(abs(value) <= DECK_SIZE for value, _ in figures.values()):
        return Look.SCORE
    if is_time(text) or read_moment(text):
        return Look.DATE
    if SEVERAL_SCORES.fullmatch(text):
        return Look.SCORE
    if figures or _DECIMAL.fullmatch(text) or is_uncalculated(text):
        return Look.NUMBER
    may_be_typo = len(text) <= _LONGEST_TYPO or text.startswith("~~")
    if may_be_typo and is_meant_as_figure(text) and not text.isalpha() and not _is_ordinal(text):
        return Look.TYPO
    return Look.MOVE if looks_like_move(text) else Look.WORDS


def _is_ordinal(text: str) -> bool:
    return text.endswith(("st", "nd", "rd", "th"))
