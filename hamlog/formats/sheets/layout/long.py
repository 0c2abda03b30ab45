"""Tables with a row for each player of each game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import FIGURE, classify, is_mark
from hamlog.formats.sheets.layout import figures
from hamlog.formats.sheets.layout.blocks import Plan, Reading, Record, Role
from hamlog.formats.sheets.layout.columns import (
    Column,
    among,
    columns_of,
    is_listed,
    is_loose,
    is_other_game,
    passed_role,
    shared_roles,
    titles_column,
)
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.dates import read_moment, without_time
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.vocabulary import fold

_Game = list[Record]


def long(header: list[Strip], heads: list[Cell], body: list[Strip], settings: Settings) -> Reading | None:
    columns = columns_of(heads, [strip for strip in body if not is_loose(strip)])
    roles, titles = shared_roles(columns, settings), titles_column(columns)
    # A column that names the heads of others says who dealt or who was the host.
    head_keys = {fold(head.text) for head in heads} - {""}
    free = [c for c in columns if c.index not in roles and c is not titles]
    names = _names_column([c for c in free if not set(map(fold, c.texts[:200])) - {""} <= head_keys], settings)
    if names is None:
        return None
    plan = Plan("long", header, heads, [])
    rows = _rows(plan, body, names.index, titles, settings)
    players = [row for row in rows if isinstance(row, Record) and row.kind == "figures"]
    if not players:
        return None
    columns = columns_of(heads, [record.strip for record in players])
    names = columns[names.index]
    free = [column for column in columns if column.index not in roles and column is not names]
    keys = _key_columns(plan, free, [columns[i] for i, role in roles.items() if role.kind == "date"], names)
    games = _games(rows, keys, names.index)
    named = next((c for c in free if c.label == "winner" and _names_winners(c, names)), None)
    sample = games[: figures.SAMPLE]
    all_series = [
        figures.Series([c], c.label, c.within, [[record.strip.text(c.index) for record in game] for game in sample])
        for c in free
        if c is not named and not any(c is key for key in keys)
    ]
    choice = figures.choose(all_series, [_won(game, names.index, named.index) for game in sample] if named else ())
    figures.unranked(choice)
    if _sums_up_games(columns, names, keys, choice):
        plan = Plan("standings", header, heads, [Role("summary")] * len(heads))
        plan.doubts.append(message("sheets.standings").at(heads[0].line))
        return Reading(plan, [s if is_loose(s) else Record(plan, s, "summary") for s in body], 2.6)
    if not choice.fields.keys() & {"score", "pile"}:
        return None
    roles |= {series.columns[0].index: Role(field, named_in=names.index) for field, series in choice.fields.items()}
    roles |= {key.index: Role("game") for key in keys if key.index not in roles} | {names.index: Role("player")}
    roles |= {named.index: Role("winners", named_in=names.index)} if named else {}
    plan.roles = [roles.get(column.index) or passed_role(column) for column in columns]
    plan.doubts += choice.doubts
    plan.fault, plan.games = choice.fault, len(games)
    plan.of_totals = "score" in choice.fields and choice.fields["score"].label == "total" and not keys
    _mark_missing(plan, games, names.index)
    _check_totals(plan, rows)
    if games != sorted(games, key=lambda game: game[0].strip.line) or _interleaved(games):
        rows = [*chain.from_iterable(games), *(row for row in rows if getattr(row, "kind", "") != "figures")]
    called = [series.label or series.within & {"score", "total"} for series in choice.fields.values()]
    fit = 1.5 + 0.5 * (names.label == "player" and names.holds_names) + 0.5 * any(called)
    # Without labels, names that come again game after game speak for this shape, and so do counts that add up.
    is_keyed = bool(keys) and len(games) > 1 and len(set(names.texts)) < len(names.texts)
    fit += 0.9 * (fit < 2.5 and (is_keyed or (not choice.doubts and len(choice.fields) > 1)))
    return Reading(plan, rows, fit - (2 * sum(len(game) in SEATS for game in games) < len(games)))


def _names_column(columns: Sequence[Column], settings: Settings) -> Column | None:
    def merit(column: Column) -> float:
        texts = [text for text in column.texts[:200] if text]
        dense = 2 * len(texts) >= len(column.texts[:200]) > 0
        varied = 3 * sum(a == b for a, b in pairwise(texts)) < len(texts)
        if settings.players and dense and varied and 2 * sum(is_listed(t, settings) for t in texts) > len(texts):
            return 4 + (column.label == "player") - 2 * bool(column.label)
        if column.label == "player" and dense:
            return 2.75 + 0.25 * varied if not column.holds_figures else 2 * varied
        if column.label or not dense or not varied or not column.holds_names:
            return 0
        return 1 + 1.5 * ("player" in column.within) - 0.5 * ("winner" in column.within)

    best = max(columns, key=merit, default=None)
    return best if best and merit(best) else None


def _rows(plan: Plan, body: list[Strip], names: int, titles: Column | None, settings: Settings) -> list[Record | Strip]:
    rows: list[Record | Strip] = []
    title = ""
    for strip, following in zip(body, [*body[1:], None], strict=True):
        name = strip.text(names)
        # A name alone, right below the others, is a player whose score is missing.
        left_blank = classify(name).kind == "name" and rows and isinstance(rows[-1], Record) and not strip.gap
        if is_loose(strip) and not (left_blank and not labels.is_title(name) and len(name.split()) < 3):
            rows.append(strip)
            continue
        title = strip.text(titles.index) or title if titles else ""
        leading = [name, *strip.texts[: names + 1]]
        if settings.ignore and any(among(text, settings.ignore) for text in strip.texts):
            kind = "ignored"
        elif titles and is_other_game(title, titles):
            kind = "other-game"
        elif not is_listed(name, settings) and (found := {classify(text).label for text in leading} & _OF_SEVERAL):
            kind = "total" if "total" in found else "summary"
        elif name and not (following is None and classify(name).kind == "absent" and len(name) < 3):
            kind = "figures"
        else:
            kind = "nameless"
        rows.append(Record(plan, strip, kind))
    return rows


_OF_SEVERAL = frozenset(("total", "summary"))


def _key_columns(plan: Plan, free: Sequence[Column], dates: Sequence[Column], names: Column) -> list[Column]:
    """The columns that change where a game ends."""
    keys = [column for column in free if column.label == "game"] + list(dates)
    for column in free:
        runs = [len(list(run)) for _, run in groupby(_continued(column.texts))]
        in_games = len(runs) > 1 and 5 * sum(run >= min(SEATS) for run in runs) >= 4 * len(runs)
        if column.label == "table":
            # Two tables may have their rows in turn.
            sizes = Counter(zip(*(_continued(key.texts) for key in (*keys, column)), strict=True)).values()
            in_games |= len(set(column.texts)) > 1 and all(size in SEATS for size in sizes)
        if in_games and (column.label in ("round", "table", "index", "time") or column.within & {"game", "table"}):
            if column.label == "round" and any(key.label == "game" and key.holds_figures for key in keys):
                plan.doubts.append(column.doubt("sheets.rounds-as-games"))
            keys += [column] * (column.label != "game")
    if not any(key.label != "date" and len(set(key.texts)) > 1 for key in keys):
        # Without a label, a column counts games only if it does so throughout.
        for column in free:
            games = [[name for _, name in run] for _, run in groupby(_pairs(column, names), lambda pair: pair[0])]
            if len(games) > 1 and all(len(game) == len(set(game)) in SEATS for game in games):
                return [*keys, column]
    return keys


def _pairs(column: Column, names: Column) -> Iterator[tuple[str, str]]:
    return zip(_continued(column.texts), names.texts, strict=True)


def _continued(texts: Sequence[str]) -> Iterator[str]:
    """An empty cell continues the one above."""
    last = ""
    for text in texts:
        yield (last := text or last)


def _games(rows: Sequence[Record | Strip], keys: Sequence[Column], names: int) -> list[_Game]:
    """The players' rows, game by game."""
    runs: list[tuple[tuple[object, ...], _Game]] = []
    key: list[object] = [""] * len(keys)
    # Time stamps that differ from player to player say no more than their day.
    exact = [3 * len(set(column.texts)) <= len(column.texts) + 2 or not column.kinds["date"] for column in keys]
    ended = False
    for row in rows:
        if isinstance(row, Record):
            for place, column in enumerate(keys):
                if text := row.strip.text(column.index):
                    text = text if exact[place] else without_time(text)
                    moment = read_moment(text) if column.kinds["date"] else None
                    key[place] = (moment.day, moment.time) if moment and moment.day else fold(text)
        if not isinstance(row, Record) or row.kind != "figures":
            ended |= not isinstance(row, Record) or row.kind in ("total", "nameless")
        elif runs and runs[-1][0] == tuple(key) and not (ended and len(runs[-1][1]) >= min(SEATS)):
            runs[-1][1].append(row)
        else:
            runs.append((tuple(key), [row]))
        ended = ended and not (isinstance(row, Record) and row.kind == "figures")
    if keys and 2 * sum(len(run) < min(SEATS) for _, run in runs) > len(runs):
        # The table may be sorted by player.
        gathered: dict[tuple[object, ...], _Game] = {}
        for same, run in runs:
            gathered.setdefault(same, []).extend(run)
        runs = list(gathered.items())
    games = [game for _, run in runs for part in _at_gaps(run, names) for game in _at_repeats(part, names)]
    for game in games:
        game[0].opens = True
    return games


def _interleaved(games: Sequence[_Game]) -> bool:
    return any(before[-1].strip.line > after[0].strip.line for before, after in pairwise(games))


def _name(record: Record, names: int) -> str:
    return name_key(bare_name(record.strip.text(names)))


def _at_gaps(run: _Game, names: int) -> list[_Game]:
    """An empty row ends a game, unless it parts rows that could not be games of their own."""
    starts = [index for index, record in enumerate(run) if record.strip.gap and index]
    parts: list[_Game] = []
    for part in (run[start:end] for start, end in pairwise([0, *starts, len(run)])):
        last = parts[-1] if parts else []
        too_few = last and min(len(last), len(part)) < min(SEATS) and len(last) + len(part) <= max(SEATS)
        if too_few and not {_name(record, names) for record in last} & {_name(record, names) for record in part}:
            part[0].doubts += (message("sheets.gap-inside").at(part[0].strip.line - 1),)
            last += part
        else:
            parts.append(part)
    return parts


def _at_repeats(run: _Game, names: int) -> list[_Game]:
    """Where nothing else says so, a game ends before a name comes again."""
    if len(run) < 2 * min(SEATS):
        return [run]
    if ranked := _at_first_places(run):
        return ranked
    games: list[dict[str, Record]] = [{}]
    for record in run:
        if _name(record, names) in games[-1]:
            games.append({})
        games[-1][_name(record, names)] = record
    for before, after in pairwise(games):
        # A newcomer who sits first would be counted with the game before.
        while len(before) > min(SEATS) and (last := next(reversed(before))) not in after and len(after) < max(SEATS):
            if len(after) >= min(SEATS) and len(before) <= max(SEATS):
                if next(iter(before)) != next(iter(after)):
                    said = message("sheets.which-game", name=shortened(before[last].strip.text(names)))
                    before[last].doubts += (said.at(before[last].strip.line),)
                break
            moved = {last: before.pop(last)} | after
            after.clear()
            after |= moved
    return [list(game.values()) for game in games]


def _at_first_places(run: _Game) -> list[_Game]:
    """The games, if a column of places or seats counts from 1 in each."""
    for index in range(len(run[0].strip.texts)):
        numbers = [classify(record.strip.text(index)).number or 0 for record in run]
        starts = [place for place, n in enumerate(numbers) if n == 1 and (not place or numbers[place - 1] > 1)]
        spans = list(pairwise([*starts, len(run)]))
        if starts[:1] == [0] and all(
            end - start in SEATS
            and numbers[start:end] == sorted(numbers[start:end])
            and numbers[end - 1] <= end - start
            for start, end in spans
        ):
            return [run[start:end] for start, end in spans]
    return []


def _names_winners(column: Column, names: Column) -> bool:
    """Whether it names the winner, and is no mark in the winner's row."""
    if names.holds_figures:
        return any(number > 1 for number in column.numbers)
    seating = Seating(map(bare_name, dict.fromkeys(names.texts[:40])))
    texts = [text for text in column.texts[:40] if text]
    return (
        not all(map(is_mark, texts))
        and 2 * sum(bool(seating.fitting(text)) and not is_mark(text) for text in texts) >= len(texts) / 2
    )


def _won(game: _Game, names: int, winners: int) -> list[bool]:
    named = {name_key(record.strip.text(winners)) for record in game}
    return [_name(record, names) in named for record in game]


def _sums_up_games(columns: Sequence[Column], names: Column, keys: Sequence[Column], choice: figures.Choice) -> bool:
    of_several = [
        column
        for column in columns
        if column.label == "summary" and column.filled and not {"elo", "rating"} & {fold(column.head.text)}
    ]
    is_marks = all(set(column.numbers) <= {0, 1} for column in of_several) and "score" in choice.fields
    return bool(of_several) and not (is_marks or "pile" in choice.fields) and len(set(names.texts)) == len(names.texts)


def _mark_missing(plan: Plan, games: Sequence[_Game], names: int) -> None:
    """A row without figures is a member who sat out only where every game lists the same people."""
    wanted = [index for index, role in enumerate(plan.roles) if role.kind in labels.FIGURES]
    shows_play = [index for index, role in enumerate(plan.roles) if role.kind in ("rank", "places", "seat")]
    same_people = len({frozenset(_name(record, names) for record in game) for game in games}) == 1
    for game in games:
        blank = [record for record in game if not any(map(record.strip.text, wanted))]
        for record in blank if len(blank) < len(game) else ():
            if not same_people or any(classify(record.strip.text(index)).number for index in shows_play):
                said = message("sheets.no-score", name=shortened(record.strip.text(names)))
                record.fault = said.at(record.strip.line)


def _check_totals(plan: Plan, rows: Sequence[Record | Strip]) -> None:
    """A row without a player holds totals, or formulas that were filled down too far, or else has lost its name."""
    wanted = [index for index, role in enumerate(plan.roles) if role.kind in labels.FIGURES]
    game, table = dict.fromkeys(wanted, 0), dict.fromkeys(wanted, 0)
    for row in rows:
        if not isinstance(row, Record):
            continue
        senses = {index: classify(row.strip.text(index)) for index in wanted}
        numbers = {index: abs(sense.number) for index, sense in senses.items() if sense.number is not None}
        if row.kind == "figures":
            game = dict.fromkeys(wanted, 0) if row.opens else game
            for index, sense in senses.items():
                game[index] += sense.number or 0
                table[index] += sense.number or 0
        elif row.kind in ("total", "nameless"):
            adds_up = all(number in (abs(game[index]), abs(table[index])) for index, number in numbers.items())
            if row.kind == "total" and not adds_up:
                row.doubts += (message("sheets.wrong-totals").at(row.strip.line),)
            elif row.kind == "nameless" and not any(numbers.values()):
                row.kind = (
                    "figures" if any(s.kind in FIGURE - {"number", "formula"} for s in senses.values()) else "unplayed"
                )
            elif row.kind == "nameless":
                row.kind = "total" if adds_up else "figures"
