"""Which rows are a table's header, and how far down the table goes."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import FIGURE, PLAYED, WORDY, classify
from hamlog.formats.sheets.layout.columns import counts_up, is_comment, is_listed, is_loose
from hamlog.model.cards import SEATS
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.dates import names_a_time
from hamlog.notation.headings import heading_in, may_be_heading
from hamlog.notation.sums import read_sums

# What the first cell of a header may be called, and no row of figures is.
_CORNERS = ("player", "game", "round", "index", "date", "table")
_OF_ACTIONS = frozenset((*words.VERBS, *words.HEADINGS))


def header_height(strips: Sequence[Strip], index: int, settings: Settings) -> int:
    """Two rows make one header where the lower repeats itself, as "pile, hand" does below each name."""
    if _is_dated_header(upper := strips[index], strips[index + 1] if index + 1 < len(strips) else None):
        return 1
    if not _is_header(upper, settings):
        return 0
    lower = strips[index + 1] if index + 2 < len(strips) else None
    if (
        lower is None
        or lower.gap
        or not any(map(str.isalnum, "".join(lower.texts)))
        or not _is_header(lower, settings)
        or (is_loose(lower) and seats_players(upper))
    ):
        return 1
    texts = [text for text in lower.texts if text]
    above = {(labels.label_in(text), bool(lower.text(column))) for column, text in enumerate(upper.texts) if text}
    is_titled = any(map(names_a_game, upper.texts))
    # Titles above headers that each have their own column of players belong to tables side by side.
    are_twins = is_titled and sum(labels.label_in(text) == "player" for text in texts) > 1
    repeats = len(set(texts)) <= len(texts) - 2 and not are_twins
    spans = any(label and not below for label, below in above) and above & {("score", True), ("player", True)}
    are_dates = is_titled and all(classify(text).kind == "date" for text in texts[1:])
    return 2 if repeats or (spans and not seats_players(upper)) or are_dates else 1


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
            head = replace(head, text=f"{above.text} {head.text}")
        heads.append(head if head.text else upper)
    return heads


def names_a_game(text: str) -> bool:
    """As "Game 2", "R3", "Monday" and a date do."""
    sense = classify(text)
    is_numbered = text[-1:].isdigit() or text[:1].isdigit()
    is_counted = is_numbered and sense.label in (None, "game", "round", "table", "score", "remark")
    return (
        is_counted
        or sense.kind == "date"
        or names_a_time(text)
        or (labels.is_title(text) and "score" not in labels.labels_within(text))
    )


def seats_players(strip: Strip) -> bool:
    first = next(filter(None, strip.texts), "")
    if words.HEADINGS.get(words.fold(first[:40].partition(":")[0])) != "players":
        return False
    return (heading := heading_in(strip.filled())) is not None and heading.kind == "players"


def _is_dated_header(strip: Strip, following: Strip | None) -> bool:
    """Whether it has a date in its corner, then names, and their scores right below."""
    if following is None or following.texts[0] or classify(strip.texts[0]).kind != "date":
        return False
    names = {index for index, text in enumerate(strip.texts) if classify(text).kind == "name"}
    return len(names & _played(following)) >= min(SEATS)


def _is_header(strip: Strip, settings: Settings) -> bool:
    filled = [text for text in strip.texts if text]
    senses = [classify(text) for text in filled if not (settings.players and is_listed(text, settings))]
    kinds = Counter[str](sense.kind for sense in senses)
    figures = sum(kinds[kind] for kind in FIGURE)
    if len(filled) < 2 or is_comment(strip) or (kinds["label"] < 2 and 2 * kinds["move"] >= len(filled) - 1):
        return False
    if figures:
        numbers = [sense.number for sense in senses if sense.number is not None]
        corner = classify(strip.texts[0])
        counts_games = len(numbers) == figures and (counts_up(numbers) or numbers == [1])
        is_cornered = corner.kind == "empty" or corner.label in _CORNERS
        return (counts_games and is_cornered) or kinds["label"] > max(figures, 2)
    if _are_scores(filled):
        return False
    if not may_be_heading(filled[0]) or (heading := heading_in(strip.filled())) is None:
        return classify(strip.texts[0]).kind != "date"
    is_label = ":" not in filled[0][:-1] and classify(filled[0]).label is not None
    is_corner = heading.kind in ("players", *_CORNERS) or (heading.kind == "note" and len(filled) > min(SEATS))
    return is_label and (is_corner or kinds["label"] > 1 + (len(filled) > 2))


def _are_scores(texts: list[str]) -> bool:
    """As where a line of scores was split at its commas. "Game 2", and "Anna 1" beside "Anna 2", are none."""
    numbered = [text for text in texts if len(text) < 100 and any(map(str.isdigit, text))]
    if 2 * len(numbered) <= len(texts):
        return False
    unknown = [text for text in numbered if classify(text).kind != "date" and not labels.labels_within(text)]
    sums = [one for text in unknown for one in read_sums(Cell(text))[-1:] if one.has_figures]
    values = [value for one in sums for value, _ in one.figures.values()]
    are_seats = len(values) == len(sums) and (
        values == list(range(1, len(sums) + 1)) or len({one.name.text for one in sums}) < len(sums)
    )
    return 2 * len(sums) > len(texts) and not are_seats


def end_of_table(strips: Sequence[Strip], start: int, height: int) -> int:
    """A table goes on until the next header, or until what follows an empty row is plainly something else."""
    header = strips[start + height - 1] if height else None
    actions = [index for index, text in enumerate(header.texts) if labels.label_in(text) == "action"] if header else []
    last: Strip | None = None
    parted = False
    for index in range(start + height, len(strips)):
        strip, following = strips[index], strips[index + 1] if index + 1 < len(strips) else None
        parted |= strip.gap
        if is_comment(strip):
            continue
        if seats_players(strip):
            return index
        if (
            actions
            and words.fold(strip.text(actions[0])) in _OF_ACTIONS
            and classify(strip.texts[0]).label not in _CORNERS
        ):
            last = strip
        elif index > start and _opens_table(strip, header, last, following):
            return index
        elif is_loose(strip):
            parted = True
            if strip.places is None and strips[start].places is not None:
                return index
        elif last and parted and ((not header and len(last.texts) > 2) or _differs(strip, last, following)):
            return index
        else:
            last, parted = strip, False
    return len(strips)


def _played(strip: Strip | None) -> set[int]:
    return {index for index, text in enumerate(strip.texts if strip else ()) if classify(text).kind in PLAYED}


def _opens_table(strip: Strip, header: Strip | None, last: Strip | None, following: Strip | None) -> bool:
    if (header and strip.texts == header.texts) or _is_dated_header(strip, following):
        return True
    senses = {index: classify(text) for index, text in enumerate(strip.texts) if text}
    first = next(iter(senses.values()))
    if len(senses) < 2 or first.kind in ("number", "date"):
        return False
    if any(sense.kind in PLAYED for sense in senses.values()):
        numbers = [sense.number for sense in senses.values() if sense.number is not None]
        return first.label == "player" and counts_up(numbers)
    known = [sense.label for sense in senses.values() if sense.kind == "label"]
    if len(known) > 1 and {*_CORNERS, "pile"} & set(known) and 2 * len(known) >= len(senses):
        return True
    wordy = {
        index for index, sense in senses.items() if sense.kind in (*WORDY, "date") and not (sense.verb and sense.label)
    }
    are_names = len(senses) >= min(SEATS) and all(sense.kind == "name" for sense in senses.values())
    if are_names and strip.gap and not strip.texts[0] and len(wordy & _played(last)) > 1:
        return True
    # "Winner, Anna, Ben" and "Color, red, blue" are rows of the table that they stand in.
    if first.label not in (None, *_CORNERS) or not (below := wordy & _played(following)):
        return False
    if last is None:
        # What stands above was then a title.
        is_wider = header is None or len(senses) > sum(map(bool, header.texts)) or is_loose(header)
        return (is_wider and not is_loose(strip)) or (first.label in _CORNERS and len(wordy) >= min(SEATS))
    return len(wordy) >= min(SEATS) and (
        len(wordy & _played(last)) > 1 or len(below) > 2 or (strip.gap and bool(known))
    )


def _differs(strip: Strip, last: Strip, following: Strip | None) -> bool:
    """Whether its figures stand in other columns, or it begins a list of names with a score each."""
    before, now = _played(last), _played(strip)
    if len(now) == 1 and len(before) >= min(SEATS) and _played(following) == now:
        return classify(strip.text(min(now) - 1)).kind == "name"
    return len(now) > 1 and bool(before) and not now & before and classify(strip.texts[0]).label is None
