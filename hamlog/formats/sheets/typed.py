"""What is typed at the table: a game's set-up, its moves, a tally, a result or a note."""

import datetime

from msgspec.structs import replace

from hamlog.engine.moves import begin
from hamlog.engine.rules import advance
from hamlog.formats.sheets import lines
from hamlog.formats.sheets.draft import Draft
from hamlog.model.events import Action, Event, Start
from hamlog.model.problems import IllegalEvent, Unreadable
from hamlog.model.state import State
from hamlog.notation.cells import Cell, clean
from hamlog.notation.headings import Heading, heading_in
from hamlog.notation.tokens import split_comment

# No player can have this name, so it can stand for whoever's turn it is.
_IN_TURN = ""


def typed_start(players: str, rules: str, rows: str) -> Start:
    """A game that begins today. Raises Unreadable, also for a set-up that the rules do not allow."""
    draft = Draft(1, day_first=None)
    for kind, text in (("players", players), ("rules", rules), ("rows", rows)):
        draft.set_up(Heading(kind, "", [Cell(clean(text))], 1))
    start = replace(draft.start(), date=datetime.date.today())
    try:
        begin(start)
    except IllegalEvent as error:
        raise Unreadable(error.message) from None
    return start


def typed_events(texts: list[str], state: State) -> list[Event]:
    """Raises Unreadable. Whether the events are legal is not judged here."""
    draft = Draft(1, day_first=None, state=state)
    draft.seat(list(state.names), 1)
    for line in "\n".join(texts).split("\n"):
        _read(draft, Cell(clean(line)))
    entries = draft.events()
    if draft.failure:
        raise draft.failure
    events = []
    for event, _, _ in entries:
        if isinstance(event, Action) and event.player == _IN_TURN:
            event = replace(event, player=state.players[state.seat].name)
        events.append(event)
        try:
            state = advance(state, event)
        except IllegalEvent:
            break
    return events


def _read(draft: Draft, cell: Cell) -> None:
    text, comment = split_comment(cell)
    named = draft.seating is not None and cell.text.partition(":")[0] in draft.seating.names
    heading = heading_in([cell]) if text.text and not named else None
    if heading and heading.kind == "note":
        lines.add_closing(draft, heading)
        return
    if heading and (heading := heading_in([text])):
        if heading.kind not in ("result", "total", "tally", "winner"):
            raise Unreadable(f"A game's {heading.kind} cannot be added later. See: hamlog new --help")
        lines.add_closing(draft, heading)
    elif (sums := lines.sums_in(text, draft)) and all(draft.seating and draft.seating.fitting(s.name) for s in sums):
        for one in sums:
            lines.add_sum(draft, one, cell.line)
    elif text.text:
        lines.add_moves(draft, text, _IN_TURN, names_first=False)
    lines.add_note(draft, comment, cell.line)
