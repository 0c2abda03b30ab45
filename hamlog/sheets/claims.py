"""A game's figures as a tally and a result. Nothing is made up for a figure that was not written down."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import permutations

from hamlog.engine.claims import check_winners
from hamlog.messages import Message, Spot, message
from hamlog.model.events import Count, Event, Note, Result, Tally
from hamlog.model.problems import IllegalEvent, Unreadable
from hamlog.model.state import State, winners_of
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.moves import Spots
from hamlog.notation.names import Seating, split_names, written
from hamlog.notation.roles import COUNTS, FIGURES, Role
from hamlog.notation.vocabulary import fold

# An event, its line, and where its parts are written.
Placed = tuple[Event, int, Mapping[tuple[str, str], Spot]]

_AFTER_NAME = re.compile(r" ?(?:with |mit )? ?-?[0-9]+ ?(?:points?|punkten?)?$|(?<=\w) ?\(.*\)$", re.IGNORECASE)


class Claims:
    """The figures of one tally and one result, as they are gathered."""

    def __init__(self, warnings: list[Message]) -> None:
        self.figures: dict[str, dict[str, int | None]] = {}
        self.named: list[Cell] = []
        self._spots: Spots = {}
        self._firsts: dict[str, Spot] = {}
        self._warnings = warnings

    def __bool__(self) -> bool:
        return bool(self.figures or self.named)

    def add(self, field: str, name: str, value: int | None, spot: Spot) -> None:
        self.figures.setdefault(field, {})[name] = abs(value) if value and field is Role.HAND else value
        self._spots[field, name] = spot
        self._firsts.setdefault(field, spot)

    def are_whole(self, players: int) -> bool:
        return all(len(self.figures[f]) >= players for f in (Role.PILE, Role.HAND, Role.SCORE) if f in self.figures)

    def events(
        self, seating: Seating, fold: Callable[[Sequence[Event]], State | None], *, strict: bool
    ) -> list[Placed]:
        """`fold` gives the game's state after some more events. Unless `strict`, one of tied winners stands for all."""
        for cell in dict.fromkeys(self.named):
            self._look_up_winners(cell, seating)
        given = {field: {n: v for n, v in values.items() if v is not None} for field, values in self.figures.items()}
        counts = self._counts(given) if any(given.get(field) for field in COUNTS) else {}
        placed = [self._placed(Tally(counts), *COUNTS)] if counts else []
        scores = {name: count.score for name, count in counts.items()} | given.get(Role.SCORE, {})
        winners = tuple(name for name, won in given.get(Role.WINNER, {}).items() if won) or None
        self._check_ranks(given.get(Role.RANK, {}), scores)
        if given.get(Role.SCORE):
            winners = self._shared(winners, winners_of(scores)) if winners and not strict else winners
            placed.append(self._placed(Result(scores, winners), Role.SCORE))
        elif winners:
            state = fold([event for event, _, _ in placed])
            if state and not strict:
                winners = self._shared(winners, state.winners) or state.winners
            placed.append(self._placed(_winners_alone(state, winners), Role.WINNER))
        return placed

    def _placed(self, event: Event, *fields: Role) -> Placed:
        first = min((self._firsts[field] for field in fields if field in self._firsts), key=lambda spot: spot.line)
        return event, first.line, self._spots | {("", ""): first}

    def _counts(self, given: dict[str, dict[str, int]]) -> dict[str, Count]:
        """None at all, if someone has only a score. An empty count is 0."""
        counts = {}
        for (field, name), spot in self._spots.items():
            if field not in FIGURES or name in counts:
                continue
            pile, hand, blockade, score = (given.get(field, {}).get(name) for field in FIGURES)
            if pile is None and hand is None and score is not None:
                self._warnings.append(message("sheets.not-counted", name=name).at(spot))
                return {}
            if (Role.PILE, name) not in self._spots or (Role.HAND, name) not in self._spots:
                raise Unreadable(message("sheets.half-a-tally", name=name).at(spot))
            counts[name] = Count(pile or 0, hand or 0, blockade)
        return counts

    def _look_up_winners(self, cell: Cell, seating: Seating) -> None:
        """This comes last, since a winner may be named before the players."""
        text, spot = cell.text, cell.spot()
        if fold(text) in labels.TIE and not seating.fitting(text):
            scores = {name: score or 0 for name, score in self.figures.get(Role.SCORE, {}).items()}
            if scores and len(winners_of(scores)) < 2:
                self._warnings.append(message("sheets.no-tie", text=text).at(spot))
            return
        for part in [text] if text in seating.names else split_names(text, lambda one: one in seating.names):
            name = part if seating.fitting(part) else _AFTER_NAME.sub("", part[:200]) or part
            self.add(Role.WINNER, seating.resolve(name, spot.line), 1, spot)
        for name in seating.names:
            self._spots.setdefault((Role.WINNER, name), spot)

    def _shared(self, winners: tuple[str, ...], best: tuple[str, ...]) -> tuple[str, ...] | None:
        if not set(winners) < set(best):
            return winners
        self._warnings.append(message("sheets.tie-broken", marked=winners, tied=best).at(self._firsts[Role.WINNER]))
        return None

    def _check_ranks(self, ranks: dict[str, int], scores: dict[str, int]) -> None:
        ranked = [(rank, scores[name]) for name, rank in ranks.items() if name in scores][:10]
        if any(rank < other and score < others for (rank, score), (other, others) in permutations(ranked, 2)):
            self._warnings.append(message("sheets.ranks-disagree").at(self._firsts[Role.RANK]))


def _winners_alone(state: State | None, winners: tuple[str, ...]) -> Event:
    """Format 1 has no result without scores. So a right winner is kept as a note, and a wrong one stays wrong."""
    try:
        if state:
            check_winners(state, winners)
    except IllegalEvent:
        return Result({}, winners)
    return Note(f"Winner: {', '.join(map(written, winners))}")
