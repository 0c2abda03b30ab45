"""Every blank sheet, filled in with a simulated game as its own text says, reads back as the same events."""

import csv
import datetime
import io
import itertools
import re
from functools import cache
from html import unescape
from pathlib import Path

import pytest
from helpers import events_in, played, renamed, verdicts, write
from msgspec.structs import replace
from openpyxl import load_workbook

from hamlog import Block, Count, Game, Hamster, Result, Score, Start, Tally, validate
from hamlog.model.cards import COLORS

DAY = datetime.date(2026, 12, 20)
PLAIN = ("Anna", "Ben", "Cem", "Dora", "Emil")
# Their initials are the codes of cards.
COLORFUL = ("Rita", "Otto", "Dora G", "Yara", "Lea B")
AWKWARD = ("Tom & Jerry", "Ben (host)", "A/B", "C+D", "Maximiliane Friederike von Hohenzollern-Sigmaringen zu Wittgens")
# What each language's sheet teaches, and how its readers write a date and part the cells of a CSV file.
WORDS = {
    "en": ("take", "block", "score", "from", "LG DG LB DB Y O R", "2026-12-20", ","),
    "de": ("hamstern", "blockieren", "punkten", "von", "HG DG HB DB G O R", "20.12.2026", ";"),
}

every_language = pytest.mark.parametrize("lang", WORDS)
every_table = pytest.mark.parametrize(
    ("names", "printed"),
    [
        *itertools.product((PLAIN[:3], COLORFUL[:4], AWKWARD), ("names", "number")),
        (COLORFUL[:3], "nothing"),
        (AWKWARD[:4], "nothing"),
    ],
    ids=lambda value: value if isinstance(value, str) else f"{len(value)}-{value[0][:3]}",
)


@cache
def simulated(names):
    """What an onlooker sees of a game in which someone scores without a gift."""
    games = (renamed(played(seed, ("greedy",) * len(names), "onlooker"), names) for seed in itertools.count())
    start, *events = next(game for game in games if any(isinstance(e, Score) and not e.giver for e in game))
    actions = [event for event in events if isinstance(event, Hamster | Block | Score)]
    return Start(1, names, rows=start.rows, date=DAY), actions, validate(Game([start, *actions])).scores


class Scribe:
    def __init__(self, lang, names, *, short=False):
        *self.verbs, self.of, codes, self.date, self.separator = WORDS[lang]
        self.codes = dict(zip(COLORS, codes.split(), strict=True))
        self.start, actions, self.scores = simulated(names)
        # Once the draw pile is empty, there are no new cards to write down.
        self.actions = [replace(a, refill=a.refill or None) if isinstance(a, Hamster) else a for a in actions]
        self.result = Result({line.name: line.score for line in self.scores})
        self.short = short

    def cards(self, cards):
        return " ".join(self.codes[card] for card in cards or ())

    def move(self, action):
        take, block, score = (verb[0] if self.short else verb for verb in self.verbs)
        match action:
            case Hamster():
                return f"{take} {action.row}" + (f" + {self.cards(action.refill)}" if action.refill else "")
            case Block():
                return f"{block} {action.count} {self.codes[action.color]}"
        return f"{score} {self.of} {action.giver[:3] if self.short else action.giver}" if action.giver else score

    def turns(self, link=" / "):
        return [link.join(map(self.move, self.actions[at : at + 2])) for at in range(0, len(self.actions), 2)]


def blank(cli, name, lang, names, printed):
    players = {"names": ["--players", ",".join(names)], "number": ["--players", len(names)], "nothing": []}[printed]
    assert cli("blank", name, "--lang", lang, *players).status == 0
    return name


def filled_in(page, scribe, link=" / "):
    """The cells of the printed tables, with what a pen adds to them."""
    title, opening, *grid = (
        [unescape(re.sub("<.*?>", "", cell)).strip() for cell in re.findall("<t[hd]\\b.*?</t[hd]>", row, re.DOTALL)]
        for row in re.findall("<tr>.*?</tr>", Path(page).read_text("utf-8"), re.DOTALL)
    )
    names, turns = scribe.start.players, iter(scribe.turns(link))
    title[-1], opening[1:] = scribe.date, scribe.cards(scribe.start.rows).split()
    for row in grid[:-4]:
        row[1 : 1 + len(names)] = [next(turns, "") for _ in names] if row[0].isdigit() else names
    assert next(turns, None) is None
    for row, field in zip(grid[-4:], ("pile", "hand", "blockade", "score"), strict=True):
        row[1 : 1 + len(names)] = [getattr(line, field) for line in scribe.scores]
    return [title, opening, *grid]


def assert_reads_back(rows, scribe):
    text = io.StringIO()
    csv.writer(text, delimiter=scribe.separator).writerows(rows)
    tally = Tally({line.name: Count(line.pile, line.hand, line.blockade) for line in scribe.scores})
    start, *events = events_in(write("typed.csv", text.getvalue()))
    assert [replace(start, title=None), *events] == [scribe.start, *scribe.actions, tally, scribe.result]
    assert [(verdict.valid, verdict.warnings) for verdict in verdicts("typed.csv")] == [(True, ())]


@every_language
@every_table
def test_the_printed_sheet(cli, lang, names, printed):
    scribe = Scribe(lang, names, short=printed == "number")
    assert_reads_back(filled_in(blank(cli, "sheet.html", lang, names, printed), scribe), scribe)


@every_language
@pytest.mark.parametrize("link", ["\n", ", ", "; ", " + "])
def test_the_printed_sheet_typed_more_freely(cli, lang, link):
    scribe = Scribe(lang, COLORFUL[:4])
    title, (label, *cards), *grid = filled_in(blank(cli, "sheet.html", lang, COLORFUL[:4], "names"), scribe, link)
    numbered = [f"{row} {card}" for row, card in enumerate(cards, 1)]
    top = {
        "\n": [[title[0], f"{title[1]}: {title[2]}"], [label, *numbered]],
        ", ": [[f"{title[0]} {title[1]}: {title[2]}"], [f"{label}: {' '.join(numbered)}"]],
        "; ": [[title[0], "", "", f"{title[1]}:", title[2]], [label, " ".join(cards)], []],
        " + ": [title, [f"{label}:", *cards]],
    }[link]
    assert_reads_back([*top, *(row for row in grid if any(cell != "" for cell in row[1:]))], scribe)


@every_language
def test_a_game_that_runs_on_to_a_second_copy_of_the_sheet(cli, lang):
    scribe = Scribe(lang, PLAIN[:4])
    title, opening, header, *grid = filled_in(blank(cli, "sheet.html", lang, PLAIN[:4], "names"), scribe)
    front, back = grid[: grid.index(header)], grid[grid.index(header) + 1 : -4]
    second = [title, opening[:1], header, *([number, *row[1:]] for number, row in enumerate(back, 1))]
    assert_reads_back([title, opening, header, *front, [], *second, [], *grid[-4:]], scribe)


@every_language
@pytest.mark.parametrize("rounds", [3, 99])
def test_the_printed_sheet_with_lines_left_empty(cli, lang, rounds):
    scribe = Scribe(lang, PLAIN[:3])
    scribe.actions = scribe.actions[: 6 * rounds]
    rows = filled_in(blank(cli, "sheet.html", lang, PLAIN[:3], "names"), scribe)
    for row in rows[-4 : -1 if rounds == 99 else None]:
        row[1:] = [""] * 3
    (verdict,) = verdicts(write("typed.csv", "\n".join(";".join(map(str, row)) for row in rows)))
    assert (verdict.problem, verdict.finished, verdict.warnings) == (None, rounds == 99, ())


def test_a_short_grid_may_end_in_a_bare_score():
    sheet = "Round,Anna,Ben,Cem\n1,t1 b1LG,t2 t3,t4 t4\n2,s,,\n"
    assert events_in(write("typed.csv", sheet))[-1] == Score("Anna")


@every_language
def test_the_printed_sheet_with_only_its_last_four_lines(cli, lang):
    scribe = Scribe(lang, PLAIN[:3])
    scribe.actions = []
    assert_reads_back(filled_in(blank(cli, "sheet.html", lang, PLAIN[:3], "nothing"), scribe), scribe)


@every_language
@every_table
def test_the_text_file(cli, lang, names, printed):
    scribe = Scribe(lang, names, short=printed == "number")
    lines = Path(blank(cli, "sheet.txt", lang, names, printed)).read_text("utf-8").splitlines()
    players = next(at for at, line in enumerate(lines) if line and not line.startswith("#"))
    lines[players + 1] += scribe.date
    lines[players + 2] += scribe.cards(scribe.start.rows)
    lines[-1] += ", ".join(f"{line.name} {line.score}" for line in scribe.scores)
    turns = [f"{name}: {turn}" for name, turn in zip(itertools.cycle(names), scribe.turns())]
    if printed == "names":
        places = [at for at in range(players + 3, len(lines) - 1) if lines[at].endswith(": ")]
        for at, turn in zip(places, scribe.turns(), strict=False):
            lines[at] += turn
    else:
        lines[players] += ", ".join(names)
        rounds = [at for at, line in enumerate(lines) if re.fullmatch(r"\w+ \d+", line)]
        for at, turn in zip((at + seat for at in rounds for seat in range(1, len(names) + 1)), turns, strict=False):
            lines[at] = turn
        lines[-1:-1] = [] if rounds else turns
    assert events_in(write("sheet.txt", "\n".join(lines))) == [scribe.start, *scribe.actions, scribe.result]


@every_language
@every_table
def test_the_workbook(cli, lang, names, printed):
    scribe = Scribe(lang, names)
    book = load_workbook(blank(cli, "sheet.xlsx", lang, names, printed))
    moves = book.worksheets[0]
    for seat, name in enumerate(names, 2):
        moves.cell(1, seat).value = moves.cell(1, seat).value or name
    moves["B2"], moves["B3"] = DAY, scribe.cards(scribe.start.rows)
    # Players and actions are picked from the drop-downs.
    player = {None: None} | {name: moves.cell(1, seat).value for seat, name in enumerate(names, 2)}
    verbs = next(rule for rule in moves.data_validations.dataValidation if "B5" in rule.sqref)
    assert "None" not in [rule.prompt for rule in moves.data_validations.dataValidation]
    take, block, score, _, result = verbs.formula1.strip('"').split(",")
    for action in scribe.actions:
        match action:
            case Hamster():
                cells = {"B": take, "C": action.row, "E": scribe.cards(action.refill) or None}
            case Block():
                cells = {"B": block, "F": scribe.codes[action.color], "G": action.count}
            case Score():
                cells = {"B": score, "H": player[action.giver]}
        moves.append({"A": player[action.player]} | cells)
    for line in scribe.scores:
        moves.append({"A": player[line.name], "B": result, "J": line.score})
    book.save("sheet.xlsx")
    assert events_in("sheet.xlsx") == [scribe.start, *scribe.actions, scribe.result]


@every_language
def test_the_workbook_with_only_its_tally(cli, lang):
    *_, scores = simulated(AWKWARD)
    book = load_workbook(blank(cli, "sheet.xlsx", lang, AWKWARD, "number"))
    for line in scores:
        book.worksheets[1].append([1, DAY, line.name, line.pile, line.hand, line.blockade, line.score])
    book.save("sheet.xlsx")
    assert [verdict.scores for verdict in verdicts("sheet.xlsx")] == [scores]


@pytest.mark.parametrize("players", ["2", "6", "Anna,Ben"])
def test_there_is_no_sheet_for_a_table_that_cannot_play(cli, players):
    assert cli("blank", "sheet.html", "--players", players).status == 2
    assert not Path("sheet.html").exists()
