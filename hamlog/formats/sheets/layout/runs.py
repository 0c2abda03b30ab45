"""Lists of scores in text. One line is too little to go by: three or more that belong together make a game."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from hamlog.formats.sheets.layout.blocks import Line
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.dates import names_a_time
from hamlog.notation.names import Seating, bare_name, without_bullet
from hamlog.notation.sums import Sum, settled
from hamlog.notation.vocabulary import NUMBERS, fold

_BOTCHED = re.compile(r"([^\W\d][^:=]{0,40}?)[\s:=–-]+(\S*[0-9?]\S*|[lIOo]{1,2})(?: [Pp]\w{1,5})?\W*")
_IN_BRACKETS = re.compile(r"(?<=\w) ?[(\[][^()\[\]]*[)\]]$")
_MARKUP = re.compile(r".*[<>\[\]{}|=\\]")
# A 1 typed as an l, which would also be a German "legen".
_LIKE_A_MOVE = re.compile(r"[^\d]+\bl\d\b[^\d]*")
# So many messages of a chat may come between two players' scores.
_TALK_BETWEEN = 3


class _Run(Struct):
    """Lines of scores, and the stretch of lines that they span."""

    lines: list[Line]
    start: int
    stop: int
    # Its lines have gaps or talk between them.
    is_spread: bool = False

    @property
    def sums(self) -> list[Sum]:
        return [one for line in self.lines for one in line.sums]

    @property
    def names(self) -> set[str]:
        return set(map(_key, self.sums))


def tell_scores(lines: Sequence[Line], known: set[str], seating: Seating | None, *, is_chat: bool) -> None:
    """Mark where each game's scores begin, and demote those that make no game. `known` gains the players."""
    runs = [run for run in map(_trimmed, _runs(lines)) if run.lines]
    known.update(name for run in runs if len(run.sums) >= min(SEATS) for name in run.names)
    for run in runs:
        _widen(run, lines, known)
    for run in _joined(runs, known, is_chat=is_chat):
        sums = run.sums
        is_plain = 2 * sum(bool(line.asides) for line in run.lines) <= len(run.lines) or run.names <= known
        # Fewer than three are meant as a game's only if nothing else could be meant.
        is_seated = seating is not None and all(seating.fitting(one.name.text) for one in sums)
        is_all = len(lines) <= len(run.lines) + 1 and len(sums) > 1
        is_meant = not is_chat and (is_seated or is_all or any(len(one.figures) > 1 for one in sums))
        if run.lines[0].heading or (len(sums) >= min(SEATS) and is_plain) or is_meant:
            _open_games(run.lines)
            continue
        for line in run.lines:
            line.kind, line.lead = "title" if line.date or not line.asides else "remark", line.cell
            if not (is_chat or line.asides or line.date) or any(_key(one) in known for one in line.sums):
                line.said = message("sheets.stray-score", text=shortened(line.cell.text))


def _key(one: Sum) -> str:
    return name_key(bare_name(one.name.text))


def _is_whole(line: Line) -> bool:
    return len(line.sums) >= min(SEATS)


def _follows(line: Line, above: Line) -> bool:
    """Whether nothing sets a line off from the scores above it."""
    other_day = line.date and above.date and line.date.text != above.date.text
    return not (
        line.strip.gap or line.heading or line.stamp or line.lead or other_day or _is_whole(line) or _is_whole(above)
    )


def _runs(lines: Sequence[Line]) -> Iterator[_Run]:
    run = None
    for index, line in enumerate(lines):
        is_open = run is not None and run.stop == index
        if (
            line.kind == "heading"
            and line.sums
            and not is_open
            and lines[index + 1 : index + 2]
            and lines[index + 1].kind == "scores"
        ):
            # As in "Winner: Anna 25", above the others' scores.
            line.kind, line.heading = "scores", None
        if line.kind != "scores":
            continue
        if run and is_open and _follows(line, run.lines[-1]):
            run.lines.append(line)
            run.stop += 1
        else:
            yield from [run] if run else ()
            run = _Run([line], index, index + 1)
    yield from [run] if run else ()


def _form(line: Line) -> tuple[bool, bool, bool]:
    """How a line of one score is written."""
    one = line.sums[0]
    figure = next(iter(one.figures.values()), (0, one.name))[1]
    return line.date is not None, one.rank is not None, figure.offset < one.name.offset


def _trimmed(run: _Run) -> _Run:
    """Less its first or last line, if that is written unlike the three or more others: "Abend 3 (5.3.2026)"."""
    for edge in (0, -1):
        line, others = run.lines[edge], run.lines[1:] if edge == 0 else run.lines[:-1]
        if len(others) < min(SEATS) or len(line.sums) > 1 or line.heading or len(forms := set(map(_form, others))) > 1:
            continue
        (dated, ranked, backwards), (has_date, has_rank, is_backwards) = forms.pop(), _form(line)
        if (has_date and not dated and line.sums[0].figures.get("score", (99,))[0] < min(SEATS) ** 2) or (
            (ranked and not has_rank and not line.sums[0].winner) or backwards != is_backwards
        ):
            line.kind, line.lead, run.lines = "title", line.cell, others
            line.said = None if has_date else message("sheets.read-as-title", text=shortened(line.cell.text))
            run.start, run.stop = run.start + (edge == 0), run.stop - (edge == -1)
    return run


def _widen(run: _Run, lines: Sequence[Line], known: set[str]) -> None:
    """Take in the lines above and below that are a player's whose score went wrong."""
    if _is_whole(run.lines[0]):
        return
    while run.start and not (run.lines[0].strip.gap or run.lines[0].stamp) and _as_botched(lines, run.start - 1, known):
        run.start -= 1
        run.lines.insert(0, lines[run.start])
    while (
        run.stop < len(lines)
        and not (lines[run.stop].strip.gap or lines[run.stop].stamp)
        and _as_botched(lines, run.stop, known)
    ):
        run.lines.append(lines[run.stop])
        run.stop += 1


def _as_botched(lines: Sequence[Line], index: int, known: set[str]) -> bool:
    line = lines[index]
    text = without_bullet(line.cell.text)
    first, *rest = text.replace(":", " ").split() or [""]
    is_lone_move = (
        _LIKE_A_MOVE.fullmatch(text[:80])
        and sum(one.kind == "moves" for one in lines[max(0, index - 9) : index + 9]) == 1
    )
    if (
        not (line.kind in ("title", "remark") or (line.kind == "moves" and is_lone_move))
        or line.said
        or line.date
        or not first
        or len(rest) > 3
    ):
        return False
    if labels.is_title(text) or labels.label_in(first) or labels.label_in(text):
        return False
    above, below = _beside(lines, index, -1), _beside(lines, index, 1)
    is_inside = bool(above and below) and min(len(above), len(below)) < min(SEATS)
    is_known = (key := name_key(bare_name(first))) in known and key not in above + below
    is_away = bool(rest) and (fold("".join(rest)) in labels.ABSENT or set("".join(rest)) <= set("-–—/"))
    is_word = len(rest) == 1 and fold(rest[0]) in NUMBERS
    if not is_away and (found := _BOTCHED.fullmatch(text)) and not re.search(r"\d{4}", text):
        said = message("notation.no-number", name=bare_name(found[1]), text=found[2])
        line.sums = [Sum(Cell(found[1], line.cell.line, -1), fault=said)]
    elif is_away or is_word or ((is_inside or is_known) and len(rest) < 2):
        line.sums = [Sum(Cell(" ".join([first, *rest]), line.cell.line, -1))]
    else:
        # It may be a title, or a player whose score was forgotten.
        if (
            len(rest) < 2
            and len(above + below) < max(SEATS)
            and not (names_a_time(first) or text.endswith(":"))
            and line.cell.text[0] != "#"
            and (above or not rest)
        ):
            line.said = message("sheets.title-or-player", text=shortened(text))
        return False
    line.kind, line.lead = "scores", None
    return True


def _beside(lines: Sequence[Line], index: int, step: int) -> list[str]:
    """The names in the scores that directly precede or follow a line."""
    names: list[str] = []
    while 0 <= (index := index + step) < len(lines) and len(names) < max(SEATS):
        if lines[index].kind != "scores" or lines[max(index, index - step)].strip.gap:
            break
        names += map(_key, lines[index].sums)
    return names


def _joined(runs: Sequence[_Run], known: set[str], *, is_chat: bool) -> list[_Run]:
    """Scores with an empty line after each, or sent in a message each, are still one game."""

    def is_talk(run: _Run) -> bool:
        return is_chat and len(run.lines) == 1 and not (run.sums[0].name.text[:1].isupper() or run.names <= known)

    kept: list[_Run] = []
    for run in runs:
        last = kept[-1] if kept else None
        if last is None or run.lines[0].heading or run.start > last.stop + _TALK_BETWEEN * is_chat:
            kept.append(run)
            continue
        touches = run.start == last.stop and _follows(run.lines[0], last.lines[-1])
        before, now = len(last.lines[: 2 * max(SEATS)]), len(run.sums)
        is_short = (now < min(SEATS) and (before < min(SEATS) or last.is_spread)) or 1 < before < min(SEATS)
        completes = is_short and before + now <= max(SEATS) and not last.names & run.names
        if touches or (
            completes and not (_is_whole(last.lines[-1]) or _is_whole(run.lines[0]) or is_talk(run) or is_talk(last))
        ):
            last.lines += run.lines
            last.stop, last.is_spread = run.stop, not touches
        else:
            kept.append(run)
    return kept


def _open_games(lines: list[Line]) -> None:
    """Settle the run's sums, and begin a game at its first line, and wherever a name comes again."""
    sums = iter(settled([one for line in lines for one in line.sums]))
    games: list[list[Line]] = [[]]
    seen: set[str] = set()
    for line in lines:
        line.sums = [next(sums) for _ in line.sums]
        if len(seen) >= min(SEATS) and _key(line.sums[0]) in seen:
            games.append([])
            seen = set()
        games[-1].append(line)
        seen.update(map(_key, line.sums))
    for game in games:
        own = [one for line in game for one in line.sums]
        bare = [_IN_BRACKETS.sub("", one.name.text) for one in own]
        # Where every name has something in brackets, that is no part of the names.
        if len(set(bare)) == len(own) >= min(SEATS) and not set(bare) & {one.name.text for one in own}:
            for name, one in zip(bare, own, strict=True):
                one.name, one.remark = one.name.part(0, len(name)), one.remark or one.name.part(len(name))
        for one in own:
            if re.match(r'[^"]+\s(?:and|und)\s', one.name.text) and not game[0].heading:
                game[0].said = message("sheets.two-as-one", name=shortened(one.name.text))
            elif _MARKUP.match(bare_name(one.name.text)) and one.name.text[0] != '"' and not game[0].heading:
                game[0].said = message("sheets.odd-name", name=shortened(one.name.text))
        game[0].opens = tuple(one.name.text for one in own[: 4 * max(SEATS)])
