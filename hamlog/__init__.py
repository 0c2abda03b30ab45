"""Record, validate, replay and score games of Hamsterbacke.

The names below are the public API. Everything in the subpackages may change.
"""

from hamlog.engine.moves import begin, legal_actions, step
from hamlog.engine.verdict import Step, Verdict, replay, validate
from hamlog.formats.log.appending import append
from hamlog.formats.reading import read
from hamlog.model.cards import Card, Color
from hamlog.model.events import (
    Action,
    Block,
    Count,
    Event,
    Foul,
    Hamster,
    Note,
    Result,
    Rules,
    Score,
    Start,
    Tally,
    Undo,
)
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent, InvalidGame, Problem
from hamlog.model.state import Player, PlayerScore, State

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Block",
    "Card",
    "Color",
    "Count",
    "Event",
    "Foul",
    "Game",
    "Hamster",
    "IllegalEvent",
    "InvalidGame",
    "Note",
    "Player",
    "PlayerScore",
    "Problem",
    "Result",
    "Rules",
    "Score",
    "Start",
    "State",
    "Step",
    "Tally",
    "Undo",
    "Verdict",
    "append",
    "begin",
    "legal_actions",
    "read",
    "replay",
    "step",
    "validate",
]
