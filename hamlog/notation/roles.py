"""What a column, a row or a line of a sheet is for. The catalogs word each role under its value."""

from enum import StrEnum, auto


class Role(StrEnum):
    # One player's figures.
    PILE = auto()
    HAND = auto()
    BLOCKADE = auto()
    SCORE = auto()
    RANK = auto()
    WINNER = auto()
    # The parts of an action.
    PLAYER = auto()
    ACTION = auto()
    ROW = auto()
    TOOK = auto()
    REFILL = auto()
    COLOR = auto()
    COUNT = auto()
    GIVER = auto()
    GIFT = auto()
    # Which game it is, and how it began.
    GAME = auto()
    ROUND = auto()
    TABLE = auto()
    INDEX = auto()
    DATE = auto()
    TIME = auto()
    PLAYERS = auto()
    TITLE = auto()
    RULES = auto()
    ROWS = auto()
    # Several things at once.
    HEADER = auto()
    TURNED = auto()
    MOVES = auto()
    FIGURES = auto()
    RESULT = auto()
    TALLY = auto()
    NOTE = auto()
    # What follows from the scores.
    TOTAL = auto()
    MARGIN = auto()
    SUMMARY = auto()
    # What no game needs.
    CAPTION = auto()
    SEAT = auto()
    MONEY = auto()
    NUMBERS = auto()
    REMARK = auto()
    TALK = auto()
    UNFILLED = auto()
    ABSENT = auto()
    OTHER_GAME = auto()
    IGNORED = auto()


COUNTS = (Role.PILE, Role.HAND, Role.BLOCKADE)
FIGURES = (*COUNTS, Role.SCORE)
FIELDS = (*FIGURES, Role.RANK, Role.WINNER)
DETAILS = (Role.ROW, Role.TOOK, Role.REFILL, Role.COLOR, Role.COUNT, Role.GIVER, Role.GIFT)
# These number the games.
COUNTERS = frozenset((Role.GAME, Role.ROUND, Role.TABLE, Role.INDEX))
