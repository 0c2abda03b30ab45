"""What a page that is sent round may say of its sources. A message can quote any line of a sheet or a chat."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePath

from msgspec.structs import replace

from hamlog.messages import Message, message
from hamlog.model.events import Event
from hamlog.model.problems import Problem

# A messenger names an export after the other side, which may be a bare number.
_PHONE_NUMBER = re.compile(r"\u202a?(?:\+\d[\d\s().\u2011_-]{5,}\d|(?<![\d.-])0\d{2,4}(?:[\s_]?\d){6,})\u202c?")


def warnings_told(cautions: Iterable[Message], players: Collection[str]) -> list[Message]:
    """No warning changes a player or a score, so those that quote the source can go unsaid."""
    return [caution.located() for caution in cautions if _quotes_nothing(caution, players)]


def problem_told(problem: Problem, players: Collection[str]) -> Message:
    """In full if it can be, and else only what kind of problem it is."""
    said = problem.said
    if not _quotes_nothing(said, players):
        said = message("pages.a-problem", what=message(f"problems.{problem.code}"))
    return said.at(problem.said.spot or problem.line).located()


def event_told(event: Event, players: Collection[str]) -> Event:
    """What stands in a player's place but is none of them may be anything, such as a chat's sender."""
    names = {field: getattr(event, field, None) for field in ("player", "giver")}
    return replace(event, **{field: "?" for field, name in names.items() if name and name not in players})


def file_told(file: PurePath) -> str:
    return _PHONE_NUMBER.sub("…", file.as_posix())


def _quotes_nothing(value: object, players: Collection[str]) -> bool:
    """Whether the players' names are all the text in it that is not hamlog's own."""
    if isinstance(value, Message):
        return all(_quotes_nothing(argument, players) for argument in value.arguments.values())
    if isinstance(value, tuple | list):
        return all(_quotes_nothing(item, players) for item in value)
    return not isinstance(value, str) or value in players
