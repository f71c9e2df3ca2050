"""The sea, the islands and bridges in it, and the writing beside them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..bridges import leaders_of
from ..graph import Edge, Graph
from ..locale import number, tr
from . import lettering
from .geometry import Points, curves, radii
from .palette import FAULT, FLOOR, GROUPS, INK, PAPER, SEA
from .sketch import Sketch, bare_axes, unit_of

SMALLEST = 5  # points: a smaller island is hard to see
LEGIBLE = 13  # points: a smaller one has no room for its number
MAX_NAMED = 100  # islands or edges; writing on more than this would hide the map
# Where writing may go, round its island: above, below, right, left, and then the corners.
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
# Where it may go on an edge, among the 17 points: the middle, and then further out.
STOPS = [8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13]
NOWHERE = -np.inf  # a box of these hides nothing


class Sea(Sketch):
    """A graph at these spots, with a curve for each edge. A `scaled` sea has a scale bar.

    `on_edges` is the text to write on some edges. It starts as their costs, unless all are 1.
    """

    widest = np.inf  # the most that an island measures across, in the map's own lengths

    def __init__(
        self, graph: Graph, spots: Points, scaled: bool = False, frame: Any = None
    ) -> None:
        """`frame` gives corners to show, where that must not depend on the graph."""
        self.graph, self.spots, self.curves = graph, spots, curves(graph, spots)
        self.edges, self.on_edges = range(len(graph.edges)), dict[int, str]()
        if set(graph.costs) != {1} and len(self.edges) <= MAX_NAMED:
            self.on_edges = {edge: number(graph.costs[edge], ".5g") for edge in self.edges}
        self.box = low, high = _shores(np.array(frame) if frame else spots, scaled)
        if not frame and ((self.curves < low) | (self.curves > high)).any():
            self.box = _shores(np.vstack([spots, *self.curves]), scaled)
        (left, bottom), (right, top) = self.box
        super().__init__(partial(bare_axes, self.box, SEA), (right - left) / (top - bottom))
        if scaled:
            x, y = (left + right) / 2, bottom + 0.04 * (top - bottom)
            bar = float(f"{(right - left) / 5:.0e}")  # a round number
            self.lines([[(x - bar / 2, y), (x + bar / 2, y)]], INK, 1.2, marker="|", ms=6, mew=1)
            self.labels([(x, y)], [f"{number(bar)}\n"], 11)  # the empty line lifts it off the bar

    def bridges(
        self, edges: Iterable[int], colour: str, width: float, label: str = "", **more: Any
    ) -> None:
        thinned = width if len(self.spots) <= 100 else width / 2.5  # the islands are only dots
        self.lines(self.curves[list(edges)], colour, thinned, label, **more)

    def middles(self, edges: Iterable[int]) -> list[Points]:
        return [self.curves[edge][8] for edge in edges]

    def islands(
        self,
        colours: Mapping[int, str] | None = None,
        hubs: Collection[int] | None = None,
        notes: Mapping[int, str] | None = None,
    ) -> None:
        """Islands with their numbers or names, their `notes` on dark tags, and `on_edges`."""
        tints = [(colours or {}).get(v, FLOOR) for v in range(len(self.spots))]
        self.marks.append(partial(self._paint_islands, tints, list(hubs or ()), notes or {}))
        self.key("" if hubs is None else tr("hub"), "h", FAULT)

    def _paint_islands(
        self, tints: list[str], hubs: list[int], notes: Mapping[int, str], ax: Axes
    ) -> None:
        """Close neighbours shrink, so that none covers another. Long names go beside them."""
        layer, spots, names = Sketch(self.backdrop, self.aspect), self.spots, self.graph.names
        sizes = np.floor((2 * radii(spots)).clip(max=self.widest) * unit_of(ax)).clip(SMALLEST, 32)
        layer.dots(spots[hubs], FAULT, 1.5 * sizes[hubs], "h")
        layer.dots(spots, tints, sizes, edge=INK)
        long_names = names is not None and max(map(len, names)) > 3
        labels = np.array(range(len(spots)) if long_names or not names else names, dtype=str)
        widths = np.array([lettering.width(label) for label in labels])
        points = np.minimum(0.62 * sizes, 0.85 * sizes / widths).clip(max=16)
        inside = (sizes >= LEGIBLE) & (points >= (8 if names else 0))
        layer.labels(spots[inside], labels[inside], points[inside])
        if sizes.max() >= LEGIBLE and len(spots) <= MAX_NAMED:
            beside = {
                v: fill(self.graph.name(v), 12, break_long_words=False)
                for v in range(len(spots))
                if long_names or not inside[v]
            }
            reach = sizes / 2
            reach[hubs] *= 1.4
            self._write(layer, unit_of(ax), reach, beside, notes)
        layer.paint(ax)

    def _write(
        self,
        layer: Sketch,
        unit: float,
        reach: Points,
        names: Mapping[int, str],
        notes: Mapping[int, str],
    ) -> None:
        """Put each text where it hides least. All is in points; a box is x, y and half sides."""
        centres, lines = self.spots * unit, self.curves * unit
        low, high = np.array(self.box) * unit
        # Islands count as larger than they are, or a text near another would read as that one's.
        taken = np.column_stack([centres, reach + 4, reach + 4])
        along = np.linspace(lines[:, :-1], lines[:, 1:], 3, endpoint=False, axis=2)
        bridges = np.pad(along.reshape(-1, 48, 2), [(0, 0), (0, 0), (0, 2)], constant_values=2)
        small, large = np.clip(reach.max(), 10, 15), np.clip(1.25 * reach.max(), 11, 21)
        for texts, size, colour, plate in (
            (self.on_edges, small, INK, PAPER),
            (names, small, INK, PAPER),
            (notes, small if "=" in "".join(notes.values()) else large, PAPER, INK),
        ):
            choices = []
            for n, text in texts.items():
                half = lettering.plate(text).vertices.max(axis=0) * size
                if texts is self.on_edges:
                    tried, others = lines[n, STOPS], [taken, *np.delete(bridges, n, axis=0)]
                else:
                    away = (reach[n] + 2) * SIDES / np.linalg.norm(SIDES, axis=1)[:, None]
                    tried = (centres[n] + away + SIDES * half).clip(low + half, high - half)
                    # The shore may push a place back onto its own island, so that counts too.
                    own = [*centres[n], 0.75 * reach[n], 0.75 * reach[n]]
                    others = [own, np.delete(taken, n, axis=0), bridges.reshape(-1, 4)]
                choices.append((tried, half, _hidden(tried, half, np.vstack(others))))
            plates = np.full((len(texts), 4), NOWHERE)
            # A second round lets the first texts make way for the last.
            for n, (tried, half, hidden) in 2 * list(enumerate(choices)):
                plates[n] = NOWHERE
                plates[n] = *tried[(hidden + _hidden(tried, half, plates)).argmin()], *half
            taken = np.vstack([taken, plates])
            layer.labels(plates[:, :2] / unit, texts.values(), size, colour, plate)


def _hidden(places: Points, half: Points, boxes: Points) -> Points:
    """How much of these boxes a plate would cover at each place."""
    overlap = half + boxes[:, 2:] - abs(places[:, None] - boxes[:, :2])
    return np.asarray(overlap.clip(min=0).prod(axis=2).sum(axis=1))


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


def _shores(points: Points, scaled: bool) -> list[list[float]]:
    """Two corners of the sea that holds these points, and a scale bar if it is `scaled`."""
    low, high = points.min(axis=0), points.max(axis=0)
    extent = float((high - low).max()) or 3
    margin = 0.08 * extent if scaled else min(max(0.85, 0.05 * extent), 0.5 * extent)
    low, high = low - (margin, 1.8 * margin if scaled else margin), high + margin
    width, height = high - low
    half = np.array([max(width, height), max(height, width / 3.2)]) / 2
    return [((low + high) / 2 - half).tolist(), ((low + high) / 2 + half).tolist()]
