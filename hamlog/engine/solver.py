"""The unknown cards as an integer program, for the few games that a cheap deal does not settle.

This is no single flow problem, since a gifted card loses its color but still counts against the deck.
Each batch of unknown cards, picked up or given away, gets one variable for each color.
"""

from collections import Counter
from collections.abc import Callable
from itertools import chain, count
from typing import Any

from msgspec import Struct

from hamlog.messages import message
from hamlog.model.cards import COLORS, COPIES, DECK_SIZE, UNKNOWN, VALUE, Color
from hamlog.model.problems import Unreadable
from hamlog.model.state import Deal, Laid, State, Took

# HiGHS's numbers for these.
_SOLVED, _INFEASIBLE, _OUT_OF_TIME = 7, 8, 13


class _Amount(Struct):
    """A number of cards: a known part, plus or minus some variables."""

    known: int = 0
    signs: dict[int, int] = {}

    def given(self, values: list[float]) -> int:
        return self.known + round(sum(sign * values[variable] for variable, sign in self.signs.items()))


class IntegerProgram(Struct):
    """Whole numbers from 0 to their `most`, and sums of them that must lie between bounds."""

    most: list[int] = []
    lower: list[int] = []
    upper: list[int] = []
    # The terms of all sums, one after the other, and where each sum begins.
    variables: list[int] = []
    signs: list[int] = []
    starts: list[int] = []
    # A game has a few hundred variables at most, and takes milliseconds. This only rules out a runaway.
    seconds: int = 20

    def batch(self, size: int) -> dict[Color, int]:
        """A variable for each color, which together count `size` cards."""
        variables = dict(zip(COLORS, count(len(self.most)), strict=False))
        self.most += [size] * len(COLORS)
        self.require(_Amount(0, dict.fromkeys(variables.values(), 1)), size, size)
        return variables

    def require(self, amount: _Amount, least: int, most: int = DECK_SIZE) -> None:
        self.lower.append(least - amount.known)
        self.upper.append(most - amount.known)
        self.starts.append(len(self.variables))
        self.variables += amount.signs
        self.signs += amount.signs.values()


def _by_highspy(program: IntegerProgram) -> tuple[int, list[float]]:
    import highspy

    highs, columns = highspy.Highs(), range(len(program.most))  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    # "threads" is left alone: the pool belongs to the process, and a run that asks for another size fails.
    highs.setOptionValue("time_limit", float(program.seconds))
    for column in columns:
        highs.addVar(0, program.most[column])
        highs.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    sums: Any = program.lower, program.upper, len(program.variables), program.starts, program.variables, program.signs
    highs.addRows(len(program.starts), *sums)
    highs.run()
    return int(highs.getModelStatus()), list(highs.getSolution().col_value)


# Gives HiGHS's status and the variables' values. A browser puts its own build of HiGHS here.
run: Callable[[IntegerProgram], tuple[int, list[float]]] = _by_highspy


def _solution(program: IntegerProgram) -> list[float] | None:
    status, values = run(program)
    if status == _OUT_OF_TIME:
        raise Unreadable(message("rules.solver-limit", seconds=program.seconds))
    if status not in (_SOLVED, _INFEASIBLE):
        raise Unreadable(message("rules.solver-failed", status=status))
    return values if status == _SOLVED else None


def solve(state: State) -> Deal | None:
    """A deal that explains the state, or None if there is none."""
    program = IntegerProgram()
    # HiGHS calls a program without variables empty, and does not look at its rows.
    program.batch(0)
    hands = [{color: _Amount() for color in COLORS} for _ in state.players]
    in_rows = Counter(chain.from_iterable(state.rows))
    deck = {color: _Amount(COPIES[color] - in_rows[color]) for color in COLORS}
    for moved in state.movements:
        hand = hands[moved.seat]
        if isinstance(moved, Laid):
            hand[moved.color].known -= moved.count
            program.require(hand[moved.color], 0, VALUE[moved.color] - 1 if moved.all_sets else DECK_SIZE)
            continue
        batch = program.batch(moved.cards.count(UNKNOWN)) if UNKNOWN in moved.cards else None
        for color in COLORS:
            changes = [(hand[color], 1), (deck[color], -1)] if isinstance(moved, Took) else [(hand[color], -1)]
            for amount, sign in changes:
                amount.known += sign * moved.cards.count(color)
                if batch:
                    amount.signs[batch[color]] = sign
            if not isinstance(moved, Took):
                program.require(hand[color], 0)
    for amount in deck.values():
        program.require(amount, 0)
    values = _solution(program)
    if values is None:
        return None
    *held, rest = (
        tuple(color for color, amount in place.items() for _ in range(amount.given(values))) for place in (*hands, deck)
    )
    return Deal(tuple(held), rest)
