"""Lists of islands and of edges, with an item to a line."""

import re
from array import array
from collections.abc import Sequence
from typing import Literal
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from .. import validate
from ..files import StrPath
from ..graph import Graph
from ._columns import Columns
from ._table import Row, Table, is_number

_ATTRIBUTE = re.compile(r"'([^']*)': (?:np\.\w+\()?([^,)}]*)")  # NetworkX's {'weight': 2.5}
_LABELS = {"", "id", "index", "key", "n", "no", "edge", "№"}  # columns of numbers, but not of costs
_IF_HEADER = "if it is data, pass header=False; if not, delete it, or pass header=True"


def read_islands(
    path: StrPath,
    *,
    header: bool | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> NDArray[np.float64]:
    """The (x, y) of each island in a CSV file, ready for `connect_islands`."""
    header = None if header is None else validate.flag("header", header)
    table = Table(path, encoding, delimiter)

    def coordinate(cell: str) -> float:
        value = table.number(cell)
        if value is None or abs(value) > validate.MAX_NUMBER:
            advice = f"write a plain number, such as -12.5, of size {validate.MAX_NUMBER:g} at most"
            raise ValueError(f"{validate.brief(cell)} is no coordinate; {advice}")
        return value

    file = Columns(table, "islands", header)
    _question_first_row(file, [])
    if islands := [pair for _, pair in file.pairs(coordinate)]:
        return np.array(islands)
    raise table.error("there are no islands here; give each a line with its x and y")


def read_edges(
    path: StrPath,
    *,
    costs: str | int | None = None,
    header: bool | Literal["counts"] | None = None,
    first: int = 0,
    vertex_count: int | None = None,
    names: Sequence[str] | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> Graph:
    """A graph from a CSV file with an edge to a line. The file's vertex `first` becomes vertex 0.

    `costs` is the column of costs: its name, its number from 0, or False to read none.
    With `header="counts"`, the first line gives the numbers of vertices and of edges.
    If the file calls vertices by name, list them in `names`: vertex i is `names[i]`.
    """
    numbers, first = _numbered(names), validate.integer("first", first)
    spelled = [] if names is None else list(names)
    if not (costs is None or costs is False or isinstance(costs, str)):
        costs = validate.integer("costs, if not a column's name,", costs)
    if isinstance(header, str):
        validate.choice("header, if not True or False,", header, ["counts"])
    elif header is not None:
        header = validate.flag("header", header)
    table, column = Table(path, encoding, delimiter), None if costs is False else costs
    is_name = (lambda cell: _key(cell) in numbers) if numbers else None
    file, counts = Columns(table, "edges", header, is_name, column), []
    _question_first_row(file, spelled)
    if header == "counts":
        counts = next((_counts(r.cells) for r in file.head if r.line == file.header_line), [])
        if not counts:
            raise table.error("this line must be two counts, of vertices and of edges", file.start)
        vertex_count = vertex_count or counts[0]
    if vertex_count is not None:
        validate.integer("vertex_count", vertex_count, len(numbers), validate.MAX_VERTICES)
    last = first + (validate.MAX_VERTICES if vertex_count is None else vertex_count) - 1

    def vertex(cell: str) -> int:
        if numbers and _key(cell) not in numbers:
            raise ValueError(f"unknown vertex {validate.brief(cell)}; add it to names")
        if numbers:
            return numbers[_key(cell)]
        if (value := table.number(cell)) is None:
            advice = "if the vertices have names, pass names=[...]"
            raise ValueError(f"{validate.brief(cell)} is no number; {advice}")
        if not first <= value <= last or value % 1 or (value and cell.endswith((".000", ",000"))):
            advice = f"write a whole number from {first} to {last}, or pass first="
            raise ValueError(f"{validate.brief(cell)} is no vertex; {advice}")
        return int(value) - first

    ends, prices = array("i"), []
    for row, pair in file.pairs(vertex):
        ends.extend(map(int, pair))
        if column is not None:
            prices.append(_cost(file, row, column))
        elif costs is None and len(row.cells) > 2:
            for name, cell in _other_cells(file, row).items():
                if costs is None and is_number(cell) and name not in _LABELS:
                    advice = f"pass costs={name!r} to read them, or costs=False"
                    table.warn(f"the edges have numbers that could be costs; {advice}", row.line)
                    costs = False
    if counts and counts[1] != len(ends) // 2:
        problem = f"this line counts {counts[1]} edges, but {len(ends) // 2} follow"
        raise table.error(problem, file.header_line)
    if vertex_count is None:
        vertex_count = len(numbers) or max(ends, default=-1) + 1
    all_names = spelled + [f"#{v}" for v in range(len(spelled), vertex_count)] if spelled else None
    edges = zip(ends[::2], ends[1::2], strict=True)
    return Graph(vertex_count, edges, all_names, costs=prices or None)


def _other_cells(file: Columns, row: Row) -> dict[str | int, str]:
    """The cells beside the two vertices, by their columns' names or else by their numbers."""
    names = dict[int, str | int](enumerate(file.titles))
    cells = {names.get(at, at): cell for at, cell in enumerate(row.cells) if at not in file.columns}
    return cells | dict(_ATTRIBUTE.findall(row.cells[-1]))


def _cost(file: Columns, row: Row, column: str | int) -> float:
    at, cells = file.costs, _other_cells(file, row)
    is_a_cell = isinstance(at, int) and at < len(row.cells) and at not in file.columns
    cell = cells.get(column) or (row.cells[int(at or 0)] if is_a_cell else "")
    try:
        if not cell:
            others = ", ".join(map(repr, list(cells)[:5])) or "none"
            raise ValueError(f"costs={column!r} finds none here; the other columns are: {others}")
        if any(map(is_number, row.cells[file.width :])):
            raise ValueError("more numbers follow; beside decimal commas, part cells by semicolons")
        cost = file.table.number(cell)
        if cost is None or not 0 < cost <= validate.MAX_NUMBER:
            raise ValueError(f"a cost must be a number above 0 and at most {validate.MAX_NUMBER:g}")
    except ValueError as error:
        edge = "–".join(row.cells[at] for at in file.columns)
        has = f"the cost {validate.brief(cell)}" if cell else "no cost"
        raise file.table.error(f"the edge {edge} has {has}; {error}", row.line) from None
    return cost


def _question_first_row(file: Columns, names: list[str]) -> None:
    """Speak up where the first row could as well be something else."""
    is_settled = file.header is False or (file.header and file.head[0].text[0] != "#")
    if is_settled or file.header_line:
        return
    table, ((line, _, cells), *below) = file.table, file.top
    if names and file.named_columns(cells[:2]) and not set(cells[:2]) <= set(names):
        raise table.error(f"this is a header or an edge; {_IF_HEADER}", line, 1)
    if names or not below:
        return
    is_unusual = file.things == "islands" or not below[0].cells[0].isdecimal()  # unlike an edge 0–1
    if is_unusual and cells == [str(n) for n in range(len(cells))]:
        table.warn(f"this could be pandas' header, but is read as data; {_IF_HEADER}", line)
    counts, ends = _counts(cells), [v for row in below for v in _counts(row.cells[:2])]
    could_count = file.things == "edges" and counts and ends and max(ends) <= counts[0]
    if could_count and table.count_filled(line) == counts[1]:
        problem = "this line looks like counts of vertices and edges, but is read as an edge"
        advice = "pass header='counts', with first=1 if the vertices count from 1"
        table.warn(f"{problem}; {advice}, or header=False if it is an edge", line)


def _counts(cells: list[str]) -> list[int]:
    """The two whole numbers that these cells are, or none."""
    are_counts = len(cells) == 2 and all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in cells)
    return list(map(int, cells)) if are_counts else []


def _numbered(names: Sequence[str] | None) -> dict[str, int]:
    if isinstance(names, (str, set, frozenset)) or not (names is None or hasattr(names, "__len__")):
        raise TypeError(f"names must be a list of names, not {validate.brief(names)}")
    numbers: dict[str, int] = {}
    for number, name in enumerate([] if names is None else names):
        if numbers.setdefault(_key(validate.instance("a name", name, str)), number) != number:
            raise ValueError(f"names has {name!r} twice, letter case aside; make them differ")
    return numbers


def _key(name: str) -> str:
    return normalize("NFC", " ".join(name.split())).lower()
