"""Regenerate the README's picture of the viewer: python docs/screenshot.py"""

import asyncio
import re
from pathlib import Path

from hamlog.tui.app import HamlogApp
from hamlog.tui.shelf import Shelf
from hamlog.tui.viewing import ViewScreen

DOCS = Path(__file__).parent


async def main():
    shelf = Shelf(str(DOCS.parent / "sample_logs" / "game.jsonl"))
    async with HamlogApp(ViewScreen(shelf, shelf.game(1))).run_test(size=(112, 32)) as pilot:
        await pilot.press("g", "1", "5", "enter")
        await pilot.pause()
        picture = pilot.app.export_screenshot(title="hamlog view sample_logs/game.jsonl", simplify=True)
    # Without its web fonts, the picture needs no network.
    (DOCS / "viewer.svg").write_text(re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL), encoding="utf-8")


asyncio.run(main())
