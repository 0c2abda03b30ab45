"""Telling hamlog what a sheet cannot: flags, keywords and hamlog.toml."""

from pathlib import Path

import pytest
from helpers import write
from shapes import reading

import hamlog

SHEET = "Date,Anna,Ben,Cem,Bonbons\n03/04/2026,25,17,9,12\n05/04/2026,12,30,18,20\n"
MEANT = ["2026-04-03 Anna 25, Ben 17, Cem 9", "2026-04-05 Anna 12, Ben 30, Cem 18"]


def test_a_date_that_reads_two_ways_names_the_setting_that_decides_it():
    games, said = reading(write("a.csv", SHEET), players=["Anna", "Ben", "Cem", "Bonbons"])
    assert games[0] == "Anna 25, Ben 17, Cem 9, Bonbons 12"
    assert ["--dates" in doubt for doubt in said] == [True, True]


def test_keywords_settle_it_from_python():
    assert reading(write("a.csv", SHEET), dates="dmy", ignore=["bonbons"]) == (MEANT, [])


def test_a_club_with_players_is_asked_about_any_other_name():
    games, said = reading(write("a.csv", SHEET.replace("Bonbons", "Emil")), dates="dmy", players=["anna", "Ben", "Cem"])
    assert (games, said[0].startswith('Is "Emil" a player?')) == ([], True)


def test_a_listed_player_is_one_whatever_the_name_looks_like():
    sheet = write("a.csv", "Anna,Ben,Kasse,Total\n25,17,9,21\n")
    assert reading(sheet, players=["Anna", "Ben", "Kasse", "Total"]) == (["Anna 25, Ben 17, Kasse 9, Total 21"], [])


def test_rows_are_ignored_by_their_label():
    sheet = write("a.csv", ",Anna,Ben,Cem\n1,25,17,9\nTipp,20,20,20\n2,12,30,18\n")
    assert reading(sheet, ignore=["Tipp"]) == (["Anna 25, Ben 17, Cem 9", "Anna 12, Ben 30, Cem 18"], [])


@pytest.mark.parametrize("command", ["validate", "replay", "score", "standings", "convert"])
def test_every_command_that_reads_takes_the_flags(cli, command):
    target = ["-"] if command == "convert" else []
    run = cli(command, write("a.csv", SHEET), *target, "--ignore", "Bonbons", "--dates", "dmy", "--alias", "Cem=Cemal")
    assert (run.status, "--dates" in run.err, "Bonbons 12" in run.out) == (0, False, False)
    assert "Cemal" in run.out


def test_the_nearest_club_file_applies_and_a_flag_wins_over_it(cli):
    Path("club/2026").mkdir(parents=True)
    write("hamlog.toml", 'ignore = ["Anna"]\n')
    write("club/hamlog.toml", 'ignore = ["Bonbons"]\ndates = "dmy"\n[aliases]\nCem = "Cemal"\n')
    sheet = write("club/2026/a.csv", SHEET)
    assert reading(sheet) == ([game.replace("Cem", "Cemal") for game in MEANT], [])
    assert "Anna 25, Cem 9, Bonbons 12; 2026-04-03" in cli("validate", sheet, "--ignore", "Ben").out
    assert str(Path("club/hamlog.toml")) in cli("validate", "--explain", sheet).out


def test_the_clubs_rules_are_for_sheets_that_state_none():
    write("hamlog.toml", "[rules]\nfinish_turn = true\n")
    write("a.txt", "Players: Anna, Ben, Cem\n\nPlayers: Anna, Ben, Cem\nRules: standard\n")
    write("a.jsonl", [hamlog.Start(1, ("Anna", "Ben", "Cem"))])
    rules = [game.start.rules for path in ("a.txt", "a.jsonl") for game in hamlog.read(path)]
    assert rules == [hamlog.Rules(finish_turn=True), None, None]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('ignroe = ["Kasse"]', 'Did you mean "ignore"?'),
        ("[rules]\nfinish_trun = true", 'Did you mean "finish_turn"?'),
        ('dates = "german"', 'dates = "dmy"'),
        ('players = "Anna"', 'players = ["Anna", "Ben"]'),
        ('[[tables]]\nheader = ["a", "b"]\nseats = [{ name = "a", score = "c" }]', '"c"'),
        ('[[tables]]\nheader = ["a", "b"]\nseats = [{ name = "a" }]', "score"),
        ("\nignore: Kasse", "Line 2 is not TOML"),
    ],
)
def test_a_club_file_that_is_wrong_is_an_error(cli, text, cause):
    write("hamlog.toml", text)
    run = cli("validate", write("a.csv", SHEET))
    assert (run.status, "hamlog.toml" in run.out + run.err, cause in run.out + run.err) == (2, True, True)
