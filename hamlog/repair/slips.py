"""The slips that a scorekeeper may have made, each as a guess at what should stand there instead.

A guess's weight is roughly its chance: how common its kind of slip is, shared among the places where that
slip could be made and the ways to make it there.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from math import factorial, prod

from msgspec import Struct, structs
from msgspec.structs import replace

from hamlog.engine.claims import doubts
from hamlog.engine.deals import unused_cards
from hamlog.engine.moves import conceivable_actions
from hamlog.engine.rules import advance
from hamlog.model.cards import COLORS, ROWS, UNKNOWN, VALUE, Card, Cards
from hamlog.model.events import Action, Block, Count, Event, Foul, Hamster, Result, Rules, Score, Start, Tally
from hamlog.model.problems import Code, IllegalEvent
from hamlog.model.state import Laid, State, Took

_ROW = 1 / 280
_COLOR = 1 / 150
_COUNT = 1 / 75
_CARD = 1 / 700
_GIVER = 1 / 45
_PLAYER = 1 / 250
_LEFT_OUT = 1 / 800
_TWICE = 1 / 10
_STRAY = 1 / 20_000
_OTHER_ACTION = 1 / 50_000
_FIGURE = 1 / 16
_RULE = 1 / 20
_WRITTEN_TWICE = "written twice"
# How much less likely a game is for a set kept back, and for a tally unlike any real game's.
_KEEPING_A_SET = 0.2
_IMPLAUSIBLE = 0.01
# A missing or extra action upsets the order of play within a turn or two.
_NEARBY = 5
# No row ever holds more cards.
_LONGEST_LIST = 40
# Which card is which matters to no other problem.
_OF_CARDS: tuple[Code, ...] = ("impossible-cards", "wrong-take")


class Guess(Struct, frozen=True, gc=False):
    """From step `at` on, `added` should stand in place of `removed` events."""

    weight: float
    at: int
    removed: int
    added: tuple[Event, ...]
    slip: str


def guesses(events: Sequence[Event], lines: Sequence[int], states: Sequence[State], code: Code) -> Iterator[Guess]:
    """`states` are those before the problem, so the slip is at step len(states) or earlier."""
    last = len(states)
    actions = [step for step in range(last + 1) if isinstance(events[step], Action)]
    nearby = actions[-_NEARBY:][0] if actions else last
    for step, event in enumerate(events[: last + 1]):
        for weight, mended, slip in _misread(
            event, states[step - 1] if step else None, cards=code in _OF_CARDS or step == last
        ):
            yield Guess(weight, step, 1, (mended,), slip)
        if step == last:
            yield from (Guess(_CARD, step, 1, (mended,), "a card too many or too few") for mended in _resized(event))
        if step and step >= nearby:
            yield from _out_of_order(events, lines, states[step - 1], step)
    if last:
        yield from _wrong_figures(events, states[-1], last)


def _misread(event: Event, before: State | None, *, cards: bool) -> Iterator[tuple[float, Event, str]]:
    match event:
        case Start():
            rules = event.rules or Rules()
            for rule, setting in structs.asdict(rules).items():
                other = replace(rules, **{rule: not setting})
                yield _RULE, replace(event, rules=other if other.unusual() else None), f"the house rule {rule}"
        case Hamster():
            for row in range(1, ROWS + 1):
                if row != event.row:
                    yield _ROW * (1.2 if abs(row - event.row) == 1 else 1), replace(event, row=row), "a wrong row"
        case Block() | Foul():
            for color in COLORS:
                if color != event.color:
                    yield (
                        _COLOR * (1.5 if VALUE[color] == VALUE[event.color] else 1),
                        replace(event, color=color),
                        "a wrong color",
                    )
            if isinstance(event, Block) and before:
                value = VALUE[event.color]
                for count in range(value, before.players[before.seat].hand + 1, value):
                    if count != event.count:
                        yield (
                            _COUNT / -(-abs(count - event.count) // value),
                            replace(event, count=count),
                            "a wrong count",
                        )
        case Score() if before:
            for giver in (*before.names, None):
                # Leaving the giver out would only hide the slip, unless there is none.
                if giver not in (event.giver, event.player):
                    yield _GIVER * (1 if giver else 0.1), replace(event, giver=giver), "a wrong giver"
    if cards:
        for place, listed in _card_lists(event):
            for index, card in enumerate(listed[:_LONGEST_LIST]):
                for color in COLORS:
                    if card != UNKNOWN and card != color:
                        mended = _with_cards(event, place, (*listed[:index], color, *listed[index + 1 :]))
                        yield _CARD * (1.2 if VALUE[color] == VALUE[card] else 1), mended, "a wrong card"


def _card_lists(event: Event) -> Iterator[tuple[str | int, Cards]]:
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
    for place, cards in _card_lists(event):
        for index in range(min(len(cards), _LONGEST_LIST) + 1):
            yield _with_cards(event, place, (*cards[:index], UNKNOWN, *cards[index:]))
            if index < len(cards):
                yield _with_cards(event, place, cards[:index] + cards[index + 1 :])
        if isinstance(place, str) and place != "rows":
            yield replace(event, **{place: None})


def _out_of_order(events: Sequence[Event], lines: Sequence[int], before: State, step: int) -> Iterator[Guess]:
    event = events[step]
    # On a sheet, a whole turn shares a line, and a slip may cover both of its actions.
    turn = [event]
    if isinstance(event, Action) and lines[step + 1 : step + 2] == [lines[step]]:
        turn += [e for e in events[step + 1 : step + 2] if isinstance(e, Action) and e.player == event.player]
    for size in range(1, len(turn) + 1):
        part = tuple(turn[:size])
        neighbors = events[max(0, step - size) : step], events[step + size : step + 2 * size]
        twice = _timeless(part) in map(_timeless, neighbors)
        # Striking out a result that disagrees would mend nothing, only hide the slip.
        if twice or not (isinstance(event, Tally | Result) and before.finished):
            yield Guess(_TWICE if twice else _STRAY, step, size, (), _WRITTEN_TWICE if twice else "a stray line")
        if isinstance(event, Action) and before.turn not in (None, event.player):
            yield Guess(_PLAYER, step, size, tuple(replace(e, player=before.turn) for e in part), "a wrong player")
    for action in conceivable_actions(before):
        yield Guess(_LEFT_OUT, step, 0, (action,), "an action left out")
        if isinstance(event, Action) and type(action) is not type(event):
            yield Guess(_OTHER_ACTION, step, 1, (action,), "a wrong action")
        if isinstance(event, Action) and event.player != action.player and len(set(lines)) < len(lines):
            with suppress(IllegalEvent):
                for second in conceivable_actions(advance(before, action)):
                    if second.player == action.player:
                        yield Guess(_LEFT_OUT / 10, step, 0, (action, second), "a turn left out")


def _timeless(events: Sequence[Event]) -> list[Event]:
    return [replace(event, at=None) for event in events]


def _wrong_figures(events: Sequence[Event], before: State, step: int) -> Iterator[Guess]:
    event = events[step]
    if not isinstance(event, Tally | Result):
        return
    figures = event.counts if isinstance(event, Tally) else event.scores
    strangers = [name for name in figures if name not in before.names]
    missing = [name for name in before.names if name not in figures]
    if len(strangers) == len(missing) == 1:
        renamed = {missing[0] if name in strangers else name: value for name, value in figures.items()}
        field = "counts" if isinstance(event, Tally) else "scores"
        yield Guess(_FIGURE, step, 1, (replace(event, **{field: renamed}),), "a wrong player")
    if strangers or missing:
        return
    if isinstance(event, Result):
        # Where the result is the whole record, its own scores are all there is to go by.
        with suppress(IllegalEvent):
            yield from _copied_result(
                event, before if before.finished else advance(before, replace(event, winners=None)), step
            )
    if isinstance(event, Tally) and before.finished and before.basis != "scores":
        counts = {
            line.name: Count(
                line.pile or 0, line.hand or 0, None if event.counts[line.name].blockade is None else line.blockade
            )
            for line in before.scores
        }
        wrong = sum(event.counts[name] != count for name, count in counts.items())
        yield Guess(_FIGURE / 30 ** (wrong - 1), step, 1, (replace(event, counts=counts),), "a wrong count")
    first = step - (isinstance(event, Result) and isinstance(events[step - 1], Tally))
    pair = events[first : first + 2]
    tally = next((claim for claim in pair[:1] if isinstance(claim, Tally)), None)
    result = next(
        (claim for claim in pair if isinstance(claim, Result) and claim.scores.keys() == figures.keys()), None
    )
    for name in figures:
        row = {} if tally is None else {f: v for f, v in structs.asdict(tally.counts[name]).items() if v is not None}
        row |= {"score": result.scores[name]} if result else {}
        for weight, changed, slip in _miswritten(row):
            mended: list[Event] = []
            if tally and changed.keys() - {"score"}:
                count = replace(tally.counts[name], **{f: v for f, v in changed.items() if f != "score"})
                mended.append(replace(tally, counts=tally.counts | {name: count}))
            at = first if mended or not tally else first + 1
            if result and "score" in changed:
                mended.append(replace(result, scores=result.scores | {name: changed["score"]}))
            if at <= step:
                yield Guess(weight, at, len(mended), tuple(mended), slip)


def _copied_result(result: Result, before: State, step: int) -> Iterator[Guess]:
    scores = {line.name: line.score for line in before.scores}
    scores = {name: scores[name] for name in result.scores}
    wrong = sum(result.scores[name] != score for name, score in scores.items())
    swapped = sorted(result.scores.values()) == sorted(scores.values())
    weight = _FIGURE if wrong <= 1 or swapped else _FIGURE / 300 ** (wrong - 1)
    right_winners = result.winners is None or set(result.winners) == set(before.winners)
    mended = replace(result, scores=scores, winners=result.winners if right_winners else before.winners)
    yield Guess(weight, step, 1, (mended,), "a wrong total" if wrong else "a wrong winner")


def _miswritten(row: dict[str, int]) -> Iterator[tuple[float, dict[str, int], str]]:
    """Other readings of one player's figures."""
    for field, value in row.items():
        digits = str(abs(value))
        if len(digits) == 2 and digits[0] != digits[1]:
            yield _FIGURE * 2, {field: int(digits[::-1]) * (1 if value > 0 else -1)}, "swapped digits"
        if len(digits) > 1:
            for index in range(len(digits)):
                yield _FIGURE / 30, {field: int(digits[:index] + digits[index + 1 :])}, "a digit too many"
        if value:
            yield _FIGURE / 2, {field: -value}, "a wrong sign"
    for one, other in combinations(row, 2):
        if row[one] != row[other]:
            yield _FIGURE * 2, {one: row[other], other: row[one]}, "swapped columns"
    if {"pile", "hand", "score"} <= row.keys() and (gap := Count(row["pile"], row["hand"]).score - row["score"]):
        yield _FIGURE / 2, {"score": row["score"] + gap}, "a wrong total"
        yield _FIGURE / 4, {"pile": row["pile"] - gap}, "a wrong count"
        yield _FIGURE / 4, {"hand": row["hand"] + gap}, "a wrong count"


def plausibility(guess: Guess, replaced: Sequence[Event], end: State) -> float:
    """How likely the mended game is in itself, up to a factor that all guesses share."""
    # The more orders of the deck fit a record, the likelier it is.
    unused = unused_cards(end).values()
    orders = factorial(sum(unused)) / prod(map(factorial, unused))
    if guess.slip != _WRITTEN_TWICE:
        # A guess is no likelier for merely dropping cards that were written down.
        orders /= len(COLORS) ** (_cards_named(replaced) - _cards_named(guess.added))
    return orders * _KEEPING_A_SET ** _sets_kept_back(end) * (_IMPLAUSIBLE if doubts(end) else 1)


def _cards_named(events: Sequence[Event]) -> int:
    named = sum(len(cards) - cards.count(UNKNOWN) for event in events for _, cards in _card_lists(event))
    return min(named, _LONGEST_LIST)


def _sets_kept_back(end: State) -> int:
    """The blocks after which a whole set of that color was surely still in the hand."""
    hands = [Counter[Card]() for _ in end.players]
    kept = 0
    for moved in end.movements:
        hand = hands[moved.seat]
        if isinstance(moved, Took):
            hand.update(moved.cards)
        elif isinstance(moved, Laid):
            hand[moved.color] = max(0, hand[moved.color] - moved.count)
            kept += hand[moved.color] >= VALUE[moved.color]
        else:
            for color in COLORS:
                hand[color] = max(0, hand[color] - moved.cards.count(color) - moved.cards.count(UNKNOWN))
    return kept
