"""Which of the names and numbers in one line are players with their scores, and which are only words."""

import re

from msgspec.structs import replace

from hamlog.formats.sheets.classify import classify
from hamlog.formats.sheets.layout.blocks import Line
from hamlog.messages import Message, message
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, number_in
from hamlog.notation.dates import names_a_time
from hamlog.notation.headings import heading_in
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.sums import Sum, read_sums
from hamlog.notation.verbs import looks_like_move

_LONGEST_LINE = 4000
_LONGEST_NAME = 3
# Two names further apart have more than a comma between them.
_GAP = 6
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;/|&]|\s(?:vs?\.?|gegen|and|und|[-–])\s)\s*")
_BARE_SCORES = re.compile(r"(?:[^\W\d]+:)?((?:[\s,;/|:]*+-?[0-9]{1,3}\b){3,5})\W*")
# In lower case inside a name.
_PARTICLES = words.any_of("von van de der den da di la le du del zu bin al and und")
# A second number after one of these is no second player's.
_OR = words.any_of("or oder to bis of von out-of plus not nicht statt instead-of x vs")
_THEN_WORDS = re.compile(r":(?![-\d])")
# In a sentence, a name is what follows the last word in lower case.
_SENTENCE = re.compile(r".*(?:^|\s)([a-zà-ÿ]+)\s+(?=[A-ZÀ-Þ])")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")


def read_scores(line: Line, cell: Cell, seating: Seating | None) -> bool:
    """Whether the line holds scores. If so, it now has them. `cell` is its text without a date."""
    if not any(map(str.isdigit, cell.text)) or len(cell.text) > _LONGEST_LINE:
        return False
    heading = heading_in([cell.part(0)])
    closes = heading is not None and heading.kind in ("result", "total", "tally")
    value = heading.value if heading and (closes or heading.kind == "winner") else cell
    sums, guessed = _named_in_sentence(_sums(line, value, seating), value, seating)
    first = next((index for index in range(len(sums)) if not _is_lead(sums, index, value, seating)), 0)
    players, asides = _sorted_out(sums[first:], value, seating)
    scored = [one for one in players if one.has_figures]
    if not scored or (not closes and _is_something_else(scored, line.cell, seating)):
        return False
    if heading and heading.kind == "winner":
        players[0].winner = True
    line.sums = players
    if heading and heading.kind == "winner" and len(scored) == 1:
        return False
    start = players[0].name.offset - value.offset
    lead = value.part(0, start) if players[0].name.column == value.column and start > 0 else None
    line.lead = lead if lead and (first or " " in sums[0].name.text) and any(map(str.isalpha, lead.text)) else None
    line.lead = line.lead or (sums[0].name if first else None)
    line.heading, line.asides, line.said = heading if closes else None, tuple(asides), guessed
    return True


def pair_up(above: Line, line: Line) -> None:
    """Bare numbers are the scores of as many names, if those make up the line above."""
    if not (found := _BARE_SCORES.fullmatch(line.cell.text[:100])) or line.strip.gap or above.lead is None:
        return
    names = _BETWEEN_NAMES.split(above.lead.text[:400].rpartition(":")[2].strip(" ,.-–"))
    if all(classify(name).kind == "name" and name[:1].isupper() for name in names):
        sums = read_sums(line.cell.part(*found.span(1)), Seating(names))
        if [one.name.text for one in sums] == names:
            line.kind, line.sums, line.heading, line.date = "scores", sums, None, None


def _sums(line: Line, value: Cell, seating: Seating | None) -> list[Sum]:
    if line.sender and (score := number_in(value.text.strip())) is not None:
        return [Sum(line.sender, {"score": (score, value.part(0))})]
    sums = read_sums(value, seating)
    before, colon, _ = value.text.rpartition(":")
    if colon and any(one.fault for one in sums):
        # As in "Game 1: 25, 17, 9", below the players' names.
        listed = read_sums(value.part(len(before) + 1), seating)
        if len(listed) >= min(SEATS) and not any(one.fault for one in listed):
            return [Sum(value.part(0, len(before))), *listed]
    return sums


def _named_in_sentence(sums: list[Sum], line: Cell, seating: Seating | None) -> tuple[list[Sum], Message | None]:
    """In "Anna came out on top with 25, ahead of Ben (17) and Cem (9)", a score is that of the last name before it."""
    scored = [one for one in sums if "score" in one.figures]
    if len(scored) < min(SEATS) or 2 * sum(one.name.text.rpartition(" ")[2].istitle() for one in scored) <= len(scored):
        return sums, None
    found, start, said = list[Sum](), 0, None
    for one in sums:
        score, figure = one.figures.get("score", (0, None))
        if figure and one.name.text.rpartition(" ")[2].islower() and not _is_seated(one, seating):
            names = [
                word for word in _WORD.finditer(line.text, start, figure.offset - line.offset) if _may_be_name(word[0])
            ]
            if names and (" " in one.name.text or names[-1].end() + 1 < one.name.offset - line.offset):
                one = replace(one, name=line.part(*names[-1].span()), winner=False)
                found = [other for other in found if other.has_figures or other.name.offset < one.name.offset]
                said = message("sheets.name-in-sentence", name=one.name.text, score=score)
        start = figure.offset - line.offset + len(figure.text) if figure else start
        found.append(one)
    return found, said


def _may_be_name(word: str) -> bool:
    return word.istitle() and not (labels.is_keyword(word) or labels.is_title(word) or names_a_time(word))


def _is_lead(sums: list[Sum], index: int, line: Cell, seating: Seating | None) -> bool:
    """Whether these words only lead up to the scores, as "Game 3:" does."""
    one = sums[index]
    if index == len(sums) - 1:
        return False
    if not one.has_figures:
        following = sums[index + 1]
        is_beside = following.has_figures and following.name.offset - one.name.offset - len(one.name.text) < _GAP
        return not (
            is_beside
            and len(following.name.text.split()) <= _LONGEST_NAME
            and _is_missing(one, line, seating, leads=True)
        )
    figure = next(iter(one.figures.values()), (0, one.name))[1]
    has_colon = (
        bool(one.figures) and _THEN_WORDS.match(line.text, figure.offset - line.offset + len(figure.text)) is not None
    )
    return not one.name.text or has_colon or _names_nobody(one, seating)


def _sorted_out(sums: list[Sum], line: Cell, seating: Seating | None) -> tuple[list[Sum], list[Cell]]:
    players, asides = list[Sum](), list[Cell]()
    is_list = sum(one.has_figures for one in sums) > 1
    for one in sums:
        name = one.name
        if (
            one.has_figures
            and players
            and (
                not name.text or (words.fold(name.text) in _OR and name.text.islower() and not _is_seated(one, seating))
            )
        ):
            players[-1].fault = message("notation.unclear-figures", name=shortened(players[-1].name.text))
        elif one.has_figures and name.text and not (is_list and _names_nobody(one, seating)):
            found = _SENTENCE.match(name.text) if is_list and not _is_seated(one, seating) else None
            is_sentence = found and (words.fold(found[1]) not in _PARTICLES or len(name.text.split()) > _LONGEST_NAME)
            players.append(replace(one, name=name.part(found.end())) if found and is_sentence else one)
        elif not one.has_figures and _is_missing(one, line, seating, leads=not players):
            players.append(one)
        elif name.text:
            asides.append(name)
    return players, asides


def _is_something_else(scored: list[Sum], line: Cell, seating: Seating | None) -> bool:
    """A move, a sentence or a title may have a word and a number too."""
    if len(scored) < min(SEATS) and "=" not in line.text and looks_like_move(line.text):
        return True
    if any(len(one.name.text.split()) > _LONGEST_NAME and not _is_seated(one, seating) for one in scored):
        return True
    return len(scored) == 1 and _names_nobody(scored[0], seating)


def _is_seated(one: Sum, seating: Seating | None) -> bool:
    return seating is not None and bare_name(one.name.text) in seating.names


def _names_nobody(one: Sum, seating: Seating | None) -> bool:
    """Whether these are words such as "Spieleabend 12", "Game 3" or "Total 72"."""
    text = one.name.text
    if _is_seated(one, seating) or (text.isupper() and len(text) <= 3) or text[:1] == '"':
        return False
    is_year = any(abs(value) > DECK_SIZE * 9 for value, _ in one.figures.values())
    is_title = len(text.split()) <= _LONGEST_NAME and labels.is_title(text)
    return bool(labels.label_in(text) or is_title or names_a_time(text) or is_year)


def _is_missing(one: Sum, line: Cell, seating: Seating | None, *, leads: bool) -> bool:
    """Whether words without figures are a player's, as in "Anna 25, Dora, Ben 17" and "Dora absent"."""
    parts = one.name.text.split()
    if not parts or len(parts) > _LONGEST_NAME or _names_nobody(one, seating):
        return False
    start = one.name.offset - line.offset
    before, after = line.text[:start].rstrip()[-1:], line.text[start + len(one.name.text) :].lstrip()[:1]
    if (after not in (",", ";", "?")) if leads else (before not in (",", ";", "/", "|") or after == ":"):
        return False
    if (seating and seating.fitting(parts[0])) or words.fold(parts[-1]) in labels.ABSENT:
        return True
    is_number = not parts[-1].isalpha() or words.fold(parts[-1]) in words.NUMBERS or set(parts[-1]) <= set("lIO")
    return parts[0].istitle() and (len(parts) == 1 or is_number)
