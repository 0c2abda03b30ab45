"""The answers to a phone's questions and orders, as plain data."""

import datetime
from collections.abc import Callable, Mapping

import msgspec
from msgspec import Struct

from hamlog.formats.log.ending import Ending, LastGame
from hamlog.messages import Language, Message, message
from hamlog.model.events import FORMAT, Event, Start
from hamlog.model.problems import Refused
from hamlog.pages.sentences import sentence
from hamlog.recording import offers
from hamlog.recording.corrections import GiverNeeded
from hamlog.recording.scorebook import Forbidden, Scorebook, bookmark
from hamlog.recording.ways_out import WayOut, repairs, ways_out
from hamlog.web import views
from hamlog.web.orders import Enter, Order, Replace, composer
from hamlog.web.views import Button, Desk, Felt

_ORDERS: msgspec.json.Decoder[Order] = msgspec.json.Decoder(Order)
encoded = msgspec.json.Encoder(enc_hook=str).encode


class View(Struct, gc=False):
    # Changes whenever the file does.
    version: str
    table: Felt
    desk: Desk | None = None
    # While the page should ask for the next game: what is known of it.
    next_game: Start | None = None
    # The day to propose for a game.
    day: datetime.date | None = None


class Way(Struct, gc=False):
    question: str
    events: list[Event]


class Receipt(Struct, gc=False):
    """To an order. Without a refusal, it is on disk."""

    view: View
    refusal: str | None = None
    # The rules refused it, so there may be a way out.
    is_forbidden: bool = False
    # The refusal is a question, and these are its answers.
    givers: list[Button] = []


class Recorder:
    """One log for all phones. Its server and the browser's worker both only call `answer`."""

    def __init__(self, book: Scorebook, next_game: Start | None = None, day: datetime.date | None = None) -> None:
        """With `next_game`, the scorekeeper is first asked for the rest of its set-up. Raises Refused."""
        self._book, self._day = book, day
        self._next_game, self._first_bookmark = next_game, bookmark(book.read().last.game)

    def answer(
        self, path: str, query: Mapping[str, str], body: bytes, language: Language, *, keeps_score: bool = True
    ) -> tuple[int, bytes]:
        """An HTTP status, and JSON. Unless they keep score, the asker gets the onlookers' view."""
        try:
            ending, step = self._book.read(), _step_of(query)
            if path == "view" and query.get("known") == _version(ending):
                return 204, b""
            if not keeps_score:
                return 200, encoded(View(_version(ending), views.onlookers_table(ending.last, language)))
            answers: dict[str, Callable[[], object]] = {
                "view": lambda: self._view(ending, language, step),
                "orders": lambda: self._carry_out(_ORDERS.decode(body), language),
                "ways-out": lambda: _ways_out(ending.last, _ORDERS.decode(body), language),
                "moves": lambda: views.moves(ending.last, language),
                "others": lambda: _other_actions(ending.last, step, language),
                "repairs": lambda: _worded(repairs(ending.last), language),
            }
            return (200, encoded(answers[path]())) if path in answers else (404, b"{}")
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return 400, failure(message("phone.bad-order"), language)
        except Refused as error:
            # An onlooker is not told about the computer's files.
            return 503, failure(error.said if keeps_score else message("phone.being-checked"), language)

    def _view(self, ending: Ending, language: Language, step: int | None = None) -> View:
        last = ending.last
        step = step if step and 0 < step <= len(last.steps) else None
        desk = views.desk(last, step, language)
        next_game = self._next_game if desk.bookmark == self._first_bookmark else None
        if not last.steps:
            next_game = next_game or Start(FORMAT, ())
        table = views.scorekeepers_table(last, step, language)
        return View(_version(ending), table, desk, next_game, self._day or datetime.date.today())

    def _carry_out(self, order: Order, language: Language) -> Receipt:
        try:
            return Receipt(self._view(self._book.write(composer(order), order.seen), language))
        except Refused as error:
            givers = views.buttons(offers.scores(error.state), language) if isinstance(error, GiverNeeded) else []
            view = self._view(self._book.read(), language)
            return Receipt(view, sentence(error.said, language), isinstance(error, Forbidden), givers)


def failure(why: Message, language: Language) -> bytes:
    return encoded({"failure": sentence(why, language)})


def _step_of(query: Mapping[str, str]) -> int | None:
    text = query.get("step", "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else None


def _ways_out(last: LastGame, order: Order, language: Language) -> list[Way]:
    """For an order that was forbidden. The search may take seconds, so the refusal does not wait for it."""
    if not (isinstance(order, Enter | Replace) and order.action and order.seen == bookmark(last.game)):
        return []
    return _worded(ways_out(last, order.action, order.step if isinstance(order, Replace) else None), language)


def _other_actions(last: LastGame, step: int | None, language: Language) -> dict[str, list[Button]]:
    steps = last.steps[:step]
    return views.other_actions(steps[-1].state, language) if steps and not steps[-1].state.finished else {}


def _version(ending: Ending) -> str:
    return f"{ending.stamp.size}-{ending.stamp.changed}" if ending.stamp else "0"


def _worded(ways: list[WayOut], language: Language) -> list[Way]:
    return [Way(sentence(way.question, language), way.events) for way in ways]
