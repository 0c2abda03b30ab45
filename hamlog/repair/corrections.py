"""Changing a log that is only ever appended to: by undos, and the later events once more."""

from collections.abc import Sequence

from msgspec.structs import replace

from hamlog.engine.verdict import standing, trace
from hamlog.model.events import Event, Note, Start, Undo
from hamlog.model.game import Game
from hamlog.model.problems import Problem


def cancellable(events: Sequence[Event]) -> list[Event]:
    """The standing events that undos can reach."""
    return [events[index] for index in standing(events) if not isinstance(events[index], Start | Note | Undo)]


def correction(game: Game, wanted: Game) -> list[Event]:
    """What to append to the game so that its moves and claims are those of `wanted`."""
    old, new = cancellable(game.events), cancellable(wanted.events)
    pairs = enumerate(zip(old, new, strict=False))
    common = next((count for count, (one, other) in pairs if one != other), min(len(old), len(new)))
    return [*[Undo()] * (len(old) - common), *new[common:]]


def with_step(game: Game, step: int, event: Event) -> Game:
    """The game as it would be with another event at that step."""
    index = standing(game.events)[step]
    return replace(game, events=[*game.events[:index], event, *game.events[index + 1 :]])


def first_misfit(game: Game) -> tuple[int, Event, Problem] | None:
    """The first step that does not fit, if there is one."""
    steps, verdict = trace(game)
    order = standing(game.events)
    return (
        (len(steps), game.events[order[len(steps)]], verdict.problem)
        if verdict.problem and order[len(steps) :]
        else None
    )


def last_undone(game: Game) -> Event | None:
    """What a redo brings back. Any other new event ends that, as in an editor."""
    done: list[Event] = []
    undone: list[Event] = []
    for event in game.events:
        if isinstance(event, Undo):
            undone += [done.pop()] if done else []
        elif not isinstance(event, Start | Note):
            done.append(event)
            again = undone and replace(undone[-1], at=None) == replace(event, at=None)
            del undone[-1 if again else 0 :]
    return undone[-1] if undone else None
