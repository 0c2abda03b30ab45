"""Empty scoresheets. Their labels are words that the reader knows, so each validates once it is filled in."""

from collections.abc import Callable, Sequence
from math import ceil

from hamlog.formats.converting import put_cell, workbook_bytes
from hamlog.formats.known import PAGE, TEXT, XLSX, Format
from hamlog.messages import Language, Message, computed, message
from hamlog.messages.phrases import color
from hamlog.model.cards import COLORS, ROWS, SEATS, VALUE
from hamlog.model.events import Action, Block, Foul, Hamster, Score
from hamlog.notation.names import written
from hamlog.notation.vocabulary import say, say_card
from hamlog.notation.writing import VERB, write_action
from hamlog.pages.rendering import render
from hamlog.sheets.writer import COLUMNS

# A name for each seat, which is empty where it is to be filled in. With no seats, their number is open too.
SeatNames = Sequence[str]

_TALLY = ("pile", "hand", "blockade", "points")
# On each side of the printed sheet. A game takes about 50.
_TURNS = 35
_TABLE_ROWS = 200
_EXAMPLES: dict[str, Action] = {
    "blank.take": Hamster("", 3),
    "blank.refill": Hamster("", 3, refill=("red", "yellow", "light_blue")),
    "blank.block": Block("", "light_blue", 4),
    "blank.score": Score("", "Ben"),
    "blank.no-gift": Score(""),
    "blank.foul": Foul("", "red"),
}
# What a workbook says when a cell of that column is chosen.
_PROMPTS = {
    "action": "blank.in-action",
    "row": "blank.rows",
    "took": "blank.in-took",
    "refill": "blank.in-refill",
    "count": "blank.in-count",
    "giver": "blank.in-giver",
    "total": "blank.in-total",
    "game": "blank.in-game",
}


def _rounds(seats: SeatNames) -> int:
    return ceil(_TURNS / (len(seats) or min(SEATS)))


def _examples() -> list[tuple[Message, Message]]:
    return [(computed(write_action, action), message(kind)) for kind, action in _EXAMPLES.items()]


def _turn() -> Message:
    first, second = Hamster("", 3), Block("", "light_blue", 2)
    return message("blank.turn", first=computed(write_action, first), second=computed(write_action, second))


def _legend() -> Message:
    return message("blank.legend", colors=[message("blank.color", color=color(c), value=VALUE[c]) for c in COLORS])


def to_print(seats: SeatNames, language: Language) -> bytes:
    """A round grid and the final tally, on the front and the back of one sheet."""
    rounds = _rounds(seats)
    return render(
        "blank.html",
        language,
        word=lambda word: say(word, language),
        names=seats or [""] * max(SEATS),
        rows=ROWS,
        front=range(1, rounds + 1),
        back=range(rounds + 1, 2 * rounds + 1),
        tally=_TALLY,
        examples=_examples(),
        turn=_turn(),
    ).encode()


def to_type(seats: SeatNames, language: Language) -> bytes:
    """A move list with a line for each turn."""
    names = [written(name) for name in seats if name]
    help_lines = [
        *([] if names else [message("blank.type-players")]),
        message("blank.type-turns", turn=_turn()),
        *(message("blank.example", move=move, meaning=meaning) for move, meaning in _examples()),
        message("blank.rows"),
        message("blank.type-rows"),
        _legend(),
        message("blank.type-result"),
    ]
    lines = [f"# {said.worded(language)}" for said in help_lines]
    lines += ["", f"{say('Players', language)}: {', '.join(names)}"]
    lines += [f"{say(heading, language)}: " for heading in ("Date", "Rows")]
    for number in range(1, 2 * _rounds(seats) + 1) if seats else ():
        lines += ["", f"{say('Round', language)} {number}", *(name and f"{written(name)}: " for name in seats)]
    return "\n".join([*lines, "", f"{say('Result', language)}: ", ""]).encode()


def to_fill_in(seats: SeatNames, language: Language) -> bytes:
    """A workbook with a move table and a tally, either of which may stay empty."""
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    def guide(cells: str, choices: str | None, prompt: Message | None) -> DataValidation:
        text = prompt and prompt.worded(language)
        kind = "list" if choices else None
        return DataValidation(kind, choices, allow_blank=True, showInputMessage=True, prompt=text, sqref=cells)  # type: ignore[arg-type]

    book, bold = Workbook(), Font("Calibri", 11, bold=True)
    book.remove(book.worksheets[0])
    last_seat = 1 + (len(seats) or max(SEATS))
    choices = _choices(f"'{say('Moves', language)}'!$B$1:${get_column_letter(last_seat)}$1", language)
    names = [written(name) for name in seats if name]
    headings = [[say("Players", language), *names], [say("Date", language)], [say("Rows", language)]]
    for title, above, columns in (
        ("Moves", headings, COLUMNS),
        ("Tally", [], ("game", "date", "player", *_TALLY, "winner")),
    ):
        tab, header = book.create_sheet(say(title, language)), len(above) + 1
        for line, values in enumerate([*above, [say(column, language) for column in columns]], 1):
            for column_number, value in enumerate(values, 1):
                put_cell(tab, line, column_number, value)
            tab.cell(line, 1).font = bold
        tab.freeze_panes = f"A{header + 1}"
        for index, column in enumerate(columns, 1):
            letter = get_column_letter(index)
            tab.column_dimensions[letter].width = 14
            tab.cell(header, index).font, tab.cell(header, index).fill = bold, PatternFill("solid", "DDE8DD")
            prompt = message(_PROMPTS[column]) if column in _PROMPTS else None
            if prompt or column in choices:
                tab.add_data_validation(
                    guide(f"{letter}{header + 1}:{letter}{_TABLE_ROWS}", choices.get(column), prompt)
                )
    moves = book.worksheets[0]
    for line, index in (*((1, seat) for seat in range(2, last_seat + 1)), (2, 2), (3, 2)):
        moves.cell(line, index).fill = PatternFill("solid", "FFF6D8")
    moves.add_data_validation(guide(f"B1:{get_column_letter(last_seat)}1", None, message("blank.in-players")))
    moves.add_data_validation(guide("B3", None, message("blank.in-rows", rows=message("blank.rows"))))
    return workbook_bytes(book)


def _choices(players: str, language: Language) -> dict[str, str]:
    """The formula of each column's drop-down."""
    lists = {
        "action": [say(verb, language) for verb in (*VERB.values(), "result")],
        "row": range(1, ROWS + 1),
        "color": [say_card(card, language) for card in COLORS],
        "count": range(1, 13),
        "winner": "x",
    }
    return {"player": players, "giver": players} | {key: f'"{",".join(map(str, some))}"' for key, some in lists.items()}


BLANKS: dict[Format, Callable[[SeatNames, Language], bytes]] = {PAGE: to_print, XLSX: to_fill_in, TEXT: to_type}
