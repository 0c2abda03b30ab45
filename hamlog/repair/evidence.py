"""Whether the sheet itself bears out the scores of a repair.

That all repairs found agree is not enough, since the search may have missed the true one.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from msgspec.structs import replace

from hamlog.engine.verdict import standing, validate
from hamlog.model.events import Result, Tally, has_moves
from hamlog.model.game import Game
from hamlog.repair.attempts import Candidate
from hamlog.repair.edits import Edit, lines_written
from hamlog.repair.rewriting import row_edit
from hamlog.repair.working_copy import Copy, unreadable_lines

# A look-alike or one missed key costs less than this to retype.
_PLAIN_TYPO = 2.0
_NUMBER = re.compile("[0-9]{1,9}")


def is_borne_out(game: Game, retyped: Copy, cost: float, candidate: Candidate) -> bool:
    """`retyped` is the game with its unreadable lines retyped at that `cost`. The candidate's changes apply to it."""
    if has_moves(retyped.game.events):
        return _fits_the_written_result(retyped, candidate)
    # In a tally, any of several figures may be the wrong one. And two guesses can make up for each other.
    if candidate.changes or len(unreadable_lines(game)) > 1:
        return False
    # A sum can supply a digit or check it, but not both. So the digit must be plain from the typing, as in 2l.
    if cost >= _PLAIN_TYPO:
        return False
    return not any(_fits_as_well(game, edits, retyped.game) for edits in _with_a_guess_changed(game, retyped.edits))


def _fits_the_written_result(retyped: Copy, candidate: Candidate) -> bool:
    """The moves must lead to the result as it is written, unless a slip in the result is the only one."""
    game = retyped.game
    claims = [index for index in standing(game.events) if _has_scores(game.events[index])]
    if not claims or candidate.is_last_resort:
        return False
    if candidate.slips + len(retyped.edits) == 1:
        return True
    spots = [spot for index in claims for spot in game.layout.spots[index].values()] if game.layout else []
    lines = {*map(game.line, claims), *(spot.line for spot in spots)}
    return not candidate.changes_claim and lines.isdisjoint(lines_written(retyped.edits))


def _has_scores(event: object) -> bool:
    return isinstance(event, Tally) or (isinstance(event, Result) and bool(event.scores))


def _with_a_guess_changed(game: Game, edits: tuple[Edit, ...]) -> Iterator[list[Edit]]:
    """For each figure that the edits guess, the same edits with a slightly different figure."""
    layout = game.layout
    for edit in edits:
        typed = layout.cells[edit.line] if layout else [game.text(edit.line) or ""]
        cells = edit.cells or (edit.text or "",)
        for column, (old, new) in enumerate(zip(typed, cells, strict=False)):
            for text in _off_by_one(old, new):
                row = [*cells[:column], text, *cells[column + 1 :]]
                changed = row_edit(layout, edit.line, edit.kind, row) if layout else replace(edit, text=text)
                yield [changed if other is edit else other for other in edits]


def _off_by_one(typed: str, retyped: str) -> Iterator[str]:
    """For `Anna 2l` retyped as `Anna 21`, that is `Anna 20` and `Anna 22`."""
    if typed == retyped:
        return
    old, new = (re.split(r"([\s|]+)", text) for text in (typed, retyped))
    for kind, _, _, first, last in SequenceMatcher(None, old, new).get_opcodes():
        start, end = len("".join(new[:first])), len("".join(new[:last]))
        for number in _NUMBER.finditer(retyped, start, end) if kind != "equal" else ():
            for other in int(number[0]) - 1, int(number[0]) + 1:
                yield f"{retyped[: number.start()]}{abs(other)}{retyped[number.end() :]}"


def _fits_as_well(game: Game, edits: list[Edit], mended: Game) -> bool:
    other = Copy(game).edited(edits)
    return other is not None and validate(other.game).valid and len(other.game.cautions) <= len(mended.cautions)
