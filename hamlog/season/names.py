"""Names that may be a guest's, or one person's since they never sit at the same table."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, combinations

from hamlog.club.settings import Settings
from hamlog.messages import message
from hamlog.model.problems import Answer, Question
from hamlog.season.standings import Career

# A name, and the one for which it may be an alias.
Pair = tuple[str, str]

_MOST_COMPARED = 50
# Shorter names that are one letter apart are mostly two names: Anna and Anja, Tim and Tom.
_LONG_ENOUGH = 5
_GUEST = re.compile(r"\b(?:guest|gast)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_DOUBLED = re.compile(r"(.)(?=\1)")
_UNACCENTED = str.maketrans("łøđı", "lodi")


def questions_about(careers: dict[str, Career], games: int, club: Settings) -> Iterator[tuple[str, Question]]:
    """Each with the name that it is about. Enter must not join two people, so that answer does not come first."""
    for pair in _unanswered([*_alike(careers), *_never_met(careers, games)], club):
        two = Answer(message("standings.two-people"), {"accept": [_as_two(pair)]})
        asks = message("standings.one-person", name=pair[0], other=pair[1])
        yield pair[0], Question(asks, (two, _alias(*pair), _alias(*reversed(pair))))
    for name in filter(_GUEST.search, careers):
        if not club.accepts(name):
            yes = Answer(message("questions.a-guest"), {"guests": [name]})
            no = Answer(message("standings.no-guest"), {"accept": [name]})
            yield name, Question(message("standings.a-guest", name=name), (yes, no))


def lookalikes(careers: dict[str, Career], club: Settings) -> list[Pair]:
    return _unanswered(_alike(careers), club)


def _unanswered(pairs: list[Pair], club: Settings) -> list[Pair]:
    return [pair for pair in pairs if not club.accepts(_as_two(pair))]


def _alias(name: str, other: str) -> Answer:
    return Answer(message("questions.alias", name=name, other=other), {"aliases": {name: other}})


def _as_two(pair: Pair) -> str:
    return " is not ".join(sorted(pair))


def _never_met(careers: dict[str, Career], games: int) -> list[Pair]:
    """As with Bob and Robert: by chance they would have met twice, and there is no third who avoids them so."""
    played = Counter({name: len(career.showings) for name, career in careers.items() if not career.has_left})
    keenest = sorted((name for name, _ in played.most_common(_MOST_COMPARED)), key=len)
    pairs = [(a, b) for a, b in combinations(keenest, 2) if b not in careers[a].versus]
    pairs = [(a, b) for a, b in pairs if played[a] * played[b] >= 2 * games]
    avoided = Counter(chain(*pairs))
    return [(a, b) for a, b in pairs if avoided[a] == avoided[b] == 1]


def _alike(careers: dict[str, Career]) -> list[Pair]:
    """Of two spellings, the rarer is the alias."""
    # Each name is filed under its spelling and under what a slip leaves of it, so no two are compared in vain.
    filed: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    pairs: dict[Pair, None] = {}
    for name in sorted(careers, key=lambda name: -len(careers[name].showings)):
        keys = list(_keys(name))
        for key, is_short_form in keys:
            alike = filed[key, False] + ([] if is_short_form else filed[key, True])
            pairs |= {(name, other): None for other in alike if other not in careers[name].versus}
        for key, is_short_form in keys:
            filed[key, is_short_form].append(name)
    return list(pairs)


def _keys(name: str) -> Iterator[tuple[str, bool]]:
    """The keys under which similar names meet. Anna M. and Anna K. are both like Anna, but not like each other."""
    words = _WORD.findall(_plain(name))
    if not (whole := "".join(words)):
        return
    yield whole, False
    if any(char.isdigit() for char in whole):
        return
    if len(words) > 1:
        yield words[0], True
        yield words[0] + words[-1][0], True
    if len(whole) >= _LONG_ENOUGH:
        # The first and the last letter tell real names apart: Hanna and Janna, Daniel and Daniela.
        yield from ((whole[:at] + whole[at + 1 :], False) for at in range(1, len(whole) - 1))
    # Anna and Ana, Sarah and Sara.
    yield _DOUBLED.sub("", whole).removesuffix("h"), True


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_UNACCENTED)
    text = "".join(char for char in letters if not "\u0300" <= char <= "\u036f")
    return text.replace("ue", "u").replace("oe", "o").replace("ae", "a")
