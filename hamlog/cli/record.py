"""`new`, `add` and `undo`: keeping a log one command at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from hamlog.cli import pictures
from hamlog.cli.options import Append, HouseRules, Log, Rows, start_of
from hamlog.cli.output import fail, paint, say, status_of, tell, warn, writing
from hamlog.engine.verdict import Step, Verdict, standing, validate
from hamlog.formats.log.appending import Compose, extend
from hamlog.messages.speaking import words
from hamlog.model.events import Event, Note, Start, Undo
from hamlog.model.game import Game
from hamlog.model.problems import InvalidGame, Problem, Unreadable
from hamlog.story import scenes as story


def new(
    file: Log,
    players: Annotated[str, typer.Option(metavar="NAMES", help="3 to 5 names in the order of play: Anna,Ben,Cem.")],
    rules: HouseRules = None,
    rows: Rows = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="What to call the game.")] = None,
    append: Append = False,
) -> None:
    """Begin a log.

    Example: hamlog new game.jsonl --players Anna,Ben,Cem --rows "DG LB O R R R DG LG"
    """
    steps = begin_game(file, replace(start_of(players, rules, rows), title=title), append=append)
    say(story.scenes(steps)[0].sentence)
    say(paint(story.outcome(steps[0].state), bold=True))


def begin_game(file: str, start: Start, *, append: bool) -> list[Step]:
    def only_if_free(game: Game | None) -> list[Event]:
        if not append and Path(file).exists() and Path(file).stat().st_size:
            fail(f"{file} exists already. Give --append to begin the next game in it.")
        return [start]

    return _extended(file, only_if_free)[0]


def add(
    file: Log,
    moves: Annotated[list[str], typer.Argument(metavar="MOVES...", help="Moves, a tally, a result or a note.")],
) -> None:
    """Add moves to a log. Without a name, it is whoever's turn it is.

    Examples: hamlog add game.jsonl "take 3 + R Y LB; block 2 DB"

    hamlog add game.jsonl "Result: Anna 12, Ben 9, Cem -2" "Note: a close one"
    """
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
                raise InvalidGame(Problem("unreadable", error.message)) from None
        return added

    steps, _ = _extended(file, read_moves)
    for scene in story.scenes(steps)[-len(added) :]:
        say(scene.sentence)
    say(paint(story.outcome(steps[-1].state), bold=True))


def undo(file: Log) -> None:
    """Take back the last move. The log keeps it, and gains an undo event.

    Example: hamlog undo game.jsonl
    """
    cancelled: list[Event] = []

    def cancel(game: Game | None) -> list[Event]:
        events = [game.events[index] for index in standing(game.events)] if game else []
        cancelled.extend(event for event in events if not isinstance(event, Start | Note | Undo))
        return [Undo()]

    steps, verdict = _extended(file, cancel)
    who = getattr(cancelled[-1], "player", None)
    say(f"Undone: {f'{who}: ' if who else 'the '}{words(story.brief(cancelled[-1]))}.")
    if verdict.problem:
        warn(file, f"the game is still broken at line {verdict.problem.line}: {verdict.problem.message}")
    else:
        say(paint(story.outcome(steps[-1].state), bold=True))


def _extended(file: str, compose: Compose) -> tuple[list[Step], Verdict]:
    try:
        with writing(file):
            steps, verdict = extend(file, compose)
    except InvalidGame as error:
        for line in pictures.problem_lines(file, None, error.problem):
            tell(line)
        tell("Nothing was written.")
        raise typer.Exit(status_of(error.problem)) from None
    for warning in verdict.cautions:
        warn(file, warning)
    return steps, verdict
