"""`fix`."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.convert import In, refuse_same_file
from hamlog.cli.dialogue import Stopped, converse, has_a_keyboard
from hamlog.cli.options import Force, warn_of_unused_back, with_back
from hamlog.cli.output import BROKEN, VALID, Painted, fail, say, status_of, tell, warn, writing
from hamlog.cli.repairs import Ration, Trust, advice_lines, first_look, trusted_lines
from hamlog.cli.resuming import carried_over, command_to_go_on, next_name
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.engine.verdict import validate
from hamlog.formats import known
from hamlog.formats.converting import can_hold_games, write_games
from hamlog.formats.reading import batches, numbered, peek, read_with, without_torn_line
from hamlog.formats.saving import STDOUT, save
from hamlog.formats.source import STDIN, Snapshot
from hamlog.messages import Message, message
from hamlog.messages.speaking import spoken
from hamlog.model.events import Event
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Unreadable
from hamlog.model.state import PlayerScore
from hamlog.model.strings import place
from hamlog.repair.edits import Edit, in_order, lines_kept
from hamlog.repair.gathering import FileEdits
from hamlog.repair.interview import Interview
from hamlog.repair.mended_file import edited
from hamlog.repair.working_copy import Copy, is_editable

_MOST_GAMES_NAMED = 20


@described("fix.help-command")
def fix(
    source: In,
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
        mending = _Mending(source, data, out, settings, trusted, replace=force)
        can_ask = pick is None and source != STDIN and has_a_keyboard()
        games = without_torn_line(numbered(batches(source, data, settings)))
        status = max((mending.mend(game, pick, can_ask=can_ask) for game in games), default=VALID)
        status = mending.finish(status)
    raise typer.Exit(status)


class _Mending:
    """The copy that is being made. `_ask` and `_pick` return the problem that a game is left with."""

    def __init__(
        self, source: str, data: Snapshot, out: str, settings: Settings, trusted: Collection[int], *, replace: bool
    ) -> None:
        self._source, self._data, self._out, self._settings, self._replace = source, data, out, settings, replace
        self._trusted = trusted
        self._ration = Ration(trusted)
        self._edits = FileEdits()
        self._stopped = False
        self._mended = 0
        # The scores of each game of a sheet that is valid by now, by its number.
        self._scores: dict[int, list[int]] = {}
        # The lines that the user confirmed in a game that is not valid yet, as they count in the copy.
        self._confirmed: set[int] = set()
        format = known.recognised(source, peek(iter(data))[0], settings.encoding)
        _check_formats(source, format, out)
        # A picture has no lines to copy, so its games are written anew.
        self._games: list[Game] | None = [] if format.mend == "games" else None

    def mend(self, game: Game, pick: int | None, *, can_ask: bool) -> int:
        """Returns the game's exit status."""
        if self._games is not None:
            self._games.append(game)
        warn_of_unused_back(game, self._settings)
        verdict, asks = validate(game), can_ask and is_editable(game)
        for warning in verdict.cautions:
            warn(place(self._source, game.sheet), warning)
        if verdict.problem is None:
            self._expect(game, verdict.scores)
        if verdict.problem is None or self._stopped:
            return status_of(verdict.problem)
        rows = pictures.problem_lines(self._source, game.sheet, verdict.problem)
        self._show((part for row in rows for part in pictures.wrapped(row)) if asks else rows)
        return status_of(self._ask(game) if asks else self._pick(game, pick))

    def _expect(self, game: Game, scores: Sequence[PlayerScore]) -> None:
        if game.layout and self._games is None:
            self._scores[game.number] = [line.score for line in scores]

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
        self._expect(game, advice.repairs[number - 1].scores)
        return None

    def _ask(self, game: Game) -> Problem | None:
        interview = Interview(game, self._trusted)
        earlier = [edit for other, edit in self._edits.all() if other.sheet == game.sheet]

        def keep() -> None:
            # After each answer, so that not even a closed terminal loses one. A stream can be written only once.
            if self._take(game, interview.copy.edits) and self._out != STDOUT and not _is_stream(self._out):
                self._save()

        def settle() -> Problem | None:
            taken = self._edits.of_game.get(game.number, (game, ()))[1] == interview.copy.edits
            verdict = validate(interview.copy.game if taken else game)
            if verdict.problem:
                self._confirmed.update(lines_kept(dict.fromkeys(interview.trusted), in_order(earlier)))
            else:
                self._mended += 1
                self._expect(game, verdict.scores)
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
        if not (taken := self._edits.take(game, edits)):
            warn(place(self._source, game.sheet), message("fix.shared-line"))
        return taken

    def _whole_games(self) -> list[Sequence[Event]]:
        """A picture's games as mended. One that is still doubtful is left out, since in a log it would look sure."""
        edits = self._edits.of_game
        copies = (
            Copy(game).edited(edits[game.number][1]) if game.number in edits else Copy(game)
            for game in self._games or ()
        )
        return [copy.game.events for copy in copies if copy and not copy.game.problem]

    def _save(self) -> None:
        try:
            with writing(self._out):
                if self._games is None:
                    copy = edited(self._source, self._data, self._edits.all(), self._settings.encoding)
                    save(self._out, copy, replace=self._replace)
                elif games := self._whole_games():
                    write_games(self._out, games, replace=self._replace, language=spoken())
                else:
                    return
        except (Unreadable, UnicodeError) as error:
            fail(message("fix.cannot-copy", file=self._source, why=getattr(error, "said", str(error))))
        self._replace = True

    def finish(self, status: int) -> int:
        """Write the copy, and say what it holds. Returns the exit status."""
        self._ration.own_up()
        edited_games = len(self._edits.of_game)
        written = (bool(edited_games) or status == VALID) and (self._games is None or bool(self._whole_games()))
        if written:
            self._save()
            unchanged = "fix.copied" if self._games is None else "photo.written-as-read"
            kind = "fix.kept" if edited_games > self._mended else "fix.wrote" if edited_games else unchanged
            tell(message(kind, out=self._out, count=self._mended))
            status = max(status, self._read_back())
        else:
            tell(message("fix.nothing-written"))
        if written and self._data.is_outdated():
            warn(self._source, message("fix.changed-meanwhile", out=self._out))
        # What is written of a picture has other line numbers than the paper.
        if (self._confirmed or (self._stopped and written)) and self._out != STDOUT and self._games is None:
            file, out = (self._out, next_name(self._out)) if written else (self._source, self._out)
            settings = carried_over(self._settings, self._source, file)
            tell(message("fix.go-on", command=command_to_go_on(file, out, self._confirmed, settings)))
        return status

    def _read_back(self) -> int:
        """Each game was mended on its own, but in the copy it has neighbors, and perhaps another hamlog.toml."""
        if not self._scores or self._out == STDOUT or _is_stream(self._out):
            return VALID
        found = {}
        for game in read_with(self._out, carried_over(self._settings, self._source, self._out)):
            if (verdict := validate(game)).valid:
                found[game.number] = [line.score for line in verdict.scores]
        if differing := tuple(number for number, scores in self._scores.items() if found.get(number) != scores):
            warn(self._out, message("fix.reads-otherwise", numbers=differing[:_MOST_GAMES_NAMED]))
        return BROKEN if differing else VALID


def _is_stream(path: str) -> bool:
    return Path(path).exists() and not Path(path).is_file()


def _check_formats(source: str, format: known.Format, out: str) -> None:
    """Before any question is asked. What cannot be read at all is left for the reader to explain."""
    wanted = known.by_name(out)
    if format.mend is None and not isinstance(format.read, Message):
        fail(message("fix.export", file=source))
    if format.mend == "games":
        if not can_hold_games(known.to_write(out)):
            fail(message("photo.fix-format", endings=known.endings(can_hold_games)))
    elif format.mend == "cells":
        if wanted is not known.XLSX:
            fail(message("fix.workbook-name"))
        warn(out, message("fix.values-only"))
    # Any text may be called .txt, and standard input has no name to go by.
    elif format.mend and wanted not in (None, format, known.by_name(source), known.TEXT, known.MARKDOWN):
        as_text = format is known.TEXT and known.by_name(source) is None and wanted in (known.CSV, known.TSV)
        if not (as_text or (format is known.LOG and wanted is known.JSON)):
            fail(message("fix.same-format", file=source, suffix=format.endings[0]))
