"""What a club has put right: by an entry in hamlog.toml, or by a mended copy beside the broken record."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from hamlog.club.corrections import Correction, listed
from hamlog.engine.verdict import validate
from hamlog.messages import Message, message
from hamlog.model.events import FORMAT, Result, Start
from hamlog.model.game import Game
from hamlog.model.problems import Unreadable
from hamlog.season.copies import GameRecord, Scores, merged
from hamlog.season.members import Members
from hamlog.season.outcomes import Outcome

# So many moves tell one game from another, and a mended copy has at least this share of them unchanged.
_TELLING_MOVES, _ALIKE = 8, 0.75
_MOST_SLIPS = 2
_MOST_COMPARED = 50


def corrected(
    outcomes: Sequence[Outcome], corrections: Sequence[Correction], members: Members
) -> tuple[list[Outcome], list[Outcome]]:
    """The records as they now stand, and the void ones. Raises Unreadable unless each correction fits one game."""
    now, void = list(outcomes), set[int]()
    filed: defaultdict[Scores, set[int]] = defaultdict(set)
    for index, outcome in enumerate(outcomes if corrections else ()):
        for scores in filter(None, (outcome.result, outcome.written)):
            filed[members.scores(scores)].add(index)
    for correction in corrections:
        fitting = _records_of(correction, {index: outcomes[index] for index in filed[members.scores(correction.was)]})
        void = void - fitting if correction.now else void | fitting
        for index in fitting if correction.now else ():
            now[index] = _with_scores(outcomes[index], correction)
        # A later correction may name the game by its new scores.
        filed[members.scores(correction.now or {})] |= fitting
    return [one for index, one in enumerate(now) if index not in void], [now[index] for index in sorted(void)]


def _records_of(correction: Correction, alike: Mapping[int, Outcome]) -> set[int]:
    indexes = {id(outcome): index for index, outcome in alike.items()}
    games = merged(GameRecord(outcome, ()) for outcome in alike.values())
    if correction.date:
        dated = [game for game in games if correction.date in (one.outcome.date for one in game.records)]
        games = dated or [game for game in games if game.date is None]
    if len(games) != 1:
        kind = "standings.correction-of-several" if games else "standings.correction-of-none"
        raise Unreadable(message(kind, was=_told(correction), count=len(games)))
    return {indexes[id(record.outcome)] for record in games[0].records}


def _with_scores(outcome: Outcome, correction: Correction) -> Outcome:
    scores = dict(correction.now or {})
    verdict = validate(Game([Start(FORMAT, tuple(scores)), Result(scores)]))
    if verdict.problem:
        raise Unreadable(message("standings.correction-is-no-game", was=_told(correction), why=verdict.problem.said))
    figures = {"scores": verdict.scores, "winners": verdict.winners}
    return replace(outcome, **figures, moves=b"", replay=None, problem=None, is_unnamed=False, is_corrected=True)


def _told(correction: Correction) -> Message:
    return message("questions.game", reading=listed(correction.was))


def mended(broken: Sequence[Outcome], whole: Sequence[Outcome]) -> Iterator[Outcome | None]:
    """For each broken record, the valid one that `fix` made of it. That has the same date and number in its file."""
    filed: defaultdict[Hashable, list[Outcome]] = defaultdict(list)
    for outcome in whole if broken else ():
        filed[outcome.date, outcome.number].append(outcome)
    for outcome in broken:
        others = filed[outcome.date, outcome.number][:_MOST_COMPARED]
        yield next((other for other in others if other.file != outcome.file and _is_mended(outcome, other)), None)


def _is_mended(broken: Outcome, whole: Outcome) -> bool:
    if len(broken.moves) >= _TELLING_MOVES:
        # One that cannot be read to its end lacks the later moves.
        moves = whole.moves[: len(broken.moves)] if broken.problem and broken.problem.of_reading else whole.moves
        return SequenceMatcher(None, broken.moves[:500], moves[:500], autojunk=False).ratio() >= _ALIKE
    if whole.moves:
        return broken.ending == whole.ending != 0
    kept = broken.written.items() & whole.result.items()
    # Two games often share a score. So only one may differ, or only those that could not be read.
    unchanged = min(len(whole.scores) - 1, len(broken.written))
    return broken.line == whole.line and len(kept) >= max(1, len(whole.scores) - _MOST_SLIPS, unchanged)
