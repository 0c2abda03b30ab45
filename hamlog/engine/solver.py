"""The unknown cards as an integer program, for the few games that a cheap deal does not settle.

This is no single flow problem, since a gifted card loses its color but still counts against the deck.
Each batch of unknown cards, picked up or given away, gets one variable for each color.
"""

from collections import Counter
from itertools import chain

import highspy
from msgspec import Struct

from hamlog.messages import message
from hamlog.model.cards import COLORS, COPIES, UNKNOWN, VALUE, Color
from hamlog.model.problems import Unreadable
from hamlog.model.state import Deal, Laid, State, Took

# A game has a few hundred variables at most, and takes milliseconds. This only rules out a runaway.
_SECONDS = 20


class _Amount(Struct):
    """A number of cards: a known part, plus or minus some variables."""

    known: int = 0
    signs: dict[int, int] = {}

    def given(self, values: list[float]) -> int:
        return self.known + round(sum(sign * values[variable] for variable, sign in self.signs.items()))


class _Program:
    def __init__(self) -> None:
        self.highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self.highs.setOptionValue("output_flag", False)
        # "threads" is left alone: the pool belongs to the process, and a run that asks for another size fails.
        self.highs.setOptionValue("time_limit", float(_SECONDS))
        # HiGHS calls a program without variables empty, and does not look at its rows.
        self.batch(0)

    def batch(self, size: int) -> dict[Color, int]:
        """A variable for each color, which together count `size` cards."""
        variables = dict(zip(COLORS, range(self.highs.getNumCol(), 1 << 30), strict=False))
        for variable in variables.values():
            self.highs.addVar(0, size)
            self.highs.changeColIntegrality(variable, highspy.HighsVarType.kInteger)
        self.require(_Amount(0, dict.fromkeys(variables.values(), 1)), size, size)
        return variables

    def require(self, amount: _Amount, least: int, most: float = highspy.kHighsInf) -> None:
        signs = amount.signs
        self.highs.addRow(least - amount.known, most - amount.known, len(signs), [*signs], [*signs.values()])

    def solution(self) -> list[float] | None:
        self.highs.run()
        status = self.highs.getModelStatus()
        if status == highspy.HighsModelStatus.kOptimal:
            return list(self.highs.getSolution().col_value)
        if status == highspy.HighsModelStatus.kInfeasible:
            return None
        if status == highspy.HighsModelStatus.kTimeLimit:
            raise Unreadable(message("rules.solver-limit", seconds=_SECONDS))
        raise Unreadable(message("rules.solver-failed", status=self.highs.modelStatusToString(status)))


def solve(state: State) -> Deal | None:
    """A deal that explains the state, or None if there is none."""
    program = _Program()
    hands = [{color: _Amount() for color in COLORS} for _ in state.players]
    in_rows = Counter(chain.from_iterable(state.rows))
    deck = {color: _Amount(COPIES[color] - in_rows[color]) for color in COLORS}
    for moved in state.movements:
        hand = hands[moved.seat]
        if isinstance(moved, Laid):
            hand[moved.color].known -= moved.count
            program.require(hand[moved.color], 0, VALUE[moved.color] - 1 if moved.all_sets else highspy.kHighsInf)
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
    values = program.solution()
    if values is None:
        return None
    *held, rest = (
        tuple(color for color, amount in place.items() for _ in range(amount.given(values))) for place in (*hands, deck)
    )
    return Deal(tuple(held), rest)
