"""A guess never counts. It is a question in every command, and `--ask` keeps the answer."""

import tomllib
from pathlib import Path

import pytest
from helpers import verdicts, write
from shapes import reading

BEER = "Date,Anna,Ben,Cem,Beer\n2026-03-05,25,17,19,31\n2026-03-12,12,30,18,7\n"
FOREIGN = """Partida,Data,Jogador,Extra,PV
1,2026-03-05,Xi,40,25
1,2026-03-05,Yo,2,17
1,2026-03-05,Zu,31,9
2,2026-03-12,Xi,1,12
2,2026-03-12,Yo,33,30
2,2026-03-12,Zu,7,18
"""
MEANT = ["2026-03-05 Xi 25, Yo 17, Zu 9", "2026-03-12 Xi 12, Yo 30, Zu 18"]


def kept():
    return tomllib.loads(Path("hamlog.toml").read_text("utf-8"))


def test_without_ask_the_message_is_short_and_ends_with_the_command(cli):
    run = cli("validate", write("a.csv", BEER), stdin="1\n")
    assert run.out.splitlines()[0] == (
        'a.csv:2: doubtful: Is "Beer" a player? Likely: Anna 25, Ben 17, Cem 19, Beer 31. '
        "To answer: hamlog validate --ask a.csv"
    )
    assert (run.status, Path("hamlog.toml").exists()) == (2, False)


def test_the_answers_in_json_are_those_that_ask_keeps(cli):
    answers = cli("validate", "--json", write("a.csv", BEER)).objects[0]["problems"][0]["answers"]
    for number, answer in enumerate(answers, 1):
        Path("hamlog.toml").unlink(missing_ok=True)
        run = cli("validate", "--ask", "a.csv", stdin=f"{number}\n")
        assert (run.status, run.err.count('Is "Beer" a player?'), kept()) == (0, 1, answer["settings"])
    assert [answer["settings"] for answer in answers[:2]] == [{"names": ["Beer"]}, {"ignore": ["Beer"]}]


@pytest.mark.parametrize(("typed", "status"), [("\n", 0), ("", 2), ("0\n", 2), ("what?\n99\n1\n", 0)])
def test_an_empty_line_takes_the_first_answer_and_the_end_of_input_none(cli, typed, status):
    run = cli("standings", "--ask", write("a.csv", BEER), stdin=typed)
    assert (run.status, "Beer" in run.out, Path("hamlog.toml").exists()) == (status, not status, not status)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_club_file_keeps_its_comments(cli, newline):
    before = '# Our club\nplayers = ["Anna", "Ben", "Cem"]  # paid up\n\n[aliases]\n# at home\nBenni = "Ben"\n'
    write("hamlog.toml", before.replace("\n", newline))
    cli("validate", "--ask", write("a.csv", BEER), stdin="1\n")
    assert Path("hamlog.toml").read_bytes().decode() == before.replace('"Cem"', '"Cem", "Beer"').replace("\n", newline)


def test_one_answer_settles_a_question_in_every_file(cli):
    Path("club").mkdir()
    write("club/a.csv", BEER)
    write("club/b.txt", "Anna 20, Ben 15, Beer 30")
    run = cli("validate", "--ask", "club", stdin="1\n")
    assert (run.status, run.err.count("a player?"), Path("club/hamlog.toml").exists()) == (0, 1, True)


def test_new_names_are_asked_together_or_one_by_one(cli):
    write("a.txt", "Anna 25, Ben 17, Cem 9\nFlocke 12, Benjo 30, Nachbar 18, Cem 7, Kekse 3")
    answers = cli("validate", "--json", "a.txt").objects[1]["problems"][0]["answers"]
    assert answers[0]["settings"] == {"names": ["Flocke", "Benjo", "Nachbar", "Kekse"]}
    cli("validate", "--ask", "a.txt", stdin=f"{len(answers) + 1}\n1\n4\nBen\n3\n2\n")
    assert kept() == {"names": ["Flocke"], "guests": ["Nachbar"], "ignore": ["Kekse"], "aliases": {"Benjo": "Ben"}}
    assert reading("a.txt")[0][1] == "Flocke 12, Ben 30, Nachbar 18, Cem 7"


def test_a_table_is_shown_with_its_first_games_and_the_columns_can_be_picked(cli):
    answers = cli("validate", "--json", write("a.csv", FOREIGN)).objects[0]["problems"][0]["answers"]
    run = cli("validate", "--ask", "a.csv", stdin=f"{len(answers) + 1}\n5\n3\n1\n2\n1\n")
    assert ("Partida, Data, Jogador, Extra, PV" in run.err, "Xi 40, Yo 2, Zu 31" in run.err) == (True, True)
    assert (reading("a.csv"), kept()["tables"][0]["seats"]) == ((MEANT, []), [{"name": "Jogador", "score": "PV"}])


def test_an_entry_fits_its_header_in_any_case_and_a_changed_header_is_asked_again():
    header = '["partida", "DATA", "Jogador ", "Extra", "PV", ""]'
    write("hamlog.toml", f'[[tables]]\nheader = {header}\ndate = 2\ngame = [1]\nseats = [{{ name = 3, score = "pv" }}]')
    assert reading(write("a.csv", f"Liga 2026\n{FOREIGN}")) == (MEANT, [])
    assert {verdict.problem.code for verdict in verdicts(write("b.csv", FOREIGN.replace("Extra", "X")))} == {"doubtful"}


@pytest.mark.parametrize(
    ("entry", "sheet"),
    [
        ('only = { a = "ours" }', "a,b,c,d\nours,25,17,9\ntheirs,1,20,3\nours,12,30,18"),
        ("running = true", "a,b,c,d\n,25,17,9\n,37,47,27"),
        ("turned = true", "a,1,2\nb,25,12\nc,17,30\nd,9,18"),
    ],
)
def test_an_entry_may_filter_rows_take_totals_apart_or_turn_the_table(entry, sheet):
    seats = ", ".join(f'{{ player = "{name}", score = {at} }}' for at, name in enumerate(("Xi", "Yo", "Zu"), 2))
    write("hamlog.toml", f'[[tables]]\nheader = ["a", "b", "c", "d"]\nseats = [{seats}]\n{entry}')
    assert reading(write("a.csv", sheet)) == ([game[11:] for game in MEANT], [])


def test_no_answer_takes_a_player_out_of_other_games(cli):
    write("a.txt", "Anna 25, Ben 17, Cem 9\n\nBen\nAnna 12, Dora 30, Cem 18\n\nBen won with 21, Anna had 9, Cem 14")
    for game in cli("validate", "--json", "a.txt").objects:
        for answer in (answer for problem in game["problems"] for answer in problem["answers"]):
            assert reading("a.txt", ignore=answer["settings"].get("ignore", []))[0][0] == "Anna 25, Ben 17, Cem 9"


def test_the_verdict_names_the_numbers_that_were_set_aside(cli):
    sheet = "Nr,Anna,Ben,Cem,Kasse,Beer\n1,25,17,19,4,31\nTotal,25,17,19,,\n"
    assert (
        'no date. Set aside: "Kasse" (money), "Beer" (set to be ignored), "Total" (totals).'
        in cli("validate", write("a.csv", sheet), "--ignore", "Beer").out
    )


@pytest.mark.parametrize("command", ["score", "standings", "replay", "review", "convert", "fix"])
def test_no_command_names_the_winner_of_a_guess_until_it_is_accepted(cli, command):
    arguments = [command, write("a.csv", BEER), *(["out.csv"] if command in ("convert", "fix") else [])]
    run = cli(*arguments)
    assert (run.status, "doubtful" in run.out + run.err, "wins" in run.out) == (2, True, False)
    assert not Path("out.csv").exists()
    accepted = cli(*arguments, "--accept", "beer")
    assert (accepted.status, "doubtful" in accepted.out + accepted.err) == (0, False)


def test_pages_say_that_a_game_is_doubtful_and_the_seasons_does_not_quote_it(cli):
    cli("convert", write("a.csv", BEER), "game.html")
    page = Path("game.html").read_text("utf-8")
    assert ("rests on a guess" in page, "Beer wins" in page) == (True, False)
    write("a.txt", "Anna 25, Ben 17, Cem 9")
    write("b.txt", "05.03.26, 22:00 - Ben: the doctor said Xray 12, Urology 14, Ward 9, Anna 3, Ben 9")
    cli("standings", "a.txt", "b.txt", "--out", "season.html")
    page = Path("season.html").read_text("utf-8")
    assert ("would have to be guessed" in page, "doctor" in page, "Urology" in page) == (True, False, False)


def test_a_doubt_wins_over_a_rule_that_the_guess_breaks():
    (verdict,) = verdicts(write("a.csv", "Anna,Ben,Cem,Beer\n25,17,19,99\n"))
    assert verdict.problem.code == "doubtful"


def test_running_totals_may_grow_as_large_as_a_spreadsheets_dates(cli):
    rows = (f"{45 * game},{27 * game},{22 * game}\n" for game in range(1, 801))
    cli("validate", "--ask", "--json", write("a.csv", "Anna,Ben,Cem\n" + "".join(rows)), stdin="\n")
    assert reading("a.csv") == (["Anna 45, Ben 27, Cem 22"] * 800, [])


def test_a_row_that_is_accepted_as_the_pile_is_no_longer_unreadable(cli):
    write("pad.csv", ",Anna,Ben,Cem\nCheeks,34,28,30\nHand,3,6,2\nTotal,31,22,28\n")
    assert cli("validate", "--ask", "pad.csv", stdin="\n").status == 0
