"""From a message to a sentence. A catalog's entry is a format string, with these formats besides Python's:

{count:# card|# cards}   the form for this number; # is the number itself
{names:and}              a list, also with "or", or with "," or "·" alone; " " joins sentences
{name:'s}                the possessive
{color:@code}            a message by its variant, the entry "red@code"; for a list, {colors:and@code}
"""

import datetime
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from string import Formatter
from typing import Any

from hamlog.messages import Computed, Language, Message

# Each with the innermost message that it came from, so that a display can paint a color's name.
Piece = tuple[str, Message]

_PLAIN_LISTS = {",": ", ", " ": " ", "·": " · "}


@cache
def grammar(language: Language) -> Any:
    """The language's package, which has its rules for plurals, possessives, numbers and dates."""
    return import_module(f"hamlog.messages.{language}")


@cache
def template(kind: str, language: Language) -> list[tuple[str, str | None, str | None, str | None]]:
    subject, _, name = kind.partition(".")
    return list(Formatter().parse(import_module(f"hamlog.messages.{language}.{subject}").WORDS[name]))


def pieces(said: Message, language: Language) -> list[Piece]:
    found: list[Piece] = []
    for literal, field, form, _ in template(said.kind, language):
        if literal:
            found.append((literal, said))
        if field is not None:
            value = said.arguments[field]
            # Most arguments are a bare name or number, and every game of an archive has a dozen.
            if not form and (isinstance(value, str) or type(value) is int):
                found.append((value if isinstance(value, str) else str(value), said))
            else:
                found += _argument(value, form or "", said, language)
    return found


def _argument(value: object, form: str, owner: Message, language: Language) -> list[Piece]:
    if not form and isinstance(value, str):
        return [(value, owner)]
    if type(value) is Message:
        return pieces(Message(value.kind + form, value.arguments) if form else value, language)
    if isinstance(value, (tuple, list)) and "|" not in form:
        return _listed(value, form, owner, language)
    return [(_text(value, form, language), owner)]


def _listed(items: Sequence[object], form: str, owner: Message, language: Language) -> list[Piece]:
    link, at, variant = form.partition("@")
    if not items and link not in _PLAIN_LISTS:
        return pieces(Message("common.nobody"), language)
    found: list[Piece] = []
    for index, item in enumerate(items):
        if index and (link in _PLAIN_LISTS or index < len(items) - 1):
            found.append((_PLAIN_LISTS.get(link, ", "), owner))
        elif index:
            found += pieces(Message(f"common.{link}"), language)
        found += _argument(item, at + variant, owner, language)
    return found


def _text(value: Any, form: str, language: Language) -> str:
    rules = grammar(language)
    if "|" in form:
        count = len(value) if isinstance(value, (tuple, list)) else value
        return str(form.split("|")[rules.plural(count)].replace("#", _number(count, ",", rules.DIGITS)))
    if isinstance(value, (int, float)):
        return _number(value, form, rules.DIGITS)
    if form == "'s":
        return str(rules.possessive(value))
    if isinstance(value, Computed):
        return value.function(*value.arguments, language)
    if isinstance(value, datetime.date) and not form:
        return str(rules.date(value))
    return format(value, form)


def _number(number: float, form: str, digits: dict[int, int]) -> str:
    return format(number, form).translate(digits) if digits else format(number, form)
