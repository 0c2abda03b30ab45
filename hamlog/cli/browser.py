"""`app`."""

from typing import Annotated

import typer

from hamlog.cli.command import described
from hamlog.cli.output import fail, tell, writing
from hamlog.messages import message


@described("browser.help-command")
def app(out: Annotated[str, typer.Argument(metavar="OUT", help="browser.help-out")]) -> None:
    from hamlog.browser.site import write_app
    from hamlog.browser.supplies import Missing

    try:
        with writing(out):
            write_app(out)
    except Missing as error:
        fail(error.said)
    tell(message("browser.wrote", out=out))
