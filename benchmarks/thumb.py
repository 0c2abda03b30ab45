"""The recorder on loopback, and a thumb that keeps score on its page. For the tests and the benchmark."""

import math
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

from hamlog import Block, Foul, Hamster, Score
from hamlog.model.cards import CARDS

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
# The page takes a second tap within so many seconds and pixels for the rest of a double tap.
SECONDS, PIXELS = 0.45, 31


class Served(NamedTuple):
    process: subprocess.Popen
    scorekeeper: str
    onlooker: str


@contextmanager
def served(log, *options):
    command = [sys.executable, "-m", "hamlog", "record", str(log), "--phone", "--listen", "127.0.0.1:0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            addresses = [process.stdout.readline().strip() for _ in range(2)]
            assert all(addresses), process.stderr.read()
            yield Served(process, *addresses)
        finally:
            process.kill()


@contextmanager
def hosted(folder):
    """A plain web host. Gives the address of the folder, which is not at the host's top."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def handle(self):
            with suppress(ConnectionError):
                super().handle()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=Path(folder).resolve().parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{Path(folder).name}/"
        finally:
            server.shutdown()


def card(color):
    return f"button.c{CARDS.index(color)}"


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0
        self._last = (-PIXELS, -PIXELS), 0

    def tap(self, selector):
        """Where the button is, even a pale one."""
        element = self.page.wait_for_selector(selector, strict=True)
        spot = element.evaluate(
            """button => {
                button.scrollIntoView({block: "nearest", inline: "nearest"});
                const box = button.getBoundingClientRect();
                return button.isConnected && [box.x + box.width / 2, box.y + box.height / 2];
            }"""
        )
        if not spot:
            # News has redrawn the table meanwhile.
            self.tap(selector)
            return
        if math.dist(spot, self._last[0]) < PIXELS:
            time.sleep(max(0, self._last[1] + SECONDS - time.monotonic()))
        self.page.touchscreen.tap(*spot)
        self.taps, self._last = self.taps + 1, (spot, time.monotonic())

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True, timeout=60_000)

    def write(self, selector):
        """A tap that writes to the log."""
        before = self.page.wait_for_selector("#phone[data-bookmark]", state="attached").get_attribute("data-bookmark")
        self.tap(selector)
        self.page.wait_for_selector(f'#phone:not([data-bookmark="{before}"])', state="attached")
        self._last = self._last[0], time.monotonic()

    def begin(self, players):
        """From the app's start page to the first turn."""
        self.tap("#record")
        for seat, name in enumerate(players):
            if seat >= 3:
                self.tap("#add-player")
            self.page.fill(f"#players input >> nth={seat}", name)
        self.write("#set-up-form .main")

    def enter(self, action, *, is_tie=False):
        match action:
            case Hamster():
                self.write(f'[data-row="{action.row}"] button')
                self._name(action.refill or ())
            case Block():
                self.write(f"#lays {card(action.color)}")
                if self.page.query_selector(
                    sets := f'#details [aria-pressed="false"]:has(:text-is("×{action.count}"))'
                ):
                    self.write(sets)
            case Score() if is_tie:
                self.tap("#score")
                self.write(f'#question button:has(:text-is("{action.giver}"))')
            case Score():
                self.write("#score")
            case Foul():
                self.tap("#open-others")
                self.write(f".fouls {card(action.color)}")

    def _name(self, cards):
        if cards and self.page.is_hidden("#naming"):
            self.tap("#details button")
        for place, color in enumerate(cards, 1):
            (self.write if place == len(cards) else self.tap)(f"#naming {card(color)}")
