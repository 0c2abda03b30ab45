"""A draft as events. They stop at the first fault, but every fault is found."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from hamlog.club.settings import Settings
from hamlog.engine.rules import advance, set_up
from hamlog.messages import Language, Message, Spot, message
from hamlog.model.cards import HAND_SIZE, SEATS, Cards, unknown
from hamlog.model.events import FORMAT, Event, Note, Rules, Start
from hamlog.model.game import MAX_EVENTS, TOO_MANY_EVENTS
from hamlog.model.problems import IllegalEvent, Unreadable
from hamlog.model.state import State
from hamlog.model.strings import name_key
from hamlog.notation import vocabulary as words
from hamlog.notation.cards import read_cards
from hamlog.notation.cells import Cell
from hamlog.notation.dates import Moment
from hamlog.notation.headings import Heading, read_rules
from hamlog.notation.moves import Spots
from hamlog.notation.names import bare_name, unquoted, without_bullet
from hamlog.notation.plain_moves import plain_action, read_turn
from hamlog.notation.roles import FIGURES, Role
from hamlog.notation.tokens import split_comment
from hamlog.sheets.claims import Claims, Placed
from hamlog.sheets.drafts import Draft, Figure, Remark, Turn, Winners
from hamlog.sheets.sheet import seating_of

# A game that is all junk gets no more complaints than anyone would read.
_MOST_FAULTS = 100


class Assembly:
    def __init__(self, draft: Draft, settings: Settings, state: State | None = None) -> None:
        """`state` is where the game stands, if it was begun elsewhere."""
        self.draft, self.settings, self.state = draft, settings, state
        self.is_seated = draft.players is not None
        self.names = draft.players if draft.players is not None else _with_figures(draft)
        self.seating = seating_of(self.names, settings)
        self.placed: list[Placed] = []
        self.faults = list(draft.faults)
        self.language: Language | None = None
        self.columns: Mapping[str, int] = {}
        # Who acts where a turn names nobody.
        self.player: str | None = None
        self._claims = Claims(draft.warnings)
        self._start = Start(FORMAT, ())
        self._end = min((fault.line or 0 for fault in draft.faults), default=None)

    def begin(self, moment: Moment) -> Placed:
        fields: dict[str, Any] = {}
        hands, spots = dict[str, Cards](), Spots()
        for heading in self.draft.headings:
            try:
                self._set_up(heading, fields, hands, spots)
            except Unreadable as error:
                self._fail(error.said)
        if "rules" in fields:
            fields["rules"] = Rules(**fields["rules"]) if fields["rules"] else None
        elif self.settings.rules and self.settings.rules.unusual():
            fields["rules"] = self.settings.rules
        if hands:
            fields["hands"] = tuple(hands.get(name, unknown(HAND_SIZE)) for name in self.names)
        if moment.day and moment.time:
            fields["meta"] = {"time": moment.time.isoformat()}
        self._start = Start(FORMAT, tuple(self.names), date=moment.day, **fields)
        return self._start, self.draft.line, spots

    def _set_up(self, heading: Heading, fields: dict[str, Any], hands: dict[str, Cards], spots: Spots) -> None:
        value, role = heading.value, heading.role
        if role is Role.TITLE:
            fields[role] = unquoted(value.text)
        elif role is Role.RULES:
            fields[role], spots[role, ""] = fields.get(role, {}) | read_rules(value), value.spot()
        elif role is Role.ROWS and role in fields:
            raise Unreadable(message("sheets.rows-twice"), heading.line)
        elif role is Role.ROWS:
            fields[role], spots[role, ""] = read_cards(value), value.spot()
        else:
            name, value = self._hand(heading)
            if name in hands:
                raise Unreadable(message("sheets.hand-twice", name=name), heading.line)
            hands[name], spots["hands", name] = read_cards(value), value.spot()

    def _hand(self, hand: Heading) -> tuple[str, Cell]:
        label, values = hand.label, hand.values
        if not label and len(values) > 1:
            label, values = values[0].text, values[1:]
        label = label.removeprefix("of ").removeprefix("von ")
        if not self.seating.fitting(label):
            raise Unreadable(message("sheets.whose-hand"), hand.line)
        return self.seating.resolve(label, hand.line), replace(hand, values=values).value

    def read(self) -> None:
        for item in self.draft.body:
            if len(self.faults) >= _MOST_FAULTS or (self.faults and self.faults[-1].at(None) == TOO_MANY_EVENTS):
                break
            try:
                self._take(item)
            except Unreadable as error:
                self._fail(error.said)
        try:
            if not self.faults:
                self._settle()
        except Unreadable as error:
            self._fail(error.said)

    def _fail(self, said: Message) -> None:
        self.faults.append(said if said.spot else said.at(self.draft.line))
        self._end = 0

    def _take(self, item: Turn | Figure | Winners | Remark) -> None:
        if type(item) is Turn:
            self._turn(item)
        elif isinstance(item, Figure):
            self._figure(item)
        elif isinstance(item, Winners):
            self._claims.named.append(item.cell)
        else:
            self._add(Note(unquoted(item.cell.text)), item.cell.line, {})

    def _turn(self, turn: Turn) -> None:
        if not self.names:
            # That is said once, and not at all if the Players line itself cannot be read.
            if not self.faults:
                raise Unreadable(message("sheets.no-players"), turn.cell.line)
            return
        player = self.seating.resolve(turn.player.text, turn.player.line) if turn.player else self.player
        if turn.columns:
            self._action_of_a_table(turn.cell, player)
            self.columns = turn.columns
            return
        cell, comment = split_comment(turn.cell)
        if not turn.player and (alone := self._named_alone(cell.text)):
            self.player = alone
        elif cell.text:
            for action, spots in read_turn(cell, self.seating, player, names_first=not (turn.player or self.state)):
                self._add(action, cell.line, spots)
                self.player = self.player if self.state else action.player
            self.language = self.language or words.language_of(cell.text)
        if comment:
            self._add(Note(unquoted(comment)), cell.line, {})

    def _action_of_a_table(self, cell: Cell, player: str | None) -> None:
        plain = plain_action(cell.text, player, self.seating) if player else None
        actions = [plain] if plain else [one for one, _ in read_turn(cell, self.seating, player, names_first=False)]
        if len(actions) != 1:
            raise Unreadable(message("sheets.one-action"), cell.line)
        self._add(actions[0], cell.line, {})
        self.player, self.language = actions[0].player, self.language or words.language_of(cell.text)

    def _named_alone(self, text: str) -> str | None:
        """A name on a line of its own stands above that player's moves."""
        if text.endswith(":") and len(fits := self.seating.fitting(text[:-1].strip())) == 1:
            return fits[0]
        return text if text in self.seating.names else None

    def _add(self, event: Event, line: int, spots: Mapping[tuple[str, str], Spot]) -> None:
        if self._end is not None and line >= self._end:
            return
        # A remark beside one player's figures must not cut a tally in two.
        if self._claims and (not isinstance(event, Note) or self._claims.are_whole(len(self.names))):
            self._settle()
        if len(self.placed) + 1 >= MAX_EVENTS:
            self.placed.clear()
            raise Unreadable(TOO_MANY_EVENTS, line)
        self.placed.append((event, line, spots))

    def _figure(self, figure: Figure) -> None:
        name = figure.player
        if self.is_seated:
            is_exact = name[:1] == '"' or name in self.names
            name = self.seating.resolve(name if is_exact else bare_name(name), figure.cell.line)
            # A seated game's claims may repeat.
            if name in self._claims.figures.get(figure.field, ()) and not self.faults:
                self._settle()
        spot = figure.cell.spot()
        self._claims.add(
            figure.field, name, figure.value, replace(spot, column=-1, tab=figure.tab) if figure.tab else spot
        )

    def _settle(self) -> None:
        claims, self._claims = self._claims, Claims(self.draft.warnings)
        if claims.named and not (claims.figures or self.placed or self.state):
            raise Unreadable(message("sheets.winner-of-nothing").at(claims.named[0].spot()))
        placed = claims.events(self.seating, self._fold, strict=bool(self.state)) if claims else []
        self.placed += sorted(placed, key=lambda one: one[1]) if self.is_seated else placed

    def _fold(self, more: Sequence[Event]) -> State | None:
        """The game's state after some more events, or None if it breaks a rule on the way."""
        with suppress(IllegalEvent):
            return reduce(advance, [*(event for event, _, _ in self.placed), *more], self.state or set_up(self._start))
        return None


def _with_figures(draft: Draft) -> list[str]:
    """Whoever has figures. One who has the same figure twice sits there twice, for the rules to object to."""
    first: dict[str, Role] = {}
    return [
        one.player
        for one in draft.figures
        if one.field in FIGURES and first.setdefault(one.player, one.field) is one.field
    ]


def movers(draft: Draft) -> list[str]:
    """Without a Players line, the players are those who act before the first of them acts again."""
    turns = [item for item in draft.body[:40] if isinstance(item, Turn)]
    texts = [turn.player.text if turn.player else without_bullet(turn.cell.text).rpartition(": ")[0] for turn in turns]
    names = [bare_name(next(run)) for _, run in groupby(filter(None, texts), name_key)]
    keys = list(map(name_key, names))
    count = keys.index(keys[0], 1) if keys and keys[0] in keys[1:] else len(keys)
    return names[:count] if count in SEATS else []
