"""A game as it was read: its events, and where each stands in the user's file."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from hamlog.messages import Language, Message, Spot, message
from hamlog.model.events import Event, Note, Start
from hamlog.model.problems import Problem

MAX_LINE: Final = 64 * 1024
LINE_TOO_LONG: Final = message("log.line-too-long")
MAX_EVENTS: Final = 10_000
TOO_MANY_EVENTS: Final = message("sheets.too-many-events", limit=MAX_EVENTS)

# What kind of record a game came from.
Medium = Literal["log", "sheet", "chat", "export", "photo"]


class PassedOver(Struct, frozen=True, gc=False):
    """Something in a file that no game uses, and why."""

    line: int | None
    text: str
    why: Message
    # If it is a play of an export that is no whole game: its date and its players.
    play: tuple[datetime.date | None, tuple[str, ...]] | None = None


class Layout(Struct, frozen=True):
    """How a game stands on its sheet, so that a problem can point at it and a fix can edit it."""

    # The game's own rows, and the header rows that it needs to be read.
    cells: dict[int, list[str]]
    # For each event, where its parts are written. The key is (field, player), or (field, "").
    spots: Sequence[Mapping[tuple[str, str], Spot]]
    # Between cells; None in plain text.
    separator: str | None
    language: Language
    # In a move table, the column of each field.
    columns: Mapping[str, int] = {}
    # What its reader made of the sheet, with which it reads these rows again.
    reading: object = None


class Game(Struct, frozen=True):
    """One game of a file, read but not judged. `events` includes the ones that an undo cancels."""

    events: Sequence[Event]
    lines: Sequence[int] = ()
    file: str = ""
    # Counts from 1 within the file.
    number: int = 1
    sheet: str | None = None
    # What ended the reading early, if anything.
    problem: Problem | None = None
    cautions: tuple[Message, ...] = ()
    source: Mapping[int, str | bytes] = {}
    layout: Layout | None = None
    # A sheet's other unreadable lines, after the first.
    more_problems: tuple[Problem, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
    # The role of each column, row and odd cell, if the reader was asked to explain.
    roles: tuple[Message, ...] = ()
    # Sentences for the verdict's "Read:" line, such as which numbers were set aside.
    how_read: tuple[Message, ...] = ()
    # The file with the picture of this sheet's back, if one was read.
    back: str | None = None
    medium: Medium = "log"
    # What tells it from another game with the same scores: its "number", or a "date" that reads two ways.
    marks: Mapping[str, str] = {}
    # Where a sheet's figure cannot be read, the scores beside it that can.
    legible: Mapping[str, int] = {}

    def warned_of(self, *cautions: Message) -> "Game":
        """With these in place of its cautions."""
        return replace(self, cautions=cautions)

    @property
    def start(self) -> Start | None:
        """None where the game's first line could not be read."""
        return self.events[0] if self.events and isinstance(self.events[0], Start) else None

    @property
    def time(self) -> datetime.time | None:
        """The time of day, which orders the games of one date. A sheet's has no offset, so it is kept in `meta`."""
        if (start := self.start) is None:
            return None
        try:
            return datetime.time.fromisoformat((start.meta or {})["time"]).replace(tzinfo=None)
        except (KeyError, TypeError, ValueError):
            return start.at.time() if start.at else None

    @property
    def names_a_winner(self) -> bool:
        """Whether a sheet names the winner without scores. That is checked, but format 1 holds it only as a note."""
        written = zip(self.events, self.layout.spots if self.layout else (), strict=False)
        return any(spots for event, spots in written if isinstance(event, Note))

    def before_torn_line(self) -> "Game":
        """The game as far as its whole lines go, with a warning in place of the problem."""
        if self.problem is None or self.problem.code != "torn-line":
            return self
        return replace(self, problem=None).warned_of(*self.cautions, message("rules.torn", line=self.problem.line))

    def line(self, index: int) -> int:
        """Where the event at `index` stands. Events that came from no file count from 1."""
        return self.lines[index] if self.lines else index + 1

    def text(self, line: int) -> str | None:
        """That line of the file, as the user wrote it."""
        text = self.source.get(line)
        return text.decode(errors="replace").strip() if isinstance(text, bytes) else text
