"""The sea, the islands and bridges in it, and the writing beside them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from textwrap import wrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..bridges import leaders_of
from ..graph import Edge, Graph
from ..locale import number, tr
from . import lettering
from .geometry import Box, Points, curves, gaps, radii, sea_box
from .palette import FAULT, FLOOR, GROUPS, INK, PAPER, SEA
from .sketch import Sketch, markers, strokes, unit_of, words

SMALLEST = 5  # points: a smaller island is hard to see
LEGIBLE = 13  # points: a smaller one has no room for its number
MAX_NAMED = 100  # islands or edges; writing on more than this would hide the map
# Where writing may go, round its island: above, below, right, left, and then the corners.
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
# Where a cost may go, among the 17 points of its edge: the middle, and then further out.
STOPS = [8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13]


class Sea(Sketch):
    """A graph at these spots, with a curve for each edge. A `scaled` sea has a scale bar."""

    def __init__(
        self,
        graph: Graph,
        spots: Points,
        scaled: bool = False,
        lines: Any = None,
        frame: Any = None,
    ) -> None:
        """`frame` gives corners to show, where that must not depend on the graph."""
        self.graph, self.spots, self.curves = graph, spots, lines or curves(graph, spots)
        box = sea_box(np.array(frame)) if frame else sea_box(spots, scaled, self.curves)
        left, bottom, right, top = box
        super().__init__(partial(_water, box, scaled), (right - left) / (top - bottom))
        self.edges = range(len(graph.edges))

    def bridges(
        self, edges: Iterable[int], colour: str, width: float, label: str = "", **more: Any
    ) -> None:
        thinned = width if len(self.spots) <= 100 else width / 2.5  # the islands are only dots
        self.lines([self.curves[edge] for edge in edges], colour, thinned, label, **more)

    def middles(self, edges: Iterable[int]) -> list[Points]:
        return [self.curves[edge][8] for edge in edges]

    def islands(
        self,
        colours: Mapping[int, str | None] | None = None,
        hubs: Collection[int] | None = None,
        notes: Mapping[int, str] | None = None,
    ) -> None:
        """Islands with their numbers or names, and the edges' costs unless all are 1.

        An island whose colour is None is left out.
        """
        tints = dict.fromkeys(range(len(self.spots)), FLOOR) | dict(colours or {})
        shown = {v: colour for v, colour in tints.items() if colour}
        self.marks.append(partial(self._paint_islands, shown, list(hubs or ()), notes or {}))
        self.key("" if hubs is None else tr("hub"), "h", FAULT)

    def _paint_islands(
        self, colours: dict[int, str], hubs: list[int], notes: Mapping[int, str], ax: Axes
    ) -> None:
        """Close neighbours shrink, so that none covers another. Long names go beside them."""
        spots, names = self.spots, self.graph.names
        room = np.sqrt(ax.bbox.width * ax.bbox.height / len(spots)) * 72 / ax.figure.dpi
        usual = min(max(0.34 * room, 6), 32)
        sizes = np.floor(2 * radii(spots) * unit_of(ax)).clip(min(SMALLEST, usual / 2), usual)
        for v in hubs:
            markers(ax, spots[v], FAULT, 1.5 * sizes[v], "h", PAPER)
        for colour, size in dict.fromkeys((colours[v], sizes[v]) for v in colours):
            alike = [v for v in colours if colours[v] == colour and sizes[v] == size]
            markers(ax, spots[alike], colour, size, edge=INK)
        if usual < LEGIBLE:
            return
        long_names = names is not None and max(map(len, names)) > 3
        inside: dict[float, dict[int, str]] = {}  # by the size of the type
        beside: dict[int, list[str]] = {v: [] for v in colours}
        for v in colours:
            label = str(v) if names is None or long_names else " ".join(names[v].split())
            points = min(0.62 * sizes[v], 16, 0.85 * sizes[v] / lettering.width(label))
            if sizes[v] >= LEGIBLE and (names is None or points >= 8):
                inside.setdefault(round(points, 1), {})[v] = label
            elif not long_names:
                beside[v].append(label)
            if names is not None and long_names:
                beside[v] += wrap(names[v], 12, break_long_words=False)
            if v in notes:
                beside[v].append(notes[v])
        for points, labels in inside.items():
            words(ax, spots[list(labels)], list(labels.values()), points)
        reach = sizes / 2
        reach[hubs] *= 1.4
        writing = _Writing(ax, spots, reach, self.curves, min(max(0.5 * usual, 10), 13))
        if set(self.graph.costs) != {1} and len(self.edges) <= MAX_NAMED:
            for edge, cost in enumerate(self.graph.costs):
                writing.on_edge(edge, number(cost, ".6g" if cost >= 1000 else ".4g"))
        for v, rows in beside.items():
            if rows and len(spots) <= MAX_NAMED:
                writing.beside_island(v, rows)
        writing.paint()


def group_colours(count: int, edges: Sequence[Edge]) -> list[str]:
    """A tint for each vertex. A group keeps that of its first edge; a lone vertex has none."""
    leaders = leaders_of(Graph(count, edges))
    tint: dict[int, str] = {}
    touched: set[int] = set()
    founded = 0
    for a, b in edges:
        if a not in touched and b not in touched:
            tint.setdefault(leaders[a], GROUPS[founded % len(GROUPS)])
            founded += 1
        touched |= {a, b}
    return [tint.get(leader, FLOOR) for leader in leaders]


def _water(box: Box, scaled: bool, ax: Axes) -> None:
    left, bottom, right, top = box
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal", facecolor=SEA)
    ax.xaxis.set_visible(False)
    ax.yaxis.set_visible(False)
    if scaled:
        x, y = (left + right) / 2, bottom + 0.04 * (top - bottom)
        bar = float(f"{(right - left) / 5:.0e}")  # a round number
        strokes(ax, [[(x - bar / 2, y), (x + bar / 2, y)]], INK, 1.2, marker="|", ms=6, mew=1)
        words(ax, [(x, y + 9 / unit_of(ax))], [number(bar)], 11)


class _Writing:
    """Texts on white plates, each put where it hides least. Lengths are in points."""

    def __init__(
        self, ax: Axes, spots: Points, reach: Points, lines: Sequence[Points], size: float
    ) -> None:
        self.ax, self.unit, self.size, self.pitch = ax, unit_of(ax), size, 1.15 * size
        self.centres, self.reach = spots * self.unit, reach
        self.lines = np.reshape(lines, (-1, 17, 2)) * self.unit
        self.taken, self.taken_half = self.centres, np.column_stack([reach, reach])  # boxes
        self.rows: list[tuple[Points, str]] = []

    def on_edge(self, edge: int, text: str) -> None:
        tried, half = self.lines[edge, STOPS], self._half([text])
        others = np.delete(self.lines, edge, axis=0)
        crossed = (gaps(others, tried) < half[0] + 4).sum(axis=0)
        self._write([text], tried, 40 * crossed)

    def beside_island(self, v: int, rows: list[str]) -> None:
        half = self._half(rows)
        low, high = np.array([self.ax.get_xlim(), self.ax.get_ylim()]).T * self.unit
        away = (self.reach[v] + 2) * SIDES / np.linalg.norm(SIDES, axis=1)[:, None]
        tried = (self.centres[v] + away + SIDES * half).clip(low + half, high - half)
        apart = abs(tried[:, None] - self.lines.reshape(-1, 2))
        on_a_bridge = (apart < half + 2).all(axis=2).any(axis=1)
        outside = (abs(tried[:, None] - self.centres) - half).clip(min=0)
        to_shore = np.linalg.norm(outside, axis=2) - self.reach
        by_another = to_shore.min(axis=1) < to_shore[:, v]  # it would read as that island's
        self._write(rows, tried, 40 * on_a_bridge + 60 * by_another)

    def paint(self) -> None:
        plates = []
        for middle, row in self.rows:
            straight = max(lettering.width(row) * self.size - 0.6 * self.pitch, 2) / 2
            plates.append((middle + [(-straight, 0), (straight, 0)]) / self.unit)
        strokes(self.ax, plates, PAPER, self.pitch + 1, alpha=0.93, snap=False)
        places = [middle / self.unit for middle, _ in self.rows]
        words(self.ax, places, [row for _, row in self.rows], self.size)

    def _half(self, rows: list[str]) -> Points:
        """Half the width and half the height of these rows."""
        widest = max(map(lettering.width, rows)) * self.size
        return np.array([widest / 2 + 3, self.pitch * len(rows) / 2])

    def _write(self, rows: list[str], tried: Points, penalty: Points) -> None:
        half = self._half(rows)
        overlap = (half + self.taken_half - abs(tried[:, None] - self.taken)).clip(min=0)
        best = tried[(overlap.prod(axis=2).sum(axis=1) + penalty).argmin()]
        self.taken = np.vstack([self.taken, best])
        self.taken_half = np.vstack([self.taken_half, half])
        for n, row in enumerate(rows):
            self.rows.append((best + (0, self.pitch * ((len(rows) - 1) / 2 - n)), row))
