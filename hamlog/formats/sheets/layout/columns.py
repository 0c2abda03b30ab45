"""A table's columns by their labels and their contents, and the roles that are the same in every shape."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.classify import FIGURE, classify, is_mark
from hamlog.formats.sheets.layout.blocks import Role
from hamlog.messages import Message, message
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.headings import heading_in, may_be_heading
from hamlog.notation.names import bare_name

# Labels whose columns are passed over under that name. Any other is a remark.
_SELF_EXPLAINING = ("seat", "money", "margin", "summary", "bonus")
_DATE_PARTS = words.meanings({"day": "day tag", "month": "month monat", "year": "year jahr"})
_ROW_LABELS = ("result", "total", "tally", "winner", "game", "round", "hand")


class Column(Struct):
    index: int
    head: Cell
    label: str | None
    # The kinds of the known words in its label.
    within: set[str]
    texts: list[str]
    kinds: Counter[str]

    @property
    def filled(self) -> int:
        return len(self.texts) - self.kinds["empty"] - self.kinds["absent"]

    @property
    def numbers(self) -> list[int]:
        return [sense.number for sense in map(classify, self.texts) if sense.number is not None]

    def share(self, *kinds: str) -> float:
        """Of the cells that say something."""
        return sum(self.kinds[kind] for kind in kinds) / (self.filled or 1)

    @property
    def holds_figures(self) -> bool:
        return self.share(*FIGURE) >= 1 / 3

    @property
    def holds_names(self) -> bool:
        """Names may look like labels or moves, as Win and T1 do, but not all of them."""
        return self.share("name") >= 0.3 and self.share("name", "label", "move") >= 0.7 and not self.holds_colors

    @property
    def holds_colors(self) -> bool:
        keys = {words.fold(text) for text in self.texts[:100] if text}
        return 2 * sum(len(key) > 2 and (key in words.CARD_WORDS or key in words.SHADELESS) for key in keys) > len(keys)

    def doubt(self, kind: str, **arguments: object) -> Message:
        example = next((text for text in self.texts if text), "")
        head, first = shortened(self.head.text), shortened(example)
        return message(kind, head=head, example=first, column=self.index + 1, **arguments).at(self.head.line)


def columns_of(heads: Sequence[Cell], rows: Sequence[Strip]) -> list[Column]:
    found = []
    for index, head in enumerate(heads):
        texts = [row.texts[index] if index < len(row.texts) else "" for row in rows]
        kinds = Counter[str]()
        for text, count in Counter(texts).items():
            kinds[classify(text).kind] += count
        found.append(Column(index, head, labels.label_in(head.text), labels.labels_within(head.text), texts, kinds))
    return found


def is_loose(strip: Strip) -> bool:
    """Whether a row among those of a table is a line of its own: a title, a heading or a comment."""
    filled = [(index, text) for index, text in enumerate(strip.texts) if text]
    if not filled or is_comment(strip):
        return True
    (column, text), *others = filled
    sense = classify(text)
    if not others:
        is_cell = sense.kind in FIGURE or (sense.kind == "move" and ":" not in text)
        return not (is_cell or (column > 0 and (sense.verb or sense.kind == "absent")))
    if (
        sense.kind != "number"
        and labels.is_title(text)
        and all(classify(t).kind == "date" or classify(t).label == "date" for _, t in others)
    ):
        return True
    if sense.kind in ("number", "date") or not may_be_heading(text) or not (heading := heading_in(strip.filled())):
        return False
    if heading.kind not in _ROW_LABELS or ":" in text[:-1] or (heading.kind == "hand" and not sense.label):
        return True
    # As a row's label, it has something under the players.
    return not any(classify(text).kind in (*FIGURE, "absent", "move") or is_mark(text) for _, text in others)


def is_comment(strip: Strip) -> bool:
    first = strip.texts[0]
    return first.startswith(("# ", "##")) and not labels.label_in(first)


def among(text: str, listed: Iterable[str]) -> bool:
    """Whether a setting names this text, whatever its case and its punctuation."""
    return any(_key(text) == _key(one) for one in listed) and bool(text)


def is_listed(name: str, settings: Settings) -> bool:
    return among(settings.person(bare_name(name)), map(settings.person, settings.players))


def _key(text: str) -> str:
    return words.fold(text) or name_key(text)


def counts_up(numbers: Sequence[int]) -> bool:
    """As the numbers of games or weeks do, up or down, perhaps from 1 again each evening."""
    steps = [after - before for before, after in pairwise(numbers) if after != 1 or before == 0]
    return len(numbers) > 1 and any(steps) and (set(steps) <= {0, 1} or set(steps) <= {0, -1})


def titles_column(columns: Sequence[Column]) -> Column | None:
    """The column that says which game each row is about, in a table of several."""
    for column in columns:
        texts = set(column.texts)
        if (column.label != "remark" or "game" in column.within or column.head.text.lower()[:3] == "tit") and any(
            (labels.names_the_game(text) and (len(text) > 2 or column.label == "game"))
            or (column.label == "game" and words.fold(text) in labels.OTHER_GAMES)
            for text in texts
            if len(text) < 60 and not text.isdigit()
        ):
            return column
    return None


def is_other_game(text: str, titles: Column) -> bool:
    if labels.names_the_game(text) or classify(text).kind not in ("name", "text", "near"):
        return False
    return words.fold(text) in labels.OTHER_GAMES or titles.label is not None or not any(map(str.isdigit, text))


def shared_roles(columns: Sequence[Column], settings: Settings) -> dict[int, Role]:
    """The columns to ignore, the one with the dates, and the one with the times of day."""
    roles = {column.index: Role("ignored") for column in columns if among(column.head.text, settings.ignore)}
    free = [column for column in columns if column.index not in roles and not is_listed(column.head.text, settings)]
    dates = [
        column
        for column in free
        if (column.share("date") >= 0.5 and column.label not in ("index", "money") and not _numbers_games(column))
        or (column.label == "date" and column.share("number", "name") < 0.5)
    ]
    # A form stamps the day on which it was filled in, which may be after the game.
    dates.sort(key=lambda c: (not c.kinds["date"], "date" not in c.within, "stamp" in c.head.text.lower()))
    roles |= {column.index: Role("date") for column in dates[:1]}
    parts = {_DATE_PARTS.get(words.fold(column.head.text)): column.index for column in free if column.filled}
    if not dates and parts.keys() >= {"day", "month", "year"}:
        roles |= {index: Role(part) for part, index in parts.items() if part}
    times = [c for c in free if c.share("time") >= 0.5 and c.label in ("time", "date", "seat") and c.index not in roles]
    return roles | {column.index: Role("time") for column in times[:1]}


def _numbers_games(column: Column) -> bool:
    return column.label == "game" and all(text.isdigit() for text in column.texts if text)


def passed_role(column: Column) -> Role:
    """For a column that no game needs."""
    if kind := next((kind for kind in _SELF_EXPLAINING if kind == column.label), None):
        return Role(kind)
    if column.label == "rank":
        return Role("places")
    if column.label in ("game", "round", "table", "index"):
        return Role("game")
    return Role("other" if column.share("number") >= 1 / 3 else "remark")
