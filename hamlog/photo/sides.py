"""The sides of tick sheets in a file, and which front goes on on which back."""

import datetime
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from hamlog.messages import Message, message
from hamlog.model.problems import Unreadable
from hamlog.photo.crosses import Marks, as_they_look
from hamlog.photo.geometry import BACK, FRONT, TURN_LINES
from hamlog.photo.ink import ink_on
from hamlog.photo.loading import Picture, pictures
from hamlog.photo.marks import marks_of
from hamlog.photo.page import Page, page_in

# A PDF that begins with so many other pages is some other document.
_PAGES_TO_TRY = 3
# A front with a mark in these lines may go on on the back.
_LAST_LINES = TURN_LINES[FRONT][-2:]


class Seen(NamedTuple):
    """One side of a sheet, as a picture shows it."""

    # Of the page, in a PDF that has several.
    number: int | None
    taken: datetime.datetime | None
    page: Page
    # Empty where nothing is crossed.
    marks: Marks

    @property
    def is_back(self) -> bool:
        return self.page.side == BACK

    @property
    def is_full(self) -> bool:
        return any(as_they_look(odds) for line in _LAST_LINES for odds in self.marks.get(line, ()))

    def goes_on_on(self, back: "Seen") -> bool:
        return self.is_full and back.is_back and back.page.imprint == self.page.imprint


class Spoiled(NamedTuple):
    """A picture that cannot be read."""

    number: int | None
    why: Message


Sheet = tuple[Seen, ...] | Spoiled


def sides_in(data: Iterable[bytes]) -> Iterator[Seen | Spoiled]:
    """Raises Unreadable."""
    sides, first = map(_side, pictures(data)), []
    for side in islice(sides, _PAGES_TO_TRY):
        first.append(side)
        if isinstance(side, Seen) or side.why.kind != "photo.no-sheet-pdf":
            return chain(first, sides)
    raise Unreadable(message("photo.no-sheet-pdf"))


def _side(picture: Picture) -> Seen | Spoiled:
    try:
        page = page_in(picture.pixels)
        return Seen(picture.page, picture.taken, page, marks_of(ink_on(page)))
    except Unreadable as error:
        is_other_page = picture.in_pdf and error.said.kind == "photo.no-sheet"
        return Spoiled(picture.page, message("photo.no-sheet-pdf") if is_other_page else error.said)


def sheets_of(sides: Iterable[Seen | Spoiled]) -> Iterator[Sheet]:
    """Each front, with the back after it if the game goes on there. A scanner also gives the backs that are unused."""
    front = None
    for side in sides:
        if front and isinstance(side, Seen) and side.is_back and (front.goes_on_on(side) or not side.marks):
            yield (front, side) if side.marks else (front,)
            front = None
            continue
        if front:
            yield (front,)
        front = side if isinstance(side, Seen) else None
        if isinstance(side, Spoiled):
            yield side
    if front:
        yield (front,)
