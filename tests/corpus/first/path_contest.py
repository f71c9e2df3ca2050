"""Contest style: global flat arrays, cells packed into integers, doubled costs."""

from heapq import heappop, heappush

INF = 10**9
MAXN = 4096
d = [INF] * MAXN
p = [-1] * MAXN
n = m = 0


def init():
    while len(d) < n * m:
        d.append(INF)
        p.append(-1)
    for i in range(n * m):
        d[i] = INF
        p[i] = -1


def solve(g, S, T):
    global n, m
    n, m = g.shape
    init()
    s = S[0] * m + S[1]
    t = T[0] * m + T[1]
    d[s] = 0
    q = [s]
    while q:
        x, v = divmod(heappop(q), n * m)
        if x != d[v]:
            continue
        for (i, j), w in g.neighbours(divmod(v, m)):
            u = i * m + j
            y = x + int(w * 2)
            if y < d[u]:
                d[u] = y
                p[u] = v
                heappush(q, y * n * m + u)
    if d[t] == INF:
        return []
    res = []
    while t != -1:
        res.append((t // m, t % m))
        t = p[t]
    res.reverse()
    return res


ANSWER = solve
