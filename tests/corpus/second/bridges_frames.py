"""Typed, tidy code: an explicit stack of frame objects and a dataclass for the result."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain


@dataclass
class WeakPoints:
    bridges: list[tuple[int, int]] = field(default_factory=list)
    articulation_points: set[int] = field(default_factory=set)


@dataclass(slots=True)
class Frame:
    vertex: int
    entered_by: int | None
    remaining: Iterator[tuple[int, int]]
    lowlink: int
    separated: int = 0


def analyse(graph, root: int) -> WeakPoints:
    result = WeakPoints()
    discovered: dict[int, int] = {}
    frames: list[Frame] = []

    def enter(vertex: int, edge: int | None) -> None:
        discovered[vertex] = len(discovered)
        frames.append(Frame(vertex, edge, iter(graph.adjacency[vertex]), discovered[vertex]))

    def leave() -> None:
        frame = frames.pop()
        if frame.separated >= (1 if frames else 2):
            result.articulation_points.add(frame.vertex)
        if not frames:
            return
        caller = frames[-1]
        caller.lowlink = min(caller.lowlink, frame.lowlink)
        if frame.lowlink >= discovered[caller.vertex]:
            caller.separated += 1
        if frame.lowlink == discovered[frame.vertex]:
            result.bridges.append((caller.vertex, frame.vertex))

    for origin in chain([root], range(graph.vertex_count)):
        if origin not in discovered:
            enter(origin, None)
        while frames:
            top = frames[-1]
            for neighbour, edge in top.remaining:
                if neighbour not in discovered:
                    enter(neighbour, edge)
                    break
                if edge != top.entered_by:
                    top.lowlink = min(top.lowlink, discovered[neighbour])
            else:
                leave()
    return result


ANSWER = analyse
