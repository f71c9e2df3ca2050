"""Right answers worked out from the definitions, by SciPy, NetworkX and exact fractions.

Nothing here calls an algorithm of the package.
"""

from fractions import Fraction
from itertools import pairwise, product
from math import ceil, hypot, inf

import networkx as nx
import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra


def legal_steps(grid, diagonal):
    """The price of every step, by (from, to): all of the box that a step spans must be open."""
    steps = {}
    for a in np.ndindex(grid.shape):
        for down, right in product((-1, 0, 1), repeat=2):
            b = a[0] + down, a[1] + right
            on_map = 0 <= b[0] < grid.shape[0] and 0 <= b[1] < grid.shape[1]
            if b == a or not on_map or (down and right and not diagonal):
                continue
            if all(grid.costs[cell] < inf for cell in (a, b, (a[0], b[1]), (b[0], a[1]))):
                steps[a, b] = hypot(down, right) * grid.costs[b]
    return steps


def cheapest_costs(grid, cell, diagonal=False, towards=False):
    """SciPy's cheapest cost from `cell` to every cell, or from every cell `towards` it."""
    width, size = grid.shape[1], grid.costs.size
    prices = np.zeros((size, size))
    for (a, b), price in legal_steps(grid, diagonal).items():
        prices[a[0] * width + a[1], b[0] * width + b[1]] = price
    matrix = csr_matrix(prices.T if towards else prices)
    return dijkstra(matrix, indices=cell[0] * width + cell[1]).reshape(grid.shape)


def price_of(grid, path, diagonal=False):
    """What a path costs; KeyError if one of its steps is not allowed."""
    steps = legal_steps(grid, diagonal)
    return sum(steps[step] for step in pairwise(path))


def multigraph(vertex_count, edges):
    graph = nx.MultiGraph()
    graph.add_nodes_from(range(vertex_count))
    graph.add_edges_from((a, b, index) for index, (a, b) in enumerate(edges))
    return graph


def exact_line(a, b):
    """The cells nearest the true line; exactly between two, the one on the start's side."""
    length = max(abs(b[0] - a[0]), abs(b[1] - a[1]))

    def nearest(offset):
        whole = ceil(abs(offset) - Fraction(1, 2))
        return whole if offset > 0 else -whole

    return [
        tuple(p + nearest(Fraction((q - p) * k, length or 1)) for p, q in zip(a, b, strict=True))
        for k in range(length + 1)
    ]


def in_sight(grid, a, b, symmetric):
    ends = sorted([a, b]) if symmetric else (a, b)
    return not any(grid.opaque[cell] for cell in exact_line(*ends)[1:-1])


def lit_by_rays(grid, origin):
    """Shadowcasting by its definition: rays from the observer's centre, followed one by one.

    A ray stops in the first opaque cell whose mid-line it crosses, and that cell is seen.
    An open cell is seen when a ray gets within a hair of its centre. A ray's fate changes only
    at a slope through a cell's edge, so a hair to each side of every edge and centre will do.
    """
    rows, columns = grid.shape
    reach, hair = max(grid.shape), Fraction(1, 10**6)
    aims = {Fraction(k, 2 * d) for d in range(1, reach) for k in range(-2 * d, 2 * d + 1)}
    lit = np.zeros(grid.shape, bool)
    lit[origin] = True
    for aim, slope in ((aim, aim + side) for aim in aims for side in (-hair, hair)):
        if abs(slope) > 1:
            continue
        ray = [(d, round(slope * d), d % aim.denominator == 0) for d in range(1, reach)]
        for down, right in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            for depth, aside, central in ray:
                r = origin[0] + down * depth + abs(right) * aside
                c = origin[1] + right * depth + abs(down) * aside
                if not (0 <= r < rows and 0 <= c < columns):
                    break
                if central or grid.opaque[r, c]:
                    lit[r, c] = True
                if grid.opaque[r, c]:
                    break
    return lit
