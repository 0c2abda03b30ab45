"""What repairs mean for the scores and the winner, which is what most people want to know."""

from collections.abc import Sequence

from msgspec import Struct

from hamlog.engine.verdict import standing_events
from hamlog.engine.written import written_scores
from hamlog.messages import Message, message
from hamlog.model.events import Result
from hamlog.model.game import Game
from hamlog.model.state import PlayerScore, State, winners_of

_MOST_SCORES_LISTED = 3


class FinalScores(Struct, frozen=True):
    """An unfinished game has no winners."""

    scores: tuple[tuple[str, int], ...]
    winners: tuple[str, ...]

    @classmethod
    def of(cls, end: State) -> "FinalScores":
        return cls(tuple((line.name, line.score) for line in end.scores), end.winners)


def agreement(outcomes: Sequence[FinalScores], *, sure: bool) -> Message:
    """What the different outcomes of the likely repairs say. Unless they are `sure`, it promises nothing."""
    first = outcomes[0]
    possible = {name: sorted({dict(one.scores).get(name, score) for one in outcomes}) for name, score in first.scores}
    scores = tuple(_among(name, some) for name, some in possible.items())
    winners = tuple(message("repair.winners", names=names) for names in dict.fromkeys(o.winners for o in outcomes))
    if not all(one.winners for one in outcomes):
        kind = "repair.unsure-so-far"
    elif sure:
        kind = "repair.sure"
    else:
        kind = "repair.unsure" if len(winners) == 1 else "repair.differ"
    return message(kind, scores=scores, winners=first.winners, rivals=winners)


def _among(name: str, scores: Sequence[int]) -> Message:
    if len(scores) > _MOST_SCORES_LISTED:
        return message("repair.score-between", name=name, least=scores[0], most=scores[-1])
    return message("repair.score-among", name=name, scores=tuple(scores))


def effect(game: Game, scores: Sequence[PlayerScore], winners: tuple[str, ...], *, alike: bool) -> Message | None:
    """How a repair's scores and winners differ from the written ones.

    If none are written, it gives the repair's scores, unless those of all repairs are `alike`.
    """
    written = {name: line.score for name, line in written_scores(game).items()}
    if not written:
        lines = tuple(message("repair.score-among", name=line.name, scores=(line.score,)) for line in scores)
        return None if alike else message("repair.scores-then", scores=lines)
    changes = [
        message("repair.score-from-to", name=line.name, old=written[line.name], new=line.score)
        for line in scores
        if written.get(line.name, line.score) != line.score
    ]
    named = next((one.winners for one in reversed(standing_events(game)) if type(one) is Result and one.winners), None)
    won = set(named or winners_of(written))
    if winners and won != set(winners) and won <= {line.name for line in scores}:
        changes.append(message("repair.winner-to", winners=winners))
    return message("repair.changes", changes=tuple(changes)) if changes else None
