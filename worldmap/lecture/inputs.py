"""The lecture's maps. They were constructed by search, to give the figures that it quotes."""

from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from ..graph import Graph
from ..grid import Grid

RANDOM_TREE_SEED = 529
START, GOAL, FORD = (0, 0), (19, 19), (14, 17)
OBSERVER, ARCHER, RADIUS = (9, 9), (5, 8), 6
DETOUR_ENDS = (5, 1), (5, 12)
CROSSINGS_LAYOUT = (  # where to draw each island of `crossings`, as (x, y)
    (0.0, 2.4), (0.4, 0.6), (2.0, 1.2), (2.7, 2.9), (3.7, 1.2), (5.2, 1.0),
    (5.5, 2.9), (6.9, 1.7), (8.2, 3.0), (8.6, 1.1), (10.1, 0.7), (10.5, 2.5),
)  # fmt: skip


def world() -> Grid:
    """The 20 × 20 map of the pathfinding and fog lessons."""
    return Grid.from_text(_text("world.txt"))


def flooded_world() -> Grid:
    """The same map with water on the ford, which cuts the goal off."""
    return world().painted([FORD], "~")


def detour() -> Grid:
    """A small map on which the cheapest way between `DETOUR_ENDS` is a longer one, by road."""
    return Grid.from_text(_text("detour.txt"))


def islands() -> NDArray[np.int64]:
    """The nine islands of the generation lesson, as (x, y)."""
    return _table("islands.csv")


def crossings() -> Graph:
    """The twelve islands and fifteen bridges of the bridges lesson."""
    edges = _table("crossings.csv")
    return Graph(int(edges.max()) + 1, edges.tolist())


def _text(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _table(name: str) -> NDArray[np.int64]:
    return np.loadtxt(_text(name).splitlines(), dtype=np.int64, delimiter=",", skiprows=1)
