"""Where a game was won and lost. Each action is judged by what its player knew at that moment."""

from collections.abc import Sequence
from itertools import islice, pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev

from msgspec import Struct
from msgspec.structs import replace

from hamlog.bots.search import DEALS, best_of, lead, play_out, worlds
from hamlog.engine.deals import sample_deals
from hamlog.engine.moves import legal_actions
from hamlog.engine.rules import advance, givers
from hamlog.engine.sight import view_of
from hamlog.engine.verdict import Step
from hamlog.model.cards import COLORS, UNKNOWN, VALUE
from hamlog.model.events import Action, Block, Foul, Hamster, Score
from hamlog.model.state import Deal, State, Took
from hamlog.model.words import color_name, counted

EFFORT = 1200
# A loss counts only if it is this many standard errors, and this many points.
_SURE = 2.5
_NOTICEABLE = 1.5
_TURNING = 0.15
_FEW_CARDS = 0.5


class Position(Struct, frozen=True):
    """One action, and all that its player knew before it."""

    step: int
    view: State
    played: Action
    seed: int
    effort: int


class Rating(Struct, frozen=True):
    """`loss` is in points of lead over the opponents' average, and `noise` is its standard error."""

    step: int
    played: Action
    best: Action
    loss: float
    noise: float
    chances: dict[str, float]
    reason: str

    @property
    def is_mistake(self) -> bool:
        return self.loss >= max(_NOTICEABLE, _SURE * self.noise)

    @property
    def advice(self) -> str:
        return f"{self.reason}: about {counted(round(self.loss), 'point')} better"


def positions(steps: Sequence[Step], seed: int = 0, effort: int = EFFORT) -> list[Position]:
    events, states = [step.event for step in steps], [step.state for step in steps]
    return [
        Position(number, view_of(event.player, events[:number], states[:number]), event, seed, effort)
        for number, event in enumerate(events)
        if isinstance(event, Action)
    ]


def rate(position: Position) -> Rating:
    rng = Random(f"{position.seed}:{position.step}")
    view, played, deals = _known_to_player(position, rng)
    some_worlds = worlds(view, deals, rng)
    # Only blocks that the hand is known to allow are advised.
    hand = view.players[view.seat].cards
    actions = [
        action
        for action in legal_actions(view)
        if action == played or not isinstance(action, Block) or hand.count(action.color) >= action.count
    ]
    best = best_of(actions, some_worlds, position.effort // 2)
    # Fresh worlds, or the winner of the search would be flattered by the luck that made it win.
    fresh = list(islice(some_worlds, max(2, position.effort // 4)))
    ends = [play_out(world, played) for world in fresh]
    loss = noise = 0.0
    if best != played:
        gains = [
            lead(play_out(world, best), view.seat) - lead(end, view.seat)
            for world, end in zip(fresh, ends, strict=True)
        ]
        loss, noise = fmean(gains), stdev(gains) / sqrt(len(gains))
    if loss <= 0 and not isinstance(played, Foul):
        best = played
    chances = dict.fromkeys(view.names, 0.0)
    for winners in (end.winners for end in ends):
        for name in winners:
            chances[name] += 1 / (len(winners) * len(ends))
    return Rating(position.step, played, best, max(0.0, loss), noise, chances, _reason(view, best))


def _known_to_player(position: Position, rng: Random) -> tuple[State, Action, list[Deal]]:
    """The view and its deals, given what the action itself shows that the player could already see."""
    view, action = position.view, position.played
    seat = view.seat
    if isinstance(action, Block):
        # The cards that were laid were in the hand, whether or not the record had named them.
        after, laid = advance(view, action), (action.color,) * action.count
        players = (
            *view.players[:seat],
            replace(view.players[seat], cards=after.players[seat].cards + laid),
            *view.players[seat + 1 :],
        )
        deals = [
            replace(deal, hands=(*deal.hands[:seat], deal.hands[seat] + laid, *deal.hands[seat + 1 :]))
            for deal in sample_deals(after, DEALS, rng)
        ]
        return replace(view, players=players), replace(action, at=None), deals
    if isinstance(action, Hamster):
        taken = advance(view, action).movements[-1]
        rows = list(view.rows)
        rows[action.row - 1] = taken.cards if isinstance(taken, Took) else ()
        view, action = replace(view, rows=tuple(rows)), Hamster(action.player, action.row)
    elif isinstance(action, Score):
        owing = givers(view)
        action = Score(action.player, action.giver or (view.players[owing[0]].name if owing else None))
    return view, action, sample_deals(view, DEALS, rng)


def _reason(view: State, best: Action) -> str:
    player = view.players[view.seat]
    match best:
        case Hamster():
            row = view.rows[best.row - 1]
            for color in reversed(COLORS):
                value, held = VALUE[color], player.cards.count(color)
                sets = (held + row.count(color)) // value
                if sets > held // value:
                    return f"row {best.row} would have completed {counted(sets * value, color_name(color))}"
            return f"row {best.row} would have added {counted(len(row), 'card')} to the hand"
        case Block():
            blockade = player.blockade + best.count
            return f"laying {best.count} {color_name(best.color)} would have made a blockade of {blockade}"
    giver = f" and a gift from {best.giver}" if isinstance(best, Score) and best.giver else ""
    return f"scoring would have secured {counted(player.blockade, 'card')}{giver}"


def costliest(ratings: Sequence[Rating], player: str, count: int = 3) -> list[Rating]:
    mistakes = [rating for rating in ratings if rating.is_mistake and rating.played.player == player]
    return sorted(mistakes, key=lambda rating: -rating.loss)[:count]


def turning_points(ratings: Sequence[Rating], count: int = 3) -> list[tuple[Rating, str, float]]:
    """The actions after which someone's chance rose most: each with who, and their chance before."""
    swings = []
    for before, after in pairwise(ratings):
        name = max(after.chances, key=lambda name: after.chances[name] - before.chances[name])
        if after.chances[name] - before.chances[name] >= _TURNING:
            swings.append((after, name, before.chances[name]))
    largest = sorted(swings, key=lambda swing: swing[2] - swing[0].chances[swing[1]])[:count]
    return sorted(largest, key=lambda swing: swing[0].step)


def caveat(steps: Sequence[Step]) -> str | None:
    """Says so if too few of the cards on offer were written down for advice to mean much."""
    cards = [card for step in steps for row in step.state.rows for card in row]
    known = 1 - cards.count(UNKNOWN) / max(1, len(cards))
    if known >= _FEW_CARDS:
        return None
    return f"Only {known:.0%} of the cards in the rows were written down, so the advice means little."
