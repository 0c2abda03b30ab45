"""Games crossed on today's blank by a simulated hand, and read from a simulated photo."""

from pathlib import Path

import numpy as np
import pytest
from browsers import needs_chromium
from camera import Shot, photo
from conditions import picture, sheet_for, turns_of, with_struck_line
from helpers import NAMES, events_in, problems, verdicts, write
from msgspec.structs import replace
from paper import Hand, crosses, filled_in, game, moved_down, printed
from PIL import Image
from scorekeeper import slipped

import hamlog
from hamlog import Game, Hamster
from hamlog.repair.ticks import beyond_suspicion

pytestmark = [needs_chromium, pytest.mark.xdist_group("the printed sheets")]

EVENTS = game(2)
START, *ACTIONS, TALLY = EVENTS
SCORES = hamlog.validate(Game(EVENTS)).scores


def photographed(crossed, *, sheet=None, faint=(), hand=Hand(), **shot):  # noqa: B008
    rng = np.random.default_rng(1)
    paper = filled_in(sheet or sheet_for(EVENTS), crossed, hand, rng, faint=faint)
    return write("photo.jpg", photo(paper, Shot(**{"pixels": 1600} | shot), rng))


def moves_in(path):
    return events_in(path)[1:]


@pytest.mark.parametrize(
    "changes",
    [
        {"pixels": 4000, "tilt": 25, "turn": 140, "lamp": True, "pen": "felt pen", "shape": "cross", "cancelled": 10},
        {"folded": True, "shadow": True, "pen": "pencil", "shape": "tick", "dots": 20},
        {"pixels": 1600, "quality": 70, "thumb": True, "shape": "stroke", "size": 1.4},
        {"shake": 0.7, "shape": "filling"},
        {"scribbles": True, "cancelled": 4, "shape": "cross", "smudges": 5},
        {"shape": "ring", "pen": "pencil", "size": 0.9, "aim": 0.15},
        {"threshold": 0.89, "pixels": 2400, "tilt": 0, "fill": 0.95, "blur": 0.09},
    ],
    ids=["felt pen, askew", "pencil, folded", "messenger, thumb", "filling, shaken", "scribbles", "rings", "filter"],
)
def test_a_game_is_read_exactly(changes):
    write("photo.jpg", picture(EVENTS, np.random.default_rng(1), **{"pixels": 2000} | changes))
    start, *moves = events_in("photo.jpg")
    assert (start.players, moves) == (NAMES, EVENTS[1:])


def test_the_rules_settle_a_faint_mark_and_say_so(cli):
    crossed = crosses(EVENTS)
    faint = {f"7.2.{label}": 0.25 for label in crossed.pop("7.2")}
    run = cli("validate", "--explain", photographed(crossed, faint=faint))
    (settled,) = (line for line in run.out.splitlines() if line.startswith("    7 | "))
    assert (run.status, moves_in("photo.jpg")) == (0, EVENTS[1:])
    assert "in action 2 is marked" in settled


def test_two_legal_readings_are_a_doubt_until_the_user_settles_it(cli):
    # At the start of a game, and with no counts to come, one row is as legal as another.
    crossed = crosses([START, *ACTIONS[:8]])
    (row,) = crossed.pop("4.2") if isinstance(ACTIONS[7], Hamster) else pytest.fail("choose another game")
    rows = {int(row), (int(row) + 3) % 8 + 1}
    photographed(crossed, faint={f"4.2.{row}": 0.4 for row in rows}, hand=Hand(cancelled=0, aim=0))
    run = cli("validate", "--json", "photo.jpg")
    (problem,) = run.objects[0]["problems"]
    assert (run.status, problem["code"], problem["line"]) == (2, "doubtful", 4)
    assert {int(fix["text"][-1]) for fix in problem["fixes"][:2]} == rows
    assert (cli("convert", "photo.jpg", "game.jsonl").status, Path("game.jsonl").exists()) == (2, False)
    assert cli("validate", "photo.jpg", "--accept", "photo.jpg").status == 0
    cli("convert", "photo.jpg", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert ("<figcaption>The marks here are unclear" in page, "photo.jpg" in page) == (True, False)
    assert {int(answer["text"][-2]) for answer in problem["answers"]} == rows
    assert cli("validate", "--ask", "photo.jpg", stdin=b"2\n").status == 0
    assert moves_in("photo.jpg")[7].row == int(problem["answers"][1]["text"][-2])


@pytest.mark.parametrize("kind", ["a wrong row", "a wrong number of sets", "an action left out", "a wrong count"])
def test_a_clear_slip_stands_and_a_repair_finds_its_line(kind):
    crossed, line, is_legal = slipped(EVENTS, kind, np.random.default_rng(1))
    (read,) = hamlog.read(photographed(crossed))
    repairs = hamlog.find_repairs(read).repairs[:3]
    assert (is_legal, hamlog.validate(read).problem.of_reading) == (False, False)
    assert [line] in [[edit.line for edit in repair.edits] for repair in repairs]


def test_fix_writes_the_game_without_a_cross_that_means_nothing(cli):
    photographed(crosses(EVENTS) | {"1.1": [str(ACTIONS[0].row), "foul"]})
    run = cli("fix", "photo.jpg", "game.txt", "--pick", 1)
    assert "photo.jpg:1: unreadable" in run.out
    assert (run.status, verdicts("game.txt")[0].scores) == (0, SCORES)


def test_an_empty_line_is_skipped_with_a_warning():
    (read,) = hamlog.read(photographed(moved_down(crosses(EVENTS), 10)))
    assert (read.events[1:], [warning[:8] for warning in hamlog.validate(read).warnings]) == (EVENTS[1:], ["line 10:"])


def test_a_skipped_line_with_ink_in_it_is_a_doubt():
    rng = np.random.default_rng(1)
    # Gone over so often that they count as cancelled.
    heavy = filled_in(sheet_for(EVENTS), {"10.1": ["3"], "10.2": ["5"]}, Hand(shape="filling", dots=0), rng)
    paper = np.minimum(heavy, filled_in(sheet_for(EVENTS), moved_down(crosses(EVENTS), 10), Hand(), rng))
    (read,) = hamlog.read(write("photo.jpg", photo(paper, Shot(pixels=1600), rng)))
    assert (read.problem.code, read.problem.line, read.events[1:]) == ("doubtful", 10, EVENTS[1:])
    entries = [entry for answer in read.problem.question.answers for entry in answer.settings["accept"]]
    assert entries == ["photo.jpg:10: -; -", "photo.jpg:10: 3; 5"]


def test_a_struck_line_and_a_note_are_passed_over_with_a_warning():
    note = turns_of(EVENTS) + 5
    write("photo.jpg", with_struck_line(EVENTS, 10, np.random.default_rng(1), note=note, pixels=1600))
    (read,) = hamlog.read("photo.jpg")
    struck, noted = hamlog.validate(read).warnings
    assert (read.events[1:], read.problem) == (EVENTS[1:], None)
    assert (struck.startswith("line 10: This line is struck through"), "note" in noted) == (True, True)


@pytest.mark.parametrize(("apart", "whole"), [(1, 2), (0.2, 1)], ids=["side by side", "one under the other"])
def test_every_whole_sheet_in_a_picture_is_a_game_and_a_part_of_one_is_told_of(apart, whole):
    rng, games = np.random.default_rng(1), [EVENTS, game(1)]
    left, right = (Image.fromarray(filled_in(sheet_for(one), crosses(one), Hand(), rng)) for one in games)
    table = Image.new("RGB", (round(left.width * (1 + apart)), left.height))
    table.paste(right, (table.width - right.width, 0))
    table.paste(left)
    read = list(hamlog.read(write("photo.jpg", photo(np.asarray(table), Shot(pixels=2400, turn=180), rng))))
    assert [one.events[1:] for one in read] == [one[1:] for one in games[:whole]]
    assert ["another tick sheet" in warning for warning in hamlog.validate(read[0]).warnings] == [True] * (2 - whole)


def test_a_back_that_does_not_fit_is_suspected_before_the_counts():
    crossed = crosses(EVENTS)
    for _ in range(62 - turns_of(EVENTS)):
        crossed = moved_down(crossed, 30)
    Path(photographed(crossed)).rename("front.jpg")
    photographed({"61.1": ["1"], "61.2": ["2"]}, sheet=printed("--players", ",".join(NAMES), side=2))
    (read,) = hamlog.read("front.jpg", back="photo.jpg")
    assert "may belong to another game" in hamlog.validate(read).warnings[-1]
    assert beyond_suspicion(read, hamlog.validate(read).problem) == [101, 102, 103]


def test_the_counts_alone_are_a_game():
    (verdict,) = verdicts(photographed(crosses([START, TALLY])))
    assert (verdict.basis, verdict.scores) == ("tally", tuple(replace(line, blockade=None) for line in SCORES))


def test_a_count_that_is_missing_is_never_taken_for_zero():
    crossed = crosses([START, TALLY])
    del crossed["2.hand"]
    assert problems(photographed(crossed)) == [("unreadable", 102)]


def test_unnamed_seats_are_numbers_that_do_not_count_until_they_are_named(cli):
    photographed(crosses(EVENTS), sheet=printed())
    write("hamlog.toml", 'players = ["Cem", "Anna", "Ben"]')
    unnamed = cli("standings", "--json", "photo.jpg")
    named = cli("standings", "--json", "photo.jpg", "--players", "X,Y,Z")
    assert (unnamed.objects, "--players" in unnamed.err) == ([], True)
    assert {row["name"]: row["total"] for row in named.objects} == {
        name: line.score for name, line in zip("XYZ", SCORES, strict=True)
    }
    cli("convert", "photo.jpg", "photo.jsonl")
    assert cli("standings", "--json", "photo.jsonl").objects == []


def test_players_whom_a_log_calls_by_numbers_do_count(cli):
    start = '{"type":"start","format":1,"players":["1","2","3"]}\n'
    write("numbers.jsonl", start + '{"type":"result","scores":{"1":25,"2":17,"3":19}}\n')
    assert [row["name"] for row in cli("standings", "--json", "numbers.jsonl").objects] == ["1", "3", "2"]


@pytest.mark.parametrize(
    ("crossed", "shot", "advice"),
    [
        ({}, {}, "Nothing is crossed"),
        (crosses(EVENTS), {"shift": 0.2}, "cut off"),
        (crosses(EVENTS), {"blur": 0.55}, "blurred"),
        (crosses(EVENTS), {"pixels": 800}, "too small"),
        (crosses(EVENTS), {"coin": 60}, "covered"),
        (crosses(EVENTS), {"clip": 17}, "covers the code"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_that_cannot_be_read_says_what_is_wrong(crossed, shot, advice):
    (verdict,) = verdicts(photographed(crossed, **shot))
    assert (verdict.problem.code, advice in verdict.problem.message) == ("unreadable", True)
