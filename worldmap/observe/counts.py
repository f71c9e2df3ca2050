"""The lecture's counters for any function, from what it reads of its input."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import inf
from typing import Any

from .. import validate
from ..bridges import Critical
from ..graph import Graph
from ..grid import Cell, Grid, check_ends
from ..locale import tr
from ..pathfinding import Search, path_cost
from .answers import Place, World, broken_step, is_pair, path_in, settled
from .depth import Walk, record_search
from .inputs import CELL, ENTRY, NEIGHBOURS, noting
from .source import blamed, name_of
from .tracer import Endless, Function, follow
from .variables import shown


def result_of(function: Function, *arguments: Any, read: Callable[[Any], Any] | None = None) -> Any:
    """Call the function, and `read` its result. Whatever goes wrong is an ordinary error."""
    return read_result(function, ended(function, arguments), read)


def read_result(function: Function, result: Any, read: Callable[[Any], Any] | None = None) -> Any:
    """What `read` makes of the function's result. One that it cannot read is an error."""
    why = ""
    try:
        reading = result if read is None or result is None else read(settled(result))
        if reading is not None:
            return reading
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        why = f" ({error})"
    sentence = unreadable(name_of(function), result) + why
    raise blamed(TypeError(sentence), sentence)


def unreadable(name: str, result: Any) -> str:
    if result is None:
        return tr("{name} returns None: is a `return` missing?", name=name)
    given = shown(result)
    return tr("{name} returns {given}: not the kind of answer asked for.", name=name, given=given)


def search(function: Function, grid: World, start: Place, goal: Place, *more: Any) -> Search:
    """Run a search on a map or a graph. A place is expanded when its neighbours are asked for.

    >>> from worldmap.lessons.pathfinding import dijkstra
    >>> search(dijkstra, Grid.from_text(".s.\\n..."), (0, 0), (0, 2))
    Search(path=[(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)], cost=4.0, expanded=5)
    >>> search(dijkstra, Graph(3, [(0, 1), (1, 2), (0, 2)], costs=[1, 1, 5]), 0, 2)
    Search(path=[0, 1, 2], cost=2.0, expanded=3)
    """
    start, goal = checked_ends(grid, start, goal)
    result, reads = reads_of(function, (grid, start, goal, *more))
    path = read_result(function, [] if result is None else result, partial(path_in, world=grid))
    name, fault = name_of(function), ""
    if path and (why := broken_step(grid, path, start, [goal])):
        fault = tr("What {name} returns is no path. {why}", name=name, why=why)
    elif not reads[NEIGHBOURS] and (path[1:] or reads[ENTRY] or set(reads[CELL]) - {start, goal}):
        fault = uncounted(name, grid)
    if fault:
        raise blamed(ValueError(fault), fault)
    return searched(grid, path, reads[NEIGHBOURS])


def checked_ends(world: World, start: Place, goal: Place) -> tuple[Place, Place]:
    if not isinstance(world, Graph):
        return check_ends(world, start, goal)
    last = world.vertex_count - 1
    return validate.integer("start", start, 0, last), validate.integer("goal", goal, 0, last)


def uncounted(name: str, world: World) -> str:
    call = "graph.neighbours" if isinstance(world, Graph) else "grid.neighbours"
    return tr("{name} never calls `{call}`, by which expansions are counted.", name=name, call=call)


def searched(world: World, path: list[Place], asked: Sequence[Place]) -> Search:
    """The goal is expanded too, although nobody asks for its neighbours."""
    order = [*asked, *(place for place in path[-1:] if place not in asked)]
    return Search(path, cost_of(world, path), len(order), order)


def cost_of(world: World, path: list[Place]) -> float:
    """Of parallel edges, a path takes the cheapest."""
    if isinstance(world, Grid):
        return path_cost(world, path)
    steps = (min(cost for to, cost in world.neighbours(a) if to == b) for a, b in pairwise(path))
    return sum(steps, 0.0) if path else inf


def frontiers(
    grid: Grid, starts: Sequence[Cell], order: Sequence[Cell]
) -> Iterator[dict[Cell, float]]:
    """Before each of these expansions: the cells next to expanded ones, each with its least g."""
    waiting, done = dict.fromkeys(starts, 0.0), set()
    for cell in order:
        yield waiting
        g = waiting.pop(cell, inf)
        done.add(cell)
        for to, cost in grid.neighbours(cell):
            if to not in done:
                waiting[to] = min(waiting.get(to, inf), g + cost)


def work(function: Function, *arguments: Any) -> int:
    """How much a function reads: a graph's adjacency entries, or a map's cells.

    On a map, that is the cells whose neighbours it asks for or, if it never asks, each look at one.

    >>> from worldmap import Graph
    >>> from worldmap.lessons.bridges import reachable
    >>> work(reachable, Graph(3, [(0, 1), (1, 2)]), 0)
    4
    """
    _, reads = reads_of(function, arguments)
    expanded_cells = list(filter(is_pair, reads[NEIGHBOURS]))
    return len(reads[ENTRY]) + len(expanded_cells or reads[CELL])


def depth_first(function: Function, graph: Graph, root: int = 0) -> Critical:
    """The end of `function(graph, root)`, for `draw.depth_first`. Its errors are raised.

    >>> from worldmap.lessons.bridges import bridges_and_hubs
    >>> found = depth_first(bridges_and_hubs, Graph(3, [(0, 1), (1, 2)]), 1)
    >>> found.tin, found.hubs, found.checks
    ({1: 0, 0: 1, 2: 2}, [1], 4)
    """
    run = record_search(function, graph, root)
    if run.error:
        raise _ordinary(run.error)
    read_result(function, run.result)
    return Walk(graph, run).found()


def reads_of(function: Function, arguments: tuple[Any, ...]) -> tuple[Any, dict[str, list[Any]]]:
    """The function's result, and what it read, by kind."""
    reads: dict[str, list[Any]] = defaultdict(list)
    return ended(function, noting(arguments, lambda kind, what: reads[kind].append(what))), reads


def ended(function: Function, arguments: tuple[Any, ...]) -> Any:
    """The function's result. If it has to be stopped, that is an ordinary error."""
    try:
        return follow(function, arguments)
    except (Endless, SystemExit) as error:
        raise _ordinary(error) from None


def _ordinary(error: Any) -> Exception:
    if isinstance(error, Exception):
        return error
    return blamed(RuntimeError(error.sentence), error.sentence)
