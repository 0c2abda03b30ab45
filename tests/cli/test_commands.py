import csv
import gzip
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from helpers import HAMLOG, NAMES, ROOT, SAMPLES, as_log, events_in, played, posix_only, renamed, write
from msgspec.structs import replace
from rich.cells import cell_len

import hamlog
from hamlog import Block, Hamster, Start

GAME = SAMPLES / "game.jsonl"
SCHEMA = ROOT / "schemas" / "event.schema.json"


def test_replay_tells_the_game_and_ends_with_the_winner(cli):
    run, verdict = cli("replay", GAME), hamlog.validate(next(hamlog.read(GAME)))
    assert run.status == 0
    assert "Turn 1: Anna" in run.out
    assert "has the most cards" in run.out
    assert run.out.endswith(f"{verdict.winners[0]} wins with {max(p.score for p in verdict.scores)} points.\n")
    assert "\x1b" not in run.out


def test_replay_to_a_step_ends_with_the_table(cli):
    run = cli("replay", GAME, "--to", 3)
    assert "Row 8" in run.out
    assert "Turn 3" not in run.out
    assert cli("replay", GAME, "--to", 999).status == 2


def test_replay_tells_a_broken_game_up_to_its_problem(cli):
    run = cli("replay", SAMPLES / "slip.jsonl")
    assert run.status == 1
    assert run.out.index("Turn 21") < run.out.index("slip.jsonl:43: impossible-cards")
    assert [step["line"] for step in cli("replay", "--json", SAMPLES / "slip.jsonl").objects] == list(range(1, 43))


def test_replay_as_json_has_the_fields_of_the_format(cli):
    first = cli("replay", "--json", GAME).objects[0]
    assert first["event"] == json.loads(GAME.read_text().splitlines()[0])
    assert list(first["state"]) == ["rows", "draw", "turn", "actions_left", "finished", "players"]
    assert list(first["state"]["players"][0]) == ["name", "pile", "hand", "blockade", "score", "top", "cards"]


def test_a_player_sees_no_other_hand_and_no_other_gift(cli):
    steps, everything = cli("replay", "--json", "--as", "ben", GAME).objects, cli("replay", "--json", GAME).objects
    assert [hand == ["?", "?"] for hand in steps[0]["event"]["hands"]] == [True, False, True, True]
    assert {step["event"].get("giver") for step in steps if "gift" in step["event"]} == {"Ben"}
    assert [s["state"]["players"][1] for s in steps] == [s["state"]["players"][1] for s in everything]
    assert cli("replay", "--as", "Zoe", GAME).status == 2


def test_validate_reports_like_a_compiler_and_sums_up(cli):
    write("bad.txt", "Players: Anna, Ben, Cem\nAnna: block 1 LG; take 1\nBen: block 1 LG\n")
    run = cli("validate", "bad.txt", GAME, "missing.jsonl")
    assert run.out.startswith(
        "bad.txt:3: color-blocked: Ben cannot lay light green: it is on top of Anna's blockade, since line 2.\n"
        "    3 | Ben: block 1 LG\n"
    )
    assert run.out.endswith("3 games in 3 files: 1 valid, 1 broken, 1 unreadable.\n")
    assert (run.status, cli("validate", "bad.txt", GAME).status) == (2, 1)
    assert cli("validate", "--json", "missing.jsonl").objects[0]["problems"][0]["line"] is None


def test_an_unfinished_game_is_valid_unless_it_must_be_finished(cli):
    write("game.jsonl", played()[:9])
    assert "unfinished" in cli("validate", "game.jsonl").out
    (game,) = cli("validate", "--json", "--require-finished", "game.jsonl").objects
    assert (game["problems"][0]["code"], game["problems"][0]["line"]) == ("unfinished", 9)


def test_a_torn_start_is_a_warning_for_all_but_validate(cli):
    write("game.jsonl", as_log(played()[:5]) + b'{"type":"start","form')
    assert cli("validate", "game.jsonl").status == 2
    for call in "score game.jsonl", "replay game.jsonl", "standings game.jsonl", "fix game.jsonl copy.jsonl":
        run = cli(*call.split())
        assert (run.status, run.err.count("line 6 is torn")) == (0, 1), call


def test_score_plays_on_only_when_asked(cli):
    write("game.jsonl", [Start(1, NAMES), Block("Anna", "red", 1), Hamster("Anna", 1)])
    assert cli("score", "--json", "game.jsonl")[:2] == (1, "")
    run = cli("score", "--json", "--play-on", "game.jsonl")
    assert (run.status, run.objects[0]["players"][0]["blockade"], run.objects[0]["winners"]) == (0, 1, [])
    assert "not-a-set" in run.err


def test_a_folder_is_read_in_order_without_hidden_and_lock_files(cli):
    Path("season/late").mkdir(parents=True)
    for name in "b.jsonl", "a.jsonl", "late/c.jsonl", ".hidden.jsonl", "~$book.xlsx", "photo.jpg":
        write(f"season/{name}", played()[:3])
    assert [Path(game["file"]).stem for game in cli("score", "--json", "season").objects] == ["a", "b", "c"]


def test_a_folder_is_one_series_of_games_for_replay(cli):
    Path("season").mkdir()
    write("season/a.jsonl", [*played()[:2], *played()[:3]])
    write("season/b.jsonl", played()[:4])
    write("season/c.txt", "Shopping: milk")
    first, third = cli("replay", "--json", "season"), cli("replay", "--json", "season", "--game", 3)
    assert (len(first.objects), len(third.objects), "first of several" in first.err) == (2, 4, True)
    assert "only 3 games" in cli("replay", "season", "--game", 4).err
    Path("empty").mkdir()
    assert cli("replay", "empty").status == 2


def test_simulate_repeats_with_its_seed(cli):
    options = "--games", 3, "--bots", "greedy,random,random", "--rules", "finish_turn=yes", "--detail", "onlooker"
    for name, seed in ("a", 5), ("b", 5), ("c", 6):
        assert cli("simulate", f"{name}.jsonl.gz", "--seed", seed, *options).status == 0
    assert Path("a.jsonl.gz").read_bytes() == Path("b.jsonl.gz").read_bytes() != Path("c.jsonl.gz").read_bytes()
    games = list(hamlog.read("a.jsonl.gz"))
    assert [(hamlog.validate(g).finished, g.start.hands, g.start.rules.finish_turn) for g in games] == [
        (True, None, True)
    ] * 3


@pytest.mark.parametrize(
    "call",
    [
        "simulate out.jsonl --players 6",
        "simulate out.jsonl --bots clever",
        "simulate out.jsonl --bots greedy,random --players 4",
        "simulate out.jsonl --rules anything",
        "simulate no/such/folder.jsonl",
        "blank out.pdf",
        "blank out.txt --players A,B",
        "validate - --encoding klingon",
        "standings . --from 03/04/2026",
        "record game.jsonl --players A,B,C",
    ],
)
def test_a_wrong_call_exits_with_two_and_writes_nothing(cli, call):
    assert cli(*call.split()).status == 2
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("replay", "Missing argument FILE."),
        ("new a.jsonl", "Missing option --players."),
        ("replay a --as -x --jsn", 'No such option: --jsn. Did you mean "--json"?'),
        ("replay a --json=1", "Option --json lacks its value, or has one too many."),
        ("replay a --to", "Option --to lacks its value, or has one too many."),
        ("replay a --game 0", "--game takes a whole number, 1 or more."),
        ("simulate a --seed x", "--seed takes a whole number."),
        ("schema a", "Got an unexpected extra argument: a."),
        ("valdate", 'No such command "valdate". Did you mean "validate"?'),
    ],
)
def test_a_wrong_call_says_what_is_wrong(cli, call, said):
    run = cli(*call.split())
    assert (run.status, run.err.splitlines()[0]) == (2, f"hamlog: error: {said}")


def test_any_name_prints_as_harmless_text_on_any_console(process):
    write("game.jsonl", renamed(played(), ("Ann[/", "Łukasz", "\x1b]0;owned\x07")))
    run = process("replay", "game.jsonl", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert run.status == 0
    assert all(name in run.out for name in ("Ann[/", "\\u0141ukasz", "\\x1b]0;owned\\x07"))


def test_standard_input_may_be_gzipped(process):
    assert process("score", "--json", "-", input=gzip.compress(GAME.read_bytes())).objects[0]["finished"]


@posix_only
@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_color_is_for_terminals_that_want_it(no_color, colored):
    import pty

    ours, theirs = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([*HAMLOG, "score", GAME], stdout=theirs, env=environment, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == colored


@posix_only
def test_a_terminal_gets_problems_broken_between_words_and_the_command_in_one_piece():
    import pty

    ours, theirs = pty.openpty()
    sheet, environment = write("a.txt", "Anna 25, Ben 17, Flocke 9"), os.environ | {"NO_COLOR": "1", "COLUMNS": "24"}
    subprocess.run([*HAMLOG, "standings", sheet], stderr=theirs, env=environment, check=False)
    lines = os.read(ours, 4096).decode().splitlines()
    assert [line for line in lines if len(line) > 24] == ["   hamlog validate --ask a.txt"]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Large enough for a pool, with a broken and an unreadable game in it."""
    games = [played(seed) for seed in range(10)] * 40
    games[77] = [*games[77][:5], replace(games[77][5], player="Zoe")]
    path = tmp_path_factory.mktemp("archive") / "games.jsonl"
    path.write_bytes(b"".join(map(as_log, games[:150])) + b"oops\n" + b"".join(map(as_log, games[150:])))
    return path


@pytest.mark.parametrize("method", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_output_is_the_same_for_any_number_of_jobs(cli, archive, method):
    program = f"import multiprocessing, hamlog.cli; multiprocessing.set_start_method('{method}'); hamlog.cli.main()"
    arguments = "validate", "--json", archive, SAMPLES
    pooled = subprocess.run(
        [sys.executable, "-c", program, *arguments, "--jobs", "2"], capture_output=True, text=True, check=False
    )
    alone = cli(*arguments, "--jobs", 1)
    assert (pooled.returncode, pooled.stdout) == alone[:2]
    assert [game["game"] for game in alone.objects[:200] if not game["valid"]] == [78, 150]


@posix_only
@pytest.mark.parametrize(("stop", "status"), [("close", 141), ("interrupt", 130)])
def test_a_closed_pipe_or_ctrl_c_ends_quietly(stop, status):
    command = [*HAMLOG, "score", "--json", "--jobs", "2", *[GAME] * 5000]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as running:
        running.stdout.readline()
        if stop == "close":
            running.stdout.close()
        else:
            os.killpg(running.pid, signal.SIGINT)
            running.stdout.read()
        assert (running.stderr.read(), running.wait()) == (b"", status)


def test_validating_a_plain_log_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "hamlog", "validate", GAME, SAMPLES / "onlooker.jsonl"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert "msgspec" in imported
    assert not imported & {"textual", "rich", "highspy", "numpy", "xlsxwriter", "chardet", "multiprocessing"}


def test_help_puts_the_main_uses_first(cli):
    out = cli("--help").out
    assert re.findall(r"^[│|] (\w+)  ", out, re.MULTILINE)[:3] == ["replay", "validate", "view"]
    assert re.search(r"^ +hamlog replay game.jsonl *$", out, re.MULTILINE)
    assert cli() == (2, out, "")
    assert cli("--version").out == f"hamlog {hamlog.__version__}\n"


def test_the_stored_schema_is_current_and_fits_the_samples(cli):
    assert cli("schema").out == SCHEMA.read_text()
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text()))
    for log in SAMPLES.glob("*.jsonl"):
        assert all(validator.is_valid(json.loads(line)) for line in log.read_text().splitlines())
    assert not validator.is_valid({"type": "hamster", "player": "Anna", "row": 1, "refil": []})


def test_the_samples_are_rebuilt_byte_for_byte(tmp_path, cli):
    subprocess.run([sys.executable, ROOT / "seeds" / "rebuild.py", tmp_path], check=True)
    built, kept = ({p.relative_to(top): p.read_bytes() for p in top.rglob("*.*")} for top in (tmp_path, SAMPLES))
    # The photo's bytes depend on the browser that printed its sheet.
    del kept[Path("photo.jpg")]
    assert built == kept
    assert [Path(g["file"]).name for g in cli("validate", "--json", SAMPLES).objects if not g["valid"]] == [
        "slip.jsonl"
    ]
    assert len(events_in(SAMPLES / "five-players.jsonl")[0].players) == 5


def test_quiet_prints_only_problems_and_the_count(cli):
    run = cli("validate", "--quiet", "--no-fixes", SAMPLES / "game.jsonl", SAMPLES / "slip.jsonl")
    assert (run.status, "game.jsonl" in run.out, "slip.jsonl:43" in run.out) == (1, False, True)
    assert cli("validate", "-q", SAMPLES / "game.jsonl").out == "1 game in 1 file: 1 valid, 0 broken, 0 unreadable.\n"


def test_what_little_was_checked_is_said_once_for_a_file(cli):
    pad = "Anna,Ben,Cem\n25,17,19\n20,18,9\n"
    assert cli("validate", write("a.csv", pad), write("b.csv", pad)).out.count("Only scores were written down") == 2


def test_a_rotated_match_can_be_added_up_and_replayed_as_one_table(cli):
    cli("simulate", "match.jsonl", "--games", 2, "--bots", "greedy,random,greedy", "--rotate")
    rows = list(csv.DictReader(cli("score", "match.jsonl", SAMPLES / "game.jsonl", "--csv").out.splitlines()))
    assert [(row["game"], row["seat"]) for row in rows if row["bot"] == "random"] == [("1", "2"), ("2", "3")]
    assert (rows[-1]["seat"], rows[-1]["date"], rows[-1]["bot"]) == ("4", "2026-12-03", "")
    steps = list(csv.DictReader(cli("replay", "match.jsonl", "--csv", "--all").out.splitlines()))
    assert len(steps) == sum(len(game.events) for game in hamlog.read("match.jsonl"))
    last = steps[-1]
    assert (last["game"], last["seat3"], last["seat3_score"], last["seat4_score"]) == ("2", "Cem", rows[5]["score"], "")


def test_python_reads_a_folder():
    games = list(hamlog.read(SAMPLES / "club"))
    files = sorted((SAMPLES / "club").iterdir())
    assert [(game.file, game.number, game.events) for game in games] == [
        (game.file, game.number, game.events) for file in files for game in hamlog.read(file)
    ]


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_list_of_commands_has_no_examples_in_it(cli, language):
    assert cli("--help", "--lang", language).out.count({"en": "Example", "de": "Beispiel"}[language]) == 1


def test_a_table_stays_in_line_beside_an_emoji(cli):
    lines = cli("score", write("game.jsonl", renamed(played(), ("👍🏽", "Bo", "Cy")))).out.splitlines()[2:]
    assert len({cell_len(line.removesuffix("  winner")) for line in lines}) == 1
