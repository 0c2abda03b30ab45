"""A JSON array of flat records, which is a table like any other."""

import json
from collections.abc import Iterator, Sequence

from msgspec import Raw
from msgspec.structs import replace

from hamlog.engine.verdict import trace
from hamlog.formats.grid.rows import MAX_COLUMNS, TOO_MANY_COLUMNS, Row, Tab
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.reader import games_of
from hamlog.formats.source import NO_GAME
from hamlog.messages import Message, message
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Unreadable
from hamlog.model.words import shortened
from hamlog.notation.cells import clean

# An object is a tuple of pairs here, which shows a key that is given twice. Numbers stay as they are written.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)


def record_games(file: str, records: Sequence[tuple[int, Raw]], settings: Settings) -> Iterator[Game]:
    if not records:
        raise Unreadable(NO_GAME)
    # The table has a row for each record, however many lines that takes, and the header comes first.
    lines = [records[0][0], records[0][0], *(line for line, _ in records)]
    try:
        for game in games_of(file, [_tab(records)], settings):
            yield _relocated(game, lines)
    except Unreadable as error:
        raise Unreadable(_moved(error.said, lines)) from None


def _tab(records: Sequence[tuple[int, Raw]]) -> Tab:
    columns: dict[str, int] = {}
    rows = []
    for row, (_, raw) in enumerate(records, 2):
        if not isinstance(pairs := _DECODER.decode(bytes(raw).decode()), tuple):
            raise Unreadable(message("exchange.neither"))
        if ("type", "start") in pairs and ("format", "1") in pairs:
            raise Unreadable(message("exchange.events-in-an-array"), row)
        cells: dict[int, str] = {}
        for key, value in pairs:
            if (column := columns.setdefault(key, len(columns))) in cells:
                raise Unreadable(message("log.key-twice", key=shortened(key)), row)
            if column == MAX_COLUMNS:
                raise Unreadable(TOO_MANY_COLUMNS, row)
            cells[column] = f"[{' '.join(map(_text, value))}]" if isinstance(value, list) else _text(value)
        if any(texts := [cells.get(column, "") for column in range(max(cells, default=-1) + 1)]):
            rows.append(Row(row, texts))
    return Tab(None, [Row(1, list(map(clean, columns))), *rows] if rows else [], ",")


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        raise Unreadable(message("exchange.neither"))
    return "" if value is None else clean(value) if isinstance(value, str) else str(value).upper()


def _relocated(game: Game, lines: Sequence[int]) -> Game:
    """From the table's rows back to the file's lines. No row can be edited, so the layout goes."""

    def moved(problem: Problem) -> Problem:
        return Problem.of(problem.code, _moved(problem.said.at(problem.line), lines), problem.text)

    # Only the layout knows which player's row an event's fault is in.
    rows, (steps, verdict) = list(game.lines), trace(game)
    if verdict.problem and verdict.problem.line and len(steps) < len(rows):
        rows[len(steps)] = verdict.problem.line
    return replace(
        game,
        lines=[lines[row] for row in rows],
        problem=game.problem and moved(game.problem),
        more_problems=tuple(map(moved, game.more_problems)),
        warnings=tuple(_moved(warning, lines) for warning in game.warnings),
        roles=tuple(_moved(role, lines) for role in game.roles),
        passed_over=tuple(replace(aside, line=aside.line and lines[aside.line]) for aside in game.passed_over),
        source={lines[row]: text for row, text in sorted(game.source.items())},
        layout=None,
    )


def _moved(said: Message, lines: Sequence[int]) -> Message:
    return said.at(replace(said.spot, line=lines[said.spot.line])) if said.spot else said
