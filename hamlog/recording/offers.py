"""The actions that a scorekeeper can choose from. No rule is written here: each is put to the engine."""

from itertools import takewhile

from msgspec import Struct

from hamlog.engine.moves import is_legal
from hamlog.engine.rules import can_take, givers
from hamlog.model.cards import COLORS, COPIES, ROWS, VALUE, Color
from hamlog.model.events import Action, Block, Foul, Hamster, Score
from hamlog.model.state import State

# For a table that insists on more cards than the record has in that hand.
_SETS_BEYOND_THE_HAND = 1


class Offer(Struct, frozen=True, gc=False):
    """One that is not legal can be insisted on, which leads to a way out."""

    action: Action
    is_legal: bool


def takes(state: State) -> list[Offer]:
    name = state.players[state.seat].name
    return [Offer(Hamster(name, row), can_take(state, row)) for row in range(1, ROWS + 1)]


def fewest_sets(state: State, color: Color) -> Offer:
    """One set, unless a house rule asks for more."""
    blocks = _blocks(state, color)
    legal = (block for block in (blocks if state.rules.lay_all_sets else blocks[:1]) if is_legal(state, block))
    return Offer(block, True) if (block := next(legal, None)) else Offer(blocks[0], False)


def legal_sets(state: State, color: Color) -> list[Block]:
    blocks = _blocks(state, color)
    # Whoever cannot hold two sets cannot hold three.
    choose = filter if state.rules.lay_all_sets else takewhile
    return list(choose(lambda block: is_legal(state, block), blocks))


def more_sets(state: State, laid: Block) -> list[Offer]:
    """What a block that is entered already may really have been: all that is legal, and one set more."""
    legal = legal_sets(state, laid.color)
    more = Block(laid.player, laid.color, max(block.count for block in (laid, *legal)) + VALUE[laid.color])
    is_held = more.count <= state.players[state.seat].hand
    return [*(Offer(block, True) for block in legal), *[Offer(more, False)] * is_held]


def all_sets(state: State, color: Color) -> list[Offer]:
    legal = legal_sets(state, color)
    return [Offer(block, block in legal) for block in _blocks(state, color)]


def _blocks(state: State, color: Color) -> list[Block]:
    player, value = state.players[state.seat], VALUE[color]
    most = min(player.hand // value + _SETS_BEYOND_THE_HAND, COPIES[color] // value)
    return [Block(player.name, color, sets * value) for sets in range(1, most + 1)]


def scores(state: State) -> list[Offer]:
    """One for each opponent who may be asked for the gift, or one with no giver."""
    name = state.players[state.seat].name
    actions = [Score(name, state.players[seat].name) for seat in givers(state)] or [Score(name)]
    return [Offer(action, is_legal(state, action)) for action in actions]


def scores_from_anyone(state: State) -> list[Offer]:
    name = state.players[state.seat].name
    actions = [Score(name, other) for other in state.names if other != name]
    return [Offer(action, is_legal(state, action)) for action in actions]


def fouls(state: State) -> list[Offer]:
    actions = [Foul(state.players[state.seat].name, color) for color in COLORS]
    return [Offer(action, is_legal(state, action)) for action in actions]
