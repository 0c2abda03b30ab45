"""Whole processes side by side: each figure is a ratio of runs that take turns, best of several.

Usage: python benchmarks/speed.py [GAMES]     It needs the `bench` extra, and Linux or macOS.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import chess.pgn
from msgspec.structs import replace

import hamlog
from hamlog.bots.simulation import Recipe, simulate
from hamlog.engine import solver
from hamlog.formats.converting import write_games

ROOT = Path(__file__).parent.parent
PYTHON = [sys.executable, "-c"]
HAMLOG = [Path(sys.executable).with_name("hamlog")]
JSON_LOADS = [*PYTHON, "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"]
READ_PGN = [*PYTHON, "import chess.pgn, sys\nf = open(sys.argv[1])\nwhile chess.pgn.read_game(f): pass"]
IMPORTS = [*PYTHON, "import typer, msgspec"]


def run(command):
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def best(*commands, rounds=5):
    return [
        min(seconds) for seconds in zip(*([run(command) for command in commands] for _ in range(rounds)), strict=True)
    ]


def peak_megabytes(command):
    """Of the largest process. A small parent starts it, since a child begins with its parent's peak."""
    probe = "import resource, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, check=True)\n"
    probe += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    peak = int(subprocess.run([*PYTHON, probe, *command], capture_output=True, check=True).stdout)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def row(measure, figure, detail):
    print(f"| {measure} | {figure} | {detail} |", flush=True)


def validate(path, jobs):
    return [*HAMLOG, "validate", "--quiet", "--jobs", str(jobs), path]


def random_pgn(path, games):
    rng, moves = Random(1), 0
    with path.open("w") as file:
        for _ in range(games):
            board = chess.Board()
            while len(board.move_stack) < 80 and not board.is_game_over():
                board.push(rng.choice(list(board.legal_moves)))
            moves += len(board.move_stack)
            print(chess.pgn.Game.from_board(board), end="\n\n", file=file)
    return moves


def archives(games):
    for detail in ("onlooker", "full"):
        log = Path(f"{detail}.jsonl")
        run([*HAMLOG, "simulate", log, "--games", str(games), "--seed", "1", "--detail", detail])
        bare, alone = best([*JSON_LOADS, log], validate(log, 1))
        row(
            f"`validate --quiet --jobs 1` against `json.loads`, {detail} logs",
            f"{alone / bare:.2f} times the time",
            f"{alone:.2f} s, {bare:.2f} s",
        )

    moves, events = random_pgn(Path("games.pgn"), games // 5), log.read_bytes().count(b"\n")
    theirs, ours = best([*READ_PGN, "games.pgn"], validate(log, 1), rounds=3)
    row(
        "events a second against python-chess's moves",
        f"{events / ours / (moves / theirs):.1f} times",
        f"{events / ours:,.0f}, {moves / theirs:,.0f}",
    )

    Path("folder").mkdir()
    for game in hamlog.read(log):
        Path(f"folder/{game.number:06}.jsonl").write_bytes(b"\n".join(game.source.values()) + b"\n")
    for what, path in (("one file", log), ("a folder with a file for each game", "folder")):
        one, two = best(validate(path, 1), validate(path, 2), rounds=8)
        row(f"`--jobs 2` against `--jobs 1`, {what}", f"{one / two:.2f} times as fast", f"{two:.2f} s, {one:.2f} s")

    Path("tenfold.jsonl").write_bytes(log.read_bytes() * 10)
    for jobs in (1, 2):
        small, large = (peak_megabytes(validate(path, jobs)) for path in (log, "tenfold.jsonl"))
        row(
            f"peak memory at {10 * games:,} games against {games:,}, `--jobs {jobs}`",
            f"{large / small:.2f} times",
            f"{large:.0f} MB, {small:.0f} MB",
        )


def start_up():
    run([*HAMLOG, "new", "live.jsonl", "--players", "Anna,Ben,Cem"])
    replay, add = [*HAMLOG, "replay", ROOT / "sample_logs" / "game.jsonl"], [*HAMLOG, "add", "live.jsonl", "take 1"]
    imports, *commands = best(IMPORTS, replay, add, rounds=30)
    for name, seconds in zip(("replay", "add"), commands, strict=True):
        row(
            f"`{name}` against importing Typer and msgspec",
            f"{seconds / imports:.2f} times the time",
            f"{1000 * seconds:.0f} ms, {1000 * imports:.0f} ms",
        )


def unknown_cards(games=600):
    """Games with half their cards hidden, judged under lay_all_sets whether or not they were played so."""
    rng, seconds = Random(1), []

    def blur(event):
        lists = {field: getattr(event, field, None) for field in ("rows", "refill")}
        return replace(
            event, **{f: tuple(c if rng.random() < 0.5 else "?" for c in cards) for f, cards in lists.items() if cards}
        )

    hard = [game for path in (ROOT / "tests" / "fixtures").glob("*.jsonl") for game in hamlog.read(path)]
    for number in range(games):
        bots = tuple(rng.choice(("greedy", "random")) for _ in range(rng.randint(3, 5)))
        start, *events = map(
            blur, simulate(Recipe(1, bots, hamlog.Rules(lay_all_sets=number % 2 == 0), "onlooker"), number)
        )
        hard.append(hamlog.Game([replace(start, rules=hamlog.Rules(lay_all_sets=True)), *events]))
    solver.solve(hamlog.begin(hard[0].start))
    for game in hard:
        started = time.perf_counter()
        hamlog.validate(game)
        seconds.append(time.perf_counter() - started)
    row(
        f"the hardest of {len(hard)} games with unknown cards",
        f"{max(seconds):.2f} s",
        f"median {1000 * sorted(seconds)[len(hard) // 2]:.1f} ms",
    )


def sheets(season=500):
    from openpyxl import Workbook

    played = [simulate(Recipe(1, ("greedy",) * 4, detail="onlooker"), number) for number in range(season)]
    tallies = [hamlog.validate(hamlog.Game(events)).scores for events in played]
    for games in (season, 10 * season):
        book = Workbook()
        book.active.append(["game", "player", "pile", "hand", "blockade", "score"])
        for number in range(games):
            for line in tallies[number % season]:
                book.active.append([number + 1, line.name, line.pile, line.hand, line.blockade, line.score])
        book.save(f"tally-{games}.xlsx")
    for games in (4 * season, 40 * season):
        rows = ([n + 1, *(line.score for line in tallies[n % season]), "a remark"] for n in range(games))
        lines = (",".join(map(str, cells)) for cells in (["Game", "Anna", "Ben", "Cem", "Dora", "Notes"], *rows))
        Path(f"pad-{games}.csv").write_text("\n".join(lines))
    # Ten seasons of moves would pass the limit of rows, so moves go from a fifth of a season to two.
    for games in (season // 5, season, 2 * season):
        for suffix in ("txt", "xlsx"):
            write_games(f"moves-{games}.{suffix}", (played * 2)[:games], replace=True)
    write_games("moves.jsonl", played * 2, replace=True)
    log, text = best(validate("moves.jsonl", 1), validate(f"moves-{2 * season}.txt", 1))
    row(
        f"a move list of {2 * season:,} games against their log",
        f"{text / log:.1f} times the time",
        f"{text:.2f} s, {log:.2f} s",
    )
    for kind, small, suffix in (
        ("pad", 4 * season, "csv"),
        ("tally", season, "xlsx"),
        ("moves", season // 5, "txt"),
        ("moves", season // 5, "xlsx"),
    ):
        commands = [validate(f"{kind}-{games}.{suffix}", 1) for games in (small, 10 * small)]
        (one, ten), (little, much) = best(*commands, rounds=2), map(peak_megabytes, commands)
        row(
            f"{10 * small:,} games against {small:,}, {kind} in .{suffix}",
            f"{ten / one:.1f} times the time, {much / little:.1f} times the memory",
            f"{ten:.2f} s, {one:.2f} s; {much:.0f} MB, {little:.0f} MB",
        )
    row(
        f"a workbook with every move of {season} games",
        f"{best(validate(f'moves-{season}.xlsx', 1), rounds=2)[0]:.1f} s",
        "",
    )


if __name__ == "__main__":
    # As after an ordinary installation.
    compileall.compile_dir(Path(hamlog.__file__).parent, quiet=1)
    os.environ.pop("PYTHONUNBUFFERED", None)
    print("| measure | result | the two sides |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        start_up()
        archives(int(sys.argv[1]) if sys.argv[1:] else 10_000)
        unknown_cards()
        sheets()
