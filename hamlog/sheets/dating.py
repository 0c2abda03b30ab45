"""When each game was played. A date that is not understood gives a warning, and the game has none."""

import datetime
import re
from collections.abc import Sequence

from hamlog.messages import message
from hamlog.model.strings import shortened
from hamlog.notation.cells import Cell
from hamlog.notation.dates import (
    Calendar,
    Moment,
    day_meant,
    is_time,
    order_shown,
    read_moment,
    read_time,
    with_year,
    without_date,
    without_time,
)
from hamlog.sheets.drafts import Draft

_NEVER = Moment(None)


def set_dates(drafts: Sequence[Draft], order: str | None) -> None:
    """A date without a year takes it from the date before, or else from a whole date under its title, or from that."""
    calendar = Calendar(order, order_shown({cell.text for one in drafts for cell in (one.date, one.sent) if cell}))
    whole = (_moment(draft.date, calendar).day for draft in drafts if draft.date)
    near, year = next(filter(None, whole), None), None
    first_under: dict[int, datetime.date | None] = {}
    for draft in drafts:
        if draft.year and draft.date and not first_under.get(draft.year):
            first_under[draft.year] = _moment(draft.date, calendar).day
    for draft in drafts:
        if draft.year != year and (year := draft.year) and not (near and near.year == year):
            near = first_under.get(year) or datetime.date(year, 7, 1)
        moment = _of_message(draft, draft.sent, calendar) if draft.sent else _of_sheet(draft.date, calendar, near)
        near = moment.day or near
        if moment.doubt:
            draft.warnings.append(moment.doubt.at((draft.date or draft.sent or Cell("")).line or None))
        draft.moment = Moment(moment.day, (draft.clock and read_time(draft.clock.text)) or moment.time)


def unclear_date(draft: Draft) -> str | None:
    """The numbers of a date that was not understood, in a form that is the same however they are written."""
    if draft.moment.day or (written := draft.date or draft.sent) is None:
        return None
    return " ".join(sorted(number[-2:].zfill(2) for number in re.findall(r"\d+", without_time(written.text)[:60])))


def _of_sheet(date: Cell | None, calendar: Calendar, near: datetime.date | None, *, is_latest: bool = False) -> Moment:
    moment = _moment(date, calendar) if date else _NEVER
    if date and near and moment.day is None:
        found = with_year(_date_in(date).text, calendar, near, is_latest=is_latest)
        return found if found and found.day else moment
    return moment


def _of_message(draft: Draft, stamp: Cell, calendar: Calendar) -> Moment:
    sent = _NEVER if is_time(stamp.text) else _moment(stamp, calendar)
    if draft.date and sent.day and (day := day_meant(draft.date.text, sent.day)):
        return sent if day == sent.day else Moment(day)
    own = _of_sheet(draft.date, calendar, sent.day, is_latest=True) if draft.date else sent
    if own.day and sent.day and own.day > sent.day:
        draft.doubt(message("questions.ahead", day=own.day), draft.line)
    return Moment(own.day, own.time or (sent.time if own.day == sent.day else None), own.doubt)


def _moment(date: Cell, calendar: Calendar) -> Moment:
    moment = read_moment(date.text, calendar) or read_moment(_date_in(date).text, calendar)
    return moment or Moment(None, doubt=message("dates.not-understood", text=shortened(date.text)))


def _date_in(cell: Cell) -> Cell:
    return without_date(cell)[1] or cell
