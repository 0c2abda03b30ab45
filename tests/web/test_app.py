"""The app that `hamlog app` writes, served from a sub-path on loopback and used by taps."""

import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from browser_app import records_in, verdicts_here, verdicts_in_the_app
from browsers import CHROMIUM, FIREFOX, firefox
from helpers import FIXTURES, NAMES, SAMPLES, as_log, played, posix_only, renamed, write
from msgspec.structs import replace
from thumb import PHONE, Thumb, hosted

import hamlog
from hamlog import Hamster, Start
from hamlog.browser.site import write_app
from hamlog.engine.rules import givers

pytestmark = pytest.mark.xdist_group("the built app")

# Storage format 1, as any release must go on reading it.
STORE = """([name, text]) => new Promise((resolve) => {
  const opening = indexedDB.open(`hamlog ${location.pathname.replace("licences.txt", "")}`, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("files").put(new TextEncoder().encode(text), name);
    opening.result.createObjectStore("state").put(1, "revision");
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not (shutil.which("npm") and (CHROMIUM or FIREFOX)):
        pytest.skip("needs npm and a browser")
    write_app(str(folder := tmp_path_factory.mktemp("host") / "club"))
    return folder


@pytest.fixture
def context(browser):
    """Fails the test on a script's error or on a request to anywhere else."""
    troubles = []
    with browser.new_context(**PHONE) as opened:
        opened.set_default_timeout(60_000)
        opened.on("weberror", lambda error: troubles.append(error.error))
        opened.on("request", lambda one: re.match("(blob:)?http://127.0.0.1:", one.url) or troubles.append(one.url))
        yield opened
    assert troubles == []


def visit(context, address):
    (page := context.new_page()).goto(address)
    return Thumb(page)


def downloaded(thumb, button):
    with thumb.page.expect_download() as download:
        thumb.tap(button)
    download.value.save_as(name := download.value.suggested_filename)
    if button == "#save-all":
        # The page is then drawn anew, which moves its buttons.
        thumb.page.wait_for_selector("#only-here", state="hidden")
    return name


def test_a_whole_game_is_recorded_with_the_server_stopped_and_saved_as_a_club(site, context, cli):
    names = ("Anna", "<b>Ben</b>", "Cem")
    start, *actions = renamed(played(4, detail="onlooker"), names)[:21]
    actions = [replace(action, refill=None) if isinstance(action, Hamster) else action for action in actions]
    # From there on everyone takes the longest row, since only takes bring the end nearer.
    while not (end := hamlog.validate(hamlog.Game([start, *actions])).state).finished:
        actions.append(Hamster(end.turn, end.rows.index(max(end.rows, key=len)) + 1))
    with hosted(site) as address:
        thumb = visit(context, address)
        thumb.sees("without a network too")
    context.set_offline(True)
    thumb.begin(names)
    state = hamlog.begin(replace(start, rows=None))
    for step, action in enumerate(actions):
        if step == 30:
            thumb.page.close()
            (thumb := visit(context, address)).tap("#record:has-text('Go on')")
        thumb.enter(action, is_tie=len(givers(state)) > 1)
        state = hamlog.step(state, action)
    thumb.tap("#open-count")
    for seat, player in enumerate(state.players):
        thumb.page.fill(f"#counts .pile >> nth={seat}", str(player.pile))
    thumb.write("#count .main")
    thumb.tap("#ending .to-home")
    thumb.sees("saved nowhere else")
    saved = downloaded(thumb, "#save-all")

    (game,) = hamlog.read(saved)
    _, *moves, _, written = (replace(step.event, at=None) for step in hamlog.replay(game))
    assert (game.start.players, moves, written.scores) == (names, actions, {p.name: p.score for p in end.players})
    assert "hamlog.toml" in zipfile.ZipFile(saved).namelist()

    thumb.page.set_input_files("#pick", saved)
    thumb.sees("Game 1 is valid")
    thumb.tap("#verdicts .closes")
    thumb.tap("#season")
    thumb.page.frame_locator("iframe").locator("#standings").wait_for()
    cli("standings", saved, "--out", "expected.html")
    assert Path(downloaded(thumb, "#page-tools button >> nth=0")).read_bytes() == Path("expected.html").read_bytes()


def test_files_get_the_verdicts_of_the_command_line_and_their_questions_and_repairs(site, context, cli):
    write("deep.jsonl", as_log([Start(1, NAMES)]) + b'{"x":' + b"[" * 30_000 + b"]" * 30_000 + b"}\n")
    write("deep.json", b'{"userInfo":' + b"[" * 99_000)
    with zipfile.ZipFile("export.zip", "w") as export:
        export.writestr("notes.txt", "Bring crisps.")
        export.write(SAMPLES / "club/chat.txt", "_chat.txt")
    files = records_in(SAMPLES, FIXTURES, ".")
    pad = write("<i>pad.csv" if os.name != "nt" else "pad.csv", "Date,Anna,Flocke,Cem\n2026-03-05,25,17,19\n")
    with hosted(site) as address:
        page = (thumb := visit(context, address)).page
        assert [verdicts_in_the_app(page, file) for file in files] == list(map(verdicts_here, files))
        thumb.tap("#sample")
        thumb.tap(".replay")
        page.frame_locator("iframe").locator("#seats").wait_for()
        for sheet in ("#verdicts", "#home"):
            page.go_back()
            page.wait_for_selector(sheet)

        page.set_input_files("#pick", [pad, SAMPLES / "slip.jsonl", SAMPLES / "photo.jpg"])
        thumb.sees("photo.jpg: A photo or a PDF needs the command line")
        thumb.sees(f"{pad}:2: doubtful")
        thumb.tap("button.repair:has-text('line 33')")
        thumb.tap("#question .main")
        thumb.sees("Cem wins with 41")
        thumb.tap("article .way >> nth=0")
        thumb.sees("Anna wins with 25")

        page.set_input_files("#pick", write(pad, "Date,Anna,Flocke,Cem\n2026-03-05,25,27,19\n"))
        thumb.tap("#question button:has-text('Replace')")
        thumb.sees("Flocke wins with 27")
        thumb.tap("#verdicts .closes")
        run = cli("validate", saved := downloaded(thumb, "#save-all"), "--json")
        assert [verdict["valid"] for verdict in run.objects] == [True, True]
        assert zipfile.ZipFile(saved).read(".originals/slip.jsonl") == (SAMPLES / "slip.jsonl").read_bytes()
        page.tap("#files [aria-label='Remove: slip.jsonl']")
        thumb.tap("#question .main")
        page.wait_for_selector("#files [aria-label='Remove: slip.jsonl']", state="detached")
        assert page.locator("#files li").count() == 2


def test_two_tabs_full_storage_and_a_new_version_lose_and_double_nothing(site, context, tmp_path):
    folder = shutil.copytree(site, tmp_path / "club")
    with hosted(folder) as address:
        first = visit(context, f"{address}licences.txt")
        first.page.evaluate(STORE, ["evenings/2026-12-20.jsonl", as_log([Start(1, NAMES)]).decode()])
        first.page.goto(address)
        first.sees("without a network too")
        for name in ("index.html", "hamlog-offline.js"):
            (folder / name).write_text(f"{(folder / name).read_text('utf-8')}// The next version", "utf-8")
        first.page.evaluate("""() => new Promise((resolve) => {
            navigator.serviceWorker.oncontrollerchange = () => resolve();
            navigator.serviceWorker.ready.then((one) => one.update());
        })""")
        second = visit(context, address)
        for thumb in first, second:
            thumb.tap("#record:has-text('Go on')")
            thumb.sees("Anna to play")
            assert (thumb.page.get_attribute("#update", "hidden"), "next version" in thumb.page.content()) == (
                "",
                False,
            )

        # The second tab asks for no more news, and has had the answer to what it asked before.
        second.page.evaluate("Object.defineProperty(document, 'hidden', {value: true}) && carrier.ask({path: 'home'})")
        first.enter(Hamster("Anna", 1))
        second.tap('[data-row="2"] button')
        second.sees("Someone else wrote")
        second.page.close()

        (worker,) = first.page.workers
        worker.evaluate("""() => { const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = function () {
              IDBObjectStore.prototype.put = put;
              throw new DOMException("full", "QuotaExceededError");
            }; }""")
        first.tap('[data-row="3"] button')
        first.sees("could not be stored")
        first.tap("#question .closes")
        first.enter(Hamster("Anna", 4))
        for selector in ("#open-menu", "#new-game", "#scores-alone"):
            first.tap(selector)
        for seat in range(3):
            first.page.fill(f"#counts input >> nth={seat}", str(seat))
        first.write("#count .main")
        first.tap("#ending .to-home")
        # The offer comes a moment after the page, and moves the buttons.
        first.page.wait_for_selector("#update")
        moves = next(hamlog.read(downloaded(first, "#save-all"))).events[1:]
        assert [replace(move, at=None) for move in moves] == [Hamster("Anna", 1), Hamster("Anna", 4)]
        first.tap("#update")
        first.sees("The next version")


def test_a_browser_that_is_too_old_is_told_so_in_its_language(site, browser):
    with hosted(site) as address, browser.new_context(locale="de-DE") as old:
        old.add_init_script("delete WebAssembly.Exception")
        thumb = visit(old, address)
        thumb.sees("Dieser Browser ist zu alt")
        assert thumb.page.is_hidden("#record")


def test_firefox_checks_a_file_and_records_without_the_server(site):
    with firefox() as driver:
        driver.implicitly_wait(90)

        def find(selector):
            return driver.find_element("css selector", selector)

        def click(selector):
            driver.execute_script("arguments[0].click()", find(selector))

        with hosted(site) as address:
            driver.get(address)
            find("#offline:not([hidden])")
        driver.get(address)
        find("#pick").send_keys(str(FIXTURES / "needs-the-solver.jsonl"))
        assert "impossible-cards" in find("article").text
        click(".replay")
        driver.switch_to.frame(find("iframe"))
        assert "Anna" in find("#seats").text
        driver.switch_to.default_content()
        for selector in ("#page .closes", "#verdicts .closes", "#record"):
            click(selector)
        for seat, name in enumerate(NAMES, 1):
            find(f"#players li:nth-child({seat}) input").send_keys(name)
        for selector in ("#set-up-form .main", '[data-row="3"] button', '[data-bookmark="2"]'):
            click(selector)
        assert find("#sentence").text == "Anna: take 3"


@posix_only
@pytest.mark.parametrize(("npm", "said"), [(None, "needs npm"), ("echo no route >&2; exit 1", "no route")])
def test_without_npm_or_a_network_no_folder_is_left(cli, monkeypatch, tmp_path_factory, npm, said):
    tools = tmp_path_factory.mktemp("tools")
    if npm:
        Path(write(tools / "npm", f"#!/bin/sh\n{npm}\n")).chmod(0o755)
    monkeypatch.setenv("PATH", str(tools))
    run = cli("app", "site")
    assert (run.status, said in run.err, list(Path().iterdir())) == (2, True, [])


def test_a_folder_with_other_things_in_it_is_refused(cli):
    write("index.html", "mine")
    assert (cli("app", ".").status, Path("index.html").read_text()) == (2, "mine")
