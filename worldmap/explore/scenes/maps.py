"""A function on a map: a search, a flood fill, a view."""

from bisect import bisect_right
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from math import inf, isclose
from numbers import Real
from typing import Any

import numpy as np

from ...draw.cells import MapSketch, xy
from ...draw.islands import in_words
from ...draw.maps import cost_text
from ...draw.palette import ANSWER, INK, PAPER
from ...draw.picture import Picture
from ...draw.sketch import units
from ...exercises.pathfinding import path_fault
from ...exercises.values import same
from ...grid import Cell, Grid
from ...lessons.fog import cell_at, touched
from ...lessons.pathfinding import manhattan
from ...locale import tr, tr_n, tr_noop
from ...observe import Recording
from ...observe.answers import broken_step, is_pair, pairs_in, path_in
from ...observe.counts import frontiers, searched
from ...observe.inputs import CELL, NEIGHBOURS
from ...observe.variables import Timeline, shown
from ...pathfinding import find_path
from .scene import Scene, joined

ROOMY = 12  # on a map of at most this side, a cell has room for a number and an arrow
NUMBERS, PRIORITIES = tr_noop("on cells: {name}"), tr_noop("in circles: priority; others: {name}")
ARROWS = {(0, -1): "<", (0, 1): ">", (-1, 0): "^", (1, 0): "v"}


class MapScene(Scene):
    """A move is one expansion or, if no neighbours are asked for, a turn of the loop.

    `places` holds the cells among the arguments, by the names of their parameters.
    """

    def __init__(
        self, run: Recording, grid: Grid, places: dict[str, list[Cell]], judged: bool = False
    ) -> None:
        super().__init__(run, judged)
        self.grid, self.places, self.asked = grid, places, run.reads.get(NEIGHBOURS, [])
        self.starts, self.goals = [*places.values(), [], []][:2]
        self.cells, self.broken, path = path_in(run.answer), "", []
        if self.cells and len(self.starts) == 1 and self.goals:
            self.broken = broken_step(grid, self.cells, self.starts[0], self.goals)
            path = [] if self.broken else self.cells
        self.found = searched(grid, path, [read.what for read in self.asked])
        if self.asked:
            limits, turned = [*(read.step for read in self.asked[1:]), run.last], run.after_reads
            after = (turned[bisect_right(turned, read.step) :][:1] for read in self.asked)
            ends = [min([*turn, limit]) for turn, limit in zip(after, limits, strict=True)]
            first = min(run.steps.index(run.steps[ends[0]]), self.asked[0].step)
            self.moves = [*[first, *ends][: self.found.expanded], run.last]
        self.seconds = 0.15 if len(self.moves) > 100 else 0.8
        self.queue, self.at = self._find_queue()
        if not self.asked and self.goals:
            self.unseen = tr("It never calls `grid.neighbours`, so no expansions are counted.")
        elif self.asked and not self.queue:
            self.unseen = tr("None of its variables was seen to be a queue of cells.")

    @property
    def highlight(self) -> int:
        return self.last // 3 if self.judged else super().highlight

    def judge(self) -> list[str] | None:
        if type(self.run.answer) in (int, float):  # just the cost
            least = find_path(self.grid, self.starts[0], self.goals[0]).cost
            return [] if same(self.run.answer, least) else None
        if self.cells is None:
            return None
        return [path_fault(self.cells, self.grid, self.starts[0], self.goals)]

    def picture(self, move: int, step: int) -> Picture:
        sketch, is_over = MapSketch(self.grid), move == self.last
        if self.asked:
            done = self.found.order[: None if is_over else move]
            sketch.worked(done, tr("expanded"))
            title = tr("{name}: {n} expanded", name=self.name, n=len(done))
        else:
            done = [read.what for read in self.run.reads.get(CELL, []) if read.step < step]
            sketch.worked(done, tr("looked at"))
            title = tr("cells looked at: {n}", n=len(done))
        places = self._draw_beams(sketch, step)
        numbers, links = self._tables
        for (down, across), marker in ARROWS.items() if links else ():
            cells = [
                (r, c)
                for (r, c), to in self._table(links, step).items()
                if to == (r + down, c + across)
            ]
            label = links.name if marker == "<" else ""
            sketch.dots(
                xy(cells) + 0.47 * np.array([across, down]), INK, units(0.24), marker, label
            )
        if self.found.path:
            sketch.way(self.found.path if is_over else [], tr("path"))
        elif self._returned:
            builder = self.run.builder_of(self.run.answer) if not is_over else None
            so_far = self._returned if is_over else pairs_in(builder.at(step) if builder else [])
            sketch.dots(
                xy(set(self._returned) & set(so_far or [])),
                ANSWER,
                units(0.45),
                ".",
                tr("in the result"),
            )
        if self.queue:
            sketch.frontier(self._waiting(move, step), self.queue.name)
            sketch.outline(self._next(move), INK, 3)
            sketch.key(tr("next"), "s", "none")
        if numbers:
            values = {
                c: n
                for c, n in self._table(numbers, step).items()
                if isinstance(n, int | float) and n < inf
            }
            sketch.dots(xy(self.found.path if is_over else []), PAPER, units(0.5))
            keys = self._priorities(move, step)
            sketch.numbers(values | keys, 0.38)
            title += "\n" + tr(PRIORITIES if self.at > 0 else NUMBERS, name=numbers.name)
        for marker, (name, cells) in zip("o*D", places.items(), strict=False):
            label = {"start": tr("start"), "goal": tr("goal"), "observer": tr("observer")}.get(
                name, name
            )
            sketch.places(cells, marker, label, aside=bool(numbers))
        return sketch.picture(title, tr("The map, with the cells looked at in amber."))

    def describe(self, move: int) -> str:
        step = self.moves[move]
        if not self.asked:
            if self._beams and (beams := self._beams[0].at(step)):
                slopes = ", ".join(f"{left} … {right}" for left, right in beams)
                return tr("The slopes of the beams that go on: {slopes}.", slopes=slopes)
            return super().describe(move)
        for cell in self._next(move):
            facts, keys = {"name": self.name, "cell": cell}, self._priorities(move, step)
            key = keys.pop(cell, None)
            if key is None or key > min(keys.values(), default=inf):
                return tr("{name} takes {cell} next.", **facts)
            facts["rank"] = self._rank(move, key)
            if key in keys.values():
                return tr(
                    "{name} takes {cell} next: its {rank} is the least, and it wins the tie.",
                    **facts,
                )
            return tr("{name} takes {cell} next: its {rank} is the least.", **facts)
        return tr(
            "{name} asks for no more neighbours. The goal counts as expanded too.", name=self.name
        )

    def result(self) -> str:
        done = tr_n(
            "{name} is done after {n} expansion.",
            "{name} is done after {n} expansions.",
            self.found.expanded,
            name=self.name,
        )
        said = [done if self.asked else tr("{name} is done.", name=self.name), super().result()]
        if self.found.path:
            said[1] = tr("It returns a path, {cost}.", cost=cost_text(self.found.cost))
        elif self.asked and not self.judged:
            said.append(self.broken)
        if self.cells == [] and self.asked:
            *_, left = frontiers(self.grid, self.starts, [*self.found.order, self.found.order[0]])
            waiting = tr(
                "Cells not expanded, next to expanded ones: {cells}.", cells=in_words(left)
            )
            said.append(waiting if left else tr("There is nowhere left to look."))
        return joined(*said)

    def board(self, move: int) -> list[str]:
        """The first three entries of the queue, as they are."""
        entries = [shown(entry, 24) for entry in self._waiting(move, self.moves[move]).values()]
        title = f"{self.name}: {self.queue.name}" if self.queue else self.name
        return [title, *[*entries, "", "", ""][:3]]

    def _next(self, move: int) -> list[Cell]:
        """The cell that is expanded next. The goal is one only if it then leaves the queue."""
        cells: list[Cell] = self.found.order[move : move + 1] if move < self.last else []
        if cells and move == len(self.asked):
            before, after = (self._held(self.queue, self.at, n) for n in self.moves[-2:])
            return cells if before.count(cells[0]) > after.count(cells[0]) else []
        return cells

    def _find_queue(self) -> tuple[Timeline | None, int]:
        """A variable that holds each cell before its expansion, and loses the first one in it.

        With it goes the place in an entry at which the cell begins.
        """
        sampled = sorted(
            {*range(min(len(self.asked), 6)), len(self.asked) // 2} if self.asked else ()
        )
        for one, at in product(self.run.timelines if sampled else (), [0, 1, 2, 3, 4, -2]):
            held = (self.asked[n].what in self._held(one, at, self.moves[n]) for n in sampled)
            if all(held) and self.asked[0].what not in self._held(one, at, self.moves[1]):
                return one, at
        return None, 0

    def _held(self, queue: Timeline | None, at: int, step: int) -> list[Any]:
        entries = queue.at(step) if queue else None
        return (
            [_flat(one)[at:][:2] for one in entries]
            if isinstance(entries, (list, set, dict))
            else []
        )

    def _waiting(self, move: int, step: int) -> dict[Cell, Any]:
        """The queue without its stale entries: the cell that is taken next, then by priority."""
        cells, coming = self._held(self.queue, self.at, step), self._next(move)
        stale = set(self.found.order[: None if move == self.last else move]) - set(coming)
        entries = zip(cells, self.queue.at(step) if self.queue and cells else (), strict=True)
        live = [
            (cell, one)
            for cell, one in entries
            if is_pair(cell) and cell not in stale and cell in self.grid
        ]
        live.sort(
            key=lambda item: (
                item[0] not in coming,
                [n for n in _flat(item[1]) if self.at > 0 and isinstance(n, Real)],
            )
        )
        waiting: dict[Cell, Any] = {}
        for cell, entry in live:
            waiting.setdefault(cell, entry)
        return waiting

    def _priorities(self, move: int, step: int) -> dict[Cell, float]:
        """The number with which each waiting cell's entry begins, if it has one."""
        firsts = {cell: _flat(entry)[0] for cell, entry in self._waiting(move, step).items()}
        return {cell: key for cell, key in firsts.items() if self.at > 0 and isinstance(key, Real)}  # type: ignore[misc]

    @cached_property
    def _costs(self) -> list[tuple[float, float]]:
        """The true g of each cell when it is expanded, and its Manhattan h."""
        order = self.found.order
        g = [
            known.get(cell, inf)
            for cell, known in zip(order, frontiers(self.grid, self.starts, order), strict=True)
        ]
        h = [
            min((manhattan(self.grid, cell, goal) for goal in self.goals), default=0)
            for cell in order
        ]
        return list(zip(g, h, strict=True))

    def _rank(self, move: int, key: float) -> str:
        """A priority is called g, or g + h, only if it is that."""
        g, h = self._costs[move]
        if h and isclose(key, g + h):
            return tr("f = {g:g} + {h:g} = {f:g}", g=g, h=h, f=key)
        return tr("g = {g:g}", g=g) if isclose(key, g) else tr("priority {key:g}", key=key)

    @cached_property
    def _returned(self) -> list[Cell]:
        return [cell for cell in self.cells or pairs_in(self.run.answer) or [] if cell in self.grid]

    @cached_property
    def _tables(self) -> tuple[Any, Any]:
        """The first variable that gives cells a number, and the first that gives them a cell."""
        numbers = links = None
        for one in self.run.timelines if max(self.grid.shape) <= ROOMY else ():
            values = [
                value for value in self._table(one, self.run.last).values() if value is not None
            ]
            if values and all(
                isinstance(value, Real) and not isinstance(value, bool) for value in values
            ):
                numbers = numbers or one
            elif values and all(map(is_pair, values)):
                links = links or one
        return numbers, links

    def _table(self, variable: Any, step: int) -> dict[Cell, Any]:
        """A dict by cells; or what has been written into an array of the map's shape."""
        value, blank = variable.at(step), variable.at(variable.steps[0])
        if isinstance(value, dict):
            return {
                cell: item for cell, item in value.items() if is_pair(cell) and cell in self.grid
            }
        for rows in value, blank:
            if (
                not isinstance(rows, list)
                or [len(r) for r in rows if isinstance(r, list)]
                != [self.grid.shape[1]] * self.grid.shape[0]
            ):
                return {}
        return {(r, c): value[r][c] for r, c in self.grid.cells() if value[r][c] != blank[r][c]}

    @cached_property
    def _beams(self) -> tuple[Timeline, Cell] | None:
        """Pairs of slopes and a direction, if each move looks at just the cells that they touch."""
        looks = self.run.reads.get(CELL, [])
        rows = [
            {read.what for read in looks if a <= read.step < b} for a, b in pairwise(self.moves)
        ]
        for one, facing in product(
            self.run.timelines if self.starts and len(rows) > 1 else (), ARROWS
        ):
            beams = [one.at(step) for step in self.moves[:-1]]
            if (
                all(isinstance(some, list) and all(map(_is_beam, some)) for some in beams)
                and beams[0]
            ):
                lit = [
                    {
                        cell_at(self.starts[0], facing, depth, n)
                        for b in some
                        for n in touched(b, depth)
                    }
                    for depth, some in enumerate(beams, 1)
                ]
                if [{cell for cell in row if cell in self.grid} for row in lit] == rows:
                    return one, facing
        return None

    def _draw_beams(self, sketch: MapSketch, step: int) -> dict[str, list[Cell]]:
        """Give the places to mark, which a direction is not."""
        if self.asked or not self._beams:
            return self.places
        (beams, facing), eye, reach = self._beams, self.starts[0], max(self.grid.shape)
        ends = [
            [cell_at(eye, facing, reach, reach * slope) for slope in beam]
            for beam in beams.at(step) or []
        ]
        wedges = [xy([eye, *both]) for both in ends]
        sketch.area(wedges, PAPER, 0.6, beams.name)
        sketch.lines([wedge[[1, 0, 2]] for wedge in wedges], INK, 1.2)
        return {
            name: cells
            for name, cells in self.places.items()
            if cells != [facing] or cells is self.starts
        }


def _is_beam(value: Any) -> bool:
    return (
        isinstance(value, tuple) and len(value) == 2 and all(isinstance(n, Fraction) for n in value)
    )


def _flat(entry: Any) -> tuple[Any, ...]:
    """An entry's parts in a row: (7, (2, 3)) becomes (7, 2, 3)."""
    if not isinstance(entry, (tuple, list)):
        return (entry,)
    return tuple(part for item in entry for part in _flat(item))
