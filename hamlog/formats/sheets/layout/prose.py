"""The lines between tables. Whether one is a move, a score or only talk also depends on the lines around it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hamlog.formats.grid.strips import Strip
from hamlog.formats.settings import Settings
from hamlog.formats.sheets.layout.blocks import Block, Line, Plan, Record
from hamlog.formats.sheets.layout.line import read_line
from hamlog.messages import message
from hamlog.messages.phrases import closest
from hamlog.model.cards import SEATS
from hamlog.model.words import name_key, shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.headings import Heading, read_players
from hamlog.notation.names import Seating, bare_name, without_bullet
from hamlog.notation.sums import Sum, settled

_WORD = re.compile(r"[^\W\d_]+")
_SCORE_LIKE = re.compile(r"(?<![\w.:/-])-?[0-9]{1,2}(?![\w:%/-]|[.,][0-9])")
_BOTCHED = re.compile(r"\W*(?:\d[.)] ?)?([^\W\d][^:=]{0,40}?)[\s:=–-]+(\S*[0-9?]\S*|[lIOo]{1,2})\W*")
_NAME_AND_COLON = re.compile(r"\W*[0-9]*\W*[^\W\d][^:]{0,30}:")
_AHEAD = 4


def with_lines(pieces: Iterable[Plan | Record | Strip], settings: Settings) -> Iterator[Block]:
    """Each Players line begins a passage, in which its names are known."""
    pieces = list(pieces)
    listed = Seating(settings.players) if settings.players else None
    seating: Seating | None = None
    passage: list[Block] = []
    index = 0
    while index < len(pieces):
        piece, index = pieces[index], index + 1
        block = read_line(piece, seating or listed) if isinstance(piece, Strip) else piece
        if isinstance(block, Line) and block.heading and block.heading.kind == "players":
            yield from _Passage(passage, seating, settings, is_last=False).read()
            below = _names_below(pieces, index) if not block.heading.values else []
            block.heading = _with_names(block.heading, below, pieces[index : index + 400])
            passage = [block, *(Line(strip, strip.filled()[0], "heading") for strip in below)]
            seating = Seating([bare_name(cell.text) for cell in block.heading.values[: 4 * max(SEATS)]])
            index += len(below)
        else:
            passage.append(block)
    yield from _Passage(passage, seating, settings, is_last=True).read()


def _names_below(pieces: Sequence[Plan | Record | Strip], start: int) -> list[Strip]:
    """The names below a heading that has none, one to a line."""
    found = []
    for piece in pieces[start : start + 2 * max(SEATS)]:
        text = without_bullet(piece.filled()[0].text) if isinstance(piece, Strip) and len(piece.filled()) == 1 else ""
        if not isinstance(piece, Strip) or not re.sub("[ -]", "", text).isalpha() or words.fold(text) in words.HEADINGS:
            break
        found.append(piece)
    return found


def _with_names(heading: Heading, below: Sequence[Strip], following: Sequence[Plan | Record | Strip]) -> Heading:
    """The heading with a value for each player."""

    def is_one(text: str) -> bool:
        if text.isalpha() or len(text) > 80:
            return False
        used = re.compile(rf"(?:^|[:,] ?){re.escape(text)}(?::| -?\d)")
        return any(used.search(piece.texts[0][:400]) for piece in following if isinstance(piece, Strip))

    names = [without_bullet(strip.filled()[0].text) for strip in below] or read_players(heading, is_one)
    return Heading("players", "", [Cell(name, heading.line, -1) for name in names], heading.line)


class _Passage:
    def __init__(self, blocks: list[Block], seating: Seating | None, settings: Settings, *, is_last: bool) -> None:
        self.blocks, self.seating, self.settings, self.is_last = blocks, seating, settings, is_last
        self.lines = [block for block in blocks if isinstance(block, Line)]
        self.is_chat = any(line.stamp for line in self.lines)
        self.known = {name_key(name) for name in (*settings.players, *(seating.names if seating else ()))}

    def read(self) -> list[Block]:
        if any(line.kind != "moves" and line.kind != "heading" for line in self.lines) or not self.seating:
            self._tell_moves()
            self._tell_scores()
            self._tell_others()
        return self.blocks

    def _begins_with_player(self, line: Line) -> bool:
        first = _WORD.search(line.cell.text[:80])
        return bool(self.seating and first and self.seating.fitting(first[0]) and not labels.label_in(first[0]))

    def _tell_moves(self) -> None:
        """Among moves, whatever is not understood is a move gone wrong. Elsewhere, "we played 3 games" is none."""
        moves = [b for b in self.blocks if b.__class__ is Record and b.kind in ("turns", "actions")]  # type: ignore[union-attr]
        closed = False
        for line in self.lines:
            closed |= line.kind == "scores" and (line.heading is not None or len(line.sums) >= min(SEATS))
            if line.kind == "moves" and (self.is_chat or closed or not self.seating):
                is_turn = self._begins_with_player(line) if self.seating else _NAME_AND_COLON.match(line.cell.text)
                if not is_turn or (self.is_chat and not self.seating):
                    line.kind = "remark"
            closed &= line.kind != "moves"
        has_moves = bool(moves) or any(line.kind == "moves" for line in self.lines)
        has_scores = any(
            isinstance(block, Record) or (getattr(block, "kind", "") == "scores" and self._fit(block))
            for block in self.blocks
        )
        if not (self.seating or moves) or self.is_chat or (has_scores and not has_moves):
            return
        closed, begun = False, not has_moves
        for index, line in enumerate(self.blocks):
            if not isinstance(line, Line):
                if isinstance(line, Record):
                    begun, closed = True, line.kind not in ("turns", "actions")
                continue
            if line.kind == "scores" and (line.heading or self._fit(line) or "=" in line.cell.text):
                closed = True
            elif line.kind == "moves":
                begun, closed = True, False
            elif line.kind in ("scores", "title", "remark"):
                is_turn = self._begins_with_player(line) and (not closed or ":" in line.cell.text)
                may_be = begun or (any(map(str.isdigit, line.cell.text)) and not line.date)
                is_date = line.date is not None and line.lead is not None and not words.fold(line.lead.text)
                if is_turn or not (closed or is_date or not may_be or self._is_above_a_game(index)):
                    line.kind, line.date, line.comment = "moves", None, None
                    line.cell = line.strip.filled()[0] if len(line.strip.filled()) == 1 else line.cell
                elif not closed and begun and not is_date and line.kind != "scores":
                    line.said = message("sheets.read-as-title", text=shortened(line.cell.text))

    def _fit(self, line: Block) -> bool:
        """Whether a line's scores are those of the seated players, or plainly a game's."""
        if not isinstance(line, Line) or (
            line.lead and self.seating and self.seating.fitting(line.lead.text.strip(": "))
        ):
            return False
        return (
            len(line.sums) >= min(SEATS)
            or not self.seating
            or all(self.seating.fitting(s.name.text) for s in line.sums)
        )

    def _is_above_a_game(self, index: int) -> bool:
        for block in self.blocks[index + 1 : index + _AHEAD]:
            if isinstance(block, Plan) or (isinstance(block, Line) and block.kind == "game"):
                return True
            if not isinstance(block, Line) or block.kind in ("moves", "scores"):
                return False
        return not self.is_last and index + _AHEAD > len(self.blocks)

    def _tell_scores(self) -> None:
        runs = self._runs()
        self.known |= {_key(one) for run in runs if len(sums := _sums(run)) >= min(SEATS) for one in sums}
        self.known |= {
            name_key(role.player.text) for b in self.blocks if isinstance(b, Plan) for role in b.roles if role.player
        }
        for run in runs:
            self._widen(run)
        for run in self._joined([run for run in runs if run.lines]):
            sums = _sums(run)
            tight = 2 * sum(not line.asides for line in run.lines) >= len(run.lines) or all(
                _key(s) in self.known for s in sums
            )
            if run.lines[0].heading or (len(sums) >= min(SEATS) and tight) or self._is_meant(run, sums):
                _open_games(run.lines)
                continue
            for line in run.lines:
                line.kind = "title" if line.date or not line.asides else "remark"
                line.lead = line.cell
                if (not self.is_chat and not line.asides) or any(_key(one) in self.known for one in line.sums):
                    line.said = message("sheets.stray-score", text=shortened(line.cell.text))

    def _is_meant(self, run: "_Run", sums: list[Sum]) -> bool:
        """Whether fewer than three scores are meant as a game's all the same."""
        if self.is_chat:
            return False
        is_seated = self.seating is not None and all(self.seating.fitting(one.name.text) for one in sums)
        is_all = len(self.blocks) <= len(run.lines) + 1 and len(sums) > 1
        return is_seated or is_all or any(len(one.figures) > 1 for one in sums)

    def _runs(self) -> "list[_Run]":
        """Lines of one or two scores that follow each other. A line with three or more is a run of its own."""
        runs: list[_Run] = []
        for index, line in enumerate(self.blocks):
            if not isinstance(line, Line):
                continue
            following = self.blocks[index + 1] if index + 1 < len(self.blocks) else None
            if line.kind == "heading" and line.sums and isinstance(following, Line) and following.kind == "scores":
                # "Winner: Anna 25", above the others' scores.
                line.kind, line.heading = (
                    ("scores", None) if not runs or runs[-1].stop < index else (line.kind, line.heading)
                )
            if line.kind != "scores":
                continue
            last = runs[-1] if runs and runs[-1].stop == index else None
            begins = line.strip.gap or line.heading or line.stamp or line.lead or len(line.sums) >= min(SEATS)
            is_dated = line.date and last and last.lines[-1].date and line.date.text != last.lines[-1].date.text
            if last and not begins and not is_dated and len(last.lines[-1].sums) < min(SEATS):
                last.lines.append(line)
                last.stop += 1
            else:
                runs.append(_Run([line], index, index + 1))
        return runs

    def _widen(self, run: "_Run") -> None:
        """Take in the line above or below, if it is a player's whose score went wrong."""
        for index in (run.start - 1, run.stop) if len(run.lines[0].sums) < min(SEATS) else ():
            while 0 <= index < len(self.blocks) and isinstance(line := self.blocks[index], Line):
                below = index >= run.stop
                parted = (line if below else run.lines[0]).strip.gap or (line if below else run.lines[0]).stamp
                if parted or line.kind not in ("title", "remark") or line.date or not self._as_botched(line, index):
                    break
                run.lines.insert(len(run.lines) if below else 0, line)
                run.start, run.stop = min(run.start, index), max(run.stop, index + 1)
                index += 1 if below else -1

    def _as_botched(self, line: Line, index: int) -> bool:
        text = without_bullet(line.cell.text)
        parts = text.replace(":", " ").split()
        if not parts or len(parts) > 4 or labels.is_title(text) or labels.label_in(parts[0]) or labels.label_in(text):
            return False
        name = Cell(parts[0], line.cell.line, -1)
        around = [self.blocks[i] if 0 <= i < len(self.blocks) else None for i in (index - 1, index + 1)]
        between = all(
            isinstance(block, Line) and block.kind == "scores" and not block.strip.gap for block in around[1:]
        )
        between &= isinstance(around[0], Line) and around[0].kind == "scores" and not line.strip.gap
        found = _BOTCHED.fullmatch(text)
        if len(parts) > 1 and (
            words.fold("".join(parts[1:])) in labels.ABSENT
            or (not words.fold("".join(parts[1:]) + "") and "?" not in text)
        ):
            line.sums = [Sum(Cell(f"{parts[0]} {' '.join(parts[1:])}", name.line, -1))]
        elif found and not re.search(r"\d{4}", text):
            name = Cell(found[1], name.line, -1)
            line.sums = [Sum(name, fault=message("notation.no-number", name=bare_name(name.text), text=found[2]))]
        elif (between and len(parts) <= 2 and not self._parts_games(index)) or (
            name_key(bare_name(name.text)) in self.known and len(parts) <= 2 and not self._is_beside(name, index)
        ):
            line.sums = [Sum(Cell(text, name.line, -1))]
        else:
            return False
        line.kind, line.lead = "scores", None
        return True

    def _near(self, index: int, step: int) -> list[str]:
        """The names in the scores that directly follow or precede a line."""
        names: list[str] = []
        while 0 <= (index := index + step) < len(self.blocks) and len(names) < 2 * max(SEATS):
            if not isinstance(line := self.blocks[index], Line) or line.kind != "scores":
                break
            names += map(_key, line.sums)
        return names

    def _parts_games(self, index: int) -> bool:
        return min(len(self._near(index, -1)), len(self._near(index, 1))) >= min(SEATS)

    def _is_beside(self, name: Cell, index: int) -> bool:
        return (
            name_key(bare_name(name.text)) in self._near(index, -1)[: max(SEATS)] + self._near(index, 1)[: max(SEATS)]
        )

    def _joined(self, runs: "list[_Run]") -> "list[_Run]":
        """Scores with an empty line after each, or sent in a message each, are still one game."""
        kept: list[_Run] = []
        for run in runs:
            last = kept[-1] if kept else None
            if (
                last
                and not run.lines[0].heading
                and (last.stop >= run.start or (self.is_chat and last.stop + _AHEAD > run.start))
            ):
                before, now = _sums(last), _sums(run)
                touches = last.stop >= run.start and not (
                    run.lines[0].strip.gap or run.lines[0].stamp or run.lines[0].lead or run.lines[0].date
                )
                few = (len(now) < min(SEATS) and (len(before) < min(SEATS) or last.is_spread)) or (
                    len(before) < min(SEATS) and len(before) > 1
                )
                fits = len(before) + len(now) <= max(SEATS) and not set(map(_key, before)) & set(map(_key, now))
                in_lines = all(len(line.sums) < min(SEATS) for line in (last.lines[-1], run.lines[0]))
                if in_lines and (touches or (few and fits and not self._is_talk(run) and not self._is_talk(last))):
                    last.lines += [line for line in run.lines if not any(line is other for other in last.lines[-2:])]
                    last.stop, last.is_spread = run.stop, not touches
                    continue
            kept.append(run)
        return kept

    def _is_talk(self, run: "_Run") -> bool:
        first = run.lines[0]
        return (
            self.is_chat
            and len(run.lines) == 1
            and not first.sums[0].name.text[:1].isupper()
            and _key(first.sums[0]) not in self.known
        )

    def _tell_others(self) -> None:
        has_body = False
        for index, line in enumerate(self.blocks):
            if not isinstance(line, Line):
                has_body |= isinstance(line, Record)
                continue
            has_body |= line.kind in ("moves", "scores")
            before = self.blocks[index - 1] if index else None
            following = self.blocks[index + 1] if index + 1 < len(self.blocks) else None
            if line.kind == "note" and self._is_title(line, index, has_body=has_body):
                line.kind, line.comment = "game" if line.heading and line.heading.kind == "game" else "title", None
            if (line.kind in ("title", "heading") and line.date) or (line.heading and line.heading.kind == "date"):
                after_scores = isinstance(before, Record) or (isinstance(before, Line) and before.kind == "scores")
                stands_alone = (
                    following is None
                    or (isinstance(following, Plan) and following.header[:1] and following.header[0].gap)
                    or (not isinstance(following, Plan) and following.strip.gap)
                )
                is_bare = line.kind == "heading" or (line.lead is not None and not words.fold(line.lead.text))
                line.looks_back = bool(after_scores and not line.strip.gap and stands_alone and is_bare)
            if line.kind in ("title", "remark") and not line.said and line.cell.text[:1] != "#":
                self._doubt(line)
            if line.kind == "remark" and not (isinstance(following, Plan) or getattr(following, "opens", ())):
                line.date = None
            if (
                self.is_chat
                and line.kind in ("title", "remark", "round")
                and not (
                    line.kind == "title" and getattr(following, "opens", ()) and not getattr(following, "stamp", None)
                )
            ):
                line.kind, line.date = "talk", None

    def _is_title(self, line: Line, index: int, *, has_body: bool) -> bool:
        """Whether a line that begins with # is Markdown's heading, and no note on a game."""
        if not self.seating and not any(
            isinstance(b, Record) and b.kind in ("turns", "actions") for b in self.blocks[max(0, index - 3) : index]
        ):
            return True
        return line.cell.text.startswith("##") or (has_body and line.strip.gap and self._is_above_a_game(index))

    def _doubt(self, line: Line) -> None:
        """What is passed over may still have been meant as part of a game."""
        text = line.cell.text
        word, colon, _ = text.partition(":")
        meant = (
            colon and len(word) < 9 and not self.is_chat and closest(word, ("Players", "Spieler", "Rules", "Regeln"))
        )
        if meant and not labels.label_in(word) and words.fold(word) not in words.HEADINGS:
            line.kind, line.said = "fault", message("sheets.no-heading", word=word, meant=meant)
            return
        text = text.replace(line.date.text, " ") if line.date else text
        scored = (name_key(found[1]) for found in re.finditer(r"([^\W\d_]+):? -?[0-9]{1,2}\b(?![:.]\d)", text[:2000]))
        if len(_SCORE_LIKE.findall(text[:2000])) >= min(SEATS) or any(name in self.known for name in scored):
            line.said = message("sheets.stray-score", text=shortened(text))


class _Run:
    """Lines of scores, and the blocks of the passage that they span."""

    def __init__(self, lines: list[Line], start: int, stop: int) -> None:
        self.lines, self.start, self.stop = lines, start, stop
        self.is_spread = False


def _sums(run: _Run) -> list[Sum]:
    return [one for line in run.lines for one in line.sums]


def _key(one: Sum) -> str:
    return name_key(bare_name(one.name.text))


def _open_games(lines: list[Line]) -> None:
    """Settle the run's sums, and begin a game at its first line, and wherever a name comes again."""
    sums = iter(settled([one for line in lines for one in line.sums]))
    games: list[list[Line]] = [[]]
    for line in lines:
        line.sums = [next(sums) for _ in line.sums]
        seen = {_key(one) for other in games[-1][: 2 * max(SEATS)] for one in other.sums}
        if len(seen) >= min(SEATS) and _key(line.sums[0]) in seen:
            games.append([])
        games[-1].append(line)
    for game in games:
        all_sums = [one for line in game for one in line.sums]
        # Where every name has something in brackets, that is no part of the names.
        bare = [re.sub(r" ?[(\[][^()\[\]]*[)\]]$", "", one.name.text) for one in all_sums]
        if (
            all(name and name != one.name.text and name[0] != "[" for name, one in zip(bare, all_sums, strict=True))
            and len(set(bare)) == len(bare) > 2
        ):
            for name, one in zip(bare, all_sums, strict=True):
                one.name, one.remark = one.name.part(0, len(name)), one.remark or one.name.part(len(name))
        game[0].opens = tuple(one.name.text for one in all_sums[: 4 * max(SEATS)])
