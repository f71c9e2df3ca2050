"""A vectorised wavefront: shift the whole table until it settles, then roll downhill."""

import numpy as np


def distance_field(costs, source):
    padded = np.full((costs.shape[0] + 2, costs.shape[1] + 2), np.inf)
    field = padded[1:-1, 1:-1]
    field[source] = 0.0
    while True:
        around = np.minimum.reduce(
            [padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]]
        )
        better = np.minimum(field, around + costs)
        if np.array_equal(better, field):
            return field
        field[:] = better


def wavefront(grid, start, goal):
    field = distance_field(grid.costs, start)
    if not np.isfinite(field[goal]):
        return
    trail = [goal]
    while field[trail[-1]] > 0:
        options = [cell for cell, _ in grid.neighbours(trail[-1])]
        trail.append(min(options, key=lambda cell: field[cell]))
    return reversed(trail)


ANSWER = wavefront
