"""Which rows are a table's header, which of those below are its own, and how far down the table goes."""

from collections.abc import Sequence

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import FIGURE, PLAYED, Look, classify, is_mark
from hamlog.model.cards import SEATS
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.dates import names_a_time
from hamlog.notation.headings import heading_in, may_be_heading
from hamlog.notation.lists import read_list
from hamlog.notation.roles import COUNTERS, Role

# What the first cell of a header may be called, and no row of figures is.
_CORNERS = COUNTERS | {Role.PLAYER, Role.DATE}
# Headings that may as well label a row of figures.
_ROW_LABELS = (Role.RESULT, Role.TOTAL, Role.TALLY, Role.WINNER, Role.GAME, Role.ROUND, Role.HAND)
_OF_ACTIONS = frozenset((*words.VERBS, *words.HEADINGS))
_NUMBERED = frozenset((Look.NUMBER, Look.DATE))


def is_loose(strip: Strip) -> bool:
    """Whether a row among those of a table is a line of its own: a title, a heading or a comment."""
    filled = [text for text in strip.texts if text]
    if not filled or _is_comment(strip):
        return True
    first, *others = filled
    sense = classify(first)
    if not others:
        is_indented = not strip.texts[0] and (sense.verb or sense.look is Look.ABSENT)
        return not (is_indented or sense.look in FIGURE or (sense.look is Look.MOVE and ":" not in first))
    if sense.look in _NUMBERED:
        return False
    if labels.is_title(first) and all(Look.DATE in (other.look, other.label) for other in map(classify, others)):
        return True
    if not may_be_heading(first) or (heading := heading_in(strip.filled())) is None:
        return False
    if heading.role not in _ROW_LABELS or ":" in first[:-1] or (heading.role is Role.HAND and not sense.label):
        return labels.label_in(first) is None or classify(others[0]).look not in FIGURE
    return not any(classify(text).look in PLAYED | {Look.ABSENT} or is_mark(text) for text in others)


def header_height(strips: Sequence[Strip], index: int, settings: Settings) -> int:
    """How many rows the header takes; 0 for a table without one."""
    upper, below = strips[index], strips[index + 1 : index + 3]
    if below and _is_dated_header(upper, below[0]):
        return 1
    if not _is_header(upper, settings):
        return 0
    if below and _has_action(below[0], _action_column(upper.texts)):
        return 1
    return 2 if len(below) == 2 and _is_header(below[0], settings) and _completes(upper, below[0]) else 1


def heads_of(header: Sequence[Strip], body: Sequence[Strip]) -> list[Cell]:
    """A label for each column. Of two header rows, the upper one's labels reach to the right."""
    width = max(len(strip.texts) for strip in (*header, *body))
    if not header:
        return [Cell("", body[0].line, -1)] * width
    heads, above = [], Cell("")
    for index in range(width):
        upper, head = header[0].cell(index), header[-1].cell(index)
        above = upper if upper.text else above
        if len(header) > 1 and head.text and above.text and labels.label_in(head.text) not in _CORNERS:
            head = replace(head, text=f"{above.text} {labels.SIGNS.get(head.text, head.text)}")
        heads.append(head if head.text else upper)
    return heads


def end_of_table(strips: Sequence[Strip], start: int, height: int) -> int:
    """A table goes on until another header, or until what follows an empty row is plainly something else."""
    header = strips[start + height - 1].texts if height else []
    action, last, parted = _action_column(header), None, False
    for index in range(start + height, len(strips)):
        strip, following = strips[index], strips[min(index + 1, len(strips) - 1)]
        parted |= strip.gap
        if _is_comment(strip) or (height == 1 and strip.texts == header):
            continue
        if _seats_players(strip):
            return index
        if _has_action(strip, action) and _label(strip) not in _CORNERS:
            last = strip
        elif index > start and _opens_table(strip, header, last, following):
            return index
        elif is_loose(strip):
            # A table that a text draws ends with its last row.
            if strip.places is None and strips[start].places is not None:
                return index
            parted = True
        elif last and parted and ((not header and len(last.texts) > 2) or _differs(strip, last, following)):
            return index
        else:
            last, parted = strip, False
    return len(strips)


def names_a_game(text: str) -> bool:
    """Whether a text says which game this is, as "Game 2", "R3", "Monday" and a date do."""
    is_numbered = (text[-1:].isdigit() or text[:1].isdigit()) and Role.PLAYER not in labels.labels_within(text)
    if is_numbered and classify(text).label in (None, *COUNTERS, Role.SCORE, Role.REMARK, Role.DATE):
        return True
    return classify(text).look is Look.DATE or names_a_time(text) or labels.is_title(text)


def _action_column(header: Sequence[str]) -> int | None:
    return next((index for index, text in enumerate(header) if labels.label_in(text) is Role.ACTION), None)


def _has_action(strip: Strip, column: int | None) -> bool:
    return column is not None and words.fold(strip.text(column)) in _OF_ACTIONS


def _label(strip: Strip) -> Role | None:
    return classify(strip.texts[0]).label


def _played(strip: Strip | None) -> set[int]:
    return {index for index, text in enumerate(strip.texts if strip else ()) if classify(text).look in PLAYED}


def _is_comment(strip: Strip) -> bool:
    return strip.texts[0].startswith(("# ", "##")) and not _label(strip)


def _seats_players(strip: Strip) -> bool:
    first = next(filter(None, strip.texts), "")
    is_called_so = first[:1] > "9" and words.HEADINGS.get(words.fold(first[:40].partition(":")[0])) is Role.PLAYERS
    return is_called_so and heading_in(strip.filled()) is not None


def _is_dated_header(strip: Strip, following: Strip) -> bool:
    """Whether a row is a header with a date in its corner: names follow, and their scores are right below."""
    if following.texts[0] or classify(strip.texts[0]).look is not Look.DATE:
        return False
    return sum(classify(strip.text(index)).look is Look.NAME for index in _played(following)) >= min(SEATS)


def _is_header(strip: Strip, settings: Settings) -> bool:
    filled = [text for text in strip.texts if text]
    senses = [classify(text) for text in filled if not settings.lists(text)]
    known = sum(sense.label is not None and sense.look is not Look.ABSENT for sense in senses)
    are_moves = known < 2 and 2 * sum(sense.look is Look.MOVE for sense in senses) >= len(filled) - 1
    if len(filled) < 2 or are_moves or _is_comment(strip):
        return False
    if numbers := [sense.number for sense in senses if sense.look in FIGURE]:
        has_corner = not strip.texts[0] or _label(strip) in _CORNERS
        return (has_corner and _counts_games(numbers)) or known > max(len(numbers), 2)
    if _are_scores(filled) or classify(strip.texts[0]).look is Look.DATE:
        return False
    if (heading := heading_in(strip.filled())) is None:
        return True
    # "Winner, Anna" is a heading, but "Winner, Score, Date" and "Location, Anna, Ben, Cem" are headers.
    is_corner = heading.role in (Role.PLAYERS, *_CORNERS) or (heading.role is Role.NOTE and len(filled) > min(SEATS))
    is_label = classify(filled[0]).label is not None and ":" not in filled[0][:-1]
    return is_label and (is_corner or known > min(2, len(filled) - 1))


def _counts_games(numbers: Sequence[int | None]) -> bool:
    first = numbers[0] or 0
    return numbers == list(range(first, first + len(numbers))) and (first == 1 or len(numbers) > 1)


def _are_scores(texts: Sequence[str]) -> bool:
    """Whether the cells are names with scores, such as "Anna 25", from a line that was split at its commas.

    "Game 2" is none, and neither is "Anna 1" beside "Anna 2".
    """
    lists = [read_list(Cell(text)) for text in texts if not labels.labels_within(text)]
    sums = [listed.sums[-1] for listed in lists if listed]
    values = [value for one in sums for value, _ in one.figures.values()]
    are_seats = values == list(range(1, len(sums) + 1)) or len({one.name.text for one in sums}) < len(sums)
    return 2 * len(sums) > len(texts) and not are_seats


def _completes(upper: Strip, lower: Strip) -> bool:
    """Whether two rows make one header, as "pile, hand" does below each name."""
    texts = [text for text in lower.texts if text]
    if lower.gap or set(texts) == {"-"} or (_seats_players(upper) and is_loose(lower)):
        return False
    is_titled = any(map(names_a_game, upper.texts))
    if is_titled and all(classify(text).look is Look.DATE for text in texts[1:]):
        return True
    if len(set(texts)) <= len(texts) - 2:
        # Titles above headers that each have their own column of players belong to tables side by side.
        return not is_titled or sum(labels.label_in(text) is Role.PLAYER for text in texts) < 2
    above = {(labels.label_in(text), bool(lower.text(index))) for index, text in enumerate(upper.texts) if text}
    spans = any(label and not below for label, below in above) and above & {(Role.SCORE, True), (Role.PLAYER, True)}
    return bool(spans) and not _seats_players(upper)


def _opens_table(strip: Strip, header: Sequence[str], last: Strip | None, following: Strip) -> bool:
    if _is_dated_header(strip, following):
        return True
    first = classify(next(filter(None, strip.texts), ""))
    if first.look in _NUMBERED or len(senses := {i: classify(t) for i, t in enumerate(strip.texts) if t}) < 2:
        return False
    if _played(strip):
        return first.label is Role.PLAYER and _counts_games([senses[index].number for index in sorted(_played(strip))])
    known = [sense.label for sense in senses.values() if sense.look is Look.LABEL]
    if len(known) > 1 and not {*_CORNERS, Role.PILE}.isdisjoint(known) and 2 * len(known) >= len(senses):
        return True
    # "Winner, Anna, Ben" and "Color, red, blue" are rows of the table that they stand in.
    wordy = {at for at, sense in senses.items() if sense.look is not Look.ABSENT and not (sense.verb and sense.label)}
    if first.label not in (None, *_CORNERS) or not (below := wordy & _played(following)):
        return False
    if last is None:
        # What stands above was then a title.
        return len(senses) > sum(map(bool, header)) or len(wordy) >= min(SEATS)
    return len(wordy) >= min(SEATS) and (len(wordy & _played(last)) > 1 or len(below) > 2 or bool(strip.gap and known))


def _differs(strip: Strip, last: Strip, following: Strip) -> bool:
    """Whether a row belongs to another table: its figures stand in other columns, or it begins a list."""
    before, now = _played(last), _played(strip)
    if len(now) == 1 and len(before) >= min(SEATS) and _played(following) == now:
        return classify(strip.text(min(now) - 1)).look is Look.NAME
    return len(now) > 1 and bool(before) and not now & before and _label(strip) is None
