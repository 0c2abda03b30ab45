"""The one reader of tables of scores. With several seats a row is a game, and with one it is a player."""

import re
from collections import Counter

from hamlog.grid.strips import Strip
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.problems import bad_score
from hamlog.model.strings import name_key, shortened
from hamlog.notation.cells import STROKES, is_uncalculated, number_in
from hamlog.notation.labels import is_absence, label_in
from hamlog.notation.names import bare_name, split_names
from hamlog.notation.roles import Role
from hamlog.sheets.drafts import Draft, Winners
from hamlog.sheets.looks import SEVERAL_SCORES
from hamlog.sheets.records import Chair, Record, Records


class GameRows:
    """Each row is a game, unless its label calls it something else."""

    def __init__(self, records: Records) -> None:
        self.records = records
        # The games since the last row of totals, and the sums of those before.
        self.games: list[Draft] = []
        self._sums, self._are_sums_known = Counter[str](), not records.table.running

    def read(self) -> None:
        for record in self.records:
            self.read_row(record)

    def read_row(self, record: Record) -> None:
        records, strip = self.records, record.strip
        written = [strip.text(index) for chair in records.chairs for index in chair.figures.values()]
        if all(is_absence(text) or label_in(text) for text in written):
            records.pass_over(strip, Role.UNFILLED)
        elif record.role is Role.TOTAL and records.sheet.game and records.sheet.game.table is records.table:
            self._check_totals(record, records.sheet.game)
        elif record.role not in (None, Role.SCORE) and not self._is_the_result(record):
            records.pass_over(strip, record.role or Role.REMARK, record.label)
        else:
            self.games.append(draft := records.open(record))
            records.add(draft, record, Role.FIGURES)
            for chair in records.chairs:
                _read_chair(records, draft, chair, record)
            add_winners(records, draft, record)
            self._check_claims(draft, record)

    def _is_the_result(self, record: Record) -> bool:
        """A total with no game above is one game's, unless games follow or the table sums up a season."""
        rows = self.records.block.rows
        is_last = record.role is Role.TOTAL and record.strip is rows[-1]
        return is_last and not any(label_in(row.text(0)) is Role.SUMMARY for row in rows)

    def _check_totals(self, record: Record, last: Draft) -> None:
        """They may be those of the whole table, or of the games since the last such row."""
        self.records.pass_over(record.strip, Role.TOTAL, record.label)
        subtotals = Counter[str]()
        for game in self.games:
            subtotals.update(game.scores)
            self._are_sums_known &= not (game.faults or game.doubts)
        self._sums.update(subtotals)
        self.games = []
        columns = {one.player: one.figures.get(Role.SCORE) for one in self.records.chairs if one.player}
        written = {name: number_in(record.strip.text(at)) for name, at in columns.items() if at is not None}
        wrong = [name for name, total in written.items() if total not in (None, self._sums[name])]
        if wrong and self._are_sums_known and any(n not in (None, subtotals[name]) for name, n in written.items()):
            name = wrong[0]
            said = message("sheets.wrong-total", name=bare_name(name), written=written[name], sum=self._sums[name])
            last.warnings.append(said.at(record.strip.line))

    def _check_claims(self, draft: Draft, record: Record) -> None:
        """A sum or a margin beside the scores should follow from them."""
        for index in self.records.spare:
            role, head = self.records.roles[index], self.records.block.header.text(index)
            if role not in (Role.TOTAL, Role.MARGIN) or draft.faults or self.records.sheet.settings.ignores(head):
                continue
            scores = sorted(draft.scores.values(), reverse=True)
            right = [sum(scores)] if role is Role.TOTAL else [scores[0] - score for score in scores[1:2] + scores[-1:]]
            if (number := number_in(record.strip.text(index))) not in (None, *right):
                draft.warnings.append(message("sheets.wrong-claim", head=head, number=number).at(record.strip.line))


class PlayerRows:
    """Rows that agree in `game` are one game, wherever they stand, until an empty row or a name comes again."""

    def __init__(self, records: Records) -> None:
        self.records, self.chair = records, records.chairs[0]
        # A tally's labels may say more of each player than its `Table` does.
        wanted = (Role.RANK, Role.BLOCKADE) if Role.PILE in self.chair.figures else (Role.RANK,)
        self.marks = {index: role for index in records.spare for role in wanted if records.roles[index] is role}
        self.marks |= {} if records.winner is None else {records.winner: Role.WINNER}
        records.spare = [index for index in records.spare if index not in self.marks]

    def read(self) -> None:
        records, games = self.records, dict[tuple[str, ...], tuple[Draft, set[str]]]()
        for record in records:
            strip, player = record.strip, self.chair.player_in(record.strip)
            if record.is_parted:
                games = {key: game for key, game in games.items() if len(game[1]) < min(SEATS)}
            draft, names = games.get(record.key, (None, set()))
            if record.role or not player:
                self._read_other_row(record, draft)
            elif len(players := split_names(player)) >= min(SEATS) and player[0] != '"':
                self._read_whole_game(record, players)
            else:
                # A row that was typed twice begins no game.
                is_doubled = len(names) < min(SEATS) and strip.texts == records.block.rows[record.index - 1].texts
                is_next = draft is None or self._ranks_begin_again(strip, draft)
                if draft is None or is_next or (name_key(player) in names and not is_doubled):
                    draft, names = games[record.key] = records.open(record), set()
                    draft.is_unparted = not is_next
                elif strip.gap:
                    draft.warnings.append(message("sheets.gap-inside").at(strip.line - 1))
                names.add(name_key(player))
                self._read_player(record, draft)

    def _ranks_begin_again(self, strip: Strip, draft: Draft) -> bool:
        own = [number_in(strip.text(index)) for index, field in self.marks.items() if field is Role.RANK]
        ranks = [figure.value for figure in draft.figures if figure.field is Role.RANK] if own == [1] else []
        return len(ranks) >= min(SEATS) and ranks == list(range(1, len(ranks) + 1))

    def _read_player(self, record: Record, draft: Draft) -> None:
        self.records.add(draft, record, Role.FIGURES)
        if _read_chair(self.records, draft, self.chair, record):
            for index, field in self.marks.items():
                draft.enter(self.chair.player_in(record.strip), field, record.strip.cell(index))

    def _read_other_row(self, record: Record, draft: Draft | None) -> None:
        """A row without a player has the sums of the game above, or nothing that counts."""
        written = {field: record.strip.text(index) for field, index in self.chair.figures.items()}
        if record.role in (None, Role.TOTAL) and all(map(_is_nothing, written.values())):
            self.records.pass_over(record.strip, Role.UNFILLED)
        elif record.role:
            self.records.pass_over(record.strip, record.role, record.label)
        elif draft and all(number_in(text) == _sum_of(draft, field) for field, text in written.items()):
            self.records.pass_over(record.strip, Role.TOTAL)
        else:
            self._read_player(record, draft or self.records.open(record))

    def _read_whole_game(self, record: Record, players: list[str]) -> None:
        """One cell has all the names, and one all the scores."""
        draft, cell = self.records.open(record), record.strip.cell(next(iter(self.chair.figures.values())))
        self.records.add(draft, record, Role.FIGURES)
        found = re.finditer(r"-?\d+", cell.text) if SEVERAL_SCORES.fullmatch(cell.text) else ()
        scores = [cell.part(*score.span()) for score in found]
        if len(scores) != len(players):
            draft.faults.append(message("sheets.lists-differ", names=len(players), scores=len(scores)).at(cell.line))
        for player, score in zip(players, scores, strict=False):
            draft.enter(player, Role.SCORE, score)
            declare(self.records, draft, self.chair, player)
        add_winners(self.records, draft, record)


def _read_chair(records: Records, draft: Draft, chair: Chair, record: Record) -> bool:
    """Returns whether someone played there."""
    strip, player = record.strip, chair.player_in(record.strip)
    cells = {field: records.figure_in(strip, index) for field, index in chair.figures.items()}
    filled = [cell for cell in cells.values() if cell.text]
    if chair.name is not None and records.sheet.settings.ignores(player):
        draft.pass_over(strip.cell(chair.name), Role.IGNORED, player)
    elif all(is_absence(cell.text) if player else _is_nothing(cell.text) for cell in filled):
        for cell in filled:
            draft.pass_over(cell, Role.ABSENT)
        if not (filled or chair.player or is_absence(player) or records.is_described):
            draft.doubt(bad_score("questions.no-score", shortened(bare_name(player)), is_missing=True), strip.line)
    elif not any(map(str.isalnum, player)) and player[:1] != '"':
        draft.faults.append(message("sheets.no-player", text=shortened(filled[0].text)).at(filled[0].spot()))
    else:
        for field, cell in cells.items():
            before = chair.figures[field] - 1
            is_marked = field is Role.SCORE and before in records.signs and strip.text(before) in STROKES
            if is_marked and (score := number_in(cell.text) or 0) > 0:
                draft.enter_marked(player, cell, score)
            else:
                draft.enter(player, field, cell)
        declare(records, draft, chair, player)
        return True
    return False


def declare(records: Records, draft: Draft, chair: Chair, player: str) -> None:
    """A described table vouches for its names, and so does a label such as "Player" above or before them."""
    head = re.sub(r"\d", "", records.block.header.text(chair.name or 0))
    if records.is_described or label_in(head) is Role.PLAYER:
        draft.declared.add(bare_name(player))


def add_winners(records: Records, draft: Draft, record: Record) -> None:
    if records.winner is not None and not is_absence(record.strip.text(records.winner)):
        draft.body.append(Winners(record.strip.cell(records.winner)))


def _is_nothing(text: str) -> bool:
    """As in a row that was left empty, where formulas give 0."""
    return is_absence(text) or number_in(text) == 0 or is_uncalculated(text)


def _sum_of(draft: Draft, field: Role) -> int:
    return sum(figure.value or 0 for figure in draft.figures if figure.field is field)
