"""`play`."""

import datetime
from random import Random
from typing import Annotated

import typer
from msgspec.structs import replace

from hamlog.bots import dealer
from hamlog.bots.roster import BOTS, HUMAN, SeatedBot, from_command_line, names_code, seats_in
from hamlog.cli.command import described
from hamlog.cli.options import Append, HouseRules, house_rules
from hamlog.cli.output import fail, tell, writing
from hamlog.cli.record import begin_game
from hamlog.cli.screens import need_terminal, resumed, run_app, warn_unused
from hamlog.cli.simulate import seats_of
from hamlog.formats.log.ending import LastGame
from hamlog.messages import message


@described("play.help-play")
def play(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="play.help-file")] = None,
    players: Annotated[str | None, typer.Option(metavar="NAMES", help="play.help-players")] = None,
    bots: Annotated[str | None, typer.Option(metavar="NAMES", help="play.help-bots")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="play.help-seed")] = None,
    rules: HouseRules = None,
    append: Append = False,
) -> None:
    need_terminal()
    seed = Random().getrandbits(64) if seed is None else seed
    is_named, file = file is not None, file or _usual_log()
    game = resumed(file)
    if not is_named:
        tell(message("play.kept-in", file=file))
        append = append or bool(players or bots or rules) or not (game and LastGame.of(game).is_open)
    seated: list[SeatedBot] = []
    if game and not append:
        if not dealer.was_dealt(game):
            fail(message("play.unknown-cards", file=file))
        logged = seats_in(game)
        if not (own := tuple(dict.fromkeys(filter(names_code, logged)))):
            warn_unused(file, players or bots or rules)
        elif bots is None:
            fail(message("play.name-the-bots", file=file, bots=own))
        else:
            warn_unused(file, players or rules)
            seated = _made(_seats(str(len(logged)), bots)[1])
    else:
        names, seats = _seats(players, bots)
        seated = _made(seats)
        start = dealer.deal(names, house_rules(rules), dealer.shuffled(Random(seed)))
        begin_game(file, replace(start, date=datetime.date.today(), meta={"seats": list(seats)}), append=append)
    from hamlog.tui.playing import PlayScreen

    run_app(PlayScreen(file, seed, seated))


def _usual_log() -> str:
    """Not in the current folder, which may be a club's: practice would count in its season."""
    import platformdirs

    with writing(str(log := platformdirs.user_data_path("hamlog", appauthor=False) / "practice.jsonl")):
        log.parent.mkdir(parents=True, exist_ok=True)
    return str(log)


def _seats(players: str | None, bots: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """One bot's name stands for all seats but the first."""
    names, seats = seats_of(players, bots or "search", (HUMAN, *BOTS))
    return names, seats if bots and "," in bots else (HUMAN, *seats[1:])


def _made(seats: tuple[str, ...]) -> list[SeatedBot]:
    return [(name, None if name == HUMAN else from_command_line(name)) for name in seats]
