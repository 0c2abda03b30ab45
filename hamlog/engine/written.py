"""The figures that a record claims, for showing a game whose claims did not pass."""

from hamlog.engine.verdict import standing
from hamlog.model.events import Result, Tally
from hamlog.model.game import Game
from hamlog.model.state import PlayerScore


def written_scores(game: Game) -> dict[str, PlayerScore]:
    """By name, as the last tally and the last result have them. Nothing here is checked."""
    tally, result = Tally({}), Result({})
    for index in standing(game.events):
        if isinstance(claim := game.events[index], Tally):
            tally = claim
        elif isinstance(claim, Result):
            result = claim
    return {name: PlayerScore(name, None, None, None, score) for name, score in result.scores.items()} | {
        name: PlayerScore(name, count.pile, count.hand, count.blockade, result.scores.get(name, count.score))
        for name, count in tally.counts.items()
    }
