"""Generators: cells are settled lazily, outwards from the goal, and the path is yielded."""

import heapq
from itertools import count


def settled(grid, origin):
    """Yield (cell, next cell towards origin), nearest first."""
    ticket = count()
    heap = [(0.0, next(ticket), origin, None)]
    seen = set()
    while heap:
        remaining, _, cell, towards = heapq.heappop(heap)
        if cell in seen:
            continue
        seen.add(cell)
        yield cell, towards
        # We walk backwards, so the step is paid for by the cell that we leave.
        remaining += grid.costs[cell]
        for other, _ in grid.neighbours(cell):
            if other not in seen:
                heapq.heappush(heap, (remaining, next(ticket), other, cell))


def walk(grid, start, goal):
    """Yield the cells of a cheapest path, or nothing if there is none."""
    if not grid.passable[goal]:
        return
    following = {}
    for cell, towards in settled(grid, goal):
        following[cell] = towards
        if cell == start:
            break
    else:
        return
    while cell is not None:
        yield cell
        cell = following[cell]


ANSWER = walk
