"""An entry by keys, as a line of the screen."""

from collections.abc import Callable

from rich.text import Text

from hamlog.messages import Message, message
from hamlog.messages.speaking import spoken
from hamlog.model.cards import ROWS, Color
from hamlog.model.events import Action
from hamlog.model.state import State
from hamlog.model.strings import shortened
from hamlog.recording.keys import TAKE, Keys
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT, ALARM

KEYS = [
    (message("entry.rows-keys"), message("entry.rows-tip")),
    (message("entry.action-keys"), message("entry.action-tip")),
    (message("entry.shade-keys"), message("entry.shade-tip")),
    (message("entry.color-keys"), message("entry.color-tip")),
    (message("screen.key-backspace"), message("entry.back-tip")),
]


class KeyEntry(Keys):
    def __init__(self, state: State, done: Callable[[Action], None], *, live: bool = False) -> None:
        super().__init__(state, done, spoken(), live=live)

    def prompt(self) -> Text:
        choices = self.question.choices.items()
        offered = {key: choice.label for key, choice in choices if choice.label and key.startswith(self.begun)}
        if rows := "".join(key for key, label in offered.items() if label == TAKE):
            others = {key: label for key, label in offered.items() if label != TAKE}
            offered = {rows if len(rows) < ROWS else f"1-{ROWS}": TAKE} | others
        return Text("  ").join([self._asked_text(), *(_offer(key, label) for key, label in offered.items())])

    def _asked_text(self) -> Text:
        question = self.question
        if question.is_refusal:
            return drawing.plain(question.text, f"bold {ALARM}").append("\n")
        name = drawing.name(shortened(self.state.names[question.seat], 16), question.seat)
        cards = Text("").join(Text.assemble(drawing.chip(card), " ") for card in question.cards)
        # A refill has the most choices, so they get a line of their own.
        return drawing.styled(question.text, "bold", name=name, cards=cards).append("\n" if question.skip else "")


def _offer(key: str, label: Message | Color) -> Text:
    name = drawing.key_name({" ": "Space", "enter": "Enter"}.get(key, key))
    shown = drawing.plain(label) if isinstance(label, Message) else drawing.chip(label)
    return Text.assemble((name, f"bold {ACCENT}"), "\xa0", shown)
