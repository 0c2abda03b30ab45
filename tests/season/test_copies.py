"""One table, whatever the files."""

import datetime
from pathlib import Path
from tempfile import mkdtemp

import pytest
from helpers import NAMES, played, write
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

PAD = "Date,Anna,Ben,Cem\n"
FIRST_EVENING = datetime.date(2026, 3, 5)


def listed(scores):
    return ", ".join(f"{name} {score}" for name, score in zip(NAMES, scores, strict=True))


def posted(day, time, scores):
    return f"{day:%d.%m.%y}, {time} - Anna: {listed(scores)}\n"


def games_of_anna(run):
    return next(row["games"] for row in run.objects if row["name"] == "Anna")


@st.composite
def seasons(draw):
    """Games with different scores, a few to an evening."""
    scores = draw(
        st.lists(
            st.permutations(range(11, 36, 3)).map(lambda some: tuple(some[:3])), min_size=3, max_size=7, unique=True
        )
    )
    weeks = sorted(draw(st.lists(st.integers(0, 1), min_size=len(scores), max_size=len(scores))))
    return [(FIRST_EVENING + datetime.timedelta(weeks=week), one) for week, one in zip(weeks, scores, strict=True)]


@settings(max_examples=30)
@given(seasons(), st.data())
def test_neither_copies_nor_the_order_of_the_files_change_the_table(cli, games, data):
    folder = Path(mkdtemp(dir="."))
    rows = "".join(f"{day},{a},{b},{c}\n" for day, (a, b, c) in games)
    pad = write(folder / "m.csv", PAD + rows)
    alone = cli("standings", "--json", pad).objects

    def some():
        return data.draw(st.lists(st.sampled_from(games), min_size=1, unique=True))

    def post(day, scores):
        days, time = data.draw(st.sampled_from([(0, "20:15"), (0, "23:40"), (1, "00:30"), (1, "02:05")]))
        return posted(day + datetime.timedelta(days), time, scores)

    copies = [
        write(folder / data.draw(st.sampled_from(["a.txt", "z.txt"])), "".join(post(*game) for game in some())),
        write(folder / "b.md", "".join(f"{listed(scores)}\n\n" for _, scores in some())),
        write(folder / "copy of m.csv", PAD + rows),
        pad,
    ]
    paths = data.draw(st.permutations([pad, *data.draw(st.lists(st.sampled_from(copies), min_size=1))]))
    assert cli("standings", "--json", *paths).objects == alone


@settings(max_examples=30)
@given(seasons(), st.data())
def test_copies_that_date_some_games_of_a_pad_do_not_move_them(cli, games, data):
    folder = Path(mkdtemp(dir="."))
    pad = write(folder / "m.csv", "Anna,Ben,Cem\n" + "".join(f"{a},{b},{c}\n" for _, (a, b, c) in games))
    some = data.draw(st.lists(st.sampled_from(games), min_size=1, max_size=len(games) - 1, unique=True))
    chat = "".join(posted(day, f"23:1{minute}", scores) for minute, (day, scores) in enumerate(some))
    sheet = PAD + "".join(f"{day},{a},{b},{c}\n" for day, (a, b, c) in some)
    copy = write(folder / data.draw(st.sampled_from(["a.txt", "z.txt"])), data.draw(st.sampled_from([chat, sheet])))
    assert cli("standings", "--json", copy, pad).objects == cli("standings", "--json", pad).objects


def test_a_log_of_one_game_leaves_the_chats_order_alone(cli):
    start, *moves = played()
    evening = (30, 5, 9), tuple(moves[-1].scores.values()), (2, 31, 9)
    write("chat.txt", "".join(posted(FIRST_EVENING, f"2{hour}:00", one) for hour, one in enumerate(evening)))
    write("a.jsonl", [replace(start, date=FIRST_EVENING), *moves])
    assert (
        cli("standings", "--json", ".", "--out", "page.html").objects == cli("standings", "--json", "chat.txt").objects
    )
    assert Path("page.html").read_text("utf-8").count('class="watch"') == 1


@pytest.mark.parametrize("repeated", [slice(1), slice(2), slice(3)])
def test_a_chat_that_repeats_an_evening_of_several_files_moves_no_game(cli, repeated):
    start, *moves = played()
    write("a.jsonl", [replace(start, date=FIRST_EVENING), *moves])
    write("b.csv", PAD + "2026-03-05,30,5,9\n2026-03-05,2,31,9\n")
    alone = cli("standings", "--json", ".").objects
    backwards = [(2, 31, 9), (30, 5, 9), tuple(moves[-1].scores.values())][repeated]
    write("0.txt", "".join(posted(FIRST_EVENING, f"23:1{minute}", one) for minute, one in enumerate(backwards)))
    assert cli("standings", "--json", ".").objects == alone


@pytest.mark.parametrize("note", ["a.txt", "z.txt"])
def test_an_undated_copy_swallows_no_dated_game(cli, note):
    write(note, "Anna 25, Ben 17, Cem 9")
    write("march.txt", "2026-03-05: Anna 25, Ben 17, Cem 9")
    write("april.txt", "2026-04-09: Anna 25, Ben 17, Cem 9")
    run = cli("standings", "--json", ".", "--from", "2026-01-01")
    assert (games_of_anna(run), "no date" in run.err) == (2, False)


@pytest.mark.parametrize("paths", ["club club/s.csv", "club/s.csv club/s.csv", "club/../club/s.csv club", "club club"])
def test_a_file_that_is_named_twice_counts_once(cli, paths):
    Path("club").mkdir()
    write("club/s.csv", PAD + "2026-03-05,5,27,19\n2026-03-05,5,27,19\n")
    write("club/README.md", "Bring snacks.")
    run = cli("standings", "--json", *paths.split())
    assert (run.status, games_of_anna(run), run.err.count("s.csv")) == (0, 2, 0)


@pytest.mark.parametrize("day", ["2026-03-05", "2026-03-06"])
def test_a_result_sent_after_midnight_is_the_evenings_game(cli, day):
    write("pad.csv", f"{PAD}{day},25,17,9\n")
    write("chat.txt", posted(datetime.date(2026, 3, 6), "00:40", (25, 17, 9)))
    assert games_of_anna(cli("standings", "--json", ".", "--from", day, "--until", day)) == 1
    assert games_of_anna(cli("standings", "--json", ".")) == 1


@pytest.mark.parametrize(
    ("other", "is_asked"),
    [
        ("2026-03-06: Anna 25, Ben 17, Cem 9", True),
        ("2026-03-12: Anna 25, Ben 17, Cem 9", True),
        ("2026-03-13: Anna 25, Ben 17, Cem 9", False),
        ("2026-03-05: Cem 9, Anna 25, Ben 11", True),
        ("2026-03-05: Anna 25, Ben 17, Cem 9, Dora 30", True),
        ("2026-03-05: Anna 25, Ben 17, Dora 9", True),
        ("2026-03-05: Anna 25, Ben 11, Cem 19", False),
        ("2026-03-06: Cem 9, Anna 25, Ben 11", False),
    ],
)
def test_of_two_records_that_may_be_one_the_earlier_counts_until_the_club_answers(cli, other, is_asked):
    paths = write("a.csv", PAD + "2026-03-05,25,17,9\n"), write("b.txt", other)
    run = cli("standings", "--json", *paths)
    assert (games_of_anna(run), run.status, "--ask a.csv b.txt" in run.err) == (
        (1, 2, True) if is_asked else (2, 0, False)
    )
    for answer, games in (("1", 1), ("2", 1), ("3", 2)) if is_asked else ():
        Path("hamlog.toml").unlink(missing_ok=True)
        assert cli("standings", "--ask", *paths, stdin=f"{answer}\n").status == 0
        again = cli("standings", "--json", *paths)
        assert (games_of_anna(again), again.err) == (games, "")


def test_a_result_that_is_sent_again_with_a_forgotten_player_is_likely_the_right_one(cli):
    first = posted(FIRST_EVENING, "20:01", (21, 27, 19))
    write("chat.txt", first + first.replace("20:01", "20:02").replace("19\n", "19, Dora 30\n"))
    run = cli("standings", "--ask", "--json", "chat.txt", stdin="\n")
    assert [(row["name"], row["games"]) for row in run.objects if row["wins"]] == [("Dora", 1)]


@pytest.mark.parametrize(
    "files",
    [
        ["3/5/26, 9:01 PM - Ben: Anna 25, Ben 17, Cem 19\n4/2/26, 9:01 PM - Ben: Anna 25, Ben 17, Cem 19"],
        ["".join(f"15.03.26, 19:0{n} - Anna: Game {n}: Anna 21, Ben 27, Cem 19\n" for n in (1, 3))],
        [f"2026-03-05: Anna {a + 25} - {a}, Ben {b + 27} - {b}, Cem 25 - 6" for a, b in ((5, 1), (3, 3))],
    ],
    ids=["dates", "numbers", "piles"],
)
def test_records_whose_dates_numbers_or_piles_differ_are_two_games(cli, files):
    assert games_of_anna(cli("standings", "--json", *(write(f"{n}.txt", text) for n, text in enumerate(files)))) == 2


def test_records_with_the_same_moves_are_one_game_whatever_their_dates(cli):
    start, *moves = played()
    for day in (5, 28):
        write(f"{day}.jsonl", [replace(start, date=datetime.date(2026, 3, day)), *moves])
    run = cli("standings", "--json", ".")
    assert (games_of_anna(run), run.status) == (1, 0)


def test_a_time_of_day_moves_no_written_date(cli):
    write("a.csv", "Date,Time,Anna,Ben,Cem\n2026-01-01,20:00,21,27,19\n2026-01-01,0:25,31,17,19\n")
    assert games_of_anna(cli("standings", "--json", "a.csv", "--from", "2026-01-01")) == 2


@pytest.mark.parametrize(
    ("days", "time", "games"), [(0, "22:30", 1), (1, "00:30", 1), (1, "08:30", 1), (1, "22:30", 2), (7, "22:30", 2)]
)
def test_a_result_that_a_chat_repeats_in_one_evening_counts_once(cli, days, time, games):
    again = posted(FIRST_EVENING + datetime.timedelta(days), time, (25, 17, 9))
    write("chat.txt", posted(FIRST_EVENING, "22:00", (25, 17, 9)) + again)
    assert games_of_anna(cli("standings", "--json", "chat.txt")) == games
