"""The season as a workbook: a tab for each part of its page, with numbers and dates to calculate with."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.chart import LineChart, Reference
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from hamlog.formats.converting import put_cell, workbook_bytes
from hamlog.grid.rows import SEASON_MARK
from hamlog.messages import Language, Message, message
from hamlog.model.strings import harmless, shortened
from hamlog.pages import bgstats
from hamlog.pages.telling import FORM_GAMES, MOST_RIVALS, RECORD_NAMES, form_of
from hamlog.season.report import Report

_Cells = Sequence[Any]

_CHARTED = 8
_WIDEST = 120
_INDENTED = Alignment("left", indent=1)
_LONGEST_TEXT = 2000
# Excel calls a workbook damaged if it has a longer link, or more links on a tab.
_LONGEST_LINK, _MOST_LINKS = 2079, 65_000
# Excel shows this format in the reader's own order of day and month.
_LOCAL_DATE = "mm-dd-yy"


class _Share(float):
    """Shown in percent."""


class _Link(str):
    __slots__ = ()


_FORMATS = {_Share: "0%", float: "0.0", datetime.date: _LOCAL_DATE, datetime.time: "h:mm"}


def workbook(report: Report, language: Language) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator, book.properties.keywords = "hamlog", SEASON_MARK
    book.properties.title = harmless(report.heading.worded(language))
    for title, rows in {
        "season.table": _table(report),
        "season.ratings": _ratings(report),
        "season.head-to-head": _head_to_head(report),
        "season.records": _records(report),
        "season.form": _form(report),
        "season.games": _games(report),
        "season.left-out": _left_out(report),
    }.items():
        _fill(book.create_sheet(message(title).worded(language)), rows, language)
    _add_chart(book.worksheets[1], min(_CHARTED, len(report.table)), language)
    return workbook_bytes(book)


def _heads(*kinds: str) -> list[Message]:
    return [message(kind) for kind in kinds]


def _table(report: Report) -> Iterator[_Cells]:
    yield _heads(
        *("season.rank", "season.player", "season.rating", "season.games", "season.wins", "season.win-rate"),
        *("season.average", "season.total", "season.places-gained", "season.rating-gained"),
    )
    for row in report.table:
        change = report.changes.get(row.name)
        gains = (change.places, round(change.rating, 3)) if change else ()
        yield row.rank, row.name, row.rating, row.games, row.wins, _Share(row.win_rate), row.average, row.total, *gains


def _ratings(report: Report) -> Iterator[_Cells]:
    names = [row.name for row in report.table[:MOST_RIVALS]]
    yield *_heads("season.after-game", "season.date"), *names
    for index in report.moments():
        yield index + 1, report.games[index].date, *(report.careers[name].rating_after(index) for name in names)


def _head_to_head(report: Report) -> Iterator[_Cells]:
    yield _heads("season.player", "season.opponent", "season.games", "season.ahead", "season.behind", "season.level")
    for row in report.table:
        for other, met in sorted(row.versus.items()):
            yield row.name, other, met.ahead + met.behind + met.level, met.ahead, met.behind, met.level


def _records(report: Report) -> Iterator[_Cells]:
    yield _heads("season.record", "season.figure", "season.player", "season.game", "season.date")
    for kind, feats in report.records.items():
        for feat in feats:
            yield RECORD_NAMES[kind], feat.figure, feat.name, feat.game + 1, report.games[feat.game].date


def _form(report: Report) -> Iterator[_Cells]:
    earlier = (message("season.place-before", count=count) for count in range(FORM_GAMES - 1, 0, -1))
    yield message("season.player"), *earlier, message("season.latest-place")
    for name in (*(row.name for row in report.table), *report.unranked):
        places = [showing.place for showing in form_of(report.careers[name])]
        yield name, *[None] * (FORM_GAMES - len(places)), *places


def _games(report: Report) -> Iterator[_Cells]:
    yield _heads(
        *("season.game", "season.date", "season.time", "season.player", "season.score", "season.place", "season.wins"),
        *("season.game-title", "season.record-of", "season.remark", "season.bg-stats"),
    )
    for number, (game, link) in enumerate(zip(report.games, bgstats.links(report.games), strict=True), 1):
        is_usable = len(link) <= _LONGEST_LINK and number > len(report.games) - _MOST_LINKS
        once: _Cells = [_Link(link)] if is_usable else []
        for line in game.scores:
            figures = line.name, line.score, game.place_of(line), int(line.name in game.winners)
            marks = {"season.guest": line.name in game.guests, "season.corrected": game.is_corrected}
            remarks = tuple(message(kind) for kind, applies in marks.items() if applies)
            about = game.title, message(f"season.from-{game.medium}"), message("story.title", parts=remarks)
            yield number, game.date, game.time, *figures, *about, *once
            once = []


def _left_out(report: Report) -> Iterator[_Cells]:
    yield _heads("season.date", "season.players", "season.record-of", "season.reason")
    for game in report.left_out:
        yield game.date, ", ".join(game.names), message(f"season.from-{game.medium}"), game.reason


def _fill(tab: Worksheet, rows: Iterable[_Cells], language: Language) -> None:
    widths, figures = Counter[int](), set[int]()
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, Message | str):
                widths[column] = max(widths[column], _put_text(tab, line, column, value, language))
            elif value is not None:
                tab.cell(line, column, value).number_format = _FORMATS.get(type(value), "General")
                figures.add(column)
                widths[column] = max(widths[column], len(str(value)) if isinstance(value, datetime.date) else 0)
    for column, width in widths.items():
        tab.column_dimensions[get_column_letter(column)].width = min(_WIDEST, width + 6)
        head = tab.cell(1, column)
        head.font, head.fill = Font("Calibri", 11, bold=True, color="FFFFFF"), PatternFill("solid", "1B4332")
        if column in figures:
            # Clear of the filter's button.
            head.alignment = Alignment("right", indent=2)
    tab.freeze_panes, tab.auto_filter.ref, tab.print_title_rows = "A2", tab.dimensions, "1:1"
    tab.page_setup.orientation, tab.page_setup.fitToHeight = "landscape", 0
    tab.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _put_text(tab: Worksheet, line: int, column: int, value: Message | str, language: Language) -> int:
    """Returns how many characters it shows."""
    cell = tab.cell(line, column, "")
    if isinstance(value, _Link):
        value, cell.hyperlink, cell.style = message("season.add-to-bg-stats"), str(value), "Hyperlink"
    text = shortened(harmless(value if isinstance(value, str) else value.worded(language)), _LONGEST_TEXT)
    put_cell(tab, line, column, text)
    cell.alignment = _INDENTED
    return len(text)


def _add_chart(tab: Worksheet, players: int, language: Language) -> None:
    if not players:
        return
    chart = LineChart()
    chart.add_data(Reference(tab, 3, 1, 2 + players, tab.max_row), titles_from_data=True)
    chart.set_categories(Reference(tab, 1, 2, 1, tab.max_row))
    chart.x_axis.title = message("season.after-game").worded(language)
    chart.x_axis.tickLblPos, chart.width, chart.height = "low", 24, 11
    chart.x_axis.delete = chart.y_axis.delete = False
    for series in chart.series:
        series.smooth = False
    tab.add_chart(chart, f"{get_column_letter(tab.max_column + 2)}2")
