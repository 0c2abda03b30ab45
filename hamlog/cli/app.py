"""The commands, in the groups and the order that --help shows."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.main import get_command

import hamlog
from hamlog.cli import output
from hamlog.cli.command import Command, Program, described, show_help
from hamlog.cli.settings import with_settings

# Each command is the function of its name, in the module given.
_PANELS = {
    "help.watching": {"replay": "replay", "validate": "validate", "view": "screens"},
    "help.scoring": {"score": "score", "fix": "fix", "standings": "standings", "blank": "blank", "convert": "convert"},
    "help.playing": {
        "record": "screens",
        "play": "play",
        "new": "record",
        "add": "record",
        "undo": "record",
        "app": "browser",
    },
    "help.studying": {"review": "review", "simulate": "simulate", "schema": "convert"},
}
_HOMES = {name: (panel, module) for panel, commands in _PANELS.items() for name, module in commands.items()}


class _Commands(Mapping[str, Any]):
    """A command is imported and built only when it is asked for, so none slows the start of another."""

    def __init__(self) -> None:
        self._built: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._built:
            panel, module = _HOMES[name]
            function = with_settings(getattr(import_module(f"hamlog.cli.{module}"), name))
            # A negative score in a typed result is no option.
            settings = {"ignore_unknown_options": name == "add"}
            alone = typer.Typer(add_completion=False)
            alone.command(name, cls=Command, rich_help_panel=panel, context_settings=settings)(function)
            self._built[name] = get_command(alone)
        return self._built[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_HOMES)

    def __len__(self) -> int:
        return len(_HOMES)


class _Hamlog(Program):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"commands": _Commands()})


app = typer.Typer(
    name="hamlog",
    cls=_Hamlog,
    pretty_exceptions_enable=False,
    epilog="help.epilog",
)


def _show_version(asked: bool) -> None:
    if asked:
        output.say(f"hamlog {hamlog.__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
@described("help.hamlog")
def _hamlog(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="help.version", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        show_help(context)
        raise typer.Exit(output.UNUSABLE)
