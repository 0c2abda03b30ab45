"""A game as its sheet has it, before it is vetted and made into events."""

import re
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from hamlog.club.tables import Table
from hamlog.grid.rows import Tab
from hamlog.messages import Message, message
from hamlog.model.game import PassedOver
from hamlog.model.problems import Question, bad_score
from hamlog.model.strings import shortened
from hamlog.notation.cells import STROKES, Cell, is_uncalculated, number_in
from hamlog.notation.dates import Moment
from hamlog.notation.figures import is_meant_as_figure, read_figures, winners_mark
from hamlog.notation.headings import Heading
from hamlog.notation.labels import is_absence, voids_a_game
from hamlog.notation.names import bare_name
from hamlog.notation.roles import COUNTS, Role
from hamlog.notation.vocabulary import NO, YES, fold
from hamlog.sheets.looks import Look, look

_MOST_NAMED = 8
# So much of its text tells one game from another.
LONGEST_TEXT = 400


class Turn(Struct, frozen=True, gc=False):
    """Text in the move notation. `player` acts where it names nobody."""

    cell: Cell
    player: Cell | None = None
    # For one action that was put together from a move table's cells: the column of each field.
    columns: Mapping[str, int] | None = None


class Figure(Struct, frozen=True, gc=False):
    """A player's pile, hand, blockade, score or rank, or 1 for a winner's mark. None is an empty cell."""

    cell: Cell
    player: str
    field: Role
    value: int | None
    # The workbook's tab, where that is not the one on which the game begins.
    tab: str | None = None


class Winners(Struct, frozen=True, gc=False):
    cell: Cell


class Remark(Struct, frozen=True, gc=False):
    """A note for the log."""

    cell: Cell


class Doubt(Struct, frozen=True):
    """Why a game may be none, or may be misread. `accept` and `ignore` answer it by naming its `subject`."""

    asks: Message
    subject: str
    # The whole line, if the doubt is about its words. Its beginning answers it too.
    line: str = ""
    has_reading: bool = True


class Draft(Struct):
    tab: Tab
    line: int
    # In the order of play, where the sheet seats them. Otherwise they are whoever has figures.
    players: list[str] | None = None
    # The names that the record itself says are players'.
    declared: set[str] = set()
    # Those that are asked about even if they are common, since they may have swallowed a figure.
    suspects: set[str] = set()
    headings: list[Heading] = []
    body: list[Turn | Figure | Winners | Remark] = []
    date: Cell | None = None
    clock: Cell | None = None
    moment: Moment = Moment(None)
    number: str | None = None
    year: int | None = None
    # The stamp of its message, in a chat.
    sent: Cell | None = None
    # The title above it, unless that is plain.
    title: Cell | None = None
    # Its figures as they are written, by which an answer tells it from other games.
    text: str = ""
    # The table that it was read from. If an entry of hamlog.toml describes that, it raises no doubts.
    table: Table | None = None
    is_described: bool = False
    # If other games stand beside it, the columns that are its own or that label it.
    columns: tuple[int, ...] | None = None
    # The lines that it takes to read it again.
    lines: set[int] = set()
    # It stands under a word such as "Result", right after the game before.
    is_claim: bool = False
    # Its row has a number or a date of its own.
    is_numbered: bool = False
    # Nothing parts it from the game before but that a name comes again.
    is_unparted: bool = False
    # Its scores are the steps between running totals, and so stand nowhere.
    is_worked_out: bool = False
    # Its scores are the sums or averages of other games.
    is_derived: bool = False
    # It has turned out to be something else, such as a total.
    is_no_game: bool = False
    # In a chat, the earlier result that it may be meant to replace.
    corrects: "Draft | None" = None
    questions: list[Question] = []
    doubts: list[Doubt] = []
    faults: list[Message] = []
    warnings: list[Message] = []
    passed_over: list[PassedOver] = []
    # The labels of numbers that it does not use, each with the reason.
    set_aside: dict[str, Message] = {}
    # The lines of `validate --explain`.
    roles: list[Message] = []

    @property
    def figures(self) -> list[Figure]:
        return [item for item in self.body if type(item) is Figure]

    @property
    def has_moves(self) -> bool:
        return Turn in map(type, self.body)

    @property
    def names(self) -> list[str]:
        return self.players or list(dict.fromkeys([one.player for one in self.body if type(one) is Figure]))

    @property
    def scores(self) -> dict[str, int]:
        """As they are written, or else as the counts give them."""
        scores, counted = dict[str, int](), dict[str, int]()
        for one in self.body:
            if type(one) is not Figure or one.value is None:
                continue
            if one.field is Role.SCORE:
                scores[one.player] = one.value
            elif one.field is Role.PILE:
                counted[one.player] = counted.get(one.player, 0) + one.value
            elif one.field is Role.HAND:
                counted[one.player] = counted.get(one.player, 0) - abs(one.value)
        return counted | scores

    @property
    def reading(self) -> tuple[str, ...]:
        """Its players, each with their score if they have one."""
        scores = self.scores
        return tuple(
            f"{shortened(bare_name(name))} {scores.get(name, '')}".strip() for name in self.names[:_MOST_NAMED]
        )

    def has(self, field: Role) -> bool:
        return any(type(item) is Figure and item.field is field for item in self.body)

    def enter(self, player: str, field: Role, cell: Cell) -> None:
        """Read one cell of someone who played. If it cannot be read, they still took part."""
        if field is Role.WINNER:
            mark = winners_mark(cell.text)
            self.body.append(Winners(cell) if mark is None else Figure(cell, player, field, mark))
        elif field is Role.RANK:
            self.body.append(Figure(cell, player, field, number_in(cell.text)))
        elif figures := read_figures(cell, field):
            self.body += [Figure(part, player, role, value) for role, (value, part) in figures.items()]
        elif is_absence(cell.text):
            self.body.append(Figure(cell, player, field, 0 if field in COUNTS and cell.text in STROKES else None))
        elif is_uncalculated(cell.text) and field is Role.SCORE and player in self.scores:
            self.warnings += [] if self.warnings else [message("sheets.unchecked-formulas").at(cell.line)]
        elif is_meant_as_figure(cell.text) or field is not Role.SCORE:
            self.faults.append(_why_no_number(shortened(bare_name(player)), cell.text).at(cell.spot()))
            self.body.append(Figure(cell, player, field, None))
        else:
            asks = bad_score("questions.word-for-score", shortened(bare_name(player)), text=shortened(cell.text))
            self.doubt(asks, cell.line)

    def enter_marked(self, player: str, cell: Cell, score: int) -> None:
        """A score with a mark that is likely a minus."""
        self.body.append(Figure(cell, player, Role.SCORE, -score))
        self.doubt(message("questions.minus", name=shortened(bare_name(player))), cell.line)

    def doubt(self, asks: Message, line: int, subject: str | None = None) -> None:
        self.doubts.append(Doubt(asks.at(line), subject or self.text))

    def mind(self, remark: Cell, head: str = "") -> None:
        """A remark on a game may say that it does not count, and so may a yes or a no under the `head` of a column."""
        said, key = remark.text, fold(remark.text)
        if head and (key in YES or key in NO):
            said = head if key in YES else "" if voids_a_game(head) else f"not {head}"
        if voids_a_game(said) and not self.is_described:
            self.doubt(message("questions.void", text=shortened(f"{head}: {remark.text}".lstrip(": "))), remark.line)

    def pass_over(self, cell: Cell, role: Role, label: str = "") -> None:
        """With a `label`, the verdict says that these numbers were set aside."""
        self.passed_over.append(PassedOver(cell.line or None, cell.text, told(role)))
        if label:
            self.set_aside.setdefault(label, told(role))

    def leave_out(self, role: Role) -> None:
        if not self.is_no_game:
            self.pass_over(Cell(self.text, self.line), role, self.text)
        self.is_no_game, self.warnings = True, []

    def take_remarks(self, other: "Draft") -> None:
        """Take over what was to be said of something that is no game of its own."""
        self.warnings += other.warnings
        self.passed_over += other.passed_over
        self.set_aside |= other.set_aside
        self.roles += other.roles


def _why_no_number(name: str, text: str) -> Message:
    if is_uncalculated(text):
        return message("sheets.uncalculated", formula=shortened(text))
    if look(text) is Look.DATE:
        return bad_score("sheets.became-date", name, text=text)
    if re.search(r"\d\d[\s=-]+\d|,\d+,", text):
        return bad_score("notation.unclear-figures", name)
    return bad_score("notation.no-number", name, text=shortened(text))


@cache
def told(role: Role) -> Message:
    """The words for a role, as `--explain` shows them and as the reason for passing a cell over."""
    return Message(f"roles.{role}")
