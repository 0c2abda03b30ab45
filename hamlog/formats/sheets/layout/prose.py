"""The lines between tables. Whether one is a move, a score or only talk also depends on the lines around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.layout.blocks import Block, Line, Piece, Plan, Record
from hamlog.formats.sheets.layout.line import read_line
from hamlog.formats.sheets.layout.runs import tell_scores
from hamlog.formats.sheets.layout.score_line import pair_up
from hamlog.messages import message
from hamlog.messages.phrases import closest
from hamlog.model.cards import SEATS
from hamlog.model.problems import Unreadable
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, joined
from hamlog.notation.headings import Heading, read_players
from hamlog.notation.names import Seating, bare_name, without_bullet
from hamlog.notation.verbs import looks_like_move

_WORD = re.compile(r"[^\W\d_]+")
_SCORE_LIKE = re.compile(r"(?<![\w.:/-])-?[0-9]{1,2}(?![\w:%/-]|[.,][0-9])")
_SCORED = re.compile(r"([^\W\d_]+):? -?[0-9]{1,2}\b(?![:.]\d)")
_AHEAD = re.compile(r"next|nächst|see you|bis ", re.IGNORECASE)
_NAME_AND_COLON = re.compile(r"\W*[0-9]*\W*[^\W\d][^:\s]{0,20}(?: [^:\s]{1,20}){0,2} ?:")
# A title stands at most so many lines above its game, and a game's names are used within so many of its heading.
_TITLE_LINES, _GAME_LINES = 3, 400
_OF_MOVES = ("moves", "turns", "actions")


def with_lines(pieces: Sequence[Piece], settings: Settings) -> Iterator[Block]:
    """Each Players line begins a passage, in which its names are known."""
    listed = Seating(settings.players) if settings.players else None
    seating: Seating | None = None
    passage: list[Block] = []
    index = 0
    while index < len(pieces):
        piece, index = pieces[index], index + 1
        block = read_line(piece, seating or listed) if isinstance(piece, Strip) else piece
        if not (isinstance(block, Line) and block.heading and block.heading.kind == "players"):
            passage.append(block)
            continue
        yield from _Passage(passage, seating, settings, is_last=False).read()
        below = [] if block.heading.values else _names_below(pieces[index : index + 2 * max(SEATS)])
        try:
            names = [without_bullet(strip.filled()[0].text) for strip in below]
            names = names or _names_in(block.heading, pieces[index : index + _GAME_LINES])
        except Unreadable as error:
            names, block.said = [], error.said
        block.heading = Heading("players", "", [Cell(name, block.cell.line, -1) for name in names], block.cell.line)
        passage = [block, *(Line(strip, strip.filled()[0], "heading") for strip in below)]
        seating, index = Seating(names[: 4 * max(SEATS)]), index + len(below)
    yield from _Passage(passage, seating, settings, is_last=True).read()


def _names_below(pieces: Sequence[Piece]) -> list[Strip]:
    """The names below a heading that has none, one to a line."""
    found: list[Strip] = []
    for piece in pieces:
        if not isinstance(piece, Strip) or len(cells := piece.filled()) > 1:
            break
        text = without_bullet(cells[0].text)
        if not re.sub("[ -]", "", text).isalpha() or words.fold(text) in words.HEADINGS:
            break
        found.append(piece)
    return found


def _names_in(heading: Heading, following: Sequence[Piece]) -> list[str]:
    def is_one(text: str) -> bool:
        """Whether "Tom & Jerry" moves or scores as one."""
        if text.isalpha() or len(text) > 80:
            return False
        used = re.compile(rf"(?:^|[:,] ?){re.escape(text)}(?::| -?\d)")
        return any(used.search(piece.texts[0][:400]) for piece in following if isinstance(piece, Strip))

    return read_players(heading, is_one)


def _kind(block: Block | None) -> str:
    return "" if block is None else "table" if isinstance(block, Plan) else block.kind


def _stands_apart(block: Block | None) -> bool:
    """Whether an empty line, or the end, comes before it."""
    if isinstance(block, Plan):
        return bool(block.header) and block.header[0].gap
    return block is None or block.strip.gap


class _Passage:
    def __init__(self, blocks: list[Block], seating: Seating | None, settings: Settings, *, is_last: bool) -> None:
        self.blocks, self.seating, self.is_last = blocks, seating, is_last
        self.lines = [block for block in blocks if isinstance(block, Line)]
        self.is_chat = any(line.stamp for line in self.lines)
        heads = [role.player.text for plan in blocks if isinstance(plan, Plan) for role in plan.roles if role.player]
        self.known = set(map(name_key, (*settings.players, *(seating.names if seating else ()), *heads)))

    def read(self) -> list[Block]:
        if self.seating and all(line.kind in ("moves", "heading") and not line.date for line in self.lines):
            return self.blocks
        for above, line in pairwise(self.blocks):
            if (
                isinstance(above, Line)
                and isinstance(line, Line)
                and above.kind in ("title", "game")
                and not self.seating
            ):
                pair_up(above, line)
        self._demote_moves()
        self._promote_to_moves()
        for is_line, run in groupby(self.blocks, lambda block: isinstance(block, Line)):
            if is_line:
                lines = [line for line in run if isinstance(line, Line)]
                tell_scores(lines, self.known, self.seating, is_chat=self.is_chat)
        has_body = False
        for index, block in enumerate(self.blocks):
            has_body |= isinstance(block, Record) or _kind(block) in ("moves", "scores")
            if isinstance(block, Line) and block.kind not in ("moves", "scores"):
                self._place(block, index, has_body=has_body)
        return self.blocks

    def _at(self, index: int) -> Block | None:
        return self.blocks[index] if 0 <= index < len(self.blocks) else None

    def _begins_with_player(self, line: Line) -> bool:
        first = _WORD.search(line.cell.text[:80])
        return bool(self.seating and first and self.seating.fitting(first[0]) and not labels.label_in(first[0]))

    def _closes(self, block: Block) -> bool:
        """Whether these are the final figures of the seated players, or plainly a game's."""
        if not isinstance(block, Line):
            return isinstance(block, Record) and block.kind not in _OF_MOVES
        seating = self.seating
        if block.kind != "scores" or (seating and block.lead and seating.fitting(block.lead.text.strip(": "))):
            return False
        if seating and not block.heading and looks_like_move(block.cell.text) and "=" not in block.cell.text:
            return False
        is_plain = block.heading is not None or len(block.sums) >= min(SEATS) or "=" in block.cell.text
        return is_plain or not seating or all(seating.fitting(one.name.text) for one in block.sums)

    def _demote_moves(self) -> None:
        """Outside a game's moves, "we played 3 games" is none."""
        closed = False
        for line in self.lines:
            closed |= self._closes(line)
            if line.kind == "moves" and (self.is_chat or closed or not self.seating):
                is_named = not self.is_chat and (_NAME_AND_COLON.match(line.cell.text) or line.cell.text[0] == '"')
                if not (
                    self._begins_with_player(line) or (is_named and (not self.seating or line.cell.text[0] == '"'))
                ):
                    line.kind = "remark"
            closed &= line.kind != "moves"

    def _promote_to_moves(self) -> None:
        """Among moves, whatever is not understood is a move gone wrong, unless it is the next game's title."""
        has_moves = any(_kind(block) in _OF_MOVES for block in self.blocks)
        if self.is_chat or not (has_moves or (self.seating and not any(map(self._closes, self.blocks)))):
            return
        closed, begun = False, not has_moves
        for index, block in enumerate(self.blocks):
            if _kind(block) in _OF_MOVES:
                begun, closed = True, False
            elif self._closes(block) and not (begun and _is_among_moves(block, self._at(index + 1))):
                closed = True
            elif isinstance(block, Line) and block.kind in ("scores", "title", "remark") and not _is_only_a_date(block):
                is_turn = self._begins_with_player(block) and (not closed or ":" in block.cell.text)
                is_inside = not closed and (begun or (bool(self.seating) and _has_digits(block) and not block.date))
                if is_turn or (is_inside and not self._is_above_a_game(index)):
                    whole = block.cell if block.stamp else joined(block.strip.filled())
                    block.kind, block.cell, block.date, block.comment = "moves", whole, None, None
                elif is_inside and begun and block.kind != "scores" and not labels.is_title(block.cell.text):
                    block.said = message("sheets.read-as-title", text=shortened(block.cell.text))

    def _is_above_a_game(self, index: int) -> bool:
        below = self.blocks[index + 1 : index + 1 + _TITLE_LINES]
        for block in below:
            if _kind(block) in ("table", "game"):
                return True
            if isinstance(block, Record) or _kind(block) in ("moves", "scores"):
                return False
        return not self.is_last and len(below) < _TITLE_LINES

    def _place(self, line: Line, index: int, *, has_body: bool) -> None:
        """Tell a title from a note and from talk, and say which game a date is of."""
        before, following = self._at(index - 1), self._at(index + 1)
        if line.kind == "note" and self._is_markdown(line, index, has_body=has_body):
            line.kind, line.comment = "game" if line.heading and line.heading.kind == "game" else "title", None
        is_below_scores = (isinstance(before, Record) or _kind(before) == "scores") and not line.strip.gap
        is_date = _is_only_a_date(line) or (line.date is not None and not _AHEAD.search(line.cell.text))
        line.looks_back = is_date and is_below_scores and _stands_apart(following)
        if line.kind in ("title", "remark") and not line.said and line.cell.text[:1] != "#":
            is_above_scores = _kind(following) == "scores" and not _stands_apart(following)
            self._doubt(
                line,
                beside_scores=not line.stamp and (is_above_scores or (is_below_scores and _kind(before) == "scores")),
            )
        if self.is_chat and line.kind in ("title", "remark") and not line.said:
            self._doubt_talk(line, index)
        opens = following if isinstance(following, Line) and following.opens else None
        if line.kind == "remark" and not (opens or isinstance(following, Plan)):
            line.date = None
        if self.is_chat and line.kind in ("title", "remark", "round", "rule") and not (opens and not opens.stamp):
            line.kind, line.date = "talk", None

    def _doubt_talk(self, line: Line, index: int) -> None:
        """Talk just after a game that repeats one of its scores may correct it."""
        above = [block for block in self.blocks[max(0, index - _TITLE_LINES) : index] if isinstance(block, Line)]
        scores = {
            value
            for other in above
            if other.kind == "scores"
            for one in other.sums
            for value, _ in one.figures.values()
        }
        numbers = set(map(int, _SCORE_LIKE.findall(line.cell.text[:400])))
        if len(numbers) > 1 and numbers & scores:
            line.said = message("sheets.stray-score", text=shortened(line.cell.text, 60))

    def _is_markdown(self, line: Line, index: int, *, has_body: bool) -> bool:
        """Whether a line that begins with # is a heading, and no note on a game."""
        if line.cell.offset:
            return False
        if not self.seating and not any(_kind(block) in _OF_MOVES for block in self.blocks[max(0, index - 3) : index]):
            return True
        return line.cell.text.startswith("##") or (has_body and line.strip.gap and self._is_above_a_game(index))

    def _doubt(self, line: Line, *, beside_scores: bool) -> None:
        """What is passed over may still have been meant as part of a game."""
        text = (line.cell.text.replace(line.date.text, " ") if line.date else line.cell.text)[:2000]
        word, colon, _ = text.partition(":")
        is_labelled = labels.is_title(text) or labels.label_in(text) or labels.label_in(word)
        meant = colon and len(word) < 9 and closest(word, ("Players", "Spieler", "Rules", "Regeln"))
        if meant and not (self.is_chat or is_labelled or words.fold(word) in words.HEADINGS):
            line.kind, line.said = "fault", message("sheets.no-heading", word=word, meant=meant)
        elif len(_SCORE_LIKE.findall(text)) >= (1 if beside_scores and not is_labelled else min(SEATS)) or any(
            name_key(bare_name(found[1])) in self.known for found in _SCORED.finditer(text)
        ):
            line.said = message("sheets.stray-score", text=shortened(line.cell.text))


def _is_among_moves(block: Block, following: Block | None) -> bool:
    """Without a heading, what has moves right below it is a move too, however much it looks like a score."""
    return (
        isinstance(block, Line) and not block.heading and _kind(following) == "moves" and not _stands_apart(following)
    )


def _has_digits(line: Line) -> bool:
    return any(map(str.isdigit, line.cell.text))


def _is_only_a_date(line: Line) -> bool:
    if line.heading and line.heading.kind == "date":
        return True
    return line.date is not None and line.lead is not None and not words.fold(line.lead.text)
