"""A map: what each cell costs to enter, and whether it blocks sight."""

import re
from collections.abc import Iterable
from itertools import product
from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import validate
from .locale import tr, tr_noop

Cell = tuple[int, int]

DIAGONAL = sqrt(2)  # the length of a diagonal step


class Terrain(NamedTuple):
    name: str
    cost: float
    opaque: bool = False


TERRAIN = {
    ".": Terrain("plain", 1.0),
    "f": Terrain("forest", 3.0),
    "s": Terrain("swamp", 5.0),
    "=": Terrain("road", 0.5),
    "~": Terrain("water", inf),
    "^": Terrain("mountain", inf, opaque=True),
    "#": Terrain("wall", inf, opaque=True),
}
UNNAMED = "?"  # the symbol of a cell whose cost is no terrain's
UNKNOWN_SYMBOL = re.compile(rf"[^\s{re.escape(''.join(TERRAIN) + ''.join(TERRAIN).upper())}]")


class Grid:
    """An immutable map. Build one with `from_text`, `from_symbols` or `from_costs`.

    >>> Grid.from_text(".f\\n~=").costs.tolist()
    [[1.0, 3.0], [inf, 0.5]]
    """

    def __init__(self, costs: ArrayLike, opaque: ArrayLike | None = None) -> None:
        self._costs = _frozen(_checked_costs(costs))
        self._opaque = _frozen(_checked_opaque(opaque, self._costs))
        self._passable, self._cheapest = _frozen(self._costs < inf), float(self._costs.min())
        self._symbols: NDArray[np.str_] | None = None
        self._labels: object = None  # lets a search recognise this map's labels at once

    @classmethod
    def from_costs(cls, array: ArrayLike, *, opaque: ArrayLike | None = None) -> "Grid":
        """A map from entry costs. `inf` is a wall, or water where `opaque` is False."""
        return cls(array, opaque)

    @classmethod
    def from_symbols(cls, symbols: ArrayLike) -> "Grid":
        """A map from a table of terrain symbols."""
        shape = validate.table("symbols", symbols)
        table = np.array(symbols, dtype=np.str_)
        if table.shape != shape:
            reason = tr_noop(
                "symbols must be rows of single symbols, not {value}; "
                "Grid.from_text reads rows that are strings"
            )
            raise ValueError(tr(reason, value=validate.brief(symbols)))
        costs, opaque = np.zeros(table.shape), np.zeros(table.shape, bool)
        for symbol, terrain in TERRAIN.items():
            here = table == symbol
            costs[here], opaque[here] = terrain.cost, terrain.opaque
        if not costs.all():
            cell = _first(costs == 0)
            raise ValueError(tr("cell {cell}: {reason}", cell=cell, reason=_unknown(table[cell])))
        grid = cls(costs, opaque)
        grid._symbols = _frozen(table.astype("U1", copy=False))
        return grid

    @classmethod
    def from_text(cls, text: str) -> "Grid":
        """A map from rows of terrain symbols. Case, spaces and blank lines do not matter."""
        lines = validate.instance("text", text, str).splitlines()
        rows = {n: "".join(line.split()).lower() for n, line in enumerate(lines, 1) if line.strip()}
        if not rows:
            raise ValueError(tr("the text holds no map; give at least one row, such as '..f'"))
        width = len(next(iter(rows.values())))
        validate.map_size(len(rows), width)
        for n, row in rows.items():
            if unknown := UNKNOWN_SYMBOL.search(lines[n - 1]):
                place = {"line": n, "column": unknown.start() + 1, "reason": _unknown(unknown[0])}
                raise ValueError(tr("line {line}, column {column}: {reason}", **place))
            if len(row) != width:
                reason = tr_noop("line {line} has {n} cells, but the first row has {first}")
                raise ValueError(tr(reason, line=n, n=len(row), first=width))
        return cls.from_symbols(np.array(list(rows.values())).view("U1").reshape(-1, width))

    @property
    def costs(self) -> NDArray[np.float64]:
        """The cost of entering each cell; `inf` is impassable."""
        return self._costs

    @property
    def opaque(self) -> NDArray[np.bool_]:
        """True where a cell blocks sight."""
        return self._opaque

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        rows, columns = self._costs.shape
        return rows, columns

    @property
    def passable(self) -> NDArray[np.bool_]:
        """True where a cell can be entered."""
        return self._passable

    @property
    def cheapest(self) -> float:
        """The cost of the cheapest cell."""
        return self._cheapest

    @property
    def symbols(self) -> NDArray[np.str_]:
        """Each cell's terrain symbol; "?" where its cost is no terrain's."""
        if self._symbols is None:
            symbols = np.full(self.shape, UNNAMED)
            for symbol, terrain in TERRAIN.items():
                symbols[(self._costs == terrain.cost) & (self._opaque == terrain.opaque)] = symbol
            self._symbols = _frozen(symbols)
        return self._symbols

    def cells(self) -> list[Cell]:
        """Every cell, in reading order."""
        return list(product(range(self.shape[0]), range(self.shape[1])))

    def square(self, centre: Cell, radius: int) -> list[Cell]:
        """The cells at most `radius` rows and columns from the centre, in reading order."""
        row, column = self.check_cell(centre, tr_noop("centre"))
        radius = validate.integer("radius", radius)
        rows = range(max(row - radius, 0), min(row + radius + 1, self.shape[0]))
        columns = range(max(column - radius, 0), min(column + radius + 1, self.shape[1]))
        return list(product(rows, columns))

    def neighbours(self, cell: Cell) -> list[tuple[Cell, float]]:
        """Each passable cell one step away, with the cost of entering it, in reading order.

        >>> Grid.from_text(".f\\n~=").neighbours((1, 1))
        [((0, 1), 3.0)]
        """
        row, column = self.check_cell(cell)
        rows, columns = self._costs.shape
        found = []
        for r, c in (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column):
            if 0 <= r < rows and 0 <= c < columns:
                cost = self._costs.item(r, c)
                if cost < inf:
                    found.append(((r, c), cost))
        return found

    def __contains__(self, cell: Cell) -> bool:
        """Is this cell on the map?"""
        row, column = cell
        return 0 <= row < self.shape[0] and 0 <= column < self.shape[1]

    def to_text(self) -> str:
        """The rows of symbols that `from_text` reads."""
        if UNNAMED in self.symbols:
            cell = _first(self.symbols == UNNAMED)
            reason = tr_noop(
                "cell {cell} costs {cost:g}, which no terrain symbol stands for; "
                "write_map saves such a map as a table of costs"
            )
            raise ValueError(tr(reason, cell=cell, cost=self._costs[cell]))
        return "".join("".join(row) + "\n" for row in self.symbols.tolist())

    def painted(self, cells: Iterable[Cell], symbol: str) -> "Grid":
        """A copy with these cells turned into the given terrain."""
        terrain = TERRAIN[validate.choice("symbol", symbol, TERRAIN)]
        costs, opaque, symbols = self._costs.copy(), self._opaque.copy(), self.symbols.copy()
        for cell in map(self.check_cell, validate.several("cells", cells, tr_noop("cells"))):
            costs[cell], opaque[cell], symbols[cell] = terrain.cost, terrain.opaque, symbol
        return _restore(costs, opaque, symbols)

    def check_cell(self, cell: object, name: str = tr_noop("cell")) -> Cell:
        """`cell` as two plain ints, or an error if it is not on this map."""
        row, column = validate.pair(name, cell)
        rows, columns = self._costs.shape
        if not (0 <= row < rows and 0 <= column < columns):
            reason = tr_noop(
                "{name} {value} is off the map: "
                "rows run from 0 to {row} and columns from 0 to {column}"
            )
            fields = validate.about(name, (row, column), row=rows - 1, column=columns - 1)
            raise ValueError(tr(reason, **fields))
        return row, column

    def __eq__(self, other: object) -> bool:
        """Maps are equal when they play the same: a mountain equals a wall."""
        if not isinstance(other, Grid):
            return NotImplemented
        return np.array_equal(self.costs, other.costs) and np.array_equal(self.opaque, other.opaque)

    def __hash__(self) -> int:
        return hash((self.shape, self._costs.tobytes()))

    def __deepcopy__(self, _: object) -> "Grid":
        return self  # nothing in it can change

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._costs, self._opaque, self._symbols)

    def __repr__(self) -> str:
        return "<Grid of {} × {} cells>".format(*self.shape)


def check_ends(grid: Grid, start: Cell, goal: Cell) -> tuple[Cell, Cell]:
    """Both ends of a query as plain cells on the map, the start a passable one."""
    validate.instance("grid", grid, Grid)
    start, goal = grid.check_cell(start, "start"), grid.check_cell(goal, "goal")
    if grid.costs[start] == inf:
        reason = tr("start {cell} is impassable; start on a cell that can be entered", cell=start)
        raise ValueError(reason)
    return start, goal


def _restore(costs: ArrayLike, opaque: ArrayLike, symbols: NDArray[np.str_] | None) -> Grid:
    grid = Grid(costs, opaque)
    grid._symbols = None if symbols is None else _frozen(symbols)
    return grid


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array.view()  # a view of a read-only array cannot be made writeable again


def _first(mask: NDArray[np.bool_]) -> Cell:
    return divmod(int(mask.argmax()), int(mask.shape[1]))


def _unknown(symbol: str) -> str:
    fields = {"symbol": validate.brief(symbol), "known": " ".join(TERRAIN)}
    return tr("unknown terrain symbol {symbol}; use one of {known}", **fields)


def _checked_costs(array: ArrayLike) -> NDArray[np.float64]:
    validate.table("costs", array)
    costs = validate.numbers("costs", array)
    good = (costs > 0) & ((costs <= validate.MAX_NUMBER) | (costs == inf))
    if not good.all():
        cell = _first(~good)
        reason = tr_noop(
            "cell {cell} costs {cost:g}; a cost must be above 0 and at most "
            "{most:g}, or inf for an impassable cell"
        )
        raise ValueError(tr(reason, cell=cell, cost=costs[cell], most=validate.MAX_NUMBER))
    return costs


def _checked_opaque(array: ArrayLike | None, costs: NDArray[np.float64]) -> NDArray[np.bool_]:
    if array is None:
        return np.isinf(costs)
    if (shape := validate.table("opaque", array)) != costs.shape:
        raise ValueError(tr("opaque has shape {a}; the costs have {b}", a=shape, b=costs.shape))
    given = np.asarray(array)
    opaque = np.array(given == 1, dtype=bool, order="C")
    if given.shape != shape or not (opaque | (given == 0)).all():
        reason = tr_noop("opaque must hold only True and False, not {value}")
        raise TypeError(tr(reason, value=validate.brief(array)))
    if (opaque & (costs < inf)).any():
        reason = tr_noop("cell {cell} is opaque but passable; an opaque cell must cost inf")
        raise ValueError(tr(reason, cell=_first(opaque & (costs < inf))))
    return opaque
