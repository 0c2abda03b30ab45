"""How strong the search bot is, and how quick, steady and well calibrated the review is.

Usage: python benchmarks/bots.py greedy|flat|chances [GAMES]
       python benchmarks/bots.py review [SEEDS]
"""

import json
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, variance

from flat_search import FlatSearch

from hamlog import Game
from hamlog.bots import review
from hamlog.bots.players import Greedy
from hamlog.bots.search import SearchBot
from hamlog.bots.simulation import Recipe, Wins, margin_of_error, simulate
from hamlog.engine.verdict import trace
from hamlog.parallel import cores, mapped

SAMPLE = Path(__file__).parent.parent / "sample_logs" / "game.jsonl"
# Rating every action of a game would count the same outcome a hundred times over.
POSITIONS_A_GAME = 4


class Timed:
    """A bot, with its decisions and their CPU seconds counted."""

    def __init__(self, bot, label, spent):
        self.bot, self.label, self.spent = bot, label, spent

    def act(self, view, rng):
        started = time.process_time()
        action = self.bot.act(view, rng)
        self.spent.update({(self.label, "seconds"): time.process_time() - started, (self.label, "decisions"): 1})
        return action


def share(won, games):
    return f"{won / games:.1%} ± {100 * margin_of_error(won, games):.1f}"


def timed_game(recipe, number):
    spent, kinds = Counter(), {"search": SearchBot, "greedy": Greedy, "flat": FlatSearch}
    return simulate(recipe, number, [Timed(kinds[label](), label, spent) for label in recipe.bots]), spent


def strength(opponent, games=400):
    recipe = Recipe(1, ("search", *[opponent] * 3), rotate=True)
    wins, spent = Wins(recipe), Counter()
    for events, more in mapped(partial(timed_game, recipe), range(1, games + 1), None):
        wins.count(events)
        spent += more
        if wins.games % 100 == 0 or wins.games == games:
            print(f"search against three {opponent}, {wins.games} games: {share(wins.won[0], wins.games)}", flush=True)
    for label in "search", opponent:
        print(f"{label}: {spent[label, 'seconds'] / spent[label, 'decisions']:.3f} s a decision")


def forecasts(number):
    """Chances from a few evenly spread positions of a game, each with the share of the win that came of it."""
    steps, verdict = trace(Game(simulate(Recipe(2, ("greedy",) * (3 + number % 3)), number)))
    positions = review.positions(steps)
    stride = len(positions) // POSITIONS_A_GAME
    return [
        (chance, (name in verdict.winners) / len(verdict.winners))
        for position in positions[number % stride :: stride][:POSITIONS_A_GAME]
        for name, chance in review.rate(position).chances.items()
    ]


def calibration(games=600):
    pairs = [pair for game in mapped(forecasts, range(games), None) for pair in game]
    print("| rated | chances | their mean | won |\n| --- | --- | --- | --- |")
    for low, high in ((0, 5), (5, 20), (20, 40), (40, 60), (60, 80), (80, 95), (95, 101)):
        if some := [(chance, won) for chance, won in pairs if low <= 100 * chance < high]:
            rated, won = map(sum, zip(*some, strict=True))
            print(f"| {low} to {min(high, 100)}% | {len(some)} | {rated / len(some):.1%} | {share(won, len(some))} |")


def steadiness(seeds=5):
    """The command's time, and how far its figures for one step differ from seed to seed."""
    runs, seconds = [], []
    for seed in range(seeds):
        started, command = time.perf_counter(), ["-m", "hamlog", "review", SAMPLE, "--json", "--seed", str(seed)]
        printed = subprocess.run([sys.executable, *command], check=True, capture_output=True).stdout
        seconds.append(time.perf_counter() - started)
        runs.append([json.loads(line) for line in printed.splitlines()])
    steps = list(zip(*runs, strict=True))
    loss = fmean(variance(run["loss"] for run in step) for step in steps)
    chance = fmean(variance(run["chances"][name] for run in step) for step in steps for name in step[0]["chances"])
    print(f"review of {SAMPLE.name} on {cores()} cores: {min(seconds):.1f} to {max(seconds):.1f} s")
    print(f"standard deviation between seeds: loss {sqrt(loss):.2f} points, chance {100 * sqrt(chance):.1f} points")


if __name__ == "__main__":
    parts = {name: partial(strength, name) for name in ("greedy", "flat")} | {
        "chances": calibration,
        "review": steadiness,
    }
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](*map(int, sys.argv[2:]))
