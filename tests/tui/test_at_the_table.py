import datetime
import re
import time
from pathlib import Path

import pytest
from helpers import (
    DB,
    FIXTURES,
    LB,
    LG,
    NAMES,
    RE,
    TIE_AFTER_A_CORRECTION,
    YE,
    logged,
    played,
    posix_only,
    verdicts,
    write,
)
from msgspec.structs import replace
from screens import in_event_loop, running, text_of, until, words_of
from terminal import on_terminal
from textual.events import Key

import hamlog
from hamlog import Block, Game, Hamster, Note, Score, Start, Tally, Undo
from hamlog.messages.speaking import speaking
from hamlog.model.cards import VALUE
from hamlog.recording.keys import color_keys
from hamlog.recording.set_up import SetUp
from hamlog.tui.recording import RecordScreen

LOG = "game.jsonl"


async def type_in(pilot, keys):
    """All at once, as a quick typist would; the pilot's own press waits after every key."""
    for key in keys:
        pilot.app.post_message(Key("space" if key == " " else key, key))
    await pilot.pause()


async def enter(pilot, start, actions):
    """It stops to read the screen only where a tie may raise the question of who gives."""
    keys, state = [], hamlog.begin(start)
    for action in actions:
        match action:
            case Hamster():
                keys += [str(action.row), *map(color_keys("en").get, action.refill or ())]
            case Block():
                keys += ["l", color_keys("en")[action.color], str(action.count // VALUE[action.color])]
            case Score() if sum(isinstance(legal, Score) for legal in hamlog.legal_actions(state)) > 1:
                await type_in(pilot, [*keys, "s"])
                keys = [re.search(rf"Who gives\?.*(\d) {action.giver}", words_of(pilot))[1]]
            case Score():
                keys += "s"
        state = hamlog.step(state, action)
    await type_in(pilot, keys)


@in_event_loop
async def test_a_whole_game_is_recorded_by_keys():
    start, *actions, result = played(4, detail="onlooker")
    scores = hamlog.validate(Game([start, *actions])).scores
    async with running(RecordScreen(LOG, set_up=SetUp(rows=" ".join(start.rows)))) as pilot:
        await type_in(pilot, "Anna,Ben,Cem")
        await pilot.press("enter", "enter", "enter")
        await enter(pilot, start, actions)
        await until(pilot, lambda: "Count the cards" in text_of(pilot))
        await type_in(pilot, f"1 {scores[1].pile} {scores[2].pile}")
        await pilot.press("enter", "enter")
        assert "Anna's pile was counted as 1" in words_of(pilot)
        await pilot.press("c")
        await type_in(pilot, " ".join(str(line.pile) for line in scores))
        await pilot.press("enter", "enter")
    *moves, miscount, undo, tally, written = logged()[1:]
    assert (moves, type(miscount), undo, type(tally), written.scores) == (actions, Tally, Undo(), Tally, result.scores)
    assert verdicts(LOG)[0].valid


@in_event_loop
async def test_recording_resumes_skips_cards_undoes_and_keeps_a_take_on_quitting():
    write(LOG, [Start(1, NAMES), Hamster("Anna", 1)])
    async with running(RecordScreen(LOG)) as pilot:
        assert " score" not in words_of(pilot)
        await pilot.press("2", "space", "r", "enter", "3", "4", "enter", "u", "5", "y", "backspace", "r", "q")
    assert logged()[2:] == [
        Hamster("Anna", 2, ("?", RE, "?")),
        Hamster("Ben", 3),
        Hamster("Ben", 4),
        Undo(),
        Hamster("Ben", 5, (RE, "?", "?")),
    ]


@in_event_loop
async def test_recording_notices_another_writer():
    write(LOG, [Start(1, NAMES)])
    async with running(RecordScreen(LOG)) as pilot:
        hamlog.append(LOG, Hamster("Anna", 6), Hamster("Anna", 7))
        await until(pilot, lambda: "Ben to play" in text_of(pilot))
        await pilot.press("1", "enter")
    assert logged()[3:] == [Hamster("Ben", 1)]


OPENING = [
    Start(1, NAMES, hands=((RE, RE), (RE, YE), (YE, YE)), rows=(RE, RE, YE, YE, LG, LG, LG, LG)),
    Hamster("Anna", 1, (RE, RE, RE)),
    Hamster("Anna", 5, (RE, RE, RE)),
    Note("tea"),
    Hamster("Ben", 3),
    Hamster("Ben", 6, (RE, RE, RE)),
]


@pytest.mark.parametrize("keys", ["lg1", "sl2", "fy3", "2yx4", "2 lb1", "og1", ";b2"])
@in_event_loop
async def test_after_a_refused_key_nothing_is_entered_until_the_user_has_seen_why(keys):
    write(LOG, OPENING[:1])
    async with running(RecordScreen(LOG)) as pilot:
        await type_in(pilot, keys)
        assert "Not entered." in words_of(pilot)
        await pilot.press("enter", "7", "enter")
    assert logged()[1:] == [Hamster("Anna", 2)] * (" " in keys) + [Hamster("Anna", 7)]


@in_event_loop
async def test_an_earlier_move_is_changed_by_undos_and_the_later_moves_again():
    write(LOG, [*OPENING, Hamster("Cem", 4), Block("Cem", YE, 3)])
    before = logged()
    async with running(RecordScreen(LOG)) as pilot:
        await pilot.press("left", "e", "8", "enter")
        assert "Not entered. Step 7 (Cem: block 3 Y) would no longer fit." in words_of(pilot)
        await pilot.press("u", "e", "escape")
        assert logged() == before
        await pilot.press("home", "right", "e", "2", "enter")
    moves = [event for event in before[2:] if not isinstance(event, Note)]
    assert logged() == [*before, *[Undo()] * 6, Hamster("Anna", 2, (RE, RE, RE)), *moves]


@in_event_loop
async def test_redo_brings_back_what_was_undone_until_something_else_is_entered():
    write(LOG, OPENING)
    async with running(RecordScreen(LOG)) as pilot:
        await type_in(pilot, "uuUUU")
        assert logged()[len(OPENING) :] == [Undo(), Undo(), *OPENING[-2:]]
        await type_in(pilot, "u7   U")
    assert logged()[-2:] == [Undo(), Hamster("Ben", 7)]


@in_event_loop
async def test_counted_cards_that_disagree_break_the_game_until_a_repair_is_taken():
    *events, result = played(4, detail="onlooker")
    scores = hamlog.validate(Game(events)).scores
    takes = [step for step, event in enumerate(events) if isinstance(event, Hamster)][::-1]
    slipped = ([*events[:at], replace(events[at], row=row), *events[at + 1 :]] for at in takes for row in range(1, 9))
    write(
        LOG,
        next(
            one
            for one in slipped
            if (end := hamlog.validate(Game(one))).valid and end.finished and end.scores != scores
        ),
    )
    async with running(RecordScreen(LOG)) as pilot:
        await pilot.press("c")
        await type_in(pilot, " ".join(str(line.pile) for line in scores))
        await pilot.press("enter")
        await type_in(pilot, " ".join(str(line.hand) for line in scores))
        await pilot.press("enter")
        assert "The counted cards disagree with the moves" in words_of(pilot)
        assert verdicts(LOG)[0].problem.code == "wrong-tally"
        await until(pilot, lambda: "A number chooses" in words_of(pilot))
        await pilot.press("1", "enter")
    assert verdicts(LOG)[0].valid
    assert logged()[-1].scores == result.scores


@in_event_loop
async def test_in_german_the_colors_are_typed_as_the_cards_show_them():
    write(LOG, [Start(1, NAMES)])
    with speaking("de"):
        async with running(RecordScreen(LOG)) as pilot:
            await type_in(pilot, "1hgGdblhb1zw")
            assert "z Rückgängig" in text_of(pilot)
            await type_in(pilot, "2r3g4o5   p")
    assert logged()[1:5] == [Hamster("Anna", 1, (LG, YE, DB)), Block("Anna", LB, 2), Undo(), Block("Anna", LB, 2)]
    assert isinstance(logged()[-1], Score)


@pytest.mark.parametrize("keys", ["2dbhfhg", "2hfhg", "2rfhg", "2rpr"])
@in_event_loop
async def test_a_typo_among_the_new_cards_begins_no_other_action(keys):
    write(LOG, [Start(1, NAMES), Block("Anna", LG, 1), Hamster("Anna", 1)])
    with speaking("de"):
        async with running(RecordScreen(LOG)) as pilot:
            await type_in(pilot, keys)
            assert "Nicht eingetragen." in words_of(pilot)
    assert len(logged()) == 3


@pytest.mark.parametrize("way_back", ["escape", "enter"])
@in_event_loop
async def test_a_correction_that_a_typo_began_does_not_take_the_next_move(way_back):
    async with running(RecordScreen(write(LOG, [Start(1, NAMES), Hamster("Anna", 1)]))) as pilot:
        await pilot.press("k", "g", "1", way_back, "l", "g", "1")
    assert logged()[1:] == [Hamster("Anna", 1), Block("Anna", LG, 1)]


@pytest.mark.parametrize(
    ("begun", "rest", "other"),
    [
        (["left", "e"], ["7", "enter"], Note("hi")),
        (["e"], ["7", "enter"], Hamster("Ben", 4)),
        (["left", "i"], ["7", "enter"], Hamster("Ben", 4)),
        (["l", "g"], ["1", "enter"], Note("hi")),
    ],
)
@in_event_loop
async def test_the_rest_of_an_entry_that_another_writer_interrupts_is_no_move(begun, rest, other):
    write(LOG, [Start(1, NAMES), Hamster("Anna", 1), Hamster("Anna", 2), Hamster("Ben", 3)])
    async with running(RecordScreen(LOG)) as pilot:
        await pilot.press(*begun)
        hamlog.append(LOG, other)
        await until(pilot, lambda: "Someone else wrote" in " ".join(text_of(pilot).split()))
        await pilot.press(*rest, "q")
    assert logged()[4:] == [other]


@in_event_loop
async def test_a_missed_move_is_inserted_and_the_later_ones_go_to_the_right_players():
    write(LOG, [Start(1, NAMES), Hamster("Anna", 1), Hamster("Anna", 3), Hamster("Ben", 4)])
    async with running(RecordScreen(LOG)) as pilot:
        await pilot.press("left", "i", "2", "enter")
    assert logged()[4:] == [Undo(), Undo(), Hamster("Anna", 2), Hamster("Ben", 3), Hamster("Ben", 4)]


@pytest.mark.parametrize(("tabs", "refill"), [(1, ("orange", RE, DB)), (6, None)])
@in_event_loop
async def test_a_move_that_the_record_forbids_leads_to_the_earlier_slip(tabs, refill):
    before = Path(write(LOG, (FIXTURES / "stuck.jsonl").read_bytes())).read_bytes()
    with speaking("de"):
        async with running(RecordScreen(LOG)) as pilot:
            await type_in(pilot, "ldb2")
            await until(pilot, lambda: "War die dritte neue Karte in Schritt 17 Dunkelblau" in words_of(pilot))
            await pilot.press("1", "enter", "l", "d", "b", "2")
            assert Path(LOG).read_bytes() == before
            await until(pilot, lambda: "Das weiß niemand mehr" in words_of(pilot))
            await pilot.press(*["tab"] * tabs, "enter")
    steps = list(hamlog.replay(next(hamlog.read(LOG))))
    assert (steps[17].event.refill, replace(steps[-1].event, at=None)) == (refill, Block("Uwe", DB, 4))


@in_event_loop
async def test_a_giver_whom_the_record_does_not_expect_can_be_named():
    takes = [Hamster("Anna", 1), Block("Anna", LG, 1), Hamster("Ben", 2), Hamster("Ben", 3)]
    write(LOG, [Start(1, NAMES), *takes, Hamster("Cem", 7), Hamster("Cem", 6)])
    async with running(RecordScreen(LOG)) as pilot:
        await pilot.press("v", "2")
        await until(pilot, lambda: "Was step" in words_of(pilot))
        await pilot.press("tab", "enter")
    assert (logged()[-1], verdicts(LOG)[0].valid) == (Score("Anna", "Cem"), True)


@in_event_loop
async def test_the_move_list_tells_the_new_cards_from_those_taken():
    async with running(RecordScreen(write(LOG, OPENING[:2]))) as pilot:
        assert re.search(r"take 1 R \+ R R", text_of(pilot, "MoveList"))


@posix_only
def test_the_next_game_offers_the_last_names_and_takes_a_date():
    names = ("Tom & Jerry", "Meier, Eva", "Cem")
    write(LOG, [Start(1, names, rules=hamlog.Rules(finish_turn=True))])
    with on_terminal("record", LOG, "--append", "--date", "20.12.2026") as terminal:
        terminal.shows("Jerry")
        while len(list(hamlog.read(LOG))) < 2:
            terminal.press("\r")
            time.sleep(0.1)
        assert terminal.shows("sit down").press("q").status() == 0
    start = list(hamlog.read(LOG))[1].start
    assert (start.players, start.rules.finish_turn, start.date) == (names, True, datetime.date(2026, 12, 20))


@in_event_loop
async def test_a_correction_asks_who_gave_and_is_undone_whole_and_a_name_is_corrected():
    def standing():
        return [replace(step.event, at=None) for step in hamlog.replay(list(hamlog.read(LOG))[-1])]

    async with running(RecordScreen(write(LOG, TIE_AFTER_A_CORRECTION))) as pilot:
        await pilot.press(*["left"] * 4, "e", "4", "enter")
        assert "who gave the cards when Anna scored" in words_of(pilot)
        await pilot.press("2")
        assert (standing()[3], standing()[-1]) == (Hamster("Ben", 4), Score("Anna", "Cem"))
        await pilot.press("u")
        assert standing() == TIE_AFTER_A_CORRECTION
        await pilot.press("N", "end", "o", "enter")
    assert (standing()[0].players, len(standing())) == (("Anna", "Ben", "Cemo"), 8)
