"""How often hamlog calls a broken game's scores sure, and how often that is wrong.

Usage: python benchmarks/sureness.py [SHEETS] [SEED]
SHEETS is for each row of the table.
"""

import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from repairs import DETAILS, read, slipped_sheet

import hamlog


def move_list(folder, rng, *, slips, with_result=True):
    path = folder / "game.txt"
    events, _, typed, _ = slipped_sheet(path, rng.choice(DETAILS), rng.choice(slips), rng, with_result=with_result)
    return read(path, typed), hamlog.validate(hamlog.Game(events)).scores, events


def mistyped(figure, rng):
    """One digit as a letter that looks like it, a key beside it, a mark or another digit; or doubled, or swapped."""
    text = str(figure)
    place = rng.choice([index for index, char in enumerate(text) if char.isdigit()])
    digit = int(text[place])
    looks_like, beside = "OlZ3ASG7Bg"[digit], "pqwertyuio"[digit]
    others = looks_like, beside, "?", f"{digit}{rng.choice('./+')}", str(rng.randrange(10)), str(digit) * 2
    return rng.choice([*(text[:place] + other + text[place + 1 :] for other in others), text[::-1].strip("-")])


def table(folder, rng, *, rows_of):
    """A table of three games, the second of which is broken by one or two mistyped figures."""
    bots = [rng.choice(["greedy"] * 3 + ["random"]) for _ in range(rng.randint(3, 5))]
    games = [hamlog.validate(game).scores for game in hamlog.simulate(bots, games=3, seed=rng.getrandbits(32))]
    while True:
        rows, places = rows_of(games)
        for row, column in rng.sample(places, rng.choice([1, 1, 2])):
            rows[row][column] = mistyped(rows[row][column], rng)
        (folder / "games.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        found = list(hamlog.read(folder / "games.csv"))
        if len(found) == len(games) and not hamlog.validate(found[1]).valid:
            return found[1], games[1], None


def tally(games):
    rows = [[number, p.name, p.pile, p.hand, p.score] for number, game in enumerate(games, 1) for p in game]
    places = [(1 + len(games[0]) + seat, column) for seat in range(len(games[0])) for column in (2, 3, 4)]
    return [["game", "player", "pile", "hand", "score"], *rows], places


def pad(games, *, sums=False, turned=False):
    rows = [["Game", *(p.name for p in games[0]), "Sum"]]
    rows += [[f"Game {n}", *(p.score for p in game), sum(p.score for p in game)] for n, game in enumerate(games, 1)]
    rows, places = rows if sums else [row[:-1] for row in rows], [(2, 1 + seat) for seat in range(len(games[0]))]
    if turned:
        return [list(row) for row in zip(*rows, strict=True)], [place[::-1] for place in places]
    return rows, places


SHEETS = {
    "move list with its result, 1 slip": partial(move_list, slips=[1]),
    "the same, 2 slips": partial(move_list, slips=[2]),
    "the same, 3 slips": partial(move_list, slips=[3]),
    "move list without a result, 1 to 3 slips": partial(move_list, slips=[1, 2, 3], with_result=False),
    "tally": partial(table, rows_of=tally),
    "score pad": partial(table, rows_of=pad),
    "score pad with sums": partial(table, rows_of=partial(pad, sums=True)),
    "the same, a column for each game": partial(table, rows_of=partial(pad, sums=True, turned=True)),
}


def measure(game, truth, events):
    advice = hamlog.find_repairs(game)
    if not advice.repairs:
        return Counter(sheets=1)
    first = advice.repairs[0]
    is_wrong = [line.score for line in first.scores] != [line.score for line in truth]
    if not advice.sure:
        return Counter(sheets=1, unsure=1, unsure_wrong=is_wrong)
    return Counter(sheets=1, sure=1, wrong=is_wrong, other_moves=bool(events) and list(first.game.events) != events)


def show(label, total):
    columns = "sheets", "sure", "wrong", "other_moves", "unsure", "unsure_wrong"
    print(f"| {label} | {' | '.join(str(int(total[column])) for column in columns)} |", flush=True)


if __name__ == "__main__":
    sheets, seed = [*map(int, sys.argv[1:]), *(300, 1)[len(sys.argv) - 1 :]]
    print("| sheet | sheets | called sure | scores wrong | moves or cards differ | not sure | scores wrong |")
    print("| --- " * 7 + "|")
    everything = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for label, make in SHEETS.items():
            made = (make(Path(folder), Random(f"{seed}:{label}:{number}")) for number in range(sheets))
            show(label, total := sum((measure(*one) for one in made), Counter()))
            everything += total
    show("all", everything)
