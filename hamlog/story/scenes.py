"""A game told in a player's words. The terminal, the viewer and the web page all tell it from here."""

from collections.abc import Sequence
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from hamlog.engine.rules import givers, refilled_rows, why_giver
from hamlog.engine.sight import gift_given
from hamlog.engine.verdict import Step, standing
from hamlog.model.cards import ACTIONS_PER_TURN, CODE, UNKNOWN, Cards
from hamlog.model.events import Action, Block, Event, Foul, Hamster, Note, Result, Score, Start, Tally
from hamlog.model.game import Game
from hamlog.model.state import State, Took
from hamlog.model.words import color_name, counted, listed, shortened, spelled


class Scene(Struct, frozen=True):
    """One step, with what a display needs to say about it. Rows count from 1, seats from 0."""

    step: Step
    sentence: str
    brief: str
    # Counts from 1. The start has 0, and whatever is no action keeps the turn before it.
    turn: int
    opens_turn: bool = False
    actor: int | None = None
    taken_row: int | None = None
    refilled: tuple[int, ...] = ()
    gained: Cards = ()
    # The figures of the score table that the event changed, as (field, seat).
    changed: frozenset[tuple[str, int]] = frozenset()

    def gained_in(self, seat: int, hand: Cards) -> frozenset[int]:
        """The places in a sorted hand of the cards that it has just taken."""
        gained = self.gained if seat == self.actor else ()
        return frozenset(index for index, card in enumerate(hand) if hand[index:].count(card) <= gained.count(card))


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
    changed = frozenset(
        (field, seat)
        for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True))
        for field in ("hand", "blockade", "pile", "score")
        if old is not new and getattr(old, field) != getattr(new, field)
    )
    scene = Scene(step, text, brief(event), turn + opens, opens, before.seat, changed=changed)
    if isinstance(event, Hamster):
        return replace(
            scene, taken_row=event.row, refilled=tuple(refilled_rows(before, event.row)), gained=_taken(after)
        )
    return scene


def after_problem(game: Game, good_steps: int) -> list[tuple[int, str]]:
    """The event at the problem and all that follows it, unjudged, each with its line."""
    events = [(game.line(index), game.events[index]) for index in standing(game.events)[good_steps:]]
    lines = [
        (line, f"{event.player} {brief(event)}" if isinstance(event, Action) else brief(event))
        for line, event in events
    ]
    if game.problem and game.problem.line:
        lines += [(line, game.text(line) or "") for line in game.source if line >= game.problem.line]
    return lines


def title(game: Game) -> str:
    start = game.start
    parts = (
        start and start.title,
        PurePath(game.file).name,
        game.sheet,
        game.number > 1 and f"game {game.number}",
        start and start.date,
    )
    return " · ".join(str(part) for part in parts if part)


def brief(event: Event) -> str:
    """For a move list: no player, and no cards but those laid."""
    match event:
        case Hamster():
            return f"take {event.row}"
        case Block():
            return f"block {event.count} {CODE[event.color]}"
        case Foul():
            return f"foul {CODE[event.color]}"
        case Note():
            return f"# {shortened(event.text, 60)}"
    return type(event).__name__.lower()


def sentence(before: State, event: Event, after: State) -> str:
    match event:
        case Start():
            rules = (event.rules.unusual() if event.rules else {}).items()
            house = (
                f" House rules: {listed(f'{rule} is ' + ('on' if on else 'off') for rule, on in rules)}."
                if rules
                else ""
            )
            return f"{listed(event.players)} sit down to play.{house}"
        case Note():
            return f"Note: {event.text}"
        case Tally():
            return "The cards are counted" + (
                f". {outcome(after)}" if after.reported else ", and agree with the moves."
            )
        case Result():
            return (
                f"The scores are written down{'' if after.basis == 'scores' else ', and are right'}. {outcome(after)}"
            )
    assert isinstance(event, Action)  # An undo never stands.
    return f"{event.player} {_deed(before, event, after)}" + (" That ends the game." if after.finished else "")


def _deed(before: State, action: Action, after: State) -> str:
    player = before.players[before.seat]
    match action:
        case Hamster():
            text = f"takes row {action.row}: {_cards(_taken(after))}."
            rows = refilled_rows(before, action.row)
            new = [after.rows[row - 1][-1] for row in rows]
            if any(card != UNKNOWN for card in new):
                places = f"Rows {listed(rows)} get" if len(rows) > 1 else f"Row {rows[0]} gets"
                text += f" {places} {listed(map(color_name, new))}."
            return text + (" The draw pile is empty." if before.draw and not after.draw else "")
        case Block():
            total = after.players[before.seat].blockade
            return f"lays {action.count} {color_name(action.color)}; the blockade has {counted(total, 'card')}."
        case Foul():
            return f"is caught laying {color_name(action.color)}, which is blocked, and the turn ends."
        case Score():
            text = f"scores {counted(player.blockade, 'card')}."
            gave = gift_given(before, after)
            if gave is None:
                return f"{text} There is no gift: {why_giver(before)}."
            giver, owing = before.players[gave.seat], givers(before)
            why = (
                "has the most cards"
                if owing == [gave.seat]
                else "is tied for the most cards"
                if gave.seat in owing
                else "does not owe it"
            )
            gift = counted(len(gave.cards), "card") if set(gave.cards) <= {UNKNOWN} else _cards(gave.cards)
            top = color_name(player.top or UNKNOWN)
            return f"{text} {giver.name} {why} ({giver.hand}), and gives {gift} for the {top} on top."


def outcome(state: State) -> str:
    """Who won, or who is next."""
    if not state.finished:
        which = "first" if state.actions_left == ACTIONS_PER_TURN else "second"
        return f"{state.turn} is next, with a {which} action."
    best = counted(max(line.score for line in state.scores), "point")
    return f"{listed(state.winners)} {'share the win' if len(state.winners) > 1 else 'wins'} with {best}."


def to_play(state: State) -> str:
    """What follows the name of the player in turn."""
    return f"to play, action {ACTIONS_PER_TURN - state.actions_left + 1} of {ACTIONS_PER_TURN}"


def _taken(after: State) -> Cards:
    moved = after.movements[-1]
    return moved.cards if isinstance(moved, Took) else ()


def _cards(cards: Cards) -> str:
    return counted(len(cards), "unknown card") if set(cards) == {UNKNOWN} else spelled(cards)
