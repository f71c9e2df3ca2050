"""How much room an island takes, and how a bridge goes round it. All lengths are the map's own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..graph import Graph

Points = NDArray[np.float64]
Box = tuple[float, float, float, float]  # left, bottom, right, top
ALONG = np.linspace(0, 1, 17)[:, None]
CLEARANCE = 1.6  # in radii; a hub's hexagon takes 1.5
MAX_BOWED = 20_000  # vertices × edges; past it islands are dots, and bridges stay straight


def sea_box(spots: Points, scaled: bool = False, lines: Sequence[Points] = ()) -> Box:
    """The stretch of sea that holds these islands and lines, and a scale bar if it is `scaled`."""
    low, high = spots.min(axis=0), spots.max(axis=0)
    extent = float((high - low).max()) or 3
    margin = 0.08 * extent if scaled else min(max(0.85, 0.05 * extent), 0.5 * extent)
    low, high = low - margin, high + margin
    if len(lines):
        points = np.concatenate(lines)
        low = np.minimum(low, points.min(axis=0) - margin / 4)
        high = np.maximum(high, points.max(axis=0) + margin / 4)
    if scaled:
        low = low - (0, 0.8 * margin)
    width, height = high - low
    half = np.array([max(width, 1.2 * height), max(height, width / 3.2)]) / 2
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    return float(left), float(bottom), float(right), float(top)


def radii(spots: Points) -> Points:
    """The most room that each island may take: less in a crowd, and never a neighbour's."""
    left, bottom, right, top = sea_box(spots, scaled=True)
    width, height = right - left, top - bottom
    usual = min(0.16 * np.sqrt(width * height / len(spots)), 0.075 * height)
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


def arc(a: Points, b: Points, bend: float) -> Points:
    """From a to b, bulging to the left by `bend` of the distance."""
    return np.asarray(a + ALONG * (b - a) + 4 * ALONG * (1 - ALONG) * bend * _left(a, b))


def curves(graph: Graph, spots: Points) -> list[Points]:
    """Each edge as 17 points from its first end to its second.

    Parallel edges bow apart, and an edge bows round any island that it does not end at.
    """
    lines = _curves(graph.edges, np.asarray(spots, dtype=float).tobytes())
    return [line.copy() for line in lines]


@lru_cache(maxsize=8)  # a stepper asks at every step
def _curves(edges: tuple[tuple[int, int], ...], packed_spots: bytes) -> list[Points]:
    spots = np.frombuffer(packed_spots).reshape(-1, 2)
    radius = radii(spots)
    twins = Counter((min(edge), max(edge)) for edge in edges)
    drawn: dict[tuple[int, int], list[Points]] = defaultdict(list)
    lines: list[Points] = []
    bowed: list[Points] = []
    for first, second in edges:
        a, b = min(first, second), max(first, second)
        earlier, count = drawn[a, b], twins[a, b]
        if a == b:
            angle, size = 2 * np.pi * ALONG, radius[a] * (1.1 + 0.6 * len(earlier))
            line = spots[a] + size * np.hstack([np.sin(angle), 1 - np.cos(angle)])
        else:
            spacing = min(0.3, 1 / count)
            line = arc(spots[a], spots[b], (len(earlier) - (count - 1) / 2) * spacing)
            if len(spots) * len(edges) <= MAX_BOWED:
                others = (spots != spots[a]).any(axis=1) & (spots != spots[b]).any(axis=1)
                cleared = _cleared(line, spots[others], radius[others], earlier, spacing, bowed)
                if cleared is not line:
                    bowed.append(cleared)
                line = cleared
        earlier.append(line)
        lines.append(line if first == a else line[::-1])
    return lines


def _cleared(
    line: Points,
    islands: Points,
    radius: Points,
    twins: list[Points],
    spacing: float,
    bowed: list[Points],
) -> Points:
    """The line with the least bow that clears the islands, and its twins drawn so far."""
    length = float(np.linalg.norm(line[-1] - line[0]))
    if length == 0 or not len(islands):
        return line
    radius = np.maximum(radius, 1e-9 * length)
    twin_gap = min(spacing * length / 2, float(radius.max()))

    def clearance(tried: Points) -> Points:
        """For each line, 1 if it has all the room that it needs, and less if not."""
        room = (gaps(tried, islands) / (CLEARANCE * radius)).min(axis=1)
        for twin in twins:
            room = np.minimum(room, np.linalg.norm(tried[:, 8] - twin[8], axis=1) / twin_gap)
        return np.asarray(room.clip(max=1))

    if clearance(line[None])[0] == 1:
        return line
    # Each half of the line is pulled aside by its own amount, so it can also weave between two.
    pulls = np.array([0, 0.5, -0.5, 1, -1, 1.6, -1.6, 2.3, -2.3, 3.2, -3.2, 4.5, -4.5, 6.5, -6.5])
    early, late = (grid.ravel() for grid in np.meshgrid(pulls, pulls))
    gentle_first = np.argsort(early**2 + late**2 + (early - late) ** 2, kind="stable")
    early, late = early[gentle_first, None, None], late[gentle_first, None, None]
    aside = 3 * ALONG * (1 - ALONG) * (early * (1 - ALONG) + late * ALONG) * radius.max()
    tried = line + aside * _left(line[0], line[-1]) / length
    score = clearance(tried)
    if bowed:  # where there is a choice, do not run along another bow
        score += 0.01 * (gaps(np.array(bowed), tried[:, 8]).min(axis=0) / radius.max()).clip(
            max=0.5
        )
    return np.asarray(tried[score.argmax()])


def _left(a: Points, b: Points) -> Points:
    """The step from a to b, turned a quarter to the left."""
    return np.asarray((b - a)[::-1] * (-1, 1))
