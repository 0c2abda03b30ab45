"""The sums of a score pad: rows of totals, running totals, and columns that are worked out from the scores."""

from collections.abc import Sequence
from functools import reduce

from hamlog.formats.sheets.classify import classify
from hamlog.formats.sheets.layout.blocks import Plan, Record
from hamlog.formats.sheets.layout.players import WORKED_OUT
from hamlog.messages import message
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.model.strings import shortened
from hamlog.notation import labels

_Scores = dict[int, int]
# The scores of a real game add up to more than this, and those of two to more than the second.
_TOO_FEW_POINTS, _TWO_GAMES = 25, 95


def check_totals(plan: Plan, records: Sequence[Record], margins: Sequence[int]) -> None:
    under = [index for index, role in enumerate(plan.roles) if role.player and role.kind in ("score", "turns")]
    rows = [(r, _numbers(r, under)) for r in records if r.kind in ("figures", "score", "total")]
    if _as_parts(rows, margins):
        return
    _find_totals(rows, [" ".join(filter(None, map(record.strip.text, margins))) for record, _ in rows])
    games = [(record, scores) for record, scores in rows if record.kind == "figures"]
    if _as_running_totals(games, under):
        games = [(record, {i: n for i, n in (record.scores or {}).items() if n is not None}) for record, _ in games]
    else:
        _check_total_rows(rows)
        for record, scores in games:
            _zeros_as_absent(record, scores)
    _check_columns(plan, games)


def _numbers(record: Record, under: Sequence[int]) -> _Scores:
    return {index: number for index in under if (number := classify(record.strip.text(index)).number) is not None}


def _added(sums: _Scores, scores: _Scores) -> _Scores:
    return sums | {index: sums.get(index, 0) + score for index, score in scores.items()}


def _same(scores: _Scores, sums: _Scores) -> bool:
    return all(score == sums.get(index, 0) for index, score in scores.items())


def _as_parts(rows: Sequence[tuple[Record, _Scores]], margins: Sequence[int]) -> bool:
    """Rows with too few points to be games, above their total, are the parts of that one game's scores."""
    if len(rows) < 3 or rows[-1][0].kind != "total" or any(record.kind != "figures" for record, _ in rows[:-1]):
        return False
    (total, scores), sums = rows[-1], dict[int, int]()
    for _, part in rows[:-1]:
        sums = _added(sums, part)
    kinds = {classify(text).label or classify(text).kind for r, _ in rows[:-1] for text in map(r.strip.text, margins)}
    points = sum(map(abs, scores.values()))
    are_few = "bonus" in kinds or points < _TOO_FEW_POINTS * (len(rows) - 1)
    if kinds & {"game", "date", "table"} or not (_same(scores, sums) and points <= DECK_SIZE and are_few):
        return False
    if any(labels.label_in(head.text) in ("game", "date") for head in total.plan.heads):
        return False
    for record, _ in rows[:-1]:
        record.kind, record.opens = "part", False
    total.kind, total.opens = "score", True
    total.doubts += (message("sheets.parts").at(total.strip.line),)
    return True


def _find_totals(rows: Sequence[tuple[Record, _Scores]], names: Sequence[str]) -> None:
    """Without a known label, a row is the totals only if it really is the sum of the games above."""
    sums, games = dict[int, int](), 0
    numbered = [any(map(str.isdigit, name)) for name in names]
    are_numbered = sum(numbered) > 1 and 3 * sum(numbered) >= 2 * len(rows)
    for (record, scores), name, above, has_number in zip(rows, names, ["", *names], numbered, strict=False):
        is_odd = record.kind == "figures" and are_numbered and not has_number and classify(name).kind == "name"
        is_unnamed = is_odd or (record.kind == "figures" and not name)
        if is_unnamed and games >= 2 - bool(above) and scores and _same(scores, sums):
            record.kind, record.opens = "total", False
            record.doubts += (message("sheets.sum-row").at(record.strip.line),)
        elif record.kind != "total":
            sums, games = _added(sums, scores), games + 1
            record.doubts += (message("sheets.odd-row", label=shortened(name)).at(record.strip.line),) if is_odd else ()


def _check_total_rows(rows: Sequence[tuple[Record, _Scores]]) -> None:
    """They may be of the games so far, of those since the last totals, or of all."""
    so_far, since_last = dict[int, int](), dict[int, int]()
    everything = reduce(_added, (scores for record, scores in rows if record.kind != "total"), so_far)
    for record, scores in rows:
        if record.kind != "total":
            so_far, since_last = _added(so_far, scores), _added(since_last, scores)
            continue
        if so_far and not any(_same(scores, sums) for sums in (so_far, since_last, everything)):
            index = next(index for index in scores if not _same({index: scores[index]}, so_far))
            name = shortened(record.plan.heads[index].text)
            said = message("sheets.wrong-total", name=name, written=scores[index], sum=so_far.get(index, 0))
            record.doubts += (said.at(record.strip.cell(index).line),)
        since_last = {}


def _as_running_totals(games: Sequence[tuple[Record, _Scores]], under: Sequence[int]) -> bool:
    """Whether each row adds one game to the one before. They are read so where no game has so many points."""
    totals, steps = dict[int, int](), list[_Scores]()
    for _, scores in games:
        steps.append({index: score - totals.get(index, 0) for index, score in scores.items()})
        totals |= scores
    if len(games) < 2 or not all(
        sum(step.values()) > 5 and sum(map(abs, step.values())) <= DECK_SIZE for step in steps
    ):
        return False
    first, points = games[0][0], sum(map(abs, games[-1][1].values()))
    if points <= DECK_SIZE:
        if points > _TWO_GAMES and min(sum(step.values()) for step in steps) > _TOO_FEW_POINTS:
            first.doubts += (message("sheets.maybe-running").at(first.strip.line),)
        return False
    if min(sum(step.values()) for step in steps) < _TOO_FEW_POINTS and len(games) < 4:
        return False
    first.doubts += (message("sheets.running").at(first.strip.line),)
    for (record, _), step in zip(games, steps, strict=True):
        record.scores = dict(step)
        _zeros_as_absent(record, step)
    return True


def _zeros_as_absent(record: Record, scores: _Scores) -> None:
    """More than five cannot have played, so there a 0 is someone who did not."""
    zeros = [index for index, score in scores.items() if not score]
    if len(scores) > max(SEATS) and len(scores) - len(zeros) in SEATS:
        record.scores = (record.scores or {}) | dict.fromkeys(zeros)
        names = tuple(shortened(record.plan.heads[index].text) for index in zeros)
        record.doubts += (message("sheets.zeros-absent", names=names).at(record.strip.line),)


def _check_columns(plan: Plan, games: Sequence[tuple[Record, _Scores]]) -> None:
    for index, role in enumerate(plan.roles):
        if role.kind not in ("sum", "margin"):
            continue
        claims = [
            (record, number, sorted(scores.values(), reverse=True))
            for record, scores in games
            if len(scores) > 1 and (number := classify(record.strip.text(index)).number) is not None
        ]
        wrong = min(([c for c in claims if c[1] != rule(c[2])] for rule in WORKED_OUT[role.kind]), key=len)
        # A column that never fits is about something else, and one warning says so.
        for record, number, _ in wrong[: 1 if len(wrong) == len(claims) else None]:
            said = message("sheets.wrong-claim", head=shortened(plan.heads[index].text), number=number)
            record.doubts += (said.at(record.strip.cell(index).line),)
