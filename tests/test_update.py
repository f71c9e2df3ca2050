"""`worldmap lab --update`: the new lesson arrives, and nothing that the student wrote is lost."""

from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from worldmap.cli import main
from worldmap.publish import course, update

MINE = Path("mine/01_a.ipynb")


def stub(name):
    return f"def {name}():\n    raise NotImplementedError\n\n\ncheck({name})"


def answer(name, value="42"):
    return stub(name).replace("raise NotImplementedError", f"return {value}")


def lesson(*sources):
    """Ids go by position, as in version 0.1.0, so they say nothing across versions."""
    cells = []
    for number, source in enumerate(sources):
        make = new_markdown_cell if source.startswith("#") else new_code_cell
        tags = ["exercise"] if "check(" in source else []
        cells.append(make(source, id=f"cell-{number}", metadata={"tags": tags}))
    return new_notebook(cells=cells)


OLD = ["# Old", "from math import pi, tau", "same = 1", "wrong = 1", stub("gone"), stub("stays")]
NEW = [
    "# New",
    "from math import pi",
    stub("fresh"),
    "right = 1",
    "same = 1",
    stub("stays"),
    "# End",
]


@pytest.fixture
def ship(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(course, "notebooks_folder", lambda: tmp_path / "source")
    Path("source").mkdir()

    def ship(sources, *words):
        nbformat.write(lesson(*sources), "source/01_a.ipynb")
        assert main(["lab", "mine", "--copy-only", *words]) == 0
        nbformat.validate(notebook := nbformat.read(MINE, 4))
        return [cell.source for cell in notebook.cells]

    ship(OLD)
    return ship


def work(edits=(), added=()):
    notebook = nbformat.read(MINE, 4)
    for at, source in dict(edits).items():
        notebook.cells[at].source = source
    for at, source in sorted(dict(added).items(), reverse=True):
        notebook.cells.insert(at, new_code_cell(source))
    nbformat.write(notebook, MINE)


def test_a_newer_lesson_is_named_and_a_merely_edited_one_is_not(ship, capsys):
    work({5: answer("stays")})
    before = MINE.read_bytes()
    ship(OLD, "--update")
    assert "01_a" not in capsys.readouterr().out
    ship(NEW)
    assert "01_a.ipynb has a newer version" in capsys.readouterr().out
    assert MINE.read_bytes() == before and list(MINE.parent.iterdir()) == [MINE]


def test_answers_cross_and_each_old_file_is_kept(ship, capsys):
    work({5: answer("stays")})
    before = MINE.read_bytes()
    assert ship(NEW, "--update") == [*NEW[:5], answer("stays"), "# End"]
    between = MINE.read_bytes()
    assert "your old file is old1-01_a.ipynb" in capsys.readouterr().out
    ship(NEW, "--update")
    assert "01_a" not in capsys.readouterr().out
    assert ship([stub("stays")], "--update") == [answer("stays")]
    assert [path.read_bytes() for path in sorted(Path("mine").glob("old*"))] == [before, between]


def test_an_answer_is_known_without_its_check_line(ship):
    work({5: "def stays(:"})
    assert ship(NEW, "--update")[5] == "def stays(:"


def test_an_edit_stays_in_its_cell_unless_the_course_changed_that_cell(ship):
    work({2: "same = 2", 3: "wrong = '```'"})
    *body, heading, quoted = ship(NEW, "--update")
    assert body == [*NEW[:4], "same = 2", *NEW[5:]] and "From your earlier copy" in heading
    assert quoted.endswith("````python\nwrong = '```'\n````")
    assert nbformat.read(MINE, 4).cells[-1].cell_type == "markdown"


def test_their_own_cells_keep_their_neighbours(ship):
    work(added={3: "after_same", 5: "before_stays", 6: "after_stays"})
    expected = [*NEW[:5], "after_same", "before_stays", stub("stays"), "after_stays", "# End"]
    assert ship(NEW, "--update") == expected


def test_an_exercise_that_left_goes_to_the_end_with_its_helper_and_stays_there(ship):
    work({4: answer("gone")}, added={4: "helper = 1"})
    first = ship(NEW, "--update")
    assert first[:7] == NEW and first[8:] == ["helper = 1", answer("gone")]
    assert ship([*NEW[:6], "# Finish"], "--update")[7:] == first[7:]


def test_an_answer_keeps_the_imports_that_it_needs(ship):
    work({1: OLD[1] + "\nimport heapq as h, json", 5: answer("stays", "h.nsmallest(1, [pi, tau])")})
    ship(NEW, "--update")
    names = {"check": lambda function: None}
    for cell in nbformat.read(MINE, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert names["stays"]() == [names["pi"]] and "json" not in names


def change(edit):
    notebook = nbformat.read(MINE, 4)
    edit(notebook)
    nbformat.write(notebook, MINE)


def test_a_helper_moves_before_its_answer_and_takes_along_what_it_uses(ship):
    helper, mine = "def helper():\n    return wrong + same", answer("stays", "helper()")

    def edit(notebook):
        notebook.cells[-1].source = mine
        notebook.cells.insert(4, new_code_cell(helper))

    change(edit)
    sources = ship([stub("stays"), "right = 1", "same = 1", stub("gone")], "--update")
    exec("\n".join(sources[: sources.index(mine) + 1]), names := {"check": id})
    assert names["stays"]() == 2 and sources.count(helper) == 1


def test_the_chosen_kernel_and_a_changed_type_of_cell_stay(ship):
    def edit(notebook):
        notebook.metadata.kernelspec = {"name": "mine", "display_name": "Mine"}
        notebook.cells[-1] = new_markdown_cell(stub("stays"), id=notebook.cells[-1].id)

    change(edit)
    sources, updated = ship(NEW, "--update"), nbformat.read(MINE, 4)
    assert updated.metadata.kernelspec.name == "mine"
    assert updated.cells[sources.index(stub("stays"))].cell_type == "markdown"


def test_no_shipped_output_stands_below_an_edit():
    old, new = (
        update.stamped(lesson("a = 1", "b = 1", "print(b)")),
        lesson("print(0)", "b = 1", "print(b)"),
    )
    for cell in new.cells:
        cell.outputs = [nbformat.v4.new_output("stream", text="shipped")]
    origin, old.cells[1].source = update.origin_of(old), "b = 2"
    assert [len(cell.outputs) for cell in update.merge(old, origin, new).cells] == [1, 0, 0]


def test_a_copy_made_by_hand_is_known_as_current(ship, capsys):
    nbformat.write(lesson(*NEW), MINE)
    work({5: answer("stays")})
    ship(NEW)
    assert "newer" not in capsys.readouterr().out


@given(
    st.lists(
        st.tuples(st.sampled_from(["edit", "add", "copy", "move", "drop"]), st.integers(0, 99))
    )
)
def test_whatever_was_written_is_there_once_and_so_is_the_new_lesson(moves):
    theirs = update.stamped(lesson(*OLD))
    cells = theirs.cells
    for number, (move, where) in enumerate(moves[:12]):
        at, mark = where % len(cells), f"\nmark_{number}_"
        if move == "edit":
            cells[at].source += mark
        elif move == "add":
            cells.insert(at, new_code_cell(mark))
        elif move == "copy":
            cells.insert(at, new_code_cell(cells[at].source + mark, metadata=cells[at].metadata))
        elif move == "move":
            cells.append(cells.pop(at))
        elif len(cells) > 1:
            del cells[at]
    merged = update.merge(theirs, update.origin_of(lesson(*OLD)), lesson(*NEW))
    nbformat.validate(merged)
    assert len({cell.id for cell in merged.cells}) == len(merged.cells)
    text = "\n".join(cell.source for cell in merged.cells)
    assert text.count("mark_") == sum(cell.source.count("mark_") for cell in cells)
    assert all(cell.source in text for cell in cells if "mark_" in cell.source)
    assert all(source in text for source in NEW)
