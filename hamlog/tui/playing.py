"""`hamlog play`: hamlog deals, and each seat is a person or a bot."""

import datetime
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile
from random import Random
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from hamlog.bots import dealer
from hamlog.bots.players import Bot
from hamlog.bots.referee import BotError, Referee
from hamlog.bots.roster import BOTS, HUMAN, SeatedBot, built_in, seats_in
from hamlog.bots.search import PLAYOUTS
from hamlog.engine.rules import advance
from hamlog.engine.sight import ONLOOKER, gift_given
from hamlog.messages import Message, computed, message
from hamlog.messages.phrases import color, colors, spelled
from hamlog.model.cards import in_order
from hamlog.model.events import Action, Block, Event, Foul, Hamster, Score, Start
from hamlog.model.game import Game
from hamlog.model.state import State
from hamlog.model.strings import shortened
from hamlog.notation.writing import write_action
from hamlog.recording.changes import result_of
from hamlog.story.scenes import Scene, outcome
from hamlog.tui import drawing, entry
from hamlog.tui.drawing import ACCENT, ALARM, FAINT
from hamlog.tui.live import LiveScreen
from hamlog.tui.shelf import Shelf
from hamlog.tui.viewing import ViewScreen

_PACE = 0.9
_LONGEST_NAME = 12


class _ReviewScreen(ViewScreen):
    """The viewer, which begins the review by itself, and which leads back to the game."""

    def on_mount(self) -> None:
        self.call_later(self.action_review)

    def action_leave(self) -> None:
        self.app.pop_screen()


class PlayScreen(LiveScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "play.hint-key", tooltip="play.hint-tip"),
        Binding("r", "review", "viewing.review", tooltip="play.review-tip"),
        Binding("n", "rematch", "play.rematch", tooltip="play.rematch-tip"),
    ]

    def __init__(
        self, file: str, seed: int, seated: Sequence[SeatedBot] = (), *, pace: float = _PACE, playouts: int = PLAYOUTS
    ) -> None:
        """Without `seated`, the log says who plays. It can name only people and built-in bots."""
        super().__init__(file)
        self._seed, self._pace, self._playouts = seed, pace, playouts
        self._seated = self._seats = seated
        self._people: list[str] = []
        # A score that waits for its giver to choose the gift.
        self._scoring: Score | None = None
        self._hint: Message | None = None
        self._rematch: Start | None = None
        # Why the game cannot go on.
        self._stuck: Message | None = None

    def load(self, game: Game, position: int | None = None) -> None:
        if game.events != self.game.events:
            self._scoring = self._hint = None
            self._stuck = None if dealer.was_dealt(game) else message("play.stuck")
        names = game.start.players if game.start else ()
        if self.game.start not in (None, game.start) and game.start and replace(game.start, at=None) != self._rematch:
            self._seated = ()  # Another program has begun the next game.
        self._seats = self._seated or [
            (name, built_in(name, self._playouts)) if name in BOTS else (HUMAN, None) for name in seats_in(game)
        ]
        self._people = people = [name for name, (_, bot) in zip(names, self._seats, strict=True) if bot is None]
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

    def arrived(self) -> None:
        self.entry = None
        self.workers.cancel_all()
        self.refresh_bindings()
        if not self.is_open or self._stuck:
            return
        state, seat = self.steps[-1].state, self._deciding()
        asking, (label, bot) = entry.KeyEntry(state, self._act), self._seats[seat]
        if bot is not None:
            # Slowly enough for people to read what happened. A gift is part of an action that has had its time.
            self._think(self._question(label, bot), 0 if self._scoring else self._pace)
        elif self.seen_by != state.names[seat]:
            self.entry = asking.ask_to_look(seat, partial(self._look, state.names[seat]))
        elif self._scoring and (due := dealer.gift_due(state, self._scoring)):
            self.entry = asking.ask_gift(*due)
        else:
            self.entry = asking.ask_action()

    def _look(self, name: str) -> None:
        self.seen_by = name
        self.load(self.game)

    def _question(self, label: str, bot: Bot) -> Callable[[], Action]:
        """Asks a bot for the decision that is due now: an action, or the waiting score with its gift."""
        events, states = [step.event for step in self.steps], [step.state for step in self.steps]
        referee = Referee(bot, label, states[-1].names[self._deciding()], self._seed, self.game.number)
        # Seeded by the step, so that a resumed game goes on as it would have.
        rng = Random(f"{self._seed}:{len(events)}")
        if (score := self._scoring) and (due := dealer.gift_due(states[-1], score)):
            return lambda: replace(score, gift=referee.gift(events, states, due[1], rng))
        return partial(referee.action, events, states, rng)

    @work(thread=True)
    def _think(self, question: Callable[[], Action], seconds: float) -> None:
        began, worker = time.monotonic(), get_current_worker()
        try:
            then = partial(self._act, question())
        except BotError as error:
            then = partial(self._give_up, message("play.bot-failed", why=error.said))
        if not worker.cancelled_event.wait(max(0, began + seconds - time.monotonic())):
            self.app.call_from_thread(lambda: None if worker.is_cancelled else then())

    def _give_up(self, why: Message) -> None:
        self._stuck = why
        self.redraw()

    def _act(self, action: Action) -> None:
        state = self.steps[-1].state
        if isinstance(action, Score) and action.gift is None and dealer.gift_due(state, action):
            self._scoring, self._hint = action, None
            self.load(self.game)
            return
        if isinstance(action, Hamster):
            action = dealer.completed(state, action, dealer.still_to_draw(state, dealer.shuffled(Random(self._seed))))
        after = advance(state, action)
        events: list[Event] = [action, result_of(after)] if after.finished else [action]
        # Set first, so that a bot does not try again and again while the log cannot be written.
        self._stuck = None if self._seats[self._deciding()][1] is None else message("play.stuck")
        self.write(lambda _: events)

    def heading(self) -> Iterator[Text]:
        yield drawing.plain(message("play.over" if self.verdict.finished else "play.playing"), f"bold {ACCENT}")
        yield from super().heading()

    def words(self) -> Iterator[Text]:
        if self.position == self.last and self.verdict.valid and (news := list(self._news())):
            yield from news
            yield from [self.entry.prompt()] if self.entry else []
        else:
            yield from super().words()
        if self.verdict.finished and self.verdict.valid and self.position == self.last:
            review, rematch = (Text(key, f"bold {ACCENT}") for key in "rn")
            yield drawing.plain(message("play.ended", outcome=outcome(self.steps[-1].state)), "bold")
            yield drawing.styled(message("play.what-next"), review=review, rematch=rematch)
        elif self._hint and self.entry:
            yield drawing.plain(self._hint, ACCENT)
        elif self.is_open and self._stuck:
            yield drawing.plain(self._stuck, ALARM)
        elif self.is_open and not self.entry:
            yield drawing.plain(message("play.thinking", name=self.steps[-1].state.names[self._deciding()]), FAINT)

    def _news(self) -> Iterator[Text]:
        """What the others did since the player at the keyboard last acted, a line for each turn."""
        names, now = self.steps[-1].state.names, self.scenes[-1].turn
        reader = self._people[0] if len(self._people) == 1 else names[self._deciding()] if self._people else None
        last_round = [scene for scene in self.scenes if scene.actor is not None and now - scene.turn < len(names) - 1]
        since = [*takewhile(lambda scene: names[scene.actor or 0] != reader, reversed(last_round))][::-1]
        for seat, turn in groupby(since, lambda scene: scene.actor or 0):
            first, *second = (_deed(self.scenes[scene.step.number - 1].step.state, scene) for scene in turn)
            deeds = message("play.two-deeds", first=first, second=second[0]) if second else first
            who = drawing.name(shortened(names[seat], _LONGEST_NAME), seat)
            yield drawing.styled(message("play.turn", deeds=deeds), name=who)

    def entry_keys(self) -> list[tuple[Message, Message]]:
        return entry.KEYS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_over = self.verdict.finished
        return {"hint": not is_over, "review": is_over, "rematch": is_over}.get(action, True)

    def action_review(self) -> None:
        self.app.push_screen(_ReviewScreen(Shelf(self.book.file), self.game))

    def action_rematch(self) -> None:
        if not (old := self.game.start):
            return
        # From the first game's seed, so that one seed gives the same evening.
        self._seed = Random(self._seed).getrandbits(64)
        start = dealer.deal(old.players, self.steps[-1].state.rules, dealer.shuffled(Random(self._seed)))
        self._rematch = replace(start, date=datetime.date.today(), meta=old.meta)
        self.write(lambda _: [self._rematch] if self._rematch else [])

    def action_hint(self) -> None:
        if self.entry and self.seen_by == self.steps[-1].state.names[self._deciding()]:
            action = self._question("search", built_in("search", self._playouts))()
            if isinstance(action, Score) and action.gift:
                self._hint = message("play.gift-hint", cards=spelled(in_order(action.gift)))
            else:
                self._hint = message("play.hint", move=computed(write_action, action))
            self.redraw()


def _deed(before: State, scene: Scene) -> Message:
    """Shorter than the scene's own sentence, so that a whole round fits below the table."""
    match action := scene.step.event:
        case Hamster():
            return message("play.took", row=action.row, cards=colors(in_order(scene.gained)))
        case Block():
            return message("play.laid", count=action.count, color=color(action.color))
        case Foul():
            return message("play.fouled", color=color(action.color))
    count = before.players[before.seat].blockade
    if gave := gift_given(before, scene.step.state):
        giver = shortened(before.names[gave.seat], _LONGEST_NAME)
        return message("play.scored-gift", count=count, gift=len(gave.cards), giver=giver)
    return message("play.scored", count=count)
