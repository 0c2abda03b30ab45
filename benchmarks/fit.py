"""Fit the weights of the search bot's judgment from self-play, and write them to hamlog/bots/weights.json.

Usage: python benchmarks/fit.py [ROUNDS] [GAMES_A_ROUND]

This is policy iteration by least squares, starting from `greedy`. Each round plays games with the judgment so far,
and fits what a seat can expect to how the games went on. It then tries every option of the positions met, in one
playout each with the same cards, and fits the choice to the differences.
"""

import json
import sys
from pathlib import Path
from random import Random

import numpy as np

import hamlog.bots
from hamlog import Rules
from hamlog.bots import dealer
from hamlog.bots.judgment import (
    PHASES,
    Judgment,
    Weights,
    hand_traits,
    options,
    phase,
    stance_traits,
    standing,
    table_traits,
)
from hamlog.bots.search import SHREWD_OPPONENTS, Trial, lead
from hamlog.bots.table import Playout, greedy
from hamlog.engine.rules import set_up

OUT = Path(hamlog.bots.__file__).with_name("weights.json")
HAND, STANCE = len(hand_traits(0)), len(stance_traits(*[0] * 7))
# Games are cheap and playouts are dear, so only one game in so many has its options tried.
TRIED = 4
# Without a few random actions, the fit would never meet the positions that a search looks into.
WHIMS = 0.05
# How much of the target is the game's later course, and not the next estimate: TD(lambda).
HINDSIGHT = 0.6
# What older rounds still count, against the next.
MEMORY = 0.5
# How strongly the fit attends to the options that already look good. Telling bad ones apart wins nothing.
FOCUS = 0.5
RIDGE = 3


class Fit:
    """One weighted least-squares problem, kept as its normal equations."""

    def __init__(self):
        self.rows, self.sums, self.weights = [], 0, None

    def solve(self):
        rows, self.rows = np.vstack(self.rows), []
        self.sums = MEMORY * self.sums + rows[:, :-1].T @ rows
        self.weights = np.linalg.solve(self.sums[:, :-1] + RIDGE * np.eye(len(self.sums)), self.sums[:, -1])
        return Weights(*(part.round(3).tolist() for part in np.split(self.weights, [HAND, HAND + STANCE])))


def play(seats, judgment, rng):
    """A game as a trial for each decision of one seat, and the final scores."""
    deck = dealer.shuffled(rng)
    state = set_up(dealer.deal("ABCDE"[:seats], Rules(), deck))
    table, own, met = Playout.of(state, deck[-state.draw :]), rng.randrange(seats), []
    shrewd = judgment.choice if judgment else greedy
    styles = [shrewd if seat == own or rng.random() < SHREWD_OPPONENTS else greedy for seat in range(seats)]
    while table.actions_left:
        if table.seat == own:
            met.append(Trial(table.copy(), styles, judgment))
        whim = table.seat == own and rng.random() < WHIMS
        table.play(rng.choice(options(table))[0] if whim else styles[table.seat](table))
    return met, table.scores()


def learn_to_expect(fits, met, scores):
    for trial in reversed([trial for trial in met if trial.table.actions_left == 2]):
        table = trial.table
        for seat, score in enumerate(scores):
            traits = *hand_traits(table.hands[seat]), *stance_traits(*standing(table, seat)), *table_traits(table)
            fits[phase(table)][seat != table.seat].rows.append(np.array([*traits, score - table.piles[seat]]))
        if trial.judgment:
            scores = HINDSIGHT * np.array(scores) + (1 - HINDSIGHT) * np.array(
                trial.judgment.prospects(table, table.seat)
            )


def learn_to_choose(fits, trial):
    fit = fits[phase(trial.table)][trial.table.actions_left - 1]
    rows = np.array(
        [
            [*hand_traits(hand), *stance_traits(*stance), trial.worth(action, lead)]
            for action, hand, stance in options(trial.table)
        ]
    )
    attention = np.ones(len(rows)) if fit.weights is None else np.exp(FOCUS * rows[:, :-1] @ fit.weights)
    attention /= attention.mean()
    fit.rows.append((rows - np.average(rows, axis=0, weights=attention)) * np.sqrt(attention)[:, None])


def main(rounds=8, games=4000):
    rng, judgment, chosen = Random(0), None, []
    choosing, expecting = ([[Fit(), Fit()] for _ in range(PHASES)] for _ in range(2))
    for number in range(1, rounds + 1):
        tried, leads = [], []
        for game in range(games):
            met, scores = play(3 + game % 3, judgment, rng)
            learn_to_expect(expecting, met, scores)
            leads.append(lead(None, scores, met[0].table.seat))
            tried += met if game % TRIED == 0 else []
        expected = [[fit.solve() for fit in pair] for pair in expecting]
        judgment = Judgment(chosen, expected)
        for trial in tried:
            learn_to_choose(choosing, Trial(trial.table, trial.styles, judgment))
        chosen = [[fit.solve() for fit in pair] for pair in choosing]
        judgment = Judgment(chosen, expected)
        print(f"round {number}: led the opponents' average by {np.mean(leads):.2f} points", flush=True)
    parts = (
        f' "{name}": [\n' + ",\n".join(f"  {json.dumps(pair)}" for pair in phases) + "\n ]"
        for name, phases in (("choosing", chosen), ("expecting", expected))
    )
    OUT.write_text("{\n" + ",\n".join(parts) + "\n}\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
