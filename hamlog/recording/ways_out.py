"""When the table insists on a move that the record forbids, the slip lies further back."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from hamlog.engine.verdict import standing_events
from hamlog.formats.log.ending import LastGame
from hamlog.messages import Message, message
from hamlog.messages.phrases import color, spaced
from hamlog.model.cards import Cards
from hamlog.model.events import Action, Event, Hamster, Note, Rules, Start
from hamlog.model.game import Game
from hamlog.recording import wrong_cards
from hamlog.recording.changes import named
from hamlog.recording.corrections import as_entered
from hamlog.story.scenes import house_rules

_MOST_SLIPS = 5
# Nobody can answer more questions than these in one, from memory.
_MOST_AT_ONCE = 2


class WayOut(Struct, frozen=True):
    """A question for the table. If the answer is yes, these are the game's standing events."""

    question: Message
    events: list[Event]


def ways_out(
    last: LastGame, action: Action, step: int | None = None, cancelled: Callable[[], bool] = bool
) -> list[WayOut]:
    """The likeliest slips, and then to forget cards. The action is the next one, or replaces the last at `step`."""
    # A giver who only followed from the slip must not outlive it.
    events = as_entered(last)
    if not last.is_open or (step and any(not isinstance(event, Note) for event in events[step + 1 :])):
        return []
    wanted = [*events[:step], action]
    doubtful = wrong_cards.doubtful_steps(wanted)
    # At a live table a card is the likeliest slip, since a wrong move would have shown on the screen.
    cards, forgetting = wrong_cards.with_one_card_changed(wanted, doubtful), _forgetting(wanted, doubtful)
    # The table is waiting, so the long search for several slips is the last resort.
    repaired = _repaired(wanted, {len(wanted)}, cancelled, deep=not forgetting)
    others = [new for new in repaired if new[-1] == action and new not in cards]
    likeliest = [*cards[: _MOST_SLIPS - bool(others)], *others][:_MOST_SLIPS]
    return [*(_way_out(wanted, new) for new in likeliest), *forgetting]


def repairs(last: LastGame) -> list[WayOut]:
    """For a game that is broken already, or whose count disagrees. Cards that were miscounted are counted again."""
    events = standing_events(last.game)
    return [] if last.game.problem else [_way_out(events, new) for new in _repaired(events, {1}, bool)]


def _repaired(
    events: list[Event], trusted: set[int], cancelled: Callable[[], bool], *, deep: bool = True
) -> list[list[Event]]:
    """Events that come from no file count as lines from 1."""
    from hamlog.repair.advice import advise

    found = advise(Game(events), trusted, deep=deep, cancelled=cancelled).repairs
    return [
        standing_events(repair.game)
        for repair in found
        if len(repair.edits) <= _MOST_AT_ONCE and not repair.changes_result
    ]


def _way_out(old: list[Event], new: list[Event]) -> WayOut:
    return WayOut(spaced(*_questions(old, new)), new)


def _questions(old: Sequence[Event], new: Sequence[Event]) -> Iterator[Message]:
    changes = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False).get_opcodes()
    for kind, step, end, new_step, new_end in changes:
        pairs = min(end - step, new_end - new_step)
        if kind != "equal":
            yield from (_question(step + at, old[step + at], new[new_step + at]) for at in range(pairs))
            yield from (message("recording.was-extra", step=at, move=named(old[at])) for at in range(step + pairs, end))
            yield from (
                message("recording.was-missed", step=end, move=named(e)) for e in new[new_step + pairs : new_end]
            )
    if old[0] != new[0]:
        yield message("recording.anew")


def _question(step: int, old: Event, new: Event) -> Message:
    match old, new:
        case Hamster(), Hamster() if place := _other_card(old.refill, new.refill):
            which = message(("recording.first", "recording.second", "recording.third")[place - 1])
            was, now = (color((cards or ())[place - 1]) for cards in (old.refill, new.refill))
            return message(
                "recording.was-card", which=which, step=step, color=now, old=was, name=old.player, row=old.row
            )
        case Start(), Start() if row := _other_card(old.rows, new.rows):
            was, now = (color((cards or ())[row - 1]) for cards in (old.rows, new.rows))
            return message("recording.was-opening", row=row, color=now, old=was)
        case Start(), Start() if rules := _other_rules(old.rules or Rules(), new.rules or Rules()):
            return spaced(*rules)
        case Start(), Start():
            return message("recording.was-dealt")
    return message("recording.was-move", step=step, move=named(new), old=named(old))


def _other_card(old: Cards | None, new: Cards | None) -> int | None:
    """Its place, from 1, if just one differs."""
    places = [at for at, (one, other) in enumerate(zip(old or (), new or (), strict=False), 1) if one != other]
    return places[0] if len(places) == 1 else None


def _other_rules(old: Rules, new: Rules) -> list[Message]:
    before, now = house_rules(old), house_rules(new)
    gained = [message("recording.rule-holds", rule=rule) for rule in now if rule not in before]
    return gained + [message("recording.rule-fails", rule=rule) for rule in before if rule not in now]


def _forgetting(wanted: list[Event], doubtful: list[int]) -> list[WayOut]:
    """Unknown cards change no score, so this is safe where nobody remembers."""
    if not (steps := wrong_cards.steps_to_forget(wanted, doubtful)):
        return []
    question = message("recording.forget", steps=tuple(steps))
    anew = message("recording.anew") if 0 in steps else None
    return [WayOut(spaced(question, anew), wrong_cards.forgetting(wanted, steps))]
