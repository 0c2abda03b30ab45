"""`hamlog view`: stepping through a record, with its fixes, its review and side lines."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, redirect_stderr
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from hamlog.engine.moves import is_legal
from hamlog.engine.verdict import Step, standing, trace
from hamlog.formats.log import jsonl
from hamlog.formats.saving import save
from hamlog.model.events import Action, Event
from hamlog.model.game import Game
from hamlog.model.words import shortened
from hamlog.tui import drawing, entry
from hamlog.tui.dialogs import Picker, Question
from hamlog.tui.drawing import ACCENT, FAINT
from hamlog.tui.screen import TableScreen
from hamlog.tui.shelf import Shelf, Watch
from hamlog.tui.what_if import with_real_refill

if TYPE_CHECKING:
    from hamlog.bots.review import Rating
    from hamlog.repair.search import Repair

_PACE = 0.8


class ViewScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "play", "Play", key_display="Space", tooltip="Play or pause"),
        Binding("g", "go_to", "Go", tooltip="Go to a step"),
        Binding("v", "point_of_view", "View", tooltip="Everything known, or what one player saw"),
        Binding("p", "problem", "Problem", tooltip="Jump to the problem; there, 1 to 5 preview a fix"),
        Binding("w", "what_if", "What if", tooltip="What if: 1 to 8 take a row, l lays, s scores"),
        Binding("escape", "back", "Return", tooltip="Return from a side line or a preview", key_display="Esc"),
        Binding("ctrl+s", "save", "Save", tooltip="Save the side line or the preview as a new log", key_display="^s"),
        Binding("r", "review", "Review", tooltip="Review the game in the background"),
        Binding("n", "next_costly", "Next ?", tooltip="To the next costly move of the review"),
        Binding("b", "better", "Better", show=False, tooltip="Open the better move as a side line"),
        Binding("o", "pick", "Open", tooltip="Open another game of the file"),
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
        self._shelf, self._follow, self._effort = shelf, follow, effort
        self._pick, self._on_last = not chosen and not follow, not chosen and follow
        self._several = game.number > 1 or shelf.game(2) is not None
        # The game as it is in the file. What is shown may be a side line, or a preview of a fix.
        self.record = game
        self._previewed: int | None = None
        self._repair: Repair | None = None
        self._ratings: dict[int, Rating] = {}
        self._reviewing: str | None = None
        self._playing = False

    def on_mount(self) -> None:
        self._timer = self.set_interval(_PACE, self._play_one, pause=True)
        self._open(self.record, None if self._follow else 0)
        if self._follow:
            self.set_interval(Watch.SECONDS, self._catch_up)
        if self._pick and self._several:
            self.action_pick()

    def _open(self, game: Game, position: int | None) -> None:
        self.workers.cancel_all()
        self.record, self.branch, self._previewed = game, None, None
        self._repair, self._ratings, self._reviewing, self.costly = None, {}, None, set()
        self.load(game, position)
        if self.verdict.basis != "moves":
            self.action_last()
        for warning in self.verdict.warnings[:3]:
            self.tell(warning)
        if self.verdict.problem:
            self._find_fixes(game)

    def _catch_up(self) -> None:
        if self._aside or not self._shelf.watch.changed():
            return
        game = self._shelf.last() if self._on_last else self._shelf.game(self.record.number)
        if game and (game.events, game.problem) != (self.record.events, self.record.problem):
            position = None if self.position == self.last else self.position
            # A line that is still being written is no cause for a warning.
            self._open(replace(game, warnings=()), position)

    @property
    def _aside(self) -> bool:
        return self.branch is not None or self._previewed is not None

    def _steps(self, game: Game) -> list[Step]:
        """With every card, whatever the point of view."""
        return trace(game, play_on=self.play_on)[0]

    def arrived(self) -> None:
        self.set_class(self._aside, "side-line")
        self.entry = None
        if self.branch is not None and self.position >= self.branch:
            state = self._steps(self.game)[self.position].state
            self.entry = None if state.finished else entry.Entry(state, self._try).ask_action()

    def load(self, game: Game, position: int | None = None) -> None:
        self.costly = set() if self._aside else {step for step, rating in self._ratings.items() if rating.is_mistake}
        super().load(game, position)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        of_moves = self.verdict.basis == "moves" and bool(self.scenes)
        return {
            "play": of_moves and self.branch is None,
            "go_to": of_moves and not self._aside,
            "point_of_view": of_moves,
            "problem": not self.verdict.valid,
            "what_if": of_moves and not self._aside,
            "back": self._aside,
            "save": self._aside,
            "review": of_moves and not (self._aside or self._ratings or self._reviewing),
            "next_costly": bool(self.costly),
            "pick": self._several and not self._aside,
        }.get(action, True)

    def heading(self) -> Iterator[Text]:
        if self._aside:
            what = (
                f"WHAT IF, from step {self.branch}" if self._previewed is None else f"PREVIEW of fix {self._previewed}"
            )
            yield Text.assemble((what, f"bold {ACCENT}"))
        if doing := self._reviewing or ("playing" if self._playing else "following" if self._follow else ""):
            yield Text.assemble((doing, ACCENT))
        yield from super().heading()

    def words(self) -> Iterator[Text]:
        yield from super().words()
        if self.at_problem:
            yield from self._fix_lines()
        elif not self._aside and (rating := self._ratings.get(self.position)):
            if rating.is_mistake:
                yield Text.assemble(
                    drawing.plain(f"Costly: {rating.advice}. ", "#ff9d96"), ("b", f"bold {ACCENT}"), " tries it."
                )
            else:
                yield drawing.plain(
                    "Chances: "
                    + ", ".join(f"{shortened(name, 12)} {chance:.0%}" for name, chance in rating.chances.items()),
                    FAINT,
                )

    def _fix_lines(self) -> Iterator[Text]:
        if self._repair is None:
            return
        from hamlog.repair.reports import remarks, summary

        for number, fix in enumerate(self._repair.fixes, 1):
            text = shortened(f"{summary(self.record, fix)} ({fix.why})", max(20, self.size.width - 6))
            yield Text.assemble((f"{number} ", f"bold {ACCENT}"), drawing.plain(text))
        hint = ["A fix's number previews it."] if self._repair.fixes else []
        yield drawing.plain(" ".join([*hint, *remarks(self._repair)]), FAINT)

    def chances(self) -> list[list[float]]:
        if self._aside or not self._ratings:
            return []
        latest, rows = self._ratings[min(self._ratings)], []
        for step in range(len(self.scenes)):
            latest = self._ratings.get(step, latest)
            rows.append([100 * chance for chance in latest.chances.values()])
        return [list(series) for series in zip(*rows, strict=True)]

    def action_play(self) -> None:
        self._playing = not self._playing
        (self._timer.resume if self._playing else self._timer.pause)()
        self.go(0 if self._playing and self.position == self.last else self.position)

    def _play_one(self) -> None:
        self.action_step(1)
        if self.position == self.last and self._playing:
            self.action_play()

    def action_go_to(self) -> None:
        def go(text: str) -> str | None:
            if not (text.strip().isdecimal() and len(text) < 9 and int(text) <= self.last):
                return f"The steps go from 0 to {self.last}."
            self.go(int(text))
            return None

        self.app.push_screen(Question("Go to", {f"Step, from 0 to {self.last}": ""}, go))

    def action_point_of_view(self) -> None:
        views = [None, *self.scenes[0].step.state.names]
        self.seen_by = views[(views.index(self.seen_by) + 1) % len(views)]
        self.load(self.game, self.position)

    def action_pick(self) -> None:
        self.app.push_screen(Picker(self._shelf.games()), self._picked)

    def _picked(self, game: Game | None) -> None:
        if game:
            self._on_last = False
            self._open(game, 0)

    def action_problem(self) -> None:
        self.action_last()

    @work(thread=True)
    def _find_fixes(self, game: Game) -> None:
        from hamlog.repair.search import find_fixes

        repair = find_fixes(game)
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._found, repair)

    def _found(self, repair: "Repair | None") -> None:
        self._repair = repair
        self.redraw()

    def action_preview(self, number: int) -> None:
        if self._repair and number <= len(self._repair.fixes) and (self.at_problem or self._previewed):
            from hamlog.repair.search import mended

            change, self._previewed = self._repair.fixes[number - 1].change, number
            self.load(mended(self.record, change), list(standing(self.record.events)).index(change.before))

    def action_what_if(self) -> None:
        steps = self._steps(self.record)[: self.position + 1]
        if steps[-1].state.finished:
            self.tell("The game is over here. Step back to try something else.")
            return
        if self._playing:
            self.action_play()
        self.branch = len(steps) - 1
        self._show_side_line([step.event for step in steps])

    def _show_side_line(self, events: Sequence[Event]) -> None:
        self.load(Game(events, file=self.record.file, number=self.record.number))

    def _try(self, action: Action) -> None:
        steps = self._steps(self.game)[: self.position + 1]
        action = with_real_refill(action, steps[-1].state, self._steps(self.record))
        self._show_side_line([*(step.event for step in steps), action])

    def action_back(self) -> None:
        position, self.branch, self._previewed = self.branch, None, None
        self.load(self.record, position)

    def action_save(self) -> None:
        def write(name: str) -> str | None:
            if not name.lower().endswith((".jsonl", ".jsonl.gz")):
                return "A log's name ends in .jsonl."
            try:
                save(str(Path(name).expanduser()), [jsonl.encode(self.game.events)], replace=False)
            except (OSError, ValueError, RuntimeError) as error:
                return f"Cannot write {name}: {getattr(error, 'strerror', None) or error}."
            self.tell(f"Saved as {name}.")
            return None

        name = f"{Path(self.record.file).name.partition('.')[0]}-{'mended' if self._previewed else 'what-if'}.jsonl"
        self.app.push_screen(Question("Save as a new log", {"File": name}, write))

    def action_review(self) -> None:
        self._reviewed("reviewing", [])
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
                self.app.call_from_thread(self._reviewed, f"reviewing {len(ratings) / len(positions):.0%}", [])
        self.app.call_from_thread(self._reviewed, None, ratings)
        if doubt := review.caveat(steps) if ratings else "This record has no moves to review.":
            self.app.call_from_thread(self.tell, doubt)

    def _reviewed(self, progress: str | None, ratings: "list[Rating]") -> None:
        self._reviewing, self._ratings = progress, {rating.step: rating for rating in ratings}
        if progress:
            self.redraw()
        else:
            self.load(self.game, self.position)

    def action_next_costly(self) -> None:
        self.go(min((step for step in self.costly if step > self.position), default=min(self.costly)))

    def action_better(self) -> None:
        if not self._aside and (rating := self._ratings.get(self.position)) and rating.best != rating.played:
            self.go(self.position - 1)
            if not is_legal(self._steps(self.record)[self.position].state, rating.best):
                self.tell("That move fits what the player knew, but not the rest of the record.")
                return
            self.action_what_if()
            self._try(rating.best)
