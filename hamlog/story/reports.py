"""What there is to say of a judged game, for the commands and the browser alike."""

import datetime
from collections import Counter
from typing import TYPE_CHECKING

from msgspec import Struct

from hamlog.engine import verdict as engine
from hamlog.engine.written import written_scores
from hamlog.messages import Message, message
from hamlog.messages.phrases import spaced
from hamlog.model.cards import DECK_SIZE, UNKNOWN
from hamlog.model.events import Action, Result, Tally
from hamlog.model.game import Game, PassedOver
from hamlog.model.problems import Problem
from hamlog.model.state import Basis, PlayerScore, State, Took
from hamlog.model.strings import place

if TYPE_CHECKING:
    from hamlog.season.outcomes import Outcome

_MOST_NAMED = 12


class GameReport(Struct):
    """The little that is needed of a game once it is judged, since that crosses between processes."""

    file: str
    sheet: str | None
    line: int | None
    problem: Problem | None
    warnings: tuple[Message, ...]
    finished: bool
    basis: Basis
    summary: tuple[Message | str, ...] = ()
    scores: tuple[PlayerScore, ...] = ()
    winners: tuple[str, ...] = ()
    outcomes: list["Outcome"] = []
    more_problems: tuple[Problem, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
    roles: tuple[Message, ...] = ()
    how_read: tuple[Message, ...] = ()
    date: datetime.date | None = None
    # For each seat, if the log names any.
    bots: tuple[str | None, ...] = ()
    # Each player with their score: as computed if the game is valid, else as written, if it is.
    players: tuple[tuple[str, int | None], ...] = ()

    @property
    def place(self) -> str:
        return place(self.file, self.sheet, self.line)

    @property
    def as_read(self) -> Message | None:
        """For below every verdict, so that a misreading meets the eye."""
        players = [name if score is None else f"{name} {score}" for name, score in self.players[:_MOST_NAMED]]
        players += ["..."] * (len(self.players) > _MOST_NAMED)
        said = message("roles.read-with-date" if self.date else "roles.read", players=players, date=self.date)
        return spaced(said, *self.how_read) if players else None


def report_of(game: Game, verdict: engine.Verdict, *, in_full: bool = False) -> GameReport:
    """`in_full` adds how the game was read, which only `validate` tells."""
    line = game.line(0) if game.events else None
    report = GameReport(game.file, game.sheet, line, verdict.problem, verdict.cautions, verdict.finished, verdict.basis)
    if in_full:
        report.passed_over, report.roles, report.how_read = game.passed_over, game.roles, game.how_read
        # An earlier problem of the rules must not hide the first line that cannot be read.
        hidden = (game.problem,) if game.layout and game.problem and game.problem != verdict.problem else ()
        report.more_problems = hidden + game.more_problems
        if start := game.start:
            lines = written_scores(game).values() if verdict.problem else verdict.scores
            scores = {line.name: line.score for line in lines}
            report.date, report.players = start.date, tuple([(name, scores.get(name)) for name in start.players])
    return report


def checked(game: Game, state: State) -> Message:
    """What "valid" rests on, since a sparse record can hide a slip."""
    order = engine.standing(game.events)
    kinds = Counter(map(type, game.events if len(order) == len(game.events) else map(game.events.__getitem__, order)))
    winner = (message("validate.winner"),) * game.names_a_winner
    if state.basis == "scores":
        return message("validate.only-scores")
    if state.basis == "tally":
        what = winner or (message("validate.sums"),) * (Result in kinds)
        return message("validate.only-tally-and" if what else "validate.only-tally", what=what)
    in_play = DECK_SIZE - state.draw
    unknown = sum([moved.cards.count(UNKNOWN) for moved in state.movements if type(moved) is Took])
    cards = message(
        "validate.cards", named=in_play - unknown - sum([r.count(UNKNOWN) for r in state.rows]), count=in_play
    )
    actions = message("validate.actions", count=sum([kinds[kind] for kind in Action.__args__]))
    tally = (message("validate.tally"),) * (Tally in kinds)
    result = (message("validate.result"),) * (Result in kinds and not winner)
    risk = message("validate.no-claim") if state.finished and not (tally or result) else None
    return spaced(message("validate.checked", what=(actions, cards, *tally, *result, *winner)), risk)
