"""Pieces that many messages share."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from hamlog.messages import Message, message


def color(card: str) -> Message:
    return Message(f"common.{card}")


def colors(cards: Iterable[str]) -> tuple[Message, ...]:
    """For a list of names, `{cards:and}`, or of the sheet's codes, `{cards: @code}`."""
    return tuple(map(color, cards))


def spelled(cards: Iterable[str]) -> Message:
    """As one says them, in the order given: "1 yellow and 2 red"."""
    counts = Counter(cards).items()
    return message("common.listed", items=tuple(message("common.of-color", count=n, color=color(c)) for c, n in counts))


def spaced(*parts: Message | str | None) -> Message:
    """Whole sentences, one after the other. None is left out."""
    return message("common.spaced", parts=tuple(filter(None, parts)))


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is likely a slip for."""
    by_case = {name.casefold(): name for name in known if name != word}
    close = get_close_matches(word[:80].casefold(), by_case, n=1, cutoff=0.7)
    return by_case[close[0]] if close else None


def hint(word: str, known: Iterable[str]) -> Message:
    """A "did you mean" to append, which is empty where no known word is close."""
    close = closest(word, known)
    return message("common.did-you-mean", word=close) if close else message("common.nothing")
