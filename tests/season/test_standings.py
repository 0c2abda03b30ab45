import csv
import datetime
import unicodedata
from pathlib import Path

import pytest
from helpers import SAMPLES, played, write
from openpyxl import load_workbook

from hamlog import Result, Start

SEASON = """date,player,score
2026-01-08,Jürgen,30
,Anna,20
,=Cem,20
2026-01-01,JÜRGI,10
,anna,25
,=Cem,25
"""


def table(run):
    return {row["name"].casefold(): (row["games"], row["wins"], row["total"], row["average"]) for row in run.objects}


def test_names_match_whatever_their_case_form_or_alias(cli):
    write("season.csv", unicodedata.normalize("NFD", SEASON))
    run = cli("standings", "--json", "season.csv", "--alias", "jürgi=Jürgen")
    assert table(run) == {"jürgen": (2, 1, 40, 20), "anna": (2, 1, 45, 22.5), "=cem": (2, 1, 45, 22.5)}


def test_games_are_rated_in_date_order(cli):
    header, *rows = SEASON.splitlines()
    write("a.csv", SEASON)
    write("b.csv", "\n".join([header, *rows[3:], *rows[:3]]))
    assert cli("standings", "--json", "a.csv").objects == cli("standings", "--json", "b.csv").objects


def test_dates_limit_the_season_and_include_their_own_day(cli):
    write("season.csv", SEASON)
    assert table(cli("standings", "--json", "season.csv", "--from", "8.1.2026"))["anna"][2] == 20
    assert table(cli("standings", "--json", "season.csv", "--until", "2026-01-01"))["anna"][2] == 25


def test_unfinished_invalid_and_repeated_games_are_left_out_with_a_warning(cli):
    write("unfinished.jsonl", played()[:9])
    cli("convert", SAMPLES / "move-list.txt", "copy.jsonl")
    run = cli("standings", "--json", SAMPLES / "move-list.txt", SAMPLES / "slip.jsonl", ".")
    assert [games for games, *_ in table(run).values()] == [1, 1, 1]
    assert all(why in run.err for why in ("unfinished", "not valid", "the same game as"))
    assert run.status == 1


def test_equal_scores_in_one_file_are_two_games(cli):
    write("pad.csv", "Game,Anna,Ben,Cem\n1,9,8,7\n2,9,8,7\n")
    assert table(cli("standings", "--json", "pad.csv"))["anna"] == (2, 2, 18, 9)


def test_csv_holds_no_formula(cli):
    lines = cli("standings", "--csv", write("season.csv", SEASON)).out.splitlines()
    assert lines[0] == "name,games,wins,total,average,rating,rank,win_rate"
    assert any(line.startswith("'=Cem,2,1,45,") for line in lines)


def test_csv_for_a_german_reader_has_semicolons_decimal_commas_and_a_mark(cli):
    run = cli("standings", "--csv", write("season.csv", SEASON), "--lang", "de", "--out", "out.csv")
    assert run.out.startswith("\ufeffname;games;wins;total;average;rating;rank;win_rate\n")
    assert "\n'=Cem;2;1;45;22,5;" in run.out
    assert Path("out.csv").read_text("utf-8") == run.out


def test_score_csv_has_a_row_for_each_player_with_the_fields_of_the_json(cli):
    paths = SAMPLES / "tally.csv", write("season.csv", SEASON)
    rows = list(csv.DictReader(cli("score", "--csv", *paths).out.splitlines()))
    seats = [(game, player) for game in cli("score", "--json", *paths).objects for player in game["players"]]
    for row, (game, player) in zip(rows, seats, strict=True):
        assert (row["file"], int(row["game"]), row["basis"]) == (game["file"], game["game"], game["basis"])
        assert (int(row["score"]), row["pile"]) == (player["score"], str(player["pile"] or ""))
        assert row["winners"].lstrip("'") == ", ".join(game["winners"])
    assert rows[-1]["name"] == "'=Cem"


def scores(name, *games, **start):
    """A log of bare scores."""
    return write(name, [event for game in games for event in (Start(1, tuple(game), **start), Result(game))])


def test_ranks_win_rates_and_head_to_head(cli):
    scores("log.jsonl", {"A": 9, "B": 9, "C": 1}, {"A": 5, "B": 5, "D": 7})
    rows = {row["name"]: row for row in cli("standings", "--json", "log.jsonl").objects}
    assert rows["A"]["versus"] == {
        "B": {"ahead": 0, "behind": 0, "level": 2},
        "C": {"ahead": 1, "behind": 0, "level": 0},
        "D": {"ahead": 0, "behind": 1, "level": 0},
    }
    assert [(row["rank"], row["win_rate"]) for row in rows.values()] == [(1, 1), (2, 0.5), (2, 0.5), (4, 0)]


def test_a_minimum_of_games_changes_the_ranks_and_nothing_else(cli):
    scores("log.jsonl", {"A": 9, "B": 8, "C": 1}, {"A": 5, "B": 4, "D": 7})
    everyone = {row["name"]: row for row in cli("standings", "--json", "log.jsonl").objects}
    regulars = cli("standings", "--json", "log.jsonl", "--min-games", 2).objects
    assert regulars == [everyone["A"] | {"rank": 1}, everyone["B"] | {"rank": 2}]
    text = cli("standings", "log.jsonl", "--min-games", 2).out
    assert text.startswith("Ranked by rating")
    assert "fewer than 2 games: C and D" in text


@pytest.mark.parametrize(("early", "late"), [({"time": "19:00"}, {"time": "21:00"}), ({"order": 1}, {"order": 2})])
def test_the_time_of_day_orders_the_games_of_a_date(cli, early, late):
    day = datetime.date(2026, 1, 8)
    scores("early.jsonl", {"A": 9, "B": 8, "C": 1}, date=day, meta=early)
    scores("late.jsonl", {"A": 1, "B": 8, "C": 9}, date=day, meta=late)
    one, other = (
        cli("standings", "--json", *paths).objects
        for paths in (("early.jsonl", "late.jsonl"), ("late.jsonl", "early.jsonl"))
    )
    assert one == other


@pytest.mark.parametrize("counts", [(3, 1), (1, 3), (3, 3, 2)])
def test_a_row_of_bare_scores_is_the_copy_of_one_row_in_another_file(cli, counts):
    files = [scores(f"{index}.jsonl", *[{"A": 9, "B": 8, "C": 1}] * count) for index, count in enumerate(counts)]
    assert table(cli("standings", "--json", *files))["a"][0] == 3


def test_a_game_counts_once_whether_its_moves_or_its_scores_come_first(cli):
    write("moves.jsonl", events := played())
    scores("scores.jsonl", events[-1].scores)
    for files in ("moves.jsonl", "scores.jsonl", "moves.jsonl"), ("scores.jsonl", "moves.jsonl", "moves.jsonl"):
        assert {row["games"] for row in cli("standings", "--json", *files).objects} == {1}


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        *(("Jürgen", other, True) for other in ("Jurgen", "Juergen", "Jürgen K", "Jügren")),
        ("Sarah", "Sara", True),
        ("Anna Meier", "Anna M", True),
        ("Anna M", "Anna K", False),
        ("Anna", "Anja", False),
        ("Daniel", "Daniela", False),
        ("Guest 12", "Guest 21", False),
    ],
)
def test_names_that_look_alike_are_doubted_unless_they_share_a_game(cli, one, other, alike):
    scores("apart.jsonl", {one: 9, "B": 8, "C": 1}, {other: 5, "B": 4, "C": 7})
    scores("together.jsonl", {one: 9, other: 8, "C": 1})
    assert (f"{other}={one}" in cli("standings", "apart.jsonl").err) == alike
    assert cli("standings", "apart.jsonl", "together.jsonl").err == ""


def test_two_regulars_who_never_meet_are_asked_about_once(cli):
    games = [f"{name} {10 + n}, Tom {30 - 2 * n}, Sarah {n * n % 23}" for n, name in enumerate(["Bob", "Robert"] * 4)]
    write("notes.txt", "\n".join(games))
    assert cli("standings", "notes.txt").err == ""
    assert table(cli("standings", "--json", "--ask", "notes.txt", stdin="2\n"))["robert"][0] == 8
    Path("hamlog.toml").unlink()
    assert table(cli("standings", "--json", "--ask", "notes.txt", stdin="\n"))["robert"][0] == 4
    assert cli("standings", "--ask", "notes.txt").err == ""


def test_names_that_are_said_to_be_two_people_get_no_more_warning(cli):
    write("notes.txt", "Sara 25, Ben 17, Cem 9\nSarah 12, Ben 13, Cem 18")
    assert "look like one person" not in cli("standings", "--ask", "notes.txt", stdin="1\n").err


def test_someone_who_is_called_a_guest_is_asked_about(cli):
    write("notes.txt", "Jens (Gast) 25, Ben 17, Cem 9")
    assert set(table(cli("standings", "--json", "--ask", "notes.txt", stdin="\n"))) == {"ben", "cem"}


def test_an_initial_fits_a_player_who_also_has_a_nickname(cli):
    write("hamlog.toml", 'aliases = { Ollie = "Oliver" }')
    assert "oliver" in table(cli("standings", "--json", write("notes.txt", "O 25, Ben 17, Cem 9")))


def test_a_headings_warning_is_told_once_for_all_its_games(cli):
    write("notes.txt", "5 Nov\nAnna 25, Ben 17, Cem 9\nAnna 12, Ben 30, Cem 18")
    assert cli("standings", "notes.txt").err.count("not a whole date") == 1


def test_the_workbook_has_real_numbers_and_dates_and_no_formula(cli):
    write("unfinished.jsonl", played()[:9])
    run = cli("standings", "--json", write("season.csv", SEASON), "unfinished.jsonl", "--out", "season.xlsx")
    book = load_workbook("season.xlsx")
    tabs = {tab.title: list(tab.values)[1:] for tab in book}
    assert [row[:4] for row in tabs["Table"]] == [(r["rank"], r["name"], r["rating"], r["games"]) for r in run.objects]
    assert tabs["Games"][0][:5] == (1, datetime.datetime(2026, 1, 1), None, "JÜRGI", 10)
    assert ("Best score", 30, "Jürgen", 2, datetime.datetime(2026, 1, 8)) in tabs["Records"]
    assert ("Longest streak of wins", 1, "=Cem", 1, datetime.datetime(2026, 1, 1)) in tabs["Records"]
    assert tabs["Left out"] == [(None, "Anna, Ben, Cem", "log", "Left out, as it is unfinished.")]
    assert not [cell for tab in book for row in tab for cell in row if cell.data_type == "f"]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_season_files_in_the_folder_are_not_read_as_games(cli, lang):
    write("games.csv", SEASON)
    before = cli("standings", "--json", ".")
    for out in "season.html", "season.xlsx", "season.csv":
        assert cli("standings", ".", "--out", out, "--lang", lang).status == 0
    after = cli("standings", "--json", ".")
    assert (after.status, after.out) == (0, before.out)


def test_out_never_replaces_games_and_writes_no_empty_season(cli):
    write("games.csv", SEASON)
    write("season.html", "last week's")
    assert cli("standings", ".", "--out", "games.csv", "--force").status == 2
    assert cli("standings", "games.csv", "--out", "season.html").status == 2
    assert cli("standings", "typo.csv", "--out", "season.html", "--force").status == 2
    assert (Path("games.csv").read_text("utf-8"), Path("season.html").read_text("utf-8")) == (SEASON, "last week's")
