"""Caves, finished or half dug, and the parent links that keep their rooms in groups."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from ..bridges import components_of, find_critical
from ..generation import Cave
from ..graph import Edge, pairs_of
from ..locale import tr, tr_n
from .cells import CellSketch, cell_axes, xy
from .palette import ANSWER, FAULT, FLOOR, INK, MUTED, PAPER, SPARE, WORK
from .picture import Picture
from .sea import group_colours
from .sketch import Sketch, markers, unit_of, units, words

SEALED = "#E9A49F"  # FAULT, thinned so that walls show on it


class CaveSketch(CellSketch):
    """Walls are chosen by a mask over `cave.tried`."""

    def __init__(self, cave: Cave) -> None:
        self.cave, self.shape = cave, (cave.rows, cave.columns)
        super().__init__(partial(_floor, *self.shape), min(max(cave.columns / cave.rows, 1), 4))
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
        def paint(ax: Axes) -> None:
            if unit_of(ax) > 20:
                words(ax, self.centres, range(len(self.centres)), min(0.36 * unit_of(ax), 16))

        self.marks.append(paint)

    def picture(self, title: str, alt: str = "") -> Picture:
        self.outline(np.ones(self.shape, bool), INK, units(1 / 9, 1, 4), clip_on=False)
        size = {"rows": self.cave.rows, "columns": self.cave.columns}
        whole = tr("A cave of {rows} × {columns} rooms, seen from above.", **size)
        return super().picture(title, alt or whole)


def _floor(rows: int, columns: int, ax: Axes) -> None:
    cell_axes(ax, rows, columns)
    ax.set_facecolor(FLOOR)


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
        for left, right in pairwise(range(cave.columns)):
            x = (left + right) / 2
            corners.add_edges_from([("top", (x, -0.5)), ((x, cave.rows - 0.5), "bottom")])
        points = np.array(nx.shortest_path(corners, "top", "bottom")[1:-1])
        title, colour = tr("a barrier"), FAULT
    sketch.walls(~cave.opened, INK, label=tr("wall"))
    sketch.lines([points], colour, units(2 / 9, 2, 8), title)
    return sketch.picture(title)


def parents(parent: Sequence[int], edges: Sequence[Edge] | None = None) -> Picture:
    """Parent links as trees, each root on top. With `edges`, tinted as their cave is."""
    links = [(v, up) for v, up in enumerate(parent) if v != up]
    if not nx.is_directed_acyclic_graph(nx.DiGraph(links)):
        raise ValueError("the parent links run in a circle; a root must be its own parent")
    colours = group_colours(len(parent), links if edges is None else edges)
    place: dict[int, tuple[float, int]] = {}
    leaves = iter(range(len(parent)))

    def hang(v: int, depth: int) -> float:
        below = [hang(child, depth + 1) for child, up in links if up == v]
        place[v] = (sum(below) / len(below) if below else next(leaves)), depth
        return place[v][0]

    roots = [v for v, up in enumerate(parent) if v == up]
    for root in roots:
        hang(root, 0)
    right, bottom = np.max(list(place.values()), axis=0).tolist()

    def paint(ax: Axes) -> None:
        level = ax.bbox.height * 72 / ax.figure.dpi / (bottom + 1)  # points from row to row
        size = min(0.85 * unit_of(ax), 0.6 * level, 32)
        for v, point in place.items():
            markers(ax, point, colours[v], size, "s" if v in roots else "o", INK)
        words(ax, list(place.values()), list(place), min(0.62 * size, 16))

    def frame(ax: Axes) -> None:
        ax.set(xlim=(-0.6, right + 0.6), ylim=(bottom + 0.5, -0.5))
        ax.set_axis_off()

    sketch = Sketch(partial(frame), 1.45 if right > 1 else 0.9)
    arrows = [np.linspace(place[v], place[up], 3) for v, up in links]
    sketch.lines(arrows, INK, 1.5)
    sketch.arrowheads(arrows, INK, 3.5)
    sketch.marks.append(paint)
    sketch.key(tr("root: the group's name"), "s", PAPER)
    alt = tr(
        "Trees of parent links, with roots {roots}. The longest way to a root: {depth:g}.",
        roots=", ".join(map(str, roots)),
        depth=bottom,
    )
    return sketch.picture(tr("each room points to its parent"), alt)
