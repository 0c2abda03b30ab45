"""The language of this run of the program. Only the commands and the screens speak; all else hands them messages."""

from collections.abc import Iterator
from contextlib import contextmanager

from hamlog.messages import Language, Message
from hamlog.messages.wording import Piece, pieces

_language: Language = "en"


def speak(language: Language) -> None:
    global _language
    _language = language


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """For one run of a command, so that nothing of it reaches the next run in the same process."""
    before = _language
    speak(language)
    try:
        yield
    finally:
        speak(before)


def spoken() -> Language:
    return _language


def words(what: Message | str, /, **arguments: object) -> str:
    """A message, or a kind with its arguments, in the user's language."""
    said = what if isinstance(what, Message) else Message(what, arguments)
    return "".join([text for text, _ in pieces(said, _language)])


def parts(said: Message) -> list[Piece]:
    """The same in pieces, for a display that paints some of them."""
    return pieces(said, _language)
