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
from hamlog.notation.cells import STROKES, Cell, joined
from hamlog.notation.headings import heading_in
from hamlog.notation.labels import label_in, read_label
from hamlog.notation.lists import read_list
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.roles import COUNTERS, Role
from hamlog.notation.titles import is_plain_title
from hamlog.notation.vocabulary import HEADINGS, VERBS
from hamlog.sheets.blocks import TableBlock, are_counting
from hamlog.sheets.looks import FIGURES, PLAYED, Look, look

# So many lines and rows may stand between a header and its first figures.
_AHEAD = 6
# No column of numbers, no number, and no error of a spreadsheet.
_COMMENT = re.compile(r"#(?!\d*$|[A-Z/0]+[!?]$|N/?[AV]$)")
# Names or words follow these labels in a table's own rows.
_OF_ROWS = (Role.WINNER, Role.REMARK, Role.COLOR, Role.SEAT)


def cut(strips: Sequence[Strip], people: People, tables: Sequence[Table]) -> Iterator[TableBlock | list[Strip]]:
    """The lines before the first table, and then each table with the lines that follow it."""
    cutter = _Cutter(strips, people, tables)
    first, *blocks = cutter.blocks()
    lines = first.lines.get(0, [])
    for block in blocks:
        parts = [] if header_key(block.header.texts) in cutter.described else cutter.side_by_side(block)
        # Tables side by side have their titles side by side too.
        titles = [lines.pop()] if parts and lines and not block.header.gap else []
        yield lines
        lines = block.lines.pop(len(block.rows), [])
        if not parts:
            yield block
        for columns in parts:
            for part in cut(_narrowed([*titles, *block.strips()], columns), people, tables):
                yield replace(part, columns=columns) if isinstance(part, TableBlock) else part
    yield lines


class _Cutter:
    def __init__(self, strips: Sequence[Strip], people: People, tables: Sequence[Table]) -> None:
        self.strips, self.people = strips, people
        self.described = {header_key(table.header) for table in tables if not table.turned}
        self.turned = {header_key(table.header)[:2] for table in tables if table.turned}

    def blocks(self) -> list[TableBlock]:
        """The first has no header, and only holds the lines above the others."""
        blocks = [TableBlock(Strip([""], 0), [])]
        for at, strip in enumerate(self.strips):
            block, below = blocks[-1], self.strips[at + 1 : at + 1 + _AHEAD]
            if block.above[1:] and block.above[1] is strip:
                continue
            if _is_action(block, strip):
                block.rows.append(strip)
            elif self._is_described(strip, below):
                blocks.append(TableBlock(strip, [strip]))
            elif self._is_header(strip, below, block):
                blocks.append(_begin_block(strip, below, block.lines.get(len(block.rows), [])))
            elif block.above and self._is_row(strip, below, block):
                block.rows.append(strip)
            else:
                block.lines.setdefault(len(block.rows), []).append(strip)
        return blocks

    def side_by_side(self, block: TableBlock) -> list[range]:
        """The columns of each table, if several stand side by side that each have their own players."""
        header, width = block.header.texts, block.width
        if header[: width // 2] == header[width // 2 :] and list(map(label_in, header)).count(Role.PLAYER) <= 2:
            parts = [range(width // 2), range(width // 2, width)]
        else:
            empty = [at for at in range(width) if not any(row.text(at) for row in (block.header, *block.rows))]
            parts = [range(left + 1, right) for left, right in pairwise([-1, *empty, width]) if right > left + 1]
        if len(parts) < 2 or min(map(len, parts)) < 2:
            return []
        heads = [block.header.only(part) for part in parts]
        corner, *others = {head.text(0) for head in heads}
        are_pads = not (others or self.people.seems_a_name(corner)) and min(map(self._names, heads)) >= min(SEATS)
        return parts if are_pads or all(Role.PLAYER in _roles(head) for head in heads[1:]) else []

    def _is_described(self, strip: Strip, below: Sequence[Strip]) -> bool:
        if len(strip.texts) == 1 or not (self.described or self.turned):
            return False
        first_column = [one.text(0) for one in (strip, *below[:1])]
        return header_key(strip.texts) in self.described or header_key(first_column) in self.turned

    def _is_header(self, strip: Strip, below: Sequence[Strip], block: TableBlock) -> bool:
        """A row of words is one if it ends the table above, and if its labels say so or figures follow."""
        if len(strip.texts) > 1 and _is_repeated(block, strip):
            return True
        if _is_data(strip) or self._is_text(strip) or (block.above and not self._ends(block, strip)):
            return False
        roles = _roles(strip)
        is_of_labels = len(roles) > 2 and self._names(strip) < 2
        if Role.PLAYER in roles and (is_of_labels or Role.ACTION in roles):
            return True
        # "Players,Anna,Ben,Cem" may be a heading above the header.
        is_sure = not is_of_labels and self._is_sure(strip) and label_in(_first(strip)) is not Role.PLAYER
        return self._has_rows(strip, below, is_sure=is_sure)

    def _ends(self, block: TableBlock, strip: Strip) -> bool:
        """Whether a row of words is none of this table's. It stands apart, or has words where the scores were."""
        looks = _looks(strip)
        if not (strip.gap or len(block.rows) in block.lines):
            changes = zip(_looks(block.rows[-1]) if block.rows else (), looks, strict=False)
            for_scores = sum(was in FIGURES and now is Look.WORDS for was, now in changes)
            if for_scores < min(SEATS) or read_label(_first(strip)).role in (*_OF_ROWS, Role.PLAYER):
                return False
        is_of_unknown_words = Look.TYPO not in looks and looks.count(Look.WORDS) > 1 and not self._names(strip)
        return is_of_unknown_words or self._is_sure(strip)

    def _is_sure(self, strip: Strip) -> bool:
        """Whether it looks like a header whatever follows: of labels, of rounds, of names, or of games across."""
        roles, texts, first = _roles(strip), _filled(strip), read_label(_first(strip))
        if (Role.PLAYER in roles and len(roles) > 1) or _are_games(strip):
            return True
        if len(set(texts)) < len(texts) or first.role in _OF_ROWS or (first.role is Role.PLAYER and first.owner):
            return False
        return self._names(strip) >= min(SEATS) or (label_in(texts[0]) is Role.ROUND and len(texts) > min(SEATS))

    def _has_rows(self, header: Strip, below: Sequence[Strip], *, is_sure: bool) -> bool:
        """Whether figures or moves follow. Only below a header that `is_sure` may other words come first."""
        for strip in below:
            # A printed sheet's rounds are numbered, filled in or not.
            if is_sure and label_in(_first(header)) is Role.ROUND and _first(strip).isdigit():
                return True
            if self._is_text(strip):
                continue
            if _is_data(strip):
                # Below the players' names, "Anna, take 1, take 2" is a line of a move list.
                return _first(strip) not in header.texts
            if not (_is_subheader(strip) or Look.TYPO in _looks(strip) or (is_sure and not self._is_sure(strip))):
                return False
        return False

    def _is_row(self, strip: Strip, below: Sequence[Strip], block: TableBlock) -> bool:
        if len(_filled(strip)) == 1:
            return self._is_in_a_column(strip, block)
        if self._is_text(strip):
            return False
        # Large running totals look like a spreadsheet's dates.
        if _is_played(strip) or "".join(strip.texts).isdigit() or _looks(strip).count(Look.TYPO) >= min(SEATS):
            return True
        if label_in(_first(strip)) is Role.DATE and _looks(strip).count(Look.DATE) > 1:
            return True
        if is_plain_title(" ".join(strip.texts)) or _is_players_line(strip):
            return False
        return not strip.gap or not below or _is_played(below[0])

    def _is_in_a_column(self, strip: Strip, block: TableBlock) -> bool:
        """Whether a row's only cell is the table's: a figure, a name, a remark under that label, or a last turn."""
        text = _first(strip)
        role = label_in(block.header.text(strip.texts.index(text)))
        is_name = self.people.seems_a_name(text)
        if role is Role.REMARK or (role is Role.PLAYER and is_name and not (strip.gap or text[-1].isdigit())):
            return True
        if look(text) is Look.MOVE:
            return bool(block.rows) and Look.MOVE in _looks(block.rows[-1]) and not self._is_turn(text)
        return len(strip.texts) > 1 and (look(text) in FIGURES or is_name)

    def _is_text(self, strip: Strip) -> bool:
        """Even if a separator has cut it up: a title, a rule, a comment, a turn, a heading or a list."""
        texts = _filled(strip)
        if len(texts) < 2 or STROKES.issuperset(texts) or _COMMENT.match(texts[0]) or self._is_turn(texts[0]):
            return True
        return sum(look(text) in PLAYED for text in texts) < min(SEATS) and (_is_heading(strip) or self._is_list(strip))

    def _is_turn(self, text: str) -> bool:
        return look(text) is Look.MOVE and (":" in text or self.people.seems_a_name(text.split()[0]))

    def _is_list(self, strip: Strip) -> bool:
        entries = [cell for cell in strip.filled() if look(cell.text) is Look.WORDS and re.search(r"\d", cell.text)]
        listed = entries and read_list(joined(entries), Seating(()), self.people.seems_a_name)
        names = {entry.name.text for entry in listed.entries} if listed else set()
        return len(names) >= min(SEATS) and sum(map(self.people.seems_a_name, names)) > 1

    def _names(self, strip: Strip) -> int:
        return sum(self.people.seems_a_name(bare_name(text)) for text in set(strip.texts) if look(text) is Look.WORDS)


def _filled(strip: Strip) -> list[str]:
    return list(filter(None, strip.texts))


def _first(strip: Strip) -> str:
    return next(filter(None, strip.texts), "")


def _looks(strip: Strip) -> list[Look]:
    return list(map(look, strip.texts))


def _roles(strip: Strip) -> set[Role]:
    return set(filter(None, map(label_in, _filled(strip))))


def _is_played(strip: Strip) -> bool:
    return not PLAYED.isdisjoint(map(look, strip.texts))


def _is_data(strip: Strip) -> bool:
    """Whether it has figures or moves, and is no header such as "Player,1,2,3"."""
    if len(strip.texts) == 1 or not _is_played(strip):
        return False
    if look(strip.texts[0]) in FIGURES or (strip.texts[0] and Look.WORDS not in _looks(strip)):
        return True
    return not ((Role.PLAYER in _roles(strip) and len(_filled(strip)) >= min(SEATS)) or _are_games(strip))


def _is_repeated(block: TableBlock, strip: Strip) -> bool:
    header = block.header.texts
    return strip.texts[0].lower() == header[0].lower() and header_key(strip.texts) == header_key(header)


def _is_action(block: TableBlock, strip: Strip) -> bool:
    """Whether it is a row of a move table, whatever its players are called."""
    word = "" if block.action is None else strip.text(block.action).lower()
    is_action = word in VERBS or HEADINGS.get(word) in (Role.NOTE, Role.RESULT, Role.TALLY)
    # "Title,take" heads the next game.
    return is_action and not (len(strip.texts) == 2 and HEADINGS.get(strip.texts[0].lower()) is Role.TITLE)


def _is_heading(strip: Strip) -> bool:
    """Without a colon, "Date" and "Hand" may as well begin a table's header or row."""
    if (heading := heading_in(strip.filled())) is None:
        return False
    is_of_cards = heading.role in (Role.ROWS, Role.RULES) or (heading.role is Role.HAND and heading.label != "")
    is_pair = len(heading.values) == 1 and (heading.role is Role.TITLE or not label_in(heading.value.text))
    return ":" in _first(strip) or is_of_cards or (is_pair and heading.role in (Role.DATE, Role.TITLE, Role.NOTE))


def _is_players_line(strip: Strip) -> bool:
    heading = heading_in(strip.filled())
    return heading is not None and heading.role is Role.PLAYERS and len(set(strip.texts)) > len(heading.values)


def _are_games(strip: Strip) -> bool:
    """Whether dates or games' numbers stand across, after a corner that is empty or says so."""
    corner, games = strip.texts[0], list(filter(None, strip.texts[1:]))
    if len(games) < 2 or (corner and (label_in(corner) not in (*COUNTERS, Role.DATE) or read_label(corner).owner)):
        return False
    are_numbered = games[0] == "1" and all(map(str.isdigit, games)) and int(games[-1][:4]) <= len(games)
    return all(look(game) is Look.DATE for game in games) or (are_numbered and are_counting(games))


def _is_subheader(strip: Strip) -> bool:
    """Whether the same labels stand under each player, such as "pile" and "hand"."""
    most = max(Counter(text for text in strip.texts if label_in(text) and text != "-").values(), default=0)
    return most >= min(SEATS) and not _is_played(strip) and Role.PLAYER not in _roles(strip)


def _begin_block(strip: Strip, below: Sequence[Strip], lines_above: list[Strip]) -> TableBlock:
    """A header may take two rows: names above their labels, or labels above the gaps between the names."""
    if below and _is_subheader(below[0]):
        return TableBlock(_with_owners(strip, below[0]), [strip, below[0]])
    upper = lines_above[-1] if lines_above and not strip.gap else strip
    gaps = [at for at, text in enumerate(upper.texts) if text and not strip.text(at)]
    if gaps and len(_roles(upper)) > 1 and all(map(label_in, _filled(upper))):
        cells = [(upper if at in gaps else strip).cell(at) for at in range(max(gaps[-1] + 1, len(strip.texts)))]
        return TableBlock(Strip.of(cells, gap=upper.gap), [lines_above.pop(), strip])
    return TableBlock(strip, [strip])


def _with_owners(names: Strip, labels: Strip) -> Strip:
    """Each name belongs to the labels below it, up to the next name."""
    cells, owner = list[Cell](), ""
    for index in range(max(len(names.texts), len(labels.texts))):
        owner, label = names.text(index) or owner, labels.text(index)
        cells.append(Cell(f"{owner} {label}".strip(), names.line, -1) if label else names.cell(index))
    return Strip.of(cells, gap=names.gap)


def _narrowed(strips: Sequence[Strip], columns: range) -> list[Strip]:
    """A row that has nothing in these columns is a gap."""
    parts = [strip.only(columns) for strip in strips]
    pairs = pairwise([*parts[:1], *parts])
    return [replace(part, gap=part.gap or not any(above.texts)) for above, part in pairs if any(part.texts)]
