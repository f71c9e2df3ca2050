"""Islands and the bridges between them."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Protocol

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import validate
from ..bridges import components_of, find_critical
from ..fast.depth import leaders_of
from ..graph import Edge, Graph
from ..locale import later, tr, tr_n
from . import marks
from .geometry import Points, arc, curves, distances
from .layout import Key
from .palette import ANSWER, FAULT, FLOOR, GROUPS, INK, MUTED, PAPER, SPARE, WORK
from .picture import Picture
from .placing import placed
from .sea import at_sea, draw_islands, island_size

__all__ = [
    "VERDICT_KEYS",
    "Points",
    "arc",
    "at_sea",
    "crossings",
    "curves",
    "cut",
    "destroyed",
    "draw_islands",
    "edge_names",
    "exchange",
    "island_size",
    "linked",
    "network",
    "placed",
    "tints",
    "tree_of",
    "verdict_keys",
]

VERDICT_KEYS = (Key(later("critical bridge"), "-", FAULT), Key(later("hub"), "h", FAULT))
MAX_WAYS_OUT = 300  # more lines than this would only paint the sea grey
MAX_LISTED = 20


class Linked(Protocol):
    """What the pictures need of `connect_islands`' result."""

    @property
    def points(self) -> ArrayLike: ...
    @property
    def edges(self) -> Sequence[Edge]: ...
    @property
    def length(self) -> float: ...
    @property
    def components(self) -> int: ...


def verdict_keys() -> list[Key]:
    """The legend's entries for a critical bridge and a hub, in the reader's language."""
    return [key._replace(label=tr(key.label)) for key in VERDICT_KEYS]


def network(network: Linked, name: str = "") -> Picture:
    """Islands to scale, tinted by group when the bridges leave more than one."""
    title = tr_n(
        "length {length:g}, {n} group",
        "length {length:g}, {n} groups",
        network.components,
        length=round(network.length) if network.length >= 10 else float(f"{network.length:.2g}"),
    )
    return linked(network.points, network.edges).titled(f"{name}\n{title}" if name else title)


def linked(
    points: ArrayLike, edges: Sequence[Sequence[int]], names: Sequence[str] | None = None
) -> Picture:
    """Islands to scale with these bridges."""
    spots = np.asarray(points, dtype=float)
    graph = Graph(len(spots), edges, names)
    lines = curves(graph, spots)

    def paint(ax: Axes) -> None:
        marks.strokes(ax, lines, ANSWER, _thinned(3, spots))
        draw_islands(ax, spots, tints(graph), names=graph.names)

    return at_sea(spots, "", _described(graph), paint, scaled=True, lines=lines)


def tree_of(graph: Graph, kept: Sequence[Sequence[int]]) -> Picture:
    """A graph with some of its edges picked out."""
    spots = placed(graph, None)
    left = Counter(map(frozenset, graph.edges)) - Counter(map(frozenset, kept))
    lines = curves(Graph(len(spots), [*kept, *((min(e), max(e)) for e in left.elements())]), spots)

    def paint(ax: Axes) -> None:
        marks.strokes(ax, lines[len(kept) :], MUTED, 2)
        marks.strokes(ax, lines[: len(kept)], ANSWER, 4)
        draw_islands(ax, spots, [FLOOR] * len(spots), names=graph.names)

    keys = [Key(tr("taken"), "-", ANSWER), Key(tr("left out"), "-", MUTED)]
    alt = tr("A graph with {n} of its edges taken.", n=len(kept))
    return at_sea(spots, "", alt, paint, keys, lines=lines)


def cut(network: Linked, step: int) -> Picture:
    """The moment before Kruskal builds bridge `step`: one group, and every way out of it."""
    step = _checked_step(network, step)
    spots, (a, b) = np.asarray(network.points, dtype=float), network.edges[step]
    inside = components_of(Graph(len(spots), network.edges[:step]))[a]
    outside = sorted(set(range(len(spots))) - set(inside))
    count = len(inside) * len(outside)
    ways = [way for way in _shortest(spots, inside, outside, MAX_WAYS_OUT) if way != (a, b)]
    lines = curves(Graph(len(spots), [*network.edges[: step + 1], *ways]), spots)

    def paint(ax: Axes) -> None:
        marks.strokes(ax, lines[step + 1 :], MUTED, 0.8, alpha=0.7)
        marks.strokes(ax, lines[:step], ANSWER, _thinned(3, spots))
        marks.strokes(ax, [lines[step]], WORK, 6)
        draw_islands(ax, spots, _one_group(inside, len(spots)))

    drawn = tr("ways out of it")
    if count > MAX_WAYS_OUT:
        drawn = tr("the {n} shortest ways out", n=MAX_WAYS_OUT)
    keys = [Key(tr("one group"), "o", GROUPS[0]), Key(tr("built so far"), "-", ANSWER)]
    keys += [Key(drawn, "-", MUTED), Key(tr("the shortest"), "-", WORK)]
    title = tr_n(
        "{n:,} way out of the group; {a}–{b} is the shortest",
        "{n:,} ways out of the group; {a}–{b} is the shortest",
        count,
        a=a,
        b=b,
    )
    alt = tr("The group is islands {islands}.", islands=_listed([str(v) for v in inside]))
    return at_sea(spots, title, alt, paint, keys, scaled=True, lines=lines)


def exchange(network: Linked, step: int, rival: Edge | None = None) -> Picture:
    """A tree that has `rival` in place of bridge `step`, and the cycle that the two make.

    Without a `rival`, it takes a short way out of the group that can stand in.
    """
    step = _checked_step(network, step)
    spots = np.asarray(network.points, dtype=float)
    groups = components_of(Graph(len(spots), network.edges[:step]))
    if rival is None:
        rival = _rival(Graph(len(spots), network.edges), spots, step, groups)
    graph = Graph(len(spots), [*network.edges, rival])
    off_cycle, lines = set(find_critical(graph).bridges), curves(graph, spots)
    added, closing = edge_names(graph, [step]), edge_names(graph, [-1])
    if step in off_cycle:
        raise ValueError(f"rival {closing} closes no cycle through bridge {added}; leave it out")
    first, second = (groups[v] for v in network.edges[step])
    inside = second if set(rival) & set(second) and not set(rival) & set(first) else first

    def paint(ax: Axes) -> None:
        cycle = [line for n, line in enumerate(lines) if n not in off_cycle]
        marks.strokes(ax, cycle, SPARE, 13, alpha=0.45)
        marks.strokes(ax, lines, ANSWER, _thinned(3, spots))
        marks.strokes(ax, [lines[step]], WORK, 6)
        draw_islands(ax, spots, _one_group(inside, len(spots)))
        centre = np.concatenate(cycle).mean(axis=0)
        for line, label in ((lines[step], "e"), (lines[-1], "e′")):
            aside = (line[9] - line[7])[::-1] * (-1, 1)
            aside *= 17 / marks.unit(ax) / max(float(np.linalg.norm(aside)), 1e-300)
            outward = aside if aside @ (line[8] - centre) > 0 else -aside
            marks.labels(ax, [line[8] + outward], [label], 17)

    keys = [Key(tr("one group"), "o", GROUPS[0]), Key(tr("the rival tree"), "-", ANSWER)]
    keys += [Key(tr("e, added"), "-", WORK), Key(tr("the cycle"), "-", SPARE)]
    title = tr("the cycle leaves by e and returns by e′")
    alt = tr("Adding {added} closes a cycle through {rival}.", added=added, rival=closing)
    return at_sea(spots, title, alt, paint, keys, scaled=True, lines=lines)


def crossings(
    graph: Graph,
    layout: ArrayLike | None = None,
    *,
    bridges: Collection[int] = (),
    hubs: Collection[int] = (),
    alarms: Collection[int] = (),
) -> Picture:
    """A graph as islands, with edges marked critical or as false alarms, and vertices as hubs."""
    spots = placed(graph, layout)
    lines = curves(graph, spots)

    def paint(ax: Axes) -> None:
        marks.strokes(ax, lines, MUTED, _thinned(3, spots))
        marks.strokes(ax, [lines[edge] for edge in bridges], FAULT, _thinned(7, spots))
        draw_islands(ax, spots, [FLOOR] * len(spots), hubs, names=graph.names)
        marks.dots(ax, [lines[edge][8] for edge in alarms], PAPER, 24, "X", INK)

    sentences, keys = [_described(graph)], []
    critical_key, hub_key = verdict_keys()
    if bridges:
        sentences.append(tr("Marked critical: {bridges}.", bridges=edge_names(graph, bridges)))
        keys.append(critical_key)
    if hubs:
        sentences.append(tr("Hubs: {hubs}.", hubs=_listed([graph.name(v) for v in hubs])))
        keys.append(hub_key)
    if alarms:
        keys.append(Key(tr("false alarm"), "X", PAPER))
    return at_sea(spots, "", " ".join(sentences), paint, keys, lines=lines)


def destroyed(
    graph: Graph, layout: ArrayLike | None, *, bridge: int | None = None, island: int | None = None
) -> Picture:
    """What is left, tinted by group, when one bridge or one island is gone."""
    spots = placed(graph, layout)
    lines = curves(graph, spots)
    gone = [n for n, edge in enumerate(graph.edges) if n == bridge or island in edge]
    left = Graph(len(spots), [edge for n, edge in enumerate(graph.edges) if n not in gone])
    standing = [v for v in range(len(spots)) if v != island]
    count = len(set(leaders_of(left)) - {island})
    colours = tints(left, standing)

    def paint(ax: Axes) -> None:
        marks.strokes(ax, [line for n, line in enumerate(lines) if n not in gone], MUTED, 3)
        marks.strokes(ax, [lines[n] for n in gone], FAULT, 2, linestyle=":")
        draw_islands(ax, spots, colours, only=standing, names=graph.names)
        ruins = [spots[island]] if island is not None else [lines[n][8] for n in gone]
        marks.dots(ax, ruins, FAULT, 24, "X")

    if island is not None:
        title = tr_n(
            "without island {v}: {n} group",
            "without island {v}: {n} groups",
            count,
            v=graph.name(island),
        )
    else:
        title = tr_n(
            "without bridge {bridge}: {n} group",
            "without bridge {bridge}: {n} groups",
            count,
            bridge=edge_names(graph, gone),
        )
    keys = [Key(tr("destroyed"), "X", FAULT)]
    return at_sea(spots, title, tr("The islands, tinted by group."), paint, keys, lines=lines)


def tints(graph: Graph, among: Sequence[int] | None = None) -> list[str]:
    """A tint for each vertex by its component, or none if there is only one."""
    first = leaders_of(graph)
    names = sorted({first[v] for v in (range(len(first)) if among is None else among)})
    tint = {name: GROUPS[n % len(GROUPS)] for n, name in enumerate(names) if len(names) > 1}
    return [tint.get(name, FLOOR) for name in first]


def edge_names(graph: Graph, edges: Collection[int]) -> str:
    """The edges of these indices as a sentence lists them: `0–1, 4–5`."""
    return _listed(["–".join(map(graph.name, graph.edges[edge])) for edge in edges])


def _listed(names: Sequence[str]) -> str:
    if len(names) > MAX_LISTED:
        return tr("{names} and more", names=", ".join(names[:MAX_LISTED]))
    return ", ".join(names) or tr("(none)")


def _described(graph: Graph) -> str:
    return tr_n(
        "{n} island and the bridges {bridges}.",
        "{n} islands and the bridges {bridges}.",
        graph.vertex_count,
        bridges=edge_names(graph, range(len(graph.edges))),
    )


def _thinned(width: float, spots: Points) -> float:
    """A line's width, less where the islands are only dots."""
    return width if len(spots) <= 100 else width / 2.5


def _one_group(group: Sequence[int], count: int) -> list[str]:
    members = set(group)
    return [GROUPS[0] if v in members else FLOOR for v in range(count)]


def _checked_step(network: Linked, step: int) -> int:
    if not len(network.edges):
        raise ValueError("this network has no bridge; it takes at least two islands")
    return validate.integer("step", step, 0, len(network.edges) - 1)


def _shortest(spots: Points, here: Sequence[int], there: Sequence[int], most: int) -> list[Edge]:
    """The shortest pairs of one island here and one there, shortest first."""
    order = distances(spots)[np.ix_(here, there)].argsort(axis=None, kind="stable")[:most]
    return [(here[n // len(there)], there[n % len(there)]) for n in order.tolist()]


def _rival(tree: Graph, spots: Points, step: int, groups: list[list[int]]) -> Edge:
    """Another way out of a group at one end of bridge `step`, to the far side of that bridge."""
    sides, ends = components_of(tree.without(step)), tree.edges[step]
    for near, far in (ends, ends[::-1]):
        ways = [way for way in _shortest(spots, groups[near], sides[far], 20) if way != (near, far)]
        apart = [way for way in ways if not set(way) & set(ends)]  # these are easier to see
        if ways:
            return (apart or ways)[0]
    raise ValueError(f"no other bridge can stand in for {edge_names(tree, [step])}")
