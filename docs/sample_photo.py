"""Regenerate the simulated sample photo, and the README's picture of its replay: python docs/sample_photo.py"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "benchmarks"))

from camera import Shot, photo  # noqa: E402
from conditions import sheet_for  # noqa: E402
from paper import CHROMIUM, Hand, crosses, filled_in, game  # noqa: E402

SAMPLE = ROOT / "sample_logs" / "photo.jpg"


def sample():
    """One mark is faint, so that the rules have something to settle."""
    events, rng = game(1), np.random.default_rng(1)
    crossed = crosses(events)
    faint = {f"12.1.{label}": 0.33 for label in crossed.pop("12.1")}
    paper = filled_in(sheet_for(events), crossed, Hand(), rng, faint=faint)
    SAMPLE.write_bytes(photo(paper, Shot(pixels=1500, tilt=12, fill=0.93, shadow=True, quality=55), rng))


def replay():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "game.html")
        subprocess.run([sys.executable, "-m", "hamlog", "convert", SAMPLE, file], check=True)
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        page = browser.new_page(viewport={"width": 960, "height": 690})
        page.goto(file.as_uri() + "#step-23")
        page.screenshot(path=ROOT / "docs" / "photo-replay.png")


sample()
replay()
