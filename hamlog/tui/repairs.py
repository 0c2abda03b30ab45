"""Repairs below the table, for the viewer and for recording."""

from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING

from rich.text import Text
from textual.screen import Screen
from textual.worker import get_current_worker

from hamlog.messages import Message, message
from hamlog.messages.phrases import spaced
from hamlog.messages.speaking import words
from hamlog.model.game import Game
from hamlog.model.words import shortened
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT, FAINT

if TYPE_CHECKING:
    from hamlog.repair.advice import Advice, Repair


def search(screen: Screen[None], game: Game, then: Callable[["Advice"], None], trusted: Collection[int] = ()) -> None:
    """In the background, in place of any earlier search."""

    def work() -> None:
        from hamlog.repair.advice import advise

        worker = get_current_worker()
        advice = advise(game, trusted, cancelled=lambda: worker.is_cancelled)
        if not worker.is_cancelled:
            screen.app.call_from_thread(lambda: None if worker.is_cancelled else then(advice))

    screen.run_worker(work, group="repairs", exclusive=True, thread=True)


def in_full(repair: "Repair") -> Message:
    from hamlog.repair.reports import describe, why

    edits = tuple(describe(edit, briefly=True) for edit in repair.edits)
    return message("viewing.repair", edits=edits, why=why(repair))


def listed(advice: "Advice | None", hint: Message, width: int) -> Iterator[Text]:
    """A line for each repair. `hint` says what its number does."""
    if advice is None:
        yield drawing.plain(message("viewing.searching"), FAINT)
        return
    from hamlog.repair.reports import remarks

    if advice.summary:
        yield drawing.plain(advice.summary, "bold")
    for number, repair in enumerate(advice.repairs, 1):
        text = shortened(words(in_full(repair)), max(20, width - 6))
        yield Text.assemble((f"{number} ", f"bold {ACCENT}"), drawing.plain(text))
    ask = message("viewing.ask", line=advice.ask) if advice.ask and len(advice.repairs) != 1 else None
    yield drawing.plain(spaced(hint if advice.repairs else None, ask, *remarks(advice)), FAINT)
