"""The marks of a search, under the same names on a map and on a graph."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ...draw.cells import MapSketch, xy
from ...draw.palette import ANSWER, INK, MUTED, ON_STACK, PAPER, SEA, WORK
from ...draw.picture import Picture
from ...draw.placing import placed
from ...draw.sea import Sea
from ...draw.sketch import units
from ...graph import Graph
from ...grid import Cell
from ...locale import number, tr

ARROWS = {(0, -1): "<", (0, 1): ">", (-1, 0): "^", (1, 0): "v"}


class OnMap(MapSketch):
    def links(self, came_from: Mapping[Cell, Cell], label: str) -> None:
        for (down, across), marker in ARROWS.items():
            cells = [(r, c) for (r, c), to in came_from.items() if to == (r + down, c + across)]
            tips = xy(cells) + 0.47 * np.array([across, down])
            self.dots(tips, INK, units(0.24), marker, label if marker == "<" else "")

    def chosen(self, cells: Collection[Cell]) -> None:
        self.dots(xy(cells), ANSWER, units(0.45), ".", tr("in the result"))

    def coming(self, cells: Collection[Cell]) -> None:
        self.outline(cells, INK, 3)
        self.key(tr("next"), "s", "none")

    def table(
        self, name: str, values: dict[Cell, float], priorities: Any, path: Sequence[Cell]
    ) -> str:
        """Write a number on each cell, or its priority while it waits. Give the key to them."""
        self.dots(xy(path), PAPER, units(0.5))
        self.numbers(values | (priorities or {}), 0.38)
        if priorities is None:
            return tr("on cells: {name}", name=name)
        return tr("in circles: priority; others: {name}", name=name)

    def titled(self, title: str) -> Picture:
        return self.picture(title, tr("The map, with the cells looked at in amber."))


class OnGraph(Sea):
    def __init__(self, graph: Graph, layout: Any) -> None:
        super().__init__(graph, placed(graph, layout))
        self.colours = dict.fromkeys(range(graph.vertex_count), SEA)
        self.notes: dict[int, str] = {}
        self.bridges(self.edges, MUTED, 1.5)

    def worked(self, vertices: Collection[int], label: str) -> None:
        self.colours |= dict.fromkeys(vertices, ON_STACK)
        self.key(label, "o", ON_STACK)

    def frontier(self, vertices: Collection[int], label: str) -> None:
        self.colours |= dict.fromkeys(vertices, PAPER)
        self.key(label, "o", PAPER)

    def links(self, came_from: Mapping[int, int], label: str) -> None:
        self.bridges(self._cheapest(came_from.items()), WORK, 3.5, label)

    def way(self, path: Sequence[int], label: str) -> None:
        self.bridges(self._cheapest(pairwise(path)), ANSWER, 6, label)

    def chosen(self, vertices: Collection[int]) -> None:
        """Nothing shows that numbers which are no path stand for vertices."""

    def coming(self, vertices: Collection[int]) -> None:
        self.colours |= dict.fromkeys(vertices, WORK)
        self.key(tr("next"), "o", WORK)

    def places(self, vertices: Collection[int], marker: str, label: str, aside: bool) -> None:
        self.dots(self.spots[list(vertices)], ANSWER, 62 if marker == "*" else 42, marker, label)

    def table(self, name: str, values: dict[int, float], *_: Any) -> str:
        self.notes = {v: f"{name} = {number(value)}" for v, value in values.items()}
        return ""

    def titled(self, title: str) -> Picture:
        self.islands(self.colours, notes=self.notes)
        stamps = [
            tr("island {v} has {stamp}", v=self.graph.name(v), stamp=note)
            for v, note in sorted(self.notes.items())[:20]
        ]
        alt = tr("The search: {stamps}.", stamps=", ".join(stamps))
        return self.picture(title, alt if stamps else tr("The islands."))

    def _cheapest(self, steps: Any) -> list[int]:
        """For each step between two neighbours, the cheapest of their edges."""
        between = ([edge for to, edge in self.graph.adjacency[a] if to == b] for a, b in steps)
        return [min(edges, key=self.graph.costs.__getitem__) for edges in between if edges]
