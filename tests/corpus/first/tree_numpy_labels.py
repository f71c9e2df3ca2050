"""A NumPy table of labels, repainted with a mask at every merge."""

import numpy as np


def spanning_forest(count, edges):
    table = np.array(edges, dtype=int).reshape(-1, 2)
    labels = np.arange(count)
    keep = np.zeros(len(table), dtype=bool)
    for k, (i, j) in enumerate(table):
        if labels[i] != labels[j]:
            keep[k] = True
            labels[labels == labels[j]] = labels[i]
    return table[keep]


ANSWER = spanning_forest
