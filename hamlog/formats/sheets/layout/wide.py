"""Tables with a column for each player: score pads and round grids. A word above scores is a name."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, islice, pairwise, takewhile

from msgspec.structs import replace

from hamlog.formats.sheets.classify import FIGURE, PLAYED, Look, classify, is_mark
from hamlog.formats.sheets.layout.blocks import Plan, Reading, Shape, Use
from hamlog.formats.sheets.layout.fields import Series, plan_with
from hamlog.formats.sheets.layout.pad import with_games, with_labelled_rows
from hamlog.formats.sheets.layout.table import SAMPLE, Column, Table, counts_up, doubting, first_rows
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.roles import COUNTERS, FIELDS, Role
from hamlog.notation.vocabulary import fold

# What a column may work out from the others' scores, sorted from the best down.
WORKED_OUT: dict[Role, tuple[Callable[[list[int]], int], ...]] = {
    Role.TOTAL: (sum,),
    Role.MARGIN: (lambda scores: scores[0] - scores[1], lambda scores: scores[0] - scores[-1]),
    Role.SUMMARY: (max, min),
}
# In fewer games, a player's scores may follow from the others', or count up, by chance.
_ENOUGH_TO_FOLLOW, _ENOUGH_TO_COUNT = 3, 6
# What a head may say of a player's column besides the name.
_OWNED = frozenset((*FIELDS, Role.TOTAL, Role.COLOR, Role.SEAT, Role.SUMMARY, Role.MONEY, Role.MARGIN))
_OWNED_WORDS = labels.FILLERS | {word for word, role in labels.LABELS.items() if role in _OWNED}
_FRACTION = re.compile(r"-?[0-9]*[.,][0-9]+")
_IDENTIFIER = re.compile(r"[a-z]+[A-Z]\w*|\w+_\w+")


def wide(table: Table) -> Reading | None:
    are_listed = any(table.settings.lists(head.text) for head in table.heads)
    has_players = any(c.label is Role.PLAYER and c.holds_names and not table.names_heads(c) for c in table.free)
    if not table.header or (has_players and not are_listed):
        return None
    table = with_labelled_rows(table)
    plan = _grid(table) or _with_figures_of_each(table) or _pad(table)
    players = tuple(dict.fromkeys(use.player.text for use in plan.uses.values() if use.player))
    if len(players) < 2 or not any(table.columns[i].share(*PLAYED) for i, use in plan.uses.items() if use.player):
        return None
    unlisted = [column for column in table.free if plan.uses[column.index].role is Role.UNLISTED]
    worded = [c for c in table.free if plan.uses[c.index].role is Role.REMARK and _has_words(c) and not are_listed]
    warnings = [*(c.said("sheets.unlisted") for c in unlisted), *(c.said("sheets.words-column") for c in worded)]
    plan = replace(plan, warnings=[*plan.warnings, *warnings])
    is_sure = are_listed or any(use.role is Role.MOVES for use in plan.uses.values())
    return Reading(plan, with_games(table, plan), is_sure, players if len(players) >= min(SEATS) else ())


def _grid(table: Table) -> Plan | None:
    moving = [column for column in table.free if column.head.text and column.looks[Look.MOVE] and not column.label]
    # A grid's last page may have more rows of figures than of turns.
    if len(moving) < min(SEATS) and not any(column.looks[Look.MOVE] > column.looks[Look.NUMBER] for column in moving):
        return None
    uses: dict[int, Use] = {}
    for column in table.free:
        left, text = uses.get(column.index - 1), column.head.text
        if left and left.player and column.looks[Look.MOVE] and text in ("", left.player.text):
            uses[column.index] = replace(left, role=Role.SECOND_MOVES)
        elif text and (table.settings.lists(text) or _may_move(column, is_first=not uses)):
            uses[column.index] = Use(Role.MOVES, column.head)
    return table.plan(Shape.WIDE, uses)


def _may_move(column: Column, *, is_first: bool) -> bool:
    """Whether the column may hold moves. The corner above the rounds' numbers may say anything."""
    if column.label and not labels.is_also_a_name(column.head.text):
        return False
    has_digits = any(map(str.isdigit, "".join(column.texts[:3])))
    return column.looks[Look.MOVE] > 0 or not (column.filled or column.label) or (has_digits and not is_first)


def _pad(table: Table) -> Plan:
    """Read the table as a score pad, in which each player's name stands above their scores."""
    named = [column for column in table.free if _is_player(column.head, column, table)]
    named = [column for column in table.free if column in named or _stands_among(column, named, table)]
    uses = {c.index: _player(c, named, table) if c in named else _beside(c, named, table) for c in table.free}
    return table.plan(Shape.WIDE, {index: use for index, use in uses.items() if use})


def _is_player(name: Cell, column: Column, table: Table) -> bool:
    if table.settings.players:
        return table.settings.lists(name.text)
    if not name.text or classify(name.text).look in (*FIGURE, Look.DATE, Look.TIME) or labels.is_title(name.text):
        return False
    if not column.filled:
        return not (labels.label_in(name.text) or labels.labels_within(name.text) - {Role.PLAYER})
    if column.share(*FIGURE, Look.DATE) < 1 / 3 or _holds_no_scores(column):
        return False
    if column.numbers_the_rows and not any(other.filled for other in table.free[: table.free.index(column)]):
        return False
    if label := labels.label_in(name.text):
        return _may_be_a_name(name.text, table) and not (label in (*COUNTERS, Role.DATE) and counts_up(column.numbers))
    return not _is_partly_known(name.text)


def _stands_among(column: Column, players: Sequence[Column], table: Table) -> bool:
    """Whether words under a name stand where scores do: between two players, or as short as a mistyped number."""
    if not players or not _has_words(column) or table.settings.players:
        return False
    return players[0].index < column.index < players[-1].index or max(map(len, column.texts)) <= 2


def _has_words(column: Column) -> bool:
    """Whether a player's column has words, but too few to show that it holds something else than scores."""
    is_name = classify(column.head.text).look is Look.NAME and not column.within
    is_known = all(is_mark(text) or labels.names_the_game(text) for text in column.sample)
    return is_name and 0 < column.filled < _ENOUGH_TO_FOLLOW and not (column.holds_figures or is_known)


def _may_be_a_name(label: str, table: Table) -> bool:
    """Whether a known label could also be a name here, as Beer can, or NR among the initials AB and CK."""
    others = [column.head.text for column in table.free if column.head.text and not column.label]
    return labels.is_also_a_name(label) or all(text.isupper() and len(text) <= 3 for text in (label, *others))


def _is_partly_known(head: str) -> bool:
    """Whether a head is a label with extra words, such as "Winning score". Tom Hall is a name."""
    keys = [key for key in labels.keys_in(head.partition("(")[0]) if not labels.is_also_a_name(key)]
    roles = labels.labels_within(" ".join(keys)) - {Role.PLAYER}
    return bool(roles & _OWNED or (roles and not head.istitle()) or "players" in keys)


def _holds_no_scores(column: Column) -> bool:
    """Whether the numbers are money, decimals or years.

    A single odd one may be a slip, and running totals begin small.
    """
    texts = column.sample
    large = [abs(classify(text).number or 0) for text in texts if abs(classify(text).number or 0) > DECK_SIZE]
    odd = sum(bool(_FRACTION.fullmatch(text)) and classify(text).look is Look.NEAR for text in texts)
    odd += 0 if classify(texts[0]).could_be_score else len(large) + sum(number > 999 for number in large)
    odd += 2 * sum(labels.label_in(text) is Role.MONEY for text in texts)
    return odd > 1 and 2 * odd >= len(texts)


def _player(column: Column, players: Sequence[Column], table: Table) -> Use:
    """A player's use of a column, with a doubt if its name or its numbers suggest something else."""
    use, numbers = Use(Role.SCORE, column.head), column.numbers
    if table.settings.players:
        return use
    are_initials = all(len(other.head.text) == 2 for other in players) and numbers != sorted(numbers)
    if column.label and not are_initials:
        return replace(use, doubt=column.doubt("doubts.label-or-name"))
    is_counting = len(numbers) >= _ENOUGH_TO_COUNT and (counts_up(numbers) or len(set(numbers)) == 1)
    if len(players) > min(SEATS) and (is_counting or _follows(column, players, _ENOUGH_TO_FOLLOW)):
        return column.set_aside("doubts.follows", tuple(other.head.text for other in players))
    return use


def _follows(column: Column, players: Sequence[Column], games: int) -> bool:
    """Whether a column always follows from the others' scores in one way, such as their sum, in enough games."""
    rows = list(islice((row for row, text in enumerate(column.texts) if classify(text).number is not None), SAMPLE))
    scores = [[classify(other.texts[row]).number for other in players if other is not column] for row in rows]
    # The others may be running totals.
    zeros: list[int | None] = [0] * len(players)
    steps = [[b and b - (a or 0) for a, b in zip(*pair, strict=False)] for pair in pairwise([zeros, *scores])]
    for some in (scores, steps) if len(rows) >= games else ():
        played = [sorted((score for score in game if score is not None), reverse=True) for game in some]
        rules = chain(*WORKED_OUT.values()) if all(len(game) >= min(SEATS) for game in played) else ()
        if any(list(map(rule, played)) == column.numbers[: len(rows)] for rule in rules):
            return True
    return False


def _beside(column: Column, players: Sequence[Column], table: Table) -> Use | None:
    """The use of a column that is no player's, if it needs more than to be passed over."""
    head = column.head.text
    if column.label in (Role.TOTAL, Role.MARGIN) and column.holds_figures:
        return Use(column.label)
    if column.label or not any(classify(text).could_be_score for text in set(column.texts)):
        return None
    if column.numbers_the_rows or labels.is_title(head) or (not head and _are_ids(column, players)):
        return Use(Role.GAME)
    if table.settings.players and head:
        return Use(Role.UNLISTED)
    if _holds_no_scores(column) or _IDENTIFIER.fullmatch(head) or _follows(column, players, 1):
        return None
    rivals = (*(player.head.text for player in players), head) if head else ()
    return column.set_aside("doubts.maybe-a-player" if head else "doubts.headless", rivals)


def _are_ids(column: Column, players: Sequence[Column]) -> bool:
    numbers = column.numbers
    are_in_order = numbers == sorted(set(numbers)) and (len(numbers) > 2 or numbers[0] >= 100)
    return are_in_order and all(column.index < player.index for player in players)


def _with_figures_of_each(table: Table) -> Plan | None:
    """The plan where a head names both a player and a figure, as "Anna pile" and "HollisScore" do."""
    by_figure = defaultdict[str, list[tuple[Cell, Column]]](list)
    for column in table.free:
        name, figure = _owner(column.head)
        if (figure or column.holds_figures) and _may_own(name.text, table):
            by_figure[figure].append((name, column))
    groups = {figure: group for figure, group in by_figure.items() if len(group) >= min(SEATS)}
    if not groups.keys() - {""}:
        return None
    # Under the bare name stands the score, unless another column says that it is.
    filled = {figure: sum(column.filled for _, column in group) for figure, group in groups.items()}
    bare = "" if any(labels.label_in(f) is Role.SCORE and filled[f] >= filled.get("", 0) for f in groups) else "score"
    every = [_series(figure or bare, group) for figure, group in groups.items()]
    if (plan := plan_with(table, Shape.WIDE, every, {})) is None:
        return None
    owners = {fold(use.player.text) for use in plan.uses.values() if use.player}
    return doubting(plan, [column for column in table.free if _may_be_left_out(column, owners, table)])


def _may_own(name: str, table: Table) -> bool:
    if table.settings.players:
        return table.settings.lists(name)
    return classify(name).look in (Look.NAME, Look.MOVE, Look.ABSENT) or labels.is_also_a_name(name)


def _may_be_left_out(column: Column, owners: set[str], table: Table) -> bool:
    name, _ = _owner(column.head)
    return fold(name.text) not in owners and not table.settings.players and _is_player(name, column, table)


def _series(figure: str, group: Sequence[tuple[Cell, Column]]) -> Series:
    columns = [column for _, column in group]
    games = [list(filter(None, row)) for row in first_rows(columns)]
    return Series(figure, columns, [Use(Role.PLAYER, name) for name, _ in group], games)


def _owner(head: Cell) -> tuple[Cell, str]:
    """Split a head such as "Anna pile" into the name and the known words."""
    found = labels.words_in(head.text)
    after, before = _known(found[:0:-1]), _known(found[:-1])
    if after:
        name, figure = head.part(0, after[-1].start()), after[::-1]
    else:
        name, figure = head.part(before[-1].end() if before else 0), before
    text = name.text.strip(" _-.:/([").removesuffix("'s").removesuffix("’s") if figure else name.text
    text = text[:-1] if figure and text.endswith((")", "]")) and not {"(", "["} & set(text) else text
    return replace(head, text=text), " ".join(word[0].lower() for word in figure)


def _known(found: Sequence[re.Match[str]]) -> list[re.Match[str]]:
    return list(takewhile(lambda word: fold(word[0]) in _OWNED_WORDS, found))
