"""One-letter names, with sets of ancestors kept as bit masks."""


def f(g, r):
    n = g.vertex_count
    s = [0] * n
    B, A = [], []

    def d(v, p, m):
        s[v] = 1
        x, c = 0, p >= 0
        for u, e in g.adjacency[v]:
            if not s[u]:
                y = d(u, e, m | 1 << v)
                if not y:
                    B.append(e)
                c += not y & m
                x |= y
            elif e != p:
                x |= 1 << u
        if c > 1:
            A.append(v)
        return x & m

    for v in r, *range(n):
        s[v] or d(v, -1, 0)
    return tuple(B), tuple(A)


ANSWER = f
