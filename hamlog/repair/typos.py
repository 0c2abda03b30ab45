"""Lines that cannot be read: what may have been meant, found by retyping a word or a mark and reading again."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush, nsmallest
from itertools import islice, pairwise
from operator import itemgetter
from string import digits
from typing import get_args

from msgspec import Struct
from rapidfuzz.distance import OSA

from hamlog.formats.log import jsonl
from hamlog.formats.log.jsonl import too_deep
from hamlog.messages import Message, message
from hamlog.model.cards import CARDS, COLORS, ROWS
from hamlog.model.events import Count, Event, Note, Rules, has_moves
from hamlog.model.game import Game, Layout
from hamlog.model.problems import BadScore, Problem, Unreadable
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell, number_in
from hamlog.notation.labels import LABELS, is_keyword
from hamlog.notation.moves import read_moves
from hamlog.notation.names import Seating
from hamlog.notation.tokens import split_comment
from hamlog.repair.edits import Edit
from hamlog.repair.rewriting import row_edit
from hamlog.repair.slips import WRITTEN_TWICE
from hamlog.repair.working_copy import Copy, unreadable_lines, whole_line
from hamlog.sheets.reader import own_cells

MOST_READINGS = 12
_MOST_LINES = 12
_ROWS_OF_A_TALLY = 10
_MOST_AT_ONCE = 3
_LONGEST_LINE = 2000
# How many characters after a missing mark a JSON parser may complain.
_NOTICED_WITHIN = 16
# For each line, how many retypings are looked at, and with how many of them its whole game is read again.
_TRIES = 500
_REREADINGS = 30
_ROWS_REREAD = 10_000
# Costs, in the units of the search. First, a wrong key in a word that hamlog does not know, and in one that it does.
_A_KEY = 1.0
_IN_A_GOOD_WORD = 2.2
# A punctuation mark too many or too few.
_A_MARK = 3.0
# A word replaced by one that is nothing like it.
_ANYTHING = 5.0
# A whole line turned into a comment.
_A_REMARK = 9.0
# A retyping is offered beside the cheapest if it costs less than this more.
_ABOUT_AS_GOOD = 1.0
# A retyping that brings a warning, as a figure does that the sum beside it contradicts.
_A_WARNING = 8.0

_AS_DIGITS = str.maketrans("OolIiSsBGgZz", "001115586922")
_AS_LETTERS = str.maketrans("01586", "OLSBG")
_WORD = re.compile(r"\w+")
_NO_WORD_FOLLOWS = re.compile(r"\s*(?:[^\w\s]|$)")
_MARK = re.compile(r"[^\w\s]")


class _Retyping(Struct, frozen=True, order=True):
    cost: float
    column: int
    start: int
    end: int
    text: str


class _Retyped(Struct, frozen=True):
    cost: float
    edit: Edit
    after: Copy


def readable_copies(game: Game, trusted: Collection[int], effort: float = 1) -> list[tuple[float, Copy]]:
    """The likeliest ways to make every line readable, each with its cost. No line is added or dropped."""
    copy, choices = Copy(game), [(0.0, tuple[Edit, ...]())]
    while problem := copy.game.problem:
        if problem.code != "unreadable" or len(copy.edits) + len(copy.game.more_problems) >= _MOST_LINES:
            return []
        # In a tally, a mistyped label spoils the rows that it heads.
        rows = copy.game.layout.cells if copy.game.layout else {}
        lines = dict.fromkeys([problem.line or 0, *(rows if len(rows) <= _ROWS_OF_A_TALLY else ())])
        untouched = (line for line in lines if line not in trusted and all(edit.line != line for edit in copy.edits))
        if not (mendings := next(filter(None, (_mendings(copy, problem, line, effort) for line in untouched)), [])):
            return []
        longer = ((cost + one.cost, (*edits, one.edit)) for cost, edits in choices for one in mendings)
        choices, copy = nsmallest(MOST_READINGS, longer, key=lambda choice: choice[0]), mendings[0].after
    others = ((cost, Copy(game).edited(sorted(edits, key=lambda edit: edit.line))) for cost, edits in choices[1:])
    return [(choices[0][0], copy), *((cost, other) for cost, other in others if other and not other.game.problem)]


def without_a_repeated_row(game: Game, trusted: Collection[int]) -> list[tuple[float, Copy]]:
    """The game without a row that was typed twice. In a tally or a round grid, no guess at events can find that."""
    rows = game.layout.cells if game.layout else {}
    again = [line for line in rows if rows[line] == rows.get(line - 1) and line not in trusted][:1]
    copies = (Copy(game).edited([Edit(line, "delete", None, slips=(WRITTEN_TWICE,))]) for line in again)
    return [(_A_MARK, copy) for copy in copies if copy and not copy.game.problem]


def _mendings(copy: Copy, problem: Problem, line: int, effort: float) -> list[_Retyped]:
    """The edits of a line after which the problem's line can be read, likeliest first."""
    if problem.said.spot and problem.said.spot.tab is not None:
        return []
    found: list[_Retyped] = []
    for cost, edit in _edits_to_try(copy.game, line, problem.line or 0, effort):
        if any(cost >= one.cost + _ABOUT_AS_GOOD for one in found):
            break
        after = copy.edited([edit])
        if after and _is_mended(after.game, copy.game, line, problem.line or 0):
            is_warned_of = len(after.game.cautions) > len(copy.game.cautions)
            found.append(_Retyped(cost + _A_WARNING * is_warned_of, edit, after))
    found.sort(key=lambda one: one.cost)
    best = [one for one in found if one.cost < found[0].cost + _ABOUT_AS_GOOD]
    return best or (_as_a_comment(copy, line) if line == problem.line else [])


def _edits_to_try(game: Game, line: int, spoiled: int, effort: float) -> Iterator[tuple[float, Edit]]:
    """Retypings of a line, the cheapest first. `spoiled` is the line that cannot be read."""
    layout = game.layout
    cells = layout.cells.get(line, []) if layout else [whole_line(game, line) or ""]
    own = _suspect_cells(game, layout, line) if layout else cells
    if not 0 < sum(len(text) - text.count(" ") for text in own) <= _LONGEST_LINE:
        return
    retypings = _in_sheet(own, layout, _names(game)) if layout else _in_log(cells[0])
    retypings = (one for one in retypings if line == spoiled or one.cost < _IN_A_GOOD_WORD)
    if _bad_figures(game, line):
        retypings = (one for one in retypings if not one.text.strip(digits))
    # Each edit has the whole game read again, which takes long for a long game.
    most = min(_REREADINGS * (effort if has_moves(game.events) else 1), 1 + _ROWS_REREAD / (len(game.source) + 1))
    seen = {tuple(cells)}
    for cost, chosen in islice(_combinations(sorted(set(retypings))), int(_TRIES * effort)):
        if len(seen) > most:
            return
        if (new := _retyped(cells, chosen)) in seen or not _may_be_read(game, _retyped(own, chosen)):
            continue
        seen.add(new)
        slips = tuple(dict.fromkeys(_slip(cells[one.column][one.start : one.end], one.text) for one in chosen))
        edit = row_edit(layout, line, "replace", new, slips) if layout else Edit(line, "replace", new[0], slips=slips)
        yield cost, edit


def _as_a_comment(copy: Copy, line: int) -> list[_Retyped]:
    """A line of text without digits can become a comment, since no figure is lost. A turn may then be found missing."""
    layout = copy.game.layout
    if layout is None or layout.separator or line not in layout.cells or line == max(layout.cells):
        return []
    text = layout.cells[line][0]
    if len(text) > _LONGEST_LINE or any(map(str.isdigit, text)):
        return []
    edit = row_edit(layout, line, "replace", [f"# {text}"], (message("slip.remark"),))
    after = copy.edited([edit])
    return [_Retyped(_A_REMARK, edit, after)] if after and _reads(after.game, line) else []


def _is_mended(game: Game, before: Game, line: int, spoiled: int) -> bool:
    # A figure is mended where it stands.
    if line != spoiled and _bad_figures(before, spoiled):
        return False
    return _reads(game, spoiled) and not _passes_over(game, before, {line, spoiled})


def _bad_figures(game: Game, line: int) -> set[int]:
    """The columns of a line's figures that are no numbers, if nothing else is wrong with it."""
    faults = [problem.said for problem in unreadable_lines(game) if problem.line == line]
    are_figures = all(isinstance(said, BadScore) for said in faults)
    return {said.spot.column for said in faults if said.spot and are_figures}


def _suspect_cells(game: Game, layout: Layout, line: int) -> list[str]:
    """A row with only what may be retyped, each in its place. Other games' figures are blanked out."""
    columns = _bad_figures(game, line) if layout.separator else None
    return [
        text if text.strip() and (not columns or at in columns) else ""
        for at, text in enumerate(own_cells(layout, line))
    ]


def _names(game: Game) -> tuple[str, ...]:
    return game.start.players if game.start else ()


def _reads(game: Game, line: int) -> bool:
    return all(problem.line != line for problem in unreadable_lines(game))


def _passes_over(game: Game, before: Game, lines: Collection[int]) -> bool:
    """A retyping must not get rid of a problem by making its line a remark, or its column no player's."""
    for line in lines:
        own = [event for index, event in enumerate(game.events) if game.line(index) == line]
        only_notes = bool(own) and all(isinstance(event, Note) for event in own) and not game.names_a_winner
        was, now = (sum(one.line == line for one in either.passed_over) for either in (before, game))
        if now > was or (only_notes and game.layout is not None):
            return True
    return False


def _slip(typed: str, meant: str) -> Message:
    kind = "slip.typo" if typed.strip() and meant else "slip.too-much" if typed.strip() else "slip.too-little"
    return message(kind, typed=typed.strip(), meant=meant.strip())


def _combinations(retypings: Sequence[_Retyping]) -> Iterator[tuple[float, list[_Retyping]]]:
    """Sets of up to three retypings that do not overlap, the cheapest first. `retypings` are sorted by cost."""
    queue: list[tuple[float, tuple[int, ...]]] = [(retypings[0].cost, (0,))] if retypings else []
    while queue:
        cost, indexes = heappop(queue)
        chosen = sorted((retypings[index] for index in indexes), key=lambda one: (one.column, one.start))
        apart = all(one.column < other.column or one.end < other.start for one, other in pairwise(chosen))
        if (following := indexes[-1] + 1) < len(retypings):
            more = retypings[following].cost
            heappush(queue, (cost - retypings[indexes[-1]].cost + more, (*indexes[:-1], following)))
            if apart and len(indexes) < _MOST_AT_ONCE:
                heappush(queue, (cost + more, (*indexes, following)))
        if apart:
            yield cost, chosen


def _retyped(cells: Sequence[str], chosen: Sequence[_Retyping]) -> tuple[str, ...]:
    new = list(cells)
    for one in reversed(chosen):
        new[one.column] = (new[one.column][: one.start] + one.text + new[one.column][one.end :]).strip()
    return tuple(new)


def _may_be_read(game: Game, cells: Sequence[str]) -> bool:
    """A quick look at the line alone, which spares most of the rereadings."""
    try:
        if game.layout is None:
            jsonl.decode(cells[0].encode(errors="replace"))
        elif columns := game.layout.columns:
            numbers = (
                cells[columns[field]] for field in ("row", "count") if columns.get(field, len(cells)) < len(cells)
            )
            return all(number_in(text) is not None or not text.strip("-") for text in numbers)
        elif len(game.events) > 1:
            for text in filter(_has_a_verb, cells):
                read_moves(split_comment(Cell(text))[0], Seating(_names(game)), "", names_first=False)
    except Unreadable:
        return False
    return True


def _has_a_verb(text: str) -> bool:
    return any(
        words.fold(word) in words.VERBS.keys() - words.HEADINGS.keys() for word in _WORD.findall(text) if word[1:]
    )


def _in_sheet(cells: Sequence[str], layout: Layout, names: Sequence[str]) -> Iterator[_Retyping]:
    seating, codes = Seating(names), [words.say_card(card, layout.language) for card in CARDS]
    verbs = [words.say(verb, layout.language) for verb in ("take", "block", "score", "from")]
    anything = [*codes, *map(str, range(1, ROWS + 1)), *verbs]
    for column, cell in filter(itemgetter(1), enumerate(cells)):
        # A line may begin with blanked cells, and its places must still count from the start.
        text = cell[: len(cell) - len(cell.lstrip())] + split_comment(Cell(cell.lstrip()))[0].text
        for found in _WORD.finditer(text):
            word, key = found[0], words.fold(found[0])
            good = word.isdecimal() or is_keyword(word) or key in words.ROW or bool(seating.fitting(word))
            meant = [(more + (_IN_A_GOOD_WORD if good else _A_KEY), other) for more, other in _look_alikes(word)]
            if not good:
                meant += _near(word, (*_sheet_words(), *names), usual=(*anything, *names))
                meant += [(_ANYTHING, other) for other in anything]
            yield from (_Retyping(cost, column, *found.span(), other) for cost, other in meant if other != word)
            # No figure is ever dropped, nor whatever stands in the place of one.
            if (not good or word.isdecimal()) and _has_a_verb(text):
                start = len(text[: found.start()].rstrip())
                yield _Retyping(_ANYTHING - 0.5 * (not good), column, start, found.end(), "")
            if (word.isdecimal() or key in words.VERBS) and _NO_WORD_FOLLOWS.match(text, found.end()):
                yield from (_Retyping(_ANYTHING, column, found.end(), found.end(), f" {other}") for other in anything)
            if text.count("(") > text.count(")"):
                yield _Retyping(_A_MARK, column, found.end(), found.end(), ")")
        for mark in _MARK.finditer(text):
            in_a_number = any(map(str.isdigit, text[max(0, mark.start() - 1) : mark.end() + 1]))
            if in_a_number and not _has_a_verb(text):
                # A question mark stands for a digit that nobody could read. Any other mark is likelier a stray one.
                cost = _A_MARK + (-0.5 if mark[0] == "?" else _ABOUT_AS_GOOD)
                leads = not text[max(0, mark.start() - 1) : mark.start()].isdigit()
                yield from (_Retyping(cost, column, *mark.span(), digit) for digit in digits[leads:])
            if mark[0] != text:
                yield _Retyping(_A_MARK, column, *mark.span(), "")
            if mark[0] == "?":
                yield from (_Retyping(_ANYTHING, column, *mark.span(), other) for other in anything)
            elif mark[0] == ")" and text.count("(") < text.count(")"):
                starts = (word.start() for word in _WORD.finditer(text[: mark.start()]))
                yield from (_Retyping(_A_MARK - 0.5, column, start, start, "(") for start in starts)


def _in_log(text: str) -> Iterator[_Retyping]:
    for found in re.finditer(r"(?:light|dark)[ -](?:green|blue)|\w+", text):
        word, key = found[0], words.fold(found[0])
        start, end = found.span()
        quoted = text[start - 1 : start] == text[end : end + 1] == '"'
        if word not in _log_words() and not word.isdecimal():
            known = words.CARD_WORDS.get(key) or {"take": "hamster"}.get(words.VERBS.get(key, ""))
            meant = [*_near(word, _log_words(), usual=_log_words()), *([(_A_KEY, known)] if known else [])]
            meant += [(more + _A_KEY, other) for more, other in _look_alikes(word)]
            meant += [(_ANYTHING, color) for color in COLORS if quoted]
            yield from (_Retyping(cost, 0, start, end, other) for cost, other in meant if other != word)
        if quoted and word.isdecimal():
            yield _Retyping(_A_KEY, 0, start - 1, end + 1, word)
    try:
        json.loads("" if too_deep(text.encode(errors="replace")) else text)
    except json.JSONDecodeError as error:
        yield from (one for one in _in_json(text) if error.pos - _NOTICED_WITHIN <= one.start <= error.pos)
    except ValueError:
        pass


def _in_json(text: str) -> Iterator[_Retyping]:
    for word in _WORD.finditer(text):
        yield _Retyping(_IN_A_GOOD_WORD, 0, *word.span(), f'"{word[0]}"')
        yield from (_Retyping(_A_MARK, 0, place, place, '"') for place in word.span())
    for mark in _MARK.finditer(text):
        yield _Retyping(_A_MARK, 0, *mark.span(), "")
        yield from (_Retyping(_A_MARK, 0, place, place, new) for place in mark.span() for new in ",:{}[]")
        if like := {";": ",", ".": ",", "=": ":", ")": "}", "]": "}", "}": "]"}.get(mark[0]):
            yield _Retyping(_A_MARK, 0, *mark.span(), like)


def _look_alikes(word: str) -> Iterator[tuple[float, str]]:
    """A letter for a digit or the other way round, a key that bounced, and one beside a number."""
    if (number := word.translate(_AS_DIGITS)).isdecimal():
        yield 0, number
    if is_keyword(letters := word.translate(_AS_LETTERS)):
        yield 0, letters if word == word.upper() else letters[0] + letters[1:].lower()
    if (once := re.sub(r"(.)\1", r"\1", word)).isdecimal() or is_keyword(once):
        yield 0, once
    if re.fullmatch(r"\d+\D|\D\d+", word):
        yield _ABOUT_AS_GOOD, re.sub(r"\D", "", word)
        yield from ((_ABOUT_AS_GOOD, re.sub(r"\D", digit, word)) for digit in digits)


def _near(word: str, known: Iterable[str], usual: Collection[str]) -> list[tuple[float, str]]:
    """The known words that are a key or two away. Among equals, the words that hamlog itself writes come first."""
    typed, near = word.casefold(), []
    for other in dict.fromkeys([*usual, *known]):
        keys = 1 if len(typed) > 3 and other.endswith(typed) else OSA.distance(typed, other.casefold())
        if keys <= (2 if len(typed) > 4 else 1) and not other.isdecimal():
            # A short word is a key away from many.
            cost = _A_KEY * max(keys, 1) + (len(other) < 3) + (other not in usual) * _ABOUT_AS_GOOD * 0.9
            near.append((cost, other.capitalize() if word.istitle() and other.islower() and len(other) > 2 else other))
    return sorted(near)[:MOST_READINGS]


@cache
def _sheet_words() -> list[str]:
    tables = (words.VERBS, words.CARD_WORDS, words.NUMBERS, words.HEADINGS, words.RULES, LABELS)
    return [
        *words.spellings(*tables, dict.fromkeys(words.FROM | words.THEN | words.YES | words.NO, True)),
        "light",
        "dark",
    ]


@cache
def _log_words() -> list[str]:
    fields = (field for kind in (*get_args(Event), Rules, Count) for field in kind.__struct_fields__)
    return ["type", *(kind.__name__.lower() for kind in get_args(Event)), *fields, *COLORS, "true", "false", "null"]
