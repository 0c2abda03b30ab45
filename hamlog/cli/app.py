"""The commands, in the groups and the order that --help shows."""

from typing import Annotated

import typer

import hamlog
from hamlog.cli import (
    blank,
    convert,
    fix,
    output,
    play,
    record,
    replay,
    review,
    score,
    screens,
    simulate,
    standings,
    validate,
)
from hamlog.cli.command import Command
from hamlog.cli.settings import with_settings

_EXAMPLES = """Examples:

hamlog replay game.jsonl

hamlog validate thursday.txt season.xlsx

hamlog view game.jsonl

Exit status: 0 if every game is valid, 1 if a game breaks a rule, 2 for a file that cannot be read or written."""

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        output.say(f"hamlog {hamlog.__version__}")
        raise typer.Exit


@app.callback()
def _hamlog(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Replay, validate and score games of Hamsterbacke, from a log or from your own scoresheet."""


for _panel, _commands in {
    "Replay, check and watch a game": (replay.replay, validate.validate, screens.view),
    "Scores and scoresheets": (score.score, fix.fix, standings.standings, blank.blank, convert.convert),
    "At the table": (screens.record, play.play, record.new, record.add, record.undo),
    "Study": (review.review, simulate.simulate, convert.schema),
}.items():
    for _command in _commands:
        # A negative score in a typed result is no option.
        app.command(
            cls=Command, rich_help_panel=_panel, context_settings={"ignore_unknown_options": _command is record.add}
        )(with_settings(_command))
