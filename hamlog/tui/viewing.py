"""`hamlog view`: stepping through a record, with its repairs, its review and side lines."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, redirect_stderr
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct
from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from hamlog.engine.moves import is_legal
from hamlog.engine.verdict import Step, standing, trace
from hamlog.formats import known
from hamlog.formats.log import jsonl
from hamlog.formats.saving import save
from hamlog.messages import Message, message
from hamlog.messages.speaking import words
from hamlog.messages.system import system_error
from hamlog.model.events import Action, Event
from hamlog.model.game import Game
from hamlog.model.strings import shortened
from hamlog.repair.edits import line_before
from hamlog.tui import drawing, entry, repairs
from hamlog.tui.dialogs import Form, Picker
from hamlog.tui.drawing import ACCENT, FAINT
from hamlog.tui.modes import MODAL_ACTIONS, Aside, Mode, Playing, Preview, SideLine, Stepping
from hamlog.tui.screen import TableScreen
from hamlog.tui.shelf import Shelf, Watch
from hamlog.tui.what_if import with_real_refill

if TYPE_CHECKING:
    from hamlog.bots.review import Rating
    from hamlog.repair.advice import Advice

_PACE = 0.8
_COSTLY = "#ff9d96"


class _Findings(Struct):
    """What the work in the background has found out about the record."""

    advice: "Advice | None" = None
    ratings: "dict[int, Rating]" = {}
    # The share that is done, while the review runs.
    reviewing: float | None = None


class ViewScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "play", "viewing.play", key_display="Space", tooltip="viewing.play-tip"),
        Binding("g", "go_to", show=False, priority=True, tooltip="viewing.go-tip"),
        Binding("v", "point_of_view", show=False, tooltip="viewing.view-tip"),
        Binding("p", "problem", "viewing.problem", tooltip="viewing.problem-tip"),
        Binding("w", "what_if", "viewing.what-if", tooltip="viewing.what-if-tip"),
        Binding("escape", "back", "viewing.back", tooltip="viewing.back-tip", key_display="Esc"),
        Binding("ctrl+s", "save", "viewing.save", tooltip="viewing.save-tip", key_display="^s"),
        Binding("r", "review", "viewing.review", tooltip="viewing.review-tip"),
        Binding("n", "next_costly", "viewing.next", tooltip="viewing.next-tip"),
        # Until there is a review, the key is not in the footer, but says why.
        Binding("n", "why_not", show=False),
        Binding("b", "better", show=False, tooltip="viewing.better-tip"),
        Binding("o", "pick", "viewing.open", tooltip="viewing.open-tip"),
        *(Binding(str(number), f"preview({number})", show=False) for number in range(1, 6)),
    ]

    def __init__(
        self,
        shelf: Shelf,
        game: Game,
        *,
        chosen: bool = True,
        seen_by: str | None = None,
        play_on: bool = False,
        follow: bool = False,
        effort: int | None = None,
    ) -> None:
        """Unless the game was `chosen`, an archive opens its picker, or with `follow` keeps to its last game."""
        super().__init__()
        self.seen_by, self.play_on = seen_by, play_on
        self._shelf, self._effort, self._chosen = shelf, effort, chosen
        self._following: Literal["this game", "the last game"] | None = None
        if follow:
            self._following = "this game" if chosen else "the last game"
        self._several = game.number > 1 or shelf.game(2) is not None
        # The game as it is in the file. What is shown depends on the mode.
        self.record = game
        self._mode: Mode = Stepping()
        self._findings = _Findings()

    def on_mount(self) -> None:
        self._clock = self.set_interval(_PACE, self._play_one, pause=True)
        self._open(self.record, None if self._following else 0)
        if self._following:
            self.set_interval(Watch.SECONDS, self._catch_up)
        elif self._several and not self._chosen:
            self.action_pick()

    def _switch(self, mode: Mode, game: Game, position: int | None) -> None:
        """The one place where the mode changes."""
        self._mode, self.branch = mode, mode.branch if isinstance(mode, SideLine) else None
        (self._clock.resume if isinstance(mode, Playing) else self._clock.pause)()
        self.set_class(isinstance(mode, Aside), "side-line")
        self.load(game, position)

    def _open(self, game: Game, position: int | None) -> None:
        self.workers.cancel_all()
        self.record, self._findings = game, _Findings()
        self._switch(Stepping(), game, position)
        if self.verdict.basis != "moves":
            self.action_last()
        for warning in self.verdict.cautions[:3]:
            self.tell(warning)
        if self.verdict.problem:
            repairs.search(self, game, self._advised)

    def _catch_up(self) -> None:
        if isinstance(self._mode, Aside) or not self._shelf.watch.changed():
            return
        game = self._shelf.last() if self._following == "the last game" else self._shelf.game(self.record.number)
        if game and (game.events, game.problem) != (self.record.events, self.record.problem):
            position = None if self.position == self.last else self.position
            # A line that is still being written is no cause for a warning.
            self._open(game.warned_of(), position)

    @property
    def _ratings(self) -> "dict[int, Rating]":
        """The review's ratings. A side line or a preview has none."""
        return {} if isinstance(self._mode, Aside) else self._findings.ratings

    def _steps(self, game: Game) -> list[Step]:
        """A game's steps with every card, whatever the point of view."""
        return trace(game, play_on=self.play_on)[0]

    def arrived(self) -> None:
        self.entry = None
        if isinstance(self._mode, SideLine) and self.position >= self._mode.branch:
            state = self._steps(self.game)[self.position].state
            self.entry = None if state.finished else entry.KeyEntry(state, self._try).ask_action()

    def load(self, game: Game, position: int | None = None) -> None:
        self.costly = {step for step, rating in self._ratings.items() if rating.is_mistake}
        super().load(game, position)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in MODAL_ACTIONS and action not in self._mode.actions:
            return False
        of_moves = self.verdict.basis == "moves" and bool(self.scenes)
        return {
            "play": of_moves,
            "go_to": of_moves,
            "point_of_view": of_moves,
            "problem": not self.verdict.valid or isinstance(self._mode, Preview),
            "what_if": of_moves,
            "review": of_moves and not self._ratings and self._findings.reviewing is None,
            "next_costly": bool(self.costly) or self._findings.reviewing is not None,
            "pick": self._several,
        }.get(action, True)

    def heading(self) -> Iterator[Text]:
        if label := self._mode.label:
            yield drawing.plain(label, f"bold {ACCENT}" if isinstance(self._mode, Aside) else ACCENT)
        if (share := self._findings.reviewing) is not None:
            yield drawing.plain(message("viewing.reviewing", share=share), ACCENT)
        elif self._following and not label:
            yield drawing.plain(message("viewing.following"), ACCENT)
        yield from super().heading()

    def words(self) -> Iterator[Text]:
        yield from super().words()
        advice = self._findings.advice
        if isinstance(self._mode, Preview) and advice:
            yield drawing.plain(repairs.in_full(advice.repairs[self._mode.number - 1]), FAINT)
        elif self.at_problem:
            yield from repairs.listed(advice, message("viewing.previews"), self.size.width)
        elif (rating := self._ratings.get(self.position)) and rating.is_mistake:
            yield drawing.styled(
                message("viewing.costly", advice=rating.advice), _COSTLY, key=Text("b", f"bold {ACCENT}")
            )
        elif rating:
            chances = (message("viewing.chance", name=shortened(n, 12), chance=c) for n, c in rating.chances.items())
            yield drawing.plain(message("viewing.chances", chances=tuple(chances)), FAINT)

    def chances(self) -> list[list[float]]:
        if not self._ratings:
            return []
        latest, rows = self._ratings[min(self._ratings)], []
        for step in range(len(self.scenes)):
            latest = self._ratings.get(step, latest)
            rows.append([100 * chance for chance in latest.chances.values()])
        return [list(series) for series in zip(*rows, strict=True)]

    def action_play(self) -> None:
        if isinstance(self._mode, Playing):
            self._switch(Stepping(), self.record, self.position)
        else:
            self._switch(Playing(), self.record, 0 if self.position == self.last else self.position)

    def _play_one(self) -> None:
        if isinstance(self._mode, Playing):
            self.action_step(1)
            if self.position == self.last:
                self.action_play()

    def action_go_to(self) -> None:
        def go(text: str) -> Message | None:
            if not (text.strip().isdecimal() and len(text) < 9 and int(text) <= self.last):
                return message("viewing.no-such-step", last=self.last)
            self.go(int(text))
            return None

        self.app.push_screen(Form(message("viewing.go-to"), {message("viewing.which-step", last=self.last): ""}, go))

    def action_point_of_view(self) -> None:
        views = [None, *self.scenes[0].step.state.names]
        self.seen_by = views[(views.index(self.seen_by) + 1) % len(views)]
        self.load(self.game, self.position)

    def action_pick(self) -> None:
        self.app.push_screen(Picker(self._shelf.to_choose_from()), self._picked)

    def _picked(self, game: Game | None) -> None:
        if game:
            self._following = self._following and "this game"
            self._open(game, 0)

    def action_problem(self) -> None:
        if isinstance(self._mode, Preview):
            edited = self._edited_steps(self._mode.number)
            self.go(min((step for step in edited if step > self.position), default=edited[0]))
        else:
            self.action_last()

    def _advised(self, advice: "Advice") -> None:
        self._findings.advice = advice
        self.redraw()

    def _edited_steps(self, number: int) -> list[int]:
        """In a repair's game, the steps at its edits."""
        repair = self._findings.advice.repairs[number - 1] if self._findings.advice else None
        if repair is None:
            return []
        lines = [line_before(repair.edits, repair.game.line(index)) for index in standing(repair.game.events)]
        firsts = ([step for step, line in enumerate(lines) if line >= edit.line][:1] for edit in repair.edits)
        return sorted({step for first in firsts for step in first or [len(lines) - 1]})

    def action_preview(self, number: int) -> None:
        advice = self._findings.advice
        if advice and number <= len(advice.repairs) and (self.at_problem or isinstance(self._mode, Preview)):
            self._switch(Preview(number), advice.repairs[number - 1].game, self._edited_steps(number)[0])

    def action_what_if(self) -> None:
        steps = self._steps(self.record)[: self.position + 1]
        if steps[-1].state.finished:
            self.tell(message("viewing.over-here"))
        else:
            self._show_side_line(SideLine(len(steps) - 1), [step.event for step in steps])

    def _show_side_line(self, mode: Mode, events: Sequence[Event]) -> None:
        self._switch(mode, Game(events, file=self.record.file, number=self.record.number), None)

    def _try(self, action: Action) -> None:
        steps = self._steps(self.game)[: self.position + 1]
        action = with_real_refill(action, steps[-1].state, self._steps(self.record))
        self._show_side_line(self._mode, [*(step.event for step in steps), action])

    def action_back(self) -> None:
        self._switch(Stepping(), self.record, self.branch)

    def action_save(self) -> None:
        def write(name: str) -> Message | None:
            if known.by_name(name) is not known.LOG:
                return message("viewing.log-name")
            try:
                save(str(Path(name).expanduser()), [jsonl.encode(self.game.events)], replace=False)
            except (OSError, ValueError, RuntimeError) as error:
                why = system_error(error) if isinstance(error, OSError) else message("viewing.bad-name")
                return message("viewing.cannot-write", name=name, why=why)
            self.tell(message("viewing.saved", name=name))
            return None

        if isinstance(self._mode, Aside):
            name = words(self._mode.file_name, stem=Path(self.record.file).name.partition(".")[0])
            self.app.push_screen(Form(message("viewing.save-as"), {message("viewing.file"): name}, write))

    def action_review(self) -> None:
        self._reviewed(0, [])
        self.refresh_bindings()
        self._review(trace(self.record)[0])

    @work(thread=True)
    def _review(self, steps: list[Step]) -> None:
        from hamlog.bots import review
        from hamlog.parallel import mapped

        positions, ratings = review.positions(steps, effort=self._effort or review.EFFORT), []
        # Forking beside threads is unsafe, and spawning needs the real standard error, which Textual hides.
        with closing(mapped(review.rate, positions, None, start_method="spawn")) as rated:
            with redirect_stderr(sys.__stderr__):
                first = list(islice(rated, 1))
            for rating in chain(first, rated):
                if get_current_worker().is_cancelled:
                    return
                ratings.append(rating)
                self.app.call_from_thread(self._reviewed, len(ratings) / len(positions), [])
        self.app.call_from_thread(self._reviewed, None, ratings)
        if doubt := review.caveat(steps) if ratings else message("viewing.nothing-to-review"):
            self.app.call_from_thread(self.tell, doubt)

    def _reviewed(self, share: float | None, ratings: "list[Rating]") -> None:
        self._findings.reviewing, self._findings.ratings = share, {rating.step: rating for rating in ratings}
        if share is None:
            self.load(self.game, self.position)
        else:
            self.redraw()

    def action_next_costly(self) -> None:
        if self._is_reviewed() and self.costly:
            self.go(min((step for step in self.costly if step > self.position), default=min(self.costly)))

    def action_why_not(self) -> None:
        self._is_reviewed()

    def _is_reviewed(self) -> bool:
        """If not, it says so."""
        if not self._ratings:
            self.tell(
                message("viewing.review-first" if self._findings.reviewing is None else "viewing.still-reviewing")
            )
        return bool(self._ratings)

    def action_better(self) -> None:
        if not self._is_reviewed():
            return
        if (rating := self._ratings.get(self.position)) is None or rating.best == rating.played:
            self.tell(message("viewing.no-better"))
            return
        self.go(self.position - 1)
        if is_legal(self._steps(self.record)[self.position].state, rating.best):
            self.action_what_if()
            self._try(rating.best)
        else:
            self.tell(message("viewing.better-does-not-fit"))
