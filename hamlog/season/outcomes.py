"""What a season keeps of one record of a game."""

import datetime
import zlib
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.public import known_players, public
from hamlog.engine.verdict import Verdict, standing_events, validate
from hamlog.engine.written import written_scores
from hamlog.messages import Message, message
from hamlog.model.cards import CARDS, ROWS
from hamlog.model.events import Action, Block, Hamster, seat_numbers
from hamlog.model.game import Game, Medium
from hamlog.model.problems import Problem, is_doubt
from hamlog.model.state import PlayerScore
from hamlog.model.strings import place

_MORNING = datetime.time(6)
_BLOCKS = {card: ROWS + 1 + index for index, card in enumerate(CARDS)}

Why = Literal[
    "invalid", "unfinished", "unnamed", "one-person-twice", "undated", "in-no-season", "void", "asked", "copy"
]


class Outcome(Struct, gc=False):
    """What a season keeps of one game. It is small, since it crosses between processes."""

    file: str
    sheet: str | None = None
    line: int | None = None
    # Counts from 1 within the file. 0 stands for a play of an export that is no whole game.
    number: int = 1
    medium: Medium = "log"
    title: str | None = None
    date: datetime.date | None = None
    time: datetime.time | None = None
    # Among the games of one date and time, where an export lists them in another order. Otherwise 0.
    order: int = 0
    marks: Mapping[str, str] = {}
    scores: tuple[PlayerScore, ...] = ()
    # Empty for a game that is unfinished or not valid.
    winners: tuple[str, ...] = ()
    # For such a game: the scores that it claims, and the names in it that are surely players'.
    written: Mapping[str, int] = {}
    known: tuple[str, ...] = ()
    # A byte for each move.
    moves: bytes = b""
    # A checksum of its last lines, by which a mended copy is known.
    ending: int = 0
    problem: Problem | None = None
    # The same, in words that may be sent round.
    fault: Message | None = None
    # The moves as a page shows them, where one is to be written.
    replay: bytes | None = None
    # Seat 1 of one tick sheet is not the person who had seat 1 on another.
    is_unnamed: bool = False
    has_bots: bool = False
    is_corrected: bool = False
    guests: tuple[str, ...] = ()

    def numbered(self, number: int) -> "Outcome":
        """A game is judged before its number in its file is known."""
        return replace(self, number=self.number and number)

    @property
    def place(self) -> str:
        return place(self.file, self.sheet, self.line)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([line.name for line in self.scores])

    @property
    def result(self) -> dict[str, int]:
        return {line.name: line.score for line in self.scores}

    @property
    def is_after_midnight(self) -> bool:
        return self.time is not None and self.time < _MORNING


class LeftOut(Struct, frozen=True):
    game: Outcome
    why: Why
    # For a copy, or what may be one, the game that counts in its place.
    original: Outcome | None = None

    @property
    def told(self) -> Message:
        return message(f"season.is-{self.why}", original=self.original and self.original.place)


def outcome_of(game: Game, verdict: Verdict) -> Outcome:
    start = game.start
    meta = (start and start.meta) or {}
    order = meta.get("order")
    winners = () if verdict.problem else verdict.winners
    moves = _moves(game)
    return Outcome(
        file=game.file,
        sheet=game.sheet,
        line=game.line(0) if game.events else None,
        medium=game.medium,
        title=start.title if start else None,
        date=start.date if start else None,
        time=game.time,
        order=order if isinstance(order, int) else 0,
        marks=game.marks,
        scores=() if is_doubt(verdict.problem) else verdict.scores,
        winners=winners,
        written={} if winners else game.legible or {name: line.score for name, line in written_scores(game).items()},
        known=() if winners else known_players(game),
        moves=moves,
        ending=_ending(game) if moves or verdict.problem else 0,
        problem=verdict.problem,
        fault=_fault(game) if verdict.problem else None,
        is_unnamed=bool(start and meta.get("unnamed") is True and start.players == seat_numbers(len(start.players))),
        has_bots="seats" in meta and _has_bots(game),
    )


def lost_plays(game: Game) -> Iterator[Outcome]:
    """The plays of an export that are no whole games. They come with the game after them."""
    for one in game.passed_over:
        if one.play:
            date, players = one.play
            # Some reasons quote what stands in a score's place.
            fault = None if one.why.arguments.keys() - {"count"} else message("season.because", why=one.why)
            problem = Problem.of("unreadable", one.why)
            yield Outcome(
                game.file, None, one.line, 0, "export", date=date, known=players, problem=problem, fault=fault
            )


def _fault(game: Game) -> Message | None:
    problem = validate(public(game).as_game()).problem
    return problem.said.at(None) if problem else None


def _moves(game: Game) -> bytes:
    actions = (event for event in standing_events(game) if isinstance(event, Action))
    return bytes([e.row % 256 if type(e) is Hamster else _BLOCKS[e.color] if type(e) is Block else 0 for e in actions])


def _ending(game: Game) -> int:
    last = max(game.source, default=0)
    return zlib.crc32(ascii((game.text(last - 1), game.text(last))).encode()) if last else 0


def _has_bots(game: Game) -> bool:
    from hamlog.bots.roster import HUMAN, seats_in

    return set(seats_in(game)) != {HUMAN}
