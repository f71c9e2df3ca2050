"""A real browser. Without one these tests skip, unless WORLDMAP_REQUIRE_BROWSER is set."""

import os
import shutil

import pytest
from lab import CHROMIUM_FLAGS


@pytest.fixture(scope="session")
def unavailable():
    """Call it with the reason why a test cannot run on this machine."""
    return pytest.fail if os.environ.get("WORLDMAP_REQUIRE_BROWSER") else pytest.skip


@pytest.fixture(scope="module")
def browser(unavailable):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if chromium is None:
        unavailable("there is no `chromium` on PATH; on Debian, `apt-get install chromium`")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    yield context.new_page()
    context.close()
