"""Makes docs/phone.png, from a simulated game. Usage: python docs/phone_screenshot.py"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "benchmarks"))
from thumb import PHONE, Thumb, served  # noqa: E402

WIDTH, HEIGHT, GAP = 340, 600, 16
# The taps that lead to each picture, and what it waits for.
SCREENS = (
    ((), "#lays button"),
    (("#details button",), "#palette"),
    (("#named", "#open-others", "[aria-label='Lay 4 dark blue']"), ".way"),
)

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    log = shutil.copy(ROOT / "tests/fixtures/stuck.jsonl", folder)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(**PHONE | {"viewport": {"width": WIDTH, "height": HEIGHT}})
    picture, thumb = Image.new("RGB", (len(SCREENS) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP), "#39443f"), Thumb(page)
    with served(log, "--lang", "en") as site:
        page.goto(site.scorekeeper)
        for place, (taps, awaited) in enumerate(SCREENS):
            for selector in taps:
                thumb.tap(selector)
            page.wait_for_selector(awaited)
            picture.paste(Image.open(io.BytesIO(page.screenshot())), (GAP + place * (WIDTH + GAP), GAP))
    picture.save(ROOT / "docs/phone.png", optimize=True)
