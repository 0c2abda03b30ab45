"""Which of several columns of numbers holds the scores, and which the counts."""

from collections.abc import Sequence
from itertools import chain, combinations, permutations

from msgspec import Struct

from hamlog.formats.sheets.classify import classify, is_mark, says_yes
from hamlog.formats.sheets.layout.columns import Column, counts_up
from hamlog.messages import Message
from hamlog.messages.phrases import closest
from hamlog.model.cards import DECK_SIZE
from hamlog.model.events import Count
from hamlog.notation import labels
from hamlog.notation.vocabulary import fold, spellings

# So many games are enough to tell what a column is.
SAMPLE = 40
_USUAL_SUM = 60
_CLOSE = 0.2
_MOST_COLUMNS = 20
_NO_FIGURES = frozenset(("rank", "seat", "margin", "money", "summary", "time", "date", "index", "count", "winner"))


class Series(Struct):
    """One kind of figure: a single column, or one for each player. `games` has its texts, game by game."""

    columns: list[Column]
    label: str | None
    within: set[str]
    games: list[list[str]]

    @property
    def numbers(self) -> list[list[int]]:
        return [[n for text in game if (n := classify(text).number) is not None] for game in self.games]

    @property
    def cells(self) -> list[int | None]:
        return [classify(text).number for text in chain.from_iterable(self.games)]

    @property
    def holds_figures(self) -> bool:
        return 2 * sum(column.holds_figures for column in self.columns) >= sum(c.filled > 0 for c in self.columns) > 0

    @property
    def is_marks(self) -> bool:
        return all(map(is_mark, chain.from_iterable(self.games)))


class Choice(Struct):
    fields: dict[str, Series] = {}
    doubts: list[Message] = []
    fault: Message | None = None


def choose(all_series: Sequence[Series], winners: Sequence[Sequence[bool]] = ()) -> Choice:
    """`winners` marks the winners of each game, where a column names them."""
    choice = Choice(_labelled(all_series))
    fields = choice.fields
    numeric = [series for series in all_series if series.holds_figures]
    scores = [series for series in all_series if series.label in ("score", "total")]
    for pile, score in permutations(numeric[:_MOST_COLUMNS], 2) if "hand" in fields else ():
        # As in "Punkte, Handkarten, Gesamt", where the points are those of the pile.
        if "pile" not in fields and _is_called_score(score) and _subtracts(pile, fields["hand"], score):
            fields |= {"pile": pile, "score": score}
    for triple in zip(numeric, numeric[1:], numeric[2:], strict=False):
        is_free = not (fields.keys() & {"pile", "hand"} or triple[0].label or triple[1].label)
        if is_free and (not scores or any(triple[2] is score for score in scores)) and _subtracts(*triple):
            fields |= dict(zip(("pile", "hand", "score"), triple, strict=True))
    if "winner" in fields and not winners:
        winners = [list(map(says_yes, game)) for game in fields["winner"].games]
    free = [series for series in all_series if not any(series is taken for taken in fields.values())]
    rated = [(merit, series) for series in free if (merit := _merit(series, numeric, winners, fields)) is not None]
    rated.sort(key=lambda pair: -pair[0])
    counted = fields.keys() >= {"pile", "hand"}
    if counted and (
        sums := [s for _, s in rated if _sums_others(s, numeric) and not s.label and not s.columns[0].head.text]
    ):
        fields.setdefault("score", sums[0])
    if rated and "score" not in fields and (_is_called_score(rated[0][1]) or (rated[0][0] > 0 and not counted)):
        (merit, best), *others = rated
        fields["score"] = best
        rival = next((other for m, other in others if m > merit - _CLOSE and other.games != best.games), None)
        is_sure = _sums_others(best, numeric)
        if rival:
            choice.doubts.append(best.columns[0].doubt("sheets.two-scores", other=rival.columns[0].head.text or "?"))
        elif best.columns[0].head.text and not (_is_called_score(best) or is_sure):
            choice.doubts.append(best.columns[0].doubt("sheets.guessed-score"))
    _check_counts(choice, free, numeric)
    return choice


def _labelled(all_series: Sequence[Series]) -> dict[str, Series]:
    fields: dict[str, Series] = {}
    for series in all_series:
        kind = series.label or ("winner" if "winner" in series.within and "score" not in series.within else None)
        is_empty = not any(any(column.texts) for column in series.columns)
        if (
            (kind in labels.COUNTS and (series.holds_figures or not any(column.filled for column in series.columns)))
            or (kind == "winner" and series.is_marks and not is_empty and (series.label or _one_a_game(series)))
            or (kind == "rank" and any(series.numbers))
        ):
            fields.setdefault(kind, series)
    return fields


def _one_a_game(series: Series) -> bool:
    return all(sum(map(says_yes, game)) == 1 for game in series.games)


def _check_counts(choice: Choice, free: Sequence[Series], numeric: Sequence[Series]) -> None:
    """Counts make a tally only together, and where no score is written, nothing else may bear on it."""
    fields = choice.fields
    if fields.keys() >= {"pile", "hand"}:
        for series in free if "score" not in fields else ():
            if "bonus" in series.within and any(series.cells):
                choice.fault = series.columns[0].doubt("sheets.bonus-column")
            elif (
                series.holds_figures
                and not (series.label or _subtracts(fields["pile"], fields["hand"], series))
                and series.columns[0].head.text
            ):
                choice.doubts.append(series.columns[0].doubt("sheets.unknown-column"))
        return
    missing = {"pile", "hand"} - fields.keys()
    lone = [fields.pop(field) for field in labels.COUNTS if field in fields]
    for series in free if lone else ():
        meant = None if series.label else closest(series.columns[0].head.text, spellings(labels.LABELS, but="remark"))
        if meant and labels.label_in(meant) in missing and not series.within:
            choice.fault = series.columns[0].doubt("sheets.misspelled-column", meant=meant)
    if choice.fault:
        choice.doubts = []
    elif (
        lone and "score" in fields and not (_is_called_score(fields["score"]) or _sums_others(fields["score"], numeric))
    ):
        choice.fault, choice.doubts = fields["score"].columns[0].doubt("sheets.count-missing"), []
    if lone and "score" not in fields:
        choice.fault, fields["score"] = choice.fault or lone[0].columns[0].doubt("sheets.one-count"), lone[0]


def _is_called_score(series: Series) -> bool:
    if series.label or series.within:
        return series.label in ("score", "total") or (not series.label and bool(series.within & {"score", "total"}))
    return any(fold(word[0]) in labels.FINAL for word in labels.words_in(series.columns[0].head.text))


def _subtracts(pile: Series, hand: Series, score: Series) -> bool:
    rows = [row for row in zip(pile.cells, hand.cells, score.cells, strict=False) if None not in row]
    right = sum(Count(p or 0, abs(h or 0)).score == s for p, h, s in rows if h and 0 <= (p or 0) <= DECK_SIZE)
    return right > 1 and 2 * right > len(rows)


def _merit(
    series: Series, numeric: Sequence[Series], winners: Sequence[Sequence[bool]], fields: dict[str, Series]
) -> float | None:
    """How much speaks for these being the scores. None if they cannot be."""
    keys = {fold(word[0]) for word in labels.words_in(series.columns[0].head.text)}
    called = _is_called_score(series)
    if not called and (series.label or series.within & _NO_FIGURES or not series.holds_figures):
        return None
    if series.label in ("score", "total"):
        merit = 5 if keys & labels.FINAL and "score" in series.within else 3.5 if series.label == "total" else 4
    else:
        merit = 1 + called * (1 + 0.7 * bool(keys & labels.FINAL) - 2 * bool(series.within & _NO_FIGURES))
    merit += 0.3 * bool(keys & {"score", "scr"}) - 2 * bool(keys & labels.RUNNING) - 3 * (not series.holds_figures)
    games = [game for game in series.numbers if game]
    if not games:
        return merit - 2 if called else None
    merit -= 3 * _looks_like_no_scores(series, games)
    merit += 1.1 * _sums_others(series, numeric)
    if any(map(any, winners)):
        merit += _picks(series, winners) - 0.5
    elif "rank" in fields:
        merit += _picks(series, [[n == 1 for n in game] for game in fields["rank"].numbers]) - 0.5
    # Where nothing else decides, the scores of a game add up to about half the deck.
    return merit - min(abs(sum(map(sum, games)) / len(games) - _USUAL_SUM), _USUAL_SUM) / _USUAL_SUM * 0.15


def _looks_like_no_scores(series: Series, games: list[list[int]]) -> bool:
    numbers = list(chain.from_iterable(games))
    return (
        2 * sum(sum(map(abs, game)) > DECK_SIZE for game in games) > len(games)
        or 2 * sum(column.kinds["near"] for column in series.columns) > sum(c.filled for c in series.columns)
        or all(max(game) <= len(game) and min(game) >= 0 for game in games)
        or all(len(set(game)) == 1 for game in games)
        or (len(games) > 1 and len({tuple(sorted(game)) for game in games}) == 1)
        or (len(numbers) > 2 and counts_up(numbers))
    )


def _sums_others(series: Series, numeric: Sequence[Series]) -> bool:
    """Whether it is, row by row, the sum of two or more of the series beside it."""
    place = next((index for index, other in enumerate(numeric) if other is series), None)
    if place is None or len(numeric) < 3:
        return False
    cells = series.cells
    for side in (numeric[place + 1 :], numeric[:place][::-1]):
        sums = [0] * len(cells)
        for count, other in enumerate(side[:12], 1):
            sums = [total + (number or 0) for total, number in zip(sums, other.cells, strict=False)]
            if count > 1 and 5 * sum(map(int.__eq__, sums, [n or 0 for n in cells])) >= 4 * len(cells):
                return True
    return False


def _picks(series: Series, winners: Sequence[Sequence[bool]]) -> float:
    """The share of the marked winners whom these numbers put first."""
    hits = [
        classify(text).number == max(numbers)
        for texts, numbers, marks in zip(series.games, series.numbers, winners, strict=False)
        for text, won in zip(texts, marks, strict=False)
        if won and numbers
    ]
    return sum(hits) / (len(hits) or 1)


def ranks_agree(ranked: Sequence[tuple[int, int]]) -> bool:
    """For pairs of a rank and a score. Tied players may have any ranks."""
    return all((a[0] - b[0]) * (a[1] - b[1]) < 0 or a[1] == b[1] for a, b in combinations(ranked[:10], 2))


def unranked(choice: Choice) -> None:
    """A column called "rank" that mostly disagrees with the scores holds something else, such as the seats."""
    rank, score = choice.fields.get("rank"), choice.fields.get("score")
    if rank and score:
        games = [list(zip(*pair, strict=False)) for pair in zip(rank.numbers, score.numbers, strict=False)]
        if len(games) > 1 and 2 * sum(map(ranks_agree, games)) <= len(games):
            choice.doubts.append(choice.fields.pop("rank").columns[0].doubt("sheets.rank-is-none"))
