"""Bidirectional Dijkstra: two heaps, with everything kept in pairs indexed by side."""

import heapq
import math


def meet_in_the_middle(grid, start, goal):
    if start == goal:
        return [start]
    heaps = [(0.0, start)], [(0.0, goal)]
    dist = {start: 0.0}, {goal: 0.0}
    link = {start: None}, {goal: None}
    best, joint = math.inf, None
    while all(heaps) and heaps[0][0][0] + heaps[1][0][0] < best:
        side = int(len(heaps[1]) < len(heaps[0]))
        so_far, here = heapq.heappop(heaps[side])
        if so_far > dist[side][here]:
            continue
        for there, step in grid.neighbours(here):
            # Going backwards, we pay for the cell that we leave.
            total = so_far + (float(grid.costs[here]) if side else step)
            if total < dist[side].get(there, math.inf):
                dist[side][there] = total
                link[side][there] = here
                heapq.heappush(heaps[side], (total, there))
                through = total + dist[1 - side].get(there, math.inf)
                if through < best:
                    best, joint = through, there
    if joint is None:
        return None
    halves = [], []
    for half, links in zip(halves, link, strict=True):
        at = joint
        while at is not None:
            half.append(at)
            at = links[at]
    return halves[0][::-1] + halves[1][1:]


ANSWER = meet_in_the_middle
