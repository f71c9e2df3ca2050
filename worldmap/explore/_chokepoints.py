"""A map's chokepoints, quickly enough to follow a brush: lesson 2's search on a shrunken graph."""

import numpy as np
from numpy.typing import NDArray

from ..bridges import find_critical
from ..graph import Graph, lattice
from ..grid import Cell, Grid
from ..pathfinding import label_components


def find_chokepoints(grid: Grid) -> list[Cell]:
    """The hubs of `Graph.from_grid(grid)`, in reading order.

    Only a narrow cell can be one. So each connected stretch of other land becomes a single vertex,
    which changes nothing about what the loss of a narrow cell would cut off.
    """
    narrow = _narrow(grid.passable)
    stretch = label_components(Grid(np.where(narrow, np.inf, grid.costs)))
    cells = [(row, column) for row, column in np.argwhere(narrow).tolist()]
    vertex = np.where(stretch >= 0, stretch + len(cells), -1)
    vertex[narrow] = np.arange(len(cells))
    a, b = vertex.ravel()[lattice(*grid.shape)].T
    joined = (a != b) & (a >= 0) & (b >= 0)
    graph = Graph(vertex.max() + 1, zip(a[joined].tolist(), b[joined].tolist(), strict=True))
    return [cells[hub] for hub in find_critical(graph).cut_vertices if hub < len(cells)]


def _narrow(land: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Land whose neighbours cannot all reach each other within the eight cells round it."""
    ring = np.pad(land, 1).astype(np.int8)
    neighbours = ring[:-2, 1:-1] + ring[2:, 1:-1] + ring[1:-1, :-2] + ring[1:-1, 2:]
    square = ring[:-1, :-1] & ring[:-1, 1:] & ring[1:, :-1] & ring[1:, 1:]  # joins two neighbours
    joins = square[:-1, :-1] + square[:-1, 1:] + square[1:, :-1] + square[1:, 1:]
    return np.where(neighbours - joins >= 2, land, False)
