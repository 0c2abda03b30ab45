"""A photo, a scan or a PDF of tick sheets as games."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from hamlog.club.settings import Settings
from hamlog.engine.rules import set_up
from hamlog.engine.verdict import validate
from hamlog.messages import Message, message
from hamlog.model.cards import SEATS
from hamlog.model.events import FORMAT, Start, seat_numbers
from hamlog.model.game import Game
from hamlog.model.problems import IllegalEvent, Problem, Unreadable
from hamlog.photo import remarks
from hamlog.photo.assemble import game_of
from hamlog.photo.dating import dating
from hamlog.photo.decoding import decode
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
            label, game = sheet[0].label, _game_or_problem(file, sheet, settings)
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
            raise Unreadable(message("photo.empty"))
        if sides[0].is_back:
            raise Unreadable(message("photo.lone-back"))
        return _game(file, sides, settings)
    except Unreadable as error:
        return Game((), problem=Problem.of("unreadable", error.said))
    except IllegalEvent as error:
        return Game((), problem=Problem.of(error.code, error.said))


def _game(file: str, sides: Sequence[Seen], settings: Settings) -> Game:
    front, marks = sides[0], {line: odds for side in sides for line, odds in side.marks.items()}
    imprint = front.page.imprint
    moment, how_dated = dating(file, front.taken, settings.dates)
    meta = {"time": moment.time.isoformat()} if moment.time else None
    start = Start(FORMAT, (), rules=imprint.rules or settings.rules, date=moment.day, meta=meta)
    seatings, cautions = _seatings(imprint, settings)
    blanks = [Transcript(_seated(start, names), {}, imprint.language) for names in seatings]
    set_up(blanks[0].start)

    decoding = decode(marks, blanks)
    transcript = decoding.likeliest
    if not transcript.rows:
        raise Unreadable(message("photo.empty"))
    is_accepted = decoding.is_doubtful and settings.accepts_file(file)
    unclear = remarks.unclear_boxes(transcript, marks)
    written = transcript if is_accepted else remarks.with_doubts(decoding, marks, file)
    if settings.strips:
        written = replace(written, strips=strips([side.page for side in sides], game_of(written).source, unclear))
    game = game_of(written)

    cautions += [*front.cautions, *filter(None, [moment.doubt]), *remarks.skipped_lines(transcript), *game.cautions]
    if len(sides) == 1 and front.is_full and not validate(game).finished:
        cautions.append(message("photo.needs-back"))
    settled = message("photo.settled-count", count=len(unclear)) if unclear else None
    return replace(
        game.warned_of(*cautions),
        how_read=tuple(filter(None, (how_dated, message("photo.accepted") if is_accepted else settled))),
        roles=tuple(remarks.explanation(transcript, unclear)) if settings.explain else (),
    )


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
