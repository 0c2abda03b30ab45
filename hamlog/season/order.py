"""The order of play, on which the ratings depend. It follows from the records, and not from how they were named."""

import datetime
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby

from hamlog.season.copies import Copies, GameRecord

# The evening, whether it is past midnight, the time, and an export's own order.
_Moment = tuple[datetime.date, bool, datetime.time, int]


def in_order_of_play(games: Sequence[Copies]) -> list[tuple[GameRecord, Copies]]:
    """Each game with its original: the one record that gives it its place, so that a copy cannot move it."""
    moments = _moments({record: game.date for game in games for record in game.records})
    originals = zip(_originals(games), games, strict=True)
    return sorted(originals, key=lambda pair: (moments[pair[0]], pair[0].place))


def _originals(games: Sequence[Copies]) -> list[GameRecord]:
    """Choose each game's original: the record that stands with most of its evening's games, such as on a full pad."""
    company = Counter(group for game in games for group in {g for one in game.records for g in _groups(one, game)})

    def doubt(record: GameRecord, game: Copies) -> tuple[object, ...]:
        side, kind, evening, file = (-company[group] for group in _groups(record, game))
        date, is_untimed = record.outcome.date, record.outcome.time is None
        if game.date and not date:
            # Any game of its file that nothing dates may be of this evening too.
            side = evening - company[None, record.outcome.file]
        is_misdated = date not in (None, game.date)
        # Of two equal files, the copy tends to have the longer name.
        name = len("".join(record.place[0])), record.place
        return is_misdated, side, not date, _is_posted(record), kind, evening, -record.detail, is_untimed, file, name

    return [min(game.records, key=lambda record: doubt(record, game)) for game in games]


def _is_posted(record: GameRecord) -> bool:
    """Bare scores with a time are a chat's, or an app's. That time is only when someone got round to it."""
    return not record.detail and record.outcome.time is not None


def _groups(record: GameRecord, game: Copies) -> tuple[Hashable, ...]:
    """The groups that a record is in, from the widest to its file. Each counts how many games stand with it."""
    file, kind = record.outcome.file, (record.outcome.time is None, record.detail)
    evening = record.outcome.date and game.date
    return (evening, _is_posted(record)), (evening, kind), (game.date, file), file


def _moments(dates: dict[GameRecord, datetime.date | None]) -> dict[GameRecord, _Moment]:
    """A record that lacks a date or a time stays after the one before it in its file."""
    moments = {}
    for _, records in groupby(sorted(dates, key=lambda record: record.place), key=lambda record: record.outcome.file):
        moment: _Moment = datetime.date.min, False, datetime.time.min, 0
        for record in records:
            date, outcome = dates[record], record.outcome
            if date and (date != moment[0] or outcome.time or outcome.order):
                # A sheet goes on under the evening's date, but a chat's clock turns to the next.
                is_late = outcome.is_after_midnight and outcome.medium != "chat"
                moment = date, is_late, outcome.time or datetime.time.min, outcome.order
            moments[record] = moment
    return moments
