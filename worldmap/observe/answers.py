"""What a function returned, read as a path, a list of edges, or bridges and hubs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from itertools import islice, pairwise
from numbers import Real
from typing import Any

import numpy as np

from ..bridges import find_critical
from ..graph import Edge, Graph
from ..grid import Grid
from ..locale import tr

MAX_ITEMS = 100_000
SEVERAL = list, tuple, Set

World = Grid | Graph
Place = Any  # a cell of a Grid, or a vertex of a Graph


class Endless(BaseException):
    """A function had to be stopped. Not an Exception, so `except Exception` lets it through."""


class NotReturned(list[int]):
    """Stands for bridges or hubs that a function does not return, which is not to find none."""

    def __repr__(self) -> str:
        return tr("(not returned)")


def settled(value: Any, depth: int = 0) -> Any:
    """The value with each iterator, array and the like read once, into a list."""
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if depth > 3 or isinstance(value, (str, bytes, float, int)):
        return value
    if isinstance(value, Mapping):
        return {settled(key, depth + 1): settled(item, depth + 1) for key, item in value.items()}
    if type(value) in (set, frozenset):
        return type(value)(settled(item, depth + 1) for item in value)
    if type(value) is tuple:
        return tuple(settled(item, depth + 1) for item in value)
    own_kind = isinstance(value, tuple) or getattr(value, "ndim", 1) > 1 or hasattr(value, "edges")
    if isinstance(value, Iterable) and not own_kind:  # a named tuple, a table or a graph stays
        items = list(islice(value, MAX_ITEMS + 1))
        if len(items) > MAX_ITEMS:
            raise Endless(tr("stopped after {n:,} items; does the answer never end?", n=MAX_ITEMS))
        return [settled(item, depth + 1) for item in items]
    return value


def is_pair(value: Any) -> bool:
    """Two whole numbers, such as a cell or an edge?"""
    if not isinstance(value, (tuple, list, frozenset)) or len(value) != 2:
        return False
    return all(is_whole(number) for number in value)


def is_whole(value: Any) -> bool:
    return isinstance(value, (int, np.integer)) and not isinstance(value, bool)


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_place(value: Any, world: World) -> bool:
    if isinstance(world, Graph):
        return is_whole(value) and 0 <= value < world.vertex_count
    return is_pair(value) and value in world


def place_name(value: Any, world: World) -> str:
    return world.name(value) if isinstance(world, Graph) and is_place(value, world) else str(value)


def pairs_in(value: Any) -> list[tuple[int, int]] | None:
    """The cells or edges, if the value is a collection of nothing else."""
    if isinstance(value, SEVERAL) and all(map(is_pair, value)):
        return [(int(a), int(b)) for a, b in value]
    return None


def parts_of(answer: Any) -> list[Any]:
    """What was handed back together, as in `return tree, total`, or in a dict or an object."""
    fields = answer if isinstance(answer, Mapping) else getattr(answer, "__dict__", None)
    if fields and all(isinstance(name, str) for name in fields):
        return settled(list(fields.values()))  # type: ignore[no-any-return]
    if isinstance(answer, (tuple, list)) and 2 <= len(answer) <= 4:
        return settled(list(answer))  # type: ignore[no-any-return]
    return []


def path_in(answer: Any, world: World | None = None) -> list[Place] | None:
    """The cells, or a graph's vertices, in their order; [] for any way of saying "none"."""
    readings = [answer, *parts_of(answer)]
    for part in readings:
        if isinstance(part, list | tuple) and part:
            if isinstance(world, Graph) and all(map(is_whole, part)):
                return list(part)
            if not isinstance(world, Graph) and (cells := pairs_in(part)):
                return cells
    is_empty = any(part is None or part is False or part in ([], ()) for part in readings)
    return [] if is_empty else None


def broken_step(world: World, path: Sequence[Place], start: Place, goals: Sequence[Place]) -> str:
    """Why these places are no path from the start to one of the goals; "" if they are one."""
    names = [place_name(place, world) for place in path]
    if path[0] != start:
        start = place_name(start, world)
        return tr("It begins at {cell}, not at the start, {start}.", cell=names[0], start=start)
    for n, (a, b) in enumerate(pairwise(path), 1):
        if all(to != b for to, _ in world.neighbours(a)):
            return tr("Step {n}, from {a} to {b}, is not a move.", n=n, a=names[n - 1], b=names[n])
    return "" if path[-1] in goals else tr("It ends at {cell}, which is no goal.", cell=names[-1])


def edges_in(answer: Any, offered: Sequence[Edge]) -> Any:
    """The edges, given as pairs, or as places in the list that was offered, or a flag for each."""
    for part in [answer, *parts_of(answer)]:
        if (pairs := pairs_in(part)) is not None:
            return pairs
        with suppress(TypeError, ValueError):
            return [offered[n] for n in numbers_in(part, len(offered))]
    return None


def numbers_in(part: Any, count: int, likely: Sequence[int] = ()) -> list[int]:
    """Numbers below `count`, given as themselves or by a flag for each.

    A list of 0s and 1s could be either. It is flags, unless it holds the `likely` numbers.
    """
    if isinstance(part, Mapping) and all(isinstance(flag, bool) for flag in part.values()):
        part = [n for n in part if part[n]]
    if not isinstance(part, SEVERAL):
        raise TypeError("not a collection")
    if not isinstance(part, Set) and len(part) >= count and all(n in (0, 1) for n in part):
        is_whole_numbers = all(map(is_whole, part))
        if not is_whole_numbers or (set(part) != set(likely) and len(part) > 1):
            part = [n for n, flag in enumerate(part) if flag]
    if not all(is_whole(n) and 0 <= n < count for n in part):
        raise ValueError("not the number of a vertex or an edge")
    return [int(n) for n in part]


class Verdicts:
    """The bridges and hubs in an answer, and the `parts` of it that hold them."""

    def __init__(self, graph: Graph, *parts: Any) -> None:
        truth, self.parts = find_critical(graph), parts
        index = {frozenset(ends): n for n, ends in enumerate(graph.edges)}
        if pairs := pairs_in(parts[0]):
            self.bridges = sorted({index[frozenset(pair)] for pair in pairs})
        else:
            self.bridges = sorted(set(numbers_in(parts[0], len(graph.edges), truth.bridges)))
        self.hubs: list[int] = NotReturned()
        if len(parts) > 1:
            self.hubs = sorted(set(numbers_in(parts[1], graph.vertex_count, truth.hubs)))
        hubs_are_right = len(parts) == 1 or self.hubs == truth.hubs
        self.are_right = self.bridges == truth.bridges and hubs_are_right


def verdicts_in(answer: Any, graph: Graph) -> Verdicts | None:
    """Bridges and hubs, or bridges alone. Of two ways to read them, a right one goes first."""

    def readings() -> Iterator[Verdicts]:
        for parts in parts_of(answer)[:2], [answer]:
            with suppress(TypeError, ValueError, LookupError):
                yield Verdicts(graph, *parts)

    return max(readings(), key=lambda reading: reading.are_right, default=None)
