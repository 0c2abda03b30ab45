"""Regenerate the README's pictures: python docs/screenshot.py     The season's needs chromium on the PATH."""

import asyncio
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from hamlog.tui.app import HamlogApp
from hamlog.tui.shelf import Shelf
from hamlog.tui.viewing import ViewScreen

DOCS = Path(__file__).resolve().parent
SAMPLES = DOCS.parent / "sample_logs"


async def viewer():
    shelf = Shelf(str(SAMPLES / "game.jsonl"))
    async with HamlogApp(ViewScreen(shelf, shelf.game(1))).run_test(size=(112, 32)) as pilot:
        await pilot.press("g", "1", "5", "enter")
        await pilot.pause()
        picture = pilot.app.export_screenshot(title="hamlog view sample_logs/game.jsonl", simplify=True)
    # Without its web fonts, the picture needs no network.
    (DOCS / "viewer.svg").write_text(re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL), encoding="utf-8")


def season():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "season.html")
        subprocess.run([sys.executable, "-m", "hamlog", "standings", SAMPLES / "club", "--out", file], check=True)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1040, "height": 800}, device_scale_factor=0.85)
        page.goto(file.as_uri())
        chart = page.locator("#ratings").bounding_box()
        top = {"x": 0, "y": 0, "width": 1040, "height": chart["y"] + chart["height"] + 24}
        page.screenshot(path=DOCS / "season.png", clip=top, full_page=True)


asyncio.run(viewer())
season()
