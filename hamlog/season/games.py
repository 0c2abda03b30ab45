"""A club's games: which of them count, each once, and under which names."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.settings import Settings
from hamlog.model.strings import name_key
from hamlog.season.copies import Copies, Record, merged, near_copies
from hamlog.season.order import in_order_of_play
from hamlog.season.outcomes import LeftOut, Outcome


class Games(Struct, frozen=True):
    # In the order of play.
    counted: list[Outcome]
    left_out: list[LeftOut]
    # Two games that count but may be one, and the kind of message that says why.
    near_copies: list[tuple[Outcome, Outcome, str]]


def games_among(outcomes: Iterable[Outcome], club: Settings) -> Games:
    people, records, left_out = _People(club), list[Record](), list[LeftOut]()
    for outcome in outcomes:
        if why := _objection(outcome, people):
            left_out.append(LeftOut(outcome, why))
        else:
            scores = sorted([(people.key(line.name), line.score) for line in outcome.scores])
            records.append(Record(outcome, tuple(scores)))
    counted = []
    for original, game in in_order_of_play(merged(records)):
        counted.append(Record(outcome := people.named(_whole(original, game)), original.scores))
        copies = (replace(record.outcome, date=game.date) for record in game.records if record is not original)
        left_out += [LeftOut(copy, "season.is-copy", outcome) for copy in copies]
    left_out.sort(key=lambda one: (one.game.file, one.game.number))
    return Games([record.outcome for record in counted], left_out, list(near_copies(counted)))


def _whole(original: Record, game: Copies) -> Outcome:
    """The original, with the date, the moves and the replay that only a copy may have."""
    outcomes = [record.outcome for record in (original, *game.records)]
    replay = next((one.replay for one in outcomes if one.replay), None)
    has_bots = any(one.has_bots for one in outcomes)
    return replace(original.outcome, date=game.date, moves=game.moves, replay=replay, has_bots=has_bots)


class _People:
    """Knows a player by any spelling of their name, and keeps to the first."""

    def __init__(self, club: Settings) -> None:
        self._person = cache(lambda written: club.person(written.strip()))
        self.key = cache(lambda written: name_key(self._person(written)))
        self._guests = set(map(self.key, club.guests))
        self._spellings: dict[str, str] = {}

    def is_guest(self, written: str) -> bool:
        return self.key(written) in self._guests

    def named(self, game: Outcome) -> Outcome:
        names = {name: self._spelled(name) for name in game.names}
        return replace(
            game,
            scores=tuple([replace(line, name=names[line.name]) for line in game.scores]),
            winners=tuple([names[name] for name in game.winners]),
            guests=tuple(filter(self.is_guest, game.names)),
        )

    def _spelled(self, written: str) -> str:
        # Two guests at one table keep the names that tell them apart.
        if self.is_guest(written):
            return written
        return self._spellings.setdefault(self.key(written), self._person(written))


def _objection(game: Outcome, people: _People) -> str | None:
    if game.problem:
        return "season.is-invalid"
    if not game.winners:
        return "season.is-unfinished"
    if game.is_unnamed:
        return "photo.unnamed"
    members = [people.key(name) for name in game.names if not people.is_guest(name)]
    return "season.has-one-person-twice" if len(set(members)) < len(members) else None
