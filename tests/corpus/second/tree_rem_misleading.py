"""Misleading names on Rem's interleaved union, used as a filter with a side effect."""

from functools import partial


def is_cycle(rank, path):
    left, right = path
    while rank[left] != rank[right]:
        if rank[left] > rank[right]:
            left, right = right, left
        size = rank[left]
        rank[left] = rank[right]
        if size == left:
            return True
        left = size
    return False


def sort_edges(depth, nodes):
    return tuple(filter(partial(is_cycle, [*range(depth)]), nodes))


ANSWER = sort_edges
