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
from .geometry import Box, Points, curves, radii, sea_box
from .palette import FAULT, FLOOR, GROUPS, INK, PAPER, SEA
from .sketch import Sketch, markers, strokes, unit_of, words

SMALLEST = 5  # points: a smaller island is hard to see
LEGIBLE = 13  # points: a smaller one has no room for its number
MAX_NAMED = 100  # islands; names beside more than this would hide the map
# Where writing may go, round its island: above, below, right, left, and then the corners.
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])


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
        """Islands with their numbers or names. One whose colour is None is left out."""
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
        if len(spots) <= MAX_NAMED and (texts := {v: rows for v, rows in beside.items() if rows}):
            reach = sizes / 2
            reach[hubs] *= 1.4
            on_lines = np.concatenate([np.empty((0, 2)), *self.curves])
            _write_beside(ax, spots, reach, on_lines, texts, min(max(0.5 * usual, 10), 13))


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


def _write_beside(
    ax: Axes,
    spots: Points,
    reach: Points,
    on_lines: Points,
    texts: Mapping[int, list[str]],
    size: float,
) -> None:
    """Put each island's rows of text on the side where they hide least. Lengths are in points."""
    unit, pitch = unit_of(ax), 1.15 * size
    centres = spots * unit
    low, high = np.array([ax.get_xlim(), ax.get_ylim()]).T * unit
    bridges = on_lines * unit
    taken, taken_half = centres, np.column_stack([reach, reach])  # boxes: middles, half sides
    places, rows, plates = [], [], []
    for v, text in texts.items():
        widths = [lettering.width(row) * size for row in text]
        half = np.array([max(widths) / 2 + 3, pitch * len(text) / 2])
        away = (reach[v] + 2) * SIDES / np.linalg.norm(SIDES, axis=1)[:, None]
        tried = (centres[v] + away + SIDES * half).clip(low + half, high - half)
        overlap = (half + taken_half - abs(tried[:, None] - taken)).clip(min=0).prod(axis=2)
        on_a_bridge = (abs(tried[:, None] - bridges) < half + 2).all(axis=2).any(axis=1)
        outside = (abs(tried[:, None] - centres) - half).clip(min=0)
        to_shore = np.linalg.norm(outside, axis=2) - reach
        by_another = to_shore.min(axis=1) < to_shore[:, v]  # it would read as that island's
        best = tried[(overlap.sum(axis=1) + 40 * on_a_bridge + 60 * by_another).argmin()]
        taken, taken_half = np.vstack([taken, best]), np.vstack([taken_half, half])
        for n, (row, width) in enumerate(zip(text, widths, strict=True)):
            middle = best + (0, pitch * ((len(text) - 1) / 2 - n))
            straight = np.array([max(width - 0.6 * pitch, 0.1) / 2, 0])
            places.append(middle / unit)
            rows.append(row)
            plates.append([(middle - straight) / unit, (middle + straight) / unit])
    strokes(ax, plates, PAPER, pitch, alpha=0.85)
    words(ax, places, rows, size)
