"""What can be wrong with a game. A problem is data until it is printed."""

from typing import Literal

from msgspec import Struct

Code = Literal[
    "unreadable",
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


class Problem(Struct, frozen=True):
    """Why a game is not valid. `line` counts from 1 in the user's own file, and `text` is that line."""

    code: Code
    message: str
    line: int | None = None
    text: str | None = None

    @property
    def of_reading(self) -> bool:
        """The fault lies with the file, not with the play."""
        return self.code in ("unreadable", "torn-line")


class IllegalEvent(ValueError):
    """An event that the rules do not allow. `part` is the (field, player) at fault, if only one is."""

    def __init__(self, code: Code, message: str, part: tuple[str, str] | None = None) -> None:
        super().__init__(code, message, part)
        self.code: Code = code
        self.message = message
        self.part = part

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


class Unreadable(ValueError):
    """Input that cannot be turned into events."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
