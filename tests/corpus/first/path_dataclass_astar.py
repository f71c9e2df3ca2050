"""A* with ordered dataclass nodes in a queue.PriorityQueue."""

from dataclasses import dataclass, field
from queue import PriorityQueue
from typing import Optional


@dataclass(order=True)
class Node:
    f: float
    g: float = field(compare=False)
    cell: tuple[int, int] = field(compare=False)
    parent: Optional["Node"] = field(default=None, compare=False)

    def trail(self) -> list[tuple[int, int]]:
        cells = []
        node = self
        while node is not None:
            cells.insert(0, node.cell)
            node = node.parent
        return cells


def manhattan(a: tuple[int, int], b: tuple[int, int]) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def a_star(grid, start, goal) -> Optional[list[tuple[int, int]]]:
    open_list = PriorityQueue()
    open_list.put(Node(manhattan(start, goal) * grid.cheapest, 0.0, start))
    closed = set()

    while not open_list.empty():
        node = open_list.get()
        if node.cell in closed:
            continue
        if node.cell == goal:
            return node.trail()
        closed.add(node.cell)
        for cell, cost in grid.neighbours(node.cell):
            if cell not in closed:
                g = node.g + cost
                # scaled by the cheapest cost, or it would overestimate on roads
                h = manhattan(cell, goal) * grid.cheapest
                open_list.put(Node(g + h, g, cell, node))
    return None


ANSWER = a_star
