"""Pass 4 begins: where one game ends and the next begins."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from hamlog.formats.grid.rows import Tab
from hamlog.formats.sheets.facts import (
    PLAIN,
    TAB,
    Caption,
    Dated,
    Fact,
    Figure,
    Moves,
    Opening,
    Said,
    SetUp,
    Winners,
    passed,
)
from hamlog.notation.dates import year_within
from hamlog.notation.names import Seating, bare_name


class Part(Struct):
    """The facts of one game, or of something that turns out to be none."""

    tab: Tab
    facts: list[Fact] = []
    # On its tab.
    number: int = 1
    players: SetUp | None = None
    has_moves: bool = False
    fields: set[str] = set()
    # What it has from the games and titles above it.
    earlier_players: SetUp | None = None
    earlier_rules: SetUp | None = None
    dates: list[Dated] = []
    year: int | None = None
    titles: list[Caption] = []
    # Its winner is named above its scores, and so, likely, is the next game's.
    winner_first: bool = False

    @property
    def has_body(self) -> bool:
        return self.has_moves or bool(self.fields)

    @property
    def is_game(self) -> bool:
        return self.has_body or self.players is not None

    @property
    def openings(self) -> list[Opening]:
        return [fact for fact in self.facts if isinstance(fact, Opening)]

    @property
    def names(self) -> list[str]:
        """The players of its moves, where a heading or a header gives them."""
        headers = [opening.names for opening in self.openings if opening.kind in ("table", "game") and opening.names]
        heading = self.players or (None if headers else self.earlier_players)
        return [cell.text for cell in heading.heading.values] if heading else list(headers[-1]) if headers else []


def parts(tab: Tab, facts: Iterable[Fact]) -> Iterator[Part]:
    """Titles, dates and headings wait to see whether more of this game follows them, or another."""
    part, waiting, lasting = Part(tab), list[Fact](), _Lasting()
    for fact in facts:
        if type(fact) is Moves and part.has_moves and not waiting:
            part.facts.append(fact)
        elif isinstance(fact, Winners) and part.winner_first and part.fields != {"winner"}:
            waiting.append(fact)
        elif isinstance(fact, Dated) and fact.reach == "above" and _has_own_date(part):
            waiting.append(Dated(fact.cell, "title"))
        elif is_body(fact) or _is_players(fact):
            if _ends(part, waiting, fact):
                yield part
                part = Part(tab, number=part.number + 1)
            for one in (*waiting, fact):
                lasting.add(part, one)
            waiting = []
        elif part.has_body and (waiting or _leads_in(fact)) and not (isinstance(fact, Dated) and fact.reach == "above"):
            waiting.append(fact)
        else:
            lasting.add(part, fact)
    for fact in waiting:
        # A title's date below the last game is likelier that of the next meeting.
        if not isinstance(fact, Dated) or fact.reach == "heading":
            lasting.add(part, fact)
        elif fact.reach != "stamp":
            lasting.add(part, passed(fact.cell, "title"))
    yield part


def _ends(part: Part, waiting: list[Fact], fact: Fact) -> bool:
    """Whether the game so far ends before this fact."""
    if _is_players(fact):
        return part.is_game
    if not part.has_body or not waiting:
        return False
    openings = [one for one in waiting if isinstance(one, Opening)]
    kinds = {opening.kind for opening in openings}
    if "game" in kinds:
        return True
    if isinstance(fact, Moves):
        return "table" in kinds and bool(part.fields)
    if "figures" not in kinds and ("claim" not in kinds or isinstance(fact, Winners)):
        return False
    is_seated = part.players is not None or part.has_moves
    if "claim" in kinds and (is_seated or "score" not in part.fields):
        # A seated game's claims may repeat. Without moves, another date says that it is another game.
        return bool(part.fields) and not part.has_moves and any(isinstance(one, Dated) for one in waiting)
    if part.fields and not (part.winner_first and part.fields == {"winner"}):
        return True
    figures = [opening for opening in openings if opening.kind == "figures"]
    return not (figures and (figures[-1].alone or "table" not in kinds) and fits(figures[-1].names, part.names))


def fits(names: Iterable[str], players: list[str]) -> bool:
    """Whether most of these are among the players, so that one misspelled name makes no second game."""
    seating = Seating(map(bare_name, players))
    found = [bool(seating.fitting(bare_name(name))) for name in names]
    return not players or 2 * sum(found) >= len(found)


def is_body(fact: Fact) -> bool:
    return isinstance(fact, Moves | Figure | Winners) or (isinstance(fact, Said) and fact.kind == "fault")


def _is_players(fact: Fact) -> bool:
    return isinstance(fact, SetUp) and fact.heading.kind == "players"


def _has_own_date(part: Part) -> bool:
    return any(isinstance(fact, Dated) and fact.reach in ("heading", "title") for fact in part.facts)


def _leads_in(fact: Fact) -> bool:
    return isinstance(fact, Opening | SetUp | Dated | Caption)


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
        if isinstance(fact, SetUp) and fact.heading.kind == "players":
            # What stood below the last Players line was that game's own.
            self.dates, self.rules = ([], None) if self.is_own else (self.dates, self.rules)
            self.players, part.players, self.is_own = fact, fact, False
            self._hand_down(part)
        elif isinstance(fact, SetUp) and fact.heading.kind == "rules":
            self.rules, self.is_own = fact, part.players is not None
        elif isinstance(fact, Caption):
            self.year = year_within(fact.cell.text) or self.year
            self.titles = [*(title for title in self.titles if title.level < fact.level), fact]
            self.dates = [] if TAB < fact.level <= self.dated_level and not self.is_fresh else self.dates
        elif isinstance(fact, Opening) and fact.kind == "table":
            self.row_date = None
        elif isinstance(fact, Dated):
            self._date(part, fact)
        elif is_body(fact):
            if not part.has_body:
                self._hand_down(part)
                is_led = part.players or any(opening.kind == "figures" for opening in part.openings)
                part.winner_first = isinstance(fact, Winners) and not is_led
            self.is_fresh = False
            part.has_moves |= isinstance(fact, Moves)
            if isinstance(fact, Figure) or (not part.has_moves and not isinstance(fact, Moves)):
                part.fields.add(
                    fact.field if isinstance(fact, Figure) else "score" if isinstance(fact, Said) else "winner"
                )

    def _date(self, part: Part, fact: Dated) -> None:
        if fact.reach == "row":
            self.row_date = fact
        elif fact.reach != "time" and not part.has_body:
            self.dates = [*self.dates[-1:], fact] if self.is_fresh and fact.reach != "stamp" else [fact]
            self.row_date, self.is_fresh = None, True
            self.dated_level = max((title.level for title in self.titles if title.level < PLAIN), default=TAB)
            self.is_own = part.players is not None
        if fact.reach != "time" and not part.has_body:
            self._hand_down(part)
        elif fact.reach == "above" or (fact.reach in ("heading", "row") and not part.dates):
            part.dates = [fact]

    def _hand_down(self, part: Part) -> None:
        part.earlier_players, part.earlier_rules, part.year = self.players, self.rules, self.year
        part.dates, part.titles = [self.row_date] if self.row_date else self.dates, self.titles
