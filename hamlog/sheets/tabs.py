"""A tab to its drafts. Each table is described by the club, or plain, or else a question."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import msgspec
from msgspec.structs import replace

from hamlog.club.people import People
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.club.tables import Table, header_key
from hamlog.grid.rows import Tab
from hamlog.grid.strips import Strip
from hamlog.messages import Message, message
from hamlog.model.cards import SEATS
from hamlog.model.problems import Answer, Question
from hamlog.model.strings import shortened
from hamlog.notation.labels import label_in, read_label
from hamlog.notation.roles import Role
from hamlog.sheets.actions import MoveTable, is_move_table
from hamlog.sheets.blocks import TableBlock
from hamlog.sheets.cutting import cut
from hamlog.sheets.drafts import Draft
from hamlog.sheets.lines import read_lines
from hamlog.sheets.looks import Look
from hamlog.sheets.pads import Pad, has_turns, is_pad
from hamlog.sheets.plain import Heads
from hamlog.sheets.proposing import proposals
from hamlog.sheets.records import Records
from hamlog.sheets.sheet import Sheet
from hamlog.sheets.tables import GameRows, PlayerRows
from hamlog.sheets.totals import as_steps, fits_the_deck, is_a_game, may_be_parts, may_be_running

# So many rows are tried, to see which games a `Table` gives.
_TRIAL = 24
_MOST_PROPOSALS = 4


def read_strips(sheet: Sheet, strips: Sequence[Strip]) -> None:
    for part in cut(strips, sheet.people, sheet.settings.tables):
        if not isinstance(part, TableBlock):
            read_lines(sheet, part)
        elif found := _described(part, sheet.settings.tables):
            _read(sheet, *found, is_described=True)
        elif is_move_table(part):
            MoveTable(sheet, part).read()
        else:
            _read_unknown(sheet, part)


def first_games(rows: Sequence[Sequence[str]], table: Table) -> tuple[Message, ...]:
    """What a `Table` makes of a question's rows."""
    header, *others = (Strip(list(texts), line) for line, texts in enumerate(rows, 1))
    block = TableBlock(header, [header], others)
    return _readings(_tried(block.turned() if table.turned else block, table, NO_SETTINGS))


def _described(block: TableBlock, tables: Sequence[Table]) -> tuple[TableBlock, Table] | None:
    for table in reversed(tables):
        candidate = block.turned() if table.turned and block.rows else block
        if header_key(candidate.header.texts) == header_key(table.header):
            return candidate, table
    return None


def _read(sheet: Sheet, block: TableBlock, table: Table, *, is_described: bool = False) -> list[Draft]:
    records, first = Records(sheet, block, table, is_described=is_described), len(sheet.drafts)
    if sheet.settings.explain:
        records.explain()
    if not table.seats:
        for strip in chain(block.above, (record.strip for record in records)):
            records.pass_over(strip, Role.IGNORED if is_described else Role.REMARK)
    elif len(table.seats) == 1 and records.chairs:
        PlayerRows(records).read()
    else:
        (Pad if is_pad(records) else GameRows)(records).read()
    drafts = [draft for draft in sheet.drafts[first:] if draft.table is records.table]
    if table.running:
        as_steps(drafts)
    return drafts


def _tried(block: TableBlock, table: Table, settings: Settings) -> list[Draft]:
    """The first games, read on a sheet of their own."""
    sheet = Sheet(Tab(None, [], None), replace(settings, explain=False), People(NO_SETTINGS))
    drafts = _read(sheet, replace(block, rows=block.rows[:_TRIAL], lines={}), table, is_described=True)
    return drafts[:-1] if len(block.rows) > _TRIAL and len(table.seats) == 1 else drafts


def _read_unknown(sheet: Sheet, block: TableBlock) -> None:
    heads = Heads(block, sheet.people, sheet.settings)
    if (table := heads.plain()) and _bears_out(sheet, block, table):
        _read(sheet, block, table)
        return
    turned = Heads(block.turned() if block.rows else block, sheet.people, sheet.settings)
    other = turned.plain() if table is None and not heads.may_be_standings() else None
    if other and _bears_out(sheet, turned.block, other):
        _read(sheet, turned.block, other)
    elif table or any(column.mostly(Look.SCORE, Look.TYPO) for column in heads.columns):
        is_turned = other is not None and len(heads.named) < min(SEATS) <= len(turned.named)
        _ask(sheet, block, [turned, heads] if is_turned else [heads, turned])
    else:
        _read(sheet, block, Table((), ()))


def _bears_out(sheet: Sheet, block: TableBlock, table: Table) -> bool:
    """Whether its first rows are games as they stand. Unknown names are asked about before that."""
    is_ours = any(seat.pile for seat in table.seats) or has_turns(block)
    if is_ours or any(seat.player and not sheet.is_name(seat.player) for seat in table.seats):
        return True
    drafts = _tried(block, table, sheet.settings)
    misfits = sum(not is_a_game(draft) and not draft.faults for draft in drafts)
    if misfits > 1 and 3 * misfits > len(drafts):
        return False
    has_total = any(label_in(row.text(0)) is Role.TOTAL for row in block.rows[-1:])
    return not (may_be_running(drafts) or _may_be_counts(block, drafts) or (has_total and may_be_parts(drafts)))


def _may_be_counts(block: TableBlock, drafts: Sequence[Draft]) -> bool:
    """With no header of its own, "Anna 31 4" or "Anna 31 4 27" may be her pile and her hand."""
    if block.origins is None or block.above[0].line != block.above[1].line or len(drafts) not in (2, 3):
        return False
    piles, hands, *scores = (draft.scores for draft in drafts)
    if not scores:
        return fits_the_deck([*piles.values(), *hands.values()]) or 2 * sum(hands.values()) < sum(piles.values())
    return all(piles.get(name, 0) - abs(hands.get(name, 0)) == score for name, score in scores[0].items())


def _ask(sheet: Sheet, block: TableBlock, ways: Sequence[Heads]) -> None:
    """Its games are read by the likeliest proposal, and do not count until that is answered."""
    found = list(islice(_good_proposals(sheet, ways), _MOST_PROPOSALS))
    answers = [Answer(reading_of(table, _readings(drafts)), entry_for(table)) for _, table, drafts in found]
    no_games = Answer(message("questions.no-games"), entry_for(Table(tuple(block.header.texts), ())))
    is_unlikely = read_label(sheet.tab.name or "").role is Role.MONEY or any(heads.may_be_standings() for heads in ways)
    # Lines of a name and its scores have no header of their own.
    shown = next((row for row in block.rows[:1] if row.line == block.header.line), block.header)
    asks = message("questions.table", header=shortened(", ".join(filter(None, shown.texts)), 60))
    question = Question(
        asks.at(block.header.line),
        (no_games, *answers) if is_unlikely else (*answers, no_games),
        rows=tuple(tuple(strip.texts) for strip in (block.header, *block.rows[:_TRIAL])),
    )
    if found and (sheet.settings.accepts_all or not is_unlikely):
        likeliest, table, _ = found[0]
        drafts = _read(sheet, likeliest, table, is_described=True)
    else:
        read_lines(sheet, list(chain.from_iterable(block.lines.values())))
        drafts = [sheet.open(block.header.line)]
    if found and sheet.settings.accepts_all:
        return
    for draft in drafts:
        draft.questions, draft.doubts, draft.faults, draft.warnings = [question], [], [], []
        draft.lines.add(block.header.line)


def _good_proposals(sheet: Sheet, ways: Iterable[Heads]) -> Iterator[tuple[TableBlock, Table, list[Draft]]]:
    """Those that give games, each other ones than the proposals before."""
    seen: list[list[dict[str, int]]] = []
    for heads in ways:
        for proposal in filter(None, chain([heads.plain()], proposals(heads))):
            as_written = _tried(heads.block, proposal, sheet.settings)
            tried = [(proposal, as_written)]
            if may_be_running(as_written):
                running = replace(proposal, running=True)
                tried.insert(0, (running, _tried(heads.block, running, sheet.settings)))
            for table, drafts in tried:
                scores = [draft.scores for draft in drafts]
                if scores not in seen and any(len(game) in SEATS for game in scores):
                    seen.append(scores)
                    yield heads.block, table, drafts


def entry_for(table: Table) -> dict[str, object]:
    """As JSON has it, since only lists grow when the answer is kept."""
    return {"tables": [msgspec.json.decode(msgspec.json.encode(table))]}


def _readings(drafts: Sequence[Draft]) -> tuple[Message, ...]:
    return tuple(message("questions.game", reading=draft.reading) for draft in drafts[:2])


def reading_of(table: Table, games: tuple[Message, ...]) -> Message:
    columns = tuple(str(place) for seat in table.seats for place in (seat.pile, seat.hand, seat.score) if place)
    kind = "questions.as-running" if table.running else "questions.in-rows" if table.turned else "questions.in-columns"
    return message(kind, columns=tuple(shortened(column, 20) for column in columns[:6]), games=games)
