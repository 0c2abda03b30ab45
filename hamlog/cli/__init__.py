"""The `hamlog` command: options in, calls to the other packages, text out."""

import gc

from hamlog.cli import process
from hamlog.cli.app import app


def main() -> None:
    # What is imported by now lives to the end, and looking for garbage in it would slow every short command.
    gc.freeze()
    # Games are made of many small values, and of no cycles.
    gc.set_threshold(20_000)
    process.open_streams()
    with process.unwinding_on_signals():
        app(prog_name="hamlog")
