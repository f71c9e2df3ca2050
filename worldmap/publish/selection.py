"""Which notebooks of a folder are published, and whose inputs are no longer the lecture's."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from .. import locale
from ..files import FormatError
from ..locale import tr
from . import course

LECTURE = "lecture"  # the name of the lecture's notebook, and the tag that does without one


def tags_of(*cells: NotebookNode) -> set[str]:
    return {tag for cell in cells for tag in cell.metadata.get("tags", [])}


class Selection:
    """`remarks` collects all that the export has to tell, such as what it skipped."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notebooks: dict[Path, NotebookNode] = {}
        self.remarks: list[str] = []
        for path in sorted(folder.glob("[!.]*.ipynb")):
            with self.or_skip(path):
                self.notebooks[path] = notebook = course.read_notebook(path)
                if "private" in tags_of(*notebook.cells):
                    self._skip(path, tr("a cell is tagged private"))
                elif course.SET_ASIDE.match(path.name):
                    self._skip(path, tr("it is a copy from before an update"))
                elif path.stem == "index" or path.stem.endswith(".slides"):
                    self._skip(path, tr("its page's name is taken; rename it"))
        for path in sorted(folder.glob("[!.]*/*.ipynb")):
            if path.parent.name not in ("solutions", *locale.languages()):
                self._skip(path, tr("it is in a subfolder"))
        lecture = folder / f"{LECTURE}.ipynb"
        others = {p: tags_of(*each.cells) for p, each in self.notebooks.items() if p != lecture}
        if lecture in self.notebooks and any(LECTURE in tags for tags in others.values()):
            self._skip(lecture, tr("the cells tagged lecture make that deck"))
        shipped = course.edition_folder(locale.language()).glob("0*.ipynb")
        known = [inputs for path in shipped if (inputs := inputs_of(course.read_notebook(path)))]
        self.changed = [
            path.stem
            for path, tags in others.items()
            if tags & {"inputs", "lecture-inputs"} and inputs_of(self.notebooks[path]) not in known
        ]
        for name in self.changed:
            self.remarks.append(
                tr("{name} has inputs of its own: read the prose that is left", name=name)
            )

    @contextmanager
    def or_skip(self, path: Path) -> Iterator[None]:
        """A fault in a lesson stops the export. Any other notebook with a fault is skipped."""
        try:
            yield
        except FormatError as error:
            if path.name.startswith("0"):
                raise
            self._skip(path, error.problem)

    def _skip(self, path: Path, reason: str) -> None:
        self.notebooks.pop(path, None)
        name = path.relative_to(self.folder).as_posix()
        self.remarks.append(tr("skipped {name}: {reason}", name=name, reason=reason))


def inputs_of(notebook: NotebookNode) -> list[str]:
    """The statements of the cells tagged `inputs`, and all others that assign to the same names."""
    statements = []
    for cell in course.code_cells(notebook):
        with suppress(SyntaxError):
            body = ast.parse(TransformerManager().transform_cell(cell.source)).body
            statements += [(statement, "inputs" in tags_of(cell)) for statement in body]
    names = {name for statement, tagged in statements if tagged for name in _assigned(statement)}
    return [ast.dump(each) for each, tagged in statements if tagged or names & _assigned(each)]


def _assigned(statement: ast.stmt) -> set[str]:
    targets = [statement.target] if isinstance(statement, ast.AugAssign) else []
    targets = getattr(statement, "targets", targets)
    return {node.id for one in targets for node in ast.walk(one) if isinstance(node, ast.Name)}
