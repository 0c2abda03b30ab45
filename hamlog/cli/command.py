"""What every command has: --lang, and help in that language."""

import inspect
import os
import re
from collections.abc import Callable
from typing import Any

from typer.core import TyperCommand, TyperOption

from hamlog.cli.output import fail
from hamlog.messages import LANGUAGES, message
from hamlog.messages.speaking import speak, words

_KIND = re.compile(r"[a-z_]+\.[a-z0-9-]+")


def described(kind: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Name the message that is a command's help."""

    def describe(command: Callable[..., None]) -> Callable[..., None]:
        command.__doc__ = kind
        return command

    return describe


def _choose_language(_context: object, _option: object, name: str | None) -> None:
    name = name or os.environ.get("HAMLOG_LANG") or "en"
    speak(next((language for language in LANGUAGES if language == name), "en"))
    if name not in LANGUAGES:
        fail(message("output.no-language", languages=LANGUAGES, name=name))


class Command(TyperCommand):
    """Help texts are kinds of message, worded only when help is shown."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if all(parameter.name != "lang" for parameter in self.params):
            self.params.append(
                TyperOption(param_decls=["--lang"], is_eager=True, expose_value=False, callback=_choose_language)
            )

    def format_help(self, ctx: Any, formatter: Any) -> None:
        for holder in (self, *self.params):
            if _KIND.fullmatch(kind := getattr(holder, "help", None) or ""):
                holder.help = inspect.cleandoc(words(kind))  # type: ignore[attr-defined]
        super().format_help(ctx, formatter)
