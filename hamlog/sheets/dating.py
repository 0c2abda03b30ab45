"""When each game was played. A date that is not understood gives a warning, and the game has none."""

import datetime
from collections.abc import Iterator, Sequence

from hamlog.messages import message
from hamlog.model.strings import shortened
from hamlog.notation.cells import Cell
from hamlog.notation.dates import Calendar, Moment, is_time, read_moment, read_time, with_year, without_date
from hamlog.sheets.drafts import Draft

_NEVER = Moment(None)


def moments(drafts: Sequence[Draft], calendar: Calendar) -> Iterator[Moment]:
    """A date without a year takes it from the date before, from a title, or else from the first whole date."""
    whole = (_moment(draft.date, calendar).day for draft in drafts if draft.date)
    near, year = next(filter(None, whole), None), None
    for draft in drafts:
        if draft.year != year and (year := draft.year) and not (near and near.year == year):
            near = datetime.date(year, 7, 1)
        moment = _of_message(draft, draft.sent, calendar) if draft.sent else _of_sheet(draft.date, calendar, near)
        near = moment.day or near
        if moment.doubt:
            draft.warnings.append(moment.doubt.at((draft.date or draft.sent or Cell("")).line or None))
        yield Moment(moment.day, (draft.clock and read_time(draft.clock.text)) or moment.time)


def _of_sheet(date: Cell | None, calendar: Calendar, near: datetime.date | None, *, is_latest: bool = False) -> Moment:
    moment = _moment(date, calendar) if date else _NEVER
    if date and near and moment.day is None:
        found = with_year(_date_in(date).text, calendar, near, is_latest=is_latest)
        return found if found and found.day else moment
    return moment


def _of_message(draft: Draft, stamp: Cell, calendar: Calendar) -> Moment:
    sent = _NEVER if is_time(stamp.text) else _moment(stamp, calendar)
    own = _of_sheet(draft.date, calendar, sent.day, is_latest=True) if draft.date else sent
    return Moment(own.day, own.time or (sent.time if own.day == sent.day else None), own.doubt)


def _moment(date: Cell, calendar: Calendar) -> Moment:
    moment = read_moment(date.text, calendar) or read_moment(_date_in(date).text, calendar)
    return moment or Moment(None, doubt=message("dates.not-understood", text=shortened(date.text)))


def _date_in(cell: Cell) -> Cell:
    return without_date(cell)[1] or cell
