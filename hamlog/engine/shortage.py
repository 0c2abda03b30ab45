"""Puts `impossible-cards` into words: which color runs short, for whom, and by how much."""

from itertools import chain

from msgspec.structs import replace

from hamlog.engine.deals import explained
from hamlog.messages import Message, message, phrases
from hamlog.model.cards import COLORS, COPIES, VALUE, Color, in_order
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import Gave, Laid, Movement, State, Took


def shortage(before: State | None, after: State) -> IllegalEvent:
    """Why no deal explains `after`, although one explains `before`."""
    moved = after.movements[-1]
    if before is not None and not isinstance(moved, Took):
        return not_held(before, moved)
    return IllegalEvent("impossible-cards", _too_many(before, after))


def not_held(before: State, moved: Laid | Gave) -> IllegalEvent:
    name = before.players[moved.seat].name
    said = _not_laid(before, moved, name) if isinstance(moved, Laid) else _not_given(before, moved, name)
    return IllegalEvent("impossible-cards", said)


def _not_laid(before: State, laid: Laid, name: str) -> Message:
    count, color, copies = laid.count, phrases.color(laid.color), COPIES[laid.color]
    most = _most_held(before, laid.seat, laid.color, count)
    if most >= count:
        return message("rules.keeps-a-set", name=name, count=count, color=color, least=count + VALUE[laid.color])
    # Blame the deck where the hand itself has room for more.
    needed = _out_of_deck(before, laid.color) + most - before.players[laid.seat].cards.count(laid.color)
    kind = "rules.lays-too-many" if needed < copies else "rules.lays-beyond-deck"
    return message(kind, name=name, count=count, color=color, most=most, copies=copies)


def _not_given(before: State, gave: Gave, name: str) -> Message:
    for color in COLORS:
        count = gave.cards.count(color)
        if count and (most := _most_held(before, gave.seat, color, count)) < count:
            return message("rules.gives-too-many", name=name, count=count, color=phrases.color(color), most=most)
    return message("rules.gives-all-at-once", name=name, cards=phrases.spelled(in_order(gave.cards)))


def _most_held(before: State, seat: int, color: Color, limit: int) -> int:
    def could_move(movement: Movement) -> bool:
        return explained(replace(before, movements=(*before.movements, movement)))

    counts = range(min(limit, before.players[seat].hand), 0, -1)
    return next((count for count in counts if could_move(Laid(seat, color, count, False))), 0)


def _too_many(before: State | None, after: State) -> Message:
    new = [color for color in COLORS if before is None or _face_up(after, color) > _face_up(before, color)]
    for color in new:
        seen, total = _face_up(after, color), _out_of_deck(after, color)
        if total > COPIES[color]:
            hidden = {player.name: _from_hiding(after, seat, color) for seat, player in enumerate(after.players)}
            shown = tuple(message("rules.played-by", count=count, name=name) for name, count in hidden.items() if count)
            kind = "rules.beyond-deck-unseen" if shown else "rules.beyond-deck"
            return message(kind, total=total, color=phrases.color(color), copies=COPIES[color], seen=seen, shown=shown)
    return message("rules.none-left", colors=phrases.colors(new))


def _face_up(state: State, color: Color) -> int:
    taken = (moved.cards for moved in state.movements if isinstance(moved, Took))
    return sum(cards.count(color) for cards in chain(state.rows, taken))


def _from_hiding(state: State, seat: int, color: Color) -> int:
    """How many of a player's unknown cards must have been of this color."""
    held = lowest = 0
    for moved in state.movements:
        if moved.seat == seat:
            count = moved.count * (moved.color == color) if isinstance(moved, Laid) else moved.cards.count(color)
            held += count if isinstance(moved, Took) else -count
            lowest = min(lowest, held)
    return -lowest


def _out_of_deck(state: State, color: Color) -> int:
    return _face_up(state, color) + sum(_from_hiding(state, seat, color) for seat in range(len(state.players)))
