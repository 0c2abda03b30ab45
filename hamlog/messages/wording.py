"""From a message to a sentence. A catalog's entry is a format string, with these formats besides Python's:

{count:# card|# cards}   the form for this number; # is the number itself
{names:and}              a list, also with "or", or with "," or "·" alone; " " joins sentences
{name:'s}                the possessive
{color:@adjective}       a message by its variant, the entry "red@adjective"
"""

import datetime
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from string import Formatter
from typing import Any

from hamlog.messages import Computed, Language, Message

# Each with the innermost message that it came from, so that a display can paint a color's name.
Piece = tuple[str, Message]

_PLAIN_LISTS = {",": ", ", " ": " ", "·": " · "}


def grammar(language: Language) -> Any:
    """The language's package, which has its rules for plurals, possessives, numbers and dates."""
    return import_module(f"hamlog.messages.{language}")


@cache
def template(kind: str, language: Language) -> list[tuple[str, str | None, str | None, str | None]]:
    subject, _, name = kind.partition(".")
    return list(Formatter().parse(import_module(f"hamlog.messages.{language}.{subject}").WORDS[name]))


def pieces(said: Message, language: Language) -> Iterator[Piece]:
    for literal, field, form, _ in template(said.kind, language):
        yield literal, said
        if field is not None:
            yield from _argument(said.arguments[field], form or "", said, language)


def _argument(value: object, form: str, owner: Message, language: Language) -> Iterator[Piece]:
    if isinstance(value, Message):
        yield from pieces(Message(value.kind + form, value.arguments) if form else value, language)
    elif isinstance(value, Computed):
        yield value.function(*value.arguments, language), owner
    elif isinstance(value, tuple | list) and "|" not in form:
        link, at, variant = form.partition("@")
        if not value and link not in _PLAIN_LISTS:
            yield from pieces(Message("common.nobody"), language)
        for index, item in enumerate(value):
            if index and (link in _PLAIN_LISTS or index < len(value) - 1):
                yield _PLAIN_LISTS.get(link, ", "), owner
            elif index:
                yield from pieces(Message(f"common.{link}"), language)
            yield from _argument(item, at + variant, owner, language)
    else:
        yield _text(value, form, language) if form or not isinstance(value, str) else value, owner


def _text(value: Any, form: str, language: Language) -> str:
    rules = grammar(language)
    if "|" in form:
        count = len(value) if isinstance(value, tuple | list) else value
        return str(form.split("|")[rules.plural(count)].replace("#", f"{count:,}".translate(rules.DIGITS)))
    if form == "'s":
        return str(rules.possessive(value))
    if isinstance(value, datetime.date):
        return value.strftime(form) if form else str(rules.date(value))
    return format(value, form).translate(rules.DIGITS) if isinstance(value, int | float) else format(value, form)
