"""Cutting a tab into its tables, and choosing the shape that reads each one best."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from hamlog.formats.grid.markup import with_tables
from hamlog.formats.grid.rows import Tab
from hamlog.formats.grid.strips import Strip, strips_of, turned
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import classify
from hamlog.formats.sheets.layout.actions import actions
from hamlog.formats.sheets.layout.blocks import Block, Piece, Plan, Reading, Record
from hamlog.formats.sheets.layout.bounds import end_of_table, header_height, heads_of
from hamlog.formats.sheets.layout.columns import is_loose
from hamlog.formats.sheets.layout.long import long
from hamlog.formats.sheets.layout.prose import with_lines
from hamlog.formats.sheets.layout.seats import seats
from hamlog.formats.sheets.layout.spacing import with_columns
from hamlog.formats.sheets.layout.turning import labels_down, players_down
from hamlog.formats.sheets.layout.wide import wide
from hamlog.model.cards import SEATS
from hamlog.notation.vocabulary import fold

_SHAPES = (actions, seats, long, wide, players_down)
# No later shape fits better than this.
_CERTAIN = 3
_TITLE_ROWS = 2
_RETRIES = 3


def lay_out(tab: Tab, settings: Settings) -> Iterator[Block]:
    strips = list(strips_of(tab.rows))
    if tab.separator is None:
        strips = with_tables(strips)
    return with_lines(list(_cut(with_columns(strips), settings)), settings)


def _cut(strips: Sequence[Strip], settings: Settings, *, beside: bool = True) -> Iterator[Piece]:
    """Each table as its plan and its records, and every other strip as it is."""
    index = done = failures = hopeless = 0
    while index < len(strips):
        found: list[Piece] = []
        if index >= hopeless and len(strips[index].texts) > 1 and sum(map(bool, strips[index].texts)) > 1:
            start, end, found = _table_at(strips, index, max(done, index - _TITLE_ROWS), settings, beside=beside)
            # Trying again from every row of a long stretch of junk would take quadratic time.
            failures = 0 if found or end - index < 2 * _RETRIES else failures + 1
            hopeless = end if failures >= _RETRIES else hopeless
        if found:
            yield from strips[done:start]
            yield from found
            index = done = end
        else:
            index += 1
    yield from strips[done:]


def _table_at(
    strips: Sequence[Strip], index: int, titles: int, settings: Settings, *, beside: bool
) -> tuple[int, int, list[Piece]]:
    """Where the table at `index` begins and ends. Tables side by side take along the titles above them."""
    if (end := labels_down(strips, index)) and (reading := _best(turned(strips[index:end]), 1, settings)):
        reading.plan.turned = tuple(strip.line for strip in strips[index:end])
        return index, end, [reading.plan, *reading.rows]
    height = header_height(strips, index, settings)
    if not height and is_loose(strips[index]):
        return index, index, []
    end = end_of_table(strips, index, height)
    if beside and (parts := _side_by_side(strips[index:end], height)):
        while any(sum(map(bool, strip.texts)) > 2 * len(parts) for strip in strips[titles:index]):
            titles += 1
        sides = [list(_cut(_within(strips[titles:end], part), settings, beside=False)) for part in parts]
        if sum(any(isinstance(piece, Plan) and _stands_alone(piece, side) for piece in side) for side in sides) > 1:
            return titles, end, [piece for side in sides for piece in side]
    reading = _best(strips[index:end], height, settings)
    return index, end, [reading.plan, *reading.rows] if reading else []


def _best(strips: Sequence[Strip], height: int, settings: Settings) -> Reading | None:
    header, body = list(strips[:height]), list(strips[height:])
    if all(map(is_loose, body)):
        # An empty table is only one where its labels say so.
        kinds = {classify(text).label for strip in header for text in strip.texts}
        is_table = "player" in kinds and kinds & {"action", "pile", "score"}
        return Reading(Plan("standings", header, [], []), list(body), 0) if is_table else None
    heads, best = heads_of(header, body), None
    for shape in _SHAPES:
        reading = shape(header, heads, body, settings)
        best = reading if reading and (best is None or reading.fit > best.fit) else best
        if best and best.fit >= _CERTAIN:
            break
    return best


def _side_by_side(strips: Sequence[Strip], height: int) -> list[range]:
    """The columns of each table, where empty columns or a header that repeats may part several."""
    used = {index for strip in strips for index, text in enumerate(strip.texts) if text}
    starts = [next(run) for is_used, run in groupby(range(max(used) + 1), used.__contains__) if is_used]
    if len(starts) == 1 and height == 1:
        texts = list(map(fold, strips[0].texts[starts[0] : max(used) + 1]))
        step = next((n for n in range(2, len(texts) // 2 + 1) if texts[n:] == texts[:-n]), len(texts))
        firsts = range(starts[0], starts[0] + len(texts), step)
        # With different names in every row, the columns are the seats of one table.
        if len(firsts) < min(SEATS) or any(len(set(map(strip.text, firsts))) < len(firsts) for strip in strips[1:]):
            starts = list(firsts)
    return [range(*pair) for pair in pairwise([0, *starts[1:], max(used) + 1])] if len(starts) > 1 else []


def _within(strips: Sequence[Strip], columns: range) -> list[Strip]:
    kept, gap = [], False
    for strip in strips:
        part = strip.only(columns)
        if any(part.texts):
            kept.append(replace(part, gap=gap or part.gap))
        gap = not any(part.texts)
    return kept


def _stands_alone(plan: Plan, pieces: Sequence[Piece]) -> bool:
    """Whether it is a table in its own right, and no slice of one."""
    if plan.shape != "wide" or plan.turned:
        return plan.shape != "long" or bool(plan.header) or len(pieces) <= 2 * max(SEATS)
    under = [index for index, role in enumerate(plan.roles) if role.player]
    rows = [piece.strip for piece in pieces if isinstance(piece, Record) and piece.plan is plan]
    return 2 * sum(sum(map(bool, map(row.text, under))) >= min(SEATS) for row in rows) > len(rows)
