"""Slips in a tally or a result, and how far its figures are from those that the moves give."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from msgspec import structs
from msgspec.structs import replace

from hamlog.engine.rules import advance
from hamlog.messages import message
from hamlog.model.events import Count, Event, Result, Tally, has_moves
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State
from hamlog.repair.guess import Guess

Claim = Tally | Result

# Several figures replaced by the computed ones, or the claim dropped. No slip of the pen explains either.
OVERWRITTEN = message("slip.overwritten")
STRUCK_OUT = message("slip.struck-out")
LAST_RESORTS = (OVERWRITTEN, STRUCK_OUT)

_FIGURE = 1 / 16
_OVERWRITING = 1e-9
# Swapped digits are off by nine at least.
_TENS = 8


def figures(claim: Claim) -> dict[tuple[str, str], int]:
    """Each figure that is written down, by its field and player."""
    if isinstance(claim, Result):
        return {("score", name): score for name, score in claim.scores.items()}
    counts = ((name, structs.asdict(count)) for name, count in claim.counts.items())
    return {(field, name): value for name, count in counts for field, value in count.items() if value is not None}


def gaps(claim: Claim, state: State) -> list[int]:
    """By how much each wrong figure is wrong."""
    lines = {line.name: line for line in state.scores}
    pairs = ((value, getattr(lines.get(name), field, None)) for (field, name), value in figures(claim).items())
    return [abs(claimed - actual) for claimed, actual in pairs if actual not in (None, claimed)]


def is_closer(new: Event, old: Event, state: State) -> bool:
    """Whether `new` mends one of several wrong figures of `old`.

    Without moves there is nothing to compare with. Then the fault is too many cards, and clearly fewer is closer.
    """
    if not (isinstance(new, Claim) and isinstance(old, Claim)):
        return False
    if state.finished:
        return len(gaps(new, state)) < len(gaps(old, state))
    return sum(map(abs, figures(new).values())) < sum(map(abs, figures(old).values())) - _TENS


def wrong_figures(events: Sequence[Event], before: State, step: int) -> Iterator[Guess]:
    """Guesses for a claim at `step` that does not hold."""
    claim = events[step]
    if not isinstance(claim, Claim):
        return
    if not before.finished and not has_moves(events[step:]):
        yield Guess(_OVERWRITING, step, len(events) - step, (), STRUCK_OUT)
    field, named = ("counts", claim.counts) if isinstance(claim, Tally) else ("scores", claim.scores)
    if isinstance(claim, Result) and claim.winners and not named and before.finished:
        # The sheet names only the winner. The scores are added for the engine's sake, and are not written back.
        scores = {line.name: line.score for line in before.scores}
        yield Guess(_FIGURE, step, 1, (Result(scores, before.winners),), message("slip.winner"))
    strangers = [name for name in named if name not in before.names]
    missing = [name for name in before.names if name not in named]
    if len(strangers) == len(missing) == 1:
        renamed = {missing[0] if name in strangers else name: value for name, value in named.items()}
        yield Guess(_FIGURE, step, 1, (replace(claim, **{field: renamed}),), message("slip.player"))
    if strangers or missing:
        return
    if isinstance(claim, Result):
        # Where the result is the whole record, its own scores are all there is to go by.
        with suppress(IllegalEvent):
            end = before if before.finished else advance(before, replace(claim, winners=None))
            yield _computed_result(claim, end, step)
    elif before.finished and before.basis != "scores":
        yield _computed_tally(claim, before, step)
    yield from _miswritten_rows(events, step, before.names)


def _computed_result(result: Result, end: State, step: int) -> Guess:
    computed = {line.name: line.score for line in end.scores}
    scores = {name: computed[name] for name in result.scores}
    right_winners = result.winners is None or set(result.winners) == set(end.winners)
    mended = (replace(result, scores=scores, winners=result.winners if right_winners else end.winners),)
    wrong = len(gaps(result, end))
    if wrong > 1 and sorted(result.scores.values()) != sorted(scores.values()):
        return Guess(_OVERWRITING, step, 1, mended, OVERWRITTEN)
    return Guess(_FIGURE, step, 1, mended, message("slip.total" if wrong else "slip.winner"))


def _computed_tally(tally: Tally, end: State, step: int) -> Guess:
    counts = {
        line.name: Count(
            line.pile or 0, line.hand or 0, None if tally.counts[line.name].blockade is None else line.blockade
        )
        for line in end.scores
    }
    mended = (replace(tally, counts=counts),)
    if sum(tally.counts[name] != count for name, count in counts.items()) > 1:
        return Guess(_OVERWRITING, step, 1, mended, OVERWRITTEN)
    return Guess(_FIGURE / 8 ** (len(gaps(tally, end)) - 1), step, 1, mended, message("slip.count"))


def _miswritten_rows(events: Sequence[Event], step: int, names: Sequence[str]) -> Iterator[Guess]:
    """Slips within one player's row of a tally sheet, whose counts are in a Tally and whose score in a Result."""
    first = step - (isinstance(events[step], Result) and isinstance(events[step - 1], Tally))
    pair = events[first : first + 2]
    tally = next((claim for claim in pair[:1] if isinstance(claim, Tally)), None)
    result = next((claim for claim in pair if isinstance(claim, Result) and claim.scores.keys() == {*names}), None)
    written = {part: value for claim in (tally, result) if claim for part, value in figures(claim).items()}
    for name in names:
        row = {field: value for (field, player), value in written.items() if player == name}
        for weight, changed, slip in _miswritten(row):
            mended: list[Event] = []
            if tally and changed.keys() - {"score"}:
                count = replace(tally.counts[name], **{f: v for f, v in changed.items() if f != "score"})
                mended.append(replace(tally, counts=tally.counts | {name: count}))
            at = first if mended or not tally else first + 1
            if result and "score" in changed:
                mended.append(replace(result, scores=result.scores | {name: changed["score"]}))
            if at <= step:
                yield Guess(weight, at, len(mended), tuple(mended), message(slip, player=name))


def _miswritten(row: dict[str, int]) -> Iterator[tuple[float, dict[str, int], str]]:
    """Other readings of one player's figures."""
    for field, value in row.items():
        digits, sign = str(abs(value)), -1 if value < 0 else 1
        if len(digits) == 2 and digits[0] != digits[1]:
            yield _FIGURE * 2, {field: int(digits[::-1]) * sign}, "slip.digits"
        if len(digits) > 1:
            for index in range(len(digits)):
                yield _FIGURE / 30, {field: int(digits[:index] + digits[index + 1 :]) * sign}, "slip.extra-digit"
        if value:
            yield _FIGURE / 2, {field: -value}, "slip.sign"
    for one, other in combinations(row, 2):
        if row[one] != row[other]:
            yield _FIGURE * 2, {one: row[other], other: row[one]}, "slip.columns"
    if {"pile", "hand", "score"} <= row.keys() and (gap := Count(row["pile"], row["hand"]).score - row["score"]):
        yield _FIGURE / 2, {"score": row["score"] + gap}, "slip.total"
        yield _FIGURE / 4, {"pile": row["pile"] - gap}, "slip.count"
        yield _FIGURE / 4, {"hand": row["hand"] + gap}, "slip.count"
