"""Players' names: recognizing them when cut short, and quoting them when they could be misread."""

import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from hamlog.messages import message
from hamlog.model.events import MAX_NAME
from hamlog.model.problems import Unreadable
from hamlog.model.strings import name_key, shortened
from hamlog.notation.cells import DASHES, clean
from hamlog.notation.labels import is_keyword
from hamlog.notation.tokens import QUOTED
from hamlog.notation.vocabulary import AND, fold

_QUOTED = re.compile(QUOTED)
_BULLET = re.compile(r"^[\W\d]+")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)|_+(.+?)_+")
# Emphasis, a winner's star, who began, and a sentence's punctuation are no part of a name. An initial's dot is.
_AROUND = re.compile(
    r"^[*`@★⭐🏆🥇🥈🥉👑 ]+(?=\w)|(?<=[\w.)])(?:[*`★⭐🏆🥇🥈🥉👑\ufe0f :,;!]|(?<=\w\w)(?<![JSD]r)\."
    r"|\((?:starts?|first|dealer|beginnt|startspieler|geber)\))+$",
    re.IGNORECASE,
)
_WORDS = re.compile(r"[^\W_]+")
_PLAIN = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
_COMMAS, _LINKS, _MARKS = (
    re.compile(rf"{QUOTED}|\([^()]{{0,64}}\)|({marks})", re.IGNORECASE)
    for marks in (r"[,;\t]", rf"(?:^|\s)(?:{'|'.join(sorted(AND))}|[-–/&+|])\s", "[/&+|]")
)


class Seating:
    """The players of one game."""

    def __init__(self, names: Iterable[str], person: Callable[[str], str] = str) -> None:
        """`person` says whom an alias stands for."""
        self.names = tuple(names)
        self._person = person
        self._found = {name: [name] for name in self.names if not _QUOTED.fullmatch(name)}

    def fitting(self, text: str) -> list[str]:
        """Everyone whom the text may mean. A closer likeness shuts out the looser ones."""
        if text not in self._found:
            self._found[text] = self._look_up(unquoted(text))
        return self._found[text]

    def resolve(self, text: str, line: int) -> str:
        """The one player meant. A stranger's name stays as it is, for the rules to object to."""
        fits = self.fitting(text)
        if len(set(fits)) > 1:
            raise Unreadable(message("notation.two-fit", text=shortened(text), names=tuple(fits)), line)
        return fits[0] if fits else name_in(text, line)

    def name_at(self, text: str, start: int) -> int | None:
        """Where the longest whole name ends that begins here. So "Tom & Jerry" and "Anna 1" need no quotes."""
        ends = [start + len(name) for name in self.names if text[start : start + len(name)].lower() == name.lower()]
        return max((end for end in ends if end > start and not text[end : end + 1].isalnum()), default=None)

    def _look_up(self, text: str) -> list[str]:
        if text in self.names:
            return [text]
        if len(text) > 2 * MAX_NAME or not self.names:
            return []
        key, folded, words = name_key(text), fold(text), _words(text)
        return (
            [name for name in self.names if name_key(name) == key]
            or [name for name in self.names if folded and fold(name) == folded]
            or [name for name in self.names if name_key(self._person(name)) == name_key(self._person(text))]
            or [name for name in self.names if folded and _abbreviates(words, _words(name))]
        )


def _words(text: str) -> list[str]:
    return [word for word in map(fold, _WORDS.findall(text)) if word]


def _abbreviates(short: list[str], full: list[str]) -> bool:
    if len(short) == 1:
        return "".join(full).startswith(short[0]) or short[0] == "".join(word[0] for word in full)
    return 0 < len(short) <= len(full) and all(map(str.startswith, full, short))


def name_in(text: str, line: int) -> str:
    if len(name := bare_name(text)) > MAX_NAME:
        raise Unreadable(message("log.name-too-long", limit=MAX_NAME), line)
    return name


def bare_name(text: str) -> str:
    """A quoted name is taken to the letter. Any other loses what only decorates it."""
    if text.isalnum() or _QUOTED.fullmatch(text) or len(text) > 4 * MAX_NAME:
        return unquoted(text)
    text = _AROUND.sub("", " ".join(text.split()))
    return unquoted(_AROUND.sub("", link[1] or link[2]) if (link := _LINK.fullmatch(text)) else text)


def split_names(text: str, is_one: Callable[[str], bool] = lambda _: False) -> list[str]:
    """The names of a list such as "Tom & Jerry, Anna, Ben and Cem", each still as written.

    Among commas, "and" parts only the last two names, and not even those if `is_one` knows them as one.
    """
    *names, last = _split(text, _COMMAS) or [""]
    ends = [last] if is_one(last) else _split(last, _LINKS)
    return _split(last, _MARKS) if not names and len(ends) == 1 and not is_one(last) else names + ends


def _split(text: str, between: re.Pattern[str]) -> list[str]:
    cuts = [match.span() for match in between.finditer(text) if match[1]]
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    return [name for a, b in zip(edges[::2], edges[1::2], strict=True) if (name := text[a:b].strip())]


def without_bullet(text: str) -> str:
    return _BULLET.sub("", text)


def unquoted(text: str) -> str:
    if not _QUOTED.fullmatch(text):
        return text
    try:
        inner: str = json.loads(text, strict=False)
        inner.encode()
    except ValueError:
        return text[1:-1]
    return inner


def quoted(text: str) -> str:
    """As a JSON string, with whatever a reader would tidy away spelled as an escape."""
    is_stable = text.isprintable() and clean(f".{text}.").translate(DASHES) == f".{text}."
    return json.dumps(text, ensure_ascii=not is_stable)


@lru_cache(maxsize=1024)
def written(name: str) -> str:
    """The name as it is, unless it could pass for notation or for a spreadsheet's formula."""
    plain = _PLAIN.fullmatch(name) and clean(name) == name and not any(map(is_keyword, [name, *_WORDS.findall(name)]))
    return name if plain else quoted(name)
