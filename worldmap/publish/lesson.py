"""A notebook, ready for the templates: its cells, its worked solutions and its files."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..files import FormatError
from ..locale import tr
from . import course
from .memory import files_read
from .rendering import Block, Renderer, data_url
from .selection import Selection

CHECKED = re.compile(r"^check\((\w+)", re.MULTILINE)


class Lesson:
    def __init__(self, path: Path, selection: Selection, live: bool, solutions: bool) -> None:
        self.path, self.name, self._remarks = path, path.stem, selection.remarks
        self._notebook = selection.notebooks[path]
        self.blocks = list(map(Renderer(path, selection, live).block, self._notebook.cells))
        self.title = next((b.heading for b in self.blocks if b.level == 1), self.name)
        self.opening = next((tag.get_text() for b in self.blocks if (tag := b.find("p"))), "")
        self._solutions: dict[str, list[Block]] = {}
        if solutions and (file := path.parent / "solutions" / path.name).is_file():
            render = Renderer(file, selection, live=False).block
            for section in _sections(course.read_notebook(file)):
                for name in _checked(section) & _checked(self._notebook.cells):
                    self._solutions[name] = list(map(render, section))

    @property
    def cover(self) -> Any:
        """The picture tagged `cover`, or else the first; one that gives no answer away, if any."""
        for block in sorted(self.blocks, key=lambda b: ("cover" not in b.tags, "answer" in b.tags)):
            for still in (output["still"] for output in block.outputs if isinstance(output, dict)):
                return {"src": f"data:image/png;base64,{still['png']}", "alt": still["alt"]}
            if image := block.find("img"):
                return image.attrs
        return None

    def passages(self) -> Iterator[tuple[bool, Iterator[Block]]]:
        """Runs of cells, each with whether it is an answer."""
        shown = (block for block in self.blocks if block.source or block.outputs)
        return groupby(shown, lambda block: "answer" in block.tags)

    def solution_to(self, block: Block) -> list[Block]:
        names = sorted(_checked([block.cell])) if "exercise" in block.tags else []
        return [part for name in names for part in self._solutions.get(name, [])]

    def download(self) -> tuple[str, str]:
        """The name and data URL of the notebook without outputs; in a ZIP, if it reads files."""
        files = {self.path.name: course.notebook_bytes(course.without_outputs(self._notebook))}
        for name in (name for name, exists in files_read(self._notebook.cells).items() if exists):
            about = {"notebook": self.path.name, "file": name}
            if Path(name).is_absolute() or any(part[0] == "." for part in Path(name).parts):
                remark = tr(
                    "{notebook} goes without {file}, which is hidden or outside its folder", **about
                )
            else:
                remark = tr("{notebook} is published with {file}, which it reads", **about)
                files.setdefault(name, (self.path.parent / name).read_bytes())
            self._remarks.append(remark)
        if len(files) == 1:
            return self.path.name, data_url("application/x-ipynb+json", files[self.path.name])
        with ZipFile(packed := BytesIO(), "w") as archive:
            for name, data in files.items():
                archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # with no date, so it repeats
        return f"{self.name}.zip", data_url("application/zip", packed.getvalue())

    def borrowing(self, lessons: list["Lesson"]) -> Iterator[Block]:
        """The cells, where a raw cell such as `03_pathfinding#race` is that lesson's cell."""
        for number, own in enumerate(self.blocks, 1):
            name, _, label = own.cell.source.strip().partition("#")
            if own.cell.cell_type != "raw" or not label or own.role == "skip":
                yield own
                continue
            offered = (block for each in lessons if each.name == name for block in each.blocks)
            found = [b for b in offered if label == b.cell.get("id") or label in b.tags]
            if len(found) != 1:
                problem = f"cell {number} names {name}#{label}, which fits {len(found)} cells"
                raise FormatError(self.path, f"{problem}; give exactly one cell that tag")
            kept = "hide-input" if own.setting("clicks") else ("hide-input", "clicks:")
            tags = own.tags | {tag for tag in found[0].tags if tag.startswith(kept)}
            block = found[0]._replace(role=own.role, tags=tags)
            yield block if own.source else block.emptied()


def _checked(cells: list[NotebookNode]) -> set[str]:
    return {name for c in cells if c.cell_type == "code" for name in CHECKED.findall(c.source)}


def _sections(notebook: NotebookNode) -> list[list[NotebookNode]]:
    """The cells between one `## ` heading and the next, which may stand in mid-cell."""
    sections: list[list[NotebookNode]] = [[]]
    for cell in notebook.cells:
        first, *rest = (
            re.split(r"(?m)^## .*", cell.source) if cell.cell_type == "markdown" else [cell.source]
        )
        cell.source = first
        sections[-1].append(cell)
        sections += [[new_markdown_cell(text, metadata=cell.metadata)] for text in rest]
    return sections[1:]
