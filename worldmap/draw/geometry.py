"""How much room an island takes, and how a bridge goes round it. All lengths are the map's own."""

from collections import Counter
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..graph import Edge, Graph

Points = NDArray[np.float64]
ALONG = np.linspace(0, 1, 17)[:, None]
CLEARANCE = 1.6  # in radii; a hub's hexagon takes 1.5
MAX_BOWED = 20_000  # vertices × edges; past it islands are dots, and bridges stay straight

# Ways to bow a bridge, gentlest first: how far aside each of its points moves, in radii.
# Each half is pulled by its own amount, so a bridge can also weave between two islands.
PULLS = [0, 0.5, -0.5, 1, -1, 1.6, -1.6, 2.3, -2.3, 3.2, -3.2, 4.5, -4.5, 6.5, -6.5]
HALVES = sorted(product(PULLS, PULLS), key=lambda p: p[0] ** 2 + p[1] ** 2 + (p[0] - p[1]) ** 2)
BOWS = np.array([3 * ALONG * (1 - ALONG) * (a + (b - a) * ALONG) for a, b in HALVES])


def radii(spots: Points) -> Points:
    """The most room that each island may take: less in a crowd, and never a neighbour's."""
    extent = np.ptp(spots, axis=0).max() or 3
    usual = extent * min(0.16 / np.sqrt(len(spots)), 0.055)
    return np.asarray(np.minimum(usual, 0.38 * distances(spots).min(axis=1)))


def distances(spots: Points) -> Points:
    """From each point to each other one; inf from a point to itself."""
    x, y = spots.T
    apart: Points = np.hypot(x[:, None] - x, y[:, None] - y)
    np.fill_diagonal(apart, np.inf)
    return apart


def gaps(lines: Points, spots: Points) -> Points:
    """The distance from each line (a row of points) to each spot."""
    begin, step = lines[:, :-1, None], np.diff(lines, axis=1)[:, :, None]
    share = ((spots - begin) * step).sum(axis=-1) / np.maximum((step**2).sum(axis=-1), 1e-300)
    nearest = begin + share.clip(0, 1)[..., None] * step
    return np.asarray(np.linalg.norm(nearest - spots, axis=-1).min(axis=1))


def curves(graph: Graph, spots: Points) -> Points:
    """Each edge as 17 points from its first end to its second.

    Parallel edges bow apart, and an edge bows round any island that it does not end at.
    """
    return _curves(graph.edges, np.asarray(spots, dtype=float).tobytes()).copy()


@lru_cache(maxsize=8)  # a stepper asks at every step
def _curves(edges: tuple[Edge, ...], packed_spots: bytes) -> Points:
    spots = np.frombuffer(packed_spots).reshape(-1, 2)
    radius, lines = radii(spots), np.empty((len(edges), 17, 2))
    pairs = [(min(edge), max(edge)) for edge in edges]
    twins, drawn = Counter(pairs), Counter[Edge]()
    bows = np.empty((0, 2))  # the middle of each bridge bowed so far
    for edge, (a, b) in enumerate(pairs):
        step, nth, count = spots[b] - spots[a], drawn[a, b], twins[a, b]
        left, bend = step[::-1] * (-1, 1), (nth - (count - 1) / 2) * min(0.3, 1 / count)
        line = spots[a] + ALONG * step + 4 * ALONG * (1 - ALONG) * bend * left
        if a == b:
            angle = 2 * np.pi * ALONG
            line += radius[a] * (1.1 + 0.6 * nth) * np.hstack([np.sin(angle), 1 - np.cos(angle)])
        elif step.any() and len(spots) * len(edges) <= MAX_BOWED:
            others = (spots != spots[a]).any(axis=1) & (spots != spots[b]).any(axis=1)
            room = CLEARANCE * radius[others].clip(min=1e-9 * radius.max() or 1e-300)
            if (gaps(line[None], spots[others]) < room).any():
                tried = line + BOWS * radius.max() * left / np.linalg.norm(left)
                clear = (gaps(tried, spots[others]) / room).min(axis=1).clip(max=1)
                apart = (gaps(tried, bows) / radius.max()).min(axis=1, initial=0.7)
                line = tried[(clear + 0.05 * apart).argmax()]  # with a choice, avoid other bows
                bows = np.vstack([bows, line[8]])
        lines[edge] = line if edges[edge][0] == a else line[::-1]
        drawn[a, b] += 1
    return lines
