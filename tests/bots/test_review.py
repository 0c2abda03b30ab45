"""`review`, and `replay` as a table."""

import csv
import io
import re

import pytest
from helpers import DB, LB, NAMES, OR, RE, SAMPLES, YE, played, renamed, write

import hamlog
from hamlog import Game, Hamster, Note, Player, Rules, State, Undo
from hamlog.bots.judgment import fitted
from hamlog.bots.reasons import reason_against
from hamlog.bots.search import Trial
from hamlog.bots.table import Playout, greedy
from hamlog.notation.writing import write_action, write_cards

QUICK = "--effort", 60, "--jobs", 1


@pytest.mark.parametrize("detail", ["full", "takes"])
def test_a_step_is_reviewed_the_same_whatever_follows_and_on_any_cores(cli, detail):
    events = played(2, ("greedy", "random", "greedy"), detail, lay_all_sets=True)
    whole = cli("review", "--json", write("whole.jsonl", events[:30]), "--effort", 60, "--jobs", 2).objects
    assert cli("review", "--json", write("part.jsonl", events[:12]), *QUICK).objects == whole[:11]
    assert all(
        sum(rating["chances"].values()) == pytest.approx(1, abs=1e-4) and rating["loss"] >= 0 for rating in whole
    )


def test_the_best_move_is_legal_and_typed_as_a_move(cli):
    events = played()[:8]
    for rating in cli("review", "--json", write("game.jsonl", events), *QUICK).objects:
        assert cli("add", write("try.jsonl", events[: rating["step"]]), rating["best"]).status == 0


def test_the_report_names_costly_moves_and_ends_with_each_total_loss(cli):
    write("game.jsonl", events := played(1, ("greedy", "random", "greedy")))
    out, ratings = cli("review", "game.jsonl", *QUICK).out, cli("review", "game.jsonl", "--json", *QUICK).objects
    assert "points better" in out.partition("Ben's costliest moves")[2].partition("Cem's")[0]
    (winner,) = hamlog.validate(Game(events)).winners
    assert next(line for line in out.splitlines() if line.startswith(f"  {winner}")).endswith("100%")
    totals = {line.split()[0]: float(line.split()[-1]) for line in out.splitlines()[-3:]}
    sums = {name: sum(rating["loss"] for rating in ratings if rating["player"] == name) for name in NAMES}
    assert totals == pytest.approx(sums, abs=0.2)
    assert max(totals, key=totals.get) == "Ben"
    assert {rating["mistake"] for rating in ratings if rating["reason"]} == {True}


def test_a_reason_tells_what_differs_between_the_two_lines_or_is_left_out():
    # Anna has red on top, and will ask her gift of whoever holds the most cards. Ben holds 5, and Cem 4.
    players = Player("Anna", (), 0, 4, RE), Player("Ben", (YE, YE, OR, OR, LB)), Player("Cem", (LB, YE, OR, RE))
    rows = ((DB,), (RE, RE, YE), *[(OR,)] * 6)
    table = Playout.of(State(Rules(), players, rows, 60, 2, 1, ()), [RE, DB, YE] * 20)
    some = [Trial(table, [greedy] * 3, fitted())]
    short, long = Hamster("Cem", 1), Hamster("Cem", 2)
    assert str(reason_against(long, short, some, 3.0)) == (
        "leaves Cem with the most cards just as Anna can score red (in 100% of the playouts, against 0%)"
    )
    assert reason_against(long, long, some, 3.0) is None
    assert reason_against(long, short, some, 50.0) is None


def test_better_moves_are_in_the_notation_of_the_sheet_but_json_is_not(cli):
    for name, language, players, rows in ("en.txt", "en", "Players", "Rows"), ("de.txt", "de", "Spieler", "Reihen"):
        start, *actions = played(1, ["random"] * 3)[:25]
        moves = [f"{action.player}: {write_action(action, language)}" for action in actions]
        write(name, "\n".join([f"{players}: Anna, Ben, Cem", f"{rows}: {write_cards(start.rows, language)}", *moves]))
    options = "--effort", 200, "--jobs", 1
    assert re.search("better: (hamstern|blockieren|punkten)", cli("review", "de.txt", *options).out)
    assert re.search("besser: (take|block|score)", cli("review", "en.txt", "--lang", "de", *options).out)
    ratings = cli("review", "de.txt", "--json", "--lang", "de", *QUICK).objects
    assert {rating["best"].split()[0] for rating in ratings} <= {"take", "block", "score"}


def test_it_says_truly_when_there_is_little_or_nothing_to_review(cli):
    assert "Only 0%" in cli("review", write("bare.jsonl", played(detail="bare")[:6]), *QUICK).err
    takes = cli("review", write("takes.jsonl", played(detail="takes")[:6]), *QUICK).err
    assert "names 100% of the cards that were taken" in takes
    assert not cli("review", write("onlooker.jsonl", played(detail="onlooker")[:6]), *QUICK).err
    assert "nothing to review" in cli("review", SAMPLES / "tally.csv").out


def test_replay_as_csv_has_a_row_for_each_standing_event_with_the_counts_after_it(cli):
    start, first, *rest = renamed(played(), ("Anna, Jr.", "Ben", "Cem"))
    write("game.jsonl", [start, first, Undo(), Note("=1+1"), first, *rest])
    rows = list(csv.DictReader(io.StringIO(cli("replay", "game.jsonl", "--csv").out)))
    for row, step in zip(rows, cli("replay", "game.jsonl", "--json").objects, strict=True):
        event = step["event"]
        assert (row["line"], row["action"]) == (str(step["line"]), event["type"].replace("hamster", "take"))
        assert all(row[field] == str(event.get(field, "")) for field in ("player", "row", "count", "giver"))
        for player in step["state"]["players"]:
            assert all(row[f"{player['name']}_{n}"] == str(player[n]) for n in ("pile", "hand", "blockade", "score"))
    assert not rows[1]["note"].startswith("=")
    assert cli("replay", "game.jsonl", "--csv", "--lang", "de").out.startswith("\ufeffstep;line;player;action")
    assert cli("replay", "game.jsonl", "--csv", "--json").status == 2
