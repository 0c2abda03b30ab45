"""A second copy of the rules, for playouts: it knows every card, checks nothing, and changes in place.

A property test holds it equal to the engine, action by action, under all house rules.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from hamlog.bots.players import greedy_gift
from hamlog.model.cards import ACTIONS_PER_TURN, COLORS, REFILL, ROWS, ROWS_AT_END, VALUE, Card, Color
from hamlog.model.events import Action, Block, Hamster, Rules, Score
from hamlog.model.state import State

# A heap of cards is one number with five bits for each color, so taking a row is an addition.
Heap = int
ONE: dict[Card, Heap] = {color: 1 << 5 * place for place, color in enumerate(COLORS)}
# Playouts meet the same few thousand hands again and again.
REMEMBERED = 1 << 14


def heap(cards: Iterable[Card]) -> Heap:
    return sum(map(ONE.__getitem__, cards))


def counts(cards: Heap) -> dict[Color, int]:
    return {color: cards // ONE[color] & 31 for color in COLORS}


@lru_cache(REMEMBERED)
def sets_in(hand: Heap) -> tuple[tuple[Color, int], ...]:
    """The most cards that can be laid of each color: the largest block first, and then the highest color."""
    blocks = [(color, held - held % VALUE[color]) for color, held in counts(hand).items() if held >= VALUE[color]]
    return tuple(sorted(blocks, key=lambda block: (block[1], COLORS.index(block[0])), reverse=True))


@lru_cache(REMEMBERED)
def _after_gift(hand: Heap, count: int) -> Heap:
    return hand - heap(greedy_gift(tuple(color for color, held in counts(hand).items() for _ in range(held)), count))


class Playout(Struct, gc=False):
    """The lists go by seat, except `rows` and `lengths`. The top of the draw pile is `deck[draw - 1]`."""

    rules: Rules
    names: tuple[str, ...]
    hands: list[Heap]
    sizes: list[int]
    piles: list[int]
    blockades: list[int]
    tops: list[Color | None]
    rows: list[Heap]
    lengths: list[int]
    deck: list[Heap]
    draw: int
    seat: int
    actions_left: int

    @classmethod
    def of(cls, state: State, draw_pile: Iterable[Card]) -> "Playout":
        players = state.players
        return cls(
            state.rules,
            state.names,
            [heap(player.cards) for player in players],
            [player.hand for player in players],
            [player.pile for player in players],
            [player.blockade for player in players],
            [player.top for player in players],
            [heap(row) for row in state.rows],
            [len(row) for row in state.rows],
            [ONE[card] for card in draw_pile][::-1],
            state.draw,
            state.seat,
            state.actions_left,
        )

    def copy(self) -> "Playout":
        by_seat = self.hands[:], self.sizes[:], self.piles[:], self.blockades[:], self.tops[:]
        turn = self.draw, self.seat, self.actions_left
        return Playout(self.rules, self.names, *by_seat, self.rows[:], self.lengths[:], self.deck, *turn)

    def takes_left(self) -> int:
        """How many more rows are taken before the game ends."""
        return -(-self.draw // REFILL) + ROWS - self.rows.count(0) - ROWS_AT_END

    def scores(self) -> list[int]:
        return [pile - size for pile, size in zip(self.piles, self.sizes, strict=True)]

    def most_besides(self, seat: int) -> int:
        """The size of the largest other hand."""
        others = self.sizes[:]
        del others[seat]
        return max(others)

    def giver(self) -> int | None:
        """The first seat that owes the player in turn a gift."""
        sizes, seat = self.sizes, self.seat
        most = self.most_besides(seat)
        if not most or most < sizes[seat] + (not self.rules.tie_pays_scorer):
            return None
        first = sizes.index(most)
        return sizes.index(most, seat + 1) if first == seat else first

    def is_blocked(self, color: Color) -> bool:
        tops = self.tops
        return color in tops and tops.count(color) > (tops[self.seat] == color and not self.rules.own_color_blocks)

    def play(self, action: Action) -> None:
        """Refills come from the deck, and gifts are those of `greedy`."""
        seat, left = self.seat, self.actions_left - 1
        if type(action) is Hamster:
            self._take(seat, action.row - 1)
        elif type(action) is Block:
            self.hands[seat] -= ONE[action.color] * action.count
            self.sizes[seat] -= action.count
            self.blockades[seat] += action.count
            self.tops[seat] = action.color
        elif type(action) is Score:
            self._score(seat, action.giver)
        else:
            left = 0
        if not self.draw and ROWS - self.rows.count(0) <= ROWS_AT_END:
            self.actions_left = left if self.rules.finish_turn else 0
        elif left:
            self.actions_left = left
        else:
            self.seat, self.actions_left = (seat + 1) % len(self.names), ACTIONS_PER_TURN

    def _take(self, seat: int, index: int) -> None:
        rows, lengths, draw = self.rows, self.lengths, self.draw
        self.hands[seat] += rows[index]
        self.sizes[seat] += lengths[index]
        rows[index] = lengths[index] = 0
        for row in _REFILLED[index]:
            if draw:
                draw -= 1
                rows[row] += self.deck[draw]
                lengths[row] += 1
        self.draw = draw

    def _score(self, seat: int, giver: str | None) -> None:
        if giver is not None and (top := self.tops[seat]):
            other = self.names.index(giver)
            gift = min(VALUE[top], self.sizes[other])
            self.hands[other] = _after_gift(self.hands[other], gift)
            self.sizes[other] -= gift
            self.piles[seat] += gift
        self.piles[seat] += self.blockades[seat]
        self.blockades[seat], self.tops[seat] = 0, None


_REFILLED = [[(index + offset) % ROWS for offset in range(REFILL)] for index in range(ROWS)]


def greedy(table: Playout) -> Action:
    """What the `greedy` bot would do."""
    seat = table.seat
    name = table.names[seat]
    if table.tops[seat]:
        giver = table.giver()
        if giver is not None:
            return Score(name, table.names[giver])
        if not table.draw:
            return Score(name)
    for color, count in sets_in(table.hands[seat]):
        if not table.is_blocked(color):
            return Block(name, color, count)
    return Hamster(name, table.lengths.index(max(table.lengths)) + 1)
