"""Putting a question to the club: whether new names are players, and the command that asks it."""

import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from hamlog.club.people import People, is_common
from hamlog.club.settings import Settings
from hamlog.messages import Message, message
from hamlog.messages.phrases import closest
from hamlog.model.problems import Answer, Question
from hamlog.model.strings import LEGACY_ENCODINGS, name_key
from hamlog.notation.vocabulary import fold

# Of more new names, no single one gets an answer of its own.
_MOST_SINGLED_OUT = 6
_MOST_LOOKED_UP = 200


class NameQuestions:
    def __init__(self, settings: Settings, people: People, guessed: str | None) -> None:
        """`guessed` is the file's encoding, if that was a guess."""
        self._people, self._guessed = people, guessed
        self._key = "players" if settings.players and settings.players_are_members else "names"

    def about(self, mates: Mapping[str, Collection[str]], known: Sequence[str], *, is_talk: bool) -> Question:
        """`mates` has each new name with those at its table. If it `is_talk`, they are likelier no players."""
        names = list({name_key(name): name for name in mates}.values())
        asks, answers = message("questions.players", names=_shown(names)), [self._players(names)]
        is_garbled = any(map(self._people.may_be_garbled, names))
        if self._guessed and is_garbled:
            asks = message("questions.in-encoding", asks=asks, encoding=LEGACY_ENCODINGS[self._guessed])
        others = {name: self._meant(name, known, mates[name]) for name in names[:_MOST_LOOKED_UP]}
        if meant := {name: other for name, other in others.items() if other}:
            is_likelier = is_garbled and any(map(is_common, meant.values()))
            answers.insert(0 if is_likelier else 1, self._aliases(meant, names))
        answers.insert(0 if is_talk else len(answers), _no_players(names))
        if len(names) == 1:
            answers.append(Answer(message("questions.a-guest"), {"guests": names}))
        elif len(names) <= _MOST_SINGLED_OUT:
            answers += [self._all_but(name, names) for name in names]
        return Question(asks, tuple(answers), tuple(names))

    def name_or_label(self, name: str, score: int, line: int) -> Question:
        """Only this entry, such as "Jan 14", may be passed over, since Jan may play in other games."""
        answers = self._players([name]), _no_players([f"{name} {score}"])
        return Question(message("questions.players", names=(name,)).at(line), answers)

    def _players(self, names: list[str]) -> Answer:
        return Answer(message("questions.are-players", names=tuple(names)), {self._key: names})

    def _all_but(self, name: str, names: list[str]) -> Answer:
        settings = {self._key: [other for other in names if other != name], "ignore": [name]}
        return Answer(message("questions.all-but", name=name), settings)

    def _aliases(self, meant: dict[str, str], names: list[str]) -> Answer:
        pairs = tuple(message("questions.alias", name=name, other=other) for name, other in meant.items())
        pairs = pairs[:_MOST_SINGLED_OUT]
        if rest := [name for name in names if name not in meant]:
            return Answer(message("questions.aliases-and-players", pairs=pairs), {"aliases": meant, self._key: rest})
        return Answer(message("questions.aliases", pairs=pairs), {"aliases": meant})

    def _meant(self, name: str, known: Sequence[str], mates: Collection[str]) -> str | None:
        """Whom a stranger may be another name for. It is nobody at the same table."""
        if self._guessed and self._people.may_be_garbled(name):
            (other_encoding,) = LEGACY_ENCODINGS.keys() - {self._guessed}
            with suppress(UnicodeError):
                return name.encode(self._guessed).decode(other_encoding)
        others = [other for other in known if other not in mates]
        first, _, rest = name.partition(" ")
        if rest.isalpha() and first not in mates and (first in others or is_common(first)):
            return first
        longer = [other for other in others if fold(name) and fold(name) in fold(other)]
        return longer[0] if longer else closest(name, others)


def _no_players(names: list[str]) -> Answer:
    return Answer(message("questions.no-player", names=_shown(names)), {"ignore": names})


def _shown(names: Sequence[str]) -> tuple[Message, ...]:
    quotes = [message("questions.quoted", text=name) for name in names[: 2 * _MOST_SINGLED_OUT]]
    if more := len(names) - len(quotes):
        quotes.append(message("questions.others", count=more))
    return tuple(quotes)


def command_to_ask(paths: Sequence[str], settings: Settings, command: str = "validate") -> Message:
    """With the flags that decide which questions there are."""
    if "-" in paths:
        return message("questions.save-first")
    players = () if settings.players_are_members else settings.players
    flags = (("--players", ",".join(players)), ("--encoding", settings.encoding))
    given = [word for flag, value in flags if value for word in (flag, value)]
    words = ["hamlog", command, "--ask", *paths, *given]
    return message("questions.command", command=" ".join(map(_quoted, words)))


def _quoted(word: str) -> str:
    """Double quotes work in every shell, unless the word has what a shell expands there."""
    if re.fullmatch(r"[\w./:,-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]', word) else f'"{word}"'
