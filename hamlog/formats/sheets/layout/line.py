"""What one line of text looks like, before its neighbors have their say."""

import re

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip
from hamlog.formats.log.jsonl import LINE_TOO_LONG, MAX_LINE
from hamlog.formats.sheets.layout.blocks import Line
from hamlog.messages import message, verbatim
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.model.words import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, joined, number_in
from hamlog.notation.dates import date_within, names_a_time, read_moment
from hamlog.notation.headings import heading_in
from hamlog.notation.moves import looks_like_move
from hamlog.notation.names import Seating, bare_name, unquoted
from hamlog.notation.sums import Sum, read_sums
from hamlog.notation.tokens import QUOTED, split_comment

_STAMP = r"(?P<stamp>\d{1,4}[./-]\w{1,3}[./-]\d{2,4},? +\d\d?[:.]\d\d(?::\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?)"
_SENDER = r"(?P<sender>[^:\[\]]{1,64}?)"
# How messengers begin a message in their exports.
_CHATS = [
    re.compile(pattern)
    for pattern in (
        rf"\[{_STAMP}\] (?:{_SENDER}:(?: |$))?",
        rf"{_STAMP}(?: Uhr)? [-–] (?:{_SENDER}:(?: |$))?",
        rf"(?!.*\"){_SENDER},? \[{_STAMP}\]:? ?",
        rf"{_SENDER} [—–] {_STAMP}$",
        r"\[(?P<time>\d\d?:\d\d), (?P<stamp>\d{1,4}[./-]\d\d?[./-]\d{2,4})\] " + f"{_SENDER}: ",
    )
]
_NAME_AND_VERB = re.compile(
    rf"(?!# )({QUOTED}|[^:]{{1,80}}): (?:take|block|score|foul|hamstern|blockieren|punkten)\b(?! ?:)"
)
_QUOTED = re.compile(QUOTED)
_SET_UP = ("players", "date", "title", "rules", "rows", "hand", "note")
_LONGEST_TITLE = 12


def read_line(strip: Strip, seating: Seating | None) -> Line:
    filled = strip.filled()
    cell = joined(filled)
    if len(cell.text) > MAX_LINE:
        return Line(strip, replace(cell, text=shortened(cell.text, 400)), "fault", said=verbatim(LINE_TOO_LONG))
    if (
        (found := _NAME_AND_VERB.match(cell.text))
        and (
            (seating and unquoted(found[1]) in seating.names) or (looks_like_move(cell.text) and not heading_in(filled))
        )
        and not _in_chat(cell)
    ):
        return Line(strip, cell, "moves")
    line = Line(strip, cell, "remark")
    if chat := _in_chat(cell):
        line.cell, line.stamp = cell.part(chat.end()), cell.part(*chat.span("stamp"))
        line.sender = cell.part(*chat.span("sender")) if chat["sender"] else None
        filled = [line.cell]
    _tell(line, filled, seating)
    return line


def _in_chat(cell: Cell) -> re.Match[str] | None:
    if (
        cell.text.count(":") > 0
        and cell.text[:90].count(".") + cell.text[:90].count("/") + cell.text[:90].count("-") > 1
    ):
        return next(filter(None, (chat.match(cell.text) for chat in _CHATS)), None)
    return None


def _tell(line: Line, filled: list[Cell], seating: Seating | None) -> None:
    text = line.cell.text
    if not any(map(str.isalnum, text)) and not text.startswith("# "):
        line.kind = "rule"
        return
    # "#12 Anna: take 3" numbers a turn, and "#1 Anna 25" a place.
    if text.startswith("#") and not re.match(r"#\d+\W+[^\W\d].*(?:\d|score)", text):
        line.kind, line.comment = "note", text[1:].strip()
        _as_title(line, line.cell.part(len(text) - len(text.lstrip("#"))))
        return
    is_player = seating is not None and text.replace(",", ":").partition(":")[0] in seating.names
    heading = None if is_player else heading_in(filled)
    if len(filled) == 1 and not (heading and heading.kind == "note"):
        line.cell, line.comment = split_comment(line.cell) if text[0] != "#" else (line.cell, None)
        heading = heading and heading_in([line.cell])
    if heading and heading.kind in _SET_UP:
        line.kind, line.heading = "heading", heading
    elif not _as_scores(line, seating):
        if heading and heading.kind in ("result", "total", "tally", "winner"):
            line.kind, line.heading = "heading", heading
        elif looks_like_move(line.cell.text) and not labels.label_in(line.cell.text):
            line.kind = "moves"
        else:
            _as_title(line, line.cell)


def _dated(line: Line, cell: Cell) -> Cell:
    """The cell with its date blanked out, which the line keeps."""
    span = (
        (0, len(cell.text))
        if read_moment(cell.text) and '"' not in cell.text
        else date_within(_QUOTED.sub(lambda found: "_" * len(found[0]), cell.text))
    )
    if span is None:
        line.date = None
        return cell
    line.date = cell.part(*span)
    return replace(cell, text=cell.text[: span[0]] + " " * (span[1] - span[0]) + cell.text[span[1] :])


def _as_title(line: Line, cell: Cell) -> None:
    rest = _dated(line, cell).part(0)
    line.lead = rest
    heading = heading_in([rest]) if rest.text else None
    if heading and heading.kind in ("game", "round"):
        line.heading = heading
    elif heading and heading.kind in ("total", "result") and line.kind == "note":
        line.heading = replace(heading, values=[])
    if line.kind != "note":
        is_title = len(rest.text.split()) <= _LONGEST_TITLE and not re.search(r"\w\w\. [A-ZÄÖÜ]\w* \w", rest.text)
        line.kind = "title" if is_title else "remark"
        if line.heading:
            line.kind = "game" if line.heading.kind == "game" else "round"


def _as_scores(line: Line, seating: Seating | None) -> bool:
    if not any(map(str.isdigit, line.cell.text)) or len(line.cell.text) > 2000:
        return False
    bare = read_sums(line.cell, seating) if seating and not any(map(str.isalpha, line.cell.text)) else []
    cell = line.cell if len(bare) >= min(SEATS) else _dated(line, line.cell)
    heading = heading_in([cell.part(0)]) if cell.text.strip() else None
    closes = heading is not None and heading.kind in ("result", "total", "tally")
    value = heading.value if heading and (closes or heading.kind == "winner") else cell
    if line.sender and (score := number_in(cell.text.strip())) is not None:
        sums = [Sum(line.sender, {"score": (score, cell.part(0))})]
    else:
        sums = read_sums(value, seating)
        before, colon, _ = value.text.rpartition(":")
        if seating and colon and any(one.fault for one in sums):
            # As in "Game 1: 25, 17, 9", below the players' names.
            listed = read_sums(value.part(len(before) + 1), seating)
            sums = [Sum(value.part(0, len(before))), *listed] if len(listed) >= min(SEATS) else sums
    count = 0
    while count < len(sums) - 1 and (
        names_nobody(sums[count], seating) or not (sums[count].figures or sums[count].fault)
    ):
        if _is_missing(sums[count], sums[count + 1], cell, seating):
            break
        count += 1
    players = sums[count:]
    scored = [one for one in players if (one.figures or one.fault) and one.name.text]
    if not scored or (
        looks_like_move(line.cell.text) and "=" not in cell.text and not closes and len(scored) < min(SEATS)
    ):
        return False
    if not closes and any(len(one.name.text.split()) > 3 and not _is_seated(one, seating) for one in scored):
        return False
    if len(scored) == 1 and not closes and names_nobody(scored[0], seating):
        return False
    if heading and heading.kind == "winner":
        if len(scored) < 2:
            line.sums = [replace(scored[0], winner=True)]
            return False
        players[0].winner = True
    line.kind, line.heading = "scores", heading if closes else None
    line.lead = value.part(0, players[0].name.offset - value.offset) if count and players[0].name.column >= 0 else None
    line.lead = line.lead or (sums[0].name if count else None)
    kept, asides = list[Sum](), list[Cell]()
    for one in players:
        if one.name.text and (one.figures or one.fault) and not (len(scored) > 1 and names_nobody(one, seating)):
            kept.append(one)
        elif not one.name.text and (one.figures or one.fault) and kept:
            kept[-1].fault = message("notation.unclear-figures", name=shortened(kept[-1].name.text))
        elif not (one.figures or one.fault) and _is_missing(one, None, cell, seating):
            kept.append(one)
        elif one.name.text:
            asides.append(one.name)
    line.sums, line.asides = kept, tuple(asides)
    return bool(kept)


def _is_seated(one: Sum, seating: Seating | None) -> bool:
    return seating is not None and bare_name(one.name.text) in seating.names


def names_nobody(one: Sum, seating: Seating | None) -> bool:
    """Whether these are words such as "Spieleabend 12", "Game 3" or "Total 72"."""
    text = one.name.text
    if _is_seated(one, seating) or (text.isupper() and len(text) <= 3) or text[:1] == '"':
        return False
    is_year = any(abs(value) > DECK_SIZE * 9 for value, _ in one.figures.values())
    return bool(labels.label_in(text) or labels.is_title(text) or names_a_time(text) or is_year)


def _is_missing(one: Sum, following: Sum | None, cell: Cell, seating: Seating | None) -> bool:
    """Whether words without figures are a player's, as in "Anna 25, Dora, Ben 17" and "Dora absent"."""
    parts = one.name.text.split()
    if not parts or len(parts) > 3 or names_nobody(one, seating) or one.figures:
        return False
    start = one.name.offset - cell.offset
    before, after = cell.text[:start].rstrip()[-1:], cell.text[start + len(one.name.text) :].lstrip()[:1]
    if following is not None and (after not in ",;?" or not after):
        return False
    if following is None and before not in (",", ";", "/", "|"):
        return False
    is_known = seating is not None and bool(seating.fitting(parts[0]))
    return (
        is_known
        or words.fold(parts[-1]) in labels.ABSENT
        or (parts[0].istitle() and (len(parts) == 1 or not parts[-1].isalpha()))
    )
