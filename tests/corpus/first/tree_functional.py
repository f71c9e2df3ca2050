"""Functional style: a fold over an immutable partition of frozensets."""

from functools import reduce


def step(state, edge):
    parts, taken = state
    touched = frozenset(part for part in parts if not part.isdisjoint(edge))
    if len(touched) < 2:
        return state
    return (parts - touched) | {frozenset().union(*touched)}, (*taken, edge)


def singletons(count):
    return frozenset(frozenset({v}) for v in range(count))


ANSWER = lambda count, edges: reduce(step, edges, (singletons(count), ()))[1]
