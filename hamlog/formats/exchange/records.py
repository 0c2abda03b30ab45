"""A JSON array of records, which is a table like any other."""

import json
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Raw
from msgspec.structs import replace

from hamlog.club.settings import Settings
from hamlog.engine.verdict import trace
from hamlog.formats.exchange.bgg import NEITHER
from hamlog.grid.rows import MAX_COLUMNS, MAX_ROWS, NO_GAME, TOO_MANY_COLUMNS, TOO_MANY_ROWS, Row, Tab
from hamlog.messages import Message, message
from hamlog.model.cards import SEATS
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Unreadable
from hamlog.model.strings import name_key, shortened
from hamlog.notation.cells import clean
from hamlog.notation.labels import label_in
from hamlog.notation.roles import Role
from hamlog.sheets.drafts import Doubt
from hamlog.sheets.reader import games_of

# An object is a tuple of pairs here, which shows a key that is given twice. Numbers stay as they are written.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)


def record_games(
    file: str, records: Sequence[tuple[int, Raw]], others: Mapping[str, str], settings: Settings
) -> Iterator[Game]:
    """`others` are the file's other parts, as JSON under their keys."""
    if not records:
        raise Unreadable(NO_GAME)
    # The table has a row for each record, however many lines that takes, and the header comes first.
    lines = [records[0][0], records[0][0]]
    try:
        tab, players = _tab(records, lines)
        seen = set(map(name_key, (*players, *(text for row in tab.rows for text in row.texts if not text.isdigit()))))
        doubts = [
            Doubt(message("questions.json-part", key=shortened(key)), key)
            for key, text in others.items()
            if not settings.ignores(key) and not seen.isdisjoint(map(name_key, _texts_in(_DECODER.decode(text))))
        ]
        if players:
            no_players = [key for key in tab.rows[0].texts if key not in players and not label_in(key)]
            settings = replace(settings, names=(*settings.names, *players), ignore=(*settings.ignore, *no_players))
        yield from (_relocated(game, lines) for game in games_of(file, [tab], settings, doubts=doubts))
    except Unreadable as error:
        raise Unreadable(_moved(error.said, lines)) from None


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, list | tuple):
        yield from (text for item in value for text in _texts_in(item))
    elif isinstance(value, str):
        yield value


def _scored(record: object) -> list[str]:
    """The keys of a record's object of scores. If there is one, no key beside it is a player."""
    objects = [pair for pair in record if isinstance(pair[1], tuple)] if isinstance(record, tuple) else []
    scores = [
        pairs for key, pairs in objects if label_in(key) in (Role.SCORE, Role.PLAYER) and len(pairs) >= min(SEATS)
    ]
    return [clean(name) for pairs in scores for name, score in pairs if isinstance(score, str)]


def _tab(records: Sequence[tuple[int, Raw]], lines: list[int]) -> tuple[Tab, tuple[str, ...]]:
    """The table, and its players if the records show them. `lines` gains the line of each row."""
    columns: dict[str, int] = {}
    players: dict[str, None] = {}
    rows: list[Row] = []
    for line, raw in records:
        record = _DECODER.decode(bytes(raw).decode())
        lines.append(line)
        if isinstance(record, tuple) and ("type", "start") in record and ("format", "1") in record:
            raise Unreadable(message("exchange.events-in-an-array"), len(lines) - 1)
        own, listed = _parted(record)
        players |= dict.fromkeys(_scored(record))
        for pairs in (_joined(own, item) for item in listed) if listed else [own]:
            cells: dict[int, str] = {}
            for key, text in pairs:
                if (column := columns.setdefault(key, len(columns))) in cells:
                    raise Unreadable(message("log.key-twice", key=shortened(key)), len(lines) - 1)
                if column == MAX_COLUMNS or len(rows) == MAX_ROWS:
                    raise Unreadable(TOO_MANY_COLUMNS if column == MAX_COLUMNS else TOO_MANY_ROWS, len(lines) - 1)
                cells[column] = text
            if any(texts := [cells.get(column, "") for column in range(max(cells, default=-1) + 1)]):
                rows.append(Row(len(lines) - 1, texts))
            # An empty row is left after a game's players.
            lines += [line] if listed else []
    return Tab(None, [Row(1, list(map(clean, columns))), *rows] if rows else [], ","), tuple(players)


def _parted(record: object) -> tuple[list[tuple[str, str]], list[object]]:
    """A record's values, with those of the objects in it, and its one list of records: the players of a game."""
    if not isinstance(record, tuple):
        raise Unreadable(NEITHER)
    own, listed = list[tuple[str, str]](), list[object]()
    for key, value in record:
        if isinstance(value, tuple):
            pairs, items = _parted(value)
        elif isinstance(value, list) and value and isinstance(value[0], tuple):
            pairs, items = [], value
        else:
            pairs, items = [(key, f"[{', '.join(map(_text, value))}]" if isinstance(value, list) else _text(value))], []
        if listed and items:
            raise Unreadable(NEITHER)
        own += pairs
        listed = listed or items
    return own, listed


def _joined(game: list[tuple[str, str]], player: object) -> list[tuple[str, str]]:
    own, listed = _parted(player)
    if listed:
        raise Unreadable(NEITHER)
    keys = dict(own)
    return [*((f"game {key}" if key in keys else key, text) for key, text in game), *own]


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        raise Unreadable(NEITHER)
    return "" if value is None else clean(value) if isinstance(value, str) else str(value).upper()


def _relocated(game: Game, lines: Sequence[int]) -> Game:
    """From the table's rows back to the file's lines. No row can be edited, so the layout goes."""

    def moved(problem: Problem) -> Problem:
        return Problem.of(problem.code, _moved(problem.said.at(problem.line), lines), problem.text, problem.question)

    # Only the layout knows which player's row an event's fault is in.
    rows, (steps, verdict) = list(game.lines), trace(game)
    if verdict.problem and verdict.problem.line and len(steps) < len(rows):
        rows[len(steps)] = verdict.problem.line
    return replace(
        game.warned_of(*(_moved(caution, lines) for caution in game.cautions)),
        lines=[lines[row] for row in rows],
        problem=game.problem and moved(game.problem),
        more_problems=tuple(map(moved, game.more_problems)),
        roles=tuple(_moved(role, lines) for role in game.roles),
        passed_over=tuple(replace(aside, line=aside.line and lines[aside.line]) for aside in game.passed_over),
        source={lines[row]: text for row, text in sorted(game.source.items())},
        layout=None,
    )


def _moved(said: Message, lines: Sequence[int]) -> Message:
    return said.at(replace(said.spot, line=lines[said.spot.line])) if said.spot else said
