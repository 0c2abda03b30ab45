"""One tab, row by row: each is a title, a heading, a header, a row of the table above, or free text."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from hamlog.formats.grid.rows import Row, Tab
from hamlog.formats.log import jsonl
from hamlog.formats.sheets import lines
from hamlog.formats.sheets.across import Across
from hamlog.formats.sheets.columns import MoveTable, TallyTable
from hamlog.formats.sheets.draft import Draft
from hamlog.formats.sheets.games import Games
from hamlog.formats.sheets.headers import LOOKAHEAD, Header, header_at, is_figure, label_in, names_column
from hamlog.formats.sheets.table import Table
from hamlog.model.cards import SEATS
from hamlog.model.game import Game
from hamlog.model.problems import Unreadable
from hamlog.model.words import did_you_mean, shortened
from hamlog.notation.cells import Cell, joined
from hamlog.notation.dates import is_date
from hamlog.notation.headings import Heading, heading_in
from hamlog.notation.moves import looks_like_move
from hamlog.notation.names import without_bullet
from hamlog.notation.tokens import split_comment


def read_tab(file: str, tab: Tab, *, day_first: bool | None = None) -> Iterator[Game]:
    for draft in _TabReader(tab.rows, Games(day_first=day_first)).drafts():
        has_players = draft.seating is not None or bool(draft.names)
        if draft.failure or (has_players and not draft.is_totals):
            yield draft.finish(file, tab)


class _TabReader:
    def __init__(self, rows: list[Row], games: Games) -> None:
        self.rows = rows
        self.games = games
        self.table: Table | None = None
        self.index = -1
        self._begun = False

    def drafts(self) -> Iterator[Draft]:
        while self.index + 1 < len(self.rows):
            self._read_next_row()
            # The last game waits, since a heading or a warning at the very end is its own.
            while len(self.games.drafts) > 1:
                yield self.games.drafts.pop(0)
        self._finish_table()
        self.games.finish()
        yield from self.games.drafts

    def _read_next_row(self) -> None:
        self.index += 1
        row = self.rows[self.index]
        if self.index and row.line > self.rows[self.index - 1].line + 1:
            self._skip_gap()
        try:
            if sum(map(len, row.texts)) > jsonl.MAX_LINE:
                row = Row(row.line, [shortened(row.texts[0], 400)])
                raise Unreadable(jsonl.LINE_TOO_LONG, row.line)
            self._read(row)
        except Unreadable as error:
            self._finish_table()
            self.games.draft(row.line).fail(error)
        if self.games.current:
            self.games.current.keep(row)

    def _finish_table(self) -> None:
        if self.table:
            self.table.finish()

    def _following(self, count: int = LOOKAHEAD) -> list[Row]:
        return self.rows[self.index + 1 : self.index + 1 + count]

    def _skip_gap(self) -> None:
        if self.table:
            self.table.skip_gap(self.rows[self.index : self.index + LOOKAHEAD])
        elif (draft := self.games.current) and not draft.has_moves and len(draft.names) >= min(SEATS):
            # Sums that are typed with an empty line after each are still one game.
            before = self.rows[self.index - 2 : self.index]
            close_together = len(before) == 2 and before[1].line == before[0].line + 1
            heading = heading_in(_filled(self.rows[self.index]))
            if close_together and not (heading and heading.kind in ("winner", "result", "total")):
                self.games.close_if_begun()

    def _read(self, row: Row) -> None:
        cells, filled = row.cells(), _filled(row)
        if self.table and self.table.fits(cells):
            self.table.read(cells)
            return
        line = joined(filled)
        if not any(map(str.isalnum, line.text)) and not line.text.startswith("# "):
            return
        header = header_at(self.rows, self.index) if len(filled) > 1 else None
        # "#12 Anna: take 3" numbers a turn.
        if line.text.startswith("#") and not (header or (line.text[1:2].isdigit() and looks_like_move(line.text))):
            self._read_comment(line)
            return
        heading = (
            None
            if self._starts_with_player(line) and looks_like_move(line.text)
            else heading_in(_without_comment(filled))
        )
        if heading and heading.kind == "players" and (header is None or header.kind == "across"):
            self._read_players(heading, row, header)
        elif header:
            self._read_header(header, row)
        elif heading:
            self._read_heading(heading, row)
        elif len(filled) == 1 and self._is_title(line):
            self._pass_title(line)
        elif self.table and not (self._starts_with_player(line) and looks_like_move(line.text)):
            self.table.read(cells)
        else:
            self._read_text(line)
        if heading and not header and heading.kind != "note" and len(filled) == 1 and self.games.current:
            lines.add_note(self.games.current, split_comment(filled[-1])[1], row.line)

    def _starts_with_player(self, line: Cell) -> bool:
        seating = self.games.current and self.games.current.seating
        return seating is not None and line.text.replace(",", ":").partition(":")[0] in seating.names

    def _read_comment(self, line: Cell) -> None:
        heading = heading_in([line])
        draft = self.games.current
        if heading and heading.kind == "game" and draft and not draft.seating:
            self._read_heading(heading, self.rows[self.index])
        elif draft:
            self._finish_table()
            lines.add_note(draft, line.text[1:].strip(), line.line)

    def _read_players(self, heading: Heading, row: Row, header: Header | None) -> None:
        self._finish_table()
        self._begun = True
        names = {cell.column: cell.text for cell in heading.values if cell.offset == 0}
        listed = [] if heading.values else self._take_names()
        if listed:
            heading = replace(heading, values=[Cell(without_bullet(one.texts[0]), one.line) for one in listed])
        if header and "game" not in header.labels.values():
            heading = replace(heading, values=[cell for cell in heading.values if cell.column in header.others])
        self.games.set_up(heading, row)
        for one in listed:
            self.games.draft(row.line).keep(one)
        if len(names) == len(heading.values) > 1 or header:
            self.table = Across(self.games, header or Header("across", {}, names), row.line)
            self.games.header_rows = [row]
        elif isinstance(self.table, Across):
            self.table = None

    def _take_names(self) -> list[Row]:
        """The names below a heading that has none, one to a line."""

        def is_name(row: Row) -> bool:
            text = without_bullet(row.texts[0])
            return (
                len(_filled(row)) == 1
                and text.replace(" ", "").replace("-", "").isalpha()
                and not heading_in(_filled(row))
            )

        rows = list(takewhile(is_name, self._following(2 * max(SEATS))))
        self.index += len(rows)
        return rows

    def _read_header(self, header: Header, row: Row) -> None:
        self._finish_table()
        self._begun = True
        draft = self.games.current
        # The counts below a game's moves are its own; a second table of moves or figures is a new game.
        if draft and (draft.has_figures or draft.failure or (draft.has_moves and header.kind == "down")):
            self.games.close_if_begun()
        self.games.header_rows = [row]
        match header.kind:
            case "moves":
                self.table = MoveTable(self.games, header, row, self._following)
            case "tally":
                self.table = TallyTable(self.games, header, row, self._following)
            case "across":
                self.table = Across(self.games, header, row.line)
            case "down":
                self._read_turned(header, [row, *self._take_block()])
            case "summary":
                self._take_block()
                self.table = None
                self.games.warn(row.line, "This table sums up several games, and was passed over.")

    def _take_block(self) -> list[Row]:
        """The rows of a table that is read as a whole, up to an empty row."""
        first = self.rows[self.index + 1].line if self._following(1) else 0
        numbered = takewhile(lambda entry: entry[1].line == entry[0], enumerate(self._following(), first))
        block = [row for _, row in numbered]
        self.index += len(block)
        return block

    def _read_turned(self, header: Header, block: list[Row]) -> None:
        """Players down and rounds or games across: the same as the other way round, column by column."""
        self.games.header_rows = block
        names_at = names_column(header.labels, min(header.labels | header.others))
        width = max(len(row.texts) for row in block)
        grid = [Row(row.line, row.texts + [""] * (width - len(row.texts))).cells() for row in block]
        names, *columns = list(zip(*grid, strict=True))[names_at:]
        labels = {index: kind for index, cell in enumerate(names) if (kind := label_in(cell.text))}
        heads = {index: cell.text for index, cell in enumerate(names) if index and cell.text and index not in labels}
        self.table = Across(self.games, Header("across", labels, heads), block[0].line)
        for column in columns:
            try:
                self.table.read(list(column))
            except Unreadable as error:
                self.games.draft(block[0].line).fail(error)
        self._finish_table()
        self.table = None

    def _read_heading(self, heading: Heading, row: Row) -> None:
        draft = self.games.current
        if heading.kind in ("game", "round"):
            self._finish_table()
            if heading.kind == "game" or (draft and not draft.has_moves):
                self.games.close_if_begun()
            rest = heading.value if heading.values else None
            if rest and is_date(rest.text.strip(" -–:,()")):
                self.games.set_up(Heading("date", "", [Cell(rest.text.strip(" -–:,()"), rest.line, -1)], row.line), row)
            elif rest and any(map(str.isdigit, rest.text)):
                self._read_text(rest)
        elif heading.kind in ("result", "total", "tally", "winner", "note"):
            self._finish_table()
            if heading.kind in ("result", "total") and self.games.count > 1 and not (draft and draft.seating):
                # After several games' sums, such a line is about all of them, or else is one more game.
                if heading.kind == "total" and (draft is None or draft.has_figure("score")):
                    self.games.begin_totals(row.line)
                elif draft and draft.has_figure("score"):
                    self.games.close()
                draft = self.games.current
            if draft or (heading.kind != "note" and heading.kind != "winner" and lines.sums_in(heading.value, None)):
                lines.add_closing(self.games.draft(row.line), heading)
                self._begun = True
            elif self._begun and heading.kind == "winner" and self.games.drafts:
                lines.add_closing(self.games.drafts[-1], heading)
            elif self._begun and heading.values:
                self.games.warn(row.line, "This line belongs to no game, and was passed over.")
        else:
            self._finish_table()
            self.games.set_up(heading, row)

    def _is_title(self, line: Cell) -> bool:
        """Free text is a title if it stands just above a game, and could not be part of the one before."""
        if not self._begun or looks_like_move(line.text) or self._starts_with_player(line) or "=" in line.text:
            return False
        draft = self.games.current
        if draft and not draft.has_moves and not draft.seating and lines.sums_in(line, draft) and not self.table:
            return False
        for index in range(self.index + 1, min(self.index + 4, len(self.rows))):
            filled = _filled(self.rows[index])
            heading = heading_in(filled)
            if header_at(self.rows, index) or (heading and heading.kind in ("players", "game")):
                return True
            if draft is None and not self.table and "=" in filled[0].text:
                return True
            if not heading and any(map(str.isdigit, joined(filled).text)):
                break
        return False

    def _pass_title(self, line: Cell) -> None:
        self.games.warn(line.line, f'"{shortened(line.text)}" was read as a title.')

    def _read_text(self, line: Cell) -> None:
        draft = self.games.current
        sums = lines.sums_in(line, draft)
        if sums and draft and draft.seating and not all(draft.seating.fitting(one.name) for one in sums):
            sums = sums if "=" in line.text else []
        following = [joined(_filled(row)) for row in self._following(2)]
        if sums and (draft or lines.begins_tally(sums, line, following)):
            self._begun = True
            lines.add_sums(self.games, sums, line)
        elif self._begun and not self.games.knows_players() and not looks_like_move(line.text):
            message = f'"{shortened(line.text)}" is not understood. A sum reads "Anna 31 - 4 = 27".'
            raise Unreadable(message, line.line)
        elif self._begun or looks_like_move(line.text):
            self._begun = True
            draft = self.games.draft(line.line, for_moves=True)
            lines.add_moves(draft, line, draft.last_player, names_first=True)
            draft.last_player = lines.bare_name(draft, line) or draft.last_player
        else:
            self._check_title(line)

    def _check_title(self, line: Cell) -> None:
        """Above the first heading anything may stand, except what is plainly meant as part of a game."""
        word, colon, _ = line.text.partition(":")
        if colon and (hint := did_you_mean(word, ("Players", "Spieler", "Rules", "Regeln"))) and len(word) < 9:
            raise Unreadable(f'"{word}" is no heading.{hint}', line.line)
        below = [row for row in self._following(1) if row.line == line.line + 1 and not heading_in(_filled(row))]
        if any(map(str.isdigit, line.text)) and any("=" in row.texts[0] for row in below):
            self._pass_title(line)
        if sum(is_figure(text) for text in self.rows[self.index].texts) > 1:
            self.games.warn(line.line, "This row has numbers, but stands above the header, and was passed over.")


def _filled(row: Row) -> list[Cell]:
    return [cell for cell in row.cells() if cell.text]


def _without_comment(cells: list[Cell]) -> list[Cell]:
    """In a table, "#" is no comment unless it is typed after a heading's colon."""
    if len(cells) > 1 or ((heading := heading_in(cells)) and heading.kind == "note"):
        return cells
    return [split_comment(cells[0])[0]]
