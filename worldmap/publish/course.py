"""Where the course's notebooks are, and a student's own copy of them."""

import os
import re
from contextlib import suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from .. import locale, validate
from ..files import FormatError, StrPath, as_path, check_writable, write_whole
from . import update

NO_SOLUTIONS = ".no-solutions"  # a copy that holds this file is not given the solutions
SET_ASIDE = re.compile(r"old\d+-")  # how a name from `spare_name` begins


class Copy(NamedTuple):
    """The files that were added, and the notebooks kept although the course's are newer."""

    added: list[Path]
    kept: list[Path]


def notebooks_folder() -> Path:
    """The notebooks as shipped: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    if (package / "notebooks").is_dir():
        return package / "notebooks"
    if (package.parent / "pyproject.toml").is_file() and (package.parent / "notebooks").is_dir():
        return package.parent / "notebooks"
    raise FileNotFoundError(f"the notebooks are missing from {package}; install the course again")


def edition_folder(language: str) -> Path:
    """The shipped notebooks in this language. The English folder holds the others' folders."""
    validate.choice("language", language, locale.languages())
    return notebooks_folder() if language == locale.ENGLISH else notebooks_folder() / language


def language_of(folder: Path, wanted: str | None = None) -> str:
    """The language of the lessons in a folder; if it has none yet, the wanted one or English."""
    lessons = folder.glob("0*.ipynb")  # the course's count before the user's own
    for path in sorted(lessons, key=lambda path: not (notebooks_folder() / path.name).exists()):
        with suppress(FormatError, OSError):
            found: str = read_notebook(path).metadata.get("edition", locale.ENGLISH)
            if wanted not in (None, found):
                raise ValueError(
                    f"{folder} holds the course in language {found}; for {wanted}, "
                    f"name another folder, such as {folder.name}-{wanted}"
                )
            return found
    return wanted or locale.ENGLISH


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_bytes(), as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise FormatError(path, "this is no readable notebook; restore it from a copy") from None
    return notebook


def notebook_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode(errors="replace")


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def without_outputs(notebook: NotebookNode) -> NotebookNode:
    copy = deepcopy(notebook)
    copy.metadata.pop("widgets", None)
    for cell in code_cells(copy):
        cell.outputs, cell.execution_count = [], None
    return copy


def copy_course(folder: StrPath, *, solutions: bool = True, language: str | None = None) -> Copy:
    """Give `folder` every file of the course that it lacks. What it has is never touched.

    With `solutions=False` the solutions are left out, now and at every later call.
    A copy keeps the language that it was made in, and refuses another.
    """
    target = as_path(folder, "folder")
    source = edition_folder(language_of(target, language))
    if notebooks_folder().resolve() in target.resolve().parents:
        raise ValueError(f"{target} is inside the course itself; choose a folder elsewhere")
    make_folder(target)
    if not solutions and not (target / NO_SOLUTIONS).exists():
        write_whole(target / NO_SOLUTIONS, b"Delete this file to get the solutions.\n")
    copy, names = Copy([], []), shipped_files(source)
    folders = {target / name.parent for name in names}
    theirs = sorted(path for inner in folders for path in inner.glob("*.ipynb"))
    originals = {path: _original_of(path, target, source) for path in theirs}
    for name in names:
        path, copies = target / name, [one for one in theirs if originals[one] == name]
        copy.kept.extend(one for one in copies if _is_behind(one, source, name))
        is_wanted = "solutions" not in name.parts or not (target / NO_SOLUTIONS).exists()
        if is_wanted and not copies and not os.path.lexists(path):
            make_folder(path.parent)
            write_whole(path, _handed_out(source / name))
            copy.added.append(path)
    return copy


def shipped_files(source: Path) -> list[Path]:
    """The files of the edition in this folder, by their paths from it."""
    names = (path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file())
    names = (name for name in names if name.parts[0] not in locale.languages())
    return [n for n in names if not any(p.startswith((".", "__pycache__")) for p in n.parts)]


def _original_of(path: Path, folder: Path, source: Path) -> Path | None:
    """The shipped notebook that this is a copy of: by its name or, if renamed, by its cells."""
    name = path.relative_to(folder)
    if (source / name).is_file():
        return name
    if SET_ASIDE.match(path.name) or path.name.startswith("."):
        return None
    with suppress(FormatError, OSError):
        theirs, found = read_notebook(path), {}
        for original in (source / name.parent).glob("*.ipynb"):
            other = original.relative_to(source)
            found[other] = update.likeness(theirs, read_notebook(original), other.as_posix())
        if any(found.values()):
            return max(found, key=found.__getitem__)
    return None


def _handed_out(original: Path) -> bytes:
    if original.suffix == ".ipynb":
        return notebook_bytes(update.stamped(read_notebook(original)))
    return original.read_bytes()


def _is_behind(path: Path, source: Path, name: Path) -> bool:
    shipped = read_notebook(source / name)
    try:
        return update.is_behind(read_notebook(path), shipped, name.as_posix())
    except (FormatError, OSError):
        return True  # the other lessons must still open; updating this one names the fault


def update_notebook(folder: Path, name: Path) -> Path:
    """Bring in a notebook's newer version with the student's work in it; give the old file."""
    path, source = folder / name, edition_folder(language_of(folder))
    name = _original_of(path, folder, source) or name
    theirs, shipped = read_notebook(path), read_notebook(source / name)
    if theirs.metadata.get("edition") != shipped.metadata.get("edition"):
        raise FormatError(path, "passed over, as its language is not that of the other lessons")
    merged = update.merge(theirs, update.recall_origin(theirs, shipped, name.as_posix()), shipped)
    check_writable(path, overwrite=True)
    write_whole(old := spare_name(path), path.read_bytes())
    write_whole(path, notebook_bytes(merged), overwrite=True)
    return old


def spare_name(path: Path) -> Path:
    """A free name beside a user's file, under which it is kept when ours takes its place."""
    names = (path.with_name(f"old{number}-{path.name}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def make_folder(folder: StrPath) -> Path:
    """The folder, made if need be."""
    path = as_path(folder, "folder")
    if os.path.lexists(path) and not path.is_dir():
        raise NotADirectoryError(f"{path} is a file; give the name of a folder")
    path.mkdir(parents=True, exist_ok=True)
    return path
