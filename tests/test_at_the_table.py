import re
from pathlib import Path

from helpers import NAMES, RE, events_in, played, verdicts, write
from msgspec.structs import replace
from screens import cards_in, in_event_loop, running, text_of, until, words_of
from textual.events import Key

import hamlog
from hamlog import Block, Game, Hamster, Note, Score, Start, Tally, Undo
from hamlog.model.cards import VALUE
from hamlog.tui.entry import COLOR_KEYS
from hamlog.tui.playing import PlayScreen
from hamlog.tui.recording import RecordScreen

LOG = "game.jsonl"


def logged():
    return [replace(event, at=None) for event in events_in(LOG)]


async def type_in(pilot, keys):
    """All at once, as a quick typist would; the pilot's own press waits after every key."""
    for key in keys:
        pilot.app.post_message(Key("space" if key == " " else key, key))
    await pilot.pause()


async def enter(pilot, action):
    match action:
        case Hamster():
            await type_in(pilot, [str(action.row), *map(COLOR_KEYS.get, action.refill or ())])
        case Block():
            await type_in(pilot, ["l", COLOR_KEYS[action.color], str(action.count // VALUE[action.color])])
        case Score():
            await type_in(pilot, "s")
            if asked := re.search(rf"Who gives\?.*(\d) {action.giver}", words_of(pilot)):
                await type_in(pilot, asked[1])


@in_event_loop
async def test_a_whole_game_is_recorded_by_keys():
    start, *actions, result = played(4, detail="onlooker")
    scores = hamlog.validate(Game([start, *actions])).scores
    async with running(RecordScreen(LOG, set_up=("", " ".join(start.rows)))) as pilot:
        await type_in(pilot, "Anna,Ben,Cem")
        await pilot.press("enter", "enter", "enter")
        for action in actions:
            await enter(pilot, action)
        await until(pilot, lambda: "Count the cards" in text_of(pilot))
        await type_in(pilot, f"1 {scores[1].pile} {scores[2].pile}")
        await pilot.press("enter", "enter")
        assert "Anna's pile was counted as 1" in text_of(pilot)
        await type_in(pilot, " ".join(str(line.pile) for line in scores))
        await pilot.press("enter", "enter")
    *moves, note, tally, written = logged()[1:]
    assert (moves, type(note), type(tally), written.scores) == (actions, Note, Tally, result.scores)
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


def dealt(*seats):
    start = played(5, ["greedy"] * len(seats))[0]
    return write(LOG, [replace(start, meta={"seats": list(seats)})])


async def play_on(pilot, stop):
    """Take the last choice that is offered, until told to stop."""
    while not stop():
        if pilot.app.screen.entry:
            offered = re.findall(r"(\w+)\xa0", text_of(pilot, "#words"))
            await type_in(pilot, " " if offered[-1] == "Space" else offered[-1][-1])
        else:
            await pilot.pause(0.01)


@in_event_loop
async def test_a_whole_game_is_played_by_keys_and_resumes():
    dealt("human", "search", "greedy")
    async with running(PlayScreen(LOG, 1, pace=0, playouts=20)) as pilot:
        assert [set(cards_in(line[7:])) == {"?"} for line in text_of(pilot, "Seats").splitlines()[1:]] == [
            False,
            True,
            True,
        ]
        await pilot.press("h")
        assert "Hint: " in words_of(pilot)
        await play_on(pilot, lambda: len(logged()) > 20)
    before = Path(LOG).read_bytes()
    async with running(PlayScreen(LOG, 1, pace=0, playouts=20)) as pilot:
        await play_on(pilot, lambda: " win" in text_of(pilot, "#status"))
    assert verdicts(LOG)[0].valid
    assert verdicts(LOG)[0].finished
    assert Path(LOG).read_bytes().startswith(before)
    assert b'"?"' not in Path(LOG).read_bytes()
    assert any(event.giver == "Anna" and event.gift for event in logged() if isinstance(event, Score))


@in_event_loop
async def test_people_who_share_a_screen_see_only_their_own_hands():
    def open_hands():
        return [set(cards_in(line[7:])) != {"?"} for line in text_of(pilot, "Seats").splitlines()[1:]]

    async with running(PlayScreen(dealt("human", "human", "human"), 1)) as pilot:
        assert open_hands() == [False, False, False]
        await pilot.press("space")
        assert open_hands() == [True, False, False]
        await pilot.press("1", "2")
        assert "Pass the keyboard to Ben" in words_of(pilot)
        assert open_hands() == [False, False, False]
