"""What can be wrong with a game. A problem is data until it is printed."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from hamlog.messages import Message, verbatim

Code = Literal[
    "unreadable",
    "doubtful",
    "torn-line",
    "bad-setup",
    "nothing-to-undo",
    "game-over",
    "unknown-player",
    "out-of-turn",
    "bad-row",
    "wrong-take",
    "wrong-refill",
    "not-a-set",
    "color-blocked",
    "no-foul",
    "nothing-to-score",
    "wrong-giver",
    "wrong-gift",
    "impossible-cards",
    "early-result",
    "wrong-tally",
    "wrong-result",
    "unfinished",
]


class NoRecord(Message, frozen=True):
    """Says that a file never was a record of this game, as opposed to one that is damaged."""


class BadScore(Message, frozen=True, kw_only=True):
    """Says that a player's score is no number, or is missing."""

    name: str
    is_missing: bool = False


def bad_score(kind: str, name: str, *, is_missing: bool = False, **arguments: object) -> BadScore:
    return BadScore(kind, {"name": name, **arguments}, name=name, is_missing=is_missing)


class Answer(Struct, frozen=True):
    text: Message
    # What it adds to hamlog.toml.
    settings: Mapping[str, Any]


class Question(Struct, frozen=True):
    """What hamlog would have to guess, with the answers that it can think of, likeliest first."""

    asks: Message
    answers: tuple[Answer, ...]
    # For answers of one's own: the names that it is about, or the header and the first rows of its table.
    names: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class Problem(Struct, frozen=True):
    """Why a game is not valid. `line` counts from 1 in the user's own file, and `text` is that line."""

    code: Code
    said: Message
    line: int | None = None
    text: str | None = None
    question: Question | None = None

    @classmethod
    def of(cls, code: Code, said: Message, text: str | None = None, question: Question | None = None) -> "Problem":
        return cls(code, said, said.line, text, question)

    @property
    def message(self) -> str:
        """In English."""
        return str(self.said)

    @property
    def of_reading(self) -> bool:
        """The fault lies with the file, not with the play."""
        return self.code in ("unreadable", "doubtful", "torn-line")


def is_doubt(problem: Problem | None) -> bool:
    return problem is not None and problem.code == "doubtful"


class IllegalEvent(ValueError):
    """An event that the rules do not allow. `part` is the (field, player) at fault, if only one is."""

    def __init__(self, code: Code, message: Message | str, part: tuple[str, str] | None = None) -> None:
        super().__init__(code, message, part)
        self.code: Code = code
        self.said = verbatim(message)
        self.part = part

    @property
    def message(self) -> str:
        return str(self.said)

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class InvalidGame(ValueError):
    """A game has a problem, so it cannot be replayed to its end or added to."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        where = f"line {self.problem.line}: " if self.problem.line else ""
        return f"{where}{self.problem.code}: {self.problem.message}"


class Refused(Exception):
    """What was asked for is not done, and `said` tells the user why."""

    def __init__(self, said: Message) -> None:
        super().__init__(said)
        self.said = said


class Unreadable(Refused, ValueError):
    """Input that cannot be turned into events."""

    def __init__(self, said: Message, line: int | None = None) -> None:
        super().__init__(said.at(line) if line else said)
