"""The wrong programs of the first release's lesson 5."""

from statistics import median

from numpy.typing import ArrayLike

from .. import validate
from ..generation import Network, connect_islands
from ..graph import Graph
from ..grid import Cell, Grid, check_ends
from ..lessons.pitfalls import joker_bridges, joker_guess, joker_sees
from ..pathfinding import Search, find_path

MAX_RECURSIVE_VERTICES = 500


def wrong_link_to_nearest(points: ArrayLike) -> Network:
    """WRONG. It claims: the cheapest bridges that link all the islands."""
    return connect_islands(points, method="nearest")


def wrong_bridges_skipping_vertex(graph: Graph) -> list[int]:
    """WRONG. It claims: the critical edges."""
    count = validate.instance("graph", graph, Graph).vertex_count
    name = "the number of vertices for this recursive version"
    validate.integer(name, count, 0, MAX_RECURSIVE_VERTICES)
    return sorted(joker_bridges(graph))


def wrong_path_by_typical_cell(grid: Grid, start: Cell, goal: Cell) -> Search:
    """WRONG. It claims: a cheapest path."""
    check_ends(grid, start, goal)
    typical: float = median(grid.costs[grid.passable].tolist())
    return find_path(grid, start, goal, heuristic=lambda a, b: typical * joker_guess(grid, a, b))


def wrong_search_on_every_click(grid: Grid, start: Cell, clicks: list[Cell]) -> list[Search]:
    """WRONG. It claims: a quick answer to each click."""
    goals = validate.several("clicks", clicks, "cells")
    return [find_path(grid, start, goal) for goal in goals]


def wrong_sees_one_way(grid: Grid, a: Cell, b: Cell) -> bool:
    """WRONG. It claims: whether a and b are in sight of each other."""
    validate.instance("grid", grid, Grid)
    return joker_sees(grid, grid.check_cell(a, "a"), grid.check_cell(b, "b"))
