"""One-letter names: a generator with a single error term for all eight octants."""


def f(a, b):
    x, y = a
    u, v = b
    p, q = abs(u - x), abs(v - y)
    s, t = (u > x) - (u < x), (v > y) - (v < y)
    e = p - q
    yield x, y
    while (x, y) != (u, v):
        k = e + e
        if k > -q:
            e -= q
            x += s
        if k < p:
            e += p
            y += t
        yield x, y


ANSWER = f
