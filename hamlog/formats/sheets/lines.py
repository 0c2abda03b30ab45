"""Free text: the lines of a move list, sums such as "Anna 31 - 4 = 27", and the closing headings."""

import re

from hamlog.formats.sheets.draft import Draft
from hamlog.formats.sheets.games import Games
from hamlog.messages import Spot
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.model.events import Note
from hamlog.model.problems import Unreadable
from hamlog.model.words import shortened
from hamlog.notation.cells import Cell
from hamlog.notation.headings import Heading
from hamlog.notation.moves import Written, looks_like_move, read_moves
from hamlog.notation.names import unquoted
from hamlog.notation.sums import Sum, read_sums
from hamlog.notation.tokens import outside_quotes, split_comment
from hamlog.notation.vocabulary import TITLES, fold

NO_PLAYERS = 'Moves need a line such as "Players: Anna, Ben, Cem" above them.'

_MEANT_AS_SUM = re.compile(r"\d.*=|=.*\d")


def add_moves(draft: Draft, cell: Cell, player: str | None, *, names_first: bool) -> None:
    if draft.seating is None:
        raise Unreadable(NO_PLAYERS, cell.line)
    if draft.failure:
        # The game's reading has ended, and only its end is still to be found.
        draft.has_moves = True
        return
    moves, comment = split_comment(cell)
    draft.notice_language(moves.text)
    try:
        add_written(draft, read_moves(moves, draft.seating, player, names_first=names_first), cell.line)
    except Unreadable:
        draft.has_moves = True
        raise
    add_note(draft, comment, cell.line)


def bare_name(draft: Draft, cell: Cell) -> str | None:
    """The player whose name stands alone on a line, above their moves."""
    fits = draft.seating.fitting(cell.text[:-1].strip()) if draft.seating and cell.text.endswith(":") else []
    return fits[0] if fits else None


def add_written(draft: Draft, written: list[Written], line: int) -> None:
    for action, spots in written:
        draft.add(action, line, spots)
        draft.last_player = action.player


def add_note(draft: Draft, text: str | None, line: int) -> None:
    if text:
        draft.add(Note(unquoted(text)), line)


def add_closing(draft: Draft, heading: Heading) -> None:
    """Take in a Result, Tally, Winner or Note line."""
    if heading.kind == "note":
        add_note(draft, heading.value.text, heading.line)
    elif heading.kind == "winner":
        draft.name_winners([cell.part(0, len(cell.text.rstrip(".!"))) for cell in heading.values])
    else:
        sums = read_sums(heading.value, draft.seating)
        if sums and draft.seating and (heading.kind == "tally" or draft.has_figure("score")):
            draft.settle()
        if not draft.seating and draft.names:
            draft.seat(draft.names, draft.line)
        for one in sums:
            if not one.figures and any(other.figures for other in sums):
                raise Unreadable(f'"{shortened(one.name)}" is not understood here: it has no score.', heading.line)
            if one.figures:
                add_sum(draft, one, heading.line)
            elif not (draft.seating and draft.seating.fitting(one.name)):
                raise Unreadable(f'A {heading.kind} line reads "Anna 12, Ben 9, Cem -2".', heading.line)


def add_sum(draft: Draft, one: Sum, line: int) -> None:
    name = draft.player(one.name, line)
    for field, (value, spot) in one.figures.items():
        draft.figure(field, name, value, spot)
    if one.winner:
        draft.figure("winner", name, 1, Spot(line, -1, 0, 0))


def sums_in(cell: Cell, draft: Draft | None) -> list[Sum]:
    """The line's sums, if that is all it holds. Raises Unreadable where it is plainly a botched one."""
    cell, _ = split_comment(cell)
    bare = outside_quotes(cell.text)
    if not any(map(str.isdigit, bare)) or (looks_like_move(cell.text) and "=" not in bare):
        return []
    try:
        sums = read_sums(cell, draft.seating if draft else None)
        if stray := next((one.name for one in sums if not one.figures), None):
            raise Unreadable(f'"{shortened(stray)}" is not understood here. A sum reads "Anna 31 - 4 = 27".', cell.line)
    except Unreadable:
        if _MEANT_AS_SUM.search(bare):
            raise
        return []
    return sums


def begins_tally(sums: list[Sum], cell: Cell, following: list[Cell]) -> bool:
    """Whether these are a game's first figures, and no title such as "Hamsterbacke 2026" or "Season 25-26"."""
    if "=" in cell.text or len(sums) >= min(SEATS):
        return True
    if fold(sums[0].name) in TITLES or any(abs(value) > DECK_SIZE * 9 for value, _ in sums[0].figures.values()):
        return False
    try:
        others = [other[0] for text in following[: min(SEATS) - 1] if (other := sums_in(text, None))]
    except Unreadable:
        return False
    return bool(others) and all(("pile" in other.figures) == ("pile" in sums[0].figures) for other in others)


def add_sums(games: Games, sums: list[Sum], cell: Cell) -> None:
    for one in sums:
        one.name = games.full_name(one.name)
        if games.current and not games.current.has_moves and games.current.has_figures_of(one.name):
            games.close()
        add_sum(games.draft(cell.line), one, cell.line)
    add_note(games.draft(cell.line), split_comment(cell)[1], cell.line)
