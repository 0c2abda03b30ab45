"""A table's rows as its `Table` has them. Nothing is decided here: a cell that does not fit spoils its own game."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from hamlog.club.tables import Seat, Table
from hamlog.grid.strips import Strip
from hamlog.messages import Message, message
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation.cells import Cell, is_dash, is_uncalculated, number_in
from hamlog.notation.dates import is_time, without_date, without_time
from hamlog.notation.figures import is_meant_as_figure, read_figures
from hamlog.notation.names import bare_name
from hamlog.notation.roles import COUNTERS, COUNTS, FIELDS, Role
from hamlog.notation.titles import game_number, is_plain_title
from hamlog.notation.vocabulary import fold
from hamlog.sheets.blocks import Block
from hamlog.sheets.drafts import LONGEST_TEXT, Draft, Figure, Source, told
from hamlog.sheets.lines import read_lines
from hamlog.sheets.looks import Look, look
from hamlog.sheets.sheet import Sheet

# What a row may be other than a game or a player.
_OF_ROWS = (*FIELDS, Role.TOTAL, Role.SUMMARY, Role.REMARK, Role.COLOR, Role.SEAT, Role.MONEY)
_OF_GAMES = (Role.GAME, Role.ROUND)


class Chair(Struct, frozen=True):
    """A `Seat` with its columns counted from 0."""

    name: int | None
    player: str
    figures: dict[Role, int]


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
    def __init__(self, sheet: Sheet, block: Block, table: Table, source: Source) -> None:
        self.sheet, self.block, self.table, self.source = sheet, block, table, source
        self.chairs = [chair for seat in table.seats if (chair := self._chair(seat))]
        self.date, self.winner = table.index(table.date), table.index(table.winner)
        self._keys = [index for index in map(table.index, table.game) if index is not None]
        self._only = {index: text for place, text in table.only.items() if (index := table.index(place)) is not None}
        used = {index for chair in self.chairs for index in (chair.name, *chair.figures.values()) if index is not None}
        # A row's label stands to the left of its figures, or in place of its player.
        first = min((index for chair in self.chairs for index in chair.figures.values()), default=0)
        names = [chair.name for chair in self.chairs[:1] if chair.name is not None and len(self.chairs) == 1]
        self._margin = [index for index in range(first) if index not in used and self.role(index) is not Role.REMARK]
        self._margin += names
        self.spare = [index for index in range(block.width) if index not in (*used, self.date, self.winner)]
        self._counters = [index for index in self._margin if index in self.spare and self.role(index) in _OF_GAMES]
        self._merged = _merged_cells(sheet, block, used)
        self._sums, self._subtotals = Counter[str](), Counter[str]()
        self._header_lines = {strip.line for strip in block.above}

    def _chair(self, seat: Seat) -> Chair | None:
        places = {Role.PILE: seat.pile, Role.HAND: seat.hand, Role.SCORE: seat.score}
        figures = {field: index for field, place in places.items() if (index := self.table.index(place)) is not None}
        is_ignored = self.sheet.settings.ignores(seat.player or "")
        return None if is_ignored else Chair(self.table.index(seat.name), seat.player or "", figures)

    def role(self, index: int) -> Role | None:
        return labels.label_in(self.block.header.text(index))

    def __iter__(self) -> Iterator[Record]:
        """The rows that are not passed over. The lines between them are read on the way."""
        sheet, above = self.sheet, dict[int | None, Cell]()
        carried = {*self._keys, *self._only, *([] if self.date is None else [self.date])}
        for index, strip in enumerate(self.block.rows):
            if lines := self.block.lines.get(index):
                date = sheet.date
                read_lines(sheet, lines)
                above = above if sheet.date is date else {}
            strip = _with_merged(strip, self._merged) if self._merged else strip
            label, role = self._label(strip)
            if role is None:
                above |= {at: strip.cell(at) for at in carried if _says_something(strip.text(at))}
            if why := self._why_passed_over(strip, above):
                self.pass_over(strip, why, label if why is Role.IGNORED else "")
                continue
            key = tuple([without_time(above[at].text) if at in above else "" for at in self._keys])
            yield Record(strip, index, label, role, key, above.get(self.date), strip.gap or bool(lines))
        read_lines(sheet, self.block.lines.get(len(self.block.rows), []))

    def _label(self, strip: Strip) -> tuple[str, Role | None]:
        texts = [text for index in self._margin if (text := strip.text(index))]
        for text in texts:
            if look(text) is Look.WORDS and (role := _role_of_row(text)) and not self.sheet.people.lists(text):
                return text, role
        return next(iter(texts), ""), None

    def _why_passed_over(self, strip: Strip, above: dict[int | None, Cell]) -> Role | None:
        for index, wanted in self._only.items():
            text = above[index].text if index in above else ""
            if name_key(text) != name_key(wanted) and not (labels.names_the_game(wanted) and is_plain_title(text)):
                return Role.OTHER_GAME
        settings = self.sheet.settings
        if settings.ignore and any(settings.ignores(strip.text(at)) for at in (*self._margin, *self._keys)):
            return Role.IGNORED
        return None

    def pass_over(self, strip: Strip, role: Role, label: str = "") -> None:
        draft = self.sheet.game if self.sheet.game and role is Role.TOTAL else self.sheet.between
        self.sheet.tell(strip, told(role), draft)
        for cell in strip.filled():
            draft.pass_over(cell, role, label)

    def open(self, record: Record) -> Draft:
        draft = self.sheet.open(record.strip.line)
        draft.source, draft.date = self.source, record.date or draft.date
        draft.lines |= self._header_lines
        draft.is_numbered = any(map(str.isdigit, record.label)) and record.strip.cell(0).column >= 0
        for index in self._counters:
            draft.number = game_number(f"{self.block.header.text(index)} {record.strip.text(index)}") or draft.number
        if self.date is None:
            label = Cell(record.label, record.strip.line)
            draft.date = without_date(label)[1] or without_date(self.block.header.cell(0))[1] or draft.date
        return draft

    def add(self, draft: Draft, record: Record) -> None:
        """Make a row one of the game's, and account for its cells in the columns that the `Table` does not name."""
        strip = record.strip
        draft.lines.add(strip.line)
        draft.text = f"{draft.text} {' '.join(filter(None, strip.texts))}".strip()[:LONGEST_TEXT]
        if own := self.block.own_columns([record.index]):
            draft.columns = tuple(dict.fromkeys((*(draft.columns or ()), *own)))
        for index in self.spare:
            if strip.text(index):
                self._spare(draft, strip.cell(index), index, record)

    def _spare(self, draft: Draft, cell: Cell, index: int, record: Record) -> None:
        head = self.block.header.text(index)
        role = Role.IGNORED if self.sheet.settings.ignores(head) else self.role(index)
        is_label = role in (*COUNTERS, None) and (index in self._keys or (index in self._margin and not head))
        if role is Role.TIME or (role is None and is_time(cell.text)):
            draft.clock = cell
        elif role is Role.GAME or is_label:
            if record.role is None and not self.source.is_described and _is_odd(cell.text):
                draft.doubt(message("questions.title", text=shortened(cell.text)), cell.line, cell.text)
        elif role in COUNTERS or (len(self.chairs) == 1 and role in (Role.BLOCKADE, Role.RANK)):
            return
        else:
            has_number = look(cell.text) in (Look.SCORE, Look.NUMBER)
            draft.pass_over(cell, role or (Role.NUMBERS if has_number else Role.REMARK), head if has_number else "")
            if role is Role.REMARK and labels.voids_a_game(cell.text) and not self.source.is_described:
                draft.doubt(message("questions.void", text=shortened(cell.text)), cell.line)

    def figure(self, draft: Draft, player: str, field: Role, cell: Cell) -> None:
        """Read one cell of someone who played."""
        if figures := read_figures(cell):
            is_bare = figures.keys() == {Role.SCORE}
            draft.add(player, {field: figures[Role.SCORE]} if is_bare else figures)
        elif labels.is_absence(cell.text):
            draft.body.append(Figure(cell, player, field, 0 if field in COUNTS and is_dash(cell.text) else None))
        elif is_uncalculated(cell.text) and field is Role.SCORE and player in draft.scores:
            draft.warnings += [] if draft.warnings else [message("sheets.unchecked-formulas").at(cell.line)]
        elif is_meant_as_figure(cell.text) or is_uncalculated(cell.text) or field is not Role.SCORE:
            draft.spoil(player, cell, field, _why_no_number(player, cell.text))
        else:
            asks = message("questions.word-for-score", name=shortened(bare_name(player)), text=shortened(cell.text))
            draft.doubt(asks, cell.line)

    def count(self, draft: Draft) -> None:
        """Add a finished game to the sums that a row of totals must have."""
        self._sums.update(scores := draft.scores)
        self._subtotals.update(scores)
        if draft.faults or draft.doubts:
            self._sums[""] = 1

    def check_totals(self, record: Record, totals: Sequence[tuple[str, Cell]]) -> None:
        """They may be those of the whole table, or of the games since the last such row."""
        self.pass_over(record.strip, Role.TOTAL, record.label)
        written = {name: number for name, cell in totals if (number := number_in(cell.text)) is not None}
        is_right = any(all(sums[name] == n for name, n in written.items()) for sums in (self._sums, self._subtotals))
        if not (is_right or self._sums[""] or self.table.running):
            name = next(name for name, number in written.items() if self._sums[name] != number)
            said = message("sheets.wrong-total", name=bare_name(name), written=written[name], sum=self._sums[name])
            (self.sheet.game or self.sheet.between).warnings.append(said.at(record.strip.line))
        self._subtotals.clear()

    def explain(self) -> None:
        """For `validate --explain`: what each column was taken for."""
        if not self.sheet.settings.explain:
            return
        uses = {index: told(self.role(index) or Role.REMARK) for index in self.spare if self.block.header.text(index)}
        for column, role in ((self.date, Role.DATE), (self.winner, Role.WINNER)):
            if column is not None:
                uses[column] = told(role)
        for chair in self.chairs:
            if chair.name is not None:
                uses[chair.name] = told(Role.PLAYER)
            for field, index in chair.figures.items():
                owned = message("roles.owned", role=told(field), name=chair.player)
                uses[index] = owned if chair.player else told(field)
        explain_columns(self.sheet, self.block, uses)


def explain_columns(sheet: Sheet, block: Block, uses: dict[int, Message]) -> None:
    sheet.tell(block.header, message("roles.turned" if block.origins else "roles.header"))
    for index, role in sorted(uses.items()):
        head = shortened(block.header.text(index))
        role = told(Role.IGNORED) if sheet.settings.ignores(head) else role
        sheet.between.roles.append(
            message("roles.column", column=index + 1, head=head, role=role).at(block.header.line)
        )


def _role_of_row(label: str) -> Role | None:
    role = labels.read_label(label).role
    is_whole = labels.read_label(label).owner == "" and role in _OF_ROWS
    return role if is_whole or role is Role.TOTAL else None


def _says_something(text: str) -> bool:
    """A ditto continues the cell above, as an empty one does."""
    return any(map(str.isalnum, text)) and fold(text) not in labels.DITTO


def _is_odd(label: str) -> bool:
    """Whether a row's label is more than a number, a date, a key or a word for games."""
    is_key = " " not in label and any(map(str.isdigit, label))
    return not (is_key or look(label) is Look.DATE or is_plain_title(label) or fold(label) in labels.DITTO)


def _why_no_number(player: str, text: str) -> Message | None:
    if is_uncalculated(text):
        return message("sheets.uncalculated", formula=shortened(text))
    return message("sheets.became-date", name=bare_name(player), text=text) if look(text) is Look.DATE else None


def _merged_cells(sheet: Sheet, block: Block, used: set[int]) -> dict[int, list[range]]:
    """By line, the players' columns that are merged, since they have the same score."""
    merged: dict[int, list[range]] = {}
    for line, column, lines, columns in sheet.tab.merged if block.header.places is None else ():
        if lines == 1 and used.issuperset(range(column, column + columns)):
            merged.setdefault(line, []).append(range(column, column + columns))
    return merged


def _with_merged(strip: Strip, merged: dict[int, list[range]]) -> Strip:
    texts = list(strip.texts)
    for columns in merged.get(strip.line, ()):
        texts += [""] * (columns.stop - len(texts))
        texts[columns.start : columns.stop] = [texts[columns.start]] * len(columns)
    return Strip(texts, strip.line, strip.gap)
