"""Putting a question to the club: the command that asks it, and what it may be answered with."""

import re
import shlex
from collections.abc import Sequence

from hamlog.club.settings import Settings
from hamlog.messages import Message, message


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
