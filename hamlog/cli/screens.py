"""`view` and `record`, and how a command opens the Textual app."""

import atexit
import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hamlog.cli.command import described
from hamlog.cli.options import (
    Append,
    Back,
    Day,
    File,
    GameNumber,
    HouseRules,
    Log,
    Players,
    PlayOn,
    Rows,
    seated,
    set_up_of,
    start_of,
    with_back,
)
from hamlog.cli.output import discard, fail, status_of, warn, writing
from hamlog.cli.process import leaving_by
from hamlog.cli.replay import conclude
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.engine.verdict import validate
from hamlog.formats.disk import in_a_folder
from hamlog.formats.log.ending import LastGame, read_ending
from hamlog.formats.reading import batches_as_written, numbered
from hamlog.formats.source import STDIN, chunks
from hamlog.messages import message
from hamlog.messages.speaking import spoken
from hamlog.model.events import Start
from hamlog.model.game import Game
from hamlog.model.problems import InvalidGame
from hamlog.recording import counting
from hamlog.recording.scorebook import Scorebook, bookmark
from hamlog.tui.shelf import Shelf

if TYPE_CHECKING:
    from hamlog.tui.screen import TableScreen


@described("options.help-view")
def view(
    file: File,
    back: Back = None,
    game: GameNumber = None,
    seen_by: Annotated[str | None, typer.Option("--as", metavar="PLAYER", help="options.help-as")] = None,
    follow: Annotated[bool, typer.Option("--follow", help="options.help-follow")] = False,
    play_on: PlayOn = False,
    settings: Settings = NO_SETTINGS,
) -> None:
    if follow and not Path(file).is_file():
        fail(message("options.follow-needs-file", file=file))
    if file == STDIN or Path(file).is_fifo():
        file = _spooled(file)
    shelf = Shelf(file, with_back(settings, file, back))
    record = shelf.last() if follow and game is None else shelf.game(game or 1)
    if record is None:
        fail(message("options.no-game", number=game))
    if not follow and game is None and (verdict := validate(record)).state is None and shelf.game(2) is None:
        conclude(record, verdict)
    from hamlog.tui.viewing import ViewScreen

    screen = ViewScreen(
        shelf, record, seen_by=seated(seen_by, record), play_on=play_on, follow=follow, chosen=game is not None
    )
    run_app(screen)
    raise typer.Exit(status_of(validate(screen.record, play_on=play_on).problem))


def _spooled(pipe: str) -> str:
    """Keep what is piped in a temporary file, and give standard input back to the keyboard."""
    folder = tempfile.mkdtemp(prefix="hamlog-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with (copy := Path(folder, "stdin")).open("wb") as stream:
        stream.writelines(chunks(pipe))
    try:
        os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR), 0)
    except OSError:
        fail(message("options.no-keyboard"))
    return str(copy)


@described("options.help-record")
def record(
    file: Log,
    players: Players = None,
    rules: HouseRules = None,
    rows: Rows = None,
    date: Day = None,
    append: Append = False,
    phone: Annotated[bool, typer.Option("--phone", help="phone.help-phone")] = False,
    listen: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="phone.help-listen")] = None,
    renew: Annotated[bool, typer.Option("--new-addresses", help="phone.help-new-addresses")] = False,
) -> None:
    if (listen is not None or renew) and not phone:
        fail(message("phone.needs-phone", flag="--new-addresses" if renew else "--listen"))
    if not phone:
        need_terminal()
    game, set_up = resumed(file), set_up_of(players, rules, rows, date)
    is_under_way = append and game is not None and counting.is_under_way(LastGame.of(game))
    # Whoever starts the recorder again is likely to repeat the command that began the evening.
    is_repeated = is_under_way and (not players or _have_played(start_of(players).players, file))
    is_new = game is None or (append and not is_repeated)
    notice = message("options.still-under-way" if is_repeated else "options.given-up") if is_under_way else None
    if notice:
        warn(file, notice)
    elif not is_new:
        warn_unused(file, players or rules or rows or date)
    start = start_of(players, rules, rows, date) if players and is_new else None
    to_ask = set_up.following(game.start if game else None, spoken()) if is_new and not start else None
    if phone:
        from hamlog.cli.phone import record_on_phone

        record_on_phone(file, listen, start, to_ask, set_up.date, renew=renew)
        return
    if start:
        begin_recording(file, start)
    from hamlog.tui.recording import RecordScreen

    run_app(RecordScreen(file, set_up=to_ask, notice=notice))


def _have_played(players: tuple[str, ...], file: str) -> bool:
    games = numbered(batches_as_written(file, chunks(file), NO_SETTINGS))
    return any(game.start and game.start.players == players for game in games)


def begin_recording(file: str, start: Start) -> None:
    book = Scorebook(file)
    book.write(partial(counting.begin, start, None), bookmark(book.read().last.game))


def resumed(file: str) -> Game | None:
    try:
        with writing(file):
            last = read_ending(file).last
            in_a_folder(file)
    except InvalidGame as error:
        fail(message("options.in-file", file=file, what=error.problem.said.located()))
    return last.game if last.exists else None


def warn_unused(file: str, given: str | None) -> None:
    if given:
        warn(file, message("options.goes-on"))


def need_terminal() -> None:
    if not (os.isatty(0) and sys.stdout.isatty()):
        fail(message("options.no-terminal"))


def run_app(screen: "TableScreen") -> None:
    from hamlog.tui.app import HamlogApp

    need_terminal()
    app = HamlogApp(screen)

    def leave() -> bool:
        if not os.isatty(0):
            # The terminal has hung up, and Textual would wait for ever to write to it.
            discard(sys.__stderr__ or sys.stderr)
        return app.leave_soon()

    with leaving_by(leave):
        app.run()
