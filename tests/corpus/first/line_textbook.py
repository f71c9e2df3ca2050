"""Textbook integer Bresenham, with one loop for flat lines and one for steep ones."""


def bresenham(a, b):
    y, x = a
    y1, x1 = b
    dx = abs(x1 - x)
    dy = abs(y1 - y)
    sx = 1 if x1 > x else -1
    sy = 1 if y1 > y else -1
    cells = []

    if dx >= dy:
        D = 2 * dy - dx
        for _ in range(dx + 1):
            cells.append((y, x))
            if D > 0:  # strict, so a tie stays on a's side
                y += sy
                D -= 2 * dx
            D += 2 * dy
            x += sx
    else:
        D = 2 * dx - dy
        for _ in range(dy + 1):
            cells.append((y, x))
            if D > 0:
                x += sx
                D -= 2 * dy
            D += 2 * dx
            y += sy
    return cells


ANSWER = bresenham
