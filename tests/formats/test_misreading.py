"""What holds for any sheet: its arrangement changes no game, and nothing in it is lost or misread in silence."""

import datetime
import re

import pytest
from helpers import SAMPLES, events_in, problems, verdicts, write
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from shapes import SHAPES, reading, sheet_of

import hamlog
from hamlog import Count, Note, Tally

MEMBERS = ("Anna", "Ben", "Cem", "Dora", "Jürgen")
TYPOS = ("2l", "21?", "21 (late)", "~21", "2O", "l7", "2 1", "21..")


@st.composite
def seasons(draw):
    """Two to five games of the same players."""
    names, rng = draw(st.permutations(MEMBERS))[: draw(st.integers(3, 5))], draw(st.randoms(use_true_random=True))
    days = [datetime.date(2026, 3, 5) + datetime.timedelta(weeks=week) for week in range(rng.randint(2, 5))]
    scores = {name: rng.sample(range(6, 90 // len(names)), len(days)) for name in names}
    return [(day, {name: scores[name][index] for name in names}) for index, day in enumerate(days)]


def pad(season):
    return [["Date", *season[0][1]], *([day, *scores.values()] for day, scores in season)]


def long(season):
    return [["Date", "Player", "Score"], *([day, *pair] for day, scores in season for pair in scores.items())]


def seats(season):
    heads = [f"{what} {seat}" for seat in range(1, len(season[0][1]) + 1) for what in ("Player", "Score")]
    return [["Date", *heads], *([day, *(cell for pair in scores.items() for cell in pair)] for day, scores in season)]


def line_for_each_game(season):
    return [[f"{day}: " + ", ".join(f"{name} {score}" for name, score in scores.items())] for day, scores in season]


def line_for_each_player(season):
    return [[line] for day, scores in season for line in (day, *(f"{n} {s}" for n, s in scores.items()), "")]


def read(rows):
    """The valid games, and whether anything was said."""
    path = write("a.csv" if len(rows[0]) > 1 else "a.txt", "".join(";".join(map(str, row)) + "\n" for row in rows))
    found = [(game, hamlog.validate(game)) for game in hamlog.read(path)]
    games = [(game.start.date, {line.name: line.score for line in v.scores}) for game, v in found if v.valid]
    return games, [said for _, v in found for said in (*v.warnings, v.problem) if said]


TABLES = pytest.mark.parametrize("shape", [pad, long, seats])


@TABLES
@given(season=seasons())
def test_turning_a_table_round_changes_no_game(shape, season):
    assert read(shape(season)) == read(list(zip(*shape(season), strict=True))) == (season, [])


@TABLES
@given(season=seasons(), data=st.data())
def test_the_order_of_the_columns_changes_no_game(shape, season, data):
    rows = shape(season)
    order = data.draw(st.permutations(range(len(rows[0]))))
    assert read([[row[index] for index in order] for row in rows]) == (season, [])


@TABLES
@given(season=seasons(), data=st.data())
def test_a_column_of_remarks_changes_no_game(shape, season, data):
    header, *rows = shape(season)
    at = data.draw(st.integers(0, len(header)))
    remarks = st.sampled_from(["", "close one", "at Anna's", "2 bottles of wine", "Ben was 10 min late", "?", "Pizza"])
    column = [data.draw(st.sampled_from(["Notes", "Bemerkung", "Ort"])), *(data.draw(remarks) for _ in rows)]
    rows = [[*row[:at], text, *row[at:]] for row, text in zip([header, *rows], column, strict=True)]
    assert read(rows) == (season, [])


@pytest.mark.parametrize("shape", [pad, long, seats, line_for_each_game, line_for_each_player])
@given(season=seasons(), data=st.data())
def test_a_spoiled_score_is_named_and_changes_no_other_game(shape, season, data):
    index, typo = data.draw(st.integers(0, len(season) - 1)), data.draw(st.sampled_from(TYPOS))
    day, scores = season[index]
    name = data.draw(st.sampled_from(list(scores)))
    games, said = read(shape([*season[:index], (day, scores | {name: typo}), *season[index + 1 :]]))
    assert [game for game in games if game[0] != day] == [*season[:index], *season[index + 1 :]]
    assert said or (day, scores | {name: 21}) in games


@pytest.mark.parametrize("name", [name for name in SHAPES if "\n-> " in SHAPES[name]])
def test_explain_adds_the_roles_and_changes_no_verdict(cli, name):
    plain, explained = (cli("validate", *flags, write(name, sheet_of(name))) for flags in ([], ["--explain"]))
    added = [line for line in explained.out.splitlines() if line not in plain.out.splitlines()]
    assert set(plain.out.splitlines()) < set(explained.out.splitlines())
    assert all(re.match(r" +\d* \|", line) for line in added)


def test_what_is_passed_over_has_its_line_its_text_and_a_reason(cli):
    sheet = "Thursdays\nDate,Anna,Ben,Cem,Kasse,Notes\n2026-03-05,25,17,9,6,close one\n"
    (game,) = cli("validate", "--json", write("a.csv", sheet)).objects
    assert game["passed_over"] == [
        {"line": 1, "text": "Thursdays", "why": "a title"},
        {"line": 3, "text": "6", "why": "money"},
        {"line": 3, "text": "close one", "why": "a remark"},
    ]
    assert "Anna 25, Ben 17, Cem 9; 2026-03-05" in cli("validate", "a.csv").out
    assert 'column 5 "Kasse": money' in cli("validate", "--explain", "a.csv").out


def test_all_unreadable_lines_of_a_game_are_reported_at_once(cli):
    sheet = "Players: Anna, Ben, Cem\nAnna: tkae 1; take 2\nBen: take 3; take 4\nCem: take 5; block 1 purple\n"
    assert re.findall(r"a\.txt:(\d): unreadable", cli("validate", write("a.txt", sheet)).out) == ["2", "4"]


def test_a_blockade_that_was_not_counted_is_not_made_up():
    (game,) = hamlog.read(write("a.csv", "player,pile,hand,blockade\nAnna,41,4,2\nBen,24,7,\nCem,29,9,\n"))
    assert game.events[1] == Tally({"Anna": Count(41, 4, 2), "Ben": Count(24, 7), "Cem": Count(29, 9)})


def test_a_winner_alone_is_checked_and_no_result_is_made_up(cli):
    moves, _, _ = (SAMPLES / "club" / "final.txt").read_text("utf-8").partition("Anna 34 - 0")
    (game,) = hamlog.read(write("right.txt", moves + "Sieger: Anna\n"))
    assert game.events[-1] == Note("Winner: Anna")
    checked = re.search("Checked: [^.]*", cli("validate", "right.txt").out)[0]
    assert ("winner" in checked, "result" in checked) == (True, False)
    assert problems(write("wrong.txt", moves + "Sieger: Ben\n")) == [("wrong-result", moves.count("\n") + 1)]


def test_a_tie_that_was_broken_at_the_table_is_shared_with_a_warning():
    (verdict,) = verdicts(write("a.csv", "Anna,Ben,Cem,Winner\n25,25,9,Ben\n"))
    assert (verdict.valid, verdict.winners, len(verdict.warnings)) == (True, ("Anna", "Ben"), 1)


def test_a_time_of_day_is_kept():
    (game,) = hamlog.read(write("a.csv", "Date,Anna,Ben,Cem\n3/25/2026 9:15 PM,25,17,9\n"))
    assert (game.start.date, game.time) == (datetime.date(2026, 3, 25), datetime.time(21, 15))


def test_the_club_folder_reads_as_it_was_played(cli):
    club = SAMPLES / "club"
    assert {path.name: (len(games := reading(path)[0]), games[-1], reading(path)[1]) for path in club.iterdir()} == {
        "autumn.xlsx": (8, "2026-10-22 Anna 38, Ben 27, Frida 40", []),
        "chat.txt": (3, "2026-11-12 Cem 27, Anna 21, Emil 18, Dora 18, Ben 17", []),
        "bgstats.json": (3, "2026-12-03 Cem 21, Emil 40, Anna 19, Dora 29", []),
        "final.txt": (1, "2026-12-10 Anna 34, Ben 32, Cem 19, Dora 23", []),
    }
    runs = [cli(command, club) for command in ("validate", "standings", "replay")]
    assert [run.status for run in runs] == [0, 0, 0]
    assert re.search(r"Frida +2 +1 +50% +77", runs[1].out)


def test_a_verdicts_warnings_are_text():
    (game,) = hamlog.read(write("a.csv", "Date,Anna,Ben,Cem\n03/04/2026,25,17,9\n"))
    assert hamlog.validate(game).warnings[0].startswith('line 2: The date "03/04/2026"')


@pytest.mark.parametrize("order", [("Moves", "Result"), ("Result", "Moves")])
def test_moves_and_their_result_on_two_tabs_are_one_game(order):
    *moves, result = (SAMPLES / "move-list.txt").read_text("utf-8").strip().splitlines()
    scores = re.findall(r"(\w+) (-?\d+)", result)
    tabs, book = (
        {"Moves": [[line] for line in moves], "Result": [("Name", "Points"), *scores]},
        Workbook(write_only=True),
    )
    for name in order:
        tab = book.create_sheet(name)
        for row in tabs[name]:
            tab.append(row)
    book.save("a.xlsx")
    assert events_in("a.xlsx") == events_in(SAMPLES / "move-list.txt")
