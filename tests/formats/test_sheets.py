import datetime
import unicodedata
from random import Random

import pytest
from helpers import DB, DG, FIXTURES, LB, LG, NAMES, OR, RE, SAMPLES, YE, events_in, problems, verdicts, write

from hamlog import Block, Foul, Hamster, Note, Result, Rules, Score, Start

PLAYERS = "Players: Jürgen, Jean-Luc, Sara, Ben\n"
TALLY = "player,pile,hand,score\nAnna,41,4,37\nBen,24,7,17\nCem,29,9,20\n"


def scores_in(path):
    found = verdicts(path)
    assert [verdict.problem for verdict in found] == [None] * len(found)
    return [[(line.name, line.score) for line in verdict.scores] for verdict in found]


def test_the_move_list_of_the_format():
    text = """Club night
        Players: Anna, Ben, Cem
        Date: 2026-12-20
        Rules: finish_turn = yes, lay_all_sets = no
        Hand Anna: R ?
        Rows: DG LB O R R R DG LG

        Anna: take 7 + LG DB ?; block 1 DG
        Ben: take 1 (DG Y); take 2          # becomes a note
        Anna: score from Ben (LB); foul LG
        Result: Anna 12, Ben 9, Cem -2
        Winner: Anna"""
    hands, rows = ((RE, "?"), ("?", "?"), ("?", "?")), (DG, LB, OR, RE, RE, RE, DG, LG)
    assert events_in(write("game.txt", text)) == [
        Start(1, NAMES, hands, rows, Rules(finish_turn=True), date=datetime.date(2026, 12, 20)),
        Hamster("Anna", 7, (LG, DB, "?")),
        Block("Anna", DG, 1),
        Hamster("Ben", 1, took=(DG, YE)),
        Hamster("Ben", 2),
        Note("becomes a note"),
        Score("Anna", "Ben", (LB,)),
        Foul("Anna", LG),
        Result({"Anna": 12, "Ben": 9, "Cem": -2}, ("Anna",)),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Jürgen: take 3; block 2 LB",
        "JÜRGEN: TAKE 3; BLOCK LB 2",
        "juergen take 3, block lb x2.",
        unicodedata.normalize("NFD", "12. Jürgen: takes row 3 and blocks two light blue cards"),
        "\t•\tJürgen : Take\xa03 / Block 2× LB",
        "Jü t3 b2LB",
        "- [x] Jürgen – take row #3, then lays LB LB",
        "Turn 4: Jürgen took 3 & blocked 1 set of light-blue",
        "#7 **Jürgen:** take 3 + block LB (2)",
        "Jürgen nimmt Reihe 3 und legt 2 hellblaue Karten ab",
        "3) Jürgen: hamstern 3; blockieren 2 HB",
        "Jürgen: Reihe 3 genommen, legt 2 HB",
        "Jürgen:\n  take 3\n  block 2 light_blue",
    ],
)
def test_a_turn_reads_the_same_however_it_is_typed(line):
    assert events_in(write("game.txt", PLAYERS + line))[1:] == [Hamster("Jürgen", 3), Block("Jürgen", LB, 2)]


@pytest.mark.parametrize(
    ("line", "events"),
    [
        ("S s B b1LG", [Score("Sara", "Ben"), Block("Sara", LG, 1)]),
        ("B s b1LG", [Score("Ben"), Block("Ben", LG, 1)]),
        ("B s S t1", [Score("Ben", "Sara"), Hamster("Ben", 1)]),
        ("Ben: score (JL)", [Score("Ben", "Jean-Luc")]),
        ("Ben: score (R R)", [Score("Ben", gift=(RE, RE))]),
        ("Ben punktet von Jean–Luc und nimmt 1", [Score("Ben", "Jean-Luc"), Hamster("Ben", 1)]),
        ("Ben scores (gets 1 from Sara)", [Score("Ben", "Sara", ("?",))]),
        ("Ben: von Sara punkten, 2 hellblaue legen", [Score("Ben", "Sara"), Block("Ben", LB, 2)]),
        ("Ben: take 1+2, new: R R Y", [Hamster("Ben", 1), Hamster("Ben", 2, (RE, RE, YE))]),
        ("Ben takes rows 1 and 2", [Hamster("Ben", 1), Hamster("Ben", 2)]),
        ("Ben: take 1 (2 red, yellow) +RYLB", [Hamster("Ben", 1, (RE, YE, LB), (RE, RE, YE))]),
        ("Ben: take 1 Sara: take 2", [Hamster("Ben", 1), Hamster("Sara", 2)]),
    ],
)
def test_initials_and_short_forms_are_told_from_verbs(line, events):
    assert events_in(write("game.txt", PLAYERS + line))[1:] == events


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("J: take 1", "could be Jürgen or Jean-Luc"),
        ("Ben: tkae 1", 'Did you mean "take"'),
        ("Ben: take 2 twice", '"twice" is not understood'),
        ("Ben: take 2 3", '"3" is not understood'),
        ("Ben: take", "the number of a row"),
        ("Ben: block 2 blue", "light blue (LB) or dark blue (DB)"),
        ("Ben: block LB DB", "one color"),
        ("Ben: take 1 (R or Y)", '"or" is not understood'),
        ("Ben scores, Sara gives", '"gives" is not understood'),
        ("Ben: take 1 ?", '"?" is not understood'),
        ("Rules: finnish_turn = yes", "house rules"),
        ("Result: Ben 12 13", "unclear"),
        ("Result: 12, 9, -2", "belong to no players"),
        ("a lovely evening", "not understood"),
    ],
)
def test_what_is_not_understood_is_never_skipped(line, cause):
    (verdict,) = verdicts(write("game.txt", PLAYERS + line))
    assert (verdict.problem.code, verdict.problem.line, verdict.problem.text) == ("unreadable", 2, line)
    assert cause in verdict.problem.message


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Players: Anna/Ben/Cem", NAMES),
        ("Players Anna Ben Cem", NAMES),
        ("Spieler (3): 1. Anna 2. Ben 3. Cem", NAMES),
        ("Players: Anna (starts), Ben & Cem.", NAMES),
        ('Players: AC/DC, Anna Lena, "Ben, Jr."', ("AC/DC", "Anna Lena", "Ben, Jr.")),
    ],
)
def test_the_players_are_told_apart(line, names):
    assert events_in(write("game.txt", line))[0].players == names


def test_sets_written_for_cards_get_the_right_count():
    assert "for 1 set write 2" in verdicts(write("game.txt", PLAYERS + "Jürgen: block 1 DB"))[0].problem.message


def test_one_bad_game_does_not_hide_the_others():
    text = PLAYERS + "Jürgen: tkae 1\nBen: take 1\n\nSecond game\n" + PLAYERS + "Ben: take 1\n" + PLAYERS
    assert problems(write("games.txt", text)) == [("unreadable", 2), ("out-of-turn", 7), None]


@pytest.mark.parametrize(
    "result",
    [
        "Result: Anna 12, Ben 9, Cem -2",
        "Endstand: 1. Anna 12 Punkte, 2. Ben 9 Punkte, 3. Cem −2 Punkte",
        "Final score: A: 12; B: 9; C: -2",
        "Result: Anna - 12, Ben - 9, Cem - -2",
        "Result: Anna = 12 Ben = 9 Cem = -2",
        "Result: 12, 9, -2",
        "Result:\nAnna 12\nBen 9\nCem -2",
    ],
)
def test_a_result_reads_the_same_however_it_is_typed(result):
    assert events_in(write("game.txt", "Players: Anna, Ben and Cem\n" + result))[1:] == [
        Result({"Anna": 12, "Ben": 9, "Cem": -2})
    ]


@pytest.mark.parametrize(
    "text",
    [
        TALLY,
        "Club night, winter;;\n\n" + TALLY.replace(",", ";"),
        TALLY.replace(",", "\t"),
        TALLY.replace(",", "   "),
        TALLY.replace("\n", "\n\n"),
        TALLY + "Total,94,20,74\n",
        TALLY + ",94,20,74\n",
        TALLY.replace("player", ""),
        "| Name | Score |\n|---|---|\n| Anna | 37 |\n| Ben | 17 |\n| Cem | 20 |\n",
        "#,Cards in hand,Player name,Score pile,Remarks\n1,-4,Anna,41,3 fouls\n2,-7,Ben,24,\n3,-9,Cem,29,\n",
        "Name;Punkte;Handkarten;Gesamt;Sieger\nAnna;41;4;37,00;Anna\nBen;24;7;17,00;\nCem;29;9;20,00;\n",
        ",Anna,Ben,Cem\npile,41,24,29\nhand,-4,-7,-9\n,37,17,20\nwinner,x,,\n",
        "Players,Anna,Ben,Cem\nPile,41,24,29\nHand,4,7,9\nTotal,37,17,20\n",
        "Datum;Anna;Dora;Ben;Cem;Sieger\n20.12.26;37;;17;20;Anna\nSumme;37;0;17;20;\n",
        "Anna,Ben,Cem\n37,17,20\n",
        "Game,Anna,Ben,Cem\n1,41-4,24-7=17,29 - 9\n",
        "Player,Game 1,Total\nAnna,37,37\nBen,17,17\nCem,20,20\n",
        "Hamsterbacke 2026\nAnna 41 - 4 = 37\nBen: 24-7=17\n• Cem 29 – 9 = 20\nWinner: Anna\n",
        "Anna: 37\nBen: 17\nCem: 20\n",
        "Spieleabend 12\nAnna 37\nBen 17\nCem 20\nAnna gewinnt!\n",
        "Game  Anna  Ben  Cem\n1  37  17  20\n",
        "Game,Anna,Dora,Ben,Cem,Dauer\n1,37*,n/a,17,20,25\nBest,37,,17,20,\nEndstand,37,,17,20,\n",
        ",Anna,Ben,Cem\nPunkte,41,24,29\nHandkarten,4,7,9\nGesamt,37,17,20\nSpiel 2\nStapel\nHand\nSumme,0,0,0\n",
        TALLY.replace("Anna", "Anna 👑") + "Tom,-,-,-\n\nAnna,,,0\nBen,,,0\nCem,,,0\n",
        "Anna pile 41, hand 4\nBen pile 24, hand 7\nCem pile 29, hand 9\n",
    ],
)
def test_final_scores_read_the_same_in_any_layout(text):
    assert scores_in(write("sheet", text)) == [[("Anna", 37), ("Ben", 17), ("Cem", 20)]]


@pytest.mark.parametrize(
    "text",
    [
        "Round,Anna,Ben,Cem\n1,take 1; take 2,take 3 / take 4,t5 t6\n2,take 7\n",
        "Spiel am Donnerstag\nAnna;Ben;Cem\ntake 1, take 2;take 3, take 4;take 5, take 6\ntake 7;-;-\n",
        "Round,Anna,,Ben,,Cem,\n1,take 1,take 2,take 3,take 4,take 5,take 6\n2,take 7\n",
        "Round,Anna,Ben,Cem\n1,take 1,take 3,take 5\n,take 2,take 4,take 6\n2,take 7\n",
        "Player,Round 1,Round 2\nAnna,t1 t2,t7\nBen,t3 t4,\nCem,t5 t6,\n",
        "Players,Anna,Ben,Cem\nReihe,Aktion,Spieler\n1,take,Anna\n2,take,\n\n3,nimmt,B\n4,t,B\n5,t,C\n6,t,C\n7,t,A\n",
        "player,action,row\nAnna,t,1\nAnna,t,2\nBen,t,3\nBen,t,4\nCem,t,5\nCem,t,6\nAnna,t,7\n",
        "Players:\n- Anna\n- Ben\n- Cem\n\nMoves:\nA t1 t2\nB t3 t4\nC t5 t6\nA t7\nGame over\n",
        "Players,Anna,Ben,Cem\nplayer,action\nAnna,take 1; take 2\nBen,t3 t4\nCem,t5 t6\nAnna,take 7\n",
        "Anna, Ben, Cem\n\nRound 1\nA t1 t2\nB t3 t4\nC t5 t6\nA t7\n",
        "Players,Anna,Ben,Cem\nAnna,take 1,take 2\nBen,take 3,take 4\nCem,take 5,take 6\nAnna,take 7,\n",
    ],
)
def test_moves_read_the_same_in_any_layout(text):
    moves = [Hamster(NAMES[(row - 1) // 2 % 3], row) for row in range(1, 8)]
    assert events_in(write("sheet.csv", text)) == [Start(1, NAMES), *moves]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (TALLY.replace("17", "18"), "wrong-result", 3),
        (TALLY.replace("29,", "-29,"), "wrong-tally", 4),
        (TALLY.replace("24", "2.4"), "unreadable", 3),
        (TALLY.replace("Ben", ""), "unreadable", 3),
        ("player,pile,hand,bonus\nAnna,41,4,1\nBen,24,7,0\nCem,29,9,2\n", "doubtful", 1),
        (TALLY.replace("hand", "hnad"), "doubtful", 1),
        (TALLY.replace("Cem", '"Cem'), "unreadable", 4),
        (TALLY.replace("Cem", "anna"), "bad-setup", 2),
        ("player,score,winner\nAnna,37,\nBen,17,x\nCem,20,\n", "wrong-result", 2),
        (",Anna,Ben,Cem\npile,41,24,29\nhand,4,7,9\nSum,37,18,20\n", "wrong-result", 4),
        (",Anna,Ben,Cem\npile,41,24,29\nhand,4,7,9\nbonus,1,0,2\n", "unreadable", 4),
        ("Anna 41 - 4 = 37\nBen 24 - x = 17\nCem 29 - 9 = 20\n", "unreadable", 2),
        ("Anna: take 1\nPlayers: Anna, Ben, Cem\n", "unreadable", 1),
        ("Players: Anna, Ben, Cem\nRows: R R R\n", "bad-setup", 2),
        ("Players,Anna,Ben,Cem\nplayer,action,row,color\nAnna,take,1,R\n", "unreadable", 3),
    ],
)
def test_a_problem_points_at_the_users_own_row(text, code, line):
    assert problems(write("sheet.csv", text))[0] == (code, line)


@pytest.mark.parametrize(
    "totals",
    [
        "Total: Anna 37, Ben 47, Cem 27",
        "Gesamt\nAnna 37\nBen 47\nCem 27",
        "Endstand: Anna 37, Ben 47, Cem 27",
        "Anna 37\nBen 47\nCem 27",
    ],
)
def test_the_totals_of_several_games_are_no_game(totals):
    found = verdicts(write("notes.txt", f"Anna 25\nBen 17\nCem 9\n\nAnna 12\nBen 30\nCem 18\n\n{totals}"))
    assert [verdict.winners for verdict in found if verdict.valid] == [("Anna",), ("Ben",)]


def test_a_score_of_zero_without_counts_is_a_score():
    text = "player,pile,hand,score\nAnna,,,0\nBen,,,17\nCem,,,0\n"
    assert scores_in(write("sheet.csv", text)) == [[("Anna", 0), ("Ben", 17), ("Cem", 0)]]


def test_a_game_ends_at_an_empty_row_or_where_game_or_date_changes():
    def game(number, day):
        return f"{number},{day},Anna,30\n,,Ben,20\n,,Cem,10\n"

    text = "game,date,player,score\n" + game(1, "1.12.26") + game(2, "") + game(2, "8.12.26") + "\n" + game("", "")
    assert len(scores_in(write("season.csv", text))) == 4


@pytest.mark.parametrize(
    "day",
    [
        "2026-12-03",
        "3.12.26",
        "Do., 03.12.2026",
        "3 Dec 2026",
        "December 3rd, 2026",
        "3. Dezember 2026",
        "46359",
        "2026-12-03 00:00:00",
    ],
)
def test_a_date_reads_the_same_however_it_is_spelled(day):
    assert events_in(write("game.txt", f"Date: {day}\n{PLAYERS}"))[0].date == datetime.date(2026, 12, 3)


def test_a_date_that_reads_two_ways_is_not_guessed():
    write("game.txt", f"{PLAYERS}Date: 03/04/2026\n")
    assert events_in("game.txt")[0].date is None
    assert "2026-04-03" in verdicts("game.txt")[0].warnings[0]
    assert "2026-03-04" in verdicts("game.txt")[0].warnings[0]
    assert verdicts(write("games.txt", f"{PLAYERS}Date: 03/04/2026\n{PLAYERS}Date: 03/24/2026\n"))[0].warnings == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_names_survive_any_encoding_and_line_end(encoding, newline):
    write("sheet.csv", TALLY.replace("Ben", "Björn").replace("\n", newline).encode(encoding))
    assert scores_in("sheet.csv")[0][1] == ("Björn", 17)
    assert bool(verdicts("sheet.csv")[0].warnings) == (not encoding.startswith("utf"))


def test_the_encoding_can_be_named(cli):
    write("sheet.csv", TALLY.replace("Ben", "Łukasz").encode("cp1250"))
    assert "Łukasz" in cli("score", "sheet.csv", "--encoding", "cp1250").out


@pytest.mark.parametrize(
    "name", ["old-mac.csv", "totals-and-remarks.csv", "tab-per-game.ods", "formulas-never-calculated.xlsx"]
)
def test_files_as_spreadsheets_save_them(name):
    assert [dict(game)["Björn"] for game in scores_in(FIXTURES / name)] == [3, 24, 13]


@pytest.mark.parametrize("blank", ["", "-"])
def test_a_player_may_join_a_long_pad_late(blank):
    rows = [f"{10 + game % 7},{20 + game % 5},{9 + game % 11},{blank}\n" for game in range(150)]
    games = scores_in(write("pad.csv", "Anna,Ben,Cem,Dora\n" + "".join(rows) + "21,12,17,24\n"))
    assert [len(game) for game in games] == [3] * 150 + [4]


@pytest.mark.parametrize("seed", range(20))
def test_a_move_tables_columns_may_come_in_any_order(seed):
    players, *rows = (line.split(",") for line in (SAMPLES / "move-table.csv").read_text("utf-8-sig").splitlines())
    order = Random(seed).sample(range(len(rows[0])), len(rows[0]))
    lines = [players, *([row[column] for column in order] for row in rows)]
    shuffled = write("moves.csv", "".join(",".join(line) + "\n" for line in lines))
    assert events_in(shuffled) == events_in(SAMPLES / "move-table.csv")


def test_a_number_before_a_verb_that_takes_none_is_not_understood():
    assert problems(write("a.txt", "Players: Anna, Ben, Cem\nAnna: take 1; 2 punkten")) == [("unreadable", 2)]
