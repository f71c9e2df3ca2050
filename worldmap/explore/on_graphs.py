"""The explorers of lessons 1 and 2. Each runs the functions that it is handed.

Without arguments, they run the package's copy of the lessons' code on the lecture's inputs.
"""

from typing import Any

from numpy.typing import ArrayLike

from .. import draw, lecture, observe, validate
from ..bridges import leaders_of
from ..draw.islands import destroyed
from ..draw.picture import Picture
from ..generation import Cave, Network, connect_islands, generate_cave
from ..graph import Graph, pairs_of, shuffled
from ..lessons.bridges import bridges_and_hubs
from ..lessons.generation import kruskal_tree, pairs_by_length
from ..locale import tr
from ..observe.answers import edges_in, verdicts_in
from ..observe.counts import result_of
from ..observe.tracer import Function
from ..worlds import random_islands
from .explorer import Explorer, choice, slider, switch
from .scenes.graphs import in_a_sentence, verdict_faults
from .scenes.scene import joined

FEW_SEEDS = [0, 1, 2]  # for a web page


def caves(rows: int = 6, columns: int = 10, *, tree: Function = kruskal_tree) -> Explorer:
    """A cave by size, seed and extra passages, dug by `tree(count, walls)`."""
    rows, columns = validate.cave_size(rows, columns)

    def view(loops: int, seed: int, rows: int, columns: int, passages: bool) -> Picture:
        spare = (rows - 1) * (columns - 1)
        plan = generate_cave(rows, columns, seed=seed, loops=min(loops, spare))
        walls, extra = list(pairs_of(plan.tried)), plan.tried[plan.opened & ~plan.joined].tolist()

        def dug(answer: Any) -> Cave:
            return Cave.from_broken(rows, columns, [*edges_in(answer, walls), *extra])

        cave = result_of(tree, rows * columns, list(walls), read=dug)
        said = tr(
            "Rooms: {rooms}. Walls: {walls}. Broken: {broken} for the tree and {extra} for cycles. "
            "Components: {components}.",
            rooms=rows * columns,
            walls=cave.walls,
            broken=cave.joined.sum(),
            extra=cave.broken - cave.joined.sum(),
            components=cave.components,
        )
        said = joined(said, tr("No wall is left to break.") if loops > spare else "")
        return draw.cave(cave, passages=passages).saying(said)

    return Explorer(
        view,
        loops=slider(tr("cycles"), 0, 0, 45),
        seed=slider(tr("seed"), 0, 0, 99),
        rows=slider(tr("rows"), rows, 1, max(rows, 20)),
        columns=slider(tr("columns"), columns, 1, max(columns, 40)),
        passages=switch(tr("passages")),
    ).recording(seed=FEW_SEEDS)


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

            def built(answer: Any) -> Network:
                return Network.from_edges(spots, edges_in(answer, pairs))

            network = result_of(tree, count, list(pairs), read=built)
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
    return Explorer(
        view,
        method=choice(tr("linking"), methods, "kruskal"),
        seed=slider(tr("tree seed"), lecture.RANDOM_TREE_SEED, 0, 999),
        islands=slider(tr("map seed"), 0, 0, 99),
    ).recording(seed=[*FEW_SEEDS, lecture.RANDOM_TREE_SEED], islands=FEW_SEEDS)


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
        picture, groups = destroyed(realm, spots, *target)
        if groups <= len(set(leaders_of(realm))):
            return picture.saying(tr("The rest holds together."))
        if target[0] == "bridge":
            return picture.saying(tr("The realm falls apart: this bridge is critical."))
        return picture.saying(tr("The realm falls apart: this island is a hub."))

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
        children = sum(root in realm.edges[edge] for edge in found.tree)
        said = joined(
            tr("Checks: {n}.", n=found.checks),
            in_a_sentence(realm, found),
            tr("Children of the root: {n}.", n=children) if found.entered else "",
            *verdict_faults(realm, found),
        )
        return draw.depth_first(realm, found, None if unrolled else spots).saying(said)

    root = slider(tr("root"), 0, 0, realm.vertex_count - 1)
    return Explorer(view, root=root, unrolled=switch(tr("unrolled"))).recording(unrolled=None)


def rockfalls(rows: int = 6, columns: int = 10, *, search: Function = bridges_and_hubs) -> Explorer:
    """A cave's critical passages, by `search(graph)`, as cycles are added."""
    rows, columns = validate.cave_size(rows, columns)

    def view(loops: int, seed: int) -> Picture:
        cave = generate_cave(rows, columns, seed=seed, loops=loops)
        graph = cave.to_graph()
        found = result_of(search, graph, read=lambda answer: verdicts_in(answer, graph))
        counts = {"loops": loops, "bridges": len(found.bridges)}
        said = [tr("Extra walls broken: {loops}. Critical passages: {bridges}.", **counts)]
        said += [tr("Hub rooms: {n}.", n=len(found.hubs))] if found.parts[1:] else []
        picture = draw.critical_passages(cave, found.bridges)
        return picture.saying(joined(*said, *verdict_faults(graph, found)))

    loops = slider(tr("extra walls"), 0, 0, (rows - 1) * (columns - 1))
    return Explorer(view, loops=loops, seed=slider(tr("seed"), 0, 0, 99)).recording(seed=FEW_SEEDS)


def _realm(graph: Graph | None, layout: ArrayLike | None) -> tuple[Graph, Any]:
    if graph is None:
        return lecture.crossings(), lecture.CROSSINGS_LAYOUT if layout is None else layout
    return graph, draw.placed(graph, layout)
