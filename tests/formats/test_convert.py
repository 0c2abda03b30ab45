import csv
import datetime
import gzip
from pathlib import Path
from random import Random

import pytest
from helpers import LG, RE, SAMPLES, as_log, events_in, games, hidden, played, renamed, verdicts, write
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
    "<r>x</r>",
]
names = st.lists(
    st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12).filter(str.strip),
    min_size=5,
    max_size=5,
    unique_by=str.casefold,
)


@pytest.mark.parametrize("suffix", [".jsonl", ".jsonl.gz", ".txt", ".csv", ".tsv", ".xlsx"])
@settings(max_examples=12)
@given(events=games(), names=names, text=st.text(max_size=20) | st.sampled_from(AWKWARD), seed=st.integers(0, 99))
@example(events=played(), names=AWKWARD, text="=SUM(A1)", seed=0)
@example(events=played(), names=["Total", "Sep", "<r>x</r>"], text="<r>x</r>", seed=0)
@example(events=played(), names=["Title", "Winner", "Anna Mar"], text="Scores", seed=0)
@example(events=played(), names=["Players", "Rows", "Date"], text="take", seed=0)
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


@st.composite
def records(draw):
    """A game with moves or without, finished or not, and with up to two fields spoiled."""
    events = hidden(draw(games()), Random(0), 0.3)
    start, verdict = events[0], hamlog.validate(Game(events))
    counts = {
        line.name: Count(line.pile, line.hand, draw(st.none() | st.just(line.blockade))) for line in verdict.scores
    }
    claims = st.sampled_from([Tally(counts), events[-1], replace(events[-1], winners=verdict.winners), Undo()])
    events = [*events[: draw(st.sampled_from([1, 1, 6, -1]))], *draw(st.lists(claims, max_size=3))]
    name, number = st.sampled_from([*start.players, "Zoe", "anna", "An", ""]), st.integers(-2, 130)
    names, cards = (
        st.lists(name, max_size=6).map(tuple),
        st.lists(st.sampled_from([RE, LG, "?"]), max_size=4).map(tuple),
    )
    wrong = dict.fromkeys(["player", "giver"], name) | dict.fromkeys(["row", "count"], number)
    wrong |= dict.fromkeys(["took", "refill", "gift", "rows"], cards) | dict.fromkeys(["players", "winners"], names)
    wrong |= {"hands": st.lists(cards, max_size=4).map(tuple), "scores": st.dictionaries(name, number)}
    wrong |= {"counts": st.dictionaries(name, st.builds(Count, number, number))}
    for index in draw(st.lists(st.integers(0, len(events) - 1) | st.just(-1), max_size=2)):
        if fields := [field for field in events[index].__struct_fields__ if field in wrong]:
            field = draw(st.sampled_from(fields))
            events[index] = replace(events[index], **{field: draw(wrong[field])})
    return events


def gist(verdict):
    return verdict.problem.code if verdict.problem else (verdict.finished, verdict.scores)


@pytest.mark.parametrize("suffix", [".jsonl", ".txt", ".csv", ".tsv", ".xlsx"])
@settings(max_examples=20)
@given(events=records(), lang=st.sampled_from(["en", "de"]))
def test_any_game_keeps_its_verdict_or_is_warned_of(cli, suffix, events, lang):
    run = cli("convert", write("in.jsonl", events), out := f"out{suffix}", "--force", "--lang", lang)
    is_kept = list(map(gist, verdicts(out))) == [gist(before := hamlog.validate(Game(events)))]
    is_warned_of = any(line.startswith("in.jsonl") and out in line for line in run.err.splitlines())
    assert is_kept != is_warned_of
    assert is_kept or not before.valid


def test_csv_for_a_german_reader_opens_in_german_excel(cli):
    assert cli("convert", write("in.jsonl", played()), "out.csv", "--lang", "de").status == 0
    assert Path("out.csv").read_text("utf-8").startswith("\ufeffSpieler;Anna;Ben;Cem\n")
    assert events_in("out.csv") == played()


def test_a_log_on_standard_output_cannot_steer_the_terminal(cli):
    events = [played()[0], Note("\x9b2J\x7f\u202e ü")]
    out = cli("convert", write("in.jsonl", events), "-").out
    assert out.replace("\n", "").isprintable()
    assert events_in(write("out.jsonl", out)) == events


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".xlsx"])
def test_a_sheet_written_below_a_clubs_house_rules_keeps_its_own(cli, suffix):
    Path("club/2026").mkdir(parents=True)
    write("club/hamlog.toml", "[rules]\nfinish_turn = true\nown_color_blocks = true\n")
    write("games.jsonl", played(1) + played(2, lay_all_sets=True))
    run = cli("convert", "games.jsonl", f"club/2026/games{suffix}")
    assert (run.status, "warning" in run.err) == (0, False)
    rules = [verdict.state.rules for verdict in verdicts(f"club/2026/games{suffix}")]
    assert rules == [hamlog.Rules(), hamlog.Rules(lay_all_sets=True)]


def test_a_sheet_is_read_back_with_the_settings_of_its_folder(cli):
    Path("club").mkdir()
    write("club/hamlog.toml", 'players = "Anna"\n')
    assert "there it is not valid (unreadable)" in cli("convert", SAMPLES / "game.jsonl", "club/game.txt").err


def test_a_page_is_gzipped_if_its_name_says_so(cli):
    cli("convert", SAMPLES / "game.jsonl", "game.html")
    cli("convert", SAMPLES / "game.jsonl", "game.html.gz")
    assert gzip.decompress(Path("game.html.gz").read_bytes()) == Path("game.html").read_bytes()
