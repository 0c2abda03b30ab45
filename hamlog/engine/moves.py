"""One move at a time, with the unknown cards checked exactly."""

from collections.abc import Iterator

from hamlog.engine.deals import explained
from hamlog.engine.rules import CardsNotHeld, advance, set_up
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
    in_doubt = UNKNOWN in state.players[state.seat].cards
    return [
        action for action, after in _tried(state) if not (in_doubt and isinstance(action, Block)) or explained(after)
    ]


def conceivable_actions(state: State) -> Iterator[Action]:
    """The legal actions, and some blocks that only the search for a deal rules out."""
    return (action for action, _ in _tried(state))


def _tried(state: State) -> Iterator[tuple[Action, State]]:
    """No rule is known here: whatever could be written down is put to the step."""
    player = state.players[state.seat]
    name, hidden = player.name, player.cards.count(UNKNOWN)
    yield from _passing(state, [Hamster(name, row) for row in range(1, ROWS + 1)])
    for color, value in VALUE.items():
        if counts := range(value, player.cards.count(color) + hidden + 1, value):
            yield from _passing(state, [Block(name, color, count) for count in counts])
    # A score names its giver, if it has one.
    scores = [*_passing(state, [Score(name, giver) for giver in state.names if giver != name])]
    yield from scores or _passing(state, [Score(name)])


def _passing(state: State, actions: list[Action]) -> Iterator[tuple[Action, State]]:
    for action in actions:
        try:
            after = advance(state, action)
        except IllegalEvent:
            continue
        yield action, after


def is_legal(state: State, event: Event) -> bool:
    """Like `step`, without the work of saying why not."""
    try:
        return explained(advance(state, event))
    except IllegalEvent:
        return False
