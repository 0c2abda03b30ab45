"""What if: a game that leaves the recorded one at some step."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from hamlog.engine.moves import is_legal
from hamlog.engine.rules import refill_size
from hamlog.engine.verdict import Step
from hamlog.model.cards import UNKNOWN, Card
from hamlog.model.events import Action, Hamster
from hamlog.model.state import State


def with_real_refill(action: Action, state: State, recorded: Sequence[Step]) -> Action:
    """A take draws the cards that really came next, as far as the record has them and they still fit."""
    if not isinstance(action, Hamster):
        return action
    # Each card by how many the draw pile held when it was on top.
    drawn: dict[int, Card] = {}
    for before, after in pairwise(recorded):
        if isinstance(after.event, Hamster):
            drawn |= zip(range(before.state.draw, 0, -1), after.event.refill or (), strict=False)
    refill = tuple(drawn.get(state.draw - offset, UNKNOWN) for offset in range(refill_size(state)))
    dealt = replace(action, refill=refill)
    return dealt if set(refill) - {UNKNOWN} and is_legal(state, dealt) else action
