"""Schmidt's chain decomposition, with no low-links; returns a named tuple of sets."""

from collections import namedtuple

Cuts = namedtuple("Cuts", "bridges hubs")


def chain_decomposition(graph, root):
    n = graph.vertex_count
    up, number, top_of = {}, {}, {}
    for top in (root, *range(n)):
        pending = [(top, None, None)]
        while pending:
            v, father, via = pending.pop()
            if v in number:
                continue
            number[v], up[v], top_of[v] = len(number), (father, via), top
            pending.extend((w, v, e) for w, e in graph.adjacency[v] if w not in number)

    uncovered = {via for _, via in up.values()} - {None}
    marked, started, hubs = set(), set(), set()
    for v in number:
        for w, e in graph.adjacency[v]:
            if number[w] <= number[v] or up[w][1] == e:
                continue
            marked.add(v)
            end = w
            while end not in marked:
                marked.add(end)
                end, via = up[end]
                uncovered.discard(via)
            # Every closed chain but the first of its component hangs on a hub.
            if end == v and top_of[v] in started:
                hubs.add(v)
            started.add(top_of[v])

    for e in uncovered:
        for v in graph.edges[e]:
            if sum(w != v for w, _ in graph.adjacency[v]) > 1:
                hubs.add(v)
    return Cuts(uncovered, hubs)


ANSWER = chain_decomposition
