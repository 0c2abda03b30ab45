"""One game of a sheet, read again after some of its rows were edited."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from hamlog.formats.grid.rows import Row, Tab, cells_of
from hamlog.formats.settings import NO_SETTINGS, Settings
from hamlog.formats.sheets.reader import games_of
from hamlog.messages import Spot
from hamlog.model.events import has_moves
from hamlog.model.game import Game, Layout
from hamlog.model.problems import Unreadable

Rows = dict[int, list[str]]

# Alone, a column of scores may look like something else. Then so many on either side are read with it.
_NEIGHBORS = 2


def reread(game: Game, layout: Layout, edited: Rows) -> Game | None:
    """None if the edited rows no longer hold this game."""
    own = layout.own_columns
    for columns in _columns_to_try(layout):
        after = _games(layout, edited, columns)
        if own is None and len(after) == 1 and has_moves(game.events):
            return after[0]
        # Figures may mean something else without the rest of their table, so the unedited rows are read too.
        before = _games(layout, layout.cells, columns)
        must_tell_apart = own is not None or len(before) > 1
        for place, one in enumerate(before):
            if _reads_alike(one, game) and not (must_tell_apart and _landmarks(one) != layout.landmarks):
                return after[place] if len(after) == len(before) else None
    return None


def _columns_to_try(layout: Layout) -> Iterator[list[int] | None]:
    """As few as will do, or each game of a wide table would take as long as all of them. None is all."""
    if own := layout.own_columns:
        yield sorted(own)
        yield sorted({near for column in own for near in range(max(0, column - _NEIGHBORS), column + _NEIGHBORS + 1)})
    yield None


def _reads_alike(one: Game, other: Game) -> bool:
    return (one.events, [*one.lines], bool(one.problem)) == (other.events, [*other.lines], bool(other.problem))


def _landmarks(game: Game) -> frozenset[Spot]:
    return game.layout.landmarks if game.layout else frozenset()


def _games(layout: Layout, rows: Rows, columns: Sequence[int] | None) -> list[Game]:
    narrow = {line: _narrowed(texts, columns, layout) for line, texts in rows.items()} if columns else rows
    tab = Tab(None, [Row(line, texts) for line, texts in sorted(narrow.items()) if any(texts)], layout.separator)
    try:
        games = list(games_of("", [tab], cast("Settings", layout.settings or NO_SETTINGS)))
    except Unreadable:
        return []
    return [_widened(game, rows, columns, layout.own_columns) for game in games] if columns else games


def _narrowed(texts: list[str], columns: Sequence[int], layout: Layout) -> list[str]:
    cells = cells_of(texts, layout.separator)
    kept = [cells[column] for column in columns if column < len(cells)]
    return kept if layout.separator else ["|".join(kept).strip()]


def _widened(game: Game, rows: Rows, columns: Sequence[int], own: frozenset[int] | None) -> Game:
    """A game that was read from these columns alone, as it stands in the whole rows."""
    if (layout := game.layout) is None:
        return game

    def placed(spot: Spot) -> Spot:
        if not 0 <= spot.column < len(columns):
            return spot
        if layout.separator:
            return replace(spot, column=columns[spot.column])
        # In a Markdown table, it moves right by the cells that were left out before it.
        column = columns[layout.cells[spot.line][0].count("|", 0, spot.start)]
        cells = cells_of(rows[spot.line], None)
        shift = sum(len(cell) + 1 for at, cell in enumerate(cells[:column]) if at not in columns)
        return replace(spot, start=spot.start + shift, end=spot.end + shift)

    whole = replace(
        layout,
        cells=rows,
        spots=[{part: placed(spot) for part, spot in spots.items()} for spots in layout.spots],
        columns={field: columns[column] for field, column in layout.columns.items()},
        landmarks=frozenset(map(placed, layout.landmarks)),
        own_columns=own,
    )
    return replace(game, layout=whole)
