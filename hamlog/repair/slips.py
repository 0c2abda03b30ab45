"""The slips that a scorekeeper may have made in the set-up and the moves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from math import comb, log

from msgspec import structs
from msgspec.structs import replace

from hamlog.engine.moves import conceivable_actions
from hamlog.engine.rules import advance, blocked_colors
from hamlog.messages import Message, message
from hamlog.model.cards import ACTIONS_PER_TURN, COLORS, COPIES, DECK_SIZE, ROWS, UNKNOWN, VALUE, Cards
from hamlog.model.events import Action, Block, Event, Foul, Hamster, Rules, Score, Start, has_moves, timeless
from hamlog.model.problems import Code, IllegalEvent
from hamlog.model.state import State
from hamlog.repair.guess import Guess
from hamlog.repair.result_slips import Claim, wrong_figures

WRITTEN_TWICE = message("slip.twice")
TURN_LEFT_OUT = message("slip.turn-left-out")
TURNS_SWAPPED = message("slip.turn-order")
ACTIONS_SWAPPED = message("slip.action-order")
HOUSE_RULES = {rule: message("slip.rule", rule=rule) for rule in Rules.__struct_fields__}
_WRONG_ROW = message("slip.row")
_WRONG_COLOR = message("slip.color")
_WRONG_COUNT = message("slip.count")
_WRONG_CARD = message("slip.card")

_ROW = 1 / 280
_COLOR = 1 / 150
_COUNT = 1 / 75
_CARD = 1 / 700
_GIVER = 1 / 45
_PLAYER = 1 / 250
_LEFT_OUT = 1 / 800
_TWICE = 1 / 10
_TURN_ORDER = 1 / 100
_OTHER_ORDER = 1 / 2000
_STRAY = 1 / 20_000
_OTHER_ACTION = 1 / 50_000
_RULE = 1 / 20
# A missing or extra action upsets the order of play within a turn or two.
_NEARBY = 5
# No row ever holds more cards.
LONGEST_LIST = 40

# The events that can cause a problem from further back. For the other problems, only the nearby ones can.
_ANY = (Hamster, Block, Score)
_CAUSES: dict[Code, tuple[type, ...]] = {
    "bad-row": (Hamster,),
    "wrong-take": (Hamster,),
    "game-over": (Hamster,),
    "early-result": (Hamster,),
    "color-blocked": (Block,),
    "no-foul": (Block,),
    "wrong-giver": _ANY,
    "wrong-gift": _ANY,
    "impossible-cards": _ANY,
    "wrong-tally": _ANY,
    "wrong-result": _ANY,
}
# The only problems that a wrong card can cause.
_OF_CARDS: tuple[Code, ...] = ("impossible-cards", "wrong-take")


def guesses(events: Sequence[Event], lines: Sequence[int], states: Sequence[State], code: Code) -> Iterator[Guess]:
    """Every slip that may have caused a problem. `events` has no notes, and `states` end just before the problem."""
    last, causes = len(states), _CAUSES.get(code, ())
    actions = [step for step in range(last + 1) if isinstance(events[step], Action)]
    is_played = has_moves(events)
    nearby = actions[-_NEARBY:][0] if actions else last
    for step, event in enumerate(events[: last + 1]):
        before = states[step - 1] if step else None
        if step == last or isinstance(event, causes) or (causes and not step):
            yield from (Guess(weight, step, 1, (mended,), slip) for weight, mended, slip in _misread(event, before))
        if step == last or code in _OF_CARDS:
            yield from (Guess(weight, step, 1, (mended,), _WRONG_CARD) for weight, mended in _other_cards(event))
        if before and causes:
            yield from _misplaced(events, lines, before, step, nearby=step >= nearby)
        if before and step >= nearby:
            yield from _extra(events, lines, before, step)
        if before and step >= nearby and is_played:
            yield from _missing(events[step], before, step)
    yield from (Guess(_CARD, last, 1, (mended,), message("slip.list-length")) for mended in _resized(events[last]))
    if code == "unknown-player":
        yield from _misspelled_seat(events, last)
    if last:
        yield from _turns_swapped(events, states[-1], last)
        yield from wrong_figures(events, states[-1], last)


def _misread(event: Event, before: State | None) -> Iterator[tuple[float, Event, Message]]:
    match event:
        case Start():
            rules = event.rules or Rules()
            for rule, setting in structs.asdict(rules).items():
                other = replace(rules, **{rule: not setting})
                yield _RULE, replace(event, rules=other if other.unusual() else None), HOUSE_RULES[rule]
        case Hamster():
            for row in range(1, ROWS + 1):
                if row != event.row:
                    # A key beside the right one, or one too many.
                    likeness = 1.2 if abs(row - event.row) == 1 else 8 if str(row) in str(event.row) else 1
                    yield _ROW * likeness, replace(event, row=row), _WRONG_ROW
        case Block() | Foul():
            value = VALUE[event.color]
            for color in COLORS:
                if color != event.color:
                    yield _COLOR * (1.5 if VALUE[color] == value else 1), replace(event, color=color), _WRONG_COLOR
            if isinstance(event, Block) and before:
                for count in range(value, before.players[before.seat].hand + 1, value):
                    if sets_off := min(-(-abs(count - event.count) // value), ROWS):
                        yield _COUNT / sets_off, replace(event, count=count), _WRONG_COUNT
        case Score() if before:
            for giver in (*before.names, None):
                # Leaving the giver out would only hide the slip, unless there is none.
                if giver not in (event.giver, event.player):
                    yield _GIVER * (1 if giver else 0.1), replace(event, giver=giver), message("slip.giver")


def _misspelled_seat(events: Sequence[Event], step: int) -> Iterator[Guess]:
    """A stranger acts, and somebody who is seated never does."""
    start, stranger = events[0], getattr(events[step], "player", "")
    acting = {event.player for event in events if isinstance(event, Action)}
    if isinstance(start, Start):
        for absent in (name for name in start.players if name not in acting):
            players = tuple(stranger if name == absent else name for name in start.players)
            yield Guess(_PLAYER, 0, 1, (replace(start, players=players),), message("slip.player"))


def _other_cards(event: Event) -> Iterator[tuple[float, Event]]:
    for place, cards in card_lists(event):
        in_any_order = place not in ("rows", "refill")
        for index, card in enumerate(cards[:LONGEST_LIST]):
            # Where the order says nothing, equal cards make one guess, with the chances of them all.
            if card != UNKNOWN and not (in_any_order and card in cards[:index]):
                weight = _CARD * (cards.count(card) if in_any_order else 1)
                for color in COLORS:
                    if color != card:
                        mended = _with_cards(event, place, (*cards[:index], color, *cards[index + 1 :]))
                        yield weight * (1.2 if VALUE[color] == VALUE[card] else 1), mended


def card_lists(event: Event) -> Iterator[tuple[str | int, Cards]]:
    """Each list of cards with its field's name, or for a dealt hand its seat."""
    yield from (
        (field, cards)
        for field in ("rows", "refill", "took", "gift")
        if (cards := getattr(event, field, None)) is not None
    )
    if isinstance(event, Start):
        yield from enumerate(event.hands or ())


def _with_cards(event: Event, place: str | int, cards: Cards) -> Event:
    if isinstance(place, str):
        return replace(event, **{place: cards})
    hands = event.hands or () if isinstance(event, Start) else ()
    return replace(event, hands=(*hands[:place], cards, *hands[place + 1 :]))


def _resized(event: Event) -> Iterator[Event]:
    for place, cards in card_lists(event):
        for index in range(min(len(cards), LONGEST_LIST) + 1):
            yield _with_cards(event, place, (*cards[:index], UNKNOWN, *cards[index:]))
            if index < len(cards):
                yield _with_cards(event, place, cards[:index] + cards[index + 1 :])
        if isinstance(place, str) and place != "rows":
            yield replace(event, **{place: None})


def _turns(events: Sequence[Event], step: int) -> Iterator[tuple[Action, ...]]:
    """From `step` on, each run of one player's actions."""
    for player, run in groupby(islice(events, step, None), lambda event: getattr(event, "player", None)):
        if player is None:
            return
        yield tuple(action for action in islice(run, 2 * ACTIONS_PER_TURN) if isinstance(action, Action))


def _extra(events: Sequence[Event], lines: Sequence[int], before: State, step: int) -> Iterator[Guess]:
    """An event or a turn that does not belong here, or not under this name."""
    event = events[step]
    turn: Sequence[Event] = next(_turns(events, step), (event,))
    # One name may stand before more actions than a turn has.
    turn = turn[: max(ACTIONS_PER_TURN, lines[step : step + len(turn)].count(lines[step]))]
    for size in range(1, len(turn) + 1):
        part = turn[:size]
        # Where a whole turn shares a line, one slip covers both of its actions.
        share = 1 if lines[step] == lines[step + size - 1] else 0.05
        neighbors = events[max(0, step - size) : step], events[step + size : step + 2 * size]
        if timeless(part) in map(timeless, neighbors):
            yield Guess(_TWICE * share, step, size, (), WRITTEN_TWICE)
        # Striking out a final result would mend nothing, only hide the slip.
        elif not isinstance(event, Claim) or has_moves(events[step:]):
            yield Guess(_STRAY * share, step, size, (), message("slip.stray"))
        if isinstance(event, Action) and before.turn not in (None, event.player):
            renamed = tuple(replace(action, player=before.turn) for action in part)
            yield Guess(_PLAYER * share, step, size, renamed, message("slip.player"))


def _missing(event: Event, before: State, step: int) -> Iterator[Guess]:
    """What the player in turn may have done here, where nothing or something else is written."""
    left_out = message("slip.left-out")
    passed_over = getattr(event, "player", None) != before.turn
    for action in conceivable_actions(before):
        weight, oddness = _LEFT_OUT / _sets(action), _oddness(action, before)
        yield Guess(weight, step, 0, (action,), left_out, oddness)
        if isinstance(event, Action) and type(action) is not type(event):
            yield Guess(_OTHER_ACTION, step, 1, (replace(action, at=event.at),), message("slip.action"))
        if passed_over and before.actions_left == ACTIONS_PER_TURN:
            with suppress(IllegalEvent):
                for second in conceivable_actions(between := advance(before, action)):
                    both = oddness + _oddness(second, between)
                    yield Guess(weight / 10 / _sets(second), step, 0, (action, second), TURN_LEFT_OUT, both)
    if passed_over and before.turn:
        for color in blocked_colors(before):
            yield Guess(_LEFT_OUT / 100, step, 0, (Foul(before.turn, color),), left_out)


def _oddness(action: Action, before: State) -> float:
    """Players like long rows, and seldom have a whole set among their few unknown cards."""
    if isinstance(action, Hamster):
        return 0.5 * (len(before.rows[action.row - 1]) < max(map(len, before.rows)))
    if isinstance(action, Block):
        hand = before.players[before.seat].cards
        hidden, needed = hand.count(UNKNOWN), max(0, action.count - hand.count(action.color))
        return -0.5 * log(min(1, 2 * comb(hidden, needed) * (COPIES[action.color] / DECK_SIZE) ** needed))
    # Whoever can score mostly does.
    return -1


def _sets(action: Action) -> int:
    return action.count // VALUE[action.color] if isinstance(action, Block) else 1


def _misplaced(
    events: Sequence[Event], lines: Sequence[int], before: State, step: int, *, nearby: bool
) -> Iterator[Guess]:
    """A turn's two actions swapped, or two turns swapped while the players' names stayed in their places."""
    if before.actions_left < ACTIONS_PER_TURN:
        return
    turn, following, *_ = *islice(_turns(events[step : step + 2 * ACTIONS_PER_TURN], 0), 2), (), ()
    # A take and a block leave the same table in either order, so only their own turn can show the slip.
    if len(turn) == ACTIONS_PER_TURN and (nearby or {*map(type, turn)} != {Hamster, Block}):
        yield Guess(_OTHER_ORDER, step, len(turn), turn[::-1], ACTIONS_SWAPPED)
    # In a round grid the column gives the name.
    if following and lines[step] == lines[step + len(turn)]:
        first = [replace(action, player=turn[0].player) for action in following]
        second = [replace(action, player=following[0].player) for action in turn]
        yield Guess(_OTHER_ORDER, step, len(turn + following), (*first, *second), TURNS_SWAPPED)


def _turns_swapped(events: Sequence[Event], before: State, step: int) -> Iterator[Guess]:
    turns = list(islice(_turns(events, step), len(before.players)))
    for distance, turn in enumerate(turns):
        if distance and turn[0].player == before.turn:
            swapped = sum([turn, *turns[1:distance], turns[0]], ())
            yield Guess(_TURN_ORDER / distance**3, step, len(swapped), swapped, TURNS_SWAPPED)
