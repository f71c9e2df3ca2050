"""The two columns of a list: found by their names, or by being the only two that hold values."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, product
from typing import NamedTuple, TypeVar

from .. import validate
from ._table import HEAD, IF_TITLE, Row, Table, is_number

_DEGREES = product(["lon", "lng", "long", "longitude"], ["lat", "latitude"])
_HEADERS = {
    "islands": ["x y", *map(" ".join, _DEGREES), "column row", "col row"],
    "edges": ["from to", "a b", "source target", "u v", "start end", "src dst"],
}
_LIMITS = {"islands": validate.MAX_ISLANDS, "edges": validate.MAX_EDGES}
_TOTAL = re.compile(r"((grand |sub)?totals?|итого|всего):?", re.IGNORECASE)

Value = TypeVar("Value", int, float)


class _Layout(NamedTuple):
    start: int  # how many rows stand above the data
    columns: list[int]
    width: int
    is_named: bool = False


class Columns:
    """The "islands" or the "edges" in a table. A value is a number, or a cell that `is_name`."""

    def __init__(self, table: Table, things: str, is_name: Callable[[str], bool] | None) -> None:
        self.table, self.things, self.is_name = table, things, is_name

    def values(
        self, rows: Iterator[Row], header: bool | str | None, parse: Callable[[str], Value]
    ) -> Iterator[Value]:
        """The two values of each row, one after the other."""
        table, limit, head = self.table, _LIMITS[self.things], list(islice(rows, HEAD))
        too_many = f"the {self.things} run past the limit of {limit:,}; use fewer"
        if b'"' not in table.data and table.count_filled() > limit + HEAD:  # quotes can span lines
            raise table.error(too_many)
        layout = self._layout(head, header)
        for count, (line, row) in enumerate(chain(head[layout.start :], rows)):
            if count == limit:
                raise table.error(too_many, line)
            hint = f"; {IF_TITLE}" if count == 0 and not layout.is_named else ""
            has_gap = layout.is_named and table.delimiter == " " and len(row) < layout.width
            if has_gap or any(map(self._fits, row[layout.width :])):
                advice = "correct it or the header; beside decimal commas, part cells by semicolons"
                problem = f"this row has {len(row)} cells, not {layout.width}; {advice}"
                raise table.error(problem, line, min(len(row), layout.width) + 1)
            if 0 not in layout.columns and _TOTAL.fullmatch(row[0]):
                raise table.error("this looks like a row of totals; delete or rename it", line, 1)
            for column in layout.columns:
                if column >= len(row) or not row[column]:
                    problem = f"the cell is empty; fill it in, or delete the row{hint}"
                    raise table.error(problem, line, column + 1)
                try:
                    yield parse(row[column])
                except ValueError as error:
                    problem = f"{error}{table.advice_on(row[column])}{hint}"
                    raise table.error(problem, line, column + 1) from None

    def _layout(self, head: list[Row], header: bool | str | None) -> _Layout:
        table, rows = self.table, [row for _, row in head]
        if header == "counts":  # a third column is a weight
            return _Layout(0, [0, 1], max([2] + [len(row) for row in rows[:1]]))
        first = 1 if header else 0
        start = next((n for n in range(first, len(rows)) if self._is_data(rows[n])), len(rows))
        has_values = any(self._fits(cell) for row in rows for cell in row)
        if header is not False and (has_values or sum(len(row) > 1 for row in rows) == 1):
            for at, (line, row) in reversed(list(enumerate(head[:start]))):
                if table.delimiter == " ":  # as in "# edges: u v", or "x (km) y (km)"
                    row = re.sub(r"^#(.*:)?| [(\[].*?[)\]]", "", " ".join(row)[:1000]).split()
                columns = named_columns(row, self.things)
                if len(columns) > 2:
                    raise table.error("one name heads two columns; rename one of them", line)
                if columns:
                    return _Layout(at + 1, columns, len(row), is_named=True)
        columns, width = self._unnamed_columns(head[start:]), len(rows[start])
        for at, (line, row) in enumerate(head[first:start], first):
            if header is not False and self._is_comment(row):
                continue
            if header is False or not table.is_title(line, row, width, self._fits):
                return _Layout(at, columns, width)  # a row with a fault to report
            # It could put y before x, or be an edge with two mistyped names.
            if len(row) == width and (self.things == "islands" or self.is_name):
                problem = "skipped as an unknown header, and the columns are read in their order"
                table.warn(f"{problem}; {IF_TITLE}", line)
        return _Layout(start, columns, width)

    def _unnamed_columns(self, data: list[Row]) -> list[int]:
        """The only two columns that hold values."""
        if not data:
            problem = f"found no {self.things}, which are two numbers to a line"
            if self.things == "edges":
                problem += "; if the vertices have names, list them in names=[...]"
            raise self.table.error(problem + self.table.advice_on("".join(self.table.head[-1:])))
        line, first = data[0]
        cells = (cell for _, row in data for cell in enumerate(row[: len(first)]))
        columns = sorted({column for column, cell in cells if self._fits(cell)})
        if len(columns) > 2:
            pair = " and ".join(_HEADERS[self.things][0].split())
            advice = f"name each in a header, two of them {pair}, or pass the right delimiter="
            problem = f"{len(columns)} columns could hold the {self.things}; {advice}"
            raise self.table.error(problem, line, columns[2] + 1)
        return columns

    def _is_data(self, row: list[str]) -> bool:
        return sum(map(self._fits, row)) > 1 and not self._is_comment(row)

    def _is_comment(self, row: list[str]) -> bool:
        return self.table.delimiter == " " and row[0] == "#"

    def _fits(self, cell: str) -> bool:
        """Is this a value, or several numbers that the wrong delimiter left together?"""
        if self.is_name:
            return self.is_name(cell)
        return bool(cell) and all(map(is_number, cell.split()))


def named_columns(row: list[str], things: str) -> list[int]:
    """Every column that has a name from the first known pair in this row."""
    words = [re.sub(r"^#\s*|\s*[(\[].*", "", cell[:100].lower()) for cell in row]  # without units
    for pair in map(str.split, _HEADERS[things]):
        if set(pair) <= set(words):
            return [at for name in pair for at, word in enumerate(words) if word == name]
    return []
