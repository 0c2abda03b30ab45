"""`app`."""

from typing import Annotated

import typer

from hamlog.cli.command import described
from hamlog.cli.output import tell, writing
from hamlog.messages import message


@described("browser.help-command")
def app(out: Annotated[str, typer.Argument(metavar="OUT", help="browser.help-out")]) -> None:
    from hamlog.browser.site import write_app

    with writing(out):
        write_app(out)
    tell(message("browser.wrote", out=out))
