"""A lecturer's own folder, inputs and formulas on pages and decks; and the lecture's own deck."""

import re
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from saved import LESSONS, cells, figures
from test_edited_lessons import OWN
from test_export import export, on, page, words_of

from worldmap import draw, find_path, lecture
from worldmap.publish.course import copy_course
from worldmap.publish.export import export_course
from worldmap.publish.memory import fingerprint

MANUAL = Path(__file__).parents[1] / "docs" / "lecturing.md"
HEADLINES = {
    "01_generation": {"59", "104", "232", "654", "311"},
    "02_bridges": {"378", "30"},
    "03_pathfinding": {"359", "258", "46", "41", "52", "337"},
    "04_fog": {"83", "169", "728", "36", "374"},
}


def prose_of(path):
    """A page's text, without its code and what that printed."""
    soup = page(path)
    for part in soup.select("pre, code, .output, script, style, .time"):
        part.extract()
    return " ".join(soup.body.get_text(" ").split())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return export_course(tmp_path_factory.mktemp("site"))[0].parent


def test_the_lecture_is_45_slides_at_most_each_with_notes_and_90_minutes_in_all(site):
    slides = page(site / "lecture.slides.html").select(".slides > section")
    assert len(slides) <= 45 and sum(int(slide["data-timing"]) for slide in slides) == 90 * 60
    assert all(len(slide.aside.text.split()) > 10 for slide in slides)
    assert set().union(*HEADLINES.values()) <= figures(prose_of(site / "lecture.slides.html"))


def test_the_manual_counts_the_slides(site):
    manual = MANUAL.read_text(encoding="utf-8")
    for name in [*LESSONS, "lecture"]:
        count = len(page(site / f"{name}.slides.html").select(".slides > section"))
        assert (f"of {count} slides" if name == "lecture" else f"`{name}` | {count} |") in manual


@pytest.mark.parametrize("name", LESSONS)
def test_a_page_has_its_solutions_folded_and_names_nothing_that_it_lacks(site, name):
    solutions = page(site / f"{name}.html").select("details.solution:not([open])")
    assert len(solutions) == len(cells(name, tag="exercise"))
    absent = r"▶|sandbox|experiments|Shift\+Enter|[Rr]un the cell|Now you play|[Ss]lider|\bDrag\b"
    assert re.findall(absent, prose_of(site / f"{name}.html")) == []


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    copy_course(folder := tmp_path_factory.mktemp("own"))
    for name, (inputs, _) in OWN.items():
        notebook = nbformat.read(folder / f"{name}.ipynb", 4)
        for cell in notebook.cells:
            if "inputs" in cell.metadata.get("tags", []):
                cell.source = inputs
        nbformat.write(notebook, folder / f"{name}.ipynb")
    return folder


def test_with_inputs_of_ones_own_the_lectures_figures_are_left_out_and_listed(own, site, capsys):
    export_course(own / "site", notebooks=own, solutions=False)
    said = capsys.readouterr().out
    for name in LESSONS:
        assert f"{name}.ipynb: left out, as true only of the lecture's inputs" in said
        headlines = HEADLINES.get(name, set())
        assert headlines <= figures(prose_of(site / f"{name}.html"))
        for file in f"{name}.html", f"{name}.slides.html", "lecture.slides.html":
            assert headlines & figures(prose_of(own / "site" / file)) == set(), file
        assert not page(own / "site" / f"{name}.html").select(".solution")
    assert "every cave that we tried" not in prose_of(own / "site" / "lecture.slides.html")


def test_whatever_is_skipped_is_named(tmp_path, capsys):
    error = new_output("error", ename="NameError", evalue="x", traceback=[])
    notebooks = {
        "10_flows": new_markdown_cell("# Flows"),
        "key": new_markdown_cell("# Answers", **on("-", "private")),
        "draft": new_code_cell("x", outputs=[error]),
        "old1-01_a": new_markdown_cell("# Old"),
        "more/week7": new_markdown_cell("# Week 7"),
    }
    (tmp_path / "more").mkdir()
    for name, cell in notebooks.items():
        nbformat.write(new_notebook(cells=[cell]), tmp_path / f"{name}.ipynb")
    pages = export(tmp_path, new_markdown_cell("# A"))
    assert {name.partition(".")[0] for name in pages} == {"01_a", "10_flows", "index"}
    skipped = re.findall(r"skipped (\S+)\.ipynb", capsys.readouterr().out)
    assert sorted(skipped) == sorted(notebooks.keys() - {"10_flows"})


def test_one_tag_cuts_a_section_from_the_deck_and_leaves_it_on_the_page(tmp_path):
    pages = export(
        tmp_path,
        new_markdown_cell("## One", **on("slide")),
        new_markdown_cell("## Two", **on("slide", "cut")),
        new_markdown_cell("### Inside", **on("slide")),
        new_code_cell("also_inside", **on("-")),
        new_markdown_cell("## Three", **on("slide")),
    )
    assert words_of(pages["01_a.slides.html"]) == [[["One"]], [["Three"]]]
    assert "also_inside" in pages["01_a.html"].text


def test_tex_is_set_and_what_is_in_it_stays_text(tmp_path, capsys):
    text = r"$f(n)=g(n)+w\,h(n)$, $a<b$, $\text{<img src=x onerror=a()>}$ and $\frac{1}{$"
    main = export(tmp_path, new_markdown_cell(text))["01_a.html"].main
    first, second, third = (math.text for math in main("math"))
    assert "".join(first.split()) == "f(n)=g(n)+wh(n)" and second == "a<b"
    assert "onerror" in third and not main("img")
    assert "this TeX could not be set" in capsys.readouterr().out


@pytest.mark.slow
def test_a_second_export_runs_only_what_changed_and_equals_a_full_one(tmp_path, capsys):
    def lesson(name, code):
        log = f"open({str(tmp_path / 'runs.log')!r}, 'a').write('{name} ');"
        shown = f"from worldmap import explore\nexplore.caves({code}, 2).recording(seed=[0])"
        notebook = new_notebook(cells=[new_code_cell(log, id="a"), new_code_cell(shown, id="b")])
        nbformat.write(notebook, folder / f"{name}.ipynb")

    def exported(site):
        (tmp_path / "runs.log").write_text("")
        pages = export_course(tmp_path / site, notebooks=folder, live=True)
        return [p.read_bytes() for p in pages], sorted((tmp_path / "runs.log").read_text().split())

    (folder := tmp_path / "lessons").mkdir()
    (folder / "rows.txt").write_text("2")
    lesson("01_a", "2")
    lesson("02_b", "int(open('rows.txt').read())")
    assert exported("site")[1] == ["01_a", "02_b"]
    lesson("01_a", "1")
    assert exported("site")[1] == ["01_a"]
    (folder / "rows.txt").write_text("1")
    again, ran = exported("site")
    assert ran == ["02_b"] and again == exported("full")[0]
    export_course(tmp_path / "site", notebooks=folder)
    assert "the site was live, and now has still pictures" in capsys.readouterr().out


@pytest.mark.slow
def test_a_second_export_draws_only_what_comes_out_differently(tmp_path):
    counted = f"""
from worldmap import draw, explore, generate_cave
from worldmap.publish import recording
still = recording._still
def counted(picture):
    with open({str(tmp_path / "drawn.log")!r}, "a") as log:
        log.write(picture.caption[:4] + " ")
    return still(picture)
recording._still = counted
"""
    steps = """
def view(n):
    return draw.cave(generate_cave(3, 3, seed=seed if n == 2 else n)).saying("film")
explore.Explorer(view, n=explore.explorer.slider("n", 0, 0, 2))
"""
    pictures = {"same": "draw.cave(generate_cave(3, 3, seed=0))"}
    pictures["cave"] = "draw.cave(generate_cave(3, 3, seed=seed))"
    shown = [steps, *(f"{code}.saying('{word}')" for word, code in pictures.items())]

    def exported(site, inputs):
        sources = enumerate([counted, inputs, *shown])
        cells = [new_code_cell(source, id=str(n)) for n, source in sources]
        nbformat.write(new_notebook(cells=cells), tmp_path / "01_a.ipynb")
        (tmp_path / "drawn.log").write_text("")
        pages = export_course(tmp_path / site, notebooks=tmp_path, live=True)
        return [p.read_bytes() for p in pages], (tmp_path / "drawn.log").read_text().split()

    assert exported("site", "seed = 5")[1] == ["film", "same", "cave"]
    assert exported("site", "seed = 2 + 3")[1] == []
    again, drawn = exported("site", "seed = 6")
    assert drawn == ["film", "cave"]
    assert exported("full", "seed = 6") == (again, ["film", "same", "cave"])


def test_a_fingerprint_follows_the_marks_and_is_refused_to_a_users_own_drawing():
    def route(*path):
        return draw.route(lecture.world(), path, (0, 0), (1, 1))

    down, across = [(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1), (1, 1)]
    assert route(*down).alt == route(*across).alt
    assert "" != fingerprint([route(*down)]) == fingerprint([route(*down)])
    assert fingerprint([route(*down)]) != fingerprint([route(*across)])
    assert fingerprint([replace(route().panels[0], overlay=lambda ax: ax.plot([1]))]) == ""


def test_drawing_a_picture_leaves_its_fingerprint_as_it_was():
    world, ends = lecture.world(), (lecture.START, lecture.GOAL)
    picture = draw.search(world, find_path(world, *ends), *ends)
    before = fingerprint([picture])
    picture.png()
    assert fingerprint([picture]) == before != ""
