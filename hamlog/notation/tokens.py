"""The words, numbers and marks of one cell."""

import re
from functools import lru_cache
from typing import Literal, cast

from msgspec import Struct

from hamlog.messages import Language, Message, computed, message
from hamlog.messages.phrases import hint
from hamlog.model.problems import Unreadable
from hamlog.model.strings import shortened
from hamlog.notation.cells import DASHES, Cell
from hamlog.notation.vocabulary import CARD_WORDS, RULES, VERBS, fold, spellings

QUOTED = r'"(?:[^"\\]|\\.){0,70000}+"'
_TOKEN = re.compile(
    rf"(?P<quoted>{QUOTED})|(?P<number>(?:(?<![\w)])-)?[0-9]{{1,9}}(?![0-9]))|(?P<word>[^\W0-9_]+|[0-9]+)|(?P<mark>\S)"
)
# "#" starts a comment, except in a quoted name and in "row #3", "Game #2" or a turn's "#12".
_COMMENT = re.compile(rf"{QUOTED}|(?:^|row|reihe|take|game|spiel|round|runde)s? ?#(?=[0-9])|(#)", re.IGNORECASE)

Kind = Literal["quoted", "number", "word", "mark", "end"]


class Token(Struct, frozen=True, gc=False):
    """`key` is what the vocabulary looks up: a word folded, anything else as it is."""

    kind: Kind
    key: str
    start: int
    end: int


class Unexpected(Message, frozen=True):
    """Says that the notation has no place for this word, or that it stops short."""

    word: str = ""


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

    def error(self, said: Message) -> Unreadable:
        return Unreadable(said.at(self.cell.spot(self.peek().start, self.peek().end)))

    def unexpected(self, expected: Message, names: tuple[str, ...] = ()) -> Unreadable:
        if not self:
            return self.error(
                Unexpected("notation.cut-short", {"expected": expected, "text": shortened(self.cell.text)})
            )
        word = shortened(self.text(self.at, self.at + 1))
        guess = computed(_guess, word, names) if self.peek().kind == "word" else message("common.nothing")
        return self.error(
            Unexpected("notation.unexpected", {"word": word, "expected": expected, "hint": guess}, word=word)
        )


@lru_cache(maxsize=256)
def _guess(word: str, names: tuple[str, ...], language: Language) -> str:
    """A "did you mean" is looked up only when it is shown, since that takes far longer than reading a line."""
    return hint(word, (*spellings(VERBS, CARD_WORDS, RULES), *names)).worded(language)


def split_comment(cell: Cell) -> tuple[Cell, str | None]:
    if "#" in cell.text:
        for found in _COMMENT.finditer(cell.text):
            if found[1]:
                return cell.part(0, found.start()), cell.text[found.end() :].strip()
    return cell, None
