"""What all kinds of table share: how their rows are fed to them, and how a cell becomes a figure."""

from abc import ABC, abstractmethod

from hamlog.formats.grid.rows import Row
from hamlog.formats.sheets.draft import Draft
from hamlog.formats.sheets.headers import is_absent, is_figure
from hamlog.model.problems import Unreadable
from hamlog.model.words import shortened
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, is_dash, is_uncalculated, number_in
from hamlog.notation.sums import read_sum

_TICKS = frozenset("✓✔✅☑✗✘×*★⭐🏆🥇👑+")


class Table(ABC):
    """Reads the rows below one header."""

    @abstractmethod
    def fits(self, cells: list[Cell]) -> bool:
        """Whether the row is plainly one of this table's, and so neither a heading nor a new header."""

    @abstractmethod
    def read(self, cells: list[Cell]) -> None: ...

    def skip_gap(self, following: list[Row]) -> None:  # noqa: B027
        """An empty row comes before these rows."""

    def finish(self) -> None:  # noqa: B027
        """Something other than this table's rows comes next."""


def add_figure(draft: Draft, field: str, name: str, cell: Cell) -> None:
    """One cell of a table, as one player's figure."""
    text = cell.text
    if field == "winner":
        draft.figure(field, name, _is_winner(draft, name, cell), cell.spot())
    elif not text or is_dash(text):
        draft.figure(field, name, 0 if text and field != "score" else None, cell.spot())
    elif (number := number_in(text.lstrip("= "))) is not None:
        draft.figure(field, name, number, cell.spot())
    elif is_uncalculated(text):
        advice = "Open the file in a spreadsheet program and save it again."
        if field in ("pile", "hand") or (field == "score" and not draft.has_figure("pile")):
            raise Unreadable(f"The formula {shortened(text)} was never calculated. {advice}", cell.line)
        if not any("never calculated" in warning for warning in draft.warnings):
            draft.warn(cell.line, f"The formulas were never calculated, so they could not be checked. {advice}")
        draft.figure(field, name, None, cell.spot())
    elif field == "score" and is_figure(text):
        for part, (value, spot) in read_sum(cell).items():
            draft.figure(part, name, value, spot)
    else:
        raise Unreadable(f'{name}\'s {field} is "{shortened(text)}", which is not a whole number.', cell.line)


def sat_out(figures: dict[str, Cell]) -> bool:
    """Whether these are no player's figures: empty, struck out, or a formula's 0 below empty counts."""
    written = {field: cell.text for field, cell in figures.items() if field != "winner" and not is_absent(cell.text)}
    score = written.get("score", "")
    return not written or (
        len(written) == 1 and "pile" in figures and (number_in(score) == 0 or is_uncalculated(score))
    )


def _is_winner(draft: Draft, name: str, cell: Cell) -> int | None:
    key = words.fold(cell.text)
    if not cell.text or is_dash(cell.text) or is_uncalculated(cell.text) or key in words.NO or cell.text == "☐":
        return None
    if key in words.YES or (not key and cell.text[0] in _TICKS):
        return 1
    raise Unreadable(f'"{shortened(cell.text)}" does not say whether {name} won. Write x, or nothing.', cell.line)


def is_mark(text: str) -> bool:
    """Whether a winner's cell says yes or no, and names nobody."""
    key = words.fold(text)
    return not key or key in words.YES or key in words.NO or is_uncalculated(text)
