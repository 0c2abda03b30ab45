"""`fix`."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.convert import refuse_same_file
from hamlog.cli.dialogue import Stopped, converse, has_a_keyboard
from hamlog.cli.options import Force, warn_of_unused_back, with_back
from hamlog.cli.output import BROKEN, VALID, Painted, fail, say, status_of, tell, warn, wrapped, writing
from hamlog.cli.repairs import Ration, Trust, advice_lines, first_look, trusted_lines
from hamlog.cli.resuming import carried_over, command_to_go_on, next_name
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.engine.verdict import validate
from hamlog.formats.reading import batches, numbered, without_torn_line
from hamlog.formats.saving import STDOUT
from hamlog.formats.source import STDIN, Snapshot
from hamlog.messages import message
from hamlog.messages.speaking import spoken
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Unreadable
from hamlog.model.strings import place
from hamlog.repair.edits import Edit, in_order, lines_kept
from hamlog.repair.interview import Interview
from hamlog.repair.mending import Mending
from hamlog.repair.working_copy import is_editable

_MOST_GAMES_NAMED = 20


@described("fix.help-command")
def fix(
    source: Annotated[str, typer.Argument(metavar="IN", help="fix.help-in")],
    # Only a list can stand between two arguments that are required.
    backs: Annotated[
        list[str], typer.Argument(metavar="[BACK]", help="photo.help-back", default_factory=list, show_default=False)
    ],
    out: Annotated[str, typer.Argument(metavar="OUT", help="fix.help-out")],
    pick: Annotated[int | None, typer.Option(metavar="N", min=1, help="fix.help-pick")] = None,
    trust: Trust = None,
    force: Force = False,
    settings: Settings = NO_SETTINGS,
) -> None:
    if len(backs) > 1:
        fail(message("photo.one-file", file=backs[1]))
    trusted, settings = trusted_lines(trust), with_back(settings, source, backs[0] if backs else None)
    refuse_same_file(source, out)
    if Path(out).is_file() and Path(out).stat().st_size and not force:
        fail(message("output.exists", path=out))
    try:
        # The edits go by line numbers, so they must be made in the very bytes that were read.
        data = Snapshot(source)
    except Unreadable as error:
        fail(message("fix.unreadable", file=source, why=error.said))
    with closing(data):
        copy = Mending(source, data, out, settings, replace=force)
        if why := copy.objection():
            fail(why)
        if copy.format.mend == "cells":
            warn(out, message("fix.values-only"))
        sitting = _Sitting(copy, trusted)
        can_ask = pick is None and source != STDIN and has_a_keyboard()
        games = without_torn_line(numbered(batches(source, data, settings)))
        status = max((sitting.mend(game, pick, can_ask=can_ask) for game in games), default=VALID)
        status = sitting.finish(status)
    raise typer.Exit(status)


class _Sitting:
    """One run of `fix`. `_ask` and `_pick` return the problem that a game is left with."""

    def __init__(self, copy: Mending, trusted: Collection[int]) -> None:
        self._copy, self._source, self._out, self._trusted = copy, copy.source, copy.out, trusted
        self._ration = Ration(trusted)
        self._stopped = False
        self._mended = 0
        # The lines that the user confirmed in a game that is not valid yet, as they count in the copy.
        self._confirmed: set[int] = set()

    def mend(self, game: Game, pick: int | None, *, can_ask: bool) -> int:
        """Returns the game's exit status."""
        self._copy.add(game)
        warn_of_unused_back(game, self._copy.settings)
        verdict, asks = validate(game), can_ask and is_editable(game)
        warn(place(self._source, game.sheet), *verdict.cautions)
        if verdict.problem is None:
            self._copy.expect(game, verdict.scores)
        if verdict.problem is None or self._stopped:
            return status_of(verdict.problem)
        rows = pictures.problem_lines(self._source, game.sheet, verdict.problem)
        self._show((part for row in rows for part in wrapped(row)) if asks else rows)
        return status_of(self._ask(game) if asks else self._pick(game, pick))

    def _show(self, rows: Iterable[Painted]) -> None:
        for row in rows:
            (tell if self._out == STDOUT else say)(row)

    def _pick(self, game: Game, number: int | None) -> Problem | None:
        problem, advice = validate(game).problem, self._ration.deepened(game, first_look(game, self._trusted))
        if advice.repairs or (problem and not problem.of_reading):
            self._show(advice_lines(advice))
        if not advice.repairs:
            return problem
        if number is None:
            fail(message("fix.no-terminal"))
        if number > len(advice.repairs):
            fail(message("fix.no-such-repair", pick=number, count=len(advice.repairs)))
        if not self._take(game, advice.repairs[number - 1].edits):
            return problem
        self._mended += 1
        self._copy.expect(game, advice.repairs[number - 1].scores)
        return None

    def _ask(self, game: Game) -> Problem | None:
        interview = Interview(game, self._trusted)
        earlier = [edit for other, edit in self._copy.edits.all() if other.sheet == game.sheet]

        def keep() -> None:
            # After each answer, so that not even a closed terminal loses one. A stream can be written only once.
            if self._take(game, interview.copy.edits) and self._copy.can_be_written_again:
                self._save()

        def settle() -> Problem | None:
            taken = self._copy.edits.of_game.get(game.number, (game, ()))[1] == interview.copy.edits
            verdict = validate(interview.copy.game if taken else game)
            if verdict.problem:
                self._confirmed.update(lines_kept(dict.fromkeys(interview.trusted), in_order(earlier)))
            else:
                self._mended += 1
                self._copy.expect(game, verdict.scores)
            return verdict.problem

        try:
            converse(interview, keep)
        except Stopped:
            self._stopped = True
        except KeyboardInterrupt:
            tell()
            settle()
            self.finish(BROKEN)
            raise
        return settle()

    def _take(self, game: Game, edits: Sequence[Edit]) -> bool:
        if not (taken := self._copy.edits.take(game, edits)):
            warn(place(self._source, game.sheet), message("fix.shared-line"))
        return taken

    def _save(self) -> None:
        try:
            with writing(self._out):
                self._copy.save(spoken())
        except (Unreadable, UnicodeError) as error:
            fail(message("fix.cannot-copy", file=self._source, why=getattr(error, "said", str(error))))

    def finish(self, status: int) -> int:
        """Write the copy, and say what it holds. Returns the exit status."""
        self._ration.own_up()
        edited_games = len(self._copy.edits.of_game)
        written = (bool(edited_games) or status == VALID) and self._copy.has_contents
        if written:
            self._save()
            unchanged = "photo.written-as-read" if self._copy.is_of_picture else "fix.copied"
            kind = "fix.kept" if edited_games > self._mended else "fix.wrote" if edited_games else unchanged
            tell(message(kind, out=self._out, count=self._mended))
            status = max(status, self._read_back())
        else:
            tell(message("fix.nothing-written"))
        if written and self._copy.data.is_outdated():
            warn(self._source, message("fix.changed-meanwhile", out=self._out))
        # What is written of a picture has other line numbers than the paper.
        if (self._confirmed or (self._stopped and written)) and self._out != STDOUT and not self._copy.is_of_picture:
            file, out = (self._out, next_name(self._out)) if written else (self._source, self._out)
            settings = carried_over(self._copy.settings, self._source, file)
            tell(message("fix.go-on", command=command_to_go_on(file, out, self._confirmed, settings)))
        return status

    def _read_back(self) -> int:
        if differing := self._copy.read_otherwise(carried_over(self._copy.settings, self._source, self._out)):
            warn(self._out, message("fix.reads-otherwise", numbers=differing[:_MOST_GAMES_NAMED]))
        return BROKEN if differing else VALID
