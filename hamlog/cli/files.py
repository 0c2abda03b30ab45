"""`convert`, `blank`, `simulate` and `schema`: the commands that make files."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from hamlog.cli import pictures
from hamlog.cli.options import (
    Encoding,
    Force,
    GameNumber,
    HouseRules,
    Jobs,
    Players,
    house_rules,
    one_game,
    start_of,
    whole_games,
)
from hamlog.cli.output import UNUSABLE, VALID, Painted, fail, progress, say, status_of, tell, warn, writing
from hamlog.cli.replay import conclude
from hamlog.engine.verdict import trace, validate
from hamlog.model.cards import SEATS
from hamlog.model.events import Event
from hamlog.model.game import Game
from hamlog.model.words import counted, listed

In = Annotated[str, typer.Argument(metavar="IN", help="A log or a scoresheet; - is standard input.")]
_GAMES_A_TASK = 50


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
    encoding: Encoding = None,
) -> None:
    """Write games as a log, a sheet, or one web page to share.

    Example: hamlog convert thursday.txt thursday.html
    """
    from hamlog.formats.converting import SUFFIXES, suffix_of

    refuse_same_file(source, out)
    if out.lower().endswith((".html", ".htm")):
        _write_page(one_game(source, game, encoding), out, review=review, force=force)
    if suffix_of(out) is None:
        fail(f"hamlog writes {listed((*SUFFIXES, '.html'))}, and {out} is none of these.")
    if review:
        fail("only a web page (.html) can hold the review.")
    statuses = {VALID}

    def readable(games: Iterable[Game]) -> Iterator[Sequence[Event]]:
        for one in games:
            verdict = validate(one)
            statuses.add(status_of(one.problem or verdict.problem))
            for warning in verdict.warnings:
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

    games = readable(whole_games(source, encoding) if game is None else [one_game(source, game, encoding)])
    if (first := next(games, None)) is None:
        raise typer.Exit(UNUSABLE)
    _write_games(out, chain([first], games), force=force)
    raise typer.Exit(max(statuses))


def _write_games(out: str, games: Iterable[Sequence[Event]], *, force: bool) -> None:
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
    from hamlog.export.page import page
    from hamlog.formats.saving import saving

    steps, verdict = trace(game)
    if steps:
        with writing(out), saving(out, replace=force) as stream:
            stream.write(page(game, steps, verdict, ratings_of(steps) if review else []).encode())
        tell(f"Wrote {out}.")
    conclude(game, verdict)


def blank(
    out: Annotated[str, typer.Argument(metavar="OUT", help="Ends in .html (to print), .xlsx or .txt.")],
    players: Players = None,
    lang: Annotated[str, typer.Option(metavar="en|de", help="The sheet's language.")] = "en",
    force: Force = False,
) -> None:
    """Make an empty scoresheet to take to the table.

    Example: hamlog blank sheet.html --players Anna,Ben,Cem --lang de
    """
    from hamlog.export.blanks import BLANKS
    from hamlog.formats.saving import save

    make = BLANKS.get(Path(out).suffix.lower()) or fail(
        f"a blank sheet is {listed(BLANKS, 'or')}, and {out} is none of these."
    )
    if lang not in ("en", "de"):
        fail(f'the languages are en and de, not "{lang}".')
    names = start_of(players).players if players else ()
    with writing(out):
        save(out, [make(names, "de" if lang == "de" else "en")], replace=force)
    tell(f"Wrote {out}.")


def simulate(
    out: Annotated[str, typer.Argument(metavar="OUT", help="A log or a sheet to write; - is standard output.")],
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games.")] = 1,
    players: Annotated[
        int | None, typer.Option(metavar="N", min=min(SEATS), max=max(SEATS), help="By default, 4 or one for each bot.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")] = 0,
    bots: Annotated[
        str, typer.Option(metavar="NAMES", help="greedy, random or search: one for all seats, or one for each.")
    ] = "greedy",
    rules: HouseRules = None,
    detail: Annotated[
        str, typer.Option(metavar="LEVEL", help="Which cards to write down: full, onlooker, takes or bare.")
    ] = "full",
    playouts: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The search bot's budget for one decision.")
    ] = None,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Let bots play complete games.

    Example: hamlog simulate games.jsonl --games 100 --players 4 --seed 7 --detail onlooker
    """
    from hamlog.analysis import simulation
    from hamlog.analysis.bots import BOTS
    from hamlog.analysis.parallel import mapped
    from hamlog.analysis.search import PLAYOUTS

    level = next((level for level in simulation.DETAILS if level == detail), None) or fail(
        f"--detail is {listed(simulation.DETAILS, 'or')}."
    )
    seats = seats_of(bots, players, BOTS)
    recipe = simulation.Recipe(seed, seats, house_rules(rules), level, playouts or PLAYOUTS)
    size = 1 if "search" in seats else _GAMES_A_TASK
    tasks = (range(first, min(first + size, games + 1)) for first in range(1, games + 1, size))

    def played() -> Iterator[Sequence[Event]]:
        for index, some in enumerate(mapped(partial(simulation.simulate_all, recipe), tasks, jobs), 1):
            yield from some
            progress(min(1, index * size / games))

    _write_games(out, played(), force=force)


def seats_of(bots: str, players: int | None, known: Sequence[str]) -> tuple[str, ...]:
    """Who plays each seat. One name stands for all seats."""
    seats = tuple(bot.strip().lower() for bot in bots.split(","))
    if strangers := [bot for bot in seats if bot not in known]:
        fail(f'there is no bot "{strangers[0]}". Choose from {listed(known)}.')
    if len(seats) == 1:
        return seats * (players or 4)
    if len(seats) not in SEATS or len(seats) != (players or len(seats)):
        fail(f"--bots names {len(seats)} seats, but the game has {players or '3 to 5'} players.")
    return seats


def schema() -> None:
    """Print the JSON Schema of one event of a log.

    Example: hamlog schema > event.schema.json
    """
    from hamlog.formats import schema

    say(Painted(schema.schema().decode().rstrip()))
