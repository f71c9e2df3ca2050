"""A function that goes from place to place: over the cells of a map, or the vertices of a graph."""

from functools import cached_property
from math import inf
from typing import Any

from ...draw.maps import cost_text
from ...draw.picture import Picture
from ...exercises.pathfinding import path_fault
from ...exercises.values import same
from ...graph import Graph
from ...grid import Grid
from ...lessons.pathfinding import dijkstra
from ...locale import tr
from ...observe import Recording
from ...observe.answers import (
    Place,
    World,
    broken_step,
    is_number,
    is_place,
    pairs_in,
    path_in,
    place_name,
)
from ...observe.counts import cost_of, uncounted
from ...observe.inputs import CELL, ENTRY
from ...observe.variables import Timeline, keyed
from .scene import Scene, joined
from .sketches import OnGraph, OnMap

ROOMY = 12  # on a map of at most this side, a cell has room for a number and an arrow


class PlaceScene(Scene):
    """The places that it looked at, its tables, and the path or the cells that it returned.

    `marked` holds the places among the arguments, by the names of their parameters.
    """

    def __init__(
        self, run: Recording, world: World, marked: dict[str, Any], layout: Any, judged: bool
    ) -> None:
        super().__init__(run, judged)
        self.world: Any = world
        self.marked, self.layout = marked, layout
        self.graph = world if isinstance(world, Graph) else None
        self.has_room = isinstance(world, Graph) or max(world.shape) <= ROOMY
        self.starts, self.goals, *_ = *marked.values(), list[Place](), list[Place]()
        self.returned, self.broken, self.path = path_in(run.answer, world), "", []
        if self.returned and len(self.starts) == 1 and self.goals:
            self.broken = broken_step(world, self.returned, self.starts[0], self.goals)
            self.path = [] if self.broken else self.returned
        self.cells = [] if self.path else self.returned or pairs_in(run.answer)
        self.builder = run.builder_of(self.cells)
        self.unseen = uncounted(run.name, world) if self.goals and (judged or self.returned) else ""
        self.seconds = 0.15 if len(self.moves) > 100 else 0.8

    @property
    def highlight(self) -> int:
        return self.last if self.path or self.judged else super().highlight

    def key(self, key: Any) -> str:
        return place_name(key, self.world)

    def judge(self) -> list[str] | None:
        world, [start], [goal] = self.world, self.starts, self.goals
        if isinstance(world, Grid) and self.returned is not None:
            return [path_fault(self.returned, world, start, [goal])]
        least, cost = cost_of(world, dijkstra(world, start, goal)), cost_of(world, self.path)
        if self.returned is None:  # the cost alone will do
            return [] if is_number(self.run.answer) and same(self.run.answer, least) else None
        if self.broken or same(cost, least):
            return [self.broken]
        if not self.path:
            return [tr("There is a path, for {least:g}.", least=least)]
        costs = {"cost": f"{cost:.12g}", "least": f"{least:.12g}"}
        return [tr("It costs {cost}; {least} is possible.", **costs)]

    def result(self) -> str:
        return joined(tr("{name} is done.", name=self.name), self.returns())

    def returns(self) -> str:
        if not self.path:
            return super().result()
        return tr("It returns a path, {cost}.", cost=cost_text(cost_of(self.world, self.path)))

    def picture(self, move: int, step: int) -> Picture:
        world, (numbers, links) = self.world, self._tables
        sketch: Any = OnMap(world) if isinstance(world, Grid) else OnGraph(world, self.layout)
        title, path = self.draw_work(sketch, move, step), self.path if move == self.last else []
        if links:
            sketch.links(self._table(links, step), links.name)
        if self.path:
            sketch.way(path, tr("path"))
        elif self.cells:
            so_far = set(self.cells) & set(self.collected(self.cells, step))
            sketch.chosen([place for place in so_far if is_place(place, world)])
        priorities = self.draw_queue(sketch, move, step)
        if numbers:
            values = self._table(numbers, step).items()
            finite = {place: n for place, n in values if is_number(n) and n < inf}
            title += "\n" + sketch.table(numbers.name, finite, priorities, path)
        usual = {"start": tr("start"), "goal": tr("goal"), "observer": tr("observer")}
        for marker, (name, places) in zip("o*D", self.marked.items(), strict=False):
            sketch.places(places, marker, usual.get(name, name), aside=bool(numbers))
        return sketch.titled(title.strip())  # type: ignore[no-any-return]

    def draw_work(self, sketch: Any, move: int, step: int) -> str:
        """Shade what is done by this step, and give its count."""
        if self.graph:
            entries = self.run.read_before(ENTRY, step)
            sketch.worked([v for v, _, _ in entries], tr("looked at"))
            return tr("checks: {n}", n=len(entries))
        cells = self.run.read_before(CELL, step)
        sketch.worked(cells, tr("looked at"))
        return tr("cells looked at: {n}", n=len(cells))

    def draw_queue(self, sketch: Any, move: int, step: int) -> dict[Place, float] | None:
        """Mark the places that wait, and give their priorities, if there are any."""
        return None

    @cached_property
    def _tables(self) -> tuple[Timeline | None, Timeline | None]:
        """The first variable that gives places a number, and the first that gives them a place."""
        numbers = links = None
        for one in self.run.timelines if self.has_room else ():
            table = self._table(one, self.run.last)
            items = [(place, value) for place, value in table.items() if value is not None]
            if items and all(self._is_link(*item) for item in items):
                links = links or one
            elif items and all(is_number(value) for _, value in items):
                numbers = numbers or one
        return numbers, links

    def _is_link(self, place: Place, to: Any) -> bool:
        if not is_place(to, self.world):
            return False
        return not self.graph or to == place or to in dict(self.graph.neighbours(place))

    def _table(self, variable: Timeline, step: int) -> dict[Place, Any]:
        """A dict by places; or what has been written into a list with an item for each place."""
        value = variable.at(step)
        if isinstance(value, dict):
            return {place: item for place, item in value.items() if is_place(place, self.world)}
        now, blank = keyed(value), keyed(variable.at(variable.steps[0]))
        places = range(self.graph.vertex_count) if self.graph else self.world.cells()
        if not now.keys() == blank.keys() == set(places):
            return {}
        return {place: item for place, item in now.items() if item != blank[place]}
