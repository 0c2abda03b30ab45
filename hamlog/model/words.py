"""Small pieces of the sentences that hamlog says."""

import unicodedata
from collections.abc import Iterable

from hamlog.model.cards import CODE, UNKNOWN, Card, in_order

# Controls, surrogates and line separators, and the marks that reverse the text after them.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_UNSAFE_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"


def color_name(card: Card) -> str:
    return "unknown" if card == UNKNOWN else card.replace("_", " ")


def codes(cards: Iterable[Card]) -> str:
    return " ".join(CODE[card] for card in cards)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if abs(count) == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = [str(item) for item in items] or ["nobody"]
    return f"{', '.join(others)} {last} {final}" if others else final


def spelled(cards: Iterable[Card]) -> str:
    """As one says them: "1 yellow and 2 red"."""
    cards = in_order(cards)
    return listed(f"{cards.count(card)} {color_name(card)}" for card in dict.fromkeys(cards))


def shortened(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append, or nothing where no known word is close."""
    from difflib import get_close_matches

    by_case = {name.casefold(): name for name in known if name != word}
    close = get_close_matches(word[:80].casefold(), by_case, n=1, cutoff=0.7)
    return f' Did you mean "{by_case[close[0]]}"?' if close else ""


def harmless(text: str) -> str:
    """Users' text, with whatever could steer a terminal spelled out as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _UNSAFE_MARKS else char
        for char in text.replace("\t", "  ")
    )


def name_key(name: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
