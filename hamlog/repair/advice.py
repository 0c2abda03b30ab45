"""From a broken game to its likeliest repairs, what they agree on, and the line to ask about."""

from collections.abc import Callable, Collection, Iterable
from math import exp

from msgspec import Struct, json
from msgspec.structs import replace

from hamlog.engine.verdict import standing_events, validate
from hamlog.messages import Message, message
from hamlog.messages.phrases import spaced
from hamlog.model.game import TOO_MANY_EVENTS, Game
from hamlog.model.state import PlayerScore
from hamlog.repair.attempts import Candidate
from hamlog.repair.edits import Edit
from hamlog.repair.outcomes import FinalScores, agreement, effect
from hamlog.repair.questions import best_question, nearest_unsettled, suggestions
from hamlog.repair.rivals import Finder, Rivals, ranked, weighed
from hamlog.repair.search import BUDGET
from hamlog.repair.ticks import beyond_suspicion
from hamlog.repair.working_copy import Copy, is_editable, unreadable_lines

MOST_REPAIRS = 5
# How many repairs are read again at most, since some may fail.
_MOST_REREADINGS = 20
# As shares of the likeliest repair's chance.
_ABOUT_EQUAL = 0.6
_LIKELY = 0.03
# What is called sure may be contradicted by repairs with at most this share of all the chances.
_DISSENT = 0.01


class Repair(Struct, frozen=True):
    """Edits that together make a game valid, and the `game` that the edited lines were then read and replayed as."""

    edits: tuple[Edit, ...]
    game: Game
    scores: tuple[PlayerScore, ...]
    winners: tuple[str, ...]
    # It changes the written result or tally.
    changes_result: bool = False
    # It is one of several that are the likeliest.
    tied: bool = False
    # What it does to the scores and the winner, where that needs saying.
    effect: Message | None = None


class Advice(Struct, frozen=True):
    """Up to five repairs, likeliest first, and the line that is most worth comparing with the paper."""

    repairs: tuple[Repair, ...] = ()
    ask: int | None = None
    # The scores and the winners of the first repair are as good as sure. Its edits may be wrong all the same.
    sure: bool = False
    stopped_early: bool = False
    # What is known of the scores, in words.
    summary: Message | None = None
    # What the paper may say at the line to ask about.
    suggestions: tuple[tuple[Edit, ...], ...] = ()
    # The other lines that a repair as likely as these would edit.
    other_lines: tuple[int, ...] = ()
    # Only single slips were tried, and a search for several might find a likelier repair.
    shallow: bool = False

    @property
    def fixes(self) -> tuple[Repair, ...]:
        """The first repairs, for as long as each has only one edit. So fix 2 is always repair 2."""
        longer = (number for number, repair in enumerate(self.repairs) if len(repair.edits) > 1)
        return self.repairs[: next(longer, None)]


def find_repairs(game: Game, *, trust: Iterable[int] = ()) -> Advice:
    """Search for the slips in a game. No repair changes the lines in `trust`. A valid game gets empty advice."""
    return advise(game, frozenset(trust))


def advise(
    game: Game,
    trusted: Collection[int] = (),
    *,
    illegible: Collection[int] = (),
    deep: bool = True,
    budget: int = BUDGET,
    cancelled: Callable[[], bool] = bool,
) -> Advice:
    """Like `find_repairs`. The `illegible` lines may be changed, but are not asked about.

    Unless `deep`, only single slips are tried. `budget` limits the work, in steps of the engine.
    """
    problem = validate(game).problem
    if problem is None or problem.line is None or problem.code == "torn-line":
        return Advice()
    if game.problem and game.problem.said.at(None) == TOO_MANY_EVENTS:
        return Advice()
    if not is_editable(game):
        return Advice(summary=message("repair.cannot-edit"))
    trusted = {*trusted, *beyond_suspicion(game, problem)}
    finder = Finder(game, trusted, illegible, deep=deep, budget=budget, cancelled=cancelled)
    rivals = finder.rivals()
    repairs = _checked(game, rivals)
    settled = {*trusted, *illegible}
    shares = weighed(rivals | finder.withheld if repairs else finder.leads())
    unread = (one.line for one in unreadable_lines(game) if not repairs and one.line not in settled)
    ask = next(unread, None) or best_question(game, shares, settled) or nearest_unsettled(game, problem, settled)
    advice = Advice(
        ask=ask,
        stopped_early=finder.search.stopped_early,
        suggestions=tuple(suggestions(game, shares, settled, ask)) if ask else (),
        shallow=not deep and (finder.search.could_go_deeper or (not repairs and bool(game.events))),
    )
    return _with_repairs(advice, finder, repairs, rivals) if repairs else advice


def _with_repairs(advice: Advice, finder: Finder, repairs: list[Repair], rivals: Rivals) -> Advice:
    best = max(rivals[repair.edits].chance for repair in repairs)
    shares = {edits: exp(min(found.chance - best, 0)) for edits, found in rivals.items()}
    likely = [found for edits, found in rivals.items() if shares[edits] >= _LIKELY or edits == repairs[0].edits]
    outcomes = list(dict.fromkeys(FinalScores.of(found.end) for found in likely if found.end))
    alike = len({repair.scores for repair in repairs}) == len(outcomes) == 1
    tied = [repair.edits for repair in repairs if shares[repair.edits] >= _ABOUT_EQUAL]
    doubted = any(one.chance > best for one in finder.withheld.values())
    first = rivals[repairs[0].edits]
    borne_out = not doubted and finder.is_borne_out(first)
    sure = borne_out and len(outcomes) == 1 and _dissent(first, rivals | finder.withheld) <= _DISSENT
    summary = spaced(agreement(outcomes, sure=sure), message("repair.if-result") if doubted else None)
    shown = {edit.line for repair in repairs for edit in repair.edits}
    others = {edit.line for edits, share in shares.items() if share >= _LIKELY for edit in edits} - shown

    def said(repair: Repair) -> Message | None:
        changed = effect(finder.retyped(rivals[repair.edits]).game, repair.scores, repair.winners, alike=alike)
        return changed or (message("repair.same-scores") if repair.changes_result else None)

    return replace(
        advice,
        repairs=tuple(
            replace(repair, tied=len(tied) > 1 and repair.edits in tied, effect=said(repair)) for repair in repairs
        ),
        sure=sure,
        summary=message("repair.last-resort") if first.is_last_resort else summary,
        other_lines=tuple(sorted(others)) if len(repairs) == MOST_REPAIRS else (),
    )


def _dissent(first: Candidate, rivals: Rivals) -> float:
    """The share of the chances that lies with repairs that end in other scores than the first."""
    ends = {edits: found.end and FinalScores.of(found.end) for edits, found in rivals.items()}
    return sum(share for edits, share in weighed(rivals) if ends[edits] != (first.end and FinalScores.of(first.end)))


def _checked(original: Game, rivals: Rivals) -> list[Repair]:
    """The best repairs, each read again from its edited lines and replayed. One that fails leaves `rivals`."""
    repairs: list[Repair] = []
    seen = set()
    for edits in ranked(rivals)[:_MOST_REREADINGS]:
        copy, found = Copy(original).edited(edits), rivals[edits]
        verdict = validate(copy.game) if copy else None
        if not (copy and verdict and verdict.valid and found.end and verdict.scores == found.end.scores):
            del rivals[edits]
            continue
        # Different edits may give the same game. For a single slip, each is shown, since each names another line.
        # For several slips there are so many that they would crowd out the other games.
        key = json.encode(standing_events(copy.game))
        if key not in seen or (found.slips == 1 and not original.problem):
            seen.add(key)
            game = replace(copy.game, layout=None, source={})
            repairs.append(Repair(edits, game, verdict.scores, verdict.winners, found.changes_claim))
        if len(repairs) == MOST_REPAIRS:
            break
    return repairs
