"""How strong the search bot is, how well the review's chances are calibrated, and how long both take.

Usage: python benchmarks/bots.py [GAMES_OF_SEARCH] [GAMES_REVIEWED]
"""

import subprocess
import sys
import time
from math import sqrt
from pathlib import Path

from hamlog import Game, validate
from hamlog.bots import review
from hamlog.bots.simulation import Recipe, simulate
from hamlog.engine.verdict import trace
from hamlog.parallel import cores, mapped

SAMPLE = Path(__file__).parent.parent / "sample_logs" / "game.jsonl"
# Rating every action of a game would count the same outcome a hundred times over.
POSITIONS_A_GAME = 4


def interval(wins, games, z=1.96):
    """Wilson's 95% interval."""
    share = wins / games
    middle, half = share + z * z / (2 * games), z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    return f"{share:.1%} ({(middle - half) / (1 + z * z / games):.1%} to {(middle + half) / (1 + z * z / games):.1%})"


def one_against_three(number):
    """The search bot's share of the win, its decisions, and the seconds they took."""
    seat = number % 4
    started = time.process_time()
    events = simulate(Recipe(1, tuple("search" if other == seat else "greedy" for other in range(4))), number)
    name, winners = events[0].players[seat], validate(Game(events)).winners
    decisions = sum(getattr(event, "player", None) == name for event in events)
    return (name in winners) / len(winners), decisions, time.process_time() - started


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


def main(searched=300, reviewed=300):
    wins, decisions, seconds = map(sum, zip(*mapped(one_against_three, range(searched), None), strict=True))
    print(f"search against three greedy bots, {searched} games: wins {interval(wins, searched)}")
    print(f"{seconds / decisions:.3f} s a decision\n")

    pairs = [pair for game in mapped(forecasts, range(reviewed), None) for pair in game]
    print("| rated | chances | their mean | won (95% interval) |\n| --- | --- | --- | --- |")
    for low, high in ((0, 5), (5, 20), (20, 40), (40, 60), (60, 80), (80, 95), (95, 101)):
        if some := [(chance, won) for chance, won in pairs if low <= 100 * chance < high]:
            rated, won = map(sum, zip(*some, strict=True))
            print(
                f"| {low} to {min(high, 100)}% | {len(some)} | {rated / len(some):.1%} | {interval(won, len(some))} |"
            )

    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "hamlog", "review", SAMPLE], check=True, capture_output=True)
    print(f"\nreview of {SAMPLE.name} on {cores()} cores: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
