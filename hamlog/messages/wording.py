"""A message, and how it becomes a sentence.

A catalog's entry is a format string, with these formats besides Python's:

{count:# card|# cards}   the form for this number; # is the number itself
{names:and}              a list, also with "or", or with "," or "·" alone; " " joins sentences
{name:'s}                the possessive
{color:@code}            a message by its variant, the entry "red@code"; for a list, {colors:and@code}
"""

import datetime
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from string import Formatter
from typing import Any, Literal, ParamSpec, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

Language = Literal["en", "de"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_Arguments = ParamSpec("_Arguments")


class Spot(Struct, frozen=True, gc=False):
    """A place in the user's file. `line` counts from 1, the rest from 0; column -1 is the line as a whole."""

    line: int
    column: int = -1
    start: int = 0
    end: int = 0
    # The workbook's tab, where that is not the one on which the game begins.
    tab: str | None = None


class Message(Struct, frozen=True, gc=False):
    """`kind` is "subject.name": the module of each catalog, and the key in it."""

    kind: str
    arguments: Mapping[str, object] = {}
    spot: Spot | None = None

    @property
    def line(self) -> int | None:
        return self.spot.line if self.spot else None

    def at(self, where: Spot | int | None) -> "Message":
        return replace(self, spot=Spot(where) if isinstance(where, int) else where)

    def worded(self, language: Language) -> str:
        return "".join([text for text, _ in pieces(self, language)])

    def located(self) -> "Message":
        """With its line in front, as a warning is given."""
        if self.spot is None:
            return self
        kind = "common.at-line" if self.spot.tab is None else "common.at-tab-and-line"
        return Message(kind, {"tab": self.spot.tab, "line": self.spot.line, "what": self})

    def __str__(self) -> str:
        return self.worded("en")

    def __hash__(self) -> int:
        return hash((self.kind, self.spot))


class _Remembered(Message, frozen=True):
    wordings: dict[Language, list["Piece"]] = {}
    __hash__ = object.__hash__


def remembered(build: Callable[_Arguments, Message]) -> Callable[_Arguments, Message]:
    """For what a season's replays say again and again, which is then put together and worded only once."""

    def built(*arguments: Any) -> Message:
        said = cast("Any", build)(*arguments)
        return _Remembered(said.kind, said.arguments)

    return cast("Callable[_Arguments, Message]", lru_cache(maxsize=8192)(built))


class Computed(Struct, frozen=True, gc=False):
    """Text that takes code to word, such as a move in the notation: `function(*arguments, language)`."""

    function: Callable[..., str]
    arguments: tuple[object, ...]


# A bit of a sentence, with the innermost message that it came from, so that a display can paint a color's name.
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
    if type(said) is _Remembered:
        if language not in said.wordings:
            said.wordings[language] = pieces(Message(said.kind, said.arguments), language)
        return said.wordings[language]
    found: list[Piece] = []
    for literal, field, form, _ in template(said.kind, language):
        if literal:
            found.append((literal, said))
        if field is not None:
            value = said.arguments[field]
            # Most arguments are a bare name or number, and every game of an archive has a dozen.
            if not form and (type(value) is str or type(value) is int):
                found.append((str(value), said))
            elif not form and isinstance(value, Message):
                found += pieces(value, language)
            else:
                found += _argument(value, form or "", said, language)
    return found


def _argument(value: object, form: str, owner: Message, language: Language) -> list[Piece]:
    if isinstance(value, Message):
        return pieces(Message(value.kind + form, value.arguments) if form else value, language)
    if not form and isinstance(value, str):
        return [(value, owner)]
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
        if isinstance(item, Message) and not at:
            found += pieces(item, language)
        else:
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
