"""Who is a player. The words that are none never end, so this asks the closed question: is the name known?"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from hamlog.club.settings import Settings, is_guest
from hamlog.model.strings import name_key
from hamlog.notation.labels import is_keyword, label_in
from hamlog.notation.names import Seating
from hamlog.notation.roles import FIELDS, Role
from hamlog.notation.vocabulary import SHADELESS, fold

# A given name, perhaps with a surname, an initial, a number or a bracket after it.
_NAME = re.compile(r"([^\W\d_][^\s\d_(]*)((?: [^\W\d_][^\s\d_(]*){0,3})(?: ?\d{1,2})?(?: ?\(([^()]*)\))?")
_PARTICLES = frozenset(("von", "van", "de", "der", "den", "zu", "di", "da", "af", "la", "le", "ten", "ter"))
_SPELLED_OUT = {"ae": "ä", "oe": "ö", "ue": "ü"}
_NOT_IN_BRACKETS = (*FIELDS, Role.TOTAL, Role.MONEY, Role.SUMMARY)
_PART_OF_A_HANDLE = re.compile(r"[^\W\d_]{3,}")
_MOST_INITIALS = 3


class People:
    """The names that are known in one file."""

    def __init__(self, settings: Settings, *, is_encoding_guessed: bool = False) -> None:
        self._has_roll = bool(settings.players)
        self._is_encoding_guessed = is_encoding_guessed
        self.listed = (
            *(*settings.players, *settings.names, *settings.guests, *settings.former),
            *(*settings.aliases, *settings.aliases.values()),
        )
        self._listed = set(map(name_key, self.listed))
        self._guests = set(map(name_key, settings.guests))
        self.senders: list[str] = []
        self._senders: set[str] = set()
        self.knows = lru_cache(maxsize=4096)(self._knows)

    def add_senders(self, senders: Iterable[str]) -> None:
        """The sender "mira_k" may well be called Mira. One who is only a phone number has no name."""
        for sender in senders:
            if words := _PART_OF_A_HANDLE.findall(sender):
                self.senders.append(sender)
                self._senders |= {name_key(sender), name_key(words[0])}
        self.knows.cache_clear()

    def lists(self, name: str) -> bool:
        """Whether the club or a chat vouches for it, whatever it looks like."""
        key = name_key(name)
        return key in self._listed or key in self._senders or is_guest(key, self._guests)

    def _knows(self, name: str) -> bool:
        if self.may_be_garbled(name):
            return False
        return self.lists(name) or (not self._has_roll and is_common(name))

    def may_be_garbled(self, name: str) -> bool:
        if not self._is_encoding_guessed or name.isascii() or name_key(name) in self._listed:
            return False
        return not all(word.isascii() or name_key(word) in _given_names() for word in re.findall(r"[^\s-]+", name))

    def seems_a_name(self, text: str) -> bool:
        """Enough to find one's way in a sheet, though a club with `players` is still asked."""
        return self.lists(text) or is_common(text)


def by_initials(text: str, names: Iterable[str], person: Callable[[str], str]) -> str | None:
    """The one of these names that has such initials. `person` says whom an alias stands for."""
    letters = "".join(filter(str.isalnum, text))
    if not 0 < len(letters) <= _MOST_INITIALS:
        return None
    fitting = Seating(names).fitting(letters)
    fits = {name_key(person(name)): name for name in fitting if _initials(name).startswith(fold(letters))}
    return next(iter(fits.values())) if len(fits) == 1 else None


def _initials(name: str) -> str:
    return fold("".join(word[0] for word in re.findall(r"[^\W_]+", name)))


@lru_cache(maxsize=4096)
def is_common(name: str) -> bool:
    if (found := _NAME.fullmatch(name)) is None:
        return False
    given, surnames, bracket = found[1], found[2].split(), found[3]
    if bracket and label_in(bracket) in _NOT_IN_BRACKETS:
        return False
    if surnames and (surnames[-1] in _PARTICLES or not all(map(_may_be_surname, surnames))):
        return False
    return _is_given(given) or all(map(_is_given, given.split("-")))


def _may_be_surname(word: str) -> bool:
    """In "Anna Red" and "Anna Total", the second word says something else."""
    is_initial = len(word.rstrip(".")) == 1
    is_ours = is_keyword(word) or fold(word) in SHADELESS
    return is_initial or word in _PARTICLES or (word[0].isupper() and not is_ours)


def _is_given(word: str) -> bool:
    key = name_key(word)
    unaccented = "".join(char for char in unicodedata.normalize("NFKD", key) if not unicodedata.combining(char))
    with_umlauts = re.sub("ae|oe|ue", lambda found: _SPELLED_OUT[found[0]], key)
    return not _given_names().isdisjoint((key, unaccented, with_umlauts))


@cache
def _given_names() -> frozenset[str]:
    # Unlike importlib.resources, this is quick to import.
    from pkgutil import get_data

    lines = (get_data("hamlog.club", "given_names.txt") or b"").decode().splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())
