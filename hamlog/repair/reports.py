"""Fixes in words, for the terminal and the viewer alike."""

from msgspec.structs import replace

from hamlog.model.events import Action
from hamlog.model.game import Game
from hamlog.model.words import listed
from hamlog.notation.writing import write_action
from hamlog.repair.edits import Edit
from hamlog.repair.search import Fix, Repair


def describe(edit: Edit) -> str:
    """An edit as one line of a report."""
    if edit.kind == "delete":
        return f"delete line {edit.line}"
    return f"{'insert before ' if edit.kind == 'insert' else ''}line {edit.line}: {edit.text}"


def summary(game: Game, fix: Fix) -> str:
    """For where there is little room, and a log's JSON would not fit."""
    actions = [event for event in fix.change.added if isinstance(event, Action)]
    if game.layout or not actions:
        return describe(fix.edit)
    return describe(replace(fix.edit, text=f"{actions[0].player}: {write_action(actions[0])}"))


def remarks(repair: Repair) -> list[str]:
    """What the reader of the fixes should know about them."""
    said = []
    if tied := [number for number, fix in enumerate(repair.fixes, 1) if fix.tied]:
        said.append(f"Fixes {listed(tied)} fit about equally well: the record cannot tell which is right.")
    if repair.other_lines:
        said.append(f"An edit of line {listed(repair.other_lines[:20], 'or')} would also do.")
    if not repair.fixes:
        said.append("No single edit that was tried makes the game valid.")
    if repair.furthest:
        edit, line = repair.furthest
        said.append(f"The edit that gets furthest, as far as line {line}, is {describe(edit)}")
    if repair.stopped_early:
        said.append("The search stopped early, at its limit of work, so the least likely edits were not tried.")
    return said
