"""The sides of tick sheets in a file, and which front goes on on which back."""

import datetime
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from hamlog.messages import Message, message
from hamlog.model.problems import NoRecord, Unreadable
from hamlog.photo.crosses import Marks
from hamlog.photo.finding import find_sheets
from hamlog.photo.geometry import BACK, FRONT, TURN_LINES
from hamlog.photo.ink import ink_on
from hamlog.photo.loading import Picture, pictures
from hamlog.photo.marks import marks_of
from hamlog.photo.page import Page, page_in

# A PDF that begins with so many other pages is some other document.
_PAGES_TO_TRY = 3
_OTHER_PAGE = NoRecord("photo.no-sheet-pdf")
# A front with a mark in these lines may go on on the back.
_LAST_LINES = TURN_LINES[FRONT][-2:]


class Seen(NamedTuple):
    """One side of a sheet, as a picture shows it."""

    # Where a file has several: the number of its page, of the sheet in its picture, or both, as in "3.2".
    label: str | None
    taken: datetime.datetime | None
    page: Page
    # Empty where nothing is crossed.
    marks: Marks
    cautions: list[Message]

    @property
    def is_back(self) -> bool:
        return self.page.side == BACK

    @property
    def is_full(self) -> bool:
        return any(any(seen.looks) for line, seen in self.marks.items() if line in _LAST_LINES)

    def goes_on_on(self, back: "Seen") -> bool:
        return self.is_full and back.is_back and back.page.imprint == self.page.imprint


class Spoiled(NamedTuple):
    """A picture that cannot be read."""

    label: str | None
    why: Message


TickSheet = tuple[Seen, ...] | Spoiled


def sides_in(data: Iterable[bytes]) -> Iterator[Seen | Spoiled]:
    """Raises Unreadable."""
    sides, first = chain.from_iterable(map(_sides, pictures(data))), []
    for side in islice(sides, _PAGES_TO_TRY):
        first.append(side)
        if isinstance(side, Seen) or side.why != _OTHER_PAGE:
            return chain(first, sides)
    raise Unreadable(_OTHER_PAGE)


def _sides(picture: Picture) -> Iterator[Seen | Spoiled]:
    if not (poses := find_sheets(picture.pixels)):
        yield Spoiled(_label(picture.page), _OTHER_PAGE if picture.in_pdf else NoRecord("photo.no-sheet"))
        return
    in_sight = [pose for pose in poses if pose.is_in_sight] or [max(poses, key=lambda pose: len(pose.anchors))]
    cautions = [message("photo.other-sheet")] if len(in_sight) < len(poses) else []
    for number, pose in enumerate(in_sight, 1):
        label = _label(picture.page, number if len(in_sight) > 1 else None)
        try:
            page = page_in(picture.pixels, pose)
            yield Seen(label, picture.taken, page, marks_of(ink_on(page)), cautions)
        except Unreadable as error:
            yield Spoiled(label, error.said)


def _label(*numbers: int | None) -> str | None:
    return ".".join(str(number) for number in numbers if number) or None


def sheets_of(sides: Iterable[Seen | Spoiled]) -> Iterator[TickSheet]:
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
