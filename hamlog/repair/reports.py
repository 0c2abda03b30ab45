"""Repairs as messages, for the terminal and the viewer alike."""

from hamlog.formats.log import jsonl
from hamlog.messages import Language, Message, computed, message
from hamlog.model.events import Event
from hamlog.repair.advice import Advice, Repair
from hamlog.repair.edits import Edit
from hamlog.sheets.writer import move_list

_MOST_LINES_NAMED = 20
_EDITS = {"replace": "repair.replace", "insert": "repair.insert", "delete": "repair.delete"}


def describe(edit: Edit, *, briefly: bool = False) -> Message:
    """`briefly` gives a log's event in the notation, for where its JSON would not fit."""
    text: Message | str | None = edit.text
    if briefly and edit.text and edit.cells is None:
        text = computed(_in_notation, jsonl.decode(edit.text.encode()))
    return message(_EDITS[edit.kind], line=edit.line, text=text)


def _in_notation(event: Event, language: Language) -> str:
    return " · ".join(filter(None, move_list([event], language)))


def why(repair: Repair) -> Message:
    """Its slips in the order of their lines, and what it does to the scores."""
    slips = [edit.why for edit in repair.edits]
    kind = "repair.why-and-effect" if repair.effect else "repair.why"
    return message(kind, slips=tuple(slips if len(set(slips)) > 1 else slips[:1]), effect=repair.effect)


def remarks(advice: Advice) -> list[Message]:
    """What the reader of the repairs should know about them."""
    said = []
    if tied := tuple(number for number, repair in enumerate(advice.repairs, 1) if repair.tied):
        said.append(message("repair.tied", numbers=tied))
    if advice.other_lines:
        said.append(message("repair.other-lines", lines=advice.other_lines[:_MOST_LINES_NAMED]))
    if advice.shallow:
        said.append(message("repair.shallow"))
    elif not (advice.repairs or advice.summary):
        said.append(message("repair.none"))
    if advice.stopped_early:
        said.append(message("repair.stopped"))
    return said
