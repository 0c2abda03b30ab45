"""`validate` and `score`."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import Struct, structs

from hamlog.analysis import story
from hamlog.cli import pictures
from hamlog.cli.options import AsJson, Encoding, Jobs, Paths, PlayOn
from hamlog.cli.output import BROKEN, UNUSABLE, VALID, emit, paint, progress, say, status_of, tell, warn
from hamlog.engine import verdict as engine
from hamlog.model.cards import DECK_SIZE, UNKNOWN
from hamlog.model.events import Action, Result, Tally
from hamlog.model.game import Game, torn_warning
from hamlog.model.problems import Problem
from hamlog.model.state import Basis, PlayerScore, State, Took
from hamlog.model.words import counted, listed

if TYPE_CHECKING:
    from hamlog.analysis.fixes import Repair
    from hamlog.analysis.standings import Outcome


class Report(Struct):
    """The little that is needed of a game once it is judged, since that crosses between processes."""

    file: str
    sheet: str | None
    line: int | None
    problem: Problem | None
    warnings: tuple[str, ...]
    finished: bool
    basis: Basis
    summary: tuple[str, ...] = ()
    scores: tuple[PlayerScore, ...] = ()
    winners: tuple[str, ...] = ()
    repair: "Repair | None" = None
    outcome: "Outcome | None" = None

    @property
    def place(self) -> str:
        return pictures.place(self.file, self.sheet, self.line)

    def tell_warnings(self) -> None:
        for warning in self.warnings:
            warn(pictures.place(self.file, self.sheet), warning)


def _report(game: Game, verdict: engine.Verdict) -> Report:
    line = game.line(0) if game.events else None
    return Report(game.file, game.sheet, line, verdict.problem, verdict.warnings, verdict.finished, verdict.basis)


def validate(
    paths: Paths,
    as_json: AsJson = False,
    no_fixes: Annotated[bool, typer.Option("--no-fixes", help="Do not search for the slip.")] = False,
    require_finished: Annotated[
        bool, typer.Option("--require-finished", help="An unfinished game is a problem.")
    ] = False,
    jobs: Jobs = None,
    encoding: Encoding = None,
) -> None:
    """Say whether each game is right, and where not, and how to mend it.

    Example: hamlog validate thursday.txt season.xlsx archive/
    """
    from hamlog.analysis.archives import each_game

    examine = partial(_validated, fixes=not no_fixes, require_finished=require_finished, in_words=not as_json)
    statuses, files, unfinished = Counter[int](), 0, 0
    for number, report in each_game(paths, examine, encoding=encoding, jobs=jobs, on_progress=progress):
        statuses[status_of(report.problem)] += 1
        files += number == 1
        unfinished += report.problem is None and not report.finished
        report.tell_warnings()
        if as_json:
            emit(_as_json(number, report))
        elif report.problem:
            repair = pictures.repair_lines(report.repair) if report.repair else ()
            for line in chain(pictures.problem_lines(report.file, report.sheet, report.problem), repair):
                say(line)
        else:
            state = "finished" if report.finished else "but unfinished"
            say(
                f"{report.place}: game {number} is ",
                paint("valid", "green", bold=True),
                f", {state}. {report.summary[0]}",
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
    report = _report(game, verdict)
    if verdict.problem and fixes and not verdict.problem.of_reading:
        from hamlog.analysis.fixes import find_fixes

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
        "warnings": report.warnings,
        "problems": problems,
    }


def score(
    paths: Paths, as_json: AsJson = False, play_on: PlayOn = False, jobs: Jobs = None, encoding: Encoding = None
) -> None:
    """Show each game's piles, hands, blockades, scores and winners.

    Example: hamlog score game.jsonl
    """
    status = VALID
    for index, (number, report) in enumerate(scored_games(paths, encoding, jobs, play_on=play_on)):
        status = max(status, status_of(report.problem))
        if report.problem:
            continue
        if as_json:
            fields = {"file": report.file, "game": number, "finished": report.finished, "basis": report.basis}
            emit(fields | {"players": [structs.asdict(line) for line in report.scores], "winners": report.winners})
            continue
        if index:
            say()
        say(paint(f"{report.place}: game {number}{'' if report.finished else ', unfinished'}", bold=True))
        for line in pictures.score_table(report.scores, report.winners):
            say(line)
    raise typer.Exit(status)


def scored_games(
    paths: list[str], encoding: str | None, jobs: int | None, *, play_on: bool = False, outcomes: bool = False
) -> Iterator[tuple[int, Report]]:
    """Each game with its scores. Warnings and problems are told on the way."""
    from hamlog.analysis.archives import each_game

    examine = partial(_scored, play_on=play_on, outcomes=outcomes)
    for number, report in each_game(paths, examine, encoding=encoding, jobs=jobs, on_progress=progress):
        if report.problem and report.problem.code == "torn-line" and number > 1:
            warn(report.file, torn_warning(report.problem))
            continue
        report.tell_warnings()
        for line in pictures.problem_lines(report.file, report.sheet, report.problem) if report.problem else ():
            tell(line)
        yield number, report


def _scored(game: Game, *, play_on: bool, outcomes: bool) -> Report:
    verdict = engine.validate(game.before_torn_line() if game.events else game, play_on=play_on)
    report = _report(game, verdict)
    if outcomes:
        from hamlog.analysis.standings import outcome_of

        report.outcome = outcome_of(game, verdict.scores)
    else:
        report.scores, report.winners = verdict.scores, verdict.winners
    return report
