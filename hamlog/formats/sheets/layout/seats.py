"""Tables with a row for each game, and in it a name and a score for each seat."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import classify
from hamlog.formats.sheets.layout import figures
from hamlog.formats.sheets.layout.blocks import Plan, Reading, Record, Role
from hamlog.formats.sheets.layout.columns import (
    Column,
    among,
    columns_of,
    is_loose,
    is_other_game,
    passed_role,
    shared_roles,
    titles_column,
)
from hamlog.model.cards import SEATS
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.names import split_names
from hamlog.notation.sums import read_sums
from hamlog.notation.vocabulary import any_of, fold

# What tells one seat's label from another's.
_SEAT_WORDS = any_of(
    "st nd rd th first second third fourth fifth erster zweiter dritter vierter fünfter one two three four five "
    "east south west north ost süd nord winner sieger runner up last red blue green yellow rot blau grün gelb"
)
_NUMBER = re.compile(r"[^\s,;/|\[\]()]+")


def seats(header: list[Strip], heads: list[Cell], body: list[Strip], settings: Settings) -> Reading | None:
    plan = Plan("seats", header, heads, [])
    titles = titles_column(columns_of(heads, [strip for strip in body if not is_loose(strip)]))
    rows = [strip if is_loose(strip) else Record(plan, strip, _kind(strip, titles, settings), True) for strip in body]
    games = [row for row in rows if isinstance(row, Record) and row.kind == "figures"]
    columns = columns_of(heads, [record.strip for record in games])
    roles = shared_roles(columns, settings)
    free = [column for column in columns if column.index not in roles and (not titles or column.index != titles.index)]
    found = next(filter(None, (_paired(plan, names, free) for names in _seatings(free, heads))), None)
    if not games or not (found := found or _listed(free)):
        return None
    roles |= found
    winners = [c for c in free if c.label == "winner" and c.holds_names and c.index not in roles]
    roles |= {column.index: Role("winners") for column in winners[:1]}
    plan.roles, plan.games = [roles.get(column.index) or passed_role(column) for column in columns], len(games)
    return Reading(plan, rows, 3)


def _kind(strip: Strip, titles: Column | None, settings: Settings) -> str:
    if settings.ignore and any(among(text, settings.ignore) for text in strip.texts):
        return "ignored"
    if titles and is_other_game(strip.text(titles.index), titles):
        return "other-game"
    label = classify(next(filter(None, strip.texts))).label
    return label if label in ("total", "summary") else "figures"


def _stem(head: str) -> str:
    """A label less its seat: "Score 2", "P2 score" and "Scr-S" have the stems of the other seats'."""
    return " ".join(key for word in labels.words_in(head) if not _tells_seat(key := fold(word[0])))


def _tells_seat(key: str) -> bool:
    return key.isdigit() or key in _SEAT_WORDS or (len(key) == 1 and key < "\u3000")


def _seat(column: Column) -> tuple[str, ...]:
    keys = [key for word in labels.words_in(column.head.text) if _tells_seat(key := fold(word[0]))]
    return tuple(filter(str.isdigit, keys)) or tuple(keys)


def _by_seat(group: Sequence[Column], names: Sequence[Column]) -> list[Column]:
    """A column for each of the names: the one whose label has that seat, or else the next in order."""
    seated = {_seat(column): column for column in group}
    are_labelled = len(set(map(_seat, names)) & seated.keys()) == len(names)
    return [seated[_seat(name)] for name in names] if are_labelled else list(group[: len(names)])


def _by_stem(columns: Sequence[Column]) -> list[list[Column]]:
    groups: dict[str, list[Column]] = {}
    for column in columns:
        groups.setdefault(_stem(column.head.text), []).append(column)
    return list(groups.values())


def _seatings(free: Sequence[Column], heads: Sequence[Cell]) -> Iterator[list[Column]]:
    """Sets of columns that may hold the names of the seats, the likeliest first."""
    head_keys = {fold(head.text) for head in heads} - {""}
    named = [
        column
        for column in free
        if (column.holds_names or (column.filled and _stem(column.head.text) in ("player id", "id player")))
        and column.label not in ("remark", "color", "game", "table")
        and not (len(keys := set(map(fold, column.texts[:200])) - {""}) > 0 and keys <= head_keys)
    ]
    named = [c for c in named if c.label != "winner" or not any(_clash(c, other) for other in named if other is not c)]
    alike = sorted(_by_stem(named), key=lambda group: "player" not in group[0].within)
    alike = [group for group in alike if len(group) >= min(SEATS) - 1 and group[0].head.text]
    # Whoever keeps the record may have a column of another name, beside "Opponent 1" and "Opponent 2".
    own = [c for c in named if c.label == "player" and not any(c is other for group in alike for other in group)]
    for group in alike:
        for some in (sorted([*own[:1], *group], key=lambda column: column.index), group):
            yield from [some] if len(some) >= min(SEATS) and _is_seating(some) else ()
    for some in (named, named[1:], named[:-1], named[::2], named[1::2], named[::3]):
        # Without like labels, only names that change seats, or scores between them, show that these are seats.
        sets = [set(column.texts[:200]) - {""} for column in some[: 2 * max(SEATS)]]
        spaced = len(some) > 1 and some[1].index - some[0].index > 1 and not any(c.label == "player" for c in some[:1])
        if len(some) >= min(SEATS) and _is_seating(some) and (spaced or any(a & b for a, b in combinations(sets, 2))):
            yield list(some)


def _clash(one: Column, other: Column) -> bool:
    return any(a == b != "" for a, b in zip(one.texts[:200], other.texts, strict=False))


def _is_seating(names: Sequence[Column]) -> bool:
    rows = [
        [t for t in row if classify(t).kind not in ("empty", "absent")]
        for row in zip(*(c.texts for c in names), strict=True)
    ]
    return 3 * sum(len(row) == len(set(row)) >= 2 for row in rows) >= 2 * len(rows)


def _paired(plan: Plan, names: list[Column], free: Sequence[Column]) -> dict[int, Role] | None:
    """The figures that go with these seats: at one distance from each name, or under like labels."""
    taken = {column.index for column in names}
    others = {column.index: column for column in free if column.index not in taken}
    families = [_by_seat(group, names) for group in _by_stem(list(others.values())) if len(group) >= len(names)]
    families = [family for family in families if _stem(family[0].head.text)]
    # The nearest to the right comes first, and so wins a tie.
    for distance in sorted((index - names[0].index for index in others), key=lambda d: (d < 0, abs(d))):
        if all(name.index + distance in others for name in names):
            family = [others[name.index + distance] for name in names]
            alike = len({frozenset(column.within & {*labels.FIGURES, "total", "rank"}) for column in family}) == 1
            if alike and not any(column is other for known in families for other in known for column in family):
                families.append(family)
    rows = range(min(len(names[0].texts), figures.SAMPLE))
    all_series = [
        figures.Series(
            family,
            labels.label_in(_stem(family[0].head.text)),
            set.intersection(*(column.within for column in family)),
            [[c.texts[row] for c, name in zip(family, names, strict=True) if name.texts[row]] for row in rows],
        )
        for family in families
    ]
    choice = figures.choose(all_series)
    figures.unranked(choice)
    if not choice.fields.keys() & {"score", "pile"}:
        return None
    plan.doubts, plan.fault = choice.doubts, choice.fault
    roles = {name.index: Role("player") for name in names}
    for field, series in choice.fields.items():
        roles |= {c.index: Role(field, named_in=name.index) for c, name in zip(series.columns, names, strict=True)}
    # A seat that never has a name may still have a score, which must not be lost.
    stem = _stem(choice.fields["score"].columns[0].head.text) if "score" in choice.fields else ""
    spare = [
        c for c in others.values() if stem and c.index not in roles and _stem(c.head.text) == stem and any(c.numbers)
    ]
    plan.doubts += [column.doubt("sheets.unknown-column") for column in spare]
    return roles


def _listed(free: Sequence[Column]) -> dict[int, Role] | None:
    """Cells that hold names with their scores, or one cell with the names and one with the scores."""
    sums = {
        c.index: [len(_sums(text)) for text in c.texts[: figures.SAMPLE] if text] for c in free if not c.holds_figures
    }
    with_sums = [index for index, counts in sums.items() if counts and 3 * sum(map(bool, counts)) >= 2 * len(counts)]
    with_sums = [c.index for c in free if c.index in with_sums and c.label not in ("remark", "game", "round", "table")]
    if (
        any(c.head.text for c in free)
        and sum(max(sums[index]) for index in with_sums) >= min(SEATS)
        and (
            any(max(sums[index]) >= min(SEATS) for index in with_sums)
            or not any(c.label == "player" and c.holds_names for c in free if c.index not in with_sums)
        )
    ):
        return dict.fromkeys(with_sums, Role("result"))
    for names in (column for column in free if column.label in (None, "player", "seat", "rank", "table", "remark")):
        counts = [len(set(split_names(text.strip("[]")))) for text in names.texts[: figures.SAMPLE]]
        if (
            names.share("name", "text") > 0.7
            and counts
            and 2 * sum(count >= min(SEATS) for count in counts) > len(counts)
        ):
            for scores in free:
                lists = [listed_numbers(Cell(text)) for text in scores.texts[: figures.SAMPLE]]
                fits = [
                    len(cells) == n and classify(cells[0].text).kind == "number"
                    for cells, n in zip(lists, counts, strict=True)
                    if n
                ]
                if 2 * sum(fits) > len(counts) and "rank" not in scores.within and not scores.kinds["date"]:
                    return {names.index: Role("player"), scores.index: Role("scores", named_in=names.index)}
    return None


def _sums(text: str) -> list[object]:
    sums = read_sums(Cell(text)) if len(text) < 400 and classify(text).kind in ("name", "text") else []
    return [one for one in sums if one.figures and one.name.text and not labels.label_in(one.name.text)]


def listed_numbers(cell: Cell) -> list[Cell]:
    return [cell.part(*found.span()) for found in _NUMBER.finditer(cell.text.replace(" - ", " , "))]
