"""A club mends its season by adding to it: a correction, or the copy that `fix` wrote."""

import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import SAMPLES, write

PAD = "Date,Anna,Ben,Cem\n2026-03-05,25,17,9\n2026-03-12,12,30,18\n"
WAS, NOW = "was = { anna = 25, Ben = 17, Cem = 9 }", "now = { Anna = 25, Ben = 27, Cem = 9 }"


def corrections(*entries):
    write("hamlog.toml", "".join("[[corrections]]\n" + "\n".join(entry) + "\n" for entry in entries))


def totals(run):
    return {row["name"]: row["total"] for row in run.objects}


def test_a_correction_applies_to_every_record_of_its_game_and_the_page_marks_it(cli):
    write("pad.csv", PAD)
    write("chat.txt", "05.03.26, 22:00 - Anna: Anna 25, Ben 17, Cem 9")
    write("wrong.txt", "2026-03-05\nAnna 25, Ben 17, Cem 9\nWinner: Ben")
    corrections([WAS, NOW])
    run = cli("standings", "--json", ".", "--out", "page.html")
    assert (run.status, totals(run), "wrong-result" in run.err) == (0, {"Anna": 37, "Ben": 57, "Cem": 27}, False)
    assert Path("page.html").read_text("utf-8").count("<em>corrected</em>") == 1


def test_without_new_scores_the_game_is_void(cli):
    corrections([WAS])
    run = cli("standings", "--json", write("pad.csv", PAD), "--out", "page.html")
    assert (run.status, totals(run)) == (0, {"Anna": 12, "Ben": 30, "Cem": 18})
    assert "declared it void" in Path("page.html").read_text("utf-8")


def test_a_correction_can_be_corrected(cli):
    corrections([WAS, NOW], [NOW.replace("now", "was"), NOW.replace("27", "28")])
    assert totals(cli("standings", "--json", write("pad.csv", PAD)))["Ben"] == 58


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ([WAS.replace("17", "16")], "fits no game"),
        ([WAS, "date = 2026-03-12"], "fits no game"),
        ([WAS], "fits 2 games"),
        ([WAS, "date = 2026-03-05", "now = { Anna = 25 }"], "3 to 5 players"),
        ([WAS, "noow = {}"], 'Did you mean "now"?'),
    ],
)
def test_a_correction_that_cannot_be_applied_is_an_error(cli, entry, said):
    corrections(entry)
    run = cli("standings", write("pad.csv", PAD + "2026-04-09,25,17,9\n"))
    assert (run.status, said in run.err, run.out) == (2, True, "")


def test_a_date_picks_one_of_several_games(cli):
    corrections([WAS, NOW, "date = 2026-04-09"])
    run = cli("standings", "--json", write("pad.csv", PAD + "2026-04-09,25,17,9\n"), "--from", "2026-04-01")
    assert totals(run)["Ben"] == 27


@pytest.mark.parametrize("text", ["no, Ben 27", "Ich hatte 27, nicht 17!", "Korrektur: Anna 25, Ben 27, Cem 9"])
def test_a_correction_in_a_chat_replaces_that_game_and_no_later_one(cli, text):
    chat = f"05.03.26, 22:00 - Anna: Anna 25, Ben 17, Cem 9\n05.03.26, 22:01 - Ben: {text}\n"
    first = cli("validate", "--json", write("chat.txt", chat)).objects[1]["problems"][0]["answers"][0]
    assert (first["text"], first["settings"]["corrections"][0]["date"]) == (
        "It replaces that game: Anna 25, Ben 17, Cem 9 becomes Anna 25, Ben 27, Cem 9",
        "2026-03-05",
    )
    run = cli("standings", "--ask", "--json", "chat.txt", stdin="\n")
    assert (run.status, totals(run)) == (0, {"Anna": 25, "Ben": 27, "Cem": 9})
    assert list(tomllib.loads(Path("hamlog.toml").read_text())) == ["corrections"]
    write("chat.txt", chat + chat.replace("05.03", "19.03").replace("27", "28").replace("25", "26"))
    assert cli("standings", "chat.txt").status == 2


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("slip.jsonl", "", ""),
        ("move-list.txt", "take", "tkae"),
        ("tally.csv", "Ben,28", "Ben,2B"),
        ("score-pad.csv", "Summe;33", "Summe;38"),
    ],
)
def test_beside_its_mended_copy_a_broken_record_is_no_problem(cli, name, right, wrong):
    Path("club").mkdir()
    broken = write(f"club/{name}", (SAMPLES / name).read_bytes().replace(right.encode(), wrong.encode(), 1))
    assert cli("standings", "club").status != 0
    assert cli("fix", broken, f"club/new{Path(name).suffix}", "--pick", 1).status == 0
    run = cli("standings", "--json", "club")
    assert (run.status, run.objects) == (0, cli("standings", "--json", f"club/new{Path(name).suffix}").objects)


@pytest.mark.parametrize(
    ("broken", "other", "is_missed"),
    [
        ("Anna 25, Ben 1y, Cem 9", "Anna 12, Ben 30, Cem 9", True),
        ("Anna 25, Ben 117, Cem 9", "Anna 12, Ben 30, Cem 9", True),
        ("Anna 25, Ben 1y, Cem 9, Eva 4", "Anna 12, Ben 30, Cem 9, Eva 4", True),
        ("Anna 25, Ben 117, Cem 9", "Anna 25, Ben 17, Cem 9", False),
        ("Anna 2x, Ben 1y, Cem 9", "Anna 25, Ben 17, Cem 9", False),
    ],
)
def test_a_score_in_common_makes_no_mended_copy(cli, broken, other, is_missed):
    write("a.txt", broken)
    write("b.txt", other)
    run = cli("standings", ".")
    assert (run.status != 0, "is not valid" in run.err) == (is_missed, is_missed)


def test_another_game_of_the_same_players_mends_nothing(cli):
    shutil.copy(SAMPLES / "slip.jsonl", "a.jsonl")
    cli("simulate", "b.jsonl", "--players", 3, "--seed", 99)
    write("c.txt", "Anna 25, Ben 1y, Cem 9")
    write("d.txt", "Anna 12, Ben 30, Cem 18")
    assert cli("standings", ".").err.count("is not valid") == 2
