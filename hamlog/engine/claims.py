"""Tallies and results: claims to check against a game's actions, or the whole record of a game."""

from collections.abc import Collection

from msgspec.structs import replace

from hamlog.messages import Message, message
from hamlog.model.cards import DECK_SIZE, ROWS, ROWS_AT_END, unknown
from hamlog.model.events import Result, Tally
from hamlog.model.problems import Code, IllegalEvent
from hamlog.model.state import Player, PlayerScore, State

_TALLY, _RESULT = message("claims.tally"), message("claims.result")
_PLACES = {"pile": message("claims.pile"), "hand": message("claims.hand"), "blockade": message("claims.blockade")}
# Greedy bots leave 3 cards in the rows, and 11 at most with the blockades. Even random ones rarely pass 20.
_PLAUSIBLY_IN_ROWS = 20
_PLAUSIBLY_IN_ROWS_AND_BLOCKADES = 28


def check_tally(state: State, tally: Tally) -> State:
    _check_moment(state, _TALLY)
    _check_players(state, _TALLY, tally.counts, "wrong-tally")
    lines = []
    for known in state.scores:
        name, count = known.name, tally.counts[known.name]
        for field, place in _PLACES.items():
            claimed, actual = getattr(count, field), getattr(known, field)
            if claimed is not None and claimed < 0:
                said = message("claims.negative", name=name, count=claimed, place=place)
                raise IllegalEvent("wrong-tally", said, (field, name))
            if state.finished and None not in (claimed, actual) and claimed != actual:
                kind = "claims.against-tally" if state.reported else "claims.against-moves"
                said = message(kind, name=name, count=claimed, place=place, actual=actual)
                raise IllegalEvent("wrong-tally", said, (field, name))
        if state.finished and count.score != known.score:
            said = message("claims.against-result", name=name, points=count.score, actual=known.score)
            raise IllegalEvent("wrong-tally", said, ("pile", name))
        blockade = known.blockade if count.blockade is None and state.finished else count.blockade
        lines.append(PlayerScore(name, count.pile, count.hand, blockade, count.score))
    if state.finished and not state.reported:
        return state
    total, most = _cards_counted(lines), _most_cards(state)
    if total > most:
        raise IllegalEvent("wrong-tally", message("claims.too-many-cards", total=total, most=most))
    return _as_reported(state, lines)


def check_result(state: State, result: Result) -> State:
    _check_moment(state, _RESULT)
    if state.finished and not result.scores and result.winners is not None:
        # A sheet may name its winner without any scores.
        check_winners(state, result.winners)
    _check_players(state, _RESULT, result.scores, "wrong-result")
    if not state.finished:
        total, most = sum(map(abs, result.scores.values())), _most_cards(state)
        if total > most:
            raise IllegalEvent("wrong-result", message("claims.too-many-points", total=total, most=most))
        lines = [PlayerScore(name, None, None, None, result.scores[name]) for name in state.names]
        state = _as_reported(state, lines)
    for known in state.scores:
        if (claimed := result.scores[known.name]) != known.score:
            kind = "claims.other-score" if known.pile is None else "claims.wrong-score"
            said = message(kind, name=known.name, score=known.score, pile=known.pile, hand=known.hand, claimed=claimed)
            raise IllegalEvent("wrong-result", said, ("score", known.name))
    if result.winners is not None:
        check_winners(state, result.winners)
    return state


def check_winners(state: State, winners: Collection[str]) -> None:
    """Raises IllegalEvent unless the game is over, and won by exactly these players."""
    if not state.finished:
        raise _early(state, _RESULT)
    if wrong := set(winners) ^ set(state.winners):
        first = next(name for name in (*state.names, *winners) if name in wrong)
        said = message("claims.wrong-winners", winners=state.winners, claimed=tuple(winners))
        raise IllegalEvent("wrong-result", said, ("winner", first))


def doubts(state: State) -> tuple[Message, ...]:
    """Warnings about a tally that is legal, yet unlike any real game."""
    if state.basis != "tally":
        return ()
    left = DECK_SIZE - _cards_counted(state.scores)
    if all(line.blockade is not None for line in state.scores):
        where, plausible = message("claims.rows"), _PLAUSIBLY_IN_ROWS
    else:
        where, plausible = message("claims.rows-and-blockades"), _PLAUSIBLY_IN_ROWS_AND_BLOCKADES
    return (message("claims.implausible", left=left, where=where, most=plausible),) if left > plausible else ()


def _check_moment(state: State, claim: Message) -> None:
    anyone_acted = len(state.movements) > len(state.players)
    if anyone_acted and not state.finished:
        raise _early(state, claim)


def _early(state: State, claim: Message) -> IllegalEvent:
    said = message("claims.early", claim=claim, rows=ROWS - state.rows.count(()), draw=state.draw, turn=state.turn)
    return IllegalEvent("early-result", said)


def _check_players(state: State, claim: Message, names: Collection[str], code: Code) -> None:
    seated = state.names
    if strangers := [name for name in names if name not in seated]:
        raise IllegalEvent(code, message("claims.strangers", claim=claim, strangers=tuple(strangers), names=seated))
    if missing := [name for name in seated if name not in names]:
        raise IllegalEvent(code, message("claims.missing", claim=claim, names=tuple(missing)))


def _most_cards(state: State) -> int:
    """Each row that is left keeps a card at least, and a finished turn may take one more row."""
    return DECK_SIZE - ROWS_AT_END + bool(state.rules.finish_turn)


def _cards_counted(lines: Collection[PlayerScore]) -> int:
    return sum((line.pile or 0) + (line.hand or 0) + (line.blockade or 0) for line in lines)


def _as_reported(state: State, lines: list[PlayerScore]) -> State:
    players = tuple(Player(p.name, unknown(p.hand or 0), p.pile or 0, p.blockade or 0) for p in lines)
    return replace(
        state, players=players, rows=((),) * ROWS, draw=0, actions_left=0, movements=(), reported=tuple(lines)
    )
