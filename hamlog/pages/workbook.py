"""The season as a workbook: a tab for each part of its page, with numbers and dates to calculate with."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from hamlog.formats.excel import workbook_bytes
from hamlog.grid.rows import SEASON_MARK
from hamlog.messages import Language, Message, message
from hamlog.model.strings import harmless, shortened
from hamlog.pages import bgstats
from hamlog.pages.telling import FORM_GAMES, MOST_RIVALS, RECORD_NAMES, form_of
from hamlog.season.report import Report

_Cells = Sequence[Any]

_CHARTED = 8
_WIDEST = 120
_LONGEST_TEXT = 2000
# Excel calls a workbook damaged if it has a longer link, or more links on a tab.
_LONGEST_LINK, _MOST_LINKS = 2079, 65_000


class _Share(float):
    """Shown in percent."""


class _Link(str):
    __slots__ = ()


_STYLES: dict[type, dict[str, object]] = {
    str: {"align": "left", "indent": 1},
    _Link: {"indent": 1, "font_color": "blue", "underline": True},
    int: {},
    float: {"num_format": "0.0"},
    _Share: {"num_format": "0%"},
    # Excel shows its format 14 in the reader's own order of day and month.
    datetime.date: {"num_format": 14},
    datetime.time: {"num_format": "h:mm"},
}
_HEAD = {"bold": True, "font_color": "white", "bg_color": "#1B4332"}
# Clear of the filter's button.
_ABOVE_FIGURES = {"align": "right", "indent": 2}


def workbook(report: Report, language: Language) -> bytes:
    return workbook_bytes(lambda book: _add_tabs(book, report, language))


def _add_tabs(book: Workbook, report: Report, language: Language) -> None:
    heading = harmless(report.heading.worded(language))
    book.set_properties({"title": heading, "author": "hamlog", "keywords": SEASON_MARK})
    for title, rows in {
        "season.table": _table(report),
        "season.ratings": _ratings(report),
        "season.head-to-head": _head_to_head(report),
        "season.records": _records(report),
        "season.form": _form(report),
        "season.games": _games(report),
        "season.left-out": _left_out(report),
    }.items():
        _add_tab(book, message(title).worded(language), rows, language)
    if report.table:
        _add_chart(book, book.worksheets()[1], report, language)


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


def _add_tab(book: Workbook, title: str, rows: Iterable[_Cells], language: Language) -> None:
    tab, styles = book.add_worksheet(title), {kind: book.add_format(style) for kind, style in _STYLES.items()}
    heads, *body = ([_shown(value, language) for value in row] for row in rows)
    widths, figures = [len(head) for head in heads], set[int]()
    for row, values in enumerate(body, 1):
        for column, value in enumerate(values):
            if isinstance(value, _Link):
                link, value = str(value), message("season.add-to-bg-stats").worded(language)
                tab.write_url(row, column, link, styles[_Link], value)
            elif value is not None:
                tab.write(row, column, value, styles[type(value)])
            if isinstance(value, str | datetime.date):
                widths[column] = max(widths[column], len(str(value)))
            if not isinstance(value, str | None):
                figures.add(column)
    for column, head in enumerate(heads):
        tab.write(0, column, head, book.add_format(_HEAD | (_ABOVE_FIGURES if column in figures else _STYLES[str])))
        tab.set_column(column, column, min(_WIDEST, widths[column] + 6))
    tab.freeze_panes(1, 0)
    tab.autofilter(0, 0, len(body), len(heads) - 1)
    tab.repeat_rows(0)
    tab.set_landscape()
    tab.fit_to_pages(1, 0)


def _shown(value: Any, language: Language) -> Any:
    if isinstance(value, _Link) or not isinstance(value, Message | str):
        return value
    return shortened(harmless(value if isinstance(value, str) else value.worded(language)), _LONGEST_TEXT)


def _add_chart(book: Workbook, tab: Worksheet, report: Report, language: Language) -> None:
    chart, name, last = book.add_chart({"type": "line"}), tab.get_name(), len(report.moments())
    for column in range(2, 2 + min(_CHARTED, len(report.table))):
        values = [name, 1, column, last, column]
        chart.add_series({"name": [name, 0, column], "categories": [name, 1, 0, last, 0], "values": values})
    chart.set_x_axis({"name": message("season.after-game").worded(language), "label_position": "low"})
    chart.set_size({"width": 900, "height": 420})
    tab.insert_chart(1, 3 + min(MOST_RIVALS, len(report.table)), chart)
