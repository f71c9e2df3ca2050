"""Linked dataclass nodes after CLRS, with the tree as a set of edges."""

from dataclasses import dataclass


@dataclass(eq=False, slots=True)
class Element:
    key: int
    p: "Element | None" = None
    rank: int = 0


def make_set(key: int) -> Element:
    x = Element(key)
    x.p = x
    return x


def find_set(x: Element) -> Element:
    if x is not x.p:
        x.p = find_set(x.p)
    return x.p


def link(x: Element, y: Element) -> None:
    if x.rank > y.rank:
        y.p = x
    else:
        x.p = y
        if x.rank == y.rank:
            y.rank = y.rank + 1


def union(x: Element, y: Element) -> None:
    link(find_set(x), find_set(y))


def mst_kruskal(count: int, edges: list[tuple[int, int]]) -> set[tuple[int, int]]:
    A = set()
    V = [make_set(v) for v in range(count)]
    for u, v in edges:
        if find_set(V[u]) is not find_set(V[v]):
            A = A | {(u, v)}
            union(V[u], V[v])
    return A


ANSWER = mst_kruskal
