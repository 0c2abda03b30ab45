"""The sheets of fixtures/shapes, and how the tests write down a reading.

Each sheet begins with "=== name". After it come lines with these marks:

    -> a game that counts at once, with its date first if it has one
    ?? the number of the right answer, and the question
    ?> a game that counts after the answers
    !! text that a warning or a problem must have. Without this mark, nothing at all may be said.
"""

import re

from helpers import FIXTURES

import hamlog

GAMES = {
    "A": "Anna 25, Ben 17, Cem 9, Dora 21",
    "B": "Anna 12, Ben 30, Cem 18, Dora -2",
    "C": "Anna 19, Ben 14, Cem 26, Dora 11",
}


def shapes(kind):
    _, *cases = re.split(r"^=== ", (FIXTURES / "shapes" / f"{kind}.txt").read_text("utf-8"), flags=re.MULTILINE)
    return dict(case.split("\n", 1) for case in cases)


READ, ASKED, REFUSED = map(shapes, ("read", "asked", "refused"))
SHAPES = READ | ASKED | REFUSED


def sheet_of(name):
    return re.split(r"^(?:->|\?>|\?\?|!!) ", SHAPES[name], flags=re.MULTILINE)[0]


def reading(path, **settings):
    """The valid games as the fixtures write them, and all that is said of the file."""
    games, said = [], []
    for game in hamlog.read(path, **settings):
        verdict = hamlog.validate(game)
        said += [*verdict.warnings, *([verdict.problem.message] if verdict.problem else [])]
        if verdict.valid:
            scores = ", ".join(f"{line.name} {line.score}" for line in verdict.scores)
            games.append(f"{game.start.date or ''} {scores}".strip())
    return games, said


def question_in(path):
    return next(game.problem.question for game in hamlog.read(path) if game.problem and game.problem.question)
