import os
import re
import shutil
from pathlib import Path

import pytest
from helpers import SAMPLES, played, renamed, write

from hamlog import Note
from hamlog.model.cards import CODE

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH; set CHROMIUM to a browser's program")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def opened(browser):
    """Opens page.html, and fails the test on a script's error or on any request beyond the file itself."""
    troubles = []

    def open_page(**options):
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda request: request.url.endswith("page.html") or troubles.append(request.url))
        page.goto(Path("page.html").resolve().as_uri())
        return page

    yield open_page
    assert troubles == []


def assert_shows(page, state):
    for number, row in enumerate(state["rows"], 1):
        assert page.locator(f'[data-row="{number}"] .card').all_text_contents() == [CODE[card] for card in row]
    assert page.locator("#seats td.score").all_text_contents() == [str(p["score"]) for p in state["players"]]


def test_keys_and_clicks_show_the_states_that_replay_gives(cli, opened):
    states = [step["state"] for step in cli("replay", "--json", SAMPLES / "game.jsonl").objects]
    assert cli("convert", SAMPLES / "game.jsonl", "page.html").status == 0
    page = opened()
    for key, step in ("ArrowRight", 1), ("ArrowDown", 2), ("End", -1), ("ArrowLeft", -2), ("Home", 0):
        page.keyboard.press(key)
        assert_shows(page, states[step])
    page.locator("#moves button").nth(33).click()
    assert_shows(page, states[33])


def test_a_phone_steps_by_touch_and_needs_no_sideways_scrolling(cli, opened):
    cli("convert", SAMPLES / "five-players.jsonl", "page.html")
    page = opened(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    page.tap("#on")
    for kind, x in ("touchstart", 300), ("touchend", 100):
        touches = [{"identifier": 0, "clientX": x, "clientY": 200}]
        page.dispatch_event("#table", kind, {"touches": touches, "changedTouches": touches})
    assert page.text_content("#step").startswith("2 /")
    assert page.evaluate("[...document.querySelectorAll('html, main, #table')].every(e => e.scrollWidth <= 360)")


def test_names_and_notes_stay_text(cli, opened):
    names = ("</script><b>", "<!--<script>", "$title &amp;")
    start, *moves = renamed(played(), names)
    cli("convert", write("game.jsonl", [start, Note("<img src=x onerror=alert(1)>"), *moves]), "page.html")
    page = opened()
    page.keyboard.press("ArrowRight")
    assert page.locator("#seats .name").all_text_contents() == list(names)
    assert page.text_content("#sentence") == "Note: <img src=x onerror=alert(1)>"


def test_a_broken_game_ends_at_its_problem(cli, opened):
    assert cli("convert", SAMPLES / "slip.jsonl", "page.html").status == 1
    page = opened()
    page.keyboard.press("End")
    assert page.text_content("#sentence").startswith("Line 43, impossible-cards")


def test_the_page_can_hold_the_review(cli, opened):
    cli("convert", write("game.jsonl", played()[:3]), "page.html", "--review")
    assert opened().locator("#chances polyline").first.get_attribute("points").count(",") == 2


@pytest.mark.parametrize("options", [["--lang", "de"], ["--players", "<b>Anna,Ben,Cem"]])
def test_a_blank_sheet_prints_on_one_a4_page(cli, opened, options):
    cli("blank", "page.html", *options)
    page = opened()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 1
    assert page.locator("th b").count() == 0
