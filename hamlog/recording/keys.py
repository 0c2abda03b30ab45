"""Entering an action by single keys. Each question offers only what the engine says can be legal.

A key that cannot be right stops the entry until the user has seen why: whoever types without looking would otherwise
have the following keys taken for something else. For the same reason a block always takes three keys.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Self

from msgspec import Struct

from hamlog.engine.moves import is_legal, step
from hamlog.engine.rules import refilled_rows
from hamlog.messages import Language, Message, message, verbatim
from hamlog.model.cards import COLORS, UNKNOWN, VALUE, Cards, Color, unknown
from hamlog.model.events import Action, Block, Hamster, Score
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State
from hamlog.model.strings import shortened
from hamlog.recording import offers
from hamlog.recording.offers import Offer

TAKE = message("entry.take")
_NUMBERS = "1234567890+"
_LEFT_TO_THE_SCREEN = "q?"
_LONGEST_NAME = 16


def color_keys(language: Language) -> dict[Color, str]:
    """No action has one of these keys, so the next action can cut a refill short."""
    return dict(zip(COLORS, message("entry.keys-of-colors").worded(language).split(), strict=True))


class Choice(Struct, frozen=True):
    """One with no label is not offered: it is refused, or another key for one that is."""

    label: Message | Color | None
    then: Callable[[], object]


class Prompt(Struct, frozen=True):
    """A screen fills in the text's `name`, which is that of the seat, and its `cards`."""

    text: Message
    choices: Mapping[str, Choice]
    seat: int
    cards: Cards = ()
    # In a refill, what ends it with the rest unknown.
    skip: Callable[[], object] | None = None
    is_refusal: bool = False
    # What a refusal refused, if the keys made a whole action.
    action: Action | None = None


class Keys:
    """Asks until it has a whole action, and hands that to `done`."""

    def __init__(self, state: State, done: Callable[[Action], None], language: Language, *, live: bool = False) -> None:
        """At a `live` table the refill is asked for, fouls happen, and the record may be wrong."""
        self.state = state
        self._done = done
        self._language = language
        self._colors = color_keys(language)
        self._live = live
        self._player = state.players[state.seat].name
        self._asked: list[Prompt] = []
        # The first letter of a color's two.
        self.begun = ""

    @property
    def question(self) -> Prompt:
        return self._asked[-1]

    @property
    def is_under_way(self) -> bool:
        return len(self._asked) > 1 or bool(self.begun)

    def press(self, key: str) -> bool:
        """Whether the key was this entry's."""
        question, was_under_way, begun, self.begun = self.question, self.is_under_way, self.begun, ""
        typed = next((t for t in (begun + key, (begun + key).lower()) if t in question.choices), None)
        if key in ("backspace", "escape") and was_under_way:
            del self._asked[1 if key == "escape" else len(self._asked) - (not begun) :]
        elif typed:
            question.choices[typed].then()
        elif len(key) > 1 or key in _LEFT_TO_THE_SCREEN:
            return False
        elif not begun and any(len(other) == 2 and other[0] == key.lower() for other in question.choices):
            self.begun = key.lower()
        elif not was_under_way and not any(other.endswith(key.lower()) for other in self._colors.values()):
            # A color is refused here, since it shows that the key before it was mistyped.
            return False
        elif not question.is_refusal:
            self.refuse(message("entry.no-answer", key=begun + key))
        return True

    def waits_for(self, key: str) -> bool:
        """Whether the key answers the first question, or an action has been begun."""
        return self.is_under_way or key in self._asked[0].choices

    def finish_take(self, key: str | None = None) -> None:
        """If a refill is being entered and the key begins something else, the rest of the refill is unknown.

        Once a card is named, a letter is likelier a mistyped color than another action, so only a row ends the refill.
        """
        is_half_named = any(card != UNKNOWN for card in self.question.cards)
        begins_action = key in self._asked[0].choices and not self.begun and (not is_half_named or str(key).isdigit())
        if (skip := self.question.skip) and (key is None or begins_action):
            skip()

    def refuse(self, why: Message, action: Action | None = None) -> None:
        choices = {"enter": Choice(message("entry.again"), partial(self.press, "escape"))}
        text = message("entry.refused", why=why)
        self._asked.append(Prompt(text, choices, self.state.seat, is_refusal=True, action=action))

    def _ask(self, text: Message, choices: Mapping[str, Choice], seat: int | None = None) -> None:
        if not any(choice.label for choice in choices.values()):
            text = message("entry.all-the-same", question=text)
        self._asked.append(Prompt(text, choices, self.state.seat if seat is None else seat))

    def _choice(self, offer: Offer, label: Message | Color, then: Callable[[], object] | None = None) -> Choice:
        """`then` goes on with the entry. Without it, the action is whole."""
        if offer.is_legal:
            return Choice(label, then or partial(self._done, offer.action))
        return Choice(None, partial(self._explain, offer.action))

    def _explain(self, action: Action) -> None:
        try:
            step(self.state, action)
        except IllegalEvent as error:
            self.refuse(error.said, action)

    def ask_action(self) -> Self:
        choices = {
            str(row): self._choice(offer, TAKE, partial(self._take, row, ()))
            for row, offer in enumerate(offers.takes(self.state), 1)
        }
        kinds = {"entry.keys-to-lay": self._lay(), "entry.keys-to-score": self._score()}
        if self._live:
            can_foul = any(offer.is_legal for offer in offers.fouls(self.state))
            kinds["entry.keys-to-foul"] = Choice(message("entry.foul") if can_foul else None, self._ask_foul)
            kinds["entry.keys-to-name-a-giver"] = Choice(None, self._ask_any_giver)
        for kind, choice in kinds.items():
            first, *others = message(kind).worded(self._language).split()
            choices |= {first: choice} | dict.fromkeys(others, Choice(None, choice.then))
        self._ask(message("entry.in-turn", name=self._player), choices)
        return self

    def _take(self, row: int, refill: Cards) -> None:
        rows = refilled_rows(self.state, row)

        def with_rest_unknown(*cards: Color) -> Hamster:
            whole = refill + cards + unknown(len(rows) - len(refill) - len(cards))
            return Hamster(self._player, row, whole if set(whole) - {UNKNOWN} else None)

        skip = partial(self._done, with_rest_unknown())
        if not self._live or len(refill) == len(rows):
            skip()
            return
        choices = {}
        for color, key in self._colors.items():
            offer = Offer(take := with_rest_unknown(color), is_legal(self.state, take))
            choices[key] = self._choice(offer, color, partial(self._take, row, (*refill, color)))
        choices[" "] = Choice(message("entry.skip"), partial(self._take, row, (*refill, UNKNOWN)))
        choices["enter"] = Choice(message("entry.skip-all"), skip)
        text = message("entry.new-card", row=row, next=rows[len(refill)], cards=refill)
        self._asked.append(Prompt(text, choices, self.state.seat, refill, skip))

    def _lay(self) -> Choice:
        choices = {}
        for color, key in self._colors.items():
            offer, ask_count = offers.fewest_sets(self.state, color), partial(self._ask_count, color)
            # The search for an earlier slip needs the whole block, so at a live table that is asked for all the same.
            choices[key] = (
                Choice(None, ask_count) if self._live and not offer.is_legal else self._choice(offer, color, ask_count)
            )
        can_lay = any(choice.label for choice in choices.values())
        if not (can_lay or self._live):
            return Choice(None, partial(self.refuse, message("entry.no-block", name=self._player)))
        return Choice(
            message("entry.lay") if can_lay else None, partial(self._ask, message("entry.which-color"), choices)
        )

    def _ask_count(self, color: Color) -> None:
        legal, choices = offers.legal_sets(self.state, color), {}
        for sets, key in enumerate(_NUMBERS, 1):
            block = Block(self._player, color, sets * VALUE[color])
            choices[key] = self._choice(Offer(block, block in legal), message("entry.cards", count=block.count))
        self._ask(message("entry.how-many"), choices)

    def _score(self) -> Choice:
        first, *tied = scores = offers.scores(self.state)
        return self._choice(first, message("entry.score"), partial(self.ask_giver, scores) if tied else None)

    def _ask_any_giver(self) -> None:
        self.ask_giver(offers.scores_from_anyone(self.state))

    def ask_giver(self, scores: list[Offer]) -> Self:
        """Each is listed, even one who owes nothing by the record."""
        choices = {}
        for number, offer in enumerate(scores, 1):
            name = verbatim(getattr(offer.action, "giver", None) or "")
            choices[str(number)] = Choice(name, self._choice(offer, name).then)
        self._ask(message("entry.who-gives"), choices)
        return self

    def _ask_foul(self) -> None:
        fouls = zip(COLORS, offers.fouls(self.state), strict=True)
        self._ask(
            message("entry.which-foul"), {self._colors[color]: self._choice(foul, color) for color, foul in fouls}
        )

    def ask_gift(self, giver: int, count: int, gift: Cards = ()) -> Self:
        """The giver's part of a score, where hamlog knows the hand."""
        player = self.state.players[giver]
        if len(gift) == count:
            self._done(Score(self._player, player.name, gift))
            return self
        choices = {
            key: Choice(color, partial(self.ask_gift, giver, count, (*gift, color)))
            for color, key in self._colors.items()
            if player.cards.count(color) > gift.count(color)
        }
        kind, scorer = "entry.give-more" if gift else "entry.give", shortened(self._player, _LONGEST_NAME)
        self._ask(message(kind, name=player.name, scorer=scorer, count=count - len(gift)), choices, giver)
        return self

    def ask_to_look(self, seat: int, then: Callable[[], None]) -> Self:
        """The curtain between two people who share a screen."""
        choices = {" ": Choice(message("entry.show-hand"), then)}
        self._ask(message("entry.pass", name=self.state.players[seat].name), choices, seat)
        return self
