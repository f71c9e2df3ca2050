"""Straight from the definition: take each thing out and count the components."""


def count_components(graph, root, without_vertex=None, without_edge=None):
    seen = set()
    components = 0
    for first in [root] + list(range(graph.vertex_count)):
        if first in seen or first == without_vertex:
            continue
        components = components + 1
        seen.add(first)
        queue = [first]
        while queue != []:
            vertex = queue.pop(0)
            for neighbour, number in graph.adjacency[vertex]:
                if number == without_edge or neighbour == without_vertex:
                    continue
                if neighbour not in seen:
                    seen.add(neighbour)
                    queue.append(neighbour)
    return components


def homework2(graph, root):
    # slow, but the graphs are small
    normal = count_components(graph, root)

    my_bridges = []
    for i in range(len(graph.edges)):
        if count_components(graph, root, without_edge=i) > normal:
            my_bridges.append(graph.edges[i])

    my_points = []
    for i in range(graph.vertex_count):
        if count_components(graph, root, without_vertex=i) > normal:
            my_points.append(i)

    return (my_bridges, my_points)


ANSWER = homework2
