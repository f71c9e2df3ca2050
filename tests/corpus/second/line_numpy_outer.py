"""One NumPy outer product in integers, with no loop; returns an array of rows."""

import numpy as np


def raster(a, b):
    delta = np.subtract(b, a)
    n = np.abs(delta).max()
    if n == 0:
        return np.array([a])
    travelled = np.outer(np.arange(n + 1), np.abs(delta))
    return np.array(a) + np.sign(delta) * ((2 * travelled + n - 1) // (2 * n))


ANSWER = raster
