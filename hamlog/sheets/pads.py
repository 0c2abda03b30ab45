"""Tables with a column for each player and several rows for a game: a score pad, a round grid, or both in one."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from hamlog.grid.strips import Strip
from hamlog.messages import message
from hamlog.messages.phrases import hint
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation.cells import STROKES, Cell
from hamlog.notation.names import bare_name
from hamlog.notation.roles import COUNTS, FIELDS, Role
from hamlog.notation.titles import is_plain_title
from hamlog.notation.verbs import verbs_in
from hamlog.notation.vocabulary import spellings
from hamlog.sheets.blocks import TableBlock
from hamlog.sheets.drafts import Draft, Figure, Turn
from hamlog.sheets.looks import Look, look
from hamlog.sheets.records import Record, Records
from hamlog.sheets.tables import GameRows, add_winners, declare

# No whole game has fewer takes, even with a slip or two.
_FEWEST_TAKES = 37


def is_pad(records: Records) -> bool:
    if not all(chair.player and len(chair.figures) == 1 for chair in records.chairs):
        return False
    first = min((chair.figures[Role.SCORE] for chair in records.chairs), default=0)
    row_labels = {text for row in records.block.rows for text in row.texts[:first]}
    has_fields = any(look(text) is Look.WORDS and labels.label_in(text) in FIELDS for text in row_labels)
    return has_fields or records.has_signs or has_turns(records.block)


def has_turns(block: TableBlock) -> bool:
    return any(_is_round(row.texts[1:] or row.texts) for row in block.rows[:10])


def _is_round(texts: Sequence[str]) -> bool:
    looks = list(map(look, texts))
    return looks.count(Look.MOVE) > looks.count(Look.SCORE)


class Pad(GameRows):
    def __init__(self, records: Records) -> None:
        super().__init__(records)
        self.sheet = records.sheet
        self.seats = [(chair.player, chair.figures[Role.SCORE]) for chair in records.chairs]
        self.game: Draft | None = None
        self.fields: set[Role] = set()
        self.round: Record | None = None
        self.has_bare_rows = False
        roles = {labels.label_in(text) for row in records.block.rows for text in row.texts[:2]}
        self.has_counts, self.has_piles = not roles.isdisjoint(COUNTS), Role.PILE in roles

    def read(self) -> None:
        for record in self.records:
            texts = [record.strip.text(index) for _, index in self.seats]
            if all(map(labels.is_absence, texts)) and record.role not in (Role.WINNER, *self._open_counts()):
                self.records.pass_over(record.strip, Role.UNFILLED)
            elif record.role is None and (_is_round(texts) or (self.round and Look.SCORE not in map(look, texts))):
                self._read_round(record)
            else:
                self._read_figures(record)
        self._end_game()

    def _open_counts(self) -> Sequence[Role]:
        """Below its piles, a row of dashes is a game's empty hands."""
        return COUNTS if Role.PILE in self.fields and Role.SCORE not in self.fields else ()

    def _end_game(self) -> None:
        if self.game:
            # Whoever has no figure at all sat out.
            played = {figure.player for figure in self.game.figures if figure.value and figure.field is not Role.WINNER}
            played |= {figure.player for figure in self.game.figures if look(figure.cell.text) is not Look.NOTHING}
            self.game.body = [one for one in self.game.body if not isinstance(one, Figure) or one.player in played]
            self.games.append(self.game)
        self.game, self.fields, self.round = None, set(), None

    def _read_figures(self, record: Record) -> None:
        # Below a row for each game, "Final score" is no further one.
        record = replace(record, role=Role.TOTAL) if record.role is Role.SCORE and self.has_bare_rows else record
        field = self._field_of(record)
        self.has_bare_rows |= record.role is None and field is Role.SCORE and not (self.has_counts or self.round)
        if field is None:
            self._end_game()
            self.read_row(record)
            return
        is_over = field in self.fields or (Role.SCORE in self.fields and (field in COUNTS or record.is_parted))
        if self.game is None or self.sheet.game is not self.game or is_over:
            self._end_game()
            self.game = self.records.open(record)
        self.fields.add(field)
        self.records.add(self.game, record, field)
        add_winners(self.records, self.game, record)
        for chair in self.records.chairs:
            self.game.enter(chair.player, field, self.records.figure_in(record.strip, chair.figures[Role.SCORE]))
            declare(self.records, self.game, chair, chair.player)
        if (record.role, field) == (Role.SCORE, Role.PILE) and not {Role.TOTAL, Role.SCORE} & {*self._below(record)}:
            self.game.doubt(message("questions.pile", text=shortened(record.label)), record.strip.line, record.label)
        if self._is_unknown(record) and not self.sheet.settings.accepts(record.label):
            guess = hint(record.label, spellings(labels.LABELS, but=Role.REMARK))
            said = message("sheets.unknown-row", label=shortened(record.label), hint=guess)
            self.game.faults.append(said.at(record.strip.line))

    def _is_unknown(self, record: Record) -> bool:
        return record.role is None and self.has_counts and not is_plain_title(record.label)

    def _below(self, record: Record) -> list[Role | None]:
        rows = self.records.block.rows[record.index + 1 : record.index + 3]
        return [labels.label_in(next(filter(None, row.texts))) for row in rows]

    def _field_of(self, record: Record) -> Role | None:
        """None for a row that is no part of a game: a total of several, or a remark."""
        if record.role in (Role.RANK, Role.WINNER) and self.has_bare_rows and self.game is None:
            return None
        if record.role in FIELDS:
            # In "Punkte, Handkarten, Gesamt" the points are the pile.
            is_pile = self._below(record)[:1] == [Role.HAND] and not self.has_piles
            return Role.PILE if record.role is Role.SCORE and is_pile else record.role
        lacks_score = bool(self.game) and Role.SCORE not in self.fields and bool(self.round or Role.PILE in self.fields)
        if self._is_unknown(record):
            return Role.BLOCKADE if Role.PILE in self.fields else Role.PILE
        return Role.SCORE if record.role is None or (record.role is Role.TOTAL and lacks_score) else None

    def _read_round(self, record: Record) -> None:
        before, starts_over = self.round, re.findall(r"\d+", record.label)[-1:] == ["1"]
        if before and self.game and self._are_halves(before, record):
            self._add_second_actions(self.game, before, record)
            return
        if self.game is None or self.fields or (starts_over and before and before.label != record.label):
            self._end_game()
            self.game = self._game_with_moves(record, starts_over=starts_over)
        self.round = record
        self.records.add(self.game, record, Role.MOVES)
        self.game.body += self._turns(record.strip)

    def _turns(self, strip: Strip) -> list[Turn]:
        """A column without a name has the second action of the player to its left."""
        turns, players, player = [], {index: name for name, index in self.seats}, None
        for index in range(self.seats[0][1], len(strip.texts)):
            player = players.get(index) or (None if self.records.block.header.text(index) else player)
            if player and strip.texts[index] and strip.texts[index] not in STROKES:
                turns.append(Turn(strip.cell(index), Cell(player, strip.line, -1)))
        return turns

    def _are_halves(self, first: Record, second: Record) -> bool:
        """A round may take two rows, the first with everyone's first action."""
        is_one_round = first.label != "" and second.label in ("", first.label) and second.index == first.index + 1
        return is_one_round and all(len(verbs_in(first.strip.text(index))) == 1 for _, index in self.seats)

    def _add_second_actions(self, game: Draft, first: Record, second: Record) -> None:
        self.records.add(game, second, Role.MOVES)
        turns = [*self._turns(first.strip), *self._turns(second.strip)]
        seats = [name for name, _ in self.seats]
        turns.sort(key=lambda turn: seats.index(turn.player.text) if turn.player else 0)
        game.body[-len(self._turns(first.strip)) :] = turns

    def _game_with_moves(self, record: Record, *, starts_over: bool) -> Draft:
        """The game of a Players line above, or the one whose rounds this table goes on with, or else a new one."""
        sheet, header = self.sheet, self.records.block.header
        names = list({name_key(name): bare_name(name) for name, _ in self.seats}.values())
        game = sheet.seated if sheet.seated and sheet.seated is sheet.game and not sheet.seated.figures else None
        if game and game.has_moves and (record.index > 0 or (starts_over and not self._is_second_sheet(game))):
            game = None
        if game is None or not all(map(sheet.roster.fitting, names)):
            game = sheet.seat(names, header.line)
            game.date = record.date or game.date
        game.table = self.records.table
        game.lines.update(strip.line for strip in self.records.block.above)
        return game

    def _is_second_sheet(self, game: Draft) -> bool:
        """There the rounds count from 1 again. It is one game if neither part is a whole one."""
        date = self.sheet.date
        if self.sheet.pending or (date and game.date and date.text != game.date.text):
            return False
        before = [turn.cell.text for turn in game.body if isinstance(turn, Turn)]
        after = [text for row in self.records.block.rows for text in row.texts]
        return all(sum(verbs_in(text).count("take") for text in texts) < _FEWEST_TAKES for texts in (before, after))
