"""For a table that is not plain: the `Table`s that it may be. They may be wrong, since a person looks at them first."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from hamlog.club.tables import Seat, Table
from hamlog.model.cards import SEATS
from hamlog.notation.cells import number_in
from hamlog.notation.roles import Role
from hamlog.notation.titles import is_plain_title
from hamlog.sheets.columns import Column
from hamlog.sheets.looks import Look
from hamlog.sheets.plain import Heads

_MOST_SCORE_COLUMNS = 3


def proposals(heads: Heads) -> Iterator[Table]:
    """Likeliest first."""
    if len(heads.named) >= min(SEATS):
        yield from _across(heads)
    if len(pairs := heads.pairs()) >= min(SEATS):
        yield heads.table(pairs)
    yield from _in_seats(heads)
    yield from _down(heads)
    yield from _across(heads)


def _across(heads: Heads) -> Iterator[Table]:
    players = heads.players()
    if len(players) < min(SEATS) and not any(column.holds_names for column in heads.columns):
        players = [column for column in heads.columns if column.head and column.mostly(Look.SCORE)]
    if len(players) < min(SEATS) or (heads.block.origins and players[0].head.isdigit()):
        return
    yield heads.across(players)
    twins = heads.may_be_labels(players)
    yield heads.across([column for column in players if column.is_named and column not in twins])


def _in_seats(heads: Heads) -> Iterator[Table]:
    """Several columns of names, each with as many of scores, in the same order."""
    before_scores = [one.index - 1 for one in heads.labelled(Role.SCORE)]
    worded = [one for one in heads.columns if one.holds_names or one.mostly(Look.WORDS)]
    names = [one for one in worded if one.holds_names or one.role is Role.PLAYER or one.index in before_scores]
    scores = sorted(_scores(heads)[: len(names)], key=lambda column: column.index)
    beside = [next((one for one in heads.columns if one.index == name.index + 1), name) for name in names]
    if min(SEATS) <= len(names):
        for some in (beside, scores):
            pairs = zip(names, some, strict=False)
            yield heads.table([Seat(heads.place(name), score=heads.place(score)) for name, score in pairs])


def _down(heads: Heads) -> Iterator[Table]:
    candidates = [one for one in heads.columns if one.role is Role.PLAYER or one.mostly(Look.WORDS)]
    candidates = [one for one in candidates if not all(map(_labels_a_game, one.texts[:2]))]
    candidates.sort(key=lambda one: (one.role is not Role.PLAYER, not one.holds_names, -len(set(one.texts[:5]))))
    for names in candidates[:1]:
        scores = [column for column in _scores(heads) if column is not names]
        seats = [Seat(heads.place(names), score=heads.place(score)) for score in scores[:_MOST_SCORE_COLUMNS]]
        counts = [heads.place(column) for column in heads.columns if column in scores]
        if len(counts) in (2, 3):
            seats.insert(1, Seat(heads.place(names), None, counts[2] if counts[2:] else None, counts[0], counts[1]))
        for seat in seats:
            table = heads.table([seat])
            yield table if table.game else replace(table, game=tuple(map(heads.place, _grouping(heads.columns))))


def _labels_a_game(text: str) -> bool:
    return is_plain_title(text) and not text.isdigit()


def _scores(heads: Heads) -> list[Column]:
    """The columns that may be scores: those that are called so first, and then those whose numbers spread most."""

    def likeliness(column: Column) -> tuple[bool, bool, int]:
        numbers = [number for number in map(number_in, column.texts) if number is not None] or [0]
        is_called_so = column.role in (Role.SCORE, Role.TOTAL) and max(numbers) > max(SEATS)
        return is_called_so, column.role is None, max(numbers) - min(numbers)

    return sorted((one for one in heads.columns if one.mostly(Look.SCORE, Look.TYPO)), key=likeliness, reverse=True)


def _grouping(columns: Sequence[Column]) -> list[Column]:
    """The first column that has the same in the rows of one game, and then something else."""
    for column in columns:
        changes = [at for at, (one, other) in enumerate(pairwise(column.texts), 1) if one != other]
        if changes and all(end - start in SEATS for start, end in pairwise([0, *changes])):
            return [column]
    return []
