"""Maps, graphs and edge lists that behave as usual, and note what is read from them.

| kind of read | what is noted | made by |
|---|---|---|
| NEIGHBOURS | the cell or vertex | `grid.neighbours(cell)`, `graph.neighbours(v)` |
| CELL | the cell | `grid.costs[cell]`, `.opaque[cell]`, `.passable[cell]` |
| ENTRY | (v, to, edge) | one entry of `graph.adjacency[v]` |
| REMOVAL | the edge's index | `graph.without(edge)` |
| EDGE | its place in the list | looking inside one pair of an edge list |
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ..graph import Graph
from ..grid import Cell, Grid
from .answers import is_pair, is_whole

NEIGHBOURS, CELL, ENTRY, REMOVAL, EDGE = "neighbours", "cell", "entry", "removal", "edge"

Note = Callable[[str, Any], None]


def noting(arguments: Sequence[Any], note: Note) -> tuple[Any, ...]:
    """The arguments, with each map, graph and edge list replaced by one that calls `note`."""
    _, edges = edge_list(arguments)
    replaced = []
    for argument in arguments:
        if isinstance(argument, Grid):
            argument = NotingGrid(argument, note)
        elif isinstance(argument, Graph):
            argument = NotingGraph(argument, note, range(len(argument.edges)))
        elif edges and argument is edges:
            pairs = (noted(pair, note, EDGE, [n, n]) for n, pair in enumerate(edges))
            argument = type(edges)(pairs)
        replaced.append(argument)
    return tuple(replaced)


def edge_list(arguments: Sequence[Any]) -> tuple[int, Any]:
    """The `count, edges` among the arguments; without a count, pairs are not known to be edges."""
    for count in [argument for argument in arguments if is_whole(argument)][:1]:
        for edges in (argument for argument in arguments if type(argument) in (list, tuple)):
            if all(is_pair(pair) and 0 <= min(pair) <= max(pair) < count for pair in edges):
                return count, edges
    return 0, None


class NotingGrid(Grid):
    def __init__(self, grid: Grid, note: Note) -> None:
        vars(self).update(vars(grid))
        self._note = note

    def neighbours(self, cell: Cell) -> list[tuple[Cell, float]]:
        found = super().neighbours(cell)
        self._note(NEIGHBOURS, self.check_cell(cell))
        return found

    @property
    def costs(self) -> Any:
        return NotingArray.of(self._costs, self._note)

    @property
    def opaque(self) -> Any:
        return NotingArray.of(self._opaque, self._note)

    @property
    def passable(self) -> Any:
        return NotingArray.of(self._passable, self._note)


class NotingArray(np.ndarray[Any, Any]):
    """Notes `array[row, column]` and `array[row][column]`. What is made from it notes nothing."""

    _note: Note | None = None
    _row: int | None = None

    @classmethod
    def of(cls, array: Any, note: Note, row: int | None = None) -> Any:
        noted = array.view(cls)
        noted._note, noted._row = note, row
        return noted

    def __getitem__(self, index: Any) -> Any:
        value = np.asarray(self)[index]
        if self._note is None:
            return value
        if isinstance(index, tuple) and is_pair(index):
            self._note(CELL, (int(index[0]) % self.shape[0], int(index[1]) % self.shape[1]))
        elif isinstance(index, (int, np.integer)):
            if self._row is None:
                return self.of(value, self._note, int(index) % len(self))
            self._note(CELL, (self._row, int(index) % len(self)))
        return value

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        return np.asarray(array)[()]  # `costs.min()` is a plain number


class NotingGraph(Graph):
    """`indices` gives each edge's index in the graph that was first handed in."""

    _note: Note
    _indices: Sequence[int]
    _plain: Graph

    def __init__(self, graph: Graph, note: Note, indices: Sequence[int]) -> None:
        rows = tuple(
            noted(row, note, ENTRY, [(v, to, indices[edge]) for to, edge in row])
            for v, row in enumerate(graph.adjacency)
        )
        vars(self).update(vars(graph), adjacency=rows, _note=note, _indices=indices, _plain=graph)

    def neighbours(self, v: int) -> list[tuple[int, float]]:
        found = super().neighbours(v)
        self._note(NEIGHBOURS, int(v))
        return found

    def without(self, edge: int) -> Graph:
        smaller = self._plain.without(edge)
        self._note(REMOVAL, self._indices[edge])
        return NotingGraph(smaller, self._note, [*self._indices[:edge], *self._indices[edge + 1 :]])

    def __eq__(self, other: object) -> bool:
        return self._plain == getattr(other, "_plain", other)

    __hash__ = Graph.__hash__


class _NotingItems:
    """A tuple or a list that makes the note `_whats[n]` whenever its item n is read."""

    def _read(self: Any, n: int) -> Any:
        self._note(self._kind, self._whats[n])
        return self._plain.__getitem__(self, n)

    def __getitem__(self: Any, index: Any) -> Any:
        items = self._plain.__getitem__(self, index)
        if isinstance(index, slice):
            return noted(items, self._note, self._kind, self._whats[index])
        return self._read(index)

    def __iter__(self: Any) -> Iterator[Any]:
        return map(self._read, range(len(self)))

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return self._plain, (list(self._plain.__iter__(self)),)


_NOTING = {
    kind: type(kind.__name__, (_NotingItems, kind), {"_plain": kind}) for kind in (tuple, list)
}


def noted(items: Any, note: Note, kind: str, whats: list[Any]) -> Any:
    made = _NOTING.get(type(items), _NOTING[tuple])(items)
    vars(made).update(_note=note, _kind=kind, _whats=whats)
    return made


# An error message names the class of the object, and should name the one that the student knows.
NotingGrid.__name__, NotingGraph.__name__, NotingArray.__name__ = "Grid", "Graph", "ndarray"
