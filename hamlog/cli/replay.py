"""`replay`."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Annotated

import msgspec
import typer

from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.options import AsCsv, AsJson, Back, File, GameNumber, PlayOn, one_game, refuse_both, seated, with_back
from hamlog.cli.output import VALID, emit, fail, line, paint, print_csv, say, say_wrapped, status_of, tell, warn
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.engine.verdict import Step, Verdict, trace
from hamlog.formats.reading import series
from hamlog.messages import message
from hamlog.model.cards import SEATS, in_order
from hamlog.model.events import Action
from hamlog.model.game import Game
from hamlog.model.strings import place
from hamlog.story import scenes as story

_COUNTS = ("pile", "hand", "blockade", "score")


@described("replay.help-replay")
def replay(
    file: File,
    back: Back = None,
    game: GameNumber = None,
    to: Annotated[int | None, typer.Option(metavar="STEP", min=0, help="replay.help-to")] = None,
    seen_by: Annotated[str | None, typer.Option("--as", metavar="PLAYER", help="replay.help-as")] = None,
    play_on: PlayOn = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    every: Annotated[bool, typer.Option("--all", help="replay.help-all")] = False,
    settings: Settings = NO_SETTINGS,
) -> None:
    refuse_both(as_csv=as_csv, as_json=as_json)
    if every and (not as_csv or game or back or seen_by):
        fail(message("replay.all-alone"))
    if every:
        raise typer.Exit(_print_all(file, settings, to, play_on=play_on))
    record = one_game(file, game, with_back(settings, file, back))
    steps, verdict = trace(record, seen_by=seated(seen_by, record), play_on=play_on)
    if to is not None and to >= len(steps) and verdict.valid:
        fail(message("replay.no-such-step", last=len(steps) - 1, step=to))
    steps = steps if to is None else steps[: to + 1]
    if as_json:
        for step in steps:
            emit(_as_json(step))
    elif steps and as_csv:
        print_csv([_header(steps[0].state.names), *map(_row, steps)])
    elif steps:
        _tell(record, steps, picture=to is not None, broken=not verdict.valid)
    conclude(record, verdict, on_stderr=as_json or as_csv or not steps)


def _print_all(file: str, settings: Settings, to: int | None, *, play_on: bool) -> int:
    """One table for all games, so its columns go by seat and not by name. Returns the exit status."""
    statuses = {VALID}

    def rows() -> Iterator[list[object]]:
        seats = [f"seat{seat}" for seat in range(1, max(SEATS) + 1)]
        yield ["game", *seats, *_header(seats)]
        for game in series(file, settings, on_left_out=warn):
            steps, verdict = trace(game, play_on=play_on)
            for step in steps[: None if to is None else to + 1]:
                absent = [None] * (len(seats) - len(step.state.names))
                yield [game.number, *step.state.names, *absent, *_row(step), *absent * len(_COUNTS)]
            statuses.add(_told(game, verdict, on_stderr=True))

    print_csv(rows())
    return max(statuses)


def conclude(game: Game, verdict: Verdict, *, on_stderr: bool = True) -> None:
    """End a command about one game with its warnings, its problem and its status."""
    raise typer.Exit(_told(game, verdict, on_stderr=on_stderr))


def _told(game: Game, verdict: Verdict, *, on_stderr: bool) -> int:
    warn(place(game.file, game.sheet), *verdict.cautions)
    for text in pictures.problem_lines(game.file, game.sheet, verdict.problem) if verdict.problem else ():
        if on_stderr:
            tell(text)
        else:
            say_wrapped(text, 3)
    return status_of(verdict.problem)


def _tell(game: Game, steps: list[Step], *, picture: bool, broken: bool) -> None:
    state = steps[-1].state
    if game.start and (parts := tuple(filter(None, (game.start.title, game.start.date)))):
        say(paint(message("replay.heading", parts=parts), bold=True))
    for text in pictures.told(story.scenes(steps)):
        say_wrapped(text, 6)
    say()
    if picture or not broken:
        table = [*pictures.table_picture(state), line()] if picture and not state.reported else []
        for text in chain(table, pictures.score_table(state.scores, state.winners)):
            say(text)
        say()
        outcome = paint(story.outcome(state), bold=True)
        say(outcome if state.finished or picture else line(message("replay.unfinished"), " ", outcome))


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


def _header(players: Sequence[str]) -> list[object]:
    return [*_columns(), *(f"{name}_{count}" for name in players for count in _COUNTS)]


@cache
def _columns() -> tuple[str, ...]:
    from hamlog.sheets.writer import COLUMNS

    return "step", "line", *COLUMNS, "note", "draw"


def _row(step: Step) -> list[object]:
    """Its cells of a move table, and the counts after it."""
    from hamlog.sheets.writer import table_rows

    event, state = step.event, step.state
    cells: dict[str, object] = {"step": step.number, "line": step.line, "action": type(event).__name__.lower()}
    if isinstance(event, Action):
        # Names are data here, so they go without the quotes that a sheet may need.
        names = {"player": event.player, "giver": getattr(event, "giver", None)}
        cells |= table_rows(event)[0] | names | {"total": state.players[state.names.index(event.player)].score}
    cells |= {"note": getattr(event, "text", None), "draw": None if state.reported else state.draw}
    return [*map(cells.get, _columns()), *chain.from_iterable(map(attrgetter(*_COUNTS), state.scores))]
