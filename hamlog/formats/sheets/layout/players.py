"""Which columns of a score pad or a round grid are players', and what the others are."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean

from msgspec.structs import replace

from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import FIGURE, classify
from hamlog.formats.sheets.layout import figures
from hamlog.formats.sheets.layout.blocks import Plan, Role
from hamlog.formats.sheets.layout.columns import Column, counts_up, is_listed, passed_role, shared_roles
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.dates import names_a_time
from hamlog.notation.names import Seating, bare_name

# What a column beside the players' may work out from their scores, sorted from the best down.
WORKED_OUT: dict[str, tuple[Callable[[list[int]], int], ...]] = {
    "sum": (sum,),
    "margin": (lambda s: s[0] - s[1], lambda s: s[0] - s[-1]),
    "other": (max, min, len, lambda s: DECK_SIZE - sum(s), lambda s: round(fmean(s))),
}
# With fewer games, a player's scores may fit such a rule by chance.
_ENOUGH_GAMES = 3
_OWNED = frozenset((*labels.FIGURES, "total", "rank", "winner", "color", "seat", "summary", "money", "margin"))


def give_roles(plan: Plan, columns: list[Column], settings: Settings) -> bool:
    """False if the table has no columns of players."""
    roles = shared_roles(columns, settings)
    free = [column for column in columns if column.index not in roles]
    owned = _owned(plan, free, settings)
    players = [] if owned else _players(plan, free, settings)
    of_moves = _hold_moves(players)
    roles |= owned | {column.index: Role("turns" if of_moves else "score", column.head) for column in players}
    names = [role.player.text for role in roles.values() if role.player]
    if len(names) < 2 or not any(columns[index].share(*FIGURE, "move") for index, r in roles.items() if r.player):
        return False
    seating, first = Seating(map(bare_name, names[:30])), min(index for index, role in roles.items() if role.player)
    for column in free:
        if column.index in roles:
            continue
        left = roles.get(column.index - 1)
        if (
            left
            and left.kind == "turns"
            and column.kinds["move"]
            and (not column.head.text or left.player == column.head)
        ):
            # A name may head two columns, one for each action.
            roles[column.index] = replace(left, kind="second-turns")
        else:
            roles[column.index] = _beside(plan, column, seating, settings, leads=column.index < first)
    plan.roles = [roles[column.index] for column in columns]
    return True


def _is_index(numbers: list[int]) -> bool:
    """As a data frame's is, once some of its rows are gone."""
    return len(numbers) > 1 and numbers[0] < 5 and all(0 < after - before < 5 for before, after in pairwise(numbers))


def _hold_moves(columns: Sequence[Column]) -> bool:
    """A grid's last page may have more rows of figures than of turns."""
    moving = [column for column in columns if column.kinds["move"]]
    return len(moving) >= min(SEATS) or any(column.kinds["move"] > column.kinds["number"] for column in moving)


def _beside(plan: Plan, column: Column, seating: Seating, settings: Settings, *, leads: bool) -> Role:
    """The role of a column that is no player's."""
    texts = [text for text in column.texts[: figures.SAMPLE] if text]
    names_players = 2 * sum(len(text) > 1 and bool(seating.fitting(text)) for text in texts) > len(texts)
    if (column.label == "winner" or (names_players and column.within == {"winner"})) and not column.holds_figures:
        return Role("winners")
    if column.label == "total" and column.holds_figures:
        return Role("sum")
    if column.label or column.within & _OWNED or not column.filled or names_players:
        return passed_role(column)
    if settings.players and column.head.text and column.holds_figures:
        return Role("unlisted")
    labels_rows = (
        column.share("label", "date") > 0.5
        or counts_up(column.numbers)
        or column.numbers == [1]
        or (not column.index and _is_index(column.numbers))
    )
    if leads and (labels_rows or labels.is_title(column.head.text) or not (column.head.text or column.holds_figures)):
        return Role("game")
    if not column.head.text and column.share(*FIGURE, "move"):
        plan.doubts.append(column.doubt("sheets.headless-column"))
    elif column.head.text and not column.holds_figures and column.share("text") < 0.5:
        plan.doubts.append(column.doubt("sheets.words-column"))
    return Role("game") if leads else passed_role(column)


def _players(plan: Plan, free: Sequence[Column], settings: Settings) -> list[Column]:
    headed = [column for column in free if column.head.text]
    of_moves = _hold_moves([column for column in headed if not column.label])
    listed = [column for column in headed if is_listed(column.head.text, settings)]
    if listed and not of_moves:
        return listed
    found = [column for column in headed if column in listed or _is_player(column, of_moves=of_moves)]
    if of_moves:
        # The corner above the rounds' numbers may say anything.
        return [c for c in found if c.kinds["move"] or c.index > found[0].index or not c.filled]
    if settings.players or not found:
        return []
    for column in headed:
        if column.label and _belies_label(column, found):
            plan.doubts.append(column.doubt("sheets.label-as-player"))
            found = sorted([*found, column], key=lambda column: column.index)
    scored = [column for column in found if column.filled]
    for column in (*scored[::-1][:2], *scored[:1]):
        if len(scored) > min(SEATS) and column in scored and (why := _no_player(column, scored)):
            plan.doubts.append(column.doubt(why))
            scored.remove(column)
            found.remove(column)
    if len(scored) > min(SEATS) and _stands_out(scored[-1], scored[:-1]):
        plan.doubts.append(scored[-1].doubt("sheets.odd-player"))
    return found


def _is_player(column: Column, *, of_moves: bool) -> bool:
    text = column.head.text
    if column.label or classify(text).kind in (*FIGURE, "date", "time") or (len(text) > 3 and names_a_time(text)):
        return False
    if not column.filled:
        return True
    if of_moves:
        return column.share(*FIGURE, "move", "label") > 0 or any(any(map(str.isdigit, t)) for t in column.texts[:3])
    within = labels.labels_within(text.partition("(")[0])
    # Tom Hall is a player, but "durationMin" and "num_guests" are not.
    return column.holds_figures and not (within & _OWNED or (within and (text[0].islower() or "_" in text)))


def _belies_label(column: Column, players: Sequence[Column]) -> bool:
    """Whether it holds scores after all, as when someone's initials are NR."""
    numbers = column.numbers
    if not numbers or max(map(abs, numbers)) > DECK_SIZE or counts_up(numbers) or set(numbers) == {1}:
        return False
    among_initials = all(len(other.head.text) <= 3 for other in (column, *players)) and column.head.text.isalpha()
    between = players[0].index < column.index < players[-1].index and column.label not in ("total", "money", "margin")
    is_rising = len(numbers) > 2 and numbers == sorted(numbers)
    return (among_initials or between) and column.label not in _OWNED - {"winner"} and not is_rising


def _no_player(column: Column, scored: Sequence[Column]) -> str | None:
    """The doubt to raise, if only its contents show that a column is no player's."""
    numbers, others = column.numbers, [other for other in scored if other is not column]
    counts = counts_up(numbers) and (numbers[0] <= 1 or all(abs(a - b) == 1 for a, b in pairwise(numbers)))
    if counts and (len(numbers) >= _ENOUGH_GAMES or (column is scored[0] and numbers == [1, 2])):
        return "sheets.counting-column"
    if len(numbers) >= _ENOUGH_GAMES and len(set(numbers)) == 1:
        return "sheets.counting-column"
    rows = list(zip(*([classify(t).number for t in c.texts[: figures.SAMPLE]] for c in (column, *others)), strict=True))
    games = [(row[0], scores) for row in rows if len(scores := [n for n in row[1:] if n is not None]) > 1]
    # Where the others are running totals, it may be worked out from each game's own scores.
    steps = [(b[0], [y - x for x, y in zip(a[1], b[1], strict=False)]) for a, b in pairwise([(0, [0] * 99), *games])]
    for rule in (rule for rules in WORKED_OUT.values() for rule in rules):
        for some in (games, steps):
            enough = len(some) >= _ENOUGH_GAMES or (rule is sum and some is games)
            if enough and some and all(number == rule(sorted(scores, reverse=True)) for number, scores in some):
                return "sheets.derived-column"
    if _is_wild(column) and not any(map(_is_wild, others)):
        return "sheets.wild-column"
    return None


def _is_wild(column: Column) -> bool:
    decimals = sum(text.replace(",", ".").lstrip("-").replace(".", "", 1).isdigit() for text in column.texts) - len(
        column.numbers
    )
    wild = (
        sum(abs(number) > DECK_SIZE for number in column.numbers)
        + decimals
        + sum("€" in t or "$" in t for t in column.texts)
    )
    return wild > 1 and 2 * wild >= column.filled


def _stands_out(column: Column, others: Sequence[Column]) -> bool:
    """Whether it is far below or above every player, as money or minutes would be."""
    means = [fmean(other.numbers) for other in others if other.numbers]
    if len(column.numbers) < _ENOUGH_GAMES or not means or min(column.numbers) < 0:
        return False
    mean = fmean(column.numbers)
    return mean < min(0.5 * fmean(means), 0.75 * min(means)) or mean > max(2 * fmean(means), 1.5 * max(means))


def _owned(plan: Plan, free: Sequence[Column], settings: Settings) -> dict[int, Role]:
    """The roles where a head names both a player and a figure, as "Anna pile" and "HollisScore" do."""
    by_figure: dict[str, dict[str, tuple[Cell, Column]]] = {}
    for column in free:
        if column.head.text and not column.label and (column.holds_figures or not column.filled or column.within):
            name, figure = _owner(column.head)
            if name.text and (not settings.players or is_listed(name.text, settings)):
                by_figure.setdefault(figure, {}).setdefault(words.fold(name.text), (name, column))
    groups = {figure: group for figure, group in by_figure.items() if len(group) >= min(SEATS)}
    if not groups.keys() - {""}:
        return {}
    rows = range(min(len(free[0].texts), figures.SAMPLE))
    all_series = {
        figure: figures.Series(
            members := [column for _, column in group.values()],
            # Under the bare name stands the score, unless another column says that it is.
            labels.label_in(figure) if figure else None,
            labels.labels_within(figure) if figure else {"score"},
            [[column.texts[row] for column in members if column.texts[row]] for row in rows],
        )
        for figure, group in groups.items()
    }
    if "" in all_series:
        all_series = {figure: series for figure, series in all_series.items() if series.label != "total"}
    choice = figures.choose(
        [series for series in all_series.values() if series.holds_figures or series.label == "winner"]
    )
    figures.unranked(choice)
    chosen = {
        figure: field for figure, s in all_series.items() for field, series in choice.fields.items() if s is series
    }
    if not choice.fields.keys() & {"score", "pile"} or set(chosen) == {""}:
        return {}
    plan.doubts, plan.fault = choice.doubts, choice.fault
    roles = {c.index: Role(field, name) for figure, field in chosen.items() for name, c in groups[figure].values()}
    owners = {key for figure in chosen for key in groups[figure]}
    for key, (_, column) in by_figure.get("", {}).items():
        if key not in owners and column.holds_figures:
            plan.doubts.append(column.doubt("sheets.unknown-column"))
    return roles


def _owner(head: Cell) -> tuple[Cell, str]:
    """A head's name and the rest of it."""
    found = labels.words_in(head.text)
    known = [labels.LABELS.get(key := words.fold(word[0])) in _OWNED or key in labels.FILLERS for word in found]
    if not any(known) or all(known):
        return (head if not any(known) else Cell("")), ""
    first, stop = known.index(False), len(known) - known[::-1].index(False)
    if first:
        figure, name = head.text[: found[first].start()], head.part(found[first].start())
    else:
        stop = known.index(True)
        figure, name = head.text[found[stop].start() :], head.part(0, found[stop].start())
    text = name.text.strip(" _-.:/([").removesuffix("'s").removesuffix("’s")
    text = text[:-1] if text.endswith((")", "]")) and not {"(", "["} & set(text) else text
    return replace(head, text=text), " ".join(word[0].lower() for word in labels.words_in(figure))
