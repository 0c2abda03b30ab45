"""A table as every shape sees it: its columns, which rows are about games, and where the dates are."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from hamlog.formats.doubts import Doubt
from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import FIGURE, Look, classify
from hamlog.formats.sheets.layout.blocks import Plan, Record, Shape, Use
from hamlog.formats.sheets.layout.bounds import heads_of, is_loose
from hamlog.messages import Message, message
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.roles import COUNTERS, Role

# So many rows are enough to tell what a column is.
SAMPLE = 100
# A column with one of these labels is passed over under that name.
_SELF_EXPLAINING = COUNTERS | {Role.SEAT, Role.MONEY, Role.SUMMARY, Role.BONUS, Role.RANK}
_DATE_PARTS = words.meanings({0: "day tag", 1: "month monat", 2: "year jahr"})
_WORDY = frozenset((Look.LABEL, Look.NAME, Look.TEXT))


class Column(Struct, frozen=True, eq=False):
    index: int
    head: Cell
    label: Role | None
    # The roles of the known words in its label.
    within: set[Role]
    texts: Sequence[str]
    looks: Counter[Look]

    @property
    def filled(self) -> int:
        return len(self.texts) - self.looks[Look.EMPTY] - self.looks[Look.ABSENT]

    @property
    def sample(self) -> list[str]:
        """Its first filled cells. They may be far down, as are those of a player who joined late."""
        return list(islice(filter(None, self.texts), SAMPLE))

    @property
    def numbers(self) -> list[int]:
        return [sense.number for sense in map(classify, self.texts) if sense.number is not None]

    def share(self, *looks: Look) -> float:
        """The share of the column's filled cells that look like this."""
        return sum(self.looks[look] for look in looks) / (self.filled or 1)

    @property
    def holds_figures(self) -> bool:
        return self.share(*FIGURE) >= 1 / 3

    @property
    def holds_names(self) -> bool:
        """Whether the column has names.

        Some may look like labels or moves, as Win and T1 do, but not all. Colors are no names.
        """
        if self.share(Look.NAME) < 0.3 or self.share(Look.NAME, Look.LABEL, Look.MOVE) < 0.7:
            return False
        texts = set(self.sample)
        return 2 * sum(map(words.is_color, texts)) <= len(texts)

    @property
    def numbers_the_rows(self) -> bool:
        """Whether the column only numbers the rows: it is at the left, and counts up."""
        numbers = self.numbers if self.index < 2 else []
        if not self.head.text and numbers[:1] and numbers[0] < 5 and all(0 < b - a < 5 for a, b in pairwise(numbers)):
            return True
        return counts_up(numbers) and min(numbers) in (0, 1)

    def said(self, kind: str, **arguments: object) -> Message:
        example = shortened(next(filter(None, self.texts), ""))
        said = message(kind, head=shortened(self.head.text), example=example, column=self.index + 1, **arguments)
        return said.at(self.head.line)

    def doubt(self, kind: str, rivals: tuple[str, ...] = (), **arguments: object) -> Doubt:
        return Doubt(self.said(kind, **arguments), self.head.text, rivals=rivals)

    def set_aside(self, kind: str, rivals: tuple[str, ...] = ()) -> Use:
        """The use of a column whose numbers are likely no scores, although they could be."""
        return Use(Role.NUMBERS, doubt=self.doubt(kind, rivals))


class Table(Struct, frozen=True):
    header: Sequence[Strip]
    heads: Sequence[Cell]
    # A strip among them is a line of its own, such as a title.
    rows: Sequence[Record | Strip]
    columns: Sequence[Column]
    # The columns that are the same in every shape.
    uses: Mapping[int, Use]
    dates: Sequence[int]
    settings: Settings

    @property
    def free(self) -> list[Column]:
        return [column for column in self.columns if column.index not in self.uses]

    def names_heads(self, column: Column) -> bool:
        """Whether the column's cells are names from the header, as in a column of dealers or hosts."""
        return set(map(words.fold, column.sample)) <= {"", *(words.fold(head.text) for head in self.heads)}

    def plan(self, shape: Shape, uses: Mapping[int, Use]) -> Plan:
        """The plan for the table. Columns that are given no use are passed over."""
        every = {c.index: uses.get(c.index) or self.uses.get(c.index) or _passed_over(c) for c in self.columns}
        return Plan(shape, self.header, self.heads, every, self.dates)


def table_of(header: Sequence[Strip], body: Sequence[Strip], settings: Settings) -> Table:
    heads = heads_of(header, body)
    rows = list(_sorted_rows(header, heads, body, settings))
    records = [row for row in rows if isinstance(row, Record)]
    games = [row for row in records if row.role is Role.FIGURES] or [row for row in records if row.role is Role.TOTAL]
    columns = columns_of(heads, [row.strip for row in games])
    uses = {column.index: Use(Role.IGNORED) for column in columns if settings.ignores(column.head.text)}
    free = [column for column in columns if column.index not in uses and not settings.lists(column.head.text)]
    dates = _dates(free)
    times = [c.index for c in free if c.share(Look.TIME) >= 0.5 and c.label in (Role.TIME, Role.DATE, Role.SEAT)]
    uses |= dict.fromkeys(times[:1], Use(Role.TIME)) | dict.fromkeys(dates, Use(Role.DATE))
    return Table(header, heads, rows, columns, uses, dates, settings)


def columns_of(heads: Sequence[Cell], rows: Sequence[Strip]) -> list[Column]:
    found, empty = list[Column](), ("",) * len(rows)
    for head, texts in zip_longest(heads, zip_longest(*(row.texts for row in rows), fillvalue="")):
        looks = Counter[Look]()
        for text, count in Counter(texts or empty).items():
            looks[classify(text).look] += count
        label, within = labels.label_in(head.text), labels.labels_within(head.text)
        found.append(Column(len(found), head, label, within, texts or empty, looks))
    return found


def first_rows(columns: Iterable[Column]) -> Iterator[tuple[str, ...]]:
    return zip(*(column.texts[:SAMPLE] for column in columns), strict=True)


def doubting(plan: Plan, unused: Iterable[Column]) -> Plan:
    return replace(plan, uses={**plan.uses, **{c.index: c.set_aside("doubts.unknown-column") for c in unused}})


def counts_up(numbers: Sequence[int]) -> bool:
    """Whether the numbers go up or down by steps, as those of games do. They may begin again each evening."""
    steps = {after - before for before, after in pairwise(numbers) if after != 1 or before in (0, 2)}
    return any(steps) and (steps <= {0, 1} or steps <= {0, -1} or (steps == {1, -1} and set(numbers) == {1, 2}))


def _sorted_rows(
    header: Sequence[Strip], heads: Sequence[Cell], body: Sequence[Strip], settings: Settings
) -> Iterator[Record | Strip]:
    loose = list(map(is_loose, body))
    titles = _titles_column(heads, [strip for strip, is_line in zip(body, loose, strict=True) if not is_line])
    told = [labels.label_in(head.text) for head in heads]
    margins = [i for i, label in enumerate(told) if i != titles and not (i and label in (Role.WINNER, Role.REMARK))]
    is_numbered = told[0] in (*COUNTERS, Role.RANK) or not heads[0].text
    title, head_texts = "", {head.text for head in heads}
    for strip, is_line in zip(body, loose, strict=True):
        is_header = bool(header) and strip.texts == header[-1].texts
        if is_header or is_line:
            yield Record(strip, Role.LABEL) if is_header else strip
            continue
        title = strip.text(titles) or title if titles is not None else ""
        label = next((text for i in margins if classify(text := strip.text(i)).look in _WORDY), "")
        if strip.texts[0][:1] == "#" and not (is_numbered and classify(strip.texts[0]).look in (Look.RANK, Look.NEAR)):
            role = Role.NOTE
        elif settings.ignore and any(settings.ignores(text) for text in strip.texts if text not in head_texts):
            role = Role.IGNORED
        else:
            role = _called(label, settings) or (Role.OTHER_GAME if _is_other_game(title) else Role.FIGURES)
        yield Record(strip, role, label=title if role is Role.OTHER_GAME else label)


def _called(label: str, settings: Settings) -> Role | None:
    """The role of a row whose label says that it is no game."""
    if not label or settings.lists(label) or labels.is_also_a_name(label):
        return None
    if words.fold(label) in labels.NO_GAMES:
        return Role.NO_GAME
    roles = {role} if (role := labels.label_in(label)) else labels.labels_within(label)
    return next((role for role in (Role.TOTAL, Role.SUMMARY) if role in roles), None)


def _titles_column(heads: Sequence[Cell], body: Sequence[Strip]) -> int | None:
    """The column that says which game each row is about, in a table of several."""
    for index, texts in enumerate(zip_longest(*(strip.texts for strip in body), fillvalue="")):
        label, names = labels.label_in(heads[index].text), [text for text in set(texts) if text[1:2].isalpha()]
        if label is Role.GAME and any(words.fold(text) in labels.OTHER_GAMES for text in names):
            return index
        # A remark may name the game now and then, and HB may be someone's initials.
        is_told = label is not Role.REMARK or all(texts) or words.fold(heads[index].text) in ("title", "titel")
        if is_told and any(labels.names_the_game(text) and (len(text) > 2 or label is Role.GAME) for text in names):
            return index
    return None


def _is_other_game(title: str) -> bool:
    return any(map(str.isalpha, title)) and not labels.names_the_game(title) and classify(title).label not in COUNTERS


def _dates(columns: Sequence[Column]) -> list[int]:
    # Beside 35-4, a spreadsheet may have made a date of 24-7.
    has_sums = any(column.looks[Look.SUM] for column in columns)
    dated = [c for c in columns if _holds_dates(c) and not (has_sums and c.index and c.head.text and not c.within)]
    # A form stamps the day on which it was filled in, which may be after the game.
    dated.sort(key=lambda c: (not c.looks[Look.DATE], Role.DATE not in c.within, "stamp" in c.head.text.lower()))
    parts = {_DATE_PARTS.get(words.fold(column.head.text)): column.index for column in columns if column.filled}
    is_in_parts = parts.keys() >= {0, 1, 2} and not any(column.looks[Look.DATE] for column in dated)
    return [parts[0], parts[1], parts[2]] if is_in_parts else [column.index for column in dated[:1]]


def _holds_dates(column: Column) -> bool:
    if column.label is Role.DATE:
        return column.looks[Look.DATE] > 0 or column.share(Look.NUMBER, Look.NAME) < 0.5
    # An id or a running total may be as large as a spreadsheet's count of days.
    are_numbers = all(text.isdigit() for text in column.sample)
    is_counted = are_numbers and (column.label is not None or column.looks[Look.NUMBER] > 0)
    return column.share(Look.DATE) >= 0.5 and not is_counted


def _passed_over(column: Column) -> Use:
    if column.label is Role.WINNER and not column.holds_figures:
        return Use(Role.WINNERS)
    if column.label and column.label in _SELF_EXPLAINING:
        return Use(Role.NUMBERS if column.label is Role.RANK else column.label)
    return Use(Role.NUMBERS if column.holds_figures else Role.REMARK)
