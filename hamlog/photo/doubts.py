"""Where hamlog would have to guess what a line says, as questions whose answers are its readings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from hamlog.engine.verdict import validate
from hamlog.messages import Message, message
from hamlog.model.problems import Answer, Question
from hamlog.photo.assemble import game_of
from hamlog.photo.crosses import Line, Marks, cost_of
from hamlog.photo.decoding import Decoding, decode
from hamlog.photo.geometry import seat_of
from hamlog.photo.transcript import EMPTY, CrossedRow, Halves, Transcript

# The odds of a box that the user has vouched for.
_SURE = 20.0


class LineDoubt(NamedTuple):
    line: int
    asks: Message
    # Likeliest first. None where the crosses are not in doubt.
    readings: Sequence[Halves] = ()


def settled(
    marks: Marks, blanks: Sequence[Transcript], place: str, accepted: Sequence[str]
) -> tuple[Marks, Transcript, list[LineDoubt]]:
    """The marks with the answers that were given, their likeliest reading, and the doubts that remain."""
    decoding = decode(marks, blanks)
    doubts = _doubts(decoding, marks)
    for line, _, readings in doubts:
        for halves in readings:
            if (entry := _entry(place, line, halves)) in accepted:
                others = [other for other in accepted if other != entry]
                return settled(marks | {line: _surely(halves, marks[line])}, blanks, place, others)
    return marks, decoding.likeliest, doubts


def with_doubts(transcript: Transcript, marks: Marks, doubts: Sequence[LineDoubt], file: str, place: str) -> Transcript:
    rows = dict(transcript.rows)
    for line, asks, readings in doubts:
        answers = tuple(
            Answer(_quoted(transcript, line, halves), {"accept": [_entry(place, line, halves)]}) for halves in readings
        )
        question = Question(asks, answers or (Answer(message("photo.as-read"), {"accept": [file]}),))
        rows[line] = CrossedRow(transcript.halves(line), seat_of(line), marks[line].odds, question, tuple(readings[1:]))
    return replace(transcript, rows=rows)


def _entry(place: str, line: int, halves: Halves) -> str:
    """For `accept`, such as "photo.jpg:12: 3; 2 LB". It is the same in every language, and under any names."""
    return f"{place}:{line}: " + "; ".join(" ".join(crosses) or "-" for crosses in halves)


def _surely(halves: Halves, seen: Line) -> Line:
    pairs = zip(halves, seen.odds, strict=True)
    odds = tuple({label: _SURE if label in crosses else -_SURE for label in half} for crosses, half in pairs)
    return Line(odds, fullest=tuple(crosses[0] if crosses else None for crosses in halves), struck=-_SURE)


def _doubts(decoding: Decoding, marks: Marks) -> list[LineDoubt]:
    best, doubts = decoding.likeliest, []
    unread = set(_unread_lines(best, marks))
    for line, seen in sorted(marks.items()):
        likely, quoted = best.halves(line), partial(_quoted, best, line)
        readings = list(dict.fromkeys(one.halves(line) for one in (best, *decoding.rivals)))
        if len(readings) > 1:
            asks = message("photo.two-readings", likely=quoted(likely), others=tuple(map(quoted, readings[1:])))
            doubts.append(LineDoubt(line, asks, readings))
        elif line in unread or line == decoding.strained:
            asks = message("photo.unread-ink" if line in unread else "photo.strained", likely=quoted(likely))
            doubts.append(LineDoubt(line, asks, list(dict.fromkeys([likely, _best_guess(best, line, seen)]))))
    if decoding.rivals and not doubts:
        counts = tuple(sorted({len(one.start.players) for one in (best, *decoding.rivals)}))
        doubts.append(
            LineDoubt(min(best.rows), message("photo.how-many", counts=counts, likely=len(best.start.players)))
        )
    return doubts


def _unread_lines(transcript: Transcript, marks: Marks) -> Iterator[int]:
    """The lines with ink where a turn or a count is missing."""
    last_turn = max(transcript.turns(), default=0)
    has_counts = len(transcript.rows) > len(transcript.turns())
    verdict = validate(game_of(transcript))
    may_go_on = last_turn and verdict.valid and not verdict.finished
    for line, seen in marks.items():
        halves, seat = transcript.halves(line), seat_of(line)
        if seat is None:
            is_next = may_go_on and (line == last_turn + 1 or any(seen.looks))
            is_missing = halves == EMPTY and (line < last_turn or is_next)
        else:
            is_missing = has_counts and seat < len(transcript.start.players)
        has_ink = any(label and not crosses for label, crosses in zip(seen.fullest, halves, strict=True))
        if is_missing and has_ink and not seen.is_struck:
            yield line


def _best_guess(transcript: Transcript, line: int, seen: Line) -> Halves:
    """What the ink of either half looks most like, whatever the rules say."""
    forms = CrossedRow(EMPTY, seat_of(line)).forms(len(transcript.start.players))
    return tuple(
        min((crosses for crosses in some if label in crosses), key=partial(cost_of, odds=odds), default=())
        for some, odds, label in zip(forms, seen.odds, seen.fullest, strict=True)
    )


def _quoted(transcript: Transcript, line: int, halves: Halves) -> Message:
    if halves == EMPTY:
        return message("photo.nothing")
    return message("photo.quoted", text=transcript.text_at(line, CrossedRow(halves, seat_of(line))))
