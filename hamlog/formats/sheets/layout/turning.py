"""Tables that are read column by column. Turned round, they have one of the other shapes."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip, turned
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import PLAYED, classify
from hamlog.formats.sheets.layout.blocks import Reading, Record
from hamlog.formats.sheets.layout.bounds import names_a_game
from hamlog.formats.sheets.layout.columns import Column, columns_of, is_loose
from hamlog.formats.sheets.layout.wide import wide
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.notation import labels
from hamlog.notation.cells import Cell

# Each is a player, or a line such as the date, once the table is turned round.
_MOST_ROWS = 100
_LARGE_HAND = 15


def players_down(header: list[Strip], heads: list[Cell], body: list[Strip], settings: Settings) -> Reading | None:
    """A row for each player and a column for each game or round: a score pad or a round grid."""
    rows = [strip for strip in body[: 2 * _MOST_ROWS] if sum(map(bool, strip.texts)) > 1 or not is_loose(strip)]
    if not min(SEATS) <= len(rows) <= _MOST_ROWS or len(body) > 2 * _MOST_ROWS:
        return None
    columns = columns_of(heads, rows)
    names = next((c for c in columns if c.filled and c.share("name") >= 0.5 and not c.holds_colors), None)
    if names is None or names.label not in (None, "player", "game", "round", "date", "index", "table"):
        return None
    if len(named := [text for text in names.texts if text]) > len(set(named)):
        return None
    places = [column.index for column in columns if not column.head.text and _are_places(column)]
    top = header or [Strip(["rank" * (column.index in places) for column in columns], rows[0].line, places=[])]
    strips = turned([*top, *rows])
    head = next(strip for strip in strips if strip.cell(len(top)) == rows[0].cell(names.index))
    # The corner says what the names are, and nothing of the labels below it.
    corner = [cell if labels.label_in(cell.text) == "date" else replace(cell, text="") for cell in head.places or ()]
    turned_heads = [*corner[: len(top)], *(head.places or ())[len(top) :]]
    if (reading := wide([head], turned_heads, [strip for strip in strips if strip is not head], settings)) is None:
        return None
    plan = reading.plan
    plan.turned = tuple(strip.line for strip in (*header, *rows))
    plan.doubts = [doubt for doubt in plan.doubts if doubt.kind != "sheets.maybe-turned"]
    games = [c for c in columns[names.index + 1 :] if c.share(*PLAYED) and not _are_places(c) and c.index not in places]
    reading.fit = _fit(reading, header, names, games)
    # Lines among the rows stay lines. A column with a single cell would pass for one, but is none.
    taken = set(map(id, rows))
    records = [row if isinstance(row, Record) else Record(plan, row, "remark") for row in reading.rows]
    reading.rows = [*records, *(strip for strip in body if id(strip) not in taken)]
    return reading


def _fit(reading: Reading, header: list[Strip], names: Column, games: list[Column]) -> float:
    if not header:
        if len(games) == 2 and all(
            0 <= b <= min(a, _LARGE_HAND) for a, b in zip(*(c.numbers for c in games), strict=False)
        ):
            reading.plan.fault = message("sheets.two-numbers").at(names.head.line)
        return 2.1 if len(games) > 1 else 1
    if any(names_a_game(strip.text(column.index)) for strip in header for column in games):
        return 2.8
    unnamed = [column for column in games if column.head.text and not column.label and not column.within]
    reading.plan.doubts += [column.doubt("sheets.columns-as-games") for column in unnamed[:1]]
    return 2.3 if names.label == "player" and len(unnamed) > 1 else 1


def _are_places(column: Column) -> bool:
    numbers = column.numbers
    return len(numbers) == len(column.texts) and min(numbers) == 1 and max(numbers) <= len(numbers)


def _seats_down(strips: Sequence[Strip], start: int) -> int | None:
    """As with rows called "Player 1", "Score 1", "Player 2" and so on."""
    labelled = takewhile(lambda strip: labels.labels_within(strip.texts[0]), strips[start : start + _MOST_ROWS])
    kinds = [(labels.labels_within(strip.texts[0]), classify(strip.text(1)).kind) for strip in labelled]
    players, scores = kinds.count(({"player"}, "name")), kinds.count(({"score"}, "number"))
    are_numbered = len({strip.texts[0] for strip in strips[start : start + len(kinds)]}) == len(kinds)
    return start + len(kinds) if min(players, scores) >= min(SEATS) and are_numbered else None


def labels_down(strips: Sequence[Strip], start: int) -> int | None:
    """Where a table ends whose labels stand down its first column, with the players of several games in one row."""
    if end := _seats_down(strips, start):
        return end
    rows: dict[str | None, list[str]] = {}
    for strip in strips[start : start + _MOST_ROWS]:
        kind = classify(strip.texts[0]).label if len(strip.texts) > min(SEATS) else None
        if kind is None or kind in rows or (rows and strip.gap):
            break
        rows[kind] = [text for text in strip.texts[1:] if text]
    names = rows.get("player", [])
    if len(names) < min(SEATS) or not rows.keys() & {"score", "pile"} or any(classify(name).label for name in names):
        return None
    is_long = len(set(names)) < len(names) or next(iter(rows)) != "player" or rows.keys() & {"game", "date"}
    return start + len(rows) if is_long else None
