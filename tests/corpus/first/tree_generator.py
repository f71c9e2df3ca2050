"""A generator over a lazily filled dictionary, with path halving."""


def kruskal_edges(count, edges):
    leader = {}

    def find(x):
        while leader.setdefault(x, x) != x:
            leader[x] = leader[leader[x]]
            x = leader[x]
        return x

    missing = count - 1
    for edge in edges:
        left, right = map(find, edge)
        if left != right:
            leader[left] = right
            yield edge
            missing -= 1
            if not missing:
                return


ANSWER = kruskal_edges
