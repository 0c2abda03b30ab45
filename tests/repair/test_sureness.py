"""What hamlog calls sure of a broken game, and whose repair a game gets where several share their rows."""

from pathlib import Path

import pytest
from helpers import played, write
from msgspec.structs import replace

import hamlog
from hamlog import Block, Game, Result

GOOD = played(3)
BLOCK = next(index for index, event in enumerate(GOOD) if isinstance(event, Block))
MISCOUNTED = [*GOOD[:BLOCK], replace(GOOD[BLOCK], count=13), *GOOD[BLOCK + 1 :]]


def advice_for(text, name="sheet.csv"):
    return [hamlog.find_repairs(game) for game in hamlog.read(write(name, text)) if not hamlog.validate(game).valid]


def scores(advice):
    return [line.score for line in advice.repairs[0].scores]


def test_scores_are_sure_only_if_the_moves_lead_to_the_written_result():
    also_in_the_result = [*MISCOUNTED[:-1], Result(GOOD[-1].scores | {"Ben": 99})]
    found = [hamlog.find_repairs(Game(events)) for events in (MISCOUNTED, MISCOUNTED[:-1], also_in_the_result)]
    assert [scores(advice) for advice in found] == [list(GOOD[-1].scores.values())] * 3
    assert [advice.sure for advice in found] == [True, False, False]


def test_sure_scores_do_not_make_the_edits_sure(cli):
    out = cli("validate", write("game.jsonl", MISCOUNTED)).out
    assert "The scores are as good as sure, though the edits may not be." in out
    assert f"Compare line {BLOCK + 1} with the paper" in out


@pytest.mark.parametrize("typed", ["2?", "?2", "2o", "2l", "2/", "2.5", "225"])
def test_a_figure_that_nothing_checks_is_never_sure(typed):
    (advice,) = advice_for(f"Date,Anna,Ben,Cem\n2026-01-01,25,17,9\n2026-01-02,{typed},27,20\n")
    assert (bool(advice.repairs), advice.sure) == (True, False)


@pytest.mark.parametrize(
    "sheet",
    [
        "Game,Anna,Ben,Cem,Dora\nGame 1,16,3,16,22\nGame 2,21,?,13,19\nGame 3,22,2,25,21\n",
        "Anna,Ben,Cem,Dora,Emil,Finn\n25,l7,9,21,0,0\n",
        'Anna,Ben,Cem,Dora,Sparbuch\n25,l7,9,21,"4,50"\n12,30,18,-2,"3,20"\n',
    ],
    ids=["Ben as Bet", "absent players", "money"],
)
def test_mending_a_figure_never_changes_who_played(sheet):
    (advice,) = advice_for(sheet)
    assert {tuple(line.name for line in one.scores) for one in advice.repairs} <= {("Anna", "Ben", "Cem", "Dora")}


def test_a_question_mark_may_be_any_digit():
    (advice,) = advice_for("Date,Anna,Ben,Cem\n2026-01-02,2?,27,20\n")
    assert "differ on who wins" in str(advice.summary)
    assert "Anna 2 to 29" in str(advice.summary)


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Anna,Ben,Cem,Sum\n2026-01-01,25,17,9,51\n2026-01-02,{},27,30,86\n2026-01-03,20,22,18,60\n",
        "Player,G1,G2,G3\nAnna,25,{},20\nBen,17,27,22\nCem,9,30,18\nSum,51,86,60\n",
        "player,pile,hand,score\nAnna,33,4,{}\nBen,30,3,27\nCem,31,1,30\n",
    ],
    ids=["sum column", "sum row", "pile and hand"],
)
@pytest.mark.parametrize("typed", ["2?", "2o"])
def test_a_sum_decides_what_a_mistyped_figure_was(sheet, typed):
    (advice,) = advice_for(sheet.format(typed))
    assert scores(advice) == [29, 27, 30]


@pytest.mark.parametrize(
    ("row", "sure"), [("2l,27,30,78", True), ("2o,27,30,86", False), ("2l,27,30,99", False), ("2l,2?,30,78", False)]
)
def test_a_sum_makes_a_guess_sure_only_by_checking_it(row, sure):
    (advice,) = advice_for(f"Date,Anna,Ben,Cem,Sum\n2026-01-01,25,17,9,51\n2026-01-02,{row}\n2026-01-03,12,3,14,29\n")
    assert advice.sure == sure


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("turned.csv", "Player,G1,G2,G3\nAnna,25,2l,2O\nBen,17,27,22\nCem,9,30,l8\n"),
        ("numbered.csv", "Player,1,2,3\nAnna,25,2l,2O\nBen,17,27,22\nCem,9,30,18\n"),
        ("beside.csv", "player,score,,player,score\nAnna,2l,,Anna,2O\nBen,27,,Ben,22\nCem,30,,Cem,18\n"),
        ("pipes.md", "| Player | G1 | G2 |\n|--|--|--|\n| Anna | 2l | 2O |\n| Ben | 27 | 22 |\n| Cem | 30 | 18 |\n"),
        ("spaces.txt", "Player  G1  G2\nAnna    2l  20\nBen     27  22\nCem     30  l8\n"),
    ],
)
def test_games_in_the_same_rows_each_get_their_own_repair(cli, name, sheet):
    assert [scores(advice) for advice in advice_for(sheet, name)] == [[21, 27, 30], [20, 22, 18]]
    assert cli("fix", name, f"mended-{name}", "--pick", 1).status == 0
    assert Path(f"mended-{name}").read_text() == sheet.replace("2l", "21").replace("2O", "20").replace("l8", "18")


def test_two_games_with_the_same_slip_are_told_apart():
    rows = ["player,pile,hand,score", "Anna,30,4,62", "Ben,24,7,17", "Cem,29,9,20"]
    found = advice_for("".join(f"{row},,{row}\n" for row in rows))
    assert [advice.repairs[0].edits[0].text for advice in found] == [
        "Anna,30,4,26,,Anna,30,4,62",
        "Anna,30,4,62,,Anna,30,4,26",
    ]
