"""One line of a log: from JSON to an event and back."""

import json
import re
from collections.abc import Iterable
from itertools import accumulate
from typing import get_args

import msgspec

from hamlog.messages import Message, message
from hamlog.messages.phrases import closest, hint
from hamlog.model.cards import COLORS
from hamlog.model.events import FORMAT, MAX_NAME, Count, Event, Rules, Start
from hamlog.model.game import LINE_TOO_LONG, MAX_LINE
from hamlog.model.problems import Unreadable
from hamlog.model.strings import shortened

MAX_NESTING = 32
# No shorter line can nest deep enough to harm the decoder.
_LONG_LINE = 900
NAME_TOO_LONG = message("log.name-too-long", limit=MAX_NAME)

# A bracket outside the strings, of which the last may be left open.
_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|([][{}])')
_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
_ENCODER = msgspec.json.Encoder()
# How the complaints of Python's JSON parser begin.
_SYNTAX = {
    "Expecting value": "log.expecting-value",
    "Expecting property name": "log.expecting-key",
    "Expecting ':'": "log.expecting-colon",
    "Expecting ','": "log.expecting-comma",
    "Illegal trailing comma": "log.trailing-comma",
    "Unterminated string": "log.open-string",
    "Invalid control": "log.control-character",
    "Invalid \\": "log.bad-escape",
    "Extra data": "log.extra-data",
}
_TYPES = {
    "int": "log.an-int",
    "float": "log.a-float",
    "str": "log.a-str",
    "bool": "log.a-bool",
    "array": "log.an-array",
    "object": "log.an-object",
    "null": "log.a-null",
}


def encode(events: Iterable[Event]) -> bytes:
    """UTF-8, one event a line, each line ended."""
    return _ENCODER.encode_lines(events)


def decode(line: bytes) -> Event:
    """Raises Unreadable, or UnicodeDecodeError where the line is not UTF-8."""
    if len(line) > MAX_LINE:
        raise Unreadable(LINE_TOO_LONG)
    if too_deep(line):
        raise Unreadable(message("log.too-deep", limit=MAX_NESTING))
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
    if len(data) > MAX_LINE or not lines or max(map(len, lines)) > _LONG_LINE or too_deep(lines[0]):
        return None
    try:
        events = list(map(_DECODER.decode, lines))
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
    if not events or type(events[0]) is not Start or Start in map(type, events[1:]):
        return None
    return events if _says_no_more(data, events) else None


def is_cut_short(line: bytes) -> bool:
    """Whether the line is the beginning of a JSON object, but not all of one."""
    # After a crash, a file system may leave zeros where the rest should be.
    line = line.rstrip(b"\0")
    if not line.strip():
        return True
    if too_deep(line):
        return False
    # Without its escapes, since msgspec also calls a lone surrogate truncated.
    ascii_only = line.replace(b"\\u", b"\\/").decode("ascii", "replace")
    try:
        msgspec.json.decode(ascii_only, type=msgspec.Raw)
    except msgspec.MsgspecError as error:
        return line.lstrip().startswith(b"{") and "truncated" in str(error)
    return False


def _says_no_more(data: bytes, events: list[Event]) -> bool:
    """A cheap proof that no key is given twice, of which msgspec would silently keep the last."""
    again = encode(events)
    return again == data or (data.count(b'"') == again.count(b'"') and b"\\u0022" not in data)


def too_deep(line: bytes) -> bool:
    """To be asked before decoding: in a browser, a decoder that runs out of stack takes Python with it."""
    if line.count(b"[") + line.count(b"{") <= MAX_NESTING:
        return False
    brackets = _BRACKET.findall(line)
    return max(accumulate(1 if mark in b"[{" else -1 for mark in brackets if mark), default=0) > MAX_NESTING


def _plain_json(text: str) -> object:
    def without_twins(pairs: list[tuple[str, object]]) -> dict[str, object]:
        fields: dict[str, object] = {}
        for key, value in pairs:
            if key in fields:
                raise Unreadable(message("log.key-twice", key=shortened(key)))
            fields[key] = value
        return fields

    try:
        return json.loads(text, object_pairs_hook=without_twins)
    except json.JSONDecodeError as error:
        extra = message("log.more-follows", column=error.colno)
        raise Unreadable(extra if error.msg == "Extra data" else not_json(error.msg, error.colno)) from None
    except Unreadable:
        raise
    except ValueError:
        raise Unreadable(message("log.too-many-digits")) from None


def not_json(complaint: str, column: int) -> Message:
    """What Python's parser said, as a message."""
    kind = next((kind for start, kind in _SYNTAX.items() if complaint.startswith(start)), None)
    return message("log.not-json", cause=message(kind) if kind else complaint, column=column)


def _explain(fields: object, error: str) -> Message:
    """msgspec's complaint about well-formed JSON, in the log's own terms."""
    kinds = {kind.__name__.lower(): kind for kind in get_args(Event)}
    if not isinstance(fields, dict) or not isinstance(kind := fields.get("type"), str):
        return message("log.no-event", types=tuple(kinds))
    if kind not in kinds:
        return message("log.unknown-type", type=shortened(kind), hint=hint(kind, kinds))
    if kind == "start" and type(version := fields.get("format")) is int and version != FORMAT:
        return message("log.other-format", version=str(version), known=FORMAT)
    cause, _, path = error.partition(" - at `$.")
    path = path.rstrip("`")
    if found := re.fullmatch("Object contains unknown field `(.*)`", cause, re.DOTALL):
        owner = Rules if path == "rules" else Count if path else kinds[kind]
        said = "log.unknown-rule" if owner is Rules else "log.unknown-field"
        return message(said, type=kind, field=shortened(found[1]), hint=hint(found[1], owner.__struct_fields__))
    if found := re.fullmatch("Object missing required field `(.*)`", cause):
        return message("log.missing-field-in" if path else "log.missing-field", type=kind, field=found[1], path=path)
    if found := re.fullmatch("Invalid enum value '(.*)'", cause):
        advice = hint(found[1], COLORS) if closest(found[1], COLORS) else message("log.colors", colors=tuple(COLORS))
        return message("log.no-color", text=shortened(found[1]), hint=advice)
    if "of length <=" in cause:
        return NAME_TOO_LONG
    if path in ("at", "date"):
        return message("log.bad-time" if path == "at" else "log.bad-date")
    if not path and "truncated" in cause:
        return message("log.half-a-surrogate")
    found = re.fullmatch(r"Expected `([\w |]+)`, got `(\w+)`", cause)
    if found and _TYPES.keys() >= {*(wanted := found[1].split(" | ")), found[2]}:
        expected = tuple(message(_TYPES[name]) for name in wanted)
        return message("log.wrong-type", path=path, expected=expected, got=message(_TYPES[found[2]]))
    return message("log.wrong-value", path=path or kind)
