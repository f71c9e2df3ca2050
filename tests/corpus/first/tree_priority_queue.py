"""A callable builder class that draws its edges from a queue.PriorityQueue."""

import queue


class ForestBuilder:
    def __call__(self, count, edges):
        self._reset(count)
        pending = queue.PriorityQueue()
        for weight, (a, b) in enumerate(edges):  # the position stands in for the weight
            pending.put((weight, a, b))

        while self._components > 1 and not pending.empty():
            _, a, b = pending.get()
            self._consider(a, b)
        return sorted(self._chosen)

    def _reset(self, count):
        self._boss = [None] * count
        self._size = [1] * count
        self._components = count
        self._chosen = []

    def _top(self, v):
        passed = []
        while self._boss[v] is not None:
            passed.append(v)
            v = self._boss[v]
        for w in passed:
            self._boss[w] = v
        return v

    def _consider(self, a, b):
        small, big = sorted((self._top(a), self._top(b)), key=self._size.__getitem__)
        if small == big:
            return
        self._boss[small] = big
        self._size[big] += self._size[small]
        self._components -= 1
        self._chosen.append((min(a, b), max(a, b)))


def build_forest(count, edges):
    builder = ForestBuilder()
    return builder(count, edges)


ANSWER = build_forest
