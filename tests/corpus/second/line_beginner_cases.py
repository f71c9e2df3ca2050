"""A beginner's two copied loops that try staying and stepping; cells as lists."""


def draw_line(a, b):
    row = a[0]
    col = a[1]
    height = b[0] - a[0]
    width = b[1] - a[1]
    down = 1
    if height < 0:
        down = -1
    right = 1
    if width < 0:
        right = -1
    cells = []
    cells.append([row, col])
    if abs(width) >= abs(height):
        while col != b[1]:
            col = col + right
            miss1 = abs((row - a[0]) * width - (col - a[1]) * height)
            miss2 = abs((row + down - a[0]) * width - (col - a[1]) * height)
            if miss2 < miss1:
                row = row + down
            cells.append([row, col])
    else:
        while row != b[0]:
            row = row + down
            miss1 = abs((col - a[1]) * height - (row - a[0]) * width)
            miss2 = abs((col + right - a[1]) * height - (row - a[0]) * width)
            if miss2 < miss1:
                col = col + right
            cells.append([row, col])
    return cells


ANSWER = draw_line
