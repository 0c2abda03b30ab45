"""`blank`."""

from typing import Annotated

import typer

from hamlog.cli.command import described
from hamlog.cli.options import Force, start_of
from hamlog.cli.output import fail, tell, writing
from hamlog.formats import known
from hamlog.formats.saving import save
from hamlog.messages import message
from hamlog.messages.speaking import spoken
from hamlog.model.cards import SEATS
from hamlog.pages.blanks import BLANKS


@described("blank.help-command")
def blank(
    out: Annotated[str, typer.Argument(metavar="OUT", help="blank.help-out")],
    players: Annotated[str | None, typer.Option(metavar="NAMES", help="blank.help-players")] = None,
    force: Force = False,
) -> None:
    if (make := BLANKS.get(known.to_write(out))) is None:
        fail(message("blank.no-such-ending", endings=known.endings(BLANKS.get), out=out))
    sheet = make(_seats(players.strip()) if players else (), spoken())
    with writing(out):
        save(out, [sheet], replace=force)
    tell(message("convert.wrote", out=out))


def _seats(players: str) -> tuple[str, ...]:
    if not players.isdecimal():
        return start_of(players).players
    if players not in map(str, SEATS):
        fail(message("blank.no-such-table", count=players))
    return ("",) * int(players)
