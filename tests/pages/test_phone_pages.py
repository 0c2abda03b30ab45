"""The season and the replay on a small phone, in Chromium and in Firefox."""

import datetime
import random
import time
from pathlib import Path

import pytest
from browsers import chromium, firefox
from helpers import SAMPLES, played, renamed, write
from msgspec.structs import replace

from hamlog import Game, Hamster, Score
from hamlog.bots.review import Rating
from hamlog.club.public import public
from hamlog.engine.verdict import trace
from hamlog.pages.replay import page as replay_page

NAMES = ["Alexander Schmidt", "Alexander Schneider", "山田太郎", "Eva Zimmermann", *(f"Player {n}" for n in range(21))]


class Browser:
    """The little that both drivers have."""

    def __init__(self, resize, visit, reload, evaluate):
        self.resize, self._visit, self.reload, self.value = resize, visit, reload, evaluate

    def open(self, place="", size=(320, 568)):
        self._visit("about:blank")
        self.resize(*size)
        self._visit(Path("page.html").resolve().as_uri() + place)

    def each(self, selector, expression="e.textContent"):
        return self.value(f"[...document.querySelectorAll({selector!r})].map(e => {expression})")

    def click(self, selector):
        self.value(f"document.querySelector({selector!r}).click()")

    def until(self, expression):
        deadline = time.monotonic() + 20
        while not self.value(f"Boolean({expression})"):
            assert time.monotonic() < deadline, expression
            time.sleep(0.02)


def in_chromium():
    with chromium() as launched:
        page = launched.new_page()
        yield Browser(
            lambda w, h: page.set_viewport_size({"width": w, "height": h}), page.goto, page.reload, page.evaluate
        )


def in_firefox():
    with firefox() as driver:

        def resize(width, height):
            size = {"width": width, "height": height}
            driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)

        yield Browser(resize, driver.get, driver.refresh, lambda code: driver.execute_script(f"return {code}"))


@pytest.fixture(scope="module", params=[in_chromium, in_firefox])
def browser(request):
    yield from request.param()


@pytest.fixture
def season(cli):
    """120 games of 25 players, half of them without a date, and the last with its moves."""
    rng = random.Random(1)
    games = [", ".join(f"{name}: {rng.randrange(5, 28)}" for name in rng.sample(NAMES, 4)) for _ in range(120)]
    rows = [f"{n},{line.replace(': ', ',')}\n" for n, game in enumerate(games) for line in game.split(", ")]
    days = [datetime.date(2026, 1, 8) + datetime.timedelta(weeks=n // 24) for n in range(240)]
    write("old.csv", "game,player,score\n" + "".join(rows[:240]))
    write("new.csv", "date,game,player,score\n" + "".join(f"{d},{r}" for d, r in zip(days, rows[240:], strict=True)))
    start, *moves = renamed(played(), NAMES[:3])
    write("final.jsonl", [replace(start, date=datetime.date(2026, 12, 3)), *moves])
    return {row["name"]: row for row in cli("standings", "--json", ".", "--out", "page.html").objects}


def test_a_name_shows_all_of_that_players_games_and_labels_the_line(browser, season):
    browser.open()
    assert 0 < len(browser.each("details[open] li")) <= 40
    assert browser.each("details[open] h3").count("Without a date") == 0
    name = max(season, key=lambda name: season[name]["games"])
    browser.value("scrollTo(0, 300)")
    browser.click(f".league tbody tr:nth-child({list(season).index(name) + 1}) a")
    for _ in range(2):
        assert browser.each("#career[open] .own bdi") == [name] * season[name]["games"]
        labels = browser.each("#career .tag", "e.getBoundingClientRect().width ? e.textContent : ''")
        assert list(filter(None, labels)) == [f"{season[name]['rank']} {name}"]
        browser.reload()
    browser.click("#leave")
    browser.until("!document.querySelector('dialog[open]') && Math.abs(scrollY - 300) < 2")


def test_names_are_whole_and_cover_the_grid_that_scrolls_under_them(browser, season):
    browser.open("#head-to-head")
    assert browser.each(".on-screen .grid thead bdi") == list(season)
    uncut = "e.scrollWidth <= e.clientWidth + 4 && e.scrollHeight <= e.clientHeight + 4"
    assert all(browser.each(".on-screen .grid bdi, .league bdi", uncut))
    lines_of_surname = """(range => (range.setStart(e.firstChild, e.textContent.lastIndexOf(" ") + 1),
        range.setEndAfter(e.firstChild), range.getClientRects().length))(new Range())"""
    assert set(browser.each(".on-screen .grid bdi, .league bdi", lines_of_surname)) == {1}
    browser.value("document.querySelector('#head-to-head .scroll').scrollTo(333, 0)")
    covered = """(box => [...Array(Math.floor(box.width) - 4).keys()].every(x =>
        e.contains(document.elementFromPoint(box.x + 2 + x, box.y + box.height / 2))))(e.getBoundingClientRect())"""
    assert all(browser.each(".on-screen .grid tr:nth-child(-n+4) > :first-child", covered))


def test_on_paper_each_line_has_its_name(browser, season):
    browser.open()
    assert browser.each("#ratings .on-paper .name") == list(season)
    assert max(browser.each("#ratings .on-paper", "e.querySelectorAll('polyline').length")) == 5


def test_a_reload_keeps_the_open_evenings_and_the_place(browser, season):
    browser.open("#games")
    browser.click("details:last-of-type summary")
    browser.value("document.getElementById('game-5').scrollIntoView()")
    top = browser.value("scrollY")
    browser.reload()
    browser.until(f"Math.abs(scrollY - {top}) < 2 && document.getElementById('game-5').closest('details').open")


def test_a_replay_opens_at_its_top_and_its_link_holds_next_week(cli, browser, season):
    browser.open()
    for _ in range(2):
        browser.click(".watch")
        browser.until("document.querySelector('#replay[open] #seats .name')")
        assert browser.each("#stage", "e.scrollTop") == [0]
        browser.value("document.getElementById('stage').scrollTo(0, 400)")
        link = browser.value("location.hash")
        browser.click("#close")
        browser.until("!document.querySelector('dialog[open]')")
    start, *moves = played(2)
    write("earlier.jsonl", [replace(start, date=datetime.date(2026, 1, 1)), *moves])
    cli("standings", ".", "--out", "page.html")
    browser.open(link)
    browser.until("document.querySelector('#seats .name')")
    assert browser.each("#seats .name") == NAMES[:3]


@pytest.mark.parametrize(("place", "said"), [("", "cannot unpack"), ("#replay-3", "not on this page")])
def test_a_replay_that_cannot_be_shown_says_why(browser, season, place, said):
    browser.open(place)
    if not place:
        browser.value("delete window.DecompressionStream")
        browser.click(".watch")
    browser.until(f"document.querySelector('#sorry:not([hidden])')?.innerText.includes({said!r})")


def touch(browser, kind, *places):
    fingers = [{"clientX": x, "clientY": y} for x, y in places]
    event = f"Object.assign(new Event({kind!r}, {{bubbles: true}}), {{touches: {fingers}, changedTouches: {fingers}}})"
    browser.value(f"document.getElementById('table').dispatchEvent({event})")


def test_only_a_swipe_steps_and_stepping_pauses(cli, browser):
    cli("convert", SAMPLES / "game.jsonl", "page.html")
    browser.open("#step-5")
    touch(browser, "touchstart", (200, 200))
    touch(browser, "touchstart", (200, 200), (210, 200))
    touch(browser, "touchend", (40, 200))
    touch(browser, "touchstart", (200, 200))
    touch(browser, "touchend", (100, 120))
    assert browser.value("location.hash") == "#step-5"
    browser.click("#play")
    touch(browser, "touchstart", (200, 200))
    touch(browser, "touchend", (100, 200))
    assert (browser.value("location.hash") != "#step-5", browser.each("#play")) == (True, ["Play"])
    browser.value("Object.defineProperty(visualViewport, 'scale', {value: 2}) && 0")
    zoomed = browser.value("location.hash")
    touch(browser, "touchstart", (200, 200))
    touch(browser, "touchend", (100, 200))
    assert browser.value("location.hash") == zoomed


@pytest.mark.parametrize("size", [(568, 320), (320, 568)])
def test_the_whole_table_is_in_view_at_every_step(cli, browser, size):
    cli("convert", SAMPLES / "five-players.jsonl", "page.html", "--lang", "de")
    browser.open(size=size)
    cut_off = """[...Array(80).keys()].filter(() => (document.getElementById("on").click(),
        [...document.querySelectorAll(".place .card, #seats tr, #status")].some(
            e => e.getBoundingClientRect().bottom > document.querySelector("footer").offsetTop + 1)))"""
    assert browser.value(cut_off) == []
    assert browser.each("#below", "e.offsetWidth > 0") == [True]


def test_advice_names_the_giver_and_shows_the_table_before_the_move(browser):
    steps, _ = trace(game := Game(played()))
    take, score = (next(step for step in steps if isinstance(step.event, kind)) for kind in (Hamster, Score))
    chances, better = dict.fromkeys(game.start.players, 1 / 3), take.event.row % 8 + 1
    ratings = [
        Rating(take.number, take.event, Hamster(take.event.player, better), 4, 0, chances),
        Rating(score.number, score.event, Score(score.event.player, "Cem"), 1.3, 1, chances),
    ]
    write("page.html", replay_page(public(game), ratings, {}, "en"))
    browser.open(f"#step-{score.number}")
    assert "scoring with a gift from Cem may have been 1.3 points better" in browser.each("#sentence")[0]
    browser.click("#costly")
    assert browser.each(".place:has(.better)", "e.dataset.row") == [str(better)]
    for state in steps[take.number - 1].state, take.state:
        assert browser.each("#draw .card") == [str(state.draw)]
        browser.click("#flip")
