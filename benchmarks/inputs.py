"""Seeded inputs that both benchmarks use."""

import numpy as np

from worldmap import Graph, Grid, label_components
from worldmap.graph import lattice
from worldmap.grid import Cell


def rough_map(side: int, walls: float = 0.2) -> Grid:
    """Costs 1, 2 and 5 in equal shares, and scattered walls."""
    random = np.random.RandomState(0)
    costs = random.choice([1.0, 2.0, 5.0], (side, side))
    costs[random.random_sample(costs.shape) < walls] = np.inf
    return Grid.from_costs(costs)


def random_pairs(grid: Grid, count: int) -> list[tuple[Cell, Cell]]:
    """Starts and goals in the largest component, so that labels win nothing for free."""
    labels = label_components(grid)
    cells = np.argwhere(labels == np.bincount(labels[labels >= 0]).argmax())
    chosen = cells[np.random.RandomState(1).randint(len(cells), size=(count, 2))]
    return [((a, b), (c, d)) for (a, b), (c, d) in chosen.tolist()]


def broken_lattice(side: int) -> Graph:
    """A grid graph with 35% of its edges removed."""
    edges = lattice(side, side)
    kept = np.sort(np.random.RandomState(0).permutation(len(edges))[: round(0.65 * len(edges))])
    return Graph(side * side, edges[kept].tolist())
