"""Handouts and slides, from a small lesson made here."""

import base64
import io
import os
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from worldmap.cli import main
from worldmap.export import export_course

ALT = 'A "cave" <b>& more'
LISTING = "\n".join(f"row_{n:02} = '{'x' * 89}'" for n in range(35))


def on(slide_type, *tags):
    return {"metadata": {"slideshow": {"slide_type": slide_type}, "tags": list(tags)}}


@pytest.fixture
def lessons(tmp_path):
    png = io.BytesIO()
    Image.new("RGB", (1000, 500), "teal").save(png, "png")
    data = {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": "<Figure>"}
    picture = new_output("display_data", data, metadata={"image/png": {"alt": ALT}})
    text = new_output("stream", text="<script>alert(1)</script>")
    cells = [
        new_markdown_cell("# Caves & `<maps>`\n[next](02_b.ipynb#Top) [more](extras/c.ipynb)"),
        new_markdown_cell("Say this aloud", **on("notes")),
        new_markdown_cell(
            "![far](http://127.0.0.1:9/a.png)\n\n<script>1</script>", **on("fragment")
        ),
        new_markdown_cell("## A picture\n\n" + "Words. " * 60, **on("slide")),
        new_code_cell("never_run()", outputs=[picture, text], **on("-", "hide-input")),
        new_code_cell(LISTING, **on("subslide")),
        new_markdown_cell("Only for readers", **on("skip")),
    ]
    folder = tmp_path / "lessons"
    folder.mkdir()
    for name in ("01_a", "02_b", "scratch"):
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    return folder


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_the_index_leads_to_every_page(lessons, tmp_path):
    assert main(["export", str(tmp_path / "out"), "--notebooks", str(lessons)]) == 0
    index = page(tmp_path / "out" / "index.html")
    links = [link["href"] for link in index.select("a")]
    assert links == ["01_a.html", "01_a.slides.html", "02_b.html", "02_b.slides.html"]
    assert sorted(os.listdir(tmp_path / "out")) == [*links, "index.html"]
    assert index.th.text == "Caves & <maps>"


def test_a_handout_has_everything_and_fetches_nothing(lessons, tmp_path):
    handout = page(export_course(tmp_path / "out", notebooks=lessons)[0])
    for words in ("never_run()", "Only for readers", "Say this", "<script>alert(1)</script>"):
        assert words in handout.main.text
    assert [code.text.strip() for code in handout.select("details pre")] == ["never_run()"]
    assert [picture["alt"] for picture in handout.select("img")] == [ALT]
    assert not handout.select("script, [src]:not([src^='data:']), link:not([href^='data:'])")
    links = {link.text: link["href"] for link in handout.select("p a")}
    assert links == {"next": "02_b.html#Top", "far": "http://127.0.0.1:9/a.png"}


def test_slides_follow_the_cells_metadata(lessons, tmp_path):
    deck = page(export_course(tmp_path / "out", notebooks=lessons)[1]).select_one(".slides")
    first, second = deck.find_all("section", recursive=False)
    assert first.select_one(".fragment").text.strip() == "far"
    assert first.aside.text.strip() == "Say this aloud" and "Say" not in first.div.text
    picture, listing = second.select("section")
    assert picture.img["alt"] == ALT and LISTING in listing.text
    assert "never_run" not in deck.text and "Only for readers" not in deck.text


def test_only_our_own_unedited_pages_are_replaced(lessons, tmp_path):
    handout, deck, *_, index = export_course(tmp_path / "out", notebooks=lessons)
    original = handout.read_bytes()
    assert export_course(tmp_path / "out", notebooks=lessons)[0].read_bytes() == original
    handout.write_bytes(original.replace(b"Caves", b"Mines"))
    index.write_text("my site")
    deck.unlink()
    with pytest.raises(FileExistsError, match="01_a.html, index.html; nothing was written"):
        export_course(tmp_path / "out", notebooks=lessons)
    assert b"Mines" in handout.read_bytes() and index.read_text() == "my site" and not deck.exists()
    export_course(tmp_path / "out", notebooks=lessons, overwrite=True)
    assert handout.read_bytes() == original


def test_bad_input_is_named_before_anything_is_written(lessons, tmp_path):
    with pytest.raises(FileNotFoundError, match="npm install reveal.js"):
        export_course(tmp_path / "out", notebooks=lessons, reveal=tmp_path)
    (lessons / "02_b.ipynb").write_text("{")
    with pytest.raises(ValueError, match="02_b.ipynb: this is no readable notebook"):
        export_course(tmp_path / "out", notebooks=lessons)
    assert not (tmp_path / "out").exists()


@pytest.fixture
def tab():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    quiet = ["background-networking", "component-update", "sync"]
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[*(f"--disable-{what}" for what in quiet), "--no-first-run"],
        )
        tab = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True)
        tab.fetched = []
        tab.route("http*://**/*", lambda to: (tab.fetched.append(to.request.url), to.abort()))
        yield tab
        browser.close()


OVERFLOWING = """() => [...document.querySelectorAll(".slide-body, pre")].filter(
    (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth + 1).length"""


def test_in_a_browser_without_a_network(lessons, tmp_path, tab):
    handout, deck, *_ = export_course(tmp_path / "out", notebooks=lessons)
    tab.goto(handout.as_uri())
    assert tab.evaluate("document.images[0].naturalWidth") == 1000 and tab.fetched == []
    tab.goto(deck.as_uri())
    assert len(tab.fetched) == 3 and tab.locator("#offline").is_visible()
    assert tab.get_by_text("row_34").is_visible() and tab.evaluate(OVERFLOWING) == 0


@pytest.mark.skipif("WORLDMAP_REVEAL" not in os.environ, reason="WORLDMAP_REVEAL is not set")
def test_slides_with_reveal_packed_in_work_offline(lessons, tmp_path, tab):
    pages = export_course(tmp_path / "out", notebooks=lessons, reveal=os.environ["WORLDMAP_REVEAL"])
    tab.goto(pages[1].as_uri())
    tab.wait_for_selector(".reveal.ready")
    for _ in range(3):
        tab.keyboard.press("ArrowRight")
        assert tab.evaluate(OVERFLOWING) == 0
    last = tab.get_by_text("row_34", exact=True).bounding_box()
    assert 600 < last["y"] + last["height"] <= 720 and last["height"] >= 15
    assert tab.evaluate("Reveal.isLastSlide() && Reveal.hasPlugin('notes')") and tab.fetched == []
