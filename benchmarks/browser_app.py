"""The app in Chromium: its size, its start, the time of a tap, and its verdicts. All games are simulated.

Usage: python benchmarks/browser_app.py [FOLDER...]     It needs npm and Chromium, and listens on loopback only.
The verdicts are compared on the samples, the tests' fixtures, and the files in each FOLDER.
"""

import base64
import gzip
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from phone import STOPWATCH, game, log_before
from thumb import PHONE, Thumb, hosted, served

import hamlog
from hamlog.browser.site import write_app
from hamlog.engine.rules import givers
from hamlog.formats import known

ROOT = Path(__file__).parent.parent
BARE_WORKER = """import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
loadPyodide({ createPyodideModule, indexURL: new URL(".", location).href })
  .then((pyodide) => postMessage(pyodide.runPython("1 + 1")));"""
BARE_PAGE = (
    """<script>new Worker("{}/bare.js", {{type: "module"}}).onmessage = () => document.body.id = "up";</script>."""
)
# Picks one file, gives its games' problems and how they were read, and leaves the app empty again.
CHECK = """async ([name, text]) => {
  const file = new File([Uint8Array.from(atob(text), (one) => one.charCodeAt(0))], name);
  const added = await carrier.ask({ path: "add" }, file).catch(() => null);
  const found = added ? [] : [[["unreadable", null]]];
  for (const { name } of added?.files ?? []) {
    const cards = await carrier.ask({ path: "verdicts", file: name });
    found.push(...cards.map(({ findings: [{ code, line }], remarks }) => (code ? [[code, line]] : remarks[0])));
  }
  for (const { name } of (await carrier.ask({ path: "home" })).files) await carrier.ask({ path: "remove", file: name });
  return found;
}"""


def verdicts_in_the_app(page, file):
    return page.evaluate(CHECK, [file.name, base64.b64encode(file.read_bytes()).decode()])


def verdicts_here(file):
    from hamlog.story.reports import report_of

    with tempfile.TemporaryDirectory() as folder:
        games = hamlog.read(shutil.copy(file, folder))
        reports = [report_of(one, hamlog.validate(one), in_full=True) for one in games]
    return [[[one.problem.code, one.problem.line]] if one.problem else str(one.as_read) for one in reports]


def records_in(*folders):
    files = (file for folder in folders for file in sorted(Path(folder).rglob("*")) if file.is_file())
    return [file for file in files if known.by_name(file.name) not in (None, known.PHOTO)]


def starts(browser, site, address):
    """Seconds until Pyodide has run one line, and until a tap on Record has its form, each in a new profile."""
    (version,) = (one.parent for one in site.glob("*/worker.js"))
    (version / "bare.js").write_text(BARE_WORKER)
    (site / "bare.html").write_text(BARE_PAGE.format(version.name))
    for _ in range(7):
        times = []
        for name, tapped, awaited in (("bare.html", None, "#up"), ("", "#record", "#players input")):
            with browser.new_context(**PHONE) as context:
                page, began = context.new_page(), time.perf_counter()
                page.goto(address + name)
                if tapped:
                    page.tap(tapped)
                page.wait_for_function("selector => document.querySelector(selector)", arg=awaited)
                times.append(time.perf_counter() - began)
        yield times


def taps(browser, folder, address):
    """The median milliseconds from a tap to the new table, in the app and on the server's page, in turns."""
    start, *actions = game(101)
    with served(log_before(folder, start, 0)) as site:
        app, phone = (Thumb(browser.new_page(**PHONE)) for _ in range(2))
        app.page.goto(address)
        app.begin(start.players)
        phone.page.goto(site.scorekeeper)
        state = hamlog.begin(start)
        for thumb in app, phone:
            thumb.page.evaluate(STOPWATCH)
        for action in actions:
            for thumb in app, phone:
                thumb.enter(action, is_tie=len(givers(state)) > 1)
            state = hamlog.step(state, action)
        return [statistics.median(thumb.page.evaluate("times")) for thumb in (app, phone)]


def main():
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory(dir=".") as name, sync_playwright() as playwright:
        write_app(str(site := Path(name, "app")))
        size = sum(len(gzip.compress(file.read_bytes())) for file in site.rglob("*") if file.is_file())
        print(f"all files, gzipped: {size / 1e6:.1f} MB")
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
        with hosted(site) as address:
            bare, own = map(statistics.median, zip(*starts(browser, site, address), strict=True))
            print(f"until the first tap works: {own:.2f} s, a bare Pyodide {bare:.2f} s, ratio {own / bare:.2f}")
            own, theirs = taps(browser, Path(name), address)
            print(f"a tap: {own:.1f} ms, the server's page {theirs:.1f} ms, ratio {own / theirs:.2f}")
            (page := browser.new_page()).goto(address)
            files = records_in(ROOT / "sample_logs", ROOT / "tests/fixtures", *sys.argv[1:])
            others = [str(file) for file in files if verdicts_in_the_app(page, file) != verdicts_here(file)]
            print(f"the same verdicts: {len(files) - len(others)} of {len(files)} files", *others, sep="\n")


if __name__ == "__main__":
    main()
