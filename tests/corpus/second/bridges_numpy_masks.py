"""NumPy tables: a search first, low values afterwards, and two boolean masks as the result."""

import numpy as np


def masks(graph, root):
    n = graph.vertex_count
    ends = np.array(list(graph.edges), dtype=int).reshape(-1, 2)
    level = np.full(n, -1)
    pred = np.full(n, -1)
    pred_edge = np.full(n, -1)
    cursor = np.zeros(n, dtype=int)
    for s in np.roll(np.arange(n), -root):
        if level[s] >= 0:
            continue
        level[s] = 0
        v = int(s)
        while v >= 0:
            if cursor[v] == len(graph.adjacency[v]):
                v = int(pred[v])
                continue
            w, e = graph.adjacency[v][cursor[v]]
            cursor[v] += 1
            if level[w] < 0:
                level[w], pred[w], pred_edge[w] = level[v] + 1, v, e
                v = w

    kids = np.flatnonzero(pred >= 0)
    back = np.delete(ends, pred_edge[kids], axis=0)
    reach = level.copy()
    np.minimum.at(reach, back.ravel(), level[back[:, ::-1].ravel()])
    for v in kids[np.argsort(-level[kids])]:
        reach[pred[v]] = min(reach[pred[v]], reach[v])

    is_bridge = np.zeros(len(ends), dtype=bool)
    is_bridge[pred_edge[kids]] = reach[kids] == level[kids]
    hanging = kids[reach[kids] >= level[kids] - 1]
    is_hub = np.bincount(pred[hanging], minlength=n) > (level == 0)
    return is_bridge, is_hub


ANSWER = masks
