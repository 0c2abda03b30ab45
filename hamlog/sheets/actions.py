"""The move table: a row for each action or turn, for each player's result, and for each note."""

from hamlog.grid.strips import Strip
from hamlog.messages import Message, message
from hamlog.messages.phrases import closest, hint
from hamlog.model.strings import shortened
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import STROKES, Cell, number_in
from hamlog.notation.labels import LABELS, label_in
from hamlog.notation.roles import DETAILS, FIGURES, Role
from hamlog.sheets.blocks import TableBlock
from hamlog.sheets.drafts import Draft, Figure, Remark, Turn, told
from hamlog.sheets.lines import read_lines
from hamlog.sheets.looks import Look, look
from hamlog.sheets.sheet import Sheet

# How each action's columns read as the move notation.
_PHRASES = {
    "take": {Role.ROW: "{}", Role.TOOK: "({})", Role.REFILL: "+ {}"},
    "block": {Role.COUNT: "{}", Role.COLOR: "{}"},
    "score": {Role.GIVER: "from {}", Role.GIFT: "({})"},
    "foul": {Role.COLOR: "{}"},
}
_OF_AN_ACTION = (*DETAILS, *FIGURES)
_EMPTY = STROKES | {""}
_CLAIMS = (Role.RESULT, Role.TALLY, Role.WINNER)


def is_move_table(block: TableBlock) -> bool:
    """A column of "Moves" may also count them."""
    if block.action is None or Role.PLAYER not in map(label_in, block.header.texts):
        return False
    return not block.rows or any(look(row.text(block.action)) is not Look.SCORE for row in block.rows[:5])


class MoveTable:
    def __init__(self, sheet: Sheet, block: TableBlock) -> None:
        self.sheet, self.block = sheet, block
        self.heads = [block.header.text(at) for at in range(block.width)]
        self.roles = [Role.IGNORED if sheet.settings.ignores(head) else label_in(head) for head in self.heads]
        self.roles = [Role.SCORE if role is Role.TOTAL else role for role in self.roles]
        self.columns: dict[str, int] = {role: at for at, role in reversed(list(enumerate(self.roles))) if role}
        self.actions = [at for at, role in enumerate(self.roles) if role is Role.ACTION]
        self.details = [(role, self.columns[role]) for role in _OF_AN_ACTION if role in self.columns]
        self.keys = [self.columns[role] for role in (Role.GAME, Role.DATE) if role in self.columns]
        used = {*self.actions, *self.keys, *(at for _, at in self.details)}
        self.spare = [at for at in range(block.width) if at not in (*used, self.columns[Role.PLAYER])]

    def read(self) -> None:
        sheet, game, keys = self.sheet, None, dict[int, str]()
        sheet.tell_columns(self.block, {at: told(role or Role.REMARK) for at, role in enumerate(self.roles)})
        for index, strip in enumerate(self.block.rows):
            read_lines(sheet, self.block.lines.get(index, []))
            changed = {at: text for at in self.keys if (text := strip.text(at)) and text != keys.get(at)}
            if game is None or game is not sheet.seated or not changed.keys().isdisjoint(keys):
                game = self._game(strip, is_next=game is not None and game is sheet.seated)
            keys |= changed
            game.lines.add(strip.line)
            self._read_row(game, strip)

    def _game(self, strip: Strip, *, is_next: bool) -> Draft:
        sheet, game = self.sheet, self.sheet.seated
        if game is None or is_next or game.figures:
            game = sheet.seated = sheet.open(strip.line)
            game.players = list(sheet.roster.names) if is_next and sheet.roster.names else None
        game.take_remarks(sheet.between)
        sheet.between = Draft(sheet.tab, 0)
        game.lines.add(self.block.header.line)
        game.faults += self._faults_of_header()
        if Role.DATE in self.columns and strip.text(self.columns[Role.DATE]):
            game.date = strip.cell(self.columns[Role.DATE])
        return game

    def _faults_of_header(self) -> list[Message]:
        """A column that may hold part of a move is never passed over."""
        faults, details = [], {word: role for word, role in LABELS.items() if role in _OF_AN_ACTION}
        for at, (head, role) in enumerate(zip(self.heads, self.roles, strict=True)):
            if role in _OF_AN_ACTION and self.columns[role] != at:
                faults.append(message("sheets.column-twice", head=head))
            elif role is None and head and (meant := closest(head, words.spellings(details))):
                faults.append(message("sheets.misspelled-column", head=head, meant=meant))
        return [fault.at(self.block.header.line) for fault in faults]

    def _read_row(self, game: Draft, strip: Strip) -> None:
        action, *more = map(strip.cell, self.actions)
        player = strip.cell(self.columns[Role.PLAYER])
        details = {role: strip.cell(at) for role, at in self.details if strip.text(at) not in _EMPTY}
        heading, verb = words.HEADINGS.get(key := words.fold(action.text)), words.VERBS.get(key)
        is_claim = heading in _CLAIMS and (not verb or details.keys() == {Role.SCORE})
        wanted = FIGURES if is_claim else _PHRASES.get(verb or "", {})
        for at in filter(strip.text, self.spare):
            if heading is Role.NOTE and self.roles[at] is Role.REMARK:
                game.body.append(Remark(strip.cell(at)))
            elif not (is_claim and self.roles[at] is Role.WINNER):
                label = "" if self.roles[at] else self.heads[at]
                game.pass_over(strip.cell(at), self.roles[at] or Role.REMARK, label)
        if stray := next((role for role in details if role not in wanted), None):
            game.faults.append(self._stray(action.text, stray, details[stray], is_known=bool(wanted)).at(action.spot()))
        elif is_claim and not player.text:
            game.faults.append(message("sheets.no-player", text=shortened(action.text)).at(strip.line))
        elif is_claim:
            self._read_claim(game, strip, heading, details)
        elif verb and (details or (self.details and not more)):
            game.body.append(Turn(_phrase(action, verb, details), player if player.text else None, self.columns))
        elif heading is not Role.NOTE:
            more = [action, *more]
        game.body += [Turn(cell, player if player.text else None) for cell in more if cell.text not in _EMPTY]

    def _stray(self, action: str, role: Role, cell: Cell, *, is_known: bool) -> Message:
        if is_known or look(action) is Look.MOVE:
            head = self.heads[self.columns[role]]
            return message("sheets.no-such-detail", action=shortened(action), column=head, text=shortened(cell.text))
        return message("sheets.no-action", text=shortened(action), hint=hint(action, words.spellings(words.VERBS)))

    def _read_claim(self, game: Draft, strip: Strip, heading: Role | None, details: dict[Role, Cell]) -> None:
        player = strip.cell(self.columns[Role.PLAYER])
        for field, cell in details.items():
            game.enter(player.text, field, cell)
        if heading is Role.WINNER:
            game.body.append(Figure(player, player.text, Role.WINNER, 1))
        elif heading is Role.RESULT and Role.WINNER in self.columns:
            game.enter(player.text, Role.WINNER, strip.cell(self.columns[Role.WINNER]))


def _phrase(action: Cell, verb: str, details: dict[Role, Cell]) -> Cell:
    """The row in the move notation."""
    parts = [form.format(_detail(role, details[role].text)) for role, form in _PHRASES[verb].items() if role in details]
    return Cell(" ".join([action.text, *parts]), action.line, -1) if parts else action


def _detail(role: Role, text: str) -> object:
    """A spreadsheet may have written the number 3 as 3.0."""
    return (number_in(text) or text) if role in (Role.ROW, Role.COUNT) else text
