"""One tab, or one message, as it is being read: its games so far, and what holds for the games below."""

from msgspec import Struct

from hamlog.club.people import People
from hamlog.club.settings import Settings
from hamlog.grid.rows import Tab, shown
from hamlog.grid.strips import Strip
from hamlog.messages import Message, message
from hamlog.notation.cells import Cell
from hamlog.notation.dates import without_date, year_within
from hamlog.notation.headings import Heading
from hamlog.notation.labels import names_the_game
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.roles import Role
from hamlog.notation.titles import is_plain_title
from hamlog.sheets.drafts import Draft


class Titles(Struct):
    """Which title the next game stands under. Only one that is not plain matters."""

    odd: Cell | None = None
    # No game has come since it.
    is_fresh: bool = False
    # Plain titles, such as dates, stand below it and do not end it.
    has_subtitles: bool = False

    def add(self, title: Cell) -> None:
        if not is_plain_title(title.text):
            self.odd, self.is_fresh, self.has_subtitles = title, True, False
        elif names_the_game(title.text) or not (self.is_fresh or self.has_subtitles):
            self.odd = None
        else:
            self.has_subtitles = True


class Sheet:
    def __init__(self, tab: Tab, settings: Settings, people: People, *, sender: str | None = None) -> None:
        """A message of a chat has a `sender`."""
        self.tab, self.settings, self.people, self.sender = tab, settings, people, sender
        self.drafts: list[Draft] = []
        # What is to be said of lines outside any game goes with the next one.
        self.between = Draft(tab, 0)
        # The latest game, until a title ends it, and the one that takes moves.
        self.game: Draft | None = None
        self.seated: Draft | None = None
        self.roster = Seating(())
        self.roster_line = 0
        self.titles = Titles()
        # Words that are no part of any game, which make a message more than a result.
        self.talk: list[Cell] = []
        self.date: Cell | None = without_date(Cell(tab.name or "", 0))[1]
        self.year = year_within(tab.name or "")
        # That of the next game, from a title such as "Game 2".
        self.number: str | None = None
        self.rules: Heading | None = None
        # The headings that wait for the next game.
        self.pending: list[Heading] = []
        # The date and the rules stand below a Players line, and so end with the next.
        self.ends_with_roster: set[Role] = set()

    def open(self, line: int) -> Draft:
        """Begin the next game."""
        draft, self.between = self.between, Draft(self.tab, 0)
        draft.line, draft.date, draft.year, draft.title = line, self.date, self.year, self.titles.odd
        draft.headings, self.pending = [*filter(None, [self.rules]), *self.pending], []
        draft.lines.update([line, *(heading.line for heading in draft.headings)])
        draft.number, self.number = self.number, None
        self.drafts.append(draft)
        self.game, self.titles.is_fresh = draft, False
        return draft

    def seat(self, names: list[str], line: int) -> Draft:
        """Begin a game whose players are given in the order of play."""
        self.date = None if Role.DATE in self.ends_with_roster else self.date
        self.rules = None if Role.RULES in self.ends_with_roster else self.rules
        self.ends_with_roster = set()
        self.seated = self.open(line)
        self.set_players(self.seated, names)
        return self.seated

    def set_players(self, draft: Draft, names: list[str]) -> None:
        draft.players, draft.declared = names, set(names)
        self.roster, self.roster_line = seating_of(names, self.settings), draft.line

    def set_date(self, date: Cell | None) -> None:
        self.date = date
        self.ends_with_roster.discard(Role.DATE)

    def end_game(self) -> None:
        """A title or a date ends a game that has its figures. One that lacks them may still get them."""
        if self.game and self.game.figures:
            self.game = self.seated = None

    def is_name(self, text: str) -> bool:
        name = bare_name(text)
        return self.is_sender(name) or self.people.seems_a_name(name) or name in self.roster.names

    def is_sender(self, name: str) -> bool:
        return bool(self.sender) and name.lower() in ("me", "i", "ich")

    def tell(self, strip: Strip, what: Message, draft: Draft | None = None) -> None:
        """For `validate --explain`: what a row was taken for."""
        if self.settings.explain:
            text = shown(strip.texts, self.tab.separator) if strip.places is None else " | ".join(strip.texts)
            (draft or self.between).roles.append(message("roles.sheet-row", row=text, role=what).at(strip.line))


def seating_of(names: list[str], settings: Settings) -> Seating:
    """A roll of members may be long, but nobody needs a thousand names looked through for each move."""
    return Seating(names[:50], settings.person)
