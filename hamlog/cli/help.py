"""Help and the complaints about a wrong call, in the user's language.

Typer makes its contexts and commands from classes that it does not export, so here they are `Any`.
"""

import re
from typing import Any, NoReturn

import typer
from typer.core import TyperArgument, TyperGroup

from hamlog.cli.output import UNUSABLE, complain, paint, tell
from hamlog.messages import Message, message, verbatim
from hamlog.messages.phrases import hint
from hamlog.messages.speaking import words

_TYPERS_OWN = {"install_completion": "help.install-completion", "show_completion": "help.show-completion"}


def put_into_words(command: Any) -> None:
    """Replace the kinds of message that a command and its parameters have as their help with the sentences."""
    for field in "help", "epilog", "rich_help_panel":
        setattr(command, field, _text(getattr(command, field)))
    for parameter in command.params:
        parameter.help = _text(_TYPERS_OWN.get(parameter.name, parameter.help))
        parameter.metavar = parameter.metavar and _placeholder(parameter.metavar)
        usual = "help.arguments" if isinstance(parameter, TyperArgument) else "help.options"
        parameter.rich_help_panel = words(parameter.rich_help_panel or usual)


def usage_of(context: Any) -> str:
    command = context.command
    arguments = [parameter.metavar or "" for parameter in command.params if isinstance(parameter, TyperArgument)]
    call = ["[OPTIONS]", *(["COMMAND [ARGS]..."] if isinstance(command, TyperGroup) else arguments)]
    return words("help.usage", call=f"{context.command_path} {_placeholder(' '.join(call))}")


def wrong_call(said: Message, context: Any) -> NoReturn:
    complain(said)
    tell(paint(usage_of(context), dim=True))
    tell(paint(message("help.try", command=context.command_path), dim=True))
    raise typer.Exit(UNUSABLE)


def complaint(error: typer.TyperException) -> Message:
    """What Typer has refused the arguments for. A cause that is not known here stays in its English."""
    if isinstance(error, typer.BadParameter) and error.param:
        return _bad_value(error.param, error.message)
    if (name := getattr(error, "option_name", None)) is None:
        return verbatim(error.format_message())
    if hasattr(error, "possibilities"):
        return message("help.no-option", name=name, hint=hint(name, error.possibilities or ()))
    return message("help.wrong-use", name=name)


def _bad_value(parameter: Any, why: str) -> Message:
    """Where the value is missing altogether, Typer gives no reason."""
    name = parameter.opts[0]
    if not why and isinstance(parameter, TyperArgument):
        return message("help.missing-argument", name=_placeholder(parameter.metavar or "").removesuffix("..."))
    if not why:
        return message("help.missing-option", name=name)
    if choices := getattr(parameter.type, "choices", None):
        return message("help.one-of", name=name, choices=tuple(choices))
    if not parameter.type.name.startswith("int"):
        return message("help.bad-value", name=name, why=why)
    least, most = (getattr(parameter.type, bound, None) for bound in ("min", "max"))
    kind = "help.whole-number" if least is None else "help.at-least" if most is None else "help.between"
    return message(kind, name=name, least=least, most=most)


def _text(kind: str | None) -> str | None:
    # Rich would take brackets for markup.
    return kind and words(kind).replace("[", "\\[")


def _placeholder(metavar: str) -> str:
    names = message("help.placeholders")
    translated = dict(zip(str(names).split(), words(names).split(), strict=True))
    return re.sub("[A-Z]+", lambda found: translated.get(found[0], found[0]), metavar)
