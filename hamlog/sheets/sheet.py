"""One tab, or one message, as it is being read: its games so far, and what holds for the games below."""

import re

from msgspec import Struct

from hamlog.club.people import People
from hamlog.club.settings import Settings
from hamlog.grid.rows import Tab, shown
from hamlog.grid.strips import Strip
from hamlog.messages import Message, message
from hamlog.model.strings import shortened
from hamlog.notation.cells import Cell
from hamlog.notation.dates import without_date, year_within
from hamlog.notation.headings import Heading
from hamlog.notation.labels import names_the_game
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.roles import Role
from hamlog.notation.titles import is_plain_title
from hamlog.sheets.blocks import TableBlock
from hamlog.sheets.drafts import Draft, told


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
        # A player who is in quotes here, as "Winner", is not meant by the bare word.
        self.players_text = ""
        self.titles = Titles()
        # Words that are no part of any game, which make a message more than a result.
        self.talk: list[Cell] = []
        self.date: Cell | None = without_date(Cell(re.sub(r"(?<=\d)_(?=\d)", ".", tab.name or ""), 0))[1]
        self.year = year_within(tab.name or "")
        # That of the next game, from a title such as "Game 2".
        self.number: str | None = None
        self.rules: Heading | None = None
        # The headings that wait for the next game.
        self.pending: list[Heading] = []
        # The date and the rules that stand below a Players line, and so end with the next.
        self.of_roster: list[Cell | Heading] = []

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
        self.date = None if self.date in self.of_roster else self.date
        self.rules = None if self.rules in self.of_roster else self.rules
        self.roster, self.roster_line, self.of_roster = seating_of(names, self.settings), line, []
        self.seated = self.open(line)
        self.seated.players, self.seated.declared = names, set(names)
        return self.seated

    def end_game(self) -> None:
        """A title or a date ends a game that has its figures. One that lacks them may still get them."""
        if self.game and self.game.figures:
            self.game = self.seated = None

    def is_name(self, text: str) -> bool:
        name = bare_name(text)
        return self.is_sender(name) or self.people.seems_a_name(name) or name in self.roster.names

    def is_player(self, text: str) -> bool:
        """A seated player's name may be cut short."""
        return self.is_name(text) or bool(self.roster.fitting(text))

    def is_sender(self, name: str) -> bool:
        return bool(self.sender) and name.lower() in ("me", "i", "ich")

    def tell(self, strip: Strip, role: Role, draft: Draft | None = None) -> None:
        """For `validate --explain`: what a row was taken for."""
        if self.settings.explain:
            text = shown(strip.texts, self.tab.separator) if strip.places is None else " | ".join(strip.texts)
            (draft or self.between).roles.append(message("roles.sheet-row", row=text, role=told(role)).at(strip.line))

    def tell_columns(self, block: TableBlock, uses: dict[int, Message]) -> None:
        self.tell(block.header, Role.TURNED if block.origins else Role.HEADER)
        for index, use in sorted(uses.items()) if self.settings.explain else ():
            head = shortened(block.header.text(index))
            role = told(Role.IGNORED) if self.settings.ignores(head) else use
            said = message("roles.column", column=index + 1, head=head, role=role)
            self.between.roles.append(said.at(block.header.line))


def seating_of(names: list[str], settings: Settings) -> Seating:
    """A roll of members may be long, but nobody needs a thousand names looked through for each move."""
    return Seating(names[:50], settings.person)
