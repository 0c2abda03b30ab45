"""From a broken game to its likeliest repairs, what they agree on, and the line to ask about."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from math import exp, inf, log

from msgspec import Struct, json
from msgspec.structs import replace

from hamlog.engine.verdict import standing, validate
from hamlog.messages import Message, message
from hamlog.messages.phrases import spaced
from hamlog.model.game import Game
from hamlog.model.state import PlayerScore
from hamlog.repair.copies import Copy, is_editable, unreadable_lines
from hamlog.repair.edits import Change, Edit, combined, lines_kept, lines_written
from hamlog.repair.outcomes import Outcome, agreement, effect
from hamlog.repair.questions import Weighed, best_question, nearest_unsettled, suggestions
from hamlog.repair.rewriting import edits_for
from hamlog.repair.search import BUDGET, MOST_SLIPS, Found, Reading, Search

MOST_REPAIRS = 5
# How many of the repairs found are turned into edits, and how many of those may fail when their lines are read again.
_MOST_RIVALS = 200
_MOST_REREADINGS = 20
# Against the likeliest repair's chance.
_ABOUT_EQUAL = 0.6
_LIKELY = 0.03
_QUICK_EFFORT = 0.25
_EVENTS_OF_A_TALLY = 3
# How much likelier, as a logarithm, a repair has to be that changes the result besides some moves.
_STANDING_OF_A_RESULT = 3.0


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
    # All likely repairs, also those beyond the five, have the scores and the winners of the first.
    sure: bool = False
    stopped_early: bool = False
    # That in words, or how they differ.
    summary: Message | None = None
    # What the paper may say at the line to ask about.
    suggestions: tuple[tuple[Edit, ...], ...] = ()
    # The other lines that a repair as likely as these would edit.
    other_lines: tuple[int, ...] = ()
    # Only single slips were tried, and a search for several might find a likelier repair.
    shallow: bool = False

    @property
    def fixes(self) -> tuple[Repair, ...]:
        """The repairs of one edit that no longer repair precedes, so that a fix and its repair have one number."""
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
    """Nobody can check the `illegible` lines, so they are not asked about, but may be changed."""
    problem = validate(game).problem
    if problem is None or problem.line is None or problem.code == "torn-line":
        return Advice()
    if not is_editable(game):
        return Advice(ask=None if problem.line in trusted else problem.line)
    finder = _Finder(game, trusted, illegible, deep=deep, budget=budget, cancelled=cancelled)
    rivals = finder.rivals()
    repairs = finder.checked(rivals)
    settled = {*trusted, *illegible}
    weighed = _weighed(list((rivals | finder.withheld).items()) if repairs else finder.leads())
    unread = (one.line for one in unreadable_lines(game) if not repairs and one.line not in settled)
    ask = next(unread, None) or best_question(game, weighed, settled)
    if ask is None and not repairs:
        ask = nearest_unsettled(game, problem.line, settled)
    advice = Advice(
        ask=ask,
        stopped_early=finder.search.stopped_early,
        suggestions=tuple(suggestions(game, weighed, settled, ask)) if ask else (),
        shallow=not deep and (finder.search.could_go_deeper or (not repairs and bool(game.events))),
    )
    return _with_repairs(advice, finder, repairs, rivals) if repairs else advice


def _with_repairs(
    advice: Advice, finder: "_Finder", repairs: list[Repair], rivals: dict[tuple[Edit, ...], Found]
) -> Advice:
    best = max(rivals[repair.edits].chance for repair in repairs)
    shares = {edits: exp(min(found.chance - best, 0)) for edits, found in rivals.items()}
    likely = [found for edits, found in rivals.items() if shares[edits] >= _LIKELY or edits == repairs[0].edits]
    outcomes = list(dict.fromkeys(Outcome.of(found.end) for found in likely if found.end))
    alike = len({repair.scores for repair in repairs}) == len(outcomes) == 1
    tied = [repair.edits for repair in repairs if shares[repair.edits] >= _ABOUT_EQUAL]
    last_resort = rivals[repairs[0].edits].is_last_resort
    doubted = any(one.chance > best for one in finder.withheld.values())
    summary = spaced(agreement(outcomes, len(likely)), message("repair.if-result") if doubted else None)
    shown = {edit.line for repair in repairs for edit in repair.edits}
    others = {edit.line for edits, share in shares.items() if share >= _LIKELY for edit in edits} - shown
    return replace(
        advice,
        repairs=tuple(
            replace(
                repair,
                tied=len(tied) > 1 and repair.edits in tied,
                effect=effect(finder.as_read(rivals[repair.edits]), repair.scores, repair.winners, alike=alike)
                or (message("repair.changes", changes=(message("repair.counts"),)) if repair.changes_result else None),
            )
            for repair in repairs
        ),
        sure=len(outcomes) == 1 and not (last_resort or doubted),
        summary=message("repair.last-resort") if last_resort else summary,
        other_lines=tuple(sorted(others)) if len(repairs) == MOST_REPAIRS else (),
    )


class _Finder:
    """One search, over every likely reading of the game's lines."""

    def __init__(
        self,
        game: Game,
        trusted: Collection[int],
        illegible: Collection[int],
        *,
        deep: bool,
        budget: int,
        cancelled: Callable[[], bool],
    ) -> None:
        self._game, self._deep = game, deep
        # Repairs that are not offered, though they might be true.
        self.withheld: dict[tuple[Edit, ...], Found] = {}
        copies = [(cost, copy) for cost, copy in _copies(game, trusted, deep=deep) if copy.game.start]
        self._copies = [copy for _, copy in copies]
        self._readings = readings = [
            Reading(
                copy.game,
                cost,
                lines_kept(dict.fromkeys(trusted), copy.edits) if copy.edits else trusted,
                {*lines_kept(dict.fromkeys(illegible), copy.edits), *lines_written(copy.edits)},
            )
            for cost, copy in copies
        ]
        self.search = Search(readings, lambda *changed: self._edits(*changed) is not None, budget, cancelled)
        self.search.run(MOST_SLIPS if deep else 1)

    def _edits(self, reading: int, changes: Sequence[Change]) -> tuple[Edit, ...] | None:
        copy = self._copies[reading]
        edits = edits_for(copy.game, changes, self._readings[reading].trusted)
        return None if edits is None else combined(copy.edits, edits)

    def _written(self, found: Iterable[Found]) -> dict[tuple[Edit, ...], Found]:
        """The likeliest, by their edits. Two guesses that come to the same lines are one."""
        written: dict[tuple[object, ...], tuple[tuple[Edit, ...], Found]] = {}
        for one in sorted(found, key=lambda one: -one.chance)[:_MOST_RIVALS]:
            if edits := self._edits(one.reading, one.changes):
                written.setdefault(tuple((edit.line, edit.kind, edit.text) for edit in edits), (edits, one))
        return dict(written.values())

    def as_read(self, found: Found) -> Game:
        return self._copies[found.reading].game

    def leads(self) -> list[tuple[tuple[Edit, ...], Found]]:
        return list(self._written(self.search.leads).items())

    def rivals(self) -> dict[tuple[Edit, ...], Found]:
        """The written result is a sheet's best evidence, so it stands wherever other slips explain it about as well."""
        found = self.search.repairs
        keeping = self._written(one for one in found if not one.changes_claim)
        changing = self._written(one for one in found if one.changes_claim and not one.is_last_resort)
        best = max((one.chance for one in keeping.values()), default=-inf)
        together = best + log(sum(exp(one.chance - best) for one in keeping.values()) or 1)
        for edits, one in list(changing.items()):
            if (
                one.changes_claim_and_moves or self._retypes_a_move(edits)
            ) and one.chance < together + _STANDING_OF_A_RESULT:
                self.withheld[edits] = changing.pop(edits)
        last_resorts = (one for one in found if one.is_last_resort and self._deep)
        return keeping | changing or self._written(last_resorts)

    def _retypes_a_move(self, edits: Sequence[Edit]) -> bool:
        return (
            self._game.problem is not None and len(edits) > 1 and len(self._copies[0].game.events) > _EVENTS_OF_A_TALLY
        )

    def checked(self, rivals: dict[tuple[Edit, ...], Found]) -> list[Repair]:
        """The best repairs, each read again from its edited lines and replayed whole. One that fails is no rival."""
        repairs: list[Repair] = []
        seen = set()
        for edits in _ranked(rivals)[:_MOST_REREADINGS]:
            copy, found = Copy(self._game).edited(edits), rivals[edits]
            verdict = validate(copy.game) if copy else None
            if not (copy and verdict and verdict.valid and found.end and verdict.scores == found.end.scores):
                del rivals[edits]
                continue
            # Of one slip, every place is worth showing. Of several, the ways to one game would crowd out the others.
            key = json.encode([copy.game.events[index] for index in standing(copy.game.events)])
            if key not in seen or (found.slips == 1 and not self._game.problem):
                seen.add(key)
                game = replace(copy.game, layout=None, source={})
                repairs.append(Repair(edits, game, verdict.scores, verdict.winners, found.changes_claim))
            if len(repairs) == MOST_REPAIRS:
                break
        return repairs


def _copies(game: Game, trusted: Collection[int], *, deep: bool) -> list[tuple[float, Copy]]:
    """Slips that no change of events can mend are mended first, in the text."""
    layout = game.layout
    has_wide_rows = layout and (len(game.events) <= _EVENTS_OF_A_TALLY or (layout.separator and not layout.columns))
    if not (game.problem or has_wide_rows):
        return [(0, Copy(game))]
    from hamlog.repair.typos import readable_copies, without_a_repeated_row

    return readable_copies(game, trusted, 1 if deep else _QUICK_EFFORT) + without_a_repeated_row(game, trusted)


def _weighed(found: Sequence[tuple[tuple[Edit, ...], Found]]) -> list[Weighed]:
    best = max((one.chance for _, one in found), default=0)
    total = sum(exp(one.chance - best) for _, one in found)
    return [(edits, exp(one.chance - best) / total) for edits, one in found]


def _ranked(rivals: dict[tuple[Edit, ...], Found]) -> list[tuple[Edit, ...]]:
    """The best repair of each set of suspect places first, and only then the second best of any."""
    shares = dict(_weighed(list(rivals.items())))
    places: dict[object, list[tuple[Edit, ...]]] = defaultdict(list)
    for edits in sorted(shares, key=lambda edits: -shares[edits]):
        places[tuple((change.index, change.kind == "insert") for change in rivals[edits].changes)].append(edits)
    suspects = sorted(
        places.values(), key=lambda found: (-round(sum(map(shares.__getitem__, found)), 9), -found[0][-1].line)
    )
    others = sorted((edits for found in suspects for edits in found[1:]), key=lambda edits: -shares[edits])
    ranked = [found[0] for found in suspects] + others
    # But a repair with a slip more than it needs comes after all that are likely.
    return sorted(ranked, key=lambda edits: shares[edits] < shares[ranked[0]] * _LIKELY**2)
