"""The explorers of lessons 3 and 4. Each runs the functions that it is handed.

Without arguments, they run the package's copy of the lessons' code on the lecture's inputs.
"""

from functools import cache, lru_cache, wraps
from math import inf, isclose
from typing import Any

from .. import draw, lecture, observe, validate
from ..draw.maps import cost_text
from ..draw.picture import Picture
from ..grid import Cell, Grid, check_ends
from ..lessons import fog
from ..lessons.pathfinding import dijkstra, flood_labels, manhattan, weighted_a_star
from ..locale import tr, tr_noop
from ..observe.counts import frontiers, read_result, reads_of, result_of
from ..observe.inputs import CELL
from ..observe.tracer import Function
from ..pathfinding import Search, find_path
from ..worlds import far_corners, random_world
from .explorer import Explorer, choice, slider, switch
from .scenes.scene import joined

METHOD_NAMES = {
    "one_way": tr_noop("one way"),
    "symmetric": tr_noop("symmetric"),
    "shadowcast": tr_noop("shadowcasting"),
}


def weights(
    grid: Grid | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    weight: float = 1,
    search: Function = weighted_a_star,
    baseline: Function = dijkstra,
) -> Explorer:
    """`baseline(grid, start, goal)` beside `search(grid, start, goal, weight)`."""
    world, first, last = _query(grid, start, goal)
    rows, columns = world.shape

    @lru_cache(maxsize=4)
    def prepared(seed: int, goal: Cell) -> tuple[Grid, Cell, Search]:
        """Seed 0 stands for the given map."""
        grid = random_world(rows, columns, seed=seed, roads=False) if seed else world
        start = far_corners(grid)[0] if seed else first
        return grid, start, observe.search(baseline, grid, start, goal)

    def view(weight: float, row: int, column: int, seed: int) -> Picture:
        goal = row, column
        grid, start, plain = prepared(seed, goal)
        guided = observe.search(search, grid, start, goal, weight)
        work = tr(
            "{plain} against {guided} expanded at weight {weight:g}.",
            plain=plain.expanded,
            guided=guided.expanded,
            weight=weight,
        )
        if grid.passable[goal]:
            said = joined(work, _costs(grid, goal, plain, guided, weight))
        else:
            said = tr("The goal {goal} is impassable, so there is no path.", goal=goal)
        left = draw.search(grid, plain, start, goal, tr("Dijkstra"))
        right = draw.search(grid, guided, start, goal, tr("h × {weight:g}", weight=weight))
        return (left | right).saying(said)

    return Explorer(
        view,
        weight=slider(tr("weight"), validate.number("weight", weight, 0, 5), 0, 5, 0.25),
        seed=slider(tr("map seed"), 0, 0, 99),
        row=slider(tr("goal row"), last[0], 0, rows - 1),
        column=slider(tr("goal column"), last[1], 0, columns - 1),
    ).recording(seed=[0, 1, 2, 3])


def ford(
    grid: Grid | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    flood: Cell | None = None,
    *,
    search: Function = weighted_a_star,
    label: Function = flood_labels,
) -> Explorer:
    """A search with the cell `flood` under water, with and without asking `label(grid)` first.

    On a map of your own, `flood` is by default the goal's neighbours.
    """
    world, first, last = _query(grid, start, goal)
    if flood is None and grid is None:
        flood = lecture.FORD
    cells = [cell for cell, _ in world.neighbours(last)] if flood is None else [flood]
    maps = {False: world, True: world.painted([cell for cell in cells if cell != first], "~")}
    labelled = cache(lambda flooded: result_of(label, maps[flooded], read=dict))

    def view(flooded: bool, weight: float, labels: bool) -> Picture:
        grid = maps[flooded]
        if labels and labelled(flooded).get(first) != labelled(flooded).get(last):
            found, reason = Search([], inf, 0, []), tr("The labels differ.")
        else:
            found = observe.search(search, grid, first, last, weight)
            if labels:
                reason = tr("The labels are equal, so the search runs.")
            else:
                reason = tr("The ford is flooded.") if flooded else tr("The ford is open.")
        work = tr("Result: {n} expanded, {cost}.", n=found.expanded, cost=cost_text(found.cost))
        picture = draw.search(grid, found, first, last, tr("h × {weight:g}", weight=weight))
        return picture.saying(" ".join([reason, work]))

    return Explorer(
        view,
        flooded=switch(tr("ford flooded"), True),
        weight=slider(tr("weight"), 1, 0, 5, 0.25),
        labels=switch(tr("labels first")),
    ).recording(weight=None, labels=None)


def views(
    grid: Grid | None = None,
    observer: Cell | None = None,
    target: Cell | None = None,
    radius: int = lecture.RADIUS,
    *,
    line: Function = fog.bresenham_line,
    view: Function = fog.view,
    one_way: Function | None = None,
    symmetric: Function | None = None,
    shadowcast: Function | None = None,
) -> Explorer:
    """The fog by radius, observer and method, with the look at one target traced.

    `one_way` and `symmetric` are like `sees(grid, a, b)`, and `shadowcast` is like
    `shadow_view(grid, observer, radius)`. Those given are on offer; by default, all three.
    """
    world = lecture.world() if grid is None else validate.instance("grid", grid, Grid)
    rows, columns = world.shape
    if observer is None:
        observer = lecture.OBSERVER if grid is None else (rows // 2, columns // 2)
    eye = world.check_cell(observer, "observer")
    if target is None:
        target = lecture.ARCHER if grid is None else (max(eye[0] - 4, 0), max(eye[1] - 1, 0))
    mark = world.check_cell(target, "target")
    given = {"one_way": one_way, "symmetric": symmetric, "shadowcast": shadowcast}
    rules = {name: rule for name, rule in given.items() if rule} or {
        "one_way": fog.sees_one_way,
        "symmetric": fog.sees_both_ways,
        "shadowcast": fog.shadow_view,
    }

    def look(radius: int, method: str, row: int, column: int, down: int, across: int) -> Picture:
        origin, target, rule = (row, column), (down, across), rules[method]
        square, traced = world.square(origin, radius), None
        seen = seen_by(view, method, rule, world, origin, radius)
        if method == "shadowcast":
            work = tr("Cells looked at: {n}.", n=observe.work(rule, world, origin, radius))
        else:
            lengths = wraps(line)(lambda: sum(len(list(line(origin, to))) - 1 for to in square))
            work = tr("Line cells: {n}.", n=result_of(lengths))
            traced = looked_along(rule, world, origin, target)[1]
        if target in seen:
            verdict = tr("The target {cell} is visible.", cell=target)
        elif target in square:
            verdict = tr("The target {cell} is hidden.", cell=target)
        else:
            verdict = tr("The target {cell} is out of range.", cell=target)
        said = [tr("{n} of {cells} cells visible.", n=len(seen), cells=len(square)), work, verdict]
        if len(square) < (2 * radius + 1) ** 2:
            said.append(tr("The edge of the map cuts the square off."))
        picture = draw.fog(world, seen, origin, radius, traced, target=target)
        return picture.saying(" ".join(said))

    methods = {tr(METHOD_NAMES[name]): name for name in rules}
    return Explorer(
        look,
        radius=slider(tr("radius"), validate.integer("radius", radius), 0, max(radius, 19)),
        row=slider(tr("observer row"), eye[0], 0, rows - 1),
        column=slider(tr("observer column"), eye[1], 0, columns - 1),
        method=choice(tr("method"), methods, next(iter(rules))),
        down=slider(tr("target row"), mark[0], 0, rows - 1),
        across=slider(tr("target column"), mark[1], 0, columns - 1),
    ).recording(method=None)


def seen_by(view: Function, method: str, rule: Function, grid: Grid, *outlook: Any) -> set[Cell]:
    """The cells that a rule of sight shows, from an observer and within a radius."""
    call: Any = (rule, grid, *outlook) if method == "shadowcast" else (view, grid, *outlook, rule)
    return set(result_of(*call, read=lambda cells: list(map(grid.check_cell, cells))))


def looked_along(sees: Function, grid: Grid, a: Cell, b: Cell) -> tuple[bool, list[Cell]]:
    """The verdict of `sees(grid, a, b)`, and the cells that it looked at, between the two ends."""
    verdict, reads = reads_of(sees, (grid, a, b))
    return read_result(sees, verdict, bool), [a, *reads[CELL], b]


def _query(grid: Grid | None, start: Cell | None, goal: Cell | None) -> tuple[Grid, Cell, Cell]:
    world = lecture.world() if grid is None else grid
    first, last = (lecture.START, lecture.GOAL) if grid is None else far_corners(grid)
    ends = first if start is None else start, last if goal is None else goal
    return world, *check_ends(world, *ends)


def _costs(grid: Grid, goal: Cell, plain: Search, guided: Search, weight: float) -> str:
    if not plain.path and not guided.path:
        return tr("Neither finds a path.")
    if not plain.path or not guided.path:
        return tr("Only one of the two finds a path.")
    if isclose(guided.cost, plain.cost):
        return tr("Both paths cost {cost:g}.", cost=plain.cost)
    start, least = guided.path[0], plain.cost
    facts = {"cost": guided.cost, "least": least, "weight": weight, "bound": weight * least}
    # The bound holds for a search that always takes the least g + weight * h, and for no other.
    h = {cell: weight * manhattan(grid, cell, goal) for cell in grid.cells()}
    turns = zip(guided.order, frontiers(grid, [start], guided.order), strict=True)
    in_order = all(
        g.get(c, inf) + h[c] <= min((g[to] + h[to] for to in g), default=0) + 1e-9 for c, g in turns
    )
    is_cheapest = isclose(least, find_path(grid, start, goal).cost)
    if not (in_order and is_cheapest and guided.cost <= weight * least):
        return tr("The path costs {cost:g}, against {least:g}.", **facts)
    return tr(
        "The path costs {cost:g}, {over:.0%} over the cheapest; "
        "the bound is {weight:g} × {least:g} = {bound:g}.",
        over=guided.cost / least - 1,
        **facts,
    )
