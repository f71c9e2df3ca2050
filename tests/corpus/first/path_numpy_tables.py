"""Dijkstra on NumPy tables, with argmin instead of a heap."""

import numpy as np

MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def cheapest_path(grid, start, goal):
    dist = np.full(grid.shape, np.inf)
    done = np.zeros(grid.shape, dtype=bool)
    prev = np.full((*grid.shape, 2), -1, dtype=int)
    dist[start] = 0

    while not done[goal]:
        waiting = np.where(done, np.inf, dist)
        r, c = np.unravel_index(waiting.argmin(), grid.shape)
        if np.isinf(waiting[r, c]):
            return np.empty((0, 2), dtype=int)
        done[r, c] = True
        for dr, dc in MOVES:
            nb = (int(r + dr), int(c + dc))
            if nb in grid and grid.passable[nb]:
                alt = dist[r, c] + grid.costs[nb]
                if alt < dist[nb]:
                    dist[nb] = alt
                    prev[nb] = r, c

    rows = [goal]
    while prev[rows[-1]][0] >= 0:
        rows.append(tuple(prev[rows[-1]]))
    return np.array(rows)[::-1]


ANSWER = cheapest_path
