"""A tab, cut into tables and the lines between them. All that is decided here is which rows are headers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from hamlog.club.people import People
from hamlog.club.tables import Table, header_key
from hamlog.grid.strips import Strip
from hamlog.model.cards import SEATS
from hamlog.notation.cells import Cell, joined
from hamlog.notation.headings import heading_in
from hamlog.notation.labels import label_in, read_label
from hamlog.notation.lists import read_list
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.roles import COUNTERS, Role
from hamlog.notation.titles import is_plain_title
from hamlog.notation.vocabulary import HEADINGS, VERBS
from hamlog.sheets.blocks import Block, are_counting
from hamlog.sheets.looks import FIGURES, PLAYED, Look, look

# So many lines and rows may stand between a header and its first figures.
_AHEAD = 6
# No column of numbers, no number, and no error of a spreadsheet.
_COMMENT = re.compile(r"#(?!\d*$|[A-Z/0]+[!?]$|N/?[AV]$)")
_NO_HEADERS = (Role.WINNER, Role.REMARK, Role.COLOR, Role.SEAT)


def cut(strips: Sequence[Strip], people: People, tables: Sequence[Table]) -> Iterator[Block | list[Strip]]:
    """The lines before the first table, and then each table with the lines that follow it."""
    lines, *blocks = _Cutter(strips, people, tables).blocks()
    above = lines.lines.get(0, [])
    for block in blocks:
        parts = _side_by_side(block, tables)
        titles = [above.pop()] if parts and above and not block.header.gap else []
        yield above
        above = block.lines.pop(len(block.rows), [])
        if not parts:
            yield block
        for columns in parts:
            narrow = _narrowed([*titles, *_strips_of(block)], columns)
            for part in cut(narrow, people, tables):
                yield replace(part, columns=columns) if isinstance(part, Block) else part
    yield above


class _Cutter:
    def __init__(self, strips: Sequence[Strip], people: People, tables: Sequence[Table]) -> None:
        self.strips, self.people = strips, people
        self.described = {header_key(table.header) for table in tables if not table.turned}
        self.turned = {header_key(table.header)[:2] for table in tables if table.turned}

    def blocks(self) -> list[Block]:
        """The first has no header, and only holds the lines above the others."""
        blocks, next_at = [Block(Strip([], 0), [])], 0
        for at, strip in enumerate(self.strips):
            if at < next_at:
                continue
            block = blocks[-1]
            if _is_action(block, strip):
                block.rows.append(strip)
            elif self._is_header(at, block):
                blocks.append(self._block_at(at, block))
                next_at = at + 1 if blocks[-1].above[-1] is strip else at + 2
            elif block.above and self._is_row(at, block):
                block.rows.append(strip)
            else:
                block.lines.setdefault(len(block.rows), []).append(strip)
        return blocks

    def _is_header(self, at: int, block: Block) -> bool:
        strip = self.strips[at]
        if len(strip.texts) == 1:
            return False
        if self._is_described(at) or (block.rows and _is_repeated(block, strip)):
            return True
        if _is_data(strip) or self._is_line(strip) or (block.above and not self._ends(block, strip)):
            return False
        roles = _roles(strip) - {None}
        is_of_labels = len(roles) > 2 and self._names(strip) < 2
        if Role.PLAYER in roles and (is_of_labels or Role.ACTION in roles):
            return True
        is_sure = not is_of_labels and self._is_sure(strip) and _first_role(strip) is not Role.PLAYER
        return self._has_rows_below(at, is_sure=is_sure)

    def _is_described(self, at: int) -> bool:
        if self.described and header_key(self.strips[at].texts) in self.described:
            return True
        return bool(self.turned) and header_key([strip.text(0) for strip in self.strips[at : at + 2]]) in self.turned

    def _has_rows_below(self, at: int, *, is_sure: bool) -> bool:
        """Whether figures or moves follow. Only below a header that `is_sure` may other words come first."""
        header = self.strips[at]
        for strip in self.strips[at + 1 : at + 1 + _AHEAD]:
            # A printed sheet's rounds are numbered, filled in or not.
            if _first_role(header) is Role.ROUND and is_sure and _first(strip).isdigit():
                return True
            if self._is_line(strip):
                continue
            if _is_data(strip):
                # Below the players' names, "Anna, take 1, take 2" is a line of a move list.
                return _first(strip) not in header.texts
            if not (_is_subheader(strip) or Look.TYPO in _looks(strip) or (is_sure and not self._is_sure(strip))):
                return False
        return False

    def _ends(self, block: Block, strip: Strip) -> bool:
        """Whether a row of words is the header of the next table, and no row of this one."""
        if _is_repeated(block, strip):
            return True
        if block.action is not None:
            return Role.ACTION in _roles(strip) or (self._is_sure(strip) and len(block.rows) in block.lines)
        is_apart = strip.gap or len(block.rows) in block.lines
        if not is_apart and read_label(_first(strip)).role in (*_NO_HEADERS, Role.PLAYER):
            return False
        above = block.rows[-1] if block.rows else strip
        changes = zip(_looks(above), _looks(strip), strict=False)
        if not is_apart and sum(was in FIGURES and now is Look.WORDS for was, now in changes) < min(SEATS):
            return False
        is_words = Look.TYPO not in _looks(strip) and _looks(strip).count(Look.WORDS) > 1 and not self._names(strip)
        return self._is_sure(strip) or is_words

    def _is_row(self, at: int, block: Block) -> bool:
        strip = self.strips[at]
        filled = [index for index, text in enumerate(strip.texts) if text]
        if len(filled) == 1:
            text = strip.texts[filled[0]]
            is_move = look(text) is Look.MOVE and bool(block.rows) and Look.MOVE in _looks(block.rows[-1])
            is_remark = label_in(block.header.text(filled[0])) is Role.REMARK
            is_in_a_column = len(strip.texts) > 1 and (look(text) in FIGURES or self.people.seems_a_name(text))
            return is_in_a_column or is_remark or (is_move and not self._is_turn(text))
        # Large running totals look like a spreadsheet's dates.
        if _is_played(strip) or "".join(strip.texts).isdigit():
            return not self._is_line(strip)
        if self._is_line(strip) or is_plain_title(joined(strip.filled()).text) or self._is_players(strip):
            return False
        following = self.strips[at + 1 : at + 2]
        return not strip.gap or block.action is not None or not following or _is_played(following[0])

    def _is_line(self, strip: Strip) -> bool:
        """Whether it is text, even if a separator has cut it up: a title, a comment, a heading, a turn or a list."""
        texts = list(filter(None, strip.texts))
        if len(texts) < 2 or _COMMENT.match(texts[0]):
            return True
        if self._is_turn(texts[0]):
            return True
        if sum(look(text) in PLAYED for text in texts) >= min(SEATS):
            return False
        return (look(texts[0]) not in FIGURES and self._is_heading(strip)) or self._is_list(strip)

    def _is_turn(self, text: str) -> bool:
        return look(text) is Look.MOVE and (":" in text or self.people.seems_a_name(text.split()[0]))

    def _is_heading(self, strip: Strip) -> bool:
        if look(_first(strip)) is Look.DATE or (heading := heading_in(strip.filled())) is None:
            return False
        if (
            ":" in _first(strip)
            or heading.role in (Role.ROWS, Role.RULES)
            or (heading.role is Role.HAND and heading.label)
        ):
            return True
        is_pair = len(heading.values) == 1 and not label_in(heading.value.text)
        return is_pair and heading.role in (Role.DATE, Role.TITLE, Role.NOTE)

    def _is_players(self, strip: Strip) -> bool:
        heading = heading_in(strip.filled())
        return heading is not None and heading.role is Role.PLAYERS and len(set(strip.texts)) > len(heading.values)

    def _is_list(self, strip: Strip) -> bool:
        with_scores = [
            cell for cell in strip.filled() if look(cell.text) is Look.WORDS and any(map(str.isdigit, cell.text))
        ]
        listed = with_scores and read_list(joined(with_scores), Seating(()), self.people.seems_a_name)
        names = [entry.name.text for entry in listed.entries] if listed else []
        return len(set(names)) >= min(SEATS) and sum(map(self.people.seems_a_name, names)) > 1

    def _names(self, strip: Strip) -> int:
        return sum(self.people.seems_a_name(bare_name(text)) for text in set(strip.texts) if look(text) is Look.WORDS)

    def _is_sure(self, strip: Strip) -> bool:
        """Whether it is a header whatever follows: of names, of labels, or of games across."""
        texts = list(filter(None, strip.texts))
        if Role.PLAYER in _roles(strip) and len(_roles(strip) - {None}) > 1:
            return True
        if len(set(texts)) == len(texts) > min(SEATS) and label_in(texts[0]) is Role.ROUND:
            return True
        is_of_names = self._names(strip) >= min(SEATS) and len(set(texts)) == len(texts)
        label = read_label(texts[0])
        is_of_a_seat = label.role is Role.PLAYER and label.owner != ""
        return (is_of_names and not is_of_a_seat and label.role not in _NO_HEADERS) or _are_games(strip)

    def _block_at(self, at: int, before: Block) -> Block:
        """A header may take two rows: names above their labels, or a label above the names."""
        strip, lines_above = self.strips[at], before.lines.get(len(before.rows), [])
        if not self._is_described(at):
            if at + 1 < len(self.strips) and _is_subheader(below := self.strips[at + 1]):
                return Block(_as_one(strip, below, spans=True), [strip, below])
            if lines_above and not strip.gap and _spans(lines_above[-1], strip):
                upper = lines_above.pop()
                return Block(_as_one(upper, strip, spans=False), [upper, strip])
        roles = list(map(label_in, strip.texts))
        return Block(strip, [strip], action=roles.index(Role.ACTION) if Role.ACTION in roles else None)


def _first(strip: Strip) -> str:
    return next(filter(None, strip.texts), "")


def _first_role(strip: Strip) -> Role | None:
    return label_in(_first(strip))


def _looks(strip: Strip) -> list[Look]:
    return list(map(look, strip.texts))


def _roles(strip: Strip) -> set[Role | None]:
    return {label_in(text) for text in strip.texts if text}


def _is_played(strip: Strip) -> bool:
    return not PLAYED.isdisjoint(map(look, strip.texts))


def _is_data(strip: Strip) -> bool:
    """Whether it has figures or moves, and is no header such as "Player,1,2,3"."""
    if not _is_played(strip):
        return False
    if look(strip.texts[0]) in FIGURES or (strip.texts[0] and Look.WORDS not in _looks(strip)):
        return True
    is_labelled = Role.PLAYER in _roles(strip) and len(strip.filled()) >= min(SEATS)
    return not (is_labelled or _are_games(strip))


def _is_repeated(block: Block, strip: Strip) -> bool:
    header = block.header.texts
    return strip.texts[0].lower() == header[0].lower() and header_key(strip.texts) == header_key(header)


def _is_action(block: Block, strip: Strip) -> bool:
    """Whether it is a row of a move table, whatever its players are called."""
    word = "" if block.action is None else strip.text(block.action).lower()
    return word in VERBS or HEADINGS.get(word) in (Role.NOTE, Role.RESULT, Role.TALLY)


def _are_games(strip: Strip) -> bool:
    """Whether dates or games' numbers stand across, after a corner that is empty or says so."""
    corner, games = strip.texts[0], list(filter(None, strip.texts[1:]))
    if len(games) < 2 or (corner and (label_in(corner) not in (*COUNTERS, Role.DATE) or read_label(corner).owner)):
        return False
    are_numbered = games[0] == "1" and all(map(str.isdigit, games)) and int(games[-1][:4]) <= len(games)
    return all(look(game) is Look.DATE for game in games) or (are_numbered and are_counting(games))


def _is_subheader(strip: Strip) -> bool:
    """Whether the same labels stand under each player, such as "pile" and "hand"."""
    repeated = Counter(text for text in strip.texts if label_in(text) and text != "-")
    return (
        max(repeated.values(), default=0) >= min(SEATS) and not _is_played(strip) and Role.PLAYER not in _roles(strip)
    )


def _as_one(upper: Strip, lower: Strip, *, spans: bool) -> Strip:
    """The upper row fills the lower one's gaps. If it `spans`, each of its names belongs to the labels below it too."""
    cells, owner = list[Cell](), ""
    for index in range(max(len(upper.texts), len(lower.texts))):
        owner = upper.text(index) or owner
        if not lower.text(index):
            cells.append(upper.cell(index))
        else:
            cells.append(Cell(f"{owner} {lower.text(index)}".strip(), upper.line, -1) if spans else lower.cell(index))
    return Strip.of(cells, gap=upper.gap)


def _spans(upper: Strip, lower: Strip) -> bool:
    """Whether the row above a header has only labels, and some for columns that the header leaves without."""
    fills = any(text and not lower.text(index) for index, text in enumerate(upper.texts))
    return fills and None not in _roles(upper) and len(_roles(upper)) > 1


def _side_by_side(block: Block, tables: Sequence[Table]) -> list[range]:
    """The columns of each table, if several stand side by side that each have a column for the players."""
    header, width = block.header.texts, block.width
    if Role.PLAYER not in _roles(block.header) or header_key(header) in {header_key(one.header) for one in tables}:
        return []
    if header[: width // 2] == header[width // 2 :] and list(map(label_in, header)).count(Role.PLAYER) == 2:
        parts = [range(width // 2), range(width // 2, width)]
    else:
        empty = [at for at in range(width) if not any(row.text(at) for row in (block.header, *block.rows))]
        parts = [range(left + 1, right) for left, right in pairwise([-1, *empty, width]) if right > left + 1]
    have_players = all(Role.PLAYER in _roles(block.header.only(part)) for part in parts[1:])
    return parts if len(parts) > 1 and have_players and min(map(len, parts)) > 1 else []


def _strips_of(block: Block) -> Iterator[Strip]:
    yield from block.above
    for index, row in enumerate(block.rows):
        yield from block.lines.get(index, ())
        yield row


def _narrowed(strips: Sequence[Strip], columns: range) -> list[Strip]:
    narrow, gap = list[Strip](), False
    for strip in strips:
        part = strip.only(columns)
        narrow += [replace(part, gap=part.gap or gap)] if any(part.texts) else []
        gap = not any(part.texts)
    return narrow
