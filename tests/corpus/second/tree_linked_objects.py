"""Textbook objects: make-set, link and find-set on nodes that point at each other."""


class Element:
    def __init__(self):
        self.leader = self
        self.rank = 0

    def find_set(self):
        if self.leader is not self:
            self.leader = self.leader.find_set()
        return self.leader

    def link(self, other):
        if self.rank > other.rank:
            other.leader = self
        else:
            self.leader = other
            if self.rank == other.rank:
                other.rank += 1


class Kruskal:
    @staticmethod
    def spanning_forest(n, edges):
        elements = {vertex: Element() for vertex in range(n)}
        forest = set()
        for u, v in edges:
            if len(forest) == n - 1:
                break
            if elements[u].find_set() is not elements[v].find_set():
                forest.add((u, v))
                elements[u].find_set().link(elements[v].find_set())
        return forest


ANSWER = Kruskal.spanning_forest
