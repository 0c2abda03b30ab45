"""`hamlog play`: hamlog deals, and each seat is a person or a bot."""

import time
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from hamlog.bots import dealer
from hamlog.bots.players import BOTS, HUMAN
from hamlog.bots.search import PLAYOUTS
from hamlog.bots.simulation import choose
from hamlog.engine.rules import advance
from hamlog.engine.sight import ONLOOKER
from hamlog.engine.verdict import Step
from hamlog.model.events import Action, Event, Result, Score
from hamlog.model.game import Game
from hamlog.notation.writing import write_action
from hamlog.tui import drawing, entry
from hamlog.tui.drawing import ACCENT, ALARM, FAINT
from hamlog.tui.live import LiveScreen

_PACE = 0.9


class PlayScreen(LiveScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint", tooltip="Ask the search bot what it would do")
    ]

    def __init__(self, file: str, seed: int, *, pace: float = _PACE, playouts: int = PLAYOUTS) -> None:
        super().__init__(file)
        self._seed, self._pace, self._playouts = seed, pace, playouts
        self._seats: list[str] = []
        # A score that waits for a person to choose the gift.
        self._scoring: Score | None = None
        self._hint: Action | None = None
        self._stuck = False

    def load(self, game: Game, position: int | None = None) -> None:
        if game.events != self.game.events:
            self._scoring = self._hint = None
            self._stuck = not dealer.was_dealt(game)
        names = game.start.players if game.start else ()
        seats = (game.start.meta or {}).get("seats") if game.start else None
        known = isinstance(seats, list) and len(seats) == len(names) and all(s in (HUMAN, *BOTS) for s in seats)
        self._seats = seats if known and seats else [HUMAN] * len(names)
        people = [name for name, seat in zip(names, self._seats, strict=True) if seat == HUMAN]
        if not people or (self.steps and self.steps[-1].state.finished):
            self.seen_by = None
        elif len(people) == 1:
            self.seen_by = people[0]
        elif not self.steps or self.seen_by != names[self._deciding()]:
            self.seen_by = ONLOOKER
        super().load(game, position)

    def _deciding(self) -> int:
        """The seat that everyone is waiting for."""
        state = self.steps[-1].state
        due = self._scoring and dealer.gift_due(state, self._scoring)
        return due[0] if due else state.seat

    def face_down(self) -> frozenset[str]:
        names = self.steps[0].state.names
        return frozenset() if self.seen_by is None else frozenset(names) - {self.seen_by}

    def arrived(self) -> None:
        self.entry = None
        self.workers.cancel_all()
        if not self.is_open or self._stuck:
            return
        state, seat = self.steps[-1].state, self._deciding()
        asking = entry.Entry(state, self._act)
        if self._seats[seat] != HUMAN:
            self._think(self._seats[seat], self.steps)
        elif self.seen_by != state.names[seat]:
            self.entry = asking.ask_to_look(seat, partial(self._look, state.names[seat]))
        elif self._scoring and (due := dealer.gift_due(state, self._scoring)):
            self.entry = asking.ask_gift(*due)
        else:
            self.entry = asking.ask_action()

    def _look(self, name: str) -> None:
        self.seen_by = name
        self.load(self.game)

    def _choice_of(self, bot: str, steps: list[Step]) -> Action:
        # Seeded by the step, so that a resumed game goes on as it would have.
        rng = Random(f"{self._seed}:{len(steps)}")
        return choose(bot, [step.event for step in steps], [step.state for step in steps], rng, self._playouts)

    @work(thread=True)
    def _think(self, bot: str, steps: list[Step]) -> None:
        began, worker = time.monotonic(), get_current_worker()
        action = self._choice_of(bot, steps)
        # Slowly enough for people to read what happened.
        if not worker.cancelled_event.wait(max(0, began + self._pace - time.monotonic())):
            self.app.call_from_thread(lambda: None if worker.is_cancelled else self._act(action))

    def _act(self, action: Action) -> None:
        state = self.steps[-1].state
        due = dealer.gift_due(state, action) if isinstance(action, Score) and action.gift is None else None
        if isinstance(action, Score) and due and self._seats[due[0]] == HUMAN:
            self._scoring = action
            self.load(self.game)
            return
        if not isinstance(action, Score) or due:
            action = dealer.completed(state, action, dealer.still_to_draw(state, dealer.shuffled(Random(self._seed))))
        after = advance(state, action)
        result: list[Event] = (
            [Result({p.name: p.score for p in after.players}, after.winners)] if after.finished else []
        )
        # Set first, so that a bot does not try again and again while the log cannot be written.
        self._stuck = self._seats[self._deciding()] != HUMAN
        self.write(action, *result)

    def heading(self) -> Iterator[Text]:
        yield Text.assemble(("Playing", f"bold {ACCENT}"))
        yield from super().heading()

    def words(self) -> Iterator[Text]:
        yield from super().words()
        if self._hint and self.entry:
            yield drawing.plain(f"Hint: {write_action(self._hint)}", ACCENT)
        elif self.is_open and self._stuck:
            yield Text("hamlog cannot go on with this log: it cannot be written, or has unknown cards.", ALARM)
        elif self.is_open and not self.entry:
            yield drawing.plain(f"{self.steps[-1].state.turn} is thinking...", FAINT)

    def entry_keys(self) -> list[tuple[str, str]]:
        return entry.KEYS

    def action_hint(self) -> None:
        if self.entry and not self._scoring and self.seen_by == self.steps[-1].state.turn:
            self._hint = self._choice_of("search", self.steps)
            self.redraw()
