"""The grammar of a list of names and scores: "Result: 1. Anna 25, 2. Ben 21 - 4 = 17, 3. Cem -2".

    list   = [lead] entry {entry} [tail]
    entry  = [place] name [link] figures [aside]  |  name [absence]  |  score name

Whether the lead, the names and the tail make it a game is for the caller to judge.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from hamlog.model.cards import SEATS
from hamlog.notation.cells import DASHES, Cell, number_in
from hamlog.notation.figures import LABEL
from hamlog.notation.labels import is_absence, label_in
from hamlog.notation.names import Seating, bare_name
from hamlog.notation.roles import Role
from hamlog.notation.titles import SEASONS, is_plain_title
from hamlog.notation.tokens import QUOTED

IsName = Callable[[str], bool]

# No time of day, date, decimal, ordinal or amount of money.
SCORE_LIKE = re.compile(r"(?<![\w.,€$£])-?[0-9]{1,2}(?![\w%]|[.,][0-9]|\. \w+ \d| ?[€$£]| ?(?i:eur|uhr|[ap]m\b))")

_LONGEST_LINE = 4000
_LONGEST_LEAD = 400
# "Mo 25" may be a score, though Mo is a Monday too.
_LONGEST_NICKNAME = 3
_MEDALS = "🥇🥈🥉"
_MEDAL_OR_PLACE = rf"[{_MEDALS}]|(?:platz|place) ?\d\b|#\d\b|\d(?:st|nd|rd|th|[.)](?!\d)|(?=,? [^\W\d]))"
_BETWEEN = rf"(?:[^\w\"#({_MEDALS}]|_|(?<=\[)x\]|\b(?:and|und|(?:player|spieler) ?\d:) )*+"
_BEFORE = rf"{_BETWEEN}(?:(?P<place>{_MEDAL_OR_PLACE})(?: ?(?:platz|place)\b)?{_BETWEEN})?"
_WORD = rf"(?!(?:and|und|neg|negative)\b|{LABEL})[^\W\d_](?:[\w\u0300-\u036f]|['’.&/-](?=[^\W\d])){{0,64}}(?<!_)"
_NAME = (
    rf"{QUOTED}|{_WORD}(?:\.? (?:& )?(?![lIO]\d){_WORD}){{0,3}}(?:(?<=\b\w)\.)?(?: ?\([^()\d]{{1,40}}\))?"
    r"(?: \d(?=: *-?\d|(?P<numbered> +\d)))?"
)
# A dash parts the name from the score, or is its minus, unless it stands apart from the one and touches the other.
_LINK = r"(?P<link>(?:[^\w(<+~≈?;/|€$£-]|_|;(?=-?\d)|-(?=[\s>-])|(?<=\w)-){0,80})"
_NUMBER = (
    r"(?:(?:minus|neg|negative)\.? ?|[-+~≈€$£] ?)?(?<!\d)(?<!\b[^\W\d])\d(?:[\w?]|[.,:](?=\d)){0,20}(?: ?[€$£%])?"
    r"|(?<!\w)[lIO]\d\d?\b|\?+"
)
_FURTHER = rf"(?!\d[.)] ?[^\W\d]|\d(?:st|nd|rd|th))(?:{_NUMBER})"
_FIGURES = (
    rf"(?:{LABEL}[:= ]*(?:{_NUMBER}),? ?){{1,4}}(?:= ?(?:{_NUMBER}))?"
    rf"|(?<!: (?=\d[.)] [^\W\d]))(?:{_NUMBER})"
    rf"(?: *[-+=]? *{_FURTHER}| - \w(?= =)| {LABEL}| p\b(?! ?\w)| miese\b| ?\(\d+ ?- ?\d+\)){{0,9}}"
)
_AFTER_NAME = (
    rf"{_LINK}(?:[(<](?P<bracketed>(?:{_NUMBER})(?: {LABEL}\.?)?)[)>]|(?P<figures>{_FIGURES})(?P<minus>-(?![\w-]))?)"
    r"(?:[ *_]*\((?P<aside>[^()]{0,120})\)| (?P<winner>winner|sieger(?:in)?)\b(?!:))?"
)
_ENTRY = rf"(?P<name>{_NAME}){_AFTER_NAME}"
_WITHOUT_SCORE = re.compile(r"([^\W\d_][\w-]*)([^,;/|\d]{0,24})(?=[,;/|]|$)")
_BACKWARDS = rf"(-?[0-9]{{1,2}})(?: {LABEL})?[ \t:=-]+({_WORD}(?: {_WORD})?)(?:[,;/|] ?|\W*$)"
_WORD_START = re.compile(rf"^|(?<=[\s,:])(?=[\w\"#{_MEDALS}])")
# Markdown's links and a forum's tags.
_MARKUP = re.compile(r"\]\([^()]*\)|\[/?[biu]\]|\[\[|\]\]")
_NO_SIGN = re.compile(r"[\s:=.,*`\]…→]|_(?!$)|->|(?![🔻🔽📉👎])[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
_MINUS = re.compile(r"\b(?:minus|neg\b|negativ|miese)|^[-−–]$", re.IGNORECASE)
_AMOUNT = re.compile(r"[€$£%]|[0-9] ?(?:eur|euros?|dollars?)\b", re.IGNORECASE)
# The last letter of "Anna25", and the dashes of "25-17-9".
_GLUED = re.compile(r"(?<=[^\W\d])[^\W\d](?=\d)|(?<=\d)-(?=\d)")
_CLOCK = re.compile(r"(?<![\d:])\d\d?:\d\d(?![\d:])")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Compiling the grammar takes longer than reading a small table, which never needs it."""
    return re.compile(pattern, re.IGNORECASE)


class Entry(Struct, frozen=True):
    """One player's part of a list. `written` is the text of the figures, and None where there is none."""

    name: Cell
    written: Cell | None = None
    place: int | None = None
    is_winner: bool = False
    is_absent: bool = False
    aside: Cell | None = None
    # A dash or a bracket stands by the score, which may only part it from the name, or be a minus.
    is_marked: bool = False
    # As in "Anna 2 17", where the 2 may be no part of the name.
    is_numbered: bool = False

    @property
    def score(self) -> int | None:
        """None unless a bare number is written."""
        return number_in(self.written.text) if self.written else None


class ScoreList(Struct, frozen=True):
    entries: Sequence[Entry]
    lead: Cell = Cell("")
    tail: Cell = Cell("")
    is_backwards: bool = False


def read_list(cell: Cell, seating: Seating, is_name: IsName) -> ScoreList | None:
    """None if no name has a figure. The names of the `seating` are taken whole, however odd."""
    if len(cell.text) > _LONGEST_LINE:
        return None
    text = cell.text if cell.text.isascii() else cell.text.translate(DASHES)
    if "]" in text and '"' not in text:
        text = _MARKUP.sub(lambda found: " " * len(found[0]), text)
    line = _Scanner(cell, text, seating, is_name)
    for start in (found.start() for found in _WORD_START.finditer(text, 0, _LONGEST_LEAD)):
        if listed := line.backwards(start) or line.forwards(start):
            return listed
    return None


class _Scanner:
    def __init__(self, cell: Cell, text: str, seating: Seating, is_name: IsName) -> None:
        self.cell, self.text, self.seating, self.is_name = cell, text, seating, is_name

    def forwards(self, start: int) -> ScoreList | None:
        entries, end = list[Entry](), start
        while found := self._entry(end):
            entries.append(found[0])
            end = found[1]
            if len(entries) == 1 and not self._begins_the_list(found[0], end):
                return None
        if not any(entry.written for entry in entries):
            return None
        return ScoreList(entries, self.cell.part(0, start), self.cell.part(end))

    def backwards(self, start: int) -> ScoreList | None:
        """Read "25 Anna, 17 Ben", which must run to the end of the line."""
        entries, end = list[Entry](), len(self.text) - len(self.text[start:].lstrip("*•· "))
        while found := _compiled(_BACKWARDS).match(self.text, end):
            entries.append(Entry(self.cell.part(*found.span(2)), self.cell.part(*found.span(1))))
            end = found.end()
        is_list = len(entries) >= min(SEATS) or not any(map(str.isalnum, self.text[:start]))
        if entries and end == len(self.text) and is_list:
            return ScoreList(entries, self.cell.part(0, start), self.cell.part(end), is_backwards=True)
        return None

    def _begins_the_list(self, first: Entry, end: int) -> bool:
        """Whether it is a player's, and not "Game 2:", nor "Yesterday Anna 25" before more players."""
        name = first.name.text
        if self._is_player(name):
            return True
        word, _, rest = name.partition(" ")
        is_led = bool(rest) and self.is_name(name.rpartition(" ")[2]) and self._entry(end) is not None
        may_be_name = word.lower() in SEASONS or (len(word) <= _LONGEST_NICKNAME and label_in(word) is None)
        is_title = is_plain_title(word) and not may_be_name
        return not (is_led or is_title or self.text[end : end + 1] == ":")

    def _is_player(self, name: str) -> bool:
        return name[0] == '"' or self.is_name(bare_name(name)) or bool(self.seating.fitting(name))

    def _entry(self, start: int) -> tuple[Entry, int] | None:
        before = _compiled(_BEFORE).match(self.text, start)
        assert before
        at = before.end()
        whole = self.seating.name_at(self.text, at)
        if whole and (found := _compiled(_AFTER_NAME).match(self.text, whole)):
            entry = self._with_figures(self.cell.part(at, whole), found)
        elif found := _compiled(_ENTRY).match(self.text, at):
            entry = self._with_figures(self.cell.part(*found.span("name")), found)
            entry = replace(entry, is_numbered=True) if found["numbered"] else entry
        elif (found := _WITHOUT_SCORE.match(self.text, at)) and self.is_name(found[1]) and is_absence(found[2]):
            entry = Entry(self.cell.part(*found.span(1)), is_absent=bool(found[2].strip(" :.!")))
        else:
            return None
        if place := before["place"]:
            entry = replace(entry, place=_MEDALS.find(place) + 1 or int(re.sub(r"\D", "", place)))
        return entry, found.end()

    def _with_figures(self, name: Cell, found: re.Match[str]) -> Entry:
        written = self.cell.part(*found.span("bracketed" if found["bracketed"] else "figures"))
        aside = self.cell.part(*found.span("aside")) if found["aside"] else None
        is_winner = bool(found["winner"] or (aside and label_in(aside.text) is Role.WINNER))
        is_minus = found["minus"] or (aside and _MINUS.search(aside.text))
        is_marked = bool(found["bracketed"] or is_minus or _NO_SIGN.sub("", found["link"]))
        return Entry(name, written, is_winner=is_winner, aside=None if is_winner else aside, is_marked=is_marked)


def without_score(cell: Cell, is_name: IsName) -> Entry | None:
    """A line of a list that has a name and no figure: "Dora", "Dora sick", "Dora came later"."""
    before = _compiled(_BEFORE).match(cell.text)
    found = before and _WITHOUT_SCORE.fullmatch(cell.text, before.end())
    if not (found and is_name(found[1])):
        return None
    rest = found[2].strip(" :.!*")
    return Entry(cell.part(*found.span(1)), is_absent=bool(rest) and is_absence(rest))


def likely_entries(cell: Cell, is_name: IsName, least: int = min(SEATS)) -> list[tuple[Cell, Cell]]:
    """What a sentence may mean: each number goes with the last name before it, or all with their names in turn."""
    cell = cell.part(0, _LONGEST_LINE)
    text = _CLOCK.sub(lambda found: " " * len(found[0]), cell.text.translate(DASHES))
    numbers = [cell.part(*found.span()) for found in SCORE_LIKE.finditer(_GLUED.sub(" ", text))]
    if len(numbers) < least:
        return []
    names = list(_names_in(cell, is_name))
    if len(names) == len(numbers) and names[-1].offset < numbers[0].offset:
        pairs = list(zip(names, numbers, strict=True))
    else:
        in_order = sorted([*names, *numbers], key=lambda part: part.offset)
        pairs = [pair for pair in pairwise(in_order) if pair[0] in names and pair[1] in numbers]
    firsts = {name.text: (name, number) for name, number in reversed(pairs)}
    return sorted(firsts.values(), key=lambda pair: pair[0].offset)


def _names_in(cell: Cell, is_name: IsName) -> Iterator[Cell]:
    """The known names, and any capitalized word right before a number."""
    for word in re.finditer(r"([^\W\d_]+(?:-[^\W\d_]+)?)(?=(:? \(?-?\d)?)", cell.text):
        is_placed = word[2] and word[1][0].isupper() and not (is_plain_title(word[1]) or label_in(word[1]))
        if is_placed or is_name(word[1]):
            yield cell.part(*word.span(1))


def is_money(text: str) -> bool:
    """Whether its numbers are amounts, all but one at most."""
    amounts = len(_AMOUNT.findall(text))
    return amounts > 0 and amounts >= len(re.findall(r"[0-9]+(?:[.,][0-9]+)?", text)) - 1
