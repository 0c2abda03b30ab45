"""What is said of a reading: which lines it passes over, and which marks the rules have settled."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby

from hamlog.messages import Message, message
from hamlog.photo.crosses import ABOUT_AS_LIKELY, Marks
from hamlog.photo.geometry import FIELDS, Box, boxes, printed, seat_of
from hamlog.photo.transcript import Transcript

# The boxes that their looks alone do not decide, and whether each was taken for marked.
Unclear = dict[Box, bool]


class _Why(StrEnum):
    """Why a line is passed over, as the kind of message that says so."""

    STRUCK = "photo.struck"
    SKIPPED = "photo.skipped"
    NOTE = "photo.note"


def passed_over(transcript: Transcript, marks: Marks) -> Iterator[Message]:
    for kind, run in groupby(sorted(marks), lambda line: _why_passed_over(transcript, marks, line)):
        if kind:
            lines = list(run)
            yield message(kind.value, count=len(lines)).at(lines[0])


def _why_passed_over(transcript: Transcript, marks: Marks, line: int) -> _Why | None:
    if line in transcript.rows:
        return None
    if marks[line].is_struck:
        return _Why.STRUCK
    if line < max(transcript.turns(), default=0):
        return _Why.SKIPPED
    return _Why.NOTE if any(max(odds.values()) > ABOUT_AS_LIKELY for odds in marks[line].odds) else None


def unclear_boxes(transcript: Transcript, marks: Marks) -> Unclear:
    """None in a line that is passed over, or beside a note, whose letters reach into the next line."""
    reasons = {line: _why_passed_over(transcript, marks, line) for line in sorted(marks)}
    found = {}
    for line, reason in reasons.items():
        is_beside_a_note = _Why.NOTE in (reasons.get(line - 1), reasons.get(line + 1))
        if reason or (is_beside_a_note and line not in transcript.rows):
            continue
        rivals = transcript.rows[line].rivals if line in transcript.rows else ()
        for box in boxes(line):
            odds, is_marked = marks[line].odds[box.half][box.label], box.label in transcript.halves(line)[box.half]
            is_disputed = any((box.label in rival[box.half]) != is_marked for rival in rivals)
            if is_disputed or (odds if is_marked else -odds) < ABOUT_AS_LIKELY:
                found[box] = is_marked
    return found


def explanation(transcript: Transcript, unclear: Unclear) -> Iterator[Message]:
    """For `--explain`: each line that has unclear boxes, and what they were taken for."""
    yield message("photo.explained" if unclear else "photo.all-clear")
    for line in dict.fromkeys(box.line for box in unclear):
        text = transcript.text_at(line, transcript.rows[line]) if line in transcript.rows else "-"
        yield message("photo.settled", row=text, boxes=taken_for(unclear, line)).at(line)


def taken_for(unclear: Unclear, line: int) -> tuple[Message, ...]:
    return tuple(_settled(box, is_marked=is_marked) for box, is_marked in unclear.items() if box.line == line)


def _settled(box: Box, *, is_marked: bool) -> Message:
    is_turn = seat_of(box.line) is None
    half = message("photo.in-action", action=box.half + 1) if is_turn else message(f"photo.in-{FIELDS[box.half]}")
    return message("photo.marked" if is_marked else "photo.unmarked", label=printed(box.label), half=half)
