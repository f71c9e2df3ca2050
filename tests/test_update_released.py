"""A copy made by either release, with every exercise answered, is updated to today's lessons."""

import ast
import json
import shutil
from pathlib import Path
from random import Random

import nbformat
import pytest
from nbclient import NotebookClient

from worldmap.cli import main
from worldmap.publish import course, update

RELEASED = Path(__file__).parent / "released"
EDITIONS = ["11b1488", "cad0e94", "cad0e94/ru"]
each_lesson = pytest.mark.parametrize(
    "edition, name",
    [(each, path.name) for each in EDITIONS for path in sorted((RELEASED / each).glob("0*.ipynb"))],
)


def answers(edition, name):
    """The released solutions, by the name of their exercise."""
    cells = nbformat.read(RELEASED / edition / "solutions" / name, 4).cells
    solved = [cell.source for cell in cells if "solution" in cell.metadata.get("tags", [])]
    return {source.rpartition("check(")[2].partition(")")[0]: source for source in solved}


def imports(path):
    """The notebook's imports, as one line for each name."""
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    lines = [line for cell in cells for line in ast.parse(cell.source).body]
    found = [line for line in lines if isinstance(line, ast.ImportFrom)]
    named = {f"from {line.module} import {alias.name}" for line in found for alias in line.names}
    return named | {ast.unparse(line) for line in lines if isinstance(line, ast.Import)}


def answered_copy(edition, folder):
    """The edition as `lab` handed it out then, with a student's work in it, and updated."""
    for path in (RELEASED / edition).glob("0*.ipynb"):
        notebook, mine = nbformat.read(path, 4), answers(edition, path.name)
        if edition != "11b1488":  # which stamped no origin on its copies
            notebook = update.stamped(notebook)
        for cell in notebook.cells:
            if exercise := update.exercise_in(cell):
                cell.source = mine[exercise]
        first = next(at for at, cell in enumerate(notebook.cells) if update.exercise_in(cell))
        lacking = imports(path.parent / "solutions" / path.name) - imports(path)
        notebook.cells.insert(first, nbformat.v4.new_code_cell("\n".join(sorted(lacking))))
        notebook.cells.insert(8, nbformat.v4.new_markdown_cell("My own note"))
        nbformat.write(notebook, folder / path.name)
    assert main(["lab", str(folder), "--update", "--copy-only"]) == 0
    return folder


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    return {each: answered_copy(each, tmp_path_factory.mktemp("update")) for each in EDITIONS}


def test_the_package_knows_the_released_notebooks():
    origins = {
        path.relative_to(RELEASED / "11b1488").as_posix(): update.origin_of(nbformat.read(path, 4))
        for path in (RELEASED / "11b1488").rglob("*.ipynb")
    }
    assert json.loads(update.UNSTAMPED.read_bytes()) == origins


@pytest.mark.parametrize("edition", EDITIONS)
def test_nothing_is_left_to_update(copies, edition):
    assert course.copy_course(copies[edition]) == ([], [])


@each_lesson
def test_it_is_todays_lesson_with_the_students_work_and_nothing_stale(copies, edition, name):
    sources = [cell.source for cell in nbformat.read(copies[edition] / name, 4).cells]
    shipped = course.edition_folder(course.language_of(copies[edition]))
    mine, today = answers(edition, name), nbformat.read(shipped / name, 4).cells
    expected = [mine.get(update.exercise_in(cell), cell.source) for cell in today]
    assert [source for source in sources if source in expected] == expected
    assert [sources.count(work) for work in ["My own note", *mine.values()]] == [1] * (
        len(mine) + 1
    )
    stale = {cell.source for cell in nbformat.read(RELEASED / edition / name, 4).cells} - set(
        expected
    )
    assert stale & set(sources) == set()


@each_lesson
def test_the_answers_still_pass_in_their_new_places(copies, edition, name):
    """Of the lesson, only imports and definitions are run: an answer may rely on no more."""
    mine, names, verdicts = answers(edition, name), {}, []
    for cell in nbformat.read(copies[edition] / name, 4).cells:
        if cell.source in mine.values():
            code, _, last_line = cell.source.rpartition("\n")
            exec(code, names)
            verdicts.append(repr(eval(last_line, names)))
        elif cell.cell_type == "code":
            run_only((ast.Import, ast.ImportFrom, ast.FunctionDef), cell.source, names)
    assert len(verdicts) == len(mine)
    assert [verdict for verdict in verdicts if "correct on all" not in verdict] == []


@pytest.mark.parametrize("edition", EDITIONS[:2])
def test_a_renamed_copy_is_known_by_its_cells_and_other_notebooks_are_left(
    edition, tmp_path, capsys
):
    notebook = nbformat.read(RELEASED / edition / "03_pathfinding.ipynb", 4)
    notes = nbformat.v4.new_notebook(cells=notebook.cells[:12])
    nbformat.write(notes, tmp_path / "notes.ipynb")
    shutil.copy(RELEASED / edition / "01_generation.ipynb", tmp_path)
    mine = tmp_path / "Иванов.ipynb"
    nbformat.write(notebook if edition == "11b1488" else update.stamped(notebook), mine)
    assert main(["lab", str(tmp_path), "--update", "--copy-only"]) == 0
    assert "old1-Иванов.ipynb" in capsys.readouterr().out
    today = course.edition_folder(course.language_of(tmp_path)) / "03_pathfinding.ipynb"
    assert update.origin_of(nbformat.read(mine, 4)) == update.origin_of(nbformat.read(today, 4))
    assert not (tmp_path / today.name).exists()
    assert nbformat.read(tmp_path / "notes.ipynb", 4) == notes


def worked_on(edition, name, random):
    """A copy whose answers are spread over cells of the student's own, among edits and notes."""
    path = RELEASED / edition / name
    notebook, mine = nbformat.read(path, 4), answers(edition, name)
    notebook = notebook if edition == "11b1488" else update.stamped(notebook)
    cells, code_cell = notebook.cells, nbformat.v4.new_code_cell
    for cell in random.sample([cell for cell in cells if cell.cell_type == "code"], 6):
        cell.source += "\n# my remark"
    for cell in [cell for cell in cells if update.exercise_in(cell)]:
        exercise = update.exercise_in(cell)
        cell.source = mine[exercise]
        if random.random() < 0.6:
            helper = cell.source.rpartition("check(")[0].replace(exercise, f"my_{exercise}")
            cells.insert(random.randint(5, cells.index(cell)), code_cell(helper))
            cell.source = f"def {exercise}(*a):\n    return my_{exercise}(*a)\n\ncheck({exercise})"
    lacking = imports(path.parent / "solutions" / name) - imports(path)
    first = next(at for at, cell in enumerate(cells) if update.exercise_in(cell))
    cells.insert(first, code_cell("\n".join(sorted(lacking))))
    return notebook


def verdicts_of(notebook):
    names, found = {}, {}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        run_only((ast.Import, ast.ImportFrom, ast.FunctionDef), cell.source, names)
        if (name := update.exercise_in(cell)) and "NotImplementedError" not in cell.source:
            found[name] = names["check"](names[name]).passed
    return found


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS[:2])
@pytest.mark.parametrize("number", range(1, 6))
def test_a_copy_that_passed_runs_and_passes_after_an_update(edition, number, tmp_path):
    [name] = (path.name for path in (RELEASED / edition).glob(f"0{number}*.ipynb"))
    shipped = nbformat.read(course.notebooks_folder() / name, 4)
    for seed in range(3):
        theirs = worked_on(edition, name, Random(seed))
        merged = update.merge(theirs, update.recall_origin(theirs, shipped, name), shipped)
        assert verdicts_of(merged) == dict.fromkeys(answers(edition, name), True), seed
    if (number + EDITIONS.index(edition)) % 2:  # each lesson is run whole from one of the releases
        NotebookClient(merged).execute(cwd=str(tmp_path))
        said = "".join(out.get("text", "") for c in merged.cells for out in c.get("outputs", []))
        assert said.count("correct on") == len(answers(edition, name))


def run_only(kinds, source, names):
    names.setdefault("seeds", [])  # the default argument of lesson 5's `trial`
    lines = [line for line in ast.parse(source).body if isinstance(line, kinds)]
    exec(compile(ast.Module(lines, []), "cell", "exec"), names)
