"""Plays, as the apps for logging any board game keep them, into games of this one."""

import datetime
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.settings import Settings
from hamlog.formats.log.jsonl import NAME_TOO_LONG
from hamlog.messages import Message, message
from hamlog.model.cards import SEATS
from hamlog.model.events import FORMAT, MAX_NAME, Result, Start
from hamlog.model.game import Game, PassedOver
from hamlog.model.problems import NoRecord, Problem, bad_score
from hamlog.model.state import winners_of
from hamlog.model.strings import name_key, shortened
from hamlog.notation.cells import DASHES, clean, number_in

BGG_ID = 162114
ANONYMOUS = "Anonymous player"

_TITLE = re.compile(r"\bhamsterbacke\b", re.IGNORECASE)
_TERM = r"[0-9]{1,4}(?:[*x×][0-9]{1,4})*"
# An app keeps a sum as it was typed, even with a last sign that nothing follows.
_SUM = re.compile(rf"[-+]?{_TERM}(?:(?:\+-?|-){_TERM})*[-+]?")
_SHOWN = 300


class PlaySeat(Struct, frozen=True):
    name: str
    score: str
    winner: bool = False
    # Free text, which is the order of play if each seat has a number of its own.
    position: str = ""
    starts: bool = False
    # From 1, and 0 where there is none.
    rank: int = 0
    # With a number after it, where the export has two players of this name.
    distinct_name: str = ""


class Play(Struct, frozen=True, kw_only=True):
    line: int
    # The game's names: its owner may have given it one more.
    titles: tuple[str, ...]
    bgg_id: str
    # The date, perhaps with a time of day.
    when: str
    # Sorts the plays that have the same `when`, earliest first.
    entered: tuple[str, int]
    seats: tuple[PlaySeat, ...]
    location: str = ""
    comments: str = ""
    quantity: int = 1
    # Why its owner does not want it counted.
    excluded: Message | None = None

    @property
    def is_hamsterbacke(self) -> bool:
        return self.bgg_id == str(BGG_ID) or any(map(_TITLE.search, self.titles))

    @property
    def text(self) -> str:
        """In place of the file's own line, which may be the whole export with its owner's address."""
        seats = ", ".join(f"{seat.name} {seat.score}".strip() for seat in self.seats[:20])
        return shortened(f"{self.when} {self.titles[0]}{': ' * bool(seats)}{seats}".strip(), _SHOWN)


def games_of(file: str, plays: Sequence[Play], settings: Settings) -> Iterator[Game]:
    """What is said of a play that does not count goes with the next game, or else with the last."""
    ignored = set(map(name_key, settings.ignore))
    order = _order_within_a_day(plays)
    last = None
    passed_over: list[PassedOver] = []
    warnings: list[Message] = []
    lost = 0
    for index, whole in enumerate(plays):
        play = replace(whole, seats=tuple(seat for seat in whole.seats if name_key(seat.name) not in ignored))
        if not play.is_hamsterbacke:
            passed_over.append(PassedOver(play.line, whole.text, message("exchange.other-game")))
        elif ignored.intersection(map(name_key, (play.location, *play.titles))):
            passed_over.append(PassedOver(play.line, whole.text, message("exchange.by-setting")))
        elif why := play.excluded or _what_is_lacking(play):
            players = tuple(seat.name for seat in play.seats[: max(SEATS)] if len(seat.name) <= MAX_NAME)
            passed_over.append(PassedOver(play.line, whole.text, why, (_moment(play.when)[0], players)))
            warnings.append(message("exchange.not-counted", play=whole.text, why=why).at(play.line))
            lost += 1
        else:
            passed_over += _odds_and_ends(whole, play)
            if last:
                yield last
            last = _with(_game(file, play, order.get(index), settings), passed_over, warnings, settings)
            passed_over, warnings = [], []
    if last is None:
        said = NoRecord("exchange.no-whole-plays", {"count": lost}) if lost else NoRecord("exchange.no-plays")
        last = Game((), file=file, problem=Problem.of("unreadable", said))
    yield _with(last, passed_over, warnings, settings)


def _with(game: Game, passed_over: list[PassedOver], warnings: list[Message], settings: Settings) -> Game:
    explained = passed_over if settings.explain else []
    roles = [message("exchange.passed-over", row=one.text, why=one.why).at(one.line) for one in explained]
    return replace(
        game,
        passed_over=(*game.passed_over, *passed_over),
        roles=tuple(sorted([*game.roles, *roles], key=lambda role: role.line or 0)),
    ).warned_of(*game.cautions, *warnings)


def _odds_and_ends(whole: Play, counted: Play) -> Iterator[PassedOver]:
    kept = set(counted.seats)
    for seat in whole.seats:
        if seat not in kept:
            yield PassedOver(whole.line, f"{seat.name} {seat.score}", message("exchange.by-setting"))
    if comments := clean(whole.comments):
        yield PassedOver(whole.line, shortened(comments, _SHOWN), message("exchange.comment"))


def _order_within_a_day(plays: Sequence[Play]) -> dict[int, int]:
    """For each play that neither its date nor its time tells from another, its place among those, from 1."""
    alike = defaultdict(list)
    for index, play in enumerate(plays):
        if play.is_hamsterbacke and play.seats:
            alike[play.when].append((play.entered, index))
    return {index: place for group in alike.values() if group[1:] for place, (_, index) in enumerate(sorted(group), 1)}


def _what_is_lacking(play: Play) -> Message | None:
    if not play.seats:
        return message("exchange.no-players")
    # Where only the winner is marked, an app may store 0 for everyone.
    if all(seat.score in ("", "0") for seat in play.seats):
        return message("exchange.no-scores")
    for seat in play.seats:
        if score_in(seat.score) is None:
            kind = "exchange.no-number" if seat.score else "exchange.no-score"
            return bad_score(kind, shortened(seat.name), is_missing=not seat.score, score=shortened(seat.score))
    return message("exchange.too-few-players", count=len(play.seats)) if len(play.seats) < min(SEATS) else None


def score_in(text: str) -> int | None:
    """A number, or a sum such as 10+7-2."""
    bare = re.sub(r" ?([-+*x×]) ?", r"\1", text.translate(DASHES))
    if len(bare) > _SHOWN or not _SUM.fullmatch(bare):
        return number_in(text)
    total = sum(math.prod(map(int, re.split("[*x×]", term))) for term in re.findall(f"-?{_TERM}", bare))
    return total if abs(total) < 10**9 else None


def _game(file: str, play: Play, order: int | None, settings: Settings) -> Game:
    seats = _in_order_of_play(play.seats)
    names = told_apart([seat.distinct_name or seat.name for seat in seats])
    source = {play.line: play.text}
    if any(len(name) > MAX_NAME for name in names):
        problem = Problem.of("unreadable", NAME_TOO_LONG.at(play.line), play.text)
        return Game((), file=file, problem=problem, source=source)
    scores = {name: score_in(seat.score) or 0 for name, seat in zip(names, seats, strict=True)}
    marked = tuple(name for name, seat in zip(names, seats, strict=True) if seat.winner)
    doubts = list(_doubts(play, seats, names))
    if marked and set(marked) < set(winners := winners_of(scores)):
        doubts.append(message("exchange.shared-win", marked=marked, winners=winners))
        marked = winners
    day, time = _moment(play.when)
    meta = ({"time": time} if time else {}) | ({"order": order} if order else {})
    start = Start(FORMAT, names, rules=settings.rules, date=day, meta=meta or None)
    role = message("exchange.role", row=play.text).at(play.line)
    return Game(
        [start, Result(scores, marked or None)],
        [play.line, play.line],
        file,
        source=source,
        medium="export",
        roles=(role,) if settings.explain else (),
    ).warned_of(*(doubt.at(play.line) for doubt in doubts))


def _doubts(play: Play, seats: Sequence[PlaySeat], names: Sequence[str]) -> Iterator[Message]:
    if _moment(play.when)[0] is None and play.when.strip("0-: "):
        yield message("exchange.no-date", text=shortened(play.when))
    if play.quantity > 1:
        yield message("exchange.counted-once", count=play.quantity)
    if namesakes := [name for name, seat in zip(names, seats, strict=True) if seat.name not in (name, ANONYMOUS)]:
        yield message("exchange.namesakes", names=tuple(namesakes[: max(SEATS)]))
    ranked = [(seat.name, seat.rank, score_in(seat.score) or 0) for seat in seats[: max(SEATS)] if seat.rank > 0]
    for (name, rank, score), (other, other_rank, other_score) in permutations(ranked, 2):
        if score > other_score and rank > other_rank:
            yield message("exchange.wrong-rank", name=name, other=other)
            return


def _in_order_of_play(seats: Sequence[PlaySeat]) -> Sequence[PlaySeat]:
    positions = [number_in(seat.position) for seat in seats]
    if None not in positions and len(set(positions)) == len(seats):
        return sorted(seats, key=lambda seat: number_in(seat.position) or 0)
    first = next((index for index, seat in enumerate(seats) if seat.starts), 0)
    return [*seats[first:], *seats[:first]]


def told_apart(names: Iterable[str]) -> tuple[str, ...]:
    """Guests are often all called the same, so they get numbers."""
    keyed = [(name, name_key(name)) for name in names]
    all_told, so_far, told = Counter(key for _, key in keyed), Counter[str](), []
    for name, key in keyed:
        so_far[key] += 1
        told.append(f"{name} {so_far[key]}" if all_told[key] > 1 else name)
    return tuple(told)


def _moment(text: str) -> tuple[datetime.date | None, str | None]:
    try:
        moment = datetime.datetime.fromisoformat(text)
    except ValueError:
        return None, None
    return moment.date(), f"{moment:%H:%M:%S}" if ":" in text else None
