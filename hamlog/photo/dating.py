"""When a photographed game was played: a tick sheet has no date."""

import datetime
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from hamlog.messages import Message, message
from hamlog.notation.dates import Calendar, Moment, dates_within, read_moment

# Only file names spell a date so: 20261220, perhaps with the time of day in the same run of digits.
_IN_ONE_RUN = re.compile(r"(?<![0-9])(20[0-9]{2})([-. ]?)([01][0-9])\2([0-3][0-9])(?=[0-9]{6}|[^0-9]|$)")
# A device's date comes right after one of these words, or right before a time of day with its seconds.
_DEVICE = re.compile(r"(?:\bIMG|\bPXL|scan|scanner)[- ]*$", re.IGNORECASE)
_CLOCK = re.compile(r"[-, T]*(?:at |um )?[0-9]{1,2}([-.: ]?)[0-9]{2}\1[0-9]{2}")


class Dating(NamedTuple):
    moment: Moment
    # Where it is from.
    source: Message | None


def dating(file: str, taken: datetime.datetime | None, order: str | None) -> Dating:
    """A person knows the day of the game. A device knows only its own, and may name a file by another time zone."""
    named = list(_dates_in(PurePath(file).stem, Calendar(order)))
    found = [Dating(moment, message("photo.date-of-name")) for moment, by_device in named if not by_device]
    if taken:
        found.append(Dating(Moment(taken.date()), message("photo.date-of-photo")))
    found += [Dating(moment, message("photo.date-of-device")) for moment, by_device in named if by_device]
    # A date that is not understood is told of only where there is no other.
    best, source = min(found, key=lambda one: one.moment.day is None, default=(Moment(None), None))
    time = taken.time() if taken and taken.date() == best.day else None
    return Dating(Moment(best.day, time, best.doubt), source if best.day else None)


def _dates_in(name: str, calendar: Calendar) -> Iterator[tuple[Moment, bool]]:
    """Each date in a file's name, and whether a device put it there."""
    text = re.sub(r"(?<=[0-9])_(?=[0-9])", ".", name).replace("_", " ")
    text = _IN_ONE_RUN.sub(r" \1-\3-\4 ", text)
    end_of_clock = 0
    for start, end in dates_within(text):
        if start >= end_of_clock and (moment := read_moment(text[start:end], calendar)):
            clock = _CLOCK.match(text, end)
            end_of_clock = clock.end() if clock else end
            yield moment, bool(clock or _DEVICE.search(text[:start]))
