"""A change to a game's events as an edit of one row of its sheet, in that sheet's own notation."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from hamlog.engine.verdict import validate
from hamlog.formats.grid.rows import shown
from hamlog.formats.sheets.reader import reread
from hamlog.formats.sheets.writer import table_rows, write_value
from hamlog.messages import Spot
from hamlog.model.events import Action, Event, Result, Rules, Start, Tally
from hamlog.model.game import Game, Layout
from hamlog.notation.cells import DASHES
from hamlog.notation.names import written
from hamlog.notation.vocabulary import say
from hamlog.notation.writing import write_action, write_rules
from hamlog.repair.edits import Change, Edit

_LINK = r"\s*(?:[;,/&+|]|\b(?:and|und|then|dann)\b)?\s*"

Patch = tuple[Spot, str]


class _NotOneLine(Exception):
    """The sheet cannot say this by an edit of one line."""


def rewrite(game: Game, layout: Layout, change: Change, *, checked: bool) -> Edit | None:
    """The edit, if there is one. If `checked`, the game's rows are read again with it, and must be valid."""
    try:
        edit = _Rewriter(game, layout).edit(change)
    except _NotOneLine:
        return None
    if not checked:
        return edit
    rows = {line: texts for line, texts in layout.cells.items() if line < edit.line}
    shift = {"insert": 1, "replace": 0, "delete": -1}[edit.kind]
    rows |= {line + shift: texts for line, texts in layout.cells.items() if line >= edit.line + (shift < 1)}
    if edit.cells is not None:
        rows[edit.line] = list(edit.cells)
    before, after = _validity(layout.cells, layout), _validity(rows, layout)
    return edit if len(after) == len(before) and sum(after) > sum(before) else None


def _validity(cells: dict[int, list[str]], layout: Layout) -> list[bool]:
    return [validate(game).valid for game in reread(layout, cells)]


class _Rewriter:
    def __init__(self, game: Game, layout: Layout) -> None:
        self.game = game
        self.layout = layout
        self.language = layout.language

    def edit(self, change: Change) -> Edit:
        if not change.removed:
            return self._insert(change.before, change.added)
        if not change.added:
            return self._delete(change.removed)
        patches: list[Patch] = []
        for index, new in zip(change.removed, change.added, strict=True):
            old = self.game.events[index]
            if isinstance(old, Start) and isinstance(new, Start) and old.rules != new.rules:
                return self._set_rules(new.rules or Rules())
            patches += self._patches(index, old, new)
        return self._patched(patches)

    def _row(self, kind: str, line: int, cells: list[str]) -> Edit:
        text = shown(cells, self.layout.separator)
        return Edit(line, "insert" if kind == "insert" else "replace", text, tuple(cells))

    def _spot(self, index: int, field: str, player: str = "") -> Spot:
        if (spot := self.layout.spots[index].get((field, player))) is None:
            raise _NotOneLine
        return spot

    def _cell(self, spot: Spot) -> str:
        cells = self.layout.cells.get(spot.line, [])
        return cells[spot.column] if 0 <= spot.column < len(cells) else ""

    def _at(self, spot: Spot) -> str:
        return self._cell(spot)[spot.start : spot.end]

    def _patched(self, patches: list[Patch]) -> Edit:
        lines = {spot.line for spot, _ in patches}
        if len(lines) != 1 or any(spot.column < 0 for spot, _ in patches) or not lines <= self.layout.cells.keys():
            raise _NotOneLine
        line = lines.pop()
        cells = list(self.layout.cells[line])
        for spot, text in sorted(set(patches), key=lambda patch: -patch[0].start):
            cells += [""] * (spot.column + 1 - len(cells))
            cells[spot.column] = cells[spot.column][: spot.start] + text + cells[spot.column][spot.end :]
        return self._row("replace", line, cells)

    def _patches(self, index: int, old: Event, new: Event) -> Iterator[Patch]:
        if isinstance(old, Tally | Result) and isinstance(new, Tally | Result):
            yield from self._figure_patches(index, old, new)
        elif isinstance(old, Start) and isinstance(new, Start):
            if old.rows != new.rows:
                yield self._value_patch(self._spot(index, "rows"), "rows", new.rows)
            for name, dealt, hand in zip(old.players, old.hands or (), new.hands or (), strict=False):
                if dealt != hand:
                    yield self._value_patch(self._spot(index, "hands", name), "hands", hand)
        elif isinstance(new, Action) and not self.layout.spots[index]:
            yield from self._table_patches(self.game.line(index), old, new)
        elif isinstance(new, Action):
            was = structs.asdict(old)
            changed = {field: value for field, value in structs.asdict(new).items() if value != was.get(field)}
            if "player" in changed:
                yield self._spot(index, "player"), written(changed.pop("player"))
            spots = self.layout.spots[index]
            if type(old) is type(new) and all(value is not None and (f, "") in spots for f, value in changed.items()):
                yield from (self._value_patch(spots[field, ""], field, value) for field, value in changed.items())
            else:
                yield self._spot(index, "action"), write_action(new, self.language)

    def _value_patch(self, spot: Spot, field: str, value: object) -> Patch:
        in_full = bool(re.search(r"[^\W\d]{3}", self._at(spot)))
        return spot, str(write_value(field, value, self.language, in_full=in_full))

    def _table_patches(self, line: int, old: Event, new: Event) -> Iterator[Patch]:
        (was,), (row,) = table_rows(old, self.language), table_rows(new, self.language)
        for field in was | row:
            if was.get(field) != row.get(field):
                yield Spot(line, self.layout.columns.get(field, -1), 0, 1 << 30), str(row.get(field, ""))

    def _figure_patches(self, index: int, old: Tally | Result, new: Tally | Result) -> Iterator[Patch]:
        was = _figures(old)
        for (field, name), value in _figures(new).items():
            if value != was.get((field, name)):
                spot = self._spot(index, field, name)
                minus = field == "hand" and value and self._at(spot).translate(DASHES).startswith("-")
                yield spot, f"-{value}" if minus else str(value)
        if isinstance(old, Result) and isinstance(new, Result) and old.winners != new.winners:
            before, now = set(old.winners or ()), new.winners or ()
            spots = {name: self._spot(index, "winner", name) for name in before.symmetric_difference(now)}
            named = self._spot(index, "winner", min(before))
            if len(self._at(named)) > 1 and named == self._spot(index, "winner", now[0]):
                yield named, ", ".join(map(written, now))
            else:
                yield from ((spot, "x" if name in now else "") for name, spot in spots.items())

    def _set_rules(self, rules: Rules) -> Edit:
        settings, label = write_rules(rules, self.language), say("Rules", self.language)
        if spot := self.layout.spots[0].get(("rules", "")):
            return self._patched([(spot, settings)])
        line = self.game.line(0) + 1
        return self._row("insert", line, [label, settings] if self.layout.separator else [f"{label}: {settings}"])

    def _delete(self, indexes: Sequence[int]) -> Edit:
        line = self.game.line(indexes[0])
        if list(self.game.lines).count(line) == len(indexes):
            return Edit(line, "delete", None)
        first, last = self._spot(indexes[0], "action"), self._spot(indexes[-1], "action")
        text = self._cell(first)
        if (after := re.compile(_LINK).match(text, last.end)) and text[after.end() :][:1].isalpha():
            return self._patched([(structs.replace(first, end=after.end()), "")])
        before = re.search(f"{_LINK}$", text[: first.start][-40:])
        return self._patched(
            [(structs.replace(first, start=first.start - len(before[0] if before else ""), end=last.end), "")]
        )

    def _insert(self, before: int, added: Sequence[Event]) -> Edit:
        actions = [event for event in added if isinstance(event, Action)]
        line, player = self.game.line(before), actions[0].player
        if self.layout.columns:
            if len(actions) > 1:
                raise _NotOneLine
            (row,) = table_rows(actions[0], self.language)
            by_column = {self.layout.columns.get(field): str(value) for field, value in row.items()}
            width = max(self.layout.columns.values()) + 1
            return self._row("insert", line, [by_column.get(column, "") for column in range(width)])
        text = "; ".join(write_action(action, self.language) for action in actions)
        placed = [
            (index, event.player, spot)
            for index, event in enumerate(self.game.events)
            if isinstance(event, Action) and (spot := self.layout.spots[index].get(("action", "")))
        ]
        previous = [entry for entry in placed if entry[0] < before][-1:]
        following = [entry for entry in placed if entry[0] >= before][:1]
        link = " / " if self.layout.separator == ";" else "; "
        if previous and previous[0][1] == player:
            return self._patched([(structs.replace(previous[0][2], start=previous[0][2].end), link + text)])
        if following and following[0][1] == player:
            return self._patched([(structs.replace(following[0][2], end=following[0][2].start), text + link)])
        column = next((spot.column for _, name, spot in placed if name == player), 0)
        if column and previous:
            row_of_round = previous[0][2].line if previous[0][2].column < column else line
            return self._patched([(Spot(row_of_round, column, 0, 1 << 30), text.replace("; ", link))])
        return self._row("insert", line, [f"{written(player)}: {text}"])


def _figures(claim: Tally | Result) -> dict[tuple[str, str], int | None]:
    if isinstance(claim, Result):
        return {("score", name): score for name, score in claim.scores.items()}
    return {(f, name): value for name, count in claim.counts.items() for f, value in structs.asdict(count).items()}
