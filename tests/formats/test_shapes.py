"""Other people's sheets: those that are read at once, those that need an answer, and those that are refused."""

import re

import pytest
from helpers import write
from shapes import ASKED, GAMES, READ, REFUSED, SHAPES, question_in, reading, sheet_of


def games_marked(name, marks):
    wanted = re.findall(rf"^[{marks}]> (.*)", SHAPES[name], re.MULTILINE)
    return [re.sub(r"\b[A-C]$", lambda letter: GAMES[letter[0]], game) for game in wanted]


def assert_reads_as_marked(name):
    complaints = re.findall(r"^!! (.*)", SHAPES[name], re.MULTILINE)
    games, said = reading(name)
    assert games == games_marked(name, "-?"), said
    assert len(said) == len(complaints), said
    assert all(complaint in sentence for complaint, sentence in zip(complaints, said, strict=True)), said


@pytest.mark.parametrize("name", READ | REFUSED)
def test_a_shape_is_read_as_a_careful_person_would(name):
    assert_reads_as_marked(write(name, sheet_of(name)))


@pytest.mark.parametrize("name", ASKED)
def test_a_shape_is_read_after_its_answers(cli, name):
    numbers, questions = zip(*re.findall(r"^\?\? (\d) (.*)", SHAPES[name], re.MULTILINE), strict=True)
    assert reading(write(name, sheet_of(name)))[0] == games_marked(name, "-")
    for number, question in zip(numbers, questions, strict=True):
        assert str(question_in(name).asks).startswith(question)
        cli("validate", "--ask", name, stdin=f"{number}\n")
    assert_reads_as_marked(name)
