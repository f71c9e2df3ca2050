"""The two columns of a list: found by their names, or by being the only two that hold values."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from .. import validate
from ._lines import IF_TITLE, Lines
from ._table import HEAD, Row, Table, is_number, is_numeric

_DEGREES = product(["lon", "lng", "long", "longitude"], ["lat", "latitude"])
_HEADERS = {
    "islands": ["x y", *map(" ".join, _DEGREES), "column row", "col row"],
    "edges": ["from to", "a b", "source target", "u v", "start end", "src dst"],
}
_LIMITS = {"islands": validate.MAX_ISLANDS, "edges": validate.MAX_EDGES}
_ADVICE = {"islands": "", "edges": "; for a column of costs, pass its number from 0, as in costs=2"}
_TOTAL = re.compile(r"((grand |sub)?totals?|итого|всего):?", re.IGNORECASE)


class Columns(Lines):
    """The "islands" or the "edges" in a table. A value is a number, or a cell that `is_name`."""

    def __init__(
        self,
        table: Table,
        things: str,
        header: bool | str | None,
        is_name: Callable[[str], bool] | None = None,
        costs: str | int | None = None,
    ) -> None:
        self.things, self.is_name = things, is_name
        self.costs = _title(costs) if isinstance(costs, str) else costs  # a number, once found
        self.titles: list[str] = []  # the names in the header
        self.columns: list[int] = []
        super().__init__(table, table.rows(), header)
        if header == "counts":
            self.header_line = next((r.line for r in self.head if is_numeric(r.cells[0])), 1)
            self.columns = [0, 1]
        skipped = self.head[0].line if header is True and self.head else self.header_line
        rows = (row for row in self.uncommented if row.line > skipped)
        self.top = [row for row in rows if sum(map(self.is_value, row.cells)) > 1]  # surely data
        if header in (None, True):
            self._find_header()
        if self.costs in self.titles:
            self.costs = self.titles.index(str(self.costs))
        self.columns = self.columns or self._columns_of_values()
        self.width = len(self.titles) or (len(self.top[0].cells) if self.top else 2)
        self.start = self.header_line or self.top[0].line

    def is_value(self, cell: str) -> bool:
        """Is this a value, or several numbers that the wrong delimiter left together?"""
        if self.is_name:
            return self.is_name(cell)
        return bool(cell) and all(map(is_number, cell.split()))

    def is_comment(self, text: str) -> bool:
        return text.lstrip().startswith("#") and not self.is_value(self.table.split(text)[0])

    def could_be_whole(self, cells: list[str]) -> bool:
        return all(at < len(cells) and self.is_value(cells[at]) for at in self.columns)

    def may_precede_comment(self, cells: list[str]) -> bool:
        has_cost = not isinstance(self.costs, int) or self.costs < len(cells)
        return sum(map(self.is_value, cells)) > 1 and self.could_be_whole(cells) and has_cost

    def pairs(self, parse: Callable[[str], float]) -> Iterator[tuple[Row, list[float]]]:
        """Each row, with its two values."""
        table, limit = self.table, _LIMITS[self.things]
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
                if at >= len(cells) or not cells[at]:
                    problem = f"the cell is empty; fill it in, or delete the row{hint}"
                    raise table.error(problem, line, at + 1)
                try:
                    pair.append(parse(cells[at]))
                except ValueError as error:
                    problem = f"{error}{table.advice_on(cells[at])}{hint}"
                    raise table.error(problem, line, at + 1) from None
            yield row, pair

    def named_columns(self, cells: list[str]) -> list[int]:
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
            titles, columns = list(map(_title, cells)), self.named_columns(cells)
            if self.is_comment(text):  # which may be prose, as in "# from A to B"
                fits = all(at < len(row.cells) for at in columns for row in self.top[:1])
                is_header = len(columns) == 2 and fits
            else:
                is_header = bool(columns) or (self.costs in titles and len(titles) > 2)
            if is_header and len(columns) > 2:
                raise self.table.error("one name heads two columns; rename one of them", line)
            if is_header:
                self.header_line, self.titles, self.columns = line, titles, columns
                return

    def _columns_of_values(self) -> list[int]:
        """The only two columns that hold values, that of the costs aside."""
        if not self.top:
            problem = f"found no {self.things}: lines with two numbers, and no # at the start"
            if self.things == "edges":
                problem += "; if the vertices have names, list them in names=[...]"
            raise self.table.error(
                problem + self.table.advice_on("".join(r.text for r in self.head[-1:]))
            )
        cells = (
            cell for row in self.top for cell in enumerate(row.cells[: len(self.top[0].cells)])
        )
        columns = sorted({at for at, cell in cells if self.is_value(cell) and at != self.costs})
        if len(columns) != 2:
            pair = " and ".join(_HEADERS[self.things][0].split())
            advice = f"name each in a header, two of them {pair}, or pass the right delimiter="
            problem = f"{len(columns)} columns could hold the {self.things}; {advice}"
            raise self.table.error(
                problem + _ADVICE[self.things], self.top[0].line, columns[-1] + 1
            )
        return columns


def _title(cell: str) -> str:
    """A column's name, without its unit or a comment."""
    return re.sub(r"^#\s*|\s*[(\[].*|\s+#.*", "", cell[:100].lower())
