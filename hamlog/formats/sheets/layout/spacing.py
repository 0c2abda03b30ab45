"""Tables that a text lays out with nothing but spaces, and lines that list one player's scores."""

import re
from collections.abc import Sequence

from hamlog.formats.grid.rows import MAX_COLUMNS
from hamlog.formats.grid.strips import Strip
from hamlog.formats.sheets.classify import FIGURE, classify
from hamlog.model.cards import SEATS
from hamlog.notation.cells import Cell
from hamlog.notation.headings import heading_in
from hamlog.notation.labels import labels_within
from hamlog.notation.sums import read_sums

_WIDELY = re.compile(r"(?:[^\s]| (?! |\t|$))+")
_WORDS = re.compile(r"\S+")
_ENDS_IN_NUMBER = re.compile(r"(?:[0-9)?*]|\s[-–x])\.?$")
_SCORES = re.compile(r"(?:[^\w]|[0-9]{1,2}[.)])*+([^\W\d][^:\s]*(?: [^\W\d]\S*){0,2}?)\s*[:\s]\s*(?=[-–~?0-9x])")
_SCORE = re.compile(r"[^\s,;|/+=]+")
_SENTENCE = re.compile(r"(?:\S+ ){3,}[a-zäöü]{3,}[.!?]")
_COMMENT = re.compile(r"(?<=\s)# ")
_LONGEST = 4000


def with_columns(strips: list[Strip]) -> list[Strip]:
    found, index = list[Strip](), 0
    while index < len(strips):
        # All these have a number at the end of their second line, or columns far apart.
        second = strips[index + 1].texts if index + 1 < len(strips) else []
        may_be = len(second) == 1 and (
            _ENDS_IN_NUMBER.search(second[0][-4:]) or "  " in second[0] or "---" in second[0]
        )
        kinds = (_aligned, _listed, _beside) if may_be and _is_line(strips[index]) else ()
        rows = next(filter(None, (kind(strips, index) for kind in kinds)), [])
        for cells, strip in zip(rows, strips[index : index + len(rows)], strict=True):
            found += _with_comment(cells, strip)
        found += [] if rows else [strips[index]]
        index += len(rows) or 1
    return found


def _is_line(strip: Strip) -> bool:
    return len(strip.texts) == 1 and len(strip.texts[0]) < _LONGEST


def _split(strip: Strip, between: re.Pattern[str]) -> list[Cell]:
    line = _COMMENT.split(strip.texts[0])[0]
    return [strip.cell(0).part(*found.span()) for found in between.finditer(line)][:MAX_COLUMNS]


def _with_comment(cells: list[Cell], strip: Strip) -> list[Strip]:
    comment = _COMMENT.search(strip.texts[0])
    row = [Strip.of(cells, gap=strip.gap)] if cells else []
    return row + ([Strip.of([strip.cell(0).part(comment.start())])] if comment else [])


def _aligned(strips: Sequence[Strip], start: int) -> list[list[Cell]]:
    text = strips[start].texts[0]
    if ": " in text or text[0] == "#" or _SENTENCE.fullmatch(text):
        return []
    between = _WIDELY if "  " in text or "\t" in text else _WORDS
    heads = _split(strips[start], between)
    senses = [classify(head.text) for head in heads]
    is_labels = all(sense.label for sense in senses) and any(sense.label == "player" for sense in senses)
    is_numbered = len(heads) > 2 and (senses[0].label == "player" or senses[0].label == senses[1].kind == "date")
    if len(heads) < (2 if is_labels else min(SEATS)) or (any(s.kind in FIGURE for s in senses) and not is_numbered):
        return []
    rows: list[list[Cell]] = []
    for index in range(start + 1, len(strips)):
        if not _is_line(strip := strips[index]):
            break
        if not any(map(str.isalnum, strip.texts[0])):
            rows.append([])
            continue
        cells, narrow = _split(strip, between), _split(strip, _WORDS)
        is_short = len(cells) < len(heads) <= len(narrow) or len(cells) < len(narrow) == len(
            next(filter(None, rows), ())
        )
        # A data frame is printed with its index close to the first column.
        is_short |= " " in cells[0].text and all(classify(c.text).kind in (*FIGURE, "date", "absent") for c in narrow)
        if is_short and not any(classify(cell.text).kind == "move" for cell in cells):
            cells = narrow
        figures = sum(classify(cell.text).kind in (*FIGURE, "move", "absent") for cell in cells)
        is_first = not any(rows)
        named = classify(cells[0].text).kind == "name" and between is _WORDS and not (is_labels or is_numbered)
        if senses[0].label == "date" and "player" in labels_within(cells[0].text) and len(cells) == len(heads):
            figures = len(cells)
        if figures < (1 if is_labels or is_numbered else min(SEATS) if is_first else 2) or (is_first and named):
            break
        if len(cells) > len(heads) + 1 or (len(cells) < len(heads) and between is _WORDS and not is_labels):
            break
        rows.append(cells)
    while rows and not rows[-1]:
        rows.pop()
    if not rows:
        return []
    # The corner above the rows' labels may be empty.
    if sum(len(row) > len(heads) for row in rows) >= max(1, sum(len(row) == len(heads) for row in rows)):
        heads = [Cell("", heads[0].line, -1), *heads]
    return [heads, *(_under(heads, cells, rows) if 0 < len(cells) < len(heads) else cells for cells in rows)]


def _under(heads: list[Cell], cells: list[Cell], rows: list[list[Cell]]) -> list[Cell]:
    """A short row, each cell in the column whose cells stand nearest."""
    model = next((row for row in rows[:20] if len(row) == len(heads)), heads)
    placed, column = [Cell("", cells[0].line, -1)] * len(heads), -1
    for count, cell in enumerate(cells):
        free = range(column + 1, len(heads) - (len(cells) - count - 1))
        column = min(free, key=lambda c: abs(2 * (model[c].offset - cell.offset) + len(model[c].text) - len(cell.text)))
        placed[column] = cell
    return placed


def _beside(strips: Sequence[Strip], start: int) -> list[list[Cell]]:
    """Two lists of names and scores side by side, with more players between them than one game has."""
    rows: list[list[Cell]] = []
    for strip in strips[start : start + max(SEATS)]:
        cells = _split(strip, _WORDS) if _is_line(strip) and not (rows and strip.gap) else []
        if [classify(cell.text).kind for cell in cells] != ["name", "number"] * 2 or "  " not in strip.texts[0]:
            break
        rows.append([*cells[:2], Cell("", strip.line, -1), *cells[2:]])
    return rows if len(rows) >= min(SEATS) else []


def _listed(strips: Sequence[Strip], start: int) -> list[list[Cell]]:
    """As in "Anna: 25, 12, 19". Lines with fewer scores than the others stay lines, since their games are unclear."""
    rows: list[list[Cell]] = []
    for index in range(start, min(len(strips), start + 100)):
        if not _is_line(strip := strips[index]) or (rows and strip.gap) or not (found := _SCORES.match(strip.texts[0])):
            break
        line = strip.cell(0)
        scores = [line.part(*part.span()) for part in _SCORE.finditer(line.text, found.end())][:MAX_COLUMNS]
        if len(scores) < 2 or any(classify(score.text).kind not in (*FIGURE, "absent") for score in scores):
            break
        if heading_in([line]) or classify(found[1]).kind != "name":
            break
        rows.append([line.part(*found.span(1)), *scores])
    if len(rows) < min(SEATS) or len(set(map(len, rows))) > 1 or len({row[0].text for row in rows}) < len(rows):
        return []
    unclear = sum(any(one.fault for one in read_sums(strip.cell(0))) for strip in strips[start : start + len(rows)])
    return rows if 2 * unclear > len(rows) else []
