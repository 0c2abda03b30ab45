"""Sheets with several slips: their repairs, what is sure, and the questions."""

from pathlib import Path

import pytest
from helpers import as_log, events_in, played, posix_only, problems, write
from msgspec.structs import replace
from openpyxl import load_workbook
from terminal import on_terminal

import hamlog
from hamlog import Block, Game, Hamster, Result, Start
from hamlog.formats.converting import write_games

GOOD = played(3)
TAKES, BLOCKS = ([i for i, event in enumerate(GOOD) if isinstance(event, kind)] for kind in (Hamster, Block))
# The first turns of a game, which are quick to search.
PAPER = """Players: Anna, Ben, Cem
Hand Anna: DB DB
Rows: Y Y O O R DB R R

Anna: block 2 DB; score from Ben
Ben: take 1 + R O DG; take 2 + Y DG R
Cem: take 3 + Y DB O; block 2 DG
Anna: take 4 + LB DB O; take 5 + Y Y O
Ben: take 6 + R DG LB; block 3 Y
Cem: score from Anna; take 7 + DB Y R
"""
SLIPPED = PAPER.replace("take 3", "tkae 3").replace("Ben: take 6", "Cem: take 6").replace("block 2 DB", "block 3 DB")


def problem_of(cli, path, *options):
    return cli("validate", "--json", path, *options).objects[0]["problems"][0]


def applied(text, edits):
    """As any program would do it, from the JSON alone."""
    lines = text.splitlines(keepends=True)
    for edit in reversed(edits):
        at = edit["line"] - 1
        lines[at : at + (edit["edit"] != "insert")] = [] if edit["edit"] == "delete" else [edit["text"] + "\n"]
    return "".join(lines)


def several_slips():
    events = list(GOOD)
    events[TAKES[30]] = replace(GOOD[TAKES[30]], row=GOOD[TAKES[30]].row % 8 + 1)
    events[BLOCKS[3]] = replace(GOOD[BLOCKS[3]], count=13)
    events[41:45] = events[43:45] + events[41:43]
    return events[:21] + events[19:]


@pytest.mark.parametrize("suffix", [".jsonl", ".txt", ".csv", ".xlsx"])
def test_four_slips_are_mended_in_every_kind_of_file(cli, suffix):
    write_games(f"game{suffix}", [several_slips()], replace=False)
    run = cli("fix", f"game{suffix}", f"out{suffix}", "--pick", 1)
    assert (run.status, events_in(f"out{suffix}")) == (0, GOOD)
    assert run.out.index("Anna wins") < run.out.index("Perhaps")


def test_the_json_and_the_api_give_the_same_edits_and_they_make_the_game_valid(cli):
    problem = problem_of(cli, write("game.txt", SLIPPED))
    advice = hamlog.find_repairs(next(hamlog.read("game.txt")))
    assert applied(SLIPPED, problem["repairs"][0]["edits"]) == PAPER
    assert (problem["fixes"], problem["ask"]) == ([], advice.ask)
    for fields, repair in zip(problem["repairs"], advice.repairs, strict=True):
        assert [tuple(edit.values()) for edit in fields["edits"]] == [
            (edit.line, edit.kind, edit.text, edit.slip) for edit in repair.edits
        ]
        assert events_in(write("out.txt", applied(SLIPPED, fields["edits"]))) == list(repair.game.events)
        assert problems("out.txt") == [None]
    assert hamlog.find_repairs(Game(GOOD)) == hamlog.Advice()


@pytest.mark.parametrize(
    ("paper", "slips"),
    [
        (PAPER, {"block 2 DG": "blok 2 DGG", "R O DG": "R 0 DG"}),
        (PAPER, {"take 1": "take l", "score from Ben": "sc0re form Ben", "Rows: Y Y O": "Rows: Y Y 0"}),
        (PAPER, {"take 5 + Y Y O": "take 5 + Y Y O; take 5 + Y Y O", "take 4": "take 44", "Anna: take": "Ana: take"}),
        (PAPER, {"Ben, Cem": "Ben, Cme", "take 4": "take"}),
        ("player,score\nAnna,21\nBen,20\nCem,3\n", {"Ben,20\n": "Ben,20\nBen,20\n"}),
        ("Spieler: Anna, Ben, Cem\nAnna: hamstern 1; blockieren 3 gelb\n", {"hamstern": "hamstren", "gelb": "gleb"}),
        ("player,pile,hand,score\nAnna,41,20,21\nBen,29,9,20\nCem,6,3,3\n", {",21": ",2l", "29,9": "9,29"}),
        (
            as_log(GOOD[:9]).decode(),
            {'"hamster"': '"hamstr"', '"refill"': '"refil"', '"red"': '"rde"', '"row":2': '"row"2'},
        ),
    ],
    ids=["words", "look-alikes", "one line", "a seat", "a row twice", "German", "tally", "log"],
)
def test_mistyped_words_are_slips_like_any_other(cli, paper, slips):
    typed = paper
    for right, wrong in slips.items():
        typed = typed.replace(right, wrong, 1)
    problem = problem_of(cli, write("sheet", typed))
    assert applied(typed, problem["repairs"][0]["edits"]) == paper


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_turn_left_out_of_a_log_is_two_lines_and_all_others_stay(cli, encoding):
    def log(events):
        return as_log(events).decode().replace("Ben", "Jürgen").replace("\n", "\r\n").encode(encoding)

    write("game.jsonl", log([*GOOD[:3], *GOOD[5:20], *GOOD[19:30]]))
    assert cli("fix", "game.jsonl", "out.jsonl", "--pick", 1).status == 0
    mended, true = (data.decode(encoding).split("\r\n") for data in (Path("out.jsonl").read_bytes(), log(GOOD[:30])))
    assert mended[:3] + mended[5:] == true[:3] + true[5:]
    assert problems("out.jsonl") == [None]


def test_swapped_lines_keep_their_words_and_comments(cli):
    paper = PAPER.replace("Cem: take 3 + Y DB O; block 2 DG", "cem takes row 3 + Y DB O and lays 2 dark green # aha")
    lines = paper.splitlines(keepends=True)
    typed = "".join([*lines[:6], lines[7], lines[6], *lines[8:]])
    assert applied(typed, problem_of(cli, write("game.txt", typed))["repairs"][0]["edits"]) == paper


def test_a_mended_workbook_keeps_its_hidden_tabs_hidden(cli):
    write_games("game.xlsx", [[*GOOD[:5], *GOOD[4:9]]], replace=False)
    book = load_workbook("game.xlsx")
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.save("game.xlsx")
    assert cli("fix", "game.xlsx", "out.xlsx", "--pick", 1).status == 0
    assert events_in("out.xlsx") == GOOD[:9]


def with_result(events, **gaps):
    scores = {name: score + gaps.get(name, 0) for name, score in GOOD[-1].scores.items()}
    return [*events[:-1], Result(scores)]


def test_the_result_is_changed_only_for_a_slip_of_its_own_and_says_so(cli):
    twice = GOOD[:8] + GOOD[7:]
    kept = problem_of(cli, write("kept.jsonl", twice))
    assert kept["sure"]
    assert not any(repair["changes_result"] for repair in kept["repairs"])
    first = problem_of(cli, write("one.jsonl", with_result(twice, Ben=40)))["repairs"][0]
    assert (first["changes_result"], first["scores"]) == (True, GOOD[-1].scores)
    assert "changes Ben's score" in first["effect"]


def test_a_result_is_never_overwritten_to_make_other_edits_fit():
    twice = GOOD[:8] + GOOD[7:]
    # Trusting most lines keeps the search short.
    advice = hamlog.find_repairs(Game(with_result(twice, Ben=40, Cem=50)), trust=range(10, len(twice)))
    assert (advice.repairs, advice.sure) == ((), False)
    assert advice.ask in (8, 9)
    alone = hamlog.find_repairs(Game(with_result(GOOD, Ben=40, Cem=50)), trust=range(len(GOOD)))
    assert ([repair.edits[0].slip for repair in alone.repairs], alone.sure) == (
        ["several figures overwritten with the computed ones"],
        False,
    )


def test_where_the_repairs_differ_it_says_how(cli):
    out = cli("validate", write("tally.csv", "player,pile,hand,score\nAnna,40,4,30\nBen,38,5,33\nCem,25,2,23\n")).out
    assert "differ on who wins, Anna or Ben. They give Anna 30 or 36, Ben 33, Cem 23." in out


def test_a_wrong_winner_without_scores_is_mended(cli):
    write_games("game.txt", [GOOD[:-1]], replace=False)
    write("game.txt", Path("game.txt").read_text() + "Winner: Cem\n")
    assert problem_of(cli, "game.txt")["fixes"][0]["text"] == "Winner: Anna"


def test_trusted_lines_are_neither_changed_nor_asked_about(cli):
    write("game.txt", PAPER.replace("block 3 Y", "block 2 DG"))
    trusted = [1, 2, 3, 5, 6]
    while not {7, 9} <= set(trusted):
        problem = problem_of(cli, "game.txt", "--trust", ",".join(map(str, trusted)))
        edits = [edit for repair in problem["repairs"] for edit in repair["edits"] if edit["edit"] != "insert"]
        assert not {problem["ask"], *(edit["line"] for edit in edits)} & set(trusted)
        trusted.append(problem["ask"])
        assert len(trusted) < 9
    assert problem_of(cli, "game.txt", "--trust", "1-10")["ask"] is None
    assert cli("validate", "game.txt", "--trust", "4,x").status == 2
    assert "only one" in cli("validate", "game.txt", "game.txt", "--trust", "4").err


def test_a_line_that_nothing_mends_is_the_one_to_ask_about(cli):
    problem = problem_of(cli, write("game.txt", PAPER.replace("take 3 + Y DB O", "take 3 + no idea which three came")))
    assert (problem["repairs"], problem["ask"]) == ([], 7)


def test_only_the_first_games_of_an_archive_get_a_deep_search(cli):
    game = [Start(1, ("Anna", "Ben", "Cem")), Hamster("Anna", 1), Hamster("Anna", 9), Hamster("Ben", 9)]
    run = cli("validate", "--json", write("games.jsonl", game * 12))
    found = [(bool(one["problems"][0]["repairs"]), one["problems"][0]["shallow"]) for one in run.objects]
    assert found == [(True, False)] * 10 + [(False, True)] * 2
    assert "Only the first 10 games" in run.err


def test_suggestions_are_in_the_sheets_notation_and_slips_in_the_users_language(cli):
    write("spiel.txt", "Spieler: Anna, Ben, Cem\nAnna: hamstern 1\nBen: hamstern 2; hamstern 3\n")
    (edit,) = problem_of(cli, "spiel.txt", "--trust", 3)["repairs"][0]["edits"]
    assert (edit["text"].count("hamstern") + edit["text"].count("blockieren"), edit["slip"]) == (
        2,
        "an action left out",
    )
    assert "eine Aktion vergessen" in cli("validate", "spiel.txt", "--lang", "de").out


@pytest.fixture
def dialogue(cli, monkeypatch):
    """`fix`, with these answers typed on a terminal."""
    monkeypatch.setattr("hamlog.cli.fix.has_a_keyboard", lambda: True)
    monkeypatch.setenv("COLUMNS", "200")
    return lambda *arguments, answers: cli("fix", *arguments, stdin="".join(f"{answer}\n" for answer in answers))


def test_the_dialogue_takes_suggestions_and_typed_lines(dialogue):
    lines = PAPER.splitlines()
    run = dialogue(write("game.txt", SLIPPED), "out.txt", answers=["", "9", "1", "Cem: tkae", lines[6], lines[8]])
    assert "Line 7 says `Cem: tkae 3 + Y DB O; block 2 DG`. Is that what the paper says?" in run.err
    assert "There is no suggestion 9" in run.err
    assert (run.status, Path("out.txt").read_text(), Path("game.txt").read_text()) == (0, PAPER, SLIPPED)


@pytest.mark.parametrize(("language", "no"), [("en", "n no"), ("de", "n nein")])
def test_the_question_offers_no_and_is_broken_between_words(dialogue, monkeypatch, language, no):
    wide = dialogue(write("game.txt", SLIPPED), "out.txt", "--lang", language, answers=["n"])
    monkeypatch.setenv("COLUMNS", "44")
    narrow = dialogue("game.txt", "out.txt", "--lang", language, answers=["n"])
    assert no in wide.err
    assert (narrow.out + narrow.err).split() == (wide.out + wide.err).split()
    assert max(map(len, (narrow.out + narrow.err.replace("> ", "")).splitlines()[:-1])) <= 44


def test_a_row_typed_with_another_separator_is_asked_for_again(dialogue):
    pad = "Date,Anna,Ben,Cem,Kasse\n2026-03-05,{},27,30,12.5\n2026-03-06,11,27,30,2.5\n"
    answers = ["2026-03-05;21;27;30;12,5", "2026-03-05,21,27,30,12.5"]
    run = dialogue(write("pad.csv", pad.format("2l")), "out.csv", answers=answers)
    assert 'Type "," between the cells' in run.err
    assert (run.status, Path("out.csv").read_text()) == (0, pad.format(21))


def test_the_copy_is_of_the_file_as_it_was_read(dialogue, monkeypatch):
    def save_in_an_editor():
        write("game.txt", "Date: 2026-01-01\n" + Path("game.txt").read_text())
        return "1"

    monkeypatch.setattr("hamlog.cli.dialogue._answer", save_in_an_editor)
    run = dialogue(write("game.txt", SLIPPED), "out.txt", answers=[])
    assert (run.status, Path("out.txt").read_text()) == (0, PAPER)
    assert "game.txt: warning: this file was changed while fix ran" in run.err


def test_the_command_to_go_on_reads_the_copy_in_the_same_way(dialogue):
    paper, typed = (f"Date: 03/04/2026\n{text}".replace("Ben", "Łukasz").encode("cp1250") for text in (PAPER, SLIPPED))
    flags = "--encoding cp1250 --dates dmy --ignore Kasse --accept {} --alias Ann=Anna --lang de"
    run = dialogue(write("game.txt", typed), "out.txt", *flags.format("game.txt").split(), answers=["1", "q"])
    command = run.err.rpartition("hamlog fix ")[2].strip()
    assert command == f"out.txt out-2.txt --trust 6 {flags.format('out.txt')}"
    assert dialogue(*command.split(), answers=["1", "1"]).status == 0
    assert Path("out-2.txt").read_bytes() == paper


def test_the_dialogue_asks_for_a_missing_line_and_keeps_the_files_numbers(dialogue):
    lines = PAPER.replace("take 7", "take 9").splitlines(keepends=True)
    write("game.txt", "".join(lines[:5] + lines[6:]))
    run = dialogue("game.txt", "out.txt", answers=[PAPER.splitlines()[9], lines[5].strip()])
    assert "with no line between?" in run.err
    assert "Line 9 says `Cem: score from Anna; take 9" in run.err
    assert Path("out.txt").read_text() == PAPER


def test_a_slip_on_the_paper_itself_ends_in_a_choice_of_repairs(dialogue):
    write("game.jsonl", [GOOD[0], Hamster("Anna", 9)])
    run = dialogue("game.jsonl", "out.jsonl", "--lang", "de", answers=["j", "1"])
    assert "schon auf dem Papier" in run.err
    assert (run.status, problems("out.jsonl")) == (0, [None])


def test_an_illegible_line_is_not_asked_again_and_a_logs_move_may_be_typed_in_the_notation(dialogue):
    write("game.jsonl", [GOOD[0], Hamster("Anna", 9)])
    assert dialogue("game.jsonl", "one.jsonl", answers=["?", "1"]).err.count("Is that what") == 1
    dialogue("game.jsonl", "two.jsonl", answers=["take 4"])
    assert problems("one.jsonl") == [None]
    assert events_in("two.jsonl")[1] == Hamster("Anna", 4)


@posix_only
@pytest.mark.parametrize(("keys", "status"), [("q\n", 2), ("\x03\n", 130)], ids=["q", "Ctrl+C"])
def test_stopping_half_way_loses_no_answer(keys, status):
    with on_terminal("fix", write("game.txt", SLIPPED), "out.txt") as terminal:
        terminal.shows("> ").press("1\n").shows("Line 7 says").press(keys)
        assert terminal.status() == status
    assert "hamlog fix out.txt out-2.txt --trust 5" in terminal.text
    assert Path("out.txt").read_text() == SLIPPED.replace("3 DB", "2 DB")
