import datetime
import json
from pathlib import Path

import pytest
from helpers import problems, verdicts, write

import hamlog

PLAYERS = [(9, "Anna "), (2, "Ben (host)"), (5, "Cem"), (1, "Anonymous player")]


def bgstats(*plays, indent=None):
    export = {
        "userInfo": {"email": "owner@example.org"},
        "plays": plays,
        "players": [{"id": id, "name": name, "isAnonymous": id == 1} for id, name in PLAYERS],
        "games": [{"id": 1, "name": "Acorns", "bggId": 7}, {"id": 0, "name": "Cheeks", "bggId": 162114}],
    }
    return write("export.json", json.dumps(export, indent=indent))


def play(*scores, who=(9, 2, 5), won=(), **fields):
    seats = [{"playerRefId": id, "score": score, "winner": id in won} for id, score in zip(who, scores, strict=True)]
    return {"gameRefId": 0, "playDate": "2026-03-06 20:02:44", "playerScores": seats} | fields


def bgg(*plays):
    return '<?xml version="1.0" encoding="utf-8"?>\n<plays>\n' + "\n".join(plays) + "\n</plays>\n"


def logged(id, *seats, flags=""):
    players = "".join(f'<player name="{name}" score="{score}" startposition="{seat}"/>' for name, score, seat in seats)
    item = '<item name="Hamsterbacke" objectid="1"/>'
    return f'<play id="{id}" date="2026-06-12" {flags}>{item}<players>{players}</players></play>'


def scores(path, **settings):
    found = map(hamlog.validate, hamlog.read(path, **settings))
    return [{line.name: line.score for line in verdict.scores} for verdict in found]


def test_a_play_has_its_players_by_id_its_sums_and_its_time():
    path = bgstats(play("1", "2", "3", gameRefId=1), play("10+7-2", "10 + 7+", "-3", won=[2]))
    (game,) = hamlog.read(path)
    assert scores(path) == [{"Anna": 15, "Ben (host)": 17, "Cem": -3}]
    assert (game.start.date, game.time) == (datetime.date(2026, 3, 6), datetime.time(20, 2, 44))
    assert ([aside.text for aside in game.passed_over], hamlog.validate(game).warnings) == (
        ["2026-03-06 20:02:44 Acorns: Anna 1, Ben (host) 2, Cem 3"],
        (),
    )


@pytest.mark.parametrize(
    ("lost", "why"),
    [
        (play("1", "2", "3", ignored=True), "ignored"),
        (play(None, None, None), "no scores"),
        (play("1", "", "3"), "Ben (host) has no score"),
        (play("1", "2l", "3"), '"2l"'),
        (play("1", who=[9]), "only 1 player"),
        (play("1", "2", "3", who=[9, 2, 77]), "does not list"),
    ],
)
def test_a_play_that_does_not_count_is_said(cli, lost, why):
    run = cli("validate", "--json", bgstats(play("4", "5", "6"), lost))
    (game,) = run.objects
    assert run.status == 0
    assert why in game["warnings"][0]
    assert why in game["passed_over"][0]["why"]
    assert why in cli("validate", "--explain", "export.json").out


def test_guests_without_names_are_told_apart_or_ignored():
    path = bgstats(play("1", "2", "3", "4", who=[1, 9, 1, 5]))
    assert scores(path) == [{"Anonymous player 1": 1, "Anna": 2, "Anonymous player 2": 3, "Cem": 4}]
    assert list(scores(path, ignore=["cem"], aliases={"Anna": "Anne"})[0])[1:] == ["Anne", "Anonymous player 2"]


def test_two_players_of_one_name_stay_two_and_a_shared_play_is_read_in_a_folder(cli):
    export = json.loads(Path(bgstats(play("1", "2", "3"), play("4", "5", "6", who=(9, 2, 7)))).read_bytes())
    export["players"].append({"id": 7, "name": "Cem"})
    Path("club").mkdir()
    path = write("club/play.bgsplay", json.dumps(export))
    assert [list(game)[-1] for game in scores(path)] == ["Cem 1", "Cem 2"]
    assert ["same name" in game["warnings"][0] for game in cli("validate", "--json", "club").objects] == [True, True]


def test_a_tie_is_shared_and_a_wrong_winner_is_a_problem_at_its_play():
    tie, wrong = verdicts(path := bgstats(play("9", "9", "3", won=[9]), play("9", "8", "3", won=[5]), indent=1))
    assert (tie.winners, "tied" in tie.warnings[0]) == (("Anna", "Ben (host)"), True)
    assert wrong.problem.code == "wrong-result"
    assert wrong.problem.line > next(hamlog.read(path)).lines[0] > 1


@pytest.mark.parametrize("cut", [0, 30])
def test_the_owners_address_is_copied_nowhere(cli, cut):
    text = Path(bgstats(play("9", "8", "3", won=[5]))).read_text()
    write("export.json", text[: len(text) - cut])
    for command in ["validate", "--explain"], ["validate", "--json"], ["convert", "-"]:
        run = cli(command[0], "export.json", *command[1:])
        assert run.status == (2 if cut else 1)
        assert "example.org" not in run.out + run.err


def test_pages_of_plays_keep_the_seats_and_order_a_day():
    late = logged(12, ("A", 1, 3), ("B", 2, 1), ("C", 3, 2))
    early = logged(11, ("A", 4, ""), ("B", 5, "x"), ("C", 6, ""))
    unfinished = logged(10, ("A", 7, ""), ("B", 8, ""), ("C", 9, ""), flags='incomplete="1"')
    games = list(hamlog.read(write("plays.xml", bgg(late, early) + bgg(early, unfinished))))
    assert [(game.start.players, game.lines[0]) for game in games] == [(("B", "C", "A"), 3), (("A", "B", "C"), 4)]
    assert games[0].start.meta["order"] > games[1].start.meta["order"]
    assert len(games[1].passed_over) == 2


@pytest.mark.parametrize("listed", [True, False])
def test_a_record_may_hold_its_players(listed):
    games = [{"Anna": 25, "Ben": 17, "Cem": 9}, {"Ben": 12, "Dora": 30, "Anna": 18}]
    held = [[{"name": name, "score": n} for name, n in game.items()] if listed else game for game in games]
    records = [{"info": {"date": "2026-03-05"}, "scores": results} for results in held]
    by_day = [{"2026-03-05": held[0], "2026-03-12": held[1]}] * listed
    for value in records, {"version": 3, "sessions": records}, *by_day:
        assert scores(write("a.json", json.dumps(value))) == games


def test_an_array_of_records_is_a_table_with_the_files_own_lines():
    counts = [("Anna", 41, 4, 37), ("Ben", 24, 7, 18), ("Cem", 29, 9, 20)]
    records = [dict(zip(("player", "pile", "hand", "score"), count, strict=True)) for count in counts]
    assert problems(write("games.json", json.dumps(records, indent=1))) == [("wrong-result", 8)]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"theme": "dark"}', "no BG Stats export"),
        ("a.json", '{"type": "module"}', "no BG Stats export"),
        ("a.json", '[{"a": [[1]]}]', "array of games"),
        ("a.json", '[{"type": "start", "format": 1}]', "one event a line"),
        # Newer versions of Python go as deep as the stack lets them.
        ("a.json", '{"a":' + "[" * 2_000_000, "nests deeper"),
        ("a.json", '{"players": [], "games": [], "plays": [{"playDate": 5}]}', "plays[0].playDate"),
        ("a.json", '{"players": [], "games": [], "plays": []}', "no play of Hamsterbacke"),
        ("a.xml", "<svg/>", "BoardGameGeek"),
        ("a.xml", '<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>', "DTD"),
        ("a.xml", bgg(logged(1))[:-20], "cut short"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_export_says_so(name, text, cause):
    (verdict,) = verdicts(write(name, text))
    assert verdict.problem.code == "unreadable"
    assert cause in verdict.problem.message
