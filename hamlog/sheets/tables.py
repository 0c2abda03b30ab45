"""The one reader of tables of scores. With several seats a row is a game, and with one it is a player."""

import re

from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.strings import name_key, shortened
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_uncalculated, number_in
from hamlog.notation.labels import is_absence, label_in
from hamlog.notation.names import bare_name, split_names
from hamlog.notation.roles import Role
from hamlog.sheets.drafts import Draft, Figure, Winners, told
from hamlog.sheets.looks import SEVERAL_SCORES
from hamlog.sheets.records import Chair, Record, Records


def read_games(records: Records) -> None:
    """Each row is a game."""
    for record in records:
        read_game(records, record)


def read_game(records: Records, record: Record) -> None:
    strip, sheet = record.strip, records.sheet
    written = [strip.text(index) for chair in records.chairs for index in chair.figures.values()]
    if all(is_absence(text) or label_in(text) for text in written):
        records.pass_over(strip, Role.UNFILLED)
    elif record.role is Role.TOTAL and sheet.game and sheet.game.source is records.source:
        scores = [(chair, chair.figures.get(Role.SCORE)) for chair in records.chairs if chair.player]
        records.check_totals(record, [(chair.player, strip.cell(at)) for chair, at in scores if at is not None])
    elif record.role not in (None, Role.SCORE) and not _is_the_result(records, record):
        records.pass_over(strip, record.role or Role.REMARK, record.label)
    else:
        draft = records.open(record)
        records.add(draft, record)
        sheet.tell(strip, told(Role.FIGURES), draft)
        for chair in records.chairs:
            _read_chair(records, draft, chair, record)
        add_winners(records, draft, record)
        check_claims(records, draft, record)
        records.count(draft)


def _is_the_result(records: Records, record: Record) -> bool:
    """A total with no game above is one game's, unless games follow or the table sums up a season."""
    rows = records.block.rows
    if record.role is not Role.TOTAL or record.strip is not rows[-1]:
        return False
    return not any(label_in(row.text(0)) is Role.SUMMARY for row in rows)


def add_winners(records: Records, draft: Draft, record: Record) -> None:
    if records.winner is not None and not is_absence(record.strip.text(records.winner)):
        draft.body.append(Winners(record.strip.cell(records.winner)))


def check_claims(records: Records, draft: Draft, record: Record) -> None:
    """A sum or a margin beside the scores should follow from them."""
    for index in records.spare:
        role, number = records.role(index), number_in(record.strip.text(index))
        if role not in (Role.TOTAL, Role.MARGIN) or number is None or draft.faults:
            continue
        scores = sorted(draft.scores.values(), reverse=True)
        right = [sum(scores)] if role is Role.TOTAL else [scores[0] - score for score in scores[1:2] + scores[-1:]]
        if number not in right and not records.sheet.settings.ignores(head := records.block.header.text(index)):
            draft.warnings.append(message("sheets.wrong-claim", head=head, number=number).at(record.strip.line))


def _read_chair(records: Records, draft: Draft, chair: Chair, record: Record) -> None:
    strip = record.strip
    player = chair.player if chair.name is None else strip.text(chair.name)
    cells = {field: strip.cell(index) for field, index in chair.figures.items()}
    if chair.name is not None and records.sheet.settings.ignores(player):
        draft.pass_over(strip.cell(chair.name), Role.IGNORED, player)
    elif all(is_absence(cell.text) or (not player and _is_nothing(cell.text)) for cell in cells.values()):
        _sit_out(records, draft, chair, player, list(cells.values()))
    elif not any(map(str.isalnum, player)) and player[:1] != '"':
        cell = next(cell for cell in cells.values() if cell.text)
        draft.faults.append(message("sheets.no-player", text=shortened(cell.text)).at(cell.spot()))
    else:
        for field, cell in cells.items():
            records.figure(draft, player, field, cell)
        _declare(records, draft, chair, player)


def _declare(records: Records, draft: Draft, chair: Chair, player: str) -> None:
    """A described table vouches for its names, and so does a label such as "Player" above or before them."""
    head = re.sub(r"\d", "", records.block.header.text(chair.name or 0))
    if records.source.is_described or label_in(head) is Role.PLAYER:
        draft.declared.add(bare_name(player))


def _is_nothing(text: str) -> bool:
    """What a formula gives in a row that was left empty."""
    return number_in(text) == 0 or is_uncalculated(text)


def _sit_out(records: Records, draft: Draft, chair: Chair, player: str, cells: list[Cell]) -> None:
    for cell in cells:
        if cell.text:
            draft.pass_over(cell, Role.ABSENT)
    is_unmarked = not any(cell.text for cell in cells) and not is_absence(player)
    if chair.name is not None and is_unmarked and not records.source.is_described:
        asks = message("questions.no-score", name=shortened(bare_name(player)))
        draft.doubt(asks, cells[0].line)


def read_players(records: Records) -> None:
    """Rows that agree in `game` are one game, wherever they stand, until an empty row or a name comes again."""
    (chair,) = records.chairs
    games = dict[tuple[str, ...], tuple[Draft, set[str]]]()
    for record in records:
        strip = record.strip
        player = chair.player if chair.name is None else strip.text(chair.name)
        if record.is_parted:
            games = {key: game for key, game in games.items() if len(game[1]) < min(SEATS)}
        draft, names = games.get(record.key, (None, set()))
        if record.role or not player:
            _read_other_row(records, record, draft)
        elif len(players := split_names(player)) >= min(SEATS) and player[0] != '"':
            _read_whole_game(records, record, players)
        else:
            is_next = draft is None or _ranks_begin_again(records, record, draft)
            # A row that was typed twice begins no game.
            is_doubled = len(names) < min(SEATS) and strip.texts == records.block.rows[record.index - 1].texts
            if draft is None or is_next or (name_key(player) in names and not is_doubled):
                draft, names = games[record.key] = records.open(record), set()
                draft.is_unparted = not is_next
            elif strip.gap:
                draft.warnings.append(message("sheets.gap-inside").at(strip.line - 1))
            names.add(name_key(player))
            _read_player(records, draft, record, player)


def _ranks_begin_again(records: Records, record: Record, draft: Draft) -> bool:
    own = [number_in(record.strip.text(index)) for index in records.spare if records.role(index) is Role.RANK]
    ranks = [figure.value for figure in draft.figures if figure.field is Role.RANK] if own == [1] else []
    return len(ranks) >= min(SEATS) and ranks == list(range(1, len(ranks) + 1))


def _read_player(records: Records, draft: Draft, record: Record, player: str) -> None:
    strip, before = record.strip, len(draft.body)
    records.add(draft, record)
    records.sheet.tell(strip, told(Role.FIGURES), draft)
    _read_chair(records, draft, records.chairs[0], record)
    if len(draft.body) == before:
        return
    for index in records.spare:
        if records.role(index) is Role.BLOCKADE and Role.PILE in records.chairs[0].figures:
            records.figure(draft, player, Role.BLOCKADE, strip.cell(index))
        elif records.role(index) is Role.RANK:
            draft.body.append(Figure(strip.cell(index), player, Role.RANK, number_in(strip.text(index))))
    if records.winner is not None:
        draft.body.append(winner_in(strip.cell(records.winner), player))


def winner_in(cell: Cell, player: str) -> Figure | Winners:
    """A player's cell for the winner has a mark, or the winner's name."""
    key = str(number_in(cell.text)) if number_in(cell.text) is not None else words.fold(cell.text)
    is_yes = key in words.YES or cell.text.strip("\ufe0f") in tuple("*★⭐✓✔☑✅🏆👑🥇")
    if is_yes or key in words.NO or is_absence(cell.text):
        return Figure(cell, player, Role.WINNER, int(is_yes))
    return Winners(cell)


def _read_other_row(records: Records, record: Record, draft: Draft | None) -> None:
    """A row without a player has the sums of the game above, or nothing that counts."""
    strip, figures = record.strip, records.chairs[0].figures
    written = {field: number_in(strip.text(index)) for field, index in figures.items()}
    if record.role not in (None, Role.TOTAL):
        records.pass_over(strip, record.role, record.label)
    elif all(is_absence(strip.text(index)) or _is_nothing(strip.text(index)) for index in figures.values()):
        records.pass_over(strip, Role.UNFILLED)
    elif record.role or (draft and written == {field: _sum_of(draft, field) for field in figures}):
        records.pass_over(strip, Role.TOTAL, record.label if record.role else "")
    else:
        draft = draft or records.open(record)
        records.add(draft, record)
        _read_chair(records, draft, records.chairs[0], record)


def _sum_of(draft: Draft, field: Role) -> int:
    return sum(figure.value or 0 for figure in draft.figures if figure.field is field)


def _read_whole_game(records: Records, record: Record, players: list[str]) -> None:
    """One cell has all the names, and one all the scores."""
    draft, chair = records.open(record), records.chairs[0]
    records.add(draft, record)
    cell = record.strip.cell(next(iter(chair.figures.values())))
    found = re.finditer(r"-?\d+", cell.text) if SEVERAL_SCORES.fullmatch(cell.text) else ()
    scores = [cell.part(*score.span()) for score in found]
    if len(scores) != len(players):
        draft.faults.append(message("sheets.lists-differ", names=len(players), scores=len(scores)).at(cell.line))
    for player, score in zip(players, scores, strict=False):
        records.figure(draft, player, Role.SCORE, score)
        _declare(records, draft, chair, player)
    add_winners(records, draft, record)
