"""Empty scoresheets. Their labels are words that the reader knows, so each validates once it is filled in."""

from collections.abc import Callable, Sequence
from math import ceil
from string import ascii_uppercase
from typing import TYPE_CHECKING

from hamlog.formats.excel import workbook_bytes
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

if TYPE_CHECKING:
    from xlsxwriter import Workbook

# A name for each seat, which is empty where it is to be filled in. With no seats, their number is open too.
SeatNames = Sequence[str]

_TALLY = ("pile", "hand", "blockade", "points")
_TALLY_COLUMNS = ("game", "date", "player", *_TALLY, "winner")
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
    return workbook_bytes(lambda book: _add_tabs(book, seats, language))


def _add_tabs(book: "Workbook", seats: SeatNames, language: Language) -> None:
    bold, open_cell = book.add_format({"bold": True}), book.add_format({"bg_color": "#FFF6D8"})
    head = book.add_format({"bold": True, "bg_color": "#DDE8DD"})
    names = f"$B$1:${ascii_uppercase[len(seats) or max(SEATS)]}$1"
    choices = _choices(f"='{say('Moves', language)}'!{names}", language)

    moves, tally = (book.add_worksheet(say(title, language)) for title in ("Moves", "Tally"))
    headings = {"Players": [name and written(name) for name in seats] or [""] * max(SEATS), "Date": [""], "Rows": [""]}
    for row, (heading, texts) in enumerate(headings.items()):
        moves.write(row, 0, say(heading, language), bold)
        moves.write_row(row, 1, texts, open_cell)
    moves.data_validation(names, _guide(message("blank.in-players"), None, language))
    moves.data_validation("B3", _guide(message("blank.in-rows", rows=message("blank.rows")), None, language))

    for tab, row, columns in ((moves, len(headings), COLUMNS), (tally, 0, _TALLY_COLUMNS)):
        tab.write_row(row, 0, [say(column, language) for column in columns], head)
        tab.freeze_panes(row + 1, 0)
        tab.set_column(0, len(columns) - 1, 14)
        for index, column in enumerate(columns):
            prompt = message(_PROMPTS[column]) if column in _PROMPTS else None
            if prompt or column in choices:
                guide = _guide(prompt, choices.get(column), language)
                tab.data_validation(row + 1, index, _TABLE_ROWS - 1, index, guide)


def _guide(prompt: Message | None, choices: str | None, language: Language) -> dict[str, object]:
    """A hint and a drop-down, which refuses nothing that is typed."""
    offer = {"validate": "list", "source": choices} if choices else {"validate": "any"}
    return {**offer, "input_message": prompt.worded(language) if prompt else "", "show_error": False}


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
