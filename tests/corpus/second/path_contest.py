"""Contest style: global flat arrays, cells numbered r * m + c, a heap of pairs."""

from heapq import heappop, heappush

INF = 1e18
d = []
p = []
m = 0


def dijk(g, s, t):
    d[s] = 0
    q = [(0, s)]
    while q:
        x, v = heappop(q)
        if x > d[v]:
            continue
        if v == t:
            return
        for (i, j), w in g.neighbours(divmod(v, m)):
            u = i * m + j
            if x + w < d[u]:
                d[u] = x + w
                p[u] = v
                heappush(q, (d[u], u))


def solve(g, s, t):
    global d, p, m
    n, m = g.shape
    d = [INF] * (n * m)
    p = [-1] * (n * m)
    v = t[0] * m + t[1]
    dijk(g, s[0] * m + s[1], v)
    if d[v] == INF:
        return []
    ans = []
    while ~v:
        ans += [divmod(v, m)]
        v = p[v]
    return ans[::-1]


ANSWER = solve
