"""Functional style: a lazy stream of cons lists drawn from a persistent leftist heap."""

from functools import reduce


def rank(t):
    return t[0] if t else 0


def meld(s, t):
    if not (s and t):
        return s or t
    if t[1] < s[1]:
        s, t = t, s
    _, key, item, left, right = s
    short, tall = sorted((left, meld(right, t)), key=rank)
    return rank(short) + 1, key, item, tall, short


def walks(successors, origin):
    heap, seen = (1, 0, (origin, ()), None, None), set()
    while heap:
        _, key, walk, left, right = heap
        heap = meld(left, right)
        if walk[0] not in seen:
            seen.add(walk[0])
            yield walk
            fresh = ((1, key + w, (x, walk), None, None) for x, w in successors(walk[0]))
            heap = reduce(meld, fresh, heap)


def uncons(xs):
    while xs:
        x, xs = xs
        yield x


def cheapest(grid, start, goal):
    hit = next(filter(lambda w: w[0] == goal, walks(grid.neighbours, start)), ())
    return tuple(uncons(hit))[::-1]


ANSWER = cheapest
