"""`--ask`: each open question once, with numbered answers that are read from standard input."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from hamlog.cli.output import fail, paint, tell, tell_wrapped, writing
from hamlog.club.settings import Settings
from hamlog.club.tables import Place, Seat, Table, place_of
from hamlog.formats.asking import Questionnaire
from hamlog.formats.club_file import keep_answer, shown
from hamlog.formats.source import STDIN
from hamlog.messages import Message, message
from hamlog.model.events import MAX_NAME
from hamlog.model.problems import Question
from hamlog.model.strings import name_key, place, shortened
from hamlog.notation.cells import clean
from hamlog.sheets.tabs import entry_for, first_games, reading_of

_MOST_PLAYERS = 30
_EXAMPLES = 3

Addition = Mapping[str, Any]


def ask(paths: Sequence[str], settings: Settings, jobs: int | None) -> Settings:
    """Returns the settings to go on with."""
    if STDIN in paths:
        fail(message("asking.not-stdin"))
    questionnaire = Questionnaire(paths, settings, jobs)
    with _asking() as kept:
        for file, game, problem, question in questionnaire:
            tell_wrapped(paint(f"{place(game.file, game.sheet, problem.line)}: ", bold=True), question.asks)
            if problem.text and not question.rows:
                tell(paint(f"{problem.line:5} | ", dim=True), shortened(problem.text, 200))
            for addition in _answered(question, questionnaire.players):
                with writing(path := shown(questionnaire.club_file(file))):
                    questionnaire.keep(file, addition)
                kept.append(path)
            tell()
    return questionnaire.settings


def ask_each(open_questions: Callable[[], Iterable[tuple[str, Question]]], path: str) -> None:
    """For a season's own questions, each with its place. An answer may settle others, so they are looked up anew."""
    asked: list[Question] = []
    with _asking() as kept:
        while found := next((one for one in open_questions() if one[1] not in asked), None):
            place, question = found
            asked.append(question)
            tell_wrapped(paint(f"{place}: ", bold=True), question.asks)
            for addition in _answered(question, ()):
                with writing(shown(path)):
                    keep_answer(path, addition)
                kept.append(shown(path))
            tell()


@contextmanager
def _asking() -> Iterator[list[str]]:
    """Gives a list for the files that got an answer. The end of the input leaves the other questions open."""
    kept: list[str] = []
    try:
        yield kept
    except EOFError:
        tell()
    if kept:
        tell(message("asking.kept", files=tuple(dict.fromkeys(kept))))


def _answered(question: Question, players: Sequence[str]) -> Iterator[Addition]:
    """The question's own answers come first, so that their numbers are those of `validate --json`."""
    if question.names:
        own = [message("asking.one-by-one" if len(question.names) > 1 else "asking.another-name")]
    else:
        own = [message("asking.pick-columns"), message("asking.pick-rows")] if question.rows else []
    while (choice := _choose([*(answer.text for answer in question.answers), *own])) is not None:
        if choice < len(question.answers):
            yield question.answers[choice].settings
        elif len(question.names) == 1:
            yield from _alias(question.names[0], players)
        elif question.names:
            for name in question.names:
                yield from _one_name(name, question, [*players, *question.names[: question.names.index(name)]])
        elif table := _picked(question.rows, turned=choice > len(question.answers)):
            yield entry_for(table)
        else:
            tell_wrapped(question.asks)
            continue
        return


def _one_name(name: str, question: Question, players: Sequence[str]) -> Iterator[Addition]:
    key = "players" if any("players" in answer.settings for answer in question.answers) else "names"
    tell(message("questions.players", names=(message("questions.quoted", text=name),)))
    additions = [{key: [name]}, {"ignore": [name]}, {"guests": [name]}]
    texts = ("asking.a-player", "questions.pass-over", "questions.a-guest", "asking.another-name")
    if (choice := _choose([message(text) for text in texts])) is not None:
        yield from additions[choice : choice + 1] or _alias(name, players)


def _alias(name: str, players: Sequence[str]) -> Iterator[Addition]:
    spellings = {name_key(player): player for player in reversed(players[:_MOST_PLAYERS])}
    others = [player for key, player in sorted(spellings.items()) if key != name_key(name)]
    tell_wrapped("   ", ", ".join(f"{number} {other}" for number, other in enumerate(others, 1)))
    while typed := _typed(message("asking.whom", name=name)):
        if _is_number(typed, 1, len(others)):
            typed = others[int(typed) - 1]
        if not typed.isdecimal() and len(typed) <= MAX_NAME:
            yield {"aliases": {name: typed}}
            return


def _picked(rows: Sequence[Sequence[str]], *, turned: bool) -> Table | None:
    """Let the user say which column holds what, and show the games that this gives. None if they are wrong."""
    width = max(map(len, rows))
    columns = [[row[index] if index < len(row) else "" for row in rows] for index in range(width)]
    lines = [list(row) for row in rows] if turned else columns
    header = [line[0] for line in lines]
    for number, (head, *cells) in enumerate(lines, 1):
        examples = ", ".join(shortened(cell, 16) for cell in list(filter(None, cells))[:_EXAMPLES])
        tell(f"{number:4}. ", shortened(head, 24).ljust(24), "  ", paint(examples, dim=True))
    if not (scores := _columns(message("asking.scores"), header)):
        return None
    names = _columns(message("asking.names", count=len(scores)), header, counts=(0, len(scores)))
    table = Table(tuple(header), (), turned=turned)
    if names:
        seats = [Seat(name, score=score) for name, score in zip(names, scores, strict=True)]
    else:
        seats = [Seat(player=_player_of(score, table), score=score) for score in scores]
    game = _columns(message("asking.game"), header) if len(seats) == 1 else []
    date = _columns(message("asking.date"), header, counts=(0, 1))
    keys = dict.fromkeys([*game, *date] if len(seats) == 1 else [])
    table = replace(table, seats=tuple(seats), game=tuple(keys), date=next(iter(date), None))
    ways = [table, replace(table, running=True)]
    choice = _choose([*(reading_of(way, first_games(rows, way)) for way in ways), message("asking.neither")])
    return ways[choice] if choice is not None and choice < len(ways) else None


def _player_of(score: Place, table: Table) -> str:
    index = table.index(score) or 0
    head = table.header[index]
    name = _typed(message("asking.whose", head=head, column=index + 1)) or head or str(score)
    return name[:MAX_NAME]


def _columns(asks: Message, header: Sequence[str], counts: Sequence[int] = ()) -> list[Place]:
    while True:
        numbers = _typed(asks).replace(",", " ").split()
        are_columns = all(_is_number(number, 1, len(header)) for number in numbers)
        if are_columns and (not counts or len(numbers) in counts):
            return [place_of(int(number) - 1, header) for number in numbers]


def _choose(texts: Sequence[Message]) -> int | None:
    """Which one, from 0. None to leave the question open."""
    for number, text in enumerate(texts, 1):
        tell_wrapped(f"   {number}. ", text, indent=6)
    while True:
        typed = _typed(message("asking.which")) or "1"
        if _is_number(typed, 0, len(texts)):
            return int(typed) - 1 if int(typed) else None


def _is_number(typed: str, least: int, most: int) -> bool:
    return typed.isdecimal() and len(typed) < 4 and least <= int(typed) <= most


def _typed(prompt: Message) -> str:
    """Raises EOFError."""
    tell(prompt, " ", end="")
    if not (line := sys.stdin.buffer.readline(1000).decode(sys.stdin.encoding, "replace")):
        raise EOFError
    if not sys.stdin.isatty():
        tell(clean(line))
    return clean(line)
