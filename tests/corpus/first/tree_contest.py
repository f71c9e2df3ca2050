"""Contest style: one global array with negative sizes, and edge numbers for an answer."""

N = 10005
p = [-1] * N


def get(v):
    if p[v] < 0:
        return v
    p[v] = get(p[v])
    return p[v]


def unite(a, b):
    if p[a] > p[b]:
        a, b = b, a
    p[a] += p[b]
    p[b] = a


def solve(n, e):
    p[:n] = [-1] * n
    ans = []
    for i in range(len(e)):
        a = get(e[i][0])
        b = get(e[i][1])
        if a != b:
            unite(a, b)
            ans += [i]
            if len(ans) == n - 1:
                break
    return ans


ANSWER = solve
