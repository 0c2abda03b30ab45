"""Chromium and Firefox, for the tests that need a browser."""

import os
import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = os.environ.get("GECKODRIVER") or shutil.which("geckodriver")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH; set CHROMIUM to a browser's program")


@contextmanager
def chromium():
    if not CHROMIUM:
        pytest.skip(needs_chromium.kwargs["reason"])
    from playwright.sync_api import sync_playwright

    # The headless shell takes a quarter less time.
    program = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or CHROMIUM
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


def firefox():
    """Playwright cannot drive the Firefox of a distribution, and Selenium can."""
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (FIREFOX and GECKODRIVER):
        pytest.skip("needs firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = FIREFOX, True
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER))
