"""When a photographed game was played: a tick sheet has no date."""

import datetime
import re
from pathlib import PurePath

from msgspec.structs import replace

from hamlog.messages import Message, message
from hamlog.model.events import Start
from hamlog.notation.dates import read_date

# As cameras and people write them: IMG_20261220_193000, 2026-12-20 and 20.12.26.
_YEAR_FIRST = re.compile(r"(?<![0-9])(20[0-9]{2})([-_. ]?)([01][0-9])\2([0-3][0-9])(?=[0-9]{6}(?![0-9])|[^0-9]|$)")
_YEAR_LAST = re.compile(r"(?<![0-9])[0-9]{1,2}([-_.])[0-9]{1,2}\1(?:20)?[0-9]{2}(?![0-9])")


def dated(start: Start, file: str, taken: datetime.datetime | None, order: str | None) -> tuple[Start, Message | None]:
    """The start with its date and time of day, and a sentence that says where these are from."""
    named = _date_in(PurePath(file).stem, order)
    if taken and named in (None, taken.date()):
        start = replace(start, date=taken.date(), meta={"time": taken.time().isoformat()})
    if named:
        return replace(start, date=named), message("photo.date-of-name")
    return start, message("photo.date-of-photo") if taken else None


def _date_in(name: str, order: str | None) -> datetime.date | None:
    if found := _YEAR_FIRST.search(name):
        return read_date(f"{found[1]}-{found[3]}-{found[4]}")
    return read_date(found[0].replace("_", "-"), order) if (found := _YEAR_LAST.search(name)) else None
