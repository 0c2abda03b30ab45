"""Recording with no screen: retries, corrections, and the ways out of a wrong record."""

import random
from functools import partial

import pytest
from helpers import LG, NAMES, RE, YE, games, logged, played, renamed, write
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import hamlog
from hamlog import Block, Game, Hamster, Note, Rules, Score, Start, Undo
from hamlog.engine.verdict import standing_events
from hamlog.formats.log.ending import LastGame
from hamlog.model.cards import COLORS
from hamlog.model.problems import Refused
from hamlog.recording import changes, corrections, offers
from hamlog.recording.corrections import GiverNeeded
from hamlog.recording.scorebook import Overtaken, Scorebook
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


def without_cards(events):
    hidden = ("hands", "rows", "refill", "took", "gift", "at")
    return [replace(e, **{key: None for key in hidden if key in e.__struct_fields__}) for e in events[:-1]]


def tapped_in(start, actions):
    """As a scorekeeper enters them: for whoever is in turn, with a giver on offer, until one is refused."""
    events, state = [start], hamlog.begin(start)
    for action in actions:
        action = replace(action, player=state.turn or "")
        if isinstance(action, Score):
            offered = [offer.action for offer in offers.scores(state)]
            action = action if action in offered else offered[0]
        try:
            state = hamlog.step(state, action)
        except hamlog.IllegalEvent:
            break
        events.append(action)
    return events


def mended(recorded, correction, true, shift):
    """With a true answer to each question. A recorded step is the true one less `shift`."""
    last, gave = LastGame.of(Game(recorded)), []
    while True:
        try:
            return standing_events(Game([*recorded, *correction(last, gave)])), len(gave)
        except GiverNeeded as tie:
            gave.append(true[tie.said.arguments["step"] + shift].giver)


@settings(max_examples=12)
@given(games(), st.integers(0, 10**6))
def test_any_slip_that_is_noticed_within_ten_moves_is_mended_into_the_true_game(events, seed):
    true, rng = without_cards(events), random.Random(seed)
    for step in rng.sample(range(1, len(true)), 4):
        action, later = true[step], true[step + 1 : step + 1 + rng.randint(1, 10)]
        other = rng.choice(hamlog.legal_actions(hamlog.validate(Game(true[:step])).state))
        for written, correction, shift in (
            ([other], partial(corrections.change, step, action), 0),
            ([], partial(corrections.insert, step, action), 1),
            ([other, action], partial(corrections.change, step, None), -1),
        ):
            recorded = tapped_in(true[0], [*true[1:step], *written, *later])
            if len(recorded) > step:
                assert mended(recorded, correction, true, shift)[0] == true[: len(recorded) + shift]


def test_a_giver_whom_nobody_chose_is_asked_for(cli):
    cli("simulate", "t.jsonl", "--players", "Anna,Ben,Cem,Dora", "--seed", 11)
    true = without_cards(next(hamlog.read("t.jsonl")).events)
    recorded = tapped_in(true[0], [*true[1:81], replace(true[81], row=6), *true[82:89]])
    assert mended(recorded, partial(corrections.change, 81, true[81]), true, 0) == (true[:89], 1)
    recorded = tapped_in(true[0], [*true[1:61], *true[62:65]])
    assert mended(recorded, partial(corrections.insert, 61, true[61]), true, 1) == (true[: len(recorded) + 1], 1)


def test_a_refused_correction_counts_by_steps_alone():
    last = LastGame.of(Game([START, Hamster("Anna", 1), Hamster("Anna", 2), Block("Ben", LG, 1)]))
    with pytest.raises(Refused) as refusal:
        corrections.change(2, Block("Anna", LG, 1), last)
    assert (str(refusal.value.said)[:6], "line" in str(refusal.value.said)) == ("Step 3", False)


def test_a_finished_game_gets_its_right_name_once_and_counts_once(cli):
    events = played()
    book, names = Scorebook(write(LOG, renamed(events, ("Anan", "Ben", "Cem")))), events[0].players
    with pytest.raises(Refused, match="Two players"):
        book.write(partial(corrections.rename, ("Ben", "ben", "Cem")), len(events))
    for _ in range(2):
        book.write(partial(corrections.rename, names), len(events))
    assert [replace(e, at=None) for e in list(hamlog.read(LOG))[1].events] == [replace(e, at=None) for e in events]
    run = cli("standings", LOG, "--json")
    assert ({row["name"]: row["games"] for row in run.objects}, run.err) == (dict.fromkeys(names, 1), "")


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
def test_a_slip_in_the_set_up_begins_the_game_anew_and_it_counts_once(cli, start, question):
    book = Scorebook(write(LOG, [start, Block("Anna", LG, 1) if start.rules else Hamster("Anna", 1)]))
    way = next(way for way in ways_out(book.read().last, Block("Anna", LG, 1)) if question in str(way.question))
    for _ in range(2):
        book.write(partial(corrections.rewrite, way.events), 2)
    assert [(len(game.events), hamlog.validate(game).valid) for game in hamlog.read(LOG)] == [(3, True), (3, True)]
    run = cli("standings", LOG)
    assert ("game 1" in run.err, "game 2" in run.err) == (False, True)
