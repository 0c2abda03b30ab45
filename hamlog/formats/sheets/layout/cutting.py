"""Where a tab's tables begin and end, and which of the shapes reads each one best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip, turned
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import FIGURE, WORDY, classify
from hamlog.formats.sheets.layout.actions import actions
from hamlog.formats.sheets.layout.blocks import Piece, Plan, Reading, Record
from hamlog.formats.sheets.layout.columns import columns_of, counts_up, is_comment, is_listed, is_loose
from hamlog.formats.sheets.layout.long import long
from hamlog.formats.sheets.layout.seats import seats
from hamlog.formats.sheets.layout.wide import wide
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.dates import names_a_time
from hamlog.notation.headings import heading_in

# Each is a player, or a line such as the date, once the table is turned round.
_MOST_TURNED = 100
_TITLE_ROWS = 2
_RETRIES = 3
_CORNERS = ("player", "game", "round", "index")


def cut(strips: Sequence[Strip], settings: Settings, *, beside: bool = True) -> Iterator[Piece]:
    """Each table as its plan and its records, and every other strip as it is."""
    index = done = failures = hopeless = 0
    while index < len(strips):
        found: list[Piece] = []
        if index >= hopeless and len(strips[index].texts) > 1 and sum(map(bool, strips[index].texts)) > 1:
            start, end, found = _table_at(strips, index, max(done, index - _TITLE_ROWS), settings, beside=beside)
            # Trying again from every row of a long stretch of junk would take quadratic time.
            failures = 0 if found or end - index < 2 * _RETRIES else failures + 1
            hopeless = end if failures >= _RETRIES else hopeless
        if found:
            yield from strips[done:start]
            yield from found
            index = done = end
        else:
            index += 1
    yield from strips[done:]


def _table_at(
    strips: Sequence[Strip], index: int, titles: int, settings: Settings, *, beside: bool
) -> tuple[int, int, list[Piece]]:
    """Where the table at `index` begins and ends. Tables side by side take along the titles above them."""
    if (end := _labels_down(strips, index)) and (reading := _best(*_split(turned(strips[index:end]), 1), settings)):
        reading.plan.turned = tuple(strip.line for strip in strips[index:end])
        return index, end, [reading.plan, *reading.rows]
    height = _header_height(strips, index, settings)
    if not height and is_loose(strips[index]):
        return index, index, []
    end = _end(strips, index, height)
    if beside and (parts := _side_by_side(strips[index:end], height)):
        while titles < index and not all(sum(map(bool, s.texts)) <= len(parts) * 2 for s in strips[titles:index]):
            titles += 1
        sides = [list(cut(_within(strips[titles:end], part), settings, beside=False)) for part in parts]
        if sum(any(isinstance(p, Plan) and _has_games(p, side) for p in side) for side in sides) > 1:
            return titles, end, [piece for side in sides for piece in side]
    reading = _best(*_split(strips[index:end], height), settings)
    return index, end, [reading.plan, *reading.rows] if reading else []


def _split(strips: Sequence[Strip], height: int) -> tuple[list[Strip], list[Strip]]:
    return list(strips[:height]), list(strips[height:])


def _best(header: list[Strip], body: list[Strip], settings: Settings) -> Reading | None:
    if all(map(is_loose, body)):
        # An empty table is only one where its labels say so.
        kinds = {classify(text).label for strip in header for text in strip.texts}
        plan = Plan("standings", header, [], [])
        return Reading(plan, list(body), 0) if "player" in kinds and kinds & {"action", "pile", "score"} else None
    heads = _heads(header, body)
    readings = []
    for shape in (actions, seats, long, wide, _players_down):
        if reading := shape(header, heads, body, settings):
            if reading.fit >= 3:
                return reading
            readings.append(reading)
    return max(readings, key=lambda reading: reading.fit, default=None)


def _heads(header: list[Strip], body: list[Strip]) -> list[Cell]:
    """A label for each column. Of two header rows, the upper one's labels reach to the right."""
    width = max(len(strip.texts) for strip in (*header, *body))
    if not header:
        return [Cell("", body[0].line, -1)] * width
    heads, above = [], Cell("")
    for index in range(width):
        upper, head = header[0].cell(index), header[-1].cell(index)
        above = upper if upper.text else above
        if (
            len(header) > 1
            and head.text
            and above.text
            and labels.label_in(head.text) not in ("game", "date", "player")
        ):
            head = replace(head, text=f"{above.text} {head.text}")
        heads.append(head if head.text else upper)
    return heads


def _players_down(header: list[Strip], heads: list[Cell], body: list[Strip], settings: Settings) -> Reading | None:
    """A row for each player and a column for each game or round: a score pad or a round grid, turned round."""
    rows = [strip for strip in body if sum(map(bool, strip.texts)) > 1 or not is_loose(strip)]
    if not min(SEATS) <= len(rows) <= _MOST_TURNED:
        return None
    columns = columns_of(heads, rows)
    names = next((c for c in columns if c.filled and c.share("name") >= 0.5 and not c.holds_colors), None)
    if names is None or names.label not in (None, "player", "game", "round", "date", "index", "table"):
        return None
    if len(named := [text for text in names.texts if text]) > len(set(named)):
        return None
    top = header or [Strip([], rows[0].line)]
    strips = turned([*top, *rows])
    head = next(strip for strip in strips if strip.cell(len(top)) == rows[0].cell(names.index))
    games = [c for c in columns if c is not names and c.share(*FIGURE, "move") > 0 and c.index > names.index]
    others = [
        strip for strip in strips if strip is not head and (header or strip.cell(1).column != -1 or any(strip.texts))
    ]
    if not header:
        others = [s for s in others if not _are_places(s)] + [
            replace(s, texts=["rank", *s.texts[1:]]) for s in others if _are_places(s)
        ]
    cells = [head.cell(index) for index in range(len(head.texts))]
    cells[: len(top)] = [
        cell if labels.label_in(cell.text) == "date" else replace(cell, text="") for cell in cells[: len(top)]
    ]
    reading = wide([head], cells, others, settings)
    if reading is None:
        return None
    plan = reading.plan
    plan.turned = tuple(strip.line for strip in (*header, *rows))
    plan.doubts = [doubt for doubt in plan.doubts if doubt.kind != "sheets.maybe-turned"]
    counted = [
        column for column in games if _names_a_game(column.head.text) or _names_a_game(top[0].text(column.index))
    ]
    unnamed = [column for column in games if column not in counted and not column.label and column.head.text]
    if counted:
        reading.fit = 2.8
    elif not header:
        reading.fit = 2.1 if len(games) > 1 else 1
        if len(games) == 2 and all(
            0 <= b <= min(a, 15) for a, b in zip(games[0].numbers, games[1].numbers, strict=False)
        ):
            plan.fault = message("sheets.two-numbers").at(rows[0].line)
    else:
        reading.fit = 2.3 if names.label == "player" and len(unnamed) > 1 else 1
        plan.doubts += [column.doubt("sheets.columns-as-games") for column in unnamed[:1]]
    # Lines among the rows stay lines. Columns with a single cell, which would pass for lines, are records here.
    taken = set(map(id, rows))
    kept = [row if isinstance(row, Record) else Record(plan, row, "remark") for row in reading.rows]
    reading.rows = [*kept, *(strip for strip in body if id(strip) not in taken)]
    return reading


def _are_places(strip: Strip) -> bool:
    numbers = [classify(text).number or 0 for text in strip.texts if text]
    return min(numbers) == 1 and max(numbers) <= len(numbers)


def _names_a_game(text: str) -> bool:
    sense = classify(text)
    numbered = any(map(str.isdigit, text)) and (
        sense.label in ("game", "round", "table", "score", "remark") or len(text) < 5
    )
    return sense.kind in ("number", "date") or numbered or names_a_time(text) or labels.is_title(text)


def _is_header(strip: Strip, settings: Settings) -> bool:
    filled = [text for text in strip.texts if text]
    senses = [classify(text) for text in filled if not (settings.players and is_listed(text, settings))]
    kinds = Counter(sense.kind for sense in senses)
    figures = sum(kinds[kind] for kind in FIGURE)
    if len(filled) < 2 or is_comment(strip) or (kinds["label"] < 2 and 2 * kinds["move"] >= len(filled) - 1):
        return False
    if figures:
        numbers = [sense.number for sense in senses if sense.number is not None]
        counts_games = len(numbers) == figures and (counts_up(numbers) or numbers == [1])
        corner = classify(strip.texts[0])
        return (counts_games and (corner.kind == "empty" or corner.label in _CORNERS)) or kinds["label"] > max(
            figures, 2
        )
    if (heading := heading_in(strip.filled())) is None:
        return classify(strip.texts[0]).kind != "date"
    is_label = ":" not in filled[0][:-1] and classify(filled[0]).label is not None
    return is_label and (heading.kind in ("players", "date", "game", "round") or kinds["label"] > 1 + (len(filled) > 2))


def _header_height(strips: Sequence[Strip], index: int, settings: Settings) -> int:
    """Two rows make one header where the lower repeats itself, as "pile, hand" does below each name."""
    if not _is_header(upper := strips[index], settings):
        return 0
    lower = strips[index + 1] if index + 2 < len(strips) else None
    if lower is None or lower.gap or not _is_header(lower, settings) or is_loose(lower) and _seats_players(upper):
        return 1
    texts = [text for text in lower.texts if text]
    above = [(labels.label_in(text), bool(lower.text(column))) for column, text in enumerate(upper.texts) if text]
    is_titled = any(map(_names_a_game, upper.texts))
    # Titles above headers that each have their own column of players belong to tables side by side.
    repeats = len(set(texts)) <= len(texts) - 2 and not (
        is_titled and sum(labels.label_in(t) == "player" for t in texts) > 1
    )
    spans = any(label and not below for label, below in above) and bool(
        {("score", True), ("player", True)} & set(above)
    )
    are_dates = is_titled and all(classify(text).kind == "date" for text in texts[1:])
    return 2 if repeats or (spans and not _seats_players(upper)) or are_dates else 1


def _is_all_labels(strip: Strip) -> bool:
    return all(classify(text).label for text in strip.texts if text)


def _seats_players(strip: Strip) -> bool:
    first = next(filter(None, strip.texts), "")
    return (
        words.fold(first[:40].partition(":")[0]) in _PLAYERS
        and (found := heading_in(strip.filled())) is not None
        and found.kind == "players"
    )


_PLAYERS = {key for key, kind in words.HEADINGS.items() if kind == "players"}


def _end(strips: Sequence[Strip], start: int, height: int) -> int:
    """A table goes on until the next header, or until what follows an empty row is plainly something else."""
    header = strips[start + height - 1] if height else None
    action = (
        next((i for i, text in enumerate(header.texts) if labels.label_in(text) == "action"), None) if header else None
    )
    last: Strip | None = None
    parted = False
    for index in range(start + height, len(strips)):
        strip = strips[index]
        if (
            action is not None
            and words.fold(strip.text(action)) in _OF_ACTIONS
            and not _seats_players(strip)
            and not _is_all_labels_with_player(strip)
        ):
            last = strip
            continue
        following = strips[index + 1] if index + 1 < len(strips) else None
        parted |= strip.gap
        if is_comment(strip):
            continue
        if _seats_players(strip) or (index > start and _opens_table(strip, header, last, following)):
            return index
        if is_loose(strip):
            parted = True
            if strip.places is None and strips[start].places is not None:
                return index
        elif last and parted and ((not header and len(last.texts) > 2) or _differs(strip, last, following)):
            return index
        else:
            last, parted = strip, False
    return len(strips)


_OF_ACTIONS = {*words.VERBS, *words.HEADINGS}


def _is_all_labels_with_player(strip: Strip) -> bool:
    return labels.label_in(strip.texts[0]) in ("player", "game", "date") and _is_all_labels(strip)


def _opens_table(strip: Strip, header: Strip | None, last: Strip | None, following: Strip | None) -> bool:
    if header and strip.texts == header.texts:
        return True
    senses = [(index, classify(text)) for index, text in enumerate(strip.texts) if text]
    if len(senses) < 2 or senses[0][1].kind in ("number", "date"):
        return False
    if any(sense.kind in (*FIGURE, "move") for _, sense in senses):
        numbers = [sense.number for _, sense in senses if sense.number is not None]
        return senses[0][1].label == "player" and len(numbers) > 1 and counts_up(numbers)
    known = [sense.label for _, sense in senses if sense.kind == "label"]
    wordy = [index for index, sense in senses if sense.kind in (*WORDY, "date") and not (sense.verb and sense.label)]
    if len(known) > 1 and {"player", "game", "round", "date", "pile"} & set(known) and len(known) >= len(senses) / 2:
        return True
    if following is None or senses[0][1].label in ("winner", "remark") or (len(wordy) < min(SEATS) - (last is None)):
        return False
    if last is None:
        return not is_loose(strip) and any(classify(text).kind in (*FIGURE, "move") for text in following.texts)
    below = sum(classify(following.text(index)).kind in (*FIGURE, "move") for index in wordy)
    above = sum(classify(last.text(index)).kind in (*FIGURE, "move") for index in wordy)
    return below > 0 and (above > 1 or below > 2 or (strip.gap and bool(known)))


def _differs(strip: Strip, last: Strip, following: Strip | None) -> bool:
    def shape(one: Strip) -> set[int]:
        return {index for index, text in enumerate(one.texts) if classify(text).kind in (*FIGURE, "move")}

    before, now = shape(last), shape(strip)
    is_list = len(before) >= min(SEATS) and len(now) == 1 and following is not None and shape(following) == now
    return bool(now) and (
        (is_list and classify(strip.text(min(now) - 1)).kind == "name")
        or (len(now) > 1 and bool(before) and not now & before)
    )


def _labels_down(strips: Sequence[Strip], start: int) -> int:
    """Where a table ends whose labels stand down its first column, with the players of several games in one row."""
    kinds: list[str | None] = []
    several = False
    for strip in strips[start : start + _MOST_TURNED]:
        if len(strip.texts) < 2 or not strip.texts[0] or (kinds and strip.gap):
            break
        kinds.append(kind := classify(strip.texts[0]).label)
        if not kind and not any(kinds):
            break
        names = [text for text in strip.texts[1:] if text]
        is_names = kind == "player" and len(names) >= min(SEATS) and not any(classify(name).label for name in names)
        several |= is_names and (len(set(names)) < len(names) or len(kinds) > 1 or _is_keyed(strips, start))
    labelled = [kind for kind in kinds if kind]
    is_table = several and len(set(labelled)) == len(labelled) >= len(kinds) - 1 and {"score", "pile"} & set(kinds)
    return start + len(kinds) if is_table else 0


def _is_keyed(strips: Sequence[Strip], start: int) -> bool:
    return any(
        classify(strip.text(0)).label in ("game", "date") and len(set(strip.texts[1:])) < len(strip.texts) - 1
        for strip in strips[start + 1 : start + 8]
    )


def _side_by_side(strips: Sequence[Strip], height: int) -> list[range]:
    """The columns of each table, where empty columns or a header that repeats may part several."""
    used = {index for strip in strips for index, text in enumerate(strip.texts) if text}
    runs = [list(run) for is_used, run in groupby(range(max(used) + 1), used.__contains__) if is_used]
    starts = [run[0] for run in runs]
    if len(runs) == 1 and height == 1:
        texts = [words.fold(text) for text in strips[0].texts[starts[0] : max(used) + 1]]
        step = next((n for n in range(2, len(texts) // 2 + 1) if texts[n:] == texts[:-n]), 0)
        seated = [{strip.text(starts[0] + n) for n in range(0, len(texts), step or 1)} for strip in strips[1:]]
        # With different names in every row, the columns are the seats of one table.
        if step and not all(len(names) == len(texts) // step >= min(SEATS) for names in seated):
            starts = list(range(starts[0], starts[0] + len(texts), step))
    return [range(*pair) for pair in pairwise([0, *starts[1:], max(used) + 1])] if len(starts) > 1 else []


def _within(strips: Sequence[Strip], columns: range) -> list[Strip]:
    kept, gap = [], False
    for strip in strips:
        part = strip.only(columns)
        if any(part.texts):
            kept.append(replace(part, gap=gap or part.gap))
        gap = not any(part.texts)
    return kept


def _has_games(plan: Plan, pieces: Sequence[Piece]) -> bool:
    """Whether it is a table in its own right, and no slice of one."""
    if plan.shape != "wide" or plan.turned:
        return plan.shape != "long" or bool(plan.header) or len(pieces) <= 2 * max(SEATS)
    under = [index for index, role in enumerate(plan.roles) if role.player]
    rows = [piece.strip for piece in pieces if isinstance(piece, Record) and piece.plan is plan]
    return 2 * sum(sum(map(bool, map(row.text, under))) >= min(SEATS) for row in rows) > len(rows)
