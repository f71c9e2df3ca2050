"""An explorer for each of the six traps. Each runs the joker's code, or your repair of it."""

from functools import cache, partial
from math import inf, isclose

import numpy as np

from .. import draw, lecture, observe, validate
from ..bridges import find_critical
from ..draw.maps import cost_text
from ..draw.picture import Picture
from ..generation import Cave, Network, connect_islands
from ..graph import Edge, Graph
from ..grid import Grid
from ..lessons import pitfalls
from ..locale import tr
from ..observe.answers import verdicts_in
from ..observe.counts import reads_of, result_of
from ..observe.inputs import NEIGHBOURS
from ..observe.tracer import Function
from ..pathfinding import Search, find_path, label_components
from ..pitfalls import wrong_cave_by_chance
from ..worlds import random_islands
from .explorer import Explorer, choice, slider
from .on_graphs import FEW_SEEDS
from .on_maps import looked_along


def trap_chance(dig: Function | None = None, seed: int = 0) -> Explorer:
    """Trap 1: the walls that `dig(rows, columns, seed, chance)` breaks."""

    def view(chance: float, seed: int) -> Picture:
        if dig is None:
            cave = wrong_cave_by_chance(6, 10, seed=seed, chance=chance)
        else:
            cave = result_of(dig, 6, 10, seed, chance, read=partial(Cave.from_broken, 6, 10))
        said = tr(
            "Components: {components}. Walls broken: {broken}; a spanning tree needs {needed}.",
            components=cave.components,
            broken=cave.broken,
            needed=cave.rows * cave.columns - 1,
        )
        return draw.sealed_rooms(cave).saying(said)

    chance = slider(tr("chance"), 0.5, 0, 1, 0.05)
    seeds = slider(tr("seed"), validate.integer("seed", seed, 0, 99), 0, 99)
    return Explorer(view, chance=chance, seed=seeds).recording(seed=FEW_SEEDS)


def trap_nearest(link: Function = pitfalls.joker_network) -> Explorer:
    """Trap 2: the bridges that `link(points)` builds, beside Kruskal's."""

    def view(count: int, seed: int) -> Picture:
        points = lecture.islands()[:count]
        if seed or count > len(points):
            points = random_islands(count, seed=seed)
        built = result_of(link, points.tolist(), read=partial(Network.from_edges, points))
        right = connect_islands(points)
        said = tr(
            "Islands: {islands}. Bridges needed: {needed}. Built by the joker: {built}.",
            islands=len(points),
            needed=len(right.edges),
            built=len(built.edges),
        )
        picture = draw.network(built, tr("the joker")) | draw.network(right, tr("Kruskal"))
        return picture.saying(said)

    count, seed = slider(tr("islands"), 9, 2, 20), slider(tr("map seed"), 0, 0, 99)
    return Explorer(view, count=count, seed=seed).recording(seed=FEW_SEEDS)


def trap_parent(search: Function = pitfalls.joker_bridges) -> Explorer:
    """Trap 3: the edges that `search(graph)` calls critical, with one crossing doubled."""
    edges = list(dict.fromkeys(lecture.crossings().edges))

    def view(doubled: Edge) -> Picture:
        graph = Graph(lecture.crossings().vertex_count, [*edges, doubled])
        claimed = result_of(search, graph, read=lambda answer: verdicts_in(answer, graph)).bridges
        right = find_critical(graph).bridges
        false = [edge for edge in claimed if edge not in right]
        said = tr(
            "Critical bridges reported: {claimed}. There are {right}. False alarms: {alarms}.",
            claimed=len(claimed),
            right=len(right),
            alarms=", ".join(map(graph.edge_name, false)) or tr("none"),
        )
        picture = draw.crossings(graph, lecture.CROSSINGS_LAYOUT, bridges=claimed, alarms=false)
        return picture.titled(tr("what the joker calls critical")).saying(said)

    crossings = {f"{a}–{b}": (a, b) for a, b in edges}
    return Explorer(view, doubled=choice(tr("doubled crossing"), crossings, edges[0]))


def trap_typical(search: Function = pitfalls.joker_path) -> Explorer:
    """Trap 4: the path of `search(grid, start, goal)` beside a cheapest, by the road's cost."""
    base, ends = lecture.detour(), lecture.DETOUR_ENDS

    def view(road: float) -> Picture:
        grid = Grid.from_costs(np.where(base.symbols == "=", road, base.costs))
        found, right = observe.search(search, grid, *ends), find_path(grid, *ends)
        wrong = not isclose(found.cost, right.cost)
        facts = {"road": road, "over": found.cost / right.cost - 1}
        said = tr("With the road at {road:g}, the troops lose nothing.", **facts)
        if wrong:
            said = tr("With the road at {road:g}, the troops pay {over:.0%} too much.", **facts)
        said = said if found.path else tr("The search finds no path, although there is one.")
        left = draw.route(base, found.path, *ends, wrong)
        left = left.titled(tr("the joker: {cost}", cost=cost_text(found.cost)))
        best = draw.route(base, right.path, *ends)
        best = best.titled(tr("cheapest: {cost}", cost=cost_text(right.cost)))
        old = tr("{terrain} {cost:g}", terrain=tr("road"), cost=base.cheapest)
        new = tr("{terrain} {cost:g}", terrain=tr("road"), cost=road)
        return (left | best).relabelled(old, new).saying(said)

    return Explorer(view, road=slider(tr("road cost"), 0.5, 0.1, 1, 0.1))


def trap_cut_off(answer: Function = pitfalls.joker_clicks) -> Explorer:
    """Trap 5: the work of `answer(grid, start, clicks)`, for clicks beyond the water."""
    grid = lecture.flooded_world()
    labels = label_components(grid)
    beyond = [cell for cell in grid.cells()[::-1] if labels[cell] == labels[lecture.GOAL]]

    @cache
    def view(clicks: int) -> Picture:
        expanded = reads_of(answer, (grid, lecture.START, beyond[:clicks]))[1][NEIGHBOURS]
        picture = draw.search(grid, Search([], inf, 0, expanded), lecture.START, beyond[clicks - 1])
        said = tr(
            "Expanded so far: {n}. Labelling the whole map expands {land}, and only once.",
            n=len(expanded),
            land=grid.passable.sum(),
        )
        return picture.titled(tr("click {n}", n=clicks)).saying(said)

    return Explorer(view, clicks=slider(tr("clicks"), 1, 1, 8))


def trap_one_way(sees: Function = pitfalls.joker_sees) -> Explorer:
    """Trap 6: the cells that `sees(grid, a, b)` looks at, from each end."""
    grid, scout = lecture.world(), lecture.OBSERVER

    def view(row: int, column: int) -> Picture:
        archer = row, column
        shoots, his = looked_along(sees, grid, archer, scout)
        spotted, hers = looked_along(sees, grid, scout, archer)
        if shoots != spotted:
            said = tr("Unfair: only one of them sees the other.")
        elif shoots:
            said = tr("Fair: each sees the other.")
        else:
            said = tr("Fair: neither sees the other.")
        return (draw.line(grid, his) | draw.line(grid, hers)).saying(said)

    return Explorer(
        view,
        row=slider(tr("archer row"), lecture.ARCHER[0], 0, 19),
        column=slider(tr("archer column"), lecture.ARCHER[1], 0, 19),
    ).recording(row=range(3, 10), column=range(6, 12))
