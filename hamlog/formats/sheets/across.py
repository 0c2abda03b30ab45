"""Tables with a column for each player: round grids and score pads."""

import re

from hamlog.formats.sheets.draft import COUNTS, Draft
from hamlog.formats.sheets.games import Games
from hamlog.formats.sheets.headers import Header, is_absent, is_figure, label_in, matters
from hamlog.formats.sheets.lines import add_moves
from hamlog.formats.sheets.table import Table, add_figure, is_mark, sat_out
from hamlog.model.problems import Unreadable
from hamlog.model.words import did_you_mean, shortened
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash, is_uncalculated, number_in
from hamlog.notation.dates import is_date
from hamlog.notation.moves import begins_with_verb, count_verbs, looks_like_move
from hamlog.notation.names import name_in

_ROW_KINDS = (*COUNTS, "score", "total", "winner", "summary", "remark")


def _is_label(text: str) -> bool:
    return label_in(text) in (*_ROW_KINDS, "game", "round")


class Across(Table):
    def __init__(self, games: Games, header: Header, line: int) -> None:
        self.games = games
        self.labels = header.labels
        self.heads = header.others
        self.line = line
        self._date: Cell | None = None
        self._round = ""
        # Rows wait here where a turn or a game's figures may go on in the next row.
        self._half_turns: list[tuple[int, Cell]] = []
        self._block: dict[str, list[Cell]] = {}
        self._totals = dict.fromkeys(self.heads, 0)
        self._games_summed = 0
        # Each game is one row, with a number or a date before it.
        self._numbered = False

    def _under_names(self, cells: list[Cell]) -> list[Cell]:
        last = cells[-1]
        return [cells[column] if column < len(cells) else Cell("", last.line, column) for column in self.heads]

    def _row_labels(self, cells: list[Cell]) -> list[Cell]:
        first = min(self.heads)
        return [
            cell
            for column, cell in enumerate(cells)
            if cell.text
            and self.labels.get(column) not in ("remark", "winner", "total", "score", "summary", "giver")
            and (column < first or column in self.labels or (column not in self.heads and _is_label(cell.text)))
        ]

    def fits(self, cells: list[Cell]) -> bool:
        filled = [cell.text for cell in self._under_names(cells) if cell.text]
        labels = self._row_labels(cells)
        kinds = [label_in(cell.text) for cell in labels]
        if "winner" in kinds:
            return all(map(is_mark, filled))
        filled = [text for text in filled if is_dash(text) or not is_absent(text)]
        if filled and begins_with_verb(filled[0]):
            return all(
                kind in ("game", "round", "date")
                or (not kind and len(cell.text) < 6 and any(map(str.isdigit, cell.text)))
                for kind, cell in zip(kinds, labels, strict=True)
            )
        return all(map(is_figure, filled)) and (len(filled) > 1 or any(kind in _ROW_KINDS for kind in kinds))

    def read(self, cells: list[Cell]) -> None:
        under, labels = self._under_names(cells), self._row_labels(cells)
        if len(labels) == sum(bool(cell.text) for cell in cells) == 1 and not _is_label(labels[0].text):
            self._read_caption(labels[0])
            return
        kind = self._kind(labels)
        texts = [cell.text for cell in under if not is_absent(cell.text)]
        if kind is None and any(begins_with_verb(text) or looks_like_move(text) for text in texts):
            self._read_turns(cells, labels)
            return
        self._finish_turns()
        if kind in ("summary", "remark") or not (kind in ("pile", "hand") or any(cell.text for cell in under)):
            return
        draft = self.games.current
        of_moves = draft is not None and draft.has_moves
        if kind is None and of_moves and not any(is_figure(cell.text) for cell in under):
            self._read_turns(cells, labels)
            return
        kind = self._place(kind, under, labelled=bool(labels), of_moves=of_moves)
        if kind is None:
            return
        self._note_date(labels)
        self._block[kind] = under
        self._check_margins(cells, self._draft(under[0].line, for_moves=False))

    def _place(self, kind: str | None, under: list[Cell], *, labelled: bool, of_moves: bool) -> str | None:
        """Which of a game's figures the row holds, after ending the game before. None for a row of totals."""
        block = self._block
        if kind == "total" and {"score", "hand"} <= block.keys() and "pile" not in block:
            # As in "Punkte, Handkarten, Gesamt", where the points are those of the pile.
            block["pile"] = block.pop("score")
        if (
            "score" not in block
            and (of_moves or "pile" in block)
            and (kind == "total" or (kind is None and (of_moves or not labelled)))
        ):
            return "score"
        below_games = self._numbered and "score" in block
        if kind == "total" or (kind == "score" and below_games) or (not labelled and self._sums_up(under)):
            self.finish()
            return None
        if kind is None or kind in block or (kind in COUNTS and {"score", "pile"} <= block.keys()):
            self._next_game()
        self._numbered = kind is None and labelled
        return kind or "score"

    def _read_caption(self, cell: Cell) -> None:
        """A row with nothing but a label: a round that was not played, or the name of the next game."""
        if matters(cell.text) and number_in(cell.text) is None:
            raise Unreadable(f'"{shortened(cell.text)}" stands under no player\'s name.', cell.line)
        if self._block:
            self._next_game()
        if number_in(cell.text) is None:
            self.games.warn(cell.line, f'"{shortened(cell.text)}" was read as a title.')

    def _kind(self, labels: list[Cell]) -> str | None:
        kind = None
        for cell in labels:
            found = label_in(cell.text)
            if found in _ROW_KINDS:
                kind = found
            elif words.fold(cell.text) in words.STATISTICS:
                kind = "summary"
            elif not (found or any(map(str.isdigit, cell.text)) or self.labels.get(cell.column) in ("game", "round")):
                if "score" in self._block:
                    self._next_game()
                hint = did_you_mean(cell.text, words.spellings(words.LABELS, but="remark"))
                raise Unreadable(f'The row "{shortened(cell.text)}" is not understood.{hint}', cell.line)
        return kind

    def _note_date(self, labels: list[Cell]) -> None:
        for cell in labels:
            if self.labels.get(cell.column) == "date" or is_date(cell.text):
                self._date = cell

    def _sums_up(self, under: list[Cell]) -> bool:
        """Without a label, a row is the totals only if it really is the sum of the games above."""
        waiting = [number_in(cell.text) or 0 for cell in self._block.get("score", [])] or [0] * len(under)
        sums = [total + score for total, score in zip(self._totals.values(), waiting, strict=True)]
        if (
            self._games_summed + ("score" in self._block) < 2 - self._numbered
            or [number_in(cell.text) for cell in under] != sums
        ):
            return False
        self.games.warn(under[0].line, "This row is the sum of those above, so it was not counted as a game.")
        return True

    def _draft(self, line: int, *, for_moves: bool) -> Draft:
        draft = self.games.draft(line)
        if for_moves and draft.seating is None:
            draft.seat([name_in(head, self.line) for head in self.heads.values()], self.line)
        return draft

    def _check_margins(self, cells: list[Cell], draft: Draft) -> None:
        for column, cell in enumerate(cells):
            if self.labels.get(column) == "winner" and cell.text and not is_uncalculated(cell.text):
                draft.name_winners([cell])
            elif column > min(self.heads) and column not in self.heads | self.labels and matters(cell.text):
                draft.warn(cell.line, f'"{shortened(cell.text)}" stands under no name, and was passed over.')

    def _read_turns(self, cells: list[Cell], labels: list[Cell]) -> None:
        turns, margins = [], []
        for column, cell in enumerate(cells):
            # A name may head two columns, one for each action.
            second = column - 1 in self.heads and column not in self.labels and begins_with_verb(cell.text)
            is_turn = column in self.heads or second
            margins.append(Cell("") if is_turn else cell)
            if is_turn and cell.text and not is_dash(cell.text):
                turns.append((column if column in self.heads else column - 1, cell))
        label = " ".join(cell.text for cell in labels)
        if self._half_turns and label in ("", self._round):
            self._half_turns = sorted(self._half_turns + turns, key=lambda turn: turn[0])
            self._finish_turns()
            return
        self._finish_turns()
        starts_over = re.findall(r"\d+", label)[-1:] == ["1"] and self._round not in ("", label)
        if self._block or starts_over or (self.games.current and self.games.current.has_figures):
            self._next_game()
        self._round, self._half_turns = label, turns
        self._check_margins(margins, self._draft(cells[0].line, for_moves=True))
        if not label or len(turns) != len(self.heads) or any(count_verbs(cell.text) > 1 for _, cell in turns):
            self._finish_turns()

    def _finish_turns(self) -> None:
        turns, self._half_turns = self._half_turns, []
        for column, cell in turns:
            draft = self._draft(cell.line, for_moves=True)
            try:
                name = draft.seating.resolve(self.heads[column], self.line) if draft.seating else None
                add_moves(draft, cell, name, names_first=False)
            except Unreadable as error:
                draft.fail(error)

    def finish(self) -> None:
        self._finish_turns()
        self._finish_block()

    def _next_game(self) -> None:
        self.finish()
        self.games.close_if_begun()

    def _finish_block(self) -> None:
        block, self._block = self._block, {}
        if not block:
            return
        draft = self._draft(min(cells[0].line for cells in block.values()), for_moves=False)
        try:
            self._add_block(draft, block)
        except Unreadable as error:
            draft.has_figures = True
            draft.fail(error)

    def _add_block(self, draft: Draft, block: dict[str, list[Cell]]) -> None:
        if self._date and not draft.has_moves:
            draft.set_date(self._date)
        self._games_summed += 1
        if any(number_in(cell.text) for cell in block.get("score", ())):
            block = {field: cells for field, cells in block.items() if any(cell.text for cell in cells)}
        for index, (column, head) in enumerate(self.heads.items()):
            cells = {field: block[field][index] for field in (*COUNTS, "score", "winner") if field in block}
            if draft.has_moves or not sat_out(cells):
                name = draft.player(head, self.line)
                for field, cell in cells.items():
                    add_figure(draft, field, name, cell)
            if "score" in cells:
                self._totals[column] += number_in(cells["score"].text) or 0
