"""The words, numbers and marks of one cell."""

import re
from typing import Literal, cast

from msgspec import Struct

from hamlog.model.problems import Unreadable
from hamlog.model.words import did_you_mean, shortened
from hamlog.notation.cells import DASHES, Cell
from hamlog.notation.vocabulary import CARD_WORDS, RULES, VERBS, fold, spellings

QUOTED = r'"(?:[^"\\]|\\.){0,70000}+"'
_TOKEN = re.compile(
    rf"(?P<quoted>{QUOTED})|(?P<number>(?:(?<![\w)])-)?[0-9]{{1,9}}(?![0-9]))|(?P<word>[^\W0-9_]+|[0-9]+)|(?P<mark>\S)"
)
# "#" starts a comment, except in a quoted name and in "row #3", "Game #2" or a turn's "#12".
_COMMENT = re.compile(rf"{QUOTED}|(?:^|row|reihe|take|game|spiel|round|runde)s? ?#(?=[0-9])|(#)", re.IGNORECASE)

_QUOTES = re.compile(QUOTED)

Kind = Literal["quoted", "number", "word", "mark", "end"]


class Token(Struct, frozen=True, gc=False):
    """`key` is what the vocabulary looks up: a word folded, anything else as it is."""

    kind: Kind
    key: str
    start: int
    end: int


class Tokens:
    """A cursor over a cell's tokens."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell
        self.at = 0
        text = cell.text if cell.text.isascii() else cell.text.translate(DASHES)
        self.all = [
            Token(cast("Kind", m.lastgroup), fold(m[0]) if m.lastgroup == "word" else m[0], m.start(), m.end())
            for m in _TOKEN.finditer(text)
        ]
        self._end = Token("end", "", len(text), len(text))

    def __getitem__(self, index: int) -> Token:
        return self.all[index] if 0 <= index < len(self.all) else self._end

    def __bool__(self) -> bool:
        return self.at < len(self.all)

    def peek(self, ahead: int = 0) -> Token:
        return self[self.at + ahead]

    def next(self) -> Token:
        self.at += 1
        return self[self.at - 1]

    def skip(self, *keys: frozenset[str]) -> bool:
        """Pass over any of these words or marks, and say whether there were some."""
        before = self.at
        while any(self.peek().key in some for some in keys):
            self.at += 1
        return self.at > before

    def text(self, first: int, stop: int) -> str:
        """As written, from one token up to another."""
        return self.cell.text[self[first].start : self[stop - 1].end]

    def error(self, message: str) -> Unreadable:
        return Unreadable(message, self.cell.line)

    def unexpected(self, expected: str, names: tuple[str, ...] = ()) -> Unreadable:
        if not self:
            return self.error(f'Expected {expected} after "{shortened(self.cell.text)}".')
        word = self.text(self.at, self.at + 1)
        hint = did_you_mean(word, (*spellings(VERBS, CARD_WORDS, RULES), *names)) if self.peek().kind == "word" else ""
        return self.error(f'"{shortened(word)}" is not understood here: expected {expected}.{hint}')


def outside_quotes(text: str) -> str:
    return _QUOTES.sub("", text) if '"' in text else text


def split_comment(cell: Cell) -> tuple[Cell, str | None]:
    if "#" in cell.text:
        for found in _COMMENT.finditer(cell.text):
            if found[1]:
                return cell.part(0, found.start()), cell.text[found.end() :].strip()
    return cell, None
