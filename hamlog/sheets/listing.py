"""Lists of names and scores as games: one to a line, or a player to a line. A sentence is only ever a question."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from hamlog.grid.strips import Strip
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.problems import bad_score
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation.cells import DASHES, Cell, joined, number_in
from hamlog.notation.dates import read_moment, read_time, without_date
from hamlog.notation.figures import read_figures
from hamlog.notation.lists import SCORE_LIKE, Entry, ScoreList, is_money, likely_entries, read_list, without_score
from hamlog.notation.names import Seating, bare_name, quoted
from hamlog.notation.roles import Role
from hamlog.notation.titles import game_number, heads_a_result, is_cheer, is_plain_title
from hamlog.notation.verbs import looks_like_move
from hamlog.sheets.drafts import Doubt, Draft, Figure, Remark
from hamlog.sheets.sheet import Sheet

_BARE_SCORES = re.compile(r"(?:(\D[^:]{0,80}):)?[\s,;|]*-?\d{1,3}(?:(?:\s*[,;/:|]\s*|\s+| ?- ?)-?\d{1,3}){2,4}\.?")
_SCORE = re.compile(r"(?:(?<!\d)(?<!\d )-|(?<=\d )-(?! ))?\d+")
_NO_PLAYERS = (Role.TOTAL, Role.MONEY, Role.NUMBERS, Role.MARGIN, Role.TIME)
_MONTH_AND_DAY = re.compile(r"[^\W\d]+ \d\d?")
_BACKWARDS = re.compile(r"[*•· ]*-?\d\d? [^\W\d]+")


class _ListedLine(Struct, frozen=True):
    strip: Strip
    cell: Cell
    listed: ScoreList
    date: Cell | None = None


class Listing:
    """Which lines make one list. It may always go on in the next line, so it becomes a game only when it is closed."""

    def __init__(self, sheet: Sheet, read_other: Callable[[Strip, Cell], object]) -> None:
        """`read_other` is for lines that turn out to be no list."""
        self._sheet, self._read_other = sheet, read_other
        self._odd_names = [name for name in sheet.people.listed if not name.isalpha() or labels.label_in(name)][:50]
        self._lines: list[_ListedLine] = []
        self._notes: list[Cell] = []
        self._names: set[str] = set()
        self._is_unparted = False
        # A line such as "Result:" has said that the figures below are those of the game above.
        self.is_announced = False

    def note(self, comment: Cell) -> None:
        if self._lines:
            self._notes.append(comment)
        elif self._sheet.game:
            self._sheet.game.body.append(Remark(comment))
        else:
            self._sheet.between.pass_over(comment, Role.REMARK)

    def take(self, strip: Strip, cell: Cell, below: str) -> bool:
        """False if the line is no list, nor part of one. `below` is the next line, unless a gap comes first."""
        if (line := self._read(strip, cell, below)) is None:
            return False
        names = {name_key(entry.name.text) for entry in line.listed.entries}
        is_going_on = bool(self._lines) and self._goes_on(line)
        if not is_going_on or not names.isdisjoint(self._names):
            self.close()
            self._is_unparted = is_going_on and len(names) < min(SEATS)
        self._lines.append(line)
        self._names |= names
        return True

    def close(self) -> bool:
        """End the list. Returns whether it was a game."""
        lines, notes, sheet = self._lines, self._notes, self._sheet
        if not lines:
            return False
        is_claim = sheet.game is not None and (self.is_announced or heads_a_result(lines[0].listed.lead.text))
        self._lines, self._notes, self._names, self.is_announced = [], [], set(), False
        if not _is_game(sheet, lines):
            for line in lines:
                self._read_other(line.strip, line.cell)
            return False
        draft = _game_of(sheet, lines)
        draft.is_claim, draft.is_unparted = is_claim, self._is_unparted
        draft.body += map(Remark, notes)
        return True

    def _read(self, strip: Strip, cell: Cell, below: str) -> _ListedLine | None:
        above = self._lines[-1] if self._lines and not strip.gap else None
        if not re.search(r"[\d?]", cell.text):
            entry = self._without_score(cell) if (above if self._lines else below) else None
            return _ListedLine(strip, cell, ScoreList([entry])) if entry else None
        if above and number_in(cell.text) is not None:
            return _ListedLine(strip, cell, ScoreList([Entry(cell.part(0, 0), cell)]))
        # Within a list, "Ben 12 €" is a score that went wrong.
        if is_money(cell.text) and not (above and self._sheet.is_name(re.split(r"\W*\d", cell.text[:200])[0])):
            return None
        rest, date = without_date(cell)
        if date and (listed := self._bare_scores(cell) or self._with_no_date(cell, date, below)):
            return _ListedLine(strip, cell, listed)
        listed = self._bare_scores(rest) or self._list_in(
            rest, is_within=above is not None and len(above.listed.entries) == 1
        )
        return _ListedLine(strip, cell, listed, date) if listed else None

    def _without_score(self, cell: Cell) -> Entry | None:
        """A list may begin with a bare name or with someone who was away, but not with "Anna brought cake"."""
        entry = None if self._sheet.seated else without_score(cell, self._sheet.is_name)
        is_within = bool(self._lines) and len(self._lines[-1].listed.entries) < min(SEATS)
        return entry if entry and (is_within or entry.is_absent or bare_name(cell.text) == entry.name.text) else None

    def _with_no_date(self, cell: Cell, date: Cell, below: str) -> ScoreList | None:
        """The list, if its date is a name with a score: "25 Jan, 17 Ben", a seated Sep, or "Sep 15" amid players."""
        seated = self._sheet.roster.names
        may_be_name = seated or _BACKWARDS.match(cell.text) or _MONTH_AND_DAY.fullmatch(date.text)
        if not may_be_name or (listed := self._list_in(cell)) is None:
            return None
        if listed.is_backwards:
            neighbors = [below, *(line.cell.text for line in self._lines[-1:])]
            return listed if len(listed.entries) > 1 or any(map(_BACKWARDS.fullmatch, neighbors)) else None
        if without_date(listed.lead)[1]:
            return None
        names = [entry.name.text for entry in listed.entries]
        dated = {name for name in names if name.endswith(tuple(date.text.split()))}
        is_amid = not dated.isdisjoint(names[1:-1]) and self._sheet.is_name(names[0])
        return listed if is_amid or not dated.isdisjoint(seated) else None

    def _bare_scores(self, cell: Cell) -> ScoreList | None:
        """Below a Players line, the scores alone."""
        names, found = self._sheet.roster.names, _BARE_SCORES.fullmatch(cell.text.translate(DASHES))
        if not (found and names and is_plain_title(found[1] or "")):
            return None
        lead = cell.part(0, max(0, found.end(1)))
        scores = [cell.part(*score.span()) for score in _SCORE.finditer(found.string, max(0, found.end(1)))]
        entries = [Entry(Cell(quoted(name), cell.line, -1), score) for name, score in zip(names, scores, strict=False)]
        return ScoreList(entries, lead) if len(scores) == len(names) else None

    def _list_in(self, cell: Cell, *, is_within: bool = False) -> ScoreList | None:
        """Within a list, "NR 21" is likelier a player than a title."""
        sheet = self._sheet
        seating = Seating([*sheet.roster.names, *self._odd_names]) if self._odd_names else sheet.roster
        listed = read_list(
            cell, seating, lambda name: sheet.is_name(name) or (is_within and name.isupper() and len(name) <= 3)
        )
        if listed is None or _is_result_of_seated(sheet, listed):
            return listed
        is_a_year = all(re.fullmatch(r"\d{4,}", entry.written.text) for entry in listed.entries if entry.written)
        return None if is_a_year or _is_sentence(sheet, listed) or _is_move(sheet, cell, listed) else listed

    def _goes_on(self, line: _ListedLine) -> bool:
        """Whether it is more of the list so far, unless a name comes again."""
        first, count, entries = self._lines[0], len(self._names), len(line.listed.entries)
        lead = labels.keys_in(line.listed.lead.text)
        has_own_lead = bool(lead) and lead != labels.keys_in(first.listed.lead.text)
        if has_own_lead or (line.date and line.date.text != (first.date and first.date.text)):
            return False
        # "Jan 14" and "5 Nov, room 2" may be the heading of a whole list below them.
        is_heading = first.date and not self._sheet.is_player(first.listed.entries[0].name.text)
        if count == 1 and (is_heading or read_moment(first.cell.text)):
            return not line.strip.gap and entries < min(SEATS)
        if line.strip.gap:
            are_all_apart = len(self._lines) == count and all(other.strip.gap for other in self._lines[1:])
            return are_all_apart and entries == 1 and self._sheet.is_player(first.listed.entries[0].name.text)
        return min(entries, count) < min(SEATS)


def _is_result_of_seated(sheet: Sheet, listed: ScoreList) -> bool:
    """After "Result:" in a seated game stands a list, whatever is wrong with it."""
    return sheet.seated is not None and heads_a_result(listed.lead.text)


def _is_sentence(sheet: Sheet, listed: ScoreList) -> bool:
    """More names or numbers stand around the list, or words among its names: "Ben had 17, Cem 9", "bring 2 chairs"."""
    names = [entry.name.text for entry in listed.entries if not sheet.is_player(entry.name.text)]
    phrases = [name for name in names if " " in name and any(map(str.islower, name.split()))]
    if len(listed.entries) < min(SEATS):
        is_worded = bool(phrases and labels.keys_in(listed.tail.text))
    else:
        is_worded = any(sheet.is_name(first) and last.islower() for first, *_, last in map(str.split, phrases))
    if is_worded or (len(phrases) > 1 and not "".join(phrases).islower()):
        return True
    return bool(SCORE_LIKE.search(listed.tail.text) or likely_entries(listed.lead, sheet.is_name, least=1))


def _is_move(sheet: Sheet, cell: Cell, listed: ScoreList) -> bool:
    """In "Anna: take 3" and "Anna: 2 rote legen" the number is no score."""
    names = [entry.name.text for entry in listed.entries]
    if sheet.seated is None and (len(names) >= min(SEATS) or not labels.keys_in(listed.lead.text)):
        return False
    has_other_words = bool(labels.keys_in(listed.tail.text)) or not all(map(sheet.is_player, names))
    return has_other_words and looks_like_move(cell.text)


def _is_game(sheet: Sheet, lines: Sequence[_ListedLine]) -> bool:
    """A list that is too short is a game that went wrong, if its names are known and it says nothing else."""
    if _is_result_of_seated(sheet, lines[0].listed):
        return True
    scored = [(entry.name, entry.written) for line in lines for entry in line.listed.entries if entry.written]
    known = sum(sheet.is_player(name.text) for name, _ in scored)
    is_bare = all(
        is_plain_title(one.listed.lead.text) and is_cheer(one.listed.tail.text, sheet.is_name) for one in lines
    )
    if len(scored) < min(SEATS):
        return known == len(scored) > 0 and is_bare and sheet.sender is None and not read_moment(lines[0].cell.text)
    may_be_talk = sheet.sender is not None and known < 2 and (not is_bare or lines[0].listed.is_backwards)
    return not may_be_talk and any(read_figures(written) for _, written in scored)


def _game_of(sheet: Sheet, lines: Sequence[_ListedLine]) -> Draft:
    first = lines[0]
    sheet.date = first.date or sheet.date
    if labels.keys_in(first.listed.lead.text) and not heads_a_result(first.listed.lead.text):
        sheet.end_game()
    draft = sheet.open(first.cell.line)
    draft.number = game_number(first.listed.lead.text) or draft.number
    draft.text, draft.is_numbered = " ".join(line.cell.text for line in lines), first.date is not None
    for line in lines:
        draft.lines.add(line.cell.line)
        sheet.tell(line.strip, Role.FIGURES, draft)
        _add_words(sheet, draft, line)
    entries = [entry for line in lines for entry in line.listed.entries]
    # If all scores have the same mark before them, it is no minus.
    may_be_minus = any(entry.score is not None and entry.score >= 0 and not entry.is_marked for entry in entries)
    for entry in entries:
        _add_entry(sheet, draft, entry, may_be_minus=may_be_minus and entry.is_marked)
    return draft


def _add_words(sheet: Sheet, draft: Draft, line: _ListedLine) -> None:
    """What stands before and after the list. Any more than a title and a cheer makes it a question."""
    lead, tail = line.listed.lead, line.listed.tail
    if len(line.listed.entries) > 1 and (aside := line.listed.entries[-1].aside):
        tail = joined([aside, tail])
    if "~" in line.cell.text[:4] and tail.text.startswith("~"):
        draft.doubt(message("questions.struck"), lead.line)
    if labels.keys_in(tail.text):
        draft.pass_over(tail, Role.REMARK)
    # In "Anna: 25, Ben 17, Cem 9", the first name may have been taken for the sender.
    is_a_score = sheet.sender and SCORE_LIKE.fullmatch(lead.text.rstrip(" ,;/|"))
    # "Games: Anna 20, ..." may count them.
    is_a_count = {labels.LABELS.get(key) for key in labels.keys_in(lead.text) if not key.isdigit()} == {Role.SUMMARY}
    if is_a_score or is_a_count or not (is_plain_title(lead.text) or _is_result_of_seated(sheet, line.listed)):
        draft.doubts.append(more_than_a_list(lead, line.cell.text))
    if not is_cheer(tail.text, sheet.is_name):
        draft.doubts.append(more_than_a_list(tail, line.cell.text))


def _add_entry(sheet: Sheet, draft: Draft, entry: Entry, *, may_be_minus: bool) -> None:
    name, written, line = _player(sheet, draft, entry.name.text), entry.written, entry.name.line
    if written is None:
        draft.pass_over(entry.name, Role.ABSENT)
        if not entry.is_absent:
            draft.doubt(bad_score("questions.no-score", shortened(bare_name(name)), is_missing=True), line)
    elif (role := labels.label_in(name)) in _NO_PLAYERS and not sheet.is_player(entry.name.text):
        draft.pass_over(written, role, name)
    elif not name and entry.score == sum(draft.scores.values()):
        draft.pass_over(written, Role.TOTAL)
    elif not name:
        draft.faults.append(message("sheets.no-player", text=written.text).at(written.spot()))
    elif may_be_minus and entry.score and entry.score > 0:
        draft.enter_marked(name, written, entry.score)
        _add_marks(draft, entry, name)
    else:
        draft.enter(name, Role.SCORE, written)
        _add_marks(draft, entry, name)


def _add_marks(draft: Draft, entry: Entry, name: str) -> None:
    if entry.place:
        draft.body.append(Figure(entry.name, name, Role.RANK, entry.place))
    if entry.is_winner:
        draft.body.append(Figure(Cell("", entry.name.line, -1), name, Role.WINNER, 1))
    if entry.is_numbered:
        draft.suspects.add(bare_name(name))
    if aside := entry.aside:
        draft.pass_over(aside, Role.REMARK, aside.text if any(map(str.isdigit, aside.text)) else "")
        draft.mind(aside)


def more_than_a_list(words: Cell, line: str) -> Doubt:
    text = " ".join(words.text[:400].split()).strip(" :,-–.")
    return Doubt(message("questions.more-than-a-list", text=shortened(text, 60)).at(words.line), text, line[:400])


def read_sentence(sheet: Sheet, strip: Strip, cell: Cell) -> bool:
    """False unless the line has three names and numbers, or scores without names."""
    rest, date = without_date(cell)
    bare = None if sheet.sender else _BARE_SCORES.fullmatch(rest.text.translate(DASHES))
    if bare and is_plain_title(bare[1] or "") and not read_time(rest.text):
        draft = sheet.seated if sheet.seated and sheet.seated is sheet.game else sheet.open(cell.line)
        draft.lines.add(cell.line)
        draft.faults.append(message("sheets.no-names").at(cell.line))
        return True
    entries = [] if is_money(rest.text) else likely_entries(rest, sheet.is_name)
    if len(entries) < min(SEATS) or sum(sheet.is_name(name.text) for name, _ in entries) < 2:
        return False
    draft = sheet.open(cell.line)
    draft.text, draft.date, draft.title = cell.text, date or draft.date, None
    asks = message("questions.sentence", text=shortened(cell.text, 60)).at(cell.line)
    draft.doubts.append(Doubt(asks, cell.text, cell.text))
    sheet.tell(strip, Role.FIGURES, draft)
    for name, score in entries:
        draft.enter(_player(sheet, draft, name.text), Role.SCORE, score)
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
