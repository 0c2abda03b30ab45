"""Record, validate, replay and score games of Hamsterbacke.

The names below are the public API. Everything in the subpackages may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hamlog.engine.moves import begin, legal_actions, step
from hamlog.engine.verdict import Step, Verdict, replay, validate
from hamlog.formats.log.appending import append
from hamlog.formats.reading import read
from hamlog.model.cards import COPIES, VALUE, Card, Color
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

if TYPE_CHECKING:
    from hamlog.bots.dealer import World, imagine
    from hamlog.bots.players import Bot, GiftView
    from hamlog.bots.referee import BotError
    from hamlog.bots.simulation import simulated as simulate
    from hamlog.repair.advice import Advice, Repair, find_repairs
    from hamlog.repair.edits import Edit

__version__ = "0.2.0"

__all__ = [
    "COPIES",
    "VALUE",
    "Action",
    "Advice",
    "Block",
    "Bot",
    "BotError",
    "Card",
    "Color",
    "Count",
    "Edit",
    "Event",
    "Foul",
    "Game",
    "GiftView",
    "Hamster",
    "IllegalEvent",
    "InvalidGame",
    "Note",
    "Player",
    "PlayerScore",
    "Problem",
    "Repair",
    "Result",
    "Rules",
    "Score",
    "Start",
    "State",
    "Step",
    "Tally",
    "Undo",
    "Verdict",
    "World",
    "append",
    "begin",
    "find_repairs",
    "imagine",
    "legal_actions",
    "read",
    "replay",
    "simulate",
    "step",
    "validate",
]

# Every command imports this module, so what few of them need is loaded when it is first asked for.
_LOADED_LATER = {
    "Advice": "repair.advice.Advice",
    "Bot": "bots.players.Bot",
    "BotError": "bots.referee.BotError",
    "Edit": "repair.edits.Edit",
    "GiftView": "bots.players.GiftView",
    "Repair": "repair.advice.Repair",
    "World": "bots.dealer.World",
    "find_repairs": "repair.advice.find_repairs",
    "imagine": "bots.dealer.imagine",
    "simulate": "bots.simulation.simulated",
}

# Hidden from type checkers, which would take any misspelled name for one of these.
if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _LOADED_LATER:
            raise AttributeError(f"module 'hamlog' has no attribute {name!r}")
        module, _, attribute = _LOADED_LATER[name].rpartition(".")
        globals()[name] = found = getattr(import_module(f"hamlog.{module}"), attribute)
        return found

    def __dir__():
        return sorted({*globals(), *__all__})
