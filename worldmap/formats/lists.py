"""Lists of islands and of edges: an item to a line, in two of a table's columns."""

import re
from collections.abc import Callable, Iterator, Sequence, Sized
from itertools import product
from typing import Any, Literal
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from .. import validate
from ..files import StrPath
from ..graph import Graph
from ._lines import IF_TITLE, Lines
from ._table import HEAD, Row, Table, is_number, is_numeric

_DEGREES = product(["lon", "lng", "long", "longitude"], ["lat", "latitude"])
_HEADERS = {
    "islands": ["x y", *map(" ".join, _DEGREES), "column row", "col row"],
    "edges": ["from to", "a b", "source target", "u v", "start end", "src dst"],
}
_TOTAL = re.compile(r"((grand |sub)?totals?|итого|всего):?", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"'([^']*)': (?:np\.\w+\()?([^,)}]*)")  # NetworkX's {'weight': 2.5}
_LABELS = {"", "id", "index", "key", "n", "no", "edge", "№"}  # columns of numbers, but not of costs
_IF_HEADER = "if it is data, pass header=False; if not, delete it, or pass header=True"
_IF_NAMES = "if the vertices have names, list them in names=[...]"


def read_islands(
    path: StrPath,
    *,
    header: bool | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> NDArray[np.float64]:
    """The (x, y) of each island in a CSV file, ready for `connect_islands`."""
    table = Table(path, encoding, delimiter)

    def coordinate(cell: str) -> float:
        if not abs(value := table.number(cell)) <= validate.MAX_NUMBER:
            advice = f"write a plain number, such as -12.5, of size {validate.MAX_NUMBER:g} at most"
            raise ValueError(f"{validate.brief(cell)} is no coordinate; {advice}")
        return value

    file = _List(table, "islands", header)
    if islands := [pair for _, pair in file.pairs(coordinate, validate.MAX_ISLANDS)]:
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
    first = validate.integer("first", first)
    if not (costs is None or costs is False or isinstance(costs, str)):
        costs = validate.integer("costs, if not a column's name,", costs)
    if isinstance(names, (str, set, frozenset)) or not isinstance(names, Sized | None):
        raise TypeError(f"names must be a list of names, not {validate.brief(names)}")
    names = [] if names is None else list(names)
    table, column = Table(path, encoding, delimiter), None if costs is False else costs
    file = _List(table, "edges", header, names, column)
    if file.counts:
        vertex_count = vertex_count or file.counts[0]
    if vertex_count is not None:
        validate.integer("vertex_count", vertex_count, len(names), validate.MAX_VERTICES)
    last = first + (validate.MAX_VERTICES if vertex_count is None else vertex_count) - 1

    def vertex(cell: str) -> int:
        if names and _key(cell) not in file.vertices:
            raise ValueError(f"unknown vertex {validate.brief(cell)}; add it to names")
        if names:
            return file.vertices[_key(cell)]
        value = table.number(cell)
        if not first <= value <= last or value % 1 or (value and cell.endswith((".000", ",000"))):
            advice = f"write a whole number from {first} to {last}, or pass first="
            advice = advice if is_number(cell) else _IF_NAMES
            raise ValueError(f"{validate.brief(cell)} is no vertex; {advice}")
        return int(value) - first

    edges, prices = [], []
    for row, edge in file.pairs(vertex, validate.MAX_EDGES):
        edges.append(edge)
        if column is not None:
            prices.append(file.cost(row, column))
        elif costs is None and len(row.cells) > 2:
            others = file.other_cells(row).items()
            if unread := [name for name, cell in others if is_number(cell) and name not in _LABELS]:
                advice = f"pass costs={unread[0]!r} to read them, or costs=False"
                table.warn(f"the edges have numbers that could be costs; {advice}", row.line)
                costs = False
    if file.counts and file.counts[1] != len(edges):
        problem = f"this line counts {file.counts[1]} edges, but {len(edges)} follow"
        raise table.error(problem, file.header_line)
    if vertex_count is None:
        vertex_count = len(names) or max(map(max, edges), default=-1) + 1
    all_names = names + [f"#{v}" for v in range(len(names), vertex_count)] if names else None
    return Graph(vertex_count, edges, all_names, costs=prices or None)


class _List(Lines):
    """The "islands" or the "edges" in a table. A value is one of the `names`, or else a number."""

    def __init__(
        self,
        table: Table,
        things: str,
        header: bool | str | None,
        names: Sequence[str] = (),
        costs: str | int | None = None,
    ) -> None:
        self.things, self.vertices = things, dict[str, int]()
        for v, name in enumerate(names):
            if self.vertices.setdefault(_key(validate.instance("a name", name, str)), v) != v:
                raise ValueError(f"names has {name!r} twice, letter case aside; make them differ")
        self.costs = _title(costs) if isinstance(costs, str) else costs  # a number, once found
        self.titles: list[str] = []  # the names in the header
        self.counts: list[int] = []  # of vertices and of edges, if they are the header
        self.columns: list[int] = []
        has_counts = things == "edges" and isinstance(header, str)
        super().__init__(table, table.rows(), None if has_counts else header)
        if has_counts:
            validate.choice("header, if not True or False,", header, ["counts"])
            line, _, cells = next((r for r in self.head if is_numeric(r.cells[0])), Row(1, "", []))
            self.header_line, self.counts, self.columns = line, _counts(cells), [0, 1]
            if not self.counts:
                raise table.error("this line must be two counts, of vertices and of edges", line)
        skipped = self.head[0].line if self.header and self.head else self.header_line
        rows = (row for row in self.uncommented if row.line > skipped)
        self.top = [row for row in rows if sum(map(self.is_value, row.cells)) > 1]  # surely data
        if header in (None, True):
            self._find_header()
        if self.costs in self.titles:
            self.costs = self.titles.index(str(self.costs))
        self.columns = self.columns or self._columns_of_values()
        self.width = len(self.titles) or (len(self.top[0].cells) if self.top else 2)
        self.start = self.header_line or self.top[0].line
        is_settled = self.header is False or (self.header and self.head[0].text[0] != "#")
        if not (is_settled or self.header_line):
            self._question_first_row(names)

    def is_value(self, cell: str) -> bool:
        """Is this a value, or several numbers that the wrong delimiter left together?"""
        if self.vertices:
            return _key(cell) in self.vertices
        return bool(cell) and all(map(is_number, cell.split()))

    def is_comment(self, text: str) -> bool:
        return text.lstrip().startswith("#") and not self.is_value(self.table.split(text)[0])

    def could_be_whole(self, cells: list[str]) -> bool:
        values = {at for at, cell in enumerate(cells) if self.is_value(cell)}
        has_cost = not isinstance(self.costs, int) or self.costs < len(cells)
        return len(values) > 1 and values >= set(self.columns) and has_cost

    may_precede_comment = could_be_whole

    def pairs(self, parse: Callable[[str], float], limit: int) -> Iterator[tuple[Row, Any]]:
        """Each row, with its two values."""
        table = self.table
        too_many = f"the {self.things} run past the limit of {limit:,}; use fewer"
        if b'"' not in table.data and table.count_filled() > limit + HEAD:  # quotes can span lines
            raise table.error(too_many)
        for count, row in enumerate(self.data()):
            (line, _, cells), pair = row, []
            hint = f"; {IF_TITLE}" if count == 0 and not self.header_line else ""
            if count == limit:
                raise table.error(too_many, line)
            if hint and row.text.strip().isdecimal():
                raise table.error(f"this looks like a count of the {self.things}{hint}", line)
            has_gap = self.titles and table.delimiter == " " and len(cells) < self.width
            if has_gap or any(map(self.is_value, cells[self.width :])):
                advice = "correct it or the header; beside decimal commas, part cells by semicolons"
                problem = f"this row has {len(cells)} cells, not {self.width}; {advice}"
                raise table.error(problem, line, min(len(cells), self.width) + 1)
            if 0 not in self.columns and _TOTAL.fullmatch(cells[0]):
                raise table.error("this looks like a row of totals; delete or rename it", line, 1)
            for at in self.columns:
                try:
                    if not (cell := cells[at] if at < len(cells) else ""):
                        raise ValueError("the cell is empty; fill it in, or delete the row")
                    pair.append(parse(cell))
                except ValueError as why:
                    raise table.error(f"{why}{table.advice_on(cell)}{hint}", line, at + 1) from None
            yield row, tuple(pair)

    def other_cells(self, row: Row) -> dict[str | int, str]:
        """The cells beside the two vertices, by their columns' names or else by their numbers."""
        names = dict[int, str | int](enumerate(self.titles))
        cells = {names.get(at, at): c for at, c in enumerate(row.cells) if at not in self.columns}
        return cells | dict(_ATTRIBUTE.findall(row.cells[-1]))

    def cost(self, row: Row, column: str | int) -> float:
        """The cost of this row's edge."""
        at, cells = self.costs, self.other_cells(row)
        is_a_cell = isinstance(at, int) and at < len(row.cells) and at not in self.columns
        cell = cells.get(column) or (row.cells[int(at or 0)] if is_a_cell else "")
        try:
            if not cell:
                others = ", ".join(map(repr, list(cells)[:5])) or "none"
                raise ValueError(f"costs={column!r} finds none; the other columns are: {others}")
            if any(map(is_number, row.cells[self.width :])):
                raise ValueError("more numbers follow; beside decimal commas, use semicolons")
            if not 0 < (cost := self.table.number(cell)) <= validate.MAX_NUMBER:
                raise ValueError(f"a cost is a number above 0 and at most {validate.MAX_NUMBER:g}")
        except ValueError as error:
            edge = "–".join(row.cells[at] for at in self.columns)
            has = f"the cost {validate.brief(cell)}" if cell else "no cost"
            raise self.table.error(f"the edge {edge} has {has}; {error}", row.line) from None
        return cost

    def _named_columns(self, cells: list[str]) -> list[int]:
        """Every column that has a name from the first known pair in these cells."""
        titles = list(map(_title, cells))
        for pair in map(str.split, _HEADERS[self.things]):
            if set(pair) <= set(titles):
                return [at for name in pair for at, word in enumerate(titles) if word == name]
        return []

    def _find_header(self) -> None:
        """Take the last line above the data that names the two columns, or that of the costs."""
        has_values = any(self.is_value(cell) for row in self.head for cell in row.cells)
        if not has_values and sum(len(row.cells) > 1 for row in self.head) > 1:
            return  # these are the names of vertices
        above = [row for row in self.head if not self.top or row.line < self.top[0].line]
        for line, text, cells in reversed(above):
            if self.table.delimiter == " ":  # as in "# edges: u v", or "x (km) y (km)"
                cells = self.table.split(re.sub(r"^\s*#(.*:)?| [(\[].*?[)\]]", "", text[:1000]))
            titles, columns = list(map(_title, cells)), self._named_columns(cells)
            if self.is_comment(text):  # which may be prose, as in "# from A to B"
                fits = all(at < len(row.cells) for at in columns for row in self.top[:1])
                is_header = len(columns) == 2 and fits
            else:
                is_header = bool(columns) or (self.costs in titles and len(titles) > 2)
            if is_header and (len(columns) > 2 or sum(t == self.costs for t in titles) > 1):
                raise self.table.error("one name heads two columns; rename one of them", line)
            if is_header:
                self.header_line, self.titles, self.columns = line, titles, columns
                return

    def _columns_of_values(self) -> list[int]:
        """The only two columns that hold values, that of the costs aside."""
        table, are_edges = self.table, self.things == "edges"
        if not self.top:
            problem = f"found no {self.things}: lines with two numbers, and no # at the start"
            problem += f"; {_IF_NAMES}" if are_edges else ""
            raise table.error(problem + table.advice_on(self.head[-1].text if self.head else ""))
        line, _, first = self.top[0]
        rows = (enumerate(row.cells[: len(first)]) for row in self.top)
        columns = {at for row in rows for at, cell in row if self.is_value(cell)} - {self.costs}
        if len(columns) != 2:
            pair = " and ".join(_HEADERS[self.things][0].split())
            advice = f"name each in a header, two of them {pair}, or pass the right delimiter="
            if are_edges:
                advice += "; for a column of costs, pass its number from 0, as in costs=2"
            problem = f"{len(columns)} columns could hold the {self.things}; {advice}"
            raise table.error(problem, line, max(columns) + 1)
        return sorted(columns)

    def _question_first_row(self, names: Sequence[str]) -> None:
        """Speak up where the first row could as well be something else."""
        table, ((line, _, cells), *below) = self.table, self.top
        if names and self._named_columns(cells[:2]) and not set(cells[:2]) <= set(names):
            raise table.error(f"this is a header or an edge; {_IF_HEADER}", line, 1)
        if names or not below:
            return
        could_be_edge = self.things == "edges" and below[0].cells[0].isdecimal()
        if cells == [str(n) for n in range(len(cells))] and not could_be_edge:
            table.warn(f"this could be pandas' header, but is read as data; {_IF_HEADER}", line)
        counts, ends = _counts(cells), [v for row in below for v in _counts(row.cells[:2])]
        could_count = self.things == "edges" and counts and ends and max(ends) <= counts[0]
        if could_count and table.count_filled(line) == counts[1]:
            problem = "this line looks like counts of vertices and edges, but is read as an edge"
            advice = "pass header='counts', with first=1 if the vertices count from 1"
            table.warn(f"{problem}; {advice}, or header=False if it is an edge", line)


def _counts(cells: list[str]) -> list[int]:
    """The two whole numbers that these cells are, or none."""
    are_counts = len(cells) == 2 and all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in cells)
    return list(map(int, cells)) if are_counts else []


def _title(cell: str) -> str:
    """A column's name, without its unit or a comment."""
    return re.sub(r"^#\s*|\s*[(\[].*|\s+#.*", "", cell[:100].lower())


def _key(name: str) -> str:
    return normalize("NFC", " ".join(name.split())).lower()
