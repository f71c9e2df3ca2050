"""Whole-array Bellman-Ford in NumPy with a table of directions; returns an array."""

import numpy as np

MOVES = np.array([[-1, 0], [1, 0], [0, -1], [0, 1]])


def shortest(grid, start, goal):
    field = np.full(grid.shape, np.inf)
    field[start] = 0.0
    arrow = np.zeros(grid.shape, dtype=np.int8)
    while True:
        z = np.pad(field, 1, constant_values=np.inf)
        around = np.stack([z[:-2, 1:-1], z[2:, 1:-1], z[1:-1, :-2], z[1:-1, 2:]])
        offer = around.min(axis=0) + grid.costs
        better = offer < field
        if not better.any():
            break
        field[better] = offer[better]
        arrow[better] = around.argmin(axis=0)[better]
    if np.isinf(field[goal]):
        return np.empty((0, 2), dtype=int)
    trail = [np.array(goal)]
    while not np.array_equal(trail[-1], start):
        trail.append(trail[-1] + MOVES[arrow[tuple(trail[-1])]])
    return np.flipud(np.array(trail))


ANSWER = shortest
