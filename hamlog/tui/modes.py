"""What the viewer is doing. It is in exactly one of these modes, and each has its own keys."""

from typing import ClassVar

from msgspec import Struct

from hamlog.messages import Message, message

_IN_THE_RECORD = frozenset({"play", "go_to", "what_if", "review", "next_costly", "why_not", "better", "pick"})
_ASIDE = frozenset({"back", "save"})
# The actions that some mode does not have.
MODAL_ACTIONS = _IN_THE_RECORD | _ASIDE


class Stepping(Struct, frozen=True):
    """Through the record, by hand."""

    actions: ClassVar = _IN_THE_RECORD
    label: ClassVar[Message | None] = None


class Playing(Struct, frozen=True):
    """Through the record, by the clock."""

    actions: ClassVar = _IN_THE_RECORD
    label: ClassVar = message("viewing.playing")


class SideLine(Struct, frozen=True):
    """Other actions than the record's, from step `branch` on."""

    branch: int
    actions: ClassVar = _ASIDE
    file_name: ClassVar = "viewing.side-line-file"

    @property
    def label(self) -> Message:
        return message("viewing.side-line", step=self.branch)


class Preview(Struct, frozen=True):
    """The game as a repair would make it. Repairs count from 1."""

    number: int
    actions: ClassVar = _ASIDE
    file_name: ClassVar = "viewing.preview-file"

    @property
    def label(self) -> Message:
        return message("viewing.preview", number=self.number)


Aside = SideLine | Preview
Mode = Stepping | Playing | Aside
