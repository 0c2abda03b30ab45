"""Changes to a game's events as edits of its file: a log's JSON, or a sheet's rows in that sheet's own notation."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Raw, json, structs

from hamlog.formats.log import jsonl
from hamlog.grid.rows import cells_of, shown
from hamlog.messages import Message, Spot
from hamlog.model.events import Action, Event, Note, Result, Rules, Start
from hamlog.model.game import Game, Layout
from hamlog.notation.cells import DASHES, number_in
from hamlog.notation.names import written
from hamlog.notation.vocabulary import say
from hamlog.notation.writing import write_action, write_rules
from hamlog.repair.edits import Change, Edit, Kind, in_order
from hamlog.repair.result_slips import Claim, figures
from hamlog.repair.slips import TURNS_SWAPPED
from hamlog.sheets.reader import own_cells
from hamlog.sheets.writer import table_rows, write_value

_LINK = r"\s*(?:[;,/&+|]|\b(?:and|und|then|dann)\b)?\s*"
_WHOLE_CELL = 1 << 30

Slips = tuple[Message, ...]


class _CannotSay(Exception):
    """The sheet has no place for this change."""


def edits_for(game: Game, changes: Sequence[Change], trusted: Collection[int] = ()) -> tuple[Edit, ...] | None:
    """None where the file cannot say the changes, or not without touching a trusted line."""
    try:
        edits = _Rewriter(game, game.layout, trusted).edits(changes) if game.layout else _log_edits(game, changes)
    except _CannotSay:
        return None
    return None if any(edit.kind != "insert" and edit.line in trusted for edit in edits) else _merged(in_order(edits))


def _merged(edits: Sequence[Edit]) -> tuple[Edit, ...]:
    """A line struck out and another put in its place is one edit."""
    merged: list[Edit] = []
    for edit in edits:
        if merged and (merged[-1].kind, edit.kind) == ("delete", "insert") and merged[-1].line + 1 == edit.line:
            merged[-1] = structs.replace(edit, line=edit.line - 1, kind="replace")
        else:
            merged.append(edit)
    return tuple(merged)


def row_edit(layout: Layout, line: int, kind: Kind, cells: Sequence[str], slips: Slips = ()) -> Edit:
    return Edit(line, kind, shown(list(cells), layout.separator), tuple(cells), slips)


def striking_out(game: Game, line: int, slips: Slips) -> Edit:
    """The edit that takes a line out of the game. Whatever else stands there stays, such as a note or another game."""
    layout = game.layout
    if layout is None or line not in layout.cells:
        return Edit(line, "delete", None, slips=slips)
    cells, above, below = (cells_of(layout.cells.get(line + step, []), layout.separator) for step in (0, -1, 1))
    asides = {one.text for one in game.passed_over if one.line == line}
    own = cells_of(own_cells(layout, line), layout.separator)
    kept = {at: text for at, text in enumerate(cells) if text.strip() in asides or not own[at].strip()}
    if all(_says_nothing_new(text, above[at : at + 1] + below[at : at + 1]) for at, text in kept.items()):
        return Edit(line, "delete", None, slips=slips)
    if layout.separator:
        return row_edit(layout, line, "replace", [kept.get(at, "") for at in range(len(cells))], slips)
    text = "|".join(kept.get(at, " " * len(text)) for at, text in enumerate(cells))
    return row_edit(layout, line, "replace", [text.strip()], slips)


def _says_nothing_new(text: str, neighbors: Sequence[str]) -> bool:
    """Whether a cell only repeats the one above or below it, or counts the rows."""
    number = number_in(text.strip())
    near = () if number is None else (number - 1, number + 1)
    return not text.strip() or any(
        other.strip() == text.strip() or number_in(other.strip()) in near for other in neighbors
    )


def log_line(event: Event) -> str:
    return jsonl.encode([event]).decode().rstrip("\n")


def _log_edits(game: Game, changes: Sequence[Change]) -> list[Edit]:
    return [
        Edit(game.line(c.index), c.kind, _log_text(game, c), slips=c.slips)
        for c in changes
        if c.kind != "replace" or c.event != game.events[c.index]
    ]


def _log_text(game: Game, change: Change) -> str | None:
    """In a replaced line, the fields that are not changed keep their order, their spelling and their spaces."""
    if change.kind == "delete":
        return None
    old, new = log_line(game.events[change.index]), log_line(change.event)
    typed = game.text(game.line(change.index)) or old
    if change.kind == "insert" or typed == old:
        return new
    as_typed, was, now = (json.decode(text, type=dict[str, Raw]) for text in (typed, old, new))
    kept = {key: value for key, value in as_typed.items() if was.get(key) == now.get(key)}
    fields = {key: (now | kept)[key] for key in as_typed | now if key in now | kept}
    data = json.encode(fields)
    return (json.format(data, indent=0) if '": ' in typed else data).decode()


class _Rewriter:
    """Turns changes into edits of a sheet: whole new rows, and patches of old ones. Spots are in the unedited rows."""

    def __init__(self, game: Game, layout: Layout, trusted: Collection[int]) -> None:
        self.game = game
        self.layout = layout
        self.language = layout.language
        self.trusted = trusted
        self.rows: list[Edit] = []
        self.patches: dict[int, list[tuple[Spot, str]]] = defaultdict(list)
        self.slips: dict[int, Slips] = defaultdict(tuple)

    def edits(self, changes: Sequence[Change]) -> list[Edit]:
        swapped = [change for change in changes if change.slips == (TURNS_SWAPPED,) and change.kind == "replace"]
        done = {change.index for change in swapped} if self._swap_rows(swapped) else set()
        for change in changes:
            if change.kind == "replace" and change.index not in done:
                self._replace(change)
        deleted = sorted((change for change in changes if change.kind == "delete"), key=lambda change: change.index)
        for _, run in groupby(
            enumerate(deleted), lambda pair: (pair[1].index - pair[0], self.game.line(pair[1].index))
        ):
            self._delete([change for _, change in run])
        inserted = (change for change in changes if change.kind == "insert")
        for _, turn in groupby(inserted, lambda change: (change.index, getattr(change.event, "player", ""))):
            self._insert(list(turn), changes)
        if any(edit.kind != "insert" and edit.line in self.patches for edit in self.rows):
            raise _CannotSay
        patched = [self._patched(line) for line in self.patches]
        return self.rows + [edit for edit in patched if list(edit.cells or ()) != self.layout.cells[edit.line]]

    def _spot(self, index: int, field: str, player: str = "") -> Spot:
        if (spot := self.layout.spots[index].get((field, player))) is None:
            raise _CannotSay
        return spot

    def _cell(self, spot: Spot) -> str:
        cells = self.layout.cells.get(spot.line, [])
        return cells[spot.column] if 0 <= spot.column < len(cells) else ""

    def _at(self, spot: Spot) -> str:
        return self._cell(spot)[spot.start : spot.end]

    def _patch(self, spot: Spot, text: str, slips: Slips) -> None:
        if spot.column < 0 or spot.tab is not None or spot.line not in self.layout.cells:
            raise _CannotSay
        # The two actions of a turn share their player's name.
        if (spot, text) not in self.patches[spot.line]:
            self.patches[spot.line].append((spot, text))
        self.slips[spot.line] += slips

    def _patched(self, line: int) -> Edit:
        cells = list(self.layout.cells[line])
        patches = sorted(self.patches[line], key=lambda patch: (patch[0].column, patch[0].start, patch[0].end))
        if any(one.column == other.column and one.end > other.start for (one, _), (other, _) in pairwise(patches)):
            raise _CannotSay
        for spot, text in reversed(patches):
            cells += [""] * (spot.column + 1 - len(cells))
            cells[spot.column] = cells[spot.column][: spot.start] + text + cells[spot.column][spot.end :]
        return row_edit(self.layout, line, "replace", cells, tuple(dict.fromkeys(self.slips[line])))

    def _swap_rows(self, changes: Sequence[Change]) -> bool:
        """Swap turns by swapping their rows, which keeps their words and comments. False if that is not possible."""
        if not changes or any(own_cells(self.layout, line) != cells for line, cells in self.layout.cells.items()):
            return False
        home = {id(event): self.game.line(index) for index, event in enumerate(self.game.events)}
        places = list(dict.fromkeys(self.game.line(change.index) for change in changes))
        sources = [line for line, _ in groupby(home.get(id(change.event), 0) for change in changes)]
        held = sum(home[id(event)] in places for event in self.game.events if not isinstance(event, Note))
        if sorted(sources) != places or held != len(changes):
            return False
        self.rows += [
            row_edit(self.layout, place, "replace", self.layout.cells[source], (TURNS_SWAPPED,))
            for place, source in zip(places, sources, strict=True)
            if place != source
        ]
        return True

    def _replace(self, change: Change) -> None:
        index, old, new = change.index, self.game.events[change.index], change.event
        if isinstance(old, Claim) and isinstance(new, Claim):
            for name, spot, text in self._figure_patches(index, old, new):
                own = [slip for slip in change.slips if slip.arguments.get("player", name) == name]
                self._patch(spot, text, tuple(Message(slip.kind) for slip in own or change.slips))
            return
        if isinstance(old, Start) and isinstance(new, Start):
            if old.rules != new.rules:
                self._set_rules(new.rules or Rules(), change.slips)
            patches = self._start_patches(old, new)
        elif self.layout.columns and ("action", "") not in self.layout.spots[index]:
            patches = self._table_patches(self.game.line(index), old, new)
        elif isinstance(new, Action):
            patches = self._action_patches(index, old, new)
        else:
            raise _CannotSay
        for spot, text in patches:
            self._patch(spot, text, change.slips)

    def _start_patches(self, old: Start, new: Start) -> Iterator[tuple[Spot, str]]:
        for was, name in zip(old.players, new.players, strict=True):
            if was != name:
                yield self._name_in(Spot(self.game.line(0)), was), written(name)
        if old.rows != new.rows:
            yield self._value_patch(self._spot(0, "rows"), "rows", new.rows)
        for name, dealt, hand in zip(old.players, old.hands or (), new.hands or (), strict=False):
            if dealt != hand:
                yield self._value_patch(self._spot(0, "hands", name), "hands", hand)

    def _action_patches(self, index: int, old: Event, new: Action) -> Iterator[tuple[Spot, str]]:
        was, spots = structs.asdict(old), self.layout.spots[index]
        changed = {field: value for field, value in structs.asdict(new).items() if value != was.get(field)}
        if "player" in changed:
            yield self._spot(index, "player"), written(changed.pop("player"))
        if type(old) is type(new) and all(value is not None and (f, "") in spots for f, value in changed.items()):
            yield from (self._value_patch(spots[field, ""], field, value) for field, value in changed.items())
        else:
            yield self._spot(index, "action"), write_action(new, self.language)

    def _value_patch(self, spot: Spot, field: str, value: object) -> tuple[Spot, str]:
        in_full = bool(re.search(r"[^\W\d]{3}", self._at(spot)))
        return spot, str(write_value(field, value, self.language, in_full=in_full))

    def _table_patches(self, line: int, old: Event, new: Event) -> Iterator[tuple[Spot, str]]:
        (was,), (row,) = table_rows(old, self.language), table_rows(new, self.language)
        for field in was | row:
            if was.get(field) != row.get(field):
                yield Spot(line, self.layout.columns.get(field, -1), 0, _WHOLE_CELL), str(row.get(field, ""))

    def _figure_patches(self, index: int, old: Claim, new: Claim) -> Iterator[tuple[str, Spot, str]]:
        was, now = figures(old), figures(new)
        for (field, name), value in now.items() if was else ():
            if (field, name) not in was:
                part = min(was.keys() - now.keys())
                yield name, self._name_in(self._spot(index, *part), part[1]), written(name)
            elif value != was[field, name]:
                spot = self._spot(index, field, name)
                minus = field == "hand" and value and self._at(spot).translate(DASHES).startswith("-")
                yield name, spot, f"-{value}" if minus else str(value)
        if isinstance(old, Result) and isinstance(new, Result) and old.winners != new.winners:
            yield from (("", *patch) for patch in self._winner_patches(index, old.winners or (), new.winners or ()))

    def _name_in(self, row: Spot, name: str) -> Spot:
        """Search the row for a name. The reader notes a name's spot only where it is an action's player."""
        for column, text in enumerate(own_cells(self.layout, row.line)):
            if found := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text):
                return Spot(row.line, column, *found.span(), row.tab)
        raise _CannotSay

    def _winner_patches(self, index: int, old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[Spot, str]]:
        """A sheet either names its winners in one cell, or has a mark beside each of them."""
        named = sorted((self._spot(index, "winner", name) for name in old), key=lambda spot: spot.start)
        own = self.layout.spots[index].get(("winner", new[0]))
        in_one_cell = len({(spot.line, spot.column) for spot in named}) == 1
        if in_one_cell and len(self._at(named[0])) > 1 and (own is None or own in named):
            yield structs.replace(named[0], end=named[-1].end), ", ".join(map(written, new))
            return
        for name in sorted({*old} ^ {*new}):
            yield self._spot(index, "winner", name), "x" if name in new else ""

    def _set_rules(self, rules: Rules, slips: Slips) -> None:
        settings, label = write_rules(rules, self.language), say("Rules", self.language)
        if spot := self.layout.spots[0].get(("rules", "")):
            self._patch(spot, settings, slips)
        else:
            cells = [label, settings] if self.layout.separator else [f"{label}: {settings}"]
            self.rows.append(row_edit(self.layout, self.game.line(0) + 1, "insert", cells, slips))

    def _delete(self, run: Sequence[Change]) -> None:
        """Strike out events that follow each other in one row."""
        line, slips = self.game.line(run[0].index), run[0].slips
        if isinstance(run[0].event, Claim) or list(self.game.lines).count(line) == len(run):
            spots = [spot for change in run for spot in self.layout.spots[change.index].values()]
            if any(spot.tab is not None for spot in spots):
                raise _CannotSay
            lines = {line, *(spot.line for spot in spots if isinstance(run[0].event, Claim))}
            lines -= {edit.line for edit in self.rows if edit.kind != "insert"}
            self.rows += [striking_out(self.game, number, slips) for number in lines]
            return
        first, last = self._spot(run[0].index, "action"), self._spot(run[-1].index, "action")
        text = self._cell(first)
        if first.column != last.column:
            raise _CannotSay
        if (after := re.compile(_LINK).match(text, last.end)) and text[after.end() :][:1].isalpha():
            self._patch(structs.replace(first, end=after.end()), "", slips)
        else:
            before = re.search(f"{_LINK}$", text[: first.start][-40:])
            start = first.start - len(before[0] if before else "")
            self._patch(structs.replace(first, start=start, end=last.end), "", slips)

    def _insert(self, turn: Sequence[Change], changes: Sequence[Change]) -> None:
        """Write in one player's missing actions, which all belong before the same event."""
        actions = [change.event for change in turn if isinstance(change.event, Action)]
        before, slips, player = turn[0].index, turn[0].slips, actions[0].player
        line = self.game.line(before)
        if self.layout.columns:
            for action in actions:
                (row,) = table_rows(action, self.language)
                self._add_row(line, {self.layout.columns.get(f, -1): str(value) for f, value in row.items()}, slips)
            return
        placed, link = self._placed(changes), self._link()
        text = link.join(write_action(action, self.language) for action in actions)
        previous = [entry for entry in placed if entry[0] < before][-1:]
        following = [entry for entry in placed if entry[0] >= before][:1]
        for index, name, spot in previous + following:
            if name == player and spot.line not in self.trusted:
                edge = spot.end if index < before else spot.start
                self._patch(
                    structs.replace(spot, start=edge, end=edge), link + text if index < before else text + link, slips
                )
                return
        if previous and following and previous[0][2].line == following[0][2].line in self.trusted:
            raise _CannotSay
        # The player's other turns show how one is written.
        index, _, like = next((entry for entry in placed if entry[1] == player), (0, "", Spot(line, 0)))
        named = self.layout.spots[index].get(("player", ""))
        if named is None and like.column:
            row_of_round = previous[0][2].line if previous and previous[0][2].column < like.column else line
            if self._cell(cell := Spot(row_of_round, like.column, 0, _WHOLE_CELL)).strip(" -"):
                raise _CannotSay
            self._patch(cell, text, slips)
        elif named and named.column != like.column:
            self._add_row(line, {named.column: written(player), like.column: text}, slips)
        else:
            self._add_row(line, {like.column: f"{written(player)}: {text}"}, slips)

    def _link(self) -> str:
        """What this sheet puts between the two actions of a turn."""
        for one, other in pairwise(spots.get(("action", "")) for spots in self.layout.spots):
            if one and other and (one.line, one.column) == (other.line, other.column):
                between = self._cell(one)[one.end : other.start]
                if between.strip() not in ("", "+", "|") and re.fullmatch(_LINK, between):
                    return between
        return " / " if self.layout.separator == ";" else "; "

    def _placed(self, changes: Sequence[Change]) -> list[tuple[int, str, Spot]]:
        """The actions that stay, each with its player as the changes have it."""
        now = {c.index: c.event if c.kind == "replace" else None for c in changes if c.kind != "insert"}
        events = ((index, now.get(index, event)) for index, event in enumerate(self.game.events))
        return [
            (index, event.player, spot)
            for index, event in events
            if isinstance(event, Action) and (spot := self.layout.spots[index].get(("action", "")))
        ]

    def _add_row(self, line: int, by_column: dict[int, str], slips: Slips) -> None:
        if -1 in by_column:
            raise _CannotSay
        # As wide as its neighbor, which in Markdown has an empty cell beyond the last pipe.
        width = max(max(by_column) + 1, len(self.layout.cells.get(line, ())))
        self.rows.append(row_edit(self.layout, line, "insert", [by_column.get(c, "") for c in range(width)], slips))
