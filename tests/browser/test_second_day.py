"""A lesson that was run and saved opens with its pictures the next day."""

import nbformat
import pytest
from lab import PATIENCE, jupyterlab, run_all, wait_for_kernel
from playwright.sync_api import expect

from worldmap.publish.course import copy_course

LESSON = "01_generation.ipynb"
WAIT = 1000 * PATIENCE


@pytest.mark.parametrize("module", [("worldmap.cli", "lab"), ("jupyterlab",)], ids=" ".join)
def test_run_save_shut_down_and_come_back(page, tmp_path, module):
    copy_course(tmp_path / "course")
    path = tmp_path / "course" / LESSON
    notebook = nbformat.read(path, 4)
    widget = "from worldmap import explore\nexplore.caves()"
    notebook.cells = [nbformat.v4.new_code_cell(widget)]  # the whole lesson would take a minute
    nbformat.write(notebook, path)
    outputs = page.locator(".jp-Cell-outputArea")

    with jupyterlab(tmp_path, module) as lab:
        lab.open(page, LESSON)
        run_all(page)
        expect(outputs.locator(".worldmap-status")).to_be_visible(timeout=WAIT)
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        expect(outputs.locator(".worldmap-status")).to_be_visible()
        page.goto("about:blank")
    saved = nbformat.read(path, 4)
    assert saved.cells[0].execution_count == 1 and saved.metadata.worldmap.origin

    with jupyterlab(tmp_path) as lab:
        page.goto(f"{lab.url}?token={lab.token}")
        wait_for_kernel(page)
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == LESSON
        expect(outputs.locator(".jp-RenderedImage img")).to_be_visible(timeout=WAIT)
        expect(outputs).not_to_contain_text("model not found")
