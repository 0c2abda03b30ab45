import csv
import datetime
from pathlib import Path
from random import Random

import pytest
from helpers import SAMPLES, as_log, events_in, games, hidden, played, renamed, write
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

import hamlog
from hamlog import Count, Game, Hamster, Note, Tally, Undo

AWKWARD = ["=1+1", "A, B", "#1", "x: y", "take", "Result", "007", " Ann ", 'say "hi"', "Jean–Luc", "Jean-Luc", "Ann[/"]
AWKWARD += [
    "\x1b[31m",
    "a\nb",
    "🐹",
    "Ann and Bob",
    "e\u0301",
    "Total",
    "S",
    "T",
    "-",
    "_x000D_",
    "Hand",
    "Sep",
    "Mai",
    "李",
]
names = st.lists(
    st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12).filter(str.strip),
    min_size=5,
    max_size=5,
    unique_by=str.casefold,
)


@pytest.mark.parametrize("suffix", [".jsonl", ".jsonl.gz", ".txt", ".csv", ".tsv", ".xlsx"])
@settings(max_examples=25)
@given(events=games(), names=names, text=st.text(max_size=20) | st.sampled_from(AWKWARD), seed=st.integers(0, 99))
@example(events=played(), names=AWKWARD, text="=SUM(A1)", seed=0)
def test_a_round_trip_keeps_the_standing_events(cli, suffix, events, names, text, seed):
    verdict = hamlog.validate(Game(events))
    tally = Tally(
        {line.name: Count(line.pile, line.hand, line.blockade if seed % 2 else None) for line in verdict.scores}
    )
    start, *moves, result = hidden(events, Random(seed), 0.3)
    start = replace(start, title=text, date=datetime.date(2026, 4, 3))
    claims = [tally, replace(result, winners=verdict.winners), Note(text), result]
    archive = [
        renamed([start, Note(text), *moves[:5], Note(text), *moves[5:], *claims], names),
        renamed([hamlog.Start(1, start.players, rules=start.rules), *claims[:2]], names[::-1]),
        played()[:9],
    ]
    assert cli("convert", write("in.jsonl", b"".join(map(as_log, archive))), f"out{suffix}", "--force").status == 0
    assert [list(game.events) for game in hamlog.read(f"out{suffix}")] == archive


def test_a_name_never_becomes_a_formula(cli):
    write("in.jsonl", renamed(played(), ("=1+1", "@x", "+y")))
    assert cli("convert", "in.jsonl", "out.xlsx").status == cli("convert", "in.jsonl", "out.csv").status == 0
    assert {cell.data_type for row in load_workbook("out.xlsx").active for cell in row} == {"s", "n"}
    cells = [cell for row in csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]


def test_it_says_what_a_sheet_cannot_hold(cli):
    start, *moves = played()
    now = datetime.datetime.now(datetime.UTC)
    write("in.jsonl", [replace(start, meta={"a": 1}), Hamster("Zoe", 1), Undo(), replace(moves[0], at=now)])
    assert '"meta", the times of events ("at") or undone events' in cli("convert", "in.jsonl", "out.txt").err
    assert events_in("out.txt") == [start, moves[0]]


def test_a_file_is_replaced_only_by_force_and_only_whole(cli):
    write("out.txt", "mine")
    assert cli("convert", SAMPLES / "game.jsonl", "out.txt").status == 2
    assert cli("convert", write("bad.jsonl", "{nope\n"), "out.txt", "--force").status == 2
    assert cli("convert", "out.txt", "out.txt", "--force").status == 2
    assert Path("out.txt").read_text() == "mine"
    assert cli("convert", SAMPLES / "game.jsonl", "out.txt", "--force").status == 0
    assert sorted(path.name for path in Path().iterdir()) == ["bad.jsonl", "out.txt"]
