"""The explorers of lessons 1 and 2. Each runs the functions that it is handed.

Without arguments, they run the package's copy of the lessons' code on the lecture's inputs.
"""

from typing import Any

from numpy.typing import ArrayLike

from .. import draw, lecture, observe, validate
from ..bridges import bridges_and_hubs
from ..draw.islands import destroyed, placed
from ..draw.picture import Picture
from ..fast.depth import leaders_of
from ..generation import (
    Cave,
    Network,
    connect_islands,
    generate_cave,
    kruskal_tree,
    pairs_by_length,
    shuffled,
)
from ..graph import Graph
from ..locale import tr
from ..observe.tracer import Function
from ..worlds import random_islands
from .explorer import Explorer, choice, slider, switch, values_of

FEW_SEEDS = [0, 1, 2]  # for a web page


def caves(rows: int = 6, columns: int = 10, *, tree: Function = kruskal_tree) -> Explorer:
    """A cave by size, seed and extra passages, dug by `tree(count, walls)`."""
    rows, columns = validate.cave_size(rows, columns)

    def view(loops: int, seed: int, rows: int, columns: int, passages: bool) -> Picture:
        spare = (rows - 1) * (columns - 1)
        plan = generate_cave(rows, columns, seed=seed, loops=min(loops, spare))
        walls = [(a, b) for a, b in plan.tried.tolist()]
        broken = observe.result_of(tree, rows * columns, walls)
        extra = plan.tried[plan.opened & ~plan.joined].tolist()
        cave = Cave.from_broken(rows, columns, [*broken, *extra])
        said = tr(
            "Rooms: {rooms}. Walls: {walls}. Broken: {broken} for the tree and {extra} for cycles. "
            "Components: {components}.",
            rooms=rows * columns,
            walls=cave.walls,
            broken=len(broken),
            extra=len(extra),
            components=cave.components,
        )
        if loops > spare:
            said = " ".join([said, tr("No wall is left to break.")])
        return draw.cave(cave, passages=passages).saying(said)

    explorer = Explorer(
        view,
        loops=slider(tr("cycles"), 0, 0, 45),
        seed=slider(tr("seed"), 0, 0, 99),
        rows=slider(tr("rows"), rows, 1, max(rows, 20)),
        columns=slider(tr("columns"), columns, 1, max(columns, 40)),
        passages=switch(tr("passages")),
    )
    explorer.recorded["seed"] = FEW_SEEDS
    return explorer


def networks(points: ArrayLike | None = None, *, tree: Function = kruskal_tree) -> Explorer:
    """Islands linked in each of the three ways; `tree(count, pairs)` makes the two trees."""
    given = validate.islands(lecture.islands() if points is None else points)
    count = len(given)

    def view(method: str, seed: int, islands: int) -> Picture:
        spots = random_islands(count, seed=islands) if islands else given
        by_length = pairs_by_length(spots.tolist())
        if method == "nearest":
            network = connect_islands(spots, method="nearest")
        else:
            pairs = shuffled(sorted(by_length), seed) if method == "random" else by_length
            network = Network.from_edges(spots, observe.result_of(tree, count, pairs))
        least = connect_islands(spots).length
        facts = {"n": len(network.edges), "share": network.length / least if least else 1}
        if network.components == 1:
            said = tr("Bridges: {n}. Connected, at {share:.0%} of the least length.", **facts)
        else:
            said = tr(
                "Bridges: {n}. Not connected, at {share:.0%} of a shortest tree's length.", **facts
            )
        return draw.network(network).saying(said)

    methods = {
        tr("to the nearest"): "nearest",
        tr("random tree"): "random",
        tr("Kruskal"): "kruskal",
    }
    explorer = Explorer(
        view,
        method=choice(tr("linking"), methods, "kruskal"),
        seed=slider(tr("tree seed"), lecture.RANDOM_TREE_SEED, 0, 999),
        islands=slider(tr("map seed"), 0, 0, 99),
    )
    explorer.recorded |= {"seed": [*FEW_SEEDS, lecture.RANDOM_TREE_SEED], "islands": FEW_SEEDS}
    return explorer


def sabotage(graph: Graph | None = None, layout: ArrayLike | None = None) -> Explorer:
    """A graph without one bridge or one island."""
    realm, spots = _realm(graph, layout)
    targets: dict[str, tuple[str, int]] = {}
    for n, (a, b) in enumerate(realm.edges):
        ends, twins = {"a": realm.name(a), "b": realm.name(b)}, realm.edges[:n].count((a, b))
        if twins:
            targets[tr("bridge {a}–{b}, number {n}", n=twins + 1, **ends)] = "bridge", n
        else:
            targets[tr("bridge {a}–{b}", **ends)] = "bridge", n
    for v in range(realm.vertex_count):
        targets[tr("island {v}", v=realm.name(v))] = "island", v

    def view(target: tuple[str, int]) -> Picture:
        kind, which = target
        if kind == "bridge":
            picture, left = destroyed(realm, spots, bridge=which), realm.without(which)
            splits = _groups(left) > _groups(realm)
            verdict = tr("The realm falls apart: this bridge is critical.")
        else:
            picture = destroyed(realm, spots, island=which)
            left = Graph(realm.vertex_count, [edge for edge in realm.edges if which not in edge])
            splits = _groups(left) - 1 > _groups(realm)  # the ruin itself is no group
            verdict = tr("The realm falls apart: this island is a hub.")
        return picture.saying(verdict if splits else tr("The rest holds together."))

    first = ("bridge", 6) if realm == lecture.crossings() else next(iter(targets.values()))
    return Explorer(view, target=choice(tr("destroy"), targets, first))


def roots(
    graph: Graph | None = None,
    layout: ArrayLike | None = None,
    *,
    search: Function = bridges_and_hubs,
) -> Explorer:
    """`search(graph, root)` from any root."""
    realm, spots = _realm(graph, layout)

    def view(root: int, unrolled: bool) -> Picture:
        found = observe.depth_first(search, realm, root)
        critical = ["–".join(map(realm.name, realm.edges[edge])) for edge in found.bridges]
        said = tr(
            "Checks: {checks}. Critical: {critical}. Hubs: {hubs}. Children of the root: {n}.",
            checks=found.checks,
            critical=", ".join(critical) or tr("none"),
            hubs=", ".join(map(realm.name, found.hubs)) or tr("none"),
            n=sum(root in realm.edges[edge] for edge in found.tree),
        )
        return draw.depth_first(realm, found, None if unrolled else spots).saying(said)

    root = slider(tr("root"), 0, 0, realm.vertex_count - 1)
    explorer = Explorer(view, root=root, unrolled=switch(tr("unrolled")))
    explorer.recorded["unrolled"] = values_of(explorer.controls["unrolled"])
    return explorer


def rockfalls(rows: int = 6, columns: int = 10, *, search: Function = bridges_and_hubs) -> Explorer:
    """A cave's critical passages, by `search(graph)`, as cycles are added."""
    rows, columns = validate.cave_size(rows, columns)

    def view(loops: int, seed: int) -> Picture:
        cave = generate_cave(rows, columns, seed=seed, loops=loops)
        bridges, hubs = observe.result_of(search, cave.to_graph())
        said = tr(
            "Extra walls broken: {loops}. Critical passages: {bridges}. Hub rooms: {hubs}.",
            loops=loops,
            bridges=len(bridges),
            hubs=len(hubs),
        )
        return draw.critical_passages(cave, bridges).saying(said)

    loops = slider(tr("extra walls"), 0, 0, (rows - 1) * (columns - 1))
    explorer = Explorer(view, loops=loops, seed=slider(tr("seed"), 0, 0, 99))
    explorer.recorded["seed"] = FEW_SEEDS
    return explorer


def _realm(graph: Graph | None, layout: ArrayLike | None) -> tuple[Graph, Any]:
    if graph is None:
        return lecture.crossings(), lecture.CROSSINGS_LAYOUT if layout is None else layout
    return graph, placed(graph, layout)


def _groups(graph: Graph) -> int:
    return len(set(leaders_of(graph)))
