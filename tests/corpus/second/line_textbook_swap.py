"""The textbook decision variable, with the axes swapped for steep lines."""


def bresenham(a, b):
    (y0, x0), (y1, x1) = a, b
    steep = abs(y1 - y0) > abs(x1 - x0)
    if steep:
        x0, y0, x1, y1 = y0, x0, y1, x1
    dx, dy = abs(x1 - x0), abs(y1 - y0)
    xstep = 1 if x1 >= x0 else -1
    ystep = 1 if y1 >= y0 else -1
    decision = 2 * dy - dx
    y = y0
    points = []
    for x in range(x0, x1 + xstep, xstep):
        points.append((x, y) if steep else (y, x))
        if decision > 0:
            y += ystep
            decision -= 2 * dx
        decision += 2 * dy
    return points


ANSWER = bresenham
