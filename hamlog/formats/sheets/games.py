"""Pass 4, first half: where one game ends and the next begins, and which parts of a sheet are no games."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from hamlog.formats.grid.rows import Tab
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.facts import (
    Caption,
    Dated,
    Fact,
    Figure,
    Moves,
    Opening,
    Said,
    SetUp,
    Winners,
    doubt,
    passed,
)
from hamlog.formats.sheets.layout.columns import among
from hamlog.messages import Message, message
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.model.events import Count
from hamlog.model.words import name_key, shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.dates import year_within
from hamlog.notation.names import Seating, bare_name


class Part(Struct):
    """The facts of one game, or of something that turns out to be none."""

    tab: Tab
    facts: list[Fact] = []
    players: SetUp | None = None
    has_moves: bool = False
    fields: set[str] = set()
    # What it has from the games and titles above it.
    earlier_players: SetUp | None = None
    earlier_rules: SetUp | None = None
    dates: list[Dated] = []
    year: int | None = None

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
        elif _is_body(fact) or _is_players(fact):
            if _ends(part, waiting, fact):
                yield part
                part = Part(tab)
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
    if part.fields:
        return True
    figures = [opening for opening in openings if opening.kind == "figures"]
    return not (figures and (figures[-1].alone or "table" not in kinds) and fits(figures[-1].names, part.names))


def fits(names: Iterable[str], players: list[str]) -> bool:
    """Whether most of these are among the players, so that one misspelled name makes no second game."""
    seating = Seating(map(bare_name, players))
    found = [bool(seating.fitting(bare_name(name))) for name in names]
    return not players or 2 * sum(found) >= len(found)


def _is_body(fact: Fact) -> bool:
    return isinstance(fact, Moves | Figure | Winners) or (isinstance(fact, Said) and fact.kind == "fault")


def _is_players(fact: Fact) -> bool:
    return isinstance(fact, SetUp) and fact.heading.kind == "players"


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
        self.level = self.dated_level = 0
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
            self.year, self.level = year_within(fact.cell.text) or self.year, fact.level or self.level
            self.dates = [] if 0 < fact.level <= self.dated_level and not self.is_fresh else self.dates
        elif isinstance(fact, Opening) and fact.kind == "table":
            self.row_date = None
        elif isinstance(fact, Dated):
            self._date(part, fact)
        elif _is_body(fact):
            if not part.has_body:
                self._hand_down(part)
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
            self.row_date, self.is_fresh, self.dated_level = None, True, self.level
            self.is_own = part.players is not None
        if fact.reach != "time" and not part.has_body:
            self._hand_down(part)
        elif fact.reach == "above" or (fact.reach in ("heading", "row") and not part.dates):
            part.dates = [fact]

    def _hand_down(self, part: Part) -> None:
        part.earlier_players, part.earlier_rules, part.year = self.players, self.rules, self.year
        part.dates = [self.row_date] if self.row_date else self.dates


def sifted(found: Iterable[Part], settings: Settings) -> Iterator[Part]:
    """The parts, with those emptied that are another game's, or totals, or a table that nobody filled in."""
    held: list[Part] = []
    for part in found:
        if part.has_moves:
            # Totals are of final scores alone, so games with moves need not wait in memory.
            yield from _without_totals(held)
            yield part
            held = []
        else:
            held.append(_if_played(part, settings))
    yield from _without_totals(held)


def emptied(part: Part, why: str, warning: Message | None = None) -> Part:
    facts: list[Fact] = []
    for fact in part.facts:
        if isinstance(fact, Said) and fact.kind in ("passed", "role"):
            facts.append(fact)
        elif isinstance(fact, Figure) and fact.cell.text and fact.field != "rank":
            facts += [passed(cell, why) for cell in (fact.player, fact.cell) if cell.line == fact.cell.line]
        elif not isinstance(fact, Opening | Caption | Dated) and fact.cell.text and getattr(fact, "kind", "") != "used":
            facts.append(passed(fact.cell, why))
    first = next((fact.cell for fact in part.facts if _is_body(fact)), None)
    return Part(part.tab, [*dict.fromkeys(facts), *([doubt(warning.at(first.line))] if warning and first else [])])


def _captions(part: Part) -> list[Cell]:
    return [fact.cell for fact in part.facts if isinstance(fact, Caption)]


def _if_played(part: Part, settings: Settings) -> Part:
    for caption in _captions(part)[-2:] if part.has_body else ():
        text = caption.text.strip("#*_:-– ")
        if among(text, settings.ignore):
            return emptied(part, "ignored")
        if words.fold(text) in labels.OTHER_GAMES:
            return emptied(part, "other-game", message("sheets.other-game", title=text))
    figures = [fact for fact in part.facts if isinstance(fact, Figure) and fact.field in labels.FIGURES]
    is_spoiled = any(isinstance(fact, Said) and fact.kind == "fault" for fact in part.facts)
    has_counts = any(figure.field == "pile" for figure in figures)
    if (
        figures
        and not is_spoiled
        and not any(
            f.value or (f.value == 0 and not (has_counts and f.field == "score") and f.cell.text.isdigit())
            for f in figures
        )
    ):
        return emptied(part, "unplayed")
    return part


def _scores(part: Part) -> dict[str, int]:
    figures: dict[str, dict[str, int]] = {}
    for fact in part.facts:
        if isinstance(fact, Figure) and fact.value is not None:
            figures.setdefault(name_key(bare_name(fact.player.text)), {})[fact.field] = fact.value
    return {
        name: own.get("score", Count(own.get("pile", 0), abs(own.get("hand", 0))).score)
        for name, own in figures.items()
    }


def _without_totals(found: list[Part]) -> Iterator[Part]:
    """A list that sums up the games before it, or all the others, is no game, whatever it is called."""
    scores = [_scores(part) for part in found] if sum(part.has_body for part in found) > 1 else [{}] * len(found)
    everything = Counter[str]()
    for some in scores:
        everything.update(some)
    so_far, since, games, recent, last_was_total = Counter[str](), Counter[str](), 0, 0, False
    titled = any(
        labels.names_the_game(cell.text.strip("#*_:-– "))
        for part in found[1:]
        if part.has_body
        for cell in _captions(part)[-1:]
    )
    for part, own in zip(found, scores, strict=True):
        openings = part.openings
        is_called_so = any(opening.of_totals for opening in openings)
        is_numbered = part.players or any(opening.kind == "game" or opening.in_table for opening in openings)
        is_dated = any(isinstance(fact, Dated) for fact in part.facts)
        adds_up = (games > 1 and _same(own, so_far)) or (recent > 1 and _same(own, since))
        adds_up |= len(found) > 2 and not games and bool(own) and _same({n: 2 * s for n, s in own.items()}, everything)
        too_many = sum(map(abs, own.values())) > DECK_SIZE or len(own) > max(SEATS)
        if own and not is_numbered and adds_up:
            yield emptied(part, "total", None if is_called_so else message("sheets.sum-row"))
            since, recent = Counter(), 0
        elif (
            own
            and not is_numbered
            and is_called_so
            and (too_many or (games > 1 and not last_was_total and not is_dated))
        ):
            yield emptied(part, "total", message("sheets.wrong-totals"))
        elif own and is_called_so and games == 1 and _same(own, so_far) and not is_numbered:
            yield emptied(part, "total")
        else:
            yield _doubted(part) if titled else part
            so_far.update(own)
            since.update(own)
            games, recent = games + bool(own), recent + bool(own)
            last_was_total = is_called_so if own else last_was_total


def _same(scores: dict[str, int], sums: Counter[str]) -> bool:
    return len(scores) >= min(SEATS) and all(name in sums and sums[name] == score for name, score in scores.items())


def _doubted(part: Part) -> Part:
    """Where games are titled Hamsterbacke one by one, another bare title may be another game's."""
    for caption in _captions(part)[-1:] if part.has_body else ():
        text = caption.text.strip("#*_:-– ")
        is_bare = text.replace(" ", "").isalpha() and len(text.split()) < 4
        if is_bare and not (labels.is_title(text) or labels.label_in(text)):
            part.facts.append(doubt(message("sheets.maybe-other-game", title=shortened(text)), caption))
    return part
