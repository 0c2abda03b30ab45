"""The `hamlog` command: options in, calls to the other packages, text out."""

from hamlog.cli import process
from hamlog.cli.app import app


def main() -> None:
    process.open_streams()
    with process.unwinding_on_signals():
        app(prog_name="hamlog")
