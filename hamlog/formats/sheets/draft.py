"""One game while its sheet is being read: headings, moves and figures, gathered into events."""

import datetime
import re
from contextlib import suppress
from typing import Any

from hamlog.engine.rules import advance, set_up
from hamlog.formats.grid.rows import Row, Tab, shown
from hamlog.messages import Language, Spot, verbatim
from hamlog.model.cards import HAND_SIZE, SEATS, Cards, unknown
from hamlog.model.events import FORMAT, Count, Event, Note, Result, Rules, Start, Tally
from hamlog.model.game import MAX_EVENTS, TOO_MANY_EVENTS, Game, Layout
from hamlog.model.problems import IllegalEvent, Problem, Unreadable
from hamlog.model.state import State
from hamlog.model.words import listed, name_key, shortened
from hamlog.notation import vocabulary as words
from hamlog.notation.cards import read_cards
from hamlog.notation.cells import Cell
from hamlog.notation.dates import UnclearDate, read_date
from hamlog.notation.headings import Heading, read_players, read_rules
from hamlog.notation.moves import Spots
from hamlog.notation.names import Seating, name_in, split_names, unquoted

_WINNING_SCORE = re.compile(r" ?(?:\(|with |mit )? ?-?[0-9]+ ?(?:points?|punkten?)?\)?$", re.IGNORECASE)
COUNTS = ("pile", "hand", "blockade")


class Draft:
    def __init__(self, line: int, *, day_first: bool | None, state: State | None = None) -> None:
        """`state` is where the game stands, if it was begun elsewhere."""
        self.line = line
        self.seating: Seating | None = None
        # Without a Players line, the players are whoever has figures, in that order.
        self.names: list[str] = []
        self.rows: dict[int, list[str]] = {}
        self.warnings: list[str] = []
        self.failure: Unreadable | None = None
        self.language: Language = "en"
        self.columns: dict[str, int] = {}
        self.last_player: str | None = None
        self.has_moves = False
        # The figures stand below a heading such as "Total", and so are no game's.
        self.is_totals = False
        self.has_figures = False
        self.start_fields: dict[str, Any] = {}
        self._day_first = day_first
        self._state = state
        self._hands: dict[str, Cards] = {}
        self._start_spots: Spots = {}
        self._entries: list[tuple[Event, int, Spots]] = []
        self._figures: dict[str, dict[str, int | None]] = {}
        self._figure_spots: Spots = {}
        self._named_winners: list[Cell] = []

    @property
    def has_body(self) -> bool:
        return self.has_moves or self.has_figures

    def keep(self, row: Row) -> None:
        self.rows[row.line] = row.texts

    def warn(self, line: int, message: str) -> None:
        self.warnings.append(f"line {line}: {message}")

    def fail(self, error: Unreadable) -> None:
        self.failure = self.failure or error

    def seat(self, names: list[str], line: int) -> Seating:
        self.seating, self.names, self.line = Seating(names[: 2 * max(SEATS)]), names, line
        return self.seating

    def set_up(self, heading: Heading) -> None:
        """Take in a heading that belongs to the start event."""
        value, kind = heading.value, heading.kind
        if kind == "players":
            self.seat(read_players(heading), heading.line)
        elif not value.text:
            return
        elif kind == "date":
            self.set_date(value)
        elif kind == "hand":
            self._set_hand(heading)
        elif kind == "rules":
            self.start_fields[kind] = self.start_fields.get(kind, {}) | read_rules(value)
        elif kind in self.start_fields:
            raise Unreadable(f"The game has its {kind} already.", heading.line)
        else:
            self.start_fields[kind] = read_cards(value) if kind == "rows" else unquoted(value.text)
        if kind in ("rows", "rules"):
            self._start_spots[kind, ""] = value.spot()

    def set_date(self, cell: Cell) -> None:
        try:
            day = read_date(cell.text, day_first=self._day_first)
        except UnclearDate as unclear:
            self.warn(cell.line, str(unclear))
            return
        if day is None:
            raise Unreadable(f'"{shortened(cell.text)}" is no date. Write it as 2026-12-20.', cell.line)
        self.start_fields["date"] = day

    def date_of(self, text: str) -> datetime.date | str:
        """For telling whether two cells mean the same day."""
        with suppress(UnclearDate):
            return read_date(text, day_first=self._day_first) or text
        return text

    def _set_hand(self, heading: Heading) -> None:
        label, values = heading.label, heading.values
        if not label and len(values) > 1:
            label, values = values[0].text, values[1:]
        label = label.removeprefix("of ").removeprefix("von ")
        if self.seating is None or not self.seating.fitting(label):
            raise Unreadable('A hand is written as "Hand Anna: R ?", with a name from the Players line.', heading.line)
        name, value = (
            self.seating.resolve(label, heading.line),
            Heading("hand", "", values, heading.line).value,
        )
        if name in self._hands:
            raise Unreadable(f"{name}'s hand is given twice.", heading.line)
        self._hands[name] = read_cards(value)
        self._start_spots["hands", name] = value.spot()

    def add(self, event: Event, line: int, spots: Spots | None = None) -> None:
        if not isinstance(event, Note):
            self.has_moves = True
        if self.failure:
            return
        # A remark beside one player's figures must not cut a tally in two.
        if not isinstance(event, Note) or (self.seating and self._figures_are_whole()):
            self.settle()
        if len(self._entries) + 1 >= MAX_EVENTS:
            raise Unreadable(TOO_MANY_EVENTS, line)
        self._entries.append((event, line, spots or {}))

    def _figures_are_whole(self) -> bool:
        return all(len(values) >= len(self.names) for field, values in self._figures.items() if field != "winner")

    def player(self, text: str, line: int) -> str:
        """The player whose figures follow. Without a Players line, that seats them."""
        self.has_figures = True
        if self.seating:
            return self.seating.resolve(text, line)
        self.names.append(name_in(text, line))
        return self.names[-1]

    def figure(self, field: str, name: str, value: int | None, spot: Spot) -> None:
        """One of pile, hand, blockade, score and winner (1 or 0). None is an empty cell."""
        self.has_figures = True
        if self.failure:
            return
        if self.seating and name in self._figures.get(field, ()):
            self.settle()
        self._figures.setdefault(field, {})[name] = abs(value) if value and field == "hand" else value
        self._figure_spots[field, name] = spot

    def has_figure(self, field: str) -> bool:
        return field in self._figures

    def has_figures_of(self, text: str) -> bool:
        if self.seating is None:
            return name_key(unquoted(text)) in map(name_key, self.names[: 2 * max(SEATS)])
        return any(name in values for name in self.seating.fitting(text) for values in self._figures.values())

    def total(self, field: str) -> int:
        return sum(value or 0 for value in self._figures.get(field, {}).values())

    def name_winners(self, cells: list[Cell]) -> None:
        """These may be named before all players are, so they are looked up last."""
        self.has_figures = self.has_figures or bool(cells)
        self._named_winners += cells

    def _look_up_winners(self) -> None:
        seating = self.seating or Seating(self.names[: max(SEATS)])
        cells, self._named_winners = self._named_winners, []
        for cell in cells:
            for text in [cell.text] if cell.text in seating.names else split_names(cell.text):
                text = text if seating.fitting(text) else _WINNING_SCORE.sub("", text[:200])
                name = seating.resolve(text, cell.line)
                self._figures.setdefault("winner", {})[name] = 1
                self._figure_spots["winner", name] = cell.spot()
            for name in seating.names:
                self._figure_spots.setdefault(("winner", name), cell.spot())

    def settle(self) -> None:
        """Turn the figures so far into a tally and a result."""
        if self._named_winners:
            self._look_up_winners()
        if not self._figures:
            return
        figures, spots = self._figures, self._figure_spots
        self._figures, self._figure_spots = {}, {}
        given = {field for field, values in figures.items() if any(v is not None for v in values.values())}
        lines = {field: min(spot.line for (f, _), spot in spots.items() if f == field) for field in figures}
        names = dict.fromkeys(name for field, name in spots if field != "winner")
        claims: list[tuple[Event, int, Spots]] = []
        counts = {}
        if given & set(COUNTS):
            line = min(lines[field] for field in COUNTS if field in lines)
            counts = {name: self._count(name, figures, spots, given, line) for name in names}
            claims.append((Tally(counts), line, spots))
        winners = tuple(name for name, won in figures.get("winner", {}).items() if won) or None
        if "score" in given or winners:
            line = lines["score" if "score" in given else "winner"]
            written = {name: score for name, score in figures.get("score", {}).items() if score is not None}
            scores = {name: count.score for name, count in counts.items()} | written
            claims.append((Result(scores or self._computed_scores(line), winners), line, spots))
        self._entries += sorted(claims, key=lambda claim: claim[1]) if self.seating else claims

    def _count(
        self, name: str, figures: dict[str, dict[str, int | None]], spots: Spots, given: set[str], line: int
    ) -> Count:
        pile, hand, blockade, score = (figures.get(field, {}).get(name) for field in (*COUNTS, "score"))
        for field, value in (("pile", pile), ("hand", hand)):
            if (field, name) not in spots:
                line = next((spot.line for (_, owner), spot in spots.items() if owner == name), line)
                raise Unreadable(f"A tally needs both pile and hand, but {name} has no {field}.", line)
            if value is None and score != Count(pile or 0, hand or 0).score:
                self.warn(spots[field, name].line, f"{name}'s {field} is empty, and was read as 0.")
        return Count(pile or 0, hand or 0, (blockade or 0) if "blockade" in given else None)

    def _computed_scores(self, line: int) -> dict[str, int]:
        """For a winner who is named without scores."""
        if not self._entries and not self._state:
            raise Unreadable("A winner is named, but there are no moves and no scores.", line)
        try:
            state = self._state or set_up(self.start())
            for event, _, _ in self._entries:
                state = advance(state, event)
        except IllegalEvent:
            # The game's problem lies before this result, so its scores are never looked at.
            return dict.fromkeys(self.names, 0)
        return {player.name: player.score for player in state.scores}

    def start(self) -> Start:
        fields = dict(self.start_fields)
        if rules := fields.pop("rules", None):
            fields["rules"] = Rules(**rules)
        if self._hands:
            fields["hands"] = tuple(self._hands.get(name, unknown(HAND_SIZE)) for name in self.names)
        return Start(FORMAT, tuple(self.names), **fields)

    def events(self) -> list[tuple[Event, int, Spots]]:
        """All but the start, each with its line and its spots."""
        try:
            if not self.failure:
                self.settle()
        except Unreadable as error:
            self.fail(error)
        return self._entries

    def finish(self, file: str, tab: Tab) -> Game:
        entries = [(self.start(), self.line, self._start_spots), *self.events()]
        source = {line: shown(texts, tab.separator) for line, texts in sorted(self.rows.items())}
        problem = None
        if self.failure:
            line = self.failure.line or self.line
            problem = Problem("unreadable", self.failure.message, line, source.get(line))
            if not self.seating:
                entries = []
        elif not self.seating and len(set(self.names)) < len(self.names):
            twice = listed(dict.fromkeys(name for name in self.names[:20] if self.names.count(name) > 1))
            self.warn(self.line, f"{twice} came twice. Put an empty row between games, or add a game column.")
        layout = Layout(self.rows, [spots for _, _, spots in entries], tab.separator, self.language, self.columns)
        events, lines = [event for event, _, _ in entries], [line for _, line, _ in entries]
        return Game(events, lines, file, 1, tab.name, problem, tuple(map(verbatim, self.warnings)), source, layout)

    def notice_language(self, text: str) -> None:
        if not self.has_moves:
            german = (word for word in map(words.fold, text.split()) if len(word) > 1)
            self.language = "de" if any(word in words.GERMAN_VERBS for word in german) else "en"
