"""Entering an action by single keys. Each question offers only what the engine says can be legal.

A key that cannot be right stops the entry until the user has seen why: whoever types without looking would otherwise
have the following keys taken for something else.
"""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct
from rich.text import Text

from hamlog.engine.moves import is_legal, legal_actions, step
from hamlog.engine.rules import refilled_rows
from hamlog.messages import Message, message
from hamlog.messages.speaking import words
from hamlog.model.cards import COLORS, ROWS, UNKNOWN, VALUE, Cards, Color, unknown
from hamlog.model.events import Action, Block, Foul, Hamster, Score
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State
from hamlog.model.strings import shortened
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT, ALARM

KEYS = [
    (message("entry.rows-keys"), message("entry.rows-tip")),
    (message("entry.action-keys"), message("entry.action-tip")),
    (message("entry.shade-keys"), message("entry.shade-tip")),
    (message("entry.color-keys"), message("entry.color-tip")),
    (message("screen.key-backspace"), message("entry.back-tip")),
]
_ROW_KEYS = [str(row) for row in range(1, ROWS + 1)]
_NUMBERS = "1234567890+"
_LEFT_TO_THE_SCREEN = "q?"
_TAKE = message("entry.take")


def color_keys() -> dict[Color, str]:
    """In the user's language. No action has one of these keys, so the next action can cut a refill short."""
    return dict(zip(COLORS, words("entry.keys-of-colors").split(), strict=True))


class _Choice(Struct, frozen=True):
    """One with no label is not offered: it is refused, or another key for one that is."""

    label: Text | Message | None
    then: Callable[[], object]


class _Question(Struct, frozen=True):
    text: Text
    choices: Mapping[str, _Choice]
    # In a refill, what ends it with the rest unknown.
    skip: Callable[[], object] | None = None
    refusal: bool = False


class Entry:
    """Asks until it has a whole action, and hands that to `done`."""

    def __init__(self, state: State, done: Callable[[Action], None], *, live: bool = False) -> None:
        """At a `live` table the refill is asked for, and fouls happen."""
        self._state = state
        self._done = done
        self._live = live
        self._player = state.players[state.seat].name
        self._asked: list[_Question] = []
        # The first letter of a color's two.
        self._begun = ""

    def press(self, key: str) -> bool:
        """Whether the key was this entry's."""
        question, begun, self._begun = self._asked[-1], self._begun, ""
        typed = next((t for t in (begun + key, (begun + key).lower()) if t in question.choices), None)
        if key in ("backspace", "escape") and (begun or len(self._asked) > 1):
            del self._asked[1 if key == "escape" else len(self._asked) - (not begun) :]
        elif typed:
            question.choices[typed].then()
        elif len(key) > 1 or key in _LEFT_TO_THE_SCREEN:
            return False
        elif not begun and any(len(other) == 2 and other[0] == key.lower() for other in question.choices):
            self._begun = key.lower()
        elif len(self._asked) == 1 and not begun:
            return False
        elif not question.refusal:
            self._refuse(message("entry.no-answer", key=begun + key))
        return True

    def waits_for(self, key: str) -> bool:
        """Whether the key answers the first question, or an action has been begun."""
        return len(self._asked) > 1 or key in self._asked[0].choices

    def finish_take(self, key: str | None = None) -> None:
        """If a refill is being entered and the key begins something else, the rest of the refill is unknown."""
        if (skip := self._asked[-1].skip) and (key is None or key in self._asked[0].choices):
            skip()

    def prompt(self) -> Text:
        question = self._asked[-1]
        offered = {key: c.label for key, c in question.choices.items() if c.label and key.startswith(self._begun)}
        if rows := "".join(key for key, label in offered.items() if label == _TAKE):
            others = {key: label for key, label in offered.items() if label != _TAKE}
            offered = {rows if len(rows) < ROWS else f"1-{ROWS}": _TAKE} | others
        parts = (
            Text.assemble(
                (drawing.key_name({" ": "Space", "enter": "Enter"}.get(key, key)), f"bold {ACCENT}"),
                "\xa0",
                label if isinstance(label, Text) else drawing.plain(label),
            )
            for key, label in offered.items()
        )
        return Text("  ").join([question.text, *parts])

    def _ask(self, question: Message | Text, choices: Mapping[str, _Choice]) -> None:
        self._asked.append(
            _Question(question if isinstance(question, Text) else drawing.plain(question, "bold"), choices)
        )

    def _refuse(self, why: Message) -> None:
        text = Text.assemble(drawing.plain(message("entry.refused", why=why), f"bold {ALARM}"), "\n")
        again = _Choice(message("entry.again"), partial(self.press, "escape"))
        self._asked.append(_Question(text, {"enter": again}, refusal=True))

    def _refused(self, action: Action) -> _Choice:
        def explain() -> None:
            try:
                step(self._state, action)
            except IllegalEvent as error:
                self._refuse(error.said)

        return _Choice(None, explain)

    def _by_color(self, action: Callable[[Color], Action], then: Callable[[Color], object]) -> dict[str, _Choice]:
        """The colors with which the action is legal are offered."""
        return {
            key: _Choice(drawing.chip(color), partial(then, color))
            if is_legal(self._state, action(color))
            else self._refused(action(color))
            for color, key in color_keys().items()
        }

    def ask_action(self) -> "Entry":
        actions, player = legal_actions(self._state), self._player
        choices = {key: self._refused(Hamster(player, int(key))) for key in _ROW_KEYS}
        choices |= {
            str(a.row): _Choice(_TAKE, partial(self._take, a.row, ())) for a in actions if isinstance(a, Hamster)
        }
        lay = _Choice(None, partial(self._refuse, message("entry.no-block", name=player)))
        if blocks := [action for action in actions if isinstance(action, Block)]:
            lay = _Choice(message("entry.lay"), partial(self._ask_color, blocks))
        score = self._refused(Score(player))
        if scores := [action for action in actions if isinstance(action, Score)]:
            score = _Choice(message("entry.score"), partial(self._ask_giver, scores))
        foul = _Choice(None, partial(self._refuse, message("entry.no-foul", name=player)))
        if any(is_legal(self._state, Foul(player, color)) for color in COLORS):
            foul = _Choice(message("entry.foul"), self._ask_foul)
        by_kind = {"entry.keys-to-lay": lay, "entry.keys-to-score": score} | (
            {"entry.keys-to-foul": foul} if self._live else {}
        )
        for kind, choice in by_kind.items():
            first, *others = words(kind).split()
            choices |= {first: choice} | dict.fromkeys(others, _Choice(None, choice.then))
        self._ask(Text.assemble(drawing.name(shortened(player, 16), self._state.seat), ":"), choices)
        return self

    def _take(self, row: int, refill: Cards) -> None:
        rows = refilled_rows(self._state, row)

        def with_rest_unknown(*cards: Color) -> Hamster:
            whole = refill + cards + unknown(len(rows) - len(refill) - len(cards))
            return Hamster(self._player, row, whole if set(whole) - {UNKNOWN} else None)

        skip = partial(self._done, with_rest_unknown())
        if not self._live or len(refill) == len(rows):
            skip()
            return
        choices = self._by_color(with_rest_unknown, lambda color: self._take(row, (*refill, color)))
        choices[" "] = _Choice(message("entry.skip"), partial(self._take, row, (*refill, UNKNOWN)))
        choices["enter"] = _Choice(message("entry.skip-all"), skip)
        so_far = Text("").join(Text.assemble(drawing.chip(card), " ") for card in refill)
        question = drawing.styled(message("entry.new-card", row=row, next=rows[len(refill)]), "bold", cards=so_far)
        self._asked.append(_Question(Text.assemble(question, "\n"), choices, skip))

    def _ask_color(self, blocks: list[Block]) -> None:
        by_color = {color: [block for block in blocks if block.color == color] for color in COLORS}
        choices = self._by_color(
            lambda color: by_color[color][0] if by_color[color] else Block(self._player, color, VALUE[color]),
            lambda color: self._ask_count(by_color[color]),
        )
        self._ask(message("entry.which-color"), choices)

    def _ask_count(self, blocks: list[Block]) -> None:
        # At a live table a block is always typed in three parts, so that this can be done without looking.
        if len(blocks) == 1 and not self._live:
            self._done(blocks[0])
            return
        color, choices = blocks[0].color, {}
        for sets, key in enumerate(_NUMBERS, 1):
            block = Block(self._player, color, sets * VALUE[color])
            label = message("entry.cards", count=block.count)
            choices[key] = _Choice(label, partial(self._done, block)) if block in blocks else self._refused(block)
        self._ask(message("entry.how-many"), choices)

    def _ask_giver(self, scores: list[Score]) -> None:
        if len(scores) == 1:
            self._done(scores[0])
            return
        choices = {
            str(number): _Choice(drawing.plain(score.giver or ""), partial(self._done, score))
            for number, score in enumerate(scores, 1)
        }
        self._ask(message("entry.who-gives"), choices)

    def _ask_foul(self) -> None:
        foul = partial(Foul, self._player)
        self._ask(message("entry.which-foul"), self._by_color(foul, lambda color: self._done(foul(color))))

    def ask_gift(self, giver: int, count: int, gift: Cards = ()) -> "Entry":
        """The giver's part of a score, where hamlog knows the hand."""
        player = self._state.players[giver]
        if len(gift) == count:
            self._done(Score(self._player, player.name, gift))
            return self
        choices = {
            key: _Choice(drawing.chip(color), partial(self.ask_gift, giver, count, (*gift, color)))
            for color, key in color_keys().items()
            if player.cards.count(color) > gift.count(color)
        }
        kind = "entry.give-more" if gift else "entry.give"
        scorer, name = shortened(self._player, 16), drawing.name(shortened(player.name, 16), giver)
        self._ask(drawing.styled(message(kind, scorer=scorer, count=count - len(gift)), "bold", name=name), choices)
        return self

    def ask_to_look(self, seat: int, then: Callable[[], None]) -> "Entry":
        """The curtain between two people who share a screen."""
        who = drawing.name(self._state.players[seat].name, seat)
        self._ask(drawing.styled(message("entry.pass"), name=who), {" ": _Choice(message("entry.show-hand"), then)})
        return self
