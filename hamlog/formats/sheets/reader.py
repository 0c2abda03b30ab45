"""A scoresheet's file to its games, tab after tab."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from hamlog.formats.encodings import decode
from hamlog.formats.grid.rows import MAX_BYTES, TOO_LARGE, Row, Tab
from hamlog.formats.grid.text import text_tab
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.headers import is_figure
from hamlog.formats.sheets.tabs import read_tab
from hamlog.formats.source import ZIP_MAGIC
from hamlog.messages import verbatim
from hamlog.model.events import Result, Tally
from hamlog.model.game import Game, Layout
from hamlog.model.problems import Unreadable
from hamlog.notation.dates import day_comes_first

_NO_GAME = (
    'There is no game in this file. A move list begins with a line such as "Players: Anna, Ben, Cem", '
    'and a table has a header such as "player, pile, hand, score".'
)


def read_sheet(file: str, chunks: Iterable[bytes], settings: Settings) -> Iterator[Game]:
    """Raises Unreadable where the file as a whole cannot be read."""
    tabs, warning = load(file, whole(chunks), settings.encoding)
    day_first = day_comes_first(text for tab in tabs for row in tab.rows for text in row.texts)
    warnings = [warning] if warning else []
    last = unbegun = None
    totals = _Totals()
    for tab in tabs:
        empty = True
        for game in read_tab(file, tab, day_first=day_first):
            empty = False
            # The unused tab of a blank workbook has headings at most.
            if len(tabs) > 1 and len(game.events) == 1 and not game.problem:
                unbegun = unbegun or game
            elif totals.are(game):
                where = f'tab "{tab.name}", line' if tab.name else "line"
                warnings.append(f"{where} {game.line(0)}: These are the totals of the games before, and no game.")
            else:
                if last:
                    yield last
                last, warnings = replace(game, warnings=(*map(verbatim, warnings), *game.warnings)), []
        if empty and any(is_figure(text) for row in tab.rows for text in row.texts):
            warnings.append(f'The tab "{tab.name}" has numbers but no game, and was passed over.')
    last = last or unbegun
    if last is None:
        first = next((row for tab in tabs for row in tab.rows), None)
        raise Unreadable(_NO_GAME if first else "There is no game in this file.", first.line if first else None)
    yield replace(last, warnings=(*last.warnings, *map(verbatim, warnings)))


class _Totals:
    """Tells a table that sums up the games before it from one more game, whatever it is called."""

    def __init__(self) -> None:
        self._sums = Counter[str]()
        self._games = 0

    def are(self, game: Game) -> bool:
        results = [event.scores for event in game.events[1:3] if isinstance(event, Result)]
        tallies = [event.counts for event in game.events[1:2] if isinstance(event, Tally)]
        if not (results or tallies):
            return False
        scores = results[0] if results else {name: count.score for name, count in tallies[0].items()}
        if self._games > 1 and scores == dict(self._sums):
            return True
        self._sums.update(scores)
        self._games += 1
        return False


def whole(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_BYTES:
            raise Unreadable(TOO_LARGE)
    return bytes(data)


def load(file: str, data: bytes, encoding: str | None) -> tuple[list[Tab], str | None]:
    """The file's tabs, and a warning if its encoding was guessed."""
    if data.startswith(ZIP_MAGIC):
        from hamlog.formats.grid.workbook import workbook_tabs

        return workbook_tabs(data), None
    text, _, warning = decode(data, encoding)
    return [text_tab(text, file)], warning


def reread(layout: Layout, cells: dict[int, list[str]]) -> list[Game]:
    """The games that a game's own rows give once some of them are edited."""
    rows = [Row(line, texts) for line, texts in sorted(cells.items()) if any(texts)]
    return list(read_tab("", Tab(None, rows, layout.separator)))
