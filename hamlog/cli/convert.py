"""`convert` and `schema`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.options import Force, GameNumber, one_game
from hamlog.cli.output import UNUSABLE, VALID, Painted, fail, progress, say, status_of, tell, warn, write_file, writing
from hamlog.cli.replay import conclude
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.engine.verdict import Verdict, trace, validate
from hamlog.formats import known
from hamlog.formats.archives import files_in
from hamlog.formats.converting import can_hold_games, write_games
from hamlog.formats.excel import TooMuchForSheet
from hamlog.formats.proofreading import Proofreader
from hamlog.formats.reading import games_in
from hamlog.formats.saving import STDOUT
from hamlog.messages import message
from hamlog.messages.speaking import spoken
from hamlog.model.events import Event
from hamlog.model.game import Game
from hamlog.model.problems import is_doubt
from hamlog.model.strings import place


def refuse_same_file(source: str, out: str) -> None:
    with suppress(OSError):
        if Path(source).samefile(out):
            fail(message("convert.same-file", out=out))


@described("convert.help")
def convert(
    # As two arguments, a forgotten OUT would be reported as a missing IN.
    paths: Annotated[list[str], typer.Argument(metavar="IN... OUT", help="convert.help-paths")],
    game: GameNumber = None,
    review: Annotated[bool, typer.Option("--review", help="convert.help-review")] = False,
    notes: Annotated[bool, typer.Option("--notes", help="convert.help-notes")] = False,
    force: Force = False,
    settings: Settings = NO_SETTINGS,
) -> None:
    *sources, out = paths
    if not sources:
        fail(message("convert.no-out", file=out))
    files = list(files_in(sources))
    for file in files:
        refuse_same_file(file, out)
    format = known.LOG if out == STDOUT else known.by_name(out)
    if format is None or format.write is None:
        fail(message("convert.cannot-be", out=out, endings=known.endings(lambda format: format.write)))
    if len(sources) == 2 and known.are_photos(*sources):
        settings = replace(settings, back=sources[1])
    elif (game or format is known.PAGE) and sources != files[:1]:
        fail(message("convert.one-file"))
    if format is known.PAGE:
        one = one_game(sources[0], game, replace(settings, strips=True))
        _write_page(one, out, review=review, notes=notes, force=force)
    if review or notes:
        fail(message("convert.no-review" if review else "convert.no-notes"))
    statuses, proofreader = {VALID}, Proofreader(out, spoken())

    def readable(games: Iterable[Game]) -> Iterator[Sequence[Event]]:
        for one in games:
            verdict = validate(one)
            statuses.add(status_of(one.problem or verdict.problem))
            if _is_whole(one, verdict, out):
                # A log holds any event as it is.
                if (format.write != "log" or one.problem) and (change := proofreader.change_in(one, verdict)):
                    warn(one.file, change)
                yield one.events

    every = games_in(sources, settings, on_progress=progress, on_left_out=warn, forgive_torn_line=True)
    games = readable(every if game is None else [one_game(sources[0], game, settings)])
    if (first := next(games, None)) is None:
        raise typer.Exit(UNUSABLE)
    write_out(out, chain([first], games), force=force)
    raise typer.Exit(max(statuses))


def _is_whole(game: Game, verdict: Verdict, out: str) -> bool:
    """Tell what is wrong with a game. One that only breaks a rule is written all the same."""
    warn(place(game.file, game.sheet), *verdict.cautions)
    pictures.tell_problem(game.file, game.sheet, game.problem or verdict.problem)
    if game.problem and (game.problem.of_reading or not game.start):
        kind = "convert.doubtful" if is_doubt(game.problem) else "convert.left-out"
        warn(game.file, message(kind, number=game.number, out=out))
        return False
    return True


def write_out(out: str, games: Iterable[Sequence[Event]], *, force: bool) -> None:
    if not can_hold_games(known.to_write(out)):
        fail(message("convert.cannot-be", out=out, endings=known.endings(can_hold_games)))
    try:
        with writing(out):
            count, lost = write_games(out, games, replace=force, language=spoken())
    except TooMuchForSheet as error:
        fail(message("convert.too-much", out=out, why=error.said))
    if lost:
        warn(out, message("convert.lost", things=tuple(lost)))
    tell(message("convert.wrote-games", count=count, out=out))


def _write_page(game: Game, out: str, *, review: bool, notes: bool, force: bool) -> None:
    from hamlog.cli.review import ratings_of
    from hamlog.club.public import public
    from hamlog.pages.replay import page
    from hamlog.photo.transcript import transcript_of

    shown, transcript = public(game, notes=notes), transcript_of(game)
    if steps := trace(shown.as_game())[0]:
        # A generator, so that a file that exists is refused before the slow review.
        def html() -> Iterator[bytes]:
            yield page(
                shown, ratings_of(steps) if review else [], transcript.strips if transcript else {}, spoken()
            ).encode()

        write_file(out, html(), force=force)
    conclude(game, validate(game))


@described("convert.help-schema")
def schema() -> None:
    from hamlog.formats.log import schema

    say(Painted(schema.schema().decode().rstrip()))
