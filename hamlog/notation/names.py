"""Players' names: recognizing them when cut short, and quoting them when they could be misread."""

import json
import re
from collections.abc import Iterable

from hamlog.model.events import MAX_NAME
from hamlog.model.problems import Unreadable
from hamlog.model.words import listed, name_key, shortened
from hamlog.notation.cells import clean
from hamlog.notation.tokens import QUOTED
from hamlog.notation.vocabulary import AND, fold, is_keyword

_QUOTED = re.compile(QUOTED)
_BULLET = re.compile(r"^[\W\d]+")
# A winner's star, or who began, is no part of a name.
_ASIDE = re.compile(
    r"(?<=\w) ?(?:[*★⭐🏆🥇👑]+|\((?:starts?|first|dealer|beginnt|startspieler|geber)\))$", re.IGNORECASE
)
_WORDS = re.compile(r"[^\W_]+")
_PLAIN = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
_COMMAS = rf"[,;\t]|\s(?:{'|'.join(sorted(AND))}|[-–/&+|])\s"
# Without spaces around them, the other marks part names only in a list that has no commas.
_BETWEEN_NAMES = [re.compile(rf"{QUOTED}|({marks})", re.IGNORECASE) for marks in (_COMMAS, "[/&+|]")]


class Seating:
    """The players of one game."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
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
            raise Unreadable(f'"{shortened(text)}" could be {listed(fits, "or")}. Write more of the name.', line)
        return fits[0] if fits else name_in(text, line)

    def _look_up(self, text: str) -> list[str]:
        if text in self.names:
            return [text]
        if len(text) > 2 * MAX_NAME:
            return []
        key, folded, words = name_key(text), fold(text), _words(text)
        return (
            [name for name in self.names if name_key(name) == key]
            or [name for name in self.names if folded and fold(name) == folded]
            or [name for name in self.names if folded and _abbreviates(words, _words(name))]
        )


def _words(text: str) -> list[str]:
    return [word for word in map(fold, _WORDS.findall(text)) if word]


def _abbreviates(short: list[str], full: list[str]) -> bool:
    if len(short) == 1:
        return "".join(full).startswith(short[0]) or short[0] == "".join(word[0] for word in full)
    return 0 < len(short) <= len(full) and all(map(str.startswith, full, short))


def name_in(text: str, line: int) -> str:
    name = unquoted(_ASIDE.sub("", text) if len(text) <= 2 * MAX_NAME else text)
    if len(name) > MAX_NAME:
        raise Unreadable(f"A name is longer than the limit of {MAX_NAME} characters.", line)
    return name


def split_names(text: str) -> list[str]:
    """The names of a list such as "Anna, Ben and Cem", each still as written."""
    found = ([match.span() for match in between.finditer(text) if match[1]] for between in _BETWEEN_NAMES)
    cuts = next(filter(None, found), [])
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
    return json.dumps(text, ensure_ascii=not text.isprintable() or clean(f".{text}.") != f".{text}." or _has_dash(text))


def _has_dash(text: str) -> bool:
    return not text.isascii() and any("\u2010" <= char <= "\u2014" or char == "\u2212" for char in text)


def written(name: str) -> str:
    """The name as it is, unless it could pass for notation or for a spreadsheet's formula."""
    plain = _PLAIN.fullmatch(name) and clean(name) == name and not any(map(is_keyword, [name, *_WORDS.findall(name)]))
    return name if plain else quoted(name)
