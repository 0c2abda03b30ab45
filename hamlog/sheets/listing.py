"""Lists of names and scores as games: one to a line, or a player to a line. A sentence is only ever a question."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from hamlog.grid.strips import Strip
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import DASHES, Cell, joined, number_in
from hamlog.notation.dates import read_moment, without_date
from hamlog.notation.figures import read_figures
from hamlog.notation.lists import SCORE_LIKE, Entry, ScoreList, is_money, likely_entries, read_list, without_score
from hamlog.notation.names import Seating, bare_name, quoted
from hamlog.notation.roles import Role
from hamlog.notation.titles import game_number, is_cheer, is_plain_title
from hamlog.notation.verbs import looks_like_move
from hamlog.sheets.drafts import Doubt, Draft, Figure, Remark, told
from hamlog.sheets.sheet import Sheet

_BARE_SCORES = re.compile(r"(?:([^:]{0,80}):)?\s*(-?\d{1,3}(?:(?:\s*[,;/:|]\s*|\s+|(?<=\d) ?- ?)-?\d{1,3}){2,4})\.?")
_SCORE = re.compile(r"(?:(?<!\d)(?<!\d )-|(?<=\d )-(?! ))?\d+")
_NO_PLAYERS = (Role.TOTAL, Role.MONEY, Role.NUMBERS, Role.MARGIN, Role.TIME)
_BACKWARDS = re.compile(r"[*•· ]*-?\d\d? [^\W\d]+")


class _Line(Struct, frozen=True):
    strip: Strip
    cell: Cell
    listed: ScoreList
    date: Cell | None


class Listing:
    """The list that is being read, which may go on in the next line."""

    def __init__(self, sheet: Sheet, read_other: Callable[[Strip, Cell], object]) -> None:
        """`read_other` is for lines that turn out to be no list."""
        self._sheet, self._read_other = sheet, read_other
        self._lines: list[_Line] = []
        self._notes: list[Cell] = []
        self._names: set[str] = set()
        self._is_claim = self._is_unparted = self._is_open = False
        odd = [name for name in sheet.people.listed if not name.isalpha() or labels.label_in(name)]
        self._odd_names = odd[:50]

    def is_announced_by(self, title: Cell, *, has_date: bool) -> bool:
        """Whether a line such as "Result:" says that the figures below are those of the game above."""
        self._is_claim = _claims(title.text) and not has_date and self._sheet.game is not None
        return self._is_claim

    def note(self, comment: Cell) -> None:
        if self._lines:
            self._notes.append(comment)
        elif self._sheet.game:
            self._sheet.game.body.append(Remark(comment))
        else:
            self._sheet.between.pass_over(comment, Role.REMARK)

    def take(self, strip: Strip, cell: Cell, following: Strip | None) -> bool:
        """False if the line is no list, nor part of one."""
        self._is_open = bool(self._lines) and not strip.gap and len(self._lines[-1].listed.entries) == 1
        if (line := self._read(strip, cell, following)) is None:
            return False
        names = {name_key(entry.name.text) for entry in line.listed.entries}
        is_going_on = bool(self._lines) and self._goes_on(line)
        if not is_going_on or not names.isdisjoint(self._names):
            self.close()
            self._is_unparted = is_going_on and len(names) < min(SEATS)
        self._lines.append(line)
        self._names |= names
        return True

    def _read(self, strip: Strip, cell: Cell, following: Strip | None) -> _Line | None:
        sheet, nothing = self._sheet, cell.part(0, 0)
        if not any(map(str.isdigit, cell.text)) and "?" not in cell.text:
            is_beside = not strip.gap if self._lines else following is not None and not following.gap
            entry = without_score(cell, sheet.is_name) if is_beside and sheet.seated is None else None
            is_in_list = entry and (self._lines or entry.is_absent or bare_name(cell.text) == entry.name.text)
            return _Line(strip, cell, ScoreList([entry], nothing, nothing), None) if entry and is_in_list else None
        is_within = bool(self._lines) and not strip.gap
        # Within a list, "Ben 12 €" is a score that went wrong.
        if is_money(cell.text) and not (is_within and sheet.is_name(cell.text.partition(" ")[0])):
            return None
        if is_within and number_in(cell.text) is not None:
            nameless = Entry(nothing, cell, read_figures(cell) or {})
            return _Line(strip, cell, ScoreList([nameless], nothing, nothing), None)
        if listed := self._bare_scores(cell) or self._with_no_date(cell, following):
            return _Line(strip, cell, listed, None)
        rest, date = without_date(cell)
        listed = self._bare_scores(rest) if date else None
        listed = listed or self._list_in(rest)
        return _Line(strip, cell, listed, date) if listed else None

    def _with_no_date(self, cell: Cell, following: Strip | None) -> ScoreList | None:
        """The list, if what looks like a date in it is a player with a score: "25 Jan, 17 Ben", or a seated Sep."""
        sheet = self._sheet
        if not (sheet.roster.names or _BACKWARDS.match(cell.text)) or (listed := self._list_in(cell)) is None:
            return None
        if not listed.is_backwards:
            is_seated = all(entry.name.text in sheet.roster.names for entry in listed.entries)
            return listed if is_seated and without_date(listed.lead)[1] is None else None
        neighbors = [
            *(line.cell.text for line in self._lines[-1:]),
            *(following.texts if following and not following.gap else ()),
        ]
        return listed if len(listed.entries) > 1 or any(map(_BACKWARDS.fullmatch, neighbors)) else None

    def _bare_scores(self, cell: Cell) -> ScoreList | None:
        """Below a Players line, the scores alone."""
        names, found = self._sheet.roster.names, _BARE_SCORES.fullmatch(cell.text.translate(DASHES))
        if not (found and names) or (found[1] and not (is_plain_title(found[1]) or _claims(found[1]))):
            return None
        scores = [cell.part(*score.span()) for score in _SCORE.finditer(found.string, found.start(2))]
        if len(scores) != len(names) or re.match(r"\d{4}", found[2]):
            return None
        entries = [
            Entry(Cell(quoted(name), cell.line, -1), score, read_figures(score) or {})
            for name, score in zip(names, scores, strict=True)
        ]
        return ScoreList(entries, cell.part(0, found.start(2)), cell.part(0, 0))

    def _list_in(self, cell: Cell) -> ScoreList | None:
        sheet = self._sheet
        seating = Seating([*sheet.roster.names, *self._odd_names]) if self._odd_names else sheet.roster
        if (listed := read_list(cell, seating, self._may_be_name)) is None:
            return None
        if sheet.seated and _claims(listed.lead.text):
            return listed
        numbers = [abs(number) for entry in listed.entries for number, _ in entry.figures.values()]
        is_a_year = min(numbers, default=0) >= 1000
        return None if is_a_year or self._is_sentence(listed) or self._is_move(cell, listed) else listed

    def _is_sentence(self, listed: ScoreList) -> bool:
        """More names or numbers stand around the list, or words among its names: "Ben had 17, Cem got 9"."""
        names = [entry.name.text for entry in listed.entries if not self._is_player(entry.name.text)]
        phrases = [name for name in names if " " in name and any(map(str.islower, name.split()))]
        if len(phrases) > 1 and not "".join(phrases).islower():
            return True
        return bool(SCORE_LIKE.search(listed.tail.text) or likely_entries(listed.lead, self._sheet.is_name, least=1))

    def _is_move(self, cell: Cell, listed: ScoreList) -> bool:
        """In "Anna: take 3" and "Anna: 2 rote legen" the number is no score."""
        names = [entry.name.text for entry in listed.entries]
        if self._sheet.seated is None and (len(names) >= min(SEATS) or not labels.keys_in(listed.lead.text)):
            return False
        has_other_words = labels.keys_in(listed.tail.text) or not all(map(self._is_player, names))
        return bool(has_other_words) and looks_like_move(cell.text)

    def _may_be_name(self, text: str) -> bool:
        """Within a list, "NR 21" is likelier a player than a title."""
        return self._sheet.is_name(text) or (self._is_open and text.isupper() and len(text) <= 3)

    def _is_cheer(self, tail: Cell) -> bool:
        return is_cheer(tail.text, self._sheet.is_name)

    def _is_player(self, name: str) -> bool:
        return self._sheet.is_name(name) or bool(self._sheet.roster.fitting(name))

    def _goes_on(self, line: _Line) -> bool:
        first, count = self._lines[0], len(self._names)
        lead, date = labels.keys_in(line.listed.lead.text), line.date
        has_own_lead = bool(lead) and lead != labels.keys_in(first.listed.lead.text)
        if has_own_lead or (date and date.text != (first.date and first.date.text)):
            return False
        if count == 1 and _may_be_date(first.cell):
            return not line.strip.gap and len(line.listed.entries) < min(SEATS)
        if line.strip.gap:
            # The lines of a list may all stand apart.
            is_apart = len(self._lines) == count and all(other.strip.gap for other in self._lines[1:])
            return is_apart and len(line.listed.entries) == 1 and self._is_player(first.listed.entries[0].name.text)
        return len(line.listed.entries) < min(SEATS) or count < min(SEATS)

    def close(self) -> bool:
        """End the list. Returns whether it was a game."""
        if not self._lines:
            return False
        lines, notes = self._lines, self._notes
        self._lines, self._notes, self._names = [], [], set()
        is_claim = self._is_claim or (_claims(lines[0].listed.lead.text) and self._sheet.game is not None)
        self._is_claim = False
        if not self._is_game(lines):
            for line in lines:
                self._read_other(line.strip, line.cell)
            return False
        draft = self._game_of(lines, is_claim=is_claim)
        draft.body += map(Remark, notes)
        return True

    def _is_game(self, lines: Sequence[_Line]) -> bool:
        """A list that is too short is a game that went wrong, if its names are known and it says nothing else."""
        sheet, entries = self._sheet, [entry for line in lines for entry in line.listed.entries if entry.written]
        known = sum(self._is_player(entry.name.text) for entry in entries)
        is_bare = all(self._is_cheer(line.listed.tail) and is_plain_title(line.listed.lead.text) for line in lines)
        if sheet.seated and _claims(lines[0].listed.lead.text):
            return True
        if len(entries) < min(SEATS):
            return known == len(entries) > 0 and is_bare and sheet.sender is None and not _may_be_date(lines[0].cell)
        if not any(entry.figures for entry in entries):
            return False
        is_doubtful = sheet.sender is not None and (not is_bare or lines[0].listed.is_backwards)
        return known > 1 or not is_doubtful

    def _game_of(self, lines: Sequence[_Line], *, is_claim: bool) -> Draft:
        sheet, first = self._sheet, lines[0]
        if first.date:
            sheet.set_date(first.date)
        if labels.keys_in(first.listed.lead.text) and not is_claim:
            sheet.end_game()
        draft = sheet.open(first.cell.line)
        draft.is_claim, draft.is_unparted, draft.is_numbered = is_claim, self._is_unparted, first.date is not None
        draft.number = game_number(first.listed.lead.text) or draft.number
        draft.text = " ".join(line.cell.text for line in lines)
        draft.lines.update(line.cell.line for line in lines)
        for line in lines:
            sheet.tell(line.strip, told(Role.FIGURES), draft)
            self._add_words(draft, line)
        entries = [entry for line in lines for entry in line.listed.entries]
        # If all scores have the same mark before them, it is no minus.
        bare = [entry for entry in entries if entry.figures.keys() == {Role.SCORE}]
        signs_are_clear = all(entry.is_marked or entry.figures[Role.SCORE][0] < 0 for entry in bare)
        for entry in entries:
            self._add(draft, entry, may_be_negative=entry.is_marked and not signs_are_clear)
        return draft

    def _add_words(self, draft: Draft, line: _Line) -> None:
        lead, tail = line.listed.lead, line.listed.tail
        if len(line.listed.entries) > 1 and (aside := line.listed.entries[-1].aside):
            tail = joined([aside, tail])
        is_plain_lead = is_plain_title(lead.text) or (self._sheet.seated is not None and _claims(lead.text))
        if "~" in line.cell.text[:4] and tail.text.startswith("~"):
            draft.doubt(message("questions.struck"), lead.line)
        if labels.keys_in(tail.text):
            draft.pass_over(tail, Role.REMARK)
        # In "Anna: 25, Ben 17, Cem 9", the first name may have been taken for the sender.
        is_plain_lead &= not (self._sheet.sender and SCORE_LIKE.fullmatch(lead.text.rstrip(" ,;/|")))
        for part, is_plain in ((lead, is_plain_lead), (tail, self._is_cheer(tail))):
            if not is_plain:
                draft.doubts.append(more_than_a_list(part, line.cell.text))

    def _add(self, draft: Draft, entry: Entry, *, may_be_negative: bool) -> None:
        name, written, line = _player(self._sheet, draft, entry.name.text), entry.written, entry.name.line
        role = None if self._is_player(entry.name.text) else labels.label_in(name)
        shown = shortened(bare_name(name))
        if written is None:
            draft.pass_over(entry.name, Role.ABSENT)
            if not entry.is_absent:
                draft.doubt(message("questions.no-score", name=shown), line)
        elif role in _NO_PLAYERS:
            draft.pass_over(written, role, name)
        elif not name:
            self._add_sum(draft, written)
        elif not entry.figures:
            is_several = len(re.findall(r"\d+", written.text)) > 1
            draft.spoil(
                name, written, Role.SCORE, message("notation.unclear-figures", name=shown) if is_several else None
            )
        elif may_be_negative and entry.figures.keys() == {Role.SCORE} and entry.figures[Role.SCORE][0] > 0:
            draft.add(name, {Role.SCORE: (-entry.figures[Role.SCORE][0], written)})
            draft.doubt(message("questions.minus", name=shown), line)
        else:
            draft.add(name, entry.figures)
        if written and name and role not in _NO_PLAYERS:
            self._add_marks(draft, entry, name)

    def _add_sum(self, draft: Draft, number: Cell) -> None:
        """A number without a name can only be the sum of the others."""
        if number_in(number.text) == sum(draft.scores.values()):
            draft.pass_over(number, Role.TOTAL)
        else:
            draft.faults.append(message("sheets.no-player", text=number.text).at(number.spot()))

    def _add_marks(self, draft: Draft, entry: Entry, name: str) -> None:
        if entry.place:
            draft.body.append(Figure(entry.name, name, Role.RANK, entry.place))
        if entry.is_winner:
            draft.body.append(Figure(Cell("", entry.name.line, -1), name, Role.WINNER, 1))
        if entry.is_numbered:
            draft.suspects.add(bare_name(name))
        if aside := entry.aside:
            draft.pass_over(aside, Role.REMARK, aside.text if any(map(str.isdigit, aside.text)) else "")
            if labels.voids_a_game(aside.text):
                draft.doubt(message("questions.void", text=shortened(aside.text)), aside.line)


def more_than_a_list(words: Cell, line: str) -> Doubt:
    text = " ".join(words.text[:400].split()).strip(" :,-–.")
    return Doubt(message("questions.more-than-a-list", text=shortened(text, 60)).at(words.line), text, line[:400])


def read_sentence(sheet: Sheet, strip: Strip, cell: Cell) -> bool:
    """False unless the line has three names and numbers, or nothing but numbers."""
    rest, date = without_date(cell)
    if sheet.sender is None and _BARE_SCORES.fullmatch(rest.text.lstrip(",;|")) and ":" not in rest.text:
        sheet.open(cell.line).faults.append(message("sheets.no-names").at(cell.line))
        return True
    entries = [] if is_money(rest.text) else likely_entries(rest, sheet.is_name)
    if len(entries) < min(SEATS) or sum(sheet.is_name(entry.name.text) for entry in entries) < 2:
        return False
    draft = sheet.open(cell.line)
    draft.text, draft.date, draft.title = cell.text, date or draft.date, None
    asks = message("questions.sentence", text=shortened(cell.text, 60)).at(cell.line)
    draft.doubts.append(Doubt(asks, cell.text, cell.text))
    sheet.tell(strip, told(Role.FIGURES), draft)
    for entry in entries:
        draft.add(_player(sheet, draft, entry.name.text), entry.figures)
    return True


def _player(sheet: Sheet, draft: Draft, text: str) -> str:
    """The name as it is written, unless it is short for a seated player or stands for a message's sender."""
    if sheet.sender and sheet.is_sender(text):
        return quoted(sheet.sender)
    fits = sheet.roster.fitting(text if text[:1] == '"' else bare_name(text)) if text and sheet.roster.names else []
    if len(fits) != 1:
        return text
    draft.declared.add(fits[0])
    draft.lines.add(sheet.roster_line)
    return quoted(fits[0])


def _claims(lead: str) -> bool:
    """Whether it is a word such as "Result" or "Final tally", with no game's number."""
    keys = labels.keys_in(lead)
    roles = {words.HEADINGS.get(key) for key in keys if key not in labels.FILLERS or key == "final"}
    return (bool(roles) and roles <= {Role.RESULT, Role.TALLY}) or keys in (("end",), ("ende",))


def _may_be_date(cell: Cell) -> bool:
    """As "Jan 14" may."""
    return read_moment(cell.text) is not None
