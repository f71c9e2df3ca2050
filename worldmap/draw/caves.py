"""Caves, finished or half dug, and the parent links that keep their rooms in groups."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Any

import networkx as nx
import numpy as np

from ..bridges import components_of, find_critical
from ..generation import Cave
from ..graph import Edge, pairs_of
from ..locale import tr, tr_n
from .cells import CellSketch, cell_axes, xy
from .palette import ANSWER, FAULT, FLOOR, INK, MUTED, PAPER, SPARE, WORK
from .picture import Picture
from .placing import hanging
from .sea import group_colours
from .sketch import Sketch, bare_axes, units

SEALED = "#E9A49F"  # FAULT, thinned so that walls show on it


class CaveSketch(CellSketch):
    """Walls are chosen by a mask over `cave.tried`."""

    def __init__(self, cave: Cave) -> None:
        self.cave, self.shape = cave, (cave.rows, cave.columns)
        floor = partial(cell_axes, range(cave.rows), range(cave.columns))
        super().__init__(floor, min(max(cave.columns / cave.rows, 1), 4))
        self.centres = xy(np.ndindex(self.shape))

    def among(self, walls: Iterable[Edge]) -> Any:
        chosen = {(min(wall), max(wall)) for wall in walls}
        return np.array([wall in chosen for wall in pairs_of(self.cave.tried)], dtype=bool)

    def ends_of(self, which: Any, reach: float = 0.5, along: bool = True) -> Any:
        """For each wall, a line through its middle: along it, or else from room to room."""
        a, b = self.centres[self.cave.tried[which].T]
        middle, half = (a + b) / 2, ((b - a)[:, ::-1] if along else b - a) * reach
        return np.stack([middle - half, middle + half], 1)

    def walls(self, which: Any, colour: str, scale: float = 1, label: str = "") -> None:
        self.lines(self.ends_of(which), colour, units(scale / 9, scale, 4 * scale), label)

    def passages(
        self, which: Any, colour: str, scale: float, label: str, reach: float = 0.5
    ) -> None:
        ends = self.ends_of(which, reach, along=False)
        self.lines(ends, colour, units(scale / 9, scale, 4 * scale), label)

    def tint(self, broken: Sequence[Edge]) -> None:
        colours = np.reshape(group_colours(len(self.centres), broken), self.shape)
        for colour in sorted(set(colours.flat) - {FLOOR}):
            self.shade(colours == colour, colour)

    def numbers(self) -> None:
        if max(2.4 * self.cave.rows, self.cave.columns) <= 33:  # there is room for them
            self.labels(self.centres, range(len(self.centres)), units(0.36, most=16))

    def picture(self, title: str, alt: str = "") -> Picture:
        self.outline(np.ones(self.shape, bool), INK, units(1 / 9, 1, 4), clip_on=False)
        size = {"rows": self.cave.rows, "columns": self.cave.columns}
        whole = tr("A cave of {rows} × {columns} rooms, seen from above.", **size)
        return super().picture(title, alt or whole)


def cave(cave: Cave, *, passages: bool = False) -> Picture:
    """The walls left standing; with `passages`, also the graph of the broken ones."""
    sketch = CaveSketch(cave)
    sketch.walls(~cave.opened, INK, 0.6 if passages else 1, tr("wall"))
    if passages:
        sketch.passages(cave.joined, ANSWER, 1, tr("passage of the tree"))
        sketch.dots(sketch.centres, ANSWER, units(0.3))
    if cave.broken > cave.joined.sum():
        sketch.passages(cave.opened & ~cave.joined, SPARE, 1.4, tr("extra passage: a cycle"))
    title = tr("{broken} of {walls} walls broken", broken=cave.broken, walls=cave.walls)
    return sketch.picture(title)


def sealed_rooms(cave: Cave) -> Picture:
    """The rooms that cannot be reached from the largest group."""
    sketch, cut_off = CaveSketch(cave), np.ones(cave.rows * cave.columns, bool)
    cut_off[max(components_of(cave.to_graph()), key=len)] = False
    sketch.shade(cut_off.reshape(sketch.shape), SEALED, label=tr("cut off"))
    sketch.walls(~cave.opened, INK, label=tr("wall"))
    title = tr("{broken} walls broken, rooms cut off: {n}", broken=cave.broken, n=cut_off.sum())
    return sketch.picture(title)


def mended(cave: Cave, walls: Sequence[Edge]) -> Picture:
    """The cave with these further walls broken, each given as its two rooms."""
    sketch = CaveSketch(cave)
    extra = sketch.among(walls)
    sketch.walls(~cave.opened & ~extra, INK, label=tr("wall"))
    sketch.passages(extra, ANSWER, 1.6, tr("newly broken"), reach=0.2)
    sketch.numbers()
    return sketch.picture(tr("{n} more broken", n=extra.sum()))


def critical_passages(cave: Cave, bridges: Sequence[int] | None = None) -> Picture:
    """The passages that one rockfall would close for good: `bridges` of `cave.to_graph()`."""
    if bridges is None:
        bridges = find_critical(cave.to_graph()).bridges
    sketch, critical = CaveSketch(cave), np.zeros(cave.walls, bool)
    critical[np.flatnonzero(cave.opened)[list(bridges)]] = True
    sketch.walls(~cave.opened, MUTED, 0.6)
    sketch.passages(cave.opened & ~critical, SPARE, 0.8, tr("passage on a cycle"))
    sketch.passages(critical, FAULT, 1.5, tr("critical passage"))
    title = tr("{n} of {passages} passages critical", n=critical.sum(), passages=cave.broken)
    return sketch.picture(title)


def groups(rows: int, columns: int, broken: Sequence[Edge]) -> Picture:
    """A cave with these walls broken, and its rooms tinted by group."""
    cave = Cave.from_broken(rows, columns, broken)
    sketch = CaveSketch(cave)
    sketch.tint(broken)
    sketch.walls(~cave.opened, INK, label=tr("wall"))
    sketch.numbers()
    title = tr_n(
        "{broken} walls broken: {n} group",
        "{broken} walls broken: {n} groups",
        cave.components,
        broken=cave.broken,
    )
    return sketch.picture(title)


def half_dug(
    cave: Cave, tried: Collection[Edge], broken: Sequence[Edge], latest: Edge | None
) -> Picture:
    """Some walls tried and some of those broken. The `latest` is amber until it is `tried`."""
    now = Cave.from_broken(cave.rows, cave.columns, broken)
    sketch = CaveSketch(now)
    judged, marked = sketch.among(tried), sketch.among([latest] if latest else [])
    sketch.tint(broken)
    sketch.walls(~judged & ~now.opened, MUTED, 0.6, tr("wall not yet tried"))
    sketch.walls(judged & ~now.opened, INK, label=tr("kept"))
    sketch.walls(marked & ~now.opened, INK, 2.6)
    sketch.walls(marked & ~now.opened & ~judged, WORK, 1.9, tr("being tried"))
    sketch.passages(marked & now.opened, ANSWER, 1.6, tr("just broken"), reach=0.2)
    sketch.numbers()
    title = tr_n(
        "{done} of {walls} walls tried: {n} group",
        "{done} of {walls} walls tried: {n} groups",
        now.components,
        done=len(tried),
        walls=now.walls,
    )
    return sketch.picture(title)


def way_or_barrier(cave: Cave) -> Picture:
    """A way from the left side to the right or, if there is none, the walls that bar it."""
    sketch, rooms = CaveSketch(cave), nx.Graph(cave.to_graph().edges)
    for first in range(0, cave.rows * cave.columns, cave.columns):
        rooms.add_edges_from([("left", first), (first + cave.columns - 1, "right")])
    if nx.has_path(rooms, "left", "right"):
        points = sketch.centres[nx.shortest_path(rooms, "left", "right")[1:-1]]
        title, colour = tr("a way across"), ANSWER
    else:
        corners = nx.Graph([(tuple(a), tuple(b)) for a, b in sketch.ends_of(~cave.opened)])
        for x in np.arange(0.5, cave.columns - 1):  # between two columns
            corners.add_edges_from([("top", (x, -0.5)), ((x, cave.rows - 0.5), "bottom")])
        points = np.array(nx.shortest_path(corners, "top", "bottom")[1:-1])
        title, colour = tr("a barrier"), FAULT
    sketch.walls(~cave.opened, INK, label=tr("wall"))
    sketch.lines([points], colour, units(2 / 9, 2, 8), title)
    return sketch.picture(title)


def parents(parent: Sequence[int], edges: Sequence[Edge] | None = None) -> Picture:
    """Parent links as trees, each root on top. With `edges`, tinted as their cave is."""
    links = {v: up for v, up in enumerate(parent) if v != up}
    trees = nx.DiGraph((links.get(v, "top"), v) for v in range(len(parent)))
    if not nx.is_tree(trees):
        raise ValueError("the parent links run in a circle; a root must be its own parent")
    spots = hanging(list(nx.dfs_preorder_nodes(trees, "top"))[1:], links)
    roots, (right, depth) = list(trees["top"]), np.ptp(spots, axis=0)
    aspect = 1.45 if right > 1 else 0.9
    level = (right + 1.2) / aspect / (depth + 1)  # from row to row, with a unit from leaf to leaf
    spots[:, 1] *= level
    box = [(-0.6, -(depth + 0.5) * level), (right + 0.6, 0.5 * level)]
    sketch, side = Sketch(partial(bare_axes, box, PAPER), aspect), min(0.85, 0.6 * level)
    colours = np.array(group_colours(len(parent), [*links.items()] if edges is None else edges))
    arrows = [np.linspace(spots[v], spots[up], 3) for v, up in links.items()]
    sketch.lines(arrows, INK, 1.5)
    sketch.arrowheads(arrows, INK, 3.5)
    for some, marker in (roots, "s"), (list(links), "o"):
        sketch.dots(spots[some], colours[some].tolist(), units(side, most=32), marker, edge=INK)
    sketch.labels(spots, range(len(parent)), units(0.62 * side, most=16))
    sketch.key(tr("root: the group's name"), "s", PAPER)
    alt = tr(
        "Trees of parent links, with roots {roots}. The longest way to a root: {depth:g}.",
        roots=", ".join(map(str, roots)),
        depth=depth,
    )
    return sketch.picture(tr("each room points to its parent"), alt)
