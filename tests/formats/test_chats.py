"""Chats: each message is a result, a doubt or talk, whatever the others say."""

import datetime
import zipfile
from pathlib import Path

import pytest
from helpers import problems, write
from hypothesis import given
from hypothesis import strategies as st
from shapes import question_in, reading

import hamlog
from hamlog.formats.club_file import keep_answer

FIRST, LAST = "2026-10-14 Anna 25, Ben 17, Cem 19", "2026-10-28 Anna 12, Ben 30, Cem 18"
TALK = [
    "Pizza: Anna 12 €, Ben 9 €, Cem 11 €",
    "Azul: next time?",
    "Anna, bring 2 chairs and 3 glasses",
    "Players: who has time?",
    "Rules: I will print them",
    "\n> Anna 25, Ben 17, Cem 19\nwell played",
    '"Anna 25, Ben 17, Cem 19"',
    "<attached: 00000041-PHOTO-2026-10-14-21-41-09.jpg>",
    "take 2 aspirin",
    "Date: 2026-01-01",
    "Running totals",
    "gg",
    "Liked “Anna 25, Ben 17, Cem 19”",
]
DOUBTS = [
    "Anna comes at 7, Ben at 8, Cem at 9",
    "Azul: Anna 31, Ben 25, Cem 18",
    "Kasse: Anna 12, Ben 9, Cem 11",
    "Zwischenstand: Anna 10, Ben 8, Cem 7",
    "Correction: Anna 25, Ben 27, Cem 19",
    "Yesterday Anna 25, Ben 27, Cem 19",
    "Anna 25, Ben 27, Cem 19\nthat was Azul",
    "Bus 12, Tram 4, Ferry 7",
    "Anna25 Ben27 Cem19",
    "Anna 21, Ben 15, Cem 10 km today!",
    "Anna 18, Ben 19, Cem 20 Uhr",
    "Anna 15, Ben 19, Cem 26. Nicht Hamsterbacke!",
    "~Anna 25, Ben 27, Cem 19~",
    "25, Dora 17, Cem 9, Anna 21",
]


def chat(*between, first="Anna 25, Ben 17, Cem 19"):
    sent = [f"14.10.26, 21:41 - Anna: {first}", *(f"20.10.26, 21:41 - Ben: {text}" for text in between)]
    return "\n".join([*sent, "28.10.26, 21:41 - Cem: Anna 12\nBen 30\nCem 18\n"])


def zipped(name, **members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return name


@pytest.mark.parametrize("text", TALK)
def test_talk_is_never_a_problem(text):
    assert reading(write("chat.txt", chat(text))) == ([FIRST, LAST], [])


@pytest.mark.parametrize("text", DOUBTS)
def test_any_other_message_with_three_names_and_numbers_is_a_doubt(text):
    assert problems(write("chat.txt", chat(text))) == [None, ("doubtful", 2), None]
    readings = []
    for answer in question_in("chat.txt").answers:
        Path("hamlog.toml").unlink(missing_ok=True)
        keep_answer("hamlog.toml", answer.settings)
        readings.append(reading("chat.txt"))
    assert ([FIRST, LAST], []) in readings
    assert max(len(games) for games, _ in readings) == 3


@pytest.mark.parametrize("key", ["accept", "ignore"])
def test_an_answer_may_be_the_beginning_of_a_message(key):
    games, said = reading(write("chat.txt", chat("Yesterday Anna 25, Ben 27, Cem 19")), **{key: ["Yesterday Anna"]})
    assert (len(games), said) == (3 if key == "accept" else 2, [])


@pytest.mark.parametrize("word", ["me", "I", "ich"])
def test_me_is_the_sender(word):
    assert reading(write("chat.txt", chat(first=f"{word} 25, Ben 17, Cem 19"))) == ([FIRST, LAST], [])


def test_a_sender_who_is_named_twice_is_a_doubt():
    assert problems(write("chat.txt", chat("Anna 12, Ben 30, me 9"))) == [None, ("doubtful", 2), None]


def test_a_date_without_a_year_is_never_after_its_message():
    text = "02.01.27, 10:00 - Anna: 28 Dec\nAnna 25\nBen 17\nCem 19"
    assert reading(write("chat.txt", text)) == (["2026-12-28 Anna 25, Ben 17, Cem 19"], [])


@given(st.lists(st.sampled_from(TALK + DOUBTS), max_size=8, unique=True))
def test_no_message_changes_how_another_is_read(messages):
    assert reading(write("chat.txt", chat(*messages)))[0] == [FIRST, LAST]


@pytest.mark.parametrize(
    "text",
    [
        "Anna 25, Ben 17, Cem 19 \u200e<Anhang: 00000041-PHOTO-2026-10-14-21-41-09.jpg>",
        "IMG-20261014-WA0041.jpg (file attached)\nAnna 25, Ben 17, Cem 19",
        "25 Anna, 17 Ben, 19 Cem <This message was edited>",
        "Ergebnis: Anna 25, Ben 17, Cem 19 🎉",
        "Anna 25, Ben 17, Cem 19 well done Anna",
        "Anna 25, Ben 17, Cem 19 - I want a rematch!",
        "Tonight\n1. Anna 25\n3. Ben 17\n2. Cem 19",
        "Anna 29 - 4 = 25, Ben 37 - 20 = 17, Cem 20 - 1 = 19",
    ],
)
def test_marks_and_a_heading_are_no_part_of_a_result(text):
    assert reading(write("chat.txt", chat(first=text)))[0] == [FIRST, LAST]


def test_numbers_that_no_game_could_give_can_be_passed_over_since_a_chat_cannot_be_edited(cli):
    assert problems(write("chat.txt", chat("Anna 125, Ben 117, Cem 90"))) == [None, ("doubtful", 2), None]
    assert cli("validate", "--ask", "chat.txt", stdin="2\n").status == 0


def test_afternoon_comes_after_morning():
    lines = [f"14.10.26, {clock} - Anna: Anna 25, Ben 17, Cem 19" for clock in ("4:15 nachm.", "11:05 vorm.")]
    times = [game.time for game in hamlog.read(write("chat.txt", "\n".join(lines)))]
    assert times == [datetime.time(16, 15), datetime.time(11, 5)]


def test_a_move_list_may_be_sent_turn_by_turn():
    sent = ["Players: Anna, Ben, Cem", "Anna: take 1; take 2", "your turn!", "Ben: take 3; take 4"]
    (game,) = hamlog.read(write("chat.txt", "\n".join(f"14.10.26, 21:41 - Anna: {text}" for text in sent)))
    assert (hamlog.validate(game).state.turn, game.start.date) == ("Cem", datetime.date(2026, 10, 14))


def test_a_game_keeps_no_line_of_talk():
    first, _ = hamlog.read(write("chat.txt", chat("my door code is secret")))
    assert (list(first.source), first.passed_over[0].text) == ([1], "my door code is secret")


@pytest.mark.parametrize("member", ["_chat.txt", "WhatsApp-Chat mit Hamster.txt"])
def test_a_zipped_chat_is_read_named_or_in_a_folder(cli, member):
    Path("club").mkdir()
    zipped("club/WhatsApp Chat.zip", **{member: chat(), "IMG-1.jpg": b"\xff\xd8\xff"})
    assert reading("club/WhatsApp Chat.zip") == ([FIRST, LAST], [])
    assert [game["valid"] for game in cli("validate", "--json", "club").objects] == [True, True]


def test_a_zip_file_is_read_like_a_folder(cli):
    members = {"a/_chat.txt": chat(), "b.csv": "Anna,Ben,Bonbons\n25,17,9\n", "__MACOSX/._b.csv": b"\0", "c.doc": "x"}
    run = cli("validate", "--json", zipped("a.zip", **members, **{"hamlog.toml": 'names = ["Bonbons"]'}))
    assert [(Path(game["file"]).name, game["valid"]) for game in run.objects] == [
        *[("_chat.txt", True)] * 2,
        ("b.csv", True),
    ]
    assert "c.doc" in run.out


@pytest.mark.parametrize(("members", "words"), [({"a.jpg": "x"}, "no game"), ({"_chat.txt": " " * 2**25}, "16 MiB")])
def test_a_zip_file_without_a_game_within_the_limit_is_refused(members, words):
    games, said = reading(zipped("a.zip", **members))
    assert (games, words in said[-1]) == ([], True), said
