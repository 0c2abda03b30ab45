"""A whole game: resolve its undos, fold what stands, and find the first problem."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import takewhile
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from hamlog.engine.claims import doubts
from hamlog.engine.deals import all_in_the_open, explained
from hamlog.engine.rules import CardsNotHeld, advance, blocked_colors, set_up
from hamlog.engine.shortage import not_held, shortage
from hamlog.engine.sight import as_seen_by
from hamlog.messages import Message, Spot, message
from hamlog.model.events import Block, Event, Note, Result, Start, Tally, Undo
from hamlog.model.game import Game
from hamlog.model.problems import Code, IllegalEvent, InvalidGame, Problem, Unreadable, is_doubt
from hamlog.model.state import Basis, PlayerScore, State

# The key of an event's own spot in a layout.
_WHOLE = ("", "")


class Step(Struct, frozen=True):
    """A standing event and the state after it. Step 0 is the start."""

    number: int
    line: int
    event: Event
    state: State


class Verdict(Struct, frozen=True):
    """What checking a game found. `state` is the last good one, or None if the game never began."""

    state: State | None
    problem: Problem | None = None
    cautions: tuple[Message, ...] = ()

    @property
    def warnings(self) -> tuple[str, ...]:
        """The cautions in English."""
        return tuple(str(caution.located()) for caution in self.cautions)

    @property
    def valid(self) -> bool:
        return self.problem is None

    @property
    def finished(self) -> bool:
        return self.state is not None and self.state.finished

    @property
    def basis(self) -> Basis:
        return self.state.basis if self.state else "moves"

    @property
    def scores(self) -> tuple[PlayerScore, ...]:
        return self.state.scores if self.state else ()

    @property
    def winners(self) -> tuple[str, ...]:
        return self.state.winners if self.state else ()


def validate(game: Game, *, require_finished: bool = False, play_on: bool = False) -> Verdict:
    """Check a game. With `play_on`, an illegal move whose counts still follow is only a warning."""
    verdict = _plainly_valid(game) or _judge(game, standing(game.events), play_on)[1]
    if require_finished and verdict.valid and verdict.state and not verdict.finished:
        line = max(game.lines, default=len(game.events))
        said = message("rules.unfinished", turn=verdict.state.turn).at(line)
        return replace(verdict, problem=Problem.of("unfinished", said, game.text(line)))
    return verdict


def replay(game: Game, *, seen_by: str | None = None, play_on: bool = False) -> Iterator[Step]:
    """Each step of a game, or only what one player saw of it. Raises InvalidGame after the last good step."""
    steps, verdict = trace(game, seen_by=seen_by, play_on=play_on)
    yield from steps
    if verdict.problem:
        raise InvalidGame(verdict.problem)


def trace(game: Game, *, seen_by: str | None = None, play_on: bool = False) -> tuple[list[Step], Verdict]:
    """The good steps of a game, and its verdict. The verdict rests on the whole record, whoever looks."""
    order = standing(game.events)
    states, verdict = _judge(game, order, play_on)
    events = [game.events[index] for index in order[: len(states)]]
    if seen_by is not None and states:
        events = as_seen_by(seen_by, events, states)
        states = _fold(events, [] if play_on else None)[0]
    steps = zip(order, events, states, strict=False)
    if is_doubt(verdict.problem):
        # Guessed scores name no winner.
        steps = zip(order, takewhile(lambda event: not isinstance(event, Tally | Result), events), states, strict=False)
    return [Step(n, game.line(index), event, state) for n, (index, event, state) in enumerate(steps)], verdict


def standing(events: Sequence[Event]) -> Sequence[int]:
    """The indexes of the events that no undo cancels. An undo with nothing to cancel stays, to be judged."""
    if Undo not in map(type, events):
        return range(len(events))
    lasting: list[int] = []
    cancellable: list[int] = []
    for index, event in enumerate(events):
        if isinstance(event, Undo) and cancellable:
            cancellable.pop()
        else:
            (lasting if isinstance(event, Start | Note | Undo) else cancellable).append(index)
    return sorted(lasting + cancellable)


def standing_events(game: Game) -> list[Event]:
    """An event's place in this list is its step."""
    return [game.events[index] for index in standing(game.events)]


def _plainly_valid(game: Game) -> Verdict | None:
    """Most games of an archive have no undo and no fault, and need none of the states along the way."""
    with suppress(IllegalEvent, Unreadable):
        if start := game.start:
            state = reduce(advance, game.events[1:], set_up(start))
            if not state.reported and (all_in_the_open(state) or explained(state)):
                return Verdict(state, game.problem, game.cautions)
    return None


def _judge(game: Game, order: Sequence[int], play_on: bool) -> tuple[list[State], Verdict]:
    if game.start is None:
        problem = game.problem or Problem.of("unreadable", message("rules.no-start"))
        return [], Verdict(None, problem, game.cautions)
    events = game.events if len(order) == len(game.events) else [game.events[index] for index in order]
    overlooked: list[tuple[int, IllegalEvent]] = []
    try:
        states, fault = _fold_exactly(events, overlooked if play_on else None)
    except Unreadable as error:
        return [], Verdict(None, Problem.of("unreadable", error.said.at(game.line(0))), game.cautions)
    warnings = game.cautions + tuple(
        message("rules.played-on", code=error.code, what=error.said).at(_spot(game, order[number]))
        for number, error in overlooked
        if number < len(states)
    )
    if fault:
        # A rule that a guessed reading breaks may only show that the guess is wrong.
        found = game.problem if is_doubt(game.problem) else _locate(game, order, states, fault)
        return states, Verdict(states[-1] if states else None, found, warnings)
    return states, Verdict(states[-1], game.problem, warnings + doubts(states[-1]))


def _fold_exactly(
    events: Sequence[Event], overlooked: list[tuple[int, IllegalEvent]] | None
) -> tuple[list[State], IllegalEvent | None]:
    """The states up to the first event that no deal explains, and what is wrong with that one."""
    states, fault = _fold(events, overlooked)
    if states and states[-1].reported:
        # A tally shows no cards, but the start before it may.
        return (states, fault) if explained(states[0]) else ([], shortage(None, states[0]))
    is_plain = bool(states) and not overlooked and all_in_the_open(states[-1])
    if states and not (is_plain or explained(states[-1])):
        # Once no deal explains a game, none explains more of it.
        first = bisect_left(states, True, key=lambda state: not explained(state))
        return states[:first], shortage(states[first - 1] if first else None, states[first])
    return states, not_held(states[-1], fault.movement) if isinstance(fault, CardsNotHeld) else fault


def _fold(
    events: Sequence[Event], overlooked: list[tuple[int, IllegalEvent]] | None
) -> tuple[list[State], IllegalEvent | None]:
    states: list[State] = []
    try:
        state = set_up(cast("Start", events[0]))
        states.append(state)
        for event in events[1:]:
            if overlooked is None:
                state = advance(state, event)
            else:
                state, faults = _play_on(state, event)
                overlooked += [(len(states), fault) for fault in faults]
            states.append(state)
    except IllegalEvent as fault:
        return states, fault
    return states, None


def _play_on(state: State, event: Event) -> tuple[State, list[IllegalEvent]]:
    """Waive one fault after another, until the event passes or a waiver does not help."""
    faults: dict[Code, IllegalEvent] = {}
    while True:
        try:
            return advance(state, event, faults), list(faults.values())
        except IllegalEvent as fault:
            if fault.code in faults:
                raise
            faults[fault.code] = not_held(state, fault.movement) if isinstance(fault, CardsNotHeld) else fault


def _locate(game: Game, order: Sequence[int], states: list[State], fault: IllegalEvent) -> Problem:
    index = order[len(states)]
    event, said, spot = game.events[index], fault.said, _spot(game, index, fault.part)
    if fault.code == "color-blocked" and isinstance(event, Block):
        owner = blocked_colors(states[-1])[event.color]
        since = max(i for i in order[: len(states)] if isinstance(e := game.events[i], Block) and e.player == owner)
        said = Message("rules.blocked-since", {**said.arguments, "line": game.line(since)})
    # A game keeps the text of its first tab only.
    return Problem.of(fault.code, said.at(spot), game.text(spot.line) if spot.tab is None else None)


def _spot(game: Game, index: int, part: tuple[str, str] | None = None) -> Spot:
    """Where that part of an event is written, or else the event itself."""
    spots, line = game.layout.spots[index] if game.layout else {}, game.line(index)
    if spot := spots.get(part or _WHOLE) or spots.get(_WHOLE):
        return spot
    return Spot(line, tab=next((spot.tab for spot in spots.values() if spot.line == line), None))
