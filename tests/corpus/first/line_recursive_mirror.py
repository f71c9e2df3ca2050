"""Recursion on symmetry: mirror and transpose until the line is in the first octant."""


def offsets(rows, cols):
    if rows < 0:
        return [(-r, c) for r, c in offsets(-rows, cols)]
    if cols < 0:
        return [(r, -c) for r, c in offsets(rows, -cols)]
    if rows > cols:
        return [(r, c) for c, r in offsets(cols, rows)]

    def extend(r, c):
        if c == cols:
            return [(r, c)]
        past_midpoint = 2 * rows * (c + 1) > (2 * r + 1) * cols
        return [(r, c)] + extend(r + 1 if past_midpoint else r, c + 1)

    return extend(0, 0)


def sight(a, b):
    return tuple((a[0] + r, a[1] + c) for r, c in offsets(b[0] - a[0], b[1] - a[1]))


ANSWER = sight
