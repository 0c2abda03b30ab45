"""`new`, `add` and `undo`: keeping a log one command at a time."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.options import Append, Day, HouseRules, Log, Rows, start_of
from hamlog.cli.output import did, fail, paint, say, status_of, tell, warn, writing
from hamlog.engine.verdict import Step
from hamlog.formats.log.appending import DISPUTES, Compose, extend
from hamlog.formats.log.ending import LastGame
from hamlog.messages import Message, message
from hamlog.model.events import Action, Event, Start, Tally
from hamlog.model.problems import InvalidGame, Problem
from hamlog.recording import changes
from hamlog.story import scenes as story


@described("adding.help-new")
def new(
    file: Log,
    players: Annotated[str, typer.Option(metavar="NAMES", help="options.help-players")],
    rules: HouseRules = None,
    rows: Rows = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="adding.help-title")] = None,
    date: Day = None,
    append: Append = False,
) -> None:
    steps = begin_game(file, replace(start_of(players, rules, rows, date), title=title), append=append)
    say(story.scenes(steps)[0].sentence)
    say(paint(story.outcome(steps[0].state), bold=True))


def begin_game(file: str, start: Start, *, append: bool) -> list[Step]:
    def only_if_free(_: LastGame) -> list[Event]:
        if not append and Path(file).exists() and Path(file).stat().st_size:
            fail(message("adding.exists", file=file))
        return [start]

    return _extended(file, only_if_free).steps


@described("adding.help-add")
def add(
    file: Log,
    moves: Annotated[list[str], typer.Argument(metavar="MOVES...", help="adding.help-moves")],
    append: Annotated[bool, typer.Option("--append", help="adding.help-append")] = False,
) -> None:
    from hamlog.recording.typed import added

    # Words that the shell has split are one line; quoted phrases are a line each.
    texts = moves if any(" " in text for text in moves) else [" ".join(moves)]
    events: list[Event] = []

    def read_texts(last: LastGame) -> Sequence[Event]:
        events.extend(added(texts, last, anew=append))
        return events

    def advice(problem: Problem) -> Message | None:
        is_claim = events and not isinstance(events[0], Start)
        return message("adding.if-another-game") if is_claim and problem.code in DISPUTES else None

    steps = _extended(file, read_texts, advice).steps
    for scene in story.scenes(steps)[-len(events) :]:
        say(scene.sentence)
    say(paint(story.outcome(steps[-1].state), bold=True))


@described("adding.help-undo")
def undo(file: Log) -> None:
    cancelled: list[Event] = []

    def cancel(last: LastGame) -> list[Event]:
        cancelled.extend(changes.cancellable(last.game.events))
        return changes.undo(last)

    last = _extended(file, cancel)
    if isinstance(event := cancelled[-1], Action):
        say(message("adding.undone-move", name=event.player, move=story.brief(event)))
    else:
        say(message("adding.undone-tally" if isinstance(event, Tally) else "adding.undone-result"))
    if problem := last.verdict.problem:
        warn(file, message("adding.still-broken", line=problem.line, what=problem.said))
    else:
        say(paint(story.outcome(last.steps[-1].state), bold=True))


def _extended(file: str, compose: Compose, advice: Callable[[Problem], Message | None] = lambda _: None) -> LastGame:
    try:
        with writing(file):
            last = extend(file, compose).last
    except InvalidGame as error:
        pictures.tell_problem(file, None, error.problem)
        tell(message("adding.nothing-written"))
        if said := advice(error.problem):
            tell(said)
        raise typer.Exit(status_of(error.problem)) from None
    did(message("adding.written", file=file))
    warn(file, *last.verdict.cautions)
    return last
