"""How a game begins: who plays, on which day, by which rules and with which cards."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from hamlog.formats.sheets.facts import Dated, Figure, Moves, role
from hamlog.messages import Message, message
from hamlog.model.cards import HAND_SIZE, SEATS, Cards, unknown
from hamlog.model.events import FORMAT, Rules, Start
from hamlog.model.game import PassedOver
from hamlog.model.problems import Unreadable
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation.cards import read_cards
from hamlog.notation.dates import Calendar, read_moment, read_time
from hamlog.notation.headings import Heading, read_rules
from hamlog.notation.moves import Spots
from hamlog.notation.names import Seating, bare_name, unquoted, without_bullet


class Beginning:
    """Gathers the fields of the start event."""

    def __init__(self, warn: Callable[[Message], None], pass_over: Callable[[PassedOver], None]) -> None:
        self.spots: Spots = {}
        self._fields: dict[str, Any] = {}
        self._hands: dict[str, Cards] = {}
        self._warn, self._pass_over = warn, pass_over

    def set_date(self, dates: Sequence[Dated], times: Sequence[Dated], calendar: Calendar) -> None:
        found = [(one.cell, read_moment(one.cell.text, calendar)) for one in reversed(dates)]
        for cell, moment in sorted(found, key=lambda pair: not (pair[1] and pair[1].day))[:1]:
            time = next((time for one in times if (time := read_time(one.cell.text))), moment and moment.time)
            if moment and moment.day:
                self._fields |= {"date": moment.day} | ({"meta": {"time": time.isoformat()}} if time else {})
            if said := moment.doubt if moment else message("dates.not-understood", text=shortened(cell.text)):
                self._warn(said.at(cell.line))

    def take(self, heading: Heading, seating: Seating | None) -> None:
        """Raises Unreadable."""
        value, kind = heading.value, heading.kind
        if kind == "hand":
            self._set_hand(heading, seating)
        elif kind == "rules":
            self._fields[kind] = self._fields.get(kind, {}) | read_rules(value)
        elif kind == "title":
            if kind in self._fields:
                self._pass_over(PassedOver(heading.line, self._fields[kind], role("title")))
            self._fields[kind] = unquoted(value.text)
        elif kind in self._fields:
            raise Unreadable(message("sheets.rows-twice"), heading.line)
        else:
            self._fields[kind] = read_cards(value)
        if kind in ("rows", "rules"):
            self.spots[kind, ""] = value.spot()

    def _set_hand(self, heading: Heading, seating: Seating | None) -> None:
        label, values = heading.label, heading.values
        if not label and len(values) > 1:
            label, values = values[0].text, values[1:]
        label = label.removeprefix("of ").removeprefix("von ")
        if seating is None or not seating.fitting(label):
            raise Unreadable(message("sheets.whose-hand"), heading.line)
        name, value = seating.resolve(label, heading.line), replace(heading, values=values).value
        if name in self._hands:
            raise Unreadable(message("sheets.hand-twice", name=name), heading.line)
        self._hands[name] = read_cards(value)
        self.spots["hands", name] = value.spot()

    def event(self, names: Sequence[str], club_rules: Rules | None) -> Start:
        fields = dict(self._fields)
        stated = fields.pop("rules", None)
        unusual = club_rules if club_rules and club_rules.unusual() else None
        if self._hands:
            fields["hands"] = tuple(self._hands.get(name, unknown(HAND_SIZE)) for name in names)
        rules = unusual if stated is None else Rules(**stated) if stated else None
        return Start(FORMAT, tuple(names), rules=rules, **fields)


def first_round(moves: Sequence[Moves]) -> list[str]:
    """Without a Players line, the players are those who act before the first of them acts again."""
    texts = [one.player.text if one.player else without_bullet(one.cell.text).rpartition(": ")[0] for one in moves[:40]]
    turns = [bare_name(next(run)) for _, run in groupby(filter(None, texts), name_key)]
    keys = list(map(name_key, turns))
    count = keys.index(keys[0], 1) if keys and keys[0] in keys[1:] else 0
    return turns[:count] if count in SEATS and all(name[:1].isalpha() for name in turns[:count]) else []


def sat_out(figures: Sequence[Figure]) -> set[str]:
    """Those whose cells are empty, struck out, or a formula's 0 below empty counts."""
    own: dict[str, list[Figure]] = {}
    for figure in figures:
        if figure.field in labels.FIGURES:
            own.setdefault(figure.player.text, []).append(figure)
    counted = any(figure.field == "pile" and figure.value for figure in figures)

    def is_written(figure: Figure) -> bool:
        is_zero = figure.value == 0 and any(map(str.isdigit, figure.cell.text))
        return bool(figure.value) or (is_zero and not (counted and figure.field == "score"))

    return {name for name, some in own.items() if not any(map(is_written, some))}
