"""Move lists with several slips: how right the first repair is, and how many looks at the paper make the sheet true.

Usage: python benchmarks/repairs.py [SHEETS] [SEED] [SLIPS...]
SHEETS is for each level of detail and each number of slips.
"""

import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean

from slips import game_for, with_slip

import hamlog
from hamlog.repair.advice import find_repairs
from hamlog.repair.interview import Interview
from hamlog.repair.mended_file import edited
from hamlog.sheets.writer import move_list

DETAILS = ("full", "onlooker", "bare")
OF_EVENTS = ("row", "color", "count", "card", "giver", "total")
OF_LINES = ("left out", "twice", "player", "turn twice", "turn left out", "turn order", "typo")
MOST_QUESTIONS = 25


def mistyped(line, rng):
    word = rng.choice(list(re.finditer(r"take|block|score|from|\b[LD][GB]\b|\b[YOR]\b", line)))
    text, place = word[0], rng.randrange(len(word[0]))
    ways = [text[:place] + text[place] + text[place:], text.replace("O", "0").replace("o", "0")]
    if len(text) > 2:
        ways += [text[:place] + text[place + 1 :], text[0] + text[2] + text[1] + text[3:]]
    return line[: word.start()] + rng.choice(ways) + line[word.end() :]


def one_slip(events, paper, kind, rng):
    """What is typed in place of some lines of the paper, by their indexes."""
    names = events[0].players
    turns = [index for index, line in enumerate(paper) if line.partition(":")[0] in names]
    index = rng.choice(turns[:-1])
    name, _, moves = paper[index].partition(":")
    match kind:
        case "player":
            return {index: [f"{rng.choice([other for other in names if other != name])}:{moves}"]}
        case "turn twice":
            return {index: [paper[index]] * 2}
        case "turn left out":
            return {index: []}
        case "turn order":
            return {index: [paper[index + 1]], index + 1: [paper[index]]}
        case "typo":
            return {index: [mistyped(paper[index], rng)]}
        case "left out" | "twice":
            actions = moves.split(";")
            place = rng.randrange(len(actions))
            actions[place : place + 1] = [actions[place]] * (2 if kind == "twice" else 0)
            return {index: [f"{name}:{';'.join(actions)}"] if actions else []}
    slipped = with_slip(events, kind, rng)
    lines = move_list(slipped[0]) if slipped else paper
    return {index: [line] for index, line in enumerate(lines) if line != paper[index]}


def typed_in(paper, slips):
    """Each typed line with the index of its line on the paper, or None if it has none."""
    return [
        (None if copy else index, text)
        for index, line in enumerate(paper)
        for copy, text in enumerate(slips.get(index, [line]))
    ]


def read(path, typed):
    path.write_text("".join(f"{text}\n" for _, text in typed))
    return next(hamlog.read(path))


def slipped_sheet(path, detail, count, rng, *, with_result=True):
    """Each slip is on lines of its own, and would make the game invalid by itself."""
    events = game_for("", detail, rng)[: None if with_result else -1]
    paper, slips, kinds = list(move_list(events)), {}, []
    while len(kinds) < count:
        slip = one_slip(events, paper, kind := rng.choice(OF_EVENTS + OF_LINES), rng)
        if slip and not slip.keys() & slips.keys() and not hamlog.validate(read(path, typed_in(paper, slip))).valid:
            slips |= slip
            kinds.append(kind)
    return events, paper, typed_in(paper, slips), kinds


def look_at_paper(interview, line, paper, typed):
    """Answer for one line, or else type in a line that is missing beside it."""
    index, text = typed[line - 1]
    present = {index for index, _ in typed}
    if index is None:
        interview.correct(interview.typed(line, "delete", ""))
        del typed[line - 1]
    elif text != paper[index]:
        interview.correct(interview.typed(line, "replace", paper[index]))
        typed[line - 1] = index, paper[index]
    elif missing := [other for other in (index - 1, index + 1) if 0 <= other < len(paper) and other not in present]:
        interview.confirm(line)
        line += missing[0] > index
        interview.correct(interview.typed(line, "insert", paper[missing[0]]))
        typed.insert(line - 1, (missing[0], paper[missing[0]]))
    else:
        interview.confirm(line)


def measure(path, detail, count, rng):
    events, paper, typed, kinds = slipped_sheet(path, detail, count, rng)
    game, started = read(path, typed), time.process_time()
    advice = find_repairs(game)
    seconds, truth = time.process_time() - started, hamlog.validate(hamlog.Game(events)).scores
    right = [[line.score for line in one.scores] == [line.score for line in truth] for one in advice.repairs]
    figures = Counter(sheets=1, right=right[:1] == [True], stopped=advice.stopped_early, offered=len(right))
    figures.update(none=not right)
    figures.update(in_result="total" in kinds, right_in_result="total" in kinds and figures["right"])
    for repair in advice.repairs:
        copy = path.with_stem("mended")
        copy.write_bytes(b"".join(edited(str(path), [path.read_bytes()], [(game, e) for e in repair.edits], None)))
        figures["invalid"] += not hamlog.validate(next(hamlog.read(copy))).valid
    interview, started = Interview(game), time.process_time()
    while advice.ask and figures["questions"] < MOST_QUESTIONS:
        figures["questions"] += 1
        look_at_paper(interview, advice.ask, paper, typed)
        advice = interview.advice()
    figures["true"] += list(interview.copy.game.events) == events and not interview.copy.game.problem
    return figures, seconds, seconds + time.process_time() - started, kinds


def row(label, count, results):
    total = sum((figures for figures, *_ in results), Counter())
    first, whole = ([result[column] for result in results] for column in (1, 2))
    cells = [label, count, total["sheets"], f"{total['right'] / total['sheets']:.0%}"]
    cells += [f"{total['questions'] / total['sheets']:.1f}", f"{total['true'] / total['sheets']:.0%}"]
    cells += [f"{mean(first):.2f} s", f"{max(first):.1f} s", f"{mean(whole):.2f} s", total["stopped"]]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
    return total


if __name__ == "__main__":
    sheets, seed, *counts = [*map(int, sys.argv[1:]), *(50, 1)[len(sys.argv) - 1 :]]
    print("| detail | slips | sheets | true scores first | questions | true at the end ", end="")
    print("| search | longest | whole dialogue | stopped early |\n" + "| --- " * 10 + "|")
    total = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for count in counts or (2, 3, 5):
            results = {
                detail: [
                    measure(Path(folder, "game.txt"), detail, count, Random(f"{seed}:{detail}:{count}:{number}"))
                    for number in range(sheets)
                ]
                for detail in DETAILS
            }
            for detail, some in results.items():
                row(detail, count, some)
            total += row("all", count, [one for some in results.values() for one in some])
    print(f"\n{total['invalid']} of {total['offered']} repairs failed to validate. {total['none']} sheets got none.")
    print(
        f"Of {total['in_result']} sheets with a slip in the result, {total['right_in_result']} had true scores first."
    )
