"""Tables with a column for each thing and a row for each action or player: move tables and tallies."""

from collections.abc import Callable
from itertools import groupby

from hamlog.formats.grid.rows import Row
from hamlog.formats.sheets.draft import Draft
from hamlog.formats.sheets.games import Games
from hamlog.formats.sheets.headers import FIGURES, Header, is_figure, label_in, matters
from hamlog.formats.sheets.lines import NO_PLAYERS, add_moves, add_note, add_written
from hamlog.formats.sheets.table import Table, add_figure, is_mark, sat_out
from hamlog.model.cards import SEATS
from hamlog.model.problems import Unreadable
from hamlog.model.words import did_you_mean, name_key, shortened
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash, is_uncalculated, number_in
from hamlog.notation.moves import begins_with_verb, read_moves
from hamlog.notation.names import Seating, name_in, unquoted

# How each action's columns read as the move notation.
_PHRASES = {
    "take": {"row": "{}", "took": "({})", "refill": "+ {}"},
    "block": {"count": "{}", "color": "{}"},
    "score": {"giver": "from {}", "gift": "({})"},
    "foul": {"color": "{}"},
}
_DETAILS = ("row", "took", "refill", "color", "count", "giver", "gift", *FIGURES)


class _Columns(Table):
    def __init__(self, games: Games, header: Header, row: Row, following: Callable[[], list[Row]]) -> None:
        self.games = games
        self.following = following
        self.header = header
        self.line = row.line
        self.columns: dict[str, int] = {}
        self.twice: str | None = None
        self._game = self._date = Cell("")
        self._warned: set[int] = set()
        self._hints: dict[str, str] = {}
        for column, kind in self._kinds(following()).items():
            if kind in self.columns and kind not in ("remark", "index", "summary", "round"):
                self.twice = row.texts[column]
            self.columns.setdefault(kind, column)

    def _kinds(self, below: list[Row]) -> dict[int, str]:
        kinds = dict(self.header.labels)
        scores = [column for column, kind in kinds.items() if kind in ("score", "total")]
        if len(scores) == 2 and "hand" in kinds.values() and "pile" not in kinds.values():
            # As in "Punkte, Handkarten, Gesamt", where the points are those of the pile.
            kinds[scores.pop(0)] = "pile"
        named = [column for column in scores if kinds[column] == "score"] or scores[:1]
        return kinds | dict.fromkeys(scores, "summary") | dict.fromkeys(named, "score")

    def cell(self, cells: list[Cell], kind: str) -> Cell:
        column = self.columns.get(kind, -1)
        return cells[column] if 0 <= column < len(cells) else Cell("", cells[0].line, column)

    def draft(self, cells: list[Cell], *, for_moves: bool) -> Draft:
        """The row's game, which is a new one where the game or the date changes."""
        game, date, draft = self.cell(cells, "game"), self.cell(cells, "date"), self.games.current
        if draft and (
            (game.text and self._game.text and words.fold(game.text) != words.fold(self._game.text))
            or (date.text not in ("", self._date.text) and draft.date_of(date.text) != draft.date_of(self._date.text))
            or (game.text and not self._game.text)
        ):
            self.games.close_if_begun()
        self._game, self._date = game if game.text else self._game, date if date.text else self._date
        return self.games.draft(cells[0].line, for_moves=for_moves)

    def check(self, draft: Draft, cells: list[Cell], *, first: bool) -> None:
        """Take the date, and see that nothing in the row is lost."""
        if self.twice:
            raise Unreadable(f'There are two columns for "{self.twice}". Keep one column for each thing.', self.line)
        if first and self._date.text:
            draft.set_date(self._date)
        for column, cell in enumerate(cells):
            if cell.text and column not in self.header.labels and column not in self.columns.values():
                self._pass_over(draft, cell, self.header.others.get(column))

    def _pass_over(self, draft: Draft, cell: Cell, head: str | None) -> None:
        if head:
            if head not in self._hints:
                self._hints[head] = did_you_mean(head, words.spellings(words.LABELS, but="remark"))
            if self._hints[head] or matters(cell.text):
                raise Unreadable(f'The column "{shortened(head)}" is not understood.{self._hints[head]}', self.line)
        if cell.column not in self._warned and (head or matters(cell.text)):
            self._warned.add(cell.column)
            column = f'The column "{shortened(head)}"' if head else f"Column {cell.column + 1}, which has no heading,"
            draft.warn(cell.line, f"{column} was passed over.")


class MoveTable(_Columns):
    def fits(self, cells: list[Cell]) -> bool:
        action = self.cell(cells, "action").text
        seating = self.games.current and self.games.current.seating
        named = not seating or not label_in(self.cell(cells, "player").text)
        return named and (words.fold(action) in words.VERBS or words.HEADINGS.get(words.fold(action)) is not None)

    def read(self, cells: list[Cell]) -> None:
        draft = self.draft(cells, for_moves=True)
        self.check(draft, cells, first=not draft.has_body)
        seating = draft.seating or self._seat_by_first_round(draft, cells)
        action, player = self.cell(cells, "action"), self.cell(cells, "player")
        key = words.fold(action.text)
        details = {kind: cell for kind in _DETAILS if (cell := self.cell(cells, kind)).text and not is_dash(cell.text)}
        name = seating.resolve(player.text, player.line) if player.text else draft.last_player
        kind = words.HEADINGS.get(key)
        if kind == "note":
            add_note(draft, self.cell(cells, "remark").text, action.line)
        elif not action.text and not details:
            draft.last_player = name
        elif name is None:
            raise Unreadable("The row does not say which player acts.", action.line)
        elif key in words.VERBS and not (kind == "result" and details.keys() == {"score"}):
            self._read_action(draft, seating, name, cells, details)
        elif kind in ("result", "tally", "winner"):
            self._read_claim(draft, name, cells, details, kind)
        elif details and not begins_with_verb(action.text):
            hint = did_you_mean(action.text, words.spellings(words.VERBS))
            raise Unreadable(f'"{shortened(action.text)}" is no action: take, block, score or foul.{hint}', action.line)
        else:
            self._refuse_unused(action, details, ())
            add_moves(draft, action, name, names_first=False)

    def _seat_by_first_round(self, draft: Draft, cells: list[Cell]) -> Seating:
        """Without a Players row, the players are those who act before the first of them acts again."""
        texts = [self.cell(row, "player").text for row in (cells, *(row.cells() for row in self.following()))]
        turns = [name for name, _ in groupby(filter(None, texts), name_key)]
        count = turns.index(turns[0], 1) if turns and turns[0] in turns[1:] else 0
        if count not in SEATS:
            raise Unreadable(NO_PLAYERS, cells[0].line)
        names = {name_key(text): name_in(text, cells[0].line) for text in reversed(texts)}
        return draft.seat([names[turn] for turn in turns[:count]], cells[0].line)

    def _read_action(
        self, draft: Draft, seating: Seating, name: str, cells: list[Cell], details: dict[str, Cell]
    ) -> None:
        action = self.cell(cells, "action")
        phrases = _PHRASES[words.VERBS[words.fold(action.text)]]
        self._refuse_unused(action, details, tuple(phrases))
        parts = [action.text]
        for kind, phrase in phrases.items():
            if cell := details.get(kind):
                number = number_in(cell.text) if kind in ("row", "count") else None
                parts.append(phrase.format(cell.text if number is None else number))
        draft.notice_language(action.text)
        draft.has_moves = True
        written = read_moves(Cell(" ".join(parts), action.line), seating, name, names_first=False)
        if len(written) != 1:
            raise Unreadable("A row of a move table holds one action.", action.line)
        draft.columns = self.columns
        add_written(draft, [(written[0][0], {})], action.line)

    def _read_claim(self, draft: Draft, name: str, cells: list[Cell], details: dict[str, Cell], kind: str) -> None:
        self._refuse_unused(self.cell(cells, "action"), details, FIGURES)
        for field in (*FIGURES, "winner"):
            cell = self.cell(cells, field)
            if field in details or (field == "winner" and kind == "result" and field in self.columns):
                add_figure(draft, field, name, cell)
        if kind == "winner":
            draft.figure("winner", name, 1, self.cell(cells, "player").spot())

    def _refuse_unused(self, action: Cell, details: dict[str, Cell], used: tuple[str, ...]) -> None:
        for kind, cell in details.items():
            if kind not in used:
                message = f'"{shortened(action.text)}" has no {kind}, but that column says "{shortened(cell.text)}".'
                raise Unreadable(message, action.line)


class TallyTable(_Columns):
    def _kinds(self, below: list[Row]) -> dict[int, str]:
        kinds = super()._kinds(below)
        first = min(column for column, kind in kinds.items() if kind in FIGURES)
        if "player" not in kinds.values() and first and first - 1 not in kinds | self.header.others:
            kinds[first - 1] = "player"
        if "game" not in kinds.values():
            for column, kind in kinds.items():
                under = [row.texts[column : column + 1] for row in below[:2]]
                # A column of numbers counts games unless it counts each row.
                if kind == "round" or (kind == "index" and len(under) == 2 and under[1] in (under[0], [""], [])):
                    return kinds | {column: "game"}
        return kinds

    def fits(self, cells: list[Cell]) -> bool:
        return any(is_figure(self.cell(cells, field).text) for field in FIGURES)

    def read(self, cells: list[Cell]) -> None:
        player = self.cell(cells, "player")
        figures = {field: self.cell(cells, field) for field in FIGURES if field in self.columns}
        if self._is_totals(cells, figures):
            self.games.close_if_begun()
            return
        filled = [cell for cell in figures.values() if cell.text and not is_uncalculated(cell.text)]
        if "player" in self.columns and not player.text and all(number_in(cell.text) == 0 for cell in filled):
            # Formulas that were filled down beyond the last player, or a game's number on a row of its own.
            self.games.close_if_begun()
            self._game = self.cell(cells, "game") if self.cell(cells, "game").text else self._game
            self._date = self.cell(cells, "date") if self.cell(cells, "date").text else self._date
            return
        draft = self.draft(cells, for_moves=False)
        if player.text and sat_out(figures) and not self._is_true_zero(figures):
            draft.warn(player.line, f'"{shortened(player.text)}" has no figures, and was left out of the game.')
            return
        first = not draft.has_figures
        name = draft.player(self.games.full_name(player.text), player.line)
        self.check(draft, cells, first=first)
        if "player" not in self.columns:
            raise Unreadable('A tally needs a column "player".', self.line)
        if not player.text:
            raise Unreadable("These figures have no player.", player.line)
        if ("pile" in figures) != ("hand" in figures):
            raise Unreadable('A tally needs the columns "pile" and "hand", or "score", or all three.', self.line)
        for field, cell in figures.items():
            add_figure(draft, field, name, cell)
        if "winner" in self.columns:
            self._read_winner(draft, name, self.cell(cells, "winner"))

    def _is_true_zero(self, figures: dict[str, Cell]) -> bool:
        """A 0 without counts is a score, and no idle formula, where others have scores without counts too."""
        if "score" not in figures or number_in(figures["score"].text) != 0:
            return False
        draft, line = self.games.current, figures["score"].line
        if draft and draft.names:
            return not draft.total("pile")
        below = [row.cells() for row in self.following()[: min(SEATS) - 1] if row.line < line + min(SEATS)]
        return any(number_in(self.cell(row, "score").text) and not self.cell(row, "pile").text for row in below)

    def _read_winner(self, draft: Draft, name: str, cell: Cell) -> None:
        if is_mark(cell.text):
            add_figure(draft, "winner", name, cell)
        else:
            draft.name_winners([cell])

    def _is_totals(self, cells: list[Cell], figures: dict[str, Cell]) -> bool:
        labels = [self.cell(cells, kind).text for kind in ("player", "game", "date")]
        if not labels[0] and cells[0].text:
            labels.append(cells[0].text)
        if any(text and not text[0].isdigit() and label_in(text) in ("total", "summary") for text in labels):
            return True
        draft = self.games.current
        # Without a label, a row is the totals only if it really is their sum.
        return (
            not labels[0]
            and draft is not None
            and all(
                number_in(cell.text) in (draft.total(field), -draft.total(field))
                for field, cell in figures.items()
                if cell.text and not is_uncalculated(cell.text)
            )
        )

    def skip_gap(self, following: list[Row]) -> None:
        """An empty row ends a game, unless it parts rows that could not be games of their own."""
        draft = self.games.current
        if draft is None or draft.seating:
            self.games.close_if_begun()
            return
        names = []
        for offset, row in enumerate(following[: min(SEATS)]):
            if row.line != following[0].line + offset or not self.fits(cells := row.cells()):
                break
            names.append(name_key(unquoted(self.cell(cells, "player").text)))
        seated = [name_key(name) for name in draft.names[: 2 * max(SEATS)]]
        too_few = min(len(names), len(seated)) < min(SEATS)
        if names and names[0] not in seated and too_few and len(seated) + len(names) <= max(SEATS):
            draft.warn(following[0].line - 1, "This empty row was passed over, as it stands inside a game.")
        else:
            self.games.close_if_begun()
