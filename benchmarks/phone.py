"""The recorder on a phone: taps for an action, the time of a tap, and the ways out. All games are simulated.

Usage: python benchmarks/phone.py     It needs Chromium, and listens on loopback only.
"""

import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace
from thumb import PHONE, Thumb, served

import hamlog
from hamlog import Game, Hamster, Rules
from hamlog.bots.simulation import Recipe, simulate
from hamlog.engine.rules import givers
from hamlog.formats.log.ending import LastGame
from hamlog.model.cards import COLORS
from hamlog.recording.corrections import as_entered
from hamlog.recording.ways_out import ways_out

BARE_PAGE = """<meta name="viewport" content="width=device-width">
<button style="padding: 2em">tap</button><p id="phone" data-bookmark="0"></p>
<script>document.querySelector("button").onclick = async () => {
  const answer = await (await fetch("/orders", {method: "POST", body: "{}"})).json();
  phone.textContent = phone.dataset.bookmark = answer.size;
};</script>"""
# From each tap to the changed page, laid out.
STOPWATCH = """() => {
  let tapped = null;
  window.times = [];
  addEventListener("click", () => (tapped = performance.now()), true);
  new MutationObserver(() => {
    document.body.getBoundingClientRect();
    if (tapped) times.push(performance.now() - tapped);
    tapped = null;
  }).observe(phone, {attributeFilter: ["data-bookmark"]});
}"""


def game(seed, seats=4, *, cards=False):
    start, *actions, _ = simulate(Recipe(seed, ("greedy",) * seats, Rules(), "onlooker"))
    if not cards:
        start = replace(start, rows=None)
        actions = [replace(action, refill=None) if isinstance(action, Hamster) else action for action in actions]
    return [start, *actions]


def serve_bare(log):
    """A route that appends one line and syncs it."""
    import uvicorn
    from starlette.applications import Starlette
    from starlette.responses import HTMLResponse, JSONResponse
    from starlette.routing import Route

    async def append(request):
        line = await request.body() + b"\n"
        with Path(log).open("ab", buffering=0) as stream:
            stream.write(line)
            os.fsync(stream.fileno())
            return JSONResponse({"size": stream.tell()})

    app = Starlette(routes=[Route("/", lambda _: HTMLResponse(BARE_PAGE)), Route("/orders", append, methods=["POST"])])
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_keep_alive=60)).run([listener])


@contextmanager
def bare(folder):
    with subprocess.Popen(
        [sys.executable, __file__, folder / "bare.jsonl"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def log_before(folder, start, earlier_games):
    log, earlier = folder / "log.jsonl", msgspec.json.Encoder().encode_lines(game(0, cards=True))
    log.write_bytes(earlier * earlier_games + msgspec.json.encode(start) + b"\n")
    return log


def by_taps(browser, folder, events, earlier_games):
    """The taps for each action, and the median milliseconds of a tap here and on the bare page, in turns."""
    with served(log_before(folder, events[0], earlier_games)) as site, bare(folder) as address:
        ours, theirs = (Thumb(browser.new_page(**PHONE)) for _ in range(2))
        for thumb, url in ((ours, site.scorekeeper), (theirs, address)):
            thumb.page.goto(url)
            thumb.page.evaluate(STOPWATCH)
        ours.page.wait_for_selector("#lays button")
        state = hamlog.begin(events[0])
        for action in events[1:]:
            ours.enter(action, is_tie=len(givers(state)) > 1)
            theirs.write("button")
            state = hamlog.step(state, action)
        times = [statistics.median(thumb.page.evaluate("times")) for thumb in (ours, theirs)]
        for thumb in (ours, theirs):
            thumb.page.close()
        return ours.taps, times


def by_requests(folder, events, earlier_games):
    """The same without a browser."""

    def post(connection, path, order):
        began = time.perf_counter()
        connection.request("POST", path + "/orders", order)
        answer = connection.getresponse().read()
        return 1000 * (time.perf_counter() - began), json.loads(answer)

    log = log_before(folder, events[0], earlier_games)
    with served(log) as site, bare(folder) as address:
        url, seen, times = urlsplit(site.scorekeeper), log.read_bytes().count(b"\n"), []
        with closing(HTTPConnection(url.netloc)) as ours, closing(HTTPConnection(urlsplit(address).netloc)) as theirs:
            for line, action in enumerate(events[1:], seen):
                order = msgspec.json.encode({"type": "enter", "seen": line, "action": action})
                own, answer = post(ours, url.path, order)
                assert not answer["refusal"], answer
                # Nobody taps twice in a hundredth of a second.
                time.sleep(0.01)
                times.append((own, post(theirs, "", order)[0]))
                time.sleep(0.01)
    return [statistics.median(column) for column in zip(*times, strict=True)]


def stuck(rng):
    """Games in which one wrong card forbids a later action: the true events and the recorded ones, up to there."""
    while True:
        true = game(rng.randrange(10**6), rng.choice((3, 4, 5)), cards=True)
        step = rng.choice([step for step, event in enumerate(true) if getattr(event, "refill", ())])
        refill = list(true[step].refill)
        refill[rng.randrange(len(refill))] = rng.choice(COLORS)
        wrong = [*true[:step], replace(true[step], refill=tuple(refill)), *true[step + 1 :]]
        if (problem := hamlog.validate(Game(wrong)).problem) and problem.line - 1 > step:
            yield true[: problem.line], wrong[: problem.line]


def measure_ways_out(count=200):
    found, times = Counter(), []
    for true, (*before, action) in islice(stuck(Random(100)), count):
        began = time.perf_counter()
        ways = [way.events for way in ways_out(LastGame.of(Game(before)), action)]
        times.append(time.perf_counter() - began)
        # A way out names a giver only where the table had to.
        true = [*as_entered(LastGame.of(Game(true[:-1]))), true[-1]]
        found.update({"play goes on": bool(ways), "the true card is offered": true in ways, "first": true in ways[:1]})
    print(
        f"\nOf {count} stuck games: {dict(found)}; median {statistics.median(times):.2f} s, at most {max(times):.2f} s"
    )


def main():
    from playwright.sync_api import sync_playwright

    print("| a tap to the new table | earlier games | ms | the bare route's | ratio |\n| --- | --- | --- | --- | --- |")
    taps = actions = 0
    with tempfile.TemporaryDirectory(dir=".") as name, sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser, folder = playwright.chromium.launch(executable_path=chromium), Path(name)
        for seed, seats, earlier in ((101, 3, 0), (102, 5, 0), (103, 4, 1000)):
            events = game(seed, seats)
            tapped, in_browser = by_taps(browser, folder, events, earlier)
            taps, actions = taps + tapped, actions + len(events) - 1
            for where, (own, other) in (
                ("in Chromium", in_browser),
                ("request alone", by_requests(folder, events, earlier)),
            ):
                print(
                    f"| {where}, {seats} players | {earlier} | {own:.1f} | {other:.1f} | {own / other:.2f} |",
                    flush=True,
                )
    print(f"\n{taps} taps for {actions} actions: {taps / actions:.2f} each")
    measure_ways_out()


if __name__ == "__main__":
    serve_bare(sys.argv[1]) if sys.argv[1:] else main()
