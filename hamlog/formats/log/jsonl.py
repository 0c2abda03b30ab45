"""One line of a log: from JSON to an event and back."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import get_args

import msgspec

from hamlog.model.cards import COLORS
from hamlog.model.events import FORMAT, MAX_NAME, Count, Event, Rules, Start
from hamlog.model.problems import Unreadable
from hamlog.model.words import did_you_mean, listed, shortened

MAX_LINE = 64 * 1024
MAX_NESTING = 32
LINE_TOO_LONG = "The line is longer than the limit of 64 KiB."

# A bracket outside the strings, of which the last may be left open.
_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|([][{}])')
_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
_ENCODER = msgspec.json.Encoder()


def encode(events: Iterable[Event]) -> bytes:
    """UTF-8, one event a line, each line ended."""
    return _ENCODER.encode_lines(events)


def decode(line: bytes) -> Event:
    """Raises Unreadable, or UnicodeDecodeError where the line is not UTF-8."""
    if len(line) > MAX_LINE:
        raise Unreadable(LINE_TOO_LONG)
    if _too_deep(line):
        raise Unreadable(f"The line nests deeper than the limit of {MAX_NESTING}.")
    text = line.decode()
    try:
        event = _DECODER.decode(line)
    except (msgspec.MsgspecError, ValueError) as error:
        raise Unreadable(_explain(_plain_json(text), str(error))) from None
    if not _says_no_more(line, [event]):
        _plain_json(text)
    return event


def decode_game(data: bytes, lines: list[bytes]) -> list[Event] | None:
    """All lines of one ordinary game at once. None where they need a closer look, one by one."""
    if len(data) > MAX_LINE:
        return None
    try:
        events = list(map(_DECODER.decode, lines))
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
    if not events or type(events[0]) is not Start or Start in map(type, events[1:]):
        return None
    return events if _says_no_more(data, events) and not _too_deep(lines[0]) else None


def is_cut_short(line: bytes) -> bool:
    """Whether the line is the beginning of a JSON object, but not all of one."""
    # After a crash, a file system may leave zeros where the rest should be.
    line = line.rstrip(b"\0")
    if not line.strip():
        return True
    # Without its escapes, since msgspec also calls a lone surrogate truncated.
    ascii_only = line.replace(b"\\u", b"\\/").decode("ascii", "replace")
    try:
        msgspec.json.decode(ascii_only, type=msgspec.Raw)
    except (msgspec.MsgspecError, RecursionError) as error:
        return line.lstrip().startswith(b"{") and "truncated" in str(error)
    return False


def _says_no_more(data: bytes, events: list[Event]) -> bool:
    """A cheap proof that no key is given twice, of which msgspec would silently keep the last."""
    again = encode(events)
    return again == data or (data.count(b'"') == again.count(b'"') and b"\\u0022" not in data)


def _too_deep(line: bytes) -> bool:
    if line.count(b"[") + line.count(b"{") <= MAX_NESTING:
        return False
    brackets = _BRACKET.findall(line)
    return max(accumulate(1 if mark in b"[{" else -1 for mark in brackets if mark), default=0) > MAX_NESTING


def _plain_json(text: str) -> object:
    import json

    def without_twins(pairs: list[tuple[str, object]]) -> dict[str, object]:
        fields: dict[str, object] = {}
        for key, value in pairs:
            if key in fields:
                raise Unreadable(f'The key "{shortened(key)}" is given twice.')
            fields[key] = value
        return fields

    try:
        return json.loads(text, object_pairs_hook=without_twins)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise Unreadable(f"A line holds one event, but more follows at column {error.colno}.") from None
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Unreadable(f"This is not JSON: {cause[0].lower()}{cause[1:]} at column {error.colno}.") from None
    except Unreadable:
        raise
    except ValueError:
        raise Unreadable("A number has too many digits.") from None


def _explain(fields: object, error: str) -> str:
    """msgspec's complaint about well-formed JSON, in the log's own terms."""
    kinds = {kind.__name__.lower(): kind for kind in get_args(Event)}
    if not isinstance(fields, dict) or not isinstance(kind := fields.get("type"), str):
        return f'An event is a JSON object whose "type" is {listed(kinds, "or")}.'
    if kind not in kinds:
        return f'There is no event of type "{shortened(kind)}".' + did_you_mean(kind, kinds)
    if kind == "start" and type(version := fields.get("format")) is int and version != FORMAT:
        return f"This game has format {version}, and this version of hamlog reads format {FORMAT}."
    cause, _, path = error.partition(" - at `$.")
    path = path.rstrip("`")
    if found := re.fullmatch("Object contains unknown field `(.*)`", cause, re.DOTALL):
        owner = Rules if path == "rules" else Count if path else kinds[kind]
        what = "house rule" if owner is Rules else "field"
        hint = did_you_mean(found[1], owner.__struct_fields__)
        return f'A {kind} event has no {what} "{shortened(found[1])}".{hint}'
    if found := re.fullmatch("Object missing required field `(.*)`", cause):
        return f'A {kind} event needs "{found[1]}"{f" in {path}" if path else ""}.'
    if found := re.fullmatch("Invalid enum value '(.*)'", cause):
        hint = did_you_mean(found[1], COLORS) or f" The colors are {listed(COLORS)}."
        return f'"{shortened(found[1])}" is no color.{hint}'
    if "of length <=" in cause:
        return f"A name is longer than the limit of {MAX_NAME} characters."
    if path == "at":
        return '"at" must be an RFC 3339 time with its offset, such as 2026-12-20T19:30:00+01:00.'
    if path == "date":
        return '"date" must be an ISO date, such as 2026-12-20.'
    if not path:
        return "A string holds half of a surrogate pair." if "truncated" in cause else f"{cause}."
    return f'"{path}" is wrong: {cause[0].lower()}{cause[1:].replace("`", "")}.'
