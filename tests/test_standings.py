import unicodedata

from helpers import SAMPLES, played, write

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
    assert lines[0] == "name,games,wins,total,average,rating"
    assert any(line.startswith("'=Cem,2,1,45,") for line in lines)
