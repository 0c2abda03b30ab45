"""Entering an action by single keys. Each question offers only what the engine says can be legal."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from rich.text import Text

from hamlog.engine.moves import is_legal, legal_actions
from hamlog.engine.rules import blocked_colors, refilled_rows
from hamlog.model.cards import COLORS, UNKNOWN, VALUE, Cards, Color, unknown
from hamlog.model.events import Action, Block, Foul, Hamster, Score
from hamlog.model.state import State
from hamlog.model.words import counted, shortened
from hamlog.tui import drawing
from hamlog.tui.drawing import ACCENT

# Capitals are the dark shades. No action has one of these keys, so the next action can cut a refill short.
COLOR_KEYS: dict[Color, str] = dict(zip(COLORS, "gGbByor", strict=True))
KEYS = [
    ("1 to 8", "Take that row"),
    ("l  s", "Lay a block, or score"),
    ("g G b B", "Light and dark green, light and dark blue"),
    ("y o r", "Yellow, orange, red"),
    ("Backspace", "One key back"),
]
_ACTION_KEYS = frozenset("12345678lsf")
_NUMBERS = "1234567890+"


class _Choice(Struct, frozen=True):
    label: Text | str
    then: Callable[[], object]


class Entry:
    """Asks until it has a whole action, and hands that to `done`."""

    def __init__(self, state: State, done: Callable[[Action], None], *, live: bool = False) -> None:
        """At a `live` table the refill is asked for, and fouls happen."""
        self._state = state
        self._done = done
        self._live = live
        self._player = state.players[state.seat].name
        self._asked: list[tuple[Text, dict[str, _Choice]]] = []

    def press(self, key: str) -> bool:
        """Whether the key was this entry's."""
        if key in ("backspace", "escape") and len(self._asked) > 1:
            del self._asked[-1 if key == "backspace" else 1 :]
        elif choice := self._asked[-1][1].get(key):
            choice.then()
        else:
            # In the middle of a question, a slip of the finger must not set off some other command.
            return len(self._asked) > 1 and len(key) == 1 and key not in "q?"
        return True

    def finish_take(self, key: str | None = None) -> None:
        """If a refill is being entered and the key begins something else, the rest of the refill is unknown."""
        if (key is None or key in _ACTION_KEYS) and (skip := self._asked[-1][1].get("enter")):
            skip.then()

    def prompt(self) -> Text:
        question, choices = self._asked[-1]
        rows = "".join(key for key, choice in choices.items() if choice.label == "take")
        parts = [Text.assemble((rows if len(rows) < 8 else "1-8", f"bold {ACCENT}"), "\xa0take")] if rows else []
        for key, choice in choices.items():
            if choice.label != "take":
                parts.append(
                    Text.assemble(
                        ({" ": "Space", "enter": "Enter"}.get(key, key), f"bold {ACCENT}"), "\xa0", choice.label
                    )
                )
        return Text("  ").join([question, *parts])

    def _ask(self, question: str | Text, choices: dict[str, _Choice]) -> None:
        self._asked.append((drawing.plain(question, "bold") if isinstance(question, str) else question, choices))

    def ask_action(self) -> "Entry":
        actions = legal_actions(self._state)
        choices = {
            str(a.row): _Choice("take", partial(self._take, a.row, ())) for a in actions if isinstance(a, Hamster)
        }
        if blocks := [action for action in actions if isinstance(action, Block)]:
            choices["l"] = _Choice("lay a block", partial(self._ask_color, blocks))
        if scores := [action for action in actions if isinstance(action, Score)]:
            choices["s"] = _Choice("score", partial(self._ask_giver, scores))
        if self._live and blocked_colors(self._state):
            choices["f"] = _Choice("foul", self._ask_foul)
        self._ask(Text.assemble(drawing.name(shortened(self._player, 16), self._state.seat), ":"), choices)
        return self

    def _take(self, row: int, refill: Cards) -> None:
        rows = refilled_rows(self._state, row)

        def with_rest_unknown(cards: Cards) -> Hamster:
            whole = cards + unknown(len(rows) - len(cards))
            return Hamster(self._player, row, whole if set(whole) - {UNKNOWN} else None)

        if not self._live or len(refill) == len(rows):
            self._done(with_rest_unknown(refill))
            return
        choices = {
            key: _Choice(drawing.chip(color), partial(self._take, row, (*refill, color)))
            for color, key in COLOR_KEYS.items()
            if is_legal(self._state, with_rest_unknown((*refill, color)))
        }
        choices[" "] = _Choice("skip", partial(self._take, row, (*refill, UNKNOWN)))
        choices["enter"] = _Choice("skip all", partial(self._done, with_rest_unknown(refill)))
        so_far = Text(" ").join(map(drawing.chip, refill))
        question = Text.assemble(
            (f"Take {row} + ", "bold"), so_far, (f"{' ' * bool(refill)}new card for row {rows[len(refill)]}?\n", "bold")
        )
        self._ask(question, choices)

    def _ask_color(self, blocks: list[Block]) -> None:
        by_color = {color: [block for block in blocks if block.color == color] for color in COLORS}
        self._ask(
            "Lay which color?",
            {
                COLOR_KEYS[color]: _Choice(drawing.chip(color), partial(self._ask_count, some))
                for color, some in by_color.items()
                if some
            },
        )

    def _ask_count(self, blocks: list[Block]) -> None:
        # At a live table a block is always three keys, so that it can be typed without looking.
        if len(blocks) == 1 and not self._live:
            self._done(blocks[0])
            return
        choices = {
            _NUMBERS[block.count // VALUE[block.color] - 1]: _Choice(
                f"({counted(block.count, 'card')})", partial(self._done, block)
            )
            for block in blocks
        }
        self._ask("How many sets?", choices)

    def _ask_giver(self, scores: list[Score]) -> None:
        if len(scores) == 1:
            self._done(scores[0])
            return
        choices = {
            str(number): _Choice(drawing.plain(score.giver or ""), partial(self._done, score))
            for number, score in enumerate(scores, 1)
        }
        self._ask("Who gives?", choices)

    def _ask_foul(self) -> None:
        choices = {
            COLOR_KEYS[color]: _Choice(drawing.chip(color), partial(self._done, Foul(self._player, color)))
            for color in blocked_colors(self._state)
        }
        self._ask("Which blocked color was laid?", choices)

    def ask_gift(self, giver: int, count: int, gift: Cards = ()) -> "Entry":
        """The giver's part of a score, where hamlog knows the hand."""
        player = self._state.players[giver]
        if len(gift) == count:
            self._done(Score(self._player, player.name, gift))
            return self
        choices = {
            key: _Choice(drawing.chip(color), partial(self.ask_gift, giver, count, (*gift, color)))
            for color, key in COLOR_KEYS.items()
            if player.cards.count(color) > gift.count(color)
        }
        missing = counted(count - len(gift), "more card" if gift else "card")
        asked = f", {shortened(self._player, 16)} scores: give {missing}."
        self._ask(Text.assemble(drawing.name(shortened(player.name, 16), giver), drawing.plain(asked, "bold")), choices)
        return self

    def ask_to_look(self, seat: int, then: Callable[[], None]) -> "Entry":
        """The curtain between two people who share a screen."""
        who = drawing.name(self._state.players[seat].name, seat)
        self._ask(Text.assemble("Pass the keyboard to ", who, "."), {" ": _Choice("show my hand", then)})
        return self
