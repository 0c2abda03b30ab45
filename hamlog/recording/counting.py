"""A game's two ends: its beginning, and the count of the cards."""

from msgspec.structs import replace

from hamlog.engine.verdict import standing_events, validate
from hamlog.formats.log.ending import LastGame
from hamlog.messages import Message, message
from hamlog.model.events import Event, Result, Start, Tally, Undo, has_moves
from hamlog.model.game import Game
from hamlog.model.problems import Refused
from hamlog.model.state import State
from hamlog.recording.changes import cancellable, is_disputed, result_of


def begin(start: Start, figures: Tally | Result | None, last: LastGame) -> list[Event]:
    """The next game. With final `figures`, those are its whole record."""
    counts: list[Event] = [figures] if figures else []
    _require_valid([start, *counts])
    is_begun = last.is_open and not cancellable(last.game.events) and last.game.start
    return counts if is_begun and replace(is_begun, at=None) == start else [start, *counts]


def is_under_way(last: LastGame) -> bool:
    """Whether it has moves, and waits for more or for a count that agrees."""
    return has_moves(step.event for step in last.steps) and (last.is_open or is_disputed(last))


def count(tally: Tally, last: LastGame) -> list[Event]:
    """The count takes the place of any earlier one. It is kept even if it disagrees with the moves."""
    events = standing_events(last.game)
    played = [event for event in events if not isinstance(event, Tally | Result)]
    undos: list[Event] = [Undo()] * (len(events) - len(played))
    end = validate(Game(played))
    if end.valid and end.finished and end.state and differences(tally, end.state):
        return [*undos, tally]
    _require_valid([*played, tally])
    return [*undos, tally, result_of(end.state)] if has_moves(played) and end.state else [*undos, tally]


def _require_valid(events: list[Event]) -> None:
    if problem := validate(Game(events)).problem:
        raise Refused(problem.said)


def dispute(last: LastGame) -> Message | None:
    """Each count that differs from the moves, where the game's problem would name only the first."""
    if not is_disputed(last) or last.verdict.basis != "moves":
        return None
    claim, end = standing_events(last.game)[len(last.steps)], last.steps[-1].state
    found = differences(claim, end) if isinstance(claim, Tally) and end.finished else ()
    return message("recording.disagree", differences=found) if found else None


def differences(tally: Tally, end: State) -> tuple[Message, ...]:
    return tuple(
        message(kind, name=player.name, counted=counted, logged=logged)
        for player in end.players
        if (cards := tally.counts.get(player.name))
        for kind, counted, logged in (
            ("recording.pile", cards.pile, player.pile),
            ("recording.hand", cards.hand, player.hand),
        )
        if counted != logged
    )
