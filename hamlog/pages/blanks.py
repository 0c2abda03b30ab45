"""Empty scoresheets. Their labels are words that the reader knows, so each validates once it is filled in."""

from collections.abc import Callable, Sequence
from html import escape
from string import Template

from hamlog.formats.converting import put_row, workbook_bytes
from hamlog.formats.sheets.writer import COLUMNS
from hamlog.messages import Language
from hamlog.model.cards import COLORS, ROWS, SEATS, VALUE
from hamlog.model.words import harmless
from hamlog.notation.names import written
from hamlog.notation.vocabulary import say, say_card
from hamlog.notation.writing import VERB
from hamlog.pages.replay import template
from hamlog.story.paints import PAINT

_REMINDER = {
    "en": (
        "take 3 + R Y LB: take row 3; the new cards follow the plus sign, if you like. ? is a card not seen.",
        "block 4 R: lay 4 red. Count cards, not sets.   foul R: caught laying a blocked color.",
        "score from Ben: score the blockade; Ben gives the gift. A turn is two actions: take 3; block 2 LB",
    ),
    "de": (
        "hamstern 3 + R G HB: Reihe 3 nehmen; nach dem Plus auf Wunsch die neuen Karten. ? ist unbekannt.",
        "blockieren 4 R: 4 rote legen. Karten zählen, nicht Sätze.   foul R: blockierte Farbe gelegt.",
        "punkten von Ben: Blockade werten; Ben gibt ab. Ein Zug hat zwei Aktionen: hamstern 3; blockieren 2 HB",
    ),
}
_TALLY = ("pile", "hand", "blockade", "points")
# Enough for all but about one simulated game in a hundred.
_TURNS = 57
_TABLE_ROWS = 200


def _rounds(seats: int) -> range:
    return range(1, -(-_TURNS // seats) + 1)


def _legend(language: Language) -> list[tuple[str, str]]:
    return [(say_card(c, language), f"{say_card(c, language, in_full=True)} ({VALUE[c]})") for c in COLORS]


def to_print(names: Sequence[str], language: Language) -> bytes:
    """A round grid and the final tally on one page."""
    heads = [escape(harmless(name)) for name in names] or [""] * max(SEATS)

    def row(label: object) -> str:
        return f"<tr><th>{label}</th>{'<td></td>' * len(heads)}</tr>"

    colors = (
        f'<span><b style="background:{PAINT[color][0]};color:{PAINT[color][1]}">{code}</b> {name}</span>'
        for color, (code, name) in zip(COLORS, _legend(language), strict=True)
    )
    fields = {
        "language": language,
        "date": say("Date", language),
        "rows": say("Rows", language),
        "boxes": "".join(f'<span class="box">{number}</span>' for number in range(1, ROWS + 1)),
        "head": f"<tr>{''.join(f'<th>{head}</th>' for head in (say('Round', language), *heads))}</tr>",
        "rounds": "\n".join(map(row, _rounds(len(names) or min(SEATS)))),
        "tally": "\n".join(row(say(label, language).capitalize()) for label in _TALLY),
        "colors": "".join(colors),
        "reminder": "".join(
            "<p><b>{}</b>{}{}</p>".format(*map(escape, line.partition(":"))) for line in _REMINDER[language]
        ),
    }
    return Template(template("blank.html")).substitute(fields).encode()


def to_type(names: Sequence[str], language: Language) -> bytes:
    """A move list with a line for each turn."""
    legend = ", ".join(f"{code} {name}" for code, name in _legend(language))
    lines = [f"# {line}" for line in (*_REMINDER[language], legend)]
    lines += ["", f"{say('Players', language)}: {', '.join(map(written, names))}"]
    lines += [f"{say(heading, language)}: " for heading in ("Date", "Rows")]
    for number in _rounds(len(names)) if names else ():
        lines += ["", f"{say('Round', language)} {number}", *(f"{written(name)}: " for name in names)]
    return "\n".join([*lines, "", f"{say('Result', language)}: ", ""]).encode()


def to_fill_in(names: Sequence[str], language: Language) -> bytes:
    """A workbook with a move table and a tally, either of which may stay empty."""
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    book.remove(book.worksheets[0])
    moves = say("Moves", language)
    players = f"'{moves}'!$B$1:$F$1"
    choices = {
        "player": players,
        "giver": players,
        "action": [say(verb, language) for verb in (*VERB.values(), "result")],
        "row": range(1, ROWS + 1),
        "color": [say_card(color, language) for color in COLORS],
        "count": range(1, 13),
        "winner": "x",
    }
    headings = [[say("Players", language), *map(written, names)], [say("Date", language)], [say("Rows", language)]]
    for title, above, columns in (
        (moves, headings, COLUMNS),
        (say("Tally", language), [], ("game", "date", "player", *_TALLY, "winner")),
    ):
        tab, header = book.create_sheet(title), len(above) + 1
        for line, values in enumerate([*above, [say(column, language) for column in columns]], 1):
            put_row(tab, line, values)
            tab.cell(line, 1).font = Font(bold=True)
        tab.freeze_panes = f"A{header + 1}"
        for index, column in enumerate(columns, 1):
            letter = get_column_letter(index)
            tab.column_dimensions[letter].width = 14
            tab.cell(header, index).font, tab.cell(header, index).fill = Font(bold=True), PatternFill("solid", "DDE8DD")
            if options := choices.get(column):
                formula = players if options is players else f'"{",".join(map(str, options))}"'
                tab.add_data_validation(
                    DataValidation(
                        "list", formula, allow_blank=True, sqref=f"{letter}{header + 1}:{letter}{_TABLE_ROWS}"
                    )
                )
    return workbook_bytes(book)


BLANKS: dict[str, Callable[[Sequence[str], Language], bytes]] = {
    ".html": to_print,
    ".xlsx": to_fill_in,
    ".txt": to_type,
}
