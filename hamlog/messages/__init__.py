"""Everything that hamlog says. A message is data until a catalog words it, at the edge of the program."""

from collections.abc import Callable, Mapping
from typing import Literal, get_args

from msgspec import Struct

Language = Literal["en", "de"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class Spot(Struct, frozen=True, gc=False):
    """A place in the user's file. `line` counts from 1, the rest from 0; column -1 is the line as a whole."""

    line: int
    column: int = -1
    start: int = 0
    end: int = 0
    # The workbook's tab, where that is not the one on which the game begins.
    tab: str | None = None


class Message(Struct, frozen=True, gc=False):
    """`kind` is "subject.name": the module of each catalog, and the key in it."""

    kind: str
    arguments: Mapping[str, object] = {}
    spot: Spot | None = None

    @property
    def line(self) -> int | None:
        return self.spot.line if self.spot else None

    def at(self, where: Spot | int | None) -> "Message":
        return Message(self.kind, self.arguments, Spot(where) if isinstance(where, int) else where)

    def worded(self, language: Language) -> str:
        # That module needs this class.
        from hamlog.messages.wording import pieces

        return "".join([text for text, _ in pieces(self, language)])

    def located(self) -> "Message":
        """With its line in front, as a warning is given."""
        if self.spot is None:
            return self
        kind = "common.at-line" if self.spot.tab is None else "common.at-tab-and-line"
        return message(kind, tab=self.spot.tab, line=self.spot.line, what=self)

    def __str__(self) -> str:
        return self.worded("en")

    def __hash__(self) -> int:
        return hash((self.kind, self.spot))


class Computed(Struct, frozen=True, gc=False):
    """Text that takes code to word, such as a move in the notation: `function(*arguments, language)`."""

    function: Callable[..., str]
    arguments: tuple[object, ...]


def message(kind: str, /, **arguments: object) -> Message:
    """Arguments are plain data: text, numbers, dates, other messages, and tuples of these."""
    return Message(kind, arguments)


def computed(function: Callable[..., str], *arguments: object) -> Message:
    """`computed(write_action, action)` is that move in the reader's language, whichever that will be."""
    return message("common.verbatim", text=Computed(function, arguments))


def verbatim(text: "str | Message") -> Message:
    """Text that is not hamlog's own, such as a user's or the system's, where a message is wanted."""
    return text if isinstance(text, Message) else message("common.verbatim", text=text)
