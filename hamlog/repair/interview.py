"""Mending one game by comparing lines with the paper: the answers so far, and what follows from them."""

import csv
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from hamlog.engine.verdict import validate
from hamlog.grid.rows import shown
from hamlog.messages import message
from hamlog.model.events import Action
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Unreadable
from hamlog.notation.cells import Cell, clean
from hamlog.notation.moves import read_moves
from hamlog.notation.names import Seating
from hamlog.repair.advice import Advice, advise
from hamlog.repair.edits import Edit, Kind, in_order, line_before, lines_kept, lines_written
from hamlog.repair.rewriting import log_line, row_edit, striking_out
from hamlog.repair.working_copy import Copy, unreadable_lines, whole_line

_ON_PAPER = (message("slip.on-paper"),)


class Interview:
    """The answers so far. Line numbers are those of the mended copy, and `in_original` gives the user's own."""

    def __init__(self, game: Game, trusted: Collection[int] = ()) -> None:
        self.copy = Copy(game)
        self.trusted = set(trusted)
        self._given = set(trusted)
        self._illegible: set[int] = set()

    def advice(self) -> Advice:
        return advise(self.copy.game, self.trusted, illegible=self._illegible)

    def advice_against_the_paper(self) -> Advice:
        """Repairs that may also change confirmed lines, in case the paper itself is wrong."""
        return advise(self.copy.game, self._given, illegible=self._illegible)

    def in_original(self, line: int) -> int:
        return line_before(self.copy.edits, line)

    def text(self, line: int) -> str:
        game = self.copy.game
        if game.layout and line in game.layout.cells:
            return shown(game.layout.cells[line], game.layout.separator)
        return whole_line(game, line) or game.text(line) or ""

    def as_in_original(self, edits: Sequence[Edit]) -> tuple[Edit, ...]:
        return tuple(replace(edit, line=self.in_original(edit.line)) for edit in edits)

    def lines_to_compare(self, advice: Advice, line: int) -> tuple[int, ...]:
        """That line. But if all suggestions add a missing line at one place, the two lines around that gap."""
        places = {(edit.line, edit.kind) for edits in advice.suggestions for edit in edits}
        below, kind = places.pop() if len(places) == 1 else (line, "replace")
        above = max((other for other in self.copy.game.lines if other < below), default=None)
        return (above, below) if above and kind == "insert" and self.text(below) else (line,)

    def confirm(self, *lines: int) -> None:
        self.trusted.update(lines)

    def cannot_read(self, *lines: int) -> None:
        self._illegible.update(lines)

    def correct(self, edits: Sequence[Edit]) -> None:
        """Make these edits, and trust the lines that they write. Raises Unreadable, and then changes nothing."""
        if (copy := self.copy.edited(edits)) is None:
            raise Unreadable(message("fix.no-game"))
        written = lines_written(edits)
        if problem := next((one for one in unreadable_lines(copy.game) if one.line in written), None):
            raise Unreadable(problem.said)
        # A row that is typed with another separator is one cell, and so seats too few.
        if (
            (problem := _seating_problem(copy.game))
            and problem.line in written
            and not _seating_problem(self.copy.game)
        ):
            separator = copy.game.layout and copy.game.layout.separator
            raise Unreadable(message("fix.separator", why=problem.said, mark=separator) if separator else problem.said)
        self.trusted, self._given, self._illegible = (
            set(lines_kept(dict.fromkeys(lines), edits)) for lines in (self.trusted, self._given, self._illegible)
        )
        self.copy = copy
        self.trusted.update(written)

    def typed(self, line: int, kind: Kind, text: str) -> tuple[Edit, ...]:
        """What the user has typed for a line, as edits. Raises Unreadable."""
        layout, text = self.copy.game.layout, clean(text.encode(errors="replace").decode())
        if kind == "delete":
            return (striking_out(self.copy.game, line, _ON_PAPER),)
        if layout:
            cells = next(csv.reader([text], delimiter=layout.separator), []) if layout.separator else [text]
            return (row_edit(layout, line, kind, list(map(clean, cells)), _ON_PAPER),)
        *others, last = [text] if text.startswith("{") else self._log_lines(line, kind, text)
        inserted = (Edit(line, "insert", other, slips=_ON_PAPER) for other in others)
        return in_order([*inserted, Edit(line, kind, last, slips=_ON_PAPER)])

    def _log_lines(self, line: int, kind: Kind, text: str) -> list[str]:
        """Nobody wants to type JSON, so a log's move may be given in the notation."""
        game = self.copy.game
        old = next((event for index, event in enumerate(game.events) if game.line(index) == line), None)
        player = old.player if isinstance(old, Action) and kind == "replace" else None
        moves = read_moves(
            Cell(text, line), Seating(game.start.players if game.start else ()), player, names_first=False
        )
        return [log_line(replace(action, at=old.at if old else None)) for action, _ in moves] or [text]


def rules_out(advice: Advice, before: Advice) -> bool:
    """Whether the last answer ruled out the likely repairs, and left none or only far longer ones."""
    if not (before.repairs and advice.repairs):
        return bool(before.repairs)
    return len(advice.repairs[0].edits) > len(before.repairs[0].edits) + 1


def _seating_problem(game: Game) -> Problem | None:
    problem = validate(game).problem
    return problem if problem and problem.code == "bad-setup" else None
