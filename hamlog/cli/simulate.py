"""`simulate`."""

import os
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, redirect_stdout, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from hamlog.bots import simulation
from hamlog.bots.referee import BotError
from hamlog.bots.roster import BOTS, file_of, from_command_line, names_code
from hamlog.bots.search import PLAYOUTS
from hamlog.bots.simulation import NAMES, Detail, Recipe, Wins, margin_of_error
from hamlog.cli.command import described
from hamlog.cli.convert import refuse_same_file, write_out
from hamlog.cli.options import Force, HouseRules, Jobs, house_rules, start_of
from hamlog.cli.output import Painted, fail, line, paint, progress, say, tell, width
from hamlog.messages import Message, message
from hamlog.messages.phrases import hint
from hamlog.model.cards import SEATS
from hamlog.model.events import Event
from hamlog.parallel import mapped

_USUAL_SEATS = 4
_QUICK_GAMES_A_TASK = 50


@described("simulate.help-simulate")
def simulate(
    out: Annotated[str, typer.Argument(metavar="OUT", help="simulate.help-out")],
    games: Annotated[int, typer.Option(metavar="N", min=1, help="simulate.help-games")] = 1,
    players: Annotated[str | None, typer.Option(metavar="NAMES", help="simulate.help-players")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="simulate.help-seed")] = 0,
    bots: Annotated[str, typer.Option(metavar="NAMES", help="simulate.help-bots")] = "greedy",
    rotate: Annotated[bool, typer.Option("--rotate", help="simulate.help-rotate")] = False,
    rules: HouseRules = None,
    detail: Annotated[Detail, typer.Option(metavar="LEVEL", help="simulate.help-detail")] = "full",
    playouts: Annotated[int | None, typer.Option(metavar="N", min=1, help="simulate.help-playouts")] = None,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    names, seats = seats_of(players, bots, BOTS)
    _spare_the_bots(seats, out)
    recipe = Recipe(seed, seats, house_rules(rules), detail, playouts or PLAYOUTS, rotate, names)
    size = _QUICK_GAMES_A_TASK if set(seats) <= {"greedy", "random"} else 1
    tasks = (range(first, min(first + size, games + 1)) for first in range(1, games + 1, size))
    wins, failures = Wins(recipe), list[Message]()

    def played() -> Generator[Sequence[Event], None, None]:
        with closing(mapped(partial(_play, recipe), tasks, jobs)) as results:
            for result in chain.from_iterable(results):
                if isinstance(result, Message):
                    if not wins.games:
                        fail(result)  # With nothing to keep, no file is written or replaced.
                    failures.append(result)
                    return
                wins.count(result)
                yield result
                progress(wins.games / games)

    # Left to the garbage collector, the pool might be shut down from one of its own threads.
    with closing(played()) as each_game:
        write_out(out, each_game, force=force)
    if failures:
        fail(failures[0])
    for text in _shares(recipe, wins):
        (tell if _is_standard_output(out) else say)(text)


def _spare_the_bots(seats: Sequence[str], out: str) -> None:
    """Not even --force replaces a bot's file, or a module that it may import."""
    for name in filter(names_code, seats):
        refuse_same_file(file_of(name), out)
        if out.lower().endswith(".py") and Path(out).exists():
            fail(message("simulate.out-is-code", out=out))


def _play(recipe: Recipe, numbers: range) -> list[list[Event] | Message]:
    """A worker's task: these games, up to a bot's failure. Each gets new bots, so that --jobs changes nothing."""
    results: list[list[Event] | Message] = []
    try:
        # What a bot prints must not end up among the results.
        with redirect_stdout(sys.stderr):
            for number in numbers:
                bots = [from_command_line(name, recipe.playouts) for name in recipe.bots]
                results.append(simulation.simulate(recipe, number, bots))
    except BotError as error:
        results.append(error.said)
    return results


def _shares(recipe: Recipe, wins: Wins) -> Iterator[Painted]:
    yield paint(message("simulate.shares", games=wins.games), bold=True)
    # A bot that keeps its seat is also told apart by its player's name.
    labels = recipe.bots if recipe.rotate else [*map("{} ({})".format, recipe.bots, recipe.players)]
    room = max(map(width, labels))
    for label, won in zip(labels, wins.won, strict=True):
        share = message("simulate.share", percent=100 * won / wins.games, margin=100 * margin_of_error(won, wins.games))
        yield line("  ", label, " " * (room + 2 - width(label)), share)


def _is_standard_output(out: str) -> bool:
    with suppress(OSError, ValueError):
        return out == "-" or os.path.samestat(os.stat(out), os.fstat(1))  # noqa: PTH116
    return False


def seats_of(players: str | None, bots: str, known: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The players' names and who plays for each, from --players and --bots. One bot stands for all seats."""
    seats = tuple(bot.strip() if names_code(bot) else bot.strip().lower() for bot in bots.split(","))
    for bot in seats:
        if bot not in known and not names_code(bot):
            fail(message("bots.unknown", name=bot, known=tuple(known), hint=hint(bot, known)))
    if players is None:
        if len(seats) > 1 and len(seats) not in SEATS:
            fail(message("bots.too-few-or-many", seats=len(seats)))
        names = NAMES[: len(seats) if len(seats) > 1 else _USUAL_SEATS]
    elif players.strip().lstrip("+-").isdecimal():
        counts = {str(count): count for count in SEATS}
        names = NAMES[: counts.get(players.strip().lstrip("+0")) or fail(message("bots.seat-count"))]
    else:
        names = start_of(players).players
    if len(seats) not in (1, len(names)):
        fail(message("bots.not-one-each", seats=len(seats), players=len(names)))
    return names, seats * (len(names) // len(seats))
