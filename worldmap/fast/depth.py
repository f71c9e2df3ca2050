"""Walks over flat lists: the twins of `bridges.reachable` and `bridges.search_on_stack`."""

from typing import Any

from ..graph import Graph

NO_EDGE = -1
UNSEEN = -1


def walk(graph: Graph, start: int, without: int = NO_EDGE) -> tuple[set[int], int]:
    """The vertices reachable when edge `without` is gone, and the entries read on the way."""
    reached, stack, checks = {start}, [start], 0
    while stack:
        for to, edge in graph.adjacency[stack.pop()]:
            if edge != without:
                checks += 1
                if to not in reached:
                    reached.add(to)
                    stack.append(to)
    return reached, checks


def components_of(graph: Graph) -> list[list[int]]:
    """For each vertex, the sorted vertices of its component."""
    component: list[list[int]] = [[]] * graph.vertex_count
    for start in range(graph.vertex_count):
        if not component[start]:
            members = sorted(walk(graph, start)[0])
            for v in members:
                component[v] = members
    return component


def leaders_of(graph: Graph) -> list[int]:
    """For each vertex, the lowest vertex of its component, which can stand for all of it."""
    return [members[0] for members in components_of(graph)]


class DepthFirst:
    """The board of a depth-first search, which `explore` fills in one component at a time."""

    def __init__(self, graph: Graph) -> None:
        self.adjacency = graph.adjacency
        self.tin = [UNSEEN] * graph.vertex_count
        self.low = [UNSEEN] * graph.vertex_count
        self.came_by = [NO_EDGE] * graph.vertex_count
        self.bridges: list[int] = []
        self.hubs: set[int] = set()
        self.history: list[Any] = []  # four items for each event
        self.clock = self.checks = 0

    def enter(self, v: int, edge: int) -> None:
        """Stamp v with the time. So far it reaches nothing earlier than itself."""
        self.tin[v] = self.low[v] = self.clock
        self.clock += 1
        self.came_by[v] = edge
        self.history += ("enter", v, edge, self.low[v])

    def explore(self, root: int) -> None:
        """Go as deep as possible, and step back when a vertex has no entry left to read."""
        tin, low = self.tin, self.low
        self.enter(root, NO_EDGE)
        stack = [(root, iter(self.adjacency[root]))]
        while stack:
            v, unread = stack[-1]
            for to, edge in unread:
                self.checks += 1
                if edge == self.came_by[v]:  # skip the edge we came by, not the vertex
                    self.history += ("skip", v, edge, low[v])
                elif tin[to] != UNSEEN:  # a second way to a known vertex
                    if tin[to] < low[v]:
                        low[v] = tin[to]
                    self.history += ("seen", v, edge, low[v])
                else:  # a new vertex: go down, and read the rest of v's entries later
                    self.enter(to, edge)
                    stack.append((to, iter(self.adjacency[to])))
                    break
            else:  # v has no entry left, so low[v] is final
                stack.pop()
                if stack:
                    self.step_back(stack[-1][0], v, root)

    def step_back(self, v: int, to: int, root: int) -> None:
        """Return to v from its finished child `to`, and pass verdict on both edge and vertex."""
        tin, low = self.tin, self.low
        if low[to] < low[v]:  # what the child reaches, v reaches
            low[v] = low[to]
        if low[to] > tin[v]:  # nothing below reaches v or higher
            self.bridges.append(self.came_by[to])
        first_child_of_root = v == root and tin[to] == tin[root] + 1
        if low[to] >= tin[v] and not first_child_of_root:  # nothing below gets past v
            self.hubs.add(v)
        self.history += ("leave", v, self.came_by[to], low[v])
