"""Where one game of a sheet ends and the next begins, and which headings belong to which."""

from hamlog.formats.grid.rows import Row
from hamlog.formats.sheets.draft import Draft
from hamlog.model.problems import Unreadable
from hamlog.notation.headings import Heading, read_players
from hamlog.notation.names import Seating

# These hold for the following games too, up to the next Players line.
_LASTING = ("players", "rules", "date")


class Games:
    """The drafts of one tab, the last of which may still be open."""

    def __init__(self, *, day_first: bool | None) -> None:
        self.drafts: list[Draft] = []
        self.current: Draft | None = None
        self.count = 0
        # The table's header, without which none of its games could be read again.
        self.header_rows: list[Row] = []
        self.waiting_warnings: list[str] = []
        self._day_first = day_first
        self._waiting: list[tuple[Heading, Row]] = []
        self._lasting: dict[str, tuple[Heading, Row]] = {}

    def draft(self, line: int, *, for_moves: bool = False) -> Draft:
        """The open game, or else a new one. Headings that were waiting turn out to be its own."""
        if self.current is None:
            self.count += 1
            self.current = Draft(line, day_first=self._day_first)
            self.drafts.append(self.current)
            fresh = {heading.kind for heading, _ in self._waiting}
            inherited = [entry for kind, entry in self._lasting.items() if kind not in fresh]
            # A tally names its own players, who may change from game to game.
            self._waiting[:0] = [entry for entry in inherited if for_moves or entry[0].kind != "players"]
        draft = self.current
        for row in self.header_rows:
            draft.keep(row)
        self._hand_over(draft)
        return draft

    def close(self) -> None:
        self.current = None

    def close_if_begun(self) -> None:
        if self.current and (self.current.has_body or self.current.failure or self.current.is_totals):
            self.close()

    def finish(self) -> None:
        """What still waits at the end of the tab belongs to its last game."""
        if self.drafts:
            self._hand_over(self.drafts[-1])

    def set_up(self, heading: Heading, row: Row) -> None:
        if heading.kind == "players":
            self.close()
            self._lasting.clear()
            self._waiting.insert(0, (heading, row))
            self.draft(heading.line)
            return
        draft = self.current
        if draft and draft.has_figures and not draft.has_moves and heading.kind == "date":
            self.close()
        self._waiting.append((heading, row))
        if draft and not draft.has_body and (heading.kind == "rules" or heading.kind not in draft.start_fields):
            self._hand_over(draft)

    def begin_totals(self, line: int) -> None:
        self.close()
        self.draft(line).is_totals = True

    def warn(self, line: int, message: str) -> None:
        """A warning about a row that belongs to no game goes with the next one."""
        self.waiting_warnings.append(f"line {line}: {message}")

    def knows_players(self) -> bool:
        return bool(self.current.seating) if self.current else "players" in self._lasting

    def full_name(self, text: str) -> str:
        """A name that was cut short, by the Players line of an earlier game."""
        if (self.current and self.current.seating) or "players" not in self._lasting:
            return text
        fits = Seating(read_players(self._lasting["players"][0])).fitting(text)
        return fits[0] if len(fits) == 1 else text

    def _hand_over(self, draft: Draft) -> None:
        draft.warnings += self.waiting_warnings
        waiting, self._waiting, self.waiting_warnings = self._waiting, [], []
        for heading, row in waiting:
            draft.keep(row)
            if heading.kind in _LASTING:
                self._lasting[heading.kind] = (heading, row)
            try:
                draft.set_up(heading)
            except Unreadable as error:
                draft.fail(error)
