"""What one line of text looks like, before its neighbors have their say."""

import re

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip
from hamlog.formats.log.jsonl import LINE_TOO_LONG, MAX_LINE
from hamlog.formats.sheets.layout.blocks import Line
from hamlog.formats.sheets.layout.score_line import read_scores
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation.cells import Cell, joined
from hamlog.notation.dates import date_within, read_moment
from hamlog.notation.headings import Heading, heading_in
from hamlog.notation.names import Seating, unquoted
from hamlog.notation.tokens import QUOTED, split_comment
from hamlog.notation.verbs import looks_like_move

_STAMP = r"(?P<stamp>\d{1,4}[./-]\w{1,3}[./-]\d{2,4},? +\d\d?[:.]\d\d(?::\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?)"
_SENDER = r'(?P<sender>[^:"\[\]]{1,64}?)'
# How messengers begin a message in their exports.
_CHATS = [
    re.compile(pattern)
    for pattern in (
        rf"\[{_STAMP}\] (?!<)(?:{_SENDER}:(?: |$))?",
        rf"\[?{_STAMP}\]? <[@+ ]?(?P<sender>[^<>]{{1,64}})> ",
        r"\[?(?P<stamp>\d\d?:\d\d(?::\d\d)?)\]? <[@+ ]?(?P<sender>[^<>]{1,64})> ",
        rf"\[(?P<stamp>\d\d?:\d\d(?::\d\d)?)\] {_SENDER}: (?=\D)",
        rf"{_STAMP}(?: Uhr)? [-–] (?:{_SENDER}:(?: |$))?",
        rf"{_SENDER},? \[{_STAMP}\]:? ?",
        rf"{_SENDER} [—–] {_STAMP}$",
        rf"\[\d\d?:\d\d, (?P<stamp>\d{{1,4}}[./-]\d\d?[./-]\d{{2,4}})\] {_SENDER}: ",
    )
]
_CLOCK = re.compile(r"\d[:.]\d\d")
_NAME_AND_VERB = re.compile(rf"(?!# )({QUOTED}|[^:]{{1,80}}): (?:take|block|score|foul|hamstern|blockieren|punkten)\b")
# "#12 Anna: take 3" numbers a turn, and "#1 Anna 25" a place.
_NUMBERED = re.compile(r"#\d+\W+[^\W\d].*(?:\d|score)")
# A note-taking program's links and fields, and a forum's tags.
_DECORATION = re.compile(r"\[\[|\]\]|(?<=\w:):|\[/?[biu]\]|(?<=\d)_+(?!\w)|(?<!\w)__")
_QUOTED = re.compile(QUOTED)
_SENTENCES = re.compile(r"\w\w\. [A-ZÄÖÜ]\w* \w")
_HOW_MANY = re.compile(r"\W*\d(?: ?[-–] ?\d)?(?:$| *\| *[^\d\s]| \()")
_SET_UP = ("players", "date", "title", "rules", "rows", "hand", "note")
_LONGEST_TITLE = 12


def read_line(strip: Strip, seating: Seating | None) -> Line:
    filled = strip.filled()
    cell = joined(filled)
    if len(cell.text) > MAX_LINE:
        return Line(strip, replace(cell, text=shortened(cell.text, 400)), "fault", said=LINE_TOO_LONG)
    turn = _NAME_AND_VERB.match(cell.text)
    if turn and seating and unquoted(turn[1]) in seating.names:
        return Line(strip, cell, "moves")
    line = Line(strip, cell, "remark")
    if _CLOCK.search(cell.text, 0, 90) and (chat := next(filter(None, (c.match(cell.text) for c in _CHATS)), None)):
        line.cell, line.stamp = cell.part(chat.end()), cell.part(*chat.span("stamp"))
        line.sender = cell.part(*chat.span("sender")) if chat["sender"] else None
        filled = [line.cell]
    elif turn and looks_like_move(cell.text) and not heading_in(filled):
        return Line(strip, cell, "moves")
    text = line.cell.text
    if not any(map(str.isalnum, text)) and not text.startswith("# "):
        line.kind = "rule"
    elif text.startswith("#") and not _NUMBERED.match(text):
        line.kind, line.comment = "note", text[1:].strip()
        _as_title(line, _undecorated(line.cell.part(len(text) - len(text.lstrip("#")))))
    else:
        is_player = seating is not None and text.replace(",", ":").partition(":")[0] in seating.names
        _as_words(line, None if is_player else _heading(line, filled), seating)
    return line


def _heading(line: Line, filled: list[Cell]) -> Heading | None:
    """It also takes the comment off the line. In a row of several cells, and in a note, # begins none."""
    heading = heading_in(filled)
    if len(filled) > 1 or (heading and heading.kind == "note"):
        return heading
    if line.cell.text[0] != "#":
        line.cell, line.comment = split_comment(line.cell)
    line.cell = _undecorated(line.cell)
    return heading and heading_in([line.cell])


def _undecorated(cell: Cell) -> Cell:
    return cell if '"' in cell.text else replace(cell, text=_DECORATION.sub(_blank, cell.text)).part(0)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _as_words(line: Line, heading: Heading | None, seating: Seating | None) -> None:
    if heading and heading.kind == "players" and _HOW_MANY.match(heading.value.text):
        _as_title(line, line.cell)
    elif heading and heading.kind in _SET_UP:
        line.kind, line.heading = "heading", heading
    elif read_scores(line, _without_date(line, line.cell, seating), seating):
        line.kind = "scores"
    elif heading and heading.kind in ("result", "total", "tally", "winner"):
        line.kind, line.heading = "heading", heading
    elif looks_like_move(line.cell.text) and not labels.label_in(line.cell.text):
        line.kind, line.date = "moves", None
    else:
        _as_title(line, line.cell)


def _without_date(line: Line, cell: Cell, seating: Seating | None = None) -> Cell:
    """The cell with its date blanked out, which the line keeps. Below three players, 12-9-20 is their scores."""
    text = _QUOTED.sub(lambda found: "_" * len(found[0]), cell.text)
    is_scores = seating is not None and re.fullmatch(r"\d\d?-\d\d?-\d\d?", text) and len(seating.names) == 3
    span = None if is_scores else (0, len(text)) if read_moment(text) and "_" not in text else date_within(text)
    line.date = cell.part(*span) if span else None
    return replace(cell, text=cell.text[: span[0]].ljust(span[1]) + cell.text[span[1] :]) if span else cell


def _as_title(line: Line, cell: Cell) -> None:
    line.lead = rest = _without_date(line, cell).part(0)
    heading = heading_in([rest]) if rest.text else None
    if heading and heading.kind in ("game", "round"):
        line.heading = heading
    elif heading and heading.kind in ("total", "result") and line.kind == "note":
        line.heading = replace(heading, values=[])
    if line.kind == "note":
        return
    if line.heading:
        line.kind = "game" if line.heading.kind == "game" else "round"
    else:
        line.kind = (
            "title" if len(rest.text.split()) <= _LONGEST_TITLE and not _SENTENCES.search(rest.text) else "remark"
        )
