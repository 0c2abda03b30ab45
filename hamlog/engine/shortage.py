"""Puts `impossible-cards` into words: which color runs short, for whom, and by how much."""

from itertools import chain

from msgspec.structs import replace

from hamlog.engine.deals import explained
from hamlog.model.cards import COLORS, COPIES, VALUE, Color
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import Gave, Laid, Movement, State, Took
from hamlog.model.words import color_name, listed, spelled


def shortage(before: State | None, after: State) -> IllegalEvent:
    """Why no deal explains `after`, although one explains `before`."""
    moved = after.movements[-1]
    if before is not None and not isinstance(moved, Took):
        return not_held(before, moved)
    return IllegalEvent("impossible-cards", _too_many(before, after))


def not_held(before: State, moved: Laid | Gave) -> IllegalEvent:
    name = before.players[moved.seat].name
    message = _not_laid(before, moved, name) if isinstance(moved, Laid) else _not_given(before, moved, name)
    return IllegalEvent("impossible-cards", message)


def _not_laid(before: State, laid: Laid, name: str) -> str:
    color = color_name(laid.color)
    most = _most_held(before, laid.seat, laid.color, laid.count)
    if most < laid.count:
        return f"{name} lays {laid.count} {color}, but could hold at most {most}{_since(before, laid, most)}."
    return (
        f"{name} lays {laid.count} {color} but holds at least {laid.count + VALUE[laid.color]}, "
        "and under lay_all_sets a block lays every whole set."
    )


def _not_given(before: State, gave: Gave, name: str) -> str:
    for color in COLORS:
        count = gave.cards.count(color)
        if count and (most := _most_held(before, gave.seat, color, count)) < count:
            return f"{name} gives {count} {color_name(color)}, but could hold at most {most}."
    return f"{name} gives {spelled(gave.cards)}, and could hold any one of these colors, but not all at once."


def _since(before: State, laid: Laid, most: int) -> str:
    """Blame the deck where the hand itself has room for more."""
    if _out_of_deck(before, laid.color) + most - before.players[laid.seat].cards.count(laid.color) < COPIES[laid.color]:
        return ""
    return f": the deck has only {COPIES[laid.color]}, and the others are accounted for"


def _most_held(before: State, seat: int, color: Color, limit: int) -> int:
    def could_move(movement: Movement) -> bool:
        return explained(replace(before, movements=(*before.movements, movement)))

    counts = range(min(limit, before.players[seat].hand), 0, -1)
    return next((count for count in counts if could_move(Laid(seat, color, count, False))), 0)


def _too_many(before: State | None, after: State) -> str:
    new = [color for color in COLORS if before is None or _face_up(after, color) > _face_up(before, color)]
    for color in new:
        seen, total = _face_up(after, color), _out_of_deck(after, color)
        if total > COPIES[color]:
            message = f"That makes {total} {color_name(color)} cards, but the deck has only {COPIES[color]}"
            hidden = {player.name: _from_hiding(after, seat, color) for seat, player in enumerate(after.players)}
            shown = [f"{count} by {name}" for name, count in hidden.items() if count]
            return message + (
                f": {seen} were seen, and more played from unknown cards ({listed(shown)})." if shown else "."
            )
    colors = listed(map(color_name, new), "or")
    return f"The deck has no such {colors} card left: the earlier moves need them all among the unknown cards."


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
