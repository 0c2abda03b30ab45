"""`replay`."""

from itertools import chain
from typing import Annotated

import msgspec
import typer

from hamlog.cli import pictures
from hamlog.cli.options import AsJson, File, GameNumber, PlayOn, one_game, seated
from hamlog.cli.output import emit, fail, line, paint, say, status_of, tell, warn
from hamlog.engine.verdict import Step, Verdict, trace
from hamlog.formats.settings import NO_SETTINGS, Settings
from hamlog.model.cards import in_order
from hamlog.model.game import Game
from hamlog.story import scenes as story


def replay(
    file: File,
    game: GameNumber = None,
    to: Annotated[
        int | None, typer.Option(metavar="STEP", min=0, help="Stop at this step, and show the table.")
    ] = None,
    seen_by: Annotated[
        str | None, typer.Option("--as", metavar="PLAYER", help="Show only what this player saw.")
    ] = None,
    play_on: PlayOn = False,
    as_json: AsJson = False,
    settings: Settings = NO_SETTINGS,
) -> None:
    """Tell a game turn by turn, with the running scores.

    Example: hamlog replay game.jsonl --to 20 --as Anna
    """
    record = one_game(file, game, settings)
    steps, verdict = trace(record, seen_by=seated(seen_by, record), play_on=play_on)
    if to is not None and to >= len(steps) and verdict.valid:
        fail(f"the game's last step is {len(steps) - 1}, so there is no step {to}.")
    steps = steps if to is None else steps[: to + 1]
    if as_json:
        for step in steps:
            emit(_as_json(step))
    elif steps:
        _tell(record, steps, picture=to is not None, broken=not verdict.valid)
    conclude(record, verdict, on_stderr=as_json or not steps)


def conclude(game: Game, verdict: Verdict, *, on_stderr: bool = True) -> None:
    """End a command about one game with its warnings, its problem and its status."""
    for warning in verdict.cautions:
        warn(pictures.place(game.file, game.sheet), warning)
    for text in pictures.problem_lines(game.file, game.sheet, verdict.problem) if verdict.problem else ():
        (tell if on_stderr else say)(text)
    raise typer.Exit(status_of(verdict.problem))


def _tell(game: Game, steps: list[Step], *, picture: bool, broken: bool) -> None:
    state = steps[-1].state
    if game.start and (heading := ", ".join(str(part) for part in (game.start.title, game.start.date) if part)):
        say(paint(heading, bold=True))
    for text in pictures.told(story.scenes(steps)):
        say(text)
    say()
    if picture or not broken:
        table = [*pictures.table_picture(state), line()] if picture and not state.reported else []
        for text in chain(table, pictures.score_table(state.scores, state.winners)):
            say(text)
        say()
        say("" if state.finished or picture else "The game is unfinished. ", paint(story.outcome(state), bold=True))


def _as_json(step: Step) -> dict[str, object]:
    state = step.state
    players = [
        msgspec.structs.asdict(score) | {"top": player.top, "cards": in_order(player.cards)}
        for player, score in zip(state.players, state.scores, strict=True)
    ]
    return {
        "step": step.number,
        "line": step.line,
        "event": msgspec.to_builtins(step.event),
        "state": {
            "rows": state.rows,
            "draw": state.draw,
            "turn": state.turn,
            "actions_left": state.actions_left,
            "finished": state.finished,
            "players": players,
        },
    }
