"""What `validate` says of a file, as plain data for the page, and what can be done about it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.public import public
from hamlog.club.settings import NO_SETTINGS
from hamlog.engine.verdict import validate
from hamlog.formats import known
from hamlog.formats.reading import batches, numbered, read_with
from hamlog.messages import Language, Message, message
from hamlog.model.events import has_moves
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Question, Unreadable, is_doubt
from hamlog.model.state import PlayerScore
from hamlog.model.strings import harmless, place, shortened
from hamlog.pages.sentences import sentence
from hamlog.story.reports import checked, report_of
from hamlog.story.scenes import outcome

_LONGEST_QUOTE = 300


class Proposal(Struct):
    text: str
    # What it adds to hamlog.toml, or a repair's edits and scores as JSON.
    value: str


class Finding(Struct):
    text: str
    code: str | None = None
    line: int | None = None
    quote: str | None = None
    answers: list[Proposal] = []


class GameCard(Struct):
    number: int
    # The first is the verdict. A valid game's has no code.
    findings: list[Finding]
    remarks: list[str]
    warnings: list[str]
    has_replay: bool
    can_repair: bool


class Repairs(Struct):
    remarks: list[str]
    repairs: list[Proposal]
    can_mend: bool


def cards(file: str, language: Language) -> Iterator[GameCard]:
    asked: set[str] = set()
    for game in read_with(file, NO_SETTINGS):
        verdict = validate(game)
        report, problem = report_of(game, verdict, in_full=True), verdict.problem
        remarks = [report.as_read]
        if problem:
            findings = [_finding(game, one, language, asked) for one in (problem, *report.more_problems)]
        elif verdict.state:
            kind = "browser.finished" if verdict.finished else "browser.unfinished"
            findings = [Finding(sentence(message(kind, number=game.number, outcome=outcome(verdict.state)), language))]
            remarks.append(checked(game, verdict.state))
        warnings = [message("pages.warning", what=one.located()) for one in report.warnings]
        can_repair = bool(problem and problem.line and problem.code not in ("doubtful", "torn-line"))
        has_replay = verdict.state is not None and has_moves(game.events) and not is_doubt(problem)
        yield GameCard(
            game.number, findings, _worded(remarks, language), _worded(warnings, language), has_replay, can_repair
        )


def _finding(game: Game, problem: Problem, language: Language, asked: set[str]) -> Finding:
    """A question has its answers only where it first comes up."""
    spot, question = problem.said.spot, problem.question
    where = place(Path(game.file).name, spot.tab if spot and spot.tab is not None else game.sheet, problem.line)
    said = message("browser.problem", place=where, code=problem.code, what=question.asks if question else problem.said)
    finding = Finding(sentence(said, language), problem.code, problem.line)
    finding.quote = problem.text and harmless(shortened(problem.text, _LONGEST_QUOTE))
    if question and (key := repr([answer.settings for answer in question.answers])) not in asked:
        asked.add(key)
        finding.answers = choices(question, language)
    return finding


def choices(question: Question, language: Language) -> list[Proposal]:
    from hamlog.club.answers import with_answer

    return [Proposal(sentence(answer.text, language), with_answer("", answer.settings)) for answer in question.answers]


def replay(game: Game, language: Language) -> str:
    from hamlog.pages.replay import page

    return page(public(game.before_torn_line()), [], {}, language)


def repairs(game: Game, language: Language) -> Repairs:
    from hamlog.repair.advice import advise
    from hamlog.repair.reports import describe, remarks, why

    advice = advise(game)
    said = [advice.summary, *remarks(advice), message("browser.compare", line=advice.ask) if advice.ask else None]
    found = []
    for number, one in enumerate(advice.repairs, 1):
        texts = _worded([*(describe(edit, briefly=True) for edit in one.edits), why(one)], language)
        value = msgspec.json.encode(([replace(edit, slips=()) for edit in one.edits], one.scores))
        found.append(Proposal(f"{number}. " + "\n".join(texts), value.decode()))
    # A mended workbook would lose its formulas and its looks.
    return Repairs(_worded(said, language), found, (known.by_name(game.file) or known.TEXT).mend == "lines")


def mended(game: Game, repair: str) -> bytes:
    """The game's file with that repair. Raises Unreadable, unless it mends this game and changes no other."""
    from hamlog.repair.edits import Edit
    from hamlog.repair.mended_file import edited

    edits, scores = msgspec.json.decode(repair, type=tuple[list[Edit], tuple[PlayerScore, ...]])
    data = Path(game.file).read_bytes()
    copy = b"".join(edited(game.file, [data], [(game, edit) for edit in edits], None))
    expected, found = (
        [(verdict.valid, verdict.scores) for verdict in map(validate, numbered(batches(game.file, [contents])))]
        for contents in (data, copy)
    )
    expected[game.number - 1] = True, scores
    if found != expected:
        raise Unreadable(message("browser.not-mended"))
    return copy


def _worded(said: Sequence[Message | None], language: Language) -> list[str]:
    return [sentence(one, language) for one in said if one]
