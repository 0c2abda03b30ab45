"""Help and the complaints about a wrong call, in the user's language. Typer has them in English only."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from typer._click import Command, Context, Parameter
from typer._click.exceptions import BadOptionUsage, BadParameter, MissingParameter, NoSuchOption, UsageError
from typer._click.types import IntParamType, ParamType
from typer.core import TyperArgument, TyperGroup

from hamlog.cli.output import STDOUT, PipeClosed, complain, paint, tell, writing
from hamlog.messages import Message, message, verbatim
from hamlog.messages.phrases import hint
from hamlog.messages.speaking import words

_TYPERS_OWN = {
    "help": "help.help",
    "install_completion": "help.install-completion",
    "show_completion": "help.show-completion",
}


class WrongCall(UsageError):
    def __init__(self, said: Message, context: Context) -> None:
        super().__init__(str(said), context)
        self.said = said


class _Unnamed(ParamType):
    """In place of an argument's type, since "<str>" tells a player nothing."""

    def get_metavar(self, param: Parameter, ctx: Context) -> str:
        return ""


@contextmanager
def worded(context: Context) -> Iterator[None]:
    """Meanwhile, the command and its parameters hold sentences in place of the kinds of their messages."""
    command = context.command
    with ExitStack() as stack:
        for one in (command, *(command.commands.values() if isinstance(command, TyperGroup) else ())):
            texts = {field: _text(getattr(one, field)) for field in ("help", "epilog", "rich_help_panel")}
            _change(stack, one, **texts)
        for parameter in command.get_params(context):
            kind = _TYPERS_OWN.get(parameter.name or "", getattr(parameter, "help", None))
            _change(stack, parameter, help=_text(kind), metavar=parameter.metavar and _placeholder(parameter.metavar))
            if isinstance(parameter, TyperArgument):
                _change(stack, parameter, type=_Unnamed())
        yield


def show_help(context: Context) -> None:
    from typer import rich_utils

    usage = usage_of(context)
    with worded(context), ExitStack() as stack:
        _change(stack, context.command, get_usage=lambda _: usage)
        _change(
            stack,
            rich_utils,
            ARGUMENTS_PANEL_TITLE=words("help.arguments"),
            OPTIONS_PANEL_TITLE=words("help.options"),
            REQUIRED_LONG_STRING=words("help.required"),
            DEFAULT_STRING=words("help.default", value="{}"),
        )
        try:
            with writing(STDOUT):
                rich_utils.rich_format_help(obj=context.command, ctx=context, markup_mode="rich")
        except SystemExit:
            # That is how Rich answers a closed pipe.
            raise PipeClosed from None


def usage_of(context: Context) -> str:
    command = context.command
    arguments = [parameter.metavar or "" for parameter in command.params if isinstance(parameter, TyperArgument)]
    call = ["[OPTIONS]", *(["COMMAND [ARGS]..."] if isinstance(command, TyperGroup) else arguments)]
    return words("help.usage", call=f"{context.command_path} {_placeholder(' '.join(call))}")


def report(error: UsageError, context: Context) -> None:
    context = error.ctx or context
    complain(_complaint(error, context.command))
    tell(paint(usage_of(context), dim=True))
    tell(paint(message("help.try", command=context.command_path), dim=True))


def _complaint(error: UsageError, command: Command) -> Message:
    options = {flag: parameter for parameter in command.params for flag in parameter.opts if flag.startswith("-")}
    match error:
        case WrongCall():
            return error.said
        case NoSuchOption(option_name=name):
            return message("help.no-option", name=name, hint=hint(name, [*options, "--help"]))
        case BadOptionUsage(option_name=name):
            is_flag = getattr(options.get(name), "is_flag", True)
            return message("help.takes-no-value" if is_flag else "help.needs-value", name=name)
        case MissingParameter(param=TyperArgument() as parameter):
            return message("help.missing-argument", name=_placeholder(parameter.metavar or "").removesuffix("..."))
        case MissingParameter(param=Parameter() as parameter):
            return message("help.missing-option", name=parameter.opts[0])
        case BadParameter(param=Parameter(type=IntParamType()) as parameter):
            least, most = (getattr(parameter.type, bound, None) for bound in ("min", "max"))
            kind = "help.whole-number" if least is None else "help.at-least" if most is None else "help.between"
            return message(kind, name=parameter.opts[0], least=least, most=most)
        case BadParameter(param=Parameter() as parameter):
            return message("help.bad-value", name=parameter.opts[0], why=error.message)
    return verbatim(error.format_message())


def _text(kind: str | None) -> str | None:
    # Rich would take brackets for markup.
    return kind and words(kind).replace("[", "\\[")


def _placeholder(metavar: str) -> str:
    names = message("help.placeholders")
    translated = dict(zip(str(names).split(), words(names).split(), strict=True))
    return re.sub("[A-Z]+", lambda found: translated.get(found[0], found[0]), metavar)


def _change(stack: ExitStack, holder: object, **values: Any) -> None:
    for name, value in values.items():
        stack.callback(setattr, holder, name, getattr(holder, name))
        setattr(holder, name, value)
