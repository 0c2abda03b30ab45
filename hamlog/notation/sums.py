"""Counts and scores in text: "Anna 31 - 4 = 27", or "1. Anna 12, 2. Ben 9, 3. Cem -2"."""

import re
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from hamlog.messages import Message, message
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import DASHES, Cell, number_in
from hamlog.notation.names import Seating, split_names
from hamlog.notation.tokens import QUOTED

_ATOM = re.compile(
    rf"(?P<quoted>{QUOTED})|(?P<bracket>\([^()]{{0,120}}\)|\[[^\[\]]{{0,120}}\])"
    r"|(?P<mark>(?<![\w:])[0-2]?[0-9]:[0-5][0-9](?![:0-9]))"
    r"|(?P<rank>#[0-9]{1,2}\b|[0-9]{1,2}(?:st|nd|rd|th)\b|[🥇🥈🥉])"
    r"|(?P<number>(?:(?<![\w)])[-+])?[0-9]{1,9}(?:[.,]0+)?(?:p|pts?|pkt|vp)?(?![\w?%€$]|[.,:][0-9]))"
    r"|(?P<near>(?:[~≈] ?|(?<![\w)])[-+])?[0-9](?:[^\s,;]|,[0-9])*|(?<=\s)[lIO][0-9]{1,2}\b)"
    r"|(?P<word>[^\W0-9](?:[\w\u0300-\u036f]|['’.&/+-](?=[^\W0-9])|-(?=[0-9]{3,}\W+[0-9]))*)|(?P<other>\S)",
    re.IGNORECASE,
)
_BARE_NUMBERS = re.compile(r"(?:[\s,;/|:]*+-?[0-9]{1,3}\b)+[\s.]*")
_NUMBER = re.compile(r"(?:(?<![0-9])-)?[0-9]+")
_ARITHMETIC = re.compile(r"-?[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})+")
_KINDS: dict[str | None, str] = {"other": "mark"}
_LISTED_NUMBERS = re.compile(r"(?<=[\s:])-?[0-9]{1,2}(?: ?[:/,;-] ?-?[0-9]{1,2}){2,4}\W*$")
_MEDALS = "🥇🥈🥉"
_FIELDS = {"pile": "pile", "hand": "hand", "blockade": "blockade", "score": "score", "total": "score"}
_ABOUT = words.any_of("ca circa etwa about approx around ungefähr maybe vielleicht")
# Between a name and its score, in a sentence.
_HAD = words.WINS | words.any_of("with had has got gets scored scores made on mit hatte holt holte gewann kam auf")
_LEADS = words.any_of("today tonight yesterday heute gestern also then dann")
_NAME_BEGINS = ("word", "quoted", "bracket")
# So wide a gap is a date that was blanked out, and no part of a name.
_GAP = 6
_BETWEEN = frozenset(",;|/·•")


class Sum(Struct):
    """One player's part of a line. With neither figures nor a fault, it is only words."""

    name: Cell
    figures: dict[str, tuple[int, Cell]] = {}
    rank: int | None = None
    winner: bool = False
    remark: Cell | None = None
    fault: Message | None = None
    # The numbers of "Anna 1 25", where the other lines must show what they are.
    loose: tuple[Cell, ...] = ()
    # A dash stands before the score, which may part it from the name, or be a minus.
    dashed: bool = False

    @property
    def has_figures(self) -> bool:
        """Right or wrong."""
        return bool(self.figures or self.fault)


class _Atom(Struct, gc=False):
    kind: str
    key: str
    start: int
    end: int


class _Figure(Struct):
    cell: Cell
    value: int
    # The marks between the name or the previous figure and this one.
    after: str
    field: str | None = None


def read_sums(cell: Cell, seating: Seating | None = None) -> list[Sum]:
    """Never fails: whether the line is about scores at all is for the caller to judge."""
    if seating and _BARE_NUMBERS.fullmatch(text := cell.text.translate(DASHES)):
        numbers = [cell.part(*found.span()) for found in _NUMBER.finditer(text)]
        if len(numbers) == len(seating.names):
            return _paired([Cell(name, cell.line, -1) for name in seating.names], numbers)
    if listed := _LISTED_NUMBERS.search(cell.text.translate(DASHES)):
        # As in "Anna, Ben, Cem: 25, 17, 9".
        names = split_names(cell.text[: listed.start()].strip(" :-–").rpartition(":")[2])
        numbers = [cell.part(*found.span()) for found in _NUMBER.finditer(listed.string, listed.start())]
        if len(names) == len(numbers) and not any(name[-1].isdigit() and " " in name for name in names):
            return _paired([cell.part(at := cell.text.find(name), at + len(name)) for name in names], numbers)
    return _Line(cell, seating).read()


def read_sum(cell: Cell) -> dict[str, tuple[int, Cell]] | None:
    """The figures of a cell that holds one player's sum and no name: "31 - 4 = 27", "27 (31-4)", "10+7-2"."""
    text = cell.text.translate(DASHES)
    if "+" in text and _ARITHMETIC.fullmatch(text):
        return {"score": (sum(map(int, re.findall(r"[-+]?[0-9]+", text.replace(" ", "")))), cell)}
    line = _Line(cell, None)
    one = line.figures(Sum(cell))
    return one.figures if len(one.figures) > 1 and not (one.fault or one.remark or line.atom().kind) else None


def settled(sums: list[Sum]) -> list[Sum]:
    """One game's sums, with what only all of them together can tell."""
    names = Counter(name_key(one.name.text) for one in sums)
    dashes_part = 2 * sum(one.dashed for one in sums) > len(sums)
    found = []
    for one in sums:
        if len(one.loose) == 2 and names[name_key(one.name.text)] > 1 and len(one.loose[0].text) == 1:
            (numbered,) = _paired([replace(one.name, text=f"{one.name.text} {one.loose[0].text}")], [one.loose[1]])
            one = replace(numbered, rank=one.rank)
        elif one.dashed and not dashes_part:
            one = replace(one, figures={"score": (-one.figures["score"][0], one.figures["score"][1])})
        else:
            one = replace(one, dashed=False)
        found.append(one)
    return found


def _paired(names: list[Cell], numbers: list[Cell]) -> list[Sum]:
    return [Sum(name, {"score": (number_in(n.text) or 0, n)}) for name, n in zip(names, numbers, strict=True)]


class _Line:
    def __init__(self, cell: Cell, seating: Seating | None) -> None:
        self.cell, self.seating, self.at = cell, seating, 0
        self.text = cell.text if cell.text.isascii() else cell.text.translate(DASHES)
        self.atoms = [
            _Atom(
                _KINDS.get(m.lastgroup, m.lastgroup or ""),
                words.fold(m[0]) if m.lastgroup == "word" else m[0],
                *m.span(),
            )
            for m in _ATOM.finditer(self.text)
        ]

    def atom(self, ahead: int = 0) -> _Atom:
        index = self.at + ahead
        return self.atoms[index] if 0 <= index < len(self.atoms) else _Atom("", "", len(self.text), len(self.text))

    def after_marks(self, ahead: int = 0) -> _Atom:
        while ahead < 40 and self.atom(ahead).kind == "mark":
            ahead += 1
        return self.atom(ahead)

    def read(self) -> list[Sum]:
        if backwards := self._scores_first():
            return backwards
        sums = []
        while self.atom().kind:
            rank = self._rank()
            if self.atom().kind:
                sums.append(self.figures(self._name(rank)))
        return sums

    def _scores_first(self) -> list[Sum]:
        """As in "25 Anna, 17 Ben". The dot of "1. Anna" makes it a rank."""
        atoms = [atom for atom in self.atoms if atom.kind != "mark" and labels.LABELS.get(atom.key) != "score"]
        shape = "".join({"number": "n", "word": "w", "quoted": "w"}.get(atom.kind, "?") for atom in atoms[:60])
        if not re.fullmatch("w*(?:nww?)+", shape):
            return []
        pairs = [found.span() for found in re.finditer("nww?", shape)]
        end = atoms[pairs[0][0]].end
        # After other words, only the commas show which name a number goes with.
        are_parted = len(pairs) > 2 and all(
            _BETWEEN & set(self.text[atoms[n - 1].end : atoms[n].start]) for n, _ in pairs[1:]
        )
        if self.text[end : end + 1] in (".", ")") or (shape[0] == "w" and not are_parted):
            return []
        names = [self.cell.part(atoms[first + 1].start, atoms[stop - 1].end) for first, stop in pairs]
        return _paired(names, [self.cell.part(atoms[first].start, atoms[first].end) for first, _ in pairs])

    def _rank(self) -> int | None:
        """Pass over bullets and the like, up to a name."""
        rank = None
        while (atom := self.atom()).kind and not self._seated():
            label = labels.LABELS.get(atom.key)
            numbered = self.atom(1).kind == "number" and self.after_marks(2).kind in ("word", "quoted")
            if atom.kind == "rank":
                rank = _MEDALS.find(atom.key) + 1 or int(atom.key.strip("#stndrhSTNDRH"))
            elif atom.kind == "number" and len(atom.key) <= 2 and self.after_marks(1).kind in _NAME_BEGINS:
                if self.at > 1 and self.atom(1).key == ",":
                    break
                rank = abs(int(atom.key[:2].rstrip("pP")))
            elif label in ("player", "seat") and numbered and self.atom(2).key == ":":
                self.at += 1
            elif not (
                atom.kind == "mark"
                or atom.key in words.AND
                or (atom.key in _LEADS and self.after_marks(1).kind == "word")
                or (label == "rank" and (rank or numbered))
                or (atom.kind == "bracket" and self.atom(1).key[:1] != "(")
            ):
                break
            self.at += 1
        return rank

    def _seated(self) -> int:
        """How many atoms the name of a seated player takes up here, if figures follow it."""
        end = self.seating.name_at(self.text, self.atom().start) if self.seating else None
        length = 0
        while end and self.atom(length).kind and self.atom(length).end <= end:
            length += 1
        following = self.after_marks(length)
        return length if following.kind in ("number", "near", "bracket") or _field(following) else 0

    def _name(self, rank: int | None) -> Sum:
        start = end = self.atom().start
        winner = False
        if length := self._seated():
            end, self.at = self.atom(length - 1).end, self.at + length
        while (atom := self.atom()).kind and not length:
            numbered = atom.kind == "number" and self.atom(1).key == ":" and self.atom(2).kind == "number"
            if end > start and (atom.key in _HAD or atom.key in _ABOUT or _field(atom) or atom.start > end + _GAP):
                break
            if atom.kind == "mark":
                parts = atom.key in _BETWEEN or atom.key in ":=" or (atom.key == "-" and atom.start > end)
                if parts or (atom.key in ".!?" and end - self.atom(-1).start > 2 and atom.start == end):
                    break
                end = atom.end if atom.key == "." and atom.start == end else end
            elif (atom.kind == "bracket" and end > start and not self._bracket_is_in_name()) or (
                atom.kind in ("number", "near", "rank") and not (numbered and end > start)
            ):
                break
            else:
                end = atom.end
            self.at += 1
        while self.atom().key in _HAD:
            winner |= self.atom().key in ("wins", "won", "gewinnt", "gewann", "siegt")
            self.at += 1
        if end == start and self.atom().kind not in ("number", "near"):
            self.at += 1
        return Sum(self.cell.part(start, end), rank=rank, winner=winner)

    def _bracket_is_in_name(self) -> bool:
        """As in "Ben (host) 25". In "Ben (25)" it is the score."""
        if self.atom(1).key in _BETWEEN:
            return False
        following = self.after_marks(1).kind
        return following in ("number", "near") or (following == "word" and not any(map(str.isdigit, self.atom().key)))

    def figures(self, one: Sum) -> Sum:
        figures: list[_Figure] = []
        marks, field, first = "", None, self.atom().start
        while (atom := self.atom()).kind:
            unsure = atom.key == "?" if figures else atom.key in _ABOUT and self.after_marks(1).kind == "number"
            if atom.kind == "near" or unsure:
                end = self.after_marks(1).end if atom.kind == "word" else atom.end
                text = shortened(self.cell.text[figures[-1].cell.offset - self.cell.offset if figures else first : end])
                one.fault = message("notation.no-number", name=one.name.text, text=text.strip(" :=-"))
            elif atom.kind == "number":
                begins_next = self.after_marks(1).kind in ("word", "quoted") and not _field(self.after_marks(1))
                if figures and begins_next and (marks[-1:] in _BETWEEN or (one.rank and self.atom(1).key in ".)")):
                    break
                value = number_in(atom.key) or 0
                figures.append(_Figure(self.cell.part(atom.start, atom.end), value, marks, field))
                marks, field = "", None
            elif atom.kind == "bracket":
                self._bracket(one, figures)
            elif atom.kind == "mark" or atom.key == "minus":
                marks += "-" if atom.key == "minus" else atom.key.strip(":*_`")
            elif labels.LABELS.get(atom.key) == "winner" and figures and not marks.strip("-"):
                one.winner = True
            elif _field(atom) and not (figures and self.atom(1).key == ":" and _is_total(atom) and "," in marks):
                field = _field(atom)
                labels_follow = figures and not marks and not figures[-1].field
                if labels_follow and (self.atom(1).kind != "number" or len(figures) == 1 or figures[0].field):
                    figures[-1].field, field = field, None
            elif figures and marks in ("-", "+") and self.atom(1).key == "=":
                one.fault = message("notation.no-number", name=one.name.text, text=self.text[atom.start : atom.end])
            elif (
                atom.key == "p"
                and figures
                and not marks
                and self.atom(1).kind in ("mark", "")
                and self.atom(1).key != ":"
                and self.after_marks(1).kind != "number"
            ):
                figures[-1].field = figures[-1].field or "score"
            elif atom.key not in labels.FILLERS or self._seated() or "." in marks:
                break
            self.at += 1
        if figures and not one.fault:
            _assign(one, figures)
        return one

    def _bracket(self, one: Sum, figures: list[_Figure]) -> None:
        """It holds the score, the counts behind a score, or a remark."""
        atom = self.atom()
        inner = self.cell.part(atom.start + 1, atom.end - 1)
        if not figures and (value := number_in(inner.text)) is not None:
            figures.append(_Figure(inner, value, "("))
        elif len(figures) == 1 and (counts := read_sum(inner)) and counts.keys() == {"pile", "hand"}:
            figures[0].field = "score"
            figures += [_Figure(cell, value, "", field) for field, (value, cell) in counts.items()]
        elif not figures and re.fullmatch(r"\W*[0-9]\S*|[lIO][0-9]", inner.text):
            one.fault = message("notation.no-number", name=one.name.text, text=inner.text)
        elif labels.label_in(inner.text) == "winner":
            one.winner = True
        else:
            one.remark = inner


def _field(atom: _Atom) -> str | None:
    return _FIELDS.get(labels.LABELS.get(atom.key, "")) if atom.kind == "word" else None


def _is_total(atom: _Atom) -> bool:
    return labels.LABELS.get(atom.key) == "total"


def _assign(one: Sum, figures: list[_Figure]) -> None:
    """Say which figure is which, by its label, or else by its place in pile - hand = score."""
    loose = [figure for figure in figures if not figure.field]
    if loose and (len(figures) == 1 or (loose[-1] is not figures[0] and "=" in loose[-1].after)):
        loose.pop().field = "score"
    error = abs(loose[0].value - abs(loose[1].value) - loose[2].value) if len(loose) == 3 else None
    # Slashes also part the scores of several games.
    subtracts = len(loose) > 1 and (
        loose[1].value < 0 or loose[1].after == "-" or (loose[1].after == "/" and (error or 0) < 3)
    )
    if len(loose) == len(figures):
        one.loose = tuple(figure.cell for figure in loose)
    if loose and not (len(loose) <= 3 and (subtracts or error == 0)):
        one.fault = message("notation.unclear-figures", name=shortened(one.name.text))
        return
    for figure, field in zip(loose, ("pile", "hand", "score"), strict=False):
        figure.field = field
    for figure in figures:
        if figure.field is None or figure.field in one.figures:
            one.figures, one.fault = {}, message("notation.unclear-figures", name=shortened(one.name.text))
            return
        dash = figure.field == "score" and figure.after.endswith("-") and figure.value > 0
        one.dashed = dash and len(figures) == 1 and figure.after == "-"
        # A longer row of dashes only leads the eye.
        if dash and not one.dashed and not figure.after.endswith("---"):
            figure.value = -figure.value
        one.figures[figure.field] = (figure.value, figure.cell)
