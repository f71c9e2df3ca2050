"""Groups of vertices: their tints, and the parent links that union-find keeps them in."""

from collections.abc import Collection, Sequence
from functools import partial

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..fast.depth import leaders_of
from ..generation import Cave, UnionFind
from ..graph import Edge, Graph
from ..locale import tr, tr_n
from . import marks
from .islands import at_sea, curves, draw_islands, placed
from .layout import BARE, Key
from .palette import ANSWER, FLOOR, GROUPS, INK, MUTED, PAPER, WORK
from .picture import Picture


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


def forest(cave: Cave, done: int) -> Picture:
    """The parent links of union-find after `done` of a cave's walls."""
    groups = UnionFind(cave.rows * cave.columns)
    broken = [(a, b) for a, b in cave.tried[:done].tolist() if groups.union(a, b)]
    return parents(groups.parent, broken)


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
        size = min(0.85 * marks.unit(ax), 0.6 * level, 32)
        for v, up in links:
            arrow = {"arrowstyle": "-|>", "color": INK, "shrinkB": size / 2, "lw": 1.5}
            ax.annotate("", place[up], place[v], arrowprops=arrow)
        for v, point in place.items():
            marks.dots(ax, point, colours[v], size, "s" if v in roots else "o", INK)
        marks.labels(ax, list(place.values()), list(place), min(0.62 * size, 16))

    def frame(ax: Axes) -> None:
        ax.set(xlim=(-0.6, right + 0.6), ylim=(bottom + 0.5, -0.5))
        ax.set_axis_off()

    keys = (Key(tr("root: the group's name"), "s", PAPER),)
    alt = tr(
        "Trees of parent links, with roots {roots}. The longest way to a root: {depth:g}.",
        roots=", ".join(map(str, roots)),
        depth=bottom,
    )
    title = tr("each room points to its parent")
    return Picture.of(title, alt, partial(frame), paint, keys, 1.45 if right > 1 else 0.9, BARE)


def being_linked(
    offered: Graph,
    points: ArrayLike | None,
    tried: Collection[Edge],
    built: Sequence[Edge],
    latest: Edge | None,
) -> Picture:
    """Islands with the bridges built so far. The `latest` is amber until it is `tried`."""
    spots, count = placed(offered, points), offered.vertex_count
    shown = [*built] if latest is None or latest in built else [*built, latest]
    lines = curves(Graph(count, shown), spots)

    def paint(ax: Axes) -> None:
        marks.strokes(ax, lines[: len(built)], ANSWER, 3)
        if latest is not None and latest in built:
            marks.strokes(ax, [lines[shown.index(latest)]], ANSWER, 7)
        elif latest in tried:
            marks.strokes(ax, lines[-1:], MUTED, 3, linestyle="--")
        elif latest is not None:
            marks.strokes(ax, lines[-1:], WORK, 6)
        draw_islands(ax, spots, group_colours(count, built))

    keys = [Key(tr("built"), "-", ANSWER), Key(tr("being tried"), "-", WORK)]
    keys.append(Key(tr("just left out"), "--", MUTED))
    title = tr_n(
        "{built} built: {n} group",
        "{built} built: {n} groups",
        len(set(leaders_of(Graph(count, built)))),
        built=len(built),
    )
    alt = tr("The islands, tinted by group.")
    return at_sea(spots, title, alt, paint, keys, scaled=points is not None, lines=lines)
