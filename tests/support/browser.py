"""Chromium, for tests of the pages."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 780}
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def chromium():
    """For a fixture of module scope: while it is open, no asyncio test can run."""
    # The shell is Chromium without its windows, which are half of what a tab costs.
    path = shutil.which("chromium-headless-shell") or program("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


@contextmanager
def tab(browser, url, viewport=DESKTOP, locale="zh-CN"):
    """A page at `url`. A script's error, or a breach of the security policy, fails the test."""
    faults = []
    with browser.new_context(base_url=url, viewport=viewport, locale=locale) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(url)
        yield page
    assert not faults
