"""The lessons' steppers. Each knows the job of the function that it records, and judges it."""

from functools import reduce
from operator import or_
from typing import Any

from numpy.typing import ArrayLike

from .. import validate
from ..draw.picture import Picture
from ..draw.sketch import board
from ..generation import Cave
from ..graph import Graph, pairs_of
from ..grid import Cell
from ..lessons.bridges import bridges_and_hubs
from ..lessons.fog import bresenham_line
from ..lessons.generation import kruskal_tree, pairs_by_length
from ..lessons.pathfinding import a_star, dijkstra
from ..locale import tr
from ..observe import record
from ..observe.answers import Place, World
from ..observe.counts import checked_ends
from ..observe.depth import record_search
from ..observe.inputs import NEIGHBOURS
from ..observe.recording import WATCHING
from ..observe.tracer import UNLIMITED, Function, Limit
from .scenes.edges import EdgeScene
from .scenes.graphs import GraphScene
from .scenes.lines import LineScene
from .scenes.places import PlaceScene
from .scenes.scene import Scene, joined
from .scenes.searches import SearchScene
from .stepper import Stepper

MAX_STEPPED_ISLANDS = 100  # every pair of them is two steps
BOARD_ROWS = 12


class SceneStepper(Stepper):
    """One scene, or two side by side, with their board. A crash is shown on opening."""

    def __init__(self, *scenes: Any) -> None:
        self.scenes, self.faults = scenes, [fault for scene in scenes for fault in scene.faults]
        last = max(one.last for one in scenes)
        crashes = [one.last for one in scenes if one.run.error]
        poster = max(crashes, default=scenes[0].highlight)
        super().__init__(self._view, last, poster=poster, seconds=scenes[0].seconds)
        if crashes:
            self.step.value = self.player.value = poster

    @property
    def sentences(self) -> list[str]:
        return list(map(self._sentence, range(max(scene.last for scene in self.scenes) + 1)))

    def _sentence(self, move: int) -> str:
        first, *others = (scene.sentence(min(move, scene.last)) for scene in self.scenes)
        if isinstance(self.scenes[-1], LineScene) and others:  # the way back speaks only of faults
            others = self.scenes[1].faults if move >= self.scenes[1].last else []
        return joined(first, *(said for said in others if said not in first))

    def _view(self, step: int) -> Picture:
        pictures, lines = list[Picture](), list[str]()
        for scene in self.scenes:
            move = min(step, scene.last)
            pictures.append(scene.picture(move, scene.moves[move]))
            lines += scene.board(move, BOARD_ROWS // len(self.scenes))
        pictures += [board(lines, 0.62)] if lines else []
        return reduce(or_, pictures).saying(self._sentence(step))


def kruskal_steps(cave: Cave | ArrayLike, tree: Function = kruskal_tree) -> Stepper:
    """`tree(count, edges)` on the walls of a cave, or on islands (x, y) with the closest first."""
    if isinstance(cave, Cave):
        on, count, edges = cave, cave.rows * cave.columns, list(pairs_of(cave.tried))
    else:
        on = validate.islands(cave).tolist()
        count = validate.integer("the number of islands to step", len(on), 1, MAX_STEPPED_ISLANDS)
        edges = pairs_by_length(on)
    run = record(tree, count, edges, limit=_limit(tree))
    return SceneStepper(EdgeScene(run, Graph(count, edges), on, judged=True))


def depth_first_steps(
    graph: Graph,
    layout: ArrayLike | None = None,
    *,
    root: int = 0,
    search: Function = bridges_and_hubs,
) -> Stepper:
    """`search(graph, root)`: a step for each adjacency entry read, and for each step back."""
    count = validate.instance("graph", graph, Graph).vertex_count
    validate.integer("the number of vertices to draw", count, 1, validate.MAX_ISLANDS)
    run = record_search(search, graph, root, _limit(search))
    return SceneStepper(GraphScene(run, graph, layout, judged=True))


def search_steps(
    grid: World, start: Place, goal: Place, search: Function = dijkstra, *, layout: Any = None
) -> Stepper:
    """`search(grid, start, goal)` on a map or a graph, with its queue: an expansion to a step."""
    return SceneStepper(_search_scene(search, grid, start, goal, layout))


def race(
    grid: World,
    start: Place,
    goal: Place,
    left: Function = dijkstra,
    right: Function = a_star,
    *,
    layout: ArrayLike | None = None,
) -> Stepper:
    """Two searches `(grid, start, goal) -> path` side by side, one expansion each to a step."""
    return SceneStepper(*(_search_scene(one, grid, start, goal, layout) for one in (left, right)))


def _search_scene(search: Function, world: World, start: Place, goal: Place, layout: Any) -> Scene:
    start, goal = checked_ends(world, start, goal)
    run = record(search, world, start, goal, limit=_limit(search), every_line=False)
    kind = SearchScene if NEIGHBOURS in run.reads else PlaceScene
    scene = kind(run, world, {"start": [start], "goal": [goal]}, layout, judged=True)
    scene.name = {"dijkstra": tr("Dijkstra"), "a_star": "A*"}.get(run.name, run.name)
    return scene


def line_steps(a: Cell, b: Cell, line: Function = bresenham_line) -> Stepper:
    """`line(a, b)` beside `line(b, a)`, with the error on each cell."""
    a, b = validate.pair("a", a), validate.pair("b", b)
    both_ways = (LineScene(record(line, *ends), *ends, judged=True) for ends in ((a, b), (b, a)))
    return SceneStepper(*both_ways)


def _limit(function: Function) -> Limit:
    """The package's own functions are known to end, so they may take as long as they need."""
    ours = function in (kruskal_tree, bridges_and_hubs, dijkstra, a_star)
    return UNLIMITED if ours else WATCHING
