"""The slips that only a tick sheet has: a wrong box, an unclear mark, and a line too few or too many."""

from collections.abc import Collection, Iterator, Sequence
from heapq import nsmallest
from itertools import product
from math import exp

from hamlog.engine.verdict import validate
from hamlog.messages import message
from hamlog.model.events import Action, Event
from hamlog.model.game import Game
from hamlog.model.problems import Problem
from hamlog.photo.crosses import (
    CLEAR,
    Crosses,
    Odds,
    action_forms,
    action_of,
    cost_of,
    crosses_of,
)
from hamlog.photo.geometry import ACTION_GROUPS, BACK, TURN_LINES
from hamlog.photo.transcript import EMPTY, CrossedRow, Halves, Transcript, transcript_of
from hamlog.repair.edits import Edit, in_order
from hamlog.repair.guess import Guess
from hamlog.repair.recrossing import row_edit, text_edit
from hamlog.repair.slips import TURN_LEFT_OUT, WRITTEN_TWICE
from hamlog.repair.working_copy import Copy

_MISREAD, _WRONG_BOX = message("photo.misread"), message("photo.wrong-box")
_PLACES = {label: place for place, label in enumerate(label for group in ACTION_GROUPS for label in group)}

# Weights of guesses: a cross in the next box, in any other, and one too many or too few.
_NEXT_BOX, _OTHER_BOX, _ONE_CROSS = 1 / 140, 1 / 500, 1 / 400
# The weight of reading an unclear mark the other way, if both ways are equally likely. A clearer mark gets less.
_EVEN_ODDS = 1.0
# Costs, in the units of the search: a wrong box, a turn crossed twice, and a forgotten turn that left no empty line.
_A_BOX, _TWICE, _NO_LINE_LEFT = 2.0, 4.0, 3.0
# Such a forgotten turn is looked for only in so many lines before the problem.
_LINES_BACK = 10
_MOST_COPIES, _MOST_WRONG_BOXES = 40, 2


def other_boxes(game: Game, events: Sequence[Event], lines: Sequence[int], good: int) -> Iterator[Guess]:
    """Guesses that one cross of an action is wrong. They weigh more where the marks are unclear."""
    if (transcript := transcript_of(game)) is None:
        return
    names = transcript.start.players
    for step, action in enumerate(events[: good + 1]):
        if isinstance(action, Action) and (crossed := crosses_of(action, names)):
            odds = _odds_of(transcript.rows.get(lines[step]), is_second=lines[step - 1] == lines[step])
            for crosses in action_forms(len(names))[1:]:
                unclear = _EVEN_ODDS * exp(-abs(cost_of(crosses, odds) - cost_of(crossed, odds))) if odds else 0
                slipped = _weight_of_slip(crossed, crosses)
                if max(unclear, slipped) >= _OTHER_BOX:
                    other = action_of(crosses, action.player, names)
                    if other != action:
                        yield Guess(unclear + slipped, step, 1, (other,), _MISREAD if unclear > slipped else _WRONG_BOX)


def _odds_of(row: CrossedRow | None, *, is_second: bool) -> Odds | None:
    return row.odds[is_second or not row.halves[0]] if row and row.odds else None


def _weight_of_slip(crossed: Crosses, meant: Crosses) -> float:
    places = [_PLACES[label] for label in {*crossed} ^ {*meant}]
    if len(places) == 2 and len(crossed) == len(meant):
        return _NEXT_BOX if abs(places[0] - places[1]) == 1 else _OTHER_BOX
    return _ONE_CROSS if len(places) == 1 else 0


def beyond_suspicion(game: Game, problem: Problem) -> list[int]:
    """The lines of the counts, if the moves go wrong on the back: that may be another game's, and they cannot."""
    transcript = transcript_of(game)
    if not transcript or not any(line in TURN_LINES[BACK] for line in transcript.rows):
        return []
    is_of_the_back = problem.line in TURN_LINES[BACK] or problem.code == "early-result"
    return [line for line, row in transcript.rows.items() if row.seat is not None and is_of_the_back]


def copies(game: Game, transcript: Transcript, trusted: Collection[int], *, deep: bool) -> list[tuple[float, Copy]]:
    """The games to search from, each with its cost. Unclear marks and shifted lines are mended first."""
    if game.problem:
        ways = _settled(transcript, trusted)
    else:
        problem = validate(game).problem
        ways = [(0, []), *_shifted(transcript, (problem and problem.line) or 0, trusted, deep=deep)]
    found = ((cost, Copy(game).edited(in_order(edits)) if edits else Copy(game)) for cost, edits in ways)
    return [(cost, copy) for cost, copy in found if copy and not copy.game.problem]


def _settled(transcript: Transcript, trusted: Collection[int]) -> list[tuple[float, list[Edit]]]:
    """The likeliest ways to replace every line whose crosses are unclear or make no move, each with its cost."""
    ways: list[tuple[float, list[Edit]]] = [(0, [])]
    seats = len(transcript.start.players)
    for line, row in transcript.rows.items():
        if row.doubt:
            readings = [row.halves] if line in trusted else [row.halves, *row.rivals]
            options = [(_cost(row, halves), halves, _MISREAD) for halves in readings]
        elif not row.makes_sense(seats):
            options = [(cost, halves, _WRONG_BOX) for cost, halves in _nearest(row, seats) if line not in trusted]
        else:
            continue
        edits = [
            (cost, row_edit(transcript, line, CrossedRow(halves, row.seat), (slip,))) for cost, halves, slip in options
        ]
        both = ((so_far + cost, [*before, edit]) for so_far, before in ways for cost, edit in edits)
        ways = nsmallest(_MOST_COPIES, both, key=lambda way: way[0])
    return ways


def _cost(row: CrossedRow, halves: Halves) -> float:
    return sum(cost_of(crosses, odds) for crosses, odds in zip(halves, row.odds, strict=False))


def _nearest(row: CrossedRow, seats: int) -> Iterator[tuple[float, Halves]]:
    """The moves that a senseless row may have meant, each with its cost. A faint cross is cheaper to drop."""
    for (boxes, first), (more, second) in product(*map(_forms_near, row.halves, row.forms(seats))):
        yield _A_BOX * (boxes + more) + _cost(row, (first, second)) / CLEAR, (first, second)
    if row.seat is not None and row.seat >= seats:
        yield _A_BOX, EMPTY


def _forms_near(crossed: Crosses, forms: Sequence[Crosses]) -> list[tuple[int, Crosses]]:
    """The valid sets of crosses that are close to these, each with the number of boxes in which it differs."""
    if crossed in forms:
        return [(0, crossed)]
    return [(boxes, form) for form in forms if (boxes := len({*crossed} ^ {*form})) <= _MOST_WRONG_BOXES]


def _shifted(
    transcript: Transcript, problem: int, trusted: Collection[int], *, deep: bool
) -> Iterator[tuple[float, list[Edit]]]:
    """Guesses at a turn left out or crossed twice, after which all turns went to the wrong players."""
    turns = {line: transcript.rows[line] for line in transcript.turns()}
    players = transcript.players()
    before = [line for line in turns if line <= problem]
    for line in before:
        gap = transcript.text(CrossedRow(EMPTY), players[line])
        if line > 1 and line - 1 not in turns and line - 1 not in trusted:
            yield 0, [text_edit(line - 1, "replace", gap, (TURN_LEFT_OUT,))]
        elif deep and line in before[-_LINES_BACK:]:
            yield _NO_LINE_LEFT, [text_edit(line, "insert", gap, (TURN_LEFT_OUT,))]
        if line - 1 in turns and turns[line - 1].halves == turns[line].halves and line not in trusted:
            yield _TWICE, [Edit(line, "delete", None, slips=(WRITTEN_TWICE,))]
