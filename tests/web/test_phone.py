"""An evening on the phone's page, by taps in Chromium."""

import datetime
import time

import pytest
from helpers import DB, FIXTURES, LG, NAMES, RE, TIE_AFTER_A_CORRECTION, YE, as_log, played, renamed, verdicts, write
from msgspec.structs import replace
from thumb import PHONE, Thumb, card, served

import hamlog
from hamlog import Block, Count, Foul, Game, Hamster, Result, Score, Start, Tally
from hamlog.engine.rules import givers

LOG = "game.jsonl"
START = Start(1, NAMES)
# What is too small to tap or lies outside the screen, and how far the table has to be scrolled.
MISFITS = """() => [
    [...document.querySelectorAll("button, a, summary, label.check, input:not([type=checkbox])")]
        .filter(one => one.checkVisibility())
        .filter(one => { const box = one.getBoundingClientRect();
                         return Math.min(box.width, box.height) < 43.9 || box.right > innerWidth + 0.5; })
        .map(one => one.id || one.className),
    phone.scrollHeight - phone.clientHeight, document.documentElement.scrollWidth - innerWidth]"""

TAP_AFTER_A_TAP = """selector => ["#house-rules summary", selector].forEach(one => document.querySelector(one)
    .dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1})))"""
COVERED = """() => [...document.querySelectorAll("button")].filter(one => one.checkVisibility())
    .filter(one => [one, toast].map(e => e.getBoundingClientRect())
        .reduce((a, b) => a.top < b.bottom && b.top < a.bottom && a.left < b.right && b.left < a.right))
    .map(one => one.id || one.className)"""


@pytest.fixture
def phone(browser):
    """Opens an address, and fails the test on a script's error or on a request to anywhere else."""
    troubles, pages = [], []

    def open_page(address, **options):
        pages.append(page := browser.new_page(**PHONE | options))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or troubles.append(request.url))
        page.goto(address)
        return Thumb(page)

    yield open_page
    for page in pages:
        page.close()
    assert troubles == []


def standing(number=-1):
    return [replace(step.event, at=None) for step in hamlog.replay(list(hamlog.read(LOG))[number])]


def fill(thumb, selector, values):
    thumb.page.wait_for_selector(selector)
    for field, value in zip(thumb.page.query_selector_all(selector), values, strict=True):
        field.fill(str(value))


def play(thumb, events, first, last=None):
    state = hamlog.validate(Game(events[:first])).state
    for action in events[first:last]:
        thumb.enter(action, is_tie=len(givers(state)) > 1)
        state = hamlog.step(state, action)
    return state


def test_an_evening_is_recorded_by_taps_though_the_server_is_killed(phone):
    names = ("Anna", "<b>Ben</b>", "Cem")
    *events, result = renamed(played(4, detail="onlooker", finish_turn=True), names)
    # The new cards are named in the first turns only.
    events[12:] = [replace(event, refill=None) if isinstance(event, Hamster) else event for event in events[12:]]
    with served(LOG) as site:
        thumb = phone(site.scorekeeper)
        fill(thumb, "#players input", names)
        thumb.page.fill("#date", "2026-12-20")
        for selector in ("#house-rules summary", "[name=finish_turn]", "#opening summary"):
            thumb.tap(selector)
        for color in events[0].rows:
            thumb.page.tap(f"#opening-palette {card(color)}")
        thumb.write("#set-up-form .main")
        play(thumb, events, 1, 40)
        site.process.kill()
        thumb.tap("#undo")
        thumb.sees("will be sent again")
    with served(LOG) as site:
        thumb.sees(f"Taken back: {events[39].player}")
        play(thumb, events, 39, 42)
        # The app's test taps a whole game into this same page.
        for event in events[42:-4]:
            hamlog.append(LOG, event)
        thumb.page.reload()
        end, onlooker = play(thumb, events, len(events) - 4), phone(site.onlooker)
        thumb.tap("#open-count")
        fill(thumb, "#counts .pile", [player.pile + 1 for player in end.players])
        thumb.write("#count .main")
        thumb.sees("<b>Ben</b>'s pile was counted as")
        onlooker.sees("nobody has won yet")
        thumb.tap("#next-game")
        thumb.sees("will not count")
        thumb.page.go_back()
        thumb.tap("#open-count")
        fill(thumb, "#counts .pile", [player.pile for player in end.players])
        thumb.write("#count .main")
        onlooker.sees(f"{end.winners[0]} wins")

        for selector in ("#next-game", "#next-begins", "#counts-alone"):
            thumb.tap(selector)
        fill(thumb, "#counts .hand", [1, 2, 3])
        fill(thumb, "#counts .pile", [90, 30, 40])
        thumb.tap("#count .main")
        thumb.page.wait_for_selector("#count [role=alert]")
        fill(thumb, "#counts .pile", [35, 30, 40])
        thumb.write("#count .main")
        onlooker.sees("Anna wins with 37")
        for selector in ("#next-game", "#scores-alone"):
            thumb.tap(selector)
        fill(thumb, "#counts .score", [20, -3, 7])
        thumb.page.reload()
        thumb.write("#count .main")
        assert thumb.page.locator("#seats .leader .name").all_inner_texts() == [names[1]]
    assert standing(2)[1] == Result({names[1]: 20, "Cem": -3, "Anna": 7})
    start, *moves, _, written = standing(0)
    assert (start.players, start.rows, start.rules) == (names, events[0].rows, events[0].rules)
    assert (start.date, moves, written.scores) == (datetime.date(2026, 12, 20), events[1:], result.scores)
    start, tally = standing(1)
    assert (start.players, start.rules) == ((*names[1:], "Anna"), events[0].rules)
    assert tally == Tally({names[1]: Count(35, 1), "Cem": Count(30, 2), "Anna": Count(40, 3)})


def test_earlier_moves_are_changed_inserted_deleted_and_undone(phone):
    def choose(move, what):
        for selector in ("#open-menu", "#open-moves", f"#question button:has-text('{move}')"):
            thumb.tap(selector)
        return f"#question button:has-text('{what}')"

    with served(write(LOG, [START, Block("Anna", LG, 1), Hamster("Anna", 3), Hamster("Ben", 4)])) as site:
        thumb = phone(site.scorekeeper)
        for move, what, row in (("take 3", "Insert", 2), ("take 4", "instead", 5)):
            thumb.tap(choose(move, what))
            thumb.page.wait_for_selector("#leave-step")
            thumb.write(f'[data-row="{row}"] button')
        thumb.tap(choose("take 2", "new cards"))
        thumb.tap(f"#naming {card(RE)}")
        thumb.write("#named")
        thumb.enter(Foul("Cem", LG))
        thumb.write("#undo")
        thumb.tap("#open-menu")
        thumb.write("#redo")
        assert standing()[2:] == [
            Hamster("Anna", 2, (RE, "?", "?")),
            Hamster("Ben", 3),
            Hamster("Ben", 5),
            Foul("Cem", LG),
        ]
        before = standing()
        thumb.tap(choose("take 3", "Delete"))
        thumb.write("#question .main")
        thumb.page.reload()
        thumb.write("#undo")
        thumb.sees("The correction is taken back")
        assert standing() == before
        thumb.tap(choose("take 3", "Delete"))
        thumb.write("#question .main")
        thumb.tap("#open-others")
        thumb.page.wait_for_selector(".fouls")
    assert standing()[3:] == [Hamster("Ben", 5), Foul("Ben", LG)]


def test_a_double_tap_a_lost_answer_and_a_reload_write_one_action_each(phone):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    with served(write(LOG, [START])) as site:
        thumb = phone(site.scorekeeper)
        page = thumb.page
        page.wait_for_selector('[data-row="3"] button')
        # The page's clock stands still, so that the second tap is in time on any machine.
        page.evaluate("() => { performance.now = () => 0; }")
        thumb.write('[data-row="3"] button')
        page.tap('[data-row="3"] button')
        page.evaluate("() => delete performance.now")

        page.route("**/orders*", lose_the_answer)
        thumb.tap('[data-row="4"] button')
        thumb.sees("not confirmed yet")
        page.unroute_all(behavior="wait")
        thumb.sees("Ben to play, action 1")

        page.route("**/orders*", lambda route: route.abort())
        thumb.tap('[data-row="5"] button')
        thumb.sees("not confirmed yet")
        thumb.tap('[data-row="7"] button')
        thumb.sees("Not entered: Take row 7")
        assert page.evaluate(COVERED) == []
        page.goto("about:blank")
        page.unroute_all(behavior="wait")
        page.goto(site.scorekeeper)
        thumb.sees("Ben to play, action 2")
        assert page.is_hidden("#question")
    assert standing() == [START, Hamster("Anna", 3), Hamster("Anna", 4), Hamster("Ben", 5)]


def test_a_double_tap_does_nothing_on_the_screen_that_its_first_half_opens(phone):
    def twice(selector, awaited):
        box = thumb.page.wait_for_selector(selector).bounding_box()
        spot = box["x"] + box["width"] - 20, box["y"] + box["height"] / 2
        thumb.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
        thumb.page.touchscreen.tap(*spot)
        thumb.page.wait_for_selector(awaited)
        thumb.page.touchscreen.tap(*spot)
        thumb.page.evaluate("() => delete performance.now")

    with served(write(LOG, [Start(1, (*NAMES, "Dora"))]), "--append", "--date", "2026-12-20") as site:
        thumb = phone(site.scorekeeper)
        twice("#set-up-form .main", "#lays button")
        assert thumb.page.is_hidden("#question")
        thumb.write('[data-row="1"] button')
        twice("#details button", "#palette")
        thumb.tap(f"#naming {card(LG)}")
        # The next take ends the naming.
        thumb.tap('[data-row="2"] button')
        thumb.sees("Ben to play")
        for selector in ("#open-menu", "#new-game"):
            thumb.tap(selector)
        # Whatever lies under the thumb is not pressed, even a form's own button or a link.
        for selector in ("#set-up-form .main", "#set-up a"):
            thumb.page.evaluate(TAP_AFTER_A_TAP, selector)
        thumb.tap("#set-up .closes")
        thumb.write("#undo")
        thumb.tap("#open-menu")
        thumb.write("#redo")
        assert thumb.page.url == site.scorekeeper
    assert standing()[1:] == [Hamster("Anna", 1, (LG, "?", "?")), Hamster("Anna", 2)]


def test_a_long_row_pushes_no_button_away_and_a_damaged_log_is_explained(phone):
    takes = [Hamster(NAMES[number // 2 % 3], 1 + number % 2) for number in range(24)]
    with served(write(LOG, [START, *takes])) as site:
        thumb = phone(site.scorekeeper, viewport={"width": 568, "height": 320})
        thumb.page.wait_for_selector('[data-count="25"]')
        assert thumb.page.evaluate(MISFITS) == [[], 0, 0]
        write(LOG, as_log([START]) + b"no event\n")
        thumb.sees("Mend that line on the computer")
        write(LOG, "")
        thumb.sees("has no game any more")


def test_a_phone_that_slept_enters_nothing_on_the_table_that_it_missed(phone, cli):
    with served(write(LOG, [START])) as site:
        asleep, awake = phone(site.scorekeeper), phone(site.scorekeeper)
        asleep.sees("Anna to play")
        asleep.page.route("**/view*", lambda route: route.abort())
        asleep.sees("No connection")
        cli("add", LOG, "take 1")
        awake.sees("Someone else has made an entry")
        asleep.tap('[data-row="2"] button')
        asleep.sees("Someone else wrote to the log first")
        asleep.sees("Not entered: Take row 2")
        time.sleep(1.2)
        awake.enter(Hamster("Anna", 6))
    assert standing() == [START, Hamster("Anna", 1), Hamster("Anna", 6)]


def test_the_new_cards_can_be_asked_for_after_every_take(phone):
    with served(write(LOG, [START, Hamster("Anna", 1)])) as site:
        thumb = phone(site.scorekeeper)
        for selector in ("#details button", "#always-ask", "#named"):
            thumb.tap(selector)
        thumb.write('[data-row="2"] button')
        assert thumb.page.inner_text("#palette").split() == ["LG", "DG", "LB", "DB", "Y", "O", "R"]
        for color in ("?", YE):
            thumb.tap(f"#naming {card(color)}")
        thumb.write(f"#naming {card(DB)}")
    assert standing()[1:] == [Hamster("Anna", 1), Hamster("Anna", 2, ("?", YE, DB))]


def test_what_is_half_entered_outlasts_a_reload_and_a_change_of_language(phone):
    with served(LOG) as site:
        thumb = phone(site.scorekeeper)
        fill(thumb, "#players input", ("Anan", "Ben", "Cem"))
        thumb.tap("#set-up a")
        thumb.sees("Partie beginnen")
        thumb.write("#set-up-form .main")
        thumb.write('[data-row="2"] button')
        for selector in ("#details button", f"#naming {card(YE)}"):
            thumb.tap(selector)
        thumb.page.reload()
        thumb.tap(f"#naming {card(RE)}")
        thumb.write("#named")
        for selector in ("#open-menu", "#open-names"):
            thumb.tap(selector)
        fill(thumb, "#seated input", NAMES)
        thumb.write("#names .main")
        thumb.tap("#open-menu")
        thumb.page.go_back()
        thumb.write('[data-row="3"] button')
    assert standing()[1:] == [Hamster("Anna", 2, (YE, RE, "?")), Hamster("Anna", 3)]


def test_a_correction_that_makes_a_tie_asks_who_gave(phone):
    with served(write(LOG, TIE_AFTER_A_CORRECTION)) as site:
        thumb = phone(site.scorekeeper)
        for selector in ("#open-menu", "#open-moves", "#question button:has-text('Ben: take 2')", "text=instead"):
            thumb.tap(selector)
        thumb.page.wait_for_selector("#leave-step")
        thumb.tap('[data-row="4"] button')
        thumb.sees("who gave the cards when Anna scored at step 7?")
        thumb.write("#question button:has-text('Cem')")
    assert (standing()[3], standing()[-1]) == (Hamster("Ben", 4), Score("Anna", "Cem"))


def test_after_a_wrong_refill_a_second_set_is_pale_and_leads_to_the_slip(phone):
    start = Start(1, NAMES, hands=((RE, RE),) * 3, rows=(LG,) * 8)
    with served(write(LOG, [start, Hamster("Anna", 1, (RE, YE, RE)), Hamster("Anna", 8, (RE,) * 3)])) as site:
        thumb = phone(site.scorekeeper)
        thumb.enter(Hamster("Ben", 2))
        thumb.write(f"#lays {card(LG)}")
        thumb.tap('#details [aria-disabled="true"]')
        thumb.write("#question button:has-text('second card at step 1 light green')")
    assert standing()[-1] == Block("Ben", LG, 2)


def test_a_move_that_the_record_forbids_leads_to_the_earlier_slip(phone):
    with served(write(LOG, (FIXTURES / "stuck.jsonl").read_bytes())) as site:
        thumb = phone(site.scorekeeper)
        thumb.tap("#open-others")
        thumb.tap("[aria-label='Lay 4 dark blue']")
        thumb.write("#question button:has-text('Was the third card at step 17 dark blue')")
    assert (standing()[17].refill[2], standing()[-1]) == (DB, Block("Uwe", DB, 4))


def test_a_count_that_disagrees_leads_to_the_wrong_move(phone):
    *events, result = played(4, detail="onlooker")
    true = hamlog.validate(Game(events)).scores
    takes = [step for step, event in enumerate(events) if isinstance(event, Hamster)][::-1]
    slipped = ([*events[:at], replace(events[at], row=row), *events[at + 1 :]] for at in takes for row in range(1, 9))
    wrong = next(
        one for one in slipped if (end := hamlog.validate(Game(one))).valid and end.finished and end.scores != true
    )
    with served(write(LOG, [*wrong, Tally({line.name: Count(line.pile, line.hand) for line in true})])) as site:
        thumb = phone(site.scorekeeper)
        thumb.tap("#find-slip")
        thumb.write("#question .way >> nth=0")
    assert (verdicts(LOG)[0].valid, standing()[-1].scores) == (True, result.scores)


@pytest.mark.parametrize(("width", "height", "language"), [(320, 568, "de"), (568, 320, "de"), (844, 390, "en")])
def test_every_screen_fits_a_small_phone(phone, width, height, language):
    names = ("Anna", "Maximilian Schneider", "Cem", "Dörte", "Emil")
    events = renamed(played(4, ["greedy"] * 5, detail="onlooker"), names)
    last = next(
        step for step in range(40, 99) if isinstance(events[step], Hamster) and isinstance(events[step - 1], Score)
    )
    with served(write(LOG, events[: last + 1])) as site:
        thumb = phone(f"{site.scorekeeper}?lang={language}", viewport={"width": width, "height": height})
        thumb.sees({"en": "New cards", "de": "Neue Karten"}[language])
        screens = (
            ("#details button", "#palette"),
            ("#named", "#lays"),
            ("#open-others", ".fouls"),
            ("#question .closes", "#lays"),
            ("#open-menu", "#share"),
            ("#new-game", "#players"),
            ("#opening summary", "#opening-palette"),
            ("#counts-alone", "#counts"),
        )
        for button, awaited in screens:
            thumb.tap(button)
            thumb.page.wait_for_selector(awaited)
            assert thumb.page.evaluate(MISFITS) == [[], 0, 0], button
