"""A beginner's brute force: remove each edge and each vertex, then count the pieces."""


def how_many_pieces(graph, root, bad_vertex, bad_edge):
    was = [0] * graph.vertex_count
    pieces = 0
    for k in range(graph.vertex_count):
        first = (root + k) % graph.vertex_count
        if was[first] == 0 and first != bad_vertex:
            pieces = pieces + 1
            was[first] = 1
            todo = [first]
            while len(todo) != 0:
                now = todo.pop(0)
                for pair in graph.adjacency[now]:
                    if pair[0] == bad_vertex or pair[1] == bad_edge:
                        continue
                    if was[pair[0]] == 0:
                        was[pair[0]] = 1
                        todo.append(pair[0])
    return pieces


def task2(graph, root):
    answer = {}
    answer["bridges"] = []
    answer["hubs"] = []
    before = how_many_pieces(graph, root, -1, -1)
    for i in range(len(graph.edges)):
        if how_many_pieces(graph, root, -1, i) > before:
            answer["bridges"].append(graph.edges[i])
    for i in range(graph.vertex_count):
        if how_many_pieces(graph, root, i, -1) > before:
            answer["hubs"].append(i)
    return answer


ANSWER = task2
