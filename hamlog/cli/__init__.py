"""The `hamlog` command. Commands import what is heavy only when they run, since start-up time is felt."""

import sys

from hamlog.cli import output
from hamlog.cli.app import app


def main() -> None:
    with output.guarded():
        # On Windows, arguments are expanded like file names, which would eat the "?" of a move.
        app(prog_name="hamlog", windows_expand_args=sys.argv[1:2] not in (["add"], ["new"], ["record"]))
