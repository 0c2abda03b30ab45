"""How `view` and `record` get to their screens: on a real terminal, and what they refuse without one."""

import signal
from pathlib import Path

import pytest
from helpers import NAMES, SAMPLES, events_in, played, posix_only, write
from terminal import on_terminal

from hamlog import Hamster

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
def test_record_begins_a_log_and_a_signal_leaves_it_whole_and_the_terminal_as_it_was():
    with on_terminal("record", "game.jsonl", "--players", "Anna,Ben,Cem") as terminal:
        terminal.shows("Step 0").press("3\r").shows("Step 1").process.send_signal(signal.SIGTERM)
        assert terminal.status() == 128 + signal.SIGTERM
    assert RESTORED in terminal.written
    assert "Traceback" not in terminal.text
    start, take = events_in("game.jsonl")
    assert (start.players, type(take), take.row) == (NAMES, Hamster, 3)


@posix_only
def test_record_resumes_a_log_and_says_which_options_it_did_not_use():
    before = Path(write("game.jsonl", played()[:4])).read_bytes()
    with on_terminal("record", "game.jsonl", "--players", "X,Y,Z") as terminal:
        assert terminal.shows("Give --append").shows("Step 3").press("q").status() == 0
    assert Path("game.jsonl").read_bytes() == before


@posix_only
def test_record_leaves_a_sheet_alone():
    write("sheet.txt", "Players: Anna, Ben, Cem\n")
    with on_terminal("record", "sheet.txt") as terminal:
        assert terminal.shows("hamlog: error: sheet.txt").status() == 2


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
