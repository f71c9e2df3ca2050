"""A generator with a basis of two vectors, to serve all eight octants."""


def sign(n):
    return (n > 0) - (n < 0)


def cells_between(a, b):
    down, across = b[0] - a[0], b[1] - a[1]
    major, minor = (sign(down), 0), (0, sign(across))
    run, rise = abs(down), abs(across)
    if rise > run:
        major, minor, run, rise = minor, major, rise, run

    yield a
    drift = aside = 0
    for ahead in range(1, run + 1):
        drift += rise
        if 2 * drift > run:
            aside += 1
            drift -= run
        yield tuple(o + ahead * u + aside * v for o, u, v in zip(a, major, minor))


ANSWER = cells_between
