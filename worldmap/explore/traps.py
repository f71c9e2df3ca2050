"""An explorer for each of the six traps: the wrong version, beside the right one."""

import numpy as np

from .. import draw, lecture, pitfalls
from ..bridges import find_critical
from ..draw.maps import price
from ..draw.picture import Picture
from ..fog import line, sees
from ..generation import connect_islands, generate_cave
from ..graph import Graph
from ..grid import Grid
from ..pathfinding import find_path, label_components
from ..worlds import random_islands
from .explorer import Explorer, choice, slider


def trap_chance() -> Explorer:
    """Trap 1: walls broken by coin toss."""

    def view(chance: float, seed: int) -> Picture:
        cave = pitfalls.wrong_cave_by_chance(6, 10, seed=seed, chance=chance)
        tree = generate_cave(6, 10, seed=seed)
        return draw.sealed_rooms(cave).saying(
            f"Components: {cave.components}, with {cave.broken} walls broken. "
            f"Kruskal breaks {tree.broken} and leaves {tree.components}."
        )

    return Explorer(view, chance=slider("chance", 0.5, 0, 1, 0.05), seed=slider("seed", 0, 0, 99))


def trap_nearest() -> Explorer:
    """Trap 2: each island linked to its nearest."""

    def view(count: int, seed: int) -> Picture:
        points = random_islands(count, seed=seed) if seed else lecture.islands()[:count]
        wrong, right = pitfalls.wrong_link_to_nearest(points), connect_islands(points)
        return (draw.network(wrong, "nearest") | draw.network(right, "Kruskal")).saying(
            f"Bridges needed for {len(points)} islands: {len(right.edges)}. "
            f"Built by linking to the nearest: {len(wrong.edges)}."
            + " The lecture's map has no more islands: try another seed."
            * (count > len(points))
        )

    return Explorer(view, count=slider("islands", 9, 2, 20), seed=slider("map seed", 0, 0, 99))


def trap_parent() -> Explorer:
    """Trap 3: the search that skips its parent vertex, on a doubled crossing."""
    edges = list(dict.fromkeys(lecture.crossings().edges))

    def view(doubled: tuple[int, int]) -> Picture:
        graph = Graph(lecture.crossings().vertex_count, [*edges, doubled])
        wrong, right = pitfalls.wrong_bridges_skipping_vertex(graph), find_critical(graph).bridges
        false = [edge for edge in wrong if edge not in right]
        alarms = ", ".join("{}–{}".format(*graph.edges[edge]) for edge in false)
        picture = draw.crossings(graph, lecture.CROSSINGS_LAYOUT, bridges=wrong, alarms=false)
        return picture.titled("what the wrong version calls critical").saying(
            f"It reports {len(wrong)} critical bridges, and there are {len(right)}. "
            f"False alarm: {alarms or 'none, as this crossing had a way round it anyway'}."
        )

    crossings = {f"{a}–{b}": (a, b) for a, b in edges}
    return Explorer(view, doubled=choice("doubled crossing", crossings, edges[0]))


def trap_typical() -> Explorer:
    """Trap 4: a heuristic priced by the typical cell, as the road gets cheaper."""
    base, ends = lecture.detour(), lecture.DETOUR_ENDS

    def view(road: float) -> Picture:
        grid = Grid.from_costs(np.where(base.symbols == "=", road, base.costs))
        wrong, right = pitfalls.wrong_path_by_typical_cell(grid, *ends), find_path(grid, *ends)
        dearer = wrong.cost > right.cost + 1e-9
        left = draw.route(base, wrong.path, *ends, dearer).titled(f"typical: {price(wrong.cost)}")
        best = draw.route(base, right.path, *ends).titled(f"cheapest: {price(right.cost)}")
        loss = f"pay {wrong.cost / right.cost - 1:.0%} too much" if dearer else "lose nothing"
        picture = (left | best).relabelled("road 0.5", f"road {road:g}")
        return picture.saying(f"With the road at {road:g}, the troops {loss}.")

    return Explorer(view, road=slider("road cost", 0.5, 0.1, 1, 0.1))


def trap_cut_off() -> Explorer:
    """Trap 5: a search for each click on the far side of the water."""
    grid = lecture.flooded_world()
    labels = label_components(grid)
    beyond = [(r, c) for r, c in np.argwhere(labels == labels[lecture.GOAL])[::-1].tolist()]

    def view(clicks: int) -> Picture:
        goals = beyond[:clicks]
        wrong = pitfalls.wrong_search_on_every_click(grid, lecture.START, goals)
        right = [find_path(grid, lecture.START, goal, labels=labels) for goal in goals]
        work = [sum(found.expanded for found in searches) for searches in (wrong, right)]
        return draw.search(grid, wrong[-1], lecture.START, goals[-1], f"click {clicks}").saying(
            f"Expanded so far: {work[0]} by searching, {work[1]} by asking the labels first."
        )

    return Explorer(view, clicks=slider("clicks", 1, 1, len(beyond)))


def trap_one_way() -> Explorer:
    """Trap 6: the line drawn from whoever looks."""
    grid, scout = lecture.world(), lecture.OBSERVER

    def view(row: int, column: int) -> Picture:
        archer = row, column
        shoots = pitfalls.wrong_sees_one_way(grid, archer, scout)
        spotted = pitfalls.wrong_sees_one_way(grid, scout, archer)
        said = "Both agree." if shoots == spotted else "Unfair: only one of them sees the other."
        fair = "both see" if sees(grid, archer, scout) else "neither sees"
        picture = draw.line(grid, line(archer, scout)) | draw.line(grid, line(scout, archer))
        return picture.saying(f"{said} With the symmetric line, {fair}.")

    return Explorer(
        view,
        row=slider("archer row", lecture.ARCHER[0], 0, 19),
        column=slider("archer column", lecture.ARCHER[1], 0, 19),
    )
