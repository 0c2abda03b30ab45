"""`simulate`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

import typer

from hamlog.cli.convert import write_out
from hamlog.cli.options import (
    Force,
    HouseRules,
    Jobs,
    house_rules,
)
from hamlog.cli.output import fail, progress
from hamlog.model.cards import SEATS
from hamlog.model.events import Event
from hamlog.model.words import listed

_GAMES_A_TASK = 50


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
    from hamlog.bots import simulation
    from hamlog.bots.players import BOTS
    from hamlog.bots.search import PLAYOUTS
    from hamlog.parallel import mapped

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

    write_out(out, played(), force=force)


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
