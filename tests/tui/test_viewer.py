import re
from pathlib import Path

import pytest
from helpers import NAMES, SAMPLES, as_log, events_in, played, renamed, verdicts, write
from screens import cards_in, in_event_loop, running, text_of, until, words_of

import hamlog
from hamlog import Hamster, Note, Start
from hamlog.messages.speaking import speaking
from hamlog.tui.shelf import Shelf
from hamlog.tui.viewing import ViewScreen


def viewing(path, size=(80, 24), **options):
    shelf = Shelf(str(path))
    return running(ViewScreen(shelf, shelf.game(1), **options), size)


def assert_shows(pilot, state):
    assert [cards_in(text_of(pilot, f"#row-{row}")) for row in range(1, 9)] == [sorted(row) for row in state["rows"]]
    assert str(state["draw"]) in text_of(pilot, "#draw")
    lines = text_of(pilot, "Seats").splitlines()[1:]
    for line, player in zip(lines, state["players"], strict=True):
        name, hand, *_, blockade, pile, score = line[2:].split()
        assert [name, *map(int, (hand, blockade, pile, score))] == [
            player[f] for f in ("name", "hand", "blockade", "pile", "score")
        ]
        assert cards_in(line[8:]) == sorted(player["cards"] + [player["top"]] * bool(player["top"]))
        assert line.startswith("▶") == (player["name"] == state["turn"])


@in_event_loop
async def test_keys_show_the_states_that_replay_gives(cli):
    states = [step["state"] for step in cli("replay", "--json", SAMPLES / "five-players.jsonl").objects]
    async with viewing(SAMPLES / "five-players.jsonl") as pilot:
        for keys, step in [
            ("left", 0),
            ("right", 1),
            ("down", 2),
            ("down", 4),
            ("up", 2),
            ("g 4 2 enter", 42),
            ("right", 43),
            ("end", -1),
            ("left", -2),
            ("home", 0),
        ]:
            await pilot.press(*keys.split())
            assert_shows(pilot, states[step])
        await pilot.click("MoveList", offset=(5, 7))
        assert_shows(pilot, states[7])
        await pilot.press("v", "v")
        assert_shows(pilot, cli("replay", "--json", "--as", "Ben", SAMPLES / "five-players.jsonl").objects[7]["state"])


@in_event_loop
async def test_a_step_looks_the_same_however_it_was_reached():
    async with viewing(SAMPLES / "game.jsonl") as pilot:
        await pilot.press("g", "3", "0", "enter", "right")
        forward = text_of(pilot)
        await pilot.press("end", "g", "3", "2", "enter", "left")
        await pilot.resize_terminal(150, 45)
        assert text_of(pilot) != forward
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert text_of(pilot) == forward


@in_event_loop
async def test_play_help_and_quit():
    async with viewing(SAMPLES / "game.jsonl") as pilot:
        await pilot.press("space")
        # On a busy machine, the clock may be several steps on before the screen is looked at.
        await until(pilot, lambda: re.search("Step [1-9]", text_of(pilot)))
        await pilot.press("space", "question_mark")
        assert "One turn back or on" in text_of(pilot)
        await pilot.press("escape", "q")
        assert pilot.app.return_code == 0


@in_event_loop
async def test_a_long_row_fits_the_smallest_screen(cli):
    colors = ["light_green", "dark_green", "light_blue", "dark_blue", "yellow", "orange", "red"]
    takes = [Hamster("ABCDE"[n // 2 % 5], 1, ("?", colors[n % 7], "?")) for n in range(27)]
    write("game.jsonl", [Start(1, tuple("ABCDE")), *takes])
    async with viewing("game.jsonl") as pilot:
        await pilot.press("end")
        assert cards_in(text_of(pilot, "#row-2")) == sorted(verdicts("game.jsonl")[0].state.rows[1])


@in_event_loop
async def test_names_and_notes_are_never_markup():
    start, *moves = renamed(played(), ("Ann[/", "[b]x", "\x1b[31m"))
    async with viewing(write("game.jsonl", [start, Note("[/oops] \x07"), *moves])) as pilot:
        await pilot.press("right", "v")
        assert all(text in text_of(pilot) for text in ("Ann[/", "[b]x", "\\x1b", "Note: [/oops] \\x07"))


@in_event_loop
async def test_a_broken_game_shows_its_problem_and_previews_a_fix():
    async with viewing(SAMPLES / "slip.jsonl") as pilot:
        await pilot.press("p")
        await until(pilot, lambda: "1 line 33: Anna: take 5" in words_of(pilot))
        assert "Line 43, impossible-cards: Cem lays 4 red" in words_of(pilot)
        assert re.search(r"^ 41 .*\n +✗ Cem block 4 R", text_of(pilot, "MoveList"), re.MULTILINE)
        await pilot.press("1", "end")
        assert "PREVIEW" in text_of(pilot)
        assert "wins" in words_of(pilot)
        await pilot.press("escape")
        assert "impossible-cards" in words_of(pilot)


@in_event_loop
async def test_a_broken_game_has_no_winner():
    async with viewing(write("game.jsonl", [*played(), Hamster("Anna", 1)])) as pilot:
        await pilot.press("end")
        assert ("★" in text_of(pilot), "no winner" in text_of(pilot, "#status")) == (False, True)


@in_event_loop
async def test_the_fullest_footer_fits_in_german():
    write("games.jsonl", (SAMPLES / "slip.jsonl").read_bytes() * 2)
    with speaking("de"):
        async with viewing("games.jsonl") as pilot:
            await until(pilot, lambda: "Analyse" in text_of(pilot, "Footer"))
            assert text_of(pilot, "Footer").rstrip().endswith("o Öffnen")


@in_event_loop
async def test_a_repair_of_several_slips_is_previewed_edit_by_edit_and_saved():
    events = played()[:30]
    typed = as_log([*events[:10], *events[9:]]).decode().splitlines(keepends=True)
    typed[20] = typed[20].replace('"player"', '"plyer"')
    async with viewing(write("game.jsonl", "".join(typed))) as pilot:
        await pilot.press("p")
        await until(pilot, lambda: "delete line 11" in words_of(pilot))
        await pilot.press("1", "p")
        assert "Step 19 of 29" in text_of(pilot)
        await pilot.press("ctrl+s", "enter")
    assert events_in("game-mended.jsonl") == events


@in_event_loop
async def test_a_side_line_is_marked_and_saved_and_never_changes_the_file():
    write("game.jsonl", events := played())
    async with viewing("game.jsonl") as pilot:
        await pilot.press("right", "right", "w", "8", "7")
        assert "WHAT IF, from step 2" in text_of(pilot)
        await pilot.press("ctrl+s", "enter", "escape")
        assert "WHAT IF" not in text_of(pilot)
        assert "Step 2 of" in text_of(pilot)
    drawn = [event.refill for event in events[3:] if isinstance(event, Hamster)]
    assert events_in("game-what-if.jsonl") == [*events[:3], Hamster("Ben", 8, drawn[0]), Hamster("Ben", 7, drawn[1])]
    assert events_in("game.jsonl") == events


@in_event_loop
async def test_an_archive_has_a_picker_and_a_tally_its_final_table():
    async with viewing(SAMPLES / "tally.csv", chosen=False) as pilot:
        await until(pilot, lambda: "Choose a game" in text_of(pilot))
        await pilot.press("down", "enter")
        line = verdicts(SAMPLES / "tally.csv")[1].scores[0]
        assert f"Anna {line.hand} {line.blockade} {line.pile} {line.score}" in " ".join(text_of(pilot, "Seats").split())


@in_event_loop
async def test_a_folders_games_are_listed_by_date_and_those_with_moves_are_marked():
    write("a.txt", "2026-04-09: Anna 25, Ben 17, Cem 9\n")
    write("b.jsonl", played())
    write("c.txt", "2026-03-05: Anna 5, Ben 17, Cem 9\n")
    async with viewing(".", chosen=False) as pilot:
        await until(pilot, lambda: "Choose a game" in text_of(pilot))
        listed = [line.split()[:2] for line in text_of(pilot, "OptionList").splitlines()]
        assert listed == [["3", "2026-03-05"], ["1", "2026-04-09"], ["2", "moves"]]
        await pilot.press("enter")
        assert "Ben wins" in words_of(pilot)


@pytest.mark.parametrize("first", [b"", as_log(played(2))], ids=["one game", "archive"])
@in_event_loop
async def test_following_shows_what_another_program_appends(first):
    write("game.jsonl", first + as_log([Start(1, NAMES)]))
    async with viewing("game.jsonl", follow=True, chosen=False) as pilot:
        hamlog.append("game.jsonl", Hamster("Anna", 6))
        with Path("game.jsonl").open("ab") as file:
            file.write(b'{"type":"hams')
        await until(pilot, lambda: "Anna takes row 6" in words_of(pilot))
        assert "broken" not in text_of(pilot)


@in_event_loop
async def test_the_review_marks_costly_moves_and_opens_the_better_one():
    async with viewing(write("game.jsonl", played(1, ["random"] * 3)), effort=40) as pilot:
        await pilot.press("r", "right")
        assert "Step 1 of" in text_of(pilot)
        await until(pilot, lambda: "Chances" in text_of(pilot, "#side"))
        await pilot.press("n")
        assert "?" in text_of(pilot, "MoveList")
        assert "better" in words_of(pilot)
        await pilot.press("b")
        assert "WHAT IF" in text_of(pilot)


@in_event_loop
async def test_the_move_list_counts_steps_and_shows_what_a_move_brought_and_the_reviews_keys_answer():
    async with viewing(SAMPLES / "game.jsonl") as pilot:
        lines = [line.rstrip() for line in text_of(pilot, "MoveList").splitlines()]
        assert (lines[2], lines[6][:21]) == ("  2      score +2 ←Ben", "  6      take 2 LB O ")
        await pilot.press("n", "b", "r", "n", "b")
        told = [note.message for note in pilot.app._notifications]
        assert [text.split()[:3] for text in told] == [["Press", "r", "first,"]] * 2 + [["The", "review", "is"]] * 2
        assert ["still running" in text for text in told[2:]] == [True] * 2
