"""A recursive generator yields its findings and returns the low value."""


def findings(adjacency, level, vertex, arrived_by=None):
    lowest = level[vertex]
    sides = int(arrived_by is not None)
    for neighbour, edge in adjacency[vertex]:
        if edge == arrived_by:
            continue
        if neighbour in level:
            lowest = min(lowest, level[neighbour])
            continue
        level[neighbour] = level[vertex] + 1
        below = yield from findings(adjacency, level, neighbour, edge)
        if below > level[vertex]:
            yield "bridge", vertex, neighbour
        sides += below >= level[vertex]
        lowest = min(lowest, below)
    if sides > 1:
        yield "cut", vertex
    return lowest


def all_findings(graph, root):
    level = {}
    for vertex in (root, *range(graph.vertex_count)):
        if vertex not in level:
            level[vertex] = 0
            yield from findings(graph.adjacency, level, vertex)


def weak_spots(graph, root):
    bridges, cuts = set(), set()
    for event in all_findings(graph, root):
        match event:
            case ("bridge", u, v):
                bridges.add(frozenset((u, v)))
            case ("cut", v):
                cuts.add(v)
    return frozenset(bridges), frozenset(cuts)


ANSWER = weak_spots
