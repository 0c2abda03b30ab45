"""`convert` and `schema`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from hamlog.cli import pictures
from hamlog.cli.options import (
    Force,
    GameNumber,
    one_game,
    whole_games,
)
from hamlog.cli.output import UNUSABLE, VALID, Painted, fail, say, status_of, tell, warn, writing
from hamlog.cli.replay import conclude
from hamlog.engine.verdict import trace, validate
from hamlog.formats.settings import NO_SETTINGS, Settings
from hamlog.model.events import Event
from hamlog.model.game import Game
from hamlog.model.words import counted, listed

In = Annotated[str, typer.Argument(metavar="IN", help="A log or a scoresheet; - is standard input.")]


def refuse_same_file(source: str, out: str) -> None:
    if Path(source).exists() and Path(out).exists() and Path(source).samefile(out):
        fail(f"{out} is the input itself, which is never changed. Name another file.")


def convert(
    source: In,
    out: Annotated[
        str, typer.Argument(metavar="OUT", help="Ends in .jsonl, .jsonl.gz, .txt, .csv, .tsv, .xlsx or .html.")
    ],
    game: GameNumber = None,
    review: Annotated[bool, typer.Option("--review", help="Include the review in a web page.")] = False,
    force: Force = False,
    settings: Settings = NO_SETTINGS,
) -> None:
    """Write games as a log, a sheet, or one web page to share.

    Example: hamlog convert thursday.txt thursday.html
    """
    from hamlog.formats.converting import SUFFIXES, suffix_of

    refuse_same_file(source, out)
    if out.lower().endswith((".html", ".htm")):
        _write_page(one_game(source, game, settings), out, review=review, force=force)
    if suffix_of(out) is None:
        fail(f"hamlog writes {listed((*SUFFIXES, '.html'))}, and {out} is none of these.")
    if review:
        fail("only a web page (.html) can hold the review.")
    statuses = {VALID}

    def readable(games: Iterable[Game]) -> Iterator[Sequence[Event]]:
        for one in games:
            verdict = validate(one)
            statuses.add(status_of(one.problem or verdict.problem))
            for warning in verdict.cautions:
                warn(pictures.place(one.file, one.sheet), warning)
            for line in (
                pictures.problem_lines(one.file, one.sheet, problem)
                if (problem := one.problem or verdict.problem)
                else ()
            ):
                tell(line)
            if one.problem is None:
                yield one.events
            else:
                warn(one.file, f"game {one.number} cannot be read to its end, so it is left out of {out}.")

    games = readable(whole_games(source, settings) if game is None else [one_game(source, game, settings)])
    if (first := next(games, None)) is None:
        raise typer.Exit(UNUSABLE)
    write_out(out, chain([first], games), force=force)
    raise typer.Exit(max(statuses))


def write_out(out: str, games: Iterable[Sequence[Event]], *, force: bool) -> None:
    from hamlog.formats.converting import TooMuchForSheet, write_games

    try:
        with writing(out):
            count, lost = write_games(out, games, replace=force)
    except TooMuchForSheet as error:
        fail(f"cannot write {out}: {error}. A log (.jsonl) has no such limit.")
    if lost:
        warn(out, f"a sheet cannot hold {listed(sorted(lost), 'or')}, so that was left out.")
    tell(f"Wrote {counted(count, 'game')} to {out}.")


def _write_page(game: Game, out: str, *, review: bool, force: bool) -> None:
    from hamlog.cli.review import ratings_of
    from hamlog.formats.saving import saving
    from hamlog.pages.replay import page

    steps, verdict = trace(game)
    if steps:
        with writing(out), saving(out, replace=force) as stream:
            stream.write(page(game, steps, verdict, ratings_of(steps) if review else []).encode())
        tell(f"Wrote {out}.")
    conclude(game, verdict)


def schema() -> None:
    """Print the JSON Schema of one event of a log.

    Example: hamlog schema > event.schema.json
    """
    from hamlog.formats.log import schema

    say(Painted(schema.schema().decode().rstrip()))
