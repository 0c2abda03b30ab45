"""A .json or .xml file that is no log, to its games."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from hamlog.club.settings import Settings
from hamlog.formats.encodings import decode
from hamlog.formats.exchange.bgg import NEITHER, bgg_plays
from hamlog.formats.exchange.bgstats import bgstats_plays
from hamlog.formats.exchange.plays import games_of
from hamlog.formats.log.jsonl import not_json, too_deep
from hamlog.grid.rows import MAX_ROWS, NO_GAME, TOO_MANY_ROWS, whole
from hamlog.messages import message
from hamlog.model.game import Game
from hamlog.model.problems import Unreadable
from hamlog.notation.labels import label_in
from hamlog.notation.roles import Role

# An export of the largest size has about a million. Each takes many times its bytes once it is decoded.
_MAX_VALUES = 3_000_000
_OF_BG_STATS = re.compile(rb'"(?:playerRefId|gameRefId|bggId)"')
_OF_SCORES = re.compile(rb'(?:scores?|points|total|punkte)"\s*:', re.IGNORECASE)
_OF_CHATS = {
    "exchange.telegram": (b'"messages"', b'"from"', b'"text"'),
    "exchange.discord": (b'"messages"', b'"author"', b'"content"'),
}
_ARRAY_OF_OBJECTS = re.compile(rb"\[\s*\{")


class _Export(Struct):
    """Only whether these are there, and where."""

    players: Raw
    games: Raw
    plays: Raw


def read_export(file: str, kind: Literal["json", "xml"], chunks: Iterable[bytes], settings: Settings) -> Iterator[Game]:
    """Raises Unreadable where the file as a whole cannot be read."""
    text, _, guess = decode(whole(chunks), settings.encoding)
    if not text.strip():
        raise Unreadable(NO_GAME)
    if kind == "xml":
        games = games_of(file, bgg_plays(text), settings)
    else:
        games = _json_games(file, text.removeprefix("\ufeff").encode(errors="replace"), settings)
    for game in games:
        yield game.warned_of(guess, *game.cautions) if guess else game
        guess = None


def _json_games(file: str, data: bytes, settings: Settings) -> Iterator[Game]:
    if data.count(b",") + data.count(b"[") > _MAX_VALUES:
        raise Unreadable(message("exchange.too-many-values", limit=_MAX_VALUES))
    for kind, signs in _OF_CHATS.items():
        if all(sign in data for sign in signs):
            raise Unreadable(message(kind))
    if too_deep(data):
        raise Unreadable(message("exchange.too-deep"))
    try:
        msgspec.json.decode(data, type=Raw)
        if (records := _records(data)) is not None:
            from hamlog.formats.exchange.records import record_games

            yield from record_games(file, records, _other_parts(data), settings)
        else:
            plays = _items(bytes(msgspec.json.decode(data, type=_Export).plays), data)
            yield from games_of(file, list(bgstats_plays(data, plays)), settings)
    except msgspec.ValidationError:
        raise Unreadable(NEITHER) from None
    except msgspec.DecodeError:
        raise _syntax_error(data) from None


def _records(data: bytes) -> list[tuple[int, Raw]] | None:
    """Those of an array, of an object's one array, or of an object that has a game for each key."""
    if data.lstrip().startswith(b"["):
        return _items(data, data)
    if not data.lstrip().startswith(b"{") or _OF_BG_STATS.search(data) or not _OF_SCORES.search(data):
        return None
    values = msgspec.json.decode(data, type=dict[str, Raw])
    arrays = {key: value for key, value in values.items() if _ARRAY_OF_OBJECTS.match(value)}
    if len(arrays) == 1:
        return _items(bytes(*arrays.values()), data)
    if len(arrays) < len(values) or len(arrays) > MAX_ROWS:
        return None
    games = _located(list(arrays.values()), data, 0)
    return [
        (line, Raw(msgspec.json.encode({"game": key, "": raw}))) for key, (line, raw) in zip(arrays, games, strict=True)
    ]


def _other_parts(data: bytes) -> dict[str, str]:
    """The objects and lists that stand beside the games. A list of the players says nothing of any one game."""
    values = msgspec.json.decode(data, type=dict[str, Raw]) if data.lstrip().startswith(b"{") else {}
    parts = {key: bytes(value).decode() for key, value in values.items() if not _ARRAY_OF_OBJECTS.match(value)}
    return {
        key: text
        for key, text in parts.items()
        if text[0] == "{" or (text[0] == "[" and label_in(key) is not Role.PLAYER)
    }


def _items(array: bytes, data: bytes) -> list[tuple[int, Raw]]:
    """The items of an array that stands in `data`, each with its line."""
    items = msgspec.json.decode(array, type=list[Raw])
    if len(items) > MAX_ROWS:
        raise Unreadable(TOO_MANY_ROWS)
    return _located(items, data, data.find(array) + 1)


def _located(items: list[Raw], data: bytes, position: int) -> list[tuple[int, Raw]]:
    located, line, counted = [], 1, 0
    for item in items:
        start = data.index(item, position)
        line, counted, position = line + data.count(b"\n", counted, start), start, start + len(item)
        located.append((line, item))
    return located


def _syntax_error(data: bytes) -> Unreadable:
    """msgspec is quick, and Python's own parser says where. The line is not quoted: it may hold an address."""
    try:
        json.loads(data, object_pairs_hook=lambda _: None)
    except json.JSONDecodeError as error:
        return Unreadable(not_json(error.msg, error.colno), error.lineno)
    except ValueError:
        pass
    return Unreadable(message("exchange.not-json"))
