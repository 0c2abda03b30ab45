"""Recording with no screen: retries, corrections, and the ways out of a wrong record."""

import random
from functools import partial

import pytest
from helpers import LG, NAMES, RE, YE, events_in, games, logged, played, verdicts, write
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import hamlog
from hamlog import Block, Game, Hamster, Note, Rules, Start, Undo
from hamlog.engine.verdict import standing_events
from hamlog.formats.log.ending import LastGame
from hamlog.model.cards import COLORS
from hamlog.recording import changes
from hamlog.recording.scorebook import Overtaken, Refused, Scorebook, bookmark
from hamlog.recording.ways_out import ways_out

LOG = "game.jsonl"
START = Start(1, NAMES)


def test_a_retry_is_known_again_after_a_restart_and_a_note_hinders_nobody():
    book, take = Scorebook(write(LOG, [START])), partial(changes.enter, Hamster("Anna", 3))
    book.write(take, 1)
    Scorebook(LOG).write(take, 1)
    hamlog.append(LOG, Note("tea"))
    book.write(changes.undo, 2)
    Scorebook(LOG).write(changes.undo, 2)
    # The table looks as it did at first, but the take is not made again.
    book.write(take, 1)
    with pytest.raises(Overtaken):
        book.write(partial(changes.enter, Hamster("Anna", 4)), 1)
    assert logged() == [START, Hamster("Anna", 3), Note("tea"), Undo()]


@settings(max_examples=15)
@given(games(), st.randoms(use_true_random=False))
def test_a_move_that_was_missed_or_doubled_is_mended_into_the_true_game(events, rng):
    true = events[:30]
    step = rng.randrange(1, len(true) - 1)
    book = Scorebook(write(LOG, true))

    def do(compose):
        return book.write(compose, bookmark(book.read().last.game)).last

    try:
        do(partial(changes.change, step, None))
    except Refused:
        assert events_in(LOG) == true
        return
    mended = standing_events(do(partial(changes.insert, step, true[step])).game)
    assert [(type(event), getattr(event, "player", None)) for event in mended] == [
        (type(event), getattr(event, "player", None)) for event in true
    ]
    assert book.read().last.verdict.scores == verdicts(LOG)[0].scores == hamlog.validate(Game(true)).scores


def stuck_games(wrong_cards):
    """Games in which wrong cards forbid a true action: the events before it, and that action."""
    rng = random.Random(wrong_cards)
    while True:
        events = played(rng.randrange(10**6), detail="onlooker")[:-1]
        for step in rng.sample([at for at, event in enumerate(events) if getattr(event, "refill", ())], wrong_cards):
            events[step] = replace(events[step], refill=(rng.choice(COLORS), *events[step].refill[1:]))
        if (problem := hamlog.validate(Game(events)).problem) and isinstance(events[problem.line - 1], Block):
            yield events[: problem.line - 1], events[problem.line - 1]


@pytest.mark.parametrize("wrong_cards", [1, 12])
def test_wrong_cards_never_leave_the_scorekeeper_stuck(wrong_cards):
    for _, (events, action) in zip(range(3), stuck_games(wrong_cards), strict=False):
        last = LastGame.of(Game(events))
        *_, forgetting = found = ways_out(last, action)
        assert [(hamlog.validate(Game(way.events)).valid, way.events[-1]) for way in found] == [(True, action)] * len(
            found
        )
        assert "forget the cards" in str(forgetting.question)
        assert hamlog.validate(Game(forgetting.events[:-1])).scores == last.verdict.scores


@pytest.mark.parametrize(
    ("start", "question"),
    [
        (Start(1, NAMES, ((RE, RE),) * 3, (YE,) * 8), "Did row 1 begin with light green, not yellow?"),
        (Start(1, NAMES, rules=Rules(own_color_blocks=True)), "in the log by mistake?"),
    ],
)
def test_a_slip_in_the_set_up_begins_the_game_anew_and_it_counts_once(start, question):
    book = Scorebook(write(LOG, [start, Block("Anna", LG, 1) if start.rules else Hamster("Anna", 1)]))
    way = next(way for way in ways_out(book.read().last, Block("Anna", LG, 1)) if question in str(way.question))
    for _ in range(2):
        book.write(partial(changes.rewrite, way.events), 2)
    assert [(len(game.events), hamlog.validate(game).valid) for game in hamlog.read(LOG)] == [(2, True), (3, True)]
