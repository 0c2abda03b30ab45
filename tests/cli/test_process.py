"""hamlog as a process: streams that are closed or full, signals, and what differs on Windows."""

import errno
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import HAMLOG, SAMPLES, events_in, played, posix_only, write

from hamlog.cli.app import app

GAME = SAMPLES / "game.jsonl"


@posix_only
@pytest.mark.parametrize(
    ("closed", "call", "status", "told"),
    [
        (0, ("score", "-"), 2, "unreadable"),
        (1, ("replay", GAME), 2, "cannot write standard output"),
        (1, ("convert", GAME, "-"), 2, "cannot write standard output"),
        (1, ("convert", GAME, "copy.txt"), 0, "Wrote"),
        (2, ("convert", GAME, "copy.txt"), 0, ""),
    ],
)
def test_a_closed_stream_matters_only_where_it_is_needed(process, closed, call, status, told):
    run = process(*call, preexec_fn=lambda: os.close(closed))
    assert (run.status, told in run.err, "Traceback" in run.err) == (status, True, False)


@posix_only
def test_nothing_meant_for_a_closed_stream_ends_up_in_the_log(process):
    write("game.jsonl", played()[:1])
    process("add", "game.jsonl", "take 1", preexec_fn=lambda: os.closerange(0, 3))
    assert len(events_in("game.jsonl")) == 2


@posix_only
def test_help_into_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*HAMLOG, "--help"], stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_the_season_is_written_though_nobody_reads_its_table(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*HAMLOG, "standings", GAME, "--out", tmp_path / "season.csv"]
    done = subprocess.run(command, stdout=writing, env=os.environ | {"PYTHONUNBUFFERED": "1"}, check=False)
    os.close(writing)
    assert done.returncode == 141
    assert "Cem" in (tmp_path / "season.csv").read_text(encoding="utf-8")


@posix_only
@pytest.mark.parametrize(("name", "jobs"), [("SIGTERM", 2), ("SIGHUP", 1)])
def test_a_signal_ends_a_command_quietly_with_its_status(name, jobs):
    command = [*HAMLOG, "simulate", "-", "--games", "1000000", "--jobs", str(jobs)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.readline()
        running.send_signal(getattr(signal, name))
        assert (running.stderr.read(), running.wait()) == (b"", 128 + getattr(signal, name))


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_that_arrives_while_workers_are_forked_is_not_lost(name):
    program = (
        "import multiprocessing, os, signal; from hamlog.cli import main; multiprocessing.set_start_method('fork');"
        f"os.register_at_fork(after_in_parent=lambda: os.kill(os.getpid(), signal.{name}) or sum(range(9))); main()"
    )
    call = ["simulate", "games.jsonl", "--games", "3000", "--jobs", "2"]
    done = subprocess.run([sys.executable, "-c", program, *call], capture_output=True, check=False)
    assert (done.returncode, list(Path().iterdir())) == (128 + getattr(signal, name), [])


def test_a_console_without_german_quotes_gets_plain_ones(process):
    run = process("replay", GAME, "--as", "Łu", "--lang", "de", env=os.environ | {"PYTHONIOENCODING": "latin-1"})
    assert '"\\u0141u" spielt nicht mit' in run.err


class PipeClosedOnWindows(io.RawIOBase):
    failing = True

    def writable(self):
        return True

    def write(self, data):
        if not self.failing:
            return len(data)
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize(
    "call", [("--help",), ("replay", GAME), ("convert", GAME, "-"), ("standings", GAME, "--csv"), ("schema",)]
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, capsys, call):
    pipe = PipeClosedOnWindows()
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as leaving:
        patch.setattr(sys, "stdout", io.TextIOWrapper(io.BufferedWriter(pipe), encoding="utf-8"))
        try:
            app(list(map(str, call)))
        finally:
            pipe.failing = False
    assert (leaving.value.code, capsys.readouterr().err) == (141, "")


@pytest.fixture
def on_windows(monkeypatch):
    """As far as the arguments are concerned."""
    monkeypatch.setattr("hamlog.cli.command._SHELL_EXPANDS", False)


@pytest.mark.parametrize(
    ("argument", "files"),
    [
        ("*.jsonl", ["game1.jsonl", "game[1].jsonl"]),
        ("game?.jsonl", ["game1.jsonl"]),
        ("game[1].jsonl", ["game[1].jsonl"]),
        ("game[1]*", ["game[1].jsonl"]),
        ("*.csv", ["*.csv"]),
    ],
)
def test_on_windows_paths_have_wildcards_but_brackets_are_letters(cli, on_windows, argument, files):
    for name in "game1.jsonl", "game[1].jsonl":
        write(name, played()[:3])
    assert [game["file"] for game in cli("validate", "--json", argument).objects] == files


def test_on_windows_an_unknown_card_is_no_wildcard(cli, on_windows):
    Path("x").touch()
    assert cli("new", "game.jsonl", "--players", "Anna,Ben,Cem", "--title", "?").status == 0
    assert cli("add", "game.jsonl", "take", "3", "+", "R", "?", "Y").status == 0
    start, take = events_in("game.jsonl")
    assert (start.title, take.refill) == ("?", ("red", "?", "yellow"))
