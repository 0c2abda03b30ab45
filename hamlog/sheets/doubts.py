"""The doubts that only a whole game, or a file's games together, can raise. None touches a game that is seated."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from hamlog.club.settings import Settings
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.strings import shortened
from hamlog.notation.cells import Cell
from hamlog.notation.dates import without_date
from hamlog.notation.labels import explains_zero, keys_in
from hamlog.notation.roles import Role
from hamlog.notation.titles import is_plain_title
from hamlog.notation.vocabulary import TOTALS
from hamlog.sheets.drafts import Draft, Figure, Remark
from hamlog.sheets.totals import fits_the_deck


def raise_doubts(drafts: Sequence[Draft], settings: Settings) -> None:
    unseated = [draft for draft in drafts if draft.players is None and not draft.has_moves and not draft.is_no_game]
    _of_titles(unseated, lambda draft: Cell(draft.tab.name or "", draft.line), settings)
    _of_titles(unseated, lambda draft: draft.title, settings)
    of_sheets = [draft for draft in unseated if not (draft.sent or draft.is_no_game)]
    for group in _summable(of_sheets):
        _of_sums(group)
        _of_averages(group)
    _of_counts([draft for draft in of_sheets if not (draft.is_described or draft.is_numbered or draft.is_no_game)])
    for _, of_a_tab in groupby(unseated, _tab_of):
        _of_bounds([draft for draft in of_a_tab if not (draft.is_no_game or draft.is_described)])
    has_legend = any(explains_zero(one.text) for draft in unseated for one in draft.passed_over)
    for draft in unseated:
        if not (draft.is_described or draft.faults or draft.is_no_game):
            _of_figures(draft, has_legend=has_legend)
            for remark in filter(None, [draft.title, *(one.cell for one in draft.body if type(one) is Remark)]):
                draft.mind(remark)
    _of_copies([draft for draft in unseated if draft.table and not draft.is_no_game])


def _summable(drafts: list[Draft]) -> list[list[Draft]]:
    """Sums are those of a table, of a tab or of the whole file, and may stand before their games too."""
    parts = [list(part) for key in (_table_of, _tab_of) for _, part in groupby(drafts, key)]
    # A file's only table is its tab and the whole of it as well.
    distinct = {tuple(map(id, group)): group for group in (*parts, drafts, drafts[::-1])}
    return [group for group in distinct.values() if not all(draft.is_numbered for draft in group)]


def _table_of(draft: Draft) -> int:
    return id(draft.table or draft.tab)


def _tab_of(draft: Draft) -> int:
    return id(draft.tab)


def _of_titles(drafts: Sequence[Draft], title_of: Callable[[Draft], Cell | None], settings: Settings) -> None:
    """Where games stand under different titles, one that is not plain may be that of something else."""
    titles = [title and without_date(title)[0] for title in map(title_of, drafts)]
    differ = len({title and keys_in(title.text) for title in titles}) > 1
    for draft, title in zip(drafts, titles, strict=True):
        is_settled_otherwise = draft.is_described or not draft.body or draft.has(Role.PILE)
        if title and settings.ignores(title.text):
            draft.leave_out(Role.IGNORED)
        elif title and differ and not (is_plain_title(title.text) or is_settled_otherwise):
            draft.doubt(message("questions.title", text=shortened(title.text, 60)), title.line, title.text)


def _of_sums(drafts: Sequence[Draft]) -> None:
    """Scores that are the sums of the games before, or of those since the last sums, are likely no game."""
    every, latest, count = Counter[str](), Counter[str](), 0
    for draft in (draft for draft in drafts if not draft.is_no_game):
        scores = draft.scores
        if (
            draft.is_numbered
            or count < 2
            or not scores
            or not any(scores.items() <= one.items() for one in (every, latest))
        ):
            every.update(scores)
            latest.update(scores)
            count += 1
            continue
        latest.clear()
        if fits_the_deck(scores.values()) and not _says_total(draft):
            _doubt_as_derived(draft)
        else:
            draft.leave_out(Role.TOTAL)


def _of_averages(drafts: Sequence[Draft]) -> None:
    """A last game with no number or date of its own may be each player's average, rounded."""
    *games, last = (draft.scores for draft in drafts)
    gaps = [[game[name] - score for game in games if name in game] for name, score in last.items()]
    are_averages = all(len(own) > 1 and 2 * abs(sum(own)) <= len(own) for own in gaps)
    if last and are_averages and last not in games and not drafts[-1].is_numbered:
        _doubt_as_derived(drafts[-1])


def _doubt_as_derived(draft: Draft) -> None:
    draft.doubt(message("questions.sums"), draft.line)
    draft.is_derived = True


def _of_counts(drafts: Sequence[Draft]) -> None:
    """Rows without labels may be one game's piles, its hands, and perhaps its scores."""
    games = [draft.scores for draft in drafts]
    for at, (piles, hands) in enumerate(pairwise(games)):
        first, second = drafts[at : at + 2]
        if piles and piles.keys() == hands.keys() and first.table is second.table and first.date is second.date:
            scores = {name: pile - abs(hands[name]) for name, pile in piles.items()}
            are_negative = max(hands.values()) <= 0 and any(hands.values())
            if are_negative or scores in games[at + 2 : at + 3]:
                for draft in first, second:
                    draft.doubt(message("questions.counts"), draft.line)


def _says_total(draft: Draft) -> bool:
    """Whether the title or the words that make it doubtful do."""
    return any(TOTALS.intersection(keys_in(one.subject)) for one in draft.doubts if one.subject != draft.text)


def _of_bounds(drafts: Sequence[Draft]) -> None:
    """Where a game ends is unclear beside one that is too short, or if only a name that comes again says so."""
    for one, other in pairwise(drafts):
        if one.table is not other.table or one.sent is not other.sent:
            continue
        fewer, more = sorted((set(one.names), set(other.names)), key=len)
        is_cut = 0 < len(fewer) < min(SEATS) and fewer.isdisjoint(more) and len(fewer | more) in SEATS
        strays = fewer if is_cut else fewer ^ more if other.is_unparted else set()
        for draft in (one, other):
            if strays and len(draft.names) in SEATS:
                draft.doubt(message("questions.which-game", name=shortened(min(strays))), draft.line)


def _of_figures(draft: Draft, *, has_legend: bool) -> None:
    """The file `has_legend` if it says what a 0 stands for."""
    scores = draft.scores
    zeros = [name for name, score in scores.items() if score == 0]
    if draft.table and scores and len(zeros) == len(scores):
        draft.leave_out(Role.UNFILLED)
    elif draft.has(Role.PILE):
        _of_empty_counts(draft)
    elif zeros and (has_legend or len(scores) > max(SEATS)) and len(scores) - len(zeros) in SEATS:
        draft.body = [one for one in draft.body if not (isinstance(one, Figure) and one.player in zeros)]
        draft.doubt(message("questions.zeros"), draft.line, "0")
    elif len(scores) in SEATS and all(0 <= score <= max(SEATS) for score in scores.values()):
        draft.doubt(message("questions.small"), draft.line)
    elif len(scores) in SEATS and all(score < 0 for score in scores.values()):
        draft.doubt(message("questions.all-negative"), draft.line)


def _of_empty_counts(draft: Draft) -> None:
    """An empty pile or hand may be 0, or forgotten. A written score tells which."""
    checked = {one.player for one in draft.figures if one.field is Role.SCORE and one.value is not None}
    for one in draft.figures:
        if one.field in (Role.PILE, Role.HAND) and one.value is None and one.player not in checked:
            draft.doubt(message("questions.empty-count", name=shortened(one.player)), one.cell.line)


def _of_copies(drafts: Sequence[Draft]) -> None:
    """A workbook may show the same games in a second table."""
    first: dict[frozenset[tuple[str, int]], Draft] = {}
    for draft in drafts if len({id(draft.table) for draft in drafts}) > 1 else ():
        earlier = first.setdefault(frozenset(draft.scores.items()), draft)
        is_same_day = not (earlier.date and draft.date) or earlier.date.text == draft.date.text
        is_beside = earlier.tab is draft.tab and earlier.line == draft.line
        if earlier.table is not draft.table and is_same_day and draft.scores and not (is_beside or earlier.questions):
            draft.doubt(message("questions.copy"), draft.line)
