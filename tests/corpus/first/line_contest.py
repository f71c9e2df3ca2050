"""Contest style: global output buffers and axes picked by index."""

X = [0] * 2048
Y = [0] * 2048
cnt = 0


def put(p):
    global cnt
    if cnt == len(X):
        X.extend([0] * cnt)
        Y.extend([0] * cnt)
    X[cnt], Y[cnt] = p
    cnt += 1


def solve(a, b):
    global cnt
    cnt = 0
    d = [abs(b[i] - a[i]) for i in (0, 1)]
    s = [(b[i] > a[i]) * 2 - 1 for i in (0, 1)]
    k = 1 if d[1] > d[0] else 0
    p = list(a)
    e = d[k] >> 1
    put(p)
    while p[k] != b[k]:
        p[k] += s[k]
        e -= d[k ^ 1]
        if e < 0:
            e += d[k]
            p[k ^ 1] += s[k ^ 1]
        put(p)
    return zip(X[:cnt], Y[:cnt])


ANSWER = solve
