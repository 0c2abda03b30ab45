"""A table's rows as its `Table` has them. Nothing is decided here: a cell that does not fit spoils its own game."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.tables import Seat, Table
from hamlog.grid.strips import Strip
from hamlog.messages import message
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation.cells import DASHES, Cell
from hamlog.notation.dates import is_time, without_date, without_time
from hamlog.notation.lists import likely_entries
from hamlog.notation.roles import COUNTERS, FIELDS, Role
from hamlog.notation.titles import game_number, is_plain_title
from hamlog.notation.vocabulary import fold
from hamlog.sheets.blocks import TableBlock
from hamlog.sheets.drafts import LONGEST_TEXT, Draft, told
from hamlog.sheets.lines import read_lines
from hamlog.sheets.looks import FIGURES, Look, look
from hamlog.sheets.sheet import Sheet

# What a row may be other than a game or a player.
_OF_ROWS = (*FIELDS, Role.SUMMARY, Role.REMARK, Role.COLOR, Role.SEAT, Role.MONEY, Role.NUMBERS, Role.MARGIN)


class Chair(Struct, frozen=True):
    """A `Seat` with its columns counted from 0."""

    name: int | None
    player: str
    figures: dict[Role, int]

    def player_in(self, strip: Strip) -> str:
        return self.player if self.name is None else strip.text(self.name)


class Record(Struct, frozen=True):
    strip: Strip
    index: int
    # Its label, and what that calls it if it is no game or player: a total, or the piles of a score pad.
    label: str
    role: Role | None
    # Its cells in the columns of `game` and `date`, or those above where they are empty.
    key: tuple[str, ...]
    date: Cell | None
    # An empty row or a title comes before it.
    is_parted: bool


class Records:
    def __init__(self, sheet: Sheet, block: TableBlock, table: Table, *, is_described: bool) -> None:
        # A copy, by which the games of this table are told from those of the next with the same header.
        self.sheet, self.block, self.table, self.is_described = sheet, block, replace(table), is_described
        self.chairs = [self._chair(seat) for seat in table.seats if not sheet.settings.ignores(seat.player or "")]
        self.date, self.winner = table.index(table.date), table.index(table.winner)
        self._keys = [index for index in map(table.index, table.game) if index is not None]
        self._only = {index: text for place, text in table.only.items() if (index := table.index(place)) is not None}
        figures = [index for chair in self.chairs for index in chair.figures.values()]
        names = [chair.name for chair in self.chairs if chair.name is not None]
        self.roles = [labels.label_in(block.header.text(index)) for index in range(block.width)]
        self.spare = [at for at in range(block.width) if at not in (*figures, *names, self.date, self.winner)]
        # A row's label stands to the left of its figures, or in place of its player.
        left = enumerate(self.roles[: min(figures, default=0)])
        self._margin = [index for index, role in left if index not in names and role is not Role.REMARK]
        self._margin += names if len(self.chairs) == 1 else []
        # Only beside "+" is "-" a label, and no stroke in place of one.
        self.has_signs = any(row.text(0) == "+" for row in block.rows[:5])
        # Players with the same score may share a merged cell.
        by_line = {row.line: row for row in block.rows} if sheet.tab.merged and block.header.places is None else {}
        self._shared = {
            (line, first + step) if self.chairs[1:] else (line + step, first): by_line[line].cell(first)
            for line, first, lines, columns in sheet.tab.merged
            if first in figures and line in by_line
            for step in range(columns if self.chairs[1:] else lines)
        }

    @cached_property
    def _counted(self) -> dict[int, range]:
        """For each column that dates or numbers the rows, from which row to which it does."""
        columns = [at for at in self._margin if at == self.date or self.roles[at] in COUNTERS]
        looks = {at: [look(row.text(at)) for row in self.block.rows] for at in columns}
        found = {at: [row for row, one in enumerate(looks[at]) if one in (Look.DATE, Look.SCORE)] for at in columns}
        return {at: range(rows[0], rows[-1] + 1) for at, rows in found.items() if rows}

    @cached_property
    def signs(self) -> set[int]:
        """The columns without a known label that hold nothing but signs."""
        columns = (at for at in self.spare if self.roles[at] is None and not self.is_described)
        marks = {at: {row.text(at).translate(DASHES) for row in self.block.rows} for at in columns}
        return {at for at, found in marks.items() if {"-"} < found <= {"-", "+", ""}}

    def figure_in(self, strip: Strip, index: int) -> Cell:
        return self._shared.get((strip.line, index)) or strip.cell(index)

    def _chair(self, seat: Seat) -> Chair:
        places = {Role.PILE: seat.pile, Role.HAND: seat.hand, Role.SCORE: seat.score}
        figures = {field: index for field, place in places.items() if (index := self.table.index(place)) is not None}
        return Chair(self.table.index(seat.name), seat.player or "", figures)

    def __iter__(self) -> Iterator[Record]:
        """The rows that are not passed over. The lines between them are read on the way."""
        sheet, above = self.sheet, dict[int | None, Cell]()
        carried = {*self._keys, *self._only, *([] if self.date is None else [self.date])}
        for index, strip in enumerate(self.block.rows):
            if lines := self.block.lines.get(index):
                date = sheet.date
                read_lines(sheet, lines)
                above = above if sheet.date is date else {}
            label, role = self._label(strip)
            if role is None:
                above |= {at: strip.cell(at) for at in carried if _says_something(strip.text(at))}
            if not all(_is_wanted(above[at].text if at in above else "", text) for at, text in self._only.items()):
                self.pass_over(strip, Role.OTHER_GAME)
            elif any(sheet.settings.ignores(strip.text(at)) for at in (*self._margin, *self._keys)):
                self.pass_over(strip, Role.IGNORED, label)
            else:
                key = tuple([without_time(above[at].text) if at in above else "" for at in self._keys])
                yield Record(strip, index, label, role, key, above.get(self.date), strip.gap or bool(lines))
        read_lines(sheet, self.block.lines.get(len(self.block.rows), []))

    def _label(self, strip: Strip) -> tuple[str, Role | None]:
        texts = [text for index in self._margin if (text := strip.text(index))]
        for text in texts:
            if (
                (look(text) is Look.WORDS or self.has_signs)
                and (role := _role_of_row(text))
                and not self.sheet.people.lists(text)
            ):
                return text, role
        return next(iter(texts), ""), None

    def pass_over(self, strip: Strip, role: Role, label: str = "") -> None:
        draft = self.sheet.game if self.sheet.game and role is Role.TOTAL else self.sheet.between
        self.sheet.tell(strip, role, draft)
        for cell in strip.filled():
            draft.pass_over(cell, role, label)

    def open(self, record: Record) -> Draft:
        draft = self.sheet.open(record.strip.line)
        draft.table, draft.is_described, draft.date = self.table, self.is_described, record.date or draft.date
        draft.lines.update(strip.line for strip in self.block.above)
        draft.is_numbered = self._is_numbered(record)
        for index in (at for at in self.spare if at in self._margin and self.roles[at] in (Role.GAME, Role.ROUND)):
            draft.number = game_number(f"{self.block.header.text(index)} {record.strip.text(index)}") or draft.number
        # Beyond those rows, words in that column may label a record or a sum.
        for index, rows in self._counted.items():
            if record.index not in rows:
                self._mind_label(draft, record, index)
        if self.date is None:
            label = Cell(record.label, record.strip.line)
            draft.date = without_date(label)[1] or without_date(self.block.header.cell(0))[1] or draft.date
        return draft

    def _is_numbered(self, record: Record) -> bool:
        """Whether the row has a number or a date of its own. A player's place or wins are neither."""
        first = 0 if self.block.origins or self.roles[0] is None else None
        columns = (at for at in self._margin if self.roles[at] in COUNTERS or at in (self.date, first))
        texts = map(record.strip.text, columns)
        are_own = (
            look(text) is Look.DATE or (len(re.findall(r"\d+", text)) == 1 and is_plain_title(text)) for text in texts
        )
        return any(are_own) and record.strip.cell(0).column >= 0

    def _mind_label(self, draft: Draft, record: Record, index: int) -> None:
        label = record.strip.cell(index)
        # Where games are numbered, 2025 is only a number.
        may_be_year = index == self.date or self.block.origins is not None or self.roles[index] is Role.NUMBERS
        if record.role is None and not self.is_described and _is_odd(label.text, may_be_year=may_be_year):
            draft.doubt(message("questions.title", text=shortened(label.text)), label.line, label.text)

    def add(self, draft: Draft, record: Record, role: Role) -> None:
        """Make a row one of the game's, and account for its cells in the columns that the `Table` does not name."""
        strip = record.strip
        self.sheet.tell(strip, role, draft)
        draft.lines.add(strip.line)
        draft.text = f"{draft.text} {' '.join(filter(None, strip.texts))}".strip()[:LONGEST_TEXT]
        if own := self.block.own_columns(record.index):
            draft.columns = tuple(dict.fromkeys((*(draft.columns or ()), *own)))
        for index in self.spare:
            if strip.text(index):
                self._spare(draft, strip.cell(index), index, record)

    def _spare(self, draft: Draft, cell: Cell, index: int, record: Record) -> None:
        head = self.block.header.text(index)
        role = Role.IGNORED if self.sheet.settings.ignores(head) else self.roles[index]
        is_label = role in (*COUNTERS, None) and (index in self._keys or (index in self._margin and not head))
        is_label |= index == 0 and (self.block.origins is not None or (role is Role.NUMBERS and self._margin == [0]))
        if role is Role.TIME or (role is None and is_time(cell.text)):
            draft.clock = cell
        elif role is Role.GAME or is_label:
            self._mind_label(draft, record, index)
        elif role not in COUNTERS:
            has_number = look(cell.text) in FIGURES
            label = head if has_number else cell.text if likely_entries(cell, self.sheet.is_name, least=1) else ""
            draft.pass_over(cell, role or (Role.NUMBERS if has_number else Role.REMARK), label)
            if role in (Role.REMARK, None):
                draft.mind(cell, "" if role else head)

    def explain(self) -> None:
        """For `validate --explain`: what each column was taken for."""
        uses = {index: told(self.roles[index] or Role.REMARK) for index in self.spare if self.block.header.text(index)}
        named = {self.date: Role.DATE, self.winner: Role.WINNER} | {chair.name: Role.PLAYER for chair in self.chairs}
        uses |= {index: told(role) for index, role in named.items() if index is not None}
        for chair in self.chairs:
            for field, at in chair.figures.items():
                uses[at] = message("roles.owned", role=told(field), name=chair.player) if chair.player else told(field)
        self.sheet.tell_columns(self.block, uses)


def _role_of_row(text: str) -> Role | None:
    label = labels.read_label(text)
    return label.role if label.role is Role.TOTAL or (label.role in _OF_ROWS and not label.owner) else None


def _is_wanted(text: str, wanted: str) -> bool:
    return name_key(text) == name_key(wanted) or (labels.names_the_game(wanted) and is_plain_title(text))


def _says_something(text: str) -> bool:
    """A ditto continues the cell above, as an empty one does."""
    return any(map(str.isalnum, text)) and fold(text) not in labels.DITTO


def _is_odd(label: str, *, may_be_year: bool) -> bool:
    """Whether a row's label is a year, or more than a number, a date, a key or a word for games."""
    is_key = " " not in label and any(map(str.isdigit, label))
    if look(label) is Look.DATE or fold(label) in labels.DITTO:
        return False
    is_year = may_be_year and re.fullmatch(r"\D*20[1-4]\d", label) is not None
    return is_year or not (is_key or is_plain_title(label))
