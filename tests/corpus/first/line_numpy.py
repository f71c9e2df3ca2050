"""Vectorised NumPy: the whole line from one outer product."""

import numpy as np


def line_of_sight(a, b):
    origin = np.asarray(a)
    delta = np.asarray(b) - origin
    n = np.abs(delta).max()
    if n == 0:
        return np.array([origin])
    travelled = np.outer(np.arange(n + 1), np.abs(delta))
    # np.round sends halves to the even side, so round them down in integers
    return origin + np.sign(delta) * ((2 * travelled + n - 1) // (2 * n))


ANSWER = line_of_sight
