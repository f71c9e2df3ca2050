"""Contest style: one global array with negative sizes; returns the edge indices."""

p = []


def get(v):
    if p[v] < 0:
        return v
    p[v] = get(p[v])
    return p[v]


def solve(n, e):
    p[:] = [-1] * n
    r = []
    for i, (a, b) in enumerate(e):
        a, b = get(a), get(b)
        if a ^ b:
            if p[a] > p[b]:
                a, b = b, a
            p[a] += p[b]
            p[b] = a
            r += [i]
    return r


ANSWER = solve
