"""Is there a deal, and a choice of gifts, that explains how the cards moved?

Three stages, each dearer and rarer than the one before:

1. Match every card that a hand showed to the latest one of its color that it picked up, or else to an
   unknown one. That spends as few unknown cards as can be, so a shortage is a proof that no deal exists.
   If the cards left over cover the unseen gifts, and no block had to lay all sets, one does.
2. Try to complete that matching to a whole deal. Success is a proof; failure proves nothing.
3. Ask the solver.

Time is the index of a movement.
"""

from collections import Counter
from itertools import chain
from operator import lt
from random import Random

from msgspec import Struct

from hamlog.model.cards import CARDS, COLORS, COPIES, UNKNOWN, VALUE, Card, Color
from hamlog.model.state import Deal, Gave, Laid, State, Took

_NEVER = 1 << 30
_ATTEMPTS = 12


class _Hand:
    """One player's cards over the whole game, each known by the time it was picked up."""

    __slots__ = ("all_sets", "gifts", "kept", "shown")

    def __init__(self) -> None:
        self.kept: dict[Card, list[int]] = {card: [] for card in CARDS}
        self.shown: list[tuple[Color, list[int], int]] = []
        self.gifts: list[int] = []
        self.all_sets: list[tuple[Color, int]] = []

    def show(self, color: Color, count: int, time: int) -> bool:
        """Part with cards of a color, the latest first, since early ones can serve more of the gifts."""
        known = self.kept[color]
        picked = known[-count:]
        del known[-count:]
        if short := count - len(picked):
            hidden = self.kept[UNKNOWN]
            if short > len(hidden):
                return False
            picked += hidden[-short:]
            del hidden[-short:]
        self.shown.append((color, picked, time))
        return True

    def covers_gifts(self) -> bool:
        spare = sorted(chain.from_iterable(self.kept.values()))
        return len(spare) >= len(self.gifts) and all(map(lt, spare, self.gifts))


class _Stay(Struct, gc=False):
    """One card's time in a hand."""

    card: Card
    since: int
    until: int = _NEVER


def explained(state: State) -> bool:
    """Exactly whether some deal leads to this state."""
    answer = explained_cheaply(state)
    return _solve(state) is not None if answer is None else answer


def explained_cheaply(state: State) -> bool | None:
    """The same without the solver, or None where only the solver can tell."""
    matching = _match(state)
    if matching is None:
        return False
    hands, deck = matching
    short = [hand for hand in hands if hand.gifts and not hand.covers_gifts()]
    if not short and not any(hand.all_sets for hand in hands):
        return True
    # Only an unknown card from a row could stand in for an earlier card, and so free it for a gift.
    if short and not _took_unknown(state):
        return False
    return True if _construct(hands, deck, Random(0)) else None


def all_in_the_open(state: State) -> bool:
    """A quick proof for a state that the step has reached: no hand ever held an unknown card, and the deck suffices."""
    seen = list(chain.from_iterable(state.rows))
    for moved in state.movements:
        if type(moved) is Took:
            if UNKNOWN in moved.cards:
                return False
            seen += moved.cards
        elif type(moved) is Gave and UNKNOWN in moved.cards:
            return False
    return all(card == UNKNOWN or count <= COPIES[card] for card, count in Counter(seen).items())


def unused_cards(state: State) -> dict[Color, int]:
    """Of each color, the cards that were neither seen nor needed among the unknown ones."""
    matching = _match(state)
    return matching[1] if matching else {}


def sample_deals(state: State, count: int, rng: Random) -> list[Deal]:
    """Random deals that each explain the state, which must have one."""
    matching = _match(state)
    deals = [deal for _ in range(count) if matching and (deal := _construct(*matching, rng))]
    if not deals and (solved := _solve(state)):
        deals.append(solved)
    return deals


def _solve(state: State) -> Deal | None:
    from hamlog.engine.solver import solve

    return solve(state)


def _took_unknown(state: State) -> bool:
    after_deal = state.movements[len(state.players) :]
    return any(type(moved) is Took and UNKNOWN in moved.cards for moved in after_deal)


def _match(state: State) -> tuple[list[_Hand], dict[Color, int]] | None:
    """Each hand's matching, and the cards of the deck that nothing has used. None if cards run short."""
    hands = [_Hand() for _ in state.players]
    for time, moved in enumerate(state.movements):
        hand = hands[moved.seat]
        if type(moved) is Took:
            kept = hand.kept
            for card in moved.cards:
                kept[card].append(time)
        elif type(moved) is Laid:
            if not hand.show(moved.color, moved.count, time):
                return None
            if moved.all_sets:
                hand.all_sets.append((moved.color, time))
        elif type(moved) is Gave:
            for card in moved.cards:
                if card == UNKNOWN:
                    hand.gifts.append(time)
                elif not hand.show(card, 1, time):
                    return None
    deck = dict(COPIES)
    for card in chain.from_iterable(state.rows):
        if card != UNKNOWN:
            deck[card] -= 1
    for hand in hands:
        for color in COLORS:
            deck[color] -= len(hand.kept[color])
        for color, picked, _ in hand.shown:
            deck[color] -= len(picked)
    return (hands, deck) if min(deck.values()) >= 0 else None


def _construct(hands: list[_Hand], deck: dict[Color, int], rng: Random) -> Deal | None:
    for _ in range(_ATTEMPTS):
        rest = list(Counter(deck).elements())
        rng.shuffle(rest)
        held = []
        for hand in hands:
            stays = [_Stay(color, since, until) for color, picked, until in hand.shown for since in picked]
            stays += [_Stay(card, since) for card, picked in hand.kept.items() for since in picked]
            if not (_choose_gifts(hand, stays, rest, rng) and _choose_colors(hand, stays, rest)):
                break
            held.append(tuple(stay.card for stay in stays if stay.until == _NEVER))
        else:
            return Deal(tuple(held), tuple(rest))
    return None


def _choose_gifts(hand: _Hand, stays: list[_Stay], deck: list[Color], rng: Random) -> bool:
    for time in hand.gifts:
        spare = [stay for stay in stays if stay.since < time and stay.until == _NEVER]
        spare = spare or _free_a_card(stays, time, deck)
        if not spare:
            return False
        # A card that would leave a whole set behind at a later block has to go first.
        for color, laid in hand.all_sets:
            excess = [stay for stay in spare if stay.card == color] if laid > time else None
            if excess and _holds_set(stays, color, laid):
                spare = excess
                break
        rng.choice(spare).until = time
    return True


def _free_a_card(stays: list[_Stay], time: int, deck: list[Color]) -> list[_Stay]:
    """Let an unknown card picked up after `time` be laid in place of a card held at `time`."""
    for later in stays:
        if later.card == UNKNOWN and later.until == _NEVER:
            for early in stays:
                if early.since < time < later.since < early.until and early.card in deck:
                    deck.remove(early.card)
                    later.card, later.until, early.until = early.card, early.until, _NEVER
                    return [early]
    return []


def _choose_colors(hand: _Hand, stays: list[_Stay], deck: list[Color]) -> bool:
    for stay in stays:
        if stay.card == UNKNOWN:
            for color in dict.fromkeys(deck):
                stay.card = color
                if not any(laid == color and _holds_set(stays, color, time) for laid, time in hand.all_sets):
                    deck.remove(color)
                    break
            else:
                return False
    return not any(_holds_set(stays, color, time) for color, time in hand.all_sets)


def _holds_set(stays: list[_Stay], color: Color, time: int) -> bool:
    """Whether a whole set of the color is still in the hand just after `time`."""
    return sum(stay.card == color and stay.since < time < stay.until for stay in stays) >= VALUE[color]
