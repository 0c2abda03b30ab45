"""Whole games played by bots, and the parts of them that a scorekeeper would not write down."""

from collections.abc import Sequence
from random import Random
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from hamlog.bots.dealer import completed, deal, shuffled
from hamlog.bots.players import greedy_action, random_action
from hamlog.bots.search import PLAYOUTS, search_action
from hamlog.engine.rules import advance, set_up
from hamlog.engine.sight import view_of
from hamlog.model.cards import Cards
from hamlog.model.events import Action, Event, Hamster, Result, Rules, Score, Start
from hamlog.model.state import State

NAMES = ("Anna", "Ben", "Cem", "Dora", "Emil")

# Every card; what an onlooker sees; only the cards that are taken; no cards but those laid.
Detail = Literal["full", "onlooker", "takes", "bare"]
DETAILS: tuple[Detail, ...] = get_args(Detail)


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    """All that decides a run of simulated games."""

    seed: int
    bots: tuple[str, ...]
    rules: Rules = Rules()
    detail: Detail = "full"
    playouts: int = PLAYOUTS


def simulate(recipe: Recipe, number: int = 1) -> list[Event]:
    """One game of the run. Each has a seed of its own, so games can be played in any order."""
    rng = Random(f"{recipe.seed}:{number}")
    deck = shuffled(rng)
    start = deal(NAMES[: len(recipe.bots)], recipe.rules, deck)
    events: list[Event] = [start]
    states = [state := set_up(start)]

    def any_cards(hand: Cards, count: int) -> Cards:
        return tuple(rng.sample(hand, count))

    while not state.finished:
        action = choose(recipe.bots[state.seat], events, states, rng, recipe.playouts)
        careless = (
            isinstance(action, Score) and action.giver and recipe.bots[state.names.index(action.giver)] == "random"
        )
        events.append(completed(state, action, deck, any_cards) if careless else completed(state, action, deck))
        states.append(state := advance(state, events[-1]))
    if recipe.detail != "full":
        events = [
            _written_down(event, before, recipe.detail) for event, before in zip(events, [state, *states], strict=False)
        ]
    return [*events, Result({player.name: player.score for player in state.players})]


def simulate_all(recipe: Recipe, numbers: range) -> list[list[Event]]:
    return [simulate(recipe, number) for number in numbers]


def choose(bot: str, events: Sequence[Event], states: Sequence[State], rng: Random, playouts: int = PLAYOUTS) -> Action:
    """What a bot does next in a game whose standing events and states these are."""
    state = states[-1]
    if bot == "search":
        return search_action(view_of(state.players[state.seat].name, events, states), rng, playouts)
    return greedy_action(state) if bot == "greedy" else random_action(state, rng)


def _written_down(event: Event, before: State, detail: Detail) -> Event:
    match event:
        case Start():
            return replace(event, hands=None, rows=event.rows if detail == "onlooker" else None)
        case Score():
            return replace(event, gift=None)
        case Hamster() if detail != "onlooker":
            return replace(event, refill=None, took=before.rows[event.row - 1] if detail == "takes" else None)
    return event
