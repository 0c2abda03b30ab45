"""A club's own settings for its standings, and what its pages keep to themselves."""

import re
from pathlib import Path

import pytest
from helpers import SAMPLES, played, write
from msgspec.structs import replace
from openpyxl import load_workbook

GAMES = """Date,Anna,Ben,Cem,Gero
2025-03-06,9,30,18,
2025-12-31,12,28,19,
2026-01-01,21,20,3,35
2026-02-05,22,21,19,
2026-03-05,2,21,29,31
"""
SEASONS = '[seasons]\n"2025" = [2025-01-01, 2025-12-31]\n"2026" = [2026-01-01, 2026-12-31]\n'


@pytest.fixture(autouse=True)
def club(in_empty_folder):
    Path("club").mkdir()
    write("club/games.csv", GAMES)


def column(run, field):
    return {row["name"]: row[field] for row in run.objects}


def page_text(name):
    return Path(name).read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "games"), [("", 3), ("--season 2025", 2), ("--season all", 5), ("--from 2025-12-31", 4)]
)
def test_the_season_is_that_of_the_latest_game_unless_another_is_asked_for(cli, flags, games):
    write("club/hamlog.toml", SEASONS)
    run = cli("standings", "--json", "club", *flags.split())
    assert (column(run, "games")["Anna"], run.err) == (games, "")


def test_games_in_no_season_are_pointed_out(cli):
    write("club/hamlog.toml", SEASONS.rpartition('"2026"')[0])
    run = cli("standings", "--json", "club")
    assert (column(run, "games")["Anna"], "3 games are in no season" in run.err) == (2, True)


def test_the_page_has_the_title_and_names_earlier_champions(cli):
    write("club/hamlog.toml", f'title = "<Hamster> & Co"\n{SEASONS}')
    assert cli("standings", "club", "--out", "page.html").out.startswith("<Hamster> & Co · 2026\n")
    page = page_text("page.html")
    assert "<title>&lt;Hamster&gt; &amp; Co · 2026</title>" in page
    champions = re.search('id="champions".*?</section>', page, re.DOTALL)[0]
    assert re.findall("<bdi>(.*?)</bdi>", champions) == ["2025", "Ben"]
    assert cli("standings", "club", "--title", "Cup", "--season", "all").out.startswith("Cup\n")


def test_a_guest_can_win_but_is_not_ranked_and_is_new_each_time(cli):
    write("club/hamlog.toml", 'players = ["Anna", "Ben", "Cem"]\nguests = ["gero"]\n')
    write("strangers.csv", GAMES.replace("Gero", "Olaf,Petra").replace(",31\n", ",,31\n"))
    run, strangers = cli("standings", "--json", "club"), cli("standings", "--json", "strangers.csv")
    assert column(run, "wins") == {"Anna": 1, "Ben": 2, "Cem": 0}
    assert column(run, "rating").items() <= column(strangers, "rating").items()
    assert "Gero" not in run.out + run.err


def test_the_club_chooses_the_ranking_and_the_minimum_and_a_flag_wins(cli):
    write("club/hamlog.toml", 'rank_by = "wins"\nmin_games = 3\n')
    assert column(cli("standings", "--json", "club"), "rank") == {"Ben": 1, "Anna": 2, "Cem": 3}
    assert column(cli("standings", "--json", "club", "--min-games", 0), "rank") == {
        "Ben": 1,
        "Gero": 1,
        "Anna": 3,
        "Cem": 4,
    }
    assert column(cli("standings", "--json", "club", "--rank-by", "total"), "rank") == {"Ben": 1, "Cem": 2, "Anna": 3}


def test_from_follows_the_clubs_order_of_dates(cli):
    write("club/hamlog.toml", 'dates = "mdy"\n')
    assert column(cli("standings", "--json", "club", "--from", "02/03/2026"), "games")["Anna"] == 2


@pytest.mark.parametrize(
    ("setting", "flags", "cause"),
    [
        ('rank_by = "luck"', "", 'rank_by = "wins"'),
        ("min_games = -1", "", "min_games = 3"),
        ("[seasons]\nold = [2026-01-01]", "", "[2026-01-01, 2026-12-31]"),
        ("[seasons]\nold = [2026-01-01, 2025-01-01]", "", "ends before it begins"),
        ("[seasons]\nall = [2025-01-01, 2026-01-01]", "", "every game"),
        (SEASONS, "--season 2024", "2026, 2025 or all"),
        ('[aliases]\nDora = "Dorothea"\ntitle = "Club"', "", "top of the file"),
        (SEASONS + "\nmin_games = 3", "", "top of the file"),
        ("", "--rank-by luck", "win_rate"),
    ],
)
def test_a_wrong_setting_says_what_is_right(cli, setting, flags, cause):
    write("club/hamlog.toml", setting)
    run = cli("standings", "club", *flags.split())
    assert (run.status, run.out, cause in run.err) == (2, "", True)


@pytest.mark.parametrize("command", ["standings", "validate", "score"])
@pytest.mark.parametrize("key", ["Jürgi", "Anna M."])
def test_a_key_that_needs_quotes_gets_that_advice_once(cli, command, key):
    write("club/hamlog.toml", f'[aliases]\n{key} = "Jürgen"\n')
    write("club/more.csv", GAMES)
    run = cli(command, "club")
    assert (run.status, (run.out + run.err).count(f'"{key}" = "Jürgen"')) == (2, 1)


@pytest.mark.parametrize(("seats", "warned"), [(["human", "search", "greedy"], True), (["human"] * 3, False)])
def test_a_game_against_bots_gets_a_warning(cli, seats, warned):
    start, *moves = played()
    write("club/practice.jsonl", [replace(start, meta={"seats": seats}), *moves])
    assert ("practice.jsonl:1: warning: A game against bots" in cli("standings", "club").err) == warned


def test_the_weekly_run_replaces_its_own_page_in_silence_and_no_other(cli):
    write("club/hamlog.toml", SEASONS)
    cli("standings", "club", "--out", "club/season.html")
    first = page_text("club/season.html")
    for paths in ["club"], sorted(Path("club").iterdir()):
        run = cli("standings", *paths, "--out", "club/season.html")
        assert (run.status, run.err, page_text("club/season.html")) == (0, "Wrote club/season.html.\n", first)
    cli("convert", SAMPLES / "game.jsonl", "replay.html")
    assert cli("standings", "club", "--out", "replay.html").status == 2


def test_the_arrows_count_only_the_last_evening(cli):
    write("club/games.csv", "Date,Anna,Ben,Cem,Dora\n2026-03-05,30,20,10,5\n2026-03-12,9,21,15,\nsoon,2,,19,33\n")
    cli("standings", "club", "--out", "season.xlsx")
    gains = {row[1]: row[8:10] for row in list(load_workbook("season.xlsx")["Table"].values)[1:]}
    after, before = (
        column(cli("standings", "--json", "club", "--until", f"2026-03-{day}"), "rating") for day in ("12", "05")
    )
    assert {name: gain for name, (_, gain) in gains.items()} == pytest.approx(
        {name: after[name] - before[name] for name in after}, abs=0.002
    )


@pytest.mark.parametrize("wrong", [True, False], ids=["wrong result", "unreadable last line"])
def test_a_broken_game_names_no_winner(cli, wrong):
    *moves, result = played()
    write("game.jsonl", [*moves, replace(result, scores=dict.fromkeys(result.scores, 1)) if wrong else result])
    with Path("game.jsonl").open("a") as file:
        file.write("{]\n")
    cli("convert", "game.jsonl", "page.html")
    page = page_text("page.html")
    assert re.findall(r"wins with|the win with|</bdi> ★", page) == []
    assert "has no winner" in page


def test_left_out_has_every_game_with_its_date_its_players_and_a_plain_reason(cli):
    write("club/hamlog.toml", SEASONS)
    write("club/more.csv", "Date,Anna,Ben,Cem\n2026-04-02,25,3o,9\n2027-01-01,40,13,2\n")
    players = '<player name="Anna" score="9"/><player name="Ben" score="7"/><player name="Flocke" score="{}"/>'
    plays = (
        f'<play date="2026-05-0{day}"><item name="Hamsterbacke"/><players>{players.format(score)}</players></play>'
        for day, score in ((1, ""), (2, 30))
    )
    write("club/plays.xml", f"<plays>{''.join(plays)}</plays>")
    write("club/README.md", "Snacks!")
    cli("standings", "club", "--out", "season.xlsx")
    _, *rows = load_workbook("season.xlsx")["Left out"].values
    assert [(str(date.date()), *cells) for date, *cells in rows] == [
        ("2027-01-01", "Anna, Ben, Cem", "scoresheet", "Left out, as its date is in no season."),
        ("2026-05-01", "Anna, Ben, Flocke", "app export", "Flocke has no score."),
        ("2026-04-02", "Anna, Ben, Cem", "scoresheet", "Ben's score is not a number."),
    ]


def test_a_tally_has_nothing_to_review(cli):
    assert "nothing to review" in cli("convert", "club/games.csv", "page.html", "--review").err


def test_house_rules_and_unknown_cards_are_told_in_words(cli):
    write("game.txt", "Players: A, B, C\nRules: finish_turn = yes\nA: take 1 + DB ? ?; take 1\nB: take 2\n")
    told = cli("replay", "game.txt", "--lang", "de").out
    assert "Hausregel: Der letzte Zug wird zu Ende gespielt." in told
    assert "Reihe 1 bekommt Dunkelblau.\n" in told


def test_who_has_left_is_not_ranked_and_nobodys_figures_change(cli):
    before = cli("standings", "--json", "club")
    write("club/hamlog.toml", 'former = ["gero"]')
    after = cli("standings", "--json", "club")
    assert column(after, "rating") == {name: n for name, n in column(before, "rating").items() if name != "Gero"}
    assert list(column(after, "rank").values()) == [1, 2, 3]
