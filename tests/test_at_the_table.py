import re

from helpers import NAMES, RE, events_in, played, verdicts, write
from msgspec.structs import replace
from screens import in_event_loop, running, text_of, until, words_of
from textual.events import Key

import hamlog
from hamlog import Block, Game, Hamster, Score, Start, Tally, Undo
from hamlog.model.cards import VALUE
from hamlog.tui.entry import color_keys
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
            await type_in(pilot, [str(action.row), *map(color_keys().get, action.refill or ())])
        case Block():
            await type_in(pilot, ["l", color_keys()[action.color], str(action.count // VALUE[action.color])])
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
