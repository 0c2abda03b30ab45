"""`hamlog record`: keeping up with a game at a real table."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.events import Key

from hamlog.engine.verdict import standing, validate
from hamlog.formats.sheets.typed import typed_start
from hamlog.messages import Message, message
from hamlog.model.events import Action, Count, Event, Hamster, Note, Result, Tally, Undo
from hamlog.model.game import Game
from hamlog.model.problems import Unreadable
from hamlog.model.state import State
from hamlog.repair.corrections import cancellable, correction, first_misfit, last_undone, with_step
from hamlog.story.scenes import brief
from hamlog.tui import drawing, entry, repairs
from hamlog.tui.dialogs import Question
from hamlog.tui.drawing import ACCENT, ALARM, FAINT
from hamlog.tui.live import LiveScreen

if TYPE_CHECKING:
    from hamlog.repair.advice import Advice, Repair

_OF_CLAIMS = ("wrong-tally", "wrong-result")


class RecordScreen(LiveScreen):
    # Each has a key for every language, and shows the user's.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,z", "undo", "recording.undo", key_display="recording.undo-key", tooltip="recording.undo-tip"),
        Binding("U,w", "redo", "recording.redo", key_display="recording.redo-key", tooltip="recording.redo-tip"),
        Binding("e,k", "edit", "recording.edit", key_display="recording.edit-key", tooltip="recording.edit-tip"),
        Binding("n", "note", "recording.note", tooltip="recording.note-tip"),
        Binding("c,a", "count", "recording.count", key_display="recording.count-key", tooltip="recording.count-tip"),
        Binding("escape", "keep", show=False),
        Binding("enter", "write_repair", show=False),
        *(Binding(str(number), f"repair({number})", show=False) for number in range(1, 6)),
    ]

    def __init__(self, file: str, *, set_up: tuple[str, str] | None = None) -> None:
        """With `set_up`, the house rules and rows so far, it first asks who plays."""
        super().__init__(file)
        self._set_up = set_up
        # Whether the entry is for the step that is shown, and not for the next action.
        self._editing = False
        self._advice: Advice | None = None
        # The repair whose number was pressed, and which Enter writes.
        self._chosen: Repair | None = None
        # What the last key did, or why it did nothing. A toast would cover the prompt.
        self._notice: Text | None = None

    def on_mount(self) -> None:
        if self._set_up:
            rules, rows = self._set_up
            fields = {
                message("recording.players"): "",
                message("recording.rows"): rows,
                message("recording.rules"): rules,
            }
            self.app.push_screen(Question(message("recording.new"), fields, self._begin), self._leave_unless_begun)

    def reload(self) -> None:
        if self._set_up is None:
            super().reload()

    def _begin(self, players: str, rows: str, rules: str) -> Message | None:
        try:
            start = typed_start(players, rules, rows)
        except Unreadable as error:
            return error.said
        if not self.write(start):
            return message("recording.not-written")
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

    @property
    def _disputed(self) -> bool:
        """The moves are legal, but the counted cards disagree with them."""
        return self.verdict.problem is not None and self.verdict.problem.code in _OF_CLAIMS

    def arrived(self) -> None:
        self._editing, self._notice, self._chosen = False, None, None
        self.entry = entry.Entry(self.steps[-1].state, self._record, live=True).ask_action() if self.is_open else None
        self.refresh_bindings()

    def _finish_take(self, key: str | None = None) -> None:
        if self.entry and not self._editing:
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
        if bound and bound.node is self and not (self.entry and self.entry.waits_for(event.key)):
            event.stop()
            event.prevent_default()
            await self.run_action(bound.binding.action)

    def _say(self, said: Message, *, refusal: bool = False) -> None:
        self._notice = drawing.plain(said, f"bold {ALARM}" if refusal else ACCENT)
        self.redraw()

    def _record(self, action: Action) -> None:
        self.entry = None
        if self.write(action) and self.verdict.finished:
            self.action_count()

    @property
    def _shown_event(self) -> Event | None:
        order = standing(self.game.events)
        return self.game.events[order[self.position]] if self.position < len(order) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "count":
                return self.verdict.finished
            case "redo":
                return last_undone(self.game) is not None
            case "edit":
                return isinstance(self._shown_event, Action)
        return True

    def heading(self) -> Iterator[Text]:
        yield drawing.plain(message("recording.recording"), f"bold {ALARM}")
        yield from super().heading()

    def words(self) -> Iterator[Text]:
        event = self._shown_event
        if self._editing and self.entry and event:
            yield drawing.plain(message("recording.instead", step=self.position, move=_named(event)), ACCENT)
            yield self.entry.prompt()
            return
        if self._chosen:
            yield drawing.plain(repairs.in_full(self._chosen))
            yield drawing.plain(message("recording.confirm"), ACCENT)
            return
        if self._notice:
            yield self._notice
        if (
            self.at_problem
            and self._disputed
            and isinstance(event, Tally)
            and (said := _differences(event, self.steps[-1].state))
        ):
            yield drawing.plain(message("recording.disagree", differences=said), f"bold {ALARM}")
        else:
            yield from super().words()
        if self.at_problem and not self.game.problem:
            hint = message("recording.repair-or-count" if self._disputed else "recording.repair")
            yield from repairs.listed(self._advice, hint, self.size.width)
        elif self.position < self.last and isinstance(event, Action) and not self._notice:
            key = drawing.plain(message("recording.edit-key"), f"bold {ACCENT}")
            yield drawing.styled(message("recording.edits"), FAINT, key=key)

    def entry_keys(self) -> list[tuple[Message, Message]]:
        refill = (message("screen.key-space"), message("recording.skip-tip"))
        return [*entry.KEYS, refill, (message("entry.keys-to-foul"), message("recording.foul-tip"))]

    def _at_the_end(self) -> bool:
        """Undo and redo act on the end of the game, so they wait until that is shown."""
        if self.position < self.last:
            self._say(message("recording.looking-back"), refusal=True)
        return self.position == self.last

    def action_undo(self) -> None:
        last = cancellable(self.game.events)[-1:]
        if self._at_the_end() and self.write(Undo()):
            self._say(message("recording.undone", move=_named(last[0])))

    def action_redo(self) -> None:
        if self._at_the_end() and (event := last_undone(self.game)):
            self.write(event, disputed=True)

    def action_edit(self) -> None:
        before = self.steps[self.position - 1].state
        if not before.finished:
            self._editing, self._notice = True, None
            self.entry = entry.Entry(before, partial(self._correct, self.position), live=True).ask_action()
            self.redraw()

    def action_keep(self) -> None:
        self.go(self.position)

    def _correct(self, step: int, action: Action) -> None:
        old = self._shown_event
        if isinstance(action, Hamster) and isinstance(old, Hamster) and action.refill is None:
            # Whichever row was taken, the same cards were drawn.
            action = replace(action, refill=old.refill)
        wanted = with_step(self.game, step, replace(action, at=old and old.at))
        misfit = first_misfit(wanted)
        self.go(step)
        # A count that disagreed before may take a second correction to agree.
        if misfit and not (self._disputed and misfit[2].code in _OF_CLAIMS):
            number, event, problem = misfit
            self._say(message("recording.misfit", step=number, move=_named(event), why=problem.said), refusal=True)
        elif self._rewrite(wanted):
            self._say(message("recording.changed", step=step, move=_named(action)))

    def action_repair(self, number: int) -> None:
        if self.at_problem and self._advice and number <= len(self._advice.repairs):
            self._chosen = self._advice.repairs[number - 1]
            self.redraw()

    def action_write_repair(self) -> None:
        if self._chosen and self._rewrite(self._chosen.game):
            self._say(message("recording.repaired"))

    def _rewrite(self, wanted: Game) -> bool:
        """In one append, so that the log is never left half corrected."""
        events, verdict = correction(self.game, wanted), validate(wanted)
        if events and verdict.valid and verdict.state and isinstance(events[-1], Tally):
            events.append(_result(verdict.state))
        return bool(events) and self.write(*events, disputed=self._disputed)

    def action_note(self) -> None:
        def note(text: str) -> Message | None:
            written = not text.strip() or self.write(Note(text.strip()), disputed=self._disputed)
            return None if written else message("recording.not-written")

        self.app.push_screen(Question(message("recording.a-note"), {message("recording.text"): ""}, note))

    def action_count(self) -> None:
        state = self.steps[-1].state
        fields = {
            message("recording.piles", names=state.names): "",
            message("recording.hands"): " ".join(str(player.hand) for player in state.players),
        }
        self.app.push_screen(Question(message("recording.count-them"), fields, self._compare))

    def _compare(self, *typed: str) -> Message | None:
        state = self.steps[-1].state
        piles, hands = ([int(number) for number in re.findall("[0-9]{1,4}", text)] for text in typed)
        if not len(piles) == len(hands) == len(state.players):
            return message("recording.numbers", count=len(state.players))
        tally = Tally(dict(zip(state.names, map(Count, piles, hands), strict=True)))
        # The new count takes the place of any earlier one.
        undos = [Undo() for event in cancellable(self.game.events) if isinstance(event, Tally | Result)]
        agrees = not _differences(tally, state)
        if not self.write(*undos, tally, *[_result(state)] * agrees, disputed=True):
            return message("recording.not-written")
        if agrees:
            self._say(message("recording.agree"))
        return None

    def action_leave(self) -> None:
        self._finish_take()
        super().action_leave()


def _named(event: Event) -> Message:
    return (
        message("recording.move", name=event.player, move=brief(event)) if isinstance(event, Action) else brief(event)
    )


def _result(end: State) -> Result:
    return Result({line.name: line.score for line in end.scores}, end.winners)


def _differences(tally: Tally, end: State) -> tuple[Message, ...]:
    return tuple(
        message(kind, name=player.name, counted=counted, logged=logged)
        for player in end.players
        if (count := tally.counts.get(player.name))
        for kind, counted, logged in (
            ("recording.pile", count.pile, player.pile),
            ("recording.hand", count.hand, player.hand),
        )
        if counted != logged
    )
