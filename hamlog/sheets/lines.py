"""Lines of text: headings, turns, comments, titles and talk. Lists of scores go to `listing`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from hamlog.grid.strips import Strip
from hamlog.model.cards import SEATS
from hamlog.model.game import LINE_TOO_LONG, MAX_LINE
from hamlog.model.problems import Unreadable
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, joined, number_in
from hamlog.notation.dates import dates_within, read_moment, without_date, year_within
from hamlog.notation.headings import Heading, heading_in, read_players
from hamlog.notation.labels import is_absence, keys_in, label_in
from hamlog.notation.lists import SCORE_LIKE, is_money
from hamlog.notation.names import Seating, bare_name, quoted, split_names, unquoted, without_bullet
from hamlog.notation.roles import COUNTS, Role
from hamlog.notation.titles import game_number, heads_a_result, is_cheer, is_plain_title
from hamlog.notation.tokens import QUOTED, split_comment
from hamlog.notation.verbs import looks_like_move
from hamlog.sheets.drafts import Draft, Remark, Turn, Winners
from hamlog.sheets.listing import Listing, read_sentence
from hamlog.sheets.sheet import Sheet, seating_of

_TURN = re.compile(rf"(?!# )({QUOTED}|[^:]{{1,80}}): (?:take|block|score|foul|hamstern|blockieren|punkten)\b")

# "#12 Anna: take 3" numbers a turn, and "#1 Anna 25" a place.
_NUMBERED = re.compile(r"#\d{1,3}[.):]? +\W*[^\W\d].*(?:\d|score)")
_MARKDOWN_TITLE = re.compile(r"(#{1,6}) +")
_BULLET = re.compile(r"(?:[-*•]|\d[.)]) *(?=[^\W\d])")
_NAMED_TURN = re.compile(r"[^:]{1,80}: *([^\W\d]{2,})")
_LONGEST_TITLE = 8


def read_lines(sheet: Sheet, strips: Sequence[Strip], *, all_are_moves: bool = False) -> None:
    """With `all_are_moves`, as for what is typed at the table, no line is a title."""
    if strips:
        lines = _LineWalker(sheet, all_are_moves=all_are_moves)
        for strip, following in zip(strips, [*strips[1:], None], strict=True):
            lines.read(strip, following)
        lines.listing.close()


class _LineWalker:
    def __init__(self, sheet: Sheet, *, all_are_moves: bool) -> None:
        self.sheet, self.all_are_moves = sheet, all_are_moves
        self.listing = Listing(sheet, self._read_other)
        # The level of the Markdown title that gave the date.
        self.dated_level = 0
        self.heading_date: Cell | None = None
        # For the last line of each paragraph, the first of the next.
        self.after_gap: dict[int, Strip] = {}
        # As they were before the words of this paragraph.
        self.titles_before = replace(sheet.titles)

    def read(self, strip: Strip, following: Strip | None) -> None:
        sheet = self.sheet
        cell = strip.cell(0) if len(strip.texts) == 1 else joined(strip.filled())
        text = cell.text
        if following and following.gap:
            self.after_gap[strip.line] = following
        if len(text) > MAX_LINE:
            (sheet.seated or sheet.open(cell.line)).faults.append(LINE_TOO_LONG.at(cell.line))
        elif sheet.seated and (turn := _TURN.match(text)) and unquoted(turn[1]) in sheet.roster.names:
            self._read_turn(strip)
        elif text[0] == "#" and not _NUMBERED.match(text):
            self._read_comment(strip, cell)
        elif not any(map(str.isalnum, text)):
            self.listing.close()
        else:
            self._read_text(strip, cell, following)

    def _read_text(self, strip: Strip, cell: Cell, following: Strip | None) -> None:
        sheet, below = self.sheet, joined(following.filled()).text if following and not following.gap else ""
        cell, heading, comment = self._parts_of(strip.filled(), cell)
        # "Winner: Anna 25" may be the first line of a list.
        is_first = sheet.game is None and below and cell.text[-1:].isdigit()
        if heading and not (heading.role is Role.WINNER and is_first):
            self.listing.close()
            self._read_heading(strip, heading, goes_on=bool(below))
        elif sheet.seated and not sheet.seated.players and not sheet.seated.body and _BULLET.match(cell.text):
            self._read_listed_player(cell, sheet.seated, is_last=not _BULLET.match(below))
        elif not self.listing.take(strip, cell, below):
            is_below_list = self.listing.close() and not strip.gap
            # A footnote may be meant for any game, but the last is the likeliest.
            if sheet.game and sheet.seated is None and not (strip.gap and below):
                sheet.game.mind(cell)
            if self._read_other(strip, cell, ends_list=is_below_list and not below):
                return
        if comment:
            self.listing.note(Cell(comment, cell.line, -1))

    def _parts_of(self, cells: list[Cell], line: Cell) -> tuple[Cell, Heading | None, str | None]:
        """The line without its comment, the heading that it is, and the comment. A note or a table's row has none."""
        first = line.text.replace(",", ":").partition(":")[0]
        is_named = first in self.sheet.roster.names and quoted(first) not in self.sheet.players_text
        heading = None if is_named else heading_in(cells)
        if len(cells) > 1 or line.text[0] == "#" or (heading and heading.role is Role.NOTE):
            return line, heading, None
        line, comment = split_comment(line)
        return line, heading and heading_in([line]), comment

    def _read_other(self, strip: Strip, cell: Cell, *, ends_list: bool = False) -> bool:
        """A line that is no heading and no list. Returns whether it is a turn, which keeps its own comment."""
        if is_turn := self.all_are_moves or self._is_turn(strip, cell):
            self._read_turn(strip)
        else:
            self._read_words(strip, cell, ends_list=ends_list)
        return is_turn

    def _read_listed_player(self, cell: Cell, game: Draft, *, is_last: bool) -> None:
        """Below an empty Players line, they may stand one to a line."""
        game.declared.add(name := bare_name(without_bullet(cell.text)))
        game.lines.add(cell.line)
        self.sheet.roster = seating_of([*self.sheet.roster.names, name], self.sheet.settings)
        if is_last:
            game.players = list(self.sheet.roster.names)

    def _is_turn(self, strip: Strip, cell: Cell) -> bool:
        """Among moves, whatever is not understood is taken for one, so that it is never skipped."""
        sheet, text = self.sheet, cell.text
        if sheet.seated is None or not (sheet.seated.players or sheet.seated.body):
            named = _NAMED_TURN.match(text)
            is_named = (named and words.fold(named[1]) in words.VERBS) or self._names_above(text)
            return bool(is_named) and looks_like_move(text) and sheet.sender is None
        first = re.split("[:,]", without_bullet(text))[0].strip(" *_")
        if sheet.roster.fitting(first) or (looks_like_move(text) and not label_in(text)):
            return True
        has_figures = sheet.game is not sheet.seated or bool(sheet.seated.figures)
        is_title = is_plain_title(without_date(cell)[0].text) or label_in(text) is not None
        return not (strip.gap or has_figures or is_title)

    def _names_above(self, turn: str) -> list[str]:
        """Without a Players line, a title that is a list of names seats them, if one of them moves first."""
        title, mover = self.sheet.titles.odd, re.split(r"[:\s]", without_bullet(turn))[0]
        names = list(map(bare_name, split_names(title.text[:400]))) if title else []
        return names if len(names) in SEATS and Seating(names).fitting(mover) else []

    def _read_turn(self, strip: Strip) -> None:
        sheet = self.sheet
        self.listing.close()
        if sheet.seated is None and sheet.titles.odd and (names := self._names_above(strip.filled()[0].text)):
            sheet.seat(names, sheet.titles.odd.line)
        game = sheet.seated = sheet.seated or sheet.open(strip.line)
        game.lines.add(strip.line)
        sheet.titles.is_fresh = False
        game.body += [Turn(strip.cell(0))] if len(strip.texts) == 1 else map(Turn, strip.filled())
        sheet.tell(strip, Role.MOVES, game)

    def _read_comment(self, strip: Strip, cell: Cell) -> None:
        """In a seated game it is a note. Elsewhere it may be a title of Markdown."""
        sheet, marks = self.sheet, _MARKDOWN_TITLE.match(cell.text)
        is_closed = self.listing.close() or bool(sheet.game and sheet.game.figures)
        is_title = marks is not None and (len(marks[1]) > 1 or (strip.gap and is_closed))
        if sheet.seated and sheet.game and not (is_title or sheet.titles.is_fresh):
            sheet.game.body += [Remark(cell.part(1))] if cell.text[1:].strip() else []
            sheet.game.lines.add(strip.line)
            sheet.tell(strip, Role.NOTE, sheet.game)
        elif marks and len(SCORE_LIKE.findall(without_date(cell)[0].text)) < min(SEATS):
            self._set_level(len(marks[1]), has_date=without_date(cell)[1] is not None)
            self._read_words(strip, cell.part(marks.end()))
        else:
            sheet.between.pass_over(cell, Role.REMARK)
            sheet.tell(strip, Role.REMARK)

    def _set_level(self, level: int, *, has_date: bool) -> None:
        """A title's date ends with the next title of its level."""
        if level <= self.dated_level:
            self.sheet.date, self.dated_level = None, 0
        if has_date:
            self.dated_level = level

    def _read_heading(self, strip: Strip, heading: Heading, *, goes_on: bool) -> None:
        """Its paragraph `goes_on` if the next line comes without a gap."""
        sheet, role, game = self.sheet, heading.role, self.sheet.game
        if role is Role.PLAYERS:
            game = self._seat(heading)
        elif not heading.value.text:
            sheet.between.pass_over(joined(strip.filled()), role := Role.UNFILLED)
        elif role is Role.WINNER:
            game = sheet.between if game is None or (strip.gap and goes_on and sheet.seated is None) else game
            named = [cell for cell in heading.values if number_in(cell.text) is None] or heading.values
            game.body += [Winners(cell.part(0, len(cell.text.rstrip(".!")))) for cell in named]
        elif role is Role.NOTE and game and not sheet.titles.is_fresh:
            game.body.append(Remark(heading.value))
        elif role is Role.NOTE:
            sheet.between.pass_over(heading.value, Role.REMARK)
        elif role is Role.DATE and game and game.figures and game.date is None and not (strip.gap or goes_on):
            game.date = heading.value
        else:
            game = self._set_up(strip, heading)
        if game and role is not Role.UNFILLED:
            game.lines.add(strip.line)
        sheet.tell(strip, role, game)

    def _seat(self, heading: Heading) -> Draft:
        self.sheet.players_text = heading.value.text
        try:
            is_list = heading.value.text.count(",") + 1 >= min(SEATS)
            names = read_players(heading, lambda name: is_list and "&" in name and self.sheet.people.lists(name))
            return self.sheet.seat(names, heading.line)
        except Unreadable as error:
            game = self.sheet.seat([], heading.line)
            game.faults.append(error.said)
            return game

    def _set_up(self, strip: Strip, heading: Heading) -> Draft | None:
        """A date, a title, the rules or cards. Returns the game that it is of, unless that is yet to begin."""
        sheet, role = self.sheet, heading.role
        game = sheet.seated if sheet.seated and sheet.seated is sheet.game else None
        if game and game.body and (strip.gap or game.figures or (role is Role.DATE and game.date)):
            game = None
        sheet.date = heading.value if role is Role.DATE else sheet.date
        sheet.rules = heading if role is Role.RULES else sheet.rules
        if game is None:
            sheet.end_game()
            sheet.pending += [heading] if role not in (Role.DATE, Role.RULES) else []
        elif role is Role.DATE:
            game.date = heading.value
            sheet.of_roster.append(heading.value)
        else:
            # A game's own rules replace those from above it.
            if role is Role.RULES:
                game.headings = [one for one in game.headings if one.role is not role or one.line > game.line]
            game.headings.append(heading)
            sheet.of_roster.append(heading)
        return game

    def _read_words(self, strip: Strip, cell: Cell, *, ends_list: bool = False) -> None:
        """A line that is no part of a game: a title, a date, or talk. One that ends a list's paragraph is of that."""
        sheet, (rest, date) = self.sheet, without_date(cell)
        if date is None and cell.text[:1].isalpha() and read_moment(cell.text):
            # With no list around it, "April 23" is no score.
            rest, date = cell.part(0, 0), cell
        if sheet.sender is None and read_sentence(sheet, strip, cell):
            return
        is_between = bool(sheet.drafts) and _is_a_date(self.after_gap.get(strip.line))
        is_remark = self._takes_back_titles(strip, rest.text, is_between_evenings=is_between)
        role = Role.REMARK if is_remark else self._role_of(rest.text, is_between_evenings=is_between)
        if ends_list and not date:
            role = Role.REMARK
        elif ends_list and sheet.game and sheet.game.date is None:
            sheet.game.date = date
        elif role is not Role.UNFILLED:
            self.listing.is_announced = heads_a_result(rest.text) and not date and sheet.game is not None
            if not self.listing.is_announced:
                self._begin_section(rest, date, is_title=role is Role.CAPTION)
        if not (is_plain_title(rest.text) or is_cheer(rest.text, sheet.is_name, is_apart=ends_list)):
            sheet.talk.append(rest)
        if keys_in(rest.text):
            has_numbers = is_money(rest.text) or len(SCORE_LIKE.findall(rest.text, 0, 400)) > (not ends_list)
            sheet.between.pass_over(cell, role, rest.text if has_numbers else "")
        sheet.tell(strip, role if keys_in(rest.text) else Role.DATE)

    def _takes_back_titles(self, strip: Strip, text: str, *, is_between_evenings: bool) -> bool:
        """A whole paragraph without a game, such as a shopping list, heads nothing. Only its last line shows that."""
        sheet = self.sheet
        if strip.gap or not sheet.titles.is_fresh:
            self.titles_before = replace(sheet.titles)
        elif is_between_evenings and not is_plain_title(text):
            sheet.titles = self.titles_before
            return True
        return False

    def _role_of(self, text: str, *, is_between_evenings: bool) -> Role:
        """A title is short, and no sentence. Between two evenings, it must look even more like one."""
        sheet, count = self.sheet, len(text.split())
        if label_in(text) in (*COUNTS, Role.ACTION):
            return Role.UNFILLED
        if is_money(text):
            return Role.MONEY
        is_sentence = count > _LONGEST_TITLE or (count > 3 and text.endswith((".", "!", "?")))
        first, second, *_ = [*text.split(), "", ""]
        is_of_a_player = second.isalpha() and second.islower() and sheet.is_name(first)
        is_wordy = count > _LONGEST_TITLE // 2 or (count > 2 and text[0].islower()) or is_of_a_player
        is_remark = is_sentence or (is_between_evenings and is_wordy) or (is_of_a_player and is_absence(second))
        return Role.REMARK if is_remark and not text.endswith(":") else Role.CAPTION

    def _begin_section(self, rest: Cell, date: Cell | None, *, is_title: bool) -> None:
        sheet = self.sheet
        sheet.end_game()
        sheet.number = game_number(rest.text) or sheet.number
        sheet.year = year_within(rest.text) or sheet.year
        # A remark's date does not replace a heading's that no game has used yet. Of two in one title, neither counts.
        is_unused = sheet.date is self.heading_date and not (sheet.drafts and sheet.drafts[-1].date is sheet.date)
        date = None if is_unused and sheet.date and not is_title else date
        sheet.date = date or (rest if is_title and dates_within(rest.text) else sheet.date)
        self.heading_date = date if date and is_plain_title(rest.text) else self.heading_date
        if date and sheet.seated and not sheet.seated.body and sheet.seated.date is None:
            sheet.seated.date = date
        if is_title:
            sheet.titles.add(Cell(" ".join(rest.text.split()).replace("( )", "").strip("#*_:,-–=[] "), rest.line))


def _is_a_date(line: Strip | None) -> bool:
    return bool(line and (without_date(line.cell(0))[1] or read_moment(line.text(0).strip("#*_: "))))
