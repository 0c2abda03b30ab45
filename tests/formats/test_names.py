"""Who is a player: a known name is one, and any other word is a question."""

import datetime

import pytest
from faker.providers.person import de_DE, en_US, es_ES, fi_FI, fr_FR, it_IT, nl_NL, pl_PL, sv_SE, tr_TR
from helpers import write
from hypothesis import given, settings
from hypothesis import strategies as st

import hamlog
from hamlog.notation import labels, vocabulary
from hamlog.notation.titles import is_plain_title

PEOPLE = (de_DE, en_US, es_ES, fi_FI, fr_FR, it_IT, nl_NL, pl_PL, sv_SE, tr_TR)
REAL_NAMES = sorted({name for people in PEOPLE for name in people.Provider.first_names if name.isalpha()})
OWN_WORDS = sorted(
    {word.title() for word in vocabulary.spellings(labels.LABELS, vocabulary.HEADINGS) if word.isalpha()}
)


def pad(games):
    rows = (f"{day}," + ",".join(map(str, scores.values())) for day, scores in games)
    return "a.csv", "\n".join([",".join(["Date", *games[0][1]]), *rows])


def long(games):
    rows = (f"{day},{name},{score}" for day, scores in games for name, score in scores.items())
    return "a.csv", "\n".join(["Date,Player,Score", *rows])


def lines(games):
    return "a.txt", "\n".join(f"{day}: " + ", ".join(f"{n} {s}" for n, s in scores.items()) for day, scores in games)


def lists(games):
    return "a.txt", "\n\n".join("\n".join([str(day), *(f"{n} {s}" for n, s in own.items())]) for day, own in games)


def chat(games):
    sent = (f"{day:%d.%m.%y}, 21:15 - Anna: " + ", ".join(f"{n} {s}" for n, s in own.items()) for day, own in games)
    return "a.txt", "\n".join(sent)


LAYOUTS = pytest.mark.parametrize("layout", [pad, long, lines, lists, chat])


def season(names, rows):
    days = (datetime.date(2026, 3, 5) + datetime.timedelta(weeks=week) for week in range(len(rows)))
    return [(day, dict(zip(names, row, strict=True))) for day, row in zip(days, rows, strict=True)]


def counted(layout, games):
    """The games that count, and the codes of the others."""
    found = [(game, hamlog.validate(game)) for game in hamlog.read(write(*layout(games)))]
    valid = [(game.start.date, {line.name: line.score for line in v.scores}) for game, v in found if v.valid]
    return valid, {v.problem.code for _, v in found if v.problem}


def with_a_fourth(name, seat):
    names = ["Anna", "Ben", "Cem"]
    return season([*names[:seat], name, *names[seat:]], [(25, 17, 19, 31), (12, 30, 18, 27)])


def resembles_a_word(name):
    # "Mar 31" and "Sep 25" are dates.
    return name not in ("Mar", "Sep") and (labels.is_keyword(name) or is_plain_title(name))


@LAYOUTS
@settings(max_examples=100)
@given(name=st.sampled_from(REAL_NAMES), seat=st.integers(0, 3))
def test_a_real_name_is_a_player_or_a_doubt(layout, name, seat):
    games = with_a_fourth(f"{name}e" if name in ("Anna", "Ben", "Cem") else name, seat)
    assert counted(layout, games) in [(games, set()), ([], {"doubtful"})]


@LAYOUTS
@pytest.mark.parametrize("seat", [0, 3])
def test_no_real_name_that_is_also_one_of_our_words_is_set_aside(layout, seat):
    for name in ["Frida", "Janne", "Matthäus", "Victor", "Hall", "Juni", *filter(resembles_a_word, REAL_NAMES)]:
        games = with_a_fourth(name, seat)
        assert counted(layout, games) in [(games, set()), ([], {"doubtful"})], name


@LAYOUTS
@settings(max_examples=100)
@given(word=st.sampled_from(OWN_WORDS), seat=st.integers(0, 3))
def test_any_of_our_words_is_a_player_where_the_settings_say_so(layout, word, seat):
    games = with_a_fourth(word, seat)
    write("hamlog.toml", f'players = ["Anna", "Ben", "Cem", "{word}"]')
    found, codes = counted(layout, games)
    assert found == games or (not found and codes)


@st.composite
def coincidences(draw):
    """Up to three games in which one player's scores rise, repeat, or in one game follow from the others'."""
    rows = draw(st.lists(st.lists(st.integers(12, 19), min_size=3, max_size=3), min_size=1, max_size=3))
    start, step = draw(st.integers(5, 25)), draw(st.sampled_from([-1, 0, 1]))
    own = [start + step * index for index in range(len(rows))]
    if chance := draw(st.sampled_from([None, sum, max, lambda others: max(others) - min(others)])):
        own[0] = chance(rows[0])
    seat = draw(st.integers(0, 3))
    rows = [[*row[:seat], score, *row[seat:]] for row, score in zip(rows, own, strict=True)]
    return season(["Anna", "Ben", "Cem", "Dora"], rows)


@LAYOUTS
@given(games=coincidences())
def test_arithmetic_makes_no_player_anything_else(layout, games):
    assert counted(layout, games) == (games, set())


@LAYOUTS
@pytest.mark.parametrize("word", ["Bonbons", "Kekse", "Dec", "Snacks", "Summer", "Wetter", "me too", "Anna Red"])
@pytest.mark.parametrize("seat", [0, 3])
def test_a_word_that_is_no_name_never_plays_unasked(layout, word, seat):
    found, _ = counted(layout, with_a_fourth(word, seat))
    # A column that is labelled as the players' declares its names.
    assert any(word in scores for _, scores in found) == (layout is long)


@LAYOUTS
@pytest.mark.parametrize("name", ["Dora Müller", "Dora K", "Gesine (Gast)", "Ayşe", "Juergen", "Jean-Luc", "DORA"])
def test_a_common_name_needs_no_question(layout, name):
    games = with_a_fourth(name, 1)
    assert counted(layout, games) == (games, set())


@LAYOUTS
@pytest.mark.parametrize("key", ["players", "names", "guests", "former"])
def test_a_name_that_the_club_lists_needs_no_question(layout, key):
    games = with_a_fourth("Flocke", 2)
    write("hamlog.toml", f'{key} = ["Flocke", "Anna", "Ben", "Cem"]')
    assert counted(layout, games) == (games, set())


def test_initials_stand_for_the_one_known_player_whom_they_fit():
    (game,) = hamlog.read(write("a.txt", "AM 25, B 17, C 9"), players=["Anna Meier", "Ben", "Cem", "Dora"])
    assert game.start.players == ("Anna Meier", "Ben", "Cem")


def test_a_name_that_a_guessed_encoding_may_have_garbled_is_asked_about():
    (game,) = hamlog.read(write("a.csv", "player,score\nFl\xf6ckchen,25\nBen,17\nCem,9\n".encode("latin-1")))
    assert (game.problem.code, "Windows-1252" in game.problem.message) == ("doubtful", True)
