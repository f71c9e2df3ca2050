"""Random maps, graphs and islands for Hypothesis."""

from math import inf

import numpy as np
from hypothesis import strategies as st

from worldmap import Graph, Grid

seeds = st.integers(0, 2**32 - 1)
PALETTES = [
    [1, 1, 1, inf],
    [1, 1, 3, 5, 0.5, inf],
    [1, 3, 5, 0.5],
    [0.1, 0.2, 0.3, 0.7, inf],  # sums that round
    [0.001, 1, 1000, inf],
    [2, inf],
]


@st.composite
def grids(draw, side=9):
    """A map filled from a seed: Hypothesis's own lists are too uniform to make detours."""
    random = np.random.RandomState(draw(seeds))
    shape = draw(st.integers(1, side)), draw(st.integers(1, side))
    return Grid.from_costs(random.choice(draw(st.sampled_from(PALETTES)), shape))


@st.composite
def queries(draw, side=9):
    """A map, a passable start and any goal."""
    grid = draw(grids(side).filter(lambda grid: grid.passable.any()))
    random = np.random.RandomState(draw(seeds))
    land = np.argwhere(grid.passable)
    start, goal = land[random.randint(len(land))], random.randint(grid.shape)
    return grid, tuple(start.tolist()), tuple(goal.tolist())


@st.composite
def scenes(draw, side=9):
    """A map of plains, water and mountains, and any cell of it."""
    random = np.random.RandomState(draw(seeds))
    shape = draw(st.integers(1, side)), draw(st.integers(1, side))
    share = draw(st.sampled_from([0.1, 0.2, 0.4]))
    symbols = random.choice([".", "~", "^"], shape, p=[0.9 - share, 0.1, share])
    return Grid.from_symbols(symbols), tuple(random.randint(shape).tolist())


@st.composite
def graphs(draw, most=12):
    """A graph that may have parallel edges, self-loops and several components."""
    count = draw(st.integers(1, most))
    ends = np.random.RandomState(draw(seeds)).randint(
        count, size=(draw(st.integers(0, 2 * count)), 2)
    )
    return Graph(count, ends.tolist())


def archipelagos(most=12):
    """Islands on so small a lattice that ties and coincident islands are common."""
    coordinate = st.integers(-4, 4)
    return st.lists(st.tuples(coordinate, coordinate), min_size=1, max_size=most)
