"""`validate`."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer
from msgspec.structs import replace

from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.options import AsJson, Ask, Jobs, Paths, after_asking
from hamlog.cli.output import (
    BROKEN,
    UNUSABLE,
    VALID,
    Painted,
    emit,
    fail,
    line,
    paint,
    progress,
    say,
    say_wrapped,
    status_of,
    tell,
    warn,
    width,
)
from hamlog.cli.repairs import Ration, Trust, advice_fields, advice_lines, first_look, next_look, trusted_lines
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.engine import verdict as engine
from hamlog.formats.archives import each_game
from hamlog.messages import Message, message
from hamlog.messages.speaking import words
from hamlog.model.game import Game
from hamlog.model.problems import Problem, is_doubt
from hamlog.model.strings import place, shortened
from hamlog.story import scenes as story
from hamlog.story.reports import GameReport, checked, report_of

if TYPE_CHECKING:
    from hamlog.repair.advice import Advice


_WIDEST_ROW = 56


class _Examined(NamedTuple):
    report: GameReport
    advice: "Advice | None" = None
    # Only where a deeper search may want it, since this crosses between processes.
    game: Game | None = None


@described("validate.help-command")
def validate(
    paths: Paths,
    as_json: AsJson = False,
    no_fixes: Annotated[bool, typer.Option("--no-fixes", help="validate.help-no-fixes")] = False,
    require_finished: Annotated[
        bool, typer.Option("--require-finished", help="validate.help-require-finished")
    ] = False,
    explained: Annotated[bool, typer.Option("--explain", help="settings.help-explain")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="validate.help-quiet")] = False,
    trust: Trust = None,
    ask: Ask = False,
    jobs: Jobs = None,
    settings: Settings = NO_SETTINGS,
) -> None:
    trusted = trusted_lines(trust)
    if trusted and (len(paths) > 1 or Path(paths[0]).is_dir()):
        fail(message("repair.trust-one-file"))
    settings = after_asking(paths, settings, jobs) if ask else settings
    examine = partial(
        _examined,
        trusted=None if no_fixes else trusted,
        require_finished=require_finished,
        in_words=not (as_json or quiet),
        in_full=explained or not quiet,
    )
    found = each_game(
        paths, examine, settings=replace(settings, explain=explained), jobs=jobs, on_progress=progress, on_left_out=warn
    )
    statuses, files, unfinished, doubtful, ration = Counter[int](), 0, 0, 0, Ration(trusted)
    said = set[tuple[str, str]]()
    for number, (report, advice, game) in found:
        statuses[status_of(report.problem)] += 1
        files += number == 1
        unfinished += report.problem is None and not report.finished
        doubtful += is_doubt(report.problem)
        warn(place(report.file, report.sheet), *report.warnings)
        for row in _explanation(report) if explained else ():
            (tell if as_json else say)(row)
        if advice and game:
            advice = ration.deepened(game, advice)
        if quiet and not report.problem:
            continue
        if as_json:
            emit(_as_json(number, report, advice))
            continue
        for row in _broken(report, report.problem, advice, trusted) if report.problem else _valid(number, report, said):
            say_wrapped(row, 0 if row.startswith(" ") else 3)
    ration.own_up()
    if (statuses.total() > 1 or quiet) and not as_json:
        if not quiet or statuses.total() > statuses[VALID]:
            say()
        say(paint(_totals(statuses, files, unfinished, doubtful), bold=True))
    raise typer.Exit(max(statuses, default=VALID))


def _examined(
    game: Game, *, trusted: Collection[int] | None, require_finished: bool, in_words: bool, in_full: bool
) -> _Examined:
    """Without `trusted`, nothing is searched for."""
    verdict = engine.validate(game, require_finished=require_finished)
    report = report_of(game, verdict, in_full=in_full or not verdict.valid)
    if verdict.valid and verdict.state and in_words:
        report.summary = story.outcome(verdict.state), checked(game, verdict.state)
    problem = verdict.problem
    if problem is None or trusted is None or problem.line is None or problem.code in ("unfinished", "torn-line"):
        return _Examined(report)
    advice = first_look(game, trusted)
    return _Examined(report, advice, game if advice.shallow else None)


def _explanation(report: GameReport) -> Iterator[Painted]:
    """The sheet's rows, each beside its role, and below each what its columns and odd cells were taken for."""
    texts = [shortened(str(role.arguments.get("row", "")), _WIDEST_ROW) for role in report.roles]
    room = max(map(width, texts), default=0)
    for role, text in zip(report.roles, texts, strict=True):
        if text:
            gap = " " * (room - width(text) + 2)
            yield line(paint(f"{role.line:5} | ", dim=True), text, gap, paint(words(role), "cyan"))
        else:
            yield line(paint("      |   " if role.line else "", dim=True), paint(words(role), "cyan"))


def _valid(number: int, report: GameReport, said: set[tuple[str, str]]) -> Iterator[Painted]:
    """What little can be checked of a game without moves is `said` once for its file."""
    outcome, rests_on = report.summary
    kind = "validate.finished" if report.finished else "validate.unfinished"
    valid = paint(message("validate.valid"), "green", bold=True)
    yield pictures.painted(message(kind, place=report.place, number=number, valid=valid, outcome=outcome))
    yield from _as_read(report)
    if report.basis != "moves":
        if (key := (report.file, str(rests_on))) in said:
            return
        said.add(key)
    yield line("   ", paint(rests_on, dim=True))


def _broken(
    report: GameReport, problem: Problem, advice: "Advice | None", trusted: Collection[int]
) -> Iterator[Painted]:
    yield from pictures.problem_lines(report.file, report.sheet, problem)
    yield from _as_read(report)
    for other in report.more_problems:
        yield from pictures.problem_lines(report.file, report.sheet, other)
    # What is wrong with a line that cannot be read has been said already.
    if advice and (advice.repairs or not problem.of_reading):
        yield from advice_lines(advice)
        yield from next_look(advice, trusted)


def _as_read(report: GameReport) -> list[Painted]:
    return [line("   ", said)] if (said := report.as_read) else []


def _totals(statuses: Counter[int], files: int, unfinished: int, doubtful: int) -> Message:
    kind = "validate.some-unfinished" if unfinished else "validate.all-finished"
    return message(
        "validate.totals-and-doubts" if doubtful else "validate.totals",
        games=statuses.total(),
        files=files,
        valid=message(kind, valid=statuses[VALID], unfinished=unfinished),
        broken=statuses[BROKEN],
        unreadable=statuses[UNUSABLE] - doubtful,
        doubtful=doubtful,
    )


def _as_json(number: int, report: GameReport, advice: "Advice | None") -> dict[str, object]:
    problems = [_problem_fields(report, report.problem, advice)] if report.problem else []
    return {
        "file": report.file,
        "game": number,
        "valid": report.problem is None,
        "finished": report.finished,
        "basis": report.basis,
        "warnings": [words(warning.located()) for warning in report.warnings],
        "passed_over": [{"line": one.line, "text": one.text, "why": words(one.why)} for one in report.passed_over],
        "problems": problems + [_problem_fields(report, other, None) for other in report.more_problems],
    }


def _problem_fields(report: GameReport, problem: Problem, advice: "Advice | None") -> dict[str, object]:
    spot = problem.said.spot
    sheet = spot.tab if spot and spot.tab is not None else report.sheet
    fields = {"line": problem.line, "code": problem.code, "message": words(problem.said)} | advice_fields(advice)
    if problem.question:
        fields["answers"] = [{"text": words(one.text), "settings": one.settings} for one in problem.question.answers]
    return fields | ({} if sheet is None else {"sheet": sheet})
