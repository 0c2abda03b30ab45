"""The repairs that a search finds, as edits of the file, and how they compare."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from math import exp, inf, log

from hamlog.model.game import Game
from hamlog.photo.transcript import transcript_of
from hamlog.repair import recrossing, ticks
from hamlog.repair.attempts import Candidate, Variant
from hamlog.repair.edits import Change, Edit, combined, lines_kept, lines_written
from hamlog.repair.evidence import is_borne_out
from hamlog.repair.questions import Weighed
from hamlog.repair.rewriting import edits_for
from hamlog.repair.search import MOST_SLIPS, Search
from hamlog.repair.working_copy import Copy

# How many of the repairs found are turned into edits.
_MOST_RIVALS = 200
_QUICK_EFFORT = 0.25
_EVENTS_OF_A_TALLY = 3
# How much likelier, as a logarithm, a repair has to be that changes the result besides some moves.
_STANDING_OF_A_RESULT = 3.0
# As a share of the likeliest repair's chance.
_FAR_BEHIND = 0.0009

Rivals = dict[tuple[Edit, ...], Candidate]


class Finder:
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
        self.withheld: Rivals = {}
        copies = [(cost, copy) for cost, copy in _copies(game, trusted, deep=deep) if copy.game.start]
        self._copies = [copy for _, copy in copies]
        self._variants = variants = [
            Variant(
                copy.game,
                cost,
                lines_kept(dict.fromkeys(trusted), copy.edits) if copy.edits else trusted,
                {*lines_kept(dict.fromkeys(illegible), copy.edits), *lines_written(copy.edits)},
                partial(ticks.other_boxes, copy.game),
            )
            for cost, copy in copies
        ]
        self.search = Search(variants, lambda *changed: self._edits(*changed) is not None, budget, cancelled)
        self.search.run(MOST_SLIPS if deep else 1)

    def _edits(self, variant: int, changes: Sequence[Change]) -> tuple[Edit, ...] | None:
        copy = self._copies[variant]
        write = recrossing.edits_for if transcript_of(copy.game) else edits_for
        edits = write(copy.game, changes, self._variants[variant].trusted)
        return None if edits is None else combined(copy.edits, edits)

    def _written(self, found: Iterable[Candidate]) -> Rivals:
        """The likeliest, by their edits. Two guesses that come to the same lines are one."""
        written: dict[tuple[object, ...], tuple[tuple[Edit, ...], Candidate]] = {}
        for one in sorted(found, key=lambda one: -one.chance)[:_MOST_RIVALS]:
            if edits := self._edits(one.variant, one.changes):
                written.setdefault(tuple((edit.line, edit.kind, edit.text) for edit in edits), (edits, one))
        return dict(written.values())

    def retyped(self, found: Candidate) -> Copy:
        """The game with its unreadable lines retyped, before the candidate's changes."""
        return self._copies[found.variant]

    def is_borne_out(self, found: Candidate) -> bool:
        return is_borne_out(self._game, self.retyped(found), self._variants[found.variant].cost, found)

    def leads(self) -> Rivals:
        return self._written(self.search.leads)

    def rivals(self) -> Rivals:
        """The repairs to offer. One that changes both moves and the written result must be far the likeliest."""
        found = self.search.repairs
        keeping = self._written(one for one in found if not one.changes_claim)
        changing = self._written(one for one in found if one.changes_claim and not one.is_last_resort)
        best = max((one.chance for one in keeping.values()), default=-inf)
        together = best + log(sum(exp(one.chance - best) for one in keeping.values()) or 1)
        for edits, one in list(changing.items()):
            besides_moves = one.changes_claim_and_moves or self._retypes_a_move(edits)
            if besides_moves and one.chance < together + _STANDING_OF_A_RESULT:
                self.withheld[edits] = changing.pop(edits)
        last_resorts = (one for one in found if one.is_last_resort and self._deep)
        return keeping | changing or self._written(last_resorts)

    def _retypes_a_move(self, edits: Sequence[Edit]) -> bool:
        return (
            self._game.problem is not None and len(edits) > 1 and len(self._copies[0].game.events) > _EVENTS_OF_A_TALLY
        )


def _copies(game: Game, trusted: Collection[int], *, deep: bool) -> list[tuple[float, Copy]]:
    """The games to search from, each with its cost. Typos and repeated rows are mended first, in the text."""
    if transcript := transcript_of(game):
        return ticks.copies(game, transcript, trusted, deep=deep)
    layout = game.layout
    has_wide_rows = layout and (len(game.events) <= _EVENTS_OF_A_TALLY or (layout.separator and not layout.columns))
    if not (game.problem or has_wide_rows):
        return [(0, Copy(game))]
    from hamlog.repair.typos import readable_copies, without_a_repeated_row

    return readable_copies(game, trusted, 1 if deep else _QUICK_EFFORT) + without_a_repeated_row(game, trusted)


def weighed(rivals: Rivals) -> list[Weighed]:
    best = max((one.chance for one in rivals.values()), default=0)
    total = sum(exp(one.chance - best) for one in rivals.values())
    return [(edits, exp(one.chance - best) / total) for edits, one in rivals.items()]


def ranked(rivals: Rivals) -> list[tuple[Edit, ...]]:
    """The order to offer them in. Repairs that change the same events are alike, so the best of each kind leads."""
    shares = dict(weighed(rivals))
    places: dict[object, list[tuple[Edit, ...]]] = defaultdict(list)
    for edits in sorted(shares, key=lambda edits: -shares[edits]):
        places[tuple((change.index, change.kind == "insert") for change in rivals[edits].changes)].append(edits)
    suspects = sorted(
        places.values(), key=lambda found: (-round(sum(map(shares.__getitem__, found)), 9), -found[0][-1].line)
    )
    others = sorted((edits for found in suspects for edits in found[1:]), key=lambda edits: -shares[edits])
    order = [found[0] for found in suspects] + others
    # But a repair with a slip more than it needs comes after all that are likely.
    return sorted(order, key=lambda edits: shares[edits] < shares[order[0]] * _FAR_BEHIND)
