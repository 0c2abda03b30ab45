import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import HAMLOG, NAMES, SAMPLES, as_log, events_in, played, posix_only, write

import hamlog
from hamlog import Note, Start
from hamlog.formats.log.appending import extend
from hamlog.formats.saving import save

GAME = SAMPLES / "game.jsonl"
LOG = Path("game.jsonl")


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


def limited(size):
    import resource

    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize("setting", ["no file", "an empty file", "no links"])
def test_a_game_begun_during_a_long_write_is_not_replaced(monkeypatch, setting):
    def slowly():
        yield as_log(played())
        hamlog.append(LOG, Start(1, NAMES))

    if setting == "an empty file":
        LOG.touch()
    elif setting == "no links":
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    with pytest.raises(FileExistsError):
        save(str(LOG), slowly(), replace=False)
    assert len(events_in(LOG)) == 1
    save("other.jsonl", [b"x"], replace=False)
    assert sorted(path.name for path in Path().iterdir() if path.suffix != ".lock") == ["game.jsonl", "other.jsonl"]


def test_a_file_made_while_a_game_is_begun_is_not_appended_to():
    def meanwhile(_):
        save(str(LOG), [as_log(played())], replace=False)
        return [Start(1, NAMES)]

    with pytest.raises(OSError, match="just now"):
        extend(str(LOG), meanwhile)
    assert events_in(LOG) == played()


@posix_only
def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch):
    import fcntl

    synced = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        fcntl, "fcntl", lambda descriptor, command: synced.append((os.fstat(descriptor).st_ino, command))
    )
    hamlog.append(LOG, Start(1, NAMES))
    save("out.txt", [b"x"], replace=False)
    assert synced == [(Path(name).stat().st_ino, 51) for name in (LOG, ".", "out.txt", ".")]


@pytest.mark.parametrize(("lang", "advice"), [("en", "Close it"), ("de", "Schließ sie")])
def test_a_file_that_excel_holds_open_is_called_that(cli, monkeypatch, lang, advice):
    monkeypatch.setattr(Path, "replace", failing(errno.EACCES))
    run = cli("convert", GAME, write("out.csv", "mine"), "--force", "--lang", lang)
    assert (run.status, advice in run.err, os.listdir()) == (2, True, ["out.csv"])  # noqa: PTH208


def test_the_lock_file_may_go_as_it_does_on_windows():
    hamlog.append(LOG, Start(1, NAMES))
    Path(".game.jsonl.lock").unlink(missing_ok=True)
    assert hamlog.append(LOG, Note("on we go")).valid


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_move_that_was_written_is_said_to_be_when_the_output_fails():
    hamlog.append(LOG, Start(1, NAMES))
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([*HAMLOG, "add", LOG, "take 1"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (len(events_in(LOG)), b"was written to game.jsonl" in run.stderr) == (2, True)


@posix_only
def test_a_torn_line_is_said_to_be_set_aside_when_the_write_then_fails(process):
    whole = as_log(played()[:1])
    run = process("add", write(LOG, whole + b'{"ty'), "take 1", **limited(len(whole) + 10))
    assert (run.status, LOG.read_bytes(), "game.jsonl.torn" in run.err) == (2, whole, True)


@posix_only
def test_a_workbook_that_hits_a_size_limit_leaves_one_line_and_no_file(process):
    run = process("convert", GAME, "out.xlsx", **limited(4096))
    assert (run.status, run.err.count("\n"), list(Path().iterdir())) == (2, 1, [])


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft(name):
    with subprocess.Popen([*HAMLOG, "simulate", LOG, "--games", "99999", "--jobs", "2"]) as writer:
        while not any(Path().iterdir()) and writer.poll() is None:
            time.sleep(0.01)
        writer.send_signal(getattr(signal, name))
    assert not any(Path().iterdir())


@posix_only
@pytest.mark.parametrize(
    "call", ["validate {}", "new {} --players A,B,C", "undo {}", "simulate {}", "convert {} b.txt"]
)
def test_a_loop_of_links_is_an_error(cli, call):
    LOG.symlink_to(LOG)
    run = cli(*call.format(LOG).split())
    assert (run.status, "symbolic links" in run.out + run.err) == (2, True)


@pytest.mark.parametrize("call", ["new g.pdf --players A,B,C", "new g.md --players A,B,C", "simulate g.ods"])
def test_no_log_is_written_under_another_formats_name(cli, call):
    assert (cli(*call.split()).status, list(Path().iterdir())) == (2, [])


def test_an_unknown_ending_gets_a_log(cli):
    assert cli("simulate", "g.hamster").status == cli("new", "g.hamster", "--players", "A,B,C", "--append").status == 0
    assert len(list(hamlog.read("g.hamster"))) == 2


@pytest.mark.parametrize("name", ["settings.json", "data.jsonl"])
@pytest.mark.parametrize("text", ['{"theme": "dark"}', '{"type": "module"}\n{"a": 1}\n', '{\n "a": [1', '{"a', "[1]"])
def test_a_file_that_is_no_log_is_not_appended_to(cli, name, text):
    assert cli("new", write(name, text), "--players", "A,B,C", "--append").status == 2
    assert Path(name).read_text() == text


def test_the_advice_for_a_utf16_log_can_be_followed(cli):
    advice = cli("add", write(LOG, as_log(played()[:1]).decode().encode("utf-16")), "take 1").err
    call = advice.partition(": hamlog ")[2].splitlines()[0].split()
    assert cli(*call).status == cli("add", call[-1], "take 1").status == 0


@posix_only
@pytest.mark.parametrize("error", ["ENOSYS", "ENOTSUP", "ENOLCK"])
def test_a_log_can_be_written_where_the_file_system_has_no_flock(error):
    script = f"""
import errno, fcntl, hamlog.cli
def unsupported(*_): raise OSError(errno.{error}, "Not on this share")
fcntl.flock = unsupported
hamlog.cli.main()
"""
    for call in ["new", "game.jsonl", "--players", "Anna,Ben,Cem"], ["add", "game.jsonl", "take 1"]:
        done = subprocess.run([sys.executable, "-c", script, *call], capture_output=True, check=True)
        assert b"flock" not in done.stderr
    assert len(events_in("game.jsonl")) == 2
