"""One-letter names and a closed formula in one comprehension."""


def f(a, b):
    (p, q), (r, s) = a, b
    n = max(abs(r - p), abs(s - q))
    g = lambda d, i: d and (2 * d * i + n - (d > 0)) // (2 * n)
    return [(p + g(r - p, i), q + g(s - q, i)) for i in range(n + 1)]


ANSWER = f
