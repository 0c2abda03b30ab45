"""A sheet's tabs to its games.

tabs, chats    rows and messages, to a draft of each game
joining        a result that stands apart, to its moves
naming         who played, or a question
doubts         whether it is a game as it stands
answering      what the club has answered, and what is left to ask
assembly       the draft, to events
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.people import People
from hamlog.club.questions import command_to_ask
from hamlog.club.settings import Settings
from hamlog.grid.markup import with_tables
from hamlog.grid.rows import HIDDEN, NO_GAME, Row, Tab, shown
from hamlog.grid.strips import Strip, strips_of
from hamlog.messages import Message, message
from hamlog.messages.phrases import spaced
from hamlog.model.cards import SEATS
from hamlog.model.game import Game, Layout, PassedOver
from hamlog.model.problems import NoRecord, Problem, Unreadable
from hamlog.model.strings import shortened
from hamlog.notation.dates import Moment
from hamlog.notation.roles import Role
from hamlog.notation.tokens import Unexpected
from hamlog.sheets.answering import Answers, problems_of
from hamlog.sheets.assembly import Assembly, movers
from hamlog.sheets.chats import Chat
from hamlog.sheets.dating import set_dates, unclear_date
from hamlog.sheets.doubts import raise_doubts
from hamlog.sheets.drafts import Doubt, Draft, told
from hamlog.sheets.joining import joined_games
from hamlog.sheets.looks import Look, look
from hamlog.sheets.naming import Naming
from hamlog.sheets.posts import first_post, posts_in
from hamlog.sheets.sheet import Sheet
from hamlog.sheets.spacing import with_spaced_tables
from hamlog.sheets.tabs import read_strips

_MOST_SET_ASIDE = 12


class Rereading(Struct, frozen=True):
    """All that it takes to read one game's rows again: its `Table` is among the settings."""

    settings: Settings
    # If other games stand beside it, the columns that are its own or that label it.
    columns: tuple[int, ...] | None = None


def games_of(
    file: str, tabs: Sequence[Tab], settings: Settings, guessed: str | None = None, doubts: Sequence[Doubt] = ()
) -> Iterator[Game]:
    """`guessed` is the encoding, if it was. `doubts` hold for every game. Raises Unreadable where there is none."""
    settings = replace(settings, accepts_all=settings.accepts_file(file))
    people = People(settings, is_encoding_guessed=guessed is not None)
    found = [draft for tab in tabs for draft in _of_tab(tab, settings, people, is_alone=len(tabs) == 1)]
    for draft in found:
        draft.doubts += doubts
    if not (drafts := _vetted(found, settings, people, guessed)):
        raise _no_game(found, tabs)
    if settings.explain and settings.file:
        drafts[0].roles.insert(0, message("roles.settings", file=settings.file))
    command = command_to_ask([settings.archive or file], settings)
    rows = {id(tab): {row.line: row.texts for row in tab.rows} for tab in tabs}
    for draft in drafts:
        yield replace(_game(draft, rows[id(draft.tab)], settings, command), file=file)


def reread(game: Game, layout: Layout, rows: dict[int, list[str]]) -> Game | None:
    """The game from its edited rows. None if they no longer hold one, or if it has a question to answer first."""
    if not isinstance(reading := layout.reading, Rereading):
        return None
    tab = Tab(None, [Row(line, texts) for line, texts in sorted(rows.items()) if any(texts)], layout.separator)
    people = People(reading.settings)
    try:
        drafts = _vetted(_drafts(tab, reading.settings, people, reading), reading.settings, people, None)
    except Unreadable:
        return None
    if len(drafts) != 1:
        return None
    drafts[0].lines.update(rows)
    drafts[0].moment = Moment(game.start.date, game.time) if game.start else Moment(None)
    read = _game(drafts[0], rows, reading.settings, message("common.nothing"))
    return replace(read, layout=read.layout and replace(read.layout, reading=reading))


def own_cells(layout: Layout, line: int) -> list[str]:
    """A row of a game, with the cells of any other game in it blanked out."""
    texts = layout.cells.get(line, [])
    if not isinstance(layout.reading, Rereading) or (columns := layout.reading.columns) is None:
        return texts
    strips = _strips(Tab(None, [Row(at, row) for at, row in sorted(layout.cells.items())], layout.separator))
    own = list(texts)
    for strip in strips:
        for cell in (strip.cell(at) for at in range(len(strip.texts)) if at not in columns):
            if cell.line == line and cell.column >= 0:
                text, end = own[cell.column], cell.offset + len(cell.text)
                own[cell.column] = text[: cell.offset].ljust(end) + text[end:]
    return own


def _strips(tab: Tab) -> list[Strip]:
    strips = strips_of(tab.rows)
    return list(with_spaced_tables(strips if tab.separator else with_tables(strips))) if strips else []


def _of_tab(tab: Tab, settings: Settings, people: People, *, is_alone: bool) -> list[Draft]:
    """Each game's draft, and last one with what is to be said of all else."""
    if why := told(Role.IGNORED) if settings.ignores(tab.name or "") else tab.unread:
        cells = [PassedOver(row.line, text, why) for row in tab.rows for text in row.texts if text]
        drafts = [Draft(tab, 0, is_no_game=True, passed_over=cells)]
        role = message("roles.tab", tab=tab.name, role=why)
        warning = message("sheets.hidden-tab", tab=tab.name) if why == HIDDEN else None
    else:
        drafts, role = _drafts(tab, settings, people), message("roles.tab-read", tab=tab.name)
        is_settled = is_alone or len(drafts) > 1 or any(one.why == told(Role.IGNORED) for one in drafts[0].passed_over)
        warning = None if is_settled else message("sheets.tab-without-game", tab=tab.name)
    if settings.explain and (why or not is_alone):
        drafts[0].roles.insert(0, role)
    if warning and _has_scores(tab):
        drafts[-1].warnings.append(warning)
    drafts[-1].passed_over += tab.passed_over
    return drafts


def _drafts(tab: Tab, settings: Settings, people: People, again: Rereading | None = None) -> list[Draft]:
    first = first_post(tab)
    strips = _strips(tab if first is None else replace(tab, rows=tab.rows[:first]))
    if again:
        # The rows of one game are not parted by the others' that are left out.
        strips = [replace(strip.only(again.columns) if again.columns else strip, gap=False) for strip in strips]
    sheet = Sheet(tab, settings, people)
    read_strips(sheet, [strip for strip in strips if any(strip.texts)])
    for last in sheet.drafts[-1:]:
        last.headings += sheet.pending
    if first is not None:
        Chat(sheet, posts_in(tab.rows[first:])).read()
    return [*sheet.drafts, replace(sheet.between, is_no_game=True)]


def _has_scores(tab: Tab) -> bool:
    return sum(look(text) is Look.SCORE for row in tab.rows[:150] for text in row.texts) > 2


def _vetted(found: list[Draft], settings: Settings, people: People, guessed: str | None) -> list[Draft]:
    """The drafts that are games or questions."""
    drafts = _only_games(found)
    for draft in drafts:
        if draft.players is None and draft.has_moves:
            draft.players = movers(draft)
            draft.declared.update(draft.players)
    drafts = joined_games(drafts, settings)
    Naming(settings, people, guessed).name(drafts)
    raise_doubts(drafts, settings)
    set_dates([draft for draft in drafts if not draft.is_no_game], settings.dates)
    Answers(settings, people, drafts).settle()
    return _only_games(drafts)


def _only_games(drafts: list[Draft]) -> list[Draft]:
    """What was to be said of any other draft goes with the game before it, or else with the first."""
    games = [draft for draft in drafts if not draft.is_no_game]
    before = next(iter(games), None)
    for draft in drafts:
        if not draft.is_no_game:
            before = draft
        elif before:
            before.take_remarks(draft)
    return games


def _game(draft: Draft, rows: dict[int, list[str]], settings: Settings, command: Message) -> Game:
    assembly = Assembly(draft, settings)
    start = assembly.begin(draft.moment)
    assembly.read()
    # If a row that cannot be read leaves too few players, the row is the problem.
    has_players = len(assembly.names) >= (1 if draft.players else min(SEATS))
    placed = [start, *assembly.placed] if has_players or not (assembly.faults or draft.questions) else []
    cells = {line: rows[line] for line in sorted(draft.lines) if line in rows}
    source = {line: shown(texts, draft.tab.separator) for line, texts in cells.items()}
    problems = [*_unreadable(assembly.faults, source), *problems_of(draft, command, source)]
    reading = None if draft.questions else _reading(draft, assembly, settings)
    layout = Layout(
        cells,
        [spots for *_, spots in placed],
        draft.tab.separator,
        assembly.language or "en",
        assembly.columns,
        reading,
    )
    return Game(
        [event for event, _, _ in placed],
        [line for _, line, _ in placed],
        sheet=draft.tab.name,
        problem=problems[0] if problems else None,
        source=source,
        layout=None if draft.is_worked_out else layout,
        more_problems=tuple(problems[1:]),
        passed_over=tuple(draft.passed_over),
        roles=tuple(draft.roles),
        how_read=_set_aside(draft),
        medium="chat" if draft.sent else "sheet",
        legible=draft.scores if assembly.faults else {},
        marks={key: mark for key, mark in (("number", draft.number), ("date", unclear_date(draft))) if mark},
    ).warned_of(*dict.fromkeys(draft.warnings))


def _reading(draft: Draft, assembly: Assembly, settings: Settings) -> Rereading:
    again = replace(
        settings,
        tables=(draft.table,) if draft.table else (),
        names=(*settings.names, *assembly.names),
        explain=False,
        accepts_all=True,
    )
    return Rereading(again, draft.columns)


def _unreadable(faults: list[Message], source: dict[int, str]) -> Iterator[Problem]:
    """A word that is not understood is told once, however often it stands there, with a move that is understood."""
    alike: dict[object, list[Message]] = {}
    for fault in sorted(faults, key=lambda fault: fault.line or 0):
        alike.setdefault(fault.word if isinstance(fault, Unexpected) and fault.word else fault, []).append(fault)
    example: Message | None = message("sheets.a-turn")
    for fault, *others in alike.values():
        said, lines = fault, tuple(other.line for other in others[:8])
        if isinstance(fault, Unexpected) and (lines or example):
            said = spaced(fault, message("sheets.same-in-lines", lines=lines) if lines else None, example).at(
                fault.spot
            )
            example = None
        yield Problem.of("unreadable", said, None if fault.spot and fault.spot.tab else source.get(fault.line or 0))


def _set_aside(draft: Draft) -> tuple[Message, ...]:
    named = [message("roles.aside", text=shortened(label), role=why) for label, why in draft.set_aside.items()]
    more = [message("roles.more", count=len(named) - _MOST_SET_ASIDE)] if len(named) > _MOST_SET_ASIDE else []
    return (message("roles.set-aside", what=(*named[:_MOST_SET_ASIDE], *more)),) if named else ()


def _no_game(drafts: Sequence[Draft], tabs: Sequence[Tab]) -> Unreadable:
    if (line := next((row.line for tab in tabs for row in tab.rows), None)) is None:
        return Unreadable(NO_GAME)
    reasons = (one.why for draft in drafts for one in draft.passed_over)
    why = next((why for why in reasons if why in (told(Role.OTHER_GAME), told(Role.IGNORED))), None)
    return Unreadable(NoRecord("sheets.only-others", {"why": why}) if why else NoRecord("sheets.no-game"), line)
