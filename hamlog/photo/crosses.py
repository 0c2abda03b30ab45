"""What the crosses in half a line mean, and how well they fit its marks."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from hamlog.model.cards import CODE, COLORS, VALUE
from hamlog.model.events import Action, Block, Foul, Hamster, Score
from hamlog.photo.geometry import COLOR_LABELS, COUNT_GROUPS, FOUL, NUMBERS, SCORE

# The labels of the crossed boxes, from left to right.
Crosses = tuple[str, ...]
# For each label, the logarithm of the odds that its box is marked.
Odds = Mapping[str, float]


class Line(NamedTuple):
    """How a line of the sheet looks."""

    # Of either half: the odds, and the label of the box with the most ink, be it a mark or not. None if it has no ink.
    odds: tuple[Odds, ...]
    fullest: tuple[str | None, ...]
    # The logarithm of the odds that it is struck through.
    struck: float

    @property
    def looks(self) -> tuple[Crosses, ...]:
        return tuple(map(as_they_look, self.odds))

    @property
    def is_struck(self) -> bool:
        return self.struck > 0


Marks = dict[int, Line]

# A box with such odds, either way, stands whatever the rules say.
CLEAR = 7.0
# Readings whose odds differ by less are about as likely.
ABOUT_AS_LIKELY = 3.5

_COLOR_OF = dict(zip(COLOR_LABELS, COLORS, strict=True))


@cache
def action_forms(seats: int) -> tuple[Crosses, ...]:
    """All the crosses that mean an action, or none."""
    takes = [(number,) for number in NUMBERS]
    blocks = [(*sets, color) for sets in [(), *takes] for color in COLOR_LABELS]
    scores = [(*giver, SCORE) for giver in [(), *takes[:seats]]]
    return (), *takes, *blocks, *scores, *((color, FOUL) for color in COLOR_LABELS)


@cache
def count_forms(field: str) -> tuple[Crosses, ...]:
    """All the crosses that mean a count. A round number needs no cross on its 0."""
    tens, ones = ([(), *((label,) for label in group)] for group in COUNT_GROUPS[field])
    return tuple(ten + one for ten, one in product(tens, ones))


def action_of(crosses: Crosses, player: str, names: Sequence[str]) -> Action:
    """The action that some crosses mean. They must be among `action_forms`."""
    match crosses:
        case (color, "foul"):
            return Foul(player, _COLOR_OF[color])
        case (*seat, "score"):
            return Score(player, names[int(seat[0]) - 1] if seat else None)
        case (*sets, color) if color in _COLOR_OF:
            return Block(player, _COLOR_OF[color], VALUE[_COLOR_OF[color]] * int(sets[0] if sets else 1))
    return Hamster(player, int(crosses[0]))


def crosses_of(action: Action, names: Sequence[str]) -> Crosses | None:
    """None for an action that no crosses mean."""
    found: Crosses
    match action:
        case Hamster():
            found = (str(action.row),)
        case Block():
            sets = action.count // VALUE[action.color]
            found = (*[str(sets)] * (sets != 1), CODE[action.color])
        case Score():
            found = (*(str(seat) for seat, name in enumerate(names, 1) if name == action.giver), SCORE)
        case Foul():
            found = CODE[action.color], FOUL
    return found if found in action_forms(len(names)) and action_of(found, action.player, names) == action else None


def count_of(crosses: Crosses) -> int | None:
    return sum(map(int, crosses)) if crosses else None


def count_crosses(cards: int | None) -> Crosses:
    return () if cards is None else (*[str(cards - cards % 10)] * (cards >= 10), str(cards % 10))


def as_they_look(odds: Odds) -> Crosses:
    return tuple(label for label, marked in odds.items() if marked > 0)


def cost_of(crosses: Crosses, odds: Odds) -> float:
    return sum(abs(odds.get(label, CLEAR)) for label in {*crosses} ^ {*as_they_look(odds)})
