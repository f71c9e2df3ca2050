"""A real browser. Without one these tests skip, unless WORLDMAP_REQUIRE_BROWSER is set."""

import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from lab import CHROMIUM_FLAGS

from worldmap.publish.export import export_course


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


@pytest.fixture(scope="session")
def reveal(unavailable):
    if "WORLDMAP_REVEAL" not in os.environ:
        unavailable("set WORLDMAP_REVEAL to a folder in which you ran `npm install reveal.js`")
    return os.environ["WORLDMAP_REVEAL"]


@pytest.fixture(scope="session")
def site(tmp_path_factory, unavailable):
    """The whole course, exported live. That takes minutes; WORLDMAP_SITE names a ready one."""
    if shutil.which("chromium") is None:
        unavailable("there is no `chromium` on PATH")
    if "WORLDMAP_SITE" in os.environ:
        return Path(os.environ["WORLDMAP_SITE"]).resolve()
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(f"{folder}.lock"):  # one export serves every worker
        if not (folder / "index.html").exists():
            export_course(folder, live=True, reveal=os.environ.get("WORLDMAP_REVEAL"))
    return folder


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    yield context.new_page()
    context.close()
