"""What is typed at the table: moves, a tally, a result or a note."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from msgspec.structs import replace

from hamlog.club.people import People, is_common
from hamlog.club.settings import NO_SETTINGS, Settings, aliased
from hamlog.engine.rules import advance
from hamlog.engine.written import written_scores
from hamlog.formats.log.ending import LastGame
from hamlog.grid.rows import Tab
from hamlog.grid.strips import Strip
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.events import FORMAT, Action, Event, Result, Start, Tally, has_moves
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent, InvalidGame, Problem, Unreadable, is_doubt
from hamlog.model.state import State
from hamlog.model.strings import name_key
from hamlog.notation.cells import Cell, clean
from hamlog.notation.lists import read_list
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.verbs import looks_like_move
from hamlog.sheets.assembly import Assembly
from hamlog.sheets.lines import read_lines
from hamlog.sheets.sheet import Sheet

# No player can have this name, so it can stand for whoever's turn it is.
_IN_TURN = ""
# A few cards on the wrong pile change the scores by about this much in all.
_MISCOUNTED = 8


def added(texts: list[str], last: LastGame, *, anew: bool = False) -> list[Event]:
    """The texts go on with the last game, unless they are the counts or scores of another. Raises InvalidGame."""
    try:
        game = _as_sheet(texts) if anew or not last.is_open else None
        if game and (anew or not last.exists or _is_another_game(game, last)):
            return _next_game(game, last, as_typed=anew)
        if anew:
            raise Unreadable(message("adding.no-whole-game"))
        if last.exists and last.verdict.problem:
            raise InvalidGame(last.verdict.problem)
        return _events(texts, last.steps[-1].state) if last.exists else []
    except Unreadable as error:
        raise InvalidGame(Problem.of("unreadable", error.said.at(None))) from None


def _as_sheet(texts: list[str]) -> Game | None:
    """The game that the texts give as a sheet of their own, if they have figures and no move.

    Whoever types a name means a player by it.
    """
    from hamlog.formats.scoresheets import read_sheet

    lists = (read_list(Cell(text), Seating(()), is_common) for text in _lines(texts))
    names = tuple(bare_name(entry.name.text) for listed in lists if listed for entry in listed.entries)
    names = () if len(names) < min(SEATS) and any(map(looks_like_move, texts)) else names
    with suppress(Unreadable):
        game, *more = read_sheet("typed.txt", ["\n".join(texts).encode(errors="replace")], Settings(names=names))
        has_figures = any(isinstance(event, Tally | Result) for event in game.events)
        return game if not more and not has_moves(game.events) and (has_figures or len(names) >= min(SEATS)) else None
    return None


def _next_game(game: Game, last: LastGame, *, as_typed: bool) -> list[Event]:
    """Whoever types can be asked at once, so whatever a sheet would only be warned of is refused."""
    if game.problem and not is_doubt(game.problem):
        raise Unreadable(game.problem.said)
    if game.problem or game.cautions or game.passed_over or not game.start:
        raise Unreadable(game.cautions[0] if game.cautions else message("adding.unclear"))
    before = last.game.start or Start(FORMAT, ())
    short = _cut_short(game.start.players, before.players)
    if sorted(short.get(name, name) for name in game.start.players) == sorted(before.players):
        game = aliased(game, Settings(aliases=short))
    elif short and not as_typed:
        name, player = next(iter(short.items()))
        raise Unreadable(message("adding.short-name", name=name, player=player))
    start = cast("Start", game.events[0])
    return [
        replace(start, date=start.date or datetime.date.today(), rules=start.rules or before.rules),
        *game.events[1:],
    ]


def _cut_short(names: Sequence[str], players: Sequence[str]) -> dict[str, str]:
    """The names that may stand for one of the players, each with that player."""
    seating = Seating(players)
    return {
        name: fits[0]
        for name in names
        if len(fits := seating.fitting(name)) == 1 and name_key(fits[0]) != name_key(name)
    }


def _is_another_game(game: Game, last: LastGame) -> bool:
    """Figures that are nearly those of the last game, or the first ones given for its moves, are a claim about it."""
    before = {name_key(line.name): line.score for line in last.verdict.scores}
    written = written_scores(game)
    short = _cut_short(list(written), [line.name for line in last.verdict.scores])
    now = {name_key(short.get(name, name)): line.score for name, line in written.items()}
    if not (last.verdict.valid and now):
        return False
    if len(now.keys() - before.keys()) > 1:
        return True
    differences = [abs(score - before.get(name, 0)) for name, score in now.items() if before.get(name) != score]
    is_near = (
        len(differences) <= 1 or sum(differences) <= _MISCOUNTED or sorted(now.values()) == sorted(before.values())
    )
    return not is_near and any(isinstance(step.event, Tally | Result) for step in last.steps)


def _lines(texts: list[str]) -> list[str]:
    return list(filter(None, map(clean, "\n".join(texts).split("\n"))))


def _events(texts: list[str], state: State) -> list[Event]:
    """Raises Unreadable. Whether the events are legal is not judged here."""
    tab = Tab(None, [], None)
    sheet = Sheet(tab, NO_SETTINGS, People(NO_SETTINGS))
    draft = sheet.seat(list(state.names), 0)
    read_lines(sheet, [Strip([text], line) for line, text in enumerate(_lines(texts), 1)], all_are_moves=True)
    seats_again = any(one.players is not None for one in sheet.drafts[1:])
    if seats_again or draft.headings or draft.date or sheet.pending or sheet.date:
        raise Unreadable(message("sheets.too-late"))
    draft.body = sorted((item for one in sheet.drafts for item in one.body), key=lambda item: item.cell.line)
    game = Assembly(draft, NO_SETTINGS, state)
    game.player = _IN_TURN
    game.read()
    # Whoever types can be asked at once.
    of_lists = (said for one in sheet.drafts[1:] for said in (*one.faults, *(doubt.asks for doubt in one.doubts)))
    for said in (*of_lists, *game.faults, *draft.warnings):
        raise Unreadable(said.at(None))
    events = []
    for event, _, _ in game.placed:
        if isinstance(event, Action) and event.player == _IN_TURN:
            event = replace(event, player=state.players[state.seat].name)
        events.append(event)
        try:
            state = advance(state, event)
        except IllegalEvent:
            break
    return events
