"""How well photos of the tick sheet are read. Every picture is simulated.

Usage: python benchmarks/photos.py [PART...] [--seed N] [--scale SHARE]
The parts are reading, habits, spoiled, slips and speed. It needs Chromium, and the extras dev, photo and bench.
The marks' weights were fitted on another seed, by fit_marks.py.
"""

import argparse
import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from conditions import CONDITIONS, HABITS, MIXED, SPOILED, case, front_only, picture
from paper import crosses
from scorekeeper import SLIPS, slipped

import hamlog
from hamlog.photo.geometry import boxes
from hamlog.photo.sides import Seen, sides_in

PHOTO = Path("photo.jpg")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def game_in(photo):
    PHOTO.write_bytes(photo)
    (game,) = hamlog.read(PHOTO)
    return game


def outcome(events, photo):
    """Anything valid that is not the whole game is wrong, with a warning or without."""
    game = game_in(photo)
    if not hamlog.validate(game).valid:
        return "problem"
    return "exact" if without_givers(game.events) == without_givers(events) else "wrong"


def without_givers(events):
    """The hands show who gave, and a giver who needs no naming may be crossed or not."""
    moves = [hamlog.Score(event.player) if isinstance(event, hamlog.Score) else event for event in events[1:]]
    return moves, hamlog.validate(hamlog.Game(events)).scores


def is_exact_without_rules(events, photo):
    """Whether each box, judged alone, is what was crossed."""
    (side,) = sides_in([photo])
    marks = side.marks if isinstance(side, Seen) else {}
    seen = {box.name for line, both in marks.items() for box in boxes(line) if box.label in both.looks[box.half]}
    return seen == {f"{group}.{label}" for group, labels in crosses(events).items() for label in labels}


def table(first_column, columns, counts_by_row):
    heading(first_column, *columns)
    total = Counter()
    for name, counts in counts_by_row:
        row(name, *(counts[column] for column in columns))
        total.update(counts)
    row("all", *(total[column] for column in columns))


def reading(seed, scale):
    def counted(condition):
        counts = Counter(pictures=round(20 * scale))
        for number in range(counts["pictures"]):
            events, photo = case(condition, seed, number)
            counts[outcome(events, photo)] += 1
            counts["exact without the rules"] += is_exact_without_rules(events, photo)
        return condition, counts

    columns = ("pictures", "exact", "problem", "wrong", "exact without the rules")
    table("condition", columns, map(counted, [*CONDITIONS, MIXED]))


def outcomes(conditions, seed, scale):
    def counted(condition):
        numbers = range(round(20 * scale))
        counts = Counter(outcome(*case(condition, seed, number)) for number in numbers)
        return condition, counts + Counter(pictures=len(numbers))

    table("condition", ("pictures", "exact", "problem", "wrong"), map(counted, conditions))


def habits(seed, scale):
    outcomes(HABITS, seed, scale)


def spoiled(seed, scale):
    outcomes(SPOILED, seed, scale)


def slips(seed, scale):
    def counted(kind):
        counts, rng = Counter(), np.random.default_rng([seed, *kind.encode()])
        while counts["photos"] < round(20 * scale):
            events = front_only(rng)
            crossed, line, is_legal = slipped(events, kind, rng)
            # No reader can notice a slip that leaves a legal game.
            if is_legal:
                counts["legal, and not photographed"] += 1
                continue
            game = game_in(picture(events, rng, crossed))
            repairs = hamlog.find_repairs(game).repairs[:3]
            counts["photos"] += 1
            counts["reported"] += not hamlog.validate(game).valid
            counts["its line in three repairs"] += any(edit.line == line for one in repairs for edit in one.edits)
        return kind, counts

    columns = ("photos", "reported", "its line in three repairs", "legal, and not photographed")
    table("slip", columns, map(counted, SLIPS))


def speed(seed, scale):
    from speed import PYTHON, best, peak_megabytes, validate

    many = round(50 * scale)
    for folder in ("few", "many"):
        Path(folder).mkdir()
    for number in range(many):
        Path(f"many/{number}.jpg").write_bytes(case("plain", seed, number)[1])
    for number in range(many // 5):
        shutil.copy(f"many/{number}.jpg", "few")
    heading("measure", "result", "the two sides")
    one = validate("many/0.jpg", 1)
    bare, ours = best([*PYTHON, "import cv2; cv2.imread('many/0.jpg')"], one, rounds=10)
    row("12 megapixels, against importing OpenCV and decoding them", *ratio(ours, bare, "times the time", "s"))
    row("peak memory for them", f"{peak_megabytes(one):.0f} MB", "")
    alone, both = best(validate("many", 1), validate("many", 2), rounds=2)
    row(f"a folder of {many}, `--jobs 1` against `--jobs 2`", *ratio(alone, both, "times the time", "s"))
    much, little = (peak_megabytes(validate(folder, 2)) for folder in ("many", "few"))
    row(f"peak memory of a process, {many} photos against {many // 5}", *ratio(much, little, "times", "MB"))


def ratio(one, other, words, unit):
    return f"{one / other:.2f} {words}", f"{one:.3g} {unit}, {other:.3g} {unit}"


if __name__ == "__main__":
    parts = {part.__name__: part for part in (reading, habits, spoiled, slips, speed)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--scale", type=float, default=1, help="0.5 takes half as many pictures")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in options.parts:
            parts[name](options.seed, options.scale)
