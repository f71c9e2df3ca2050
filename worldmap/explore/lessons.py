"""The explorers of the first four lessons. Every control starts at the lecture's value."""

from functools import lru_cache

from .. import draw, lecture
from ..bridges import find_critical
from ..draw.islands import destroyed
from ..draw.maps import price
from ..draw.picture import Picture
from ..fog import field_of_view, line
from ..generation import connect_islands, generate_cave
from ..grid import Cell, Grid
from ..pathfinding import find_path, label_components
from ..worlds import far_corners, random_islands, random_world
from .explorer import Explorer, choice, slider, switch

VIEW_METHODS = {"one way": "one_way", "symmetric": "symmetric", "shadowcasting": "shadowcast"}


def caves() -> Explorer:
    """A cave by size, seed and loops."""

    def view(rows: int, columns: int, seed: int, loops: int, passages: bool) -> Picture:
        spare = (rows - 1) * (columns - 1)
        cave = generate_cave(rows, columns, seed=seed, loops=min(loops, spare))
        return draw.cave(cave, passages=passages).saying(
            f"Rooms: {rows * columns}. Walls: {cave.walls}. Broken: {cave.joined.sum()} for the "
            f"tree and {min(loops, spare)} for loops. Components: {cave.components}."
            + " No wall is left to break."
            * (loops > spare)
        )

    return Explorer(
        view,
        rows=slider("rows", 6, 1, 20),
        columns=slider("columns", 10, 1, 40),
        seed=slider("seed", 0, 0, 99),
        loops=slider("loops", 0, 0, 45),
        passages=switch("passages"),
    )


def networks() -> Explorer:
    """Islands linked in each of the three ways."""

    def view(method: str, seed: int, islands: int) -> Picture:
        points = random_islands(9, seed=islands) if islands else lecture.islands()
        network, best = connect_islands(points, method=method, seed=seed), connect_islands(points)
        verdict = "connected" if network.components == 1 else "not connected"
        return draw.network(network).saying(
            f"{len(network.edges)} bridges for {len(points)} islands, {verdict}, "
            f"at {network.length / best.length:.0%} of Kruskal's length."
        )

    methods = {"to the nearest": "nearest", "random tree": "random", "Kruskal": "kruskal"}
    return Explorer(
        view,
        method=choice("linking", methods, "kruskal"),
        seed=slider("tree seed", lecture.RANDOM_TREE_SEED, 0, 999),
        islands=slider("map seed", 0, 0, 99),
    )


def sabotage() -> Explorer:
    """The crossings without one bridge or one island."""
    graph = lecture.crossings()
    targets = {
        f"bridge {a}–{b}" + ", the second" * ((a, b) in graph.edges[:n]): ("bridge", n)
        for n, (a, b) in enumerate(graph.edges)
    } | {f"island {v}": ("island", v) for v in range(graph.vertex_count)}
    found = find_critical(graph)

    def view(target: tuple[str, int]) -> Picture:
        kind, which = target
        splits = which in (found.bridges if kind == "bridge" else found.cut_vertices)
        name = "critical" if kind == "bridge" else "a hub"
        said = "The realm falls apart: this {} is {}." if splits else "The rest holds together."
        picture = destroyed(graph, lecture.CROSSINGS_LAYOUT, **{kind: which})
        return picture.saying(said.format(kind, name))

    return Explorer(view, target=choice("destroy", targets, targets["bridge 4–5"]))


def roots() -> Explorer:
    """The one-pass search from any root."""
    graph = lecture.crossings()

    def view(root: int, unrolled: bool) -> Picture:
        found = find_critical(graph, root=root)
        children = sum(found.came_by[to] == edge for to, edge in graph.adjacency[root])
        critical = ", ".join("{}–{}".format(*graph.edges[edge]) for edge in found.bridges)
        return draw.depth_first(
            graph, found, None if unrolled else lecture.CROSSINGS_LAYOUT
        ).saying(
            f"{found.checks} checks. Critical: {critical}. "
            f"Hubs: {', '.join(map(str, found.cut_vertices))}. Children of the root: {children}."
        )

    root = slider("root", 0, 0, graph.vertex_count - 1)
    return Explorer(view, root=root, unrolled=switch("unrolled"))


def rockfalls() -> Explorer:
    """A cave's critical passages as loops are added."""

    def view(loops: int, seed: int) -> Picture:
        cave = generate_cave(6, 10, seed=seed, loops=loops)
        found = find_critical(cave.to_graph())
        return draw.critical_passages(cave).saying(
            f"Loops: {loops}. Critical passages: {len(found.bridges)}. "
            f"Hub rooms: {len(found.cut_vertices)}. Checks: {found.checks}."
        )

    return Explorer(view, loops=slider("loops", 0, 0, 45), seed=slider("seed", 0, 0, 99))


def weights() -> Explorer:
    """Dijkstra beside A* with its heuristic weighted."""

    def view(weight: float, row: int, column: int, seed: int) -> Picture:
        (grid, start), goal = _world(seed), (row, column)
        plain, guided = (find_path(grid, start, goal, weight=w) for w in (0, weight))
        said = f"{plain.expanded} against {guided.expanded} expanded at weight {weight:g}"
        if not grid.passable[goal]:
            said = f"The goal {goal} is impassable, so there is no path and nothing to search."
        elif not plain.path:
            said += ". There is no path, and each walks the whole component to learn it."
        elif guided.cost == plain.cost:
            said += f". Both paths cost {plain.cost:g}."
        else:
            said += (
                f". The path costs {guided.cost:g}, {guided.cost / plain.cost - 1:.0%} over the "
                f"cheapest; the bound is {weight:g} × {plain.cost:g} = {weight * plain.cost:g}."
            )
        left = draw.search(grid, plain, start, goal, "Dijkstra")
        return (left | draw.search(grid, guided, start, goal, f"h × {weight:g}")).saying(said)

    return Explorer(
        view,
        weight=slider("weight", 1, 0, 5, 0.25),
        seed=slider("map seed", 0, 0, 99),
        row=slider("goal row", lecture.GOAL[0], 0, 19),
        column=slider("goal column", lecture.GOAL[1], 0, 19),
    )


def ford() -> Explorer:
    """A goal that a flood cuts off, with and without component labels."""

    def view(flooded: bool, weight: float, labels: bool) -> Picture:
        grid = lecture.flooded_world() if flooded else lecture.world()
        ends = lecture.START, lecture.GOAL
        known = label_components(grid) if labels else None
        found = find_path(grid, *ends, weight=weight, labels=known)
        said = "The ford is flooded" if flooded else "The ford is open"
        if labels:
            said = "The labels differ" if flooded else "The labels are equal, so the search runs"
        picture = draw.search(grid, found, *ends, f"h × {weight:g}")
        return picture.saying(f"{said}: {found.expanded} expanded, {price(found.cost)}.")

    return Explorer(
        view,
        flooded=switch("ford flooded", True),
        weight=slider("weight", 1, 0, 5, 0.25),
        labels=switch("labels first"),
    )


def views() -> Explorer:
    """The fog by radius, observer and method, with the line to one target traced."""
    grid = lecture.world()

    def view(radius: int, method: str, row: int, column: int, down: int, across: int) -> Picture:
        origin, target = (row, column), (down, across)
        seen = field_of_view(grid, origin, radius, method=method)
        lines = method != "shadowcast"
        traced = line(origin, target, symmetric=method == "symmetric") if lines else []
        in_range = max(abs(down - row), abs(across - column)) <= radius
        verdict = "visible" if seen.visible[target] else "hidden" if in_range else "out of range"
        return draw.fog(grid, seen, origin, radius, traced).saying(
            f"{seen.visible.sum()} of {seen.cells} cells visible, for {seen.line_cells} "
            f"{'line cells' if lines else 'cells looked at'}. The target {target} is {verdict}."
            + " The edge of the map cuts the square off."
            * (seen.cells < (2 * radius + 1) ** 2)
        )

    return Explorer(
        view,
        radius=slider("radius", lecture.RADIUS, 0, 19),
        row=slider("observer row", lecture.OBSERVER[0], 0, 19),
        column=slider("observer column", lecture.OBSERVER[1], 0, 19),
        method=choice("method", VIEW_METHODS, "one_way"),
        down=slider("target row", lecture.ARCHER[0], 0, 19),
        across=slider("target column", lecture.ARCHER[1], 0, 19),
    )


@lru_cache(maxsize=4)
def _world(seed: int) -> tuple[Grid, Cell]:
    """The map and the start: seed 0 stands for the lecture's."""
    if seed == 0:
        return lecture.world(), lecture.START
    grid = random_world(20, 20, seed=seed, roads=False)
    return grid, far_corners(grid)[0]
