"""A scoresheet's bytes to its tabs, and those to games."""

from collections.abc import Iterable, Iterator

from hamlog.club.settings import Settings
from hamlog.formats import known
from hamlog.formats.encodings import decode
from hamlog.formats.source import is_workbook
from hamlog.grid.rows import whole
from hamlog.messages import message
from hamlog.model.game import Game
from hamlog.model.problems import Unreadable
from hamlog.sheets.reader import games_of
from hamlog.sheets.separators import text_tab


def read_sheet(file: str, chunks: Iterable[bytes], settings: Settings) -> Iterator[Game]:
    """Raises Unreadable where the file as a whole cannot be read."""
    data = whole(chunks)
    if is_workbook(data[: known.HEAD]):
        from hamlog.grid.workbook import workbook_tabs

        yield from games_of(file, workbook_tabs(data), settings)
        return
    content, encoding, warning = decode(data, settings.encoding)
    if known.is_program(file, content) and not settings.accepts_file(file):
        raise Unreadable(message("sheets.program"))
    named = known.by_name(file)
    tab = text_tab(
        content, settings, is_table=named in (known.CSV, known.TSV), is_markup=named in (known.MARKDOWN, known.PAGE)
    )
    for game in games_of(file, [tab], settings, encoding if warning else None):
        yield game.warned_of(warning, *game.cautions) if warning else game
        warning = None
