"""Pass 2: cut a tab into tables and lines, and give every column, row and line its role."""

from collections.abc import Iterator

from hamlog.formats.grid.markup import with_tables
from hamlog.formats.grid.rows import Tab
from hamlog.formats.grid.strips import strips_of
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.layout.blocks import Block
from hamlog.formats.sheets.layout.cutting import cut
from hamlog.formats.sheets.layout.prose import with_lines
from hamlog.formats.sheets.layout.spacing import with_columns


def lay_out(tab: Tab, settings: Settings) -> Iterator[Block]:
    strips = list(strips_of(tab.rows))
    if tab.separator is None:
        strips = with_tables(strips)
    return with_lines(list(cut(with_columns(strips), settings)), settings)
