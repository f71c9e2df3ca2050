"""What every committed notebook must be, apart from giving the same output under nbval."""

import re
import sys

import nbformat
import pytest
from saved import EVERY, LESSONS, RUNNABLE, cells, outputs, prose, read

from worldmap.publish import refresh
from worldmap.publish.cells import defined_in, taught
from worldmap.publish.refresh import NOTEBOOKS


@pytest.mark.parametrize("name", EVERY)
def test_it_is_committed_executed_and_clean(name):
    path = NOTEBOOKS / f"{name}.ipynb"
    nbformat.validate(read(name))
    assert [cell.execution_count for cell in cells(name)] == list(range(1, len(cells(name)) + 1))
    assert [
        out for out in outputs(name) if out.output_type == "error" or out.get("name") == "stderr"
    ] == []
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert "widgets" not in read(name).metadata
    assert path.stat().st_size < 1_000_000


@pytest.mark.parametrize("name", RUNNABLE)
def test_every_picture_has_alt_text_and_every_explorer_a_picture(name):
    pictures = [out for out in outputs(name) if "image/png" in out.get("data", {})]
    assert len(pictures) >= (6 if name in LESSONS else 0 if "solutions" in name else 1)
    for picture in pictures:
        alt = picture.metadata["image/png"]["alt"]
        assert len(alt) > 20
        assert "".join(picture.data["text/plain"].split()) == "".join(alt.split())
    for cell in cells(name):
        if re.search(r"explore\.\w+\(", cell.source):
            assert cell.outputs[-1] in pictures


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_parts(name):
    assert 1200 <= len(re.findall(r"\w[\w'’]*", prose(name))) <= 3200
    assert prose(name).count("> Predict first.") >= 2
    assert "## What to take away" in prose(name)
    assert "## Read next" in prose(name)
    assert len(cells(name, tag="algorithm")) >= 4
    assert prose(name).count("<summary>Hint") == len(cells(name, tag="exercise")) >= 3
    assert all("slide_type" in cell.metadata.slideshow for cell in read(name).cells)


@pytest.mark.parametrize("name", EVERY)
def test_links_lead_somewhere(name):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose(name)):
        assert ((NOTEBOOKS / name).parent / target).is_file()


@pytest.mark.parametrize("name", RUNNABLE)
def test_the_wrong_kernel_gets_one_line_of_advice(name, monkeypatch):
    monkeypatch.setitem(sys.modules, "worldmap.explore", None)
    with pytest.raises(ImportError) as caught:
        exec(cells(name)[0].source, {})
    [shown] = caught.value._render_traceback_()
    assert "worldmap lab" in shown and "\n" not in shown
    assert not any("pip install" in cell.source for cell in read(name).cells)


@pytest.mark.parametrize("name", RUNNABLE)
def test_a_library_that_is_missing_is_named_and_not_blamed_on_the_kernel(name, monkeypatch):
    for module in "worldmap.explore", "worldmap.explore.explorer":
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match="anywidget") as caught:
        exec(cells(name)[0].source, {})
    assert not hasattr(caught.value, "_render_traceback_")


def test_refresh_executes_and_strips_what_needs_a_kernel(tmp_path):
    source = "from worldmap import explore\nexplore.ford()"
    path = tmp_path / "new.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)
    refresh.refresh(path)
    [output] = nbformat.read(path, as_version=4).cells[0].outputs
    assert set(output.data) == {"image/png", "text/plain"}
    assert "337 expanded" in output.data["text/plain"]


@pytest.mark.parametrize("name", LESSONS)
def test_the_algorithm_cells_hold_the_packages_code(name):
    for cell in cells(name, tag="algorithm"):
        functions = [taught(function) for function in defined_in(cell.source)]
        assert cell.source == "\n\n\n".join(functions), "run python -m worldmap.publish.refresh"
        assert max(len(function.splitlines()) for function in functions) <= 25
