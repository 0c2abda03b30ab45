"""`play`."""

import datetime
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from hamlog.cli.options import (
    Append,
    HouseRules,
    Log,
    house_rules,
    start_of,
)
from hamlog.cli.output import fail
from hamlog.cli.record import begin_game
from hamlog.cli.screens import need_terminal, resumed, run_app, warn_unused
from hamlog.cli.simulate import seats_of
from hamlog.model.cards import SEATS

if TYPE_CHECKING:
    pass


def play(
    file: Log,
    players: Annotated[str | None, typer.Option(metavar="NAMES", help="3 to 5 names, or just how many.")] = None,
    bots: Annotated[
        str | None, typer.Option(metavar="NAMES", help="For each seat: human, search, greedy or random.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same deal.")] = None,
    rules: HouseRules = None,
    append: Append = False,
) -> None:
    """Play against bots or friends, with hamlog dealing. By default, you against search bots.

    Example: hamlog play game.jsonl --players Anna,Ben,Robo --bots human,human,search
    """
    from hamlog.bots import dealer
    from hamlog.bots.players import BOTS, HUMAN
    from hamlog.bots.simulation import NAMES

    need_terminal()
    seed = Random().getrandbits(64) if seed is None else seed
    game = resumed(file)
    if game and not append:
        warn_unused(file, players or bots or rules)
        if not dealer.was_dealt(game):
            fail(f"the last game of {file} has unknown cards, so hamlog cannot deal the rest. Try --append.")
    else:
        names = start_of(players).players if players and not players.isdecimal() else ()
        count = len(names) or (int(players) if players else None)
        if count is not None and count not in SEATS:
            fail("Hamsterbacke is for 3 to 5 players.")
        seats = seats_of(bots or "search", count, (HUMAN, *BOTS))
        if bots is None or ("," not in bots and seats[0] != HUMAN):
            seats = (HUMAN, *seats[1:])
        start = dealer.deal(names or NAMES[: len(seats)], house_rules(rules), dealer.shuffled(Random(seed)))
        begin_game(file, replace(start, date=datetime.date.today(), meta={"seats": list(seats)}), append=append)
    from hamlog.tui.playing import PlayScreen

    run_app(PlayScreen(file, seed))
