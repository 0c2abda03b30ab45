"""Tallies and results: claims to check against a game's actions, or the whole record of a game."""

from collections.abc import Collection

from msgspec.structs import replace

from hamlog.model.cards import DECK_SIZE, ROWS, ROWS_AT_END, unknown
from hamlog.model.events import Result, Tally
from hamlog.model.problems import Code, IllegalEvent
from hamlog.model.state import Player, PlayerScore, State
from hamlog.model.words import counted, listed

_PLACES = {"pile": "on the score pile", "hand": "in hand", "blockade": "on the blockade"}
# Greedy bots leave 3 cards in the rows, and 11 at most with the blockades. Even random ones rarely pass 20.
_PLAUSIBLY_IN_ROWS = 20
_PLAUSIBLY_IN_ROWS_AND_BLOCKADES = 28


def check_tally(state: State, tally: Tally) -> State:
    _check_moment_and_players(state, "tally", tally.counts, "wrong-tally")
    lines = []
    for known in state.scores:
        name, count = known.name, tally.counts[known.name]
        for field, place in _PLACES.items():
            claimed, actual = getattr(count, field), getattr(known, field)
            if claimed is not None and claimed < 0:
                raise IllegalEvent("wrong-tally", f"{name} cannot have {claimed} cards {place}.", (field, name))
            if state.finished and None not in (claimed, actual) and claimed != actual:
                source = "the earlier tally says" if state.reported else "the moves leave"
                message = f"The tally gives {name} {counted(claimed, 'card')} {place}, but {source} {actual}."
                raise IllegalEvent("wrong-tally", message, (field, name))
        if state.finished and count.score != known.score:
            message = f"{name}'s cards make {count.score} points, but the result says {known.score}."
            raise IllegalEvent("wrong-tally", message, ("pile", name))
        blockade = known.blockade if count.blockade is None and state.finished else count.blockade
        lines.append(PlayerScore(name, count.pile, count.hand, blockade, count.score))
    if state.finished and not state.reported:
        return state
    total, most = _cards_counted(lines), _most_cards(state)
    if total > most:
        raise IllegalEvent("wrong-tally", f"The tally counts {total} cards, but the players can have {most}.")
    return _as_reported(state, lines)


def check_result(state: State, result: Result) -> State:
    _check_moment_and_players(state, "result", result.scores, "wrong-result")
    if not state.finished:
        total, most = sum(map(abs, result.scores.values())), _most_cards(state)
        if total > most:
            message = f"These scores need {total} cards, but the players can have {most}."
            raise IllegalEvent("wrong-result", message)
        lines = [PlayerScore(name, None, None, None, result.scores[name]) for name in state.names]
        state = _as_reported(state, lines)
    for known in state.scores:
        if (claimed := result.scores[known.name]) != known.score:
            why = "by the earlier result" if known.pile is None else f"{known.pile} on the pile - {known.hand} in hand"
            message = f"{known.name}'s score is {known.score} ({why}), not {claimed}."
            raise IllegalEvent("wrong-result", message, ("score", known.name))
    if result.winners is not None and set(result.winners) != set(state.winners):
        wrong = set(result.winners) ^ set(state.winners)
        first = next(name for name in (*state.names, *result.winners) if name in wrong)
        message = f"The win goes to {listed(state.winners)}, not to {listed(result.winners)}."
        raise IllegalEvent("wrong-result", message, ("winner", first))
    return state


def doubts(state: State) -> tuple[str, ...]:
    """Warnings about a tally that is legal, yet unlike any real game."""
    if state.basis != "tally":
        return ()
    left = DECK_SIZE - _cards_counted(state.scores)
    if all(line.blockade is not None for line in state.scores):
        where, plausible = "rows", _PLAUSIBLY_IN_ROWS
    else:
        where, plausible = "rows and blockades", _PLAUSIBLY_IN_ROWS_AND_BLOCKADES
    if left <= plausible:
        return ()
    return (
        f"This tally leaves {left} cards in the {where}, where more than {plausible} is implausible. "
        "Is a count too low, such as 13 for 31, or a player missing?",
    )


def _check_moment_and_players(state: State, claim: str, names: Collection[str], code: Code) -> None:
    anyone_acted = len(state.movements) > len(state.players)
    if anyone_acted and not state.finished:
        raise IllegalEvent(
            "early-result",
            f"The {claim} comes before the end of the game: {ROWS - state.rows.count(())} rows are left, "
            f"the draw pile holds {counted(state.draw, 'card')}, and it is {state.turn}'s turn.",
        )
    seated = state.names
    if strangers := [name for name in names if name not in seated]:
        raise IllegalEvent(code, f"The {claim} names {listed(strangers)}, but the players are {listed(seated)}.")
    if missing := [name for name in seated if name not in names]:
        raise IllegalEvent(code, f"The {claim} leaves out {listed(missing)}.")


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
