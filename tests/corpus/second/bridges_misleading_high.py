"""Misleading names: a "queue" of enter and exit events, a clock that runs down, hubs first."""


def dijkstra(grid, goal):
    size = grid.vertex_count
    low = [0] * size
    dist = [0] * size
    weight = [0] * size
    cycle = []
    total = size
    queue = [("in", x, -1, -1) for x in [*range(size), goal]]
    while queue:
        kind, x, child, cost = queue.pop()
        if kind == "in":
            if low[x]:
                if child >= 0:
                    dist[child] = max(dist[child], low[x])
                continue
            low[x] = dist[x] = total
            total -= 1
            queue.append(("out", x, child, cost))
            queue += [("in", y, x, c) for y, c in reversed(grid.adjacency[x]) if c != cost]
        elif child < 0:
            weight[x] -= 1
        else:
            dist[child] = max(dist[child], dist[x])
            if dist[x] <= low[child]:
                weight[child] += 1
            if dist[x] < low[child]:
                cycle.append(grid.edges[cost])
    leaves = [x for x in range(size) if weight[x] > 0]
    return leaves, cycle


ANSWER = dijkstra
