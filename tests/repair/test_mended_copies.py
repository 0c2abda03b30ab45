"""The copy that `fix` writes differs from its source in the repair, and in nothing else."""

import datetime
from pathlib import Path

import pytest
from helpers import FIXTURES, played, problems, write
from openpyxl import Workbook, load_workbook

from hamlog.formats.converting import write_games

ODF = {"o": "office", "t": "table", "x": "text"}


def mended(cli, name, content):
    assert cli("fix", write(name, content), f"mended-{name}", "--pick", 1).status == 0
    return Path(f"mended-{name}").read_bytes().decode()


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("quoted.csv", '"player";"pile";"hand";"score"\r\n"Anna";"41";"4";"73"\r\n"Ben";24;7;17\r\n"Cem";29;9;20\r\n'),
        ("padded.csv", "player, pile, hand, score\nAnna  ,   41,    4,    73 ,\nBen, 24, 7, 17\nCem, 29, 9, 20"),
        ("breaks.csv", 'player,pile,hand,score,note\nAnna,41,4,73,"a ""b"",\nc\n"\nBen,24,7,17,\nCem,29,9,20,\n'),
        ("list.md", "- Results\n\n  | Player | Pile | Hand | Score |\n  |--|--|--|--|\n  | Anna | 41 | 4 | 73 |  \n"
         "  | Ben | 24 | 7 | 17 |\n  | Cem | 29 | 9 | 20 |\n"),
        ("sums.txt", "\tZoe\u0308\xa041 - 4 =\xa073\n\tBen 24 - 7 = 17\n\tCem 29 - 9 = 20\n"),
    ],
)  # fmt: skip
def test_an_edited_row_keeps_its_quotes_and_spaces(cli, name, sheet):
    assert mended(cli, name, sheet) == sheet.replace("73", "37")


def test_a_new_line_is_indented_like_its_neighbor(cli):
    sheet = "Players: Anna, Ben, Cem\n  Anna: take 1; take 2\n  Cem: take 3; take 4\n  Anna: take 5; take 6\n"
    assert cli("fix", write("game.txt", sheet), "out.txt", "--pick", 1, "--trust", "1-4").status == 0
    assert Path("out.txt").read_text().splitlines()[2].startswith("  Ben: ")


def test_an_edited_line_of_a_log_keeps_its_other_fields_as_they_were_typed(cli):
    log = (
        '{"type": "start", "format": 1, "players": ["Anna", "Ben", "Cem"]}\n'
        ' {"at": "2026-01-01T10:00:00+00:00", "row": 44, "took": null, "player": "Anna", "type": "hamster"}\n'
    )
    assert mended(cli, "game.jsonl", log) == log.replace("44", "4")


@pytest.mark.parametrize(
    ("name", "row"), [("game.csv", "{},{},{},{}\n"), ("game.md", "| {} | {} | {} | {} |\n")], ids=["csv", "Markdown"]
)
def test_a_move_that_is_struck_out_leaves_its_note(cli, name, row):
    moves = [("Anna", "take 1", "late"), ("Anna", "take 2", "tea"), ("Anna", "take 2", "owes 5"), ("Ben", "take 3", "")]
    rows = [("nr", "player", "action", "note"), *((number, *move) for number, move in enumerate(moves, 1))]
    copy = mended(cli, name, "Players: Anna, Ben, Cem\n\n" + "".join(row.format(*cells) for cells in rows))
    assert [copy.count(text) for text in ("take 2", "late", "tea", "owes 5")] == [1, 1, 1, 1]
    assert problems(f"mended-{name}") == [None]


def test_a_note_may_be_all_that_is_left_of_its_row(cli):
    sheet = "Players,Anna,Ben,Cem\nplayer,action,note\nAnna,take 1,\nAnna,take 2,\n{},pizza came\nBen,take 3,\n"
    assert mended(cli, "game.csv", sheet.format("Anna,take 2")) == sheet.format(",")


def test_a_row_typed_twice_goes_whole(cli):
    sheet = "Players,Anna,Ben,Cem\nnr,player,action,note\n1,Anna,take 1,\n2,Anna,take 2,tea\n{}4,Ben,take 3,\n"
    assert mended(cli, "game.csv", sheet.format("3,Anna,take 2,tea\n")) == sheet.format("")


def values(path):
    return [[value for value in row if value is not None] for row in load_workbook(path).worksheets[0].values]


@pytest.mark.parametrize("iso_dates", [False, True])
def test_a_workbooks_cells_keep_their_types(cli, iso_dates):
    rows = [
        ["Date", "Time", "Anna", "Ben", "Cem", "Winner", "Kasse", "Note"],
        [datetime.datetime(2026, 3, 5), datetime.time(19, 30), 5, 27, 19, "Anna", 2.5, "007"],
        [datetime.datetime(2026, 4, 9, 20, 15), datetime.time(20, 15), 6, "17", 29, "Cem", 15000, "2026-01-01"],
        [datetime.datetime(2026, 4, 10), datetime.time(21), 7, 18, 28, "Cem", -0.125, True],
    ]
    book = Workbook(iso_dates=iso_dates)
    for row in rows:
        book.active.append(row)
    book.save("in.xlsx")
    assert cli("fix", "in.xlsx", "out.xlsx", "--pick", 1).status == 0
    rows[1][5] = "Ben"
    assert values("out.xlsx") == rows


def test_an_open_document_keeps_its_types_too(cli):
    sheet = (FIXTURES / "libreoffice.fods").read_text(encoding="utf-8")
    cli("fix", write("in.fods", sheet.replace("#DIV/0!", "#7")), "out.xlsx", "--pick", 1)
    assert datetime.datetime(2026, 11, 21, 19, 30) in values("out.xlsx")[3]


def test_tabs_get_names_that_excel_allows(cli):
    table = "".join(
        "<t:table-row>" + "".join(f"<t:table-cell><x:p>{cell}</x:p></t:table-cell>" for cell in row) + "</t:table-row>"
        for row in [("Anna", "Ben", "Cem", "Winner"), (5, 27, 19, "Anna")]
    )
    tabs = "".join(f'<t:table t:name="{name}">{table}</t:table>' for name in ("'Games 1/2'", "games 1:2"))
    spaces = (f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in ODF.items())
    write(
        "in.fods", f"<o:document {' '.join(spaces)}><o:body><o:spreadsheet>{tabs}</o:spreadsheet></o:body></o:document>"
    )
    cli("fix", "in.fods", "out.xlsx", "--pick", 1)
    assert load_workbook("out.xlsx").sheetnames == ["Games 1_2", "games 1_2 (2)"]


def test_it_says_so_if_the_copy_is_broken_where_it_is_written(cli):
    events = played(1)
    write_games("game.txt", [[*events[:5], *events[4:]]], replace=False)
    Path("club").mkdir()
    write("club/hamlog.toml", "[rules]\nown_color_blocks = true\nfinish_turn = true\ntie_pays_scorer = false\n")
    run = cli("fix", "game.txt", "club/game.txt", "--pick", 1)
    assert (run.status, "club/game.txt: warning: here game 1 is not valid" in run.err) == (1, True)
