"""A guess at what should stand in place of some events.

Its weight is roughly its chance, times ten: how common its kind of slip is, shared among the places where that slip
could be made and the ways to make it there.
"""

from msgspec import Struct

from hamlog.messages import Message
from hamlog.model.events import Event


class Guess(Struct, frozen=True, gc=False):
    """From step `at` on, `added` should stand in place of `removed` events."""

    weight: float
    at: int
    removed: int
    added: tuple[Event, ...]
    slip: Message
    # For the order of the search only: how unlike a player it is. The plausibility of a whole repair has that in it.
    oddness: float = 0
