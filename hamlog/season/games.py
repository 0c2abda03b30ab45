"""A club's games: which of them count, each once, and under which names."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.settings import Settings
from hamlog.model.problems import Question
from hamlog.season.copies import Copies, GameRecord, merged
from hamlog.season.corrections import corrected, mended
from hamlog.season.members import Members
from hamlog.season.near_copies import Earlier, question_about
from hamlog.season.order import in_order_of_play
from hamlog.season.outcomes import LeftOut, Outcome, Why


class Games(Struct, frozen=True):
    # In the order of play.
    counted: list[Outcome]
    left_out: list[LeftOut]

    def questions(self) -> Iterator[tuple[str, Question]]:
        """About records that may be one game, each with its place."""
        for one in self.left_out:
            if one.why == "asked" and one.original:
                yield one.game.place, question_about(one.original, one.game)


def games_among(outcomes: Sequence[Outcome], club: Settings) -> Games:
    """Raises Unreadable for a correction that cannot be applied."""
    members, records = Members(club), list[GameRecord]()
    outcomes, void = corrected(outcomes, club.corrections, members)
    left_out = _void(void, members)
    broken = [outcome for outcome in outcomes if outcome.problem]
    whole = [outcome for outcome in outcomes if not outcome.problem]
    for outcome, copy in zip(broken, mended(broken, [*whole, *void]), strict=True):
        left_out.append(LeftOut(outcome, "copy" if copy else "invalid", copy))
    by_place = {(outcome.file, outcome.number): outcome for outcome in outcomes}
    for outcome in whole:
        if _was_written_anew(outcome, by_place.get((outcome.file, outcome.number + 1))):
            continue
        if why := _objection(outcome, members):
            left_out.append(LeftOut(outcome, why))
        else:
            records.append(members.record(outcome))
    counted, earlier = list[Outcome](), Earlier(club)
    for original, game in in_order_of_play(merged(records)):
        outcome = members.named(_whole(original, game))
        if other := earlier.like(outcome, game):
            left_out.append(LeftOut(outcome, "asked", other))
        else:
            counted.append(outcome)
        copies = (replace(record.outcome, date=game.date) for record in game.records if record is not original)
        left_out += [LeftOut(copy, "copy", outcome) for copy in copies]
    left_out.sort(key=lambda one: (one.game.file, one.game.number))
    return Games(counted, left_out)


def _was_written_anew(game: Outcome, following: Outcome | None) -> bool:
    """An unfinished game in a log is no loss if the next one has all its moves."""
    is_given_up = game.medium == "log" and not game.winners
    return is_given_up and following is not None and following.moves.startswith(game.moves)


def _void(outcomes: Sequence[Outcome], members: Members) -> list[LeftOut]:
    """Each void game once."""
    games = merged(GameRecord(outcome, members.scores(outcome.result or outcome.written)) for outcome in outcomes)
    return [LeftOut(game.records[0].outcome, "void") for game in games]


def _whole(original: GameRecord, game: Copies) -> Outcome:
    """The original, with the date, the moves and the replay that only a copy may have."""
    outcomes = [record.outcome for record in (original, *game.records)]
    return replace(
        original.outcome,
        date=game.date,
        moves=game.moves,
        replay=next((one.replay for one in outcomes if one.replay), None),
        has_bots=any(one.has_bots for one in outcomes),
        is_corrected=any(one.is_corrected for one in outcomes),
    )


def _objection(game: Outcome, members: Members) -> Why | None:
    if not game.winners:
        return "unfinished"
    if game.is_unnamed:
        return "unnamed"
    keys = [members.key(name) for name in game.names if not members.is_guest(name)]
    return "one-person-twice" if len(set(keys)) < len(keys) else None
