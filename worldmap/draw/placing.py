"""Where a graph's vertices stand, when nobody has said."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .. import validate
from ..graph import Edge, Graph
from .geometry import Points, distances

EDGE = 1.7  # the usual length of an edge


def placed(graph: Graph, layout: ArrayLike | None) -> Points:
    """The layout as an array. Without one, it finds one: the same each time."""
    count = validate.instance("graph", graph, Graph).vertex_count
    validate.integer("the number of vertices to draw", count, 1, validate.MAX_ISLANDS)
    if layout is None:
        return _arranged(count, graph.edges).copy()
    if isinstance(layout, dict):  # as NetworkX gives it
        layout = np.array([layout[v] for v in range(count) if v in layout])
    spots = np.asarray(layout, dtype=float)
    if spots.shape != (count, 2):
        raise ValueError(f"layout must give (x, y) for {count} vertices, not shape {spots.shape}")
    if not np.isfinite(spots).all():
        raise ValueError("layout must hold finite numbers, not inf or NaN")
    return spots


@lru_cache(maxsize=32)
def _arranged(count: int, edges: tuple[Edge, ...]) -> Points:
    """Stress majorization: two vertices stand about as far apart as the way between them is long.

    NetworkX's like of it, `kamada_kawai_layout`, needs SciPy.
    """
    import networkx as nx  # slow to load, and most pictures come with a layout

    steps = np.full((count, count), np.inf)
    for v, lengths in nx.all_pairs_shortest_path_length(nx.Graph(edges)):
        steps[v, list(lengths)] = list(lengths.values())
    steps[steps == np.inf] = 1 + steps[steps < np.inf].max(initial=1) / 2  # between components
    np.fill_diagonal(steps, np.inf)
    # Start from the distances to two far vertices, with noise to part those that would coincide.
    finite = np.nan_to_num(steps, posinf=0)
    centred = finite**2 - (finite**2).mean(axis=0)
    values, vectors = np.linalg.eigh((centred.mean(axis=1, keepdims=True) - centred) / 2)
    spots = np.resize((vectors * np.sqrt(abs(values)))[:, ::-1].T, (2, count)).T
    spots = spots + validate.random_stream(0).random_sample((count, 2)) / 10
    weight = steps**-2  # near pairs matter most
    for _ in range(min(300, 3 * 10**7 // count**2) * (count > 1)):
        push = 1 / steps / distances(spots).clip(min=1e-9)
        moved = weight @ spots + push.sum(axis=1)[:, None] * spots - push @ spots
        spots = (spots + moved / weight.sum(axis=1)[:, None]) / 2
    spots -= spots.mean(axis=0)
    spots = spots @ np.linalg.eigh(spots.T @ spots)[1][:, ::-1]  # turned to lie flat
    spots *= np.where(spots[0] > 0, -1, 1) * (1.25 * EDGE, EDGE)  # vertex 0 is on the left
    return np.asarray(spots - spots.min(axis=0))


def hanging(order: Sequence[int], parent: Mapping[int, int]) -> Points:
    """Trees with their roots on top, a unit to a level. `order` is a depth-first one."""
    spots, children = np.zeros((len(order), 2)), {v: list[int]() for v in order}
    for v in order:
        if v in parent:
            spots[v, 1] = spots[parent[v], 1] - 1
            children[parent[v]].append(v)
    leaves = [v for v in order if not children[v]]
    spots[leaves, 0] = range(len(leaves))
    for v in reversed(order):
        if children[v]:
            spots[v, 0] = spots[children[v], 0].mean()
    return spots
