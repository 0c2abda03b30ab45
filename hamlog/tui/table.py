"""The table: eight rows in a ring around the draw pile, and the players' seats."""

from rich.text import Text
from textual.app import ComposeResult
from textual.events import Resize
from textual.widget import Widget

from hamlog.engine.rules import blocked_colors
from hamlog.messages import message
from hamlog.messages.speaking import words
from hamlog.model.cards import in_order
from hamlog.model.state import State
from hamlog.model.strings import shortened
from hamlog.story.scenes import Scene, outcome, to_play
from hamlog.tui import drawing
from hamlog.tui.canvas import Canvas
from hamlog.tui.drawing import ACCENT, FAINT

# Clockwise from the top left. The draw pile lies in the middle.
_RING = (1, 2, 3, 8, None, 4, 7, 6, 5)
_AT_A_GLANCE = 4
_BORDERED_HEIGHT = 9
_FIGURES = "screen.blockade", "output.pile", "screen.score"


class Place(Canvas):
    """One row of cards; or, with no number, the draw pile."""

    def __init__(self, row: int | None) -> None:
        super().__init__(id=f"row-{row}" if row else "draw")
        self.row = row
        self.scene: Scene | None = None
        self._frame: tuple[str, int] | None = None

    def show(self, scene: Scene) -> None:
        self.scene = scene
        if self.row:
            count = len(scene.step.state.rows[self.row - 1])
            look = (
                "taken"
                if self.row == scene.taken_row
                else "refilled"
                if self.row in scene.refilled
                else ""
                if count
                else "empty"
            )
            if self._frame != (look, count):
                self._frame = look, count
                self.set_classes(look)
                number = f"{self.row} +1" if look == "refilled" else str(self.row)
                self.border_title = words("screen.taken", row=self.row) if look == "taken" else number
                self.border_subtitle = words("common.cards", count=count) if count > _AT_A_GLANCE else ""
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        if self.scene is None:
            return []
        state = self.scene.step.state
        flat = self.parent is not None and self.parent.has_class("flat")
        # Without a border there is no title to hold the number.
        label = Text.assemble((f" {self.row or ' '} " if flat else "", "bold"))
        if self.row is None:
            lines = _draw_pile(state.draw, 1 if flat else height)
        else:
            cards = state.rows[self.row - 1]
            new = frozenset([len(cards) - 1] if self.row in self.scene.refilled else [])
            lines = drawing.cards(cards, width - len(label), 1 if flat else height, new) or [
                Text.assemble((words("output.empty"), FAINT))
            ]
        if flat:
            return [label + lines[0]]
        margin = " " * ((width - max(map(len, lines))) // 2)
        return [Text()] * ((height - len(lines)) // 2) + [Text.assemble(margin, line) for line in lines]


def _draw_pile(count: int, height: int) -> list[Text]:
    back = "bold #f3e3c3 on #7a4a21" if count else FAINT
    if height < 3:
        return [Text.assemble((f" {count} ", back), " ", words("pages.to-draw"))]
    lines = [""] * min(5, height - 1)
    lines[(len(lines) - 1) // 2] = str(count)
    label = drawing.plain(message("screen.draw-pile"), FAINT)
    margin = " " * ((len(label) - 7) // 2)
    return [*(Text.assemble(margin, (f"{line:^7}", back)) for line in lines), label]


class Ring(Widget):
    def compose(self) -> ComposeResult:
        yield from map(Place, _RING)

    def on_resize(self, event: Resize) -> None:
        self.set_class(event.size.height < _BORDERED_HEIGHT, "flat")
        # Equal heights, so that a card is as large in one row as in any other.
        self.styles.grid_rows = str(max(1, event.size.height // 3))

    def show(self, scene: Scene) -> None:
        self.display = scene.step.state.reported is None
        for place in self.query_children(Place):
            place.show(scene)


class Seats(Canvas):
    """Each player's hand, blockade, pile and score."""

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.marks_winners = True

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.styles.height = 1 + len(scene.step.state.players) * self._pitch()
        self.redraw()

    def _pitch(self) -> int:
        """Lines for each seat: room for large cards where the ring has enough too."""
        seats = len(self.scene.step.state.players) if self.scene else 0
        spare = self.screen.size.height - 24
        return 4 if spare >= 4 * seats else 2 if spare >= 2 * seats else 1

    def draw(self, width: int, height: int) -> list[Text]:
        if self.scene is None:
            return []
        state = self.scene.step.state
        player, hand, figures = words("output.player"), words("output.hand"), " ".join(map(words, _FIGURES))
        name_width = min(max(drawing.plain(name).cell_len for name in (*state.names, player)), max(7, width // 7))
        hand_width = max(4, width - name_width - len(figures) - 8)
        lines = [Text.assemble((f"  {player:{name_width}} {hand:{hand_width + 3}} {figures} ", FAINT))]
        for seat in range(len(state.players)):
            lines += self._seat(self.scene, seat, name_width, hand_width)
        return lines

    def _seat(self, scene: Scene, seat: int, name_width: int, hand_width: int) -> list[Text]:
        state, pitch = scene.step.state, self._pitch()
        player, score = state.players[seat], state.scores[seat]
        hand = in_order(player.cards)
        new = scene.gained_in(seat, hand)
        cards = drawing.cards(() if state.reported else hand, hand_width, max(1, pitch - 1), new)
        cards += [Text() for _ in range(pitch - len(cards))]
        middle = 1 if pitch == 4 else 0
        if middle and not cards[1].plain:
            cards[0], cards[1] = cards[1], cards[0]

        def figure(field: str, width: int) -> Text:
            value = getattr(score, field)
            changed = scene.changes(field, seat)
            return Text.assemble(
                (
                    f"{'-' if value is None else value:>{width}}",
                    f"bold {ACCENT}" if changed else "bold" * (field == "score"),
                )
            )

        winners = state.winners if self.marks_winners else ()
        marker = "★" if player.name in winners else "▶" if player.name == state.turn else " "
        left = Text.assemble(
            (f"{marker} ", ACCENT), drawing.name(player.name, seat, name_width), " ", figure("hand", 2), " "
        )
        top = drawing.chip(player.top) if player.top else "  "
        blockade, pile, total = (len(words(kind)) + 1 for kind in _FIGURES)
        right = Text.assemble(
            " " * (blockade - 5), top, figure("blockade", 3), figure("pile", pile), figure("score", total)
        )
        for line in cards:
            line.pad_right(hand_width - len(line))
        return [
            Text.assemble(left, line, right) if index == middle else Text.assemble(" " * left.cell_len, line)
            for index, line in enumerate(cards)
        ]


def status(state: State) -> Text:
    """Whose turn, which action, and what they may not lay."""
    if state.turn is None:
        return drawing.plain(outcome(state), f"bold {ACCENT}")
    blocked = [drawing.chip(color) for color in in_order(blocked_colors(state))]
    return Text.assemble(
        drawing.styled(to_play(state), name=drawing.name(shortened(state.turn, 24), state.seat)),
        (f"   {words('pages.blocked')} ", FAINT),
        Text(" ").join(blocked) if blocked else words("screen.none-blocked"),
    )
