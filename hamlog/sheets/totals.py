"""Scores that may be sums of other games' scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from hamlog.messages import Message
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.notation.names import bare_name
from hamlog.notation.roles import Role
from hamlog.sheets.drafts import Draft, Figure

# Hardly a game gives all its players together fewer points.
_FEWEST_POINTS = 30


def fits_the_deck(scores: Iterable[int]) -> bool:
    return sum(map(abs, scores)) <= DECK_SIZE


def is_a_game(draft: Draft) -> bool:
    """Whether its players and points could be one, if a 0 may stand for someone who was away."""
    played = [score for score in draft.scores.values() if score]
    return len(set(map(bare_name, draft.names))) >= min(SEATS) and len(played) <= max(SEATS) and fits_the_deck(played)


def may_be_running(drafts: Sequence[Draft]) -> bool:
    """Whether the first three games each have about one game's points more than the game before."""
    games = [draft.scores for draft in drafts[:3]]
    if len(games) < 2 or drafts[0].faults or drafts[0].has(Role.PILE):
        return False
    latest, totals = dict[str, int](), []
    for scores in games:
        latest |= scores
        totals.append(sum(latest.values()))
    steps = [later - earlier for earlier, later in pairwise(totals)]
    least = _FEWEST_POINTS if totals[-1] > DECK_SIZE else max(_FEWEST_POINTS, 2 * totals[0] / 3)
    is_one_table = all(2 * len(scores.keys() & games[0].keys()) > len(scores) for scores in games)
    is_too_much = not all(map(fits_the_deck, (scores.values() for scores in games)))
    has_grown = sum(steps) >= least * len(steps) and all(0 < step <= DECK_SIZE for step in steps)
    return is_one_table and has_grown and (is_too_much or _hardly_fall(games))


def _hardly_fall(games: Sequence[dict[str, int]]) -> bool:
    """A total falls only by a score below zero, which is rare and small."""
    falls = [
        earlier[name] - score for earlier, later in pairwise(games) for name, score in later.items() if name in earlier
    ]
    return sum(fall >= 0 for fall in falls) < len(games) and max(falls, default=0) < 15


def may_be_parts(drafts: Sequence[Draft]) -> bool:
    """Whether each has too few points for a game, and together they have a game's."""
    sums = [sum(map(abs, draft.scores.values())) for draft in drafts]
    return len(sums) > 1 and max(sums) < _FEWEST_POINTS <= sum(sums) <= DECK_SIZE


def as_steps(drafts: Sequence[Draft]) -> None:
    """Take the scores for running totals, so that a game's are the steps from one to the next."""
    totals, faults = Counter[str](), list[Message]()
    for draft in drafts:
        written, draft.is_worked_out = draft.scores, True
        draft.body = [_step(item, totals) if isinstance(item, Figure) else item for item in draft.body]
        totals = Counter({**totals, **written})
        # A total that cannot be read spoils the step to it, and the step from it.
        draft.faults, faults = draft.faults + faults, draft.faults[:1]


def _step(figure: Figure, totals: Counter[str]) -> Figure:
    if figure.field is not Role.SCORE or figure.value is None:
        return figure
    return replace(figure, value=figure.value - totals[figure.player])
