"""Dial's ring of buckets, written with closures and a recursive walk back."""

RING = 11  # the dearest step is ten half-units


def dial(grid, start, goal):
    buckets = [[] for _ in range(RING)]
    label = {}
    waiting = 0
    clock = 0

    def offer(cell, time, via):
        nonlocal waiting
        if cell not in label or time < label[cell][0]:
            label[cell] = (time, via)
            buckets[time % RING].append(cell)
            waiting += 1

    def take():
        nonlocal waiting, clock
        while not buckets[clock % RING]:
            clock += 1
        waiting -= 1
        return buckets[clock % RING].pop()

    def unwind(cell):
        return () if cell is None else unwind(label[cell][1]) + (cell,)

    offer(start, 0, None)
    while waiting:
        if (here := take()) == goal:
            return unwind(here)
        if label[here][0] == clock:
            for there, cost in grid.neighbours(here):
                offer(there, clock + round(2 * cost), here)
    return ()


ANSWER = dial
