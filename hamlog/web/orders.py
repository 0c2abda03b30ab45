"""What a phone can ask to have written."""

import datetime
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from hamlog.formats.log.appending import Compose
from hamlog.model.cards import UNKNOWN, Cards
from hamlog.model.events import FORMAT, Action, Name, Note, Result, Rules, Start, Tally
from hamlog.recording import changes, corrections, counting


class _Order(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    # The bookmark of the table that the phone showed. It is why no order is carried out twice.
    seen: int


class Enter(_Order, frozen=True):
    action: Action


class TakeBack(_Order, frozen=True, tag="undo"):
    # After a correction, the bookmark from before it.
    to: int | None = None


class Redo(_Order, frozen=True):
    pass


class Replace(_Order, frozen=True, tag="change"):
    step: int
    # None deletes it.
    action: Action | None
    gave: tuple[Name, ...] = ()


class Insert(_Order, frozen=True):
    step: int
    action: Action
    gave: tuple[Name, ...] = ()


class Rename(_Order, frozen=True):
    players: tuple[Name, ...]


class Rewrite(_Order, frozen=True):
    """A way out, sent back as it was offered."""

    events: Annotated[list[Start | Action | Tally | Result | Note], Meta(min_length=1)]


class Counted(_Order, frozen=True):
    figures: Tally


class Begin(_Order, frozen=True):
    players: tuple[Name, ...]
    rules: Rules
    rows: Cards
    date: datetime.date
    # For a game that is kept as its final counts or scores alone.
    figures: Tally | Result | None = None

    @property
    def start(self) -> Start:
        rows = self.rows if set(self.rows) - {UNKNOWN} else None
        return Start(FORMAT, self.players, None, rows, self.rules if self.rules.unusual() else None, date=self.date)


Order = Enter | TakeBack | Redo | Replace | Insert | Rename | Rewrite | Counted | Begin


def composer(order: Order) -> Compose:
    match order:
        case Enter():
            return partial(changes.enter, order.action)
        case TakeBack():
            return changes.undo if order.to is None else partial(corrections.back_to, order.to)
        case Redo():
            return changes.redo
        case Replace():
            return partial(corrections.change, order.step, order.action, gave=order.gave)
        case Insert():
            return partial(corrections.insert, order.step, order.action, gave=order.gave)
        case Rename():
            return partial(corrections.rename, order.players)
        case Rewrite():
            return partial(corrections.rewrite, order.events)
        case Counted():
            return partial(counting.count, order.figures)
        case Begin():
            return partial(counting.begin, order.start, order.figures)
