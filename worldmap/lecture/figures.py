"""Every figure that the lecture quotes, computed by the general algorithms."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from ..bridges import find_critical, find_critical_naively
from ..fog import field_of_view, one_way_pairs
from ..generation import connect_islands, generate_cave
from ..pathfinding import find_path, label_components
from . import inputs
from .inputs import ARCHER, GOAL, OBSERVER, RADIUS, START

Row = tuple[str, object, object]  # name, computed, quoted


class Figure(NamedTuple):
    """One figure: what the package computes today beside what the lecture says."""

    lesson: str
    name: str
    computed: object
    quoted: object

    @property
    def agrees(self) -> bool:
        return self.computed == self.quoted


def figures() -> list[Figure]:
    """The lecture's table, computed afresh."""
    lessons = {
        "generation": _generation(),
        "bridges": _bridges(),
        "pathfinding": _pathfinding(),
        "fog": _fog(),
    }
    return [Figure(lesson, *row) for lesson, rows in lessons.items() for row in rows]


def _generation() -> Iterator[Row]:
    cave, islands = generate_cave(6, 10, seed=0), inputs.islands()
    yield "cave: walls", cave.walls, 104
    yield "cave: walls broken", cave.broken, 59
    yield "cave: components", cave.components, 1
    nearest = connect_islands(islands, method="nearest")
    yield "nearest: length", round(nearest.length), 232
    yield "nearest: groups", nearest.components, 2
    random = connect_islands(islands, method="random", seed=inputs.RANDOM_TREE_SEED)
    yield "random tree: length", round(random.length), 654
    yield "Kruskal: length", round(connect_islands(islands).length), 311


def _bridges() -> Iterator[Row]:
    graph = inputs.crossings()
    found = find_critical(graph)
    yield "naive: checks", find_critical_naively(graph).checks, 378
    yield "one pass: checks", found.checks, 30
    critical = " ".join("{}-{}".format(*graph.edges[edge]) for edge in found.bridges)
    yield "critical bridges", critical, "1-2 4-5 9-10 10-11"
    yield "hubs", " ".join(map(str, found.cut_vertices)), "1 2 4 5 7 9 10"


def _pathfinding() -> Iterator[Row]:
    world, flooded = inputs.world(), inputs.flooded_world()
    labels = label_components(flooded)
    for name, search, expanded, cost in (
        ("Dijkstra", find_path(world, START, GOAL, weight=0), 359, 46),
        ("A*", find_path(world, START, GOAL), 258, 46),
        ("weight 3", find_path(world, START, GOAL, weight=3), 41, 52),
        ("flooded", find_path(flooded, START, GOAL), 337, inf),
        ("flooded, labels", find_path(flooded, START, GOAL, labels=labels), 0, inf),
    ):
        yield f"{name}: expanded", search.expanded, expanded
        yield f"{name}: cost", search.cost, float(cost)


def _fog() -> Iterator[Row]:
    world = inputs.world()
    view = field_of_view(world, OBSERVER, RADIUS, method="one_way")
    yield "one way: cells in range", view.cells, 169
    yield "one way: visible", int(view.visible.sum()), 83
    yield "one way: line cells", view.line_cells, 728
    unfair = one_way_pairs(world, OBSERVER)
    yield "pairs", unfair.pairs, 374
    yield "one way: unfair pairs", len(unfair.cells), 36
    yield "one way: the archer shoots unseen", ARCHER in unfair.unseen, True
    fair = one_way_pairs(world, OBSERVER, method="symmetric")
    yield "symmetric: unfair pairs", len(fair.cells), 0
    yield "symmetric: visible", int(field_of_view(world, OBSERVER, RADIUS).visible.sum()), 84
