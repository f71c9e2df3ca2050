"""A translation runs longer than its English, and must fit the same slides."""

import pytest
from test_slides import LESSONS, slides

from worldmap import locale
from worldmap.publish.export import export_course


@pytest.fixture(scope="module", params=locale.languages()[1:])
def decks(request, reveal, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    export_course(folder, reveal=reveal, language=request.param)
    return folder


@pytest.mark.parametrize("lesson", [*LESSONS, "lecture"])
def test_every_translated_slide_fits_and_is_legible(page, decks, lesson, tmp_path):
    seen = slides(page, decks / f"{lesson}.slides.html", tmp_path)
    assert len(seen) >= 10
    expected = {"needs a notebook"}  # a saved still rightly says so
    assert {slide: faults for slide, faults in seen if set(faults) - expected} == {}
