"""`fix`."""

import sys
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hamlog.cli import pictures
from hamlog.cli.convert import In, refuse_same_file
from hamlog.cli.options import Force
from hamlog.cli.output import VALID, fail, say, status_of, tell, warn, writing
from hamlog.cli.repairs import repair_lines
from hamlog.engine.verdict import validate
from hamlog.formats.reading import batches, numbered, without_torn_line
from hamlog.formats.settings import NO_SETTINGS, Settings
from hamlog.formats.source import STDIN, chunks
from hamlog.model.game import Game
from hamlog.model.problems import Unreadable
from hamlog.model.words import counted
from hamlog.repair.edits import Edit

if TYPE_CHECKING:
    from hamlog.repair.search import Fix


def fix(
    source: In,
    out: Annotated[str, typer.Argument(metavar="OUT", help="Where to write the mended copy.")],
    pick: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Take fix N of each broken game, without asking.")
    ] = None,
    force: Force = False,
    settings: Settings = NO_SETTINGS,
) -> None:
    """Choose a fix for each broken game, and write a mended copy.

    Example: hamlog fix thursday.txt mended.txt --pick 1
    """
    from hamlog.formats.saving import STDOUT, save
    from hamlog.repair.editing import edited
    from hamlog.repair.search import find_fixes

    refuse_same_file(source, out)
    _check_output(source, out, force=force)
    show = tell if out == STDOUT else say
    try:
        # A pipe can be read only once, and the copy needs it again.
        piped = None if Path(source).is_file() else list(chunks(source))
    except Unreadable as error:
        fail(f"{source}: {error.message}")
    edits: list[tuple[Game, Edit]] = []
    status = VALID
    for game in without_torn_line(numbered(batches(source, piped or chunks(source), settings))):
        verdict = validate(game)
        for warning in verdict.cautions:
            warn(pictures.place(source, game.sheet), warning)
        if verdict.problem is None:
            continue
        repair = find_fixes(game)
        for line in chain(
            pictures.problem_lines(source, game.sheet, verdict.problem), repair_lines(repair) if repair else ()
        ):
            show(line)
        chosen = (
            _choose(repair.fixes, pick, can_ask=source != STDIN and sys.stdin.isatty())
            if repair and repair.fixes
            else None
        )
        if chosen is None or any(edit.line == chosen.edit.line and other.sheet == game.sheet for other, edit in edits):
            status = max(status, status_of(verdict.problem))
        else:
            edits.append((game, chosen.edit))
    if not edits and status != VALID:
        tell("Nothing was mended, so nothing was written.")
        raise typer.Exit(status)
    try:
        with writing(out):
            save(out, edited(source, piped or chunks(source), edits, settings.encoding), replace=force)
    except (Unreadable, UnicodeError) as error:
        fail(f"{source} cannot be copied: {error}")
    tell(f"Wrote {out}, with {counted(len(edits), 'game')} mended." if edits else f"Nothing to mend; {out} is a copy.")
    raise typer.Exit(status)


def _check_output(source: str, out: str, *, force: bool) -> None:
    """Before any question is asked."""
    if Path(out).is_file() and Path(out).stat().st_size and not force:
        fail(f"{out} exists already. Give --force to replace it.")
    kind, wanted = (Path(name.lower().removesuffix(".gz")).suffix for name in (source, out))
    if kind in (".xlsx", ".xlsm", ".ods"):
        if wanted != ".xlsx":
            fail("the mended copy of a workbook is an .xlsx file, so its name must end in .xlsx.")
        warn(out, "the copy of a workbook has its values, but not its formulas or formatting.")
    elif kind and wanted and kind != wanted and wanted in (".jsonl", ".csv", ".tsv", ".xlsx", ".ods", ".html"):
        fail(f"the copy is in the same format as {source}, so end its name in {kind}. Then see: hamlog convert")


def _choose(fixes: "tuple[Fix, ...]", pick: int | None, *, can_ask: bool) -> "Fix | None":
    if pick is not None:
        if pick > len(fixes):
            fail(f"there is no fix {pick}: this game has {len(fixes)}.")
        return fixes[pick - 1]
    if not can_ask:
        fail("there is no terminal to ask on. Choose a fix with --pick N.")
    answers = {str(number): fix for number, fix in enumerate(fixes, 1)}
    while True:
        answer = typer.prompt(f"Which fix ({', '.join(answers)}), or 0 for none", err=True).strip()
        if answer == "0" or answer in answers:
            return answers.get(answer)
