"""The edits of all games of one file. Games that stand side by side may each have an edit of the same row."""

from collections.abc import Sequence

from hamlog.grid.rows import cells_of
from hamlog.model.game import Game
from hamlog.repair.edits import Edit
from hamlog.repair.rewriting import row_edit


class FileEdits:
    def __init__(self) -> None:
        # By the game's number.
        self.of_game: dict[int, tuple[Game, Sequence[Edit]]] = {}
        # By tab and line, and then by the game's number.
        self._of_row: dict[tuple[str | None, int], dict[int, Edit]] = {}

    def take(self, game: Game, edits: Sequence[Edit]) -> bool:
        """In place of the game's earlier edits. False, and nothing is taken, if one clashes with another game's."""
        rows = {
            (game.sheet, edit.line): self._of_row.get((game.sheet, edit.line), {}) | {game.number: edit}
            for edit in edits
            if edit.kind != "insert"
        }
        if not all(_as_one(game, list(row.values())) for row in rows.values()):
            return False
        for edit in self.of_game.get(game.number, (game, ()))[1]:
            self._of_row.get((game.sheet, edit.line), {}).pop(game.number, None)
        self._of_row |= rows
        self.of_game[game.number] = game, edits
        return True

    def all(self) -> list[tuple[Game, Edit]]:
        """With each row replaced or deleted only once."""
        found = [(game, edit) for game, edits in self.of_game.values() for edit in edits if edit.kind == "insert"]
        for row in filter(None, self._of_row.values()):
            game = self.of_game[next(iter(row))][0]
            if edit := _as_one(game, list(row.values())):
                found.append((game, edit))
        return found


def _as_one(game: Game, edits: Sequence[Edit]) -> Edit | None:
    """One edit that does what these edits of a row do. None if two of them want different things of a cell."""
    first, layout = edits[0], game.layout
    if all(edit.text == first.text for edit in edits):
        return first
    if layout is None or first.line not in layout.cells or any(edit.cells is None for edit in edits):
        return None
    old = cells_of(layout.cells[first.line], layout.separator)
    versions = [cells_of(list(edit.cells or ()), layout.separator) for edit in edits]
    if any(len(version) != len(old) for version in versions):
        return None
    wanted = [set(texts) - {was} or {was} for was, *texts in zip(old, *versions, strict=True)]
    if any(len(texts) > 1 for texts in wanted):
        return None
    cells = [texts.pop() for texts in wanted]
    return row_edit(layout, first.line, "replace", cells if layout.separator else ["|".join(cells)])
