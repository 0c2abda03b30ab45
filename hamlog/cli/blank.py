"""`blank`."""

from pathlib import Path
from typing import Annotated

import typer

from hamlog.cli.options import (
    Force,
    Players,
    start_of,
)
from hamlog.cli.output import fail, tell, writing
from hamlog.messages.speaking import spoken
from hamlog.model.words import listed


def blank(
    out: Annotated[str, typer.Argument(metavar="OUT", help="Ends in .html (to print), .xlsx or .txt.")],
    players: Players = None,
    force: Force = False,
) -> None:
    """Make an empty scoresheet to take to the table.

    Example: hamlog blank sheet.html --players Anna,Ben,Cem --lang de
    """
    from hamlog.formats.saving import save
    from hamlog.pages.blanks import BLANKS

    make = BLANKS.get(Path(out).suffix.lower()) or fail(
        f"a blank sheet is {listed(BLANKS, 'or')}, and {out} is none of these."
    )
    names = start_of(players).players if players else ()
    with writing(out):
        save(out, [make(names, spoken())], replace=force)
    tell(f"Wrote {out}.")
