"""What is said of a reading: where it is doubtful, which lines it skips, and which marks the rules have settled."""

import json
import shlex
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from hamlog.messages import Message, message
from hamlog.messages.phrases import spaced
from hamlog.photo.crosses import ABOUT_AS_LIKELY, Marks
from hamlog.photo.decoding import Decoding
from hamlog.photo.geometry import FIELDS, Box, boxes, printed, seat_of
from hamlog.photo.transcript import Row, Transcript


def with_doubts(decoding: Decoding, marks: Marks, file: str) -> Transcript:
    """The likeliest reading, with a doubt on each line that a rival reads otherwise."""
    best, name = decoding.likeliest, Path(file).name
    settle = message("photo.accept", flag=shlex.quote(name), setting=json.dumps(name, ensure_ascii=False))
    rows = dict(best.rows)
    for line, said in _doubts(decoding, marks).items():
        others = dict.fromkeys(rival.halves(line) for rival in decoding.rivals)
        rivals = tuple(halves for halves in others if halves != best.halves(line))
        rows[line] = Row(best.halves(line), seat_of(line), marks[line], spaced(said, settle), rivals)
    return replace(best, rows=rows)


def _doubts(decoding: Decoding, marks: Marks) -> dict[int, Message]:
    best, doubts = decoding.likeliest, {}
    for line in sorted(marks):
        if rival := next((one for one in decoding.rivals if one.halves(line) != best.halves(line)), None):
            doubts[line] = message("photo.two-readings", likely=_quoted(best, line), other=_quoted(rival, line))
        elif line == decoding.strained:
            doubts[line] = message("photo.strained", likely=_quoted(best, line))
    if decoding.rivals and not doubts:
        # The crosses are not in doubt, only how many played.
        counts = tuple(sorted({len(one.start.players) for one in (best, *decoding.rivals)}))
        doubts[min(best.rows)] = message("photo.how-many", counts=counts, likely=len(best.start.players))
    return doubts


def _quoted(transcript: Transcript, line: int) -> Message:
    if line not in transcript.rows:
        return message("photo.nothing")
    return message("photo.quoted", text=transcript.text(transcript.rows[line], transcript.players()[line]))


def skipped_lines(transcript: Transcript) -> Iterator[Message]:
    turns = sorted(line for line, row in transcript.rows.items() if row.seat is None)
    for above, below in pairwise([0, *turns]):
        if below > above + 1:
            yield message("photo.skipped", count=below - above - 1).at(above + 1)


def unclear_boxes(transcript: Transcript, marks: Marks) -> dict[Box, bool]:
    """Each box that its looks alone do not decide, and whether it was taken for marked."""
    found = {}
    for line in sorted(marks):
        for box in boxes(line):
            odds, is_marked = marks[line][box.half][box.label], box.label in transcript.halves(line)[box.half]
            if (odds if is_marked else -odds) < ABOUT_AS_LIKELY:
                found[box] = is_marked
    return found


def explanation(transcript: Transcript, unclear: dict[Box, bool]) -> Iterator[Message]:
    """For `--explain`: each line that has unclear boxes, and what they were taken for."""
    yield message("photo.explained" if unclear else "photo.all-clear")
    players = transcript.players()
    for line in dict.fromkeys(box.line for box in unclear):
        text = transcript.text(transcript.rows[line], players[line]) if line in players else "-"
        settled = tuple(_settled(box, is_marked=is_marked) for box, is_marked in unclear.items() if box.line == line)
        yield message("photo.settled", row=text, boxes=settled).at(line)


def _settled(box: Box, *, is_marked: bool) -> Message:
    is_turn = seat_of(box.line) is None
    half = message("photo.in-action", action=box.half + 1) if is_turn else message(f"photo.in-{FIELDS[box.half]}")
    return message("photo.marked" if is_marked else "photo.unmarked", label=printed(box.label), half=half)
