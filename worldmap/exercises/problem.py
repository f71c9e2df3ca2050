"""What a problem consists of: moves to play on a screen, and a table to fill in on paper."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np

from ..draw.geometry import Points
from ..draw.picture import Picture
from ..graph import Edge, lattice
from .cases import Random


class Option(NamedTuple):
    """One answer to a question, and why it is right or wrong."""

    label: str
    right: bool
    reply: str
    spot: Sequence[float] | None = None  # (x, y), if it is a place in the picture


class Move(NamedTuple):
    """A question. It is answered when every right option has been picked."""

    question: str
    options: list[Option]


class TableRow(NamedTuple):
    """A row of a worksheet's table. Its cells are left empty, unless they are `given`."""

    heading: str
    cells: Sequence[object]
    given: bool = False


@dataclass(frozen=True)
class Problem:
    title: str
    rules: str  # complete: they leave exactly one right answer
    moves: list[Move]
    picture: Callable[[int | None], Picture]  # after so many moves; None: clean, for paper
    task: str  # what to write on paper
    table: list[TableRow]
    given: Hashable  # the input; two problems with the same one are the same problem


def dashed(vertices: Iterable[int]) -> str:
    """An edge or a way, as in 4–5–7."""
    return "–".join(map(str, vertices))


def way_between(edges: Iterable[Edge], a: int, b: int) -> str:
    """A shortest way from a to b, to quote in an explanation; "" if there is none."""
    graph = nx.Graph([(a, a), *edges])
    return dashed(nx.single_source_shortest_path(graph, a).get(b, []))


def archipelago(random: Random, rows: int, columns: int, bridges: int) -> tuple[Points, list[Edge]]:
    """Islands near the points of a lattice, numbered at random, and bridges that do not cross."""
    count = rows * columns
    possible = lattice(rows, columns).tolist()
    for row in range(rows - 1):
        for left, right in pairwise(range(row * columns, (row + 1) * columns)):
            diagonals = (left, right + columns), (right, left + columns)
            possible.append(diagonals[random.randint(2)])
    number = random.permutation(count).tolist()
    spots = np.zeros((count, 2))
    spots[number] = [(place % columns, place // columns) for place in range(count)]
    spots += 0.36 * (random.random_sample((count, 2)) - 0.5)
    chosen = [possible[n] for n in random.permutation(len(possible))[:bridges]]
    ends = [(number[a], number[b]) for a, b in chosen]
    return spots, sorted((min(pair), max(pair)) for pair in ends)
