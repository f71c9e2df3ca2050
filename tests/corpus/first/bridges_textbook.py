"""Textbook recursive low-link search in a nested function."""


def bridges_and_cut_vertices(graph, root):
    n = graph.vertex_count
    disc = [-1] * n
    low = [-1] * n
    bridges = []
    points = set()
    time = 0

    def dfs(v, parent_edge):
        nonlocal time
        disc[v] = low[v] = time
        time += 1
        children = 0
        for w, e in graph.adjacency[v]:
            if e == parent_edge:
                continue
            if disc[w] == -1:
                children += 1
                dfs(w, e)
                low[v] = min(low[v], low[w])
                if low[w] > disc[v]:
                    bridges.append((v, w))
                if parent_edge is not None and low[w] >= disc[v]:
                    points.add(v)
            else:
                low[v] = min(low[v], disc[w])
        if parent_edge is None and children > 1:
            points.add(v)

    dfs(root, None)
    for v in range(n):
        if disc[v] == -1:
            dfs(v, None)
    return bridges, points


ANSWER = bridges_and_cut_vertices
