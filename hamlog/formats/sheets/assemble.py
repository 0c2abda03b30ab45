"""Pass 4 ends: the facts of one game as its events."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce

from msgspec.structs import replace

from hamlog.engine.rules import advance, set_up
from hamlog.formats.grid.rows import Tab, shown
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.beginning import Beginning, first_round, sat_out
from hamlog.formats.sheets.claims import Claims
from hamlog.formats.sheets.facts import Dated, Fact, Figure, Moves, Opening, Remark, Said, SetUp, Winners, role
from hamlog.formats.sheets.games import Part
from hamlog.messages import Language, Message, Spot, message
from hamlog.model.cards import SEATS
from hamlog.model.events import Event, Note, Result
from hamlog.model.game import MAX_EVENTS, TOO_MANY_EVENTS, Game, Layout, PassedOver
from hamlog.model.problems import IllegalEvent, Problem, Unreadable
from hamlog.model.state import State
from hamlog.model.strings import shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.dates import Calendar
from hamlog.notation.moves import read_moves
from hamlog.notation.names import Seating, bare_name, name_in, unquoted
from hamlog.notation.tokens import split_comment

Rows = Mapping[int, list[str]]

# A game that is all junk gets no more complaints than anyone would read.
_MOST_FAULTS = 100


def assemble(parts: Sequence[Part], rows: Rows, file: str, settings: Settings, calendar: Calendar) -> Game:
    """One of the parts begins a game. The others go on with it, or only have something to be said about."""
    main = next(part for part in parts if part.is_game)
    game = Assembly(settings, main.tab)
    game.begin(main, [fact for part in parts if part.is_game for fact in part.facts], replace(calendar, year=main.year))
    for part in parts:
        game.tab = part.tab
        for fact in part.facts:
            game.take(fact)
    return game.finish(file, rows, main)


class Assembly:
    """One game's events, built fact by fact. They stop at the first fault, but every fault is found."""

    def __init__(self, settings: Settings, tab: Tab, state: State | None = None) -> None:
        """`state` is where the game stands, if it was begun elsewhere."""
        self.settings, self.home, self.tab, self.state = settings, tab, tab, state
        self.seating: Seating | None = Seating(state.names) if state else None
        self.roster = Seating(())
        # Without moves or a Players line, the players are whoever has figures, in that order.
        self.names: list[str] = list(state.names) if state else []
        self.line = 1
        self.entries: list[tuple[Event, int, Mapping[tuple[str, str], Spot]]] = []
        self.faults: list[Message] = []
        self.warnings: list[Message] = []
        self.passed: list[PassedOver] = []
        self.roles: list[Message] = []
        self.lines: set[int] = set()
        self.beginning = Beginning(self.warnings.append, self.passed.append)
        self.claims = Claims(self.warnings.append)
        self.language: Language | None = None
        self.columns: Mapping[str, int] = {}
        self.last_player: str | None = None
        self._absent: set[str] = set()
        self._in_claim = self._has_body = False

    def begin(self, part: Part, facts: Sequence[Fact], calendar: Calendar) -> None:
        """Take the players, the date and the rules, wherever among the facts they stand."""
        body = [fact for fact in facts if isinstance(fact, Moves | Figure | Winners)]
        headers = [opening.header[0] for opening in part.openings if opening.header and opening.names]
        self.line = part.players.cell.line if part.players else body[0].cell.line if body else facts[-1].cell.line
        self.line = headers[0] if headers and part.has_moves and not part.players else self.line
        self.lines.update(fact.cell.line for fact in (*part.dates, part.earlier_rules) if fact)
        times = [fact for fact in facts if isinstance(fact, Dated) and fact.reach == "time"]
        self.beginning.set_date(part.dates, times, calendar)
        if not part.has_moves:
            self._absent = sat_out([fact for fact in body if isinstance(fact, Figure)])
        try:
            self._seat(part, body)
            if part.earlier_rules and not any(isinstance(f, SetUp) and f.heading.kind == "rules" for f in facts):
                self.beginning.take(part.earlier_rules.heading, self.seating)
        except Unreadable as error:
            self.faults.append(error.said)

    def _seat(self, part: Part, body: Sequence[Moves | Figure | Winners]) -> None:
        heading = part.players or part.earlier_players
        listed = [cell.text for cell in heading.heading.values] if heading else []
        self.lines.update([heading.cell.line] if heading else [])
        self.roster = Seating(listed[: 4 * max(SEATS)], self.settings.person)
        has_list = any(opening.kind == "figures" for opening in part.openings)
        if part.has_moves and not part.players and (names := part.names) != listed:
            listed = [name_in(name, self.line) for name in names]
        elif part.has_moves and not listed:
            listed = first_round([fact for fact in body if isinstance(fact, Moves)])
        elif not part.has_moves and (not part.players or (has_list and len(listed) > max(SEATS))):
            return
        if listed or part.players:
            self.names, self.seating = listed, Seating(listed[: 2 * max(SEATS)], self.settings.person)

    def take(self, fact: Fact) -> None:
        if self.tab is self.home:
            self.lines.add(fact.cell.line)
        try:
            if type(fact) is Moves:
                self._moves(fact)
            elif isinstance(fact, Said):
                self._said(fact)
            elif isinstance(fact, Figure):
                self._figure(fact)
            elif isinstance(fact, Winners):
                self.claims.named.append((fact.cell.text, self._spot(fact.cell)))
            elif isinstance(fact, Remark):
                self._remark(fact.cell)
            elif isinstance(fact, SetUp) and fact.heading.kind != "players":
                self.beginning.take(fact.heading, self.seating)
            elif isinstance(fact, Opening):
                self.lines.update(fact.header if self.tab is self.home else ())
                self._in_claim |= fact.kind == "claim" and bool(self.names)
            elif isinstance(fact, SetUp):
                self._has_body = True
        except Unreadable as error:
            self._fail(error.said)

    def _spot(self, cell: Cell) -> Spot:
        return cell.spot() if self.tab is self.home else replace(cell.spot(), column=-1, tab=self.tab.name)

    def _placed(self, said: Message) -> Message:
        return said.at(replace(said.spot, tab=self.tab.name)) if said.spot and self.tab is not self.home else said

    def _fail(self, said: Message) -> None:
        if len(self.faults) < _MOST_FAULTS and said not in self.faults[-1:]:
            self.faults.append(self._placed(said))

    def _said(self, fact: Said) -> None:
        if fact.kind == "passed":
            why = fact.said if self.tab is self.home else message("roles.on-tab", role=fact.said, tab=self.tab.name)
            self.passed.append(PassedOver(fact.cell.line or None, fact.cell.text, why))
            if fact.said.kind in ("roles.remark", "roles.title", "roles.game") and labels.voids_a_game(fact.cell.text):
                self.warnings.append(
                    self._placed(message("sheets.void", text=shortened(fact.cell.text, 60)).at(fact.cell.line))
                )
        elif fact.kind == "doubt":
            is_repeated = fact.said.kind == "sheets.unchecked-formulas" and any(
                w.kind == fact.said.kind for w in self.warnings
            )
            self.warnings += [] if is_repeated else [self._placed(fact.said)]
        elif fact.kind == "fault":
            self._fail(fact.said)
        elif fact.kind == "role":
            self.roles.append(fact.said)

    def _moves(self, fact: Moves) -> None:
        self._has_body = True
        if self.seating is None:
            if not self.faults:
                self._fail(message("sheets.no-players").at(fact.cell.line))
            return
        if len(self.faults) >= _MOST_FAULTS:
            return
        player = self.seating.resolve(fact.player.text, fact.player.line) if fact.player else self.last_player
        cell, comment = split_comment(fact.cell) if fact.columns is None else (fact.cell, None)
        if not cell.text or (not fact.player and (alone := cell.text.removesuffix(":").strip()) in self.names):
            # A name on a line of its own stands above that player's moves.
            self.last_player, written = alone if cell.text else player, []
        else:
            written = read_moves(
                cell, self.seating, player, names_first=fact.player is None and fact.columns is None and not self.state
            )
        if not written and cell.text.endswith(":") and (fits := self.seating.fitting(cell.text[:-1].strip())):
            self.last_player = fits[0]
        if fact.columns is not None:
            if len(written) != 1:
                raise Unreadable(message("sheets.one-action"), cell.line)
            self.columns, written = fact.columns, [(written[0][0], {})]
        if written and not self.language:
            self.language = words.language_of(cell.text)
        for action, spots in written:
            self._add(action, cell.line, spots)
            self.last_player = action.player
        if comment:
            self._remark(replace(cell, text=comment))

    def _remark(self, cell: Cell) -> None:
        if not (self._has_body or self.state):
            self.passed.append(PassedOver(cell.line, cell.text, role("remark")))
        elif cell.text:
            self._add(Note(unquoted(cell.text)), cell.line, {})

    def _add(self, event: Event, line: int, spots: Mapping[tuple[str, str], Spot]) -> None:
        if self.faults:
            return
        # A remark beside one player's figures must not cut a tally in two.
        if (self.claims.figures or self.claims.named) and (
            not isinstance(event, Note) or (self.seating and self.claims.are_whole(len(self.names)))
        ):
            self.settle()
        if len(self.entries) + 1 >= MAX_EVENTS:
            raise Unreadable(TOO_MANY_EVENTS, line)
        self.entries.append((event, line, spots))

    def _figure(self, fact: Figure) -> None:
        self._has_body = True
        text, line = fact.player.text, fact.player.line
        if text in self._absent:
            if fact.cell.text:
                self.passed.append(PassedOver(fact.cell.line, fact.cell.text, role("absent")))
            return
        if self._in_claim and not self.seating:
            self.seating = Seating(self.names[: 2 * max(SEATS)], self.settings.person)
        if self.seating:
            name = self.seating.resolve(bare_name(text) if text[:1] != '"' and text not in self.names else text, line)
            if name in self.claims.figures.get(fact.field, ()) and not self.faults:
                self.settle()
        else:
            fits = self.roster.fitting(text)
            name = fits[0] if len(fits) == 1 else name_in(text, line)
            if (fact.field, name) in self.claims.spots and fact.field in labels.FIGURES:
                if fact.field == next(field for field, owner in self.claims.spots if owner == name):
                    self.names.append(name)
                    self.warnings.append(message("sheets.name-twice", name=name).at(line))
            elif not any((field, name) in self.claims.spots for field in (*labels.FIGURES, "rank", "winner")):
                self.names.append(name)
        self.claims.add(fact.field, name, fact.value, self._spot(fact.cell))

    def settle(self) -> None:
        seating = self.seating or Seating(self.names[: 2 * max(SEATS)], self.settings.person)
        if self.claims.named and not (self.claims.figures or self.entries or self.state):
            raise Unreadable(message("sheets.winner-of-nothing").at(self.claims.named[0][1]))
        entries = self.claims.settle(seating, self._fold, strict=self.state is not None)
        self.entries += sorted(entries, key=lambda entry: entry[1]) if self.seating else entries

    def _fold(self, more: Sequence[Event]) -> State | None:
        """None where the game breaks a rule before."""
        with suppress(IllegalEvent):
            events = [*(event for event, _, _ in self.entries), *more]
            return reduce(advance, events, self.state or set_up(self.beginning.event(self.names, self.settings.rules)))
        return None

    def finish(self, file: str, rows: Rows, main: Part) -> Game:
        try:
            if not self.faults:
                self.settle()
        except Unreadable as error:
            self.faults.append(error.said)
        self._doubt_scores()
        entries = [
            (self.beginning.event(self.names, self.settings.rules), self.line, self.beginning.spots),
            *self.entries,
        ]
        entries = [] if self.faults and not self.seating else entries
        home = self.home
        cells = {line: rows[line] for line in sorted(self.lines) if line in rows}
        source = {line: shown(texts, home.separator) for line, texts in cells.items()}
        faults = [said if said.spot else said.at(self.line) for said in self.faults]
        problems = [
            Problem.of("unreadable", f, None if f.spot and f.spot.tab else source.get(f.line or 0)) for f in faults
        ]
        # Read again on its own, the game's rows must give the same players, whatever the rest of the table showed.
        again = replace(
            self.settings,
            explain=False,
            players=self.settings.players or tuple(self.names[:20] if not problems else ()),
        )
        layout = Layout(
            cells, [spots for *_, spots in entries], home.separator, self.language or "en", self.columns, again
        )
        stands_alone = not any(isinstance(fact, Figure) and fact.worked_out and fact.value for fact in main.facts)
        return Game(
            [event for event, _, _ in entries],
            [line for _, line, _ in entries],
            file,
            sheet=home.name,
            problem=problems[0] if problems else None,
            source=source,
            layout=layout if stands_alone else None,
            more_problems=tuple(problems[1:]),
            passed_over=tuple(self.passed),
            roles=tuple(self.roles),
            winner_checked=self.claims.winner_checked,
        ).warned_of(*dict.fromkeys(self.warnings))

    def _doubt_scores(self) -> None:
        """Scores alone are legal whatever they are, but some are hardly scores."""
        if len(self.entries) == 1 and isinstance(result := self.entries[0][0], Result) and len(result.scores) in SEATS:
            scores = sorted(result.scores.values())
            if scores[-1] < 0:
                self.warnings.append(message("sheets.all-negative").at(self.entries[0][1]))
            elif scores == list(range(1, len(scores) + 1)) or (scores[0] >= 0 and scores[-1] == 1):
                self.warnings.append(message("sheets.like-places").at(self.entries[0][1]))
