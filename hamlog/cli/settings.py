"""The options of every command that reads games. Such a command has one parameter for them all, `settings`."""

import codecs
import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from hamlog.cli.output import fail
from hamlog.club.settings import DateOrder, Settings
from hamlog.messages.speaking import words

_option = functools.partial(typer.Option, rich_help_panel="help.sheets")


def _settings(
    players: Annotated[str | None, _option(metavar="NAMES", help="settings.help-players")] = None,
    ignore: Annotated[list[str] | None, _option(metavar="LABELS", help="settings.help-ignore")] = None,
    accept: Annotated[list[str] | None, _option(metavar="TEXT", help="settings.help-accept")] = None,
    dates: Annotated[
        DateOrder | None, _option(metavar="dmy|mdy|ymd", case_sensitive=False, help="settings.help-dates")
    ] = None,
    alias: Annotated[list[str] | None, _option(metavar="NAME=NAME", help="settings.help-alias")] = None,
    encoding: Annotated[str | None, _option(metavar="NAME", help="settings.help-encoding")] = None,
) -> Settings:
    return Settings(
        encoding=_known_encoding(encoding),
        players=listed([players or ""]),
        ignore=listed(ignore or []),
        # A line of a sheet or a file's name may have commas of its own.
        accept=tuple(accept or ()),
        dates=dates,
        aliases=dict(map(_alias, alias or [])),
    )


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer sees it, with the options in place of `settings`."""
    own, shared = dict(inspect.signature(command).parameters), inspect.signature(_settings).parameters
    if own.pop("settings", None) is None:
        return command

    @functools.wraps(command)
    def run(**given: Any) -> None:
        command(settings=_settings(**{name: given.pop(name) for name in shared}), **given)

    parameters = [*own.values(), *shared.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def listed(texts: list[str]) -> tuple[str, ...]:
    return tuple(item for text in texts for part in text.split(",") if (item := part.strip()))


def _alias(text: str) -> tuple[str, str]:
    alias, _, name = (part.strip() for part in text.partition("="))
    return (alias, name) if alias and name else fail(words("settings.no-alias", text=text))


def _known_encoding(name: str | None) -> str | None:
    try:
        if name is not None:
            # Some codecs, such as idna, are no text encodings, and take no error handler.
            codecs.getincrementaldecoder(name)("replace").decode("a".encode(name), final=True)
    except (LookupError, UnicodeError):
        fail(words("settings.no-encoding", name=name))
    return name
