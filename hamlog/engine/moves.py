"""One move at a time, with the unknown cards checked exactly."""

from collections.abc import Callable, Iterator

from hamlog.engine.deals import explained
from hamlog.engine.rules import CardsNotHeld, advance, can_take, givers, set_up
from hamlog.engine.shortage import not_held, shortage
from hamlog.model.cards import ROWS, UNKNOWN, VALUE
from hamlog.model.events import Action, Block, Event, Hamster, Score, Start
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State


def begin(start: Start) -> State:
    """The table before the first turn. Raises IllegalEvent."""
    if not isinstance(start, Start):
        raise TypeError(f"Expected a Start, not {type(start).__name__}.")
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
    # Only a block that may need unknown cards makes a claim about the deal.
    return list(_allowed(state, is_legal if UNKNOWN in state.players[state.seat].cards else _passes))


def conceivable_actions(state: State) -> Iterator[Action]:
    """The legal actions, and some blocks that only the search for a deal rules out."""
    return _allowed(state, _passes)


def _allowed(state: State, can_lay: Callable[[State, Block], bool]) -> Iterator[Action]:
    """No rule is written here: each candidate is put to the step, or to the step's own test of a row."""
    if state.finished:
        return
    player = state.players[state.seat]
    name, hidden = player.name, player.cards.count(UNKNOWN)
    yield from [Hamster(name, row) for row in range(1, ROWS + 1) if can_take(state, row)]
    for color, value in VALUE.items():
        for count in range(value, player.cards.count(color) + hidden + 1, value):
            if can_lay(state, block := Block(name, color, count)):
                yield block
    scores = [Score(name, state.players[seat].name) for seat in givers(state)] or [Score(name)]
    yield from [score for score in scores if _passes(state, score)]


def _passes(state: State, action: Action) -> bool:
    try:
        advance(state, action)
    except IllegalEvent:
        return False
    return True


def is_legal(state: State, event: Event) -> bool:
    """Like `step`, without the work of saying why not."""
    try:
        return explained(advance(state, event))
    except IllegalEvent:
        return False
