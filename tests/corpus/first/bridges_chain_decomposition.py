"""Schmidt's chain decomposition, which needs no low values."""


def _search_forest(graph, root):
    preorder, up = [], {}

    def grow(v):
        preorder.append(v)
        for w, e in graph.adjacency[v]:
            if w not in up:
                up[w] = (v, e)
                grow(w)

    for v in sorted(range(graph.vertex_count), key=lambda v: v != root):
        if v not in up:
            up[v] = (None, None)
            grow(v)
    return preorder, up


def schmidt(graph, root):
    preorder, up = _search_forest(graph, root)
    position = {v: i for i, v in enumerate(preorder)}
    uncovered = {e for parent, e in up.values() if parent is not None}

    # Every block is a bridge, or begins with the one chain of it that is a cycle.
    blocks_below = dict.fromkeys(preorder, 0)
    on_chain = set()
    for v in preorder:
        on_chain.add(v)
        for w, e in graph.adjacency[v]:
            if position[w] <= position[v] or up[w][1] == e:
                continue
            while w not in on_chain:
                on_chain.add(w)
                w, tree_edge = up[w]
                uncovered.discard(tree_edge)
            if w == v:
                blocks_below[v] += 1

    for parent, e in up.values():
        if e in uncovered:
            blocks_below[parent] += 1

    cut_vertices = (v for v in preorder if blocks_below[v] > (1 if up[v][0] is None else 0))
    return {
        "bridges": [graph.edges[e] for e in sorted(uncovered)],
        "articulation_points": list(cut_vertices),
    }


ANSWER = schmidt
