"""Islands and the bridges between them."""

from collections.abc import Collection, Iterable, Sequence
from math import dist

import numpy as np
from numpy.typing import ArrayLike

from .. import validate
from ..bridges import components_of, find_critical, leaders_of
from ..generation import Network
from ..graph import Edge, Graph
from ..locale import number, tr, tr_n
from .geometry import Points, distances
from .palette import ANSWER, FAULT, GROUPS, INK, MUTED, PAPER, SEA, SPARE, WORK
from .picture import Picture
from .placing import placed
from .sea import Sea, group_colours

MAX_WAYS_OUT = 300  # more lines than this would only paint the sea grey
MAX_LISTED = 20


def network(network: Network, name: str = "") -> Picture:
    """Islands to scale, tinted by group when the bridges leave more than one."""
    sea = _to_scale(network, network.edges)
    sea.bridges(sea.edges, ANSWER, 3)
    sea.islands(_tints(sea.graph))
    title = tr_n(
        "length {length:g}, {n} group",
        "length {length:g}, {n} groups",
        network.components,
        length=round(network.length) if network.length >= 10 else float(f"{network.length:.2g}"),
    )
    return sea.picture(f"{name}\n{title}" if name else title, _described(sea.graph))


def half_linked(
    offered: Graph,
    points: ArrayLike | None,
    built: Sequence[Edge],
    latest: Edge | None,
    tried: bool,
) -> Picture:
    """Islands with the bridges built so far. The `latest` is amber until it is `tried`."""
    count, is_built = offered.vertex_count, tried and latest in built[-1:]
    shown = [*built] if latest is None or is_built else [*built, latest]
    sea = Sea(Graph(count, shown), placed(offered, points), scaled=points is not None)
    sea.bridges(range(len(built)), ANSWER, 3, tr("built"))
    sea.bridges([-1] if is_built else [], ANSWER, 7)
    sea.bridges([-1] if latest and not tried else [], WORK, 6, tr("being tried"))
    sea.bridges([-1] if tried and not is_built else [], MUTED, 3, tr("just left out"), dashed=True)
    sea.islands(dict(enumerate(group_colours(count, built))))
    groups = len(set(leaders_of(Graph(count, built))))
    title = tr_n("{built} built: {n} group", "{built} built: {n} groups", groups, built=len(built))
    return sea.picture(title, tr("The islands, tinted by group."))


def cut(network: Network, step: int) -> Picture:
    """The moment before Kruskal builds bridge `step`: one group, and every way out of it."""
    step = _checked_step(network, step)
    spots, (a, b) = network.points, network.edges[step]
    inside = components_of(Graph(len(spots), network.edges[:step]))[a]
    outside = sorted(set(range(len(spots))) - set(inside))
    count = len(inside) * len(outside)
    ways = [way for way in _shortest(spots, inside, outside, MAX_WAYS_OUT) if way != (a, b)]
    sea, drawn = _to_scale(network, [*network.edges[: step + 1], *ways]), tr("ways out of it")
    if count > MAX_WAYS_OUT:
        drawn = tr("the {n} shortest ways out", n=MAX_WAYS_OUT)
    sea.key(tr("one group"), "o", GROUPS[0])
    sea.bridges(sea.edges[step + 1 :], MUTED, 0.8, drawn, alpha=0.7)
    sea.bridges(range(step), ANSWER, 3, tr("built so far"))
    sea.bridges([step], WORK, 6, tr("the shortest"))
    sea.on_edges[step] = f"e = {_length(sea, step)}"
    if ways:
        sea.bridges([step + 1], INK, 2, tr("the next shortest"), dashed=True)
        sea.on_edges[step + 1] = _length(sea, step + 1)
    sea.islands(dict.fromkeys(inside, GROUPS[0]))
    title = tr_n(
        "{n:,} way out of the group; {a}–{b} is the shortest",
        "{n:,} ways out of the group; {a}–{b} is the shortest",
        count,
        a=a,
        b=b,
    )
    return sea.picture(title, tr("The group is islands {islands}.", islands=in_words(inside)))


def exchange(network: Network, step: int, rival: Edge | None = None) -> Picture:
    """A tree that has `rival` in place of bridge `step`, and the cycle that the two make.

    Without a `rival`, it takes a short way out of the group that can stand in, if there is one.
    """
    step = _checked_step(network, step)
    groups = components_of(Graph(len(network.points), network.edges[:step]))
    if rival is None:
        rival = _rival(network, step, groups)
    if rival is None:
        return cut(network, step).titled(tr("e is the only way out: every tree has it"))
    sea = _to_scale(network, [*network.edges, rival])
    cycle = sorted(set(sea.edges) - set(find_critical(sea.graph).bridges))
    added, closing = sea.graph.edge_name(step), sea.graph.edge_name(-1)
    if step not in cycle:
        raise ValueError(f"rival {closing} closes no cycle through bridge {added}; leave it out")
    first, second = (groups[v] for v in network.edges[step])
    inside = second if set(rival) & set(second) and not set(rival) & set(first) else first
    sea.on_edges = {step: f"e = {_length(sea, step)}", -1: f"e′ = {_length(sea, -1)}"}
    sea.key(tr("one group"), "o", GROUPS[0])
    sea.bridges(cycle, SPARE, 13, tr("the cycle"), alpha=0.45)
    sea.bridges(sea.edges, ANSWER, 3, tr("the rival tree"))
    sea.bridges([step], WORK, 6, tr("e, added"))
    sea.islands(dict.fromkeys(inside, GROUPS[0]))
    alt = tr("Adding {added} closes a cycle through {rival}.", added=added, rival=closing)
    return sea.picture(tr("the cycle leaves by e and returns by e′"), alt)


def crossings(
    graph: Graph,
    layout: ArrayLike | None = None,
    *,
    bridges: Collection[int] = (),
    hubs: Collection[int] = (),
    alarms: Collection[int] = (),
) -> Picture:
    """A graph as islands, with edges marked critical or as false alarms, and vertices as hubs."""
    sea, sentences = Sea(graph, placed(graph, layout)), [_described(graph)]
    sea.bridges(sea.edges, MUTED, 3)
    if bridges:
        sea.bridges(bridges, FAULT, 7, tr("critical bridge"))
        names = in_words(map(graph.edge_name, bridges))
        sentences.append(tr("Marked critical: {bridges}.", bridges=names))
    sea.islands(hubs=hubs or None)
    if hubs:
        sentences.append(tr("Hubs: {hubs}.", hubs=in_words(map(graph.name, hubs))))
    if alarms:
        sea.dots(sea.middles(alarms), PAPER, 24, "X", tr("false alarm"), edge=INK)
    return sea.picture("", " ".join(sentences))


def destroyed(graph: Graph, layout: ArrayLike | None, kind: str, which: int) -> tuple[Picture, int]:
    """What is left when a "bridge" or an "island" is gone, and how many groups that is."""
    sea, island = Sea(graph, placed(graph, layout)), which if kind == "island" else None
    gone = [which] if island is None else [edge for _, edge in graph.adjacency[island]]
    kept = [edge for edge in sea.edges if edge not in gone]
    left = Graph(graph.vertex_count, [graph.edges[edge] for edge in kept])
    count = len(set(leaders_of(left)) - {island})
    sea.bridges(kept, MUTED, 3)
    sea.bridges(gone, FAULT, 2, dashed=True)
    sea.islands(_tints(left, island))
    ruin = sea.middles(gone) if island is None else [sea.spots[island]]
    sea.dots(ruin, FAULT, 24, "X", tr("destroyed"))
    if island is None:
        name = tr("without bridge {name}", name=graph.edge_name(which))
    else:
        name = tr("without island {name}", name=graph.name(island))
    title = tr_n("{what}: {n} group", "{what}: {n} groups", count, what=name)
    return sea.picture(title, tr("The islands, tinted by group.")), count


def in_words(items: Iterable[object]) -> str:
    """The items as a sentence lists them, up to a number that can still be read out."""
    names = list(map(str, items))
    if len(names) > MAX_LISTED:
        return tr("{names} and more", names=", ".join(names[:MAX_LISTED]))
    return ", ".join(names) or tr("(none)")


def _to_scale(network: Network, edges: Sequence[Edge]) -> Sea:
    return Sea(Graph(len(network.points), edges), network.points, scaled=True)


def _length(sea: Sea, edge: int) -> str:
    return number(float(f"{dist(*sea.spots[list(sea.graph.edges[edge])]):.3g}"))


def _tints(graph: Graph, gone: int | None = None) -> dict[int, str]:
    """A tint for each vertex by its component, or none if there is only one."""
    leaders = {v: leader for v, leader in enumerate(leaders_of(graph)) if v != gone}
    place = {leader: n % len(GROUPS) for n, leader in enumerate(sorted(set(leaders.values())))}
    tints = {v: GROUPS[place[leader]] for v, leader in leaders.items() if len(place) > 1}
    return tints if gone is None else {**tints, gone: SEA}


def _described(graph: Graph) -> str:
    bridges = [graph.edge_name(edge) for edge in range(len(graph.edges))]
    if set(graph.costs) != {1}:
        bridges = [f"{name} ({number(c)})" for name, c in zip(bridges, graph.costs, strict=True)]
    return tr_n(
        "{n} island and the bridges {bridges}.",
        "{n} islands and the bridges {bridges}.",
        graph.vertex_count,
        bridges=in_words(bridges),
    )


def _checked_step(network: Network, step: int) -> int:
    if not len(network.edges):
        raise ValueError("this network has no bridge; it takes at least two islands")
    return validate.integer("step", step, 0, len(network.edges) - 1)


def _shortest(spots: Points, here: Sequence[int], there: Sequence[int], most: int) -> list[Edge]:
    """The shortest pairs of one island here and one there, shortest first."""
    order = distances(spots)[np.ix_(here, there)].argsort(axis=None, kind="stable")[:most]
    return [(here[n // len(there)], there[n % len(there)]) for n in order.tolist()]


def _rival(network: Network, step: int, groups: list[list[int]]) -> Edge | None:
    """Another way out of a group at one end of bridge `step`, to the far side of that bridge."""
    spots, ends = network.points, network.edges[step]
    sides = components_of(network.to_graph().without(step))
    for near, far in (ends, ends[::-1]):
        ways = [way for way in _shortest(spots, groups[near], sides[far], 20) if way != (near, far)]
        apart = [way for way in ways if not set(way) & set(ends)]  # these are easier to see
        if ways:
            return (apart or ways)[0]
    return None
