"""Makes docs/app.png, from simulated games. It needs npm. Usage: python docs/app_screenshot.py"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import hamlog
from hamlog.browser.site import write_app

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "benchmarks"))
from thumb import PHONE, Thumb, hosted  # noqa: E402

WIDTH, HEIGHT, GAP = 340, 600, 16
picture, places = Image.new("RGB", (4 * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP), "#39443f"), iter((0, 3, 1, 2))


def snap(awaited):
    page.wait_for_selector(awaited)
    page.wait_for_timeout(500)
    picture.paste(Image.open(io.BytesIO(page.screenshot())), (GAP + next(places) * (WIDTH + GAP), GAP))


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    write_app(f"{folder}/app")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(**PHONE | {"viewport": {"width": WIDTH, "height": HEIGHT}})
    with hosted(f"{folder}/app") as address:
        page.goto(address)
        snap("#offline")
        page.set_input_files("#pick", list((ROOT / "sample_logs/club").iterdir()))
        page.wait_for_selector("article")
        (thumb := Thumb(page)).tap("#verdicts .closes")
        thumb.tap("#season")
        snap("iframe")
        page.set_input_files("#pick", ROOT / "sample_logs/slip.jsonl")
        snap("button.repair")
        thumb.tap("#verdicts .closes")
        start, *actions = next(hamlog.read(ROOT / "sample_logs/onlooker.jsonl")).events
        thumb.begin(start.players)
        for action in actions[:9]:
            thumb.enter(action)
        snap("#lays")
    picture.save(ROOT / "docs/app.png", optimize=True)
