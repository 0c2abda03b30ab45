"""What every mode shares: the table with its move list and chart, and the keys that step through a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import Key
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from hamlog.engine.sight import ONLOOKER
from hamlog.engine.verdict import Verdict, trace
from hamlog.messages import Message, message
from hamlog.messages.speaking import words
from hamlog.model.events import Block, Hamster
from hamlog.model.game import Game
from hamlog.model.strings import shortened
from hamlog.story import scenes as story
from hamlog.story.scenes import Scene
from hamlog.tui import drawing
from hamlog.tui.dialogs import Help
from hamlog.tui.drawing import ACCENT, ALARM, FAINT
from hamlog.tui.entry import KeyEntry
from hamlog.tui.sidebar import ChartPanel, MoveList
from hamlog.tui.table import Ring, Seats, status

# A line of the move list also has the turn, a name and a mark.
_BESIDE_A_MOVE = 12
_LONGEST_MOVE = Block("", "dark_green", 1)
_TAKE = Hamster("", 1)
_NEW_CARDS = " LGLGLG"


def _worded(binding: Binding) -> Binding:
    description, tooltip = (kind and words(kind) for kind in (binding.description, binding.tooltip))
    display = binding.key_display and drawing.key_name(binding.key_display)
    return replace(binding, description=description, tooltip=tooltip, key_display=display)


class TableScreen(Screen[None]):
    """Shows one step of a game. What is shown follows from the game and the step alone."""

    AUTO_FOCUS = ""
    # Descriptions and tooltips are kinds of message. Each key's tooltip is its line in the help.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", "screen.step", key_display="←→", tooltip="screen.step-tip"),
        Binding("up,pageup", "turn(-1)", show=False),
        Binding("down,pagedown", "turn(1)", show=False, key_display="↑↓", tooltip="screen.turn-tip"),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False, key_display="Home End", tooltip="screen.jump-tip"),
        Binding("question_mark", "help", "screen.help", key_display="?", tooltip="screen.help-tip"),
        Binding("q", "leave", "screen.quit", tooltip="screen.quit-tip"),
        Binding("ctrl+c", "leave", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.game = Game(())
        self.verdict = Verdict(None)
        self.scenes: list[Scene] = []
        # A broken game has one position beyond its scenes: the problem.
        self.position = 0
        self.seen_by: str | None = None
        self.play_on = False
        self.entry: KeyEntry | None = None
        # Where a side line leaves the game, and the steps that a review calls costly.
        self.branch: int | None = None
        self.costly: set[int] = set()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal(id="main"):
            with Vertical(id="table"):
                yield Ring()
                yield Seats()
            with Vertical(id="side") as side:
                moves = words(story.brief(_LONGEST_MOVE)), words(story.brief(_TAKE)) + _NEW_CARDS
                side.styles.min_width = _BESIDE_A_MOVE + max(map(len, moves))
                yield MoveList()
                yield ChartPanel("scores")
                yield ChartPanel("chances", percent=True)
        yield Static(id="status")
        with VerticalScroll(id="words", can_focus=False):
            yield Static(id="sentence")
        yield Footer(compact=True)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """What the footer shows. Bindings are declared before the user's language is known."""
        active = super().active_bindings
        for key, entry in active.items():
            if entry.node is self and entry.binding.tooltip:
                binding = _worded(entry.binding)
                active[key] = entry._replace(binding=binding, tooltip=binding.tooltip)
        return active

    @property
    def last(self) -> int:
        return max(0, len(self.scenes) - self.verdict.valid)

    @property
    def at_problem(self) -> bool:
        return not self.verdict.valid and self.position == len(self.scenes)

    @property
    def scene(self) -> Scene | None:
        return self.scenes[min(self.position, len(self.scenes) - 1)] if self.scenes else None

    def load(self, game: Game, position: int | None = None) -> None:
        """Show a game at a position; by default, its last."""
        self.game = game
        if self.seen_by and game.start and self.seen_by not in game.start.players:
            self.seen_by = None
        steps, self.verdict = trace(game, seen_by=self.seen_by, play_on=self.play_on)
        self.scenes = story.scenes(steps)
        later = (
            story.after_problem(game, len(steps)) or [(0, message("pages.the-problem"))] if self.verdict.problem else []
        )
        self.query_one(MoveList).list_moves(self.scenes, later, branch=self.branch, costly=self.costly)
        scores = [[line.score for line in step.state.scores] for step in steps if not steps[-1].state.reported]
        names = game.start.players if game.start else ()
        self.query_one("#scores", ChartPanel).set_series(list(zip(*scores, strict=True)), names)
        self.query_one("#chances", ChartPanel).set_series(self.chances(), names)
        self.query_one("#table").visible = bool(steps)
        self.go(self.last if position is None else position)

    def go(self, position: int) -> None:
        self.position = max(0, min(position, self.last))
        self.arrived()
        self.redraw()

    def redraw(self) -> None:
        if scene := self.scene:
            if self.at_problem:
                scene = Scene(scene.step, scene.sentence, scene.brief, scene.turn)
            self.query_one(Ring).show(scene)
            # The moves of a broken game may reach its end, but nobody has won it.
            self.query_one(Seats).marks_winners = self.verdict.valid
            is_void = scene.step.state.finished and not self.verdict.valid
            self.query_one(Seats).show(scene)
            line = drawing.plain(message("pages.no-winner"), FAINT) if is_void else status(scene.step.state)
            self.query_one("#status", Static).update(line, layout=False)
        self.query_one("#title", Static).update(Text("  ").join(self.heading()), layout=False)
        # Wrapped here, since a height that Textual has to work out costs a layout and two more frames.
        lines = Text("\n").join(self.words()).wrap(self.app.console, max(10, self.size.width - 3))
        sentence = self.query_one("#sentence", Static)
        sentence.styles.height = max(2, len(lines))
        sentence.update(Text("\n").join(lines), layout=False)
        self.query_one("#words").set_class(self.at_problem, "problem")
        self.query_one(MoveList).follow(self.position)
        for chart in self.query(ChartPanel):
            chart.mark(self.position)

    def arrived(self) -> None:
        """The game or the position has changed, and is about to be drawn."""

    def chances(self) -> list[list[float]]:
        return []

    def heading(self) -> Iterator[Text]:
        position = message("screen.position", step=self.position, last=len(self.scenes) - 1)
        yield drawing.plain(message("screen.problem") if self.at_problem else position, "bold")
        if self.seen_by not in (None, ONLOOKER):
            yield drawing.plain(message("screen.seen-by", name=shortened(self.seen_by or "", 16)), ACCENT)
        if self.verdict.problem and not self.at_problem:
            yield drawing.plain(message("screen.broken-at", line=self.verdict.problem.line), f"bold {ALARM}")
        yield drawing.plain(story.title(self.game), FAINT)

    def words(self) -> Iterator[Text]:
        """The lines below the table."""
        if self.at_problem and (problem := self.verdict.problem):
            spot = problem.said.spot
            tab = spot and spot.tab
            kind = "screen.on-tab-and-line" if tab else "screen.on-line"
            where = words(kind, tab=tab, line=problem.line, code=problem.code) if problem.line else f"{problem.code}:"
            yield Text.assemble(drawing.plain(where, f"bold {ALARM}"), " ", drawing.plain(problem.said))
            if problem.text:
                yield drawing.plain(shortened(problem.text, max(20, self.size.width - 3)), FAINT)
        elif self.scene:
            yield drawing.plain(shortened(words(self.scene.sentence), 600))
        if self.entry:
            yield self.entry.prompt()

    def tell(self, what: Message | str, *, error: bool = False) -> None:
        text = drawing.plain(what.located() if isinstance(what, Message) else what).plain
        self.notify(text, severity="error" if error else "information", markup=False)

    def on_resize(self) -> None:
        if self.scenes or self.verdict.problem:
            self.redraw()

    def on_key(self, event: Key) -> None:
        """An entry in progress has the first call on a key."""
        if self.entry and self.entry.press(event.character if event.is_printable and event.character else event.key):
            event.stop()
            event.prevent_default()
            self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.go(event.option_index)

    def action_step(self, by: int) -> None:
        self.go(self.position + by)

    def action_turn(self, by: int) -> None:
        """To the end of the next or the previous turn."""
        ends = [0, *(scene.step.number - 1 for scene in self.scenes if scene.opens_turn), self.last]
        self.go(
            min(
                (end for end in ends if (end - self.position) * by > 0), key=lambda end: end * by, default=self.position
            )
        )

    def action_first(self) -> None:
        self.go(0)

    def action_last(self) -> None:
        self.go(self.last)

    def action_leave(self) -> None:
        self.app.exit()

    def action_help(self) -> None:
        kinds = [kind for kind in type(self).__mro__[::-1] if issubclass(kind, TableScreen)]
        bindings = [_worded(binding) for kind in kinds for binding in vars(kind).get("BINDINGS", ())]
        keys = {binding.key_display or binding.key: binding.tooltip for binding in bindings if binding.tooltip}
        self.app.push_screen(Help([*self.entry_keys(), *keys.items()]))

    def entry_keys(self) -> Sequence[tuple[Message | str, Message | str]]:
        return []
