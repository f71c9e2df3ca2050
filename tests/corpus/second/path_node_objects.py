"""Game-tutorial A*: node objects with parent links in a queue.PriorityQueue."""

from dataclasses import dataclass, field
from queue import PriorityQueue


@dataclass(order=True)
class Node:
    f: float
    h: float
    g: float = field(compare=False)
    position: tuple = field(compare=False)
    parent: object = field(compare=False, default=None)


class PathFinder:
    def __init__(self, world, target):
        self.world = world
        self.target = target
        self.open = PriorityQueue()
        self.closed = set()

    def add(self, position, g, parent):
        steps = abs(position[0] - self.target[0]) + abs(position[1] - self.target[1])
        h = steps * self.world.cheapest
        self.open.put(Node(g + h, h, g, position, parent))

    def search(self, source):
        self.add(source, 0.0, None)
        while not self.open.empty():
            node = self.open.get()
            if node.position == self.target:
                return node
            if node.position in self.closed:
                continue
            self.closed.add(node.position)
            for position, price in self.world.neighbours(node.position):
                if position not in self.closed:
                    self.add(position, node.g + price, node)
        return None


def find_path(grid, start, goal):
    node = PathFinder(grid, goal).search(start)
    if node is None:
        return None
    route = []
    while node is not None:
        route.insert(0, node.position)
        node = node.parent
    return route


ANSWER = find_path
