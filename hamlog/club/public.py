"""What of a game may be sent round. Nothing is filtered out here: only what is known to be fit is taken over."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hamlog.messages import Message, message
from hamlog.model.events import Action, Event, Note, Result, Score, Start, Tally, has_moves
from hamlog.model.game import Game, Medium
from hamlog.model.problems import BadScore, Code, Problem, is_doubt

_STRANGER = "?"


class PublicGame(Struct, frozen=True):
    """It has no field for a file's name, or for the text of a line."""

    events: Sequence[Event]
    lines: Sequence[int]
    medium: Medium
    # Why it could not be read to its end, in hamlog's own words. What the rules object to follows from the events.
    fault: tuple[Code, Message] | None

    def as_game(self) -> Game:
        return Game(self.events, self.lines, problem=self.fault and Problem.of(*self.fault), medium=self.medium)


def public(game: Game, *, notes: bool = False) -> PublicGame:
    known = known_players(game)
    seated = game.start.players if game.start else ()
    names = {name: name if name in known else str(seat) for seat, name in enumerate(seated, 1)}
    fault = (game.problem.code, _plainly(game, game.problem, known).at(game.problem.line)) if game.problem else None
    kept = [index for index, event in enumerate(game.events) if notes or type(event) is not Note]
    events = [_with_names(game.events[index], names) for index in kept]
    return PublicGame(events, list(map(game.line, kept)), game.medium, fault)


def known_players(game: Game) -> tuple[str, ...]:
    """Until they move or score, the words after "Players:" on a sheet may be anything."""
    seated = game.start.players if game.start else ()
    has_played = has_moves(game.events) or any(isinstance(event, Tally | Result) for event in game.events)
    is_sure = not any(map(is_doubt, (game.problem, *game.more_problems)))
    if game.medium not in ("sheet", "chat") or (is_sure and has_played):
        return seated
    from hamlog.club.people import is_common

    return tuple(name for name in seated if name.isalpha() and is_common(name))


def _plainly(game: Game, problem: Problem, players: Collection[str]) -> Message:
    """What is wrong, with no word of the record but the name of one of these players."""
    if game.medium == "photo" and game.start:
        # Crosses have no words, so all that is said of them is hamlog's own. But a doubt names the file.
        return message("photo.doubtful-line", line=problem.line) if is_doubt(problem) else problem.said
    return of_a_player(problem, players) or message("pages.a-problem", what=message(f"problems.{problem.code}"))


def of_a_player(problem: Problem, players: Collection[str]) -> Message | None:
    said = problem.question.asks if problem.question else problem.said
    if isinstance(said, BadScore) and said.name in players:
        return message("pages.no-score" if said.is_missing else "pages.no-number", name=said.name)
    return None


def _with_names(event: Event, names: dict[str, str]) -> Event:
    """What stands in a player's place but is none of them may be anything, such as a chat's sender."""
    if isinstance(event, Action):
        if type(event) is Score and event.giver is not None and names.get(event.giver) != event.giver:
            event = replace(event, giver=names.get(event.giver, _STRANGER))
        player = names.get(event.player, _STRANGER)
        return event if player == event.player else replace(event, player=player)
    match event:
        case Start():
            return replace(event, players=tuple(map(names.__getitem__, event.players)), meta=None)
        case Note():
            return Note(" ".join(event.text.split()))
        case Tally():
            return Tally({names.get(name, _STRANGER): count for name, count in event.counts.items()})
        case Result():
            winners = event.winners and tuple(names.get(name, _STRANGER) for name in event.winners)
            return Result({names.get(name, _STRANGER): score for name, score in event.scores.items()}, winners)
    return event
