"""Whole games played by bots, and the parts of them that a scorekeeper would not write down."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from typing import Literal, get_args

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from hamlog.bots.dealer import completed, deal, gift_due, shuffled
from hamlog.bots.players import Bot
from hamlog.bots.referee import Referee, running_a_bot
from hamlog.bots.roster import built_in
from hamlog.bots.search import PLAYOUTS
from hamlog.engine.rules import advance, set_up
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.events import Event, Hamster, Result, Rules, Score, Start
from hamlog.model.game import Game
from hamlog.model.state import State, winners_of

NAMES = ("Anna", "Ben", "Cem", "Dora", "Emil")

# Every card; what an onlooker sees; only the cards that are taken; no cards but those laid.
Detail = Literal["full", "onlooker", "takes", "bare"]
DETAILS: tuple[Detail, ...] = get_args(Detail)

_Z_95 = 1.96


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    """All that decides a run of simulated games. `players` are the names of the seats, whichever bot sits there."""

    seed: int
    bots: tuple[str, ...]
    rules: Rules = Rules()
    detail: Detail = "full"
    playouts: int = PLAYOUTS
    rotate: bool = False
    players: tuple[str, ...] = ()

    def seating(self, number: int) -> list[int]:
        """For each seat in a game, which counts from 1, the index of its bot."""
        seats = len(self.bots)
        return [(seat - (number - 1) * self.rotate) % seats for seat in range(seats)]


def simulate(recipe: Recipe, number: int = 1, bots: Sequence[Bot] = ()) -> list[Event]:
    """One game of the run. Each has a seed of its own, so games can be played in any order.

    `bots` are those that the recipe names; without them, its names must be built in. Raises BotError.
    """
    bots = bots or [built_in(name, recipe.playouts) for name in recipe.bots]
    rng = Random(f"{recipe.seed}:{number}")
    deck, seating = shuffled(rng), recipe.seating(number)
    start = deal(recipe.players or NAMES[: len(bots)], recipe.rules, deck)
    if recipe.rotate:
        start = replace(start, meta={"seats": [recipe.bots[index] for index in seating]})
    referees = [
        Referee(bots[index], recipe.bots[index], player, recipe.seed, number)
        for index, player in zip(seating, start.players, strict=True)
    ]
    # A bot could work out the deck from the generator that shuffled it, so each gets its own.
    rngs = [Random(f"{recipe.seed}:{number}:{index}") for index in seating]
    events: list[Event] = [start]
    states = [state := set_up(start)]
    while not state.finished:
        action = referees[state.seat].action(events, states, rngs[state.seat])
        if isinstance(action, Score) and (due := gift_due(state, action)):
            giver, count = due
            events.append(replace(action, gift=referees[giver].gift(events, states, count, rngs[giver])))
        else:
            events.append(completed(state, action, deck))
        states.append(state := advance(state, events[-1]))
    if recipe.detail != "full":
        events = [
            _written_down(event, before, recipe.detail) for event, before in zip(events, [state, *states], strict=False)
        ]
    return [*events, Result({player.name: player.score for player in state.players})]


def simulated(
    bots: Sequence[Bot | str],
    *,
    games: int = 1,
    seed: int = 0,
    rotate: bool = False,
    rules: Rules | Mapping[str, bool] | None = None,
    players: Sequence[str] | None = None,
    detail: Detail = "full",
) -> Iterator[Game]:
    """Let bots play, and yield each game as it ends. `bots` has a bot, or a built-in one's name, for each seat.

    `rules` may also be a dict, such as {"finish_turn": True}. Raises BotError in the game in which a bot fails.
    """
    if isinstance(bots, str) or len(bots) not in SEATS:
        raise ValueError("bots must have a bot for each of 3 to 5 seats.")
    if players is not None and (isinstance(players, str) or len(players) != len(bots)):
        raise ValueError("players must have a name for each bot.")
    if detail not in DETAILS:
        raise ValueError(f"detail must be one of {', '.join(DETAILS)}.")
    seated = [built_in(bot) if isinstance(bot, str) else bot for bot in bots]
    for bot in seated:
        if not _is_a_bot(bot):
            raise TypeError(f"A bot is an instance of a class with act(view, rng), and {bot!r} is none.")
    labels = tuple(bot if isinstance(bot, str) else type(bot).__name__ for bot in bots)
    recipe = Recipe(seed, labels, _house_rules(rules), detail, rotate=rotate, players=tuple(players or ()))
    return (Game(simulate(recipe, number, seated), number=number) for number in range(1, games + 1))


def _is_a_bot(bot: object) -> bool:
    with running_a_bot(lambda error: message("bots.cannot-make", bot=type(bot).__name__, error=error)):
        return not isinstance(bot, type) and callable(getattr(bot, "act", None))


def _house_rules(rules: Rules | Mapping[str, bool] | None) -> Rules:
    try:
        return convert({} if rules is None else rules, Rules)
    except ValidationError as error:
        raise ValueError(f"rules must set some of {', '.join(Rules.__struct_fields__)}: {error}") from None


class Wins:
    """Each bot's share of the wins so far, in the recipe's order. A shared win counts in part."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self.games = 0
        self.won = [0.0] * len(recipe.bots)

    def count(self, events: Sequence[Event]) -> None:
        """The run's next game."""
        self.games += 1
        result = events[-1]
        assert isinstance(result, Result)
        winners = winners_of(result.scores)
        for index, player in zip(self._recipe.seating(self.games), result.scores, strict=True):
            self.won[index] += (player in winners) / len(winners)


def margin_of_error(won: float, games: int) -> float:
    """From the share to the further end of Wilson's 95% interval, which holds for few games and extreme shares too."""
    share, pull = won / games, _Z_95**2 / games
    middle = (share + pull / 2) / (1 + pull)
    return abs(middle - share) + sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)


def _written_down(event: Event, before: State, detail: Detail) -> Event:
    match event:
        case Start():
            return replace(event, hands=None, rows=event.rows if detail == "onlooker" else None)
        case Score():
            return replace(event, gift=None)
        case Hamster() if detail != "onlooker":
            return replace(event, refill=None, took=before.rows[event.row - 1] if detail == "takes" else None)
    return event
