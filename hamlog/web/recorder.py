"""The answers to a phone's questions and orders, as plain data."""

import datetime

from msgspec import Struct

from hamlog.formats.log.ending import Ending, LastGame
from hamlog.messages import Language
from hamlog.model.events import FORMAT, Event, Start
from hamlog.pages.rendering import sentence
from hamlog.recording import offers
from hamlog.recording.corrections import GiverNeeded
from hamlog.recording.scorebook import Forbidden, Refused, Scorebook, bookmark
from hamlog.recording.ways_out import WayOut, repairs, ways_out
from hamlog.web import views
from hamlog.web.orders import Change, Enter, Order, composer
from hamlog.web.views import Button, Desk, Move, Table


class View(Struct, gc=False):
    # Changes whenever the file does.
    version: str
    table: Table
    desk: Desk | None = None
    # While the page should ask for the next game: what is known of it.
    next_game: Start | None = None
    # The day to propose for a game.
    day: datetime.date | None = None


class Way(Struct, gc=False):
    question: str
    events: list[Event]


class Answer(Struct, gc=False):
    """To an order. Without a refusal, it is on disk."""

    view: View
    refusal: str | None = None
    # The rules refused it, so there may be a way out.
    is_forbidden: bool = False
    # The refusal is a question, and these are its answers.
    givers: list[Button] = []


class Recorder:
    """One log for all phones. Every method may raise Refused, where the log cannot be read."""

    def __init__(self, book: Scorebook, next_game: Start | None = None, day: datetime.date | None = None) -> None:
        """With `next_game`, the scorekeeper is first asked for the rest of its set-up."""
        self._book, self._day = book, day
        self._next_game, self._first_bookmark = next_game, bookmark(book.read().last.game)

    def version(self) -> str:
        return _version(self._book.read())

    def onlookers_view(self, language: Language) -> View:
        ending = self._book.read()
        return View(_version(ending), views.onlookers_table(ending.last, language))

    def view(self, language: Language, step: int | None = None) -> View:
        return self._view(self._book.read(), language, step)

    def _view(self, ending: Ending, language: Language, step: int | None = None) -> View:
        last = ending.last
        step = step if step and 0 < step <= len(last.steps) else None
        desk = views.desk(last, step, language)
        next_game = self._next_game if desk.bookmark == self._first_bookmark else None
        if not last.steps:
            next_game = next_game or Start(FORMAT, ())
        table = views.scorekeepers_table(last, step, language)
        return View(_version(ending), table, desk, next_game, self._day or datetime.date.today())

    def carry_out(self, order: Order, language: Language) -> Answer:
        try:
            return Answer(self._view(self._book.write(composer(order), order.seen), language))
        except GiverNeeded as error:
            givers = views.buttons(offers.scores(error.state), language)
            return Answer(self.view(language), sentence(error.said, language), givers=givers)
        except Refused as error:
            return Answer(self.view(language), sentence(error.said, language), isinstance(error, Forbidden))

    def ways_out(self, order: Order, language: Language) -> list[Way]:
        """For an order that was forbidden. The search may take seconds, so the refusal does not wait for it."""
        last = self._last()
        if not (isinstance(order, Enter | Change) and order.action and order.seen == bookmark(last.game)):
            return []
        return _worded(ways_out(last, order.action, order.step if isinstance(order, Change) else None), language)

    def moves(self, language: Language) -> list[Move]:
        return views.moves(self._last(), language)

    def other_actions(self, language: Language, step: int | None) -> dict[str, list[Button]]:
        steps = self._last().steps[:step]
        return views.other_actions(steps[-1].state, language) if steps and not steps[-1].state.finished else {}

    def repairs(self, language: Language) -> list[Way]:
        return _worded(repairs(self._last()), language)

    def _last(self) -> LastGame:
        return self._book.read().last


def _version(ending: Ending) -> str:
    return f"{ending.stamp.size}-{ending.stamp.changed}" if ending.stamp else "0"


def _worded(ways: list[WayOut], language: Language) -> list[Way]:
    return [Way(sentence(way.question, language), way.events) for way in ways]
