"""A dataclass record for each vertex, and a named tuple for the result."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(eq=False)
class Vertex:
    name: int
    links: list = field(default_factory=list, repr=False)
    depth: int | None = None
    lowpoint: int | None = None
    detached_children: int = 0

    @property
    def is_articulation(self) -> bool:
        return self.detached_children >= (2 if self.depth == 0 else 1)


class Weaknesses(NamedTuple):
    bridges: list[tuple[int, int]]
    articulation_points: list[int]


def explore(vertex: Vertex, depth: int, entry: int, found: list) -> None:
    vertex.depth = vertex.lowpoint = depth
    for other, index in vertex.links:
        if other.depth is None:
            explore(other, depth + 1, index, found)
            vertex.lowpoint = min(vertex.lowpoint, other.lowpoint)
            if other.lowpoint >= depth:
                vertex.detached_children += 1
            if other.lowpoint > depth:
                found.append(tuple(sorted((vertex.name, other.name))))
        elif index != entry:
            vertex.lowpoint = min(vertex.lowpoint, other.depth)


def analyse(graph, root: int) -> Weaknesses:
    vertices = [Vertex(i) for i in range(graph.vertex_count)]
    for vertex in vertices:
        vertex.links = [(vertices[w], e) for w, e in graph.adjacency[vertex.name]]

    found: list[tuple[int, int]] = []
    for vertex in [vertices[root], *vertices]:
        if vertex.depth is None:
            explore(vertex, 0, -1, found)
    return Weaknesses(sorted(found), [v.name for v in vertices if v.is_articulation])


ANSWER = analyse
