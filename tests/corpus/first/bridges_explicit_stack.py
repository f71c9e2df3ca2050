"""No recursion: an explicit stack of iterators, with dictionaries for the numbers."""

from collections import Counter
from itertools import chain


def critical_parts(graph, root):
    order, reach = {}, {}
    bridges = set()
    blocks = Counter()  # how many blocks each vertex lies in

    for top in chain([root], range(graph.vertex_count)):
        if top in order:
            continue
        order[top] = reach[top] = len(order)
        stack = [(top, None, iter(graph.adjacency[top]))]
        while stack:
            node, via, rest = stack[-1]
            try:
                other, edge = next(rest)
            except StopIteration:
                stack.pop()
                if stack:
                    above = stack[-1][0]
                    reach[above] = min(reach[above], reach[node])
                    blocks[node] += 1
                    if reach[node] >= order[above]:
                        blocks[above] += 1
                    if reach[node] == order[node]:
                        bridges.add(graph.edges[via])
                continue
            if other not in order:
                order[other] = reach[other] = len(order)
                stack.append((other, edge, iter(graph.adjacency[other])))
            elif edge != via:
                reach[node] = min(reach[node], order[other])

    return bridges, {v for v, k in blocks.items() if k >= 2}


ANSWER = critical_parts
