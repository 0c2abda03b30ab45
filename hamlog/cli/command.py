"""What the program and every command have: --lang, help in that language, and wildcards on Windows."""

import glob
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from hamlog.cli import language
from hamlog.cli.help import complaint, put_into_words, usage_of, wrong_call
from hamlog.cli.output import STDOUT, PipeClosed, discard, fail, tell, writing
from hamlog.cli.process import guarded
from hamlog.messages import LANGUAGES, message
from hamlog.messages.phrases import hint
from hamlog.messages.speaking import speaking
from hamlog.model.problems import Refused

_SHELL_EXPANDS = sys.platform != "win32"


def described(kind: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Name the message that is a command's help."""

    def describe(command: Callable[..., None]) -> Callable[..., None]:
        command.__doc__ = kind
        return command

    return describe


def _check_language(context: typer.Context, _option: object, name: str | None) -> None:
    if not context.resilient_parsing:
        language.check_flag(name)


def show_help(context: Any) -> None:
    try:
        with writing(STDOUT):
            # With Rich, Typer prints the help as it makes it.
            context.get_help()
    except SystemExit:
        # That is how Rich answers a closed pipe.
        raise PipeClosed from None


def _help_if_asked(context: typer.Context, _option: object, asked: bool) -> None:
    if asked and not context.resilient_parsing:
        show_help(context)
        raise typer.Exit


def _with_shared_options(settings: dict[str, Any]) -> dict[str, Any]:
    """What Typer makes a command from, with --lang and a --help of hamlog's own."""
    eager: dict[str, Any] = {"is_eager": True, "expose_value": False}
    languages = "|".join(LANGUAGES)
    shared = [
        TyperOption(
            param_decls=[language.FLAG], metavar=languages, help="help.lang", callback=_check_language, **eager
        ),
        TyperOption(param_decls=["--help", "-h"], is_flag=True, help="help.help", callback=_help_if_asked, **eager),
    ]
    return settings | {"params": [*(settings.get("params") or ()), *shared], "add_help_option": False}


class Command(TyperCommand):
    """Its help texts are kinds of message, which are put into words only if they are shown."""

    # So that the complaint about them can be ours.
    allow_extra_args = True

    def __init__(self, **settings: Any) -> None:
        super().__init__(**_with_shared_options(settings))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _parsing(ctx):
            extra = super().parse_args(ctx, args if _SHELL_EXPANDS else self._with_wildcards(ctx, args))
        if extra and not ctx.resilient_parsing:
            wrong_call(message("help.extra", extra=tuple(extra)), ctx)
        return extra

    def get_usage(self, ctx: Any) -> str:
        return usage_of(ctx)

    def get_help(self, ctx: Any) -> str:
        put_into_words(self)
        return super().get_help(ctx)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        put_into_words(self)
        return super().shell_complete(ctx, incomplete)

    def _with_wildcards(self, context: Any, arguments: list[str]) -> list[str]:
        """Windows leaves them to the program. Only paths have any: the "?" of a move is a card."""
        valued = {flag for o in self.params if isinstance(o, TyperOption) and not o.is_flag for flag in o.opts}
        expanded = []
        for before, argument in pairwise(["", *arguments]):
            if argument.startswith(("~/", "~\\")):
                argument = str(Path(argument).expanduser())
            is_path = not (before in valued or argument.startswith("-") or context.ignore_unknown_options)
            # Unlike * and ?, brackets may be part of a name there.
            found = glob.glob(argument.replace("[", "[[]"), recursive=True) if is_path else []  # noqa: PTH207
            expanded += sorted(found) or [argument]
        return expanded


class Program(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**_with_shared_options(settings))

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        arguments = sys.argv[1:] if args is None else args
        with speaking(language.chosen(arguments)), guarded():
            return super().main(arguments, *more, **options)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            language.check_variable(args)
        with _parsing(ctx):
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            wrong_call(message("help.no-command", name=args[0], hint=hint(args[0], self.commands)), ctx)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _with_our_statuses():
            return super().invoke(ctx)

    def get_usage(self, ctx: Any) -> str:
        return usage_of(ctx)

    def get_help(self, ctx: Any) -> str:
        self._put_all_into_words()
        return super().get_help(ctx)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        self._put_all_into_words()
        return super().shell_complete(ctx, incomplete)

    def _put_all_into_words(self) -> None:
        for command in self, *self.commands.values():
            put_into_words(command)


@contextmanager
def _parsing(context: Any) -> Iterator[None]:
    """Meanwhile, a wrong call is reported in the user's language."""
    try:
        with _with_our_statuses():
            yield
    except typer.TyperException as error:
        wrong_call(complaint(error), context)


@contextmanager
def _with_our_statuses() -> Iterator[None]:
    """Typer would end these with status 1, which here means a broken game."""
    try:
        yield
    except Refused as error:
        fail(error.said)
    except BrokenPipeError:
        discard(sys.stdout)
        raise PipeClosed from None
    except (typer.Abort, EOFError) as error:
        # The user left a question unanswered, with Ctrl-C or Ctrl-D.
        tell()
        if isinstance(error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        fail(message("help.aborted"))
