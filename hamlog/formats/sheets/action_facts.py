"""The facts of one row of a move table."""

from collections.abc import Iterator

from hamlog.formats.grid.strips import Strip
from hamlog.formats.sheets.cell_facts import figure_facts
from hamlog.formats.sheets.facts import (
    Fact,
    Figure,
    Moves,
    fault,
    used,
)
from hamlog.formats.sheets.layout.blocks import DETAILS, READ, Plan
from hamlog.messages import message
from hamlog.messages.phrases import hint
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash, number_in
from hamlog.notation.verbs import begins_with_verb

# How each action's columns read as the move notation.
_PHRASES = {
    "take": {"row": "{}", "took": "({})", "refill": "+ {}"},
    "block": {"count": "{}", "color": "{}"},
    "score": {"giver": "from {}", "gift": "({})"},
    "foul": {"color": "{}"},
}


def is_note(plan: Plan, strip: Strip) -> bool:
    action = next(index for index, one in enumerate(plan.roles) if one.kind == "action")
    return words.HEADINGS.get(words.fold(strip.text(action))) == "note"


def action_facts(plan: Plan, strip: Strip) -> Iterator[Fact]:
    """One row of a move table: an action in several cells, whole moves, one player's figures, or a note."""
    read = [
        (one.kind, strip.cell(index)) for index, one in enumerate(plan.roles) if strip.text(index) and one.kind in READ
    ]
    yield from (used(cell) for _, cell in read)
    acts = [cell for kind, cell in read if kind == "action"]
    details = {kind: cell for kind, cell in read if kind in (*DETAILS, *labels.FIGURES) and not is_dash(cell.text)}
    player = next((cell for kind, cell in read if kind == "player"), None)
    action = acts[0] if acts else Cell("", strip.line, -1)
    key = words.fold(action.text)
    claim, verb = words.HEADINGS.get(key), words.VERBS.get(key)
    is_claim = claim in ("result", "tally", "winner") and (not verb or details.keys() == {"score"})
    wanted = labels.FIGURES if is_claim else tuple(_PHRASES[verb]) if verb else ()
    if claim == "note":
        return
    if stray := next((kind for kind in details if kind not in wanted), None):
        if verb or is_claim or begins_with_verb(action.text):
            said = message(
                "sheets.no-such-detail",
                action=shortened(action.text),
                column=plan.heads[details[stray].column].text if strip.places is None else stray,
                text=shortened(details[stray].text),
            )
        else:
            said = message(
                "sheets.no-action", text=shortened(action.text), hint=hint(action.text, words.spellings(words.VERBS))
            )
        yield fault(said, action)
    elif is_claim and player is None:
        yield fault(message("sheets.no-player", text=shortened(action.text)), action)
    elif is_claim and player:
        for index, one in enumerate(plan.roles):
            if one.kind in details or (one.kind == "winner" and claim == "result"):
                yield from figure_facts(plan, one.kind, player, strip.cell(index))
        if claim == "winner":
            yield Figure(player, "winner", player, 1)
    elif verb and details:
        parts = (_PHRASES[verb][kind].format(_detail(kind, details[kind].text)) for kind in wanted if kind in details)
        yield Moves(Cell(" ".join([action.text, *parts]), action.line, -1), player, plan.columns)
        yield from (Moves(cell, player) for cell in acts[1:])
    elif verb and len(acts) == 1 and plan.columns.keys() & set(DETAILS):
        yield Moves(action, player, plan.columns)
    else:
        yield from (Moves(cell, player) for cell in acts or [action] if not is_dash(cell.text))


def _detail(kind: str, text: str) -> object:
    number = number_in(text) if kind in ("row", "count") else None
    return text if number is None else number
