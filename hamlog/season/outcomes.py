"""What a season keeps of one record of a game."""

import datetime
from collections.abc import Callable
from hashlib import blake2b

from msgspec import Struct

from hamlog.engine.verdict import Verdict, standing_events
from hamlog.messages import Message, message
from hamlog.model.events import Action, Block, Hamster, seat_numbers
from hamlog.model.game import Game
from hamlog.model.problems import Problem, is_doubt
from hamlog.model.state import PlayerScore

_MORNING = datetime.time(6)


class Outcome(Struct, gc=False):
    """What a season keeps of one game. It is small, since it crosses between processes."""

    file: str
    sheet: str | None = None
    line: int | None = None
    # Counts from 1 within the file. 0 stands for a whole file that was left out.
    number: int = 1
    title: str | None = None
    # That of the evening, which may go on past midnight.
    date: datetime.date | None = None
    time: datetime.time | None = None
    # Among the games of one date and time, where an export lists them in another order. Otherwise 0.
    order: int = 0
    scores: tuple[PlayerScore, ...] = ()
    # Empty for a game that is unfinished or not valid.
    winners: tuple[str, ...] = ()
    # A digest of the moves; None for a game that has none.
    moves: bytes | None = None
    problem: Problem | None = None
    cautions: tuple[Message, ...] = ()
    # The moves as a page shows them, where one is to be written.
    replay: bytes | None = None
    # Seat 1 of one tick sheet is not the person who had seat 1 on another.
    is_unnamed: bool = False
    has_bots: bool = False
    is_from_chat: bool = False
    guests: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([line.name for line in self.scores])

    @property
    def is_after_midnight(self) -> bool:
        return self.time is not None and self.time < _MORNING

    def place_of(self, line: PlayerScore) -> int:
        """From 1. Equal scores share a place."""
        return 1 + sum([other.score > line.score for other in self.scores])


class LeftOut(Struct, frozen=True):
    game: Outcome
    # The kind of message that gives the reason.
    why: str
    # For a copy, the game that counts in its place.
    original: Outcome | None = None

    def told(self, place: Callable[[Outcome], str]) -> Message:
        return message(self.why, original=self.original and place(self.original))


def outcome_of(game: Game, verdict: Verdict) -> Outcome:
    start = game.start
    meta = (start and start.meta) or {}
    order = meta.get("order")
    return Outcome(
        file=game.file,
        sheet=game.sheet,
        line=game.line(0) if game.events else None,
        title=start.title if start else None,
        date=_evening(game),
        time=game.time,
        order=order if isinstance(order, int) else 0,
        scores=() if is_doubt(verdict.problem) else verdict.scores,
        winners=() if verdict.problem else verdict.winners,
        moves=_digest(game),
        problem=verdict.problem,
        cautions=verdict.cautions,
        is_unnamed=bool(start and meta.get("unnamed") is True and start.players == seat_numbers(len(start.players))),
        has_bots="seats" in meta and _has_bots(game),
        is_from_chat=game.medium == "chat",
    )


def _evening(game: Game) -> datetime.date | None:
    """An evening lasts until the morning."""
    if not (start := game.start) or not start.date:
        return None
    # A log whose clock shows another day than its date names the evening already.
    is_by_the_clock = start.at is None or start.at.date() == start.date
    is_late = is_by_the_clock and game.time is not None and game.time < _MORNING
    return start.date - datetime.timedelta(days=1) if is_late and start.date > datetime.date.min else start.date


def _digest(game: Game) -> bytes | None:
    events = standing_events(game)
    moves = [
        e.row if type(e) is Hamster else e.color if type(e) is Block else 0 for e in events if isinstance(e, Action)
    ]
    return blake2b(repr(moves).encode(), digest_size=12).digest() if moves else None


def _has_bots(game: Game) -> bool:
    from hamlog.bots.roster import HUMAN, seats_in

    return set(seats_in(game)) != {HUMAN}
