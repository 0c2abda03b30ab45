"""`new`, `add` and `undo`: keeping a log one command at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.options import Append, HouseRules, Log, Rows, start_of
from hamlog.cli.output import did, fail, paint, say, status_of, tell, warn, writing
from hamlog.engine.verdict import Step, Verdict, standing, validate
from hamlog.formats.log.appending import Compose, extend
from hamlog.messages import message
from hamlog.model.events import Action, Event, Note, Start, Tally, Undo
from hamlog.model.game import Game
from hamlog.model.problems import InvalidGame, Problem, Unreadable
from hamlog.story import scenes as story


@described("adding.help-new")
def new(
    file: Log,
    players: Annotated[str, typer.Option(metavar="NAMES", help="options.help-players")],
    rules: HouseRules = None,
    rows: Rows = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="adding.help-title")] = None,
    append: Append = False,
) -> None:
    steps = begin_game(file, replace(start_of(players, rules, rows), title=title), append=append)
    say(story.scenes(steps)[0].sentence)
    say(paint(story.outcome(steps[0].state), bold=True))


def begin_game(file: str, start: Start, *, append: bool) -> list[Step]:
    def only_if_free(game: Game | None) -> list[Event]:
        if not append and Path(file).exists() and Path(file).stat().st_size:
            fail(message("adding.exists", file=file))
        return [start]

    return _extended(file, only_if_free)[0]


@described("adding.help-add")
def add(
    file: Log,
    moves: Annotated[list[str], typer.Argument(metavar="MOVES...", help="adding.help-moves")],
) -> None:
    from hamlog.formats.sheets.typed import typed_events

    added: list[Event] = []

    def read_moves(game: Game | None) -> Sequence[Event]:
        verdict = validate(game) if game else None
        if verdict and verdict.problem:
            raise InvalidGame(verdict.problem)
        if verdict and verdict.state:
            try:
                # Words that the shell has split are one line; quoted phrases are a line each.
                added.extend(
                    typed_events(moves if any(" " in text for text in moves) else [" ".join(moves)], verdict.state)
                )
            except Unreadable as error:
                raise InvalidGame(Problem.of("unreadable", error.said.at(None))) from None
        return added

    steps, _ = _extended(file, read_moves)
    for scene in story.scenes(steps)[-len(added) :]:
        say(scene.sentence)
    say(paint(story.outcome(steps[-1].state), bold=True))


@described("adding.help-undo")
def undo(file: Log) -> None:
    cancelled: list[Event] = []

    def cancel(game: Game | None) -> list[Event]:
        events = [game.events[index] for index in standing(game.events)] if game else []
        cancelled.extend(event for event in events if not isinstance(event, Start | Note | Undo))
        return [Undo()]

    steps, verdict = _extended(file, cancel)
    if isinstance(last := cancelled[-1], Action):
        say(message("adding.undone-move", name=last.player, move=story.brief(last)))
    else:
        say(message("adding.undone-tally" if isinstance(last, Tally) else "adding.undone-result"))
    if verdict.problem:
        warn(file, message("adding.still-broken", line=verdict.problem.line, what=verdict.problem.said))
    else:
        say(paint(story.outcome(steps[-1].state), bold=True))


def _extended(file: str, compose: Compose) -> tuple[list[Step], Verdict]:
    try:
        with writing(file):
            steps, verdict = extend(file, compose)
    except InvalidGame as error:
        for line in pictures.problem_lines(file, None, error.problem):
            tell(line)
        tell(message("adding.nothing-written"))
        raise typer.Exit(status_of(error.problem)) from None
    did(message("adding.written", file=file))
    for warning in verdict.cautions:
        warn(file, warning)
    return steps, verdict
