"""Prim's algorithm with a PriorityQueue, where an edge's place in the list is its weight."""

from collections import defaultdict
from queue import PriorityQueue


def prim(n, edges):
    incident = defaultdict(list)
    for weight, (a, b) in enumerate(edges):
        incident[a].append((weight, b))
        incident[b].append((weight, a))

    inside = [False] * n
    mst = []
    border = PriorityQueue()
    for seed in range(n):
        border.put((-1, seed))
        while border.qsize():
            weight, vertex = border.get()
            if inside[vertex]:
                continue
            inside[vertex] = True
            if weight >= 0:
                mst.append(edges[weight])
            for offer in incident[vertex]:
                if not inside[offer[1]]:
                    border.put(offer)
    return mst


ANSWER = prim
