"""Ways to make games and files for the tests."""

import sys
from pathlib import Path

import msgspec
import pytest
from hypothesis import strategies as st
from msgspec.structs import replace

import hamlog
from hamlog import Block, Game, Hamster, Rules, Score, Start
from hamlog.bots.simulation import Recipe, simulate

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "sample_logs"
FIXTURES = ROOT / "tests" / "fixtures"
HAMLOG = [sys.executable, "-m", "hamlog"]
NAMES = ("Anna", "Ben", "Cem")
LG, DG, LB, DB, YE, OR, RE = "light_green", "dark_green", "light_blue", "dark_blue", "yellow", "orange", "red"
# Had Ben taken row 4 at step 3, he would hold as many cards as Cem when Anna scores.
TIE_AFTER_A_CORRECTION = [
    *(Start(1, NAMES), Hamster("Anna", 1), Block("Anna", LG, 1), Hamster("Ben", 2), Hamster("Ben", 1)),
    *(Hamster("Cem", 8), Hamster("Cem", 7), Score("Anna", "Ben")),
]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, limits or terminals")


def played(seed=1, bots=("greedy",) * 3, detail="full", **rules):
    return simulate(Recipe(seed, tuple(bots), Rules(**rules), detail))


@st.composite
def games(draw):
    """Legal games with every card, under any house rules."""
    bots = draw(st.lists(st.sampled_from(["greedy", "random"]), min_size=3, max_size=5))
    rules = {rule: draw(st.booleans()) for rule in Rules.__struct_fields__}
    return played(draw(st.integers(0, 10**6)), bots, **rules)


def hidden(events, rng, share):
    """The same game with about that share of its cards not written down."""
    states = [step.state for step in hamlog.replay(Game(events))]

    def blur(cards):
        if cards is None or rng.random() < share / 3:
            return None
        return tuple("?" if rng.random() < share else card for card in cards)

    def hide(event, before):
        match event:
            case Start():
                return replace(event, hands=tuple(blur(h) or ("?", "?") for h in event.hands), rows=blur(event.rows))
            case Hamster():
                took = blur(before.rows[event.row - 1]) if rng.random() < 0.3 else None
                return replace(event, refill=blur(event.refill), took=took)
            case Score():
                return replace(event, gift=blur(event.gift))
        return event

    return [hide(event, before) for event, before in zip(events, [None, *states], strict=False)]


def renamed(events, names):
    new = dict(zip(events[0].players, names, strict=False))

    def rename(field, value):
        if field in ("player", "giver"):
            return new.get(value)
        if field in ("players", "winners") and value:
            return tuple(map(new.get, value))
        return {new[name]: figure for name, figure in value.items()} if field in ("scores", "counts") else value

    return [
        replace(event, **{field: rename(field, value) for field, value in msgspec.structs.asdict(event).items()})
        for event in events
    ]


def as_log(events):
    return b"".join(msgspec.json.encode(event) + b"\n" for event in events)


def write(name, content):
    """A file in the test's own folder, from text, bytes or events."""
    data = content.encode() if isinstance(content, str) else content if isinstance(content, bytes) else as_log(content)
    Path(name).write_bytes(data)
    return name


def events_in(path):
    (game,) = hamlog.read(path)
    assert game.problem is None
    return list(game.events)


def logged(path="game.jsonl"):
    """A log's events without their times."""
    return [replace(event, at=None) for event in events_in(path)]


def verdicts(path):
    return [hamlog.validate(game) for game in hamlog.read(path)]


def problems(path):
    """For each game, None or its problem's code and line."""
    return [verdict.problem and (verdict.problem.code, verdict.problem.line) for verdict in verdicts(path)]
