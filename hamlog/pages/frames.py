"""The table at one step, as the replay page and the phone draw it."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hamlog.bots.review import Rating
from hamlog.engine.rules import blocked_colors
from hamlog.messages import Language, Message, message
from hamlog.model.cards import CARDS, Cards, in_order
from hamlog.model.events import Hamster
from hamlog.model.state import Player, winners_of
from hamlog.pages.sentences import sentence
from hamlog.story import scenes as story

_DIGIT = {card: str(index) for index, card in enumerate(CARDS)}
_often = lru_cache(maxsize=1024)(sentence)


class SeatFrame(Struct, frozen=True, gc=False):
    """Cards are a string of digits, each a place in CARDS. `fresh` has the places of those just taken."""

    pile: int | None = None
    hand: int | None = None
    blockade: int | None = None
    score: int | None = None
    cards: str = ""
    fresh: tuple[int, ...] = ()
    top: str = ""
    leads: bool = False
    # In percent, where the game was reviewed.
    chance: int | None = None


class Frame(Struct, gc=False):
    """What the page shows at one step. Rows count from 1, seats from 0."""

    sentence: str
    brief: str
    status: str
    seats: list[SeatFrame]
    finished: bool
    # The turn that this step opens, if it opens one.
    turn: int | None = None
    actor: int | None = None
    next: int | None = None
    rows: tuple[str, ...] = ()
    draw: int = 0
    blocked: str = ""
    taken: int | None = None
    refilled: tuple[int, ...] = ()
    review: str = ""
    # The points that a costly move lost.
    cost: int | None = None
    # The row that it should have taken.
    better: int | None = None


def at_table(scene: story.Scene, rating: Rating | None, language: Language) -> Frame:
    state = scene.step.state
    finished = state.finished
    seats = list(map(_seat, state.players))
    leaders = winners_of({index: seat.score or 0 for index, seat in enumerate(seats)})
    # While all are level, nobody leads.
    for seat in leaders if finished or len(leaders) < len(seats) else ():
        seats[seat] = replace(seats[seat], leads=True)
    if scene.gained and scene.actor is not None:
        actor = seats[scene.actor]
        seats[scene.actor] = replace(actor, fresh=story.newest(actor.cards, _fanned(scene.gained)))
    if rating:
        chances = (round(100 * rating.chances[player.name]) for player in state.players)
        seats = [replace(seat, chance=chance) for seat, chance in zip(seats, chances, strict=True)]
    costly = rating if rating and rating.is_mistake else None
    return Frame(
        sentence=sentence(scene.sentence, language),
        brief=_often(scene.brief, language),
        status=sentence(story.outcome(state), language) if finished else _often(story.to_play(state), language),
        seats=seats,
        finished=finished,
        turn=scene.turn if scene.opens_turn else None,
        actor=scene.actor,
        next=None if finished else state.seat,
        rows=tuple(map(digits, state.rows)),
        draw=state.draw,
        blocked="" if finished else _fanned(tuple(blocked_colors(state))),
        taken=scene.taken_row,
        refilled=scene.refilled,
        review=sentence(_review(rating), language) if rating else "",
        cost=round(costly.loss) if costly else None,
        better=costly.best.row if costly and isinstance(costly.best, Hamster) else None,
    )


@lru_cache(maxsize=256)
def _seat(player: Player) -> SeatFrame:
    """Most seats are as they were a step before."""
    top = _DIGIT[player.top] if player.top else ""
    return SeatFrame(player.pile, len(player.cards), player.blockade, player.score, _fanned(player.cards), (), top)


def _review(rating: Rating) -> Message:
    if rating.is_mistake:
        return message("pages.costly", advice=rating.advice)
    if round(rating.loss, 1):
        return message("pages.slight-loss", loss=rating.loss, best=rating.better)
    return message("pages.no-loss")


@lru_cache(maxsize=4096)
def _fanned(cards: Cards) -> str:
    return digits(in_order(cards))


@lru_cache(maxsize=4096)
def digits(cards: Cards) -> str:
    return "".join([_DIGIT[card] for card in cards])
