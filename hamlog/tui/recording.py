"""`hamlog record`: keeping up with a game at a real table."""

import re
from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.events import Key

from hamlog.formats.sheets.typed import typed_start
from hamlog.model.events import Action, Count, Note, Result, Tally, Undo
from hamlog.model.problems import Unreadable
from hamlog.model.words import listed
from hamlog.tui import entry
from hamlog.tui.dialogs import Question
from hamlog.tui.drawing import ALARM
from hamlog.tui.live import LiveScreen


class RecordScreen(LiveScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo", tooltip="Take back the last move"),
        Binding("n", "note", "Note", tooltip="Write a note"),
        Binding("c", "count", "Count", tooltip="At the end, enter the counted piles"),
    ]

    def __init__(self, file: str, *, set_up: tuple[str, str] | None = None) -> None:
        """With `set_up`, the house rules and rows so far, it first asks who plays."""
        super().__init__(file)
        self._set_up = set_up

    def on_mount(self) -> None:
        if self._set_up:
            rules, rows = self._set_up
            fields = {
                "Players, in the order of play: Anna, Ben, Cem": "",
                "The eight opening cards, if you like: DG LB O R R R DG LG": rows,
                "House rules, if any: finish_turn = yes": rules,
            }
            self.app.push_screen(Question("A new game", fields, self._begin), self._leave_unless_begun)

    def reload(self) -> None:
        if self._set_up is None:
            super().reload()

    def _begin(self, players: str, rows: str, rules: str) -> str | None:
        try:
            start = typed_start(players, rules, rows)
        except Unreadable as error:
            return error.message
        if not self.write(start):
            return "The log could not be written."
        self._set_up = None
        self.reload()
        return None

    def _leave_unless_begun(self, _: None) -> None:
        if self._set_up:
            self.app.exit()

    def arrived(self) -> None:
        self.entry = entry.Entry(self.steps[-1].state, self._record, live=True).ask_action() if self.is_open else None
        self.refresh_bindings()

    def go(self, position: int) -> None:
        """Looking back must not lose a take that waits for its refill."""
        if position < self.last and self.entry:
            self.entry.finish_take()
        super().go(position)

    def on_key(self, event: Key) -> None:
        if self.entry:
            self.entry.finish_take(event.key)

    def _record(self, action: Action) -> None:
        self.entry = None
        if self.write(action) and self.verdict.finished:
            self.action_count()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.verdict.finished if action == "count" else True

    def heading(self) -> Iterator[Text]:
        yield Text.assemble(("● Recording", f"bold {ALARM}"))
        yield from super().heading()

    def entry_keys(self) -> list[tuple[str, str]]:
        refill = ("Space", "Skip one card of the refill; Enter or the next action skips all")
        return [*entry.KEYS, refill, ("f", "A foul: a blocked color was laid")]

    def action_undo(self) -> None:
        self.write(Undo())

    def action_note(self) -> None:
        def note(text: str) -> str | None:
            return None if not text.strip() or self.write(Note(text.strip())) else "The note could not be written."

        self.app.push_screen(Question("A note", {"Text": ""}, note))

    def action_count(self) -> None:
        state = self.steps[-1].state
        names = ", ".join(state.names)
        fields = {
            f"Cards on the score piles: {names}": "",
            "Cards in hand": " ".join(str(p.hand) for p in state.players),
        }
        self.app.push_screen(Question("The game is over. Count the cards", fields, self._compare))

    def _compare(self, *typed: str) -> str | None:
        state = self.steps[-1].state
        piles, hands = ([int(number) for number in re.findall("[0-9]{1,4}", text)] for text in typed)
        if not len(piles) == len(hands) == len(state.players):
            return f"Give {len(state.players)} numbers in each line, in the order of play."
        counts = dict(zip(state.names, map(Count, piles, hands), strict=True))
        differences = [
            f"{player.name}'s {field} was counted as {getattr(counts[player.name], field)}, but the log has {logged}"
            for player in state.players
            for field, logged in (("pile", player.pile), ("hand", player.hand))
            if getattr(counts[player.name], field) != logged
        ]
        if differences:
            # As a tally this would make the log invalid, but the count should not be lost.
            self.write(Note(f"{listed(differences)}."))
            return f"{listed(differences)}. That is noted in the log. Count again, or press Esc."
        self.write(Tally(counts), Result({player.name: player.score for player in state.players}, state.winners))
        self.tell("The counted cards agree with the log.")
        return None

    def action_leave(self) -> None:
        if self.entry:
            self.entry.finish_take()
        super().action_leave()
