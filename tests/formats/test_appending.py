import datetime
import gzip
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import (
    DB,
    HAMLOG,
    LB,
    NAMES,
    RE,
    YE,
    as_log,
    events_in,
    logged,
    played,
    posix_only,
    problems,
    verdicts,
    write,
)

import hamlog
from hamlog import Block, Count, Hamster, Note, Result, Start, Tally, Undo

LOG = Path("game.jsonl")


@pytest.fixture
def begun(cli):
    assert (
        cli("new", LOG, "--players", "Anna,Ben,Cem", "--rows", "DG LB O R R R DG LG", "--rules", "finish_turn").status
        == 0
    )


def test_moves_go_to_whoever_is_in_turn_and_are_stamped(cli, begun):
    run = cli("add", LOG, "take 3 + R Y LB; block 2 DB; take 1 # bold")
    assert logged()[1:] == [Hamster("Anna", 3, (RE, YE, LB)), Block("Anna", DB, 2), Hamster("Ben", 1), Note("bold")]
    assert all(event.at.tzinfo for event in events_in(LOG))
    assert "Anna takes row 3: 1 orange." in run.out
    assert run.out.endswith("Ben is next, with a second action.\n")
    assert cli("add", LOG, "B", "take", "2").status == 0


def test_tallies_results_and_notes_can_be_added(cli, begun):
    texts = "Tally: Anna 41 - 4, Ben 24 - 7, Cem 0 - 2", "Result: Anna 37, Ben 17, Cem -2", "Winner: Anna", "Note: #1!"
    assert cli("add", LOG, *texts).status == 0
    counts = dict(zip(NAMES, (Count(41, 4), Count(24, 7), Count(0, 2)), strict=True))
    assert logged()[1:] == [Tally(counts), Result({"Anna": 37, "Ben": 17, "Cem": -2}, ("Anna",)), Note("#1!")]


def test_a_result_or_a_tally_is_a_whole_game_where_none_waits_for_it(cli):
    texts = (
        ["Result: Anna 12, Ben 9, Cem -2"],
        ["Result: Anna 12, Ben 9, Cem -2"],
        ["Date: 2026-01-02", "Tally: A 41 - 4, B 34 - 7, C 20 - 2"],
        ["Anna 5, Dora 30, Emil 11"],
        ["Result: Anna 5, Dora 30, Emil 11", "--append"],
    )
    assert [cli("add", LOG, *text).status for text in texts] == [0] * 5
    games = list(hamlog.read(LOG))
    assert [{line.name: line.score for line in hamlog.validate(game).scores} for game in games] == [
        {"Anna": 12, "Ben": 9, "Cem": -2},
        {"Anna": 37, "Ben": 27, "Cem": 18},
        *[{"Anna": 5, "Dora": 30, "Emil": 11}] * 2,
    ]
    assert [game.start.date for game in games[:2]] == [datetime.date.today(), datetime.date(2026, 1, 2)]


@pytest.mark.parametrize(("is_counted", "changes"), [(True, (0, 20, 0)), (True, (1, -1, 0)), (False, (9, -9, -9))])
def test_a_result_that_may_be_a_slip_about_the_last_game_begins_no_other(cli, is_counted, changes):
    *moves, result = played()
    write(LOG, [*moves, result] if is_counted else moves)
    scores = {name: result.scores[name] + change for name, change in zip(NAMES, changes, strict=True)}
    run = cli("add", LOG, "Result: " + ", ".join(f"{name} {score}" for name, score in scores.items()))
    assert (run.status, "--append" in run.err, len(verdicts(LOG))) == (1, True, 1)


def test_a_whole_game_with_doubtful_names_is_refused(cli):
    write(LOG, played())
    run = cli("add", LOG, "Result: A 10, B 32, C 3, Dora 9")
    assert (run.status, '"A" may be Anna' in run.err, len(verdicts(LOG))) == (2, True, 1)


def test_a_mistyped_first_result_is_told_as_that(cli):
    assert ("1o" in cli("add", LOG, "Result: Anna 25, Ben 17, Cem 1o").err, LOG.exists()) == (True, False)


def test_new_takes_a_date_that_is_clear(cli):
    assert cli("new", LOG, "--players", "A,B,C", "--date", "03/04/2026").status == 2
    assert cli("new", LOG, "--players", "A,B,C", "--date", "2026-03-04").status == 0
    assert logged()[0].date == datetime.date(2026, 3, 4)


@pytest.mark.parametrize(
    ("moves", "status"), [("take 1; take 9", 1), ("Ben: take 1", 1), ("take 1; tkae 2", 2), ("", 2)]
)
def test_nothing_is_written_unless_all_is_legal(cli, begun, moves, status):
    before = LOG.read_bytes()
    assert cli("add", LOG, moves).status == status
    assert LOG.read_bytes() == before


def test_a_missing_log_is_not_made_by_adding_to_it(cli):
    assert "Begin one with: hamlog new" in cli("add", LOG, "take 1").err
    assert not LOG.exists()


def test_undo_appends_and_can_reach_back_to_a_slip(cli):
    write(LOG, [Start(1, NAMES), Hamster("Ben", 1), Hamster("Ben", 2)])
    assert cli("add", LOG, "take 1").status == 1
    assert [cli("undo", LOG).status for _ in range(3)] == [0, 0, 1]
    assert logged()[3:] == [Undo(), Undo()]


def test_new_refuses_an_existing_file_unless_asked_to_append(cli, begun):
    assert cli("new", LOG, "--players", "A,B,C").status == 2
    assert cli("new", LOG, "--players", "A,B,C", "--append").status == 0
    assert cli("add", LOG, "take 1").status == 0
    assert [len(game.events) for game in hamlog.read(LOG)] == [1, 2]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("game.txt", b"Players: A, B, C\n"),
        ("game", b"Players: A, B, C\n"),
        ("game.jsonl.gz", gzip.compress(as_log([Start(1, NAMES)]))),
        ("game.jsonl", as_log([Start(1, NAMES)]).decode().encode("utf-16")),
        ("game.jsonl", as_log([Start(1, ("Jürgen", "B", "C"))]).decode().encode("cp1252")),
    ],
    ids=["sheet", "unnamed sheet", "gzip", "utf16", "cp1252"],
)
def test_only_a_plain_log_is_appended_to(cli, name, data):
    run = cli("add", write(name, data), "take 1")
    assert (run.status, Path(name).read_bytes()) == (2, data)
    assert "hamlog convert" in run.err


def test_the_library_appends_the_same_way():
    hamlog.append(LOG, Start(1, NAMES))
    assert hamlog.append(LOG, Hamster("Anna", 1), Hamster("Anna", 2)).state.turn == "Ben"
    for event in Hamster("Anna", 3), Hamster("Ben", "3"), Note("x" * 70_000):
        with pytest.raises(hamlog.InvalidGame):
            hamlog.append(LOG, event)
    assert len(logged()) == 3


def test_a_torn_line_is_set_aside_and_a_whole_one_is_kept(cli):
    whole = as_log(played()[:3])
    write(LOG, whole + '{"type":"note","text":"Jü'.encode()[:-1])
    assert "game.jsonl.torn" in cli("add", LOG, "take 8").err
    assert LOG.read_bytes().startswith(whole)
    assert Path("game.jsonl.torn").read_bytes() == b'{"type":"note","text":"J\xc3\n'
    write(LOG, whole.rstrip())
    assert cli("add", LOG, "take 8").err == ""
    assert len(logged()) == 4


def test_an_event_is_synced_before_it_is_acknowledged(begun, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_size))
    hamlog.append(LOG, Hamster("Anna", 1))
    assert synced == [LOG.stat().st_size]


def test_twelve_writers_at_once_all_land(begun):
    writers = [
        subprocess.Popen([*HAMLOG, "add", LOG, f"take {n % 8 + 1} # {n}"], stdout=subprocess.DEVNULL) for n in range(12)
    ]
    assert [writer.wait() for writer in writers] == [0] * 12
    assert sorted(int(event.text) for event in logged() if isinstance(event, Note)) == list(range(12))
    assert verdicts(LOG)[0].state.draw == 106 - 36


def test_no_acknowledged_event_is_lost_to_a_kill(cli, begun):
    program = """if True:
        import hamlog, itertools, os
        for n in itertools.count():
            hamlog.append("game.jsonl", hamlog.Note(text := f"{os.getpid()}-{n}"))
            print(text, flush=True)"""
    for attempt in range(5):
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as writer:
            first = writer.stdout.readline()
            time.sleep(0.003 * attempt)
            writer.kill()
            acknowledged = (first + writer.stdout.read()).split("\n")[:-1]
        assert cli("add", LOG, "take 1").status == 0
        assert acknowledged
        assert set(map(Note, acknowledged)) <= {event for event in logged() if isinstance(event, Note)}
    assert problems(LOG) == [None]


@posix_only
def test_a_failed_write_leaves_the_log_as_it_was(process, begun):
    import resource

    before = LOG.read_bytes()
    room = len(before) + 20
    run = process("add", LOG, "take 1", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert (run.status, LOG.read_bytes()) == (2, before)
    assert "cannot write game.jsonl" in run.err


def test_a_read_only_log_is_refused(cli, begun):
    LOG.chmod(0o444)
    run = cli("add", LOG, "take 1")
    assert (run.status, len(logged())) == (2, 1)
    assert "read-only" in run.err
