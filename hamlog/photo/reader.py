"""A photo, a scan or a PDF of tick sheets as games."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath

from msgspec.structs import replace

from hamlog.club.questions import command_to_ask
from hamlog.club.settings import Settings
from hamlog.engine.rules import set_up
from hamlog.engine.verdict import validate
from hamlog.messages import Message, message
from hamlog.model.cards import SEATS
from hamlog.model.events import FORMAT, Start, seat_numbers
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent, NoRecord, Problem, Unreadable
from hamlog.model.strings import place
from hamlog.photo import remarks
from hamlog.photo.assemble import game_of
from hamlog.photo.dating import dating
from hamlog.photo.doubts import settled, with_doubts
from hamlog.photo.geometry import FRONT, TURN_LINES
from hamlog.photo.imprint import Imprint
from hamlog.photo.sides import Seen, Spoiled, sheets_of, sides_in
from hamlog.photo.strips import strips
from hamlog.photo.transcript import Transcript


def read_photos(
    file: str, data: Iterable[bytes], following: Iterable[bytes] | None, settings: Settings
) -> Iterator[Game]:
    """`following` is the next picture, which is opened only if the game may go on there. Raises Unreadable."""
    for sheet in sheets_of(sides_in(data)):
        if isinstance(sheet, Spoiled):
            label, game = sheet.label, Game((), problem=Problem.of("unreadable", sheet.why))
        elif back := _back_of(sheet[0], following):
            label, game = None, replace(_game_or_problem(file, (sheet[0], back), settings), back=settings.back)
        else:
            label, game = sheet[0].label, _game_or_problem(file, sheet, replace(settings, back=None))
        yield replace(game, file=file, sheet=label)


def _back_of(front: Seen, following: Iterable[bytes] | None) -> Seen | None:
    """The sheet's back, if the other file shows it. That file's own faults are told when it is read for itself."""
    if following and front.is_full and front.label is None:
        with suppress(Unreadable):
            back = next(sides_in(following))
            if isinstance(back, Seen) and back.label is None and front.goes_on_on(back):
                return back
    return None


def _game_or_problem(file: str, sides: Sequence[Seen], settings: Settings) -> Game:
    try:
        if not sides[0].marks:
            raise Unreadable(NoRecord("photo.empty"))
        if sides[0].is_back:
            raise Unreadable(message("photo.lone-back"))
        return _game(file, sides, settings)
    except Unreadable as error:
        return Game((), problem=Problem.of("unreadable", error.said))
    except IllegalEvent as error:
        return Game((), problem=Problem.of(error.code, error.said))


def _game(file: str, sides: Sequence[Seen], settings: Settings) -> Game:
    front, seen = sides[0], {line: looks for side in sides for line, looks in side.marks.items()}
    imprint = front.page.imprint
    moment, how_dated = dating(file, front.taken, settings.dates)
    meta = {"time": moment.time.isoformat()} if moment.time else None
    start = Start(FORMAT, (), rules=imprint.rules or settings.rules, date=moment.day, meta=meta)
    seatings, cautions = _seatings(imprint, settings)
    command = command_to_ask([settings.archive or file, *filter(None, [settings.back])], settings)
    blanks = [Transcript(_seated(start, names), {}, imprint.language, command) for names in seatings]
    set_up(blanks[0].start)

    name = PurePath(file).name
    where = place(name, front.label)
    marks, transcript, doubts = settled(seen, blanks, where, settings.accept)
    if not transcript.rows:
        raise Unreadable(NoRecord("photo.empty"))
    if not settings.accepts_file(file):
        transcript = with_doubts(transcript, marks, doubts, name, where)
    unclear = remarks.unclear_boxes(transcript, marks)
    if settings.strips:
        transcript = replace(transcript, strips=strips([side.page for side in sides], transcript, unclear))
    game = game_of(transcript)

    cautions += [*front.cautions, *remarks.passed_over(transcript, marks), *game.cautions]
    is_accepted = marks != seen or (doubts and settings.accepts_file(file))
    how_read = (
        how_dated,
        message("photo.accepted") if is_accepted else None,
        message("photo.settled-count", count=len(unclear)) if unclear else None,
    )
    return replace(
        game.warned_of(*filter(None, (*cautions, moment.doubt, _about_the_back(game, sides)))),
        how_read=tuple(filter(None, how_read)),
        roles=tuple(remarks.explanation(transcript, unclear)) if settings.explain else (),
    )


def _about_the_back(game: Game, sides: Sequence[Seen]) -> Message | None:
    """Only the players' names tie a back to its front, so one that does not fit may be another game's."""
    if not sides[0].is_full:
        return None
    verdict = validate(game)
    if len(sides) == 1:
        return None if verdict.finished else message("photo.needs-back")
    problem = verdict.problem
    is_after_the_front = problem and not problem.of_reading and (problem.line or 0) > TURN_LINES[FRONT][-1]
    return message("photo.foreign-back") if is_after_the_front else None


def _seated(start: Start, names: tuple[str, ...]) -> Start:
    if names == seat_numbers(len(names)):
        start = replace(start, meta={**(start.meta or {}), "unnamed": True})
    return replace(start, players=names)


def _seatings(imprint: Imprint, settings: Settings) -> tuple[list[tuple[str, ...]], list[Message]]:
    """Who may have played, and a warning if `--players` cannot say so."""
    if any(imprint.seats):
        return [imprint.seats], []
    given = () if settings.players_are_members else settings.players
    sizes = [len(imprint.seats)] if imprint.seats else list(SEATS)
    if len(given) in sizes:
        return [given], []
    cautions = [message("photo.other-seats", given=len(given), seats=tuple(sizes))] if given else []
    return [seat_numbers(size) for size in sizes], cautions
