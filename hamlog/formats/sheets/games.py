"""Pass 4 begins: where one game ends and the next begins."""

from collections.abc import Iterable, Iterator

from hamlog.formats.grid.rows import Tab
from hamlog.formats.sheets.facts import (
    LEAD,
    PLAIN,
    TAB,
    Caption,
    Dated,
    Fact,
    Fault,
    Figure,
    Moves,
    Opening,
    Passed,
    Reach,
    Remark,
    SetUp,
    Sign,
    Winners,
    passed,
)
from hamlog.formats.sheets.parts import BODY, Part
from hamlog.notation.dates import year_within
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.roles import Role


def parts(tab: Tab, facts: Iterable[Fact]) -> Iterator[Part]:
    """Cut a tab's facts into games.

    A title, date or heading is held back until it is clear whether it belongs to this game or the next.
    """
    part, waiting, lasting = Part(tab), list[Fact](), _Lasting()
    for fact in facts:
        looks_back = type(fact) is Dated and fact.reach is Reach.ABOVE
        if not waiting and (type(fact) is Passed or (type(fact) is Moves and part.has_moves)):
            part.facts.append(fact)
        elif isinstance(fact, Winners) and part.winner_first and part.fields != {Role.WINNER}:
            waiting.append(fact)
        elif looks_back and _has_own_date(part):
            waiting.append(Dated(fact.cell, Reach.TITLE))
        elif isinstance(fact, BODY) or _is_players(fact):
            if _ends(part, waiting, fact):
                yield part
                part = Part(tab, number=part.number + 1)
            for one in (*waiting, fact):
                lasting.add(part, one)
            waiting = []
        elif part.has_body and not looks_back and (waiting or isinstance(fact, Opening | SetUp | Dated | Caption)):
            waiting.append(fact)
        else:
            lasting.add(part, fact)
    for fact in _below_the_last_game(waiting):
        lasting.add(part, fact)
    yield part


def _below_the_last_game(facts: list[Fact]) -> Iterator[Fact]:
    """A title's date there is likelier that of the next meeting, and a note below a new title is not the game's."""
    has_title = False
    for fact in facts:
        has_title |= isinstance(fact, Caption)
        if isinstance(fact, Dated) and fact.reach is not Reach.HEADING:
            yield passed(fact.cell, Role.CAPTION)
        else:
            yield passed(fact.cell, Role.REMARK) if has_title and isinstance(fact, Remark) else fact


def _ends(part: Part, waiting: list[Fact], fact: Fact) -> bool:
    """Whether the game so far ends before this fact."""
    if _is_players(fact):
        return part.is_game
    openings = {one.sign: one for one in waiting if isinstance(one, Opening)}
    if not part.has_body or not openings or Sign.GAME in openings:
        return part.has_body and Sign.GAME in openings
    if isinstance(fact, Moves):
        return Sign.TABLE in openings and bool(part.fields)
    if Sign.FIGURES not in openings and (Sign.CLAIM not in openings or isinstance(fact, Winners)):
        return False
    if Sign.CLAIM in openings and (part.players or part.has_moves or Role.SCORE not in part.fields):
        # A seated game's claims may repeat. Without moves, another date says that it is another game.
        return bool(part.fields) and not part.has_moves and any(isinstance(one, Dated) for one in waiting)
    if part.fields and not (part.winner_first and part.fields == {Role.WINNER}):
        return True
    figures = openings[Sign.FIGURES]
    has_other_games = Sign.TABLE in openings and figures.plan is not None and figures.plan.games > 1
    return has_other_games or not fits(figures.names, part.names)


def fits(names: Iterable[str], players: list[str]) -> bool:
    """Whether most of the names are among the players. One misspelled name must not make a second game."""
    seating = Seating(map(bare_name, players))
    found = [bool(seating.fitting(bare_name(name))) for name in names]
    return not players or 2 * sum(found) >= len(found)


def _is_players(fact: Fact) -> bool:
    return isinstance(fact, SetUp) and fact.heading.role is Role.PLAYERS


def _has_own_date(part: Part) -> bool:
    return any(isinstance(fact, Dated) and fact.reach in (Reach.HEADING, Reach.TITLE) for fact in part.facts)


class _Lasting:
    """Players, rules, a date and a year hold for the following games too."""

    def __init__(self) -> None:
        self.players: SetUp | None = None
        self.rules: SetUp | None = None
        # The latest two, since a clear date is not undone by an unclear spelling of it.
        self.dates: list[Dated] = []
        self.row_date: Dated | None = None
        self.year: int | None = None
        self.titles: list[Caption] = []
        self.dated_level = 0
        self.is_own = self.is_fresh = False

    def add(self, part: Part, fact: Fact) -> None:
        part.facts.append(fact)
        if isinstance(fact, BODY):
            self._body(part, fact)
        elif isinstance(fact, Opening):
            part.openings.append(fact)
            self.row_date = None if fact.sign is Sign.TABLE else self.row_date
        elif isinstance(fact, Dated) and fact.reach is not Reach.TIME:
            self._date(part, fact)
        elif isinstance(fact, Caption):
            part.captions += [] if part.has_body else [fact]
            self.year = year_within(fact.cell.text) or self.year
            # The words before a line's scores are that line's own.
            self.titles = [title for title in self.titles if title.level < fact.level] + [fact] * (fact.level < LEAD)
            self.dates = [] if TAB < fact.level <= self.dated_level and not self.is_fresh else self.dates
        elif isinstance(fact, SetUp) and fact.heading.role is Role.PLAYERS:
            # What stood below the last Players line was that game's own.
            self.dates, self.rules = ([], None) if self.is_own else (self.dates, self.rules)
            self.players, part.players, self.is_own = fact, fact, False
            self._hand_down(part)
        elif isinstance(fact, SetUp) and fact.heading.role is Role.RULES:
            self.rules, self.is_own = fact, part.players is not None

    def _body(self, part: Part, fact: Moves | Figure | Winners | Fault) -> None:
        if not part.has_body:
            self._hand_down(part)
            is_led = part.players or any(opening.sign is Sign.FIGURES for opening in part.openings)
            part.winner_first = isinstance(fact, Winners) and not is_led
        self.is_fresh = False
        part.has_moves |= isinstance(fact, Moves)
        if isinstance(fact, Figure):
            part.fields.add(fact.field)
        elif not part.has_moves:
            part.fields.add(Role.WINNER if isinstance(fact, Winners) else Role.SCORE)

    def _date(self, part: Part, fact: Dated) -> None:
        if fact.reach is Reach.ROW:
            self.row_date = fact
        elif not part.has_body:
            self.dates = [*self.dates[-1:], fact] if self.is_fresh else [fact]
            self.row_date, self.is_fresh = None, True
            self.dated_level = max((title.level for title in self.titles if title.level < PLAIN), default=TAB)
            self.is_own = part.players is not None
        if not part.has_body:
            self._hand_down(part)
        elif fact.reach is Reach.ABOVE or (fact.reach is not Reach.TITLE and not part.dates):
            part.dates = [fact]

    def _hand_down(self, part: Part) -> None:
        part.earlier_players, part.earlier_rules, part.year = self.players, self.rules, self.year
        part.dates, part.titles = [self.row_date] if self.row_date else self.dates, self.titles
