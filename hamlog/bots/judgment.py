"""Judging at a glance: which action looks best, and how a game is likely to end from here.

Both are weighted sums of a few traits, with one set of weights for each phase of the game.
benchmarks/fit.py fits the weights in weights.json from self-play.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from math import inf
from operator import mul
from typing import NamedTuple

import msgspec

from hamlog.bots.table import ONE, REMEMBERED, Heap, Playout, counts, sets_in
from hamlog.model.cards import ROWS, VALUE
from hamlog.model.events import Action, Block, Hamster, Score

# Phases count back from the game's end, and phase 0 is the last take. These are the bounds between the others,
# in takes left for each player.
_PHASE_ENDS = (0.75, 1.5, 2.5, 4)
PHASES = len(_PHASE_ENDS) + 2
_VALUES = sorted(set(VALUE.values()))
_UNFINISHED_SETS = [(value, loose) for value in _VALUES for loose in range(1, value)]
_MARGINS = range(-2, 5)

# The arguments of `stance_traits`.
Stance = tuple[int, ...]


def phase(table: Playout) -> int:
    takes = table.takes_left()
    return 0 if takes <= 1 else 1 + bisect_left(_PHASE_ENDS, takes / len(table.names))


@lru_cache(REMEMBERED)
def hand_traits(hand: Heap) -> tuple[int, ...]:
    """A hand as numbers to weigh.

    They are: its unfinished sets, by value and size; for each value, the cards in whole sets, and how many colors
    these have; and the sizes of the two largest blocks that it could lay.
    """
    loose = [(VALUE[color], held % VALUE[color]) for color, held in counts(hand).items()]
    blocks = [[count for color, count in sets_in(hand) if VALUE[color] == value] for value in _VALUES]
    largest = [*(count for _, count in sets_in(hand)), 0, 0][:2]
    return *map(loose.count, _UNFINISHED_SETS), *map(sum, blocks), *map(len, blocks), *largest


def stance_traits(size: int, most: int, top: int, blockade: int, took: int, banked: int, gift: int) -> tuple[int, ...]:
    """A player's position as numbers to weigh.

    `size` counts the player's hand, and `most` the largest other hand. `top` is the value of the blockade's top card.
    The last three tell of the action just made: 1 for a take, the blockade's cards that it scored, and its gift.
    """
    gift_in_reach = min(top, most) if size <= most else 0
    margin = min(size - most, _MARGINS[-1])
    exposure = (margin == some for some in _MARGINS)
    return blockade, top > 0, top, gift_in_reach, *exposure, took, took * blockade, banked > 0, banked, gift


def table_traits(table: Playout) -> tuple[float, ...]:
    """What is still to be had, for each player, and the two longest rows."""
    seats = len(table.names)
    *_, second, longest = sorted(table.lengths)
    return 1, seats - 4, table.takes_left() / seats, sum(table.lengths) / seats, longest, second


def options(table: Playout) -> list[tuple[Action, Heap, Stance]]:
    """The actions worth a glance, each with the hand and the stance that it leaves. A block lays all its sets."""
    seat = table.seat
    name, hand, size, blockade = table.names[seat], table.hands[seat], table.sizes[seat], table.blockades[seat]
    most, top = table.most_besides(seat), _top_value(table, seat)
    found: list[tuple[Action, Heap, Stance]] = [
        (take, hand + row, (size + length, most, top, blockade, 1, 0, 0))
        for take, row, length in zip(_takes(name), table.rows, table.lengths, strict=False)
        if row
    ]
    for color, count in sets_in(hand):
        if not table.is_blocked(color):
            stance = size - count, most, VALUE[color], blockade + count, 0, 0, 0
            found.append((Block(name, color, count), hand - ONE[color] * count, stance))
    if top:
        giver = table.giver()
        score, gift = (Score(name), 0) if giver is None else (Score(name, table.names[giver]), min(top, most))
        found.append((score, hand, (size, most, 0, 0, 0, blockade, gift)))
    return found


def standing(table: Playout, seat: int) -> Stance:
    return table.sizes[seat], table.most_besides(seat), _top_value(table, seat), table.blockades[seat], 0, 0, 0


def _top_value(table: Playout, seat: int) -> int:
    return VALUE[top] if (top := table.tops[seat]) else 0


@lru_cache(16)
def _takes(name: str) -> list[Hamster]:
    return [Hamster(name, row) for row in range(1, ROWS + 1)]


class Weights(NamedTuple):
    hand: Sequence[float]
    stance: Sequence[float]
    table: Sequence[float] = ()


class _Scale:
    """Weighs traits, and remembers the sums."""

    def __init__(self, weights: Weights) -> None:
        self.hand = lru_cache(REMEMBERED)(lambda hand: _weighed(hand_traits(hand), weights.hand))
        self.stance = lru_cache(REMEMBERED)(lambda *stance: _weighed(stance_traits(*stance), weights.stance))
        self.table = weights.table


def _weighed(traits: Iterable[float], weights: Iterable[float]) -> float:
    return float(sum(map(mul, traits, weights)))


class Judgment:
    """Each argument has a pair of weights for every phase.

    In `choosing`, the pair is for a turn's second and first action. In `expecting`, it is for a seat that plays by
    `choice`, which is called shrewd, and for the other seats.
    """

    def __init__(self, choosing: Sequence[Sequence[Weights]], expecting: Sequence[Sequence[Weights]]) -> None:
        self._choosing = [[_Scale(weights) for weights in pair] for pair in choosing]
        self._expecting = [[_Scale(weights) for weights in pair] for pair in expecting]

    def choice(self, table: Playout) -> Action:
        """The action that looks best, without thinking ahead."""
        scale = self._choosing[phase(table)][table.actions_left - 1]
        of_hand, of_stance, most = scale.hand, scale.stance, -inf
        for action, hand, stance in options(table):
            appeal = of_hand(hand) + of_stance(*stance)
            if appeal > most:
                best, most = action, appeal
        return best

    def prospects(self, table: Playout, shrewd: int | None = None) -> Sequence[float]:
        """Each seat's likely final score. The `shrewd` seat is about to begin a turn, and goes on by `choice`."""
        if not table.actions_left:
            return table.scores()
        scales, traits = self._expecting[phase(table)], table_traits(table)
        to_come = [_weighed(traits, scale.table) for scale in scales]
        points = []
        for seat, pile in enumerate(table.piles):
            other = seat != shrewd
            scale = scales[other]
            points.append(pile + to_come[other] + scale.hand(table.hands[seat]) + scale.stance(*standing(table, seat)))
        return points


@cache
def fitted() -> Judgment:
    stored = files("hamlog.bots").joinpath("weights.json").read_bytes()
    return Judgment(**msgspec.json.decode(stored, type=dict[str, list[list[Weights]]]))
