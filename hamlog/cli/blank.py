"""`blank`."""

from typing import Annotated

import typer

from hamlog.cli.command import described
from hamlog.cli.options import Force, HouseRules, house_rules, start_of
from hamlog.cli.output import fail, write_file
from hamlog.formats import known
from hamlog.messages import message
from hamlog.messages.speaking import spoken
from hamlog.model.cards import SEATS
from hamlog.pages.blanks import BLANKS


@described("blank.help-command")
def blank(
    out: Annotated[str, typer.Argument(metavar="OUT", help="blank.help-out")],
    players: Annotated[str | None, typer.Option(metavar="NAMES", help="blank.help-players")] = None,
    ticks: Annotated[bool, typer.Option("--ticks", help="ticks.help-ticks")] = False,
    rules: HouseRules = None,
    force: Force = False,
) -> None:
    format = known.to_write(out)
    if ticks and format is not known.PAGE:
        fail(message("ticks.only-html"))
    if rules is not None and not ticks:
        fail(message("ticks.only-with-ticks"))
    if (make := BLANKS.get(format)) is None:
        fail(message("blank.no-such-ending", endings=known.endings(BLANKS.get), out=out))
    seats = _seats(players.strip()) if players else ()
    write_file(out, [_tick_sheet(seats, rules) if ticks else make(seats, spoken())], force=force)


def _seats(players: str) -> tuple[str, ...]:
    if not players.isdecimal():
        return start_of(players).players
    if players not in map(str, SEATS):
        fail(message("blank.no-such-table", count=players))
    return ("",) * int(players)


def _tick_sheet(seats: tuple[str, ...], rules: str | None) -> bytes:
    from hamlog.pages.ticks import tick_sheet
    from hamlog.photo.imprint import MAX_BYTES, Imprint

    imprint = Imprint(seats, None if rules is None else house_rules(rules), spoken())
    if (excess := len(imprint.encoded()) - MAX_BYTES) > 0:
        fail(message("ticks.long-names", count=excess))
    return tick_sheet(imprint)
