"""The whole course exported live, read from its files: offline, and with no kernel."""

import pytest
from pages import sentence, show_answers, slide, visit, with_slider

from worldmap.publish.course import notebooks_folder

LESSONS = sorted(path.stem for path in notebooks_folder().glob("0*.ipynb"))


@pytest.fixture
def read(page, site):
    """Open a lesson with its answers shown. It may neither fail nor use the network."""
    faults = []
    page.context.set_offline(True)
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "console", lambda message: faults.append(message.text) if message.type == "error" else None
    )
    page.route("http*://**/*", lambda route: (faults.append(route.request.url), route.abort()))

    def read(name):
        visit(page, site / f"{name}.html")
        show_answers(page)

    yield read
    assert faults == []


def test_the_weights(read, page):
    read("03_pathfinding")
    weights = with_slider(page, "weight").filter(has_text="map seed").first
    for weight, expanded in [(0, 359), (1, 258), (3, 41)]:
        slide(weights, "weight", weight)
        assert f"against {expanded} expanded" in sentence(weights)


def test_the_radius(read, page):
    read("04_fog")
    views = with_slider(page, "radius").first
    slide(views, "radius", 1)
    assert sentence(views).startswith("9 of 9 cells")
    slide(views, "radius", 6)
    assert sentence(views).startswith("83 of 169 cells")


@pytest.mark.parametrize("lesson", LESSONS[:4])
def test_each_stepper_plays_to_its_end(read, page, lesson):
    page.clock.install()
    read(lesson)
    steppers = page.locator(".player:has([name=play])").all()
    assert steppers
    for stepper in steppers:
        last, first = stepper.get_by_role("slider").get_attribute("max"), sentence(stepper)
        stepper.get_by_role("button", name="play").click()
        page.clock.run_for(round(1000 * float(stepper.get_attribute("data-seconds")) * int(last)))
        assert stepper.get_attribute("data-frame") == last and sentence(stepper) != first
        assert stepper.get_by_role("button", name="play").is_visible()


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_page_is_small_fits_a_phone_and_offers_its_notebook_once(read, page, site, lesson):
    assert (site / f"{lesson}.html").stat().st_size < 6_000_000
    page.set_viewport_size({"width": 390, "height": 844})
    read(lesson)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("input:not(label > input), img:not([alt])").count() == 0
    assert page.locator("[alt*='Run All'], [aria-label*='Run All']").count() == 0
    with page.expect_download() as offered:
        page.locator(".needs-python a").click()
    assert offered.value.suggested_filename == f"{lesson}.ipynb"
    assert b'"cells"' in offered.value.path().read_bytes()


def test_from_the_front_page_through_every_lesson_and_back(read, page):
    read("index")
    assert page.locator("article img").count() == len(LESSONS)
    page.locator("h2 a").first.click()
    for link, lessons in [("next", LESSONS[1:]), ("prev", LESSONS[-2::-1])]:
        for lesson in lessons:
            page.locator(f"a[rel={link}]").click()
            page.wait_for_url(f"**/{lesson}.html")
        assert page.locator(f"a[rel={link}]").count() == 0
