"""Textbook disjoint-set class, with union by rank and path compression."""


class DisjointSet:
    def __init__(self, n):
        self.parent = list(range(n))
        self.rank = [0] * n

    def find(self, x):
        if self.parent[x] != x:
            self.parent[x] = self.find(self.parent[x])
        return self.parent[x]

    def union(self, x, y):
        x, y = self.find(x), self.find(y)
        if x == y:
            return False
        if self.rank[x] < self.rank[y]:
            x, y = y, x
        self.parent[y] = x
        if self.rank[x] == self.rank[y]:
            self.rank[x] += 1
        return True


def kruskal(count, edges):
    sets = DisjointSet(count)
    mst = []
    for u, v in edges:
        if sets.union(u, v):
            mst.append((u, v))
    return mst


ANSWER = kruskal
