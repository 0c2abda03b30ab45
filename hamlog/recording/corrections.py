"""Changing earlier moves. A log is never rewritten, so that is some undos, and the later moves once more."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hamlog.engine.rules import advance, givers, refill_size, why_giver
from hamlog.engine.verdict import standing_events, trace
from hamlog.formats.log.appending import DISPUTES
from hamlog.formats.log.ending import LastGame
from hamlog.messages import message
from hamlog.model.cards import UNKNOWN, unknown
from hamlog.model.events import Action, Event, Hamster, Score, Tally, Undo, renamed
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent, Refused
from hamlog.model.state import State
from hamlog.recording.changes import cancellable, is_disputed, named, played, result_of
from hamlog.recording.scorebook import up_to


class GiverNeeded(Refused):
    """The correction makes opponents tie at a later score, on this table. Make it again, and say who gave."""

    def __init__(self, step: int, state: State) -> None:
        super().__init__(message("recording.who-gave", step=step, name=state.turn, why=why_giver(state)))
        self.state = state


def change(step: int, action: Action | None, last: LastGame, gave: Sequence[str] = ()) -> list[Event]:
    """Another action at that step, or none. `gave` has the answer to each GiverNeeded so far."""
    old = _action_at(step, last)
    if isinstance(action, Hamster) and isinstance(old, Hamster):
        # Whichever row was taken, the same cards were drawn.
        refill = old.refill if action.refill is None else action.refill
        action = replace(action, refill=refill if set(refill or ()) - {UNKNOWN} else None)
    return _spliced(last, step, [replace(action, at=old.at)] if action else [], step + 1, gave)


def insert(step: int, action: Action, last: LastGame, gave: Sequence[str] = ()) -> list[Event]:
    """An action that was missed before that step."""
    _action_at(step, last)
    return _spliced(last, step, [action], step, gave)


def rename(players: Sequence[str], last: LastGame) -> list[Event]:
    """The same seats under these names."""
    if not last.steps or len(players) != len(seated := last.steps[0].state.names):
        raise Refused(message("recording.same-seats"))
    names = dict(zip(seated, players, strict=True))
    return rewrite([renamed(event, names) for event in standing_events(last.game)], last)


def back_to(bookmark: int, last: LastGame) -> list[Event]:
    """Take back a correction as a whole: the game stands as it did at that bookmark."""
    if not (earlier := standing_events(up_to(bookmark, last.game))):
        raise Refused(message("rules.nothing-to-undo"))
    return _difference(last, earlier)


def _action_at(step: int, last: LastGame) -> Action:
    events = standing_events(last.game)[: len(last.steps) + 1]
    if not (0 < step < len(events) and isinstance(action := events[step], Action)):
        raise Refused(message("recording.no-such-step", step=step))
    return action


def _spliced(last: LastGame, step: int, new: list[Action], rest: int, gave: Sequence[str]) -> list[Event]:
    """The game before `step`, then what is `new`, then the game from the step `rest` on."""
    state = last.steps[step - 1].state
    for action in new:
        state = played(state, action)
    return rewrite([*standing_events(last.game)[:step], *new, *_made_again(state, last, rest, iter(gave))], last)


def _made_again(state: State, last: LastGame, first: int, gave: Iterator[str]) -> Iterator[Event]:
    """A scorekeeper enters what was done, and hamlog adds by whom. So after a correction it does that again."""
    events = standing_events(last.game)
    for step, event in enumerate(events[first:], first):
        if isinstance(event, Action) and state.turn:
            event = replace(event, player=state.turn)
        if isinstance(event, Hamster) and event.refill is not None:
            event = replace(event, refill=(event.refill + unknown(due := refill_size(state)))[:due])
        elif isinstance(event, Score) and state.turn and (giver := _giver(state, last, step, gave)) != event.giver:
            event = replace(event, giver=giver, gift=None if event.giver else event.gift)
        yield event
        try:
            state = advance(state, event)
        except IllegalEvent:
            yield from events[step + 1 :]
            return


def _giver(state: State, last: LastGame, step: int, gave: Iterator[str]) -> str | None:
    """In a tie, the recorded giver stands only if it was chosen from these very players."""
    owing = givers(state)
    if len(owing) <= 1 or not state.players[state.seat].top:
        return state.names[owing[0]] if owing else None
    if step < len(last.steps) and isinstance(score := last.steps[step].event, Score):
        before = last.steps[step - 1].state
        if (before.seat, givers(before)) == (state.seat, owing):
            return score.giver
    if (giver := next(gave, None)) is None:
        raise GiverNeeded(step, state)
    return giver


def as_entered(last: LastGame) -> list[Event]:
    """The standing events, without the givers that hamlog added because only one could owe the gift."""
    events = standing_events(last.game)
    for before, step in zip(last.steps, last.steps[1:], strict=False):
        if isinstance(step.event, Score) and not step.event.gift and len(givers(before.state)) == 1:
            events[step.number] = replace(step.event, giver=None)
    return events


def rewrite(wanted: Sequence[Event], last: LastGame) -> list[Event]:
    """The game gets these standing events, in one append, so that it is never left half corrected."""
    steps, verdict = trace(Game(wanted))
    # A count that disagreed before may take a second correction to agree.
    if verdict.problem and not (steps and is_disputed(last) and verdict.problem.code in DISPUTES):
        if not steps:
            raise Refused(verdict.problem.said)
        try:
            played(steps[-1].state, misfit := wanted[len(steps)])
        except Refused as error:
            raise Refused(message("recording.misfit", step=len(steps), move=named(misfit), why=error.said)) from None
    events = _difference(last, wanted)
    agrees_now = events and isinstance(events[-1], Tally) and verdict.valid
    return [*events, result_of(steps[-1].state)] if agrees_now else events


def _difference(last: LastGame, wanted: Sequence[Event]) -> list[Event]:
    old, new = cancellable(last.game.events), cancellable(wanted)
    if wanted[0] != last.game.start:
        # No undo reaches a start, so the game is written anew, and only its start is left of the old one.
        return [*[Undo()] * len(old), *wanted]
    pairs = enumerate(zip(old, cancellable(as_entered(last)), new, strict=False))
    common = next((count for count, (*same, other) in pairs if other not in same), min(len(old), len(new)))
    return [*[Undo()] * (len(old) - common), *new[common:]]
