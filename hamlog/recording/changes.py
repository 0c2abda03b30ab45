"""What to append for each thing that a scorekeeper does.

A log is never rewritten, so a correction is some undos, and the later moves once more.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hamlog.engine import moves
from hamlog.engine.rules import advance, givers, refill_size
from hamlog.engine.verdict import standing, standing_events, trace
from hamlog.formats.log.appending import DISPUTES
from hamlog.formats.log.ending import LastGame
from hamlog.messages import Message, computed, message
from hamlog.model.cards import UNKNOWN, unknown
from hamlog.model.events import Action, Event, Hamster, Note, Result, Score, Start, Tally, Undo
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State
from hamlog.recording.scorebook import Forbidden, Refused, timeless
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


def enter(action: Action, last: LastGame) -> list[Event]:
    """Whether the action is legal is judged as it is appended."""
    if last.exists and (problem := last.verdict.problem):
        raise Refused(problem.said.located())
    return [action]


def undo(_: LastGame) -> list[Event]:
    return [Undo()]


def redo(last: LastGame) -> list[Event]:
    event = last_undone(last.game)
    return [event] if event else []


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


def change(step: int, action: Action | None, last: LastGame) -> list[Event]:
    """Another action at that step, or none."""
    events = _with_action_at(step, last)
    old = events[step]
    if isinstance(action, Hamster) and isinstance(old, Hamster):
        # Whichever row was taken, the same cards were drawn.
        refill = old.refill if action.refill is None else action.refill
        action = replace(action, refill=refill if set(refill or ()) - {UNKNOWN} else None)
    return _spliced(last, step, action and replace(action, at=old.at), events[step + 1 :])


def insert(step: int, action: Action, last: LastGame) -> list[Event]:
    """An action that was missed before that step."""
    return _spliced(last, step, action, _with_action_at(step, last)[step:])


def _with_action_at(step: int, last: LastGame) -> list[Event]:
    events = standing_events(last.game)
    if not (0 < step <= len(last.steps) and step < len(events) and isinstance(events[step], Action)):
        raise Refused(message("recording.no-such-step", step=step))
    return events


def _spliced(last: LastGame, step: int, new: Action | None, later: list[Event]) -> list[Event]:
    state = last.steps[step - 1].state
    try:
        state = moves.step(state, new) if new else state
    except IllegalEvent as error:
        raise Forbidden(error.said) from None
    return rewrite([*standing_events(last.game)[:step], *([new] if new else []), *_in_turn(state, later)], last)


def _in_turn(state: State, events: Sequence[Event]) -> Iterator[Event]:
    """A scorekeeper enters what was done, and hamlog adds by whom. So after a correction it does that again."""
    for place, event in enumerate(events):
        if isinstance(event, Action) and state.turn:
            event = _made_in(state, replace(event, player=state.turn))
        yield event
        try:
            state = advance(state, event)
        except IllegalEvent:
            yield from events[place + 1 :]
            return


def _made_in(state: State, action: Action) -> Action:
    """With the giver that the table now asks for, and as many new cards as it has left."""
    if isinstance(action, Score) and len(owing := [state.names[seat] for seat in givers(state)]) <= 1:
        return action if action.giver in (None, *owing) else replace(action, giver=(*owing, None)[0], gift=None)
    if isinstance(action, Hamster) and action.refill is not None:
        due = refill_size(state)
        return replace(action, refill=(action.refill + unknown(due))[:due])
    return action


def rewrite(wanted: Sequence[Event], last: LastGame) -> list[Event]:
    """The game gets these standing events, in one append, so that it is never left half corrected."""
    steps, verdict = trace(Game(wanted))
    # A count that disagreed before may take a second correction to agree.
    if verdict.problem and not (steps and is_disputed(last) and verdict.problem.code in DISPUTES):
        why = verdict.problem.said
        raise Refused(message("recording.misfit", step=len(steps), move=named(wanted[len(steps)]), why=why))
    events = _correction(last, wanted)
    agrees_now = events and isinstance(events[-1], Tally) and verdict.valid
    return [*events, result_of(steps[-1].state)] if agrees_now else events


def _correction(last: LastGame, wanted: Sequence[Event]) -> list[Event]:
    if wanted[0] != last.game.start:
        # No undo reaches a start, so the game begins anew. Its first beginning stays unfinished, and never counts.
        if last.exists and not last.is_open:
            raise Refused(message("recording.start-stands"))
        return list(wanted)
    old, new = cancellable(last.game.events), cancellable(wanted)
    pairs = enumerate(zip(old, new, strict=False))
    common = next((count for count, (one, other) in pairs if one != other), min(len(old), len(new)))
    return [*[Undo()] * (len(old) - common), *new[common:]]
