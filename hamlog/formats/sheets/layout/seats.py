"""Tables with a row for each game, and in it a name and a score for each seat."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, compress, product

from msgspec.structs import replace

from hamlog.formats.sheets.classify import BLANK, Look, classify
from hamlog.formats.sheets.layout.blocks import Plan, Reading, Record, Shape, Use
from hamlog.formats.sheets.layout.fields import Series, plan_with
from hamlog.formats.sheets.layout.table import SAMPLE, Column, Table, doubting, first_rows
from hamlog.model.cards import SEATS
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.lists import read_list
from hamlog.notation.names import split_names
from hamlog.notation.roles import COUNTERS, Role
from hamlog.notation.vocabulary import any_of

# What tells one seat's label from another's.
_SEAT_WORDS = any_of(
    "st nd rd th first second third fourth fifth erster zweiter dritter vierter fünfter one two three four five "
    "east south west north ost süd nord winner sieger runner up last red blue green yellow rot blau grün gelb"
)
_NO_SEATS = COUNTERS | {Role.REMARK, Role.COLOR}
_NUMBER = re.compile(r"[^\s,;/|\[\]()]+")


def seats(table: Table) -> Reading | None:
    plans = (_paired(table, names) for names in _seatings(table) if _fill_a_game(names) and _differ(names))
    if (plan := next(filter(None, plans), None) or _results(table) or _two_lists(table)) is None:
        return None
    return Reading(plan, [replace(row, opens=True) if isinstance(row, Record) else row for row in table.rows])


def listed_numbers(cell: Cell) -> list[Cell]:
    return [cell.part(*found.span()) for found in _NUMBER.finditer(cell.text.replace(" - ", " , "))]


def _stem(column: Column) -> str:
    """A label without its seat's number or letter, so that "Score 1" and "Score 2" are alike."""
    return " ".join(key for key in labels.keys_in(column.head.text) if not _tells_seat(key))


def _kind(column: Column) -> str:
    return Role.SCORE if Role.SCORE in column.within else labels.label_in(_stem(column)) or _stem(column)


def _seat(column: Column) -> tuple[str, ...]:
    keys = tuple(filter(_tells_seat, labels.keys_in(column.head.text)))
    return tuple(filter(str.isdigit, keys)) or keys


def _tells_seat(key: str) -> bool:
    return key.isdigit() or key in _SEAT_WORDS or (len(key) == 1 and key < "\u3000")


def _by_stem(columns: Sequence[Column]) -> list[list[Column]]:
    groups = defaultdict(list)
    for column in columns:
        groups[_stem(column)].append(column)
    return list(groups.values())


def _seatings(table: Table) -> Iterator[list[Column]]:
    """Sets of columns that may hold the names of the seats, the likeliest first."""
    named = [c for c in table.free if c.holds_names or (c.filled and _stem(c) in ("player id", "id player"))]
    named = [column for column in named if column.label not in _NO_SEATS and not table.names_heads(column)]
    # "Winner" is a seat beside "Second", but not where it repeats a name.
    named = [c for c in named if c.label is not Role.WINNER or all(_differ([c, o]) for o in named if o is not c)]
    groups = [group for group in _by_stem(named) if len(group) > 1 and group[0].head.text]
    # Whoever keeps the record may have a column of another name, beside "Opponent 1" and "Opponent 2".
    own = [c for c in named if c.label in (Role.PLAYER, Role.WINNER) and c not in chain(*groups)]
    for group in sorted(groups, key=lambda group: Role.PLAYER not in group[0].within):
        yield sorted([*own[:1], *group], key=lambda column: column.index)
        yield group
    for some in (named, named[1:], named[:-1], named[::2], named[::3]):
        # Without like labels, only names that change seats, or scores between them, show that these are seats.
        are_spaced = len(some) > 1 and some[1].index - some[0].index > 1 and some[0].label is not Role.PLAYER
        left_out = any(_share_names([*some, c]) and _differ([*some, c]) for c in named[:1] if c not in some)
        if (are_spaced or _share_names(some)) and not left_out:
            yield some


def _share_names(columns: Sequence[Column]) -> bool:
    return any(a & b for a, b in combinations((set(c.sample) for c in columns[:10]), 2))


def _fill_a_game(names: Sequence[Column]) -> bool:
    return sum(2 * column.filled >= len(column.texts) for column in names) >= min(SEATS)


def _differ(names: Sequence[Column]) -> bool:
    """Whether most rows have no name twice."""
    rows = [[text for text in row if classify(text).look not in BLANK] for row in first_rows(names)]
    return 3 * sum(len(row) == len(set(row)) for row in rows) > 2 * len(rows)


def _paired(table: Table, names: Sequence[Column]) -> Plan | None:
    every = [_series(family, names) for family in _families([c for c in table.free if c not in names], names)]
    if (plan := plan_with(table, Shape.SEATS, every, {name.index: Use(Role.PLAYER) for name in names})) is None:
        return None
    # A seat that never has a name may still have a score, which must not be lost.
    stems = {_stem(table.columns[index]) for index, use in plan.uses.items() if use.role is Role.SCORE}
    unused = [c for c in table.free if plan.uses[c.index].role is Role.NUMBERS and not c.numbers_the_rows]
    return doubting(plan, [column for column in unused if _stem(column) in stems])


def _series(family: Sequence[Column], names: Sequence[Column]) -> Series:
    name = _stem(family[0]) if _stem(family[0]) == _stem(family[1]) else _kind(family[0])
    games = [list(compress(*pair)) for pair in zip(first_rows(family), first_rows(names), strict=True)]
    return Series(name, family, [Use(Role.PLAYER, named_in=column.index) for column in names], games)


def _families(others: Sequence[Column], names: Sequence[Column]) -> Iterator[list[Column]]:
    """A column for each of the names: under like labels, or else at one distance from each name."""
    left = {c.index: c for c in others if not (c.index < names[0].index and c.numbers_the_rows)}
    for group in _by_stem(others):
        if len(group) >= len(names) and _stem(group[0]):
            by_seat = {_seat(column): column for column in group}
            if len(by_seat.keys() & set(map(_seat, names))) == len(names):
                yield [by_seat[_seat(name)] for name in names]
            else:
                yield from list(_at_one_distance({c.index: c for c in group}, names)) or [group[: len(names)]]
            left = {index: column for index, column in left.items() if column not in group}
    yield from _at_one_distance(left, names)


def _at_one_distance(columns: dict[int, Column], names: Sequence[Column]) -> Iterator[list[Column]]:
    """Sets of columns that each lie equally far from the names' columns, the nearest to the right first."""
    used = set[Column]()
    for distance in sorted((index - names[0].index for index in columns), key=lambda d: (d < 0, abs(d))):
        family = [columns[name.index + distance] for name in names if name.index + distance in columns]
        is_whole = len(family) == len(names) and len(set(map(_kind, family))) == 1
        if is_whole and (distance == -1 or used.isdisjoint(family)):
            used.update(family)
            yield family


def _results(table: Table) -> Plan | None:
    """Cells that hold names with their scores: "Anna (25)" under "1st", or a whole result."""
    most: dict[int, int] = {}
    for column in table.free if table.header else ():
        if column.label not in _NO_SEATS and column.share(Look.NAME, Look.TEXT) > 0.5:
            lists = [read_list(Cell(text)) for text in column.sample]
            sizes = [sum(bool(one.figures) for one in listed.sums) for listed in lists if listed]
            most |= {column.index: max(sizes)} if 2 * sum(map(bool, sizes)) >= len(lists) else {}
    has_players = any(c.label is Role.PLAYER and c.holds_names for c in table.free if c.index not in most)
    if max(most.values(), default=0) >= min(SEATS) or (sum(most.values()) >= min(SEATS) and not has_players):
        return table.plan(Shape.SEATS, dict.fromkeys(most, Use(Role.RESULT)))
    return None


def _two_lists(table: Table) -> Plan | None:
    """Read a table that has all the names in one cell, and all the scores in another."""
    numeric = [c for c in table.free if c.label is Role.SCORE or not (c.label or c.looks[Look.DATE])]
    for names, scores in product([c for c in table.free if c.share(Look.NAME, Look.TEXT) > 0.7], numeric):
        if 2 * sum(_pair_up(*row) for row in first_rows([names, scores])) > len(names.texts[:SAMPLE]):
            uses = {names.index: Use(Role.PLAYER), scores.index: Use(Role.FIGURES, named_in=names.index)}
            return table.plan(Shape.SEATS, uses)
    return None


def _pair_up(names: str, scores: str) -> bool:
    numbers = listed_numbers(Cell(scores))
    are_many = len(numbers) >= min(SEATS) and classify(numbers[0].text).look is Look.NUMBER
    return are_many and len(numbers) == len(set(split_names(names.strip("[]"))))
