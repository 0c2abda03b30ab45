import datetime
import json
import re
import shutil
from itertools import pairwise
from pathlib import Path
from random import Random
from urllib.parse import unquote

import pytest
from helpers import SAMPLES, played, renamed, write
from msgspec.structs import replace

from hamlog import Game, Note
from hamlog.bots.review import Rating
from hamlog.cli.review import ratings_of
from hamlog.club.public import public
from hamlog.engine.verdict import trace
from hamlog.model.cards import CODE
from hamlog.pages.replay import page as replay_page

SCREENS = [{"width": width, "height": height} for width, height in ((320, 568), (844, 390), (1280, 720))]
TALLY = "player,pile,hand,blockade,score\n"
UNCUT = """selector => [...document.querySelectorAll(selector)].every(
    e => e.scrollWidth <= e.clientWidth + 1 && (e.tagName == "HTML" || e.scrollHeight <= e.clientHeight + 1))"""


@pytest.fixture
def opened(browser):
    """Opens page.html, and fails the test on a script's error or on any request beyond the file itself."""
    troubles, pages = [], []

    def open_page(place="", **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda request: "/page.html" in request.url or troubles.append(request.url))
        page.goto(Path("page.html").resolve().as_uri() + place)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert troubles == []


def assert_shows(page, state):
    for number, row in enumerate(state["rows"], 1):
        assert page.locator(f'[data-row="{number}"] .card').all_text_contents() == [CODE[card] for card in row]
    assert page.locator("#seats td.score").all_text_contents() == [str(p["score"]) for p in state["players"]]


def test_a_step_of_a_photo_has_its_line_of_the_paper(cli, opened):
    cli("convert", SAMPLES / "photo.jpg", "page.html")
    line = cli("replay", "--json", SAMPLES / "photo.jpg").objects[23]["line"]
    strip = opened("#step-23", viewport=SCREENS[0]).locator("#paper .strip")
    assert strip.get_attribute("aria-label") == f"Line {line} of the photo"
    assert strip.locator("img").evaluate_all("all => Promise.all(all.map(img => img.decode().then(() => 1)))") == [1, 1]


def test_the_page_of_a_photo_leads_to_its_unclear_mark(cli, opened):
    cli("convert", SAMPLES / "photo.jpg", "page.html")
    page = opened(viewport=SCREENS[0])
    assert "unclear: ringed" in page.locator("#unclear").inner_text()
    page.click("#ringed")
    assert page.locator("#moves .unclear[aria-current]").all_text_contents() == ["take 3"]
    assert "3 in action 1 is marked" in page.locator("#paper figcaption").inner_text()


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
    assert page.evaluate("[...document.querySelectorAll('html, #stage, #table')].every(e => e.scrollWidth <= 360)")


def test_names_and_notes_stay_text(cli, opened):
    names = ("</script><b>", "<!--<script>", "$title &amp;")
    start, *moves = renamed(played(), names)
    cli("convert", write("game.jsonl", [start, Note("<img src=x onerror=alert(1)>"), *moves]), "page.html", "--notes")
    page = opened()
    page.keyboard.press("ArrowRight")
    assert page.locator("#seats .name").all_text_contents() == list(names)
    assert page.text_content("#sentence") == "Note: <img src=x onerror=alert(1)>"


def test_a_reload_keeps_the_step_and_a_link_finds_it(cli, opened):
    cli("convert", SAMPLES / "game.jsonl", "page.html")
    page = opened("#step-20")
    page.keyboard.press("ArrowRight")
    page.reload()
    assert (page.url.partition("#")[2], page.text_content("#step").split()[0]) == ("step-21", "21")
    page.focus("#on")
    page.keyboard.press("Space")
    assert (page.text_content("#step").split()[0], page.text_content("#play")) == ("22", "Play")
    assert page.locator('#moves button:not([tabindex="-1"])').count() == 1


@pytest.mark.parametrize(
    ("record", "notice", "scores", "leaders"),
    [
        ((SAMPLES / "slip.jsonl").read_bytes(), "not valid – Cem lays 4 red", ["6", "15", "5"], 1),
        (played()[:1], "unfinished", ["-2"] * 3, 0),
        (f"{TALLY}Anna,31,4,0,27\nBen,14,7,0,7\nCem,29,9,0,20\n", "implausible", ["27", "7", "20"], 1),
        (f"{TALLY}Anna,41,4,0,37\nBen,24,7,0,18\nCem,29,9,0,20\n", "Ben's score is 17", ["37", "18", "20"], 0),
    ],
    ids=["broken", "unfinished", "doubtful-tally", "broken-tally"],
)
def test_the_page_claims_no_more_than_was_checked(cli, opened, record, notice, scores, leaders):
    is_tally = isinstance(record, str)
    cli("convert", write("game.csv" if is_tally else "game.jsonl", record), "page.html")
    page = opened()
    assert notice in page.inner_text("#notices")
    page.keyboard.press("Home" if is_tally else "End")
    assert page.locator("#seats td.score").all_text_contents() == scores
    assert page.locator("#seats .leader").count() == leaders
    assert (page.locator("#table .card").count() == 0) == is_tally


def test_a_review_has_numbers_and_fits_every_screen_with_the_scores(cli, opened):
    names = ("Maximiliane Friederike von Hohenzollern-Sigmaringen", "שרה", "Cem", "Dora", "Emil")
    game = Game(renamed(played(bots=["greedy"] * 5), names)[:7])
    ratings = ratings_of(trace(game)[0], effort=8, jobs=1)
    # Whether a move is costly is the review's business, and not this page's.
    ratings = [replace(rating, loss=4.4 * (rating.step == 3) + 0.3, noise=0) for rating in ratings]
    write("page.html", replay_page(public(game), ratings, {}, "de"))
    page = opened()
    page.keyboard.press("n")
    assert page.text_content("#step") == "3 / 6"
    assert "etwa 5 Punkte" in page.inner_text("#sentence")
    assert "\u2068שרה\u2069" in page.inner_text("#sentence")
    chances = [int(text.split()[0]) for text in page.locator("td.chance").all_inner_texts()]
    assert chances == [round(100 * chance) for chance in ratings[1].chances.values()]
    assert (page.inner_text("#moves .costly")[-2:], page.is_visible("#costly-explained")) == ("−5", True)
    page.keyboard.press("ArrowRight")
    assert page.locator("#flip").count() == 0
    page.keyboard.press("ArrowLeft")
    for size in SCREENS:
        page.set_viewport_size(size)
        last_score = page.locator("td.score").last.bounding_box()
        assert last_score["y"] + last_score["height"] <= page.locator("footer").bounding_box()["y"]
        assert page.evaluate(UNCUT, "html, #sentence, #seats, #player footer")
    page.set_viewport_size(SCREENS[0])
    page.click("#seats .name")
    assert page.evaluate(UNCUT, "#seats bdi")


def test_a_broken_game_gives_nobody_a_chance(cli, opened):
    *moves, result = played()
    game = Game([*moves, replace(result, scores=dict.fromkeys(result.scores, 1))])
    ratings = [Rating(len(moves) - 1, moves[-1], moves[-1], 0, 0, {"Anna": 1, "Ben": 0, "Cem": 0})]
    write("page.html", replay_page(public(game), ratings, {}, "en"))
    page = opened(f"#step-{len(moves) - 1}")
    assert ("no better move" in page.inner_text("#sentence"), "%" in page.inner_text("#table")) == (True, False)


def test_without_scripts_the_page_tells_the_game(cli, opened):
    cli("convert", SAMPLES / "game.jsonl", "page.html", "--lang", "de")
    text = " ".join(opened(java_script_enabled=False).inner_text("body").split())
    told = re.findall(r"^ +\d+  (.*)", cli("replay", SAMPLES / "game.jsonl", "--lang", "de").out, re.MULTILINE)
    assert len(told) > 90
    assert [sentence for sentence in told if sentence not in text] == []


def test_a_blank_sheet_prints_on_two_sides_with_whole_names(cli, opened):
    cli("blank", "page.html", "--lang", "de", "--players", f"<b>Anna,{'W' * 64},Cem,Dora,Emil")
    page = opened()
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2
    assert page.locator("th b").count() == 0
    assert page.evaluate(UNCUT, "th, .side")


class TestSeason:
    @pytest.fixture
    def standings(self, cli):
        start, *moves = renamed(played(), ("</script><b>", "Ben", "שרה"))
        write("final.jsonl", [replace(start, date=datetime.date(2026, 12, 3)), *moves])
        write("unfinished.jsonl", played()[:9])
        files = shutil.copy(SAMPLES / "tally.csv", "tally.csv"), "final.jsonl", "unfinished.jsonl"
        return cli("standings", "--json", *files, "--out", "page.html").objects

    def test_it_reads_without_scripts_on_every_screen(self, cli, opened, standings):
        page = opened(java_script_enabled=False, color_scheme="dark")
        assert page.locator(".league tbody th").all_inner_texts() == [row["name"] for row in standings]
        before = {row["name"]: row["rank"] for row in cli("standings", "--json", "tally.csv").objects}
        places = [before[row["name"]] - row["rank"] if row["name"] in before else None for row in standings]
        arrows = ["new" if up is None else f"▲{up}" if up > 0 else f"▼{-up}" if up else "" for up in places]
        ranks = [f"{row['rank']}{arrow}" for row, arrow in zip(standings, arrows, strict=True)]
        assert page.locator(".league .rank").all_text_contents() == ranks
        assert page.locator("#ratings polyline").count() == page.locator(".grid tbody tr").count() == len(standings)
        assert "scoresheet" in page.inner_text("#game-1")
        assert re.search("Anna, Ben, Cem.*unfinished.*log", page.inner_text("#left-out"), re.DOTALL)
        for size in SCREENS:
            page.set_viewport_size(size)
            assert page.evaluate(UNCUT, "html, .season article, .games li")

    def test_a_game_opens_its_replay_and_has_a_link_for_bg_stats(self, cli, opened, standings):
        page = opened()
        page.click("#games .watch")
        page.wait_for_selector("#seats .name")
        page.keyboard.press("End")
        assert_shows(page, state := cli("replay", "--json", "final.jsonl").objects[-1]["state"])
        page.reload()
        page.wait_for_selector("#seats .name")
        assert_shows(page, state)
        page.keyboard.press("Escape")
        page.wait_for_selector("#replay", state="hidden")
        address, _, data = page.get_attribute("#games a[href^=https]", "href").partition("?data=")
        play = json.loads(unquote(data))
        assert (address, play["playDate"][:10]) == ("https://app.bgstatsapp.com/createPlay.html", "2026-12-03")
        assert [(p["name"], p["score"]) for p in play["players"]] == [(p["name"], p["score"]) for p in state["players"]]


class TestLargeSeason:
    NAMES = (
        *["Anna", "Ben", "Cem", "Dora", "Emil", "Frida", "Gero", "Hanna", "Ines"],
        f"{'Long ' * 8}one",
        f"{'Long ' * 8}two",
    )

    def write_page(self, cli, games=40, is_dated=True):
        events = []
        for number in range(games):
            start, *moves = renamed(played(number), ["Anna", *Random(number).sample(self.NAMES[1:], 2)])
            events += [
                replace(start, date=datetime.date(2026, 1, 1) + datetime.timedelta(number) if is_dated else None),
                *moves,
            ]
        cli("standings", write("games.jsonl", events), "--out", "page.html", "--jobs", 1)

    def test_going_back_finds_the_place_and_the_button_finds_the_season(self, cli, opened):
        self.write_page(cli)
        page = opened(viewport=SCREENS[0])
        page.click(".league a.name >> text=Anna")
        (link := page.locator("#career .watch").nth(12)).scroll_into_view_if_needed()
        place = page.evaluate("career.scrollTop")
        link.click()
        page.wait_for_selector("#seats .name")
        page.reload()
        page.wait_for_selector("#seats .name")
        page.go_back()
        page.wait_for_selector("#career[open]")
        assert page.evaluate("career.scrollTop") == place > 0
        page.locator("#career .scores > :not(.own) a.name").nth(24).click()
        page.click("#leave")
        page.wait_for_selector("#career", state="hidden")
        assert page.evaluate("location.hash") == ""

    def test_links_and_the_newest_evening_last_until_next_week(self, cli, opened):
        self.write_page(cli, games=3, is_dated=False)
        links = set(opened().locator(".watch").evaluate_all("all => all.map(link => link.hash)"))
        self.write_page(cli, games=3)
        page = opened()
        self.write_page(cli, games=4)
        page.reload()
        assert links < set(page.locator(".watch").evaluate_all("all => all.map(link => link.hash)"))
        assert page.locator("#games details[open]").count() == 4

    def test_picked_lines_can_be_told_apart(self, cli, opened):
        self.write_page(cli)
        page = opened(viewport=SCREENS[0])
        for button in page.locator(".legend button").all()[-3:]:
            button.click()
        colors = page.locator("polyline.picked").evaluate_all("all => all.map(line => getComputedStyle(line).stroke)")
        tops = sorted(label.bounding_box()["y"] for label in page.locator(".tag.picked text").all())
        labels = [label.partition(" ")[2] for label in page.locator("#ratings .panel .tag text").all_text_contents()]
        assert (len(set(colors)), len(set(labels))) == (3, len(self.NAMES))
        assert min(below - above for above, below in pairwise(tops)) >= 16
        assert page.locator(".league td.points").first.is_visible()

    def test_printing_a_players_games_prints_only_those(self, cli, opened):
        self.write_page(cli, games=6)
        page = opened()
        page.click(".league a.name >> text=Anna")
        page.emulate_media(media="print")
        assert (page.is_visible("#career .games"), page.is_visible("#standings")) == (True, False)
