"""What to append when a scorekeeper enters a move, takes it back, or brings it back."""

from collections.abc import Sequence

from hamlog.engine import moves
from hamlog.engine.verdict import standing
from hamlog.formats.log.appending import DISPUTES
from hamlog.formats.log.ending import LastGame
from hamlog.messages import Message, computed, message
from hamlog.model.events import Action, Event, Note, Result, Start, Undo, timeless
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent, Refused
from hamlog.model.state import State
from hamlog.recording.scorebook import Forbidden
from hamlog.story.scenes import brief


def cancellable(events: Sequence[Event]) -> list[Event]:
    """The standing events that undos can reach."""
    return [events[index] for index in standing(events) if not isinstance(events[index], Start | Note | Undo)]


def is_disputed(last: LastGame) -> bool:
    """The moves are legal, but the counted cards disagree with them."""
    return last.verdict.problem is not None and last.verdict.problem.code in DISPUTES


def named(event: Event) -> Message:
    """Such as "Anna: take 7 + LG DB ?"."""
    if not isinstance(event, Action):
        return brief(event)
    from hamlog.notation.writing import write_action

    return message("recording.move", name=event.player, move=computed(write_action, event))


def result_of(end: State) -> Result:
    return Result({line.name: line.score for line in end.scores}, end.winners)


def played(state: State, event: Event) -> State:
    """Raises Forbidden. Its reason names no line, since a scorekeeper sees only steps."""
    try:
        return moves.step(state, event)
    except IllegalEvent as error:
        raise Forbidden(error.said) from None


def enter(action: Action, last: LastGame) -> list[Event]:
    if last.exists and (problem := last.verdict.problem):
        raise Refused(problem.said.located())
    if last.steps:
        played(last.steps[-1].state, action)
    return [action]


def undo(_: LastGame) -> list[Event]:
    return [Undo()]


def undone(last: LastGame) -> Message | None:
    """What to say once the next undo is made."""
    events = cancellable(last.game.events)
    return message("recording.undone", move=named(events[-1])) if events else None


def redo(last: LastGame) -> list[Event]:
    if (event := last_undone(last.game)) is None:
        raise Refused(message("recording.nothing-to-redo"))
    return [event]


def last_undone(game: Game) -> Event | None:
    """What a redo brings back. Any other new event ends that, as in an editor."""
    done: list[Event] = []
    undone: list[Event] = []
    for event in game.events:
        if isinstance(event, Undo):
            undone += [done.pop()] if done else []
        elif not isinstance(event, Start | Note):
            done.append(event)
            again = undone and timeless(undone[-1:]) == timeless([event])
            del undone[-1 if again else 0 :]
    return undone[-1] if undone else None
