"""The words around a result that say nothing against it: a title above, and a cheer after."""

import re
from collections.abc import Callable
from functools import lru_cache

from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.dates import names_a_time
from hamlog.notation.roles import COUNTERS, Role
from hamlog.notation.vocabulary import any_of

_HEADS = COUNTERS | {Role.SCORE, Role.DATE, Role.RESULT, Role.TALLY}
# These are names too, so "Summer 25" may be a score.
SEASONS = any_of("spring summer autumn winter sommer")
_WORDS_FOR_GAMES = any_of(
    "games spiele partien rounds runden nights season saison club sheet tab blatt tabelle seite page rematch revanche "
    "hamster log finale meeting tournament league liga cup today tonight heute fall frühling frühjahr herbst "
    "first second third fourth erstes zweites drittes viertes erste zweite dritte vierte "
    "one two three four five eins zwei drei vier fünf semi halbfinale hinrunde rückrunde "
    "our unsere from for at am von vom um uhr nach after over g r"
).union(labels.FILLERS, SEASONS)
# "Spieleabend" and "Donnerstagsrunde", but no "Skatabend".
_GATHERING = re.compile(r"(?:spiele?|karten|hamster|club|stamm|\w+tags)?(?:abend|runde|tisch|treff|turnier)(?:e|n|en)?")
_INTERIM = re.compile(r"\b(?:nach|after) (?:der |the )?(?:\d+\.? )?(?:runde|round|zug|turn)", re.IGNORECASE)
# The host, and the "last" of an evening's last game.
_ASIDE = re.compile(r"\bbei \w+|\bat \w+['’]s\b|\b(?:last|letztes?) (?=one|game|round|spiel|runde|partie)", re.I)
_CHEERS = any_of(
    "gg wp ggs good great nice close tight well played done fun what a one game night evening round congrats to was "
    "that it congratulations thanks thank you all everyone guys folks yay yes yeah hooray cheers bravo finally again "
    "wins won haha hahaha lol wow xd ugh oof gut gutes schön schönes schöner gespielt spiel abend runde knapp super "
    "toll klasse glückwunsch gratuliere gratulation danke euch allen war das ein was für hurra juhu endlich wieder "
    "gewinnt gewonnen hat"
)


@lru_cache(maxsize=4096)
def is_plain_title(text: str) -> bool:
    """Whether it is no more than a date, a number or a word for games: "Final scores", "Game 2", "Thursday"."""
    is_plain = labels.names_the_game(text) or all(map(_heads_results, labels.keys_in(_ASIDE.sub("", text))))
    return is_plain and not _INTERIM.search(text, 0, 400)


def _heads_results(key: str) -> bool:
    is_label = labels.LABELS.get(key) in _HEADS or words.HEADINGS.get(key) in _HEADS
    is_word = key in _WORDS_FOR_GAMES or names_a_time(key) or _GATHERING.fullmatch(key) is not None
    return key.isdigit() or is_word or (is_label and key not in words.TOTALS)


def heads_a_result(text: str) -> bool:
    """Whether it is a word such as "Result" or "Final tally", with no game's number."""
    keys = labels.keys_in(text)
    roles = {words.HEADINGS.get(key) for key in keys if key not in labels.FILLERS or key == "final"}
    return (bool(roles) and roles <= {Role.RESULT, Role.TALLY}) or keys in (("end",), ("ende",))


def game_number(text: str) -> str | None:
    """The 2 of "Game 2" or "2. Runde"."""
    keys = labels.keys_in(text)
    numbers = [key for key in keys if key.isdigit()]
    is_of_a_game = any(labels.LABELS.get(key) in (Role.GAME, Role.ROUND) for key in keys)
    return numbers[0].lstrip("0") if is_of_a_game and len(numbers) == 1 and len(numbers[0]) < 4 else None


def is_cheer(text: str, is_name: Callable[[str], bool], *, is_apart: bool = False) -> bool:
    """Any words are one if they stand apart and end in "!". Those right after a number may be its unit."""
    keys = labels.keys_in(text)
    if labels.voids_a_game(text):
        return False
    if any(map(str.isdigit, keys)) or labels.names_the_game(text):
        return is_plain_title(text)
    is_exclaimed = text.endswith("!") and (is_apart or not text[:1].isalnum())
    others = [key for key in keys if key not in _CHEERS and not names_a_time(key)]
    return is_exclaimed or not others or (len(others) < len(keys) and all(map(is_name, others)))
