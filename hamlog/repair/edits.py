"""A repair, first as a change to events and then as an edit of the user's file."""

from typing import Literal

from msgspec import Struct

from hamlog.model.events import Event


class Change(Struct, frozen=True):
    """`added` takes the place of the events at the indexes `removed`; or goes before the one at `before`."""

    before: int
    removed: tuple[int, ...]
    added: tuple[Event, ...]


class Edit(Struct, frozen=True):
    """One line of a file replaced, deleted, or inserted before `line`. A sheet's row also has its cells."""

    line: int
    kind: Literal["replace", "delete", "insert"]
    text: str | None
    cells: tuple[str, ...] | None = None
