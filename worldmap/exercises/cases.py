"""Seeded inputs for the checkers, and the inputs that are one step smaller than a given one."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..fog import line
from ..graph import Edge, Graph
from ..grid import UNNAMED, Cell, Grid
from ..lessons.bridges import reachable
from ..validate import integer
from .exercise import Arguments

T = TypeVar("T")
Point = tuple[int, int]
Random = np.random.RandomState

TERRAINS = ("....ffs==^~", "...^", "..ffss", "fffss^", "..===s", "..~", ".")


def between(random: Random, low: int, high: int) -> int:
    """A whole number from low to high, both included."""
    return low + int(random.random_sample() * (high - low + 1))


def pick(random: Random, options: Sequence[T]) -> T:
    return options[between(random, 0, len(options) - 1)]


def mixed(random: Random, items: Sequence[T]) -> list[T]:
    return [items[n] for n in random.permutation(len(items))]


def numbers(low: int, high: int) -> dict[str, Any]:
    """The fields of an exercise on one whole number: the first twelve, and a few larger ones."""
    return {
        "examples": [(n,) for n in range(low, low + 12)],
        "case": lambda random: (between(random, low + 12, high),),
        "tries": 4,
        "smaller": lambda n: ((less,) for less in range(low, n)),
    }


def smaller_sizes(rows: int, columns: int, *more: Any) -> Iterator[Arguments]:
    if rows > 2:
        yield rows - 1, columns, *more
    if columns > 2:
        yield rows, columns - 1, *more


def fewer(items: Sequence[T]) -> Iterator[list[T]]:
    for at in range(len(items)):
        yield [*items[:at], *items[at + 1 :]]


def points(random: Random) -> list[Point]:
    """Islands far apart, in clusters, or so close that many distances are equal."""
    side, shift = pick(random, [(100, 0), (100, 0), (10, 60), (3, 0), (5000, 0)])
    spots = []
    for _ in range(between(random, 1, 12)):
        x, y = between(random, 0, side), between(random, 0, side)
        spots.append((x + shift * between(random, -1, 1), y))
    return list(dict.fromkeys(spots))


def pairs(random: Random, count: int, most: int) -> list[Edge]:
    """Up to `most` edges; some may be doubled, or lead from a vertex to itself."""
    ends = random.random_sample((between(random, 0, most), 2)) * count
    return [(a, b) for a, b in ends.astype(int).tolist()]


def graph(random: Random) -> Graph:
    """Sparse, and often in pieces."""
    count = between(random, 1, 11)
    return Graph(count, pairs(random, count, count + count // 2))


def connected_graph(random: Random, count: int = 0) -> Graph:
    """A tree or a chain of cycles, with a few more edges, numbered in no order."""
    count = count or between(random, 1, 11)
    if between(random, 0, 2):
        reach = pick(random, [2, count])
        edges = [(between(random, max(v - reach, 0), v - 1), v) for v in range(1, count)]
    else:
        edges, last = [(v - 1, v) for v in range(1, count)], 0
        while last < count - 1:
            first, last = last, min(last + between(random, 1, 4), count - 1)
            if last > first + 1:
                edges.append((first, last))
    edges += pairs(random, count, pick(random, [0, 1, count // 2]))
    number = mixed(random, range(count))
    renumbered = [mixed(random, [number[a], number[b]]) for a, b in edges]
    return Graph(count, mixed(random, renumbered))


def graph_in_pieces(random: Random) -> Graph:
    """Several small connected graphs, whose vertices and edges are mixed together."""
    count, edges = 0, []
    for _ in range(between(random, 2, 4)):
        piece = connected_graph(random, between(random, 1, 4))
        edges += [(count + a, count + b) for a, b in piece.edges]
        count += piece.vertex_count
    number = mixed(random, range(count))
    return Graph(count, mixed(random, [(number[a], number[b]) for a, b in edges]))


def any_graph(random: Random) -> Graph:
    kinds: list[Callable[[Random], Graph]] = [graph, connected_graph, graph_in_pieces]
    return pick(random, kinds)(random)


def simple(graph: Graph) -> tuple[int, list[Edge]]:
    """The vertex count and the edges, without self-loops and without any pair twice."""
    return graph.vertex_count, list({frozenset(e): e for e in graph.edges if e[0] != e[1]}.values())


def smaller_graphs(graph: Graph) -> Iterator[Graph]:
    """Without a vertex, without an edge, or with an edge drawn together into one vertex."""
    count, edges = graph.vertex_count, graph.edges

    def renumbered(kept: Sequence[Sequence[int]], gone: int, heir: int = 0) -> Graph:
        merged = ([heir if v == gone else v for v in edge] for edge in kept)
        return Graph(count - 1, [[v - 1 if v > gone else v for v in edge] for edge in merged])

    for v in range(count if count > 1 else 0):
        yield renumbered([edge for edge in edges if v not in edge], v)
    for (a, b), rest in zip(edges, fewer(edges), strict=True):
        yield Graph(count, rest)
        if a != b:
            yield renumbered(rest, max(a, b), min(a, b))


def is_connected(graph: Graph) -> bool:
    return graph.vertex_count > 0 and len(reachable(graph, 0)) == graph.vertex_count


def two_cells(random: Random) -> tuple[Cell, Cell]:
    side = pick(random, [3, 8, 8, 20])
    r, c, s, d = (between(random, 0, side) for _ in range(4))
    return (r, c), (s, d)


def star() -> list[Arguments]:
    """From a cell to itself and to each cell near it: every direction, and every kind of tie."""
    return [((2, 2), cell) for cell in np.ndindex(5, 5)]


def closer(a: Cell, b: Cell) -> Iterator[Arguments]:
    """Pairs of cells in the corner of the map, each spanning a smaller box than a and b do."""
    down, across = b[0] - a[0], b[1] - a[1]
    for rows, columns in np.ndindex(abs(down) + 1, abs(across) + 1):
        first = rows if down < 0 else 0, columns if across < 0 else 0
        pair = first, (rows - first[0], columns - first[1])
        if pair != (a, b) and (rows or columns):
            yield pair


def terrain(random: Random, symbols: str, longest: int = 7) -> Grid:
    """A map of these symbols: square, wide, tall, or a single row or column."""
    rows = between(random, 1, longest)
    columns = between(random, 1, longest) if between(random, 0, 3) else rows
    picks = random.random_sample((rows, columns)) * len(symbols)
    return Grid.from_symbols(np.array(list(symbols))[picks.astype(int)])


def any_map(random: Random) -> Grid:
    """Terrain, or costs that no terrain has. Their sums are exact, so a tie is a true tie."""
    if between(random, 0, 2):
        return terrain(random, pick(random, TERRAINS))
    shape = terrain(random, ".").shape
    costs = np.array(pick(random, [(1, 1, 2, 3, 7, inf), (1, 1, 1.5), (1, 6, 6, 6), (1,)]))
    picks = (random.random_sample(shape) * len(costs)).astype(int)
    return Grid.from_costs(costs[picks] * pick(random, [0.125, 0.25, 4, 100]))


def with_cells(random: Random, grid: Grid, count: int) -> Arguments:
    """The map and some cells of it, made passable if they were not."""
    cells = [pick(random, grid.cells()) for _ in range(count)]
    return grid.painted([cell for cell in cells if not grid.passable[cell]], "."), *cells


def turned(random: Random, costs: ArrayLike, *cells: Cell) -> Arguments:
    """A map of these costs, turned or mirrored at random, and where the cells then are."""
    table = np.array(costs, dtype=float)
    if between(random, 0, 1):
        table, cells = table[::-1], tuple((len(table) - 1 - r, c) for r, c in cells)
    if between(random, 0, 1):
        table, cells = table[:, ::-1], tuple((r, table.shape[1] - 1 - c) for r, c in cells)
    if between(random, 0, 1):
        table, cells = table.T, tuple((c, r) for r, c in cells)
    return Grid.from_costs(table), *cells


def near_tie(random: Random) -> Arguments:
    """Two ways of almost one cost. A guess that is only a little too high takes the wrong one."""
    costs = np.ones((2, between(random, 3, 8)))
    costs[0, 1] = pick(random, [2.8, 2.998, 3.002, 3.2])  # at 3, the way round costs the same
    scaled = (costs * pick(random, [0.25, 0.5, 1, 2])).round(6)
    walls = pick(random, [0, 1, 2, 3])  # so that the way round lies beyond the goal's row
    walled = np.pad(scaled, ((walls, 0), (0, 0)), constant_values=inf)
    return turned(random, walled, (walls, 0), (walls, costs.shape[1] - 1))


def almost_even(random: Random) -> Arguments:
    """A map whose many short ways cost almost the same, so a guess too high anywhere misleads."""
    rows, columns = between(random, 4, 7), between(random, 4, 7)
    costs = np.where(random.random_sample((rows, columns)) < 0.3, 1.125, 1)
    start = between(random, 0, 1), between(random, 0, 1)
    goal = rows - between(random, 1, 2), columns - between(random, 1, 2)
    return turned(random, costs * pick(random, [0.5, 1, 1, 8]), start, goal)


def query(random: Random) -> Arguments:
    """A map, a start and a goal."""
    if between(random, 0, 1):
        return with_cells(random, any_map(random), 2)
    return pick(random, [near_tie, almost_even])(random)


def sight(random: Random) -> Arguments:
    """A map and two cells. Often a mountain stands on only one of their two lines."""
    grid, a, b = with_cells(random, terrain(random, pick(random, ["...^~f", "......~"]), 9), 2)
    on_one_line = sorted(set(line(a, b)) ^ set(line(b, a)))
    if on_one_line:
        grid = grid.painted([pick(random, on_one_line)], "^")
    return grid, a, b


def smaller_maps(grid: Grid, *ends: Cell) -> Iterator[Arguments]:
    """Without a row or a column, with one cell made plain, or with one end moved up or left."""
    for axis, (up, left) in enumerate([(1, 0), (0, 1)]):
        for gone in sorted(set(range(grid.shape[axis])) - {end[axis] for end in ends}):
            moved = [(r, c) if (r, c)[axis] < gone else (r - up, c - left) for r, c in ends]
            if grid.shape[axis] > 1:
                yield _cut(grid, gone, axis), *moved
    for r, c in np.argwhere(grid.symbols != ".").tolist():
        yield grid.painted([(r, c)], "."), *ends
    for at, (r, c) in enumerate(ends):
        for cell in ((r - 1, c), (r, c - 1)):
            if min(cell) >= 0 and grid.passable[cell] and cell not in ends:  # ends stay apart
                yield grid, *ends[:at], cell, *ends[at + 1 :]


def smaller_errands(grid: Grid, start: Cell, goals: list[Cell]) -> Iterator[Arguments]:
    """For a start and a list of goals: one goal fewer, or a smaller map."""
    yield from ((grid, start, rest) for rest in fewer(goals) if rest)
    yield from ((less, first, rest) for less, first, *rest in smaller_maps(grid, start, *goals))


def _cut(grid: Grid, gone: int, axis: int) -> Grid:
    if UNNAMED in grid.symbols:
        return Grid(np.delete(grid.costs, gone, axis), np.delete(grid.opaque, gone, axis))
    return Grid.from_symbols(np.delete(grid.symbols, gone, axis))


def plain(*held: Cell) -> Grid:
    """The smallest open plain that holds these cells."""
    shape = np.max(held, axis=0) + 1
    integer("the longer side of a plain to draw", shape.max(), 1, 100)  # a student's cell may stray
    return Grid.from_costs(np.ones(shape))
