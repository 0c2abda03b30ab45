"""A game told in a player's words. The terminal, the viewer and the web page all tell it from here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from hamlog.engine.rules import givers, refilled_rows, why_giver
from hamlog.engine.sight import gift_given
from hamlog.engine.verdict import Step, standing_events
from hamlog.messages import Language, Message, computed, message, verbatim
from hamlog.messages.phrases import color, colors, spaced
from hamlog.messages.wording import remembered
from hamlog.model.cards import ACTIONS_PER_TURN, UNKNOWN, Card, Cards, in_order
from hamlog.model.events import Action, Block, Event, Foul, Hamster, Note, Result, Rules, Score, Start, Tally, Undo
from hamlog.model.game import Game
from hamlog.model.state import State, Took
from hamlog.model.strings import shortened

_BRIEFS = {Start: "story.start", Tally: "story.tally", Result: "story.result", Undo: "story.undo"}
_color = remembered(color)


class Scene(Struct, frozen=True):
    """One step, with what a display needs to say about it. Rows count from 1, seats from 0."""

    step: Step
    sentence: Message
    brief: Message
    # Counts from 1. The start has 0, and whatever is no action keeps the turn before it.
    turn: int
    opens_turn: bool = False
    actor: int | None = None
    taken_row: int | None = None
    refilled: tuple[int, ...] = ()
    gained: Cards = ()
    # For an action, the state that it was taken in.
    before: State | None = None

    def changes(self, field: str, seat: int) -> bool:
        """Whether the event changed this figure of the score table."""
        old = (self.before or self.step.state).players[seat]
        return bool(getattr(old, field) != getattr(self.step.state.players[seat], field))

    def gained_in(self, seat: int, hand: Cards) -> frozenset[int]:
        """The places in a sorted hand of the cards that it has just taken."""
        gained = in_order(card for card in self.gained if card in hand) if seat == self.actor else ()
        return frozenset(newest(hand, gained))


def newest(hand: Sequence[str], gained: Sequence[str]) -> tuple[int, ...]:
    """Where the gained cards lie in a hand, which is last among those of their color. Both are sorted."""
    # The last of them is the last of its color, the one before it the last but one, and so on.
    return tuple([hand.index(card) + hand.count(card) - gained[at:].count(card) for at, card in enumerate(gained)])


def scenes(steps: Sequence[Step]) -> list[Scene]:
    told: list[Scene] = []
    for step in steps:
        told.append(_scene(told[-1] if told else None, step))
    return told


def _scene(previous: Scene | None, step: Step) -> Scene:
    event, after = step.event, step.state
    before, turn = (previous.step.state, previous.turn) if previous else (after, 0)
    text = sentence(before, event, after)
    if not isinstance(event, Action):
        return Scene(step, text, brief(event), turn)
    opens = before.actions_left == ACTIONS_PER_TURN
    if not isinstance(event, Hamster):
        return Scene(step, text, brief(event), turn + opens, opens, before.seat, before=before)
    rows = tuple(refilled_rows(before, event.row))
    return Scene(step, text, brief(event), turn + opens, opens, before.seat, event.row, rows, _taken(after), before)


def after_problem(game: Game, good_steps: int) -> list[tuple[int, Message]]:
    """The unjudged events, and then the file's own text from where it cannot be read, which opens no turn."""
    first = game.problem.line if game.problem else None
    passed = {one.line for one in game.passed_over} - {first}
    unread = [line for line in game.source if line >= first and line not in passed] if first else []
    return unjudged(game, good_steps) + [(0, verbatim(game.text(line) or "")) for line in unread]


def unjudged(game: Game, good_steps: int) -> list[tuple[int, Message]]:
    """The event at the problem and all that follow it, each with the turn that it opens, or 0."""
    told, turn, player = [], 0, None
    for event in standing_events(game):
        actor = event.player if isinstance(event, Action) else None
        opens = actor not in (None, player)
        turn, player = turn + opens, actor or player
        told.append((turn if opens else 0, spaced(actor, brief(event))))
    return told[good_steps:]


def title(game: Game) -> Message:
    start = game.start
    number = game.number > 1 and message("story.game", number=game.number)
    parts = start and start.title, PurePath(game.file).name, game.sheet, number, start and start.date
    return message("story.title", parts=tuple(filter(None, parts)))


def brief(event: Event) -> Message:
    """For a move list, in the reader's notation: no player, and no cards but those laid."""
    match event:
        case Hamster():
            return _in_notation(Hamster("", event.row))
        case Score():
            return _in_notation(Score(""))
        case Block() | Foul():
            return _in_notation(replace(event, player="", at=None))
        case Note():
            return verbatim(f"# {shortened(event.text, 60)}")
    return message(_BRIEFS[type(event)])


@remembered
def _in_notation(action: Action) -> Message:
    return computed(_written, action)


def _written(action: Action, language: Language) -> str:
    # A replay in the terminal shows no move list, and starts sooner without the notation.
    from hamlog.notation.writing import write_action

    return write_action(action, language)


def sentence(before: State, event: Event, after: State) -> Message:
    match event:
        case Start():
            rules = house_rules(event.rules)
            house = message("story.house-rules", rules=rules) if rules else None
            return spaced(message("story.sit-down", names=event.players), house)
        case Note():
            return message("story.note", text=event.text)
        case Tally():
            return message("story.counted" if after.reported else "story.counted-rightly", outcome=outcome(after))
        case Result():
            kind = "story.written" if after.basis == "scores" else "story.written-rightly"
            return message(kind, outcome=outcome(after))
    assert isinstance(event, Action)  # An undo never stands.
    first, *more = *_deed(before, event, after), *([message("story.ends")] if after.finished else [])
    return spaced(first, *more) if more else first


def house_rules(rules: Rules | None) -> tuple[Message, ...]:
    """A sentence for each that differs from its default."""
    return tuple(message(f"story.rule-{rule}") for rule in (rules.unusual() if rules else ()))


def _deed(before: State, action: Action, after: State) -> Iterator[Message]:
    name = action.player
    match action:
        case Hamster():
            cards = _cards(in_order(_taken(after)), "story.unknown-cards")
            yield message("story.takes", name=name, row=action.row, cards=cards)
            rows = refilled_rows(before, action.row)
            if new := tuple([(row, card) for row in rows if (card := after.rows[row - 1][-1]) != UNKNOWN]):
                yield _refilled(new)
            if before.draw and not after.draw:
                yield message("story.drawn-out")
        case Block():
            yield _lays(name, action.count, action.color, after.players[before.seat].blockade)
        case Foul():
            yield message("story.fouls", name=name, color=color(action.color))
        case Score():
            yield _scores(name, before.players[before.seat].blockade)
            yield _gift(before, after)


@remembered
def _refilled(new: tuple[tuple[int, Card], ...]) -> Message:
    return message("story.refilled", rows=tuple(row for row, _ in new), colors=colors(card for _, card in new))


@remembered
def _lays(name: str, count: int, card: Card, total: int) -> Message:
    return message("story.lays", name=name, count=count, color=color(card), total=total)


@remembered
def _scores(name: str, count: int) -> Message:
    return message("story.scores", name=name, count=count)


def _gift(before: State, after: State) -> Message:
    gave = gift_given(before, after)
    if gave is None:
        return message("story.no-gift", why=why_giver(before))
    giver, owing, top = before.players[gave.seat], givers(before), before.players[before.seat].top or UNKNOWN
    kind = "story.gives" if owing == [gave.seat] else "story.gives-tied" if gave.seat in owing else "story.gives-unduly"
    gift = _cards(in_order(gave.cards), "common.cards")
    return message(kind, name=giver.name, hand=giver.hand, gift=gift, top=_color(top))


def outcome(state: State) -> Message:
    """Who won, or who is next."""
    if not state.finished:
        kind = "story.first-is-next" if state.actions_left == ACTIONS_PER_TURN else "story.second-is-next"
        return message(kind, name=state.turn)
    winners, lines = state.winners, state.reported or state.players
    return message("story.wins", names=winners, points=lines[state.names.index(winners[0])].score)


def to_play(state: State) -> Message:
    """Whose turn it is, and which action of it."""
    return _to_play(state.turn, ACTIONS_PER_TURN - state.actions_left + 1)


@remembered
def _to_play(name: str | None, action: int) -> Message:
    return message("story.to-play", name=name, action=action, actions=ACTIONS_PER_TURN)


def _taken(after: State) -> Cards:
    moved = after.movements[-1]
    return moved.cards if isinstance(moved, Took) else ()


@remembered
def _cards(cards: Cards, if_all_unknown: str) -> Message:
    counts = Counter(cards)
    unknown = counts.pop(UNKNOWN, 0)
    if not counts:
        return message(if_all_unknown, count=unknown)
    items = [message("common.of-color", count=count, color=color(card)) for card, count in counts.items()]
    return message("common.listed", items=(*items, *[message("story.unknown-cards", count=unknown)] * bool(unknown)))
