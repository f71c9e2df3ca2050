"""Lists of islands and of edges, with an item to a line."""

import re
from array import array
from collections.abc import Sequence, Set
from itertools import islice
from typing import Literal
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from .. import validate
from ..files import StrPath
from ..graph import Graph
from ._columns import Columns, named_columns
from ._table import HEAD, Table, is_numeric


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

    values = list(Columns(table, "islands", None).values(table.rows(), header, coordinate))
    if not values:
        raise table.error("there are no islands here; give each a line with its x and y")
    return np.array(values).reshape(-1, 2)


def read_edges(
    path: StrPath,
    *,
    header: bool | Literal["counts"] | None = None,
    first: int = 0,
    vertex_count: int | None = None,
    names: Sequence[str] | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> Graph:
    """A graph from a CSV file with an edge to a line. The file's vertex `first` becomes vertex 0.

    With `header="counts"`, the first line gives the numbers of vertices and of edges.
    If the file calls vertices by name, list them in `names`: vertex i is `names[i]`.
    """
    numbers, first = _numbered(names), validate.integer("first", first)
    spelled = [] if names is None else list(names)
    if isinstance(header, str):
        validate.choice("header, if not True or False,", header, ["counts"])
    elif header is not None:
        header = validate.flag("header", header)
    table, edge_count = Table(path, encoding, delimiter), None
    rows = table.rows()
    if header is None:
        _question_first_line(table, spelled, numbers.keys())
    if header == "counts":
        line, top = next((row for row in rows if is_numeric(row[1][0])), (1, []))
        if not _are_counts(top):
            raise table.error("this line must be two counts, of vertices and of edges", line)
        vertex_count, edge_count = vertex_count or int(top[0]), int(top[1])
    if vertex_count is not None:
        validate.integer("vertex_count", vertex_count, len(numbers), validate.MAX_VERTICES)
    last = first + (validate.MAX_VERTICES if vertex_count is None else vertex_count) - 1

    def by_number(cell: str) -> int:
        if (value := table.number(cell)) is None:
            advice = "if the vertices have names, pass names=[...]"
            raise ValueError(f"{validate.brief(cell)} is no number; {advice}")
        if not first <= value <= last or value % 1 or (value and cell.endswith((".000", ",000"))):
            advice = f"write a whole number from {first} to {last}, or pass first="
            raise ValueError(f"{validate.brief(cell)} is no vertex; {advice}")
        return int(value) - first

    def by_name(cell: str) -> int:
        if _key(cell) not in numbers:
            raise ValueError(f"unknown vertex {validate.brief(cell)}; add it to names")
        return numbers[_key(cell)]

    columns = Columns(table, "edges", (lambda cell: _key(cell) in numbers) if numbers else None)
    ends = array("i", columns.values(rows, header, by_name if numbers else by_number))
    if edge_count not in (None, len(ends) // 2):
        raise table.error(f"this line counts {edge_count} edges, but {len(ends) // 2} follow", line)
    if vertex_count is None:
        vertex_count = len(numbers) or max(ends, default=-1) + 1
    all_names = spelled + [f"#{v}" for v in range(len(spelled), vertex_count)] if spelled else None
    return Graph(vertex_count, zip(ends[::2], ends[1::2], strict=True), all_names)


def _question_first_line(table: Table, names: list[str], keys: Set[str]) -> None:
    """Speak up where the first line could be an edge, and could as well be something else."""
    head = [
        (line, row)
        for line, row in islice(table.rows(), HEAD)
        if is_numeric(row[0]) or _key(row[0]) in keys or named_columns(row, "edges")  # no titles
    ]
    line, top = head[0] if head else (1, [])
    if named_columns(top, "edges") and set(map(_key, top)) <= keys and not set(top) <= set(names):
        raise table.error("this is a header or an edge; pass header=True or False", line, 1)
    ends = [int(cell) for _, row in head[1:] if _are_counts(row[:2]) for cell in row[:2]]
    could_count = not names and _are_counts(top) and ends and max(ends) <= int(top[0])
    if could_count and table.count_filled(line + 1) == int(top[1]):
        problem = "this line looks like counts of vertices and edges, but is read as an edge"
        advice = "pass header='counts', with first=1 if the vertices count from 1"
        table.warn(f"{problem}; {advice}, or header=False if it is an edge", line)


def _are_counts(row: list[str]) -> bool:
    return len(row) == 2 and all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in row)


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
