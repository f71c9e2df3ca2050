"""NumPy labels repainted after each merge; returns the chosen rows of the edge array."""

import numpy as np


def forest(n, edges):
    table = np.asarray(edges, dtype=np.int64).reshape(-1, 2)
    colour = np.arange(n)
    keep = np.zeros(len(table), dtype=bool)
    for k, row in enumerate(table):
        old, new = colour[row]
        keep[k] = old != new
        if keep[k]:
            colour = np.where(colour == old, new, colour)
    return table[keep]


ANSWER = forest
