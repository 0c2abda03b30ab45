"""`hamlog record`: keeping up with a game at a real table."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.events import Key

from hamlog.engine.verdict import standing_events
from hamlog.formats.log.ending import LastGame
from hamlog.messages import Message, message
from hamlog.model.events import Action, Count, Event, Note, Score, Tally
from hamlog.model.game import Game
from hamlog.model.problems import Refused, Unreadable
from hamlog.notation.names import written
from hamlog.recording import changes, corrections, counting, offers
from hamlog.recording.changes import named
from hamlog.recording.corrections import GiverNeeded
from hamlog.recording.scorebook import bookmark
from hamlog.recording.set_up import SetUp
from hamlog.tui import drawing, entry, repairs
from hamlog.tui.dialogs import Form
from hamlog.tui.drawing import ACCENT, ALARM, FAINT
from hamlog.tui.live import LiveScreen
from hamlog.tui.ways_out import WaysOut

if TYPE_CHECKING:
    from hamlog.repair.advice import Advice, Repair

_Correct = Callable[[int, Action, LastGame, Sequence[str]], list[Event]]


class RecordScreen(LiveScreen):
    # Each has a key for every language, and shows the user's.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,z", "undo", "recording.undo", key_display="recording.undo-key", tooltip="recording.undo-tip"),
        Binding("U,w", "redo", "recording.redo", key_display="recording.redo-key", tooltip="recording.redo-tip"),
        Binding("e,k", "edit", "recording.edit", key_display="recording.edit-key", tooltip="recording.edit-tip"),
        Binding("i", "insert", show=False, tooltip="recording.insert-tip"),
        Binding("N", "rename", show=False, tooltip="recording.rename-tip"),
        Binding("n", "note", "recording.note", tooltip="recording.note-tip"),
        Binding("c,a", "count", "recording.count", key_display="recording.count-key", tooltip="recording.count-tip"),
        Binding("escape", "keep", show=False),
        Binding("enter", "write_repair", show=False),
        *(Binding(str(number), f"repair({number})", show=False) for number in range(1, 6)),
    ]

    def __init__(self, file: str, *, set_up: SetUp | None = None, notice: Message | None = None) -> None:
        """With `set_up`, what is known of the next game, it first asks for the rest."""
        super().__init__(file)
        self._set_up, self._greeting = set_up, notice
        # The bookmark that a correction led to, with the one before it.
        self._corrected: dict[int, int] = {}
        # While the entry is for the step that is shown, and not for the next action: what it will do there.
        self._correcting: Message | None = None
        self._ways_out = WaysOut(self)
        self._advice: Advice | None = None
        # The repair whose number was pressed, and which Enter writes.
        self._chosen: Repair | None = None
        # What the last key did, or why it did nothing. A toast would cover the prompt.
        self._notice: Text | None = None

    def on_mount(self) -> None:
        if self._greeting:
            self.call_after_refresh(self._say, self._greeting)
        if known := self._set_up:
            fields = {
                message("recording.players"): known.players,
                message("recording.rows"): known.rows,
                message("recording.rules"): known.rules,
            }
            self.app.push_screen(Form(message("recording.new"), fields, self._begin), self._leave_unless_begun)

    def reload(self, position: int | None = None) -> None:
        if self._set_up is None:
            super().reload(position)

    def _begin(self, players: str, rows: str, rules: str) -> Message | None:
        try:
            start = SetUp(players, rules, rows, self._set_up.date if self._set_up else None).start()
            self.book.write(partial(counting.begin, start, None), bookmark(self.book.read().last.game))
        except Refused as error:
            return error.said
        self._set_up = None
        self.reload()
        return None

    def _leave_unless_begun(self, _: None) -> None:
        if self._set_up:
            self.app.exit()

    def load(self, game: Game, position: int | None = None) -> None:
        # The entry was for the game as it was.
        self._advice = self.entry = None
        self.workers.cancel_all()
        super().load(game, position)
        if self.verdict.problem and not game.problem:
            # No undo reaches the start.
            repairs.search(self, game, self._advised, trusted={game.line(0)})

    def _advised(self, advice: "Advice") -> None:
        self._advice = advice
        self.redraw()

    def arrived(self) -> None:
        self._correcting = self._notice = self._chosen = None
        self.entry = (
            entry.KeyEntry(self.steps[-1].state, self._record, live=True).ask_action() if self.is_open else None
        )
        self.refresh_bindings()

    def is_busy(self) -> bool:
        return bool(self._correcting) or super().is_busy()

    def _finish_take(self, key: str | None = None) -> None:
        if self.entry and not self._correcting:
            self.entry.finish_take(key)

    def go(self, position: int) -> None:
        """Looking back must not lose a take that waits for its refill."""
        if position < self.last:
            self._finish_take()
        super().go(position)

    async def on_key(self, event: Key) -> None:  # type: ignore[override]
        self._finish_take(event.key)
        # Left to Textual, a binding would run after the keys that a quick typist has pressed since.
        bound = self.active_bindings.get(event.key)
        if self._ways_out.press(event.key, self._go_on):
            self.redraw()
        elif self._ends_correction(event.key):
            self.action_keep()
        elif bound and bound.node is self and not (self.entry and self.entry.waits_for(event.key)):
            await self.run_action(bound.binding.action)
        else:
            return
        event.stop()
        event.prevent_default()

    def _ends_correction(self, key: str) -> bool:
        """A refusal ends it too: it may have been begun by a typo, and the next move must not land in it."""
        is_refused = self.entry is not None and self.entry.question.is_refusal
        return bool(self._correcting) and (key == "escape" or (is_refused and key in ("enter", "backspace")))

    def redraw(self) -> None:
        refused = self.entry.question.action if self.entry and not self._correcting else None
        self._ways_out.follow(self.logged, refused)
        super().redraw()

    def _say(self, said: Message, *, refusal: bool = False) -> None:
        self._notice = drawing.plain(said, f"bold {ALARM}" if refusal else ACCENT)
        self.redraw()

    def refused(self, error: Refused) -> None:
        if self.entry:
            super().refused(error)
        else:
            self._say(message("entry.refused", why=error.said), refusal=True)

    def _record(self, action: Action) -> None:
        self.entry = None
        if not self.write(partial(changes.enter, action)) and self.verdict.finished:
            self.action_count()

    def _go_on(self, events: list[Event]) -> None:
        self.entry = None
        if not self.write(partial(corrections.rewrite, events)):
            self._say(message("recording.goes-on"))

    @property
    def _shown_event(self) -> Event | None:
        return next(iter(standing_events(self.game)[self.position :]), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "count":
                return self.verdict.finished
            case "redo":
                return changes.last_undone(self.game) is not None
            case "edit" | "insert":
                return isinstance(self._shown_event, Action)
        return True

    def heading(self) -> Iterator[Text]:
        yield drawing.plain(message("recording.recording"), f"bold {ALARM}")
        yield from super().heading()

    def words(self) -> Iterator[Text]:
        if self.entry and (self._correcting or self._ways_out.is_shown):
            yield from [drawing.plain(self._correcting, ACCENT)] if self._correcting else []
            yield self.entry.prompt()
            yield from self._ways_out.lines()
        elif self._chosen:
            yield drawing.plain(repairs.in_full(self._chosen))
            yield drawing.plain(message("recording.confirm"), ACCENT)
        else:
            yield from [self._notice] if self._notice else []
            dispute = counting.dispute(self.logged) if self.at_problem else None
            yield from [drawing.plain(dispute, f"bold {ALARM}")] if dispute else super().words()
            yield from self._hints()

    def _hints(self) -> Iterator[Text]:
        if self.at_problem and not self.game.problem:
            hint = message("recording.repair-or-count" if changes.is_disputed(self.logged) else "recording.repair")
            yield from repairs.listed(self._advice, hint, self.size.width)
        elif self.position < self.last and isinstance(self._shown_event, Action) and not self._notice:
            edit, insert = (drawing.plain(key, f"bold {ACCENT}") for key in (message("recording.edit-key"), "i"))
            yield drawing.styled(message("recording.edits"), FAINT, key=edit, other=insert)

    def entry_keys(self) -> list[tuple[Message, Message]]:
        return [
            *entry.KEYS,
            (message("screen.key-space"), message("recording.skip-tip")),
            (message("entry.keys-to-foul"), message("recording.foul-tip")),
            (message("entry.keys-to-name-a-giver"), message("recording.giver-tip")),
        ]

    def _at_the_end(self) -> bool:
        """Undo and redo act on the end of the game, so they wait until that is shown."""
        if self.position < self.last:
            self._say(message("recording.looking-back"), refusal=True)
        return self.position == self.last

    def action_undo(self) -> None:
        before = self._corrected.get(bookmark(self.logged.game))
        said = message("recording.correction-undone") if before else changes.undone(self.logged)
        undo = partial(corrections.back_to, before) if before else changes.undo
        if self._at_the_end() and not self.write(undo) and said:
            self._say(said)

    def action_redo(self) -> None:
        if self._at_the_end():
            self.write(changes.redo)

    def action_edit(self) -> None:
        self._ask_correction("recording.instead", corrections.change)

    def action_insert(self) -> None:
        self._ask_correction("recording.before", corrections.insert)

    def _ask_correction(self, kind: str, correction: _Correct) -> None:
        step, before, shown = self.position, self.steps[self.position - 1].state, self._shown_event
        if shown and not before.finished:
            self._correcting, self._notice = message(kind, step=step, move=named(shown)), None
            self.entry = entry.KeyEntry(before, partial(self._correct, correction, step, ()), live=True).ask_action()
            self.redraw()

    def action_keep(self) -> None:
        self.go(self.position)

    def _correct(self, correction: _Correct, step: int, gave: Sequence[str], action: Action) -> None:
        def with_giver(score: Action) -> None:
            self._correct(correction, step, (*gave, cast("Score", score).giver or ""), action)

        before = bookmark(self.logged.game)
        try:
            if not self.write(lambda last: correction(step, action, last, gave)):
                self._corrected = {bookmark(self.logged.game): before}
                self._say(message("recording.changed", step=step, move=named(action)))
        except GiverNeeded as tie:
            self._correcting = tie.said
            self.entry = entry.KeyEntry(tie.state, with_giver, live=True).ask_giver(offers.scores(tie.state))
            self.redraw()

    def action_rename(self) -> None:
        def rename(players: str) -> Message | None:
            try:
                return self.write(partial(corrections.rename, SetUp(players).names()))
            except Unreadable as error:
                return error.said

        names = ", ".join(map(written, self.steps[0].state.names if self.steps else ()))
        self.app.push_screen(Form(message("phone.rename"), {message("recording.players"): names}, rename))

    def action_repair(self, number: int) -> None:
        if self.at_problem and self._advice and number <= len(self._advice.repairs):
            self._chosen = self._advice.repairs[number - 1]
            self.redraw()

    def action_write_repair(self) -> None:
        if self._chosen and not self.write(partial(corrections.rewrite, standing_events(self._chosen.game))):
            self._say(message("recording.repaired"))

    def action_note(self) -> None:
        def note(text: str) -> Message | None:
            return self.write(lambda _: [Note(text.strip())] if text.strip() else [])

        self.app.push_screen(Form(message("recording.a-note"), {message("recording.text"): ""}, note))

    def action_count(self) -> None:
        state = self.steps[-1].state
        fields = {
            message("recording.piles", names=state.names): "",
            message("recording.hands"): " ".join(str(player.hand) for player in state.players),
        }
        self.app.push_screen(Form(message("recording.count-them"), fields, self._compare))

    def _compare(self, *typed: str) -> Message | None:
        names = self.steps[-1].state.names
        piles, hands = ([int(number) for number in re.findall("[0-9]{1,4}", text)] for text in typed)
        if not len(piles) == len(hands) == len(names):
            return message("recording.numbers", count=len(names))
        tally = Tally(dict(zip(names, map(Count, piles, hands), strict=True)))
        if not (refusal := self.write(partial(counting.count, tally))) and self.verdict.valid:
            self._say(message("recording.agree"))
        return refusal

    def action_leave(self) -> None:
        self._finish_take()
        super().action_leave()
