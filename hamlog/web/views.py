"""What a phone shows. All of it is worked out and worded here, so the page holds no rules."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hamlog.engine.deals import unused_cards
from hamlog.engine.rules import refilled_rows
from hamlog.engine.sight import ONLOOKER
from hamlog.engine.verdict import Step, standing_events, trace
from hamlog.formats.log.ending import LastGame
from hamlog.messages import Language, Message, message, verbatim
from hamlog.messages.phrases import color
from hamlog.model.cards import COLORS, Color, unknown
from hamlog.model.events import Action, Block, Event, Foul, Hamster, Note, Score, Start, Tally
from hamlog.model.state import State
from hamlog.model.strings import harmless
from hamlog.pages.frames import Frame, SeatFrame, at_table, digits
from hamlog.pages.sentences import sentence
from hamlog.recording import changes, counting, offers
from hamlog.recording.offers import Offer
from hamlog.recording.scorebook import bookmark
from hamlog.story.scenes import scenes


class Button(Struct, gc=False):
    label: str
    action: Action
    is_legal: bool


class Actions(Struct, gc=False):
    """One tap each, but for a choice among several `scores`."""

    takes: list[Button]
    lays: list[Button]
    scores: list[Button]


class Details(Struct, gc=False):
    """What can be added to an action that is written already: a take's new cards, or a block's other sets."""

    step: int
    action: Action
    told: str
    rows: list[int] = []
    # The colors of which no card can be left.
    spent: list[Color] = []
    sets: list[Button] = []


class Felt(Struct, gc=False):
    """All that an onlooker gets."""

    names: list[str] = []
    frame: Frame | None = None
    problem: str | None = None


class Desk(Struct, gc=False):
    """What the scorekeeper gets besides."""

    bookmark: int
    start: Start | None = None
    actions: Actions | None = None
    details: Details | None = None
    # On an earlier table, the move that was made there.
    move: str | None = None
    warnings: list[str] = []
    is_open: bool = False
    is_finished: bool = False
    is_counted: bool = False
    # What to say after an undo, if one can be made.
    undone: str | None = None
    can_redo: bool = False


class Move(Struct, gc=False):
    step: int
    label: str
    has_cards: bool


def onlookers_table(last: LastGame, language: Language) -> Felt:
    """No hand shows a card, since a player may be among the onlookers. A problem's words might name some too."""
    steps = trace(last.game, seen_by=ONLOOKER)[0]
    table = _table(steps, message("phone.being-checked") if last.exists and last.verdict.problem else None, language)
    if table.frame:
        table.frame.seats = [
            replace(seat, cards=digits(unknown(len(seat.cards))), fresh=[]) for seat in table.frame.seats
        ]
    return table


def scorekeepers_table(last: LastGame, step: int | None, language: Language) -> Felt:
    """With `step`, the table on which that step was played."""
    if step or not (problem := last.verdict.problem) or not last.exists:
        return _table(last.steps[:step], None, language)
    said = problem.said.at(problem.line).located()
    # No undo gets past a line that cannot be read.
    said = message("phone.mend-the-file", what=said) if last.game.problem or not last.steps else said
    return _table(last.steps, counting.dispute(last) or said, language)


def _table(steps: Sequence[Step], problem: Message | None, language: Language) -> Felt:
    if not steps:
        return Felt(problem=sentence(problem, language) if problem else None)
    shown = _last_but_notes(steps)
    frame = at_table(scenes(steps[max(0, shown.number - 1) : shown.number + 1])[-1], None, language)
    if shown.state.reported:
        frame.rows, winners = (), shown.state.winners
        frame.seats = [
            SeatFrame(n.pile, n.hand, n.blockade, n.score, leads=n.name in winners) for n in shown.state.reported
        ]
    if problem:
        frame.status, frame.sentence, frame.next = sentence(message("phone.not-valid"), language), "", None
        frame.seats = [replace(seat, leads=False) for seat in frame.seats]
    names = [harmless(name) for name in shown.state.names]
    return Felt(names, frame, sentence(problem, language) if problem else None)


def _last_but_notes(steps: Sequence[Step]) -> Step:
    return next(step for step in reversed(steps) if not isinstance(step.event, Note))


def desk(last: LastGame, step: int | None, language: Language) -> Desk:
    """With `step`, the actions are those that could stand there."""
    if not last.steps:
        return Desk(bookmark(last.game))
    shown = _last_but_notes(last.steps)
    state = last.steps[step - 1].state if step else shown.state
    detailed = step or (shown.number if last.is_open else 0)
    undone, events = changes.undone(last), standing_events(last.game) if step else []
    return Desk(
        bookmark(last.game),
        start=last.game.start and replace(last.game.start, hands=None, meta=None),
        actions=_actions(state, language) if (step or last.is_open) and not state.finished else None,
        details=_details(last.steps, detailed, language) if 0 < detailed < len(last.steps) else None,
        move=_listed(step, events[step], language) if step and step < len(events) else None,
        warnings=[sentence(message("pages.warning", what=one.located()), language) for one in last.verdict.cautions],
        is_open=last.is_open,
        is_finished=last.verdict.finished,
        is_counted=changes.is_disputed(last)
        or bool(shown.state.reported)
        or any(isinstance(one.event, Tally) for one in last.steps[-5:]),
        undone=sentence(undone, language) if undone and not last.game.problem else None,
        can_redo=changes.last_undone(last.game) is not None,
    )


def _actions(state: State, language: Language) -> Actions:
    lays = [offers.fewest_sets(state, one) for one in COLORS]
    return Actions(*(buttons(some, language) for some in (offers.takes(state), lays, offers.scores(state))))


def _details(steps: Sequence[Step], step: int, language: Language) -> Details | None:
    action, before = steps[step].event, steps[step - 1].state
    if isinstance(action, Hamster) and (rows := refilled_rows(before, action.row)):
        spent = [one for one, left in unused_cards(steps[-1].state).items() if not left]
        return Details(step, action, sentence(changes.named(replace(action, refill=None)), language), rows, spent)
    if isinstance(action, Block) and len(sets := offers.more_sets(before, action)) > 1:
        return Details(step, action, sentence(changes.named(action), language), sets=buttons(sets, language))
    return None


def other_actions(state: State, language: Language) -> dict[str, list[Button]]:
    """Whatever a table might insist on."""
    blocks = [offer for one in COLORS for offer in offers.all_sets(state, one)]
    groups = {"blocks": blocks, "scores": offers.scores_from_anyone(state), "fouls": offers.fouls(state)}
    return {name: buttons(group, language) for name, group in groups.items()}


def buttons(some: Sequence[Offer], language: Language) -> list[Button]:
    return [Button(_label(offer.action, language), offer.action, offer.is_legal) for offer in some]


@lru_cache(maxsize=1024)
def _label(action: Action, language: Language) -> str:
    match action:
        case Hamster():
            said = message("phone.take", row=action.row)
        case Block():
            said = message("phone.lay", count=action.count, color=color(action.color))
        case Score():
            said = verbatim(action.giver or "")
        case Foul():
            said = color(action.color)
    return sentence(said, language)


def moves(last: LastGame, language: Language) -> list[Move]:
    """Those that can be changed, the latest first."""

    def move(step: int, event: Event) -> Move:
        has_cards = isinstance(event, Hamster) and step < len(last.steps) and last.steps[step - 1].state.draw > 0
        return Move(step, _listed(step, event, language), has_cards)

    events = standing_events(last.game)[: len(last.steps) + 1]
    return [move(step, event) for step, event in enumerate(events) if isinstance(event, Action)][::-1]


def _listed(step: int, event: Event, language: Language) -> str:
    return sentence(message("phone.listed", step=step, move=changes.named(event)), language)
