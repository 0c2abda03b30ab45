"""Each command and each function of the API, on one game and on many. All games are simulated.

Usage: python benchmarks/commands.py [GAMES]     Times are CPU seconds on one core, the best of three.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path
from random import Random

import hamlog

SEED = "20270102"
# LOG is the input, and LAST the number of its last game.
COMMANDS = """validate LOG --jobs 1
validate LOG --jobs 1 --quiet
validate LOG --jobs 1 --json
score LOG --jobs 1
score LOG --jobs 1 --csv
replay LOG --game LAST
replay LOG --csv --all
standings LOG --jobs 1
standings LOG --jobs 1 --out out.html
standings LOG --jobs 1 --out out.xlsx --force
convert LOG out.jsonl --force
convert LOG out.txt --force
convert LOG out.csv --force
convert LOG out.xlsx --force
convert LOG out.html --force --game LAST
fix LOG out.jsonl --force --pick 1
simulate out.jsonl --force --jobs 1 --games LAST
new COPY --append --players Anna,Ben,Cem""".splitlines()


def cpu(work):
    def used():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    def once():
        before = used()
        work()
        return used() - before

    first = once()
    return first if first > 5 else min(first, once(), once())


def run(command):
    subprocess.run([sys.executable, "-m", "hamlog", *command.split()], capture_output=True, check=True)


def stepped(game):
    state = hamlog.begin(game.start)
    for event in game.events[1:]:
        state = hamlog.step(state, event)


def measures(count):
    run(f"simulate {count}.jsonl --games {count} --seed {SEED} --detail onlooker --bots greedy,random,greedy,greedy")
    Path("copy.jsonl").write_bytes(Path(log := f"{count}.jsonl").read_bytes())
    for command in COMMANDS:
        Path("out.html").unlink(missing_ok=True)
        line = command.replace("LOG", log).replace("LAST", str(count)).replace("COPY", "copy.jsonl")
        name = command.replace(" --jobs 1", "").replace(" --force", "").replace("COPY", "LOG")
        yield f"`{name}`", cpu(lambda line=line: run(line))
    games = list(hamlog.read(log))
    middles = [list(hamlog.replay(game))[50].state for game in games]
    functions = {
        "`read`": lambda: deque(hamlog.read(log), 0),
        "`validate`": lambda: [hamlog.validate(game) for game in games],
        "`replay`": lambda: [deque(hamlog.replay(game), 0) for game in games],
        "`begin`, and `step` for each event": lambda: [stepped(game) for game in games],
        "`legal_actions`, once a game": lambda: list(map(hamlog.legal_actions, middles)),
        "`imagine`, once a game": lambda: [hamlog.imagine(state, Random(1)) for state in middles],
        "`append` of one game": lambda: hamlog.append("copy.jsonl", *games[0].events),
        "`simulate`": lambda: deque(hamlog.simulate(["greedy"] * 4, games=count), 0),
    }
    yield from ((name, cpu(work)) for name, work in functions.items())


if __name__ == "__main__":
    many = int(sys.argv[1]) if sys.argv[1:] else 1000
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        small, large = dict(measures(1)), dict(measures(many))
    print(f"| what | one game, ms | {many:,} games, s | times `validate` |\n| --- | --- | --- | --- |")
    for name, seconds in large.items():
        print(f"| {name} | {1000 * small[name]:.3g} | {seconds:.2f} | {seconds / next(iter(large.values())):.1f} |")
