"""Java habits: a PathFinder class, camelCase and a hand-made binary heap."""


class MinHeap:
    def __init__(self):
        self.items = []

    def isEmpty(self):
        return len(self.items) == 0

    def swap(self, i, j):
        temp = self.items[i]
        self.items[i] = self.items[j]
        self.items[j] = temp

    def insert(self, priority, value):
        self.items.append([priority, value])
        i = len(self.items) - 1
        while i > 0 and self.items[(i - 1) // 2][0] > self.items[i][0]:
            self.swap(i, (i - 1) // 2)
            i = (i - 1) // 2

    def extractMin(self):
        self.swap(0, len(self.items) - 1)
        top = self.items.pop()
        i = 0
        while True:
            smallest = i
            for child in (2 * i + 1, 2 * i + 2):
                if child < len(self.items) and self.items[child][0] < self.items[smallest][0]:
                    smallest = child
            if smallest == i:
                return top[1]
            self.swap(i, smallest)
            i = smallest


class PathFinder:
    def __init__(self, grid):
        rows, cols = grid.shape
        self.grid = grid
        self.distTo = [[float("inf")] * cols for _ in range(rows)]
        self.edgeTo = [[None] * cols for _ in range(rows)]
        self.marked = [[False] * cols for _ in range(rows)]
        self.heap = MinHeap()

    def relax(self, source, target, weight):
        candidate = self.distTo[source[0]][source[1]] + weight
        if candidate < self.distTo[target[0]][target[1]]:
            self.distTo[target[0]][target[1]] = candidate
            self.edgeTo[target[0]][target[1]] = source
            self.heap.insert(candidate, target)

    def search(self, start):
        self.distTo[start[0]][start[1]] = 0.0
        self.heap.insert(0.0, start)
        while not self.heap.isEmpty():
            row, col = self.heap.extractMin()
            if self.marked[row][col] == False:
                self.marked[row][col] = True
                for target, weight in self.grid.neighbours((row, col)):
                    self.relax((row, col), target, weight)

    def hasPathTo(self, cell):
        return self.marked[cell[0]][cell[1]]

    def getPathTo(self, cell):
        result = []
        while cell != None:
            result = [cell] + result
            cell = self.edgeTo[cell[0]][cell[1]]
        return result


def findPath(grid, start, goal):
    finder = PathFinder(grid)
    finder.search(start)
    if finder.hasPathTo(goal):
        return finder.getPathTo(goal)
    else:
        return False


ANSWER = findPath
