"""`validate`."""

from collections import Counter
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from hamlog.cli import explain, pictures
from hamlog.cli.judging import Report, report_of
from hamlog.cli.options import AsJson, Jobs, Paths
from hamlog.cli.output import BROKEN, UNUSABLE, VALID, emit, paint, progress, say, status_of
from hamlog.cli.repairs import repair_lines
from hamlog.engine import verdict as engine
from hamlog.formats.settings import NO_SETTINGS, Settings
from hamlog.messages.speaking import words
from hamlog.model.cards import DECK_SIZE, UNKNOWN
from hamlog.model.events import Action, Result, Tally
from hamlog.model.game import Game
from hamlog.model.state import State, Took
from hamlog.model.words import counted, listed
from hamlog.story import scenes as story

if TYPE_CHECKING:
    pass


def validate(
    paths: Paths,
    as_json: AsJson = False,
    no_fixes: Annotated[bool, typer.Option("--no-fixes", help="Do not search for the slip.")] = False,
    require_finished: Annotated[
        bool, typer.Option("--require-finished", help="An unfinished game is a problem.")
    ] = False,
    jobs: Jobs = None,
    settings: Settings = NO_SETTINGS,
) -> None:
    """Say whether each game is right, and where not, and how to mend it.

    Example: hamlog validate thursday.txt season.xlsx archive/
    """
    from hamlog.formats.archives import each_game

    examine = partial(_validated, fixes=not no_fixes, require_finished=require_finished, in_words=not as_json)
    statuses, files, unfinished = Counter[int](), 0, 0
    for number, report in each_game(paths, examine, settings=settings, jobs=jobs, on_progress=progress):
        statuses[status_of(report.problem)] += 1
        files += number == 1
        unfinished += report.problem is None and not report.finished
        report.tell_warnings()
        if as_json:
            emit(_as_json(number, report))
        elif report.problem:
            repair = repair_lines(report.repair) if report.repair else ()
            for line in chain(pictures.problem_lines(report.file, report.sheet, report.problem), repair):
                say(line)
        else:
            state = "finished" if report.finished else "but unfinished"
            say(
                f"{report.place}: game {number} is ",
                paint("valid", "green", bold=True),
                f", {state}. ",
                report.summary[0],
            )
            say(paint(f"   {report.summary[1]}", dim=True))
    if statuses.total() > 1 and not as_json:
        valid = f"{statuses[VALID]:,} valid" + (f" ({unfinished:,} unfinished)" if unfinished else "")
        totals = f"{valid}, {statuses[BROKEN]:,} broken, {statuses[UNUSABLE]:,} unreadable"
        say()
        say(paint(f"{counted(statuses.total(), 'game')} in {counted(files, 'file')}: {totals}.", bold=True))
    raise typer.Exit(max(statuses, default=VALID))


def _validated(game: Game, *, fixes: bool, require_finished: bool, in_words: bool) -> Report:
    verdict = engine.validate(game, require_finished=require_finished)
    report = report_of(game, verdict)
    if verdict.problem and fixes and not verdict.problem.of_reading:
        from hamlog.repair.search import find_fixes

        report.repair = find_fixes(game)
    elif verdict.valid and verdict.state and in_words:
        report.summary = story.outcome(verdict.state), _checked(game, verdict.state)
    return report


def _checked(game: Game, state: State) -> str:
    """What "valid" rests on, since a sparse record can hide a slip."""
    order = engine.standing(game.events)
    kinds = Counter(map(type, game.events if len(order) == len(game.events) else map(game.events.__getitem__, order)))
    if state.basis == "scores":
        return "Only scores were written down. Checked: that the deck has enough cards for them."
    if state.basis == "tally":
        sums = "each sum, and " if Result in kinds else ""
        return f"Only a tally was written down. Checked: {sums}that the deck has enough cards."
    in_play = DECK_SIZE - state.draw
    unknown = sum([moved.cards.count(UNKNOWN) for moved in state.movements if type(moved) is Took])
    named = f"{in_play - unknown - sum([row.count(UNKNOWN) for row in state.rows])} of {in_play} named"
    actions = sum([kinds[kind] for kind in Action.__args__])
    claims = [f"the {claim.__name__.lower()}" for claim in (Tally, Result) if claim in kinds]
    risk = " With no result or tally, a wrong row may go unnoticed." if state.finished and not claims else ""
    return f"Checked: {listed([counted(actions, 'action'), f'the cards ({named})', *claims])}.{risk}"


def _as_json(number: int, report: Report) -> dict[str, object]:
    problems = []
    if problem := report.problem:
        fixes = [
            {
                "line": fix.edit.line,
                "edit": fix.edit.kind,
                "text": fix.edit.text,
                "slip": fix.slip,
                "effect": fix.effect,
                "tied": fix.tied,
            }
            for fix in (report.repair.fixes if report.repair else ())
        ]
        fields = {"line": problem.line, "code": problem.code, "message": problem.message, "fixes": fixes}
        fields |= {"sheet": report.sheet} if report.sheet is not None else {}
        problems.append(fields | ({"stopped_early": report.repair.stopped_early} if report.repair else {}))
    return {
        "file": report.file,
        "game": number,
        "valid": problem is None,
        "finished": report.finished,
        "basis": report.basis,
        "warnings": [words(warning.located()) for warning in report.warnings],
        "passed_over": explain.passed_over(report),
        "problems": problems,
    }
