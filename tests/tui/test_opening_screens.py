"""How `view` and `record` get to their screens: on a real terminal, and what they refuse without one."""

import signal
from pathlib import Path

import pytest
from helpers import NAMES, SAMPLES, events_in, played, posix_only, write
from screens import text_of
from terminal import on_terminal

from hamlog import Hamster
from hamlog.tui.app import HamlogApp

GAME = SAMPLES / "game.jsonl"
RESTORED = b"\x1b[?1049l"


@posix_only
def test_view_takes_a_game_from_a_pipe_and_keys_from_the_terminal(tmp_path):
    with (
        (SAMPLES / "slip.jsonl").open("rb") as game,
        on_terminal("view", "-", "--as", "ben", stdin=game, TMPDIR=str(tmp_path), LC_ALL="de_DE.UTF-8") as terminal,
    ):
        terminal.shows("aus Bens Sicht").press("\x1b[C").shows("Schritt 1 von").press("q")
        assert terminal.status() == 1
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_record_begins_a_log_and_a_signal_keeps_the_last_take_and_restores_the_terminal():
    with on_terminal("record", "game.jsonl", "--players", "Anna,Ben,Cem") as terminal:
        terminal.shows("Step 0").press("3").shows("row 3").process.send_signal(signal.SIGTERM)
        assert terminal.status() == 128 + signal.SIGTERM
    assert RESTORED in terminal.written
    assert "Traceback" not in terminal.text
    start, take = events_in("game.jsonl")
    assert (start.players, type(take), take.row) == (NAMES, Hamster, 3)


@pytest.fixture
def opened(monkeypatch):
    """Without a terminal, each screen is shown until it has settled. This collects what stood on it."""
    shown, run = [], HamlogApp.run

    async def look_and_quit(pilot):
        await pilot.pause()
        shown.append(text_of(pilot))
        pilot.app.exit()

    monkeypatch.setattr("hamlog.cli.screens.need_terminal", lambda: None)
    monkeypatch.setattr(HamlogApp, "run", lambda app: run(app, headless=True, size=(80, 24), auto_pilot=look_and_quit))
    return shown


def test_record_resumes_a_log_and_says_which_options_it_did_not_use(cli, opened):
    before = Path(write("game.jsonl", played()[:4])).read_bytes()
    assert "Give --append" in cli("record", "game.jsonl", "--players", "X,Y,Z").err
    assert Path("game.jsonl").read_bytes() == before
    for players in "Anna,Ben,Cem", "X,Y,Z":
        assert "is not over" in cli("record", "game.jsonl", "--players", players, "--append").err
    assert ["Step 3" in opened[0], "Step 3" in opened[1], "X to play" in opened[2]] == [True] * 3


def test_record_leaves_a_sheet_alone(cli, opened):
    run = cli("record", write("sheet.txt", "Players: Anna, Ben, Cem\n"))
    assert (run.status, run.err.startswith("hamlog: error: sheet.txt"), opened) == (2, True, [])


def test_view_of_a_folder_lists_the_games_of_all_its_files(cli, opened):
    Path("season").mkdir()
    write("season/a.txt", "Anna 30, Ben 20, Cem 10")
    write("season/b.txt", "Anna 10, Ben 20, Cem 33")
    assert cli("view", "season").status == 0
    assert ("Anna wins with 30" in opened[0], "Cem wins with 33" in opened[0]) == (True, True)


def test_view_follows_the_last_game_and_ends_with_its_status(cli, opened):
    write("games.jsonl", [*played(), *played()[:3], Hamster("Zoe", 1)])
    assert cli("view", "games.jsonl", "--follow").status == 1
    assert "Zoe is not in this game" in opened[0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("view", GAME), "needs a terminal"),
        (("record", "new.jsonl"), "needs a terminal"),
        (("view", GAME, "--game", 2), "no game 2"),
        (("view", GAME, "--as", "Zoe"), "not one of the players"),
        (("view", "missing.jsonl"), "unreadable"),
        (("view", "missing.jsonl", "--follow"), "--follow needs a file"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_its_cause(cli, call, cause):
    run = cli(*call)
    assert (run.status, cause in run.err, list(Path().iterdir())) == (2, True, [])


@posix_only
def test_a_piped_game_needs_a_keyboard(process):
    run = process("view", "-", input=GAME.read_bytes(), start_new_session=True)
    assert (run.status, "no terminal to take keys from" in run.err) == (2, True)


@posix_only
def test_play_needs_no_file_name_and_says_where_it_keeps_the_game():
    with on_terminal("play", "--bots", "greedy") as terminal:
        assert terminal.shows("The game is kept in").shows("Playing").press("q").status() == 0
    assert [file.name for file in Path().rglob("*.jsonl")] == ["practice.jsonl"]


@posix_only
def test_a_replay_wraps_under_its_sentence():
    with on_terminal("replay", str(SAMPLES / "game.jsonl")) as terminal:
        assert terminal.status() == 0
        assert "get\n      light blue" in terminal.text.replace("\r", "")
