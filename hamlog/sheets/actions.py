"""The move table: a row for each action or turn, for each player's result, and for each note."""

from hamlog.grid.strips import Strip
from hamlog.messages import Message, message
from hamlog.messages.phrases import closest, hint
from hamlog.model.strings import shortened
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash, number_in
from hamlog.notation.labels import LABELS, label_in
from hamlog.notation.roles import DETAILS, FIGURES, Role
from hamlog.sheets.blocks import Block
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
_CLAIMS = (Role.RESULT, Role.TALLY, Role.WINNER)


def is_move_table(block: Block) -> bool:
    roles = list(map(label_in, block.header.texts))
    if Role.PLAYER not in roles or Role.ACTION not in roles:
        return False
    return not all(look(row.text(roles.index(Role.ACTION))) is Look.SCORE for row in block.rows[:5]) or not block.rows


class MoveTable:
    def __init__(self, sheet: Sheet, block: Block) -> None:
        self.sheet, self.block = sheet, block
        self.heads = block.header.texts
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
        details = {role: at for role, at in self.details if (text := strip.text(at)) and not is_dash(text)}
        heading, verb = words.HEADINGS.get(key := words.fold(action.text)), words.VERBS.get(key)
        is_claim = heading in _CLAIMS and (not verb or details.keys() == {Role.SCORE})
        self._read_spare(game, strip, is_note=heading is Role.NOTE, is_claim=is_claim)
        wanted = FIGURES if is_claim else _PHRASES.get(verb or "", {})
        if heading is Role.NOTE:
            return
        if stray := next((role for role in details if role not in wanted), None):
            game.faults.append(self._stray(action, strip, details[stray], is_known=bool(wanted)).at(action.spot()))
        elif is_claim:
            self._read_claim(game, strip, player, details, heading)
        elif verb and (details or (not more and self.details)):
            parts = [
                form.format(_detail(role, strip.texts[details[role]]))
                for role, form in _PHRASES[verb].items()
                if role in details
            ]
            phrase = Cell(" ".join([action.text, *parts]), action.line, -1) if parts else action
            game.body.append(Turn(phrase, player if player.text else None, self.columns))
        else:
            more = [action, *more]
        game.body += [
            Turn(cell, player if player.text else None) for cell in more if cell.text and not is_dash(cell.text)
        ]

    def _read_spare(self, game: Draft, strip: Strip, *, is_note: bool, is_claim: bool) -> None:
        for at in self.spare:
            role = self.roles[at] if at < len(self.roles) else None
            if not strip.text(at) or (is_claim and role is Role.WINNER):
                continue
            if is_note and role is Role.REMARK:
                game.body.append(Remark(strip.cell(at)))
            else:
                game.pass_over(strip.cell(at), role or Role.REMARK, "" if role else self.block.header.text(at))

    def _stray(self, action: Cell, strip: Strip, column: int, *, is_known: bool) -> Message:
        text = shortened(action.text)
        if is_known or look(action.text) is Look.MOVE:
            return message(
                "sheets.no-such-detail", action=text, column=self.heads[column], text=shortened(strip.text(column))
            )
        return message("sheets.no-action", text=text, hint=hint(action.text, words.spellings(words.VERBS)))

    def _read_claim(
        self, game: Draft, strip: Strip, player: Cell, details: dict[Role, int], heading: Role | None
    ) -> None:
        if not player.text:
            game.faults.append(message("sheets.no-player", text=shortened(strip.text(self.actions[0]))).at(strip.line))
            return
        for field, at in details.items():
            game.enter(player.text, field, strip.cell(at))
        if heading is Role.WINNER:
            game.body.append(Figure(player, player.text, Role.WINNER, 1))
        elif heading is Role.RESULT and Role.WINNER in self.columns:
            game.enter(player.text, Role.WINNER, strip.cell(self.columns[Role.WINNER]))


def _detail(role: Role, text: str) -> object:
    number = number_in(text) if role in (Role.ROW, Role.COUNT) else None
    return text if number is None else number
