"""The logs that the results of the first release carried."""

from typing import Any

Event = tuple[str, int, int, int]  # what happened, the vertex, the edge, and low[vertex] after it


class QueueLog:
    """`log` is the map's width, and the two lists that `best_first` returns."""

    width = property(lambda self: self.log[0])
    popped = property(lambda self: self.log[1])
    pushed = property(lambda self: self.log[2])


class SearchHistory:
    @property
    def history(self: Any) -> list[Event]:
        """Every "enter", "skip", "seen" and "leave", by going over the search again."""
        events, low, adjacency = [], list(self.tin), self.graph.adjacency
        for root in (v for v in self.entered if self.came_by[v] < 0):
            events.append(("enter", root, -1, low[root]))
            stack = [(root, iter(adjacency[root]))]
            while stack:
                v, unread = stack[-1]
                to, edge = next(unread, (-1, -1))
                if to < 0:
                    stack.pop()
                    for up, _ in stack[-1:]:
                        low[up] = min(low[up], low[v])
                        events.append(("leave", up, self.came_by[v], low[up]))
                elif edge == self.came_by[v]:
                    events.append(("skip", v, edge, low[v]))
                elif edge == self.came_by[to]:
                    events.append(("enter", to, edge, low[to]))
                    stack.append((to, iter(adjacency[to])))
                else:
                    low[v] = min(low[v], self.tin[to])
                    events.append(("seen", v, edge, low[v]))
        return events
