"""One move at a time, with the unknown cards checked exactly."""

from collections.abc import Iterator

from hamlog.engine.deals import explained
from hamlog.engine.rules import CardsNotHeld, advance, blocked_colors, givers, set_up
from hamlog.engine.shortage import not_held, shortage
from hamlog.model.cards import UNKNOWN, VALUE
from hamlog.model.events import Action, Block, Event, Hamster, Score, Start
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State


def begin(start: Start) -> State:
    """The table before the first turn. Raises IllegalEvent."""
    state = set_up(start)
    if not explained(state):
        raise shortage(None, state)
    return state


def step(state: State, event: Event) -> State:
    """The state after one more event, if some deal explains it. Raises IllegalEvent.

    An undo needs the events before it, so it belongs to `replay` and `validate`, not here.
    """
    try:
        after = advance(state, event)
    except CardsNotHeld as error:
        raise not_held(state, error.movement) from None
    if not explained(after):
        raise shortage(state, after)
    return after


def legal_actions(state: State) -> list[Action]:
    """Every action that the player in turn may choose under some deal, with refill and gift left unknown."""
    return [action for action in conceivable_actions(state) if not isinstance(action, Block) or _can_lay(state, action)]


def conceivable_actions(state: State) -> Iterator[Action]:
    """The legal actions, and some blocks that only a closer look at the hand rules out."""
    if state.finished:
        return
    player = state.players[state.seat]
    yield from (Hamster(player.name, number) for number, row in enumerate(state.rows, 1) if row)
    blocked, hidden = blocked_colors(state), player.cards.count(UNKNOWN)
    for color, value in VALUE.items():
        if color not in blocked:
            most = player.cards.count(color) + hidden
            yield from (Block(player.name, color, count) for count in range(value, most + 1, value))
    if player.top:
        yield from [Score(player.name, state.players[seat].name) for seat in givers(state)] or [Score(player.name)]


def is_legal(state: State, event: Event) -> bool:
    """Like `step`, without the work of saying why not."""
    try:
        return explained(advance(state, event))
    except IllegalEvent:
        return False


def _can_lay(state: State, block: Block) -> bool:
    if UNKNOWN in state.players[state.seat].cards:
        return is_legal(state, block)
    # A hand that is all known needs no deal to be looked for.
    try:
        advance(state, block)
    except IllegalEvent:
        return False
    return True
