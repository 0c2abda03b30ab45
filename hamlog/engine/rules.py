"""The deal and the four actions, as one step from a state and an event to the next state.

The step knows every count, and those cards of a hand that are certain. Whether the unknown cards can
really be what a game needs them to be is the question of `hamlog.engine.deals`.
"""

from collections.abc import Callable, Container
from itertools import compress
from operator import eq
from typing import Any

from hamlog.engine.claims import check_result, check_tally
from hamlog.messages import Message, message, phrases
from hamlog.model.cards import (
    ACTIONS_PER_TURN,
    DECK_SIZE,
    HAND_SIZE,
    REFILL,
    ROWS,
    ROWS_AT_END,
    SEATS,
    UNKNOWN,
    VALUE,
    Cards,
    Color,
    unknown,
)
from hamlog.model.events import Action, Block, Event, Foul, Hamster, Note, Result, Rules, Score, Start, Tally, Undo
from hamlog.model.problems import Code, IllegalEvent
from hamlog.model.state import Gave, Laid, Movement, Player, State, Took

Waived = Container[Code]

_USUAL_RULES = Rules()


class CardsNotHeld(IllegalEvent):
    """The hand cannot be what the movement needs, whatever its unknown cards are."""

    def __init__(self, movement: Laid | Gave) -> None:
        super().__init__("impossible-cards", message("rules.not-held"))
        self.movement = movement


def set_up(start: Start) -> State:
    """The table before the first turn."""
    names = start.players
    if len(names) not in SEATS:
        raise IllegalEvent("bad-setup", message("rules.seats", count=len(names)))
    if not all(map(str.strip, names)):
        raise IllegalEvent("bad-setup", message("rules.empty-name"))
    folded = [name.casefold() for name in names]
    if len(set(folded)) < len(names):
        twin = next(name for name in names if folded.count(name.casefold()) > 1)
        raise IllegalEvent("bad-setup", message("rules.twins", name=twin))
    hands = (unknown(HAND_SIZE),) * len(names) if start.hands is None else start.hands
    if len(hands) != len(names):
        raise IllegalEvent("bad-setup", message("rules.hands", players=len(names), hands=len(hands)))
    for name, hand in zip(names, hands, strict=True):
        if len(hand) != HAND_SIZE:
            raise IllegalEvent("bad-setup", message("rules.hand-size", name=name, count=len(hand)), ("hands", name))
    rows = unknown(ROWS) if start.rows is None else start.rows
    if len(rows) != ROWS:
        raise IllegalEvent("bad-setup", message("rules.rows", count=len(rows)), ("rows", ""))
    return State(
        rules=start.rules or _USUAL_RULES,
        players=tuple(map(Player, names, hands)),
        rows=tuple(zip(rows)),
        draw=DECK_SIZE - ROWS - HAND_SIZE * len(names),
        seat=0,
        actions_left=ACTIONS_PER_TURN,
        movements=tuple(map(Took, range(len(names)), hands)),
    )


def advance(state: State, event: Event, waived: Waived = ()) -> State:
    """The state after the event. Faults in `waived` pass wherever the counts still follow."""
    act = _ACTIONS.get(type(event))
    if act is None:
        return _no_action(state, event)
    player = state.players[state.seat]
    if event.player != player.name or not state.actions_left:  # type: ignore[union-attr]
        raise _not_to_act(state, event)  # type: ignore[arg-type]
    return act(state, player, event, waived)


def blocked_colors(state: State) -> dict[Color, str]:
    """The colors that the player in turn may not lay, each with the player whose blockade shows it."""
    exempt = None if state.rules.own_color_blocks else state.players[state.seat]
    blocked = {}
    for player in state.players:
        if player.top and player is not exempt:
            blocked[player.top] = player.name
    return blocked


def givers(state: State) -> list[int]:
    """The seats from which the player in turn may ask the gift; empty where none is owed."""
    scorer = state.players[state.seat]
    most = len(scorer.cards) + (not state.rules.tie_pays_scorer) or 1
    seats: list[int] = []
    for seat, player in enumerate(state.players):
        if player is not scorer and (hand := len(player.cards)) >= most:
            if hand > most:
                most, seats = hand, []
            seats.append(seat)
    return seats


def gift_size(top: Color, giver: Player) -> int:
    value, hand = VALUE[top], len(giver.cards)
    return value if value < hand else hand


def can_take(state: State, row: int) -> bool:
    return 1 <= row <= ROWS and state.rows[row - 1] != ()


def refill_size(state: State) -> int:
    return REFILL if state.draw > REFILL else state.draw


def refilled_rows(state: State, row: int) -> list[int]:
    """The rows that get a card when `row` is taken, all counted from 1."""
    return [(row - 1 + offset) % ROWS + 1 for offset in range(refill_size(state))]


def _hamster(state: State, player: Player, event: Hamster, waived: Waived) -> State:
    rows = [*state.rows]
    index = event.row - 1
    if not can_take(state, event.row):
        raise _bad_row(state, event)
    cards = rows[index] if event.took is None else _row_as_taken(rows[index], event.took, event)
    due = refill_size(state)
    refill = unknown(due) if event.refill is None else event.refill
    if len(refill) != due:
        raise IllegalEvent("wrong-refill", message("rules.refill", count=len(refill), due=due, draw=state.draw))
    rows[index] = ()
    for card in refill:
        rows[index % ROWS] += (card,)
        index += 1
    players = [*state.players]
    players[state.seat] = Player(player.name, player.cards + cards, player.pile, player.blockade, player.top)
    return _after_action(state, players, (Took(state.seat, cards),), tuple(rows), state.draw - due)


def _row_as_taken(row: Cards, took: Cards, event: Hamster) -> Cards:
    """The row holds at least what either source says, color by color."""
    if len(took) != len(row):
        raise _wrong_take(row, took, event)
    unmatched, cards = [*took], [*row]
    for card in row:
        if card in unmatched:
            unmatched.remove(card)
    for card in unmatched:
        if card != UNKNOWN:
            if UNKNOWN not in cards:
                raise _wrong_take(row, took, event)
            cards[cards.index(UNKNOWN)] = card
    return tuple(cards)


def _block(state: State, player: Player, event: Block, waived: Waived) -> State:
    color, count, value = event.color, event.count, VALUE[event.color]
    if count <= 0 or (count % value and "not-a-set" not in waived):
        raise _not_a_set(event)
    blocked = blocked_colors(state)
    if color in blocked and "color-blocked" not in waived:
        said = message("rules.blocked", name=player.name, color=phrases.color(color), owner=blocked[color])
        raise IllegalEvent("color-blocked", said)
    laid = Laid(state.seat, color, count, state.rules.lay_all_sets is True and "impossible-cards" not in waived)
    cards = _without(player.cards, (color,) * count) if count <= len(player.cards) else None
    if cards is None or (laid.all_sets and cards.count(color) >= value):
        raise CardsNotHeld(laid)
    players = [*state.players]
    players[state.seat] = Player(player.name, cards, player.pile, player.blockade + count, color)
    return _after_action(state, players, (laid,), state.rows, state.draw)


def _score(state: State, player: Player, event: Score, waived: Waived) -> State:
    if player.top is None:
        raise IllegalEvent("nothing-to-score", message("rules.nothing-to-score", name=player.name))
    players = [*state.players]
    seat = _giver(state, event, waived)
    gift = event.gift
    if seat is None:
        if gift:
            raise IllegalEvent("wrong-gift", message("rules.no-gift-due", why=why_giver(state)))
        players[state.seat] = Player(player.name, player.cards, player.pile + player.blockade)
        return _after_action(state, players, (), state.rows, state.draw)
    giver = players[seat]
    due = gift_size(player.top, giver)
    if gift is None:
        gift = (UNKNOWN,) * due
    elif len(gift) != due and ("wrong-gift" not in waived or len(gift) > giver.hand):
        raise _wrong_gift(player.top, giver, gift)
    gave = Gave(seat, gift)
    cards = _after_gift(giver.cards, gift)
    if cards is None:
        raise CardsNotHeld(gave)
    players[seat] = Player(giver.name, cards, giver.pile, giver.blockade, giver.top)
    players[state.seat] = Player(player.name, player.cards, player.pile + player.blockade + len(gift))
    return _after_action(state, players, (gave,), state.rows, state.draw)


def _giver(state: State, event: Score, waived: Waived) -> int | None:
    owing = givers(state)
    if event.giver is None:
        if len(owing) > 1:
            raise IllegalEvent("wrong-giver", message("rules.giver-missing", why=why_giver(state)))
        return owing[0] if owing else None
    for seat in owing:
        if state.players[seat].name == event.giver:
            return seat
    if event.giver not in state.names:
        raise IllegalEvent("wrong-giver", message("rules.giver-stranger", giver=event.giver, why=why_giver(state)))
    seat = state.names.index(event.giver)
    if "wrong-giver" in waived and seat != state.seat:
        return seat
    said = message("rules.wrong-giver", giver=event.giver, hand=state.players[seat].hand, why=why_giver(state))
    raise IllegalEvent("wrong-giver", said)


def why_giver(state: State) -> Message:
    """A clause that says who owes the player in turn a gift, or why nobody does."""
    scorer = state.players[state.seat]
    owing = [state.players[seat] for seat in givers(state)]
    if len(owing) > 1:
        return message("rules.why-tie", names=tuple(player.name for player in owing), count=owing[0].hand)
    if owing:
        return message("rules.why-most", name=owing[0].name, count=owing[0].hand)
    most = max(player.hand for player in state.players if player is not scorer)
    if not most:
        return message("rules.why-no-cards")
    kind = "rules.why-scorer-most" if scorer.hand > most else "rules.why-scorer-tied"
    return message(kind, name=scorer.name, count=scorer.hand)


def _foul(state: State, player: Player, event: Foul, waived: Waived) -> State:
    if event.color not in blocked_colors(state) and "no-foul" not in waived:
        raise IllegalEvent("no-foul", message("rules.no-foul", color=phrases.color(event.color), name=player.name))
    return _after_action(state, [*state.players], (), state.rows, state.draw, state.actions_left)


def _after_action(
    state: State,
    players: list[Player],
    moved: tuple[Movement, ...],
    rows: tuple[Cards, ...],
    draw: int,
    actions_used: int = 1,
) -> State:
    """Pass the turn on if it is used up, and end the game if it is over."""
    seat, left = state.seat, state.actions_left - actions_used
    if not draw and ROWS - rows.count(()) <= ROWS_AT_END:
        if not state.rules.finish_turn:
            left = 0
    elif not left:
        seat, left = (seat + 1) % len(players), ACTIONS_PER_TURN
    return State(state.rules, tuple(players), rows, draw, seat, left, state.movements + moved)


def _without(hand: Cards, cards: Cards) -> Cards | None:
    """The hand less those cards, with unknown ones standing in. None if it cannot hold them."""
    rest = [*hand]
    try:
        for card in cards:
            rest.remove(card if card in rest else UNKNOWN)
    except ValueError:
        return None
    return tuple(rest)


def _after_gift(hand: Cards, gift: Cards) -> Cards | None:
    unseen = gift.count(UNKNOWN)
    if not unseen:
        return _without(hand, gift)
    rest = hand if unseen == len(gift) else _without(hand, tuple(card for card in gift if card != UNKNOWN))
    if rest is None:
        return None
    if len(rest) - rest.count(UNKNOWN) <= unseen:
        return (UNKNOWN,) * (len(rest) - unseen)
    # The unseen cards may all have been of one color, so of each color only the surplus stays certain.
    ordered = sorted(rest)
    certain = tuple(compress(ordered, map(eq, ordered, ordered[unseen:])))
    return certain + (UNKNOWN,) * (len(rest) - unseen - len(certain))


def _no_action(state: State, event: Event) -> State:
    match event:
        case Note():
            return state
        case Tally():
            return check_tally(state, event)
        case Result():
            return check_result(state, event)
        case Start():
            raise IllegalEvent("bad-setup", message("rules.begun"))
        case Undo():
            # An undo that cancels something never gets here: undos are resolved before the fold.
            raise IllegalEvent("nothing-to-undo", message("rules.nothing-to-undo"))
    raise TypeError(f"Expected an event, such as Hamster(player, row), not {type(event).__name__}.")


def _not_to_act(state: State, event: Action) -> IllegalEvent:
    name, names = event.player, state.names
    if state.finished:
        return IllegalEvent(
            "game-over", message("rules.over-and-counted" if state.reported else "rules.over", name=name)
        )
    if name not in names:
        said = message("rules.stranger", name=name, names=names, hint=phrases.hint(name, names))
        return IllegalEvent("unknown-player", said)
    kind = "rules.first-action-due" if state.actions_left == ACTIONS_PER_TURN else "rules.second-action-due"
    return IllegalEvent("out-of-turn", message(kind, name=name, turn=state.turn))


def _bad_row(state: State, event: Hamster) -> IllegalEvent:
    kind = "rules.empty-row" if 1 <= event.row <= ROWS else "rules.no-such-row"
    left = tuple(row for row in range(1, ROWS + 1) if can_take(state, row))
    return IllegalEvent("bad-row", message(kind, name=event.player, row=event.row, rows=left))


def _wrong_take(row: Cards, took: Cards, event: Hamster) -> IllegalEvent:
    name, cards = event.player, phrases.colors(row)
    if len(took) != len(row):
        said = message("rules.take-size", row=event.row, count=len(row), cards=cards, name=name, taken=len(took))
    else:
        said = message("rules.take-cards", row=event.row, cards=cards, name=name, taken=phrases.colors(took))
    return IllegalEvent("wrong-take", said)


def _not_a_set(event: Block) -> IllegalEvent:
    count, value = event.count, VALUE[event.color]
    said = message("rules.not-a-set", name=event.player, count=count, color=phrases.color(event.color), value=value)
    if 0 < count < value:
        said = phrases.spaced(said, message("rules.sets-for-cards", sets=count, cards=count * value))
    return IllegalEvent("not-a-set", said)


def _wrong_gift(top: Color, giver: Player, gift: Cards) -> IllegalEvent:
    due, color, value, hand = gift_size(top, giver), phrases.color(top), VALUE[top], giver.hand
    said = message("rules.gift-size", giver=giver.name, due=due, count=len(gift), color=color, value=value, hand=hand)
    return IllegalEvent("wrong-gift", said)


_ACTIONS: dict[type, Callable[[State, Player, Any, Waived], State]] = {
    Hamster: _hamster,
    Block: _block,
    Score: _score,
    Foul: _foul,
}
