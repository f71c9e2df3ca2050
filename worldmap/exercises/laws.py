"""Lesson 5: right and wrong programs, for a student's own laws to tell apart."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from math import floor
from typing import Any

import numpy as np

from .. import draw, validate
from ..draw.picture import Picture
from ..grid import Cell, Grid
from ..lessons.fog import bresenham_line
from ..lessons.pathfinding import a_star, breadth_first, dijkstra
from ..lessons.pitfalls import joker_path
from ..locale import tr, tr_noop
from . import cases
from .cases import Random, pick
from .exercise import Arguments, Exercise
from .pathfinding import QUERIES, path_fault, path_picture, steps_apart

RETURN_FLAG = tr_noop("Return True or False.")


def _columns_first(grid: Grid, start: Cell, goal: Cell) -> list[Cell]:
    return [cell[::-1] for cell in dijkstra(Grid(grid.costs.T), start[::-1], goal[::-1])]


def _cuts_corners(grid: Grid, start: Cell, goal: Cell) -> list[Cell]:
    path = a_star(grid, start, goal)
    if len(path) > 2 and path[0][0] != path[2][0] and path[0][1] != path[2][1]:
        del path[1]
    return path


def _mirrored(grid: Grid, cell: Cell) -> Cell:
    image = cell[0], grid.shape[1] - 1 - cell[1]
    return image if grid.passable[image] else cell


def _swaps_steps(grid: Grid, start: Cell, goal: Cell) -> list[Cell]:
    path = a_star(grid, start, goal)
    if len(path) > 3:
        path[1], path[2] = path[2], path[1]
    return path


def _wades(grid: Grid, start: Cell, goal: Cell) -> list[Cell]:
    return a_star(Grid(np.where(grid.passable, grid.costs, 1000)), start, goal)


# The first three are right, and break ties in different ways.
SEARCHES: dict[str, Callable[[Grid, Cell, Cell], list[Cell]]] = {
    "dijkstra": dijkstra,
    "a_star": a_star,
    "columns_first": _columns_first,
    "breadth_first": breadth_first,
    "joker_path": joker_path,
    "gives_up": lambda grid, a, b: a_star(grid, a, b) if steps_apart(a, b) < 5 else [],
    "back_to_front": lambda grid, start, goal: a_star(grid, start, goal)[::-1],
    "misreads_the_start": lambda grid, start, goal: a_star(grid, _mirrored(grid, start), goal),
    "misreads_the_goal": lambda grid, start, goal: a_star(grid, start, _mirrored(grid, goal)),
    "cuts_corners": _cuts_corners,
    "swaps_steps": _swaps_steps,
    "wades": _wades,
}


def _answers(grid: Grid, start: Cell, goal: Cell) -> Iterator[Arguments]:
    return ((grid, start, goal, search(grid, start, goal)) for search in SEARCHES.values())


def _an_answer(random: Random) -> Arguments:
    grid, start, goal = cases.with_cells(random, cases.terrain(random, "....ffs==~"), 2)
    return grid, start, goal, SEARCHES[pick(random, [*SEARCHES])](grid, start, goal)


def _author(grid: Grid, start: Cell, goal: Cell, path: list[Cell]) -> str:
    return next(name for name, search in SEARCHES.items() if search(grid, start, goal) == path)


def _smaller_answers(*answer: Any) -> Iterator[Arguments]:
    search = SEARCHES[_author(*answer)]
    return ((*query, search(*query)) for query in cases.smaller_maps(*answer[:3]))


def _path_law_fault(verdict: Any, grid: Grid, start: Cell, goal: Cell, path: list[Cell]) -> str:
    fault = path_fault(path, grid, start, [goal])
    if validate.flag("the verdict", verdict) == (not fault):
        return ""
    name = _author(grid, start, goal, path)
    if fault:
        return f"{tr('It lets a wrong answer of `{name}` through.', name=name)} {fault}"
    return tr("It refuses this answer of `{name}`, which is right.", name=name)


def _sampled(a: Cell, b: Cell, whole: Callable[[float], int], steps: int = 0) -> list[Cell]:
    """Points of the true line, made whole numbers; by default one for each long step."""
    steps = steps or max(abs(b[0] - a[0]), abs(b[1] - a[1]))
    return [(whole(row), whole(column)) for row, column in np.linspace(a, b, steps + 1).tolist()]


@dataclass(frozen=True, repr=False)
class LineProgram:
    """One of `LINES`, written as code that can be pasted."""

    name: str

    def __call__(self, a: Cell, b: Cell) -> list[Cell]:
        return LINES[self.name](validate.pair("a", a), validate.pair("b", b))

    def __repr__(self) -> str:
        return f"laws.LineProgram({self.name!r})"


# The first three are right, and take different cells at a tie.
LINES: dict[str, Callable[[Cell, Cell], list[Cell]]] = {
    "bresenham_line": bresenham_line,
    "from_the_far_end": lambda a, b: bresenham_line(b, a)[::-1],
    "by_rounding": lambda a, b: _sampled(a, b, round),
    "rounds_down": lambda a, b: _sampled(a, b, floor),
    "stops_short": lambda a, b: bresenham_line(a, b)[:-1] or [a],
    "sorts_its_ends": lambda a, b: bresenham_line(min(a, b), max(a, b)),
    "one_cell_a_column": lambda a, b: _sampled(a, b, round, abs(b[1] - a[1])),
    "forgets_its_start": lambda a, b: bresenham_line((0, 0), (b[0] - a[0], b[1] - a[1])),
    "rounds_late": lambda a, b: _sampled(a, b, lambda x: floor(x + 0.44)),  # shows on long lines
}


def _wrong_line(program: LineProgram) -> tuple[Cell, Cell] | None:
    """The ends of a short line that the program gets wrong, if there is one."""
    for down, across in sorted(product(range(10), repeat=2), key=sum)[1:]:
        for a, b in ((0, 0), (down, across)), ((down, across), (0, 0)):
            cells, true = np.array(program(a, b)), np.linspace(a, b, max(down, across) + 1)
            if cells.shape != true.shape or abs(cells - true).max() > 0.500001:
                return a, b
    return None


def _line_test_fault(verdict: Any, program: LineProgram) -> str:
    ends = _wrong_line(program)
    if validate.flag("the verdict", verdict) == (ends is None):
        return ""
    if ends is None:
        return tr(
            "It refuses `{name}`, which is right. A tie may go either way.", name=program.name
        )
    facts = {"name": program.name, "a": ends[0], "b": ends[1], "cells": program(*ends)}
    return tr("It lets `{name}` through, whose line from {a} to {b} is {cells}.", **facts)


def _line_picture(verdict: Any, program: LineProgram) -> Picture:
    ends = _wrong_line(program) or ((0, 0), (3, 8))
    cells = [cell for cell in program(*ends) if min(cell) >= 0]
    return draw.line(cases.plain(*ends, *cells), cells, ends=ends).titled(str(verdict))


EXERCISES = [
    Exercise(
        "path_law",
        _an_answer,
        lambda grid, start, goal, path: not path_fault(path, grid, start, [goal]),
        fault=_path_law_fault,
        examples=[
            answer
            for query in [
                *QUERIES,
                (Grid.from_text("..."), (0, 0), (0, 1)),  # a mirror keeps the cost
                (Grid.from_text("..."), (0, 1), (0, 0)),
                (Grid.from_text("..\n.."), (0, 0), (1, 1)),
            ]
            for answer in _answers(*query)
        ],
        tries=200,
        smaller=_smaller_answers,
        show=path_picture,
        returns=RETURN_FLAG,
    ),
    Exercise(
        "line_test",
        lambda random: (LineProgram(pick(random, [*LINES])),),
        lambda program: _wrong_line(program) is None,
        fault=_line_test_fault,
        examples=[(LineProgram(name),) for name in LINES],
        tries=1,
        show=_line_picture,
        returns=RETURN_FLAG,
    ),
]
