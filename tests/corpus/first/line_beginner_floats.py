"""A beginner's floating-point line, with a special case for everything."""

import math


def my_round(number, going_up):
    # round() did the wrong thing with .5 so I wrote my own
    if going_up == True:
        return math.ceil(number - 0.5)
    else:
        return math.floor(number + 0.5)


def numbers_from_to(first, last):
    if first <= last:
        return range(first, last + 1)
    else:
        return range(first, last - 1, -1)


def getLine(a, b):
    row1 = a[0]
    col1 = a[1]
    row2 = b[0]
    col2 = b[1]
    result = []

    if row1 == row2 and col1 == col2:
        result.append(a)
    elif row1 == row2:  # horizontal
        for col in numbers_from_to(col1, col2):
            result.append((row1, col))
    elif col1 == col2:  # vertical
        for row in numbers_from_to(row1, row2):
            result.append((row, col1))
    elif abs(col2 - col1) > abs(row2 - row1):
        for col in numbers_from_to(col1, col2):
            # multiply first and divide last, otherwise the halves are not exact
            exact = row1 + (col - col1) * (row2 - row1) / (col2 - col1)
            result.append((my_round(exact, row2 > row1), col))
    else:
        for row in numbers_from_to(row1, row2):
            exact = col1 + (row - row1) * (col2 - col1) / (row2 - row1)
            result.append((row, my_round(exact, col2 > col1)))
    return result


ANSWER = getLine
