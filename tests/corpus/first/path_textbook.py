"""Textbook Dijkstra with heapq, two dictionaries and an early exit."""

import heapq


def dijkstra(grid, start, goal):
    dist = {start: 0}
    came_from = {start: None}
    frontier = [(0, start)]
    while frontier:
        d, current = heapq.heappop(frontier)
        if current == goal:
            break
        if d > dist[current]:
            continue  # old entry, we already found something better
        for nxt, cost in grid.neighbours(current):
            new_dist = d + cost
            if nxt not in dist or new_dist < dist[nxt]:
                dist[nxt] = new_dist
                came_from[nxt] = current
                heapq.heappush(frontier, (new_dist, nxt))

    if goal not in came_from:
        return None
    path = []
    current = goal
    while current is not None:
        path.append(current)
        current = came_from[current]
    return path[::-1]


ANSWER = dijkstra
