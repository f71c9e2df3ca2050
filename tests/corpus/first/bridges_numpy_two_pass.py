"""NumPy tables in two passes: first the search tree, then low values in reverse preorder."""

import numpy as np


def two_pass(graph, root):
    n = graph.vertex_count
    pre = np.full(n, -1)
    parent = np.full(n, -1)
    up_edge = np.full(n, -1)

    counter = 0
    todo = [(v, -1, -1) for v in reversed(range(n))] + [(root, -1, -1)]
    while todo:
        v, p, e = todo.pop()
        if pre[v] >= 0:
            continue
        pre[v], parent[v], up_edge[v] = counter, p, e
        counter += 1
        todo.extend((w, v, i) for w, i in graph.adjacency[v] if pre[w] < 0)

    low = pre.copy()
    for v in np.argsort(-pre):
        for w, i in graph.adjacency[v]:
            if i != up_edge[v]:
                low[v] = min(low[v], pre[w])
        if parent[v] >= 0:
            low[parent[v]] = min(low[parent[v]], low[v])

    has_parent = parent >= 0
    hanging = has_parent & (low >= pre[parent])
    pieces = np.bincount(parent[hanging], minlength=n) + has_parent
    return up_edge[has_parent & (low == pre)], np.flatnonzero(pieces > 1)


ANSWER = two_pass
