"""What the program and every command have: --lang, help in that language, and wildcards on Windows."""

import glob
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import typer
from typer._click import Command as ClickCommand
from typer._click import Context
from typer._click.exceptions import NoArgsIsHelpError, UsageError
from typer.core import TyperCommand, TyperGroup, TyperOption

from hamlog.cli import language
from hamlog.cli.help import WrongCall, report, show_help, worded
from hamlog.cli.output import UNUSABLE, PipeClosed, discard, fail, tell
from hamlog.cli.process import guarded
from hamlog.messages import LANGUAGES, message
from hamlog.messages.phrases import hint
from hamlog.messages.speaking import speaking

_SHELL_EXPANDS = sys.platform != "win32"


def described(kind: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Name the message that is a command's help."""

    def describe(command: Callable[..., None]) -> Callable[..., None]:
        command.__doc__ = kind
        return command

    return describe


def _check_language(context: Context, _option: object, name: str | None) -> None:
    if not context.resilient_parsing:
        language.check_flag(name)


class _Speaking(ClickCommand):
    """Help texts are kinds of message, worded only when they are shown."""

    def add_language_option(self) -> None:
        self.params.append(
            TyperOption(
                param_decls=[language.FLAG],
                metavar="|".join(LANGUAGES),
                help="help.lang",
                is_eager=True,
                expose_value=False,
                callback=_check_language,
            )
        )

    def get_help(self, ctx: Context) -> str:
        show_help(ctx)
        return ""


class Command(TyperCommand, _Speaking):
    # So that the complaint about them can be ours.
    allow_extra_args = True

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.add_language_option()

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        with _reporting(ctx):
            extra = super().parse_args(ctx, args if _SHELL_EXPANDS else self._with_wildcards(ctx, args))
            if extra and not ctx.resilient_parsing:
                raise WrongCall(message("help.extra", extra=tuple(extra)), ctx)
        return extra

    def shell_complete(self, ctx: Context, incomplete: str) -> list[Any]:
        with worded(ctx):
            return super().shell_complete(ctx, incomplete)

    def _with_wildcards(self, context: Context, arguments: list[str]) -> list[str]:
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


class Program(TyperGroup, _Speaking):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_language_option()

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        arguments = sys.argv[1:] if args is None else args
        with speaking(language.chosen(arguments)), guarded():
            return super().main(arguments, *more, **options)

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        with _reporting(ctx):
            if not ctx.resilient_parsing:
                language.check_variable(args)
            rest = super().parse_args(ctx, args)
            if not ctx._protected_args and not ctx.resilient_parsing:
                raise NoArgsIsHelpError(ctx)
        return rest

    def resolve_command(self, ctx: Context, args: list[str]) -> tuple[str | None, ClickCommand | None, list[str]]:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            raise WrongCall(message("help.no-command", name=args[0], hint=hint(args[0], self.commands)), ctx)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Context) -> Any:
        with _reporting(ctx):
            return super().invoke(ctx)

    def shell_complete(self, ctx: Context, incomplete: str) -> list[Any]:
        with worded(ctx):
            return super().shell_complete(ctx, incomplete)


@contextmanager
def _reporting(context: Context) -> Iterator[None]:
    """Take from Typer what it would say in English, or end with a status that here means a broken game."""
    try:
        yield
    except NoArgsIsHelpError:
        raise
    except UsageError as error:
        report(error, context)
        raise typer.Exit(UNUSABLE) from None
    except BrokenPipeError:
        discard(sys.stdout)
        raise PipeClosed from None
    except (typer.Abort, EOFError) as error:
        # The user left a question unanswered, with Ctrl-C or Ctrl-D.
        tell()
        if isinstance(error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        fail(message("help.aborted"))
